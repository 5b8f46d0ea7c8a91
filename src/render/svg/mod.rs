//! Charts as SVG. Layout is decided here; colours, dashes and hover come from templates/chart.css.

mod backend;
mod bars;
mod canvas;
mod cartesian;
mod forest;
mod frame;
mod geometry;
mod label;
mod legend;
mod pen;
mod placement;
mod ruler;
mod ticks;
mod tips;

pub(super) use label::width_in_em;

use super::escape;
use crate::report::chart::Plot;
use crate::report::document::Figure;

/// The room that a chart is laid out for. Text keeps its size, so each has its own ticks and labels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Size {
    /// The width of the page.
    Full,
    /// Half the page, or a phone.
    Half,
    /// Stands in for `Full` on a phone, where nothing hovers.
    Phone,
}

impl Size {
    fn width(self) -> f64 {
        if self == Self::Full { 760.0 } else { 364.0 }
    }

    fn plot_height(self) -> f64 {
        if self == Self::Full { 270.0 } else { 224.0 }
    }
}

/// A drawn chart, or one page's worth of a tall one.
pub(super) struct Panel {
    height: f64,
    shapes: String,
}

/// The `<svg>` elements of a figure, each on one line. With a `style`, they stand on their own.
pub(super) fn draw(figure: &Figure, size: Size, style: Option<&str>) -> Vec<String> {
    let panels = match &figure.chart.plot {
        Plot::Cartesian { x, y, marks } => vec![cartesian::draw(x, y, marks, size)],
        Plot::Forest {
            x,
            series,
            rows,
            guides,
        } => forest::draw(x, series, rows, guides, size),
    };
    let (title, description) = (
        escape::markup(&figure.caption.0),
        escape::markup(&figure.chart.description),
    );
    let width = size.width();
    let element = |Panel { height, shapes }| {
        let height = height.ceil();
        let (frame, backdrop) = match style {
            None => (format!(r#"viewBox="0 0 {width} {height}""#), String::new()),
            Some(style) => {
                let (width, height) = (width + 24.0, height + 24.0);
                let extent = format!(r#"width="{width}" height="{height}""#);
                let style = escape::markup(style);
                (
                    format!(
                        r#"xmlns="http://www.w3.org/2000/svg" {extent} viewBox="-12 -12 {width} {height}""#
                    ),
                    format!(
                        r#"<style>{style}</style><rect class="paper" x="-12" y="-12" {extent} rx="4"/>"#
                    ),
                )
            }
        };
        format!(
            r#"<svg class="chart" role="img" {frame}><title>{title}</title><desc>{description}</desc>{backdrop}{shapes}</svg>"#
        )
    };
    panels.into_iter().map(element).collect()
}
