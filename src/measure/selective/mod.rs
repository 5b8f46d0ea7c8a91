//! Whether outcomes are known for only a part of the list, as when only the top was contacted.

mod empty_tail;
mod stretches;

use serde::Serialize;

pub use empty_tail::EmptyTail;
pub use stretches::Stretch;

use crate::ranking::{Cut, Ranking};

/// Where in the list the outcomes are known.
#[derive(Debug)]
pub struct Known {
    /// The list in stretches of even coverage; none where every scored row has an outcome.
    pub stretches: Vec<Stretch>,
    /// The cut of the list down to which outcomes are known without a gap.
    pub reach: Cut,
    /// None unless knowing an outcome depends on the score.
    pub selective: Option<Selective>,
}

/// How knowing an outcome depends on the score.
#[derive(Debug, Clone, Serialize)]
pub struct Selective {
    /// The share of the list, from its top, in which outcomes are known without a gap.
    pub known_share: f64,
    /// None where blank outcomes are spread evenly, or there are none.
    pub uneven: Option<Uneven>,
    pub empty_tail: Option<EmptyTail>,
}

/// The two stretches of the list that differ most in how many of their rows have an outcome.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Uneven {
    pub fullest: Coverage,
    pub emptiest: Coverage,
}

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Coverage {
    /// The depths between which the stretch lies.
    pub from: f64,
    pub to: f64,
    /// The share of its rows that have an outcome.
    pub with_outcome: f64,
}

/// `labelled` ranks the rows with an outcome. `scored`, where there are others, ranks all, with those as its positives.
///
/// A model that was fitted to these very rows puts their positives on top, so an empty tail then tells nothing.
pub fn known(labelled: &Ranking, scored: Option<&Ranking>, was_fitted: bool) -> Known {
    let list = scored.unwrap_or(labelled);
    let stretches = scored.map(stretches::of_even_coverage).unwrap_or_default();
    let tail = empty_tail::find(labelled).filter(|_| !was_fitted);

    let first_gap = stretches.iter().find(|stretch| !stretch.can_be_estimated());
    let mut reach = first_gap.map_or(list.end(), |gap| gap.from);
    if let (Some(_), Some(&last_positive)) = (tail, labelled.positives.keys.last()) {
        reach = reach.min(list.cut_through(last_positive));
    }
    let uneven = uneven(list, &stretches);
    let selective = (uneven.is_some() || tail.is_some()).then(|| Selective {
        known_share: share_above(list, reach),
        uneven,
        empty_tail: tail,
    });
    Known {
        stretches,
        reach,
        selective,
    }
}

fn uneven(list: &Ranking, stretches: &[Stretch]) -> Option<Uneven> {
    if stretches.len() < 2 {
        return None;
    }
    let coverages = stretches.iter().map(|stretch| Coverage {
        from: share_above(list, stretch.from),
        to: share_above(list, stretch.to),
        with_outcome: stretch.coverage(),
    });
    let by_coverage = |a: &Coverage, b: &Coverage| a.with_outcome.total_cmp(&b.with_outcome);
    Some(Uneven {
        fullest: coverages.clone().max_by(by_coverage)?,
        emptiest: coverages.min_by(by_coverage)?,
    })
}

fn share_above(list: &Ranking, cut: Cut) -> f64 {
    list.above(cut).all().weight / list.total().all().weight
}
