//! Applies the measures to one ranking.

use super::ranked::Ranked;
use super::{Context, groups};
use crate::dataset::Table;
use crate::diagnostic::Result;
use crate::measure::auc::Auc;
use crate::measure::capture::Capture;
use crate::measure::depth::Depth;
use crate::measure::profit::{Caused, Observed, Profit};
use crate::measure::psi::Baseline;
use crate::measure::uplift::{Arms, Uplift};
use crate::measure::{
    self, auc, bins, calibration, curve, cutoffs, grades, histogram, ks, precision, profit,
    rank_break, ratio, reach, uplift,
};
use crate::ranking::{Edge, Ranking, Weighing};
use crate::results::{Evaluation, FEW, Standing};

/// The depths of the enrichment factor.
const SCREENING_DEPTHS: [f64; 6] = [0.001, 0.005, 0.01, 0.02, 0.05, 0.1];

/// One model on one labelled table.
pub struct Subject<'a> {
    pub context: &'a Context<'a>,
    pub table: &'a Table,
    pub weighing: &'a Weighing<'a>,
    pub ranked: &'a Ranked,
    /// The reference's bins, unless this is the reference.
    pub baseline: Option<&'a Baseline>,
}

impl Subject<'_> {
    pub fn evaluate(&self) -> Result<Evaluation> {
        let Ranked {
            model,
            ranking,
            tally,
            ..
        } = self.ranked;
        let (z, total) = (self.context.z, ranking.total());
        let edges = self.context.bin_edges(ranking, self.context.spec.ties)?;
        let capture = self.capture(ranking);
        let ((ranked, campaign), (calibration, grouped)) = rayon::join(
            || {
                rayon::join(
                    || self.ranking_figures(&edges, &capture),
                    || self.campaign(&edges, &capture),
                )
            },
            || {
                let calibrated = model.is_probability() && !ranking.is_empty();
                rayon::join(
                    || calibrated.then(|| calibration::calibration(ranking, &edges, z)),
                    || groups::all(self),
                )
            },
        );
        let grades = self.ranked.grade.as_ref().map_or_else(Vec::new, |grade| {
            let rankings = ranking.split(grade.names.len(), self.weighing, |row| {
                Some(grade.codes[row])
            });
            grades::grades(
                grade.names.iter().zip(&rankings),
                ranking,
                model.is_probability(),
                z,
            )
        });
        let (profit, uplift) = campaign?;
        Ok(Evaluation {
            model: tally.model.clone(),
            sample: tally.sample.clone(),
            rows: tally.used,
            positives: total.positives.count as u64,
            negatives: total.negatives.count as u64,
            excluded: tally.excluded,
            weighted: ranking.is_weighted(),
            weighted_rows: total.all().weight,
            weighted_positives: total.positives.weight,
            effective_rows: total.all().effective(),
            base_rate: ratio(total.positives.weight, total.all().weight),
            lift_ceiling: ratio(total.all().weight, total.positives.weight),
            total_amount: capture.total_amount(),
            clusters: capture.cluster_count(),
            calibration,
            herfindahl: grades::herfindahl(&grades),
            grades,
            groups: grouped.groups,
            groupings: grouped.groupings,
            folds: grouped.folds,
            profit,
            uplift,
            ..ranked
        })
    }

    fn capture(&self, ranking: &Ranking) -> Capture {
        Capture::new(
            ranking,
            self.weighing,
            self.table.amount.as_deref(),
            self.table.cluster.as_deref(),
        )
    }

    /// What needs both classes.
    fn ranking_figures(&self, edges: &[Edge], capture: &Capture) -> Evaluation {
        let (Context { spec, z, .. }, ranking) = (self.context, &self.ranked.ranking);
        if !ranking.has_both_classes() {
            return Evaluation::default();
        }
        let depth = |depth: f64| {
            let edge = ranking.edge_at_depth(depth).settle(spec.ties);
            let (amount_gain, cluster_gain) = (
                capture.amount_gain(edge),
                capture.cluster_gain(ranking, edge),
            );
            Depth {
                amount_gain,
                cluster_gain,
                ..measure::depth::at(ranking, depth, spec.ties, *z)
            }
        };
        let screening = spec.cluster.is_some()
            || spec.sources.iter().any(|source| {
                spec.outcome_of(source)
                    .is_some_and(|outcome| outcome.at_least.is_some())
            });
        let screened = SCREENING_DEPTHS
            .into_iter()
            .filter(|depth| screening && depth * ranking.total().all().count >= 1.0);
        let targets = spec
            .lift_targets
            .as_deref()
            .unwrap_or(&super::DEFAULT_LIFT_TARGETS);
        let (auc, (ks, average_precision)) = rayon::join(
            || auc::auc(ranking, *z),
            || (ks::ks(ranking), precision::average_precision(ranking)),
        );
        let widest = ks.at.map(|at| {
            ranking
                .edge_at(at.true_positives + at.false_positives)
                .after
                .into()
        });
        Evaluation {
            standing: standing(ranking, auc, *z),
            auc,
            gini: auc.gini().value,
            gini_low: auc.gini().low,
            gini_high: auc.gini().high,
            ks,
            average_precision,
            top_decile: Some(depth(0.1)),
            bins: bins::table(ranking, edges, &spec.bins, *z),
            rank_break: rank_break::strongest(ranking, edges),
            cutoffs: cutoffs::table(ranking, &spec.cutoffs, ks.cutoff),
            depths: spec.depths.iter().map(|share| depth(share.0)).collect(),
            enrichment: screened.map(depth).collect(),
            reach: targets
                .iter()
                .map(|&target| reach::reach(ranking, target))
                .collect(),
            curve: curve::curve(
                ranking,
                self.context
                    .depth_edges(ranking, spec.ties)
                    .into_iter()
                    .chain(widest),
                capture,
                *z,
            ),
            histogram: histogram::histogram(ranking),
            ..Evaluation::default()
        }
    }

    fn campaign(
        &self,
        edges: &[Edge],
        capture: &Capture,
    ) -> Result<(Option<Profit>, Option<Uplift>)> {
        let (Context { spec, z, .. }, treated) = (self.context, &self.ranked.ranking);
        let own_amounts = spec
            .campaign
            .as_ref()
            .is_some_and(|campaign| campaign.value.is_none());
        let observed = returns(treated, capture, own_amounts);
        let (Some((both, control)), Some(is_treated)) = (&self.ranked.test, &self.table.treated)
        else {
            let campaign = spec.campaign.as_ref().filter(|_| !treated.is_empty());
            return Ok((
                campaign
                    .and_then(|campaign| profit::profit(&observed, campaign, edges, spec.ties, *z)),
                None,
            ));
        };
        if both.is_empty() {
            return Ok((None, None));
        }
        let (arms, edges) = (
            Arms::new(both, treated, control, is_treated),
            self.context.bin_edges(both, spec.ties)?,
        );
        let control_capture = self.capture(control);
        let caused = Caused {
            arms: &arms,
            treated: observed,
            control: returns(control, &control_capture, own_amounts),
        };
        Ok(rayon::join(
            || {
                spec.campaign
                    .as_ref()
                    .and_then(|campaign| profit::profit(&caused, campaign, &edges, spec.ties, *z))
            },
            || {
                Some(uplift::uplift(
                    &arms,
                    &edges,
                    &self.context.depth_edges(both, spec.ties),
                    *z,
                ))
            },
        ))
    }
}

