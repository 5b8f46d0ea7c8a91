//! Every pair of models in a table.

use rayon::prelude::*;

use super::rank::RankedModel;
use super::settings::Settings;
use crate::dataset::Table;
use crate::measure::paired::{self, Paired, RowPlaces};
use crate::measure::significance::{enough_of_each_class, holm};
use crate::ranking::{Ranking, Weighing};
use crate::results::{Comparison, GainComparison, Verdict};
use crate::spec::Ties;

pub fn compare(
    settings: &Settings,
    table: &Table,
    weighing: &Weighing,
    models: &[RankedModel],
) -> Vec<Comparison> {
    if models.len() < 2 || !table.labelled {
        return Vec::new();
    }
    let contest = Contest {
        settings,
        table,
        weighing,
    };
    let entrants: Vec<Entrant> = models
        .par_iter()
        .map(|model| Entrant {
            model,
            places: contest.places(&model.ranking),
        })
        .collect();
    let pairs: Vec<(usize, usize)> = (0..models.len())
        .flat_map(|a| (a + 1..models.len()).map(move |b| (a, b)))
        .collect();
    let mut comparisons: Vec<Comparison> = pairs
        .par_iter()
        .filter_map(|&(a, b)| contest.compare(&entrants[a], &entrants[b]))
        .collect();
    judge(&mut comparisons, settings.confidence);
    comparisons
}

struct Contest<'a> {
    settings: &'a Settings<'a>,
    table: &'a Table,
    weighing: &'a Weighing<'a>,
}

struct Entrant<'a> {
    model: &'a RankedModel,
    /// Among all the rows that it scored.
    places: Option<RowPlaces>,
}

impl Contest<'_> {
    fn places(&self, ranking: &Ranking) -> Option<RowPlaces> {
        // Ties are always shared here: moved edges would compare selections of different sizes.
        let edges = self.settings.depth_edges(ranking, Ties::Share);
        RowPlaces::new(ranking, &edges, self.table.status.len())
    }

    /// None unless the rows that both scored hold both classes.
    fn compare(&self, a: &Entrant, b: &Entrant) -> Option<Comparison> {
        let mut narrowed_a = None;
        let mut narrowed_b = None;
        let in_a = self.on_shared_rows(a, b, &mut narrowed_a)?;
        let in_b = self.on_shared_rows(b, a, &mut narrowed_b)?;
        let paired = paired::compare(
            in_a,
            in_b,
            &self.table.status,
            self.weighing,
            self.settings.z,
        );
        Some(self.record(
            [a, b].map(|entrant| entrant.model.tally.model.clone()),
            paired,
        ))
    }

    /// A model is placed again, into `narrowed`, only if the other left out rows that it scored.
    fn on_shared_rows<'p>(
        &self,
        own: &'p Entrant,
        other: &Entrant,
        narrowed: &'p mut Option<RowPlaces>,
    ) -> Option<&'p RowPlaces> {
        match &other.model.blank {
            Some(blank) if other.model.blank != own.model.blank => {
                *narrowed =
                    self.places(&own.model.ranking.filter(self.weighing, |row| !blank[row]));
                narrowed.as_ref()
            }
            _ => own.places.as_ref(),
        }
    }

    fn record(&self, models: [String; 2], paired: Paired) -> Comparison {
        let asked = &self.settings.spec.depths;
        let depths = asked
            .iter()
            .zip(paired.depths)
            .map(|(depth, found)| GainComparison {
                depth: depth.0,
                gain_difference: found.gain.estimate,
                p: found.gain.p,
                p_adjusted: None,
                verdict: Verdict::Unclear,
                only_a: found.only_a,
                only_b: found.only_b,
            });
        Comparison {
            sample: self.table.sample.clone(),
            models,
            rows: paired.total.all().count as u64,
            judged: enough_of_each_class(paired.total),
            auc_difference: paired.auc.estimate.value.unwrap_or_default(),
            low: paired.auc.estimate.low,
            high: paired.auc.estimate.high,
            z: paired.auc.z,
            p: paired.auc.p,
            p_adjusted: None,
            verdict: Verdict::Unclear,
            depths: depths.collect(),
        }
    }
}

fn judge(comparisons: &mut [Comparison], confidence: f64) {
    let of_areas: Vec<_> = comparisons.iter().map(|pair| pair.p).collect();
    let of_gains: Vec<_> = comparisons
        .iter()
        .flat_map(|pair| &pair.depths)
        .map(|depth| depth.p)
        .collect();
    let mut adjusted_gains = holm(&of_gains).into_iter();
    for (pair, adjusted) in comparisons.iter_mut().zip(holm(&of_areas)) {
        pair.p_adjusted = adjusted;
        if pair.judged {
            pair.verdict = Verdict::of(Some(pair.auc_difference), adjusted, confidence);
        }
        for (depth, adjusted) in pair.depths.iter_mut().zip(&mut adjusted_gains) {
            depth.p_adjusted = adjusted;
            if pair.judged {
                depth.verdict = Verdict::of(depth.gain_difference.value, adjusted, confidence);
            }
        }
    }
}
