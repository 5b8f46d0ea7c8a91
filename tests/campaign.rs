//! The advice of a campaign, where outcomes are known for a part of the list or one amount decides.

mod common;

use std::fmt::Write;

use common::{Folder, assert_close};
use serde_json::Value;

const ROWS: &str = "sources: [data.csv]\noutcome: y\nmodels: [score]\n";
const TERMS: &str = "campaign: {cost: 1, value: 10, population: 40000}\n";

struct Built {
    results: Value,
    text: String,
}

/// Builds in both languages, and keeps the English.
fn build(spec: &str, data: &str) -> Built {
    Folder::with(&format!("{spec}language: ja\n"), data).build();
    let folder = Folder::with(spec, data);
    Built {
        results: folder.build(),
        text: folder.read("report/report.md").replace('\n', " "),
    }
}

impl Built {
    fn profit(&self) -> &Value {
        &self.results["evaluations"][0]["profit"]
    }

    fn severity(&self, code: &str) -> Option<&str> {
        let findings = self.results["findings"].as_array().unwrap();
        let finding = findings.iter().find(|finding| finding["code"] == code)?;
        finding["severity"].as_str()
    }

    #[track_caller]
    fn says(&self, passage: &str) {
        assert!(
            self.text.contains(passage),
            "no \"{passage}\" in {}",
            self.text
        );
    }
}

/// 4,000 rows, best first, with these further `columns`.
fn list(columns: &str, fields: impl Fn(usize) -> String) -> String {
    let mut data = format!("score,{columns}\n");
    for row in 0..4000 {
        writeln!(data, "{},{}", 4000 - row, fields(row)).unwrap();
    }
    data
}

/// One in 3 responds in the top 600 rows, one in 5 in the next 1,400, and one in 25 in the rest.
fn responds(row: usize) -> bool {
    let one_in = match row {
        0..600 => 3,
        600..2000 => 5,
        _ => 25,
    };
    (row + 1).is_multiple_of(one_in)
}

fn known_where(is_known: impl Fn(usize) -> bool, otherwise: &str) -> String {
    list("y", |row| {
        if is_known(row) {
            u8::from(responds(row)).to_string()
        } else {
            otherwise.to_owned()
        }
    })
}

#[test]
fn advice_stops_where_the_outcomes_do() {
    for unmailed in ["", "0"] {
        let data = known_where(|row| row < 1200, unmailed);
        let built = build(&format!("{ROWS}{TERMS}"), &data);
        // By hand: 200 + 120 responses at 10, less 1,200 contacts, for ten times as many.
        assert_close(&built.profit()["best"]["profit"], 20_000.0, 1e-9);
        assert_close(&built.profit()["advice"]["contacts"], 12_000.0, 1e-9);
        assert!(built.profit()["everyone"].is_null());
        assert_eq!(built.severity("selective_outcomes"), Some("warning"));
        built.says("Outcomes are known for the top 30% only");
    }
}

#[test]
fn without_a_campaign_only_made_up_outcomes_are_a_warning() {
    for (unmailed, severity) in [("", "notice"), ("0", "warning")] {
        let built = build(ROWS, &known_where(|row| row < 1200, unmailed));
        assert_eq!(built.severity("selective_outcomes"), Some(severity));
    }
}

#[test]
fn a_training_sample_may_have_all_its_positives_on_top() {
    let data = known_where(|row| row < 1200, "0");
    for (name, severity) in [("train", None), ("test", Some("warning"))] {
        let spec =
            format!("sources: [{{path: data.csv, name: {name}}}]\noutcome: y\nmodels: [score]\n");
        assert_eq!(build(&spec, &data).severity("selective_outcomes"), severity);
    }
}

#[test]
fn a_sample_of_the_rest_stands_for_all_of_it() {
    // By hand, contacting everyone brings (200 + 280 + 80) x 10 - 4,000, for ten times as many.
    let spec = format!("{ROWS}{TERMS}");
    let top_and_some = build(&spec, &known_where(|row| row < 600 || row % 4 == 0, ""));
    assert_close(&top_and_some.profit()["everyone"], 16_000.0, 0.02);
    assert_close(&top_and_some.profit()["advice"]["share"], 0.5, 0.02);

    let at_random = build(&spec, &known_where(|row| row % 4 == 0, ""));
    assert_close(&at_random.profit()["everyone"], 16_000.0, 0.02);
    assert_eq!(at_random.severity("selective_outcomes"), None);
}

