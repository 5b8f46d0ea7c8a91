//! Reads one source of the spec, from its files to a table for each of its samples.

use super::counts::{self, ModelLines};
use super::faults::Faults;
use super::load::SourceFiles;
use super::meaning::classes;
use super::needs::Purpose;
use super::rows::SourceRows;
use super::{bands, join, marks, samples, unused_lines};
use crate::dataset::{Input, JoinReading, Reading, SourceRate, Status, Table, is_mailing_list};
use crate::diagnostic::{Diagnostic, Result};
use crate::read::file::{Loaded, Locations, no_rows};
use crate::spec::{LineValue, Source, Spec, SpecFile};

/// A report lists no more, since a column of many values may be one of free text.
const OTHER_OUTCOMES_LISTED: usize = 20;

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
    let spec = &file.spec;
    let source = &spec.sources[index];
    let mut files = SourceFiles::open(file, index, locations)?;
    let mut loads = files.load(progress)?;
    let line_count = loads[0].rows;
    if line_count == 0 {
        return Err(no_rows(files.own().file()).into());
    }
    let models = spec.models_of(source);
    let is_list_for_counts = source.unlabelled && spec.sources.iter().any(Source::counts_positives);
    let bands = if source.counts.is_some() || is_list_for_counts {
        bands::read(&files, &mut loads[0], models)?
    } else {
        Vec::new()
    };
    let sums = unused_lines::find_sums(&files.supplies[0], &mut loads[0]);
    let mut data = SourceData::of_files(&files, &loads);
    data.reading.totals_rows += sums.len() as u64;

    let mut faults = Faults::default();
    let mut columns = files.trace(loads, &mut faults);
    if !faults.is_empty() {
        // The outcome's faults are worth telling in the same run.
        if let Some(column) = columns.remove(&Purpose::Outcome)
            && let Some(outcome) = spec.outcome_of(source)
            && spec.classes().is_none()
        {
            faults.keep(classes::outcomes(column, outcome));
        }
        return Err(faults.into_error());
    }

    let line_count =
        unused_lines::remove(&files.supplies[0], &mut columns, &sums).unwrap_or(line_count);
    let joined = join::apply(&source.join, &files.supplies, &mut columns)?;
    data.reading.unused_join_rows = joined.iter().map(|joined| joined.unused).sum();
    for (joined, reading) in joined.iter().zip(&mut data.reading.joins) {
        joined.count_into(reading);
        data.reading.blank_amounts += joined.oddities.blank_amounts;
        data.reading.partly_blank_amounts += joined.oddities.partly_blank_amounts;
        data.reading.zero_sums += joined.oddities.zero_sums;
        data.reading.negative_sums += joined.oddities.negative_sums;
    }
    let by_model = counts::by_model(columns, models, joined, line_count)?;
    data.add_tables(spec, source, by_model)?;
    if is_mailing_list(files.own().header.names.iter()) {
        data.keep_tested_rows();
    }
    if data.tables.is_empty() {
        return Err(no_sample(file, index, files.own().file()).into());
    }
    for table in &mut data.tables {
        for (model, bands) in models.iter().zip(&bands) {
            let mut columns = table.models.iter_mut();
            if let Some(scores) = columns.find(|scores| scores.model.name() == model.name()) {
                scores.bands.clone_from(bands);
            }
        }
        table.amounts_are_means = source
            .counts
            .as_ref()
            .is_some_and(|counts| counts.amount == Some(LineValue::Total));
        table.own_rate = source.true_rate.map(|rate| SourceRate {
            source: index,
            rate: rate.0,
        });
    }
    Ok(data)
}

impl SourceData {
    /// What is known as soon as the files are loaded.
    fn of_files(files: &SourceFiles, loads: &[Loaded]) -> Self {
        let joins = files.joined().iter().zip(&loads[1..]);
        let joins = joins.map(|(table, loaded)| JoinReading {
            sheets: table.sheets(),
            rows: loaded.rows as u64,
            ..JoinReading::default()
        });
        Self {
            reading: Reading {
                sheet: files.own().first_reader().sheet().map(str::to_owned),
                sheets: files.own().sheets(),
                decimal_comma: loads
                    .iter()
                    .any(|loaded| marks::has_decimal_comma(&loaded.columns)),
                joins: joins.collect(),
                totals_rows: loads[0].totals_rows,
                filtered_rows: loads.iter().map(|loaded| loaded.filtered_rows).sum(),
                ..Reading::default()
            },
            inputs: loads
                .iter()
                .flat_map(|loaded| loaded.inputs.clone())
                .collect(),
            ..Self::default()
        }
    }

    /// A mailing list leaves the arm blank for those whom it did not select. They are no part of its test.
    fn keep_tested_rows(&mut self) {
        for table in &mut self.tables {
            let is_tested = |&row: &u32| table.status[row as usize] != Status::BlankTreatment;
            let tested: Vec<u32> = (0..table.status.len() as u32).filter(is_tested).collect();
            if tested.len() < table.status.len() {
                self.reading.not_selected += (table.status.len() - tested.len()) as u64;
                *table = table.take(&tested);
            }
        }
    }

    fn add_tables(
        &mut self,
        spec: &Spec,
        source: &Source,
        by_model: Vec<ModelLines>,
    ) -> Result<()> {
        let mut faults = Faults::default();
        for (index, lines) in by_model.into_iter().enumerate() {
            let Some(rows) = faults.keep(SourceRows::build(spec, source, lines)) else {
                continue;
            };
            let row_count = rows.table.row_count();
            let split = samples::split(rows.table, rows.samples, source.sample_name());
            self.tables.extend(split.tables);
            // Every model's lines count the same rows, so the first speaks for the source.
            if index == 0 {
                self.reading.rows = row_count + self.reading.totals_rows;
                self.reading.blank_sample = split.rows_without_sample;
                self.reading.positive = rows.positive;
                self.reading.blank_amounts += rows.blank_amounts;
                self.reading.other_outcomes = rows.other_outcomes.len() as u64;
                self.reading.commonest_other_outcomes = rows
                    .other_outcomes
                    .into_iter()
                    .take(OTHER_OUTCOMES_LISTED)
                    .collect();
                self.outcomes_seen = rows.outcomes_seen;
            } else if source.model_by.is_some() {
                // Here each model's lines are rows of the file.
                self.reading.rows += row_count;
                self.reading.blank_sample += split.rows_without_sample;
            }
        }
        faults.finish()
    }
}

fn no_sample(file: &SpecFile, index: usize, data_file: &str) -> Diagnostic {
    Diagnostic::new(format!("`split_by` is blank in every row of {data_file}"))
        .at(file.place(&format!("sources.{index}.split_by")))
        .remedy("name the column that holds the samples")
}
