//! Points, lines and boxes, in pixels from the top left.

use std::ops::{Add, Mul, Sub};

/// Rounding must neither drop a line along an edge, nor part two segments that meet.
const SLACK: f64 = 0.01;

/// A point, or a step from one point to another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Xy {
    pub x: f64,
    pub y: f64,
}

pub const fn xy(x: f64, y: f64) -> Xy {
    Xy { x, y }
}

impl Add for Xy {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        xy(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Xy {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        xy(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Xy {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        xy(self.x * factor, self.y * factor)
    }
}

impl Xy {
    pub fn distance_to(self, other: Self) -> f64 {
        let step = other - self;
        step.dot(step).sqrt()
    }

    pub fn is_nan(self) -> bool {
        self.x.is_nan() || self.y.is_nan()
    }

    /// The point at `share` of the way to `other`.
    fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Segment {
    pub from: Xy,
    pub to: Xy,
}

impl Segment {
    pub fn new(from: Xy, to: Xy) -> Self {
        Self { from, to }
    }

    pub fn ends(self) -> [Xy; 2] {
        [self.from, self.to]
    }

    pub fn length(self) -> f64 {
        self.from.distance_to(self.to)
    }

    pub fn bounds(self) -> Rect {
        Rect::spanning(self.from, self.to)
    }

    /// The point at `share` of its length.
    pub fn at(self, share: f64) -> Xy {
        self.from.towards(self.to, share)
    }

    /// The share of its length at which it comes nearest to `point`.
    fn share_nearest(self, point: Xy) -> f64 {
        let step = self.to - self.from;
        let share = (point - self.from).dot(step) / step.dot(step).max(f64::MIN_POSITIVE);
        share.clamp(0.0, 1.0)
    }

    fn distance_to(self, point: Xy) -> f64 {
        point.distance_to(self.at(self.share_nearest(point)))
    }
}

fn segments(points: &[Xy]) -> impl Iterator<Item = Segment> {
    points.windows(2).map(|pair| Segment::new(pair[0], pair[1]))
}

/// A line that may have breaks.
#[derive(Debug, Clone)]
pub struct Polyline {
    /// Its unbroken parts.
    pub runs: Vec<Vec<Xy>>,
}

/// A place on a line.
pub struct Station {
    pub at: Xy,
    /// Where the line is heading, as a step of length 1.
    pub direction: Xy,
}

impl From<Segment> for Polyline {
    fn from(segment: Segment) -> Self {
        Self {
            runs: vec![segment.ends().to_vec()],
        }
    }
}

impl Polyline {
    fn segments(&self) -> impl Iterator<Item = Segment> {
        self.runs.iter().flat_map(|run| segments(run))
    }

    pub fn crosses(&self, rect: Rect) -> bool {
        self.segments().any(|segment| rect.clip(segment).is_some())
    }

    pub fn length(&self) -> f64 {
        self.segments().map(Segment::length).sum()
    }

    pub fn distance_to(&self, point: Xy) -> f64 {
        let distances = self.segments().map(|segment| segment.distance_to(point));
        distances.fold(f64::INFINITY, f64::min)
    }

    /// How far along the line it comes nearest to `point`.
    pub fn length_to(&self, point: Xy) -> f64 {
        let mut gone = 0.0;
        let mut least_distance = f64::INFINITY;
        let mut nearest = 0.0;
        for segment in self.segments() {
            let distance = segment.distance_to(point);
            if distance < least_distance {
                least_distance = distance;
                nearest = gone + segment.length() * segment.share_nearest(point);
            }
            gone += segment.length();
        }
        nearest
    }

    /// The part between two lengths from its start.
    pub fn between(&self, from: f64, to: f64) -> Self {
        let mut gone = 0.0;
        let mut pieces = Vec::new();
        for segment in self.segments() {
            let length = segment.length();
            let at = |wanted: f64| segment.at(((wanted - gone) / length).clamp(0.0, 1.0));
            if length > 0.0 && gone < to && from < gone + length {
                pieces.push(Segment::new(at(from), at(to)));
            }
            gone += length;
        }
        Self::joining(pieces)
    }

    /// Segments that meet become one run.
    fn joining(segments: impl IntoIterator<Item = Segment>) -> Self {
        let mut runs: Vec<Vec<Xy>> = Vec::new();
        for segment in segments {
            let joins = |end: &Xy| end.distance_to(segment.from) < SLACK;
            match runs.last_mut() {
                Some(run) if run.last().is_some_and(joins) => run.push(segment.to),
                _ => runs.push(segment.ends().to_vec()),
            }
        }
        Self { runs }
    }

    /// The place at `share` of the line's length. None if the line has no length.
    pub fn station(&self, share: f64) -> Option<Station> {
        let mut to_go = share * self.length();
        for segment in self.segments() {
            let length = segment.length();
            to_go -= length;
            if to_go < 0.0 {
                let step = segment.to - segment.from;
                return Some(Station {
                    at: segment.to.towards(segment.from, -to_go / length),
                    direction: xy(step.x / length, step.y / length),
                });
            }
        }
        None
    }
}

/// The line without the points that no eye would miss (Douglas and Peucker's method).
pub fn simplified(points: &[Xy]) -> Vec<Xy> {
    /// About the tenth of a pixel to which points are written.
    const TOLERANCE: f64 = 0.12;
    let Some(&start) = points.first() else {
        return Vec::new();
    };
    let mut kept = vec![start];
    let mut pending = vec![points];
    while let Some(part) = pending.pop() {
        let &[first, .., last] = part else {
            continue;
        };
        let chord = Segment::new(first, last);
        let farthest = (1..part.len() - 1)
            .map(|index| (index, chord.distance_to(part[index])))
            .max_by(|(_, a), (_, b)| a.total_cmp(b));
        match farthest {
            Some((index, distance)) if distance > TOLERANCE => {
                pending.push(&part[index..]);
                pending.push(&part[..=index]);
            }
            _ => kept.push(last),
        }
    }
    kept
}

/// The strokes of a dashed line. `pattern` gives stroke and gap in turn, and is empty for a solid line.
pub fn dashes(points: &[Xy], pattern: &[f64]) -> Vec<Vec<Xy>> {
    if pattern.is_empty() || points.is_empty() {
        return vec![points.to_vec()];
    }
    let mut pieces = Vec::new();
    let mut piece = vec![points[0]];
    let mut next_cut = pattern[0];
    for segment in segments(points) {
        let length = segment.length();
        while next_cut < length {
            let cut = segment.at(next_cut / length);
            piece.push(cut);
            pieces.push(std::mem::replace(&mut piece, vec![cut]));
            next_cut += pattern[pieces.len() % pattern.len()];
        }
        piece.push(segment.to);
        next_cut -= length;
    }
    pieces.push(piece);
    // Every other piece is a gap.
    pieces.into_iter().step_by(2).collect()
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn spanning(a: Xy, b: Xy) -> Self {
        Self {
            left: a.x.min(b.x),
            top: a.y.min(b.y),
            right: a.x.max(b.x),
            bottom: a.y.max(b.y),
        }
    }

    /// `diagonal` is the step from the top left corner to the bottom right.
    pub fn around(centre: Xy, diagonal: Xy) -> Self {
        Self::spanning(centre - diagonal * 0.5, centre + diagonal * 0.5)
    }

    /// The square that reaches `radius` to each side of `centre`.
    pub fn square(centre: Xy, radius: f64) -> Self {
        Self::spanning(centre, centre).grown(radius)
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn centre(self) -> Xy {
        (self.top_left() + self.bottom_right()) * 0.5
    }

    pub fn top_left(self) -> Xy {
        xy(self.left, self.top)
    }

    pub fn top_centre(self) -> Xy {
        xy(self.centre().x, self.top)
    }

    pub fn bottom_right(self) -> Xy {
        xy(self.right, self.bottom)
    }

    pub fn corners(self) -> [Xy; 4] {
        [
            self.top_left(),
            xy(self.right, self.top),
            self.bottom_right(),
            xy(self.left, self.bottom),
        ]
    }

    /// The level line from side to side at `y`.
    pub fn across(self, y: f64) -> Segment {
        Segment::new(xy(self.left, y), xy(self.right, y))
    }

    /// The upright line from bottom to top at `x`.
    pub fn upright(self, x: f64) -> Segment {
        Segment::new(xy(x, self.bottom), xy(x, self.top))
    }

    pub fn grown(self, by: f64) -> Self {
        Self {
            left: self.left - by,
            top: self.top - by,
            right: self.right + by,
            bottom: self.bottom + by,
        }
    }

    /// False for a point with a NaN in it.
    pub fn holds(self, at: Xy) -> bool {
        (self.left..=self.right).contains(&at.x) && (self.top..=self.bottom).contains(&at.y)
    }

    pub fn encloses(self, other: Self) -> bool {
        self.holds(other.top_left()) && self.holds(other.bottom_right())
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left <= other.right
            && other.left <= self.right
            && self.top <= other.bottom
            && other.top <= self.bottom
    }

    pub fn nearest(self, to: Xy) -> Xy {
        xy(
            to.x.max(self.left).min(self.right),
            to.y.max(self.top).min(self.bottom),
        )
    }

    /// The part of a segment that lies inside (Liang and Barsky's method).
    /// Plotters only moves each end to the nearest edge, which changes the slope.
    pub fn clip(self, segment: Segment) -> Option<Segment> {
        let Segment { from, to } = segment;
        if !self.overlaps(segment.bounds()) || from.is_nan() || to.is_nan() {
            return None;
        }
        let mut enters = 0.0_f64;
        let mut leaves = 1.0_f64;
        let mut keep_between = |low: f64, high: f64, start: f64, step: f64| {
            if step != 0.0 {
                let at_low = (low - start) / step;
                let at_high = (high - start) / step;
                enters = enters.max(at_low.min(at_high));
                leaves = leaves.min(at_low.max(at_high));
            }
        };
        keep_between(self.left, self.right, from.x, to.x - from.x);
        keep_between(self.top, self.bottom, from.y, to.y - from.y);
        if enters > leaves {
            return None;
        }
        Some(Segment::new(segment.at(enters), segment.at(leaves)))
    }

    /// The parts of a line that lie inside. A NaN breaks it.
    pub fn clip_line(self, points: &[Xy]) -> Polyline {
        let bounds = self.grown(SLACK);
        Polyline::joining(segments(points).filter_map(|segment| bounds.clip(segment)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(points: &[(f64, f64)]) -> Vec<Xy> {
        points.iter().map(|&(x, y)| xy(x, y)).collect()
    }

    #[test]
    fn simplifying_keeps_corners_and_spikes() {
        let mut points = line(&[(0., 0.), (1., 0.01), (2., 0.), (2., 9.), (2., 1.), (5., 1.)]);
        let kept = simplified(&points);
        points.remove(1);
        assert_eq!(kept, points);
    }

    #[test]
    fn a_line_is_cut_at_the_edge_and_broken_at_nan() {
        let nan = f64::NAN;
        let points = line(&[
            (0., 0.),
            (4., 4.),
            (5., nan),
            (6., 6.),
            (22., 8.),
            (22., 9.),
        ]);
        let mut clipped = Rect::spanning(xy(0., 0.), xy(14., 10.)).clip_line(&points);
        for at in clipped.runs.iter_mut().flatten() {
            *at = xy(at.x.round(), at.y.round());
        }
        let expected = [line(&[(0., 0.), (4., 4.)]), line(&[(6., 6.), (14., 7.)])];
        assert_eq!(clipped.runs, expected);
    }

    #[test]
    fn dashes_go_on_round_a_corner() {
        let points = line(&[(0., 0.), (8., 0.), (8., 8.)]);
        let expected = [
            line(&[(0., 0.), (4., 0.)]),
            line(&[(7., 0.), (8., 0.), (8., 1.)]),
            line(&[(8., 4.), (8., 8.)]),
        ];
        assert_eq!(dashes(&points, &[4., 3., 2., 3.]), expected);
    }

    #[test]
    fn lengths_are_measured_round_a_corner_and_not_across_a_break() {
        let runs = vec![
            line(&[(0., 0.), (4., 0.), (4., 4.)]),
            line(&[(9., 9.), (9., 13.)]),
        ];
        let broken = Polyline { runs };
        assert_eq!(broken.length_to(xy(5., 1.)), 5.);
        assert_eq!(broken.distance_to(xy(5., 1.)), 1.);
        let expected = [
            line(&[(2., 0.), (4., 0.), (4., 4.)]),
            line(&[(9., 9.), (9., 10.)]),
        ];
        assert_eq!(broken.between(2., 9.).runs, expected);
    }
}
