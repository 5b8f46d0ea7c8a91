//! What the report concludes and says, on awkward data.

mod common;

use std::fmt::Write;

use common::{FIVE_ROWS, Folder, THREE_LINES, assert_close};
use serde_json::Value;

const COUNTS: &str =
    "sources: [{path: data.csv, counts: {rows: n, positives: k}}]\nmodels: [score]\n";
const TWO_SAMPLES: &str =
    "sources: [{path: data.csv, split_by: g, counts: {rows: n, positives: k}}]\nmodels: [score]\n";
/// A sound ranking of 3,000 rows: score, rows, positives and a group.
const SOUND: &str = "0.3,1000,300,a 0.1,1000,100,a 0.05,1000,50,a";

struct Built {
    code: i32,
    results: Value,
    text: String,
}

fn build(spec: &str, data: &str) -> Built {
    let folder = Folder::with(spec, data);
    let run = folder.run(&["build", "report.yaml"]);
    assert!(run.code < 2, "{}", run.stderr);
    Built {
        code: run.code,
        results: folder.results(),
        text: folder.read("report/report.md").replace('\n', " "),
    }
}

fn counted(spec: &str, lines: &str) -> Built {
    build(
        spec,
        &format!("score,n,k,g\n{}\n", lines.replace(' ', "\n")),
    )
}

