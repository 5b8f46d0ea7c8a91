//! From YAML text to a valid spec.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Spec, limits, position, schema, validate};
use crate::diagnostic::{Diagnostic, Error, Place, Result, suggestion};

/// A valid spec, with the text it came from so that later faults can point into it.
#[derive(Debug, Clone)]
pub struct SpecFile {
    pub spec: Spec,
    /// None if the spec was given as text.
    pub path: Option<PathBuf>,
    name: String,
    yaml: String,
}

impl SpecFile {
    pub fn load(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let mut yaml = String::new();
        File::open(path)
            .and_then(|file| {
                let mut text = DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
                text.by_ref().take(limits::SPEC_BYTES + 1).read_to_string(&mut yaml)
            })
            .map_err(|error| {
                Diagnostic::new(format!("cannot read the spec: {error}"))
                    .at(Place::file(&name))
                    .remedy("name a YAML file saved as UTF-8; `liftreport init DATA_FILE` writes one for a data file")
            })?;
        Ok(Self {
            path: Some(path.to_owned()),
            ..Self::parse(&name, &yaml)?
        })
    }

    /// Reads `yaml`; `name` is what messages call it.
    pub fn parse(name: &str, yaml: &str) -> Result<Self> {
        // Text that was pasted from a web page or a document has no-break spaces, which YAML does not take for spaces.
        let yaml = &yaml
            .replace(":\u{a0}", ": ")
            .lines()
            .map(plain_indent)
            .collect::<String>();
        let mut file = Self {
            spec: Spec::default(),
            path: None,
            name: name.to_owned(),
            yaml: yaml.to_owned(),
        };
        file.check_bulk()?;
        position::check_size(yaml).map_err(|error| file.yaml_fault(&error))?;
        let tree: serde_yaml::Value =
            serde_yaml::from_str(yaml).map_err(|error| file.yaml_fault(&error))?;
        if !tree.is_mapping() {
            let remedy = "a spec has `sources`, `outcome` and `models`; `liftreport init DATA_FILE` writes one";
            return Err(Diagnostic::new("this is not a spec")
                .at(Place::file(name))
                .remedy(remedy)
                .into());
        }
        match serde_yaml::from_str(yaml) {
            Ok(spec) => file.spec = spec,
            Err(error) => {
                return Err(Error {
                    diagnostics: file.shape_faults(tree, &error),
                });
            }
        }
        file.spec.fill_defaults();
        Error::check(validate::faults(&file))?;
        Ok(file)
    }

    /// The line of a dotted path such as `sources.0.sheet`, or of as much of it as is written.
    pub fn place(&self, path: &str) -> Place {
        self.place_at(position::locate(&self.yaml, path))
    }

    fn place_at(&self, location: Option<serde_yaml::Location>) -> Place {
        let line =
            location.and_then(|at| Some((self.yaml.lines().nth(at.line().checked_sub(1)?)?, at)));
        let Some((text, at)) = line else {
            return Place::file(&self.name);
        };
        let start = text
            .char_indices()
            .nth(at.column().saturating_sub(1))
            .map_or(text.len(), |(byte, _)| byte);
        let length = text[start..]
            .find([':', ',', ']', '}'])
            .unwrap_or(text.len() - start);
        Place::line(&self.name, at.line() as u64, text, start..start + length)
    }

    /// The YAML scanner takes time in the square of the nesting, so that is bounded before it runs.
    fn check_bulk(&self) -> Result<(), Diagnostic> {
        let nesting = self.yaml.bytes().scan(0usize, |open, byte| {
            *open = match byte {
                b'[' | b'{' => *open + 1,
                b']' | b'}' => open.saturating_sub(1),
                _ => *open,
            };
            Some(*open)
        });
        let observation = if self.yaml.len() as u64 > limits::SPEC_BYTES {
            format!("the spec is past the limit of {} bytes", limits::SPEC_BYTES)
        } else if nesting.max() > Some(limits::SPEC_NESTING) {
            format!(
                "the spec is past the limit of {} open brackets",
                limits::SPEC_NESTING
            )
        } else {
            return Ok(());
        };
        Err(Diagnostic::new(observation)
            .at(Place::file(&self.name))
            .remedy("name the spec, not the data file"))
    }

