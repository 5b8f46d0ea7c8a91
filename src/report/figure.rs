//! What the sections' charts have in common.

use super::chart::{Axis, Chart, Guide, Mark, Pen, Plot, Point, Scale};
use super::document::{Figure, Prose, Text};
use super::format::{Style, plain};
use super::words::vars;
use super::writer::{Subject, Writer};

impl Axis {
    pub fn starting_at_zero(self) -> Self {
        Self {
            from: Some(0.0),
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

/// The texts of one chart are `KEY` (its caption), `KEY_description` and, if it has tips, `KEY_tip`.
impl Writer<'_> {
    pub fn axis(&self, title: &str, scale: Scale) -> Axis {
        Axis {
            title: self.label(&format!("axes.{title}")),
            scale,
            from: None,
            to: None,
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
        key: &'static str,
        subject: Option<&Subject>,
        plot: Plot,
        reading: Prose,
    ) -> Figure {
        Figure {
            id: String::new(),
            kind: key
                .rsplit('.')
                .next()
                .unwrap_or(key)
                .trim_end_matches("_chart"),
            label: String::new(),
            caption: self.caption(key, subject),
            chart: Chart {
                description: self.label(&format!("{key}_description")),
                plot,
            },
            reading,
            in_workbook: false,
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

    /// A model's line, with the tip `KEY_tip` at about every tenth of the way.
    pub fn model_line(
        &self,
        key: &str,
        subject: &Subject,
        path: Vec<(f64, f64)>,
        y_style: Style,
    ) -> Mark {
        self.line(
            key,
            self.name(subject),
            self.pen(&subject.model),
            path,
            y_style,
        )
    }

    pub fn line(
        &self,
        key: &str,
        name: String,
        pen: Pen,
        path: Vec<(f64, f64)>,
        y_style: Style,
    ) -> Mark {
        const TIPS_AT: [f64; 13] = [
            0.01, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0,
        ];
        let nearest = |at: f64| {
            path.iter()
                .rev()
                .min_by(|a, b| (a.0 - at).abs().total_cmp(&(b.0 - at).abs()))
                .copied()
        };
        let mut points: Vec<(f64, f64)> = TIPS_AT
            .into_iter()
            .filter_map(nearest)
            .filter(|point| point.1.is_finite())
            .collect();
        points.dedup();
        let tip = |(x, y): (f64, f64)| {
            let variables = vars![
                name = &name,
                x = plain(x, Style::RoughShare),
                y = plain(y, y_style)
            ];
            Point {
                x,
                y,
                interval: None,
                tip: self.text(&format!("{key}_tip"), variables).plain(),
            }
        };
        let tips = points.into_iter().map(tip).collect();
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
        interval: Option<(f64, f64)>,
        style: Style,
    ) -> Point {
        let (low, high) = interval
            .map(|(low, high)| (plain(low, style), plain(high, style)))
            .unzip();
        let tip = self
            .text(
                "common.tip",
                vars![
                    label = label,
                    value = plain(y, style),
                    low = low,
                    high = high
                ],
            )
            .plain();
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
        interval: Option<(f64, f64)>,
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
        interval: Option<(f64, f64)>,
        style: Style,
    ) -> Point {
        Point {
            x: value,
            y: 0.0,
            ..self.point(label, 0.0, value, interval, style)
        }
    }
}

pub fn path(x: &[f64], y: &[f64]) -> Vec<(f64, f64)> {
    x.iter().copied().zip(y.iter().copied()).collect()
}

pub fn path_from_origin(x: &[f64], y: &[f64]) -> Vec<(f64, f64)> {
    [vec![(0.0, 0.0)], path(x, y)].concat()
}

pub fn band(x: &[f64], low: &[f64], high: &[f64]) -> Vec<(f64, f64, f64)> {
    x.iter()
        .zip(low)
        .zip(high)
        .map(|((&x, &low), &high)| (x, low, high))
        .collect()
}
