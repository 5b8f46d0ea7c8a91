//! A plotters backend that writes compact SVG with CSS classes in place of colours.

use std::convert::Infallible;
use std::fmt::{self, Write};

use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};

use super::class;
use crate::render::chart::{BASELINE_DROP, Backend, Picture, Role, ShapeGroup};
use crate::render::escape;

/// Plotters counts in whole units, so each pixel is ten of them: one decimal.
const UNITS_PER_PIXEL: u32 = 10;
const PATH_END: &str = r#""/>"#;

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

/// A length in units, which is written in pixels and as briefly as can be.
struct Units(i32);

impl Units {
    fn from_pixels(pixels: f64) -> Self {
        Self((pixels * f64::from(UNITS_PER_PIXEL)).round() as i32)
    }
}

impl fmt::Display for Units {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let whole = self.0.unsigned_abs() / UNITS_PER_PIXEL;
        let tenths = self.0.unsigned_abs() % UNITS_PER_PIXEL;
        if tenths == 0 {
            write!(f, "{sign}{whole}")
        } else if whole == 0 {
            write!(f, "{sign}.{tenths}")
        } else {
            write!(f, "{sign}{whole}.{tenths}")
        }
    }
}

pub struct SvgBackend {
    width: u32,
    height: u32,
    markup: String,
    /// What the current role adds to an element, each with a space before it.
    attributes: String,
    /// The attributes of the last element, if it is a path that the next one of its kind can join.
    open_path: Option<String>,
}

impl SvgBackend {
    pub fn new(picture: &Picture) -> Self {
        Self {
            width: picture.width.ceil() as u32 * UNITS_PER_PIXEL,
            height: picture.height.ceil() as u32 * UNITS_PER_PIXEL,
            markup: String::new(),
            attributes: String::new(),
            open_path: None,
        }
    }

    pub fn take_markup(&mut self) -> String {
        std::mem::take(&mut self.markup)
    }

    fn write(&mut self, markup: fmt::Arguments<'_>) {
        self.open_path = None;
        // Writing to a string cannot fail.
        let _ = self.markup.write_fmt(markup);
    }

    fn open_element(&mut self, name: &str) {
        self.open_path = None;
        self.markup.extend(["<", name, &self.attributes, " "]);
    }

    fn path(&mut self, points: impl IntoIterator<Item = BackendCoord>, closing: &str) {
        let mut points = points.into_iter();
        let Some((mut x, mut y)) = points.next() else {
            return;
        };
        if self.open_path.as_ref() == Some(&self.attributes) {
            self.markup.truncate(self.markup.len() - PATH_END.len());
        } else {
            self.open_element("path");
            self.markup.push_str(r#"d=""#);
        }
        self.write(format_args!("M{} {}", Units(x), Units(y)));
        for (next_x, next_y) in points {
            self.step(next_x - x, next_y - y);
            x = next_x;
            y = next_y;
        }
        self.write(format_args!("{closing}{PATH_END}"));
        self.open_path = Some(self.attributes.clone());
    }

    /// Goes on with a path, in the shortest command that does it.
    fn step(&mut self, right: i32, down: i32) {
        match (right, down) {
            (0, 0) => {}
            (_, 0) => self.write(format_args!("h{}", Units(right))),
            (0, _) => self.write(format_args!("v{}", Units(down))),
            _ => {
                // A minus sign parts two numbers as well as a space does.
                let space = if down < 0 { "" } else { " " };
                self.write(format_args!("l{}{space}{}", Units(right), Units(down)));
            }
        }
    }
}

impl Backend for SvgBackend {
    const HAS_STYLE_SHEET: bool = true;

    fn set_role(&mut self, role: Role) {
        self.attributes = match class::of_role(role) {
            Some(class) => format!(r#" class="{class}""#),
            None => String::new(),
        };
        if let Role::Stripes { width, .. } | Role::Stretch { width } = role {
            self.attributes += &format!(r#" stroke-width="{}""#, Units::from_pixels(width));
        }
    }

    fn open_group(&mut self, group: ShapeGroup) {
        let class = class::of_group(group);
        // A user's chart.css may know nothing of these, and they must not show then.
        let hidden = match group {
            ShapeGroup::CurveTips(_) => r#" visibility="hidden""#,
            _ => "",
        };
        self.write(format_args!(r#"<g class="{class}"{hidden}>"#));
    }

    fn close_group(&mut self) {
        self.write(format_args!("</g>"));
    }
}

impl DrawingBackend for SvgBackend {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (self.width, self.height)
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
        points: I,
        _style: &S,
    ) -> Drawn {
        self.path(points, "");
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        _style: &S,
    ) -> Drawn {
        self.path(corners, "z");
        Ok(())
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        (left, top): BackendCoord,
        (right, bottom): BackendCoord,
        _style: &S,
        _filled: bool,
    ) -> Drawn {
        let width = Units(right - left);
        let height = Units(bottom - top);
        self.open_element("rect");
        self.write(format_args!(r#"x="{}" y="{}" "#, Units(left), Units(top)));
        self.write(format_args!(r#"width="{width}" height="{height}"/>"#));
        Ok(())
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        radius: u32,
        _style: &S,
        _filled: bool,
    ) -> Drawn {
        self.open_element("circle");
        self.write(format_args!(r#"cx="{}" cy="{}" "#, Units(x), Units(y)));
        self.write(format_args!(r#"r="{}"/>"#, Units(radius as i32)));
        Ok(())
    }

    /// Charts anchor each text at its middle, and SVG at its baseline.
    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        (x, middle): BackendCoord,
    ) -> Drawn {
        let anchor = match style.anchor().h_pos {
            HPos::Left => "",
            HPos::Center => r#" text-anchor="middle""#,
            HPos::Right => r#" text-anchor="end""#,
        };
        let Units(drop) = Units::from_pixels(BASELINE_DROP);
        let baseline = Units(middle + drop);
        self.open_element("text");
        self.write(format_args!(r#"x="{}" y="{baseline}"{anchor}>"#, Units(x)));
        self.write(format_args!("{}</text>", escape::markup(text)));
        Ok(())
    }
}
