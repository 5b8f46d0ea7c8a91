//! `init` on exports in the style of common tools. The right answer is known from how each was made.
//!
//! Each is also tried with meaningless names in a shuffled order, where `init` may ask but must not choose otherwise.

mod common;

use std::collections::BTreeMap;

use common::Folder;
use liftreport::{Draft, Init, Question, Result, Role};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const ROWS: usize = 600;

/// A customer, with a calibrated probability `p` of the outcome `y`.
struct Customer {
    number: usize,
    age: u32,
    bureau: u32,
    member: bool,
    p: f64,
    rival: f64,
    y: bool,
    coin: bool,
}

impl Customer {
    fn draw(number: usize, random: &mut ChaCha8Rng) -> Self {
        let age = random.random_range(18..80);
        let member = random.random_bool(0.5);
        let logit = 0.02 * f64::from(age) + f64::from(member) + random.random_range(-4.5..0.0);
        let probability = |logit: f64| (1e4 / (1.0 + (-logit).exp())).round() / 1e4;
        let p = probability(logit);
        Self {
            number,
            age,
            bureau: random.random_range(450..850),
            member,
            p,
            rival: probability(logit + random.random_range(-0.6..0.6)),
            y: random.random_bool(p),
            coin: random.random_bool(0.5),
        }
    }

    /// Its value in one of the columns that tools write.
    fn cell(&self, kind: &str) -> String {
        let either = |is_first: bool, first: &str, second: &str| {
            if is_first { first } else { second }.to_owned()
        };
        let decimal = |number: f64| format!("{number:.4}");
        let guess = self.p > 0.5;
        match kind {
            "id" => format!("C{}", self.number),
            "age" => self.age.to_string(),
            "bureau" => self.bureau.to_string(),
            "member" => either(self.member, "1", "0"),
            "y" => either(self.y, "1", "0"),
            "y_word" => either(self.y, "bad", "good"),
            "y_pet" => either(self.y, "cat", "dog"),
            "guess" => either(guess, "1", "0"),
            "guess_word" => either(guess, "bad", "good"),
            "is_right" => either(guess == self.y, "True", "False"),
            "p" => decimal(self.p),
            "not_p" => decimal(1.0 - self.p),
            "rival" => decimal(self.rival),
            "confidence" => decimal(self.p.max(1.0 - self.p)),
            "rival_guess" => either(self.rival > 0.5, "1", "0"),
            "rival_confidence" => decimal(self.rival.max(1.0 - self.rival)),
            "safe" => decimal(1.0 - self.p / 2.0),
            "y_rare" => either(self.y && self.coin, "1", "0"),
            "guess_numbered" => either(guess, "LABEL_1", "LABEL_0"),
            "eager_guess" => either(self.p > 0.3, "1", "0"),
            "eager_confidence" => decimal(if self.p > 0.3 { self.p } else { 1.0 - self.p }),
            "sharp_guess" => either(self.y != self.number.is_multiple_of(20), "1", "0"),
            "margin" => decimal((self.p - 0.5).abs() * 2.0),
            "p_of_truth" => decimal(if self.y { self.p } else { 1.0 - self.p }),
            "share" => decimal(f64::from(self.bureau) / 2000.0),
            "y_tensor" => either(self.y, "tensor(1)", "tensor(0)"),
            "vector" => format!("\"[{:.4},{:.4}]\"", 1.0 - self.p, self.p),
            "residual" => decimal(f64::from(self.y) - self.p),
            "error" => decimal((f64::from(self.y) - self.p).abs()),
            "revenue" => either(self.y, &format!("{}.5", self.bureau), "0"),
            "partition" => either(self.number < 400, "1_Training", "2_Testing"),
            "block" => either(self.number < 400, "a", "b"),
            "fold_or_holdout" => either(
                self.number < 400,
                &format!("{}.0", self.number % 4),
                "Holdout",
            ),
            "arm" => either(self.coin, "treatment", "control"),
            "month" => format!("2024-0{}-01", self.number % 6 + 1),
            _ => panic!("no column of kind {kind}"),
        }
    }
}

fn customers(rows: usize) -> Vec<Customer> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    (0..rows)
        .map(|number| Customer::draw(number, &mut random))
        .collect()
}

/// A column's name and kind.
type Layout<'a> = Vec<(String, &'a str)>;

