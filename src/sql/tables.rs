//! The table names that the user gives.

use std::mem::take;

use crate::diagnostic::Diagnostic;

/// The name of a table or view, such as `risk.scores`.
pub struct TableName {
    /// What stands between the dots, without quotes.
    pub parts: Vec<String>,
}

/// Reads `a.b, c` as two tables. Quotes keep a dot or comma inside a part.
pub fn parse(text: &str) -> Result<Vec<TableName>, Diagnostic> {
    let mut tables = Vec::new();
    let mut parts = Vec::new();
    let mut part = String::new();
    let mut open_quote = None;
    // The added comma ends the last name like any other.
    let mut characters = text.chars().chain([',']).peekable();
    while let Some(character) = characters.next() {
        match open_quote {
            Some(quote) if character == quote => {
                let is_doubled = characters.next_if_eq(&quote).is_some();
                if is_doubled {
                    part.push(quote);
                } else {
                    open_quote = None;
                }
            }
            None if matches!(character, '"' | '`') => open_quote = Some(character),
            None if matches!(character, '.' | ',') => {
                parts.push(take(&mut part).trim().to_owned());
                if character == ',' {
                    tables.push(TableName {
                        parts: take(&mut parts),
                    });
                }
            }
            _ => part.push(character),
        }
    }
    let has_empty_part = |table: &TableName| table.parts.iter().any(String::is_empty);
    if open_quote.is_some() || tables.iter().any(has_empty_part) {
        let observation = format!("\"{text}\" is not the name of a table");
        let remedy = "write a name such as scores or risk.scores, with quotes around any part that holds a dot";
        return Err(Diagnostic::new(observation).remedy(remedy));
    }
    Ok(tables)
}
