//! A campaign's data as it comes: lists of orders, agencies' tables, and tests that do harm.

mod common;

use std::fmt::Write;

use common::{Folder, assert_close};

fn text_of(folder: &Folder) -> String {
    folder.read("report/report.md").replace('\n', " ")
}

#[test]
fn orders_and_refunds_are_summed_and_need_no_outcome_column() {
    let spec = "sources: [{path: data.csv, join: {path: orders.csv, on: id, unmatched: negative, repeats: sum}}]\nmodels: p\namount: paid\n";
    let folder = Folder::with(spec, "id,p\na,0.9\nb,0.8\nc,0.7\nd,0.6\ne,0.5\nf,0.1\n");
    folder.write(
        "orders.csv",
        "id,paid\na,10\nb,30\na,5.5\nb,-12\nc,\nd,4\nd,-9\ne,-3\nx,1\nx,2\n",
    );
    let results = folder.build();
    // a has 15.5 and b has 18. c's amount is blank, d's sum is below zero, and e has only a refund.
    assert_eq!(results["evaluations"][0]["positives"], 4);
    assert_close(&results["evaluations"][0]["total_amount"], 33.5, 1e-12);
    assert_eq!(results["sources"][0]["unused_join_rows"], 2);
    let text = text_of(&folder);
    for said in [
        "listed in “orders.csv”",
        "is blank for 1 of the responses",
        "more than the orders for 1 positive",
        "a refund and no order (1 row)",
    ] {
        assert!(text.contains(said), "no {said:?} in {text}");
    }

    let without_sum = Folder::with(&spec.replace(", repeats: sum", ""), folder.read("data.csv"));
    without_sum.write("orders.csv", folder.read("orders.csv"));
    assert!(without_sum.refusal().contains("repeats: sum"));
}

#[test]
fn bands_are_ordered_by_their_ends_and_named_in_the_advice() {
    let spec = "sources: [{path: data.csv, counts: {positives: bads, negatives: goods}}]\nmodels: [{column: band, higher_means: less_likely}]\ncampaign: {cost: 1, value: 6}\n";
    for [worst, second, third, best] in [
        ["<500", "500-549", "550-999", "1000+"],
        ["(-inf, 500]", "(500, 550]", "(550, 1000]", "(1000, inf]"],
    ] {
        let lines = format!(
            "band,goods,bads\n\"{third}\",400,20\n\"{worst}\",80,70\n\"{best}\",900,8\n\"{second}\",140,60\nTotal,1520,158\n"
        );
        let folder = Folder::with(spec, lines);
        let results = folder.build();
        let bins = results["evaluations"][0]["bins"].as_array().unwrap();
        let rows: Vec<_> = bins
            .iter()
            .map(|bin| bin["rows"].as_f64().unwrap())
            .collect();
        assert_eq!(rows, [150.0, 200.0, 420.0, 908.0]);
        assert!(text_of(&folder).contains("(350 rows: bands “"));
        assert_eq!(folder.run(&["verify", "report"]).code, 0);
    }
}

#[test]
fn deciles_are_called_by_their_numbers_and_the_advice_stands_in_the_cutoff_table() {
    let mut lines = String::from("decile,mailed,orders\n");
    for (decile, orders) in (1..).zip([300, 200, 50, 40, 30, 20, 10, 10, 10, 10]) {
        writeln!(lines, "{decile},{},{orders}", 990 + decile).unwrap();
    }
    let spec = "sources: [{path: data.csv, counts: {rows: mailed, positives: orders}}]\nmodels: [{column: decile, higher_means: less_likely}]\ncampaign: {cost: 1, value: 10}\n";
    let folder = Folder::with(spec, &lines);
    folder.build();
    assert!(text_of(&folder).contains("(1,983 rows: deciles 1 and 2)"));
    assert!(text_of(&folder).contains("| **2** | Advised |"));

    let in_fifths = Folder::with(&format!("{spec}bins: 5\nlanguage: ja\n"), &lines);
    assert_eq!(
        in_fifths.build()["evaluations"][0]["bins"]
            .as_array()
            .unwrap()
            .len(),
        5
    );
    assert!(text_of(&in_fifths).contains("デシル1と2"));
}

/// A test in which 20% of the control group respond, and of the treated in each decile the given percentage.
fn test_with(percentages: [usize; 10]) -> String {
    let mut data = String::from("p,mailed,y\n");
    for (decile, percentage) in percentages.into_iter().enumerate() {
        for row in 0..500 {
            let score = 1.0 - decile as f64 / 10.0;
            writeln!(data, "{score},1,{}", u8::from(row < 5 * percentage)).unwrap();
            writeln!(data, "{score},0,{}", u8::from(row < 100)).unwrap();
        }
    }
    let folder = Folder::with(
        "sources: [data.csv]\noutcome: y\nmodels: p\ntreatment: mailed\n",
        data,
    );
    folder.build();
    text_of(&folder)
}

#[test]
fn page_one_says_whom_to_leave_alone_and_how_to_state_an_aim_of_less() {
    let harmed = test_with([40, 35, 30, 30, 25, 25, 20, 20, 12, 12]);
    assert!(harmed.contains("Leave alone the last 20% (deciles 9 to 10): there the campaign lowered the rate of positives from 20.0% to 12.0%."));
    assert!(!harmed.contains("If a lower rate is the aim"));

    assert!(!test_with([40, 35, 30, 30, 25, 25, 20, 20, 19, 19]).contains("Leave alone"));

    let churn = test_with([10, 10, 12, 12, 15, 15, 18, 18, 20, 20]);
    assert!(churn.contains("give the other value of “y” as “positive”"));
    assert!(!churn.contains("Leave alone"));
}