/// Takes `name:kind name:kind`.
fn layout(text: &str) -> Layout<'_> {
    let columns = text
        .split(' ')
        .map(|column| column.split_once(':').unwrap());
    columns
        .map(|(name, kind)| (name.to_owned(), kind))
        .collect()
}

fn csv(layout: &Layout, customers: &[Customer]) -> String {
    let names: Vec<&str> = layout.iter().map(|(name, _)| name.as_str()).collect();
    let mut lines = vec![names.join(",")];
    for customer in customers {
        let cells: Vec<String> = layout.iter().map(|(_, kind)| customer.cell(kind)).collect();
        lines.push(cells.join(","));
    }
    lines.join("\n") + "\n"
}

fn export(text: &str) -> String {
    csv(&layout(text), &customers(ROWS))
}

fn draft_with(data: &str, answer: impl FnOnce(Init) -> Init) -> Result<Draft> {
    let folder = Folder::new();
    folder.write("a.csv", data);
    let draft = answer(Init::new([folder.path("a.csv")])).write(folder.path("report.yaml"))?;
    folder.build();
    Ok(draft)
}

fn draft(data: &str) -> Result<Draft> {
    draft_with(data, |init| init)
}

/// The choices, with each column called by its kind.
fn summary(draft: &Draft, layout: &Layout) -> String {
    let kinds: BTreeMap<&str, &str> = layout
        .iter()
        .map(|(name, kind)| (name.as_str(), *kind))
        .collect();
    let mut models = Vec::new();
    for model in &draft.models {
        let mut text = kinds[model.name.as_str()].to_owned();
        text.extend(
            model
                .predicted
                .as_ref()
                .map(|name| format!(" in {}", kinds[name.as_str()])),
        );
        text.extend(model.element.map(|element| format!(" {element}")));
        text.extend(model.reversed.then_some(" reversed"));
        models.push(text);
    }
    models.sort();
    let mut text = format!(
        "{} by {}",
        kinds[draft.outcome.as_str()],
        models.join(" and ")
    );
    if draft.samples.len() > 1 {
        text += &format!(", {} samples", draft.samples.len());
    }
    for column in [&draft.treatment, &draft.amount, &draft.period]
        .into_iter()
        .flatten()
    {
        text += &format!(", {}", kinds[column.as_str()]);
    }
    text
}

const EXPORTS: [(&str, &str); 17] = [
    (
        "y:y $R-y:guess $RC-y:confidence $N-y:rival_guess $NC-y:rival_confidence",
        "y by confidence in guess and rival_confidence in rival_guess",
    ),
    (
        "member:member target:y_rare p_paid:safe",
        "y_rare by safe reversed",
    ),
    (
        "y_true:y y_pred:guess y_proba:p correct:is_right abs_error:error",
        "y by p",
    ),
    (
        "CreditScore:bureau IsActive:member Exited:y predict:guess p0:not_p p1:p",
        "y by p",
    ),
    (
        "label:y probability:vector prediction:guess",
        "y by vector 2",
    ),
    (
        "age:age BAD:y I_BAD:guess P_BAD1:p P_BAD0:not_p R_BAD1:residual EM_PROBABILITY:confidence",
        "y by p",
    ),
    (
        "age:age member:member deposit:y Label:guess Score:confidence",
        "y by confidence in guess",
    ),
    (
        "actual:y_word predicted:guess_word prediction:confidence",
        "y_word by confidence in guess_word",
    ),
    (
        "risk:y_word $R-risk:guess_word $RC-risk:confidence $RRP-risk:p",
        "y_word by p",
    ),
    ("deposit:y Label:guess Score_0:not_p Score_1:p", "y by p"),
    (
        "Kunde:id status:member Kündigung:y Wahrscheinlichkeit:p",
        "y by p",
    ),
    ("y:y lr:p rf:rival", "y by p and rival"),
    (
        "bought:y revenue:revenue score:p month:month",
        "y by p, revenue, month",
    ),
    ("pred:p target:y Partition:partition", "y by p, 2 samples"),
    (
        "Partition:fold_or_holdout readmitted:y Prediction:p",
        "y by p, 5 samples",
    ),
    ("group:arm converted:y score:p", "y by p, arm"),
    ("status:y_word p_good:not_p", "y_word by not_p reversed"),
];