fn returns<'a>(ranking: &'a Ranking, capture: &'a Capture, own_amounts: bool) -> Observed<'a> {
    Observed {
        ranking,
        worth: capture
            .amounts
            .as_ref()
            .filter(|_| own_amounts)
            .unwrap_or(&ranking.positives),
    }
}

fn standing(ranking: &Ranking, auc: Auc, z: f64) -> Standing {
    let total = ranking.total();
    let (positives, negatives) = (total.positives.effective(), total.negatives.effective());
    // DeLong's interval is too narrow in a handful of rows and absent at perfect separation; Mann and Whitney's test is not.
    let by_ranks = (auc.value.unwrap_or(0.5) - 0.5)
        / ((positives + negatives + 1.0) / (12.0 * positives * negatives)).sqrt();
    let enough = positives.min(negatives) >= FEW as f64;
    match auc.estimate().interval() {
        _ if ranking.cuts().nth(1).is_none() => Standing::Constant,
        Some((low, _)) if low > 0.5 && (enough || by_ranks > z) => Standing::AboveChance,
        Some((_, high)) if high < 0.5 => Standing::Reversed,
        None if by_ranks > z => Standing::AboveChance,
        None if by_ranks < -z => Standing::Reversed,
        _ => Standing::Unclear,
    }
}
