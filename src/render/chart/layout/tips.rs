//! Values that show on hover over a marker or a bar.

use crate::render::chart::geometry::{Rect, Xy, xy};
use crate::render::chart::label::Label;
use crate::render::chart::picture::{Align, Picture, Role, Shape, ShapeGroup};
use crate::report::chart::Pen;

/// More would weigh on the file, and lie too close to point at.
const MOST_PER_CHART: usize = 80;
/// Targets are a little larger than the markers and bars under them.
const POINT_TARGET_RADIUS: f64 = 4.0;
const BAR_TARGET_MARGIN: f64 = 1.0;
/// With its padding, a tip fits the narrowest chart.
const MAX_TEXT_WIDTH: f64 = 320.0;
const MAX_LINES: usize = 3;
const PADDING: Xy = xy(6.0, 4.0);
const GAP_TO_TARGET: f64 = 10.0;

/// What the reader points at.
#[derive(Debug, Clone, Copy)]
pub enum Target {
    Point(Xy),
    Bar(Rect),
}

pub struct Tip<'a> {
    pub target: Target,
    pub text: &'a str,
}

impl<'a> Tip<'a> {
    pub fn at_point(at: Xy, text: &'a str) -> Self {
        let target = Target::Point(at);
        Self { target, text }
    }
}

struct Series<'a> {
    pen: Pen,
    tips: Vec<Tip<'a>>,
}

#[derive(Default)]
pub struct Tips<'a> {
    series: Vec<Series<'a>>,
}

impl<'a> Tips<'a> {
    pub fn add(&mut self, pen: Pen, mut tips: Vec<Tip<'a>>) {
        tips.retain(|tip| !tip.text.is_empty());
        if !tips.is_empty() {
            self.series.push(Series { pen, tips });
        }
    }

    /// Comes last, so that a tip covers everything else and knows the picture's height.
    pub fn draw(self, picture: &mut Picture) {
        let count: usize = self.series.iter().map(|series| series.tips.len()).sum();
        let stride = count.div_ceil(MOST_PER_CHART);
        for series in &self.series {
            picture.group(ShapeGroup::Tips(series.pen), |picture| {
                for tip in series.tips.iter().step_by(stride) {
                    picture.group(ShapeGroup::Tip, |picture| draw_tip(picture, tip));
                }
            });
        }
    }
}

fn draw_tip(picture: &mut Picture, tip: &Tip<'_>) {
    let anchor = match tip.target {
        Target::Point(centre) => {
            let radius = POINT_TARGET_RADIUS;
            picture.add(Role::Tip, Shape::Circle { centre, radius });
            centre
        }
        Target::Bar(bar) => {
            picture.add(Role::Tip, Shape::Rect(bar.grown(BAR_TARGET_MARGIN)));
            bar.top_centre()
        }
    };
    let label = label(tip.text);
    let bubble = bubble(picture, anchor, label.diagonal());
    picture.polygon(Role::Tip, &bubble.corners());
    picture.text_around(Role::Tip, &label, bubble.centre(), Align::Centre);
}

pub fn label(text: &str) -> Label {
    Label::new(text, MAX_TEXT_WIDTH, MAX_LINES)
}

/// The box around a tip's text: above `anchor` if it fits there, and else below.
/// It is centred on a whole pixel, which is shorter to write.
pub fn bubble(picture: &Picture, anchor: Xy, text_diagonal: Xy) -> Rect {
    let half_width = (text_diagonal.x / 2.0 + PADDING.x).ceil();
    let half_height = text_diagonal.y / 2.0 + PADDING.y;
    let x = anchor.x.max(half_width).min(picture.width - half_width);
    let above = anchor.y - GAP_TO_TARGET - half_height;
    let below = anchor.y + GAP_TO_TARGET + half_height;
    let y = if above > half_height {
        above
    } else {
        below.min(picture.height - half_height)
    };
    Rect::around(xy(x.round(), y.round()), xy(half_width, half_height) * 2.0)
}