fn disguised<'a>(layout: &Layout<'a>, random: &mut ChaCha8Rng) -> Layout<'a> {
    let mut kinds: Vec<&str> = layout.iter().map(|(_, kind)| *kind).collect();
    kinds.shuffle(random);
    kinds
        .into_iter()
        .zip('a'..)
        .map(|(kind, letter)| (format!("zz{letter}"), kind))
        .collect()
}

#[test]
fn reads_each_tools_export() {
    for (text, expected) in EXPORTS {
        let draft = draft(&export(text)).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(summary(&draft, &layout(text)), expected, "{text}");
    }
}

#[test]
fn without_names_it_chooses_the_same_or_asks() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut chosen = 0;
    for (text, expected) in EXPORTS {
        let layout = disguised(&layout(text), &mut random);
        match draft(&csv(&layout, &customers(ROWS))) {
            Ok(draft) => {
                assert_eq!(summary(&draft, &layout), expected, "{text}");
                chosen += 1;
            }
            Err(error) => assert!(error.to_string().contains(" --"), "{text}: {error}"),
        }
    }
    assert!(chosen * 2 >= EXPORTS.len(), "only {chosen} were chosen");
}

#[test]
fn finds_no_outcome_where_there_is_none() {
    for text in [
        "id:id label:guess score:p",
        "age:age member:member prediction:guess proba:p",
        "member:member proba:p",
        "age:age marital_status:member proba:p",
        "group:arm score:p",
    ] {
        let message = draft(&export(text)).unwrap_err().to_string();
        assert!(message.contains("--outcome"), "{text}: {message}");
        let offered = message.split_once("it may be").unwrap_or_default().1;
        assert!(
            !offered.contains("label") && !offered.contains("prediction"),
            "{message}"
        );
    }
}

#[test]
fn an_input_is_no_model_where_there_is_none() {
    let message = draft(&export("age:age CreditScore:bureau target:y"))
        .unwrap_err()
        .to_string();
    assert!(message.contains("--model"), "{message}");
}

#[test]
fn a_confidence_is_never_taken_as_it_stands() {
    let message = draft(&export("actual:y_word predicted:guess score:confidence"))
        .unwrap_err()
        .to_string();
    assert!(message.contains("is a confidence"), "{message}");
}

#[test]
fn sees_a_sample_that_starts_far_down_the_file() {
    let mut data = csv(&layout("y:y p:p"), &customers(60_000)).replace('\n', ",train\n");
    data = data.replacen(",train", ",part", 1) + "1,0.8,test\n0,0.3,test\n";
    assert_eq!(draft(&data).unwrap().samples, ["train", "test"]);
}

#[test]
fn stacked_models_are_paired_by_their_ids() {
    let mut data = "a,b,y,d\n".to_owned();
    for customer in customers(ROWS) {
        for (model, kind) in [("one", "p"), ("two", "rival")] {
            data += &format!(
                "{model},{},{},{}\n",
                customer.cell("id"),
                customer.cell("y"),
                customer.cell(kind)
            );
        }
    }
    let draft = draft(&data).unwrap();
    let names: Vec<&str> = draft
        .models
        .iter()
        .map(|model| model.name.as_str())
        .collect();
    assert_eq!(
        (names, draft.id.as_deref()),
        (vec!["one", "two"], Some("b"))
    );
}

#[test]
fn reads_tables_of_counts() {
    let deciles = draft("a,b,c,d\n50,1,200,50\n30,2,200,80\n12,3,200,92\n5,4,200,97\n").unwrap();
    assert_eq!(
        (deciles.outcome.as_str(), deciles.counts.as_deref()),
        ("a", Some("c"))
    );
    assert!(deciles.models[0].name == "b" && deciles.models[0].reversed);

    // Of 40 x 60 pairs, 30 x 50 are in order and 30 x 10 + 10 x 50 are tied.
    let grouped = draft("score,y,k\n0.8,1,30\n0.8,0,10\n0.2,1,10\n0.2,0,50\n").unwrap();
    assert_eq!(grouped.models[0].auc, Some(1900.0 / 2400.0));

    // Of 92 x 508 pairs, 50 x 358 + 30 x 188 are in order, and 50 x 150 + 30 x 170 + 12 x 188 are tied.
    let bands = draft("band,goods,bads\n<500,150,50\n500-599,170,30\n600+,188,12\n").unwrap();
    assert!(bands.models[0].reversed);
    assert!((bands.models[0].auc.unwrap() - 30968.0 / 46736.0).abs() < 1e-12);
}

