//! A finished report, and its files.

use std::io;
use std::path::{Path, PathBuf};

use super::Analysis;
use crate::diagnostic::Result;
use crate::measure::cutoffs;
use crate::output::{self, Content, Entry};
use crate::render::{self, CutoffWriter, OutputFile, Theme};
use crate::report::document::{Block, Text, Tone};
use crate::report::templates::Override;
use crate::report::{self, Composed};
use crate::results::CheckResult;
use crate::spec::Format;

/// A report that has been computed, and can be written in any of its formats.
///
/// ```
/// # fn main() -> liftreport::Result<()> {
/// # let folder = tempfile::tempdir().unwrap();
/// # std::fs::write(folder.path().join("scores.csv"), "score,churn\n0.9,1\n0.6,0\n0.4,1\n0.1,0\n").unwrap();
/// # std::fs::write(folder.path().join("report.yaml"), "{sources: scores.csv, outcome: churn, models: score}").unwrap();
/// # let (spec, out) = (folder.path().join("report.yaml"), folder.path().join("report"));
/// let report = liftreport::Job::from_file(spec)?.build()?;
/// report.write(&out)?;
///
/// assert!(report.passes_checks());
/// assert!(out.join("report.html").is_file());
/// # Ok(())
/// # }
/// ```
pub struct Report {
    analysis: Analysis,
    composed: Composed,
    theme: Theme,
    json: Vec<u8>,
    /// The files that writing must never replace.
    inputs: Vec<PathBuf>,
}

impl Report {
    pub(crate) fn new(
        analysis: Analysis,
        overrides: &[Override],
        theme: Theme,
        inputs: Vec<PathBuf>,
    ) -> Result<Self> {
        let (composed, json) = rayon::join(
            || report::compose(&analysis.results, overrides),
            || analysis.results.to_json(),
        );
        Ok(Self {
            composed: composed?,
            analysis,
            theme,
            json,
            inputs,
        })
    }

    /// Every figure, as results.json holds it.
    pub fn results(&self) -> serde_json::Value {
        serde_json::from_slice(&self.json).expect("the results were written as JSON")
    }

    /// False if any of the spec's checks is red or grey.
    pub fn passes_checks(&self) -> bool {
        self.analysis.results.checks.iter().all(CheckResult::passes)
    }

    /// The verdict of page one, as plain text.
    pub fn verdict(&self) -> String {
        let leads = self.blocks().filter_map(|block| {
            if let Block::Lead(prose) = block {
                Some(prose)
            } else {
                None
            }
        });
        leads.map(report::plain_text).collect()
    }

    /// The title of each kind of finding on page one.
    pub fn findings(&self) -> Vec<String> {
        let title = |block: &Block| match block {
            Block::Callout(callout) if matches!(callout.tone, Tone::Warning | Tone::Notice) => {
                Some(Text::plain(&callout.title))
            }
            _ => None,
        };
        self.blocks().filter_map(title).collect()
    }

    fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.composed
            .document
            .sections
            .iter()
            .flat_map(|section| &section.blocks)
    }

    /// The text of report.html.
    pub fn html(&self) -> Result<String> {
        render::html(&self.composed.document, &self.theme, &self.json)
    }

    /// Writes results.json and the spec's formats into `folder`, and gives their paths.
    ///
    /// An earlier report there is replaced whole or not at all. No input or other file is ever replaced.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        output::write(folder.as_ref(), self.files()?, &self.inputs)
    }

    pub(crate) fn files(&self) -> Result<Vec<Entry<'_>>> {
        use rayon::prelude::*;

        let (spec, document) = (&self.analysis.results.spec, &self.composed.document);
        let one = |path: &str, bytes: Vec<u8>| {
            vec![OutputFile {
                path: path.to_owned(),
                bytes,
            }]
        };
        let render = |format: &Format| match format {
            Format::Html => Ok(one("report.html", self.html()?.into_bytes())),
            Format::Md => render::markdown(document, &self.theme, spec.markdown_charts),
            Format::Xlsx => Ok(one("report.xlsx", render::workbook(document)?)),
            Format::Csv => render::tables(document),
        };
        let rendered: Vec<Vec<OutputFile>> =
            spec.formats.par_iter().map(render).collect::<Result<_>>()?;
        let files = rendered
            .into_iter()
            .flatten()
            .chain(one("results.json", self.json.clone()));
        let mut entries: Vec<Entry> = files
            .map(|file| Entry {
                path: file.path,
                content: Content::Bytes(file.bytes),
            })
            .collect();
        if spec.formats.contains(&Format::Csv) {
            entries.push(Entry {
                path: "tables/all-cutoffs.csv".to_owned(),
                content: Content::Stream(Box::new(|out| self.write_cutoffs(out))),
            });
        }
        Ok(entries)
    }

    fn write_cutoffs(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let mut writer = CutoffWriter::new(out, &self.composed.cutoff_headings)?;
        for (evaluation, ranking) in self
            .analysis
            .results
            .evaluations
            .iter()
            .zip(&self.analysis.rankings)
        {
            let lines = cutoffs::every(ranking).map(|at| {
                let [precision, lift] =
                    [at.precision, at.lift].map(|figure| figure.unwrap_or(f64::NAN));
                [
                    at.cutoff,
                    at.true_positives,
                    at.false_positives,
                    at.gain,
                    at.false_positive_rate,
                    at.share,
                    precision,
                    lift,
                ]
            });
            writer.write(&evaluation.model, &evaluation.sample, lines)?;
        }
        Ok(())
    }
}
