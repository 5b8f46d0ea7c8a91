//! The full cut-off table as CSV, streamed, because it has a line for every distinct score.

use std::io::{self, Write};

use rayon::prelude::*;

use super::csv::{BYTE_ORDER_MARK, LINE_END, push_number, push_text};

/// The numbers of one line. NaN leaves its field empty.
type Row = [f64; 8];

const ROWS_PER_TASK: usize = 2048;
const ROWS_PER_BATCH: usize = 8 * ROWS_PER_TASK;

pub struct CutoffWriter<'a> {
    out: &'a mut dyn Write,
    /// One for each task of two batches, kept so that their memory serves again.
    buffers: [Vec<Vec<u8>>; 2],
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
    /// Writes the header: the model, the sample and the eight numbers.
    pub fn new(out: &'a mut dyn Write, headings: &[String]) -> io::Result<Self> {
        let mut header = text_fields(headings.iter().map(String::as_str));
        end_line(&mut header);
        out.write_all(&[BYTE_ORDER_MARK, &header].concat())?;
        Ok(Self {
            out,
            buffers: [(); 2].map(|()| vec![Vec::new(); ROWS_PER_BATCH / ROWS_PER_TASK]),
        })
    }

    /// Writes the lines of one model on one sample. While one batch is written, the pool formats the next.
    pub fn write(
        &mut self,
        model: &str,
        sample: &str,
        rows: impl Iterator<Item = Row> + Send,
    ) -> io::Result<()> {
        let (names, mut rows, mut batch) = (text_fields([model, sample]), rows.fuse(), Vec::new());
        let [ready, next] = &mut self.buffers;
        loop {
            rayon::in_place_scope(|pool| {
                pool.spawn(|_| {
                    batch.clear();
                    batch.extend(rows.by_ref().take(ROWS_PER_BATCH));
                    batch
                        .par_chunks(ROWS_PER_TASK)
                        .zip(&mut *next)
                        .for_each(|(rows, buffer)| push_lines(buffer, &names, rows));
                });
                ready
                    .iter_mut()
                    .try_for_each(|lines| self.out.write_all(lines).map(|()| lines.clear()))
            })?;
            if batch.is_empty() {
                return Ok(());
            }
            std::mem::swap(ready, next);
        }
    }
}

/// From one cut-off to the next, only one class usually grows, so a value that stays is copied from the line above.
fn push_lines(out: &mut Vec<u8>, names: &[u8], rows: &[Row]) {
    let mut above = [(f64::NAN, 0, 0); 8];
    for row in rows {
        out.extend_from_slice(names);
        for (&value, above) in row.iter().zip(&mut above) {
            let start = out.len();
            if value == above.0 {
                out.extend_from_within(above.1..above.2)
            } else {
                push_number(out, value)
            }
            *above = (value, start, out.len());
            out.push(b',');
        }
        end_line(out);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_keep_their_order_and_digits_across_batches() {
        let (mut out, count) = (Vec::new(), ROWS_PER_BATCH + 3);
        let mut writer =
            CutoffWriter::new(&mut out, &["model".to_owned(), "a, b".to_owned()]).unwrap();
        let row = |index: usize| {
            [
                index as f64,
                0.1 + 0.2,
                f64::NAN,
                -0.0,
                1e-300,
                -2.5,
                1.0,
                f64::NAN,
            ]
        };
        writer
            .write("=x", "say \"a\";=b", (0..count).map(row))
            .unwrap();
        let lines = (0..count).map(|index| {
            format!("'=x,\"say \"\"a\"\";'=b\",{index},0.30000000000000004,,0,1e-300,-2.5,1,\r\n")
        });
        assert!(
            String::from_utf8(out).unwrap()
                == "\u{feff}model,\"a, b\"\r\n".to_owned() + &lines.collect::<String>()
        );
    }
}
