//! The lines that tools write around a table's rows, and that are no rows.

/// The types of a column in the second line of Orange's files.
const ORANGE_TYPES: [&str; 9] = [
    "continuous",
    "discrete",
    "string",
    "text",
    "time",
    "c",
    "d",
    "s",
    "t",
];
/// The roles in the third line, which may also hold `key=value`.
const ORANGE_ROLES: [&str; 8] = ["class", "meta", "ignore", "weight", "c", "m", "i", "w"];

/// How many of the two `lines` under the header still belong to it.
pub fn lines_under_header(lines: &[&[String]]) -> usize {
    match lines {
        [types, roles] if are_orange_types(types) && are_orange_roles(roles) => 2,
        [first, ..] if is_ruler(&first.concat()) => 1,
        _ => 0,
    }
}

/// A class column may list its values in place of a type.
fn are_orange_types(cells: &[String]) -> bool {
    let is_type = |cell: &String| ORANGE_TYPES.contains(&cell.as_str());
    let is_number = |cell: &String| cell.replace(',', ".").parse::<f64>().is_ok();
    cells.iter().any(is_type) && !cells.iter().any(is_number)
}

fn are_orange_roles(cells: &[String]) -> bool {
    let mut words = cells.iter().flat_map(|cell| cell.split_whitespace());
    words.all(|word| ORANGE_ROLES.contains(&word) || word.contains('='))
}

/// As in `-----+-----`, which database clients and Markdown draw.
fn is_ruler(line: &str) -> bool {
    line.contains("--")
        && line
            .chars()
            .all(|c| matches!(c, '-' | '+' | '|' | ':' | ' '))
}

/// A last line that closes the table.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Footer {
    /// Or the fence that ends a block of Markdown.
    Ruler,
    /// As in psql's `(200 rows)`, in any language.
    RowCount(usize),
}

impl Footer {
    pub fn of(line: &[u8]) -> Option<Self> {
        let line = str::from_utf8(line).ok()?.trim();
        if is_ruler(line) || line == "```" {
            return Some(Self::Ruler);
        }
        let inner = line.strip_prefix('(')?.strip_suffix(')')?;
        let (count, words) = inner.split_at(inner.find(|c: char| !c.is_ascii_digit())?);
        let are_words = words.chars().all(|c| c.is_alphabetic() || c == ' ');
        count.parse().ok().filter(|_| are_words).map(Self::RowCount)
    }
}
