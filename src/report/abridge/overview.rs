//! Cuts one table or chart down to an overview.

use crate::report::chart::{Mark, Pen, Plot};
use crate::report::document::{Cell, Figure, Signal, Table, TableKind, Text};
use crate::report::words::vars;
use crate::report::writer::Writer;

/// Enough for a row for each model, or for five years of months.
pub const ROWS: usize = 60;
/// More lines than this cannot be told apart.
pub const MODELS: usize = 8;

/// Why a row is kept, the best reason first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    FailedCheck,
    AmberCheck,
    OfLead,
    InFocus,
    None,
}

/// The rows that matter most, in their own order.
pub fn table(writer: &Writer, table: &Table) -> Table {
    let all = table.rows.len();
    if all <= ROWS {
        return table.clone();
    }
    let mut kept: Vec<usize> = (0..all).collect();
    if table.kind == TableKind::Periods {
        kept.reverse();
    }
    kept.sort_by_cached_key(|&index| claim(writer, &table.rows[index]));
    kept.truncate(ROWS);
    kept.sort_unstable();

    let variables = vars![
        shown = ROWS.to_string(),
        left_out = (all - ROWS).to_string()
    ];
    let mut notes = vec![writer.text("common.abridged_table", variables)];
    notes.extend(table.note.clone());
    Table {
        id: table.id.clone(),
        kind: table.kind,
        label: table.label.clone(),
        caption: table.caption.clone(),
        columns: table.columns.clone(),
        rows: kept
            .iter()
            .map(|&index| table.rows[index].clone())
            .collect(),
        total: table.total.clone(),
        note: writer.sentences(notes),
    }
}

fn claim(writer: &Writer, row: &[Cell]) -> Claim {
    match row.iter().find_map(|cell| cell.signal) {
        Some(Signal::Red | Signal::Grey) => return Claim::FailedCheck,
        Some(Signal::Amber) => return Claim::AmberCheck,
        Some(Signal::Green) | None => {}
    }
    let Some(pointer) = row.iter().find_map(|cell| first_pointer(&cell.text)) else {
        return Claim::None;
    };
    let is_under = |record: &str| {
        pointer
            .strip_prefix(record)
            .is_some_and(|rest| rest.starts_with('/'))
    };
    if is_under(&writer.lead.pointer) {
        Claim::OfLead
    } else if writer
        .focus
        .iter()
        .any(|subject| is_under(&subject.pointer))
    {
        Claim::InFocus
    } else {
        Claim::None
    }
}

fn first_pointer(text: &Text) -> Option<&str> {
    text.pointers().next()
}

/// With the leading model and the first few others. None for a chart of many groups, which would mislead if cut.
pub fn figure(writer: &Writer, figure: &Figure) -> Option<Figure> {
    let lead = writer.pen(&writer.lead.model);
    let others = if matches!(lead, Pen::Model(index) if index < MODELS) {
        MODELS
    } else {
        MODELS - 1
    };
    let is_drawn = |pen: Pen| pen == lead || !matches!(pen, Pen::Model(index) if index >= others);
    if matches!(&figure.chart.plot, Plot::Forest { rows, .. } if rows.len() > ROWS) {
        return None;
    }
    let mut figure = figure.clone();
    match &mut figure.chart.plot {
        Plot::Cartesian { marks, .. } => marks.retain(|mark| pen_of(mark).is_none_or(is_drawn)),
        Plot::Forest { series, rows, .. } => {
            for row in rows {
                let mut pens = series.iter().map(|(_, pen)| *pen);
                row.estimates.retain(|_| pens.next().is_some_and(is_drawn));
            }
            series.retain(|(_, pen)| is_drawn(*pen));
        }
    }
    Some(figure)
}

fn pen_of(mark: &Mark) -> Option<Pen> {
    match mark {
        Mark::Line { pen, .. }
        | Mark::Band { pen, .. }
        | Mark::Points { pen, .. }
        | Mark::Bars { pen, .. }
        | Mark::Note { pen, .. } => Some(*pen),
        Mark::Horizontal(guide) | Mark::Vertical(guide) => Some(guide.pen),
        Mark::Gap { .. } => None,
    }
}
