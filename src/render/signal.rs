//! How a check's result looks where there is no style sheet.

use super::colour::Colour;
use crate::report::document::Signal;

/// Stands before the words, for readers and printers without colour.
pub fn shape(signal: Signal) -> &'static str {
    match signal {
        Signal::Green => "● ",
        Signal::Amber => "▲ ",
        Signal::Red => "■ ",
        Signal::Grey => "○ ",
    }
}

/// As on the page, in templates/style.css.
pub fn colour(signal: Signal) -> Colour {
    Colour(match signal {
        Signal::Green => 0x17703f,
        Signal::Amber => 0x8f5a00,
        Signal::Red => 0xb3261e,
        Signal::Grey => 0x566270,
    })
}
