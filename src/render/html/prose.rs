//! Prose as HTML.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::text::{code, text};
use crate::render::escape::markup;
use crate::report::document::{Alignment, Inline, List, ProseBlock, ProseTable};

/// What an address cannot hold as it is.
const NOT_IN_ADDRESS: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// A `<div>` of this class, or nothing if there is no prose.
pub fn prose(class: &str, prose: &[ProseBlock]) -> String {
    if prose.is_empty() {
        return String::new();
    }
    format!(r#"<div class="{class}">{}</div>"#, blocks(prose))
}

fn blocks(blocks: &[ProseBlock]) -> String {
    blocks.iter().map(block).collect()
}

fn block(block: &ProseBlock) -> String {
    match block {
        ProseBlock::Paragraph(content) => format!("<p>{}</p>\n", inlines(content)),
        ProseBlock::ItemText(content) => inlines(content),
        ProseBlock::Heading { level, content } => {
            format!("<h{level}>{}</h{level}>\n", inlines(content))
        }
        ProseBlock::List(items) => list(items),
        ProseBlock::Quote(quoted) => format!("<blockquote>\n{}</blockquote>\n", blocks(quoted)),
        ProseBlock::Code {
            language,
            code: lines,
        } => format!("<pre>{}</pre>\n", code(lines, language.as_deref())),
        ProseBlock::Table(content) => table(content),
        ProseBlock::Rule => "<hr />\n".to_owned(),
    }
}

fn list(list: &List) -> String {
    let items: String = list.items.iter().map(|blocks| item(blocks)).collect();
    match list.first_number {
        None => format!("<ul>\n{items}</ul>\n"),
        Some(1) => format!("<ol>\n{items}</ol>\n"),
        Some(first) => format!("<ol start=\"{first}\">\n{items}</ol>\n"),
    }
}

fn item(blocks: &[ProseBlock]) -> String {
    let mut html = String::from("<li>");
    for part in blocks {
        let starts_a_line = !matches!(part, ProseBlock::ItemText(_));
        if starts_a_line && !html.ends_with('\n') {
            html.push('\n');
        }
        html.push_str(&block(part));
    }
    html + "</li>\n"
}

fn table(table: &ProseTable) -> String {
    let row = |tag: &str, cells: &[Vec<Inline>]| {
        let cell = |(content, alignment): (&Vec<Inline>, &Alignment)| {
            format!("<{tag}{}>{}</{tag}>", style(*alignment), inlines(content))
        };
        let cells: String = cells.iter().zip(&table.alignments).map(cell).collect();
        format!("<tr>{cells}</tr>")
    };
    let head = row("th", &table.headings);
    let body: String = table
        .rows
        .iter()
        .map(|cells| row("td", cells) + "\n")
        .collect();
    format!("<table><thead>{head}</thead><tbody>\n{body}</tbody></table>\n")
}

fn style(alignment: Alignment) -> &'static str {
    match alignment {
        Alignment::Default => "",
        Alignment::Left => r#" style="text-align: left""#,
        Alignment::Center => r#" style="text-align: center""#,
        Alignment::Right => r#" style="text-align: right""#,
    }
}

fn inlines(inlines: &[Inline]) -> String {
    inlines.iter().map(inline).collect()
}

fn inline(inline: &Inline) -> String {
    match inline {
        Inline::Text(words) => text(words),
        Inline::Emphasis(content) => format!("<em>{}</em>", inlines(content)),
        Inline::Strong(content) => format!("<strong>{}</strong>", inlines(content)),
        Inline::Code(words) => code(words, None),
        Inline::Link {
            address,
            title,
            content,
        } => link(address, title.as_deref(), content),
        Inline::SoftBreak => "\n".to_owned(),
        Inline::LineBreak => "<br />\n".to_owned(),
    }
}

fn link(address: &str, title: Option<&str>, content: &[Inline]) -> String {
    let address = markup(&utf8_percent_encode(address, NOT_IN_ADDRESS).to_string());
    let title = match title {
        Some(title) => format!(r#" title="{}""#, markup(title)),
        None => String::new(),
    };
    format!(r#"<a href="{address}"{title}>{}</a>"#, inlines(content))
}
