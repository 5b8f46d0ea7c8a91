//! What the sections' charts have in common.

use super::chart::{Axis, Chart, Guide, Interval, Mark, Pen, Plot, Point, Scale};
use super::document::{ChartKind, Figure, Prose, Text};
use super::format::{Style, plain};
use super::words::vars;
use super::writer::{EvaluationAt, Writer};

/// The shares whose tips a line keeps before any other, since readers look for them.
const ROUND_SHARES: [f64; 12] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 0.05, 0.01];
/// A long straight part of a line gets a tip about every hundredth of the line's width or height.
const TIP_STEP: f64 = 0.01;

impl ChartKind {
    /// The texts of a chart are `KEY` (its caption), `KEY_description` and, if it has tips, `KEY_tip`.
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Amount => "capture.amount_chart",
            Self::BinLift => "deciles.bin_lift_chart",
            Self::ClassGain => "classes.gain_chart",
            Self::Cluster => "capture.cluster_chart",
            Self::Cost => "decision.cost_chart",
            Self::FlaggedTrend => "decision.flagged_trend_chart",
            Self::NetBenefit => "decision.net_benefit_chart",
            Self::Enrichment => "capture.enrichment_chart",
            Self::Gain => "lift.gain_chart",
            Self::GiniTrend => "periods.gini_trend_chart",
            Self::Ks => "discrimination.ks_chart",
            Self::Lift => "lift.lift_chart",
            Self::MeanRoc => "folds.mean_roc_chart",
            Self::Precision => "cutoffs.precision_chart",
            Self::Profit => "campaign.profit_chart",
            Self::PsiTrend => "periods.psi_trend_chart",
            Self::Qini => "uplift.qini_chart",
            Self::Rate => "deciles.rate_chart",
            Self::RateTrend => "periods.rate_trend_chart",
            Self::Reliability => "calibration.reliability_chart",
            Self::Roc => "discrimination.roc_chart",
            Self::Roi => "campaign.roi_chart",
            Self::Scores => "cutoffs.scores_chart",
            Self::Segments => "segments.segments_chart",
            Self::Shift => "stability.shift_chart",
            Self::Uplift => "uplift.uplift_chart",
        }
    }
}

impl Axis {
    pub fn starting_at_zero(self) -> Self {
        Self {
            from: Some(0.0),
            ..self
        }
    }

    pub fn squared(self) -> Self {
        Self {
            square: true,
            ..self
        }
    }

    pub fn between(self, from: f64, to: f64) -> Self {
        Self {
            from: Some(from),
            to: Some(to),
            ..self
        }
    }
}

