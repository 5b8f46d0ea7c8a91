//! Reads one source of the spec: its file, and the files that are joined to it.

use std::collections::BTreeMap;

use super::faults::Faults;
use super::plan::{self, Role};
use super::rows::Rows;
use super::traced::Field;
use super::{counts, join, samples};
use crate::dataset::{Input, Reading, Table};
use crate::diagnostic::{Diagnostic, Result};
use crate::read::Locations;
use crate::read::columns::Kind;
use crate::read::file::header::Sought;
use crate::read::file::input_table::{Origin, no_rows};
use crate::read::file::{Options, Request};
use crate::spec::SpecFile;

pub type Fields<'a> = BTreeMap<Role, Field<'a>>;

#[derive(Default)]
pub struct SourceData {
    pub tables: Vec<Table>,
    pub reading: Reading,
    pub inputs: Vec<Input>,
    /// The values of the outcome column.
    pub outcomes_seen: Vec<String>,
}

pub fn read(
    file: &SpecFile,
    index: usize,
    locations: &Locations,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<SourceData> {
    let source = &file.spec.sources[index];
    let needs = plan::needs(file, index);
    let mut origins = open(
        file,
        index,
        locations,
        &Sought::new(needs.iter().map(|need| need.name)),
    )?;
    let plan = plan::assign(
        file,
        index,
        needs,
        &origins
            .iter()
            .map(|origin| &origin.header)
            .collect::<Vec<_>>(),
    )?;

    let decimals =
        std::iter::once(source.decimal).chain(source.join.iter().map(|join| join.decimal));
    let loads = Faults::collect(origins.iter_mut().zip(&plan).zip(decimals).map(
        |((origin, supplied), decimal)| {
            let columns: Vec<(usize, Kind)> = supplied
                .iter()
                .map(|(need, column)| (*column, need.kind))
                .collect();
            let threads = rayon::current_num_threads();
            origin.load(&Request {
                columns: &columns,
                decimal,
                enough_rows: usize::MAX,
                threads,
                progress,
            })
        },
    ))?;
    let (lines, totals_rows) = (loads[0].rows, loads[0].totals_rows);
    if lines == 0 {
        return Err(no_rows(origins[0].file()).into());
    }

    let mut data = SourceData::default();
    data.reading.sheet = origins[0].first_grid().sheet().map(str::to_owned);
    let (mut fields, mut faults) = (Fields::new(), Faults::default());
    for ((loaded, origin), supplied) in loads.into_iter().zip(&origins).zip(&plan) {
        data.inputs.extend(loaded.inputs);
        for (column, (need, position)) in loaded.columns.into_iter().zip(supplied) {
            fields.extend(
                faults
                    .keep(Field::new(column, origin, *position))
                    .map(|field| (need.role, field)),
            );
        }
    }
    if !faults.is_empty() {
        // The outcome's faults are worth telling in the same run.
        if let Some((field, outcome)) = fields
            .remove(&Role::Outcome)
            .zip(file.spec.outcome_of(source))
        {
            faults.keep(super::classes::outcomes(field, outcome));
        }
        return Err(faults.into_error());
    }

    let joined = join::apply(&source.join, &plan, &mut fields)?;
    data.reading.unused_join_rows = joined.iter().map(|joined| joined.unused).sum();
    let models = file.spec.models_of(source);
    for (number, share) in counts::by_model(fields, models, joined, lines)?
        .into_iter()
        .enumerate()
    {
        let Some(rows) = faults.keep(Rows::build(&file.spec, source, share)) else {
            continue;
        };
        let (tables, blank_sample) = samples::split(rows.table, rows.samples, source.sample_name());
        if number == 0 {
            data.reading.rows =
                tables.iter().map(Table::row_count).sum::<u64>() + blank_sample + totals_rows;
            data.reading = Reading {
                positive: rows.positive,
                totals_rows,
                blank_sample,
                ..data.reading
            };
            data.outcomes_seen = rows.outcomes_seen;
        }
        data.tables.extend(tables);
    }
    faults.finish()?;
    if data.tables.is_empty() {
        let observation = format!("`split_by` is blank in every row of {}", origins[0].file());
        let place = file.place(&format!("sources.{index}.split_by"));
        return Err(Diagnostic::new(observation)
            .at(place)
            .remedy("name the column that holds the samples")
            .into());
    }
    if source.split_by.is_some() {
        data.tables
            .sort_by(|a, b| samples::order(&a.sample, &b.sample));
    }
    Ok(data)
}

fn open<'a>(
    file: &'a SpecFile,
    index: usize,
    locations: &'a Locations,
    sought: &Sought,
) -> Result<Vec<Origin<'a>>> {
    let source = &file.spec.sources[index];
    let options = |sheet: &'a Option<String>,
                   range: &'a Option<String>,
                   encoding: &'a Option<String>| Options {
        sheet: sheet.as_deref(),
        range: range.as_deref(),
        encoding: encoding.as_deref(),
        headerless: false,
        sought: sought.clone(),
    };
    let own = Options {
        headerless: source.header == Some(false),
        ..options(&source.sheet, &source.range, &source.encoding)
    };
    let joined = source.join.iter().map(|join| {
        (
            &join.path,
            options(&join.sheet, &join.range, &join.encoding),
        )
    });
    Faults::collect(
        std::iter::once((&source.path, own))
            .chain(joined)
            .map(|(path, options)| {
                let location = locations.get(path).ok_or_else(|| {
                    Diagnostic::new(format!("no data was given for \"{path}\""))
                        .at(file.place(&format!("sources.{index}")))
                        .remedy("give data for each path in the spec")
                })?;
                Origin::open(path, location, options)
            }),
    )
}
