//! Keeps text as text in each format.

use std::fmt::Write;

/// GitHub links an email address even if it is escaped, but not if this comment parts it.
pub const ADDRESS_BREAK: &str = "<!---->";
/// What starts a formula in a spreadsheet, also in the full-width forms of a Japanese Excel.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// False for what XML forbids, and for the overrides that reverse the text after them.
fn is_printable(c: char) -> bool {
    match c {
        '\n' | '\t' => true,
        '\u{fffe}' | '\u{ffff}' => false,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => false,
        _ => !c.is_control(),
    }
}

/// `text` with nothing that a page or a workbook cannot hold.
pub fn printable(text: &str) -> String {
    if is_plain_ascii(text) {
        return text.to_owned();
    }
    text.chars()
        .filter(|&c| c != '\r')
        .map(|c| {
            if is_printable(c) {
                c
            } else {
                char::REPLACEMENT_CHARACTER
            }
        })
        .collect()
}

/// Nearly every text is, and need not be looked at character by character.
fn is_plain_ascii(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n'))
}

/// The same, on one line.
pub fn plain_line(text: &str) -> String {
    printable(&text.replace(['\n', '\t'], " "))
}

/// One line for an element or a quoted attribute, in HTML or XML.
pub fn markup(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(&plain_line(text)).into_owned()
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
        let before = &text[..at];
        let after = &text[at + c.len_utf8()..];
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' if !after.starts_with(' ') => escaped.push_str("&amp;"),
            ' ' if before.is_empty() && after.starts_with(' ') => escaped.push_str("&#32;"),
            '@' => escaped.extend(["@", ADDRESS_BREAK]),
            _ if is_markdown_syntax(before, c, after) => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Whether `c` could mean something between `before` and `after`. Escaping no more keeps report.md readable.
fn is_markdown_syntax(before: &str, c: char, after: &str) -> bool {
    let ends_word = after.is_empty() || after.starts_with(' ');
    let ends_item_number = || {
        let number = before.trim_start();
        ends_word && !before.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())
    };
    match c {
        '\\' | '`' | '*' | '[' | ']' | '|' | '$' | '~' | '#' => true,
        // Emphasis, except inside a word.
        '_' => {
            !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric))
        }
        // A bullet, a rule or a heading's underline.
        '-' | '+' | '=' => before.trim_start().is_empty() && (ends_word || after.starts_with(c)),
        '.' => ends_with_www(before) || ends_item_number(),
        ')' => ends_item_number(),
        // An address, or the name of an emoji.
        ':' => after.starts_with(|next: char| next == '/' || next.is_ascii_lowercase()),
        // An image, if a link follows.
        '!' => after.is_empty(),
        _ => false,
    }
}

fn ends_with_www(text: &str) -> bool {
    let last_three = text.as_bytes().last_chunk::<3>();
    last_three.is_some_and(|end| end.eq_ignore_ascii_case(b"www"))
}

/// A CSV field that no spreadsheet takes for a formula.
pub fn csv_text(text: &str) -> String {
    let text = plain_line(text);
    if is_formula(&text) {
        format!("'{text}")
    } else {
        text
    }
}

/// Whether a spreadsheet would take this field of a CSV file for a formula.
pub fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(FORMULA_STARTS)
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
    fn markup_holds_no_tag_or_control_character() {
        assert_eq!(markup("a<\"\n\u{1}"), "a&lt;&quot; \u{fffd}");
    }
}
