//! Draws a picture on a plotters backend.

use std::cell::RefCell;
use std::rc::Rc;

use plotters::coord::Shift;
use plotters::drawing::{DrawingArea, DrawingAreaErrorKind};
use plotters::element::{Circle, PathElement, Polygon, Rectangle, Text};
use plotters::style::text_anchor::{Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, RGBAColor};
use plotters_backend::{BackendCoord, DrawingBackend};

use super::geometry::{Xy, dashes};
use super::label::BASELINE_DROP;
use super::picture::{Item, Picture, Role, Shape, ShapeGroup};
use super::style::{Appearance, Stroke};

/// What plotters does not tell a backend. A plain one needs none of it: `impl Backend for Mine {}`.
pub trait Backend: DrawingBackend {
    /// True if the backend finds colours, dashes and hover from roles and groups.
    /// It then gets each shape once and unbroken, and gets the tips too.
    const HAS_STYLE_SHEET: bool = false;

    /// Says what the next shape stands for.
    fn set_role(&mut self, _role: Role) {}

    fn open_group(&mut self, _group: ShapeGroup) {}

    fn close_group(&mut self) {}
}

type Painted<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

/// Draws `picture` as wide as `backend`, which should have the picture's proportions.
/// Plotters counts in whole units, so several of them to a pixel give a finer picture.
pub fn paint<B: Backend>(picture: &Picture, backend: &Rc<RefCell<B>>) -> Painted<B> {
    let area = DrawingArea::from(backend);
    let (width, _) = area.dim_in_pixel();
    let painter = Painter {
        backend,
        area,
        units_per_pixel: f64::from(width) / picture.width,
    };
    painter.items(&picture.items)?;
    painter.area.present()
}

struct Painter<'a, B: Backend> {
    backend: &'a RefCell<B>,
    area: DrawingArea<B, Shift>,
    units_per_pixel: f64,
}

impl<B: Backend> Painter<'_, B> {
    fn items(&self, items: &[Item]) -> Painted<B> {
        for item in items {
            match item {
                Item::Shape(role, shape) => self.shape(*role, shape)?,
                Item::Group(group, members) => {
                    self.backend.borrow_mut().open_group(*group);
                    self.items(members)?;
                    self.backend.borrow_mut().close_group();
                }
            }
        }
        Ok(())
    }

    fn shape(&self, role: Role, shape: &Shape) -> Painted<B> {
        self.backend.borrow_mut().set_role(role);
        let style = if B::HAS_STYLE_SHEET {
            Appearance::bare(shape)
        } else {
            Appearance::of(role)
        };
        if let Some(colour) = style.fill {
            self.fill(shape, colour, style)?;
        }
        if let Some(stroke) = style.stroke {
            self.outline(shape, stroke)?;
        }
        Ok(())
    }

    fn fill(&self, shape: &Shape, colour: RGBAColor, style: Appearance) -> Painted<B> {
        match shape {
            Shape::Path(_) => Ok(()),
            Shape::Polygon(corners) => self.area.draw(&Polygon::new(self.coords(corners), colour)),
            Shape::Rect(rect) => {
                let corners = [rect.top_left(), rect.bottom_right()].map(|at| self.coord(at));
                self.area.draw(&Rectangle::new(corners, colour.filled()))
            }
            Shape::Circle { centre, radius } => self.disc(*centre, *radius, colour),
            Shape::Text {
                line,
                baseline,
                align,
            } => {
                // Plotters cannot anchor a text at its baseline.
                let (x, y) = self.coord(*baseline);
                let middle = (x, y - self.units(BASELINE_DROP));
                let size = style.font_size * self.units_per_pixel;
                let font = FontDesc::new(FontFamily::SansSerif, size, style.font_style)
                    .color(&colour)
                    .pos(Pos::new((*align).into(), VPos::Center));
                self.area.draw(&Text::new(line.as_str(), middle, font))
            }
        }
    }

    fn outline(&self, shape: &Shape, stroke: Stroke) -> Painted<B> {
        let closed = |corners: &[Xy]| [corners, &corners[..1]].concat();
        match shape {
            Shape::Path(points) => self.line(points, stroke),
            Shape::Polygon(corners) => self.line(&closed(corners), stroke),
            Shape::Rect(rect) => self.line(&closed(&rect.corners()), stroke),
            Shape::Circle { centre, radius } => {
                let style = stroke.colour.stroke_width(self.stroke_units(stroke));
                let ring = Circle::new(self.coord(*centre), self.units(*radius), style);
                self.area.draw(&ring)
            }
            Shape::Text { .. } => Ok(()),
        }
    }

    /// Plotters' own dashed line has one length of dash, which is too few to tell eight models apart.
    fn line(&self, points: &[Xy], stroke: Stroke) -> Painted<B> {
        let style = stroke.colour.stroke_width(self.stroke_units(stroke));
        for dash in dashes(points, stroke.dashes) {
            if stroke.dotted {
                self.disc(dash[0], stroke.width / 2.0, stroke.colour)?;
            } else {
                self.area
                    .draw(&PathElement::new(self.coords(&dash), style))?;
            }
        }
        Ok(())
    }

    fn disc(&self, centre: Xy, radius: f64, colour: RGBAColor) -> Painted<B> {
        let disc = Circle::new(self.coord(centre), self.units(radius), colour.filled());
        self.area.draw(&disc)
    }

    fn units(&self, pixels: f64) -> i32 {
        (pixels * self.units_per_pixel).round() as i32
    }

    /// At least one, so that no thin line vanishes on a coarse backend.
    fn stroke_units(&self, stroke: Stroke) -> u32 {
        self.units(stroke.width).max(1) as u32
    }

    fn coord(&self, at: Xy) -> BackendCoord {
        (self.units(at.x), self.units(at.y))
    }

    fn coords(&self, points: &[Xy]) -> Vec<BackendCoord> {
        points.iter().map(|&at| self.coord(at)).collect()
    }
}
