//! Findings on the scores of single periods, with outcomes or not.

use super::log::{Level, Log};
use crate::measure::psi::MARKED;
use crate::results::{Code, Evidence, Group, Results};

struct Period<'a> {
    model: &'a str,
    sample: &'a str,
    figures: &'a Group,
    evidence: Evidence,
}

/// The samples' own findings must be in `log` already: where a whole sample has a warning, its periods add nothing.
pub fn raise(log: &mut Log) {
    let mut periods = all(log.results);
    let index = |period: &Period| period.figures.psi.unwrap_or_default();
    periods.sort_by(|a, b| index(b).total_cmp(&index(a)));
    let level = Level::among(periods.len());
    let mut raised = Vec::new();
    for Period {
        model,
        sample,
        figures,
        evidence,
    } in periods
    {
        if has_shifted(figures, level) && !log.has_warned(Code::PopulationShift, model, sample) {
            raised.push((Code::PopulationShift, evidence));
        }
        if figures.is_mostly_unscored() {
            raised.push((Code::MoreBlanks, evidence));
        }
    }
    for (code, evidence) in raised {
        log.warn(code, evidence);
    }
}

/// What chance adds to a small period's index does not count towards a marked shift.
fn has_shifted(period: &Group, level: Level) -> bool {
    let Some((psi, noise)) = period.psi.zip(period.psi_noise) else {
        return false;
    };
    psi - noise.mean() >= MARKED && level.is_passed(period.psi_p)
}

fn all(results: &Results) -> Vec<Period<'_>> {
    let mut periods = Vec::new();
    for (evaluation, found) in results.evaluations.iter().enumerate() {
        for (group, figures) in found.groups.iter().enumerate() {
            periods.push(Period {
                model: &found.model,
                sample: &found.sample,
                figures,
                evidence: Evidence::Group { evaluation, group },
            });
        }
    }
    for (stability, line) in results.stability.iter().enumerate() {
        for (period, figures) in line.periods.iter().enumerate() {
            periods.push(Period {
                model: &line.model,
                sample: &line.sample,
                figures,
                evidence: Evidence::Period { stability, period },
            });
        }
    }
    periods.retain(|period| period.figures.is_dated_period());
    periods
}
