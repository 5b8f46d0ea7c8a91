//! The many spellings of one label, and the labels that need no explaining.

use std::collections::BTreeMap;

use crate::read::columns::notation;
use crate::read::columns::value::{EXACT_BELOW, composed, trimmed};

/// Two labels, as [`class_key`] gives them, of which anyone knows which is positive.
struct EvidentPair {
    positive: &'static str,
    negative: &'static str,
}

const fn pair(positive: &'static str, negative: &'static str) -> EvidentPair {
    EvidentPair { positive, negative }
}

/// `t` and `f` are no spellings of 1 and 0, since `F` may stand beside `0` among status codes.
const EVIDENT_PAIRS: [EvidentPair; 13] = [
    pair("1", "0"),
    pair("1", "-1"),
    pair("yes", "no"),
    pair("y", "n"),
    pair("t", "f"),
    pair("ja", "nein"),
    pair("ja", "nee"),
    pair("ja", "nej"),
    pair("oui", "non"),
    pair("sí", "no"),
    pair("sì", "no"),
    pair("sim", "não"),
    pair("はい", "いいえ"),
];

/// What spreadsheets write for a truth value, in their languages.
const TRUTH_VALUES: [EvidentPair; 11] = [
    pair("true", "false"),
    pair("wahr", "falsch"),
    pair("vrai", "faux"),
    pair("verdadero", "falso"),
    pair("verdadeiro", "falso"),
    pair("vero", "falso"),
    pair("waar", "onwaar"),
    pair("sant", "falskt"),
    pair("tosi", "epätosi"),
    pair("prawda", "fałsz"),
    pair("истина", "ложь"),
];

/// By each label's key, the spelling that is shown.
pub type Spellings<'a> = BTreeMap<String, &'a str>;

/// The same for all spellings of one label: `Yes` and `YES `; `1`, `1.0` and `TRUE`.
pub fn class_key(label: &str) -> String {
    let label = composed(trimmed(label)).to_lowercase();
    if TRUTH_VALUES.iter().any(|pair| pair.positive == label) {
        return "1".to_owned();
    }
    if TRUTH_VALUES.iter().any(|pair| pair.negative == label) {
        return "0".to_owned();
    }
    match notation::parse(&label, &mut String::new()) {
        // Long codes would lose digits as numbers. Adding 0 turns -0 into 0.
        Some(number) if number.value.abs() < EXACT_BELOW => (number.value + 0.0).to_string(),
        _ => label,
    }
}

/// The key, among a column's `keys`, of a label that the spec names.
///
/// PostgreSQL exports a boolean as `t`, and casts it to the text `true`, so either name finds the other.
pub fn key_of_named(label: &str, keys: &[String]) -> String {
    let key = class_key(label);
    let other_name = match key.as_str() {
        "t" => "1",
        "f" => "0",
        "1" => "t",
        "0" => "f",
        _ => return key,
    };
    let holds = |wanted: &str| keys.iter().any(|key| key == wanted);
    let is_pair = (holds("t") && holds("f")) || (holds("1") && holds("0"));
    if is_pair && !holds(&key) {
        other_name.to_owned()
    } else {
        key
    }
}

/// Whether `key` may be the label `positive`, mistyped or in other words.
pub fn is_slip_for(key: &str, positive: &str) -> bool {
    /// Shorter words are codes, such as the B of "grade B", and differ by a letter on purpose.
    const SHORTEST_WORD: usize = 3;
    let says_yes = |key: &str| EVIDENT_PAIRS.iter().any(|pair| pair.positive == key);
    // A lone `T` is as likely a code as a word.
    if says_yes(key) && says_yes(positive) && key != "t" {
        return true;
    }
    let without_words = |label: &str| -> String {
        let pieces = label.split(|c: char| !c.is_alphanumeric());
        let is_word = |piece: &&str| {
            piece.chars().count() >= SHORTEST_WORD && piece.chars().all(|c| c.is_ascii_alphabetic())
        };
        pieces.filter(|piece| !is_word(piece)).collect()
    };
    let has_word = positive.chars().filter(char::is_ascii_alphabetic).count() >= SHORTEST_WORD;
    has_word
        && strsim::damerau_levenshtein(key, positive) == 1
        && (without_words(positive).is_empty() || without_words(key) == without_words(positive))
}

/// Each label is shown by the first of its spellings in alphabetical order, which no order of rows can change.
pub fn spellings<'a>(texts: impl Iterator<Item = &'a str>) -> Spellings<'a> {
    let mut spellings = Spellings::new();
    for text in texts.map(trimmed) {
        let shown = spellings.entry(class_key(text)).or_insert(text);
        *shown = text.min(shown);
    }
    spellings
}

/// The key of the positive label, if `labels` need no explaining.
pub fn evident_positive(labels: &[String]) -> Option<&'static str> {
    let keys: Vec<String> = labels.iter().map(|label| class_key(label)).collect();
    let keys: Vec<&str> = keys.iter().map(String::as_str).collect();
    evident_positive_key(&keys)
}

/// The positive key, if `keys` include an evident pair or are one half of it.
pub fn evident_positive_key(keys: &[&str]) -> Option<&'static str> {
    let fits = |pair: &&EvidentPair| match keys {
        [only] => *only == pair.positive || *only == pair.negative,
        _ => keys.contains(&pair.positive) && keys.contains(&pair.negative),
    };
    EVIDENT_PAIRS.iter().find(fits).map(|pair| pair.positive)
}

/// The one of `candidates` that makes an evident pair with `key`, either way round.
pub fn evident_opposite(key: &str, candidates: &[&str]) -> Option<&'static str> {
    for pair in &EVIDENT_PAIRS {
        if key == pair.positive && candidates.contains(&pair.negative) {
            return Some(pair.negative);
        }
        if key == pair.negative && candidates.contains(&pair.positive) {
            return Some(pair.positive);
        }
    }
    None
}
