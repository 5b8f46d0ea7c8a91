//! A plotters backend that writes compact SVG with CSS classes in place of colours.

use std::convert::Infallible;
use std::fmt::{self, Write};

use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};

use crate::render::escape;

/// Plotters counts in whole units, so each pixel is ten of them.
pub const UNITS_PER_PIXEL: f64 = 10.0;

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

#[derive(Default)]
pub struct SvgBackend {
    markup: String,
    class: String,
    /// The start of the last element, if it is a path that the next one of its kind can join.
    open_path: Option<String>,
}

/// Units, written as pixels.
struct Pixels(i32);

impl fmt::Display for Pixels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        match (self.0.unsigned_abs() / 10, self.0.unsigned_abs() % 10) {
            (whole, 0) => write!(f, "{sign}{whole}"),
            (0, tenths) => write!(f, "{sign}.{tenths}"),
            (whole, tenths) => write!(f, "{sign}{whole}.{tenths}"),
        }
    }
}

impl SvgBackend {
    /// Sets the class of whatever is drawn next.
    pub fn set_class(&mut self, class: &str) {
        self.class = if class.is_empty() {
            String::new()
        } else {
            format!(r#" class="{class}""#)
        };
    }

    pub fn write(&mut self, markup: fmt::Arguments<'_>) {
        self.open_path = None;
        let _ = self.markup.write_fmt(markup);
    }

    pub fn take_markup(&mut self) -> String {
        std::mem::take(&mut self.markup)
    }

    fn path(&mut self, points: impl IntoIterator<Item = BackendCoord>, width: u32, ending: &str) {
        const END: &str = r#""/>"#;
        let mut points = points.into_iter();
        let Some(mut last) = points.next() else {
            return;
        };
        let width = if width == 0 {
            String::new()
        } else {
            format!(r#" stroke-width="{}""#, Pixels(width as i32))
        };
        let start = format!(r#"<path{}{width} d=""#, self.class);
        if self.open_path.as_ref() == Some(&start) {
            self.markup.truncate(self.markup.len() - END.len());
        } else {
            self.markup.push_str(&start);
        }
        self.write(format_args!("M{} {}", Pixels(last.0), Pixels(last.1)));
        for point in points {
            match (point.0 - last.0, point.1 - last.1) {
                (0, 0) => {}
                (dx, 0) => self.write(format_args!("h{}", Pixels(dx))),
                (0, dy) => self.write(format_args!("v{}", Pixels(dy))),
                (dx, dy) => self.write(format_args!(
                    "l{}{}{}",
                    Pixels(dx),
                    if dy < 0 { "" } else { " " },
                    Pixels(dy)
                )),
            }
            last = point;
        }
        self.write(format_args!("{ending}{END}"));
        self.open_path = Some(start);
    }

    fn element(&mut self, name: &str, rest: fmt::Arguments<'_>) -> Drawn {
        self.open_path = None;
        let _ = write!(self.markup, "<{name}{} {rest}", self.class);
        Ok(())
    }
}

impl DrawingBackend for SvgBackend {
    type ErrorType = Infallible;

    /// Ample, because a chart's height is known only when its legend is drawn.
    fn get_size(&self) -> (u32, u32) {
        (1 << 24, 1 << 24)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.path(path, style.stroke_width(), "");
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        _: &S,
    ) -> Drawn {
        self.path(corners, 0, "z");
        Ok(())
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        _: &S,
        _: bool,
    ) -> Drawn {
        let [x, y, width, height] = [from.0, from.1, to.0 - from.0, to.1 - from.1].map(Pixels);
        self.element(
            "rect",
            format_args!(r#"x="{x}" y="{y}" width="{width}" height="{height}"/>"#),
        )
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        _: &S,
        _: bool,
    ) -> Drawn {
        let [x, y, radius] = [centre.0, centre.1, radius as i32].map(Pixels);
        self.element(
            "circle",
            format_args!(r#"cx="{x}" cy="{y}" r="{radius}"/>"#),
        )
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let anchor = match style.anchor().h_pos {
            HPos::Left => "",
            HPos::Center => r#" text-anchor="middle""#,
            HPos::Right => r#" text-anchor="end""#,
        };
        let (x, y, text) = (Pixels(at.0), Pixels(at.1), escape::markup(text));
        self.element(
            "text",
            format_args!(r#"x="{x}" y="{y}"{anchor}>{text}</text>"#),
        )
    }
}
