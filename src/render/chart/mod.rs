//! Charts, for any format, in two steps.
//!
//! [`lay_out`] turns a chart into pictures: shapes in pixels, each with the role that it plays.
//! A picture knows its size, so that a backend can be made to fit it. [`paint`] then draws it
//! on any plotters backend, in the colours of the palette.

#[cfg(test)]
mod example_tests;
mod geometry;
mod label;
mod layout;
mod paint;
mod picture;
mod size;
mod style;
#[cfg(test)]
mod tests;

pub use label::{BASELINE_DROP, FONT_SIZE, NOTE_FONT_SIZE, widest_word, width_in_em};
pub use layout::lay_out;
pub use paint::{Backend, paint};
pub use picture::{Picture, Role, ShapeGroup};
pub use size::Size;
