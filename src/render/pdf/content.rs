//! What templates/report.typ is given: the report as JSON, and its pictures.

use serde_json::{Value, json};

use crate::render::chart::Size;
use crate::render::escape::plain_line;
use crate::render::file::OutputFile;
use crate::render::flow::{self, Grid, Passage, passages, runs};
use crate::render::svg;
use crate::render::theme::Theme;
use crate::report::document::{Block, Document, Figure, KeyFigure, Section, Table};

/// The width of the text on the built-in page, in points.
const TEXT_WIDTH: f64 = 493.0;
const TABLE_FONT_SIZE: f64 = 8.5;

pub struct Content {
    pub json: String,
    pub images: Vec<OutputFile>,
}

impl Content {
    pub fn of(document: &Document, theme: &Theme) -> Self {
        let mut draft = Draft {
            chart_style: &theme.chart_style,
            images: Vec::new(),
        };
        let logo = theme
            .logo
            .as_ref()
            .map(|logo| draft.image(logo.ending(), logo.bytes.clone()));
        let sections: Vec<Value> = document
            .sections
            .iter()
            .map(|section| draft.section(document, section))
            .collect();
        let cover = document.cover.iter().map(
            |field| json!({"label": plain_line(&field.label), "value": plain_line(&field.value)}),
        );
        let report = json!({
            "language": document.language,
            "title": plain_line(&document.title),
            "subtitle": runs(&document.subtitle),
            "classification": document.classification.as_deref().map(plain_line),
            "logo": logo,
            "brand": theme.brand(),
            "accent": theme.accent_on_light(),
            "cover": cover.collect::<Value>(),
            "sign_off": document.sign_off.as_ref().map(table),
            "contents": document.contents_title,
            "sections": sections,
        });
        Self {
            json: report.to_string(),
            images: draft.images,
        }
    }

    /// All that holds words, charts too.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let drawings = self
            .images
            .iter()
            .filter_map(|image| str::from_utf8(&image.bytes).ok());
        drawings.chain([self.json.as_str()])
    }
}

struct Draft<'a> {
    chart_style: &'a str,
    images: Vec<OutputFile>,
}

impl Draft<'_> {
    /// Keeps a picture, and gives its path.
    fn image(&mut self, ending: &str, bytes: Vec<u8>) -> String {
        let path = format!("image-{}.{ending}", self.images.len() + 1);
        self.images.push(OutputFile::new(path.clone(), bytes));
        path
    }

    fn section(&mut self, document: &Document, section: &Section) -> Value {
        let blocks: Vec<Value> = section
            .blocks
            .iter()
            .flat_map(|block| self.block(block))
            .collect();
        json!({
            "id": section.id,
            "number": section.number,
            "title": plain_line(&section.title),
            "appendix": document.opens_appendix(section).then_some(&document.appendix_title),
            "blocks": blocks,
        })
    }

    fn block(&mut self, block: &Block) -> Vec<Value> {
        let one = match block {
            Block::Heading(heading) => json!({"kind": "heading", "text": plain_line(heading)}),
            Block::Prose(prose) => json!({"kind": "prose", "passages": passages(prose)}),
            Block::Lead(prose) => json!({"kind": "lead", "passages": passages(prose)}),
            Block::KeyFigures(figures) => {
                json!({"kind": "key_figures", "figures": figures.iter().map(key_figure).collect::<Value>()})
            }
            Block::Callout(callout) => json!({
                "kind": "callout",
                "id": callout.id,
                "tone": callout.tone,
                "title": runs(&callout.title),
                "passages": passages(&callout.body),
            }),
            Block::Table(content) => table(content),
            Block::Code(code) => json!({"kind": "listing", "passages": [Passage::code(code)]}),
            Block::Figures(figures) => {
                return flow::figure_rows(figures)
                    .map(|(row, size)| self.figure_row(row, size))
                    .collect();
            }
            Block::AttachedResults { .. } => return Vec::new(),
        };
        vec![one]
    }

    fn figure_row(&mut self, row: &[Figure], size: Size) -> Value {
        let figures: Value = row.iter().map(|figure| self.figure(figure, size)).collect();
        json!({"kind": "figures", "figures": figures})
    }

    fn figure(&mut self, figure: &Figure, size: Size) -> Value {
        let panels = svg::draw_for_print(figure, size, self.chart_style);
        let images: Value = panels
            .into_iter()
            .map(|panel| self.image("svg", panel.into_bytes()))
            .collect();
        json!({
            "id": figure.id,
            "label": figure.label,
            "caption": runs(&figure.caption),
            "description": plain_line(&figure.chart.description),
            "images": images,
            "reading": passages(&figure.reading),
        })
    }
}

fn key_figure(figure: &KeyFigure) -> Value {
    json!({"label": plain_line(&figure.label), "value": runs(&figure.value.text), "note": runs(&figure.note)})
}

fn table(table: &Table) -> Value {
    let grid = Grid::of(table);
    json!({
        "kind": "table",
        "id": table.id,
        "label": table.label,
        "caption": runs(&table.caption),
        "fit": grid.fit(TEXT_WIDTH, TABLE_FONT_SIZE),
        "grid": grid,
        "note": table.note.as_ref().map(runs),
    })
}