#[test]
fn there_is_no_profit_where_the_top_has_no_outcomes() {
    let built = build(
        &format!("{ROWS}{TERMS}"),
        &known_where(|row| row >= 400, ""),
    );
    assert!(built.profit().is_null());
    built.says("The profit cannot be estimated");
    let (page_one, _) = built.text.split_once("## 2.").unwrap();
    assert!(page_one.contains("The figures below hold for that part alone."));
    assert!(page_one.contains("cannot be estimated from"), "{page_one}");
}

#[test]
fn a_reversed_score_gets_no_advice() {
    let data = list("y", |row| u8::from(responds(3999 - row)).to_string());
    let built = build(&format!("{ROWS}{TERMS}"), &data);
    assert_close(&built.profit()["best"]["profit"], 16_000.0, 0.01);
    assert!(built.profit()["advice"].is_null());
}

#[test]
fn advice_does_not_depend_on_the_order_of_rows() {
    let data = list("y,spent", |row| {
        let outcome = ["0", "1", ""][if row % 7 == 0 {
            2
        } else {
            responds(row).into()
        }];
        format!("{outcome},{}", 1.0 + (row % 13) as f64 * 1.7)
    });
    let mut lines: Vec<&str> = data.lines().collect();
    lines[1..].reverse();
    let spec = format!("{ROWS}amount: spent\ncampaign: {{cost: 1}}\n");
    assert_eq!(
        build(&spec, &data).profit(),
        build(&spec, &lines.join("\n")).profit()
    );
}

#[test]
fn an_amount_that_decides_the_advice_is_named() {
    let spec = format!("{ROWS}amount: spent\ncampaign: {{cost: 1}}\n");
    let with_last = |amount: u32| {
        let spent = |row| if row == 3999 { amount } else { 10 };
        let data = list("y,spent", |row| {
            format!("{},{}", u8::from(responds(row)), spent(row))
        });
        build(&spec, &data)
    };
    let built = with_last(5000);
    assert_eq!(built.severity("dominant_amount"), Some("warning"));
    built.says("A single amount of 5,000 decides this advice. Without it, the advice would be to contact the top 50%");
    // The last half loses 1,200, so this one stands out and changes nothing.
    assert_eq!(with_last(600).severity("dominant_amount"), None);
}

#[test]
fn so_is_one_in_the_control_group() {
    let data = list("y,spent,mailed", |row| {
        let mailed = row % 2 == 0;
        let bought = if mailed {
            responds(row / 2)
        } else {
            row % 50 == 1
        };
        let spent = if row == 1 { 9000 } else { 10 };
        format!("{},{spent},{}", u8::from(bought), u8::from(mailed))
    });
    let spec = format!("{ROWS}amount: spent\ntreatment: mailed\ncampaign: {{cost: 1}}\n");
    let built = build(&spec, &data);
    assert!(built.profit()["advice"].is_null());
    built.says("A single amount of 9,000 in the control group decides this advice");
}

#[test]
fn a_profit_that_one_amount_makes_is_no_key_figure_and_leaves_the_responses() {
    let data = list("y,spent", |row| {
        let spent = if row == 599 { 9000 } else { 1 };
        format!("{},{spent}", u8::from(responds(row)))
    });
    let built = build(
        &format!("{ROWS}amount: spent\ncampaign: {{cost: 1}}\n"),
        &data,
    );
    built.says("Summary  A single amount of 9,000 decides this advice. Without it, the advice would be to contact nobody.");
    assert!(!built.text.contains("| Expected profit |"));
    let advice = &built.profit()["advice"];
    let contacts = advice["contacts"].as_f64().unwrap() as usize;
    let responses = (0..contacts).filter(|&row| responds(row)).count();
    assert_close(&advice["responses"], responses as f64, 0.01);
}

