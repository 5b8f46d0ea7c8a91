//! Gives a score to each band that a table of counts names, such as `500-549`.

use super::load::SourceFiles;
use super::meaning::band_ends::{BandEnds, are_bands};
use super::needs::Purpose;
use crate::dataset::Band;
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
        if labels.overflowed || !are_bands(&names) {
            continue;
        }
        let model = &models[index];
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
