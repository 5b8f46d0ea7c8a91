//! Compares the inputs that a report lists with those that were read.

use std::collections::HashMap;
use std::path::PathBuf;

use super::data_folder::shown;
use super::outcome::{Difference, UsedInput, Verification};
use crate::dataset::Input;

/// Adds each input with the file that was used for it, and each one that differs.
///
/// `paths` has where the data lies. `same_figures` says that nothing else in the report differs.
pub fn compare(
    reported: &[Input],
    read: &[Input],
    paths: &HashMap<&str, PathBuf>,
    same_figures: bool,
    found: &mut Verification,
) {
    let mut unlisted: HashMap<&str, &Input> = by_path(read);
    for input in reported {
        let path = input.path.clone();
        let Some(actual) = unlisted.remove(path.as_str()) else {
            found.differences.push(Difference::UnusedInput { path });
            continue;
        };
        let file = paths.get(path.as_str()).map(|file| shown(file));
        if actual != input {
            found.differences.push(Difference::Input {
                path: path.clone(),
                reported: input.sha256.clone(),
                found: actual.sha256.clone(),
                same_figures: same_figures && file.is_some() && actual.sha256 != input.sha256,
            });
        }
        found.used.push(UsedInput {
            path,
            file,
            reported: input.sha256.clone(),
            found: actual.sha256.clone(),
        });
    }
}

/// `read`, with the sizes and hashes that the report lists.
///
/// The report is made again with these, so that a file that was only saved again is the only difference.
pub fn as_reported(reported: &[Input], read: &[Input]) -> Vec<Input> {
    let reported = by_path(reported);
    let listed = |input: &Input| {
        reported
            .get(input.path.as_str())
            .map_or(input, |listed| listed)
            .clone()
    };
    read.iter().map(listed).collect()
}

fn by_path(inputs: &[Input]) -> HashMap<&str, &Input> {
    inputs
        .iter()
        .map(|input| (input.path.as_str(), input))
        .collect()
}
