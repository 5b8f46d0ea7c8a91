//! Finds places for labels among what a plot already holds.
//!
//! Each search tries a fixed list of places, gives each a cost, and takes the cheapest.

use std::f64::consts::FRAC_1_SQRT_2 as SLANT;

use crate::render::chart::geometry::{Polyline, Rect, Segment, Xy, xy};
use crate::render::chart::label::Label;

const GAP_BETWEEN_LABELS: f64 = 2.0;

/// The search for a line's name. Its costs are in shares of the line's length.
mod name {
    /// How many places along the line are tried, on each side.
    pub const STATIONS: u8 = 24;
    pub const GAP_TO_LINE: f64 = 4.0;
    /// A name keeps at least this far from any line, and from any marker or bar.
    pub const LINE_CLEARANCE: f64 = 0.5;
    pub const SHAPE_CLEARANCE: f64 = 1.0;
    /// Other lines keep this far from the name, and from the spot that it names.
    pub const OTHER_LINE_CLEARANCE: f64 = 6.0;
    pub const SPOT_CLEARANCE: f64 = 4.0;
    /// Another line, or a shape, within this distance adds its cost.
    pub const NEAR_LINE: f64 = 14.0;
    pub const NEAR_LINE_COST: f64 = 0.5;
    pub const NEAR_SHAPE: f64 = 18.0;
    pub const NEAR_SHAPE_COST: f64 = 0.6;
    /// A name reads a little better above its line.
    pub const BELOW_COST: f64 = 0.05;
}

/// The search for a point's note. Its costs are in pixels of distance from the point.
mod note {
    pub const DISTANCES: [f64; 8] = [9.0, 18.0, 30.0, 46.0, 64.0, 86.0, 112.0, 150.0];
    pub const LINE_CLEARANCE: f64 = 1.0;
    /// For each line that the note covers, and once if it covers shapes.
    pub const COVERING_COST: f64 = 120.0;
    pub const LEADER_THROUGH_POINT_COST: f64 = 90.0;
    /// A leader is probed at even steps, and pays for each line that a probe meets.
    pub const PROBE_STEP: f64 = 8.0;
    pub const PROBE_RADIUS: f64 = 3.5;
    pub const LEADER_ON_LINE_COST: f64 = 9.0;
}

/// The cosine and the sine of 22.5°.
const LONG: f64 = 0.924;
const SHORT: f64 = 0.383;

/// Where a note may stand from its point, the best first.
const DIRECTIONS: [Xy; 16] = [
    xy(SLANT, -SLANT),
    xy(1.0, 0.0),
    xy(SLANT, SLANT),
    xy(0.0, -1.0),
    xy(-SLANT, -SLANT),
    xy(-SLANT, SLANT),
    xy(-1.0, 0.0),
    xy(0.0, 1.0),
    xy(LONG, -SHORT),
    xy(SHORT, -LONG),
    xy(LONG, SHORT),
    xy(SHORT, LONG),
    xy(-SHORT, -LONG),
    xy(-LONG, -SHORT),
    xy(-LONG, SHORT),
    xy(-SHORT, LONG),
];

/// Names a line that was added to a `FreeSpace`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LineId(usize);

/// The part of a plot that labels may use: its bounds, less all that stands in them.
#[derive(Clone)]
pub struct FreeSpace {
    bounds: Rect,
    lines: Vec<Polyline>,
    /// Markers and bars: a note may cover one if it must.
    shapes: Vec<Rect>,
    /// No label covers these three, and no leader crosses a label.
    labels: Vec<Rect>,
    leaders: Vec<Segment>,
    noted_points: Vec<Rect>,
    /// The places that notes will want, which names avoid as they do shapes.
    kept_for_notes: Vec<Rect>,
}

/// A place to try for a line's name.
struct Candidate {
    cost: f64,
    /// The spot on the line that it stands beside.
    spot: Xy,
    rect: Rect,
}

impl FreeSpace {
    pub fn new(bounds: Rect) -> Self {
        Self {
            bounds,
            lines: Vec::new(),
            shapes: Vec::new(),
            labels: Vec::new(),
            leaders: Vec::new(),
            noted_points: Vec::new(),
            kept_for_notes: Vec::new(),
        }
    }

    pub fn add_line(&mut self, line: Polyline) -> LineId {
        self.lines.push(line);
        LineId(self.lines.len() - 1)
    }

    pub fn add_shape(&mut self, shape: Rect) {
        self.shapes.push(shape);
    }

    /// Keeps every later label and leader off `rect`.
    pub fn add_label(&mut self, rect: Rect) {
        self.labels.push(rect);
    }

    pub fn add_leader(&mut self, leader: Segment) {
        self.leaders.push(leader);
        self.add_line(leader.into());
    }

    pub fn add_noted_point(&mut self, marker: Rect) {
        self.noted_points.push(marker);
    }

    /// Keeps names, but not notes, off `rect`.
    pub fn keep_for_note(&mut self, rect: Rect) {
        self.kept_for_notes.push(rect);
    }

    /// A place that touches nothing, and lies clearly nearer to `line` than to any other.
    /// `best_share` is the share of the line's length at which the label looks best.
    pub fn beside_line(&self, line: LineId, label: &Label, best_share: f64) -> Option<Rect> {
        let mut best = Cheapest::new();
        for candidate in self.candidates(line, label, best_share) {
            if !best.is_beaten_by(candidate.cost) || !self.can_name(line, &candidate) {
                continue;
            }
            let Candidate { mut cost, rect, .. } = candidate;
            if self.has_other_line(rect.grown(name::NEAR_LINE), line) {
                cost += name::NEAR_LINE_COST;
            }
            if self.has_shape_or_note(rect.grown(name::NEAR_SHAPE)) {
                cost += name::NEAR_SHAPE_COST;
            }
            best.offer(cost, rect);
        }
        best.place
    }

