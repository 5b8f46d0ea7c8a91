//! A finished report, and its files.

use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::Analysis;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::measure::cutoffs::{self, Cutoff};
use crate::output::{self, Content, Entry};
use crate::render::{self, CutoffWriter, OutputFile, Theme};
use crate::report::document::{
    Block, CutoffFigures, Document, Slide, Text, Tone, plain_lines, texts_in,
};
use crate::report::templates::Override;
use crate::report::{self, Editions, Texts};
use crate::results::{self, CheckResult};
use crate::spec::Format;

const ALL_CUTOFFS: &str = "tables/all-cutoffs.csv";

/// A report that has been computed, and can be had in any format.
///
/// It keeps the sorted scores, for the table of every cut-off, so its memory grows with the data.
///
/// ```
/// # fn main() -> liftreport::Result<()> {
/// # let folder = tempfile::tempdir().unwrap();
/// # std::fs::write(folder.path().join("scores.csv"), "score,churn\n0.9,1\n0.6,0\n0.4,1\n0.1,0\n").unwrap();
/// # std::fs::write(folder.path().join("report.yaml"), "{sources: scores.csv, outcome: churn, models: score}").unwrap();
/// # let spec = folder.path().join("report.yaml");
/// # let out = folder.path().join("report");
/// let report = liftreport::Job::from_file(spec)?.build()?;
/// report.write(&out)?;
///
/// assert!(report.passes_checks());
/// assert!(out.join("report.html").is_file());
/// # Ok(())
/// # }
/// ```
pub struct Report {
    pub(crate) analysis: Analysis,
    editions: Editions,
    /// The author's templates, for wording it again.
    overrides: Vec<Override>,
    theme: Theme,
    json: Vec<u8>,
    /// The files that writing must never replace, and the folders of parts that it must stay out of.
    pub(crate) inputs: Vec<PathBuf>,
}

impl Report {
    pub(crate) fn new(
        analysis: Analysis,
        texts: Texts,
        overrides: Vec<Override>,
        theme: Theme,
        inputs: Vec<PathBuf>,
    ) -> Result<Self> {
        let (editions, json) = rayon::join(
            || report::compose(&analysis.results, texts),
            || analysis.results.to_json(),
        );
        Ok(Self {
            editions: editions?,
            analysis,
            overrides,
            theme,
            json,
            inputs,
        })
    }

    /// Replaces the spec's `formats`, and so makes this the report that [`Job::formats`](crate::Job::formats) gives.
    pub fn set_formats(&mut self, formats: impl IntoIterator<Item = Format>) -> Result<()> {
        let results = &mut self.analysis.results;
        let before = results.spec.formats.clone();
        results.spec.set_formats(formats.into_iter().collect());
        if results.spec.formats == before {
            return Ok(());
        }
        // The report shows its own spec.
        self.editions = Texts::load(&results.spec.language, &self.overrides)
            .and_then(|texts| report::compose(results, texts))
            .inspect_err(|_| results.spec.formats = before)?;
        self.json = results.to_json();
        Ok(())
    }

    /// Every figure, as results.json holds it.
    pub fn results(&self) -> serde_json::Value {
        serde_json::from_slice(&self.json).expect("the results were written as JSON")
    }

    /// The bytes of results.json.
    pub fn results_json(&self) -> &[u8] {
        &self.json
    }

    /// False if any of the spec's checks is red or grey.
    pub fn passes_checks(&self) -> bool {
        self.analysis.results.checks.iter().all(CheckResult::passes)
    }

    /// The verdict of page one, as plain text.
    pub fn verdict(&self) -> String {
        let lines = self.blocks().flat_map(|block| match block {
            Block::Lead(prose) => plain_lines(prose, ""),
            _ => Vec::new(),
        });
        lines.collect::<Vec<_>>().join(" ")
    }

    /// The title of each kind of finding on page one.
    pub fn findings(&self) -> Vec<String> {
        let title = |block: &Block| match block {
            Block::Callout(callout) if matches!(callout.tone, Tone::Warning | Tone::Notice) => {
                Some(callout.title.plain())
            }
            _ => None,
        };
        self.blocks().filter_map(title).collect()
    }

    fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.editions.whole.blocks()
    }

    /// The text of report.html.
    pub fn html(&self) -> Result<String> {
        render::html(self.editions.page(), &self.theme, &self.json)
    }

    /// The files of one format, as [`write`](Self::write) would write them, whether or not the spec lists it.
    ///
    /// The files of [`Format::Csv`] include a line for every distinct score, which `write` does not hold in memory.
    pub fn render(&self, format: Format) -> Result<Vec<OutputFile>> {
        let mut files = self.render_document(format)?;
        if format == Format::Csv {
            let mut bytes = Vec::new();
            self.write_cutoffs(&mut bytes).map_err(|error| {
                Diagnostic::new(format!("{ALL_CUTOFFS} cannot be made: {error}"))
            })?;
            files.push(OutputFile::new(ALL_CUTOFFS, bytes));
        }
        Ok(files)
    }

    /// Writes results.json and the spec's formats into `folder`, and gives their paths.
    ///
    /// An earlier report there is replaced whole or not at all. No input or other file is ever replaced.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        check_names_no_file(folder.as_ref())?;
        output::write(
            folder.as_ref(),
            self.files(&self.analysis.results.spec.formats)?,
            &self.inputs,
        )
    }

    /// results.json, and the files of `formats`.
    pub(crate) fn files(&self, formats: &[Format]) -> Result<Vec<Entry<'_>>> {
        let rendered: Vec<Vec<OutputFile>> = formats
            .par_iter()
            .map(|&format| self.render_document(format))
            .collect::<Result<_>>()?;
        let mut files: Vec<OutputFile> = rendered.into_iter().flatten().collect();
        files.push(OutputFile::new("results.json", self.results_json()));

        let entry = |file: OutputFile| Entry {
            path: file.path,
            content: Content::Bytes(file.bytes),
        };
        let mut entries: Vec<Entry> = files.into_iter().map(entry).collect();
        if formats.contains(&Format::Csv) {
            entries.push(Entry {
                path: ALL_CUTOFFS.to_owned(),
                content: Content::Stream(Box::new(|out| self.write_cutoffs(out))),
            });
        }
        Ok(entries)
    }

    /// The files that come from the document alone: all but the table of every cut-off.
    fn render_document(&self, format: Format) -> Result<Vec<OutputFile>> {
        let whole = &self.editions.whole;
        let page = self.editions.page();
        let spec = &self.analysis.results.spec;
        Ok(match format {
            Format::Html => vec![OutputFile::new(format.file_name(), self.html()?)],
            Format::Md => render::markdown(page, &self.theme, spec.markdown_charts),
            Format::Xlsx => {
                let workbook = render::with_results(
                    &render::workbook(whole)?,
                    &self.excerpt(whole, whole.blocks()),
                );
                vec![OutputFile::new(format.file_name(), workbook)]
            }
            Format::Pdf => {
                let pdf = render::pdf(page, &self.theme, &self.excerpt(page, page.blocks()))?;
                vec![OutputFile::new(format.file_name(), pdf)]
            }
            Format::Docx => {
                let document = render::with_results(
                    &render::word(page, &self.theme),
                    &self.excerpt(page, page.blocks()),
                );
                vec![OutputFile::new(format.file_name(), document)]
            }
            Format::Pptx => {
                let slides = &self.editions.slides;
                let shown: Vec<Block> = slides.iter().flat_map(Slide::blocks).collect();
                let deck = render::with_results(
                    &render::slides(page, slides, &self.theme),
                    &self.excerpt(page, shown.iter()),
                );
                vec![OutputFile::new(format.file_name(), deck)]
            }
            Format::Csv => render::tables(whole),
        })
    }

    /// What a file carries of the results, so that it can be verified alone: no figure that it does not show.
    fn excerpt<'a>(
        &self,
        document: &'a Document,
        shown: impl Iterator<Item = &'a Block>,
    ) -> Vec<u8> {
        let texts = shown.flat_map(texts_in).chain([&document.subtitle]);
        results::excerpt(&self.json, texts.flat_map(Text::pointers))
    }

    fn write_cutoffs(&self, out: &mut (dyn io::Write + Send)) -> io::Result<()> {
        let mut writer = CutoffWriter::new(out, &self.editions.whole.all_cutoffs)?;
        let evaluations = &self.analysis.results.evaluations;
        for (evaluation, ranking) in evaluations.iter().zip(&self.analysis.rankings) {
            let lines = cutoffs::every(ranking).map(cutoff_figures);
            writer.write(&evaluation.model, &evaluation.sample, lines)?;
        }
        Ok(())
    }
}

/// Whoever names `deck.pptx` expects slides, and not a new folder of that name.
fn check_names_no_file(folder: &Path) -> Result<(), Diagnostic> {
    let ending = folder
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let names_format = Format::named(&ending).is_some();
    if !names_format || folder.is_dir() {
        return Ok(());
    }
    Err(
        Diagnostic::new("a report is written into a folder, and this is the name of a file")
            .at(Place::path(folder))
            .remedy(format!("name a folder, and ask for the format `{ending}`")),
    )
}

fn cutoff_figures(line: Cutoff) -> CutoffFigures<f64> {
    CutoffFigures {
        cutoff: line.cutoff,
        true_positives: line.true_positives,
        false_positives: line.false_positives,
        gain: line.gain,
        false_positive_rate: line.false_positive_rate,
        share_flagged: line.share,
        precision: line.precision.unwrap_or(f64::NAN),
        lift: line.lift.unwrap_or(f64::NAN),
    }
}
