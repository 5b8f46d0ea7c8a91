//! A table with the width that each column needs.

use serde::Serialize;

use super::run::{Run, of_inlines, styled};
use crate::render::chart::{widest_word, width_in_em};
use crate::render::palette::MUTED_TEXT;
use crate::render::signal;
use crate::report::document::{Alignment, Cell, Inline, ProseTable, Table};

/// The room between two columns, in em.
const PADDING: f64 = 1.0;
/// A longer word, such as a hash, is broken.
const LONGEST_WORD: f64 = 12.0;
/// A text is not squeezed below this, so that Japanese is not set a character to a line.
const NARROWEST_TEXT: f64 = 6.0;
const NARROWEST_HEADING: f64 = 3.2;
/// A longer text wraps even where there is room.
const LONGEST_LINE: f64 = 40.0;

#[derive(Debug, Clone, Serialize)]
pub struct Grid {
    pub columns: Vec<GridColumn>,
    /// Each as long as `columns`.
    pub rows: Vec<Vec<Vec<Run>>>,
    /// True if the last row is a total.
    pub has_total: bool,
}

#[derive(Debug, Clone, Serialize)]
pub struct GridColumn {
    pub heading: Vec<Run>,
    /// Set to the right, on one line.
    pub numeric: bool,
    /// In em: the room before a text that follows numbers, which would else read as one with them.
    pub indent: f64,
    /// In em, with all that can wrap wrapped.
    pub least: f64,
    /// In em, with nothing wrapped.
    pub most: f64,
}

/// How a grid is set in a given width. Lengths are in points.
#[derive(Debug, Clone, Serialize)]
pub struct Fit {
    pub font_size: f64,
    pub widths: Vec<f64>,
}

impl Grid {
    pub fn of(table: &Table) -> Self {
        let row = |cells: &Vec<Cell>, is_total: bool| {
            cells.iter().map(|cell| cell_runs(cell, is_total)).collect()
        };
        let body = table.rows.iter().map(|cells| row(cells, false));
        let total = table.total.iter().map(|cells| row(cells, true));
        let headings = table
            .columns
            .iter()
            .map(|column| (vec![Run::plain(&column.heading)], column.numeric));
        Self::measured(headings, body.chain(total).collect(), table.total.is_some())
    }

    pub(super) fn of_prose(table: &ProseTable) -> Self {
        let row = |cells: &Vec<Vec<Inline>>| cells.iter().map(|cell| of_inlines(cell)).collect();
        let heading = |(content, alignment): (&Vec<Inline>, &Alignment)| {
            // A heading is repeated on each page, where an accessible PDF allows no link.
            let unlinked = of_inlines(content)
                .into_iter()
                .map(|run| Run { link: None, ..run });
            (unlinked.collect(), *alignment == Alignment::Right)
        };
        let headings = table.headings.iter().zip(&table.alignments).map(heading);
        Self::measured(headings, table.rows.iter().map(row).collect(), false)
    }

    fn measured(
        headings: impl Iterator<Item = (Vec<Run>, bool)>,
        rows: Vec<Vec<Vec<Run>>>,
        has_total: bool,
    ) -> Self {
        let mut columns: Vec<GridColumn> = Vec::new();
        for (index, (heading, numeric)) in headings.enumerate() {
            let above = Extent::of(&heading);
            let mut least = above.squeezed(NARROWEST_HEADING);
            let mut most = above.line.min(LONGEST_WORD);
            for cell in rows.iter().map(|row| Extent::of(&row[index])) {
                least = least.max(if numeric {
                    cell.line
                } else {
                    cell.squeezed(NARROWEST_TEXT)
                });
                most = most.max(cell.line.min(LONGEST_LINE));
            }
            // An empty column is there to be written in.
            if rows.iter().all(|row| row[index].is_empty()) {
                most = LONGEST_WORD;
            }
            let follows_numbers = columns.last().is_some_and(|before| before.numeric);
            let indent = if follows_numbers && !numeric {
                PADDING
            } else {
                0.0
            };
            let around = indent + PADDING;
            columns.push(GridColumn {
                heading,
                numeric,
                indent,
                least: least + around,
                most: most.max(least) + around,
            });
        }
        Self {
            columns,
            rows,
            has_total,
        }
    }

    /// Type shrinks until the table fits. Spare room first unwraps the texts, and then widens every column.
    pub fn fit(&self, width: f64, largest_font: f64) -> Fit {
        let least: f64 = self.columns.iter().map(|column| column.least).sum();
        let most: f64 = self.columns.iter().map(|column| column.most).sum();
        // Word counts in half points.
        let font_size = (2.0 * (width / least).min(largest_font)).floor().max(1.0) / 2.0;
        let unwrapped =
            ((width / font_size - least) / (most - least).max(f64::EPSILON)).clamp(0.0, 1.0);
        let wanted = |column: &GridColumn| column.least + unwrapped * (column.most - column.least);
        let total: f64 = self.columns.iter().map(wanted).sum();
        Fit {
            font_size,
            widths: self
                .columns
                .iter()
                .map(|column| wanted(column) * width / total)
                .collect(),
        }
    }
}

/// The room that some words take, in em.
struct Extent {
    line: f64,
    widest_word: f64,
}

impl Extent {
    fn of(runs: &[Run]) -> Self {
        let text: String = runs.iter().map(|run| run.text.as_str()).collect();
        Self {
            line: width_in_em(&text),
            widest_word: widest_word(&text),
        }
    }

    fn squeezed(&self, narrowest: f64) -> f64 {
        self.widest_word
            .min(LONGEST_WORD)
            .max(self.line.min(narrowest))
    }
}

fn cell_runs(cell: &Cell, is_total: bool) -> Vec<Run> {
    let muted = cell.is_range().then_some(MUTED_TEXT.on_light);
    let style = Run {
        bold: is_total || cell.strong || cell.signal.is_some(),
        colour: cell.signal.map(signal::colour).or(muted),
        ..Run::default()
    };
    let shape = cell
        .signal
        .map(|signal| style.saying(signal::shape(signal)));
    shape
        .into_iter()
        .chain(styled(&cell.text, &style))
        .collect()
}
