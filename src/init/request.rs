//! From files and answers to a written spec.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::answers::{Answers, Role};
use super::compose::{Composition, compose};
use super::draft::{ChosenModel, Draft};
use super::question::Question;
use super::table::Table;
use super::{parts, trial, yaml};
use crate::dataset::Dataset;
use crate::diagnostic::{Diagnostic, Place, Result, suggestion};
use crate::output;
use crate::read::{self, Location, Locations};
use crate::spec::Spec;

/// Looks at data files and writes a commented spec for them to `spec_path`. [`Init`] also takes answers.
///
/// # Errors
///
/// As for [`Init::write`].
pub fn init(files: &[PathBuf], spec_path: &Path) -> Result<Draft> {
    Init::new(files).write(spec_path)
}

/// Data files to write a first spec for, and what is known about them.
///
/// ```no_run
/// let draft = liftreport::Init::new(["scores.csv"]).outcome("status").positive("late").write("report.yaml")?;
/// # Ok::<(), liftreport::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Init {
    files: Vec<PathBuf>,
    encoding: Option<String>,
    answers: Answers,
}

impl Init {
    /// Takes text files, workbooks, Parquet files or folders of parts.
    pub fn new(files: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self {
            files: files
                .into_iter()
                .map(|file| file.as_ref().to_owned())
                .collect(),
            encoding: None,
            answers: Answers::default(),
        }
    }

    /// Names the encoding of the text files, such as `windows-1252`.
    pub fn encoding(mut self, name: impl Into<String>) -> Self {
        self.encoding = Some(name.into());
        self
    }

    /// Names the column that says what happened, or that counts the positives.
    pub fn outcome(mut self, column: impl Into<String>) -> Self {
        self.answers.outcomes.push(column.into());
        self
    }

    /// Names the outcome's value that the models predict.
    pub fn positive(mut self, value: impl Into<String>) -> Self {
        self.answers.positives.push(value.into());
        self
    }

    /// Names a score column. Once any is named, no other is taken.
    pub fn model(mut self, column: impl Into<String>) -> Self {
        self.answers.models.push(column.into());
        self
    }

    /// Says what a column stands for.
    pub fn role(mut self, column: impl Into<String>, role: Role) -> Self {
        self.answers.roles.push((column.into(), role));
        self
    }

    /// Names the value that marks the treated arm.
    pub fn treated(mut self, value: impl Into<String>) -> Self {
        self.answers.treated.push(value.into());
        self
    }

    /// Writes the spec.
    ///
    /// # Errors
    ///
    /// If `spec_path` exists, if the data cannot be read, or if it leaves a question open. The error then lists the
    /// candidates, and nothing is written.
    pub fn write(self, spec_path: impl AsRef<Path>) -> Result<Draft> {
        self.write_asking(spec_path, |_| Vec::new())
    }

    /// Writes the spec, and puts each open question to `ask`, which gives the indices of the candidates that it picks.
    ///
    /// # Errors
    ///
    /// As for [`Self::write`]. A question stays open if `ask` picks nothing.
    pub fn write_asking(
        mut self,
        spec_path: impl AsRef<Path>,
        mut ask: impl FnMut(&Question) -> Vec<usize>,
    ) -> Result<Draft> {
        let spec_path = spec_path.as_ref();
        if spec_path.symlink_metadata().is_ok() {
            return Err(unwritable(
                spec_path,
                "the file exists, and `init` never overwrites one",
            )
            .into());
        }
        let mut locations = Locations::new();
        let tables = self.look(spec_path, &mut locations)?;
        self.check_answers(&tables)?;
        let Composition {
            mut spec,
            mut doubts,
        } = self.decide(&tables, &mut ask)?;
        drop(tables);
        for source in &mut spec.sources {
            source.encoding.clone_from(&self.encoding);
            for join in &mut source.join {
                join.encoding.clone_from(&self.encoding);
            }
        }
        let dataset = trial::read(&mut spec, &locations, &mut doubts)?;
        let models = trial::settle(&mut spec, &dataset, &mut doubts);
        output::write_whole(&[(spec_path.to_owned(), yaml::commented(&spec, &doubts))])
            .map_err(|failed| unwritable(spec_path, failed.error))?;
        Ok(draft(spec, dataset, models, doubts))
    }

