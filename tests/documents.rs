//! The files that readers hand on: each verifies alone, and holds a user's text as text.
//!
//! tests/browser has independent programs read them.

mod common;

use std::fs;
use std::io::{Cursor, Read, Write};

use common::{FIVE_ROWS, Folder, THREE_LINES};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const OFFICE: [&str; 3] = ["docx", "pptx", "xlsx"];

fn built(folder: &Folder, format: &str) -> Vec<u8> {
    let run = folder.run(&["build", "report.yaml", "--format", format]);
    assert_eq!(run.code, 0, "{}", run.stderr);
    fs::read(folder.path(&format!("report/report.{format}"))).unwrap()
}

/// The exit code of `verify` for a file that was handed on under another name.
fn verified(folder: &Folder, bytes: &[u8]) -> i32 {
    folder.write("inbox/attachment", bytes);
    folder
        .run(&["verify", "inbox/attachment", "--data", "."])
        .code
}

fn parts(package: &[u8]) -> Vec<(String, String)> {
    let mut archive = ZipArchive::new(Cursor::new(package)).unwrap();
    let part = |index| {
        let mut file = archive.by_index(index).unwrap();
        let mut text = String::new();
        file.read_to_string(&mut text).unwrap();
        (file.name().unwrap().into_owned(), text)
    };
    (0..ZipArchive::new(Cursor::new(package)).unwrap().len())
        .map(part)
        .collect()
}