    /// The places along both sides of a line, the cheapest first.
    fn candidates(&self, LineId(index): LineId, label: &Label, best_share: f64) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for number in 0..name::STATIONS {
            let share = (f64::from(number) + 0.5) / f64::from(name::STATIONS);
            let Some(station) = self.lines[index].station(share) else {
                continue;
            };
            let above = xy(station.direction.y, -station.direction.x);
            let below = above * -1.0;
            for (side, side_cost) in [(above, 0.0), (below, name::BELOW_COST)] {
                candidates.push(Candidate {
                    cost: (share - best_share).abs() + side_cost,
                    spot: station.at,
                    rect: beside(station.at, side, name::GAP_TO_LINE, label),
                });
            }
        }
        candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        candidates
    }

    fn can_name(&self, line: LineId, &Candidate { spot, rect, .. }: &Candidate) -> bool {
        self.is_vacant(rect)
            && !self.has_shape_or_note(rect.grown(name::SHAPE_CLEARANCE))
            && !self.has_other_line(Rect::square(spot, name::SPOT_CLEARANCE), line)
            && !self.has_other_line(rect.grown(name::OTHER_LINE_CLEARANCE), line)
            && self.count_lines(rect.grown(name::LINE_CLEARANCE)) == 0
    }

    /// The nearest place to `at` that is off every label and leader, and off the lines if it can be.
    pub fn beside_point(&self, at: Xy, label: &Label) -> Option<Rect> {
        let mut best = Cheapest::new();
        for distance in note::DISTANCES {
            for direction in DIRECTIONS {
                let rect = beside(at, direction, distance, label);
                if !best.is_beaten_by(distance) || !self.is_vacant(rect) {
                    continue;
                }
                let leader = Segment::new(at, rect.nearest(at));
                if self.labels.iter().any(|label| label.clip(leader).is_some()) {
                    continue;
                }
                let cost = distance + self.covering_cost(rect) + self.cost_of_points_on(leader);
                if best.is_beaten_by(cost) {
                    best.offer(cost + self.cost_of_lines_on(leader), rect);
                }
            }
        }
        best.place
    }

    fn covering_cost(&self, rect: Rect) -> f64 {
        let lines = self.count_lines(rect.grown(note::LINE_CLEARANCE));
        let shapes = usize::from(any_overlaps(&self.shapes, rect));
        note::COVERING_COST * (lines + shapes) as f64
    }

    /// The leader's own marker, from which it starts, costs nothing.
    fn cost_of_points_on(&self, leader: Segment) -> f64 {
        let is_crossed = |point: &&Rect| !point.holds(leader.from) && point.clip(leader).is_some();
        note::LEADER_THROUGH_POINT_COST * self.noted_points.iter().filter(is_crossed).count() as f64
    }

    fn cost_of_lines_on(&self, leader: Segment) -> f64 {
        let length = leader.length();
        let mut touches = 0;
        let mut gone = note::PROBE_STEP;
        while gone < length {
            let probe = Rect::square(leader.at(gone / length), note::PROBE_RADIUS);
            touches += self.count_lines(probe);
            gone += note::PROBE_STEP;
        }
        note::LEADER_ON_LINE_COST * touches as f64
    }

    fn is_vacant(&self, rect: Rect) -> bool {
        let padded = rect.grown(GAP_BETWEEN_LABELS);
        self.bounds.encloses(rect)
            && !any_overlaps(&self.labels, padded)
            && !any_overlaps(&self.noted_points, padded)
            && self
                .leaders
                .iter()
                .all(|&leader| padded.clip(leader).is_none())
    }

    fn has_shape_or_note(&self, rect: Rect) -> bool {
        any_overlaps(&self.shapes, rect) || any_overlaps(&self.kept_for_notes, rect)
    }

    fn has_other_line(&self, rect: Rect, own: LineId) -> bool {
        let mut lines = self.lines.iter().enumerate();
        lines.any(|(index, line)| LineId(index) != own && line.crosses(rect))
    }

    fn count_lines(&self, rect: Rect) -> usize {
        self.lines.iter().filter(|line| line.crosses(rect)).count()
    }
}

fn any_overlaps(rects: &[Rect], other: Rect) -> bool {
    rects.iter().any(|rect| rect.overlaps(other))
}

/// The box of a label whose edge is `gap` away from `from`. `direction` has length 1.
fn beside(from: Xy, direction: Xy, gap: f64, label: &Label) -> Rect {
    /// A direction with this much of a side in it puts the whole label on that side.
    const FULL_LEAN: f64 = 0.25;
    let lean = |part: f64| (part / FULL_LEAN).clamp(-1.0, 1.0) / 2.0;
    let to_centre = xy(
        lean(direction.x) * label.width,
        lean(direction.y) * label.height(),
    );
    Rect::around(from + direction * gap + to_centre, label.diagonal())
}

/// The best place so far. Knowing its cost spares the dearer tests of a worse one.
struct Cheapest {
    cost: f64,
    place: Option<Rect>,
}

impl Cheapest {
    fn new() -> Self {
        Self {
            cost: f64::INFINITY,
            place: None,
        }
    }

    fn is_beaten_by(&self, cost: f64) -> bool {
        cost < self.cost
    }

    fn offer(&mut self, cost: f64, place: Rect) {
        if self.is_beaten_by(cost) {
            self.cost = cost;
            self.place = Some(place);
        }
    }
}
