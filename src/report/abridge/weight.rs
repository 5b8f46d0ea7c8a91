//! About how many bytes each part of a document adds to a page, erring on the high side.

use crate::report::chart::{ForestRow, MOST_CURVE_TIPS, Mark, Plot, Point, Scale};
use crate::report::document::{Block, Cell, Figure, Inline, ProseBlock, Span, Table, Text};
use crate::results::Results;

/// The tags around a cell, a paragraph or a run of words.
const ELEMENT: usize = 30;
/// A number's citation beside its pointer, and its copy in the page's excerpt of the results.
const CITATION: usize = 80;
/// A sign that markup escapes.
const ESCAPE: usize = 5;
/// A name stands in the page once, and once more in base64.
const NAME_COPIES: usize = 2;
/// A chart's axes and legend, in each of its layouts.
const FRAME: usize = 8000;
const PATH_POINT: usize = 15;
/// A marker or bar, with its interval and the place to hover.
const MARKED_POINT: usize = 350;
/// A stretch of a curve to hover over, and the tags of its text.
const STRETCH: usize = 90;
/// A chart is laid out for a wide and for a narrow screen.
const LAYOUTS: usize = 2;

/// What a page holds whatever it shows: the inputs, the logo and the templates.
pub fn of_recipe(results: &Results) -> usize {
    /// A hash, a size and their keys.
    const INPUT: usize = 110;
    let inputs: usize = results
        .inputs
        .iter()
        .map(|input| INPUT + input.path.len())
        .sum();
    let attached: usize = results
        .attachments
        .iter()
        .map(|file| file.base64.len())
        .sum();
    let spec = serde_json::to_vec(&results.spec).map_or(0, |json| json.len());
    // An attachment is also in use, as the logo or the style.
    (inputs + attached + spec) * 4 / 3 + attached
}

pub fn of_block(block: &Block) -> usize {
    match block {
        Block::Table(table) => of_table(table),
        Block::Figures(figures) => figures.iter().map(of_figure).sum(),
        Block::Prose(prose) | Block::Lead(prose) => of_prose(prose),
        Block::Callout(callout) => of_prose(&callout.body),
        Block::Heading(words) | Block::Code(words) => of_words(words),
        Block::KeyFigures(_) | Block::AttachedResults { .. } => ELEMENT,
    }
}

fn of_words(words: &str) -> usize {
    words.len() + ESCAPE * words.matches(['<', '>', '&', '"', '\'']).count()
}

fn of_text(text: &Text) -> usize {
    let of_span = |span: &Span| match span {
        Span::Words(_) | Span::Link(_) => of_words(span.shown()),
        Span::Number(number) => CITATION + number.pointer.len() + number.shown.len(),
    };
    ELEMENT + text.spans().iter().map(of_span).sum::<usize>()
}

fn of_table(table: &Table) -> usize {
    let of_cell = |cell: &Cell| match cell.text.spans() {
        [Span::Words(name)] => ELEMENT + NAME_COPIES * of_words(name) + ELEMENT,
        _ => of_text(&cell.text),
    };
    let cells = table.rows.iter().chain(&table.total).flatten();
    let frame = of_text(&table.caption)
        + table.note.as_ref().map_or(0, of_text)
        + 2 * ELEMENT * table.columns.len();
    frame + cells.map(of_cell).sum::<usize>()
}

fn of_prose(prose: &[ProseBlock]) -> usize {
    let of_part = |part: &ProseBlock| match part {
        ProseBlock::Paragraph(content)
        | ProseBlock::ItemText(content)
        | ProseBlock::Heading { content, .. } => of_inlines(content),
        ProseBlock::List(list) => list.items.iter().map(|item| of_prose(item)).sum(),
        ProseBlock::Quote(quoted) => of_prose(quoted),
        ProseBlock::Code { code, .. } => of_words(code),
        ProseBlock::Table(table) => table
            .rows
            .iter()
            .flatten()
            .map(|cell| of_inlines(cell))
            .sum(),
        ProseBlock::Rule => ELEMENT,
    };
    prose.iter().map(of_part).sum()
}

fn of_inlines(inlines: &[Inline]) -> usize {
    let of_inline = |inline: &Inline| match inline {
        Inline::Text(text) => of_text(text),
        Inline::Code(code) => of_words(code),
        Inline::Emphasis(content) | Inline::Strong(content) | Inline::Link { content, .. } => {
            of_inlines(content)
        }
        Inline::SoftBreak | Inline::LineBreak => 1,
    };
    ELEMENT + inlines.iter().map(of_inline).sum::<usize>()
}

fn of_figure(figure: &Figure) -> usize {
    let plot: usize = match &figure.chart.plot {
        Plot::Cartesian { x, marks, .. } => {
            of_scale(&x.scale) + marks.iter().map(of_mark).sum::<usize>()
        }
        Plot::Forest { rows, .. } => rows.iter().map(of_forest_row).sum(),
    };
    FRAME + plot + of_text(&figure.caption) + of_prose(&figure.reading)
}

fn of_scale(scale: &Scale) -> usize {
    match scale {
        Scale::Names(names) => names.iter().map(|name| of_words(name)).sum(),
        _ => 0,
    }
}

fn of_mark(mark: &Mark) -> usize {
    match mark {
        Mark::Line { path, tips, .. } => PATH_POINT * path.len() + of_curve_tips(tips),
        Mark::Band { path, .. } => 2 * PATH_POINT * path.len(),
        Mark::Points { points, .. } | Mark::Bars { points, .. } => of_points(points),
        _ => MARKED_POINT,
    }
}

fn of_curve_tips(tips: &[Point]) -> usize {
    let shown = tips.iter().take(MOST_CURVE_TIPS);
    shown.map(|point| STRETCH + of_words(&point.tip)).sum()
}

fn of_forest_row(row: &ForestRow) -> usize {
    MARKED_POINT + LAYOUTS * of_words(&row.label) + of_points(row.estimates.iter().flatten())
}

fn of_points<'a>(points: impl IntoIterator<Item = &'a Point>) -> usize {
    let of_point = |point: &Point| MARKED_POINT + LAYOUTS * of_words(&point.tip);
    points.into_iter().map(of_point).sum()
}