    /// Every unknown key, and the first wrong value under each top-level key.
    fn shape_faults(&self, tree: serde_yaml::Value, first: &serde_yaml::Error) -> Vec<Diagnostic> {
        let mut unknown = Vec::new();
        schema::unknown_keys(&tree, &schema::schema(), "", &mut unknown);
        let mut faults: Vec<Diagnostic> = unknown
            .iter()
            .take(20)
            .map(|unknown| {
                Diagnostic::new(format!("unknown key \"{}\"", unknown.key)).at(self.place(&unknown.path)).remedy(
                    match unknown.key.parse::<f64>() {
                        Ok(_) => "write numbers with a decimal point and no commas, such as 100000 or 0.5".to_owned(),
                        Err(_) => suggestion(&unknown.key, unknown.known.iter().map(String::as_str)),
                    },
                )
            })
            .collect();
        let mut keys: Vec<Place> = (tree
            .as_mapping()
            .into_iter()
            .flat_map(|map| map.keys())
            .take(100))
        .filter_map(|key| Some(self.place(key.as_str()?)))
        .collect();
        keys.retain(|place| {
            place
                .excerpt
                .as_ref()
                .is_some_and(|(_, marked)| marked.start == 0)
        });
        // Blanking the keys above a fault lets the parser reach the next one, on its true line.
        let later = keys.iter().filter_map(|place| {
            let above = place.line? as usize - 1;
            let rest: Vec<&str> = self
                .yaml
                .lines()
                .enumerate()
                .map(|(n, line)| if n < above { "" } else { line })
                .collect();
            serde_yaml::from_str::<Spec>(&rest.join("\n")).err()
        });
        for error in [first].into_iter().chain(&later.collect::<Vec<_>>()) {
            let (fault, message) = (self.yaml_fault(error), error.to_string());
            let told = message.contains("unknown field") && !unknown.is_empty();
            if !told && !message.contains("unknown anchor") && !faults.contains(&fault) {
                faults.push(fault);
            }
        }
        faults.sort_by_key(|fault| fault.place.as_ref().and_then(|place| place.line));
        faults
    }

    fn yaml_fault(&self, error: &serde_yaml::Error) -> Diagnostic {
        let message = error.to_string();
        let message = message.split(" at line ").next().unwrap_or_default();
        let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
        let (observation, remedy) = match (message.split_once(", expected "), quoted.as_slice()) {
            (Some((seen, _)), [value, choices @ ..]) if message.contains("unknown variant") => {
                (seen.replace("unknown variant", "unknown value"), suggestion(value, choices.iter().copied()))
            }
            (Some((seen, expected)), _) => (seen.to_owned(), format!("write {}", in_plain_words(expected))),
            (None, [key]) if message.contains("missing field") => {
                (message.replace("field", "key"), format!("add `{key}`"))
            }
            _ if message.contains("duplicate") => (message.to_owned(), "give each key once".to_owned()),
            _ if message.contains("limit") => (message.to_owned(), "write the spec without nested aliases".to_owned()),
            _ => (
                format!("the spec is not valid YAML: {message}"),
                "indent with spaces, close each bracket, and put text that holds : # % or \\ in single quotes"
                    .to_owned(),
            ),
        };
        Diagnostic::new(observation)
            .at(self.place_at(error.location()))
            .remedy(remedy)
    }
}

fn plain_indent(line: &str) -> String {
    let text = line.trim_start_matches([' ', '\u{a0}', '-']);
    format!(
        "{}{text}\n",
        line[..line.len() - text.len()].replace('\u{a0}', " ")
    )
}

/// serde names what it expected by its Rust type.
fn in_plain_words(expected: &str) -> &str {
    match expected {
        "f64" => "a number with a decimal point and no separators, such as 1250.5",
        "u8" | "u32" | "u64" => "a whole number",
        "a boolean" => "true or false",
        "a sequence" => "a list in square brackets",
        "a string" => "one line of text, in quotes if it holds brackets or a colon",
        "struct Terms" => "a map, such as {rows: customers, positives: churners}",
        "struct Campaign" => "a map, such as {cost: 1.5, value: 40}",
        "struct Check" => "a map, such as {measure: gini, amber: 0.5, red: 0.4}",
        _ if expected.starts_with("struct ") => "a map of keys and values in braces",
        _ if expected.starts_with("map containing") => "only one of these keys",
        _ => expected,
    }
}
