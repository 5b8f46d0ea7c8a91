//! report.md, as GitHub shows it, and its charts.

mod prose;
mod syntax;

use super::chart::Size;
use super::escape::{self, ADDRESS_BREAK};
use super::file::OutputFile;
use super::theme::Theme;
use super::{signal, svg};
use crate::report::document::{
    Alignment, Block, Callout, Cell, Column, CoverField, Document, Figure, KeyFigure, Section,
    Table, Text, Tone,
};
use crate::spec::MarkdownCharts;
use prose::prose;
use syntax::{anchor, code_block, quotation, strong, text};

/// report.md first, then any charts/*.svg.
pub fn markdown(document: &Document, theme: &Theme, charts: MarkdownCharts) -> Vec<OutputFile> {
    let style_words: Vec<&str> = theme.chart_style.split_whitespace().collect();
    let mut draft = Draft {
        charts,
        chart_style: style_words.join(" "),
        paragraphs: Vec::new(),
        chart_files: Vec::new(),
    };
    draft.cover(document);
    if let Some((page_one, others)) = document.sections.split_first() {
        draft.section(page_one);
        if let Some(sign_off) = &document.sign_off {
            draft.table(sign_off);
        }
        draft.contents(document);
        for section in others {
            if document.opens_appendix(section) {
                draft.push(format!("# {}", escape::markdown(&document.appendix_title)));
            }
            draft.section(section);
        }
    }
    let mut files = vec![OutputFile::new(
        "report.md",
        draft.paragraphs.join("\n\n") + "\n",
    )];
    files.extend(draft.chart_files);
    files
}

/// The report as far as it is written.
struct Draft {
    charts: MarkdownCharts,
    /// On one line, as each chart is.
    chart_style: String,
    paragraphs: Vec<String>,
    chart_files: Vec<OutputFile>,
}

impl Draft {
    fn push(&mut self, paragraph: String) {
        if !paragraph.is_empty() {
            self.paragraphs.push(paragraph);
        }
    }

    fn push_lines(&mut self, lines: impl Iterator<Item = String>) {
        self.push(lines.collect::<Vec<_>>().join("\n"));
    }

    fn cover(&mut self, document: &Document) {
        self.push(format!("# {}", escape::markdown(&document.title)));
        if let Some(classification) = &document.classification {
            self.push(strong(classification));
        }
        self.push(text(&document.subtitle));
        let item = |field: &CoverField| {
            let line = format!(
                "{}: {}",
                strong(&field.label),
                escape::markdown(&field.value)
            );
            syntax::list_item("- ", &line)
        };
        self.push_lines(document.cover.iter().map(item));
    }

    fn contents(&mut self, document: &Document) {
        self.push(format!("## {}", escape::markdown(&document.contents_title)));
        let entry = |section: &Section| {
            let title = escape::markdown(&section.title);
            format!("{}. [{title}](#{})", section.number, section.id)
        };
        self.push_lines(document.sections.iter().map(entry));
    }

    fn section(&mut self, section: &Section) {
        self.push(anchor(&section.id));
        self.push(format!(
            "## {}. {}",
            section.number,
            escape::markdown(&section.title)
        ));
        for block in &section.blocks {
            self.block(block);
        }
    }

    fn block(&mut self, block: &Block) {
        match block {
            Block::Heading(heading) => self.push(format!("### {}", escape::markdown(heading))),
            Block::Prose(words) | Block::Lead(words) => self.push(prose(words)),
            Block::KeyFigures(figures) => self.push(key_figures(figures)),
            Block::Callout(content) => {
                self.push(anchor(&content.id));
                self.push(callout(content));
            }
            Block::Table(table) => self.table(table),
            Block::Figures(figures) => figures.iter().for_each(|figure| self.figure(figure)),
            Block::Code(code) => self.push(code_block(code)),
            Block::AttachedResults { label } => {
                self.push(format!("[{}](results.json)", escape::markdown(label)));
            }
        }
    }

    fn table(&mut self, table: &Table) {
        let headings = table
            .columns
            .iter()
            .map(|column| escape::markdown(&column.heading));
        let alignments: Vec<Alignment> = table.columns.iter().map(alignment).collect();
        let mut rows: Vec<Vec<String>> = Vec::new();
        for row in &table.rows {
            rows.push(row.iter().map(|one| cell(one, one.strong)).collect());
        }
        if let Some(total) = &table.total {
            rows.push(total.iter().map(|one| cell(one, true)).collect());
        }
        self.push(caption(&table.id, &table.label, &table.caption));
        self.push(syntax::table(headings.collect(), &alignments, rows));
        if let Some(note) = &table.note {
            self.push(text(note));
        }
    }

    fn figure(&mut self, figure: &Figure) {
        self.push(caption(&figure.id, &figure.label, &figure.caption));
        let panels = svg::draw(figure, Size::Full, Some(&self.chart_style));
        for (panel, number) in panels.into_iter().zip(1..) {
            match self.charts {
                // Inside a block element, Markdown leaves the chart's text alone.
                MarkdownCharts::Inline => self.push(format!("<div>{panel}</div>")),
                MarkdownCharts::Files => {
                    let path = chart_path(figure, number);
                    // An image's description cannot hold a comment.
                    let description =
                        escape::markdown(&figure.chart.description).replace(ADDRESS_BREAK, "");
                    self.push(format!("![{description}]({path})"));
                    self.chart_files.push(OutputFile::new(path, panel + "\n"));
                }
            }
        }
        self.push(prose(&figure.reading));
    }
}

fn chart_path(figure: &Figure, panel: usize) -> String {
    let stem = format!("charts/{}-{}", figure.id, figure.kind);
    match panel {
        1 => format!("{stem}.svg"),
        _ => format!("{stem}-{panel}.svg"),
    }
}

fn caption(id: &str, label: &str, words: &Text) -> String {
    let anchor = anchor(id);
    if label.is_empty() {
        format!("{anchor}{}", strong(&words.plain()))
    } else {
        format!("{anchor}{} {}", strong(label), text(words))
    }
}

fn key_figures(figures: &[KeyFigure]) -> String {
    if figures.is_empty() {
        return String::new();
    }
    let labels = figures.iter().map(|figure| escape::markdown(&figure.label));
    let values = figures
        .iter()
        .map(|figure| strong(&figure.value.text.plain()));
    let notes = figures.iter().map(|figure| text(&figure.note));
    let alignments = vec![Alignment::Default; figures.len()];
    syntax::table(
        labels.collect(),
        &alignments,
        [values.collect(), notes.collect()],
    )
}

fn callout(callout: &Callout) -> String {
    let sign = if callout.tone == Tone::Warning {
        "⚠ "
    } else {
        ""
    };
    let title = strong(&callout.title.plain());
    quotation(&format!("{sign}{title}\n\n{}", prose(&callout.body)))
}

fn alignment(column: &Column) -> Alignment {
    if column.numeric {
        Alignment::Right
    } else {
        Alignment::Default
    }
}

fn cell(cell: &Cell, is_strong: bool) -> String {
    let shape = cell.signal.map_or("", signal::shape);
    let words = if is_strong {
        strong(&cell.text.plain())
    } else {
        text(&cell.text)
    };
    format!("{shape}{words}")
}
