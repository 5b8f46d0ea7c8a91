//! `liftreport select`, and the list as the population of a campaign.

mod common;

use std::fmt::Write;

use calamine::{Data, Reader, Xlsx, open_workbook};
use common::{Folder, assert_close};

const SOURCES: &str =
    "sources: [data.csv, {path: next.csv, unlabelled: true}]\nid: id\noutcome: y\nmodels: [p]\n";

/// 1,000 rows at each of four scores, of which 40%, 20%, 5% and 1% respond.
fn past() -> String {
    let mut data = String::from("id,p,y\n");
    for (score, responders) in [(0.4, 400), (0.2, 200), (0.05, 50), (0.01, 10)] {
        for row in 0..1000 {
            writeln!(data, "{score}-{row},{score},{}", u8::from(row < responders)).unwrap();
        }
    }
    data
}

/// 100, 300, 600 and 1,000 rows at those scores.
fn next_lines() -> Vec<String> {
    let sizes = [(0.4, 100), (0.2, 300), (0.05, 600), (0.01, 1000)];
    let scores = sizes
        .into_iter()
        .flat_map(|(score, rows)| vec![score; rows]);
    scores
        .enumerate()
        .map(|(row, score)| format!("{row:05},{score},\"Name, {row}\""))
        .collect()
}

fn folder_with(terms: &str, lines: &[String]) -> Folder {
    let folder = Folder::with(&format!("{SOURCES}{terms}\n"), past());
    folder.write("next.csv", format!("id,p,name\n{}\n", lines.join("\n")));
    folder
}

