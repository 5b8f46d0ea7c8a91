//! Sheet names that Excel accepts.

use crate::render::escape::plain_line;

/// In UTF-16 units.
const LONGEST: usize = 31;

#[derive(Default)]
pub struct SheetNames {
    taken: Vec<String>,
}

impl SheetNames {
    /// As much of `title` as fits, numbered if another sheet has that name in any case.
    pub fn unique(&mut self, title: &str) -> String {
        let title =
            plain_line(title).replace(['*', '?', ':', '[', ']', '\\', '/', '\'', '"', '!'], " ");
        let title = title.split_whitespace().collect::<Vec<_>>().join(" ");
        let candidate = |attempt: usize| {
            let suffix = if attempt == 1 {
                String::new()
            } else {
                format!(" {attempt}")
            };
            format!("{}{suffix}", cut(&title, LONGEST - suffix.len()))
                .trim()
                .to_owned()
        };
        // Excel keeps "History" for itself.
        let is_free = |name: &String| {
            !["", "history"].contains(&&*name.to_lowercase())
                && !self.taken.contains(&name.to_lowercase())
        };
        let name = (1..).map(candidate).find(is_free).unwrap_or_default();
        self.taken.push(name.to_lowercase());
        name
    }
}

/// At most `room` UTF-16 units, cut between words unless that would lose much.
pub fn cut(title: &str, mut room: usize) -> &str {
    let overflow = title.char_indices().find(|(_, c)| {
        room.checked_sub(c.len_utf16())
            .map(|left| room = left)
            .is_none()
    });
    let Some((end, next)) = overflow else {
        return title;
    };
    let pause = title[..end]
        .rfind(' ')
        .filter(|&pause| next != ' ' && end - pause < 12);
    title[..pause.unwrap_or(end)].trim_end_matches([',', ' '])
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
