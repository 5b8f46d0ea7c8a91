//! Faults in the accent, language and sections.

use super::review::Review;
use crate::spec::top_level::Spec;

pub fn validate(spec: &Spec, review: &mut Review) {
    if let Some(accent) = &spec.accent
        && !is_colour(accent)
    {
        let remedy = "write six hex digits in quotes, such as \"#0b5cad\"";
        review.fault("accent", &format!("\"{accent}\" is not a colour"), remedy);
    }
    if !is_language_tag(&spec.language) {
        let observation = format!("\"{}\" is not a language tag", spec.language);
        review.fault("language", &observation, "write en or ja");
    }
    let sections = spec.sections.as_deref().unwrap_or_default();
    for (index, section) in sections.iter().enumerate() {
        if sections[..index].contains(section) {
            let path = format!("sections.{index}");
            review.fault(&path, "a section is listed twice", "list it once");
        }
    }
}

/// YAML takes a colour without quotes for a comment.
pub fn unquoted_accent(spec: &Spec, yaml: &str, review: &mut Review) {
    let mut values = yaml.lines().filter_map(|line| line.strip_prefix("accent:"));
    let colour = values.find_map(|value| {
        value
            .split_whitespace()
            .next()
            .filter(|word| is_colour(word))
    });
    if let Some(colour) = colour
        && spec.accent.is_none()
    {
        let remedy = format!("write it in quotes: \"{colour}\"");
        review.fault(
            "accent",
            "without quotes, a colour is read as a comment",
            &remedy,
        );
    }
}

fn is_colour(text: &str) -> bool {
    let Some(digits) = text.strip_prefix('#') else {
        return false;
    };
    digits.len() == "rrggbb".len() && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
}

fn is_language_tag(text: &str) -> bool {
    !text.is_empty()
        && text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}
