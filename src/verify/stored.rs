//! Opens a stored report: one of its files, or its folder. Nothing in it is trusted.

use std::io::Read;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::Value;

use crate::dataset::Input;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::results::{Attachment, FORMAT};
use crate::spec::{Format, SpecFile};
use crate::{plain_file, render};

pub const PAGE_FILE: &str = Format::Html.file_name();
pub const RESULTS_FILE: &str = "results.json";
/// In the page, the results follow this in base64.
const EMBEDDED_RESULTS: &str = "<a download=\"results.json\" href=\"data:application/json;base64,";

pub struct Stored {
    /// As it was given.
    pub path: PathBuf,
    /// The format of a file that was given alone. None for a folder.
    pub alone: Option<Format>,
    pub html: Option<String>,
    /// The copies of the results that differ from each other. The report is recomputed from the first.
    pub copies: Vec<ResultsCopy>,
    pub header: Header,
    pub spec: SpecFile,
}

pub struct ResultsCopy {
    /// The name of the file that holds it.
    pub file: &'static str,
    /// Null if it is not JSON, so that it differs from whatever is recomputed from another copy.
    pub results: Value,
}

/// What is needed of the results to compute them again.
#[derive(Deserialize)]
pub struct Header {
    pub version: String,
    pub inputs: Vec<Input>,
    pub attachments: Vec<Attachment>,
}

impl Header {
    /// Anything but a well-formed version is a damaged one of this release, so that every page is still compared.
    pub fn is_of_this_release(&self) -> bool {
        self.version == env!("CARGO_PKG_VERSION") || !is_version(&self.version)
    }
}

fn is_version(text: &str) -> bool {
    let is_plain = |number: &str| {
        number
            .parse::<u32>()
            .is_ok_and(|parsed| parsed.to_string() == number)
    };
    match text.split('.').collect::<Vec<_>>()[..] {
        [major, minor, patch] => is_plain(major) && is_plain(minor) && is_plain(patch),
        _ => false,
    }
}

impl Stored {
    pub fn open(path: &Path) -> Result<Self> {
        let path = folder_of_markdown(path).unwrap_or(path);
        let is_folder = path.is_dir();
        let mut json = None;
        let (format, bytes) = if is_folder {
            (Format::Html, read_if_there(path, PAGE_FILE)?)
        } else {
            let bytes = read(path, path)?;
            (format_of(&bytes), Some(bytes))
        };
        let embedded = bytes
            .as_deref()
            .map(|bytes| carried(format, bytes))
            .transpose()?;
        let page = bytes.filter(|_| format == Format::Html);
        let html = page.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        // A report of this release is compared byte by byte, and its results.json may be too large for a tree.
        let is_current = embedded
            .as_ref()
            .is_some_and(|results| results["version"] == env!("CARGO_PKG_VERSION"));
        if is_folder && !is_current {
            json = read_if_there(path, RESULTS_FILE)?;
        }

        let copies = distinct_copies(format.file_name(), embedded, json.as_deref());
        let Some(first) = copies.first().filter(|copy| copy.results.is_object()) else {
            let observation =
                "this is not a report as liftreport wrote it: it holds no results to verify";
            let remedy = "name the report's folder, or its HTML, PDF, Word, PowerPoint or Excel file; if that was \
                          cut short or saved again, ask its author for the file that liftreport wrote";
            return Err(fault(path, observation).remedy(remedy).into());
        };
        let header = header(path, &first.results)?;
        let yaml = serde_yaml::to_string(&upgraded(&first.results["spec"])).unwrap_or_default();
        let spec = SpecFile::of_report("the report's spec", &yaml)?;
        Ok(Self {
            path: path.to_owned(),
            alone: (!is_folder).then_some(format),
            html,
            copies,
            header,
            spec,
        })
    }

    pub fn is_folder(&self) -> bool {
        self.alone.is_none()
    }

    /// Where the report's `file` lies. One that was given alone may have any name.
    pub fn path_of(&self, file: &str) -> PathBuf {
        if self.is_folder() {
            self.path.join(file)
        } else {
            self.path.clone()
        }
    }

    /// The files that were opened.
    pub fn files(&self) -> Vec<String> {
        let page = self.html.is_some().then_some(PAGE_FILE);
        let has_results = self.is_folder() && self.path_of(RESULTS_FILE).is_file();
        let files = page.into_iter().chain(has_results.then_some(RESULTS_FILE));
        files.map(str::to_owned).collect()
    }
}

