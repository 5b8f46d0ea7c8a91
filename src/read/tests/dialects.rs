//! One table, written in many ways at random.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

struct ScoredRow {
    thousandths: u32,
    positive: bool,
}

#[derive(Clone, Copy)]
enum Notation {
    Plain,
    Percent,
    Exponent,
}

struct TextDialect {
    delimiter: &'static str,
    line_end: &'static str,
    decimal_mark: &'static str,
    notation: Notation,
    negative: &'static str,
    positive: &'static str,
    quotes_all: bool,
    padding: &'static str,
    /// By how many places the columns are rotated.
    shift: usize,
}

#[test]
fn every_dialect_of_one_table_gives_the_same_rows() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    for _ in 0..300 {
        let table = random_table(random);
        let expected: Vec<String> = table.iter().map(ScoredRow::as_read).collect();
        let text = TextDialect::random(random).write(&table, random);
        let read = match read_one(SPEC, pack(&text, random)) {
            Ok(dataset) => rows(&dataset.tables[0]),
            Err(error) => error.to_string(),
        };
        assert_eq!(read, expected.join(" "), "{text}");
    }
}

fn pick<T: Copy>(choices: &[T], random: &mut ChaCha8Rng) -> T {
    *choices.choose(random).unwrap()
}

/// It holds both classes.
fn random_table(random: &mut ChaCha8Rng) -> Vec<ScoredRow> {
    let mut table: Vec<ScoredRow> = (0..12)
        .map(|_| ScoredRow {
            thousandths: random.random_range(0..1000),
            positive: random.random(),
        })
        .collect();
    table[0].positive = true;
    table[1].positive = false;
    table
}

impl ScoredRow {
    fn as_read(&self) -> String {
        let class = if self.positive { '+' } else { '-' };
        format!("{class}{}", f64::from(self.thousandths) / 1000.0)
    }
}

impl TextDialect {
    fn random(random: &mut ChaCha8Rng) -> Self {
        let labels = [
            ("0", "1"),
            ("-1", "+1"),
            ("0.0", "1.0"),
            ("FALSE", "True"),
            ("no", "YES"),
            ("N", "y"),
        ];
        let (negative, positive) = pick(&labels, random);
        Self {
            delimiter: pick(&[",", ";", "\t", "|", " "], random),
            line_end: pick(&["\n", "\r\n", "\r"], random),
            decimal_mark: pick(&[".", ","], random),
            notation: pick(
                &[Notation::Plain, Notation::Percent, Notation::Exponent],
                random,
            ),
            negative,
            positive,
            quotes_all: random.random(),
            padding: pick(&["", " "], random),
            shift: random.random_range(0..3),
        }
    }

    fn write(&self, table: &[ScoredRow], random: &mut ChaCha8Rng) -> String {
        let mut titles = vec!["", "Scores, third quarter\n\n"];
        // Among spaces, nothing would tell this title from the header.
        if self.delimiter != " " {
            titles.push("score and outcome by customer\n");
        }
        let mut text = pick(&titles, random).replace('\n', self.line_end);
        text += &self.line(["Score", "OUTCOME", "note"]);
        for row in table {
            let label = if row.positive {
                self.positive
            } else {
                self.negative
            };
            let note = pick(&["plain", "a, b; c", "two\nlines", "5\" disk", "é"], random);
            text += &self.line([&self.score(row.thousandths), label, note]);
        }
        text + &self.line_end.repeat(random.random_range(0..3))
    }

    fn score(&self, thousandths: u32) -> String {
        let mark = self.decimal_mark;
        match self.notation {
            Notation::Plain => format!("0{mark}{thousandths:03}"),
            Notation::Percent => format!("{}{mark}{}%", thousandths / 10, thousandths % 10),
            Notation::Exponent => format!("{thousandths}{mark}0E-3"),
        }
    }

    fn line(&self, mut fields: [&str; 3]) -> String {
        fields.rotate_left(self.shift);
        fields.map(|field| self.field(field)).join(self.delimiter) + self.line_end
    }

    fn field(&self, text: &str) -> String {
        let padding = self.padding;
        if self.quotes_all || text.contains(self.delimiter) || text.contains(['"', '\n']) {
            format!("{padding}\"{}\"{padding}", text.replace('"', "\"\""))
        } else {
            format!("{padding}{text}{padding}")
        }
    }
}

/// As UTF-8 with or without a byte order mark, as UTF-16, or gzipped.
fn pack(text: &str, random: &mut ChaCha8Rng) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match random.random_range(0..5) {
        0 => marked.into_bytes(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => gzip(text.as_bytes()),
        _ => text.as_bytes().to_vec(),
    }
}
