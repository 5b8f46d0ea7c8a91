//! Keeps text as text in each format.

use std::fmt::Write;

use crate::report::document::{Piece, Text};

/// False for what XML forbids, and for the overrides that reverse the text after them.
fn is_printable(c: char) -> bool {
    matches!(c, '\n' | '\t')
        || !(c.is_control()
            || matches!(c, '\u{fffe}' | '\u{ffff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'))
}

/// `text` with nothing that a page or a workbook cannot hold.
pub fn printable(text: &str) -> String {
    text.chars()
        .filter(|&c| c != '\r')
        .map(|c| if is_printable(c) { c } else { '\u{fffd}' })
        .collect()
}

/// What a reader sees of `text`, on one line and with no ties.
pub fn plain_line(text: &str) -> String {
    printable(&Text(text.replace(['\n', '\t'], " ")).plain())
}

/// One line for an element or a quoted attribute, in HTML or XML.
pub fn markup(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(&plain_line(text)).into_owned()
}

/// HTML in which each tied number names its place in the results.
pub fn tied_html(text: &str) -> String {
    let piece = |piece| match piece {
        Piece::Words(words) => markup(words),
        Piece::Number { pointer, shown } => format!(
            r#"<data value="{}">{}</data>"#,
            markup(pointer),
            markup(shown)
        ),
    };
    Text::pieces(text).map(piece).collect()
}

/// A quoted CSS string that can end neither itself nor its `<style>`.
pub fn css_string(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in plain_line(text).chars() {
        if c.is_ascii_punctuation() {
            let _ = write!(quoted, "\\{:x} ", u32::from(c));
        } else {
            quoted.push(c);
        }
    }
    quoted + "\""
}

/// One line of Markdown that starts no markup, link or formula, in CommonMark or on GitHub.
pub fn markdown(text: &str) -> String {
    let text = plain_line(text);
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let ends_marker = || after.is_empty() || after.starts_with(' ');
        let special = match c {
            '\\' | '`' | '*' | '[' | ']' | '|' | '$' | '~' | '#' => true,
            '_' => {
                !(before.ends_with(char::is_alphanumeric)
                    && after.starts_with(char::is_alphanumeric))
            }
            '-' | '+' | '=' => {
                before.trim_start().is_empty() && (ends_marker() || after.starts_with(c))
            }
            '.' if before
                .get(at.saturating_sub(3)..)
                .is_some_and(|end| end.eq_ignore_ascii_case("www")) =>
            {
                true
            }
            '.' | ')' => {
                at > 0
                    && ends_marker()
                    && before
                        .trim_start()
                        .bytes()
                        .all(|byte| byte.is_ascii_digit())
            }
            ':' => after.starts_with(|next: char| next == '/' || next.is_ascii_lowercase()),
            '!' => after.is_empty(),
            _ => false,
        };
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' if !after.starts_with(' ') => escaped.push_str("&amp;"),
            ' ' if at == 0 && after.starts_with(' ') => escaped.push_str("&#32;"),
            // GitHub links an address even if it is escaped, but not if a comment parts it.
            '@' => escaped.push_str("@<!---->"),
            _ if special => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// A CSV field that no spreadsheet takes for a formula.
pub fn csv_text(text: &str) -> String {
    let text = plain_line(text);
    let formula = text
        .trim_start()
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if formula { format!("'{text}") } else { text }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    use super::*;

    proptest! {
        #[test]
        fn markdown_reads_back_as_the_same_text(text in r"[-+=#*_`~|$<>&@!:/.()\[\]\\ 1aw;é]{1,12}") {
            let mut read = String::new();
            for event in Parser::new_ext(&markdown(&text), Options::all() - Options::ENABLE_SMART_PUNCTUATION - Options::ENABLE_DEFINITION_LIST) {
                match event {
                    Event::Text(words) => read.push_str(&words),
                    Event::InlineHtml(comment) => prop_assert_eq!(&*comment, "<!---->"),
                    other => prop_assert!(matches!(other, Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph))),
                }
            }
            prop_assert_eq!(read.trim(), text.trim());
        }
    }

    #[test]
    fn markdown_leaves_ordinary_text_readable() {
        assert_eq!(
            markdown("model_v2: -0.5 (R & D), 10.5%"),
            "model_v2: -0.5 (R & D), 10.5%"
        );
        assert_eq!(
            markdown("https://www.example.com"),
            r"https\://www\.example.com"
        );
    }

    #[test]
    fn a_css_string_cannot_be_closed() {
        assert_eq!(css_string("a\"\n</"), r#""a\22  \3c \2f ""#);
    }

    #[test]
    fn a_tie_is_an_element_in_text_and_plain_in_an_attribute() {
        let text = "a<\u{f8f0}/auc\u{f8f1}<0.1\u{f8f2}\u{1}";
        assert_eq!(
            tied_html(text),
            "a&lt;<data value=\"/auc\">&lt;0.1</data>\u{fffd}"
        );
        assert_eq!(markup(text), "a&lt;&lt;0.1\u{fffd}");
    }
}
