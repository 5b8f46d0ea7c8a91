//! Specs as people write them, and what is said of bad ones.

mod common;

use common::{FIVE_ROWS, Folder, THREE_LINES, assert_close};

fn refusal(more: &str) -> String {
    Folder::with(&format!("{THREE_LINES}{more}\n"), FIVE_ROWS).refusal()
}

#[test]
fn a_slip_shows_its_line_and_the_nearest_key() {
    let expected = "\
error: unknown key \"lift_target\"
 --> report.yaml:4:1
  |
4 | lift_target: [2]
  | ^^^^^^^^^^^
  |
  = help: did you mean \"lift_targets\"?
";
    assert_eq!(refusal("lift_target: [2]"), expected);
}

#[test]
fn several_faults_are_reported_in_one_run() {
    let message = refusal("titel: x\nties: shared\ncampaign: {cost: 1, valeu: 2}\nbins: many");
    for passage in [
        "\"title\"",
        "\"share\"",
        "\"value\"",
        "report.yaml:7",
        "a whole number",
    ] {
        assert!(message.contains(passage), "no {passage} in {message}");
    }
    assert_eq!(
        refusal("depths: [10]\nconfidence: 95\ntrue_rate: 0")
            .matches("out of range")
            .count(),
        3
    );
}

#[test]
fn each_fault_names_its_cause() {
    for (more, passage) in [
        ("outcome: other", "once"),
        ("primary: dat", "did you mean \"data\""),
        ("bins: 5000", "limit of 1000"),
        ("bins: {width: 0.000001}", "limit of 1000"),
        ("campaign: {cost: 1}", "`value`"),
        ("checks: [{measure: lift, red: 2}]", "depth"),
        ("checks: [{measure: psi, amber: 0.25, red: 0.1}]", "swap"),
        (
            "checks: [{measure: auc, red: 0.6, model: scor}]",
            "did you mean \"score\"",
        ),
        ("language: xx", "\"en\", \"ja\""),
        ("accent: red", "hex"),
        ("templates: nowhere", "liftreport templates"),
        ("title: a: b", "quotes"),
    ] {
        assert!(refusal(more).contains(passage), "{more}: {}", refusal(more));
    }
}

#[test]
fn a_spec_that_would_take_all_memory_or_time_is_refused() {
    let aliases: String = (1..12)
        .map(|level| {
            format!(
                "a{level}: &a{level} [{}]\n",
                format!("*a{}, ", level - 1).repeat(9)
            )
        })
        .collect();
    for spec in [
        format!("a0: &a0 [x]\n{aliases}"),
        format!("title: {}", "[".repeat(50_000)),
        format!("title: {}", "x".repeat(2 << 20)),
    ] {
        assert!(refusal(&spec).contains("limit"));
    }
}

#[test]
fn short_forms_and_other_ways_of_saving_mean_the_same() {
    let utf16: Vec<u8> = format!("\u{feff}{THREE_LINES}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for spec in [
        b"sources: data.csv\noutcome: outcome\nmodels: score\ndepths: 25%\n".to_vec(),
        br#"{"sources": [{"path": "data.csv"}], "outcome": {"column": "outcome", "positive": 1}, "models": [{"column": "score"}]}"#.to_vec(),
        format!("\u{feff}{}", THREE_LINES.replace('\n', "\r\n")).into_bytes(),
        THREE_LINES.replace(": ", ":\u{a0}").into_bytes(),
        utf16,
    ] {
        let folder = Folder::with("", FIVE_ROWS);
        assert_close(&folder.write("report.yaml", spec).build()["evaluations"][0]["auc"]["value"], 5.0 / 6.0, 1e-12);
    }
}

#[test]
fn a_sources_own_outcome_column_keeps_the_specs_positive_label() {
    let spec = "sources: [data.csv, {path: new.csv, outcome: bad}]\noutcome: {column: outcome, positive: 0}\nmodels: score";
    let folder = Folder::with(spec, FIVE_ROWS);
    let results = folder
        .write("new.csv", FIVE_ROWS.replace("outcome", "bad"))
        .build();
    assert_eq!(
        [
            &results["evaluations"][0]["positives"],
            &results["evaluations"][1]["positives"]
        ],
        [3, 3]
    );
}