fn select(folder: &Folder, options: &[&str]) -> Vec<Vec<String>> {
    let run = folder.run(
        &[
            &["select", "report.yaml", "--force", "--out", "list.csv"],
            options,
        ]
        .concat(),
    );
    assert_eq!(run.code, 0, "{}", run.stderr);
    let text = folder.read("list.csv");
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

fn count(list: &[Vec<String>], column: &str, value: &str) -> usize {
    let column = list[0]
        .iter()
        .position(|heading| heading == column)
        .unwrap();
    list.iter().filter(|line| line[column] == value).count()
}

fn refusal(folder: &Folder, options: &[&str]) -> String {
    let run = folder.run(&[&["select", "report.yaml"], options].concat());
    assert_eq!(run.code, 2, "{run:?}");
    run.stderr
}

#[test]
fn page_one_gives_the_figures_of_the_list_and_select_writes_them() {
    let folder = folder_with("campaign: {cost: 1, value: 10}", &next_lines());
    let results = folder.build();
    assert!(!folder.path("list.csv").exists());
    // A contact pays above 10%. By hand: 100 x 0.4 + 300 x 0.2 responses, worth 10 each, less 400 contacts.
    let advice = &results["evaluations"][0]["profit"]["advice"];
    assert_eq!(advice["contacts"], 400.0);
    assert_close(&advice["observed_profit"], 600.0, 1e-9);
    assert_close(&advice["profit"], 600.0, 0.02);
    assert!(
        folder
            .read("report/report.md")
            .contains("top 20% of “next” (400 rows, score 0.2 or more)")
    );

    let list = select(&folder, &["--columns", "name"]);
    assert_eq!(list[0], ["id", "score", "rank", "bin", "selected", "name"]);
    assert_eq!((list.len(), count(&list, "selected", "1")), (2001, 400));
    assert_eq!(list[400][1..5], ["0.2", "400", "2", "1"]);
    assert_eq!(list[401][1..5], ["0.05", "401", "3", "0"]);
    assert!(
        list.iter()
            .any(|line| line[0] == "00007" && line[5] == "Name, 7")
    );
    assert_eq!(select(&folder, &["--only-selected"]).len(), 401);
}

#[test]
fn a_population_of_another_size_is_named_beside_the_list() {
    let folder = folder_with(
        "campaign: {cost: 1, value: 10, population: 8000}",
        &next_lines(),
    );
    assert_eq!(
        folder.build()["evaluations"][0]["profit"]["advice"]["contacts"],
        4000.0
    );
    let said = "“next” holds 2,000 rows, not 8,000, and the advice selects 400 of them";
    assert!(folder.read("report/report.md").contains(said));
    assert_eq!(count(&select(&folder, &[]), "selected", "1"), 400);
}

#[test]
fn a_budget_splits_a_tie_and_a_control_group_is_drawn_whatever_the_order_of_the_file() {
    let terms = "campaign: {cost: 1, value: 10, fixed_cost: 20, budget: 270.5}";
    let mut lines = next_lines();
    let folder = folder_with(terms, &lines);
    let list = select(&folder, &["--control", "10%"]);
    assert_eq!(count(&list, "selected", "1"), 225);
    assert_eq!(
        (count(&list, "treated", "1"), count(&list, "treated", "0")),
        (225, 25)
    );
    assert_ne!(list, select(&folder, &["--control", "10%", "--seed", "2"]));

    lines.reverse();
    assert_eq!(
        list,
        select(&folder_with(terms, &lines), &["--control", "10%"])
    );
}

#[test]
fn a_decision_goes_before_the_advice_and_keeps_within_the_budget() {
    let folder = folder_with("decision: {cutoff: 0.05}", &next_lines());
    assert_eq!(count(&select(&folder, &[]), "selected", "1"), 1000);
    let folder = folder_with(
        "decision: {cutoff: 0.05}\ncampaign: {cost: 1, value: 10, budget: 700}",
        &next_lines(),
    );
    assert_eq!(count(&select(&folder, &[]), "selected", "1"), 700);
}

#[test]
fn texts_stay_as_typed_and_none_runs_as_a_formula() {
    let lines = [
        "007,0.9,=1+1",
        "+4930,0.8,-12.5",
        "\"a\"\"b\",0.7,Zoë",
        "12345678901234567890,,0012",
    ];
    let folder = folder_with("decision: {cutoff: 0.75}", &lines.map(str::to_owned));
    select(&folder, &["--columns", "name"]);
    let expected = "\u{feff}id,score,rank,bin,selected,name\r\n007,0.9,1,1,1,'=1+1\r\n+4930,0.8,2,2,1,-12.5\r\n\
                    \"a\"\"b\",0.7,3,3,0,Zoë\r\n12345678901234567890,,,,0,0012\r\n";
    assert_eq!(folder.read("list.csv"), expected);

    assert_eq!(
        folder
            .run(&["select", "report.yaml", "-o", "list.xlsx", "-c", "name"])
            .code,
        0
    );
    let mut book: Xlsx<_> = open_workbook(folder.path("list.xlsx")).unwrap();
    let sheet = book.worksheet_range_at(0).unwrap().unwrap();
    let text = |text: &str| Data::String(text.to_owned());
    assert_eq!(
        [
            &sheet[(1, 0)],
            &sheet[(1, 5)],
            &sheet[(2, 5)],
            &sheet[(4, 5)]
        ],
        [
            &text("007"),
            &text("=1+1"),
            &Data::Float(-12.5),
            &text("0012")
        ]
    );
    assert!(book.worksheet_formula("Sheet1").unwrap().is_empty());
}

#[test]
fn no_file_is_replaced_unasked_and_no_input_ever() {
    let folder = folder_with("decision: {cutoff: 0.1}", &next_lines());
    folder.write("list.csv", "mine");
    assert!(refusal(&folder, &["-o", "list.csv"]).contains("--force"));
    assert_eq!(folder.read("list.csv"), "mine");
    assert!(refusal(&folder, &["-o", "next.csv", "--force"]).contains("is an input"));
}

#[test]
fn a_list_that_cannot_be_mailed_is_refused_with_its_cause() {
    for (lines, cause) in [
        (
            ["1,0.4,a", "1,0.2,b"],
            "the id \"1\" is in the list more than once",
        ),
        (["1,0.4,a", ",0.2,b"], "is no id"),
        (["1,40,a", "2,20,b"], "lie outside"),
    ] {
        let folder = folder_with("campaign: {cost: 1, value: 10}", &lines.map(str::to_owned));
        let message = refusal(&folder, &["-o", "list.csv"]);
        assert!(message.contains(cause), "{message}");
        assert!(!folder.path("list.csv").exists());
    }
}

/// The test and the list. Offer A adds 30 points to rows of kind 0, and B adds 20 to those of kind 1. Neither moves kind 2.
fn test_of_two_offers() -> (String, String) {
    let mut data = String::from("id,arm,y,a,b\n");
    let mut list = String::from("id,a,b\n");
    for (kind, scores) in ["1,0", "0,1", "0,0"].iter().enumerate() {
        for (arm, adds) in [("none", [0, 0, 0]), ("A", [300, 0, 0]), ("B", [0, 200, 0])] {
            for row in 0..1000 {
                writeln!(
                    data,
                    "{kind}{arm}{row},{arm},{},{scores}",
                    u8::from(row < 100 + adds[kind])
                )
                .unwrap();
            }
        }
        for row in 0..500 {
            writeln!(list, "{kind}-{row},{scores}").unwrap();
        }
    }
    (data, list)
}

#[test]
fn each_row_gets_the_offer_that_suits_it_within_the_budget() {
    let (data, list) = test_of_two_offers();
    let build = |budget: &str| {
        let spec = format!(
            "sources: [data.csv, {{path: next.csv, unlabelled: true}}]\nid: id\noutcome: y\n\
             treatment: {{column: arm, control: none}}\nmodels: [{{column: a, offer: A}}, {{column: b, offer: B}}]\n\
             campaign: {{cost: 1, costs: {{A: 2}}, value: 20{budget}}}\n"
        );
        let folder = Folder::with(&spec, &data);
        folder.write("next.csv", &list);
        (folder.build(), select(&folder, &[]))
    };

    let (results, list) = build("");
    assert_close(
        &results["offers"]["effects"][0]["uplift"]["value"],
        0.1,
        1e-9,
    );
    // By hand: 500 x (0.3 x 20 - 2) + 500 x (0.2 x 20 - 1).
    assert_close(
        &results["offers"]["plan"]["mix"]["all"]["profit"],
        3500.0,
        0.01,
    );
    assert_eq!(results["offers"]["plan"]["beats_single"], true);
    assert_eq!(
        [
            count(&list, "offer", "A"),
            count(&list, "offer", "B"),
            count(&list, "selected", "0")
        ],
        [500; 3]
    );
    assert!(
        list.iter()
            .all(|line| line[5] != "A" || line[0].starts_with("0-"))
    );

    // B returns 3 for each 1 spent and A returns 2, so B comes first.
    let (results, list) = build(", budget: 900");
    assert_eq!(
        [count(&list, "offer", "A"), count(&list, "offer", "B")],
        [200, 500]
    );
    assert_eq!(results["offers"]["plan"]["mix"]["all"]["contacts"], 700.0);
}

fn with_two_offers(more: &str) -> Folder {
    let (data, list) = test_of_two_offers();
    let spec = "sources: [data.csv, {path: next.csv, unlabelled: true}]\nid: id\noutcome: y\ntreatment: {column: arm, control: none}\n";
    let folder = Folder::with(&format!("{spec}{more}\n"), data);
    folder.write("next.csv", list);
    folder
}

const TWO_SCORES: &str = "models: [{column: a, offer: A}, {column: b, offer: B}]\ncampaign: {cost: 1, costs: {A: 2}, value: 20}";

#[test]
fn page_one_prices_the_list_of_a_decision_and_calls_the_advice_an_alternative() {
    // By hand: 40 + 60 + 30 responses from 1,000 contacts, and 40 + 60 + 15 from the 700 that the budget pays for.
    for (budget, contacts, profit) in [("", "1,000", 300.0), (", budget: 700", "700", 450.0)] {
        let terms = format!("decision: {{cutoff: 0.05}}\ncampaign: {{cost: 1, value: 10{budget}}}");
        let folder = folder_with(&terms, &next_lines());
        let results = folder.build();
        assert_close(
            &results["evaluations"][0]["profit"]["decided"]["profit"],
            profit,
            1e-9,
        );
        let text = folder.read("report/report.md");
        assert!(text.contains(&format!(
            "follows the decision: {contacts} of the 2,000 rows in “next”"
        )));
        assert!(text.contains(&format!("| **{contacts}** |")));
        assert!(text.contains("is only an alternative"));
    }

    let folder = with_two_offers(&format!(
        "{TWO_SCORES}\ndecision: {{cutoff: 1}}\nlanguage: ja"
    ));
    let results = folder.build();
    // By hand: 500 x (0.3 x 20 - 2).
    assert_close(
        &results["evaluations"][0]["profit"]["decided"]["profit"],
        2000.0,
        1e-9,
    );
    assert!(
        folder
            .read("report/report.md")
            .contains("のうち500件です。全員に「A」を")
    );
    assert_eq!(count(&select(&folder, &[]), "offer", "A"), 500);
}

#[test]
fn one_score_for_several_offers_prices_each_by_itself() {
    let folder = with_two_offers("models: [a]\ncampaign: {cost: 3, costs: {A: 2}, value: 20}");
    let results = folder.build();
    // By hand: A earns 500 x (0.3 x 20 - 2), and B pays nowhere by this score. Pooled, they would show 500 x (0.15 x 20 - 2).
    assert_close(
        &results["evaluations"][0]["profit"]["advice"]["observed_profit"],
        2000.0,
        1e-9,
    );
    assert!(
        folder
            .read("report/report.md")
            .contains("Give “A” to the top 33%")
    );
    assert_eq!(count(&select(&folder, &[]), "offer", "A"), 500);
    assert_eq!(folder.run(&["verify", "report"]).code, 0);

    for (more, remedy) in [
        (
            "models: [a]\ncampaign: {cost: 1, costs: {Z: 2}, value: 20}",
            "the data has no offer \"Z\"",
        ),
        (
            "models: [a]\ncampaign: {cost: 1, value: 20}\ntrue_rate: 5%",
            "give each row a `weight`",
        ),
        (
            "campaign: {cost: 1, value: 20}",
            "one score can serve all offers",
        ),
    ] {
        let message = with_two_offers(more).refusal();
        assert!(message.contains(remedy), "{message}");
    }
    let no_offers = folder_with(
        "campaign: {cost: 1, costs: {A: 2}, value: 20}",
        &next_lines(),
    );
    assert!(no_offers.refusal().contains("control: VALUE"));
}

/// Makes report.yaml the report on list.csv, where these ids responded.
fn feed_back(folder: &Folder, ids: &[&str], more: &str) -> serde_json::Value {
    folder.write("orders.csv", format!("id\n{}\n", ids.join("\n")));
    let source = "sources: [{path: list.csv, join: {path: orders.csv, on: id, unmatched: negative}}]\nmodels: [score]\n";
    folder.write("report.yaml", format!("{source}{more}\n"));
    folder.build()
}

#[test]
fn a_list_whose_models_come_in_two_files_is_merged_by_id() {
    let folder = Folder::new();
    folder.write("past.csv", "id,a,b,y\n1,0.9,0.8,1\n2,0.1,0.3,0\n");
    folder.write("a.csv", "id,a\n3,0.9\n4,0.1\n");
    folder.write("b.csv", "id,b\n5,0.9\n4,0.9\n3,0.1\n");
    let part =
        |model| format!("{{path: {model}.csv, name: next, unlabelled: true, models: {model}}}");
    let rest = "id: id\noutcome: y\nmodels: [a, b]\ndecision: {cutoff: 0.5}";
    folder.write(
        "report.yaml",
        format!("sources: [past.csv, {}, {}]\n{rest}", part("a"), part("b")),
    );
    let list = select(&folder, &[]);
    let lines: Vec<_> = list[1..].iter().map(|line| [&line[0], &line[4]]).collect();
    assert_eq!(lines, [["3", "1"], ["4", "0"], ["5", "0"]]);
}

#[test]
fn a_list_joins_back_by_ids_that_look_like_formulas() {
    let ids = ["=1+1", "+44 123", "-4.5-6", "@home", "a;=b", "+A1"];
    let mut lines = ids.map(|id| format!("{id},0.9,x")).to_vec();
    lines.push("plain,0.1,x".to_owned());
    let folder = folder_with("decision: {cutoff: 0.5}", &lines);
    let list = select(&folder, &[]);
    for written in ["'=1+1", "+44 123", "-4.5-6", "'@home", "a;'=b", "'+A1"] {
        assert_eq!(count(&list, "id", written), 1, "{written}");
    }
    assert_eq!(
        feed_back(&folder, &ids, "")["evaluations"][0]["positives"],
        6
    );
}

#[test]
fn a_list_of_offers_comes_back_clean_with_a_control_group_for_each() {
    let folder = with_two_offers(TWO_SCORES);
    let list = select(&folder, &["--control", "40%"]);
    // Those chosen for A respond in any case, and those for B only if they get it.
    let responds = |line: &&Vec<String>| ["A", "none (A)", "B"].contains(&line[5].as_str());
    let ids: Vec<&str> = list
        .iter()
        .filter(responds)
        .map(|line| line[0].as_str())
        .collect();
    let terms = "campaign: {cost: 1, value: 20}";

    let results = feed_back(
        &folder,
        &ids,
        &format!("treatment: {{column: offer, control: none}}\n{terms}"),
    );
    let effects = &results["offers"]["effects"];
    assert_close(&effects[0]["uplift"]["value"], 0.0, 1e-9);
    assert_close(&effects[1]["uplift"]["value"], 1.0, 1e-9);
    let text = folder.read("report/report.md");
    assert!(text.contains("Give “B” to everyone (500 rows)"));
    assert!(
        text.contains("“A” went to other rows, at 1 a contact. Give it to none of them"),
        "{text}"
    );

    // Both offers now work for everyone: 20 for each contact, less 1.
    let responds = |line: &&Vec<String>| ["A", "B"].contains(&line[5].as_str());
    let buyers: Vec<&str> = list
        .iter()
        .filter(responds)
        .map(|line| line[0].as_str())
        .collect();
    feed_back(
        &folder,
        &buyers,
        &format!("treatment: {{column: offer, control: none}}\n{terms}"),
    );
    let text = folder.read("report/report.md");
    assert!(
        text.contains("Give it to all of them (500 rows): about 500 extra positives and 9,500"),
        "{text}"
    );
    assert!(text.contains("The offers’ profits add up."), "{text}");

    let results = feed_back(&folder, &ids, &format!("treatment: treated\n{terms}"));
    assert_eq!(results["sources"][0]["not_selected"], 500);
    let text = folder.read("report/report.md");
    assert!(text.contains("the other 500 rows took no part in the test"));
    for alarm in [
        "were left out",
        "only a part of the list",
        "best guess",
        "All this assumes",
    ] {
        assert!(!text.contains(alarm), "{alarm}");
    }

    let run = folder.run(&["init", "list.csv", "orders.csv", "--spec", "first.yaml"]);
    assert_eq!(run.code, 0, "{run:?}");
    let spec = folder.read("first.yaml");
    assert!(spec.contains("treatment: treated") && !spec.contains("outcome:"));
}
