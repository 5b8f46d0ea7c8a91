//! Decides where everything in a chart goes. Lengths are in pixels.

mod annotations;
mod bars;
mod cartesian;
mod curve_tips;
mod forest;
mod frame;
mod free_space;
mod legend;
mod ruler;
mod symbols;
mod ticks;
mod tips;
mod x_axis;

use super::picture::Picture;
use super::size::Size;
use crate::report::chart::Plot;

/// One picture, or several if the plot is too tall for a printed page.
pub fn lay_out(plot: &Plot, size: Size) -> Vec<Picture> {
    match plot {
        Plot::Cartesian { x, y, marks } => vec![cartesian::lay_out(x, y, marks, size)],
        Plot::Forest {
            x,
            series,
            rows,
            guides,
        } => forest::lay_out(x, series, rows, guides, size),
    }
}
