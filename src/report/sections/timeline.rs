//! The periods of several samples on one axis.

use std::collections::{BTreeMap, BTreeSet};

use super::groups::{self, Line};
use crate::measure::interval::Estimate;
use crate::report::at::at;
use crate::report::chart::{Axis, Guide, Mark, Pen, Plot, Scale};
use crate::report::document::{ChartKind, Figure, Prose, Text};
use crate::report::format::Style;
use crate::report::words::vars;
use crate::report::writer::Writer;
use crate::results::{GroupKind, Stability};
use crate::spec::{Allowed, CheckedMeasure};

/// Samples that follow each other in time. Those that share a period, as the halves of a random split do, cannot.
pub struct Timeline<'w, 'a> {
    writer: &'w Writer<'a>,
    /// In time order, with a line for each model.
    pub lines: Vec<Line<'a>>,
    names: Vec<&'a String>,
}

/// As few as hold every sample that has periods.
pub fn all<'w, 'a>(writer: &'w Writer<'a>) -> Vec<Timeline<'w, 'a>> {
    let Some(by) = &writer.spec.period else {
        return Vec::new();
    };
    let mut runs: Vec<Vec<Line>> = Vec::new();
    for sample in &writer.results.value.samples {
        let lines = of_sample(writer, by, &sample.name);
        let names: BTreeSet<&String> = lines
            .iter()
            .filter(|line| line.group.is_dated_period())
            .map(|line| &line.group.value.group)
            .collect();
        match runs
            .iter_mut()
            .find(|run| !run.iter().any(|line| names.contains(&line.group.group)))
        {
            Some(run) => run.extend(lines),
            None if lines.is_empty() => {}
            None => runs.push(lines),
        }
    }
    runs.into_iter()
        .map(|lines| Timeline::new(writer, lines))
        .collect()
}

fn of_sample<'a>(writer: &Writer<'a>, by: &str, sample: &str) -> Vec<Line<'a>> {
    let results = &writer.results;
    let mut lines = Vec::new();
    for subject in at!(results.evaluations).matching(|subject| subject.sample == sample) {
        lines.extend(groups::labelled(&subject, GroupKind::Period, by));
    }
    for line in at!(results.stability).matching(|line| line.sample == sample) {
        let Stability { model, sample, .. } = line.value;
        lines.extend(at!(line.periods).items().into_iter().map(|group| Line {
            model,
            sample,
            group,
        }));
    }
    lines
}

impl<'w, 'a> Timeline<'w, 'a> {
    fn new(writer: &'w Writer<'a>, mut lines: Vec<Line<'a>>) -> Self {
        // The rows with no date come last.
        let place: BTreeMap<&String, usize> = writer.results.timeline.iter().zip(0..).collect();
        lines.sort_by_key(|line| place.get(&line.group.group).copied().unwrap_or(usize::MAX));
        let dated = lines.iter().filter(|line| line.group.is_dated_period());
        let mut names: Vec<&String> = dated.map(|line| &line.group.value.group).collect();
        names.dedup();
        Self {
            writer,
            lines,
            names,
        }
    }

