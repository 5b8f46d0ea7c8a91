//! Sheet names and other texts, cut to what Excel accepts.

use crate::render::escape::plain_line;

// Excel's limits, in UTF-16 units.
const LONGEST_NAME: usize = 31;
/// For the text of a link or the description of a chart.
pub const LONGEST_LABEL: usize = 255;

/// What Excel forbids in a name, and what would need quoting in a link to it.
const NOT_IN_NAME: [char; 10] = ['*', '?', ':', '[', ']', '\\', '/', '\'', '"', '!'];
/// Excel keeps this name for itself.
const RESERVED_NAME: &str = "history";
/// A cut goes back to the last space if that loses fewer bytes than this.
const LONG_WORD: usize = 12;

#[derive(Default)]
pub struct SheetNames {
    /// In lower case.
    taken: Vec<String>,
}

impl SheetNames {
    /// As much of `title` as fits, numbered if another sheet has that name in any case.
    pub fn unique(&mut self, title: &str) -> String {
        let allowed = plain_line(title).replace(NOT_IN_NAME, " ");
        let words: Vec<&str> = allowed.split_whitespace().collect();
        let title = words.join(" ");

        let mut name = cut(&title, LONGEST_NAME).to_owned();
        let mut number = 1;
        while !self.is_free(&name) {
            number += 1;
            let suffix = format!(" {number}");
            let start = cut(&title, LONGEST_NAME - suffix.len());
            name = format!("{start}{suffix}").trim().to_owned();
        }
        self.taken.push(name.to_lowercase());
        name
    }

    fn is_free(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        !name.is_empty() && name != RESERVED_NAME && !self.taken.contains(&name)
    }
}

/// `text` on one line of at most `limit` UTF-16 units.
pub fn fitted(text: &str, limit: usize) -> String {
    cut(&plain_line(text), limit).to_owned()
}

/// At most `limit` UTF-16 units, cut between words unless that would lose much.
fn cut(text: &str, limit: usize) -> &str {
    let Some(overflow) = first_past(text, limit) else {
        return text;
    };
    let (fits, rest) = text.split_at(overflow);
    let end = match fits.rfind(' ') {
        Some(space) if !rest.starts_with(' ') && overflow - space < LONG_WORD => space,
        _ => overflow,
    };
    text[..end].trim_end_matches([',', ' '])
}

/// Where the first character starts that does not fit in `limit` UTF-16 units.
fn first_past(text: &str, limit: usize) -> Option<usize> {
    let mut units = 0;
    for (at, c) in text.char_indices() {
        units += c.len_utf16();
        if units > limit {
            return Some(at);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_valid_name_of_its_own() {
        let mut names = SheetNames::default();
        let titles = [
            "Table 3 Deciles of the boosted model",
            "table 3 deciles of the boosted",
            "'a/b'",
            "",
            "History",
        ];
        let expected = [
            "Table 3 Deciles of the boosted",
            "table 3 deciles of the 2",
            "a b",
            "2",
            "History 2",
        ];
        assert_eq!(titles.map(|title| names.unique(title)), expected);
        assert_eq!(names.unique(&"😀".repeat(40)), "😀".repeat(15));
    }
}
