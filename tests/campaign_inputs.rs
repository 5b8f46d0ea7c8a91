//! A campaign's data as it comes: lists of orders, agencies' tables, and tests that do harm.

mod common;

use std::fmt::Write;

use common::{Folder, assert_close};

fn text_of(folder: &Folder) -> String {
    folder.words().replace('\n', " ")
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
        "no “paid” at all for 1 positive",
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

#[test]
fn blanks_and_refunds_are_counted_in_customers_and_advised_on_only_where_they_occur() {
    let spec = "sources: [{path: data.csv, join: {path: orders.csv, on: id, unmatched: negative, repeats: sum}}]\nmodels: p\namount: paid\n";
    for (language, said, unsaid) in [
        (
            "en",
            [
                "at all for 1 positive.",
                "For 1 positive, “paid” is blank in some",
                "exactly for 1 positive.",
            ],
            "A refund without",
        ),
        (
            "ja",
            ["まったくありません", "一部の注文で", "同額です"],
            "注文のない返金",
        ),
    ] {
        let folder = Folder::with(
            &format!("{spec}language: {language}\n"),
            "id,p\na,0.9\nb,0.8\nc,0.7\nd,0.6\n",
        );
        // a has no amount in two lines, b has one in one of two, and c was refunded in full.
        folder.write(
            "orders.csv",
            "id,paid\na,\na,\nb,30\nb,\nc,0.1\nc,0.2\nc,-0.3\n",
        );
        let source = &folder.build()["sources"][0];
        for count in ["blank_amounts", "partly_blank_amounts", "zero_sums"] {
            assert_eq!(source[count], 1, "{count}");
        }
        let text = text_of(&folder);
        assert!(said.iter().all(|words| text.contains(words)), "{text}");
        assert!(!text.contains(unsaid));
    }
}

const GOODS_AND_BADS: &str =
    "band,goods,bads\n<500,20,80\n500-549,70,30\n550-599,180,20\n600+,290,10\n";

#[test]
fn a_list_may_name_some_of_the_bands_of_a_table() {
    let spec = "sources: [{path: data.csv, counts: {positives: bads, negatives: goods}}, {path: next.csv, unlabelled: true}]\nid: id\nmodels: [{column: band, higher_means: less_likely}]\ncampaign: {cost: 1, value: 5}\n";
    let folder = Folder::with(spec, GOODS_AND_BADS);
    folder.write("next.csv", "id,band\na,600+\nb,<500\nc,550-599\nd,<500\n");
    // A contact pays above 20%. By hand: 2 x (0.8 x 5 - 1).
    let lead = &folder.build()["evaluations"][0];
    assert_close(&lead["profit"]["advice"]["observed_profit"], 6.0, 1e-9);
    assert_eq!(lead["list"]["has_same_steps"], true);
    let run = folder.run(&["select", "report.yaml", "-o", "list.csv"]);
    assert!(run.stdout.contains("Selected 2 of 4"), "{run:?}");
}

#[test]
fn bands_that_are_letters_are_refused_with_a_remedy() {
    let spec =
        "sources: [{path: data.csv, counts: {positives: bads, negatives: goods}}]\nmodels: band\n";
    let folder = Folder::with(
        spec,
        "band,goods,bads\nA,90,10\nB,70,30\nC,20,80\nTotal,180,120\n",
    );
    assert!(folder.refusal().contains("with 1 for A, 2 for B"));
}

/// 1,000 treated and 500 control rows, of which the given percentages are positive.
fn priced_test(treated: usize, control: usize, more: &str) -> String {
    let mut data = String::from("p,mailed,y\n");
    for (arm, rows, percentage) in [(1, 1000, treated), (0, 500, control)] {
        for row in 0..rows {
            writeln!(
                data,
                "{},{arm},{}",
                row / 100 % 5,
                u8::from(row % 100 < percentage)
            )
            .unwrap();
        }
    }
    let spec = format!(
        "sources: [data.csv]\noutcome: y\nmodels: p\ntreatment: mailed\ncampaign: {{cost: 1, value: 50}}\n{more}"
    );
    let folder = Folder::with(&spec, data);
    folder.build();
    text_of(&folder)
}

#[test]
fn oversampling_is_suspected_by_the_rate_of_both_arms_and_never_of_a_majority() {
    // By hand: (400 + 125) / 1,500.
    assert!(priced_test(40, 25, "").contains("assumes that 35.0% of the whole list"));
    assert!(!priced_test(85, 70, "").contains("All this assumes"));
    let restated = priced_test(40, 25, "true_rate: 5%\n");
    assert!(restated.contains("1,000 rows in the treated group"));
    assert!(restated.contains("extra among those treated"));
}

#[test]
fn init_takes_a_table_of_counts_with_its_list_and_says_which_are_the_positives() {
    let list: String = (0..40)
        .map(|row| format!("c{row},{}\n", ["<500", "600+"][row % 2]))
        .collect();
    for (answer, said) in [
        (
            &[][..],
            "bads counts the positives, and goods the negatives",
        ),
        (&["--outcome", "goods"], "goods counts the positives"),
    ] {
        let folder = Folder::new();
        folder
            .write("data.csv", GOODS_AND_BADS)
            .write("next.csv", format!("customer,band\n{list}"));
        let run = folder.run(&[&["init", "data.csv", "next.csv"], answer].concat());
        assert!(run.stdout.contains(said), "{run:?}");
        let spec = folder.read("report.yaml");
        assert!(
            spec.contains("{path: next.csv, unlabelled: true}") && spec.contains("id: customer")
        );
        folder.build();
    }
}

#[test]
fn init_sums_a_sheet_of_orders_and_invents_no_outcome() {
    let folder = Folder::example("catalogue");
    let run = folder.run(&["init", "spring.xlsx", "autumn.csv", "--spec", "first.yaml"]);
    assert_eq!(run.code, 0, "{run:?}");
    let spec = folder.read("first.yaml");
    assert!(spec.contains("repeats: sum") && spec.contains("amount: revenue"));
    assert!(!spec.contains("outcome:"));
}
