//! One file per section. Each gives its blocks, or none if the spec and data leave it nothing to say.

mod calibration;
mod campaign;
mod capture;
mod checks;
mod comparison;
mod cutoffs;
mod deciles;
mod discrimination;
mod evidence;
mod findings;
mod folds;
mod grades;
mod groups;
mod lift;
mod periods;
mod segments;
mod stability;
mod summary;
mod uplift;

pub use cutoffs::all_cutoffs_headings;

use super::document::Block;
use super::writer::Writer;
use crate::spec::SectionId::{self, *};
use crate::spec::Spec;

const USUAL_ORDER: [SectionId; 14] = [
    Summary,
    Uplift,
    Campaign,
    Lift,
    Deciles,
    Capture,
    Discrimination,
    Comparison,
    Calibration,
    Stability,
    Segments,
    Periods,
    Folds,
    Cutoffs,
];

pub fn order(spec: &Spec) -> Vec<SectionId> {
    let chosen = spec.sections.as_deref().unwrap_or(&USUAL_ORDER);
    let warnings = (!has_summary(spec)).then_some(Summary);
    warnings
        .into_iter()
        .chain(chosen.iter().copied().filter(|&id| id != Evidence))
        .chain([Evidence])
        .collect()
}

fn has_summary(spec: &Spec) -> bool {
    spec.sections
        .as_ref()
        .is_none_or(|chosen| chosen.contains(&Summary))
}

pub fn blocks(writer: &Writer, id: SectionId) -> Vec<Block> {
    let section = match id {
        Summary => summary::blocks,
        Uplift => uplift::blocks,
        Campaign => campaign::blocks,
        Lift => lift::blocks,
        Deciles => deciles::blocks,
        Capture => capture::blocks,
        Discrimination => discrimination::blocks,
        Cutoffs => cutoffs::blocks,
        Comparison => comparison::blocks,
        Calibration => calibration::blocks,
        Stability => stability::blocks,
        Segments => segments::blocks,
        Periods => periods::blocks,
        Folds => folds::blocks,
        Evidence => evidence::blocks,
    };
    section(writer).unwrap_or_default()
}