/// Markdown carries no results, and so is verified with those that lie beside it.
fn folder_of_markdown(path: &Path) -> Option<&Path> {
    let folder = path
        .parent()
        .filter(|folder| *folder != "")
        .unwrap_or(Path::new("."));
    let is_markdown = path.ends_with(Format::Md.file_name()) && path.is_file();
    (is_markdown && folder.join(RESULTS_FILE).is_file()).then_some(folder)
}

/// Told from the content, since a file that is handed on may get any name.
fn format_of(bytes: &[u8]) -> Format {
    if bytes.starts_with(b"%PDF") {
        return Format::Pdf;
    }
    let Ok(archive) = zip::ZipArchive::new(std::io::Cursor::new(bytes)) else {
        return Format::Html;
    };
    if archive.index_for_name("word/document.xml").is_some() {
        Format::Docx
    } else if archive.index_for_name("ppt/presentation.xml").is_some() {
        Format::Pptx
    } else {
        Format::Xlsx
    }
}

/// The results in a file of that format. Null if there are none.
fn carried(format: Format, bytes: &[u8]) -> Result<Value> {
    let json = match format {
        Format::Pdf => render::attached_results(bytes)?,
        Format::Docx | Format::Pptx | Format::Xlsx => render::carried_results(bytes),
        Format::Html | Format::Md | Format::Csv => {
            return Ok(embedded_results(&String::from_utf8_lossy(bytes)));
        }
    };
    Ok(serde_json::from_slice(&json.unwrap_or_default()).unwrap_or_default())
}

/// Spells out what a spec of 0.1.0 had no key for: an amount or weight on a line of counts is that of each row.
fn upgraded(stored_spec: &Value) -> Value {
    let mut spec = stored_spec.clone();
    let sources = spec.get_mut("sources").and_then(Value::as_array_mut);
    for source in sources.into_iter().flatten() {
        if let Some(Value::Object(counts)) = source.get_mut("counts") {
            counts.entry("amount").or_insert("each".into());
            counts.entry("weight").or_insert("each".into());
        }
    }
    spec
}

fn fault(report: &Path, observation: &str) -> Diagnostic {
    Diagnostic::new(observation)
        .at(Place::path(report))
        .remedy("name a report that liftreport wrote, or its folder")
}

fn read(report: &Path, file: &Path) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    plain_file::open(file)
        .and_then(|mut opened| opened.read_to_end(&mut bytes))
        .map_err(|error| fault(report, &format!("cannot read {}: {error}", file.display())))?;
    Ok(bytes)
}

fn read_if_there(folder: &Path, name: &str) -> Result<Option<Vec<u8>>, Diagnostic> {
    let file = folder.join(name);
    if file.is_file() {
        read(folder, &file).map(Some)
    } else {
        Ok(None)
    }
}

/// The page's copy comes first, unless only the other one is readable.
fn distinct_copies(
    file: &'static str,
    embedded: Option<Value>,
    json: Option<&[u8]>,
) -> Vec<ResultsCopy> {
    let mut copies = Vec::new();
    if let Some(results) = embedded {
        copies.push(ResultsCopy { file, results });
    }
    if let Some(json) = json {
        copies.push(ResultsCopy {
            file: RESULTS_FILE,
            results: serde_json::from_slice(json).unwrap_or_default(),
        });
    }
    copies.sort_by_key(|copy| !copy.results.is_object());
    copies.dedup_by(|a, b| a.results == b.results);
    copies
}

fn header(report: &Path, results: &Value) -> Result<Header, Diagnostic> {
    let format = &results["format"];
    if *format != FORMAT {
        let observation =
            format!("the report has format {format}, and this release reads format {FORMAT}");
        return Err(fault(report, &observation).remedy("verify it with a newer liftreport"));
    }
    Header::deserialize(results).map_err(|error| {
        fault(
            report,
            &format!("the report's results are damaged: {error}"),
        )
    })
}

/// Null if there are none.
pub fn embedded_results(html: &str) -> Value {
    let encoded = html
        .split_once(EMBEDDED_RESULTS)
        .and_then(|(_, rest)| rest.split('"').next());
    let json = BASE64_STANDARD.decode(encoded.unwrap_or_default());
    serde_json::from_slice(&json.unwrap_or_default()).unwrap_or_default()
}
