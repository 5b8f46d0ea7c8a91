//! How the grades of the same ids changed, within the calibration section.

use crate::report::at::{At, at};
use crate::report::document::{Block, TableKind};
use crate::report::format::Style::*;
use crate::report::format::{cite, show};
use crate::report::words::vars;
use crate::report::writer::Writer;
use crate::results::GradeMoves;

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let results = &writer.results;
    let mut blocks = Vec::new();
    for moves in at!(results.grade_moves).items() {
        let variables = vars![
            model = &moves.model,
            reference = &moves.reference,
            sample = &moves.sample,
            count = show!(moves.rows, Count),
            any_other = moves.only_in_reference + moves.only_in_sample > 0,
            gone = show!(moves.only_in_reference, Count),
            new = show!(moves.only_in_sample, Count),
            same = show!(moves.same, Percent),
            riskier = show!(moves.riskier, Percent),
            safer = show!(moves.safer, Percent),
        ];
        blocks.extend([
            writer.paragraph("grades.migration_reading", variables),
            matrix(writer, &moves),
        ]);
    }
    blocks
}

fn matrix(writer: &Writer, moves: &At<GradeMoves>) -> Block {
    let results = &writer.results;
    let rows: Vec<usize> = (0..moves.grades.len()).collect();
    let caption = writer.text(
        "grades.migration_table",
        vars![reference = &moves.reference, sample = &moves.sample],
    );
    let model = writer.many_models().then_some(&moves.model);
    let mut table = writer
        .table(
            TableKind::Migration,
            writer.caption_naming(caption, model, None),
            &rows,
        )
        .text("earlier_grade", |&row| {
            writer.group_name(&moves.grades[row])
        })
        .number("rows", |&row| cite(&at!(moves.rows_from).item(row), Count));
    for (column, grade) in moves.grades.iter().enumerate() {
        table = table.number_under(&writer.group_name(grade), |&row| {
            let cell = at!(results.migrations).item(moves.first_cell + row * rows.len() + column);
            show!(cell.share, Percent).strong_if(row == column)
        });
    }
    table
        .note(writer.text("grades.migration_note", vars![]))
        .block()
}
