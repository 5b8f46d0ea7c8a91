//! The table names that the user gives.

use crate::diagnostic::Diagnostic;

/// Reads `a.b, c` as two tables, each as the parts of its name. Quotes keep a dot or comma inside a part.
pub fn parse(text: &str) -> Result<Vec<Vec<String>>, Diagnostic> {
    let (mut tables, mut parts, mut part, mut quote) =
        (Vec::new(), Vec::new(), String::new(), None);
    let mut characters = text.chars().chain([',']).peekable();
    while let Some(character) = characters.next() {
        match (quote, character) {
            (Some(open), _) if character == open && characters.next_if_eq(&open).is_none() => {
                quote = None
            }
            (None, '"' | '`') => quote = Some(character),
            (None, '.' | ',') => {
                parts.push(std::mem::take(&mut part).trim().to_owned());
                if character == ',' {
                    tables.push(std::mem::take(&mut parts));
                }
            }
            _ => part.push(character),
        }
    }
    if quote.is_some() || tables.iter().flatten().any(String::is_empty) {
        let remedy = "write a name such as scores or risk.scores, with quotes around any part that holds a dot";
        return Err(
            Diagnostic::new(format!("\"{text}\" is not the name of a table")).remedy(remedy),
        );
    }
    Ok(tables)
}