impl Writer<'_> {
    pub fn axis(&self, title: &str, scale: Scale) -> Axis {
        Axis {
            title: self.label(&format!("axes.{title}")),
            scale,
            from: None,
            to: None,
            square: false,
        }
    }

    /// An axis from 0 to 100%.
    pub fn whole_axis(&self, title: &str) -> Axis {
        self.axis(title, Scale::Percent).between(0.0, 1.0)
    }

    pub fn bin_axis(&self, bins: usize) -> Axis {
        self.axis(
            "bin",
            Scale::Names((1..=bins).map(|bin| bin.to_string()).collect()),
        )
    }

    pub fn figure(
        &self,
        kind: ChartKind,
        subject: Option<&EvaluationAt>,
        plot: Plot,
        reading: Prose,
    ) -> Figure {
        let key = kind.key();
        Figure {
            id: String::new(),
            kind,
            label: String::new(),
            caption: self.caption(key, subject),
            chart: Chart {
                description: self.label(&format!("{key}_description")),
                plot,
            },
            reading,
        }
    }

    pub fn guide(&self, label: &str, at: f64, pen: Pen) -> Guide {
        Guide {
            at,
            label: self.label(&format!("axes.{label}")),
            pen,
        }
    }

    /// A line that is a yardstick, not a result.
    pub fn yardstick(&self, label: &str, pen: Pen, path: Vec<(f64, f64)>) -> Mark {
        Mark::Line {
            name: self.label(&format!("axes.{label}")),
            pen,
            path,
            tips: Vec::new(),
        }
    }

    pub fn diagonal(&self, label: &str) -> Mark {
        self.yardstick(label, Pen::Baseline, vec![(0.0, 0.0), (1.0, 1.0)])
    }

    /// A model's line, with the tip `KEY_tip` all along it.
    pub fn model_line(
        &self,
        chart: ChartKind,
        subject: &EvaluationAt,
        path: Vec<(f64, f64)>,
        y_style: Style,
    ) -> Mark {
        self.line(
            chart,
            self.name(subject),
            self.pen(&subject.model),
            path,
            y_style,
        )
    }

    pub fn line(
        &self,
        chart: ChartKind,
        name: String,
        pen: Pen,
        path: Vec<(f64, f64)>,
        y_style: Style,
    ) -> Mark {
        let key = chart.key();
        let tip = |(x, y): (f64, f64)| {
            let variables = vars![
                name = &name,
                x = plain(x, Style::RoughPercent),
                y = plain(y, y_style)
            ];
            Point {
                x,
                y,
                interval: None,
                tip: self.text(&format!("{key}_tip"), variables).plain(),
            }
        };
        let tips = tip_places(&path).into_iter().map(tip).collect();
        Mark::Line {
            name,
            pen,
            path,
            tips,
        }
    }

    /// A bar or marker whose tip gives its label, its value and its interval.
    pub fn point(
        &self,
        label: Text,
        x: f64,
        y: f64,
        interval: Option<Interval>,
        style: Style,
    ) -> Point {
        let variables = vars![
            label = label,
            value = plain(y, style),
            low = interval.map(|ends| plain(ends.low, style)),
            high = interval.map(|ends| plain(ends.high, style)),
        ];
        let tip = self.text("common.tip", variables).plain();
        Point {
            x,
            y,
            interval,
            tip,
        }
    }

    /// The same for the bin with this index.
    pub fn bin_point(
        &self,
        name: &str,
        bin: usize,
        y: f64,
        interval: Option<Interval>,
        style: Style,
    ) -> Point {
        let label = self.text(
            "common.bin_tip",
            vars![name = name, bin = (bin + 1).to_string()],
        );
        self.point(label, bin as f64, y, interval, style)
    }

    /// The same for a row of a forest plot.
    pub fn estimate_point(
        &self,
        label: Text,
        value: f64,
        interval: Option<Interval>,
        style: Style,
    ) -> Point {
        Point {
            x: value,
            y: 0.0,
            ..self.point(label, 0.0, value, interval, style)
        }
    }
}

/// Points all along `path`, starting with the nearest to each of `ROUND_SHARES`; of equally near ones, the last.
fn tip_places(path: &[(f64, f64)]) -> Vec<(f64, f64)> {
    let all = subdivided(path);
    let nearest = |wanted: f64| {
        let distance = |&(x, _): &(f64, f64)| (x - wanted).abs();
        all.iter()
            .copied()
            .rev()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    let round = ROUND_SHARES.into_iter().filter_map(nearest);
    round.chain(all.iter().copied()).collect()
}

/// The finite points of `path`, with more of them on its long straight parts.
fn subdivided(path: &[(f64, f64)]) -> Vec<(f64, f64)> {
    let is_finite = |&(x, y): &(f64, f64)| x.is_finite() && y.is_finite();
    let step = |coordinate: fn((f64, f64)) -> f64| {
        let values = || path.iter().copied().filter(is_finite).map(coordinate);
        TIP_STEP * (values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min))
    };
    let x_step = step(|(x, _)| x);
    let y_step = step(|(_, y)| y);
    let mut points = Vec::from_iter(path.first().copied());
    for &[(x, y), (next_x, next_y)] in path.array_windows() {
        let (right, up) = (next_x - x, next_y - y);
        let steps = (right / x_step).abs().max((up / y_step).abs());
        let parts = steps.min(1.0 / TIP_STEP).round();
        for part in 1..parts as usize {
            let share = part as f64 / parts;
            points.push((x + right * share, y + up * share));
        }
        points.push((next_x, next_y));
    }
    points.retain(is_finite);
    points
}

pub fn path(x: &[f64], y: &[f64]) -> Vec<(f64, f64)> {
    x.iter().copied().zip(y.iter().copied()).collect()
}

pub fn path_from_origin(x: &[f64], y: &[f64]) -> Vec<(f64, f64)> {
    [vec![(0.0, 0.0)], path(x, y)].concat()
}

pub fn band(x: &[f64], low: &[f64], high: &[f64]) -> Vec<(f64, Interval)> {
    x.iter()
        .zip(low)
        .zip(high)
        .map(|((&x, &low), &high)| (x, Interval { low, high }))
        .collect()
}
