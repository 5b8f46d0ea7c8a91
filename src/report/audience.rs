//! What each reader decides from, and so what stands in the main part and what in the appendix.

use super::document::{Block, ChartKind, Figure, Section, TableKind};
use super::writer::Writer;
use crate::results::{Code, Headline, Light, ShiftSize, Verdict};
use crate::spec::Audience;
use crate::spec::SectionId::{self, *};

/// The id of the section that gathers what the main part leaves out.
pub const DETAILS: &str = "details";

const FOR_VALIDATION: [SectionId; 13] = [
    Summary,
    Classes,
    Previous,
    Discrimination,
    Calibration,
    Stability,
    Features,
    Periods,
    Decision,
    Fairness,
    Comparison,
    Segments,
    Folds,
];
const FOR_CAMPAIGN: [SectionId; 8] = [
    Summary, Classes, Previous, Offers, Uplift, Campaign, Decision, Fairness,
];
/// With no profit or uplift to show, these say how deep to go.
const FOR_DEPTH: [SectionId; 3] = [Lift, Deciles, Capture];

/// The main part and then the appendix. Sections that the spec lists stay as they are.
pub fn arrange(writer: &Writer, sections: Vec<(SectionId, Section)>) -> Vec<Section> {
    if writer.spec.sections.is_some() {
        return sections.into_iter().map(|(_, section)| section).collect();
    }
    let (mut main, rest): (Vec<_>, Vec<_>) = sections
        .into_iter()
        .partition(|(id, _)| place(writer, *id).is_some());
    main.sort_by_key(|(id, _)| place(writer, *id));

    let mut details = Vec::new();
    for (id, section) in main.iter_mut().filter(|(id, _)| *id != Summary) {
        let moved = take_details(writer, *id, section);
        if !moved.is_empty() {
            details.push(Block::Heading(section.title.clone()));
            details.extend(moved);
        }
    }
    let details = (!details.is_empty()).then(|| Section {
        id: DETAILS.to_owned(),
        number: 0,
        in_appendix: true,
        title: writer.label("common.details_title"),
        blocks: details,
    });
    let appendix = rest.into_iter().map(|(_, section)| Section {
        in_appendix: true,
        ..section
    });
    main.into_iter()
        .map(|(_, section)| section)
        .chain(details)
        .chain(appendix)
        .collect()
}

/// Where a section stands in the main part; None for the appendix. Of equals, the usual order holds.
fn place(writer: &Writer, id: SectionId) -> Option<usize> {
    let among = |ids: &[SectionId]| ids.iter().position(|other| *other == id);
    match writer.spec.audience() {
        Audience::Validation => among(&FOR_VALIDATION),
        Audience::Campaign if writer.results.headline == Headline::Ranking => {
            among(&[&FOR_CAMPAIGN[..], &FOR_DEPTH].concat())
        }
        Audience::Campaign => among(&FOR_CAMPAIGN),
        Audience::Analysis => (id != Evidence).then_some(0),
    }
}

/// Takes out the tables and charts that this reader does not decide from.
fn take_details(writer: &Writer, id: SectionId, section: &mut Section) -> Vec<Block> {
    let is_quiet = has_nothing_to_report(writer, id);
    let is_brief = writer.spec.audience() != Audience::Analysis;
    let has_words = section
        .blocks
        .iter()
        .any(|block| matches!(block, Block::Prose(_)));
    let mut moved = Vec::new();
    for block in std::mem::take(&mut section.blocks) {
        match block {
            Block::Table(ref table) if is_quiet || (is_brief && is_detail(table.kind)) => {
                moved.push(block)
            }
            _ if is_quiet && block.is_explanation() => moved.push(block),
            Block::Figures(figures) => {
                let (gone, kept): (Vec<Figure>, Vec<Figure>) = figures
                    .into_iter()
                    .partition(|figure| is_quiet || (is_brief && is_second_view(figure.kind)));
                if is_quiet && !has_words {
                    section.blocks.extend(
                        gone.iter()
                            .map(|figure| Block::Prose(figure.reading.clone())),
                    );
                }
                section.blocks.extend(Block::figures(kept));
                moved.extend(Block::figures(gone));
            }
            _ => section.blocks.push(block),
        }
    }
    moved
}

/// Tables that work a figure out, where the main part gives the figure.
fn is_detail(kind: TableKind) -> bool {
    use TableKind::*;
    matches!(
        kind,
        Accuracy
            | FeatureBins
            | GainComparisons
            | ObservedExpected
            | Profit
            | Psi
            | SwapSets
            | Ties
            | UpliftDepths
    )
}

/// Charts that show again what another one does.
fn is_second_view(kind: ChartKind) -> bool {
    matches!(kind, ChartKind::Ks | ChartKind::Roi)
}

/// Whether the section was looking for a fault, and found none.
fn has_nothing_to_report(writer: &Writer, id: SectionId) -> bool {
    let results = &writer.results;
    match id {
        Stability => results.stability.iter().all(|line| {
            line.shift == ShiftSize::Chance && line.judged && line.verdict == Verdict::Unclear
        }),
        Segments => {
            let is_of_a_segment = |by: &Option<String>| by.is_some() && *by != writer.spec.period;
            let is_found = results.findings.iter().any(|finding| {
                is_of_a_segment(&finding.by)
                    || matches!(finding.code, Code::WeakGroup | Code::PooledAuc)
            });
            let is_failed = results
                .checks
                .iter()
                .any(|check| is_of_a_segment(&check.by) && check.status != Light::Green);
            !is_found && !is_failed
        }
        _ => false,
    }
}
