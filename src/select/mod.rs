//! The mailing list: the advice, or the decision, applied to the spec's unlabelled source.
//!
//! It is the only output that holds rows. `order` sorts them, `choice` says which are selected, `control` sets some of
//! those aside, and `csv` and `workbook` write the `lines`.

mod choice;
mod control;
mod csv;
mod lines;
mod order;
mod workbook;

use std::path::Path;

pub use choice::Basis;
use choice::Fate;
use lines::Lines;

use crate::dataset::{Dataset, LIST_HEADINGS, Table};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::output;
use crate::pipeline::{Job, Report};
use crate::read::first_repeat;
use crate::results::Results;
use crate::spec::SpecFile;

/// What a mailing list holds besides the usual.
#[derive(Debug, Clone, Default)]
pub struct ListOptions {
    /// The column of ids. By default the spec's `id`, or else the key of a join.
    pub id: Option<String>,
    /// Further columns of the list to copy.
    pub columns: Vec<String>,
    /// Leaves out every row that is not to be contacted, the control group included.
    pub only_selected: bool,
    /// The share of the chosen rows to set aside as a control group, above 0 and below 1.
    pub control: Option<f64>,
    /// The same seed and ids give the same control group.
    pub seed: u64,
}

/// The rows of the unlabelled source, best first, each selected or not.
pub struct MailingList {
    report: Report,
    basis: Basis,
    lines: Lines,
}

impl Job {
    /// Builds the report, and applies its advice, or the spec's `decision`, to the unlabelled source. Nothing is written.
    ///
    /// ```
    /// # fn main() -> liftreport::Result<()> {
    /// let spec = "{sources: [past.csv, {path: next.csv, unlabelled: true}], id: id, outcome: y, models: p, decision: {cutoff: 0.5}}";
    /// let list = liftreport::Job::from_yaml(spec, ".")?
    ///     .bytes("past.csv", "id,p,y\n1,0.9,1\n2,0.1,0\n")
    ///     .bytes("next.csv", "id,p\n3,0.2\n4,0.7\n")
    ///     .select(&liftreport::ListOptions::default())?;
    ///
    /// assert_eq!((list.selected(), list.rows()), (1, 2));
    /// # Ok(())
    /// # }
    /// ```
    pub fn select(mut self, options: &ListOptions) -> Result<MailingList> {
        let index = list_source(&self.file)?;
        let mut copied = vec![id_column(&self.file, options)?];
        copied.extend(options.columns.iter().cloned());
        check_options(options, &copied)?;
        let sources = &mut self.file.spec.sources;
        let sample = sources[index].sample_name().to_owned();
        // Sources of one name are merged by their ids, and each may bring rows of its own.
        for source in sources
            .iter_mut()
            .filter(|source| source.sample_name() == sample)
        {
            source.copied.clone_from(&copied);
        }
        let file = self.file.clone();

        let (report, table) = self.build_taking(|_, _| {}, |data| take_list(data, &sample))?;
        let mut table = table.expect("each source makes a table");
        let results = &report.analysis.results;
        check_ids(results, &table, &file.spec.sources[index].path)?;
        let mut chosen = choice::choose(&file, results, &table)?;
        if let Some(share) = options.control {
            control::set_aside(&mut chosen, share, options.seed);
        }
        let basis = chosen.basis.clone();
        let columns = copied.into_iter().zip(std::mem::take(&mut table.copied));
        let lines = Lines {
            chosen,
            columns: columns.collect(),
            only_selected: options.only_selected,
            has_control: options.control.is_some(),
            no_offer: file
                .spec
                .treatment
                .and_then(|treatment| treatment.control)
                .unwrap_or_default(),
        };
        Ok(MailingList {
            report,
            basis,
            lines,
        })
    }
}

impl MailingList {
    /// The report that the list follows.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// What chose the rows.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    /// All rows of the source.
    pub fn rows(&self) -> usize {
        self.lines.chosen.fates.len()
    }

    /// The rows to contact.
    pub fn selected(&self) -> usize {
        self.lines.count(Fate::Selected)
    }

    /// The rows that were chosen, and then set aside.
    pub fn control(&self) -> usize {
        self.lines.count(Fate::Control)
    }

    /// Where the rows to contact stand in the source, counted from 0, best first. Each comes with its offer, if any.
    pub fn selected_rows(&self) -> impl Iterator<Item = (usize, Option<&str>)> {
        self.lines.rows(Fate::Selected)
    }

    /// The same of the control group, each with the offer that it was chosen for.
    pub fn control_rows(&self) -> impl Iterator<Item = (usize, Option<&str>)> {
        self.lines.rows(Fate::Control)
    }