#[test]
fn a_list_of_responders_outweighs_a_flag_beside_the_scores() {
    let mut responders = customers(ROWS);
    responders.retain(|customer| customer.y);
    let folder = Folder::new();
    folder.write("a.csv", export("k:id m:member s:p"));
    folder.write("b.csv", csv(&layout("k:id v:revenue"), &responders));
    assert_eq!(folder.run(&["init", "b.csv", "a.csv"]).code, 0);
    assert_eq!(
        folder.build()["evaluations"][0]["positives"],
        responders.len()
    );
}

#[test]
fn three_classes_are_one_model_unless_one_is_named() {
    let mut data = "a,b,c,d,e\n".to_owned();
    for customer in customers(ROWS) {
        let half = (1.0 - customer.p) / 2.0;
        let (other, lean) = if customer.coin {
            ("owl", -0.05)
        } else {
            ("dog", 0.05)
        };
        let truth = if customer.y { "cat" } else { other };
        let guess = if customer.p > half * (1.1 + lean) {
            "cat"
        } else {
            "dog"
        };
        data += &format!(
            "{guess},{truth},{},{},{}\n",
            half * (1.1 + lean),
            customer.p,
            half * (0.9 - lean)
        );
    }
    let classes = draft(&data).unwrap().models;
    let names: Vec<&str> = classes.iter().map(|class| class.name.as_str()).collect();
    assert_eq!(names, ["cat", "dog", "owl"]);
    let draft = draft_with(&data, |init| init.positive("cat")).unwrap();
    assert_eq!(
        (draft.models.len(), draft.models[0].name.as_str()),
        (1, "d")
    );
    assert!(draft.doubts[0].contains("against all other classes"));
}

#[test]
fn each_answer_leads_to_the_next_question() {
    let text = "a:y_pet b:not_p c:p d:block";
    let folder = Folder::new();
    folder.write("a.csv", export(text));
    let mut picks = vec!["cat", "samples"].into_iter();
    let ask = |question: &Question| {
        let pick = picks.next().unwrap();
        let position = question
            .candidates()
            .iter()
            .position(|candidate| candidate.name == pick);
        vec![position.unwrap()]
    };
    let asked = Init::new([folder.path("a.csv")])
        .write_asking(folder.path("report.yaml"), ask)
        .unwrap();
    assert_eq!(summary(&asked, &layout(text)), "y_pet by p, 2 samples");
    let told = draft_with(&export(text), |init| {
        init.positive("cat").role("d", Role::Samples)
    });
    assert_eq!(told.unwrap(), asked);
}

#[test]
fn options_answer_in_a_script() {
    let folder = Folder::new();
    folder.write("a.csv", export("a:guess b:y c:confidence d:age"));
    let init = |options: &[&str]| folder.run(&[&["init", "a.csv"], options].concat());
    for (options, expected) in [
        (&[][..], "--outcome COLUMN"),
        (&["--outcome", "z"], "there is no column \"z\""),
        (&["--outcome", "d"], "does not hold a few classes"),
        (&["--outcome", "b", "--positive", "7"], "never occurs"),
        (&["--outcome", "b", "--model", "b"], "name each column once"),
    ] {
        let run = init(options);
        assert!(run.code == 2 && run.stderr.contains(expected), "{run:?}");
    }
    let run = init(&["--outcome", "b", "--positive", "1", "--model", "c"]);
    assert!(run.stdout.contains("c, the confidence in a"), "{run:?}");
}

#[test]
fn each_confidence_goes_with_its_own_predicted_class() {
    let both = "y by confidence in guess and rival_confidence in rival_guess";
    for (text, expected) in [
        (
            "churn:y $R-churn:guess $L-churn:rival_guess $LP-churn:rival_confidence $RC-churn:confidence",
            both,
        ),
        (
            "y:y conf_a:confidence pred_b:rival_guess conf_b:rival_confidence pred_a:guess",
            both,
        ),
        (
            "y_true:y y_pred:eager_guess confidence:eager_confidence",
            "y by eager_confidence in eager_guess",
        ),
        (
            "true:y label:guess_numbered score:confidence",
            "y by confidence in guess_numbered",
        ),
        ("y_true:y y_pred:guess prob:rival", "y by rival"),
    ] {
        let draft = draft(&export(text)).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(summary(&draft, &layout(text)), expected, "{text}");
    }
}

