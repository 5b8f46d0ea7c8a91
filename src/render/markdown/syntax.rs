//! Markdown's constructs, and prose written back in them.
//!
//! Not pulldown-cmark-to-cmark: its escaping cannot be replaced, and GitHub finds links and formulas in more places
//! than CommonMark does.

use pulldown_cmark::{Alignment, Event, Tag};

use crate::render::{escape, prose};
use crate::report::document::Prose;

pub fn passage(words: &Prose) -> String {
    children(&mut prose::prepared(words, escape::markdown))
        .trim_matches('\n')
        .to_owned()
}

pub fn table_row(cells: impl IntoIterator<Item = String>) -> String {
    format!("| {} |", cells.into_iter().collect::<Vec<_>>().join(" | "))
}

/// The line under a table's headings.
pub fn table_rule(columns: impl IntoIterator<Item = Alignment>) -> String {
    let dashes = |alignment| match alignment {
        Alignment::None => "---",
        Alignment::Left => ":---",
        Alignment::Center => ":---:",
        Alignment::Right => "---:",
    };
    table_row(
        columns
            .into_iter()
            .map(|alignment| dashes(alignment).to_owned()),
    )
}

pub fn code_block(code: &str) -> String {
    let fence = fence(code, 3);
    format!("{fence}\n{}\n{fence}", code.trim_end_matches('\n'))
}

pub fn quotation(content: &str) -> String {
    indented(content, "> ", "> ")
}

/// More backticks than `code` has in a row.
fn fence(code: &str, least: usize) -> String {
    "`".repeat(
        code.split(|c| c != '`')
            .map(|run| run.len() + 1)
            .fold(least, usize::max),
    )
}

fn indented(content: &str, first: &str, others: &str) -> String {
    let line = |(index, line): (usize, &str)| {
        format!("{}{line}", if index == 0 { first } else { others })
            .trim_end()
            .to_owned()
    };
    content
        .trim_matches('\n')
        .split('\n')
        .enumerate()
        .map(line)
        .collect::<Vec<_>>()
        .join("\n")
}

type Events<'a> = dyn Iterator<Item = Event<'static>> + 'a;

/// Each event or element up to the end of the one that is open.
fn parts(events: &mut Events<'_>) -> Vec<String> {
    let mut parts = Vec::new();
    while let Some(event) = events.next() {
        parts.push(match event {
            Event::End(_) => break,
            Event::Start(tag) => element(tag, events),
            // Escaped already, or the content of a code block.
            Event::InlineHtml(text) | Event::Text(text) => text.into_string(),
            Event::Code(code) => {
                let (fence, space) = (fence(&code, 1), if code.contains('`') { " " } else { "" });
                format!("{fence}{space}{}{space}{fence}", code.replace('\n', " "))
            }
            Event::SoftBreak => "\n".to_owned(),
            Event::HardBreak => "\\\n".to_owned(),
            Event::Rule => "\n***\n".to_owned(),
            _ => String::new(),
        });
    }
    parts
}

/// A block has a line break on each side, so two of them have an empty line between.
fn children(events: &mut Events<'_>) -> String {
    parts(events).concat()
}

fn element(tag: Tag<'_>, events: &mut Events<'_>) -> String {
    let block = |content: String| format!("\n{content}\n");
    match tag {
        Tag::Paragraph => block(children(events)),
        Tag::Heading { level, .. } => block(format!(
            "{} {}",
            "#".repeat(level as usize),
            children(events).replace('\n', " ")
        )),
        Tag::BlockQuote(_) => block(quotation(&children(events))),
        Tag::CodeBlock(_) => block(code_block(&children(events))),
        Tag::List(start) => block(list(start, &parts(events))),
        Tag::Table(columns) => {
            let mut rows = parts(events);
            rows.insert(rows.len().min(1), table_rule(columns));
            block(rows.join("\n"))
        }
        Tag::TableHead | Tag::TableRow => table_row(parts(events)),
        // A bar ends a cell even inside code.
        Tag::TableCell => children(events).replace("\\|", "|").replace('|', "\\|"),
        Tag::Emphasis => format!("*{}*", children(events)),
        Tag::Strong => format!("**{}**", children(events)),
        Tag::Strikethrough => format!("~~{}~~", children(events)),
        Tag::Link { dest_url, .. } => {
            let address = dest_url
                .replace('\\', "%5C")
                .replace('<', "%3C")
                .replace('>', "%3E")
                .replace('&', "&amp;");
            format!("[{}](<{}>)", children(events), escape::plain_line(&address))
        }
        _ => children(events),
    }
}

fn list(start: Option<u64>, items: &[String]) -> String {
    let item = |(index, content): (u64, &String)| {
        let marker = start.map_or("- ".to_owned(), |start| format!("{}. ", start + index));
        indented(content, &marker, &" ".repeat(marker.len()))
    };
    let is_loose = items.iter().any(|content| content.starts_with('\n'));
    (0..)
        .zip(items)
        .map(item)
        .collect::<Vec<_>>()
        .join(if is_loose { "\n\n" } else { "\n" })
}
