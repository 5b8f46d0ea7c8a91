//! Charts as SVG. Shapes carry classes, and chart.css gives them colours, dashes and hover.

mod backend;
mod class;
mod style_sheet;

use std::cell::RefCell;
use std::rc::Rc;

pub use style_sheet::{CHART_STYLE, chart_style};

use self::backend::SvgBackend;
use super::chart::{self, Picture, Size};
use super::escape;
use crate::report::document::Figure;

/// The paper around a chart that stands on its own, in pixels.
const MARGIN: f64 = 12.0;
const CORNER_RADIUS: f64 = 4.0;

/// The `<svg>` elements of a figure, each on one line. With a `style`, they stand on their own.
pub(super) fn draw(figure: &Figure, size: Size, style: Option<&str>) -> Vec<String> {
    let title = escape::markup(&figure.caption.plain());
    let description = escape::markup(&figure.chart.description);
    let element = |picture: &Picture| {
        let Wrapping {
            attributes,
            backdrop,
        } = match style {
            Some(style) => Wrapping::alone(picture, style),
            None => Wrapping::in_page(picture),
        };
        let shapes = shapes(picture);
        format!(
            r#"<svg class="chart" role="img" {attributes}><title>{title}</title><desc>{description}</desc>{backdrop}{shapes}</svg>"#
        )
    };
    let pictures = chart::lay_out(&figure.chart.plot, size);
    pictures.iter().map(element).collect()
}

/// The same on their own, but with no margin, and nothing that shows on hover.
#[cfg(feature = "pdf")]
pub(super) fn draw_for_print(figure: &Figure, size: Size, style: &str) -> Vec<String> {
    let style = escape::markup(style);
    let element = |picture: Picture| {
        let view = Wrapping::in_page(&picture).attributes;
        let shapes = shapes(&picture.without_tips());
        format!(
            r#"<svg class="chart" xmlns="http://www.w3.org/2000/svg" {view}><style>{style}</style>{shapes}</svg>"#
        )
    };
    chart::lay_out(&figure.chart.plot, size)
        .into_iter()
        .map(element)
        .collect()
}

fn shapes(picture: &Picture) -> String {
    let backend = Rc::new(RefCell::new(SvgBackend::new(picture)));
    chart::paint(picture, &backend).expect("writing to a string cannot fail");
    backend.borrow_mut().take_markup()
}

/// What an `<svg>` element needs beside its shapes.
struct Wrapping {
    attributes: String,
    backdrop: String,
}

impl Wrapping {
    fn in_page(picture: &Picture) -> Self {
        Self {
            attributes: format!(
                r#"viewBox="0 0 {} {}""#,
                picture.width,
                picture.height.ceil()
            ),
            backdrop: String::new(),
        }
    }

    fn alone(picture: &Picture, style: &str) -> Self {
        let width = picture.width + 2.0 * MARGIN;
        let height = picture.height.ceil() + 2.0 * MARGIN;
        let extent = format!(r#"width="{width}" height="{height}""#);
        let view = format!(r#"viewBox="-{MARGIN} -{MARGIN} {width} {height}""#);
        let paper = format!(r#"x="-{MARGIN}" y="-{MARGIN}" {extent} rx="{CORNER_RADIUS}""#);
        let style = escape::markup(style);
        Self {
            attributes: format!(r#"xmlns="http://www.w3.org/2000/svg" {extent} {view}"#),
            backdrop: format!(r#"<style>{style}</style><rect class="paper" {paper}/>"#),
        }
    }
}