impl Built {
    fn codes(&self) -> Vec<&str> {
        self.results["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|finding| finding["code"].as_str().unwrap())
            .collect()
    }

    #[track_caller]
    fn says(&self, passage: &str) -> &Self {
        assert!(
            self.text.contains(passage),
            "no \"{passage}\" in {}",
            self.text
        );
        self
    }
}

#[test]
fn each_finding_is_raised_by_its_cause() {
    let probability = COUNTS.replace("[score]", "[{column: score, probability: true, grade: g}]");
    for (code, spec, lines) in [
        (
            "reversed",
            COUNTS,
            "0.3,1000,50,a 0.1,1000,300,a".to_owned(),
        ),
        ("constant_score", COUNTS, "0.5,1000,50,a".to_owned()),
        (
            "few_positives",
            COUNTS,
            "0.3,1000,12,a 0.1,1000,7,a".to_owned(),
        ),
        (
            "few_negatives",
            COUNTS,
            "0.3,100,98,a 0.1,100,90,a".to_owned(),
        ),
        ("excluded_rows", COUNTS, format!("{SOUND} ,3,1,a")),
        (
            "near_perfect",
            COUNTS,
            "0.9,100,100,a 0.1,1000,1,a".to_owned(),
        ),
        ("heavy_ties", COUNTS, SOUND.to_owned()),
        (
            "rank_break",
            COUNTS,
            "3,500,200,a 2,500,20,a 1,500,100,a".to_owned(),
        ),
        ("one_class", TWO_SAMPLES, format!("{SOUND} 0.3,100,0,b")),
        (
            "performance_drop",
            TWO_SAMPLES,
            format!("{SOUND} 0.3,1000,170,b 0.1,1000,150,b 0.05,1000,130,b"),
        ),
        (
            "population_shift",
            TWO_SAMPLES,
            format!("{SOUND} 0.3,2000,600,b 0.1,500,50,b 0.05,500,25,b"),
        ),
        (
            "more_blanks",
            TWO_SAMPLES,
            format!("{SOUND} {} ,200,20,b", SOUND.replace('a', "b")),
        ),
        (
            "miscalibration",
            &probability,
            "0.2,1000,300,a 0.05,1000,100,b".to_owned(),
        ),
        (
            "grade_understated",
            &probability,
            "0.3,1000,300,a 0.05,1000,100,b".to_owned(),
        ),
        (
            "grades_off_score",
            &probability,
            "0.3,500,150,a 0.3,500,150,b 0.05,500,25,a 0.05,500,25,b".to_owned(),
        ),
        (
            "pooled_auc",
            &format!("{COUNTS}period: g"),
            "4,500,260,2024 3,500,240,2024 2,500,30,2023 1,500,25,2023".to_owned(),
        ),
        (
            "weak_group",
            &format!("{COUNTS}segments: g"),
            format!("{SOUND} 0.3,1000,150,b 0.1,1000,150,b"),
        ),
    ] {
        let built = counted(spec, &lines);
        assert!(
            built.codes().contains(&code),
            "{code} is not among {:?}",
            built.codes()
        );
    }
}

#[test]
fn a_dip_within_chance_is_no_break() {
    let built = counted(&format!("{COUNTS}bins: 3"), "3,50,20,a 2,50,4,a 1,50,5,a");
    assert!(
        !built
            .says("chance can explain it")
            .codes()
            .contains(&"rank_break")
    );
}

#[test]
fn ids_are_counted_and_never_shown() {
    let spec = "sources: {path: data.csv, split_by: part}\noutcome: y\nmodels: score\nid: id";
    let built = build(
        spec,
        "id,part,score,y\nX17,train,2,1\nX17,train,1,0\nX18,train,1,0\nX18,test,2,1\nX19,test,1,0\n",
    );
    assert_eq!(
        (
            &built.results["samples"][0]["repeated_ids"],
            &built.results["overlaps"][0]["shared_ids"]
        ),
        (&1.into(), &1.into())
    );
    assert!(
        built.codes().contains(&"shared_ids")
            && !(built.text + &built.results.to_string()).contains("X1")
    );
}

#[test]
fn the_outcomes_that_count_as_negative_are_listed() {
    let spec = "sources: [data.csv]\noutcome: {column: y, positive: bad, others: negative}\nmodels: [score]\n";
    let built = build(spec, "score,y\n4,bad\n3,open\n2,paid\n1,paid\n");
    assert!(built.codes().contains(&"other_outcomes"));
    built.says("That includes “paid” and “open”.");
}

#[test]
fn the_verdict_claims_no_more_than_the_data_shows() {
    counted(COUNTS, "2,1000,102,a 1,1000,98,a").says("cannot show that “score” ranks rows better");
    counted(COUNTS, "2,1000,50,a 1,1000,300,a").says("the wrong way round");
    counted(COUNTS, "1,20,5,a").says("the same score");
    build(THREE_LINES, FIVE_ROWS)
        .says("(1 row) holds 1 of the 2 positives")
        .says("rough guide");
    counted(COUNTS, "2,1000000000,6000000,a 1,9000000000,4000000,a")
        .says("(1,000,000,000 rows) holds 6,000,000 of the 10,000,000 positives: 6.00 times");
    counted(
        &format!("{TWO_SAMPLES}primary: train"),
        &SOUND.replace('a', "train"),
    )
    .says("expect less on new ones");
}

#[test]
fn blanks_are_left_out_for_their_model_and_from_its_pairs() {
    let built = build(
        "sources: data.csv\noutcome: y\nmodels: [a, b]",
        "a,b,y\n.9,.9,1\n.6,,0\n.45,.45,1\n.3,NA,0\n.1,.1,0\n.5,.5,\n",
    );
    let tallies = &built.results["reconciliation"];
    assert_eq!(
        [
            &tallies[0]["used"],
            &tallies[1]["used"],
            &tallies[1]["blank_score"],
            &tallies[1]["blank_outcome"]
        ],
        [5, 3, 2, 1]
    );
    assert_eq!(
        [
            &built.results["comparisons"][0]["rows"],
            &built.results["comparisons"][0]["auc_difference"]
        ],
        [&Value::from(3), &0.0.into()]
    );
}

#[test]
fn checks_take_their_colour_from_the_limits_and_red_or_grey_fails() {
    let statuses = |checks: &str, lines: &str| {
        let built = counted(&format!("{COUNTS}checks: [{checks}]"), lines);
        (
            built.code,
            built.results["checks"]
                .as_array()
                .unwrap()
                .iter()
                .map(|check| check["status"].as_str().unwrap())
                .collect::<Vec<_>>()
                .join(" "),
        )
    };
    // By hand, these rows have an AUC of 0.6, a KS of 0.2 and a lift of 1.2 in the top half.
    let rows = "1,500,300,a 0,500,200,a";
    assert_eq!(
        statuses(
            "{measure: auc, amber: 0.6}, {measure: lift, depth: 50%, amber: 1.3, red: 1.1}",
            rows
        ),
        (0, "green amber".into())
    );
    assert_eq!(
        statuses("{measure: gini, amber: 0.5, red: 0.4}", rows),
        (1, "red".into())
    );
    assert_eq!(
        statuses("{measure: ks, red: 0.1}", "1,500,200,a 0,500,300,a"),
        (1, "red".into())
    );
    assert_eq!(
        statuses("{measure: auc, red: 0.5}", "1,500,15,a 0,500,4,a"),
        (1, "grey".into())
    );
    assert_eq!(
        statuses("{measure: psi, red: 0.25}", rows),
        (1, "grey".into())
    );
}

#[test]
fn campaign_advice_follows_the_profit_by_hand() {
    // At a cost of 1 and a value of 20, the four scores earn 100, 0, -60 and -80.
    let rows = "4,100,10,a 3,100,5,a 2,100,2,a 1,100,1,a";
    let advise = |campaign: &str| {
        counted(
            &format!(
                "{COUNTS}terms: {{rows: customers, positives: responders}}\ncampaign: {campaign}"
            ),
            rows,
        )
    };
    let plain = advise("{cost: 1, value: 20, currency: €}");
    plain
        .says("Contact the top 25% (100 customers: band 4)")
        .says("Contacting everyone comes out lower, at −€40, but that gap could be chance");
    let advice = &plain.results["evaluations"][0]["profit"]["advice"];
    assert_close(&advice["observed_profit"], 100.0, 1e-12);
    assert_close(
        &plain.results["evaluations"][0]["profit"]["break_even_share"],
        0.875,
        1e-12,
    );
    advise("{cost: 1, value: 20, population: 40000, fixed_cost: 1000, budget: 6000}")
        .says("5,000 at random of the 10,000 in band 4")
        .says("| 4,000 |");
    advise("{cost: 5, value: 20}").says("Contact nobody");
    advise("{cost: 0.1, value: 20}").says("Contact everyone");
}

#[test]
fn true_rate_restates_lift_and_leaves_the_auc() {
    // By hand: the top score holds 80% of the positives in 0.8 x 2% + 0.2 x 98% = 21.2% of the population.
    let built = counted(
        &format!("{COUNTS}true_rate: 2%"),
        "0.8,100,80,a 0.2,100,20,a",
    );
    assert_close(&built.results["evaluations"][0]["auc"]["value"], 0.8, 1e-12);
    assert_close(
        &built.results["evaluations"][0]["depths"][0]["lift"],
        0.8 / 0.212,
        1e-12,
    );
}

#[test]
fn uplift_needs_both_arms_and_evidence() {
    let spec = format!("{COUNTS}treatment: g\nbins: 2");
    counted(&spec, "2,500,100,1 2,500,50,0 1,500,100,1 1,500,50,0")
        .says("cannot show that targeting");
    counted(&spec, "2,500,200,1 2,500,50,0 1,500,50,1 1,500,50,0")
        .says("“score” beats a random pick");
    let lopsided = counted(&spec, "2,3,1,1 1,3,3,0");
    assert!(
        lopsided.says("has no estimate").results["evaluations"][0]["uplift"]["bins"][0]["uplift"]["value"].is_null()
    );
}

#[test]
fn sections_come_in_the_order_asked_for_with_their_notes_and_the_evidence_last() {
    let built = counted(
        &format!(
            "{COUNTS}sections: [deciles, summary, stability]\nnotes: {{stability: Not due *yet*.}}"
        ),
        SOUND,
    );
    let places = [
        "1. Bins",
        "2. Summary",
        "3. Stability",
        "Not due *yet*.",
        "4. Evidence",
    ]
    .map(|title| built.text.find(title).unwrap());
    assert!(places.is_sorted() && !built.text.contains("ROC"));
}

#[test]
fn leaving_out_the_summary_hides_no_check_or_warning() {
    let built = counted(
        &format!("{COUNTS}sections: [lift]\nchecks: [{{measure: auc, red: 0.6}}]"),
        "2,1000,50,a 1,1000,300,a",
    );
    built.says("Red").says("points the wrong way");
}

#[test]
fn keeping_ties_together_does_not_pass_a_useless_model() {
    let built = counted(
        &format!("{COUNTS}ties: together\nchecks: [{{measure: gain, depth: 10%, red: 0.3}}]"),
        "1,1000,100,a",
    );
    assert_eq!(
        (built.code, &built.results["checks"][0]["value"]),
        (1, &0.1.into())
    );
}

#[test]
fn the_latest_stage_is_primary_and_only_a_training_name_is_called_one() {
    let stages = counted(
        TWO_SAMPLES,
        &["oot", "test", "Devon"]
            .map(|name| SOUND.replace('a', name))
            .join(" "),
    );
    assert_eq!(
        (
            &stages.results["spec"]["primary"],
            &stages.results["samples"][0]["training"]
        ),
        (&"oot".into(), &false.into())
    );
}

#[test]
fn a_name_typed_in_another_case_is_the_same_sample() {
    let built = counted(
        TWO_SAMPLES,
        "0.3,1000,300,TEST 0.1,1000,100,Test 0.05,1000,50,test",
    );
    assert_eq!(
        (
            &built.results["evaluations"][0]["sample"],
            &built.results["evaluations"][0]["rows"]
        ),
        (&"Test".into(), &3000.into())
    );
}

#[test]
fn a_model_with_a_few_rows_does_not_take_page_one() {
    let rows: String = (0..400)
        .map(|row| {
            format!(
                "{},{},{}\n",
                row % 7 + 3 * (row % 2),
                if row < 6 {
                    (row % 2).to_string()
                } else {
                    String::new()
                },
                row % 2
            )
        })
        .collect();
    build(
        "sources: data.csv\noutcome: y\nmodels: [b, a]",
        &format!("a,b,y\n{rows}"),
    )
    .says("Ranked by “a”");
}

#[test]
fn no_depth_is_advised_that_the_data_does_not_support() {
    let spec = format!("{TWO_SAMPLES}campaign: {{cost: 1, value: 10}}");
    for (lines, passage) in [
        ("2,1000,102,a 1,1000,97,a".to_owned(), "no firm case"),
        (
            "2,1000,50,a 1,1000,300,a".to_owned(),
            "Do not select with it",
        ),
        (format!("{SOUND} 0.3,500,0,b"), "cannot be estimated"),
    ] {
        assert!(
            !counted(&spec, &lines)
                .says(passage)
                .text
                .contains("Contact "),
            "{lines}"
        );
    }
}

#[test]
fn users_text_stays_text() {
    let spec = "title: \"<b id=t>{{ 6 * 7 }}\"\nnotes: \"<iframe src=x> [a](JavaScript:x) ![b](https://example.com/b.png)\\n\\n**bold**\"\n\
                sources: [{path: data.csv, name: \"<u id=s>\"}]\noutcome: outcome\nterms: {rows: \"*a*\"}\n\
                models: [{column: score, name: \"</svg>[x](y)\\uf8f0/format\\uf8f19\\uf8f2\"}]";
    let folder = Folder::with(spec, FIVE_ROWS);
    folder.build();
    let page = folder.read("report/report.html");
    for markup in [
        "<b id=t>",
        "<iframe",
        "<u id=s>",
        "href=\"JavaScript",
        "src=\"https",
        "<em>a</em>",
        "href=\"y\"",
        "value=\"/format\"",
    ] {
        assert!(!page.contains(markup), "the page holds {markup}");
    }
    assert!(page.contains("{{ 6 * 7 }}") && page.contains("<strong>bold</strong>"));
}

/// Every feature at once, on data from two rows up, in each language: no text fails, and each report verifies.
#[test]
fn every_section_can_be_written_for_any_data() {
    let everything = "sources: {path: data.csv, split_by: 群}\noutcome: {column: 果, at_least: 1}\nperiod: 期\nfold: 割\nsegments: 割\namount: 額\ncluster: 期\n\
                      models: [{column: 甲, probability: true, grade: 割}, {column: 乙, higher_means: less_likely}]\ncutoffs: 0.5\n\
                      checks: [{measure: observed_expected, red: 0.1}, {measure: gini_ratio, amber: 0.9}]\ndocument: {model: 甲, sign_off: 長}\n";
    for (rows, more) in [
        (4, ""),
        (9, "campaign: {cost: 1, budget: 2}"),
        (600, "weight: 額\ncampaign: {cost: 1, value: 3}"),
        (600, "treatment: 処\ncampaign: {cost: 0.1}"),
        (12, "treatment: 処\ntrue_rate: 0.01\nbins: 1"),
    ] {
        let mut data = "群,果,期,割,額,処,甲,乙\n".to_owned();
        for row in 0..rows {
            let score = row * 37 % 101;
            let noise = row * 61 % 103;
            let other = if row % 11 == 10 {
                String::new()
            } else {
                noise.to_string()
            };
            writeln!(
                data,
                "{},{},{},{},{},{},{},{other}",
                row % 2,
                u8::from(score > noise),
                2020 + row % 3,
                row % 5,
                1 + row % 7,
                row / 2 % 2,
                f64::from(score) / 100.0
            )
            .unwrap();
        }
        for language in ["en", "ja"] {
            let folder = Folder::with(&format!("{everything}{more}\nlanguage: {language}"), &data);
            let built = folder.run(&["build", "report.yaml"]);
            let verified = folder.run(&["verify", "report"]);
            assert!(
                built.code < 2 && verified.code == 0,
                "{more}: {built:?} {verified:?}"
            );
            let page = folder.read("report/report.html");
            assert!(!page.contains("NaN<") && !page.contains(">inf"));
            if language == "ja" {
                assert_eq!(
                    english_words(&page),
                    Vec::<&str>::new(),
                    "wording that is not in the templates"
                );
            }
        }
    }
}

/// The visible lower-case words of four letters or more, outside code, before the evidence.
fn english_words(page: &str) -> Vec<&str> {
    let body = page
        .split("<body>")
        .nth(1)
        .unwrap()
        .split("<section id=\"evidence\"")
        .next()
        .unwrap();
    let texts = body
        .split('<')
        .filter(|part| !part.starts_with("code") && !part.starts_with("style"))
        .filter_map(|part| Some(part.split_once('>')?.1));
    let words = texts.flat_map(|text| text.split(|c: char| !c.is_ascii_alphabetic()));
    words
        .filter(|word| {
            word.len() > 3
                && word.bytes().all(|letter| letter.is_ascii_lowercase())
                && !["results", "json"].contains(word)
        })
        .collect()
}

/// By hand: of 100 rows, 10 can hold at most 10 of 40 positives, and hold at least 5 of 95.
#[test]
fn page_one_gives_no_end_of_a_range_that_the_data_rules_out() {
    let page_one = |data: &str| {
        let folder = Folder::with(COUNTS, data);
        folder.run(&["build", "report.yaml", "--format", "md"]);
        let report = folder.read("report/report.md");
        report.split("## 2.").next().unwrap().to_owned()
    };
    let best = page_one("score,n,k\n0.9,10,10\n0.5,40,20\n0.1,50,10\n");
    assert!(
        best.contains("**25.0%**") && best.contains("likely at least"),
        "{best}"
    );
    let worst = page_one("score,n,k\n0.9,10,5\n0.5,40,40\n0.1,50,50\n");
    assert!(
        worst.contains("**5.3%**") && !worst.contains("likely range"),
        "{worst}"
    );
    let between = page_one("score,n,k\n0.9,100,50\n0.5,400,200\n0.1,500,100\n");
    assert!(between.contains("likely range"), "{between}");
}

#[test]
fn grades_that_are_few_unequal_or_given_to_some_rows_still_follow_the_score() {
    let graded = COUNTS.replace("[score]", "[{column: score, grade: g}]");
    for lines in [
        "4,40,30,b 3,2000,600,a 2,2000,200,a 1,2000,20,a",
        "4,2000,1200, 3,2000,600, 2,2000,100,b 1,2000,80,a",
        "2,200,60,b 1,200,10,a 2,4000,1200, 1,4000,200,",
    ] {
        assert!(
            !counted(&graded, lines)
                .codes()
                .contains(&"grades_off_score"),
            "{lines}"
        );
    }
}

#[test]
fn grades_that_ignore_the_score_pass_no_check() {
    let graded = COUNTS.replace("[score]", "[{column: score, probability: true, grade: g}]");
    let checks = "checks: [{measure: jeffreys_p, red: 0.01}, {measure: herfindahl, red: 0.6}]";
    let built = counted(
        &format!("{graded}{checks}"),
        "0.3,500,150,a 0.3,500,150,b 0.05,500,25,a 0.05,500,25,b",
    );
    let checks = built.results["checks"].as_array().unwrap();
    let lights: Vec<&Value> = checks.iter().map(|check| &check["status"]).collect();
    assert_eq!(lights, ["green", "grey", "grey", "grey"]);
    assert_eq!(built.code, 1);
    built.says("But its grades do not follow its score, and have a Gini of 0.000.");
}

/// By the binomial tail, summed with Python's `math.comb`, 63 of 1,000 at 5% has a p of 0.038, and 90 one under 0.000001.
#[test]
fn a_grade_that_chance_explains_is_said_to_be_so() {
    const EXCUSE: &str = "Among so many grades, chance can explain that.";
    let graded = COUNTS.replace("[score]", "[{column: score, probability: true, grade: g}]");
    let with = |positives: u32| {
        counted(
            &graded,
            &format!("0.3,1000,300,c 0.1,1000,100,b 0.05,1000,{positives},a"),
        )
    };
    with(63).says("too low a rate for “a”.").says(EXCUSE);
    assert!(
        !with(90)
            .says("too low a rate for “a”.")
            .text
            .contains(EXCUSE)
    );
}

#[test]
fn one_check_needs_no_brackets() {
    let built = counted(
        &format!("{COUNTS}checks: {{measure: auc, red: 0.99}}"),
        SOUND,
    );
    assert_eq!(built.code, 1);
}