    /// The rows that have no score, or that a join leaves out. They come last, and are never selected.
    pub fn unranked(&self) -> usize {
        self.rows() - self.lines.chosen.ranked
    }

    /// Writes a `.csv` or `.xlsx` file, whole or not at all.
    ///
    /// Gives the number of cells that a spreadsheet would have run as formulas. In CSV they get a leading apostrophe.
    ///
    /// # Errors
    /// If the file exists and `replace` is false, or if it is one of the inputs.
    pub fn write(&self, path: impl AsRef<Path>, replace: bool) -> Result<usize> {
        let path = path.as_ref();
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let inputs = &self.report.inputs;
        match ending.to_str() {
            Some("csv") => {
                output::write_one(path, replace, inputs, |out| csv::write(&self.lines, out))
            }
            Some("xlsx") => {
                let bytes =
                    workbook::bytes(&self.lines).map_err(|fault| fault.at(Place::path(path)))?;
                output::write_one(path, replace, inputs, |out| {
                    out.write_all(&bytes).map(|()| 0)
                })
            }
            _ => Err(Diagnostic::new("a list is written as CSV or as a workbook")
                .at(Place::path(path))
                .remedy("name a file that ends in .csv or .xlsx")
                .into()),
        }
    }
}

fn list_source(file: &SpecFile) -> Result<usize, Diagnostic> {
    let spec = &file.spec;
    let Some(index) = spec.list_source() else {
        return Err(Diagnostic::new("the spec has no list to select from")
            .at(file.place("sources"))
            .remedy("add the file as a source, such as `{path: next.csv, unlabelled: true}`, without `split_by`"));
    };
    if spec.sources[index].counts.is_some() {
        return Err(
            Diagnostic::new("this source holds counts, and names nobody")
                .at(file.place(&format!("sources.{index}.counts")))
                .remedy("give a file with one row for each id"),
        );
    }
    if spec.campaign.is_none() && spec.decision.is_none() && spec.offers().len() < 2 {
        return Err(Diagnostic::new("the spec does not say how many to select")
            .at(file.place("campaign"))
            .remedy(
                "add a `campaign` with its cost and value, or a `decision` such as `{cutoff: 0.2}`",
            ));
    }
    Ok(index)
}

fn id_column(file: &SpecFile, options: &ListOptions) -> Result<String, Diagnostic> {
    let mut keys = file
        .spec
        .sources
        .iter()
        .flat_map(|source| &source.join)
        .map(|join| &join.on);
    let named = options
        .id
        .as_ref()
        .or(file.spec.id.as_ref())
        .or(keys.next());
    named.cloned().ok_or_else(|| {
        Diagnostic::new("the spec does not say which column names the rows")
            .at(file.place("id"))
            .remedy("add `id: COLUMN` to it, or give --id COLUMN")
    })
}

fn check_options(options: &ListOptions, copied: &[String]) -> Result<(), Diagnostic> {
    if let Some(share) = options
        .control
        .filter(|&share| !(share > 0.0 && share < 1.0))
    {
        return Err(Diagnostic::new(format!(
            "a control group cannot be {share} of the chosen rows"
        ))
        .remedy("write a share between 0 and 1, such as 10%"));
    }
    for (index, name) in copied.iter().enumerate() {
        if LIST_HEADINGS.contains(&name.as_str()) || copied[..index].contains(name) {
            return Err(
                Diagnostic::new(format!("the list has a column \"{name}\" already"))
                    .remedy("leave it out of --columns, or give it another name in the file"),
            );
        }
    }
    Ok(())
}

/// The list with all its scores. The report needs no copied text, so that is moved.
fn take_list(data: &mut Dataset, sample: &str) -> Option<Table> {
    let table = data
        .tables
        .iter_mut()
        .find(|table| table.sample == sample && !table.copied.is_empty())?;
    let copied = std::mem::take(&mut table.copied);
    // The two large columns are copied at once.
    let id = table.id.take();
    let (rest, own_id) = rayon::join(|| table.clone(), || id.clone());
    table.id = id;
    Some(Table {
        copied,
        id: own_id,
        ..rest
    })
}

fn check_ids(results: &Results, table: &Table, file: &str) -> Result<(), Diagnostic> {
    let repeated = results
        .sample(&table.sample)
        .and_then(|sample| sample.repeated_ids);
    let Some(count) = repeated.filter(|&count| count > 0) else {
        return Ok(());
    };
    let row = table
        .id
        .as_deref()
        .and_then(first_repeat)
        .unwrap_or_default();
    let id = String::from_utf8_lossy(table.copied[0].get(row));
    Err(Diagnostic::new(format!("the id \"{id}\" is in the list more than once, and so would be contacted twice (repeats in all: {count})"))
        .at(Place::file(file))
        .remedy("keep one row for each id"))
}
