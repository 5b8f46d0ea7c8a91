//! Opens a stored report: its HTML file or its folder. Nothing in it is trusted.

use std::fs;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::Value;

use crate::dataset::Input;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::results::{Attachment, FORMAT};
use crate::spec::SpecFile;

pub const EMBEDDED_RESULTS: &str =
    "<a download=\"results.json\" href=\"data:application/json;base64,";

pub struct Stored {
    /// None if only the HTML file was given.
    pub folder: Option<PathBuf>,
    pub html: Option<String>,
    /// Each copy of the results, with the name of the file that holds it. The report is recomputed from the first.
    pub copies: Vec<(&'static str, Value)>,
    pub header: Header,
    pub spec: SpecFile,
}

/// What is needed of the results to compute them again.
#[derive(Deserialize)]
pub struct Header {
    pub version: String,
    pub inputs: Vec<Input>,
    pub attachments: Vec<Attachment>,
}

impl Stored {
    pub fn open(path: &Path) -> Result<Self> {
        let fault = |observation: String| {
            Diagnostic::new(observation)
                .at(Place::file(path.display().to_string()))
                .remedy("name the report.html that liftreport wrote, or its folder")
        };
        let folder = path.is_dir().then(|| path.to_owned());
        let read = |path: &Path| {
            fs::read(path)
                .map_err(|error| fault(format!("cannot read {}: {error}", path.display())))
        };
        let in_folder =
            |name: &str| Some(folder.as_ref()?.join(name)).filter(|file| file.is_file());
        let html = if folder.is_some() {
            in_folder("report.html")
        } else {
            Some(path.to_owned())
        };
        let html = html
            .map(|file| read(&file))
            .transpose()?
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let beside = in_folder("results.json")
            .map(|file| read(&file))
            .transpose()?;
        let copies = [
            ("report.html", html.as_deref().map(embedded)),
            ("results.json", beside),
        ];
        // A copy that is not JSON is null, and so differs from whatever is recomputed from the other.
        let mut copies: Vec<(&str, Value)> = (copies.into_iter())
            .filter_map(|(name, json)| {
                Some((name, serde_json::from_slice(&json?).unwrap_or_default()))
            })
            .collect();
        copies.sort_by_key(|(_, results)| !results.is_object());
        let Some((_, results)) = copies.first().filter(|(_, results)| results.is_object()) else {
            return Err(fault(
                "this is not the page or the folder of a report: it holds no results to verify"
                    .to_owned(),
            )
            .into());
        };
        if results["format"] != FORMAT {
            let observation = format!(
                "the report has format {}, and this release reads format {FORMAT}",
                results["format"]
            );
            return Err(fault(observation)
                .remedy("verify it with a newer liftreport")
                .into());
        }
        let header = Header::deserialize(results)
            .map_err(|error| fault(format!("the report's results are damaged: {error}")))?;
        let yaml = serde_yaml::to_string(&results["spec"]).unwrap_or_default();
        Ok(Self {
            spec: SpecFile::parse("the report's spec", &yaml)?,
            folder,
            html,
            header,
            copies,
        })
    }
}

fn embedded(html: &str) -> Vec<u8> {
    let encoded = html
        .split_once(EMBEDDED_RESULTS)
        .and_then(|(_, rest)| rest.split('"').next());
    BASE64_STANDARD
        .decode(encoded.unwrap_or_default())
        .unwrap_or_default()
}