fn zipped(parts: impl IntoIterator<Item = (String, String)>) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive
            .start_file(name, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn an_office_file_verifies_alone_until_it_or_its_data_changes() {
    for format in OFFICE {
        let folder = Folder::with(THREE_LINES, FIVE_ROWS);
        let file = built(&folder, format);
        assert_eq!(verified(&folder, &file), 0, "{format}");

        let reworded = parts(&file)
            .into_iter()
            .map(|(name, text)| (name, text.replace("cannot show", "shows")));
        assert_eq!(verified(&folder, &zipped(reworded)), 1, "{format}");
        let said = folder
            .run(&["verify", "inbox/attachment", "--data", "."])
            .stdout;
        assert!(
            said.contains("This data shows") && said.contains("This data cannot show"),
            "{said}"
        );
        let saved_again = parts(&file)
            .into_iter()
            .filter(|(name, _)| !name.ends_with("results.json"));
        assert_eq!(verified(&folder, &zipped(saved_again)), 2, "{format}");
        assert_eq!(verified(&folder, &file[..file.len() / 2]), 2, "{format}");

        folder.write("data.csv", FIVE_ROWS.replace("0.45,1", "0.45,0"));
        assert_eq!(verified(&folder, &file), 1, "{format}");
    }
}

#[test]
fn a_file_of_a_later_release_has_its_figures_compared() {
    let folder = Folder::with(THREE_LINES, FIVE_ROWS);
    let file = built(&folder, "docx");
    let of_another_release = |from: &str, to: &str| {
        let edit = |(name, text): (String, String)| {
            (
                name,
                text.replace(env!("CARGO_PKG_VERSION"), "9.0.0")
                    .replace(from, to),
            )
        };
        verified(&folder, &zipped(parts(&file).into_iter().map(edit)))
    };
    assert_eq!(of_another_release("", ""), 3);
    // The AUC, which is 5/6.
    assert_eq!(of_another_release("0.83333", "0.93333"), 1);
}

#[test]
fn slides_carry_no_figure_that_they_do_not_show() {
    let parts = parts(&built(&Folder::example("credit"), "pptx"));
    let (_, results) = parts
        .iter()
        .find(|(name, _)| name.ends_with("results.json"))
        .unwrap();
    assert!(
        results.contains("\"gini\"")
            && !results.contains("\"true_positives\"")
            && !results.contains("\"curve\"")
    );
    assert!(
        parts
            .iter()
            .filter(|(name, _)| name.starts_with("ppt/slides/slide"))
            .count()
            <= 8
    );
}

#[test]
fn a_slide_on_one_models_fall_has_no_key_figures_of_another() {
    let mut data = String::from("champion,rival,outcome,sample\n");
    for row in 0..400 {
        let outcome = u8::from(row % 4 == 0);
        let noise = row % 7;
        let sound = noise + 3 * usize::from(outcome);
        data += &format!("{sound},{sound},{outcome},dev\n{noise},{sound},{outcome},test\n");
    }
    let verdict_slide = |models: &str| {
        let spec = format!(
            "sources: [{{path: data.csv, split_by: sample}}]\noutcome: outcome\nmodels: {models}"
        );
        let mut parts = parts(&built(&Folder::with(&spec, &data), "pptx")).into_iter();
        parts
            .find(|(name, _)| name == "ppt/slides/slide2.xml")
            .unwrap()
            .1
    };
    assert!(verdict_slide("rival").contains("Ranking power"));
    let with_the_fall = verdict_slide("[champion, rival]");
    assert!(with_the_fall.contains("champion") && !with_the_fall.contains("Ranking power"));
}

#[cfg(not(feature = "pdf"))]
#[test]
fn a_program_without_pdf_says_how_to_get_it() {
    let folder = Folder::with(&format!("{THREE_LINES}formats: [html, pdf]\n"), FIVE_ROWS);
    assert!(folder.refusal().contains("--features pdf"));
}

#[cfg(feature = "pdf")]
mod pdf {
    use super::*;

    #[test]
    fn it_verifies_alone_until_a_byte_changes_and_needs_no_installed_font() {
        let folder = Folder::example("titanic");
        let file = built(&folder, "pdf");
        assert_eq!(verified(&folder, &file), 0);
        assert!(!String::from_utf8_lossy(&file).contains(" with fonts "));

        assert_eq!(
            verified(&folder, &[&file[..], b"\n% an update\n"].concat()),
            1
        );
        assert_ne!(verified(&folder, &file[..file.len() / 2]), 0);
        let mut changed = file.clone();
        changed[file.len() / 2] ^= 1;
        assert_ne!(verified(&folder, &changed), 0);
    }

    #[test]
    fn a_note_may_link_to_a_place_that_the_report_lacks() {
        let folder = Folder::with(
            &format!("{THREE_LINES}notes: \"[here](#nowhere), [there](#) and [nothing]()\"\n"),
            FIVE_ROWS,
        );
        assert!(built(&folder, "pdf").starts_with(b"%PDF"));
    }

    #[test]
    fn a_character_that_no_font_has_is_named() {
        // U+0378 is unassigned.
        let folder = Folder::with(
            &format!("{THREE_LINES}formats: [pdf]\ntitle: \"a\\u0378\"\n"),
            FIVE_ROWS,
        );
        let message = folder.refusal();
        assert!(
            message.contains("U+0378") && message.contains("Noto"),
            "{message}"
        );
    }

    #[test]
    fn an_authors_template_sees_no_file_and_is_run_by_verify_only_once_accepted() {
        let folder = Folder::with(
            &format!("{THREE_LINES}formats: [pdf]\ntemplates: own\n"),
            FIVE_ROWS,
        );
        folder.write(
            "own/report.typ",
            "#set document(title: \"Ours\")\n#read(\"data.csv\")\n",
        );
        let message = folder.refusal();
        assert!(
            message.contains("report.typ:2") && message.contains("access denied"),
            "{message}"
        );

        folder.write(
            "own/report.typ",
            "#set document(title: \"Ours\")\n#json(\"report.json\").title\n",
        );
        built(&folder, "pdf");
        let unaccepted = folder.run(&["verify", "report/report.pdf"]);
        assert_eq!(unaccepted.code, 3);
        assert!(
            unaccepted.stdout.contains("the PDF was not compared"),
            "{}",
            unaccepted.stdout
        );

        let after_option = unaccepted
            .stdout
            .split_once("--accept-templates ")
            .unwrap()
            .1;
        let accepted = folder.run(&[
            "verify",
            "report/report.pdf",
            "--accept-templates",
            &after_option[..32],
        ]);
        assert_eq!(accepted.code, 0, "{}", accepted.stdout);
    }
}

#[test]
fn the_verdicts_slide_shows_its_assumptions_and_no_good_news_where_nothing_pays() {
    let second_slide = |folder: &Folder| {
        let parts = parts(&built(folder, "pptx"));
        parts
            .into_iter()
            .find(|(name, _)| name == "ppt/slides/slide2.xml")
            .unwrap()
            .1
    };
    let folder = Folder::example("campaign");
    assert!(second_slide(&folder).contains("This assumes 200,000 clients to choose from"));

    folder.write(
        "report.yaml",
        folder.read("report.yaml").replace("cost: 8,", "cost: 80,"),
    );
    let slide = second_slide(&folder);
    assert!(slide.contains("Contact nobody") && !slide.contains("Lift in the top"));
}
