//! A stored report that is damaged at random is never verified, and never makes `verify` panic.
//!
//! To search for longer, set `MANGLED_ROUNDS` and `MANGLED_SEED`.

mod common;

use std::fs;
use std::io::{Cursor, Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use common::Folder;
use liftreport::{Status, Verifier};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

const SPEC: &str = "sources: {path: parts, split_by: set}\noutcome: y\n\
                    models: {column: p, probability: true}\nbins: 2\ndepths: [0.5]\n\
                    sections: [summary]\nchecks: [{measure: auc, amber: 0.9, red: 0.6}]\n\
                    templates: house\nlogo: logo.svg\nformats: [html, md, xlsx, csv]\n";
const ROWS: &str = "p,y\n0.9,1\n0.6,0\n0.45,1\n0.3,0\n";
const FILES: [&str; 5] = [
    "report.html",
    "report.md",
    "results.json",
    "report.xlsx",
    "tables/all-cutoffs.csv",
];
/// What the parsers look for.
const TOKENS: [&str; 24] = [
    "<",
    ">",
    "\"",
    "\r",
    "\n",
    "\0",
    "|",
    ",",
    "<td>",
    "</td>",
    "</table>",
    "<svg>",
    "</svg>",
    "<pre>",
    "<style>",
    "<!--",
    "<data value=\"/lead\">",
    "</data>",
    "1e999",
    "−",
    "円。",
    "&#x110000;",
    "4294967295",
    "XFD",
];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

fn mangle_bytes(bytes: &mut Vec<u8>, random: &mut ChaCha8Rng) {
    let start = random.random_range(0..=bytes.len());
    let end = (start + [0, 1, 9, 900].choose(random).unwrap()).min(bytes.len());
    let replacement = match random.random_range(0..4) {
        0 => Vec::new(),
        1 => vec![random.random()],
        2 => bytes[start..end].repeat(3),
        _ => TOKENS.choose(random).unwrap().as_bytes().to_vec(),
    };
    bytes.splice(start..end, replacement);
}

/// Goes down at random, and changes what it comes to.
fn mangle_value(value: &mut Value, random: &mut ChaCha8Rng) {
    let child = match value {
        _ if random.random_bool(0.08) => None,
        Value::Object(fields) => fields.values_mut().choose(random),
        Value::Array(items) => items.choose_mut(random),
        _ => None,
    };
    if let Some(child) = child {
        return mangle_value(child, random);
    }
    let odd = json!([
        null, true, 0, -1, 1e308, 5e-324, u64::MAX, "", ".", "..", "/", "parts/", "parts/..", "parts//set=a", "ja",
        "house/en/", "{{ x }}", "\u{0}\n", [], {}, [[]], [null], [value, value], {"name": value},
    ]);
    *value = odd.as_array().unwrap().choose(random).unwrap().clone();
}

fn mangle_embedded(page: &mut Vec<u8>, random: &mut ChaCha8Rng) {
    let text = String::from_utf8(page.clone()).unwrap();
    let (_, rest) = text.split_once("application/json;base64,").unwrap();
    let encoded = rest.split('"').next().unwrap();
    let mut results: Value =
        serde_json::from_slice(&BASE64_STANDARD.decode(encoded).unwrap()).unwrap();
    if random.random_bool(0.6) {
        results["version"] = json!(["0.1.0", "7.0.0"].choose(random));
    }
    match ["", "/spec", "/inputs", "/attachments"]
        .choose(random)
        .unwrap()
    {
        &"" => mangle_value(&mut results, random),
        part => mangle_value(results.pointer_mut(part).unwrap(), random),
    }
    *page = text
        .replace(encoded, &BASE64_STANDARD.encode(results.to_string()))
        .into();
}

fn mangle_workbook(workbook: &mut Vec<u8>, random: &mut ChaCha8Rng) {
    let mut archive = zip::ZipArchive::new(Cursor::new(workbook.clone())).unwrap();
    let mut mangled = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).unwrap();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        if random.random_bool(0.2) {
            mangle_bytes(&mut bytes, random);
        }
        let name = String::from_utf8_lossy(file.name_raw());
        mangled
            .start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        mangled.write_all(&bytes).unwrap();
    }
    *workbook = mangled.finish().unwrap().into_inner();
}

fn mangled(file: &str, mut bytes: Vec<u8>, random: &mut ChaCha8Rng) -> Vec<u8> {
    match file {
        "report.html" if random.random_bool(0.8) => mangle_embedded(&mut bytes, random),
        "report.xlsx" if random.random_bool(0.5) => mangle_workbook(&mut bytes, random),
        _ => {}
    }
    for _ in 0..*[0, 1, 30].choose(random).unwrap() {
        mangle_bytes(&mut bytes, random);
    }
    bytes
}

#[test]
fn a_mangled_report_is_never_verified() {
    let folder = Folder::new();
    folder
        .write("report.yaml", SPEC)
        .write("parts/set=train/1.csv", ROWS)
        .write("parts/set=test/1.csv", ROWS.replace("0.3", "0.5"))
        .write("house/en/summary.md", "## title\nSummary\n")
        .write("logo.svg", "<svg/>");
    assert!(folder.run(&["build", "report.yaml"]).code < 2);
    let verifier = |report: &str| Verifier::new(folder.path(report), folder.path(""));
    assert_eq!(verifier("report").run().unwrap().status(), Status::Verified);

    let mut random = ChaCha8Rng::seed_from_u64(setting("MANGLED_SEED", 1));
    for round in 0..setting("MANGLED_ROUNDS", 60) {
        let is_page = random.random_bool(0.7);
        let file = if is_page {
            FILES[0]
        } else {
            FILES.choose(&mut random).unwrap()
        };
        let path = format!("report/{file}");
        let original = fs::read(folder.path(&path)).unwrap();
        let bytes = mangled(file, original.clone(), &mut random);
        folder.write(&path, &bytes);

        let mut verifier = verifier(if is_page { &path } else { "report" });
        if round % 10 == 0 {
            verifier = verifier.record_in(folder.path("audit"));
        }
        if let Ok(found) = verifier.run() {
            let differences = found.differences.iter().take(20).map(ToString::to_string);
            let mut said = differences.chain(found.gaps.iter().map(ToString::to_string));
            assert!(said.all(|line| !line.is_empty()), "round {round}");
            let text = |bytes| String::from_utf8_lossy(bytes).replace("\r\n", "\n");
            assert!(
                found.status() != Status::Verified || text(&bytes) == text(&original),
                "round {round}"
            );
        }
        folder.write(&path, original);
    }
}
