//! Markdown's constructs. What they hold is Markdown already, unless it is code, a `Text` or called `words`.

use crate::render::escape;
use crate::report::document::{Alignment, Span, Text};

/// The fewest backticks that fence a block of code.
const SHORTEST_FENCE: usize = 3;

pub fn text(text: &Text) -> String {
    // Words are escaped together, since what is markup depends on what stands beside it.
    let is_link = |span: &Span| matches!(span, Span::Link(_));
    let stretches = text.spans().chunk_by(|a, b| !is_link(a) && !is_link(b));
    let stretch = |spans: &[Span]| match spans {
        [Span::Link(link)] => format!("[{}](#{})", escape::markdown(&link.words), link.target),
        _ => escape::markdown(&spans.iter().map(Span::shown).collect::<String>()),
    };
    stretches.map(stretch).collect()
}

pub fn strong(words: &str) -> String {
    match words.trim() {
        "" => String::new(),
        words => format!("**{}**", escape::markdown(words)),
    }
}

/// A link target, or nothing for an empty `id`.
pub fn anchor(id: &str) -> String {
    if id.is_empty() {
        String::new()
    } else {
        format!(r#"<a id="{}"></a>"#, escape::markup(id))
    }
}

pub fn link(content: &str, address: &str) -> String {
    let address = escape::plain_line(address)
        .replace('\\', "%5C")
        .replace('<', "%3C")
        .replace('>', "%3E")
        .replace('&', "&amp;");
    format!("[{content}](<{address}>)")
}

pub fn table(
    headings: Vec<String>,
    alignments: &[Alignment],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let dashes = |alignment: &Alignment| match alignment {
        Alignment::Default => "---".to_owned(),
        Alignment::Left => ":---".to_owned(),
        Alignment::Center => ":---:".to_owned(),
        Alignment::Right => "---:".to_owned(),
    };
    let rule = alignments.iter().map(dashes).collect();
    let lines: Vec<String> = [headings, rule]
        .into_iter()
        .chain(rows)
        .map(|cells| format!("| {} |", cells.join(" | ")))
        .collect();
    lines.join("\n")
}

pub fn code_block(code: &str) -> String {
    let code = escape::printable(code);
    let fence = fence(&code, SHORTEST_FENCE);
    format!("{fence}\n{}\n{fence}", code.trim_end_matches('\n'))
}

pub fn code_span(code: &str) -> String {
    let code = escape::printable(code).replace('\n', " ");
    let fence = fence(&code, 1);
    let space = if code.contains('`') { " " } else { "" };
    format!("{fence}{space}{code}{space}{fence}")
}

pub fn quotation(content: &str) -> String {
    indented(content, "> ", "> ")
}

pub fn list_item(marker: &str, content: &str) -> String {
    indented(content, marker, &" ".repeat(marker.len()))
}

/// More backticks than `code` has in a row.
fn fence(code: &str, least: usize) -> String {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest_run + 1))
}

fn indented(content: &str, first: &str, others: &str) -> String {
    let indents = std::iter::once(first).chain(std::iter::repeat(others));
    let lines: Vec<String> = indents
        .zip(content.trim_matches('\n').split('\n'))
        .map(|(indent, line)| format!("{indent}{line}").trim_end().to_owned())
        .collect();
    lines.join("\n")
}
