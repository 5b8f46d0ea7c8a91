//! The steps of a verification, in order.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::compare::WITHHELD;
use super::data_folder::DataFolder;
use super::inputs::FoundInputs;
use super::outcome::{Difference, Gap, Remark, TemplateChange, Verification};
use super::record::{self, Record};
use super::stored::Stored;
use super::{attachments, corrections, listed_inputs, other_files, other_release, this_release};
use crate::dataset::Input;
use crate::diagnostic::{Error, Result};
use crate::pipeline::{Analysis, Report, ThemeFiles};
use crate::read::{Columns, Location, Locations};
use crate::render;
use crate::report::{Texts, templates};
use crate::spec::{Format, Source, SpecFile};

/// Checks that `report`, an output folder or its HTML, PDF, Word, PowerPoint or Excel file, follows from the files under the folder `data`.
///
/// Nothing outside `data` is read as an input, and nothing is written. [`Verifier`] has the options.
///
/// # Errors
/// If `report` is not one, or an input cannot be found. A report that differs is no error: see the result's
/// [`status`](Verification::status).
pub fn verify(report: impl AsRef<Path>, data: impl AsRef<Path>) -> Result<Verification> {
    Verifier::new(report, data).run()
}

/// [`verify`], with options.
#[derive(Debug, Clone)]
pub struct Verifier {
    report: PathBuf,
    data: PathBuf,
    columns: BTreeMap<String, Columns>,
    accepted: Option<String>,
    out: Option<PathBuf>,
}

impl Verifier {
    /// As for [`verify`].
    pub fn new(report: impl AsRef<Path>, data: impl AsRef<Path>) -> Self {
        Self {
            report: report.as_ref().to_owned(),
            data: data.as_ref().to_owned(),
            columns: BTreeMap::new(),
            accepted: None,
            out: None,
        }
    }

    /// Uses `columns` for the source that the report calls `path`, as [`Job::columns`](crate::Job::columns) did.
    #[must_use]
    pub fn columns(mut self, path: &str, columns: Columns) -> Self {
        self.columns.insert(path.to_owned(), columns);
        self
    }

    /// Accepts the author's templates if they have this fingerprint, which [`Gap::Templates`] gives with their changes.
    #[must_use]
    pub fn accept_templates(mut self, fingerprint: impl Into<String>) -> Self {
        self.accepted = Some(fingerprint.into());
        self
    }

    /// Also writes a printable record, `verification.html`, into `folder`, and under `recomputed` the report as this
    /// release makes it from the data.
    #[must_use]
    pub fn record_in(mut self, folder: impl AsRef<Path>) -> Self {
        self.out = Some(folder.as_ref().to_owned());
        self
    }

    /// Verifies the report.
    ///
    /// # Errors
    /// As for [`verify`], or if the record cannot be written.
    pub fn run(&self) -> Result<Verification> {
        let stored = Stored::open(&self.report)?;
        if let Some(out) = &self.out {
            record::check_folder(out, &stored)?;
        }
        let header = &stored.header;
        let folder = self.data_folder(&header.inputs)?;
        let inputs = FoundInputs::find(&folder, &stored.spec.spec, &header.inputs, &self.columns)?;
        let audit = Audit {
            attached: attachments::used_by(
                &stored.spec.spec,
                &header.attachments,
                header.is_of_this_release(),
            ),
            locations: inputs.locations(),
            accepted: self.accepted.as_deref(),
            stored: &stored,
            folder: &folder,
            inputs,
        };
        let found = audit.verify()?;
        if let Some(out) = &self.out {
            let recomputed = audit.recompute(&found).ok();
            let record = Record {
                stored: &stored,
                data: &self.data,
                found: &found,
                recomputed: recomputed.as_ref(),
            };
            record.write(out, &audit.input_paths())?;
        }
        Ok(found)
    }

    /// It may hold a great many files, so it is not listed if none is needed.
    fn data_folder(&self, inputs: &[Input]) -> Result<DataFolder> {
        let is_given = |input: &Input| self.columns.keys().any(|path| input.is_column_of(path));
        if !inputs.is_empty() && inputs.iter().all(is_given) {
            return Ok(DataFolder::default());
        }
        DataFolder::open(&self.data, inputs)
    }
}

