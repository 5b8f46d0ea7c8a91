//! Specs near the limits.

mod common;

use common::Folder;

const PAGE_BYTES: usize = 5_000_000;

/// Columns `m0`, `m1` and so on, of which the last is the best, and `group` with so many values.
fn data(rows: usize, models: usize, groups: usize) -> String {
    let mut lines = vec![format!("outcome,group,{}", names(models))];
    for row in 0..rows {
        let outcome = row / groups % 2;
        let score = |model: usize| {
            let signal = if model + 1 == models { 700 } else { 100 };
            (row * (7919 + 104 * model) % 1009 + outcome * signal).to_string()
        };
        let scores: Vec<String> = (0..models).map(score).collect();
        lines.push(format!("{outcome},g{},{}", row % groups, scores.join(",")));
    }
    lines.join("\n")
}

fn names(models: usize) -> String {
    let names: Vec<String> = (0..models).map(|model| format!("m{model}")).collect();
    names.join(",")
}

fn spec(source: &str, models: usize, more: &str) -> String {
    format!(
        "sources: [{source}]\noutcome: outcome\nmodels: [{}]\n{more}",
        names(models)
    )
}

#[test]
fn a_long_section_is_shortened_on_the_page_and_whole_in_the_csv_files() {
    let more = "segments: [group]\nsections: [summary, segments]\nformats: [html, md, csv]";
    let folder = Folder::with(&spec("data.csv", 10, more), data(5000, 10, 500));
    folder.build();
    assert!(folder.read("report/report.html").len() < PAGE_BYTES);

    let markdown = folder.read("report/report.md");
    assert_eq!(markdown.matches("This section is shortened").count(), 1);
    assert!(markdown.contains("shows 60 rows and leaves out 4940"));
    assert_eq!(
        markdown.matches("| m9 |").count(),
        60 + 1,
        "the leader's groups, and its rows used"
    );

    let tables = folder.path("report/tables").read_dir().unwrap().flatten();
    let mut paths = tables.map(|table| table.path());
    let segments = paths.find(|path| path.to_string_lossy().ends_with("-segments.csv"));
    let whole = std::fs::read_to_string(segments.unwrap()).unwrap();
    assert_eq!(whole.lines().count(), 1 + 5000);
    assert_eq!(folder.run(&["verify", "report"]).code, 0);
}

#[test]
fn a_shortened_table_of_checks_keeps_those_that_fail() {
    let passing = "{measure: auc, red: 0.01},".repeat(99);
    let more = format!("sections: [summary]\nchecks: [{passing}{{measure: gini, red: 0.99}}]");
    let long_names = |text: String| text.replace("m1", &"n".repeat(4000));
    let folder = Folder::with(
        &long_names(spec("data.csv", 20, &more)),
        long_names(data(200, 20, 1)),
    );
    assert_eq!(folder.run(&["build", "report.yaml"]).code, 1);
    assert!(folder.read("report/report.html").len() < PAGE_BYTES);
    let markdown = folder.read("report/report.md");
    assert!(markdown.contains("shows 60 rows and leaves out 1940"));
    assert_eq!(markdown.matches("Red | Ranking power (Gini) |").count(), 20);
}

#[test]
fn results_that_would_not_fit_in_memory_are_refused() {
    let samples = "{path: data.csv, split_by: group}";
    let depths: Vec<String> = (1..=100).map(|depth| format!("{depth}%")).collect();
    for (more, limit) in [
        ("bins: 1000".to_owned(), "limit of 250000"),
        (
            format!("depths: [{}]", depths.join(", ")),
            "limit of 1000000",
        ),
    ] {
        let refusal = Folder::with(&spec(samples, 50, &more), data(200, 50, 20)).refusal();
        assert!(refusal.contains(limit), "{refusal}");
    }
}
