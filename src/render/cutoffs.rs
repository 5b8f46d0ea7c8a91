//! The full cut-off table as CSV, streamed, because it has a line for every distinct score.

use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;

use super::csv::{BYTE_ORDER_MARK, LINE_END, push_number, push_text};
use crate::report::document::{CutoffFigures, CutoffHeadings};

/// The numbers of one line. NaN leaves its field empty.
type Row = CutoffFigures<f64>;

/// Enough to outweigh handing a task to a thread, and few enough for its text to stay in the cache.
const ROWS_PER_TASK: usize = 2048;
const TASKS_PER_BATCH: usize = 8;
const ROWS_PER_BATCH: usize = TASKS_PER_BATCH * ROWS_PER_TASK;

/// The text of a batch, with a buffer for each task. The buffers are kept, so that their memory serves again.
type BatchText = [Vec<u8>; TASKS_PER_BATCH];

pub struct CutoffWriter<'a> {
    out: &'a mut dyn Write,
    ready: BatchText,
    next: BatchText,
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
    pub fn new(out: &'a mut dyn Write, headings: &CutoffHeadings) -> io::Result<Self> {
        let names = [&headings.model, &headings.sample].into_iter();
        let all = names.chain(headings.figures.in_order());
        let mut header = text_fields(all.map(String::as_str));
        end_line(&mut header);
        out.write_all(&[BYTE_ORDER_MARK, &header].concat())?;
        Ok(Self {
            out,
            ready: BatchText::default(),
            next: BatchText::default(),
        })
    }

    /// Writes the lines of one model on one sample. While one batch is written, the pool formats the next.
    pub fn write(
        &mut self,
        model: &str,
        sample: &str,
        rows: impl Iterator<Item = Row> + Send,
    ) -> io::Result<()> {
        let names = text_fields([model, sample]);
        let mut rows = rows.fuse();
        let mut batch = Vec::new();
        loop {
            rayon::in_place_scope(|pool| {
                pool.spawn(|_| {
                    batch.clear();
                    batch.extend(rows.by_ref().take(ROWS_PER_BATCH));
                    format_batch(&mut self.next, &names, &batch);
                });
                drain(&mut self.ready, self.out)
            })?;
            if batch.is_empty() {
                return Ok(());
            }
            std::mem::swap(&mut self.ready, &mut self.next);
        }
    }
}

fn format_batch(text: &mut BatchText, names: &[u8], batch: &[Row]) {
    batch
        .par_chunks(ROWS_PER_TASK)
        .zip(text)
        .for_each(|(rows, buffer)| push_lines(buffer, names, rows));
}

fn drain(text: &mut BatchText, out: &mut dyn Write) -> io::Result<()> {
    for buffer in text {
        out.write_all(buffer)?;
        buffer.clear();
    }
    Ok(())
}

/// A number that has been written, and where its digits are.
struct Field {
    value: f64,
    digits: Range<usize>,
}

/// From one cut-off to the next, only one class usually grows, so a value that stays is copied from the line above.
fn push_lines(out: &mut Vec<u8>, names: &[u8], rows: &[Row]) {
    // NaN equals no value, so the first line copies nothing.
    let mut line_above = [const {
        Field {
            value: f64::NAN,
            digits: 0..0,
        }
    }; Row::COUNT];
    for row in rows {
        out.extend_from_slice(names);
        for (&value, above) in row.in_order().into_iter().zip(&mut line_above) {
            let start = out.len();
            if value == above.value {
                out.extend_from_within(above.digits.clone());
            } else {
                push_number(out, value);
            }
            *above = Field {
                value,
                digits: start..out.len(),
            };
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
    fn lines_keep_their_order_and_digits_across_batches() {
        let count = ROWS_PER_BATCH + 3;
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
