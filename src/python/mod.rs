//! `liftreport._native`, on which the package in `liftreport/` is built. `_native.pyi` there has its types.

mod frames;
mod values;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::read::parallel::lock;
use crate::{Diagnostic, Error, Format, Job, ListOptions, Status, Verifier};
use frames::Frames;

mod raised {
    pyo3::import_exception!(liftreport, Error);
}

/// What the program's main thread has.
const STACK_BYTES: usize = 8 << 20;

#[pymodule(name = "_native")]
fn native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<MailingList>()?;
    module.add_class::<Report>()?;
    module.add_function(wrap_pyfunction!(select, module)?)?;
    module.add_class::<values::Values>()?;
    module.add_function(wrap_pyfunction!(build, module)?)?;
    module.add_function(wrap_pyfunction!(verify, module)?)?;
    module.add_function(wrap_pyfunction!(command, module)?)
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        let fields = |fault: Diagnostic| {
            let (file, part, line) = match fault.place {
                Some(place) => (Some(place.file), place.part, place.line),
                None => (None, None, None),
            };
            (fault.observation, fault.remedy, file, part, line)
        };
        let diagnostics: Vec<_> = error.diagnostics.into_iter().map(fields).collect();
        raised::Error::new_err((message, diagnostics))
    }
}

/// Runs `work` without the GIL, on threads of its own: rayon's shared ones would be missing in a forked process.
fn detached<T: Send>(py: Python, work: impl FnOnce() -> crate::Result<T> + Send) -> PyResult<T> {
    py.detach(|| {
        let pool = rayon::ThreadPoolBuilder::new()
            .stack_size(STACK_BYTES)
            .build();
        let pool = pool.map_err(|error| PyOSError::new_err(error.to_string()))?;
        Ok(pool.install(work)?)
    })
}

fn job(spec: &str, frames: Frames) -> crate::Result<Job> {
    let mut job = Job::from_yaml(spec, "")?;
    for (path, columns) in frames::columns(frames) {
        job = job.columns(&path, columns);
    }
    Ok(job)
}

#[pyfunction]
fn select(
    py: Python,
    spec: &str,
    frames: Frames,
    columns: Vec<String>,
    control: Option<f64>,
    seed: u64,
) -> PyResult<MailingList> {
    let options = ListOptions {
        columns,
        control,
        seed,
        ..ListOptions::default()
    };
    detached(py, || job(spec, frames)?.select(&options)).map(MailingList)
}

#[pyclass(frozen, module = "liftreport._native")]
struct MailingList(crate::MailingList);

#[pymethods]
impl MailingList {
    fn selected(&self) -> Vec<(usize, Option<&str>)> {
        self.0.selected_rows().collect()
    }

    fn control(&self) -> Vec<(usize, Option<&str>)> {
        self.0.control_rows().collect()
    }

    fn verdict(&self) -> String {
        self.0.report().verdict()
    }

    fn findings(&self) -> Vec<String> {
        self.0.report().findings()
    }

    fn passes_checks(&self) -> bool {
        self.0.report().passes_checks()
    }

    fn save(&self, py: Python, path: PathBuf, replace: bool) -> PyResult<usize> {
        detached(py, || self.0.write(path, replace))
    }
}

#[pyfunction]
fn build(py: Python, spec: &str, frames: Frames) -> PyResult<Report> {
    let report = detached(py, || job(spec, frames)?.build())?;
    Ok(Report {
        formats: report.analysis.results.spec.formats.clone(),
        report: Mutex::new(report),
    })
}

#[pyclass(frozen, module = "liftreport._native")]
struct Report {
    report: Mutex<crate::Report>,
    /// Those of the spec.
    formats: Vec<Format>,
}

impl Report {
    /// Runs `work` on the report as it is with `formats`.
    fn with<T: Send>(
        &self,
        py: Python,
        formats: &[Format],
        work: impl FnOnce(&crate::Report) -> crate::Result<T> + Send,
    ) -> PyResult<T> {
        detached(py, || {
            let mut report = lock(&self.report);
            report.set_formats(formats.iter().copied())?;
            work(&report)
        })
    }
}

#[pymethods]
impl Report {
    fn results_json(&self, py: Python) -> PyResult<Vec<u8>> {
        self.with(py, &self.formats, |report| {
            Ok(report.results_json().to_vec())
        })
    }

    fn html(&self, py: Python) -> PyResult<String> {
        self.with(py, &self.formats, crate::Report::html)
    }

    fn verdict(&self, py: Python) -> String {
        py.detach(|| lock(&self.report).verdict())
    }

    fn findings(&self, py: Python) -> Vec<String> {
        py.detach(|| lock(&self.report).findings())
    }

    fn passes_checks(&self, py: Python) -> bool {
        py.detach(|| lock(&self.report).passes_checks())
    }

    fn save(
        &self,
        py: Python,
        folder: PathBuf,
        formats: Option<Vec<String>>,
    ) -> PyResult<Vec<PathBuf>> {
        let formats = match formats {
            Some(names) => names
                .iter()
                .map(|name| format_named(name))
                .collect::<crate::Result<_>>()?,
            None => self.formats.clone(),
        };
        self.with(py, &formats, |report| report.write(folder))
    }
}

fn format_named(name: &str) -> crate::Result<Format> {
    Format::named(name).ok_or_else(|| {
        let known = <Format as clap::ValueEnum>::value_variants().iter();
        let known: Vec<_> = known
            .filter_map(clap::ValueEnum::to_possible_value)
            .collect();
        let remedy =
            crate::diagnostic::suggestion(name, known.iter().map(|value| value.get_name()));
        Diagnostic::new(format!("\"{name}\" is not a format"))
            .remedy(remedy)
            .into()
    })
}

/// The status, the conclusion, and the differences, gaps and remarks in words.
type Verification = (&'static str, String, Vec<String>, Vec<String>, Vec<String>);

#[pyfunction]
fn verify(
    py: Python,
    report: PathBuf,
    frames: Frames,
    data: PathBuf,
    out: Option<PathBuf>,
    accept_templates: Option<String>,
) -> PyResult<Verification> {
    let found = detached(py, || {
        let mut verifier = Verifier::new(report, data);
        for (path, columns) in frames::columns(frames) {
            verifier = verifier.columns(&path, columns);
        }
        verifier = out.into_iter().fold(verifier, Verifier::record_in);
        verifier = accept_templates
            .into_iter()
            .fold(verifier, Verifier::accept_templates);
        verifier.run()
    })?;
    let status = match found.status() {
        Status::Verified => "verified",
        Status::Incomplete => "incomplete",
        Status::Differs => "differs",
    };
    Ok((
        status,
        found.conclusion(),
        worded(&found.differences),
        worded(&found.gaps),
        worded(&found.remarks),
    ))
}

fn worded(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

#[pyfunction]
fn command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| crate::cli::run(arguments))
}
