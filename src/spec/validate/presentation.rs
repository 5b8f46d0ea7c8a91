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
