//! The document's blocks, one after the other.

use super::text::{self, bookmark_name, counted_label, paragraph, words};
use super::{TEXT_WIDTH, chart, table, twips};
use crate::render::chart::{Size, lay_out};
use crate::render::flow::{self, Grid, Passage, Run, passages, runs};
use crate::render::palette::MUTED_TEXT;
use crate::render::signal;
use crate::report::document::{
    Block, Callout, Document, Figure, KeyFigure, Section, Signal, Table, Text, Tone,
};

/// In points.
const SIGNING_ROOM: f64 = 28.0;
const INDENT: f64 = 14.0;
/// Narrower than the text, so that it fits under a long verdict.
const FIRST_CHART_WIDTH: f64 = 410.0;
/// Between two charts that stand side by side, as in the style `SideBySide`.
const GUTTER: f64 = 10.0;
/// The list of parts/word/numbering.xml that has bullets. The numbered ones follow it.
const BULLETS: usize = 1;
/// The header's logo has the first.
const FIRST_ID: usize = 2;

pub struct Body {
    pub xml: String,
    /// The first number of each numbered list.
    list_starts: Vec<u64>,
    /// For shapes and bookmarks.
    next_id: usize,
}

/// Where a paragraph stands.
#[derive(Clone, Copy)]
struct Setting<'a> {
    style: &'a str,
    /// The number of lists and quotations around it.
    depth: u8,
}

impl Body {
    pub fn of(document: &Document) -> Self {
        let mut body = Self {
            xml: cover(document),
            list_starts: Vec::new(),
            next_id: FIRST_ID,
        };
        for (index, section) in document.sections.iter().enumerate() {
            if document.opens_appendix(section) {
                body.xml += &paragraph("Part", "", &words(&document.appendix_title));
            }
            body.section(section, index == 0);
            if index == 0 {
                let sign_off = document
                    .sign_off
                    .as_ref()
                    .map(|table| body.table(table, SIGNING_ROOM));
                body.xml.extend(sign_off);
                body.xml += &contents(document);
            }
        }
        body
    }

    /// The `w:num` elements that the numbered lists refer to.
    pub fn numbered_lists(&self) -> String {
        let list = |(start, id): (&u64, usize)| {
            format!(
                r#"<w:num w:numId="{id}"><w:abstractNumId w:val="2"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="{start}"/></w:lvlOverride></w:num>"#
            )
        };
        self.list_starts
            .iter()
            .zip(BULLETS + 1..)
            .map(list)
            .collect()
    }

    fn new_id(&mut self) -> usize {
        self.next_id += 1;
        self.next_id - 1
    }

    /// `content` as a place that links can lead to, unless `id` is empty.
    fn marked(&mut self, id: &str, content: String) -> String {
        if id.is_empty() {
            return content;
        }
        let number = self.new_id();
        format!(
            r#"<w:bookmarkStart w:id="{number}" w:name="{}"/>{content}<w:bookmarkEnd w:id="{number}"/>"#,
            bookmark_name(id)
        )
    }

    fn section(&mut self, section: &Section, is_first: bool) {
        let title = self.marked(&section.id, words(&numbered(section)));
        self.xml += &paragraph("Heading1", "", &title);
        for block in &section.blocks {
            let xml = match block {
                // Page one ends with its chart.
                Block::Heading(heading) if is_first => {
                    paragraph("Heading2", "<w:pageBreakBefore/>", &words(heading))
                }
                Block::Figures(figures) if is_first && figures.len() == 1 => {
                    self.figure(&figures[0], Size::Full, FIRST_CHART_WIDTH)
                }
                _ => self.block(block),
            };
            self.xml += &xml;
        }
    }

    fn block(&mut self, block: &Block) -> String {
        match block {
            Block::Heading(heading) => paragraph("Heading2", "", &words(heading)),
            Block::Prose(prose) => self.prose(&passages(prose), "BodyText"),
            Block::Lead(prose) => self.prose(&passages(prose), "Verdict"),
            Block::KeyFigures(figures) => {
                table::side_by_side(&figures.iter().map(key_figure).collect::<Vec<_>>()) + &gap()
            }
            Block::Callout(callout) => self.callout(callout),
            Block::Table(table) => self.table(table, 0.0),
            Block::Figures(figures) => flow::figure_rows(figures)
                .map(|(row, size)| self.figure_row(row, size))
                .collect(),
            Block::Code(code) => self.prose(&[Passage::code(code)], "BodyText"),
            Block::AttachedResults { .. } => String::new(),
        }
    }

    fn callout(&mut self, callout: &Callout) -> String {
        let style = match callout.tone {
            Tone::Warning => "Warning",
            Tone::Notice | Tone::Author => "Notice",
            Tone::Explanation => "Explanation",
        };
        let mut title: Vec<Run> = runs(&callout.title)
            .into_iter()
            .map(|run| Run { bold: true, ..run })
            .collect();
        if callout.tone == Tone::Warning {
            let colour = Some(signal::colour(Signal::Amber));
            title.insert(
                0,
                Run {
                    colour,
                    ..Run::plain(signal::shape(Signal::Amber))
                },
            );
        }
        let title = self.marked(&callout.id, text::runs(&title));
        [
            paragraph(style, "<w:keepNext/>", &title),
            self.prose(&passages(&callout.body), style),
            gap(),
        ]
        .concat()
    }

    fn caption(&mut self, id: &str, label: &str, caption: &Text) -> String {
        let label = self.marked(id, counted_label(label));
        paragraph("Caption", "", &(label + &text::runs(&runs(caption))))
    }

