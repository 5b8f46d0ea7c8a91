//! A plotters backend that turns a chart into Office's own shapes, which stay sharp and can be edited.

use std::cell::RefCell;
use std::convert::Infallible;
use std::f64::consts::TAU;
use std::rc::Rc;

use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontStyle,
};

use super::{Frame, emu};
use crate::render::chart::{self, Backend, Picture, width_in_em};
use crate::render::colour::Colour;
use crate::render::flow::Run;

/// Plotters counts in whole units.
const UNITS_PER_PIXEL: f64 = 20.0;
/// A circle is a polygon, so that the hundreds in a dotted line are one shape. It is a few pixels wide.
const CIRCLE_CORNERS: u32 = 16;
/// A text's box is this much wider and taller than its letters, so that another font still fits.
const TEXT_SLACK: f64 = 1.5;

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

/// One shape of a chart, placed in points from the chart's top left corner.
pub enum Mark {
    /// The content of an `spPr` element.
    Outline(String),
    Label(Label),
}

pub struct Label {
    pub frame: Frame,
    pub run: Run,
    pub font_size: f64,
    pub anchor: HPos,
}

/// The shapes of `picture` at `width` points, from the back to the front.
pub fn marks(picture: &Picture, width: f64) -> Vec<Mark> {
    let units = |pixels: f64| (pixels * UNITS_PER_PIXEL).ceil() as u32;
    let recorder = Rc::new(RefCell::new(Recorder {
        size: (units(picture.width), units(picture.height)),
        points_per_unit: width / picture.width / UNITS_PER_PIXEL,
        marks: Vec::new(),
        open: None,
    }));
    chart::paint(picture, &recorder).expect("recording cannot fail");
    std::mem::take(&mut recorder.borrow_mut().marks)
}

#[derive(Clone, Copy, PartialEq)]
struct Paint {
    rgb: (u8, u8, u8),
    alpha: f64,
    /// None for a fill.
    stroke_width: Option<u32>,
}

impl Paint {
    fn of(style: &impl BackendStyle, is_filled: bool) -> Self {
        let BackendColor { rgb, alpha } = style.color();
        Self {
            rgb,
            alpha,
            stroke_width: (!is_filled).then(|| style.stroke_width()),
        }
    }
}

fn colour((red, green, blue): (u8, u8, u8)) -> Colour {
    Colour(u32::from_be_bytes([0, red, green, blue]))
}

struct Recorder {
    size: (u32, u32),
    points_per_unit: f64,
    marks: Vec<Mark>,
    /// The paths that will be one shape, since they follow each other in the same paint.
    open: Option<(Paint, Vec<Vec<BackendCoord>>)>,
}

impl Recorder {
    fn trace(&mut self, points: impl IntoIterator<Item = BackendCoord>, paint: Paint) -> Drawn {
        let points = Vec::from_iter(points);
        if self.open.as_ref().is_some_and(|(open, _)| *open != paint) {
            self.close_shape();
        }
        if points.len() > 1 {
            self.open.get_or_insert((paint, Vec::new())).1.push(points);
        }
        Ok(())
    }

    fn close_shape(&mut self) {
        if let Some((paint, paths)) = self.open.take() {
            self.marks.push(Mark::Outline(
                self.geometry(&paths, paint) + &self.colouring(paint),
            ));
        }
    }

