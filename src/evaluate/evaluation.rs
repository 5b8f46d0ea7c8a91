//! Applies the measures to one ranking.

use super::campaign::{self, CampaignFigures};
use super::grading;
use super::groups::{self, Grouped};
use super::scope::Scope;
use crate::diagnostic::Result;
use crate::measure::auc::Auc;
use crate::measure::calibration::{self, Calibration};
use crate::measure::capture::Capture;
use crate::measure::cutoffs::Cutoff;
use crate::measure::decision::cost::{self, CostCurve};
use crate::measure::decision::net_benefit::{self, NetBenefit};
use crate::measure::depth::{self, Depth};
use crate::measure::grades;
use crate::measure::significance::enough_of_each_class;
use crate::measure::steps::Steps;
use crate::measure::{
    auc, bins, curve, cutoffs, histogram, ks, precision, rank_break, ratio, reach, standing,
};
use crate::ranking::{Edge, Key};
use crate::results::Evaluation;
use crate::spec::Spec;

/// The depths at which screening studies report the enrichment factor.
const SCREENING_DEPTHS: [f64; 6] = [0.001, 0.005, 0.01, 0.02, 0.05, 0.1];

pub fn evaluate(scope: &Scope) -> Result<Evaluation> {
    let ranking = &scope.ranked.ranking;
    let edges = scope
        .settings
        .bin_edges(ranking, scope.settings.spec.ties)?;
    let capture = scope.capture(ranking);

    let mut discrimination = Evaluation::default();
    let mut campaign = Ok(CampaignFigures::default());
    let mut calibration = None;
    let mut grouped = Grouped::default();
    rayon::in_place_scope(|tasks| {
        tasks.spawn(|_| campaign = campaign::figures(scope, &edges));
        tasks.spawn(|_| calibration = calibration_of(scope, &edges));
        tasks.spawn(|_| grouped = groups::all(scope));
        discrimination = discrimination_of(scope, &edges, &capture);
    });
    let CampaignFigures {
        profit,
        uplift,
        selective,
    } = campaign?.given(discrimination.standing);
    let steps = Steps::of(ranking, &scope.ranked.bands, scope.table.repeats.is_some());
    let rule = profit.as_ref().and_then(|profit| profit.advice?.rule);
    let graded = grading::measured(scope);

    let tally = &scope.ranked.tally;
    let total = ranking.total();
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
        true_rate: scope.ranked.true_rate,
        base_rate: ratio(total.positives.weight, total.all().weight),
        lift_ceiling: ratio(total.all().weight, total.positives.weight),
        judged: enough_of_each_class(total),
        total_amount: capture.total_amount(),
        clusters: capture.cluster_count(),
        calibration,
        herfindahl: grades::herfindahl(&graded.grades),
        jeffreys_p: graded.jeffreys_p,
        inversions: graded.inversions,
        grade_power: graded.power,
        grades: graded.grades,
        groups: grouped.groups,
        groupings: grouped.groupings,
        latest_period: grouped.latest_period,
        recent: grouped.recent,
        folds: grouped.folds,
        selective,
        flagged: scope.flagged(scope.ranked.population()),
        decision: scope.confusion(ranking),
        cost_curve: cost_curve(scope),
        net_benefit: net_benefit(scope),
        profit,
        list: campaign::list_advice(scope, rule, steps.as_ref()),
        advised_cutoff: rule
            .filter(|_| ranking.has_both_classes())
            .map(|rule| Cutoff::of_score(ranking, rule.cutoff_shown)),
        steps,
        uplift,
        ..discrimination
    })
}

/// The figures that need both classes.
fn discrimination_of(scope: &Scope, edges: &[Edge], capture: &Capture) -> Evaluation {
    let ranking = &scope.ranked.ranking;
    if !ranking.has_both_classes() {
        return Evaluation::default();
    }
    let settings = scope.settings;
    let spec = settings.spec;
    let z = settings.z;
    let mut auc = Auc::default();
    let (ks, average_precision) = rayon::in_place_scope(|tasks| {
        tasks.spawn(|_| auc = auc::auc(ranking, z));
        (ks::ks(ranking), precision::average_precision(ranking))
    });
    let mut marked = settings.depth_edges(ranking, spec.ties);
    if let Some(widest) = ks.at {
        marked.push(
            ranking
                .edge_at(widest.true_positives + widest.false_positives)
                .after
                .into(),
        );
    }
    let at_depth = |depth: f64| at_depth(scope, capture, depth);
    Evaluation {
        standing: standing::standing(ranking, auc, z),
        auc,
        gini: auc.gini().value,
        gini_low: auc.gini().low,
        gini_high: auc.gini().high,
        ks,
        average_precision,
        top_decile: Some(at_depth(depth::TOP_DECILE)),
        bins: bins::table(ranking, edges, &spec.bins, z),
        rank_break: rank_break::strongest(ranking, edges),
        cutoffs: cutoffs::table(ranking, &spec.cutoffs, ks.cutoff),
        depths: spec.depths.iter().map(|depth| at_depth(depth.0)).collect(),
        enrichment: screening_depths(spec, ranking.total().all().count)
            .into_iter()
            .map(at_depth)
            .collect(),
        reach: settings
            .lift_targets()
            .iter()
            .map(|&target| reach::reach(ranking, target))
            .collect(),
        curve: curve::curve(ranking, marked, capture, z),
        histogram: histogram::histogram(ranking),
        ..Evaluation::default()
    }
}

fn at_depth(scope: &Scope, capture: &Capture, depth: f64) -> Depth {
    let ranking = &scope.ranked.ranking;
    let ties = scope.settings.spec.ties;
    let edge = ranking.edge_at_depth(depth).settle(ties);
    Depth {
        amount_gain: capture.amount_gain(edge),
        cluster_gain: capture.cluster_gain(ranking, edge),
        ..depth::at(ranking, depth, ties, scope.settings.z)
    }
}

/// Those that hold at least one row, and none unless the spec is that of a screening study.
fn screening_depths(spec: &Spec, rows: f64) -> Vec<f64> {
    let mut outcomes = spec
        .sources
        .iter()
        .filter_map(|source| spec.outcome_of(source));
    let is_screening = spec.cluster.is_some() || outcomes.any(|outcome| outcome.at_least.is_some());
    if !is_screening {
        return Vec::new();
    }
    SCREENING_DEPTHS
        .into_iter()
        .filter(|depth| depth * rows >= 1.0)
        .collect()
}

fn calibration_of(scope: &Scope, edges: &[Edge]) -> Option<Calibration> {
    let ranked = scope.ranked;
    if !ranked.model.is_probability() || ranked.ranking.is_empty() {
        return None;
    }
    Some(calibration::calibration(
        &ranked.ranking,
        edges,
        scope.settings.z,
    ))
}

fn cost_curve(scope: &Scope) -> Option<CostCurve> {
    let ranking = &scope.ranked.ranking;
    let costs = scope.settings.costs()?;
    let cutoff = scope
        .decision
        .as_ref()?
        .cutoff
        .map(|cutoff| Key::of(cutoff, ranking.direction));
    ranking
        .has_both_classes()
        .then(|| cost::curve(ranking, costs, cutoff))
}

fn net_benefit(scope: &Scope) -> Vec<NetBenefit> {
    let ranked = scope.ranked;
    match &scope.decision {
        Some(decision) if ranked.model.is_probability() && ranked.ranking.has_both_classes() => {
            net_benefit::curve(&ranked.ranking, decision.cutoff)
        }
        _ => Vec::new(),
    }
}
