//! The terminal: what is printed, and the small commands.

mod common;

use std::process::Stdio;

use common::{FIVE_ROWS, Folder, THREE_LINES};

#[test]
fn a_build_prints_its_verdict_findings_and_paths_without_colour_in_a_pipe() {
    let run = Folder::with(THREE_LINES, FIVE_ROWS).run(&["build", "report.yaml"]);
    for passage in [
        "random pick",
        "Finding: There are few positives",
        "report.html",
    ] {
        assert!(run.stdout.contains(passage), "{run:?}");
    }
    assert!(run.stderr.is_empty() && !run.stdout.contains('\u{1b}'));
}

#[test]
fn quiet_prints_nothing() {
    let run = Folder::with(THREE_LINES, FIVE_ROWS).run(&["build", "report.yaml", "--quiet"]);
    assert_eq!((run.code, run.stdout + &run.stderr), (0, String::new()));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Folder::new()
        .command(&["schema"])
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn schema_and_completions_know_the_product() {
    let folder = Folder::new();
    let schema: serde_json::Value = serde_json::from_str(&folder.run(&["schema"]).stdout).unwrap();
    assert_eq!(schema["additionalProperties"], false);
    assert!(schema["properties"]["models"]["items"]["properties"]["higher_means"].is_object());
    assert!(
        folder
            .run(&["completions", "bash"])
            .stdout
            .contains("--open")
    );
    assert_eq!(folder.run(&["bild"]).code, 2);
}

#[test]
fn written_templates_build_the_same_report_and_are_never_overwritten() {
    let folder = Folder::with(THREE_LINES, FIVE_ROWS);
    let before_evidence = || {
        folder
            .read("report/report.md")
            .split("id=\"evidence\"")
            .next()
            .unwrap()
            .to_owned()
    };
    folder.build();
    let built_in = before_evidence();
    assert_eq!(
        [0, 1].map(|_| folder.run(&["templates", "house"]).code),
        [0, 2]
    );
    folder
        .write("report.yaml", format!("{THREE_LINES}templates: house"))
        .build();
    assert_eq!(before_evidence(), built_in);
}

#[test]
fn one_text_or_file_can_be_replaced_and_a_wrong_one_is_refused() {
    let with = |path: &str, text: &str| {
        let folder = Folder::with(&format!("{THREE_LINES}templates: house"), FIVE_ROWS);
        folder.write(&format!("house/{path}"), text);
        folder
    };
    let folder = with("en/summary.md", "## title\nAbout our {{ rows }}\n");
    folder.write("house/style.css", "h1{color:teal}").build();
    let page = folder.read("report/report.html");
    assert!(
        page.contains("About our rows")
            && page.contains("h1{color:teal}")
            && page.contains("Gain and lift")
    );
    assert!(
        with("en/sumary.md", "")
            .refusal()
            .contains("\"en/summary.md\"")
    );
    assert!(
        with("en/summary.md", "## titel\nx")
            .refusal()
            .contains("\"title\"")
    );
    assert!(
        with("en/summary.md", "\n## title\n{{ nothing }}")
            .refusal()
            .contains("summary.md:2")
    );
    // This report has no folds, so it never fills these texts.
    for broken in ["{% if %}", "{{ rows | no_such_filter }}"] {
        let refusal = with("en/folds.md", &format!("## title\n{broken}")).refusal();
        assert!(refusal.contains("folds.md:1"), "{refusal}");
    }
}
