//! report.md, as GitHub shows it, and its charts.

mod syntax;

use pulldown_cmark::Alignment;

use super::chart::Size;
use super::escape::{self, markdown as text};
use super::svg;
use super::{OutputFile, Theme};
use crate::diagnostic::Result;
use crate::report::document::{
    Block, Callout, Cell, Document, Figure, Section, Signal, Table, Text, Tone,
};
use crate::spec::MarkdownCharts;
use syntax::{code_block, passage, quotation, table_row, table_rule};

/// report.md first, then any charts/*.svg.
pub fn markdown(
    document: &Document,
    theme: &Theme,
    charts: MarkdownCharts,
) -> Result<Vec<OutputFile>> {
    let chart_style = theme
        .chart_style
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    let mut writer = Writer {
        document,
        charts,
        chart_style,
        paragraphs: Vec::new(),
        files: Vec::new(),
    };
    writer.cover();
    for (index, section) in document.sections.iter().enumerate() {
        writer.section(section);
        if index == 0 {
            document
                .sign_off
                .iter()
                .for_each(|table| writer.table(table));
            writer.contents();
        }
    }
    let report = OutputFile {
        path: "report.md".to_owned(),
        bytes: (writer.paragraphs.join("\n\n") + "\n").into_bytes(),
    };
    Ok(std::iter::once(report).chain(writer.files).collect())
}

struct Writer<'a> {
    document: &'a Document,
    charts: MarkdownCharts,
    chart_style: String,
    paragraphs: Vec<String>,
    files: Vec<OutputFile>,
}

fn anchor(id: &str) -> String {
    if id.is_empty() {
        String::new()
    } else {
        format!(r#"<a id="{}"></a>"#, escape::markup(id))
    }
}

fn strong(words: &str) -> String {
    match words.trim() {
        "" => String::new(),
        words => format!("**{}**", text(words)),
    }
}

fn caption(id: &str, label: &str, words: &Text) -> String {
    anchor(id)
        + &if label.is_empty() {
            strong(&words.0)
        } else {
            format!("{} {}", strong(label), text(&words.0))
        }
}

fn cell(cell: &Cell, bold: bool) -> String {
    let shape = match cell.signal {
        Some(Signal::Green) => "● ",
        Some(Signal::Amber) => "▲ ",
        Some(Signal::Red) => "■ ",
        Some(Signal::Grey) => "○ ",
        None => "",
    };
    shape.to_owned()
        + &if bold || cell.strong {
            strong(&cell.text.0)
        } else {
            text(&cell.text.0)
        }
}

impl Writer<'_> {
    fn push(&mut self, paragraph: String) {
        if !paragraph.is_empty() {
            self.paragraphs.push(paragraph);
        }
    }

    fn list(&mut self, items: impl Iterator<Item = String>) {
        self.push(
            items
                .map(|item| format!("- {}", item.trim_end()))
                .collect::<Vec<_>>()
                .join("\n"),
        );
    }

    fn cover(&mut self) {
        let document = self.document;
        self.push(format!("# {}", text(&document.title)));
        self.push(strong(
            document.classification.as_deref().unwrap_or_default(),
        ));
        self.push(text(&document.subtitle.0));
        self.list(
            document
                .cover
                .iter()
                .map(|(label, value)| format!("{}: {}", strong(label), text(value))),
        );
    }

    fn contents(&mut self) {
        let document = self.document;
        let entry = |section: &Section| {
            format!(
                "{}. [{}](#{})",
                section.number,
                text(&section.title),
                section.id
            )
        };
        self.push(format!("## {}", text(&document.labels.contents)));
        self.push(
            document
                .sections
                .iter()
                .map(entry)
                .collect::<Vec<_>>()
                .join("\n"),
        );
    }

    fn section(&mut self, section: &Section) {
        self.push(anchor(&section.id));
        self.push(format!("## {}. {}", section.number, text(&section.title)));
        section.blocks.iter().for_each(|block| self.block(block))
    }

    fn block(&mut self, block: &Block) {
        match block {
            Block::Heading(heading) => self.push(format!("### {}", text(heading))),
            Block::Prose(words) | Block::Lead(words) => self.push(passage(words)),
            Block::KeyFigures(figures) if figures.is_empty() => {}
            Block::KeyFigures(figures) => self.push(
                [
                    table_row(figures.iter().map(|figure| text(&figure.label))),
                    table_rule(figures.iter().map(|_| Alignment::None)),
                    table_row(figures.iter().map(|figure| strong(&figure.value.0))),
                    table_row(figures.iter().map(|figure| text(&figure.note.0))),
                ]
                .join("\n"),
            ),
            Block::Callout(callout) => self.callout(callout),
            Block::Table(table) => self.table(table),
            Block::Figures(figures) => figures.iter().for_each(|figure| self.figure(figure)),
            Block::Code(code) => self.push(code_block(&escape::printable(code))),
            Block::Download => self.push(format!(
                "[{}](results.json)",
                text(&self.document.labels.download)
            )),
        }
    }

    fn callout(&mut self, callout: &Callout) {
        let sign = if callout.tone == Tone::Warning {
            "⚠ "
        } else {
            ""
        };
        let content = format!(
            "{sign}{}\n\n{}",
            strong(&callout.title.0),
            passage(&callout.body)
        );
        self.push(quotation(&content));
    }

    fn table(&mut self, table: &Table) {
        let mut lines = vec![
            table_row(table.columns.iter().map(|column| text(&column.heading))),
            table_rule(table.columns.iter().map(|column| {
                if column.numeric {
                    Alignment::Right
                } else {
                    Alignment::None
                }
            })),
        ];
        lines.extend(
            table
                .rows
                .iter()
                .map(|row| table_row(row.iter().map(|one| cell(one, false)))),
        );
        lines.extend(
            table
                .total
                .iter()
                .map(|row| table_row(row.iter().map(|one| cell(one, true)))),
        );
        self.push(caption(&table.id, &table.label, &table.caption));
        self.push(lines.join("\n"));
        self.push(table.note.iter().map(|note| text(&note.0)).collect());
    }

    fn figure(&mut self, figure: &Figure) {
        self.push(caption(&figure.id, &figure.label, &figure.caption));
        for (index, chart) in svg::draw(figure, Size::Full, Some(&self.chart_style))
            .into_iter()
            .enumerate()
        {
            match self.charts {
                // Inside a block element, Markdown leaves the chart's text alone.
                MarkdownCharts::Inline => self.push(format!("<div>{chart}</div>")),
                MarkdownCharts::Files => {
                    let part = if index == 0 {
                        String::new()
                    } else {
                        format!("-{}", index + 1)
                    };
                    let path = format!("charts/{}-{}{part}.svg", figure.id, figure.kind);
                    // An image's description cannot hold the comment that parts an address.
                    self.push(format!(
                        "![{}]({path})",
                        text(&figure.chart.description).replace("<!---->", "")
                    ));
                    self.files.push(OutputFile {
                        path,
                        bytes: (chart + "\n").into_bytes(),
                    });
                }
            }
        }
        self.push(passage(&figure.reading));
    }
}
