use std::collections::BTreeMap;
use std::fs;
use std::io;

use tempfile::tempdir;
use walkdir::WalkDir;

use super::*;

pub fn entries(files: &[(&str, &str)]) -> Vec<Entry<'static>> {
    let entry = |(path, text): &(&str, &str)| Entry {
        path: (*path).to_owned(),
        content: Content::Bytes((*text).into()),
    };
    files.iter().map(entry).collect()
}

/// Everything under `dir`, hidden or not; a folder has no text.
pub fn contents(dir: &Path) -> BTreeMap<String, String> {
    let read = |found: walkdir::DirEntry| {
        let name = found
            .path()
            .strip_prefix(dir)
            .unwrap()
            .to_string_lossy()
            .replace('\\', "/");
        (name, fs::read_to_string(found.path()).unwrap_or_default())
    };
    WalkDir::new(dir)
        .min_depth(1)
        .into_iter()
        .map(|found| read(found.unwrap()))
        .collect()
}

pub const EARLIER: &[(&str, &str)] = &[
    ("report.html", "old"),
    ("report.md", "old"),
    ("charts/a.svg", "old"),
];

fn names(dir: &Path) -> Vec<String> {
    contents(dir).into_keys().collect()
}

/// Fails unless the build is refused for `reason` with nothing changed.
fn assert_refused(dir: &Path, files: Vec<Entry<'_>>, inputs: &[PathBuf], reason: &str) {
    let before = contents(dir);
    let error = write(dir, files, inputs).unwrap_err().to_string();
    assert!(error.contains(reason), "{error}");
    assert_eq!(contents(dir), before);
}

fn with_full_disk(files: &[(&str, &str)]) -> Vec<Entry<'static>> {
    let fail = |out: &mut (dyn io::Write + Send)| {
        out.write_all(b"half")
            .and(Err(io::ErrorKind::StorageFull.into()))
    };
    let mut files = entries(files);
    files.push(Entry {
        path: "tables/all.csv".to_owned(),
        content: Content::Stream(Box::new(fail)),
    });
    files
}

#[test]
fn a_build_removes_its_stale_files_and_no_others() {
    let dir = tempdir().unwrap();
    write(dir.path(), entries(EARLIER), &[]).unwrap();
    fs::write(dir.path().join("scores.csv"), "mine").unwrap();
    fs::write(dir.path().join("report.md"), "edited").unwrap();
    write(dir.path(), entries(&[("report.html", "new")]), &[]).unwrap();
    assert_eq!(
        names(dir.path()),
        [manifest::NAME, "report.html", "report.md", "scores.csv"]
    );
    assert_eq!(contents(dir.path())["report.html"], "new");
}

#[test]
fn a_file_that_no_build_wrote_is_not_replaced() {
    for (path, reason) in [
        ("report.md", "did not write"),
        (manifest::NAME, "did not write"),
        ("charts", "not a folder"),
    ] {
        let dir = tempdir().unwrap();
        fs::write(dir.path().join(path), "mine").unwrap();
        assert_refused(dir.path(), entries(EARLIER), &[], reason);
    }
}

#[test]
fn an_edited_file_is_not_replaced() {
    let dir = tempdir().unwrap();
    write(dir.path(), entries(EARLIER), &[]).unwrap();
    fs::write(dir.path().join("report.md"), "odd").unwrap();
    assert_refused(dir.path(), entries(EARLIER), &[], "was changed");
}

#[test]
fn an_input_is_neither_replaced_nor_removed() {
    let dir = tempdir().unwrap();
    write(dir.path(), entries(EARLIER), &[]).unwrap();
    let inputs = [dir.path().join("charts/../report.md")];
    assert_refused(dir.path(), entries(EARLIER), &inputs, "one of its inputs");
    write(dir.path(), entries(&EARLIER[..1]), &inputs).unwrap();
    assert!(dir.path().join("report.md").exists());
}

#[test]
fn a_copy_of_a_report_without_its_list_can_be_built_again() {
    let dir = tempdir().unwrap();
    write(dir.path(), entries(EARLIER), &[]).unwrap();
    let before = contents(dir.path());
    fs::remove_file(dir.path().join(manifest::NAME)).unwrap();
    write(dir.path(), entries(EARLIER), &[]).unwrap();
    assert_eq!(contents(dir.path()), before);
}

#[test]
fn a_full_disk_leaves_the_earlier_report_or_nothing() {
    let dir = tempdir().unwrap();
    assert!(write(&dir.path().join("a/b"), with_full_disk(EARLIER), &[]).is_err());
    assert_eq!(names(dir.path()), [""; 0]);
    write(dir.path(), entries(EARLIER), &[]).unwrap();
    assert_refused(
        dir.path(),
        with_full_disk(&[("report.html", "new")]),
        &[],
        "free some space",
    );
}

#[test]
fn a_list_cannot_name_a_file_outside_its_folder() {
    let dir = tempdir().unwrap();
    let out = dir.path().join("out");
    write(&out, entries(EARLIER), &[]).unwrap();
    fs::write(dir.path().join("report.md"), "old").unwrap();
    let list = out.join(manifest::NAME);
    fs::write(
        &list,
        fs::read_to_string(&list)
            .unwrap()
            .replace("report.md", "../report.md"),
    )
    .unwrap();
    write(&out, entries(&EARLIER[..1]), &[]).unwrap();
    assert!(dir.path().join("report.md").exists());
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_not_followed() {
    let dir = tempdir().unwrap();
    let elsewhere = tempdir().unwrap();
    std::os::unix::fs::symlink(elsewhere.path(), dir.path().join("charts")).unwrap();
    assert_refused(dir.path(), entries(EARLIER), &[], "not a folder");
    assert_eq!(names(elsewhere.path()), [""; 0]);
}

#[test]
fn builds_into_one_folder_do_not_mix() {
    let dir = tempdir().unwrap();
    let out = &dir.path().join("out");
    std::thread::scope(|scope| {
        for name in ["a", "b", "c", "d"] {
            scope.spawn(move || {
                let files = [
                    ("report.html", name),
                    ("results.json", name),
                    (&format!("charts/{name}.svg"), name),
                ];
                (0..25).for_each(|_| drop(write(out, entries(&files), &[]).unwrap()));
            });
        }
    });
    let found = contents(out);
    let last = &found["report.html"];
    assert_eq!(&found["results.json"], last);
    assert_eq!(
        names(out),
        [
            manifest::NAME,
            "charts",
            &format!("charts/{last}.svg"),
            "report.html",
            "results.json"
        ]
    );
}
