//! One file per section. Each gives its blocks, or none if the spec and data leave it nothing to say.

mod calibration;
mod campaign;
mod capture;
mod checks;
mod classes;
mod comparison;
mod cutoffs;
mod deciles;
mod decision;
mod discrimination;
mod evidence;
mod fairness;
mod features;
mod findings;
mod folds;
mod grades;
mod groups;
mod lift;
mod messages;
mod migration;
mod models;
mod offers;
mod periods;
mod previous;
mod quoted;
mod segments;
mod stability;
mod summary;
mod tally;
mod timeline;
mod uplift;
mod validation;
mod verdict;

pub use cutoffs::all_cutoffs_headings;
pub use messages::{Exhibit, Message, message};
pub use quoted::add_table as add_quoted_figures;
pub use tally::counts as tally_of_checks;

use super::document::Block;
use super::writer::Writer;
use crate::spec::SectionId::{self, *};

const USUAL_ORDER: [SectionId; 19] = [
    Summary,
    Previous,
    Offers,
    Uplift,
    Campaign,
    Decision,
    Fairness,
    Lift,
    Deciles,
    Capture,
    Discrimination,
    Comparison,
    Calibration,
    Stability,
    Features,
    Segments,
    Periods,
    Folds,
    Cutoffs,
];

/// The others speak of one positive class.
const OF_SEVERAL_CLASSES: [SectionId; 5] = [Summary, Classes, Previous, Stability, Features];

/// The summary is there even if it was left out, to hold checks and warnings. The evidence always comes last.
pub fn order(writer: &Writer) -> Vec<SectionId> {
    let possible: &[SectionId] = match writer.spec.classes() {
        Some(_) => &OF_SEVERAL_CLASSES,
        None => &USUAL_ORDER,
    };
    let mut order = writer.spec.sections.clone().unwrap_or(possible.to_vec());
    order.retain(|id| possible.contains(id));
    if !writer.has_summary() {
        order.insert(0, Summary);
    }
    order.push(Evidence);
    order
}

pub fn blocks(writer: &Writer, id: SectionId) -> Vec<Block> {
    let section = match id {
        Summary => summary::blocks,
        Classes => classes::blocks,
        Previous => previous::blocks,
        Features => features::blocks,
        Offers => offers::blocks,
        Uplift => uplift::blocks,
        Campaign => campaign::blocks,
        Decision => decision::blocks,
        Fairness => fairness::blocks,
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
    section(writer)
}
