//! Chart text, measured and wrapped without a font at hand.

use unicode_width::UnicodeWidthChar;

use super::geometry::Xy;
use crate::render::escape;

/// As in templates/chart.css.
pub const FONT_SIZE: f64 = 12.0;
pub const LINE_HEIGHT: f64 = 15.0;

/// A little over the advance in Helvetica and Arial.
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

fn width(text: &str) -> f64 {
    width_in_em(text) * FONT_SIZE
}

/// How many of `chars` fit in `room`.
fn fitting(chars: impl Iterator<Item = char>, mut room: f64) -> impl Iterator<Item = char> {
    chars.take_while(move |&c| {
        room -= advance(c) * FONT_SIZE;
        room >= 0.0
    })
}

/// Cuts out the middle, because names that are alike tend to differ at one end.
fn shortened(text: &str, room: f64) -> String {
    if width(text) <= room {
        return text.to_owned();
    }
    let room = room - width("…");
    let head: String = fitting(text.chars(), room * 0.55).collect();
    let tail: usize = fitting(text.chars().rev(), room - width(&head))
        .map(char::len_utf8)
        .sum();
    format!(
        "{}…{}",
        head.trim_end(),
        text[text.len() - tail..].trim_start()
    )
}

/// Where to break `text`, of which `fits` bytes fit: between words if that wastes little, and not inside a number.
fn line_end(text: &str, fits: usize) -> usize {
    let in_number = |c: char| c.is_ascii_digit() || matches!(c, ',' | '.' | '%');
    let (head, tail) = text.split_at(fits);
    let pause = head
        .rfind([' ', '_', '-', '/'])
        .map(|at| at + 1)
        .filter(|&at| at * 3 > fits);
    let before_number = Some(head.trim_end_matches(in_number).len())
        .filter(|&at| at > 0 && tail.starts_with(in_number));
    if tail.starts_with(' ') {
        fits
    } else {
        pause.or(before_number).unwrap_or(fits)
    }
}

#[derive(Debug, Clone)]
pub struct Label {
    pub lines: Vec<String>,
    pub width: f64,
    /// True if some of the text had to go.
    pub shortened: bool,
}

impl Label {
    pub fn new(text: &str, room: f64, most_lines: usize) -> Self {
        let text = escape::plain_line(text);
        let (mut rest, mut lines) = (text.trim(), Vec::new());
        while lines.len() + 1 < most_lines && width(rest) > room {
            let fits: usize = fitting(rest.chars(), room).map(char::len_utf8).sum();
            let (line, after) = rest.split_at(line_end(rest, fits));
            lines.push(line.trim_end().to_owned());
            rest = after.trim_start();
        }
        if !rest.is_empty() {
            lines.push(shortened(rest, room));
        }
        Self {
            width: lines.iter().map(|line| width(line)).fold(0.0, f64::max),
            lines,
            shortened: width(rest) > room,
        }
    }

    pub fn height(&self) -> f64 {
        self.lines.len() as f64 * LINE_HEIGHT
    }

    pub fn size(&self) -> Xy {
        (self.width, self.height())
    }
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
