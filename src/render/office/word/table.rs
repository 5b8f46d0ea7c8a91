//! Tables in WordprocessingML.

use super::text::{paragraph, run};
use super::{TEXT_WIDTH, twips};
use crate::render::flow::{Grid, Run};

const FONT_SIZE: f64 = 8.5;
/// A table with more rows than this may run over a page break.
const MOST_ROWS_KEPT_TOGETHER: usize = 12;

/// A table whose heading is repeated on every page. Its rows are at least `row_height` points tall.
pub fn ruled(grid: &Grid, row_height: f64) -> String {
    let fit = grid.fit(TEXT_WIDTH, FONT_SIZE);
    let font_size = (fit.font_size < FONT_SIZE).then_some(fit.font_size);
    let cells = |style: &str, keeps_with_next: bool, cells: &mut dyn Iterator<Item = &Vec<Run>>| {
        let keep = if keeps_with_next { "<w:keepNext/>" } else { "" };
        let contents = cells.zip(&grid.columns).map(|(runs, column)| {
            let alignment = if column.numeric {
                r#"<w:jc w:val="right"/>"#.to_owned()
            } else {
                format!(
                    r#"<w:ind w:left="{}"/>"#,
                    twips(column.indent * fit.font_size)
                )
            };
            let content: String = runs.iter().map(|one| run(one, font_size)).collect();
            paragraph(style, &[keep, &alignment].concat(), &content)
        });
        contents.collect::<Vec<_>>()
    };

    let headings = cells(
        "TableHeading",
        true,
        &mut grid.columns.iter().map(|column| &column.heading),
    );
    let mut rows = row("<w:tblHeader/>", &headings, &fit.widths);
    let height = format!(r#"<w:trHeight w:val="{}"/>"#, twips(row_height));
    let is_short = grid.rows.len() <= MOST_ROWS_KEPT_TOGETHER;
    for (content, number) in grid.rows.iter().zip(1..) {
        let keeps_with_next = is_short && number < grid.rows.len();
        rows += &row(
            &height,
            &cells("TableText", keeps_with_next, &mut content.iter()),
            &fit.widths,
        );
    }
    table("Ruled", grid.has_total, &fit.widths, &rows)
}

/// Blocks of paragraphs, side by side in equal columns.
pub fn side_by_side(cells: &[String]) -> String {
    let widths = vec![TEXT_WIDTH / cells.len() as f64; cells.len()];
    table("SideBySide", false, &widths, &row("", cells, &widths))
}

fn row(properties: &str, cells: &[String], widths: &[f64]) -> String {
    let cell = |(content, width): (&String, &f64)| {
        format!(
            r#"<w:tc><w:tcPr><w:tcW w:w="{}" w:type="dxa"/></w:tcPr>{content}</w:tc>"#,
            twips(*width)
        )
    };
    let cells: String = cells.iter().zip(widths).map(cell).collect();
    format!("<w:tr><w:trPr><w:cantSplit/>{properties}</w:trPr>{cells}</w:tr>")
}

fn table(style: &str, has_total: bool, widths: &[f64], rows: &str) -> String {
    let columns: String = widths
        .iter()
        .map(|&width| format!(r#"<w:gridCol w:w="{}"/>"#, twips(width)))
        .collect();
    format!(
        r#"<w:tbl><w:tblPr><w:tblStyle w:val="{style}"/><w:tblW w:w="{}" w:type="dxa"/><w:tblLayout w:type="fixed"/><w:tblLook w:firstRow="1" w:lastRow="{}"/></w:tblPr><w:tblGrid>{columns}</w:tblGrid>{rows}</w:tbl>"#,
        twips(TEXT_WIDTH),
        u8::from(has_total)
    )
}
