//! Draws plotters' elements at pixel positions, each with a CSS class.

use std::cell::RefCell;
use std::rc::Rc;

use plotters::coord::Shift;
use plotters::element::{Drawable, PointCollection};
use plotters::prelude::{
    BLACK, Circle, Color, DrawingArea, PathElement, Polygon, Rectangle, Text, TextStyle,
};
pub use plotters::style::text_anchor::HPos as Align;
use plotters::style::text_anchor::{Pos, VPos};
use plotters_backend::BackendCoord;

use super::Panel;
use super::backend::{SvgBackend, UNITS_PER_PIXEL};
use super::geometry::{Rect, Xy};
use super::label::{FONT_SIZE, LINE_HEIGHT, Label};

pub struct Canvas {
    backend: Rc<RefCell<SvgBackend>>,
    area: DrawingArea<SvgBackend, Shift>,
    pub width: f64,
}

fn units(pixels: f64) -> i32 {
    (pixels * UNITS_PER_PIXEL).round() as i32
}

fn coord((x, y): Xy) -> BackendCoord {
    (units(x), units(y))
}

fn coords(points: &[Xy]) -> Vec<BackendCoord> {
    points.iter().copied().map(coord).collect()
}

impl Canvas {
    pub fn new(width: f64) -> Self {
        let backend = Rc::new(RefCell::new(SvgBackend::default()));
        Self {
            area: DrawingArea::from(&backend),
            backend,
            width,
        }
    }

    fn draw<E: Drawable<SvgBackend>>(&self, class: &str, element: &E)
    where
        for<'a> &'a E: PointCollection<'a, BackendCoord>,
    {
        self.backend.borrow_mut().set_class(class);
        // The backend writes to a string, which cannot fail.
        let _ = self.area.draw(element);
    }

    pub fn stroke(&self, class: &str, points: &[Xy]) {
        self.broad_stroke(class, points, 0.0);
    }

    /// A stroke whose width comes from the layout. A width of 0 leaves it to the style sheet.
    pub fn broad_stroke(&self, class: &str, points: &[Xy], width: f64) {
        self.draw(
            class,
            &PathElement::new(coords(points), BLACK.stroke_width(units(width) as u32)),
        );
    }

    pub fn polygon(&self, class: &str, corners: &[Xy]) {
        self.draw(class, &Polygon::new(coords(corners), BLACK));
    }

    pub fn rect(&self, class: &str, rect: Rect) {
        self.draw(
            class,
            &Rectangle::new(
                [(rect.left, rect.top), (rect.right, rect.bottom)].map(coord),
                BLACK,
            ),
        );
    }

    pub fn circle(&self, class: &str, centre: Xy, radius: f64) {
        self.draw(class, &Circle::new(coord(centre), units(radius), BLACK));
    }

    /// Writes a label whose first line has its top at `top`.
    pub fn text(&self, class: &str, label: &Label, (x, top): Xy, align: Align) {
        let style = TextStyle::from(("sans-serif", FONT_SIZE)).pos(Pos::new(align, VPos::Bottom));
        for (index, line) in label.lines.iter().enumerate() {
            let baseline = top + LINE_HEIGHT * (index as f64 + 0.5) + 0.35 * FONT_SIZE;
            self.draw(
                class,
                &Text::new(line.clone(), coord((x, baseline)), &style),
            );
        }
    }

    pub fn group(&self, class: &str, draw: impl FnOnce()) {
        self.backend
            .borrow_mut()
            .write(format_args!(r#"<g class="{class}">"#));
        draw();
        self.backend.borrow_mut().write(format_args!("</g>"));
    }

    pub fn finish(self, height: f64) -> Panel {
        Panel {
            height,
            shapes: self.backend.borrow_mut().take_markup(),
        }
    }
}
