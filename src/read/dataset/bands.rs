//! Gives a score to each band that a table of counts or its list names, such as `500-549`.

use std::collections::{BTreeMap, BTreeSet};

use super::load::SourceFiles;
use super::meaning::band_ends::{BandEnds, are_bands};
use super::needs::Purpose;
use crate::dataset::{Band, Scores, Table};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::read::columns::value::{RawValue, is_blank, trimmed};
use crate::read::columns::{Column, ColumnKind};
use crate::read::file::{ColumnRequest, Loaded};
use crate::spec::{Direction, Model};

/// Puts scores in place of the bands in what was `loaded` of the source's own file, and gives each model's bands.
pub fn read(files: &SourceFiles, loaded: &mut Loaded, models: &[Model]) -> Result<Vec<Vec<Band>>> {
    let mut by_model = vec![Vec::new(); models.len()];
    for (column, supplied) in loaded.columns.iter_mut().zip(&files.supplies[0].columns) {
        let Purpose::Score(index) = supplied.purpose else {
            continue;
        };
        if !matches!(column, Column::Numbers(numbers) if numbers.unreadable_count > 0) {
            continue;
        }
        let as_labels = ColumnRequest {
            kind: ColumnKind::Labels,
            ..supplied.request
        };
        let labels = files.own().reload(as_labels)?.into_labels();
        let mut names = labels.texts();
        names
            .iter_mut()
            .for_each(|name| *name = trimmed(name).to_owned());
        let model = &models[index];
        if are_letters(&names) {
            return Err(no_order(model, files.own().file()).into());
        }
        if labels.overflowed || !are_bands(&names) {
            continue;
        }
        if model.is_probability() {
            return Err(no_probability(model, files.own().file()).into());
        }
        let bands = scored(&names, model.direction());
        let cells: Vec<RawValue> = names.iter().map(|name| cell(name, &bands)).collect();
        *column = Column::new(ColumnKind::Numbers, None);
        column.extend(labels.decode(&cells).into_iter());
        by_model[index] = bands;
    }
    Ok(by_model)
}

/// Gives a band the same score in every table. That of an open band depends on the others, which a list may not all have.
pub fn align(tables: &mut [Table]) {
    let mut names: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for scores in tables.iter().flat_map(|table| &table.models) {
        let of_model = names.entry(scores.model.name().to_owned()).or_default();
        of_model.extend(scores.bands.iter().map(|band| band.name.clone()));
    }
    for scores in tables.iter_mut().flat_map(|table| &mut table.models) {
        let all = Vec::from_iter(names[scores.model.name()].iter().cloned());
        rescore(scores, &scored(&all, scores.model.direction()));
    }
}

fn rescore(scores: &mut Scores, aligned: &[Band]) {
    let mut moves = Vec::new();
    for band in &mut scores.bands {
        let is_moved = |other: &&Band| other.name == band.name && other.score != band.score;
        if let Some(moved) = aligned.iter().find(is_moved) {
            moves.push((band.score, moved.score));
            band.score = moved.score;
        }
    }
    if moves.is_empty() {
        return;
    }
    for value in &mut scores.values {
        if let Some(&(_, to)) = moves.iter().find(|(from, _)| from == value) {
            *value = to;
        }
    }
}

/// Whether most are grades such as `A`, `BB` or `C+`.
fn are_letters(names: &[String]) -> bool {
    const LONGEST: usize = 3;
    let is_grade = |name: &&String| {
        let letters = name.trim_end_matches(['+', '-']);
        (1..=LONGEST).contains(&letters.len())
            && letters.bytes().all(|byte| byte.is_ascii_alphabetic())
            && !is_blank(name)
    };
    2 * names.iter().filter(is_grade).count() > names.len()
}

fn no_order(model: &Model, file: &str) -> Diagnostic {
    Diagnostic::new(format!("column \"{}\" names its bands by letters, which do not say which end is best", model.column))
.at(Place::file(file))
.remedy("number the bands instead, with 1 for A, 2 for B and so on; if band 1 has the highest rate, add `higher_means: less_likely` to the model")
}

/// What is no band stays text, to be refused with its place unless its line is a total.
fn cell<'a>(name: &'a str, bands: &[Band]) -> RawValue<'a> {
    match bands.iter().find(|band| band.name == name) {
        Some(band) => RawValue::Number(band.score),
        None if is_blank(name) => RawValue::Blank,
        None => RawValue::Text(name.as_bytes()),
    }
}

fn scored(names: &[String], direction: Direction) -> Vec<Band> {
    let named: Vec<(&String, BandEnds)> = names
        .iter()
        .filter_map(|name| Some((name, BandEnds::of(name)?)))
        .collect();
    let finite_ends = || {
        named
            .iter()
            .flat_map(|(_, ends)| [ends.low, ends.high])
            .filter(|end| end.is_finite())
    };
    let lowest = finite_ends().fold(f64::INFINITY, f64::min);
    let highest = finite_ends().fold(f64::NEG_INFINITY, f64::max);
    // A band whose worse end is open is taken to be about as wide as the others.
    let width = if highest > lowest {
        (highest - lowest) / named.len() as f64
    } else {
        1.0
    };
    let band = |&(name, ends): &(&String, BandEnds)| Band {
        name: name.clone(),
        score: match direction {
            Direction::MoreLikely => ends.low.max(lowest - width),
            Direction::LessLikely => ends.high.min(highest + width),
        },
    };
    let mut bands: Vec<Band> = named.iter().map(band).collect();
    bands.sort_by(|a, b| a.name.cmp(&b.name));
    bands
}

fn no_probability(model: &Model, file: &str) -> Diagnostic {
    Diagnostic::new(format!(
        "column \"{}\" names bands, which are no probabilities",
        model.column
    ))
    .at(Place::file(file))
    .remedy("name a column of each band's mean probability, or remove `probability` from the model")
}
