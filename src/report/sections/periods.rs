//! Trends of rate, Gini and PSI over periods.

use std::collections::HashMap;

use super::groups::{self, Line};
use crate::measure::interval::Estimate;
use crate::report::at::{At, at};
use crate::report::chart::{Axis, Mark, Pen, Plot, Scale};
use crate::report::document::{Block, ChartKind, Figure, Prose, TableKind, Text};
use crate::report::format::Style::{self, *};
use crate::report::format::show;
use crate::report::words::vars;
use crate::report::writer::{EvaluationAt, Writer, highest};
use crate::results::{Group, GroupKind};

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let Some(by) = &writer.spec.period else {
        return Vec::new();
    };
    let samples = writer.results.value.samples.iter();
    let mut blocks: Vec<Block> = samples
        .flat_map(|sample| of_sample(writer, by, &sample.name))
        .collect();
    if !blocks.is_empty() {
        blocks.push(writer.explanation("periods.explanation", vars![]));
    }
    blocks
}

fn of_sample(writer: &Writer, by: &str, sample: &String) -> Vec<Block> {
    let results = &writer.results;
    let subjects = at!(results.evaluations).matching(|subject| subject.sample == *sample);
    let shifts = at!(results.stability).matching(|line| line.sample == *sample);
    let labelled = subjects.iter().map(|subject| {
        (
            &subject.value.model,
            groups::of(subject, GroupKind::Period, by),
        )
    });
    let unlabelled = shifts
        .iter()
        .map(|line| (&line.value.model, at!(line.periods).items()));
    let lines = groups::lines(labelled.chain(unlabelled));
    let of_lead = lines.iter().find(|line| *line.model == writer.lead.model);
    let Some(&Line { model, .. }) = of_lead.or(lines.first()) else {
        return Vec::new();
    };
    let trend = Trend {
        writer,
        sample,
        model,
        names: groups::names(&lines),
        lines: &lines,
    };

    let mut charts = Vec::from_iter(trend.rate());
    if let Some(subject) = subjects.iter().find(|subject| subject.model == *model) {
        charts.extend(trend.gini(subject, by));
    }
    charts.extend(trend.psi(shifts.first().map(|line| &line.value.reference)));
    let mut blocks = Vec::from_iter(Block::figures(charts));
    blocks.push(groups::table(
        writer,
        TableKind::Periods,
        trend.caption("periods.table"),
        &lines,
    ));
    blocks
}

/// The periods of one sample.
struct Trend<'w, 'a> {
    writer: &'w Writer<'a>,
    sample: &'w String,
    /// The model that the readings speak of.
    model: &'a String,
    names: Vec<&'a String>,
    lines: &'w [Line<'a>],
}