#[test]
fn the_last_few_rows_are_not_left_out_by_chance() {
    // One in ten responds, and five times as many at the top. The last response is ten rows from the end.
    let data = list("y", |row| {
        let one_in = if row < 400 { 2 } else { 10 };
        u8::from(row % one_in == 0).to_string()
    });
    let built = build(&format!("{ROWS}campaign: {{cost: 1, value: 100}}\n"), &data);
    built.says("Contact everyone");
    // By hand: 200 + 360 responses at 100, less 4,000 contacts.
    assert!(built.profit()["advice"]["profit"].as_f64().unwrap() <= 52_000.0);
}

#[test]
fn a_rate_that_suggests_oversampling_is_stated() {
    let assumption = "All this assumes that 50.0% of the whole list";
    let balanced = list("y", |row| {
        u8::from((row % 4 == 0) != (row < 2000)).to_string()
    });
    build(&format!("{ROWS}{TERMS}"), &balanced).says(assumption);
    let restated = build(&format!("{ROWS}{TERMS}true_rate: 25%\n"), &balanced);
    let usual = build(&format!("{ROWS}{TERMS}"), &known_where(|_| true, ""));
    for built in [restated, usual] {
        assert!(!built.text.contains("All this assumes"));
    }
}

#[test]
fn contacting_everyone_has_an_interval() {
    let data = list("y", |row| u8::from(row % 8 == 0).to_string());
    let built = build(&format!("{ROWS}{TERMS}"), &data);
    // By hand: 10,000, give or take 1.96 x 100 x sqrt(4,000 x 1/8 x 7/8).
    assert_close(&built.profit()["everyone_low"], 5900.4, 0.001);
    assert_close(&built.profit()["everyone_high"], 14_099.6, 0.001);
}

#[test]
fn a_margin_can_turn_a_profit_into_a_loss() {
    // Every tenth of 1,000 rows buys for 50, and the score tells nothing: 5,000 of revenue for 3,000 of contacts.
    let rows: String = (0..1000)
        .map(|row| format!("{},{},50\n", row / 10, u8::from(row % 10 == 0)))
        .collect();
    let data = format!("score,y,revenue\n{rows}");
    let whole = build(
        &format!("{ROWS}amount: revenue\ncampaign: {{cost: 3}}\n"),
        &data,
    );
    assert_close(&whole.profit()["everyone"], 2000.0, 1e-9);
    assert!(whole.text.contains("brings in all of its “revenue”."));
    let kept = build(
        &format!("{ROWS}amount: revenue\ncampaign: {{cost: 3, margin: 30%}}\n"),
        &data,
    );
    assert_close(&kept.profit()["everyone"], 1500.0 - 3000.0, 1e-9);
    assert!(kept.profit()["advice"].is_null());
    assert!(kept.text.contains("brings in 30% of its “revenue”."));
}

#[test]
fn a_range_of_depths_that_reads_as_one_is_left_out() {
    // The best 980 of 50,000 respond, so only the depths from 1.96% to 2% earn about as much.
    let rows = (0..50_000).map(|row| format!("{},{}\n", 50_000 - row, u8::from(row < 980)));
    let data = format!("p,y\n{}", rows.collect::<String>());
    let folder = common::Folder::with(
        "sources: [data.csv]\noutcome: y\nmodels: p\ncampaign: {cost: 5, value: 10}\n",
        data,
    );
    folder.build();
    let text = folder.read("report/report.md");
    assert!(text.contains("is to contact the top") && !text.contains("anything from"));
}

/// By hand: a contact costs 1 and earns at most 5, so it loses at most 1 and gains at most 4.
#[test]
fn a_range_of_profit_lies_between_nobody_responding_and_everybody() {
    let profit_of = |data: &str| {
        let spec = "sources: [{path: data.csv, counts: {rows: n, positives: k}}]\nmodels: [score]\ncampaign: {cost: 1, value: 5}\n";
        Folder::with(spec, data).build()["evaluations"][0]["profit"].clone()
    };
    let nearly_all = profit_of("score,n,k\n0.9,30,29\n0.1,300,1\n");
    assert_eq!(nearly_all["advice"]["contacts"], 30.0);
    assert_eq!(nearly_all["advice"]["high"], 120.0);
    let nearly_none = profit_of("score,n,k\n0.9,50,1\n0.1,50,0\n");
    assert_eq!(nearly_none["everyone_low"], -100.0);
}
