//! The message of a section in one sentence, where its first words would not do as a slide's title.

use super::{calibration, offers};
use crate::report::at::at;
use crate::report::document::Text;
use crate::report::format::Style::*;
use crate::report::format::show;
use crate::report::words::{name_of, vars};
use crate::report::writer::{Writer, about};
use crate::spec::SectionId;

/// It speaks of what the section's first chart or table shows.
pub fn message(writer: &Writer, id: SectionId) -> Option<Text> {
    let lead = &writer.lead;
    let (key, variables) = match id {
        SectionId::Offers => return offers::verdict(writer),
        SectionId::Calibration => {
            let subject = writer
                .ranked
                .iter()
                .find(|subject| subject.verdicts.calibration.is_some())?;
            (
                "slides.calibration",
                [about(subject), calibration::figures(subject)].concat(),
            )
        }
        SectionId::Discrimination => {
            writer.ranked_lead()?;
            (
                "slides.ranking",
                vars![
                    model = &lead.model,
                    chance = show!(lead.auc.value, PercentDecimals(0))
                ],
            )
        }
        SectionId::Campaign => {
            let profit = at!(lead.profit)
                .some()
                .filter(|profit| profit.break_even_rate.is_some())?;
            (
                "slides.break_even",
                vars![rate = show!(profit.break_even_rate, Percent)],
            )
        }
        SectionId::Stability => {
            let line = writer
                .results
                .stability
                .iter()
                .find(|line| line.psi.is_some())?;
            let variables = vars![
                model = &line.model,
                sample = &line.sample,
                reference = &line.reference,
                shift = name_of(line.shift)
            ];
            ("slides.stability", variables)
        }
        _ => return None,
    };
    Some(writer.text(key, variables))
}
