//! A mailing list as CSV.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::lines::{Cells, Lines};
use crate::read::parallel;
use crate::render::{BYTE_ORDER_MARK, LINE_END, is_formula, push_number};

/// Enough to outweigh handing a task to a thread, and few enough for its text to stay in the cache.
const LINES_PER_TASK: usize = 8192;

/// Gives the number of cells that got an apostrophe, so that no spreadsheet runs them.
pub fn write(lines: &Lines, out: &mut (dyn Write + Send)) -> io::Result<usize> {
    let mut head = Text::default();
    for heading in lines.headings() {
        head.name(heading.as_bytes());
    }
    head.end_line();
    // Excel needs the mark for anything but ASCII, and mailing programs are better off without it.
    let mut offers = lines
        .chosen
        .runs
        .iter()
        .filter_map(|run| run.model.offer.as_ref());
    let is_ascii = head.bytes.is_ascii()
        && lines.no_offer.is_ascii()
        && offers.all(|offer| offer.is_ascii())
        && lines
            .columns
            .iter()
            .all(|(_, texts)| texts.bytes().is_ascii());
    if !is_ascii {
        out.write_all(BYTE_ORDER_MARK)?;
    }
    out.write_all(&head.bytes)?;

    let count = lines.chosen.entries.len();
    let mut starts = (0..count).step_by(LINES_PER_TASK);
    let mut defused = 0;
    let mut outcome = Ok(());
    parallel::pipeline(
        rayon::current_num_threads(),
        |task: &mut Task| starts.next().map(|start| task.start = start).is_some(),
        |task| {
            task.text.bytes.clear();
            lines.write(
                task.start..count.min(task.start + LINES_PER_TASK),
                &mut task.text,
            );
        },
        |task| {
            defused += std::mem::take(&mut task.text.defused);
            outcome = out.write_all(&task.text.bytes);
            if outcome.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        },
    );
    outcome.map(|()| defused)
}

#[derive(Default)]
struct Task {
    start: usize,
    text: Text,
}

#[derive(Default)]
struct Text {
    bytes: Vec<u8>,
    defused: usize,
}

impl Text {
    #[cold]
    fn push_with_care(&mut self, text: &str) {
        // In much of Europe Excel splits at semicolons, so what follows one must be harmless too.
        let harmless = |part: &str| {
            if is_formula(part) && !is_signed_number(part.trim()) {
                format!("'{part}")
            } else {
                part.to_owned()
            }
        };
        let safe = text.split(';').map(harmless).collect::<Vec<_>>().join(";");
        self.defused += usize::from(safe != text);
        if safe.contains([',', '"', '\n', '\r']) {
            self.bytes
                .extend(format!("\"{}\"", safe.replace('"', "\"\"")).bytes());
        } else {
            self.bytes.extend(safe.bytes());
        }
    }
}

/// A negative amount or a telephone number, which can call nothing and refer to no cell.
fn is_signed_number(text: &str) -> bool {
    let is_plain = |rest: &str| {
        rest.bytes()
            .all(|byte| byte.is_ascii_digit() || b" .-".contains(&byte))
    };
    text.strip_prefix(['+', '-']).is_some_and(is_plain) || text.parse::<f64>().is_ok()
}

impl Cells for Text {
    #[inline]
    fn name(&mut self, text: &[u8]) {
        let starts_plainly = text.first().is_none_or(u8::is_ascii_alphanumeric);
        if starts_plainly
            && !text
                .iter()
                .any(|byte| matches!(byte, b',' | b';' | b'"' | b'\n' | b'\r'))
        {
            self.bytes.extend_from_slice(text);
        } else {
            self.push_with_care(&String::from_utf8_lossy(text));
        }
        self.blank();
    }

    fn copied(&mut self, text: &[u8]) {
        self.name(text);
    }

    #[inline]
    fn number(&mut self, number: f64) {
        push_number(&mut self.bytes, number);
        self.blank();
    }

    #[inline]
    fn count(&mut self, count: usize) {
        self.bytes
            .extend_from_slice(itoa::Buffer::new().format(count).as_bytes());
        self.blank();
    }

    #[inline]
    fn blank(&mut self) {
        self.bytes.push(b',');
    }

    #[inline]
    fn end_line(&mut self) {
        self.bytes.pop();
        self.bytes.extend_from_slice(LINE_END);
    }
}
