//! Markers, bars and whiskers, as plots and legends draw them.

use crate::render::chart::geometry::{Rect, Segment, Xy, xy};
use crate::render::chart::picture::{Picture, Role, Shape};
use crate::render::palette::{MarkerShape, PenStyle};
use crate::report::chart::Pen;

pub const MARKER_RADIUS: f64 = 3.6;
/// A cap any shorter would not stand out from its whisker.
const SHORTEST_CAP: f64 = 1.0;

pub fn draw_marker(picture: &mut Picture, pen: Pen, centre: Xy, radius: f64) {
    let shape = match unit_corners(PenStyle::of(pen).marker.shape) {
        Some(corners) => Shape::Polygon(
            corners
                .iter()
                .map(|&corner| centre + corner * radius)
                .collect(),
        ),
        None => Shape::Circle { centre, radius },
    };
    picture.add(Role::Marker(pen), shape);
}

/// The corners of a marker that looks as large as a circle of radius 1. None for the circle.
fn unit_corners(shape: MarkerShape) -> Option<&'static [Xy]> {
    const SQUARE: &[Xy] = &[xy(-0.9, -0.9), xy(0.9, -0.9), xy(0.9, 0.9), xy(-0.9, 0.9)];
    const TRIANGLE: &[Xy] = &[xy(0.0, -1.3), xy(1.2, 0.9), xy(-1.2, 0.9)];
    const DIAMOND: &[Xy] = &[xy(0.0, -1.3), xy(1.3, 0.0), xy(0.0, 1.3), xy(-1.3, 0.0)];
    const WEDGE: &[Xy] = &[xy(0.0, 1.3), xy(1.2, -0.9), xy(-1.2, -0.9)];
    match shape {
        MarkerShape::Circle => None,
        MarkerShape::Square => Some(SQUARE),
        MarkerShape::Triangle => Some(TRIANGLE),
        MarkerShape::Diamond => Some(DIAMOND),
        MarkerShape::Wedge => Some(WEDGE),
    }
}

pub fn draw_bars(picture: &mut Picture, pen: Pen, bars: &[Rect]) {
    for bar in bars {
        picture.polygon(Role::Bar(pen), &bar.corners());
    }
    if PenStyle::of(pen).bar_stripes.is_empty() {
        return;
    }
    for bar in bars {
        let width = bar.width();
        let spine = bar.upright(bar.centre().x);
        picture.path(Role::Stripes { pen, width }, &spine.ends());
    }
}

/// An interval, with a level cap that reaches `cap` to each side of its ends.
pub fn draw_whisker(picture: &mut Picture, role: Role, whisker: Segment, cap: f64) {
    if whisker.from.is_nan() || whisker.to.is_nan() {
        return;
    }
    picture.path(role, &whisker.ends());
    if cap >= SHORTEST_CAP {
        let reach = xy(cap, 0.0);
        for end in whisker.ends() {
            picture.path(role, &[end - reach, end + reach]);
        }
    }
}

/// How many places the `index`-th of `count` things in a row stands from the row's middle.
pub fn places_from_middle(index: usize, count: usize) -> f64 {
    index as f64 + 0.5 - count as f64 / 2.0
}
