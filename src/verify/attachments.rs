//! The templates and the logo that a report holds, and how those templates differ from the built-in ones.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use similar::DiffTag;

use super::compare::{align, without_carriage_returns};
use super::data_folder::DataFolder;
use super::outcome::{Difference, TemplateChange};
use crate::dataset::Input;
use crate::diagnostic::Result;
use crate::pipeline::ThemeFiles;
use crate::render;
use crate::report::templates::{self, Override};
use crate::results::Attachment;
use crate::spec::{Spec, limits};

/// 128 bits: an author cannot make a harmless and a harmful wording that share so many.
const FINGERPRINT_DIGITS: usize = 32;

/// Those that a build of `spec` could have attached. Any other would be listed as an input that nothing rests on.
pub fn used_by(spec: &Spec, attachments: &[Attachment], is_of_this_release: bool) -> ThemeFiles {
    let known = templates::paths(&spec.language);
    let is_template = |path: &str| {
        let within = spec
            .templates
            .as_ref()
            .and_then(|folder| path.strip_prefix(folder)?.strip_prefix('/'));
        // Another release may have other templates.
        within
            .is_some_and(|within| !is_of_this_release || known.iter().any(|known| known == within))
    };
    let mut seen = HashSet::new();
    let used = attachments.iter().filter(|attachment| {
        let path = &attachment.path;
        (is_template(path) || spec.logo.as_ref() == Some(path)) && seen.insert(path)
    });
    ThemeFiles::attached(&used.cloned().collect::<Vec<_>>())
}

/// The originals that are still in their place under the data folder, and have changed in more than line ends.
pub fn changed_originals(attached: &ThemeFiles, folder: &DataFolder) -> Vec<Difference> {
    let changed = |(input, bytes): (Input, &[u8])| {
        let place = Path::new(&input.path);
        let is_small = folder.size(place)? <= 2 * limits::THEME_FILE_BYTES;
        let is_same = is_small
            && fs::read(folder.path(place)).is_ok_and(|original| {
                without_carriage_returns(&original) == without_carriage_returns(bytes)
            });
        if is_same {
            return None;
        }
        Some(Difference::Input {
            found: folder.hash(place)?.to_owned(),
            path: input.path,
            reported: input.sha256,
            same_figures: false,
        })
    };
    attached
        .inputs()
        .zip(attached.contents())
        .filter_map(changed)
        .collect()
}

/// Every text and line in which `overrides` differ from the built-in templates. None is cut short.
pub fn changes(language: &str, overrides: &[Override]) -> Result<Vec<TemplateChange>> {
    let built_in = templates::wordings(language, &[])?;
    let mut changes = Vec::new();
    for (key, custom) in templates::wordings(language, overrides)? {
        let source = built_in[&key].source.trim_end();
        if custom.source.trim_end() != source {
            changes.push(TemplateChange {
                file: custom.place.file,
                text: key.split_once('.').unwrap_or_default().1.to_owned(),
                built_in: source.to_owned(),
                custom: custom.source.trim_end().to_owned(),
            });
        }
    }
    for frame in overrides.iter().filter(|own| !own.path.ends_with(".md")) {
        changes.extend(changed_lines(frame));
    }
    Ok(changes)
}

fn changed_lines(frame: &Override) -> Vec<TemplateChange> {
    let built_in = if frame.path == render::CHART_STYLE {
        render::chart_style(&[])
    } else {
        templates::frame(&frame.path, &[])
    };
    let built_in: Vec<&str> = built_in.lines().collect();
    let custom: Vec<&str> = frame.text.lines().collect();
    let stretches = align(&built_in, &custom);
    let changed = stretches
        .iter()
        .filter(|stretch| stretch.tag() != DiffTag::Equal);
    let change = changed.map(|stretch| TemplateChange {
        file: frame.shown.clone(),
        text: String::new(),
        built_in: built_in[stretch.old_range()].join("\n"),
        custom: custom[stretch.new_range()].join("\n"),
    });
    change.collect()
}

/// Stands for these very templates, so that accepting them accepts no others.
pub fn fingerprint(overrides: &[Override]) -> String {
    let texts: Vec<_> = overrides
        .iter()
        .map(|own| (&own.path, own.text.replace("\r\n", "\n")))
        .collect();
    let json = serde_json::to_vec(&texts).expect("texts are plain data");
    let hashed = Input::of("", json.as_slice()).expect("memory can be read");
    hashed.sha256[..FINGERPRINT_DIGITS].to_owned()
}
