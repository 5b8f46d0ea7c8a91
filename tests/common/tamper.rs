//! Changes a built report, to see what `verify` says.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{FIVE_ROWS, Folder, Run, THREE_LINES};

pub const VERSION_FIELD: &str = concat!("\"version\":\"", env!("CARGO_PKG_VERSION"), "\"");

pub fn built() -> Folder {
    let folder = Folder::with(THREE_LINES, FIVE_ROWS);
    folder.build();
    folder
}

pub fn change(folder: &Folder, file: &str, from: &str, to: &str) {
    let text = folder.read(file);
    assert!(text.contains(from), "{file} lacks {from}");
    folder.write(file, text.replacen(from, to, 1));
}

/// Changes the results inside report.html.
pub fn change_embedded(folder: &Folder, from: &str, to: &str) {
    let page = folder.read("report/report.html");
    let encoded = page
        .split("application/json;base64,")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    let json = String::from_utf8(BASE64_STANDARD.decode(encoded).unwrap()).unwrap();
    assert!(json.contains(from), "the results lack {from}");
    change(
        folder,
        "report/report.html",
        encoded,
        &BASE64_STANDARD.encode(json.replacen(from, to, 1)),
    );
}

#[track_caller]
pub fn assert_says(run: Run, code: i32, passages: &[&str]) {
    assert_eq!(run.code, code, "{run:?}");
    assert!(code == 0 || !run.stdout.contains("\nVerified"), "{run:?}");
    for passage in passages {
        assert!(
            run.stdout.contains(passage) || run.stderr.contains(passage),
            "no \"{passage}\" in {run:?}"
        );
    }
}

pub fn verify_page(folder: &Folder) -> Run {
    folder.run(&["verify", "report/report.html"])
}

/// The fingerprint that a run offers for `--accept-templates`.
pub fn offered_fingerprint(run: &Run) -> String {
    let (_, rest) = run.stdout.split_once("--accept-templates ").unwrap();
    rest.split_whitespace().next().unwrap().to_owned()
}
