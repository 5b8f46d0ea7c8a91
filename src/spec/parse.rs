//! From YAML text to a valid spec.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_yaml::Value;

use super::text::SpecText;
use super::top_level::Spec;
use super::{limits, position, validate, yaml_faults};
use crate::diagnostic::{Diagnostic, Error, Place, Result};
use crate::plain_file;

/// A valid spec, with the text it came from so that later faults can point into it.
#[derive(Debug, Clone)]
pub struct SpecFile {
    pub spec: Spec,
    /// None if the spec was given as text.
    pub path: Option<PathBuf>,
    text: SpecText,
}

impl SpecFile {
    pub fn load(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let yaml = read_text(path).map_err(|error| {
            let remedy = "name a YAML file saved as UTF-8; `liftreport init DATA_FILE` writes one for a data file";
            Diagnostic::new(format!("cannot read the spec: {error}")).at(Place::file(&name)).remedy(remedy)
        })?;
        Ok(Self {
            path: Some(path.to_owned()),
            ..Self::parse(&name, &yaml)?
        })
    }

    /// Reads `yaml`; `name` is what messages call it.
    pub fn parse(name: &str, yaml: &str) -> Result<Self> {
        let file = Self::of_report(name, yaml)?;
        Error::check(validate::likely_slips(&file.spec, &file.text))?;
        Ok(file)
    }

    /// The same for the spec in a stored report, which must be followed as it stands.
    pub fn of_report(name: &str, yaml: &str) -> Result<Self> {
        let text = SpecText::new(name, yaml);
        check_bulk(&text)?;
        let mut spec = deserialize(&text)?;
        spec.fill_defaults();
        Error::check(validate::faults(&spec, &text))?;
        Ok(Self {
            spec,
            path: None,
            text,
        })
    }

    /// Whether the author gave this top-level key, and did not leave it to its default.
    pub fn gives(&self, key: &str) -> bool {
        let tree = serde_yaml::from_str::<Value>(&self.text.yaml);
        tree.is_ok_and(|tree| tree.get(key).is_some())
    }

    /// The line of a dotted path such as `sources.0.sheet`, or of as much of it as is written.
    pub fn place(&self, path: &str) -> Place {
        self.text.place(path)
    }
}

/// Stops one byte past the limit, which is enough to refuse the file.
fn read_text(path: &Path) -> io::Result<String> {
    let file = plain_file::open(path)?;
    let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
    io::read_to_string(decoded.take(limits::SPEC_BYTES + 1))
}

/// The YAML scanner takes time in the square of the nesting, so that is bounded before it runs.
fn check_bulk(text: &SpecText) -> Result<(), Diagnostic> {
    let limit = if text.yaml.len() as u64 > limits::SPEC_BYTES {
        format!("{} bytes", limits::SPEC_BYTES)
    } else if most_open_brackets(&text.yaml) > limits::SPEC_NESTING {
        format!("{} open brackets", limits::SPEC_NESTING)
    } else if text.yaml.matches(['[', '{']).count() > limits::SPEC_BRACKETS {
        format!("{} brackets", limits::SPEC_BRACKETS)
    } else {
        return Ok(());
    };
    Err(
        Diagnostic::new(format!("the spec is past the limit of {limit}"))
            .at(text.whole())
            .remedy("name the spec, not the data file"),
    )
}

fn most_open_brackets(yaml: &str) -> usize {
    let mut open = 0usize;
    let mut most = 0;
    for byte in yaml.bytes() {
        match byte {
            b'[' | b'{' => open += 1,
            b']' | b'}' => open = open.saturating_sub(1),
            _ => {}
        }
        most = most.max(open);
    }
    most
}

fn deserialize(text: &SpecText) -> Result<Spec> {
    let explain = |error| yaml_faults::explain(text, &error);
    position::check_size(&text.yaml).map_err(explain)?;
    let tree: Value = serde_yaml::from_str(&text.yaml).map_err(explain)?;
    if !tree.is_mapping() {
        let remedy =
            "a spec has `sources`, `outcome` and `models`; `liftreport init DATA_FILE` writes one";
        let fault = Diagnostic::new("this is not a spec")
            .at(text.whole())
            .remedy(remedy);
        return Err(fault.into());
    }
    // From the text again, since an error from the tree would have no line.
    serde_yaml::from_str(&text.yaml).map_err(|first| Error {
        diagnostics: yaml_faults::all(text, &tree, first),
    })
}
