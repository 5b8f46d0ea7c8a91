//! The advice among several offers that are hard to tell apart, or that do not pay.

mod common;

use std::fmt::Write;

use common::Folder;
use serde_json::Value;

const SPEC: &str = "sources: [data.csv]\noutcome: bought\ntreatment: {column: offer, control: none}\n\
                    models: [{column: gift_score, offer: gift}, {column: coupon_score, offer: coupon}]\n";

/// Each arm has 2,000 rows, with so many buyers in a hundred at every score. Both scores are useless.
fn test_with(buyers: [(&str, u32); 3]) -> String {
    let mut data = String::from("offer,bought,gift_score,coupon_score\n");
    for (offer, in_a_hundred) in buyers {
        for row in 0..2000 {
            let bought = u8::from(row % 100 < in_a_hundred);
            let (gift, coupon) = (row / 100 % 4 * 2 + 1, row / 400 * 2 + 1);
            writeln!(data, "{offer},{bought},0.{gift},0.{coupon}").unwrap();
        }
    }
    data
}

/// The results and the English report, which must build in Japanese too.
fn build(data: &str, cost: f64) -> (Value, String) {
    let spec = format!("{SPEC}campaign: {{cost: {cost}, value: 100}}\n");
    Folder::with(&format!("{spec}language: ja\n"), data).build();
    let folder = Folder::with(&spec, data);
    (folder.build(), folder.words())
}

#[test]
fn of_two_close_offers_the_one_that_did_better_is_advised() {
    for (gift, coupon, better) in [(16, 15, "gift"), (15, 16, "coupon")] {
        let data = test_with([("none", 10), ("gift", gift), ("coupon", coupon)]);
        let (_, text) = build(&data, 1.0);
        let advice = format!("Summary\n\nGive “{better}” to everyone");
        assert!(text.contains(&advice), "{text}");
        assert!(!text.contains("The best mix"), "{text}");
    }
}

/// By hand: a contact costs 3, and brings 2 with a gift and 1 with a coupon.
#[test]
fn contacting_nobody_loses_nothing() {
    let (results, text) = build(
        &test_with([("none", 10), ("gift", 12), ("coupon", 11)]),
        3.0,
    );
    let plan = &results["offers"]["plan"]["mix"]["all"];
    assert_eq!(plan["contacts"], 0.0);
    assert_eq!(plan["profit"], 0.0);
    assert!(text.contains("Summary\n\nNeither a single offer"), "{text}");
    assert!(text.contains("Giving “gift” to everyone would make no profit (−6,000)"));
}

#[test]
fn one_depth_has_one_profit_on_other_terms() {
    let data = test_with([("none", 10), ("gift", 16), ("coupon", 15)]);
    for cost in [1.0, 3.0, 3.5, 4.0, 4.5] {
        let (results, _) = build(&data, cost);
        let profit = &results["evaluations"][0]["profit"];
        for case in profit["what_if"].as_array().unwrap() {
            let advice = &case["advice"];
            if !advice.is_null() && advice["share"] == profit["advice"]["share"] {
                assert_eq!(advice["profit"], case["advised_profit"], "at {cost}");
            }
        }
    }
}

#[test]
fn init_gives_each_score_the_offer_that_it_is_named_after() {
    let data = test_with([("none", 10), ("gift", 16), ("coupon", 15)]);
    let drafted = |data: &str| {
        let folder = Folder::new();
        folder.write("data.csv", data).run(&["init", "data.csv"]);
        folder.build();
        folder.read("report.yaml")
    };
    let spec = drafted(&data);
    assert!(
        spec.contains("treatment: {column: offer, control: none}"),
        "{spec}"
    );
    assert!(
        spec.contains("{column: coupon_score, offer: coupon}"),
        "{spec}"
    );

    let spec = drafted(&data.replace("coupon_score", "other_score"));
    assert!(
        spec.contains("Each model is used for every offer"),
        "{spec}"
    );
}
