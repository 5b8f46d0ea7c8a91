//! The full cut-off table as CSV, streamed, because it has a line for every distinct score.

use std::array;
use std::io::{self, Write};

use super::csv::{BYTE_ORDER_MARK, Digits, LINE_END, push_text};
use crate::read::parallel;
use crate::report::document::{CutoffFigures, CutoffHeadings};

/// The numbers of one line. NaN leaves its field empty.
type Row = CutoffFigures<f64>;

/// Enough to outweigh handing a task to a thread, and few enough for its text to stay in the cache.
const ROWS_PER_TASK: usize = 2048;
/// Rows whose numbers all get their digits before any are copied, since a copy of fresh digits has to wait for them.
const ROWS_AT_ONCE: usize = 64;

pub struct CutoffWriter<'a> {
    out: &'a mut (dyn Write + Send),
}

#[derive(Default)]
struct Task {
    rows: Vec<Row>,
    text: Vec<u8>,
}

/// The fields, each followed by a comma.
fn text_fields<'a>(fields: impl IntoIterator<Item = &'a str>) -> Vec<u8> {
    let mut line = Vec::new();
    for field in fields {
        push_text(&mut line, field);
        line.push(b',');
    }
    line
}

fn end_line(line: &mut Vec<u8>) {
    line.pop();
    line.extend_from_slice(LINE_END);
}

impl<'a> CutoffWriter<'a> {
    /// Writes the header.
    pub fn new(out: &'a mut (dyn Write + Send), headings: &CutoffHeadings) -> io::Result<Self> {
        let names = [&headings.model, &headings.sample].into_iter();
        let all = names.chain(headings.figures.in_order());
        let mut header = text_fields(all.map(String::as_str));
        end_line(&mut header);
        out.write_all(&[BYTE_ORDER_MARK, &header].concat())?;
        Ok(Self { out })
    }

    /// Writes the lines of one model on one sample.
    pub fn write(
        &mut self,
        model: &str,
        sample: &str,
        mut rows: impl Iterator<Item = Row> + Send,
    ) -> io::Result<()> {
        let names = text_fields([model, sample]);
        let mut outcome = Ok(());
        parallel::pipeline(
            rayon::current_num_threads(),
            |task: &mut Task| {
                task.rows.clear();
                task.rows.extend(rows.by_ref().take(ROWS_PER_TASK));
                !task.rows.is_empty()
            },
            |task| {
                task.text.clear();
                for rows in task.rows.chunks(ROWS_AT_ONCE) {
                    push_lines(&mut task.text, &names, rows);
                }
            },
            |task| {
                outcome = self.out.write_all(&task.text);
                parallel::break_if(outcome.is_err())
            },
        );
        outcome
    }
}

fn push_lines(out: &mut Vec<u8>, names: &[u8], rows: &[Row]) {
    let mut buffers: [[Digits; Row::COUNT]; ROWS_AT_ONCE] = array::from_fn(|_| Default::default());
    let mut lines = [[""; Row::COUNT]; ROWS_AT_ONCE];
    // From one cut-off to the next, only one class usually grows, so a value that stays keeps its digits.
    let mut above = [(f64::NAN, ""); Row::COUNT];
    for ((row, buffers), line) in rows.iter().zip(&mut buffers).zip(&mut lines) {
        for (column, (&value, buffer)) in row.in_order().into_iter().zip(buffers).enumerate() {
            if value != above[column].0 {
                above[column] = (value, buffer.of(value));
            }
            line[column] = above[column].1;
        }
    }
    for line in &lines[..rows.len()] {
        out.extend_from_slice(names);
        for field in line {
            out.extend_from_slice(field.as_bytes());
            out.push(b',');
        }
        end_line(out);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::tests::cutoff_headings;

    #[test]
    fn lines_keep_their_order_and_digits_across_tasks() {
        let count = 8 * ROWS_PER_TASK + 3;
        let row = |index: usize| Row {
            cutoff: index as f64,
            true_positives: 0.1 + 0.2,
            false_positives: f64::NAN,
            gain: -0.0,
            false_positive_rate: 1e-300,
            share_flagged: -2.5,
            precision: 1.0,
            lift: f64::NAN,
        };
        let mut out = Vec::new();
        let mut writer = CutoffWriter::new(&mut out, &cutoff_headings()).unwrap();
        writer
            .write("=x", "say \"a\";=b", (0..count).map(row))
            .unwrap();

        let mut expected =
            "\u{feff}model,\"a, b\",cut,tp,fp,gain,fpr,share,precision,lift\r\n".to_owned();
        expected.extend((0..count).map(|index| {
            format!("'=x,\"say \"\"a\"\";'=b\",{index},0.30000000000000004,,0,1e-300,-2.5,1,\r\n")
        }));
        assert!(String::from_utf8(out).unwrap() == expected);
    }
}
