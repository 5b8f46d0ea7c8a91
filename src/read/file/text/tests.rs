use std::fs::File;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::read::columns::ColumnKind;
use crate::read::file::header::WantedNames;
use crate::read::file::reader::ColumnRequest;

const SOUND_LINES: [&str; 7] = [
    "1,x",
    "2,\"p\nq\"",
    "3,\"\nx,y\n\"",
    "\"\r\n\",\"a \"\"b\"\"\"",
    "5,5\" disk",
    ",",
    "Total,9",
];
const FAULTY_LINES: [&str; 4] = ["6,\"open", "7,x,y", "8", "Total"];

fn open(input: &InputFile, chunk_bytes: usize) -> TextFile {
    let options = FileOptions {
        wanted: WantedNames::new(["a", "b"]),
        ..FileOptions::default()
    };
    let packing = Packing {
        gzip: false,
        encoding: None,
    };
    let stream = TextStream::new(input.open().unwrap(), packing, input.budget.clone());
    let mut file = TextFile::open(input, stream, packing, &options).unwrap();
    // Starts again at the first row, so that even a small file comes in chunks.
    let first_row = file.table.layout.start;
    let mut stream = file.table.reopen().unwrap();
    let mut chunk = Chunk::default();
    let mut above = Vec::new();
    while above.len() < first_row && stream.next(&mut chunk, chunk_bytes).unwrap() {
        above.extend_from_slice(chunk.text());
    }
    stream.put_back(&above[first_row..]);
    file.stream = Some(stream);
    file.table.chunk_bytes = chunk_bytes;
    file
}

#[derive(Debug, PartialEq)]
struct SecondColumn {
    texts: Vec<String>,
    cells: Vec<FoundCell>,
    totals_rows: u64,
    sha256: String,
}

fn load(mut file: TextFile, threads: usize) -> Result<SecondColumn> {
    let request = LoadRequest {
        columns: &[ColumnRequest {
            position: 1,
            kind: ColumnKind::Labels,
        }],
        decimal: None,
        enough_rows: usize::MAX,
        threads,
        progress: &|_| {},
    };
    let mut loaded = file.load(&request)?;
    let labels = loaded.columns.remove(0).into_labels();
    let text_of_code = labels.texts();
    Ok(SecondColumn {
        texts: labels
            .codes
            .iter()
            .map(|&code| text_of_code[usize::from(code)].clone())
            .collect(),
        cells: file.look_up(1, &Vec::from_iter(0..loaded.rows)),
        totals_rows: loaded.totals_rows,
        sha256: loaded.inputs.remove(0).sha256,
    })
}

fn write(folder: &tempfile::TempDir, text: &str) -> InputFile {
    let path = folder.path().join("data");
    std::fs::write(&path, text).unwrap();
    InputFile::on_disk("data", path)
}

fn random_lines(random: &mut ChaCha8Rng) -> Vec<&'static str> {
    let mut lines = vec!["a,b", "0,first"];
    for _ in 0..random.random_range(0..20) {
        let choices: &[&str] = if random.random_bool(0.03) {
            &FAULTY_LINES
        } else {
            &SOUND_LINES
        };
        lines.push(choices.choose(random).unwrap());
    }
    lines
}

/// The csv crate is the outside reference for sound files.
fn second_column_by_csv_crate(text: &str) -> Vec<String> {
    let reader = csv::Reader::from_reader(text.as_bytes());
    let mut records: Vec<_> = reader.into_records().map(Result::unwrap).collect();
    records.retain(|record| !record.as_slice().is_empty());
    records.pop_if(|record| &record[0] == "Total");
    records.iter().map(|record| record[1].to_owned()).collect()
}

#[test]
fn any_chunks_on_any_threads_give_what_one_pass_gives() {
    let folder = tempfile::tempdir().unwrap();
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    for _ in 0..400 {
        let line_end = *["\n", "\r\n", "\r"].choose(random).unwrap();
        let lines = random_lines(random);
        let text = lines.join(line_end) + &line_end.repeat(random.random_range(0..3));
        let input = write(&folder, &text);
        let whole = load(open(&input, limits::READ_BYTES), 1);
        let in_chunks = load(open(&input, random.random_range(1..30)), 3);
        assert_eq!(in_chunks, whole, "{text:?}");

        let is_sound = !lines.iter().any(|line| FAULTY_LINES.contains(line));
        if is_sound {
            assert_eq!(
                whole.unwrap().texts,
                second_column_by_csv_crate(&text),
                "{text:?}"
            );
        }
    }
}

#[test]
fn a_file_that_shrinks_gives_the_rows_and_the_hash_of_what_was_read() {
    let folder = tempfile::tempdir().unwrap();
    let with_rows = |rows: usize| format!("a,b\n{}", "1,x\n".repeat(rows));
    let input = write(&folder, &with_rows(1000));
    let file = open(&input, 16);
    let on_disk = File::options()
        .write(true)
        .open(input.path().unwrap())
        .unwrap();
    on_disk.set_len(with_rows(10).len() as u64).unwrap();
    let shrunk = load(file, 2).unwrap();
    assert_eq!(shrunk.texts.len(), 10);
    assert_eq!(shrunk, load(open(&input, 16), 1).unwrap());
}
