//! Chart text, measured and wrapped without a font at hand.

use unicode_width::UnicodeWidthChar;

use super::geometry::{Xy, xy};
use crate::render::escape;

pub const FONT_SIZE: f64 = 12.0;
/// Notes are bold, and at this size about as wide as other text.
pub const NOTE_FONT_SIZE: f64 = 11.0;
pub const LINE_HEIGHT: f64 = 15.0;
/// How far the baseline lies below the middle of a line: half the height of a capital.
pub const BASELINE_DROP: f64 = 0.35 * FONT_SIZE;

/// A text, broken into lines.
#[derive(Debug, Clone)]
pub struct Label {
    pub lines: Vec<String>,
    pub width: f64,
    /// True if some of the text had to go.
    pub shortened: bool,
}

impl Label {
    pub fn new(text: &str, max_width: f64, max_lines: usize) -> Self {
        let text = escape::plain_line(text);
        let mut rest = text.trim();
        let mut lines = Vec::new();
        while lines.len() + 1 < max_lines && width(rest) > max_width {
            let (line, after) = rest.split_at(line_end(rest, max_width));
            lines.push(line.trim_end().to_owned());
            rest = after.trim_start();
        }
        let shortened = width(rest) > max_width;
        if shortened {
            lines.push(without_middle(rest, max_width));
        } else if !rest.is_empty() {
            lines.push(rest.to_owned());
        }
        Self {
            width: lines.iter().map(|line| width(line)).fold(0.0, f64::max),
            lines,
            shortened,
        }
    }

    pub fn height(&self) -> f64 {
        self.lines.len() as f64 * LINE_HEIGHT
    }

    /// The step from the top left corner to the bottom right.
    pub fn diagonal(&self) -> Xy {
        xy(self.width, self.height())
    }
}

/// A character's width in em: a little over its advance in Helvetica and Arial.
fn advance(c: char) -> f64 {
    match c {
        'i' | 'j' | 'l' | 'I' | 'f' | 't' | ' ' | '.' | ',' | ':' | ';' | '\'' | '|' | '!'
        | '/' => 0.3,
        'r' | '(' | ')' | '[' | ']' | '-' => 0.37,
        'm' | 'w' | 'M' | '%' => 0.9,
        'W' | '@' | '…' | '—' => 1.02,
        'A'..='Z' | '&' => 0.76,
        _ if c.is_ascii() => 0.58,
        'À'..='ɏ' | '−' | '–' if !c.is_uppercase() => 0.62,
        _ => match c.width_cjk() {
            Some(0) | None => 0.0,
            Some(1) => 0.85,
            Some(_) => 1.02,
        },
    }
}

pub fn width_in_em(text: &str) -> f64 {
    text.chars().map(advance).sum()
}

/// In em. Japanese wraps between any two characters.
pub fn widest_word(text: &str) -> f64 {
    let line = escape::plain_line(text);
    let words = line.split(|c: char| c == ' ' || c.width() == Some(2));
    words.map(width_in_em).fold(0.0, f64::max)
}

fn width(text: &str) -> f64 {
    width_in_em(text) * FONT_SIZE
}

/// The length in bytes of as many of `chars` as fit.
fn bytes_that_fit(chars: impl Iterator<Item = char>, max_width: f64) -> usize {
    let mut width_left = max_width;
    let mut bytes = 0;
    for c in chars {
        width_left -= advance(c) * FONT_SIZE;
        if width_left < 0.0 {
            break;
        }
        bytes += c.len_utf8();
    }
    bytes
}

/// Cuts out the middle, because names that are alike tend to differ at one end.
fn without_middle(text: &str, max_width: f64) -> String {
    /// A name is known best by its start.
    const HEAD_SHARE: f64 = 0.55;
    let available = max_width - width("…");
    let head = &text[..bytes_that_fit(text.chars(), available * HEAD_SHARE)];
    let tail_bytes = bytes_that_fit(text.chars().rev(), available - width(head));
    let tail = &text[text.len() - tail_bytes..];
    format!("{}…{}", head.trim_end(), tail.trim_start())
}

/// The byte at which to break `text`: between words if that wastes little, and not inside a number.
fn line_end(text: &str, max_width: f64) -> usize {
    let fits = bytes_that_fit(text.chars(), max_width);
    let (head, tail) = text.split_at(fits);
    if tail.starts_with(' ') {
        return fits;
    }
    if let Some(separator) = head.rfind([' ', '_', '-', '/']) {
        let word_end = separator + 1;
        let fills_a_third = word_end * 3 > fits;
        if fills_a_third {
            return word_end;
        }
    }
    let in_number = |c: char| c.is_ascii_digit() || matches!(c, ',' | '.' | '%');
    let before_number = head.trim_end_matches(in_number);
    if tail.starts_with(in_number) && !before_number.is_empty() {
        return before_number.len();
    }
    fits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_wrap_at_spaces_and_japanese_anywhere() {
        assert_eq!(
            Label::new("gradient boosted trees", 100.0, 2).lines,
            ["gradient boosted", "trees"]
        );
        assert_eq!(
            Label::new("勾配ブースティング", 62.0, 2).lines,
            ["勾配ブース", "ティング"]
        );
        assert_eq!(
            Label::new("利益は11,300,000", 80.0, 2).lines,
            ["利益は", "11,300,000"]
        );
    }

    #[test]
    fn a_shortened_name_keeps_both_ends() {
        let label = Label::new("challenger_with_a_very_long_name_v2", 100.0, 1);
        assert!(label.shortened && label.width <= 100.0);
        assert!(
            label.lines[0].starts_with("chall") && label.lines[0].ends_with("v2"),
            "{label:?}"
        );
    }
}
