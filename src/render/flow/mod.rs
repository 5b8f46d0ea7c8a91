//! Text and tables as typesetters and word processors take them: runs of one style, and columns with widths.

mod grid;
mod passage;
mod run;

pub use grid::{Grid, GridColumn};
pub use passage::{Passage, passages};
pub use run::{Run, runs};

use super::chart::Size;
use crate::report::document::Figure;

/// Figures stand in pairs. An odd one out takes the full width, and comes first, where the main chart stands.
pub fn figure_rows(figures: &[Figure]) -> impl Iterator<Item = (&[Figure], Size)> {
    let (odd, pairs) = figures.split_at(figures.len() % 2);
    let single = odd.chunks(1).map(|one| (one, Size::Full));
    single.chain(pairs.chunks(2).map(|two| (two, Size::Half)))
}
