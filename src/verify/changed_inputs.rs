//! Compares the inputs that a report lists with those that were found.

use super::outcome::Difference;
use crate::dataset::Input;
use crate::pipeline::ThemeFiles;
use crate::read::{Location, Locations};

/// `same_figures` says of an input's path whether no figure shows its change.
pub fn compare(
    reported: &[Input],
    found: &[Input],
    same_figures: impl Fn(&str) -> bool,
) -> Vec<Difference> {
    let mut differences = Vec::new();
    for input in reported {
        match found.iter().find(|found| found.path == input.path) {
            Some(found) if found == input => {}
            Some(found) if found.sha256 == input.sha256 => differences.push(Difference::Figure {
                file: "the list of inputs".to_owned(),
                pointer: format!("bytes of {}", input.path),
                reported: input.bytes.to_string(),
                recomputed: found.bytes.to_string(),
            }),
            Some(found) => {
                differences.push(other_hash(input, &found.sha256, same_figures(&input.path)))
            }
            None => differences.push(other_hash(input, "none", false)),
        }
    }
    differences
}

fn other_hash(reported: &Input, found: &str, same_figures: bool) -> Difference {
    Difference::Input {
        path: reported.path.clone(),
        reported: reported.sha256.clone(),
        found: found.to_owned(),
        same_figures,
    }
}

/// The inputs as they are, for when reading them failed.
pub fn hash(locations: &Locations, theme_files: &ThemeFiles) -> Vec<Input> {
    let mut inputs = Vec::new();
    for file in locations.values().flat_map(Location::files) {
        if let Ok(input) = file.hashed() {
            inputs.push(input);
        }
    }
    inputs.extend(theme_files.inputs());
    inputs
}