    fn geometry(&self, paths: &[Vec<BackendCoord>], paint: Paint) -> String {
        let span = |axis: fn(&BackendCoord) -> i32| {
            let values = paths.iter().flatten().map(axis);
            let start = values.clone().min().unwrap_or_default();
            (start, (values.max().unwrap_or_default() - start).max(1))
        };
        let (left, width) = span(|point| point.0);
        let (top, height) = span(|point| point.1);
        let (fill, ending) = match paint.stroke_width {
            Some(_) => (r#" fill="none""#, ""),
            None => ("", "<a:close/>"),
        };
        let path = |points: &Vec<BackendCoord>| {
            let step = |(index, (x, y)): (usize, &BackendCoord)| {
                let verb = if index == 0 { "moveTo" } else { "lnTo" };
                format!(
                    r#"<a:{verb}><a:pt x="{}" y="{}"/></a:{verb}>"#,
                    x - left,
                    y - top
                )
            };
            let steps: String = points.iter().enumerate().map(step).collect();
            format!(r#"<a:path w="{width}" h="{height}"{fill}>{steps}{ending}</a:path>"#)
        };
        let frame = Frame {
            left: self.points(left),
            top: self.points(top),
            width: self.points(width),
            height: self.points(height),
        };
        format!(
            r#"<a:xfrm>{}</a:xfrm><a:custGeom><a:avLst/><a:gdLst/><a:ahLst/><a:cxnLst/><a:rect l="0" t="0" r="r" b="b"/><a:pathLst>{}</a:pathLst></a:custGeom>"#,
            frame.xml(),
            paths.iter().map(path).collect::<String>()
        )
    }

    fn colouring(&self, paint: Paint) -> String {
        // Opacity is in thousandths of a per cent.
        let solid = format!(
            r#"<a:solidFill><a:srgbClr val="{}"><a:alpha val="{}"/></a:srgbClr></a:solidFill>"#,
            super::hex(colour(paint.rgb)),
            (paint.alpha * 100_000.0).round()
        );
        match paint.stroke_width {
            Some(width) => format!(
                r#"<a:noFill/><a:ln w="{}" cap="flat">{solid}<a:round/></a:ln>"#,
                emu(self.points(width))
            ),
            None => format!("{solid}<a:ln><a:noFill/></a:ln>"),
        }
    }

    fn points(&self, units: impl Into<f64>) -> f64 {
        units.into() * self.points_per_unit
    }
}

impl Backend for Recorder {}

impl DrawingBackend for Recorder {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        self.close_shape();
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        points: I,
        style: &S,
    ) -> Drawn {
        self.trace(points, Paint::of(style, false))
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        self.trace(corners, Paint::of(style, true))
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        (left, top): BackendCoord,
        (right, bottom): BackendCoord,
        style: &S,
        is_filled: bool,
    ) -> Drawn {
        let corners = [
            (left, top),
            (right, top),
            (right, bottom),
            (left, bottom),
            (left, top),
        ];
        self.trace(corners, Paint::of(style, is_filled))
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        radius: u32,
        style: &S,
        is_filled: bool,
    ) -> Drawn {
        let reach = |share: f64| (f64::from(radius) * share).round() as i32;
        let corner = |index: u32| {
            let (sine, cosine) = libm::sincos(TAU * f64::from(index) / f64::from(CIRCLE_CORNERS));
            (x + reach(cosine), y + reach(sine))
        };
        self.trace(
            (0..=CIRCLE_CORNERS).map(corner),
            Paint::of(style, is_filled),
        )
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        (x, middle): BackendCoord,
    ) -> Drawn {
        self.close_shape();
        let font_size = self.points(style.size());
        let width = (width_in_em(text) + TEXT_SLACK) * font_size;
        let height = TEXT_SLACK * font_size;
        let anchor = style.anchor().h_pos;
        let before = match anchor {
            HPos::Left => 0.0,
            HPos::Center => width / 2.0,
            HPos::Right => width,
        };
        self.marks.push(Mark::Label(Label {
            frame: Frame {
                left: self.points(x) - before,
                top: self.points(middle) - height / 2.0,
                width,
                height,
            },
            run: Run {
                bold: matches!(style.style(), FontStyle::Bold),
                italic: matches!(style.style(), FontStyle::Italic),
                colour: Some(colour(style.color().rgb)),
                ..Run::plain(text)
            },
            font_size,
            anchor,
        }));
        Ok(())
    }
}
