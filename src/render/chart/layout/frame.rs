//! Two axes, their titles and the grid.

use super::ruler::Ruler;
use super::ticks::Tick;
use super::x_axis;
use crate::render::chart::geometry::{Rect, Segment, Xy, xy};
use crate::render::chart::label::{LINE_HEIGHT, Label};
use crate::render::chart::picture::{Align, Picture, Role, ShapeGroup};
use crate::render::chart::size::Size;
use crate::report::chart::{Axis, Interval, Mark, Point};

/// The space above the plot, for the label of a line that runs along its top.
pub const HEADROOM: f64 = 21.0;
/// A value that rounding puts this far outside the plot is still shown.
pub const EDGE_SLACK: f64 = 0.5;
const TITLE_MARGIN: f64 = 2.0;
const MAX_TITLE_LINES: usize = 3;
const LEAST_TICK_SPACING: f64 = 36.0;
const LEAST_LABEL_WIDTH: f64 = 12.0;
const MAX_LABEL_WIDTH: f64 = 130.0;
/// What the labels' column takes beside its widest label, and how much of that is on the plot's side.
const LABEL_MARGINS: f64 = 8.0;
const LABEL_GAP: f64 = 7.0;

/// The plot area of a chart with two axes.
pub struct Frame {
    pub x: Ruler,
    pub y: Ruler,
    pub plot: Rect,
    /// Where the horizontal axis and its title end.
    pub bottom: f64,
}

/// A labelled height on the vertical axis.
struct LabelledHeight {
    y: f64,
    label: Label,
}

/// The part of a picture that a frame may take.
struct Room {
    /// Where the title and the labels of the vertical axis start.
    left: f64,
    /// At most.
    plot_width: f64,
    plot_height: f64,
}

impl Room {
    fn whole(size: Size) -> Self {
        Self {
            left: 0.0,
            plot_width: size.width(),
            plot_height: size.plot_height(),
        }
    }

    /// In the middle of the picture.
    fn square(size: Size) -> Self {
        /// For labels up to "100%" on the left, and half of one on the right.
        const MARGINS: f64 = 64.0;
        let side = size.square_side();
        Self {
            left: (size.width() - side - MARGINS) / 2.0,
            plot_width: side,
            plot_height: side,
        }
    }
}

impl Frame {
    /// Draws axes that hold `marks`.
    pub fn draw(picture: &mut Picture, x: &Axis, y: &Axis, marks: &[Mark], size: Size) -> Self {
        let values = Values::of(marks);
        let room = if x.square || y.square {
            Room::square(size)
        } else {
            Room::whole(size)
        };
        let top = draw_y_title(picture, &y.title, room.left) + HEADROOM;
        let foot = top + room.plot_height;
        let y_ruler = Ruler::new(y, &values.ys, foot, top, LEAST_TICK_SPACING);
        let levels = levels(&y_ruler, room.plot_height);
        let label_widths = levels.iter().map(|level| level.label.width);
        let left = room.left + label_widths.fold(LEAST_LABEL_WIDTH, f64::max) + LABEL_MARGINS;
        let right = picture
            .width
            .min(left + room.plot_width + x_axis::RIGHT_MARGIN);
        let x_ruler = x_axis::ruler(x, &values.xs, left, right);
        let plot = Rect::spanning(xy(left, top), xy(x_ruler.end, foot));

        draw_levels(picture, &levels, plot);
        let floor = y_ruler.inner_zero().unwrap_or(foot);
        picture.path(Role::Axis, &plot.across(floor).ends());
        let bottom = x_axis::draw(picture, &x_ruler, &x.title, foot);
        Self {
            x: x_ruler,
            y: y_ruler,
            plot,
            bottom,
        }
    }

    pub fn place(&self, x: f64, y: f64) -> Xy {
        xy(self.x.place(x), self.y.place(y))
    }

    pub fn shows(&self, at: Xy) -> bool {
        self.plot.grown(EDGE_SLACK).holds(at)
    }

    /// The pixel of a value, if it lies in the plot.
    pub fn visible(&self, x: f64, y: f64) -> Option<Xy> {
        let at = self.place(x, y);
        self.shows(at).then_some(at)
    }

    /// The interval of `point` from low to high, upright at the pixel `x` and cut to the plot.
    pub fn whisker(&self, point: &Point, x: f64) -> Option<Segment> {
        let Interval { low, high } = point.interval?;
        let end = |value| xy(x, self.y.place_within(value));
        Some(Segment::new(end(low), end(high)))
    }
}

/// The title stands level above its axis: no one has to turn the page, in any script.
/// Returns where it ends.
fn draw_y_title(picture: &mut Picture, title: &str, left: f64) -> f64 {
    let title = Label::new(title, picture.width - left - TITLE_MARGIN, MAX_TITLE_LINES);
    picture.text(Role::AxisTitle, &title, xy(left, TITLE_MARGIN), Align::Left);
    TITLE_MARGIN + title.height()
}

/// The ticks of the vertical axis, thinned until their labels fit in `height`.
fn levels(ruler: &Ruler, height: f64) -> Vec<LabelledHeight> {
    let ticks = &ruler.ticks.labelled;
    let stride = (ticks.len() as f64 * LINE_HEIGHT / height) as usize + 1;
    let level = |tick: &Tick| LabelledHeight {
        y: ruler.place(tick.value),
        label: Label::new(&tick.text, MAX_LABEL_WIDTH, 1),
    };
    ticks.iter().step_by(stride).map(level).collect()
}

fn draw_levels(picture: &mut Picture, levels: &[LabelledHeight], plot: Rect) {
    for level in levels {
        picture.path(Role::Grid, &plot.across(level.y).ends());
    }
    picture.group(ShapeGroup::TickLabels, |picture| {
        for level in levels {
            let end = xy(plot.left - LABEL_GAP, level.y);
            picture.text_around(Role::TickLabel, &level.label, end, Align::Right);
        }
    });
}

/// What each axis must hold.
#[derive(Default)]
struct Values {
    xs: Vec<f64>,
    ys: Vec<f64>,
}

impl Values {
    fn of(marks: &[Mark]) -> Self {
        let mut values = Self::default();
        for mark in marks {
            values.add_mark(mark);
        }
        values
    }

    fn add_mark(&mut self, mark: &Mark) {
        match mark {
            Mark::Line { path, .. } => {
                for &(x, y) in path {
                    self.add(x, &[y]);
                }
            }
            Mark::Band { path, .. } => {
                for &(x, Interval { low, high }) in path {
                    self.add(x, &[low, high]);
                }
            }
            Mark::Points { points, .. } => self.add_points(points),
            Mark::Bars { points, .. } => {
                self.add_points(points);
                self.ys.push(0.0);
            }
            Mark::Horizontal(guide) => self.ys.push(guide.at),
            Mark::Vertical(guide) => self.xs.push(guide.at),
            Mark::Gap { x, from, to, .. } => self.add(*x, &[*from, *to]),
            Mark::Note { x, y, .. } => self.add(*x, &[*y]),
        }
    }

    fn add_points(&mut self, points: &[Point]) {
        for point in points {
            self.add(point.x, &[point.y]);
            if let Some(Interval { low, high }) = point.interval {
                self.ys.extend([low, high]);
            }
        }
    }

    fn add(&mut self, x: f64, ys: &[f64]) {
        self.xs.push(x);
        self.ys.extend(ys);
    }
}
