//! Carries cited numbers and links through Tera, which knows only strings.
//!
//! A number goes in between private-use characters, and is decoded as soon as its text is filled. A user's text is
//! cleared of those characters, so that nothing in it can pass for a cited number.

use super::document::{CitedNumber, Link, NumberScale, Span, Text};

const OPEN: char = '\u{f8f0}';
const DIVIDE: char = '\u{f8f1}';
const CLOSE: char = '\u{f8f2}';
const MARKERS: [char; 3] = [OPEN, DIVIDE, CLOSE];

pub fn encode(text: &Text) -> String {
    let encode_span = |span: &Span| match span {
        Span::Words(words) => clear(words),
        Span::Link(Link { words, target }) => {
            format!("{OPEN}{target}{DIVIDE}{}{CLOSE}", clear(words))
        }
        Span::Number(CitedNumber {
            pointer,
            shown,
            scale,
        }) => {
            let scale = scale.name().unwrap_or_default();
            let shown = clear(shown);
            format!("{OPEN}{pointer}{DIVIDE}{scale}{DIVIDE}{shown}{CLOSE}")
        }
    };
    text.spans().iter().map(encode_span).collect()
}

pub fn decode(filled: &str) -> Text {
    filled.split([OPEN, CLOSE]).map(decode_span).collect()
}

fn decode_span(part: &str) -> Span {
    match part.split(DIVIDE).collect::<Vec<_>>()[..] {
        [pointer, scale, shown] => Span::Number(CitedNumber {
            pointer: pointer.to_owned(),
            shown: shown.to_owned(),
            scale: NumberScale::named(scale).unwrap_or(NumberScale::AsWritten),
        }),
        [target, words] => Span::Link(Link {
            words: words.to_owned(),
            target: target.to_owned(),
        }),
        _ => Span::Words(clear(part)),
    }
}

/// `text` with a space for each marker.
pub fn clear(text: &str) -> String {
    text.replace(MARKERS, " ")
}

impl From<&str> for Text {
    /// A user's text, on one line.
    fn from(text: &str) -> Self {
        Self::words(clear(text).replace(char::is_control, " ").trim())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sentence() -> Text {
        let number = Span::Number(CitedNumber {
            pointer: "/uplift".to_owned(),
            shown: "4.6".to_owned(),
            scale: NumberScale::Points,
        });
        Text::from_iter([Span::Words("up by ".to_owned()), number.clone(), number])
    }

    #[test]
    fn a_text_comes_back_as_it_went_in() {
        assert_eq!(decode(&encode(&sentence())), sentence());
    }

    #[test]
    fn words_cannot_pass_for_a_number() {
        let forged = Text::words(encode(&sentence()));
        assert!(matches!(decode(&encode(&forged)).spans(), [Span::Words(_)]));
    }
}