impl<'a> Trend<'_, 'a> {
    fn caption(&self, key: &str) -> Text {
        let sample = self.writer.many_samples().then_some(self.sample);
        self.writer
            .caption_naming(self.writer.text(key, vars![]), None, sample)
    }

    fn own(&self) -> impl Iterator<Item = &At<'a, Group>> {
        self.lines
            .iter()
            .filter(|line| line.model == self.model)
            .map(|line| &line.group)
    }

    /// A line with markers; it breaks where a period has no value.
    fn series(
        &self,
        model: &String,
        name: String,
        pen: Pen,
        style: Style,
        figure: impl Fn(&At<Group>) -> Estimate,
    ) -> Vec<Mark> {
        let of_model = self.lines.iter().filter(|line| line.model == model);
        let groups: HashMap<&String, &At<Group>> = of_model
            .map(|line| (&line.group.value.group, &line.group))
            .collect();
        let estimates: Vec<Estimate> = (self.names.iter())
            .map(|name| {
                groups
                    .get(name)
                    .map(|group| figure(group))
                    .unwrap_or_default()
            })
            .collect();
        let point = |(index, estimate): (usize, &Estimate)| {
            let label = self.writer.text(
                "common.model_and_sample",
                vars![
                    model = &name,
                    sample = self.writer.group_name(self.names[index])
                ],
            );
            Some(self.writer.point(
                label,
                index as f64,
                estimate.value?,
                estimate.interval(),
                style,
            ))
        };
        let points: Vec<_> = estimates.iter().enumerate().filter_map(point).collect();
        let path = (0..)
            .zip(&estimates)
            .map(|(index, estimate)| (f64::from(index), estimate.value.unwrap_or(f64::NAN)))
            .collect();
        if points.is_empty() {
            return Vec::new();
        }
        vec![
            Mark::Line {
                name,
                pen,
                path,
                tips: Vec::new(),
            },
            Mark::Points {
                name: String::new(),
                pen,
                points,
            },
        ]
    }

    fn of_each_model(&self, figure: impl Fn(&Group, bool) -> Estimate) -> Vec<Mark> {
        let models = self
            .writer
            .spec
            .model_names()
            .into_iter()
            .filter_map(|name| {
                self.lines
                    .iter()
                    .map(|line| line.model)
                    .find(|model| *model == name)
            });
        let series = |model: &String| {
            self.series(
                model,
                Text::from(model.as_str()).plain(),
                self.writer.pen(model),
                Statistic,
                |group| figure(group, model == self.model),
            )
        };
        models.flat_map(series).collect()
    }

    fn figure(&self, kind: ChartKind, y: Axis, marks: Vec<Mark>, reading: Prose) -> Option<Figure> {
        if !marks.iter().any(|mark| matches!(mark, Mark::Points { .. })) {
            return None;
        }
        let x = self.writer.axis(
            "period",
            Scale::Names(
                self.names
                    .iter()
                    .map(|name| self.writer.group_name(name).plain())
                    .collect(),
            ),
        );
        Some(Figure {
            caption: self.caption(kind.key()),
            ..self
                .writer
                .figure(kind, None, Plot::Cartesian { x, y, marks }, reading)
        })
    }

    fn rate(&self) -> Option<Figure> {
        let writer = self.writer;
        let is_shown = |group: &At<Group>| !writer.withheld.hides(&at!(group.rate).pointer);
        let mut dated: Vec<_> = self
            .own()
            .filter(|group| {
                !group.group.is_empty() && group.rate.value.is_some() && is_shown(group)
            })
            .collect();
        if dated.iter().filter(|group| group.judged).count() > 1 {
            dated.retain(|group| group.judged);
        }
        let first = dated.first()?;
        let last = dated.last()?;
        let mut marks = self.series(
            self.model,
            writer.label("axes.observed_series"),
            Pen::Positive,
            Percent,
            |group| {
                if is_shown(group) {
                    group.rate
                } else {
                    Estimate::default()
                }
            },
        );
        let predicted = writer
            .text("periods.predicted_series", vars![model = self.model])
            .plain();
        marks.extend(self.series(
            self.model,
            predicted,
            writer.pen(self.model),
            Percent,
            |group| {
                Estimate {
                    value: group
                        .mean_score
                        .filter(|_| !writer.withheld.hides(&at!(group.mean_score).pointer)),
                    ..Estimate::default()
                }
            },
        ));
        let variables = vars![
            first = &first.group,
            first_rate = show!(first.rate.value, Percent),
            last = &last.group,
            last_rate = show!(last.rate.value, Percent),
            single = dated.len() == 1,
        ];
        self.figure(
            ChartKind::RateTrend,
            writer.axis("rate", Scale::Percent).starting_at_zero(),
            marks,
            writer.prose("periods.rate_reading", variables),
        )
    }

    fn gini(&self, lead: &EvaluationAt, by: &str) -> Option<Figure> {
        let mut marks = self.of_each_model(|group, is_lead| match (group.judged, is_lead) {
            (false, _) => Estimate::default(),
            (true, true) => group.gini,
            (true, false) => Estimate {
                value: group.gini.value,
                ..Estimate::default()
            },
        });
        marks.push(Mark::Horizontal(self.writer.guide(
            "random",
            0.0,
            Pen::Baseline,
        )));
        let variables = [
            groups::spread(self.writer, lead, GroupKind::Period, by),
            vars![pooled = show!(lead.gini, Statistic)],
        ]
        .concat();
        self.figure(
            ChartKind::GiniTrend,
            self.writer.axis("gini", Scale::Number),
            marks,
            self.writer.prose("periods.gini_reading", variables),
        )
    }

    fn psi(&self, reference: Option<&String>) -> Option<Figure> {
        let most = highest(self.own().filter(|group| group.psi.is_some()), |group| {
            group.psi.unwrap_or_default()
        })?;
        let variables = vars![
            model = self.model,
            reference = reference,
            first = self
                .own()
                .find(|group| group.psi.is_none())
                .map(|group| self.writer.group_name(&group.group)),
            period = self.writer.group_name(&most.group),
            psi = show!(most.psi, Statistic),
            beyond_chance = most.shifted,
        ];
        let marks = self.of_each_model(|group, _| Estimate {
            value: group.psi,
            ..Estimate::default()
        });
        self.figure(
            ChartKind::PsiTrend,
            self.writer.axis("psi", Scale::Number).starting_at_zero(),
            marks,
            self.writer.prose("periods.psi_reading", variables),
        )
    }
}