    fn look(&self, spec_path: &Path, locations: &mut Locations) -> Result<Vec<Table>> {
        if self.files.is_empty() {
            let fault = Diagnostic::new("no data file was named")
                .remedy("name a CSV, workbook or Parquet file");
            return Err(fault.into());
        }
        let folder = spec_path.parent().unwrap_or(Path::new(""));
        let mut tables = Vec::new();
        for file in &self.files {
            let name = file.display().to_string();
            let path = read::path_from(folder, file);
            let location = Location::Files(read::files_at(file, &name)?);
            if locations.insert(path.clone(), location.clone()).is_none() {
                let previews = read::previews(&name, &location, self.encoding.as_deref())?;
                tables.extend(
                    previews
                        .into_iter()
                        .map(|preview| Table::new(preview, &name, &path)),
                );
            }
        }
        Ok(tables)
    }

    /// An answer that fits nothing must not be passed over.
    fn check_answers(&self, tables: &[Table]) -> Result<(), Diagnostic> {
        let columns = || tables.iter().flat_map(|table| &table.columns);
        let namesakes = |name| tables.iter().filter_map(move |table| table.column(name));
        if let Some(name) = self
            .answers
            .columns()
            .find(|name| namesakes(name).next().is_none())
        {
            let names = columns().map(|column| column.name.as_str());
            return Err(Diagnostic::new(format!("there is no column \"{name}\""))
                .remedy(suggestion(name, names)));
        }
        for name in &self.answers.models {
            if !namesakes(name).any(|column| column.low < column.high) {
                let observation =
                    format!("\"{name}\" is no score, as it does not hold different numbers");
                return Err(Diagnostic::new(observation).remedy("name a column of scores"));
            }
        }
        let mut named = HashSet::new();
        if let Some(name) = self
            .answers
            .columns()
            .find(|name| !named.insert(name.to_lowercase()))
        {
            return Err(Diagnostic::new(format!("\"{name}\" is named twice"))
                .remedy("name each column once"));
        }
        Ok(())
    }

    fn decide(
        &mut self,
        tables: &[Table],
        ask: &mut dyn FnMut(&Question) -> Vec<usize>,
    ) -> Result<Composition, Diagnostic> {
        let mut answered = Vec::new();
        loop {
            let question = match parts::sort_out(tables, &self.answers) {
                Ok(parts) => return Ok(compose(&parts)),
                Err(question) => question,
            };
            let can_be_asked = !question.candidates().is_empty() && !answered.contains(&question);
            if !can_be_asked || !question.record(&ask(&question), &mut self.answers) {
                return Err(question.unanswered());
            }
            answered.push(question);
        }
    }
}

fn unwritable(spec_path: &Path, why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("the spec cannot be written: {why}"))
        .at(Place::path(spec_path))
        .remedy("choose another name with --spec")
}

fn draft(spec: Spec, dataset: Dataset, models: Vec<ChosenModel>, doubts: Vec<String>) -> Draft {
    let mut samples: Vec<String> = dataset
        .tables
        .into_iter()
        .map(|table| table.sample)
        .collect();
    samples.dedup();
    let has_classes = spec.classes().is_some();
    let counts = spec.sources.into_iter().find_map(|source| source.counts);
    let counted_positives = counts.as_ref().and_then(|counts| counts.positives.clone());
    Draft {
        outcome: spec
            .outcome
            .map(|outcome| outcome.column)
            .or(counted_positives)
            .unwrap_or_default(),
        positive: dataset
            .readings
            .into_iter()
            .find_map(|reading| reading.positive),
        models,
        has_classes,
        samples,
        id: spec.id,
        weight: spec.weight,
        negatives: counts.as_ref().and_then(|counts| counts.negatives.clone()),
        counts: counts.and_then(|counts| counts.rows),
        treatment: spec.treatment.map(|treatment| treatment.column),
        amount: spec.amount,
        period: spec.period,
        fold: spec.fold,
        doubts,
    }
}