    fn table(&mut self, table: &Table, row_height: f64) -> String {
        let below = match &table.note {
            Some(note) => paragraph("SmallPrint", "", &text::runs(&runs(note))),
            None => gap(),
        };
        [
            self.caption(&table.id, &table.label, &table.caption),
            table::ruled(&Grid::of(table), row_height),
            below,
        ]
        .concat()
    }

    fn figure_row(&mut self, row: &[Figure], size: Size) -> String {
        if let [only] = row {
            return self.figure(only, size, TEXT_WIDTH);
        }
        let width = TEXT_WIDTH / row.len() as f64 - GUTTER;
        let cells: Vec<String> = row
            .iter()
            .map(|figure| self.figure(figure, size, width))
            .collect();
        table::side_by_side(&cells) + &gap()
    }

    fn figure(&mut self, figure: &Figure, size: Size, width: f64) -> String {
        let mut xml = self.caption(&figure.id, &figure.label, &figure.caption);
        for picture in lay_out(&figure.chart.plot, size) {
            let shapes = chart::chart(
                &picture.without_tips(),
                width,
                &figure.chart.description,
                || self.new_id(),
            );
            xml += &paragraph("Chart", "", &shapes);
        }
        xml + &self.prose(&passages(&figure.reading), "BodyText")
    }

    fn prose(&mut self, passages: &[Passage], style: &str) -> String {
        self.passages(passages, Setting { style, depth: 0 }, None)
    }

    /// The first paragraph is an item of `list`, if one is given.
    fn passages(
        &mut self,
        passages: &[Passage],
        setting: Setting,
        mut list: Option<usize>,
    ) -> String {
        let deeper = Setting {
            depth: setting.depth + 1,
            ..setting
        };
        let mut xml = String::new();
        for passage in passages {
            xml += &match passage {
                Passage::Paragraph { runs } => paragraph(
                    setting.style,
                    &indented(setting.depth, list.take()),
                    &text::runs(runs),
                ),
                Passage::Heading { runs } => paragraph("Heading3", "", &text::runs(runs)),
                Passage::List {
                    first_number,
                    items,
                } => {
                    let list = self.list(*first_number);
                    items
                        .iter()
                        .map(|item| self.passages(item, deeper, Some(list)))
                        .collect()
                }
                Passage::Quote { passages } => self.passages(passages, deeper, None),
                Passage::Code { code } => code
                    .lines()
                    .map(|line| paragraph("Code", "", &words(line)))
                    .collect(),
                Passage::Table { grid } => table::ruled(grid, 0.0) + &gap(),
                Passage::Rule => paragraph("Rule", "", ""),
            };
        }
        xml
    }

    /// The id of a list that counts from `first_number`, or has bullets.
    fn list(&mut self, first_number: Option<u64>) -> usize {
        let Some(first) = first_number else {
            return BULLETS;
        };
        self.list_starts.push(first);
        BULLETS + self.list_starts.len()
    }
}

fn indented(depth: u8, list: Option<usize>) -> String {
    let left = twips(INDENT * f64::from(depth));
    match list {
        Some(id) => format!(
            r#"<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{id}"/></w:numPr><w:ind w:left="{left}" w:hanging="{}"/>"#,
            twips(INDENT)
        ),
        None if depth > 0 => format!(r#"<w:ind w:left="{left}"/>"#),
        None => String::new(),
    }
}

/// Word would join two tables, or two shaded passages, that have no paragraph between them.
fn gap() -> String {
    paragraph("Gap", "", "")
}

fn numbered(section: &Section) -> String {
    format!("{}  {}", section.number, section.title)
}

fn cover(document: &Document) -> String {
    let mut xml = paragraph("Title", "", &words(&document.title));
    xml += &paragraph("Subtitle", "", &text::runs(&runs(&document.subtitle)));
    let fields = document.cover.iter().flat_map(|field| {
        let label = Run {
            colour: Some(MUTED_TEXT.on_light),
            ..Run::plain(&format!("{}\u{a0}", field.label))
        };
        [label, Run::plain(&format!("{}     ", field.value))]
    });
    if !document.cover.is_empty() {
        xml += &paragraph("Cover", "", &text::runs(&fields.collect::<Vec<_>>()));
    }
    xml
}

/// A table of contents without page numbers, which only Word could know. Updating it takes in the reader's headings.
fn contents(document: &Document) -> String {
    let start = r#"<w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:instrText xml:space="preserve"> TOC \o "1-1" \h \n </w:instrText></w:r><w:r><w:fldChar w:fldCharType="separate"/></w:r>"#;
    let end = r#"<w:r><w:fldChar w:fldCharType="end"/></w:r>"#;
    let mut xml = paragraph("TOCHeading", "", &words(&document.contents_title));
    for (section, number) in document.sections.iter().zip(1..) {
        let link = Run {
            link: Some(format!("#{}", section.id)),
            ..Run::plain(&numbered(section))
        };
        let before = if number == 1 { start } else { "" };
        let after = if number == document.sections.len() {
            end
        } else {
            ""
        };
        if document.opens_appendix(section) {
            xml += &paragraph(
                "TOC1",
                "<w:keepNext/>",
                &text::run(
                    &Run {
                        bold: true,
                        ..Run::plain(&document.appendix_title)
                    },
                    None,
                ),
            );
        }
        let keep = if after.is_empty() {
            "<w:keepNext/>"
        } else {
            ""
        };
        xml += &paragraph(
            "TOC1",
            keep,
            &[before, &text::run(&link, None), after].concat(),
        );
    }
    xml
}

fn key_figure(figure: &KeyFigure) -> String {
    [
        paragraph("KeyLabel", "", &words(&figure.label)),
        paragraph("KeyValue", "", &text::runs(&runs(&figure.value.text))),
        paragraph("SmallPrint", "", &text::runs(&runs(&figure.note))),
    ]
    .concat()
}
