//! How to select the top of a list: by a cut-off, or by the names of its deciles or bands.

use super::at::At;
use super::document::{Cell, Text, Value};
use super::format::Style::*;
use super::format::show;
use super::words::vars;
use super::writer::{EvaluationAt, Writer};
use crate::measure::cutoffs::Rule;
use crate::measure::steps::Steps;
use crate::spec::Direction;

impl Writer<'_> {
    pub fn higher_is_better(&self, model: &str) -> bool {
        self.spec
            .model(model)
            .is_none_or(|model| model.direction() == Direction::MoreLikely)
    }

    /// "0.5 or more", or "520 or less" where lower scores are better.
    pub fn cutoff(&self, model: &str, cutoff: Cell) -> Cell {
        if cutoff.is_missing() {
            return cutoff;
        }
        let variables = vars![cutoff = cutoff, higher = self.higher_is_better(model)];
        self.text("common.cutoff", variables).into()
    }

    /// "deciles 1 and 2" where the score is a decile or a band, and else the cut-off.
    pub fn down_to(&self, subject: &EvaluationAt, cutoff: Cell) -> Cell {
        let named = subject
            .steps
            .as_ref()
            .zip(number_in(&cutoff))
            .and_then(|(steps, score)| self.steps(steps, 0..steps.position(score)? + 1));
        named.map_or_else(|| self.cutoff(&subject.model, cutoff), Cell::from)
    }

    /// How to select the rows of a depth, ties and all. With `steps`, it goes by their names.
    pub fn rule(&self, model: &str, steps: Option<&Steps>, rule: At<Option<Rule>>) -> Cell {
        let Some(rule) = rule.some() else {
            return Cell::missing();
        };
        let tie = vars![
            picked = show!(rule.picked, RoundedCount),
            tied = show!(rule.tied, RoundedCount)
        ];
        if let Some(steps) = steps
            && let Some(last) = steps.position(rule.cutoff)
        {
            let whole = if rule.tied.is_some() { last } else { last + 1 };
            let names = vars![
                whole = self.steps(steps, 0..whole),
                part = self.steps(steps, whole..last + 1)
            ];
            return self
                .text("common.steps_selected", [names, tie].concat())
                .into();
        }
        if rule.tied.is_none() {
            return self.cutoff(model, show!(rule.cutoff_shown, Exact));
        }
        let variables = vars![
            cutoff = show!(rule.cutoff_shown, Exact),
            higher = self.higher_is_better(model),
            any_better = rule.any_better,
        ];
        self.text("common.cutoff_in_tie", [variables, tie].concat())
            .into()
    }

    /// None if there are none.
    fn steps(&self, steps: &Steps, places: std::ops::Range<usize>) -> Option<Text> {
        let named = &steps.bands[places];
        let mut ends = [named.first()?, named.last()?];
        ends.sort_by(|a, b| a.score.total_cmp(&b.score));
        let [first, last] = ends.map(|band| &band.name);
        let variables = vars![
            are_deciles = steps.are_deciles,
            quoted = first.parse::<u32>().is_err(),
            first = first,
            last = (named.len() > 1).then_some(last),
            two = named.len() == 2,
        ];
        Some(self.text("common.steps", variables))
    }

    /// A score, or the name of its band.
    pub fn score(&self, subject: &EvaluationAt, score: Cell) -> Cell {
        let steps = subject.steps.as_ref();
        match steps
            .zip(number_in(&score))
            .and_then(|(steps, score)| steps.bands.get(steps.position(score)?))
        {
            Some(band) if band.name != band.score.to_string() => {
                Text::from(band.name.as_str()).into()
            }
            _ => score,
        }
    }

    /// The scores of a bin, from its lowest to its highest.
    pub fn scores(&self, subject: &EvaluationAt, lowest: Cell, highest: Cell) -> Cell {
        if subject.steps.is_none() {
            return self.range(lowest, highest);
        }
        if lowest.value == highest.value {
            return self.score(subject, lowest);
        }
        let ends = vars![
            low = self.score(subject, lowest),
            high = self.score(subject, highest)
        ];
        self.text("common.range", ends).into()
    }
}

fn number_in(cell: &Cell) -> Option<f64> {
    match cell.value {
        Value::Number(number, _) => Some(number),
        _ => None,
    }
}
