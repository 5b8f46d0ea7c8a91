//! A chart that is laid out: shapes in pixels, each with the role that decides its look.

use plotters::style::text_anchor::HPos;

use super::geometry::{Rect, Xy, xy};
use super::label::{BASELINE_DROP, LINE_HEIGHT, Label};
use crate::report::chart::Pen;

/// What a shape stands for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    Axis,
    AxisTitle,
    TickLabel,
    Grid,
    /// The shading of every other row.
    Strip,
    Line(Pen),
    Guide(Pen),
    Band(Pen),
    Marker(Pen),
    Bar(Pen),
    /// A dashed line up a bar, as wide as the bar.
    Stripes {
        pen: Pen,
        width: f64,
    },
    /// The interval of a marker.
    Interval(Pen),
    /// The interval of a bar.
    Whisker,
    Gap,
    /// A line's name, beside the line.
    Name(Pen),
    Note,
    /// The stroke from a note to its point.
    Leader,
    /// A name in the legend, or the label of a row.
    Key,
    StrongKey,
    Remark,
    /// Any part of a value that shows on hover.
    Tip,
    /// The part of a curve to point at for one value, and how wide a stroke along it responds.
    Stretch {
        width: f64,
    },
}

/// Shapes that belong together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShapeGroup {
    TickLabels,
    /// The tips of one series.
    Tips(Pen),
    /// A circle or rectangle to point at, and then the box and the text that appear.
    Tip,
    /// The tips of one curve: each stretch of it, and then the text that appears.
    CurveTips(Pen),
}

#[derive(Debug)]
pub(super) enum Shape {
    Path(Vec<Xy>),
    Polygon(Vec<Xy>),
    Rect(Rect),
    Circle {
        centre: Xy,
        radius: f64,
    },
    Text {
        line: String,
        baseline: Xy,
        align: Align,
    },
}

/// Which part of a text stands at its x.
#[derive(Debug, Clone, Copy)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

impl From<Align> for HPos {
    fn from(align: Align) -> Self {
        match align {
            Align::Left => Self::Left,
            Align::Centre => Self::Center,
            Align::Right => Self::Right,
        }
    }
}

#[derive(Debug)]
pub(super) enum Item {
    Shape(Role, Shape),
    Group(ShapeGroup, Vec<Item>),
}

/// A whole chart, or one page's worth of a tall one.
#[derive(Debug)]
pub struct Picture {
    pub width: f64,
    pub height: f64,
    /// From the back to the front.
    pub(super) items: Vec<Item>,
}

impl Picture {
    /// The height is set last, when the legend has found its rows.
    pub(super) fn new(width: f64) -> Self {
        Self {
            width,
            height: 0.0,
            items: Vec::new(),
        }
    }

    /// For paper, over which nothing hovers.
    pub fn without_tips(mut self) -> Self {
        self.items
            .retain(|item| !matches!(item, Item::Group(ShapeGroup::Tips(_) | ShapeGroup::Tip, _)));
        self
    }

    pub(super) fn add(&mut self, role: Role, shape: Shape) {
        self.items.push(Item::Shape(role, shape));
    }

    pub(super) fn path(&mut self, role: Role, points: &[Xy]) {
        self.add(role, Shape::Path(points.to_vec()));
    }

    pub(super) fn polygon(&mut self, role: Role, corners: &[Xy]) {
        if !corners.is_empty() {
            self.add(role, Shape::Polygon(corners.to_vec()));
        }
    }

    /// Writes a label whose first line has its top at `top`.
    pub(super) fn text(&mut self, role: Role, label: &Label, top: Xy, align: Align) {
        for (index, line) in label.lines.iter().enumerate() {
            let middle = top.y + LINE_HEIGHT * (index as f64 + 0.5);
            let text = Shape::Text {
                line: line.clone(),
                baseline: xy(top.x, middle + BASELINE_DROP),
                align,
            };
            self.add(role, text);
        }
    }

    /// Writes a label with as much of it above `middle` as below.
    pub(super) fn text_around(&mut self, role: Role, label: &Label, middle: Xy, align: Align) {
        let top = xy(middle.x, middle.y - label.height() / 2.0);
        self.text(role, label, top, align);
    }

    /// Groups whatever `draw` adds.
    pub(super) fn group(&mut self, group: ShapeGroup, draw: impl FnOnce(&mut Self)) {
        let first = self.items.len();
        draw(self);
        let members = self.items.split_off(first);
        self.items.push(Item::Group(group, members));
    }
}
