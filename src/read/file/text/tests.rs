use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::read::columns::Kind;
use crate::read::file::header::Sought;

fn open(input: &InputFile, chunk_bytes: usize) -> TextFile {
    let options = Options {
        sought: Sought::new(["a", "b"]),
        ..Options::default()
    };
    let mut file =
        TextFile::open(input, File::open(&input.path).unwrap(), false, &options).unwrap();
    // Starts again at the first row, so that even a small file comes in chunks.
    let (mut stream, mut chunk, mut above) = (
        Stream::new(File::open(&input.path).unwrap(), file.packing),
        Chunk::default(),
        Vec::new(),
    );
    while above.len() < file.layout.start && stream.next(&mut chunk, chunk_bytes).unwrap() {
        above.extend_from_slice(chunk.text());
    }
    stream.put_back(&above[file.layout.start..]);
    (file.stream, file.chunk_bytes) = (Some(stream), chunk_bytes);
    file
}

/// The second column's texts, the places of its cells, the totals rows and the hash.
fn load(mut file: TextFile, threads: usize) -> Result<(Vec<String>, Vec<Spot>, u64, String)> {
    let request = Request {
        columns: &[(1, Kind::Labels)],
        decimal: None,
        enough_rows: usize::MAX,
        threads,
        progress: &|_| {},
    };
    let mut loaded = file.load(&request)?;
    let labels = loaded.columns.remove(0).into_labels();
    let texts = labels
        .codes
        .iter()
        .map(|&code| labels.texts()[usize::from(code)].clone())
        .collect();
    Ok((
        texts,
        file.look_up(1, &Vec::from_iter(0..loaded.rows)),
        loaded.totals_rows,
        loaded.inputs.remove(0).sha256,
    ))
}

fn write(folder: &tempfile::TempDir, text: &str) -> InputFile {
    let input = InputFile {
        shown: "data".into(),
        path: folder.path().join("data"),
    };
    std::fs::write(&input.path, text).unwrap();
    input
}

#[test]
fn any_chunks_on_any_threads_give_what_one_pass_gives() {
    const SOUND: [&str; 7] = [
        "1,x",
        "2,\"p\nq\"",
        "3,\"\n4,y\n\"",
        "\"\r\n\",\"a \"\"b\"\"\"",
        "5,5\" disk",
        ",",
        "Total,9",
    ];
    const FAULTY: [&str; 4] = ["6,\"open", "7,x,y", "8", "Total"];
    let (folder, random) = (
        tempfile::tempdir().unwrap(),
        &mut ChaCha8Rng::seed_from_u64(3),
    );
    for _ in 0..400 {
        let line_end = *["\n", "\r\n", "\r"].choose(random).unwrap();
        let mut lines = vec!["a,b", "0,first"];
        lines.extend((0..random.random_range(0..20)).map(|_| {
            if random.random_bool(0.03) {
                &FAULTY[..]
            } else {
                &SOUND
            }
            .choose(random)
            .copied()
            .unwrap()
        }));
        let text = lines.join(line_end) + &line_end.repeat(random.random_range(0..3));
        let input = write(&folder, &text);
        let whole = load(open(&input, CHUNK_BYTES), 1);
        assert_eq!(
            load(open(&input, random.random_range(1..30)), 3),
            whole,
            "{text:?}"
        );

        // The csv crate is the outside reference for sound files.
        if let (Ok((texts, ..)), false) = (whole, lines.iter().any(|line| FAULTY.contains(line))) {
            let mut records: Vec<_> = csv::Reader::from_reader(text.as_bytes())
                .into_records()
                .map(Result::unwrap)
                .collect();
            records.retain(|record| !record.as_slice().is_empty());
            records.pop_if(|record| &record[0] == "Total");
            assert_eq!(
                texts,
                records.iter().map(|record| &record[1]).collect::<Vec<_>>(),
                "{text:?}"
            );
        }
    }
}

#[test]
fn a_file_that_shrinks_gives_the_rows_and_the_hash_of_what_was_read() {
    let folder = tempfile::tempdir().unwrap();
    let input = write(&folder, &format!("a,b\n{}", "1,x\n".repeat(1000)));
    let file = open(&input, 16);
    File::options()
        .write(true)
        .open(&input.path)
        .unwrap()
        .set_len(44)
        .unwrap();
    let shrunk = load(file, 2).unwrap();
    assert_eq!(
        (shrunk.0.len(), &shrunk),
        (10, &load(open(&input, 16), 1).unwrap())
    );
}
