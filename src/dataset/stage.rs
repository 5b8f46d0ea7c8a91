//! What a sample's name says of its place in a model's life.

/// In order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Training,
    /// Something to compare with, which need not be what the model was built on.
    Baseline,
    Validation,
    Test,
    Holdout,
    OutOfTime,
    Live,
}

/// Whole words only, so that Devon is no development sample.
const NAMES: [(Stage, &[&str]); 7] = [
    (
        Stage::Training,
        &[
            "train",
            "training",
            "trainset",
            "traindata",
            "dev",
            "develop",
            "development",
            "build",
            "fit",
            "estimation",
            "ins",
            "insample",
            "in sample",
            "intime",
            "in time",
            "学習",
            "訓練",
            "開発",
            "構築",
        ],
    ),
    (
        Stage::Baseline,
        &[
            "baseline",
            "reference",
            "ref",
            "old",
            "previous",
            "before",
            "基準",
        ],
    ),
    (
        Stage::Validation,
        &["val", "valid", "validate", "validation", "validset", "検証"],
    ),
    (
        Stage::Test,
        &[
            "test",
            "testing",
            "testset",
            "testdata",
            "oos",
            "out of sample",
            "テスト",
            "評価",
        ],
    ),
    (
        Stage::Holdout,
        &["holdout", "hold out", "heldout", "held out"],
    ),
    (Stage::OutOfTime, &["oot", "out of time", "outoftime"]),
    (
        Stage::Live,
        &[
            "live",
            "new",
            "after",
            "current",
            "recent",
            "latest",
            "prod",
            "production",
            "monitoring",
            "運用",
            "直近",
        ],
    ),
];

/// The latest stage that the name speaks of: "in-time validation" is a validation sample.
pub fn stage(name: &str) -> Option<Stage> {
    let words = spaced_words(name);
    // Japanese has no spaces between its words.
    let is_named = |known: &&str| {
        if known.is_ascii() {
            words.contains(&format!(" {known} "))
        } else {
            words.contains(known)
        }
    };
    let named = NAMES.iter().filter(|(_, names)| names.iter().any(is_named));
    named.map(|&(stage, _)| stage).max()
}

/// Whether a sample's name says that models were built on it.
pub fn is_training(name: &str) -> bool {
    stage(name) == Some(Stage::Training)
}

/// The words in lower case, each between spaces. A capital after a small letter starts a word.
fn spaced_words(name: &str) -> String {
    let mut words = String::from(" ");
    let mut previous = ' ';
    for letter in name.chars() {
        let ends_word =
            !letter.is_alphabetic() || (letter.is_uppercase() && previous.is_lowercase());
        if ends_word && !words.ends_with(' ') {
            words.push(' ');
        }
        if letter.is_alphabetic() {
            words.extend(letter.to_lowercase());
        }
        previous = letter;
    }
    words + " "
}

#[cfg(test)]
mod tests {
    use super::Stage::*;
    use super::*;

    #[test]
    fn a_stage_is_told_by_whole_words_anywhere_in_the_name() {
        for (name, expected) in [
            ("INS", Some(Training)),
            ("scores_train2", Some(Training)),
            ("TrainingSet", Some(Training)),
            ("学習データ", Some(Training)),
            ("In-time validation", Some(Validation)),
            ("2_OOS", Some(Test)),
            ("Out-of-Time test", Some(OutOfTime)),
            ("Devon", None),
            ("insurance", None),
            ("contest", None),
        ] {
            assert_eq!(stage(name), expected, "{name}");
        }
    }
}