    /// `wanted` if it has periods here, or else the first model that has.
    pub fn model_or_first(&self, wanted: &str) -> &'a String {
        let found = self.lines.iter().find(|line| line.model == wanted);
        found.unwrap_or(&self.lines[0]).model
    }

    /// One model's dated periods.
    pub fn of(&self, model: &str) -> Vec<&Line<'a>> {
        self.lines
            .iter()
            .filter(|line| line.model == model && line.group.is_dated_period())
            .collect()
    }

    /// It names the sample, where the timeline is of one among several.
    pub fn caption(&self, key: &str) -> Text {
        let first = self.lines[0].sample;
        let is_of_one = self.lines.iter().all(|line| line.sample == first);
        let sample = (is_of_one && self.writer.many_samples()).then_some(first);
        self.writer
            .caption_naming(self.writer.text(key, vars![]), None, sample)
    }

    /// A line with markers, which breaks where a period has no value. Nothing if none has one.
    pub fn series(
        &self,
        model: &str,
        name: String,
        pen: Pen,
        style: Style,
        figure: impl Fn(&Line) -> Estimate,
    ) -> Vec<Mark> {
        let own: BTreeMap<&String, &Line> = self
            .of(model)
            .into_iter()
            .map(|line| (&line.group.value.group, line))
            .collect();
        let mut path = Vec::new();
        let mut points = Vec::new();
        for (index, period) in self.names.iter().enumerate() {
            let estimate = own.get(period).map(|line| figure(line)).unwrap_or_default();
            path.push((index as f64, estimate.value.unwrap_or(f64::NAN)));
            if let Some(value) = estimate.value {
                let label = self.writer.text(
                    "common.model_and_sample",
                    vars![model = &name, sample = *period],
                );
                points.push(self.writer.point(
                    label,
                    index as f64,
                    value,
                    estimate.interval(),
                    style,
                ));
            }
        }
        if points.is_empty() {
            return Vec::new();
        }
        vec![
            Mark::Line {
                name,
                pen,
                path,
                tips: points.clone(),
            },
            Mark::Points {
                name: String::new(),
                pen,
                points,
            },
        ]
    }

    pub fn of_each_model(&self, style: Style, figure: impl Fn(&Line) -> Estimate) -> Vec<Mark> {
        let series = |model: &str| {
            self.series(
                model,
                Text::from(model).plain(),
                self.writer.pen(model),
                style,
                &figure,
            )
        };
        self.writer
            .spec
            .model_names()
            .into_iter()
            .flat_map(series)
            .collect()
    }

    /// None if no period has a value.
    pub fn figure(
        &self,
        kind: ChartKind,
        y: Axis,
        mut marks: Vec<Mark>,
        reading: Prose,
    ) -> Option<Figure> {
        if !marks.iter().any(|mark| matches!(mark, Mark::Points { .. })) {
            return None;
        }
        marks.extend(self.starts_of_samples());
        let names = self
            .names
            .iter()
            .map(|name| Text::from(name.as_str()).plain());
        let x = self.writer.axis("period", Scale::Names(names.collect()));
        let figure = self
            .writer
            .figure(kind, None, Plot::Cartesian { x, y, marks }, reading);
        Some(Figure {
            caption: self.caption(kind.key()),
            ..figure
        })
    }

    /// An upright line before the first period of each later sample.
    fn starts_of_samples(&self) -> Vec<Mark> {
        // More would be a fence.
        const MOST: usize = 4;
        let periods = self.lines.chunk_by(|a, b| a.group.group == b.group.group);
        let samples: Vec<&String> = periods
            .map(|lines| lines[0].sample)
            .take(self.names.len())
            .collect();
        let starts: Vec<usize> = (1..samples.len())
            .filter(|&index| samples[index] != samples[index - 1])
            .collect();
        if starts.len() > MOST {
            return Vec::new();
        }
        let guide = |index: usize| Guide {
            at: index as f64 - 0.5,
            label: self
                .writer
                .text("periods.sample_starts", vars![sample = samples[index]])
                .plain(),
            pen: Pen::Baseline,
        };
        starts.into_iter().map(guide).map(Mark::Vertical).collect()
    }
}

/// A level line at each limit that a check of `measure` sets for `model`, after `convert`.
pub fn limits(
    writer: &Writer,
    measure: CheckedMeasure,
    model: &str,
    convert: fn(f64) -> f64,
) -> Vec<Guide> {
    let mut checks = writer.results.checks.iter();
    let Some(check) = checks.find(|check| check.measure == measure && check.model == model) else {
        return Vec::new();
    };
    let guide = |label: &str, allowed: Allowed| {
        let limit = allowed.least.or(allowed.greatest)?;
        Some(Guide {
            at: convert(limit),
            label: writer.label(label),
            pen: Pen::Ceiling,
        })
    };
    [
        guide("axes.amber_limit", check.amber),
        guide("axes.red_limit", check.red),
    ]
    .into_iter()
    .flatten()
    .collect()
}