/// A report, and all that it is made again from.
struct Audit<'a> {
    stored: &'a Stored,
    folder: &'a DataFolder,
    inputs: FoundInputs<'a>,
    locations: Locations,
    attached: ThemeFiles,
    accepted: Option<&'a str>,
}

impl Audit<'_> {
    fn verify(&self) -> Result<Verification> {
        let header = &self.stored.header;
        let mut found = Verification {
            inputs: header.inputs.len(),
            attached: header.attachments.len(),
            ..Verification::default()
        };
        if !header.is_of_this_release() {
            let release = header.version.clone();
            found.other_release = Some(release.clone());
            found.gaps.push(Gap::OtherRelease { release });
        }
        match Analysis::new(&self.stored.spec, &self.locations, &self.attached, &|_| {}) {
            Ok(analysis) => self.compare(analysis, &mut found)?,
            Err(error) => self.note_unreadable(&error, &mut found)?,
        }
        self.add_remarks(&mut found);
        Ok(found)
    }

    fn compare(&self, mut analysis: Analysis, found: &mut Verification) -> Result<()> {
        let header = &self.stored.header;
        let results = &mut analysis.results;
        let as_reported = listed_inputs::as_reported(&header.inputs, &results.inputs);
        let read = std::mem::replace(&mut results.inputs, as_reported);
        found.failed_checks = results
            .checks
            .iter()
            .filter(|check| !check.passes())
            .count();

        if header.is_of_this_release() {
            let report = dress(analysis, &self.stored.spec, &self.attached)?;
            self.judge_templates(found)?;
            this_release::compare(self.stored, &report, may_typeset(found), found)?;
        } else {
            let recomputed = serde_json::to_value(results).unwrap_or_default();
            other_release::compare(self.stored, &recomputed, found);
        }
        self.note_other_files(found);

        // A changed input comes first, since it explains the rest.
        let in_the_report = std::mem::take(&mut found.differences);
        let is_corrected = found.corrected_figures().next().is_some();
        self.compare_inputs(&read, in_the_report.is_empty() && !is_corrected, found)?;
        found.differences.extend(in_the_report);
        Ok(())
    }

    fn compare_inputs(
        &self,
        read: &[Input],
        same_figures: bool,
        found: &mut Verification,
    ) -> Result<()> {
        let reported = &self.stored.header.inputs;
        listed_inputs::compare(reported, read, &self.inputs.paths(), same_figures, found);
        found
            .differences
            .extend(attachments::changed_originals(&self.attached, self.folder));
        self.inputs.note_unused(found)
    }

    /// Another release may have read the same bytes, which this one refuses.
    fn note_unreadable(&self, error: &Error, found: &mut Verification) -> Result<()> {
        let files = self.locations.values().flat_map(Location::files);
        let mut read: Vec<Input> = files.filter_map(|file| file.hashed().ok()).collect();
        read.extend(self.attached.inputs());
        self.compare_inputs(&read, false, found)?;
        // Columns get their fingerprints as they are read, so nothing is known of theirs.
        found.differences.retain(|difference| {
            !matches!(difference, Difference::UnusedInput { path } if self.inputs.is_column(path))
        });
        let reason = error.to_string();
        if found.other_release.is_some() && found.differences.is_empty() {
            found.gaps.push(Gap::Refused { reason });
        } else {
            found.differences.push(Difference::Unreadable { reason });
        }
        Ok(())
    }

    fn judge_templates(&self, found: &mut Verification) -> Result<()> {
        let spec = &self.stored.spec;
        let overrides = self.attached.overrides(spec)?;
        let changes = attachments::changes(&spec.spec.language, &overrides)?;
        if changes.is_empty() {
            return Ok(());
        }
        let fingerprint = attachments::fingerprint(&overrides);
        if self.accepted == Some(&fingerprint) {
            found.remarks.push(Remark::AcceptedTemplates {
                fingerprint,
                changes,
            });
        } else {
            if self.accepted.is_some() {
                found.remarks.push(Remark::OtherFingerprint);
            }
            found.gaps.push(Gap::Templates {
                fingerprint,
                changes,
            });
        }
        Ok(())
    }

    fn note_other_files(&self, found: &mut Verification) {
        let stored = self.stored;
        if stored.is_folder() {
            let looked_at = if found.other_release.is_some() {
                &stored.files()
            } else {
                &found.compared
            };
            let files = other_files::in_folder(&stored.path, looked_at, &self.input_paths());
            if !files.is_empty() {
                found.gaps.push(Gap::OtherFiles { files });
            }
        } else {
            let files = other_files::beside(&stored.path);
            if !files.is_empty() {
                found.remarks.push(Remark::Beside { files });
            }
        }
    }

    fn add_remarks(&self, found: &mut Verification) {
        let spec = &self.stored.spec.spec;
        found.remarks.push(Remark::AuthorsOwn {
            logo: spec.logo.is_some(),
            chose_sections: spec.sections.is_some(),
        });
        let counts_positives = |source: &Source| {
            source
                .counts
                .as_ref()
                .is_some_and(|counts| counts.positives.is_some())
        };
        if corrections::is_first_release(&self.stored.header.version)
            && spec.amount.is_some()
            && spec.sources.iter().any(counts_positives)
        {
            found.remarks.push(Remark::AmountOfEach);
        }
        if withholds_values(found) {
            found.remarks.push(Remark::Withheld);
        }
        if found.failed_checks > 0 {
            let count = found.failed_checks;
            found.remarks.push(Remark::FailedChecks { count });
        }
    }

    /// The data, and the originals of the templates and the logo.
    fn input_paths(&self) -> Vec<PathBuf> {
        let attached = self.attached.inputs();
        let originals = attached.filter_map(|input| self.folder.file_at(Path::new(&input.path)));
        let originals = originals.map(|place| self.folder.path(place));
        self.inputs.paths().into_values().chain(originals).collect()
    }

    /// The report of the files as they are now, with no templates but those that the auditor accepted.
    fn recompute(&self, found: &Verification) -> Result<Report> {
        let mut file = self.stored.spec.clone();
        let spec = &mut file.spec;
        let is_accepted = |remark: &Remark| matches!(remark, Remark::AcceptedTemplates { .. });
        if !found.remarks.iter().any(is_accepted) {
            spec.templates = None;
            if !templates::languages().contains(&spec.language.as_str()) {
                templates::FIRST_LANGUAGE.clone_into(&mut spec.language);
            }
        }
        if !spec.formats.contains(&Format::Html) {
            spec.formats.insert(0, Format::Html);
        }
        let attached = attachments::used_by(spec, &self.stored.header.attachments, true);
        let analysis = Analysis::new(&file, &self.locations, &attached, &|_| {})?;
        dress(analysis, &file, &attached)
    }
}

/// False while a change to the PDF's template awaits the auditor's consent.
fn may_typeset(found: &Verification) -> bool {
    let is_of_the_pdf = |change: &TemplateChange| change.file.ends_with(render::PRINT_TEMPLATE);
    !found.gaps.iter().any(
        |gap| matches!(gap, Gap::Templates { changes, .. } if changes.iter().any(is_of_the_pdf)),
    )
}

fn withholds_values(found: &Verification) -> bool {
    let in_a_difference = found.differences.iter().any(|difference| {
        matches!(difference, Difference::Figure { reported, .. } if reported == WITHHELD)
    });
    in_a_difference
        || found
            .corrected_figures()
            .any(|figure| figure.reported == WITHHELD)
}

/// Gives the results their words and their look.
fn dress(analysis: Analysis, spec: &SpecFile, attached: &ThemeFiles) -> Result<Report> {
    let overrides = attached.overrides(spec)?;
    let theme = attached.theme(spec, &overrides)?;
    let texts = Texts::load(&spec.spec.language, &overrides)?;
    Report::new(analysis, texts, overrides, theme, Vec::new())
}