#[test]
fn a_better_models_classes_do_not_take_a_confidence() {
    let data = export("y:y pred_rf:sharp_guess pred_lr:guess conf_lr:confidence");
    let predicted = draft(&data).unwrap().models.remove(0).predicted;
    assert_eq!(predicted.as_deref(), Some("pred_lr"));
}

#[test]
fn a_predicted_class_is_the_model_where_only_inputs_are_beside_it() {
    let draft = draft(&export("ratio:share age:age fake:y predicted_fake:guess")).unwrap();
    assert_eq!(draft.models[0].name, "predicted_fake");
    assert!(draft.doubts.concat().contains("only two values"));
}

#[test]
fn being_sure_is_no_score() {
    for text in [
        "label:y prediction:guess confidence:margin",
        "label:y pred:guess prob:p_of_truth",
        "target:y k:eager_guess confidence:eager_confidence",
    ] {
        let message = draft(&export(text)).unwrap_err().to_string();
        assert!(message.contains("is to be right"), "{text}: {message}");
    }
}

#[test]
fn a_label_may_be_a_list_of_one() {
    let draft = draft(&export("label:y_tensor prob:p")).unwrap();
    assert_eq!(draft.positive.as_deref(), Some("tensor(1)"));
}

/// Every customer once for each of `settings`, which are cells under `header`.
fn tuning_results(header: &str, settings: &[&str]) -> Draft {
    let mut data = format!("row,obs,prob,{header}\n");
    for (setting, kind) in settings.iter().zip(["p", "rival"].iter().cycle()) {
        for customer in customers(ROWS) {
            let cells = ["id", "y", kind].map(|kind| customer.cell(kind));
            data += &format!("{},{setting}\n", cells.join(","));
        }
    }
    draft(&data).unwrap()
}

#[test]
fn tuned_settings_are_never_pooled_in_silence() {
    let names = |draft: Draft| -> Vec<String> {
        draft.models.into_iter().map(|model| model.name).collect()
    };
    assert_eq!(
        names(tuning_results("cp", &["0.01", "0.05"])),
        ["0.01", "0.05"]
    );
    assert_eq!(
        names(tuning_results("penalty,config", &["0.1,a", "0.2,b"])),
        ["a", "b"]
    );
    let grid = ["1,0.1,a", "1,0.2,b", "2,0.1,c", "2,0.2,d"];
    assert_eq!(
        names(tuning_results("depth,rate,config", &grid)),
        ["a", "b", "c", "d"]
    );
    let repeats = tuning_results("note", &["x", "x", "x"]);
    assert!(repeats.doubts.concat().contains("comes 3 times"));
}

#[test]
fn takes_an_encoding() {
    let folder = Folder::new();
    let mut data = b"K\xfcndigung,p\n".to_vec();
    data.extend(export("y:y p:p").bytes().skip("y,p\n".len()));
    std::fs::write(folder.path("a.csv"), data).unwrap();
    assert!(folder.run(&["init", "a.csv"]).stderr.contains("--encoding"));
    let run = folder.run(&["init", "a.csv", "--encoding", "windows-1252"]);
    assert!(run.stdout.contains("Kündigung"), "{run:?}");
    assert_eq!(folder.run(&["build", "report.yaml"]).code, 0);
}

#[test]
fn json_by_columns_is_told_how_to_be_written() {
    let error = draft(r#"{"y":{"0":1,"1":0},"p":{"0":0.9,"1":0.2}}"#).unwrap_err();
    assert!(error.to_string().contains("orient=\"records\""), "{error}");
}

#[test]
fn deciles_of_two_sizes_under_the_heading_mailed_are_no_arms() {
    let lines =
        (1..=10).map(|decile| format!("{decile},{},{}\n", 1006 + decile % 2, 40 - 3 * decile));
    let found = draft(&format!(
        "decile,mailed,orders\n{}",
        lines.collect::<String>()
    ))
    .unwrap();
    assert_eq!(
        (found.outcome.as_str(), found.counts.as_deref()),
        ("orders", Some("mailed"))
    );
}
