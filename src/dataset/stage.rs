//! What a sample's name says of its place in a model's life.

/// How samples' names start, in the order of a model's life.
pub const STAGES: [&[&str]; 5] = [
    &["train", "dev", "build"],
    &["valid"],
    &["test"],
    &["holdout", "hold-out"],
    &["oot", "out-of-time", "out of time"],
];

/// The place of a sample's name among `STAGES`.
pub fn stage(name: &str) -> Option<usize> {
    let name = name.trim().to_lowercase();
    STAGES
        .iter()
        .position(|starts| starts.iter().any(|start| name.starts_with(start)))
        .or((name == "val").then_some(1))
}

/// Whether a sample's name says that models were built on it. Its first word must, so that Devon does not.
pub fn is_training(name: &str) -> bool {
    let name = name.trim().to_lowercase();
    let first_word = name
        .split(|c: char| !c.is_alphabetic())
        .next()
        .unwrap_or_default();
    [
        "train",
        "training",
        "trainset",
        "traindata",
        "dev",
        "develop",
        "development",
        "build",
    ]
    .contains(&first_word)
}
