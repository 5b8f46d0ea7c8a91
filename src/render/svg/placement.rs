//! Finds room for labels among what a plot already holds.

use super::geometry::{Rect, Xy, along, distance, segments};
use super::label::Label;

/// What a plot holds so far.
pub struct Room {
    bounds: Rect,
    /// Each line's runs. Its index names it.
    lines: Vec<Vec<Vec<Xy>>>,
    /// Markers and bars: a note may cover one if it must.
    shapes: Vec<Rect>,
    labels: Vec<Rect>,
}

/// A box of `size` whose edge is `gap` away from `from`, in the direction of a unit vector.
fn beside(from: Xy, (dx, dy): Xy, gap: f64, size: Xy) -> Rect {
    let lean = |part: f64| (part * 4.0).clamp(-1.0, 1.0) / 2.0;
    Rect::around(
        (
            from.0 + dx * gap + lean(dx) * size.0,
            from.1 + dy * gap + lean(dy) * size.1,
        ),
        size,
    )
}

/// The best place so far, with its cost. Knowing it spares the dearer tests of a worse one.
#[derive(Default)]
struct Cheapest(Option<(f64, Rect)>);

impl Cheapest {
    fn is_beaten_by(&self, cost: f64) -> bool {
        self.0.is_none_or(|(least, _)| cost < least)
    }

    fn offer(&mut self, cost: f64, place: Rect) {
        if self.is_beaten_by(cost) {
            self.0 = Some((cost, place));
        }
    }

    fn place(self) -> Option<Rect> {
        self.0.map(|(_, place)| place)
    }
}

impl Room {
    pub fn new(bounds: Rect) -> Self {
        Self {
            bounds,
            lines: Vec::new(),
            shapes: Vec::new(),
            labels: Vec::new(),
        }
    }

    pub fn add_line(&mut self, runs: Vec<Vec<Xy>>) -> usize {
        self.lines.push(runs);
        self.lines.len() - 1
    }

    pub fn add_shape(&mut self, shape: Rect) {
        self.shapes.push(shape);
    }

    /// Takes back the last `count` shapes.
    pub fn remove_shapes(&mut self, count: usize) {
        self.shapes
            .truncate(self.shapes.len().saturating_sub(count));
    }

    /// Keeps every later label off `rect`.
    pub fn reserve(&mut self, rect: Rect) {
        self.labels.push(rect);
    }

    /// Takes back the last `count` reservations.
    pub fn release(&mut self, count: usize) {
        self.labels
            .truncate(self.labels.len().saturating_sub(count));
    }

    fn is_vacant(&self, rect: Rect) -> bool {
        self.bounds.encloses(rect)
            && !self
                .labels
                .iter()
                .any(|label| label.overlaps(rect.grown(2.0)))
    }

    fn covers_shape(&self, rect: Rect) -> bool {
        self.shapes.iter().any(|shape| shape.overlaps(rect))
    }

    fn lines_through(&self, rect: Rect) -> impl Iterator<Item = usize> {
        (0..self.lines.len()).filter(move |&line| {
            segments(&self.lines[line]).any(|(a, b)| rect.clip(a, b).is_some())
        })
    }

    /// How often a leader would touch a line, once it has left its marker.
    fn lines_across(&self, from: Xy, to: Xy) -> usize {
        let leader = [vec![from, to]];
        let length = distance(from, to);
        let stops = (1..)
            .map(|stop| f64::from(stop) * 8.0)
            .take_while(|&gone| gone < length);
        let probes = stops
            .filter_map(|gone| along(&leader, gone / length))
            .map(|(at, _)| Rect::around(at, (7.0, 7.0)));
        probes.map(|probe| self.lines_through(probe).count()).sum()
    }

    /// A place that touches nothing, and lies clearly nearer to `line` than to any other.
    /// `favourite` is the share of the line's length at which the label looks best.
    pub fn beside_line(&self, line: usize, label: &Label, favourite: f64) -> Option<Rect> {
        const STOPS: u8 = 24;
        let clear_of_others = |rect: Rect| self.lines_through(rect).all(|other| other == line);
        let mut candidates = Vec::new();
        for share in (0..STOPS).map(|stop| (f64::from(stop) + 0.5) / f64::from(STOPS)) {
            let (at, (dx, dy)) = along(&self.lines[line], share)?;
            for (side, normal) in [(0.0, (dy, -dx)), (0.05, (-dy, dx))] {
                candidates.push((
                    (share - favourite).abs() + side,
                    at,
                    beside(at, normal, 4.0, label.size()),
                ));
            }
        }
        candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut best = Cheapest::default();
        for (cost, at, rect) in candidates {
            if best.is_beaten_by(cost)
                && self.is_vacant(rect)
                && !self.covers_shape(rect.grown(1.0))
                && clear_of_others(Rect::around(at, (8.0, 8.0)))
                && clear_of_others(rect.grown(6.0))
                && self.lines_through(rect.grown(0.5)).next().is_none()
            {
                let crowding = if clear_of_others(rect.grown(14.0)) {
                    0.0
                } else {
                    0.5
                };
                let clutter = if self.covers_shape(rect.grown(18.0)) {
                    0.6
                } else {
                    0.0
                };
                best.offer(cost + crowding + clutter, rect);
            }
        }
        best.place()
    }

    /// The nearest place to `at` that is off every label, and off the lines if it can be.
    pub fn beside_point(&self, at: Xy, label: &Label) -> Option<Rect> {
        const SLANT: f64 = std::f64::consts::FRAC_1_SQRT_2;
        const DIRECTIONS: [Xy; 8] = [
            (SLANT, -SLANT),
            (1.0, 0.0),
            (SLANT, SLANT),
            (0.0, -1.0),
            (-SLANT, -SLANT),
            (-SLANT, SLANT),
            (-1.0, 0.0),
            (0.0, 1.0),
        ];
        let mut best = Cheapest::default();
        for gap in [9.0, 18.0, 30.0, 46.0, 64.0, 86.0, 112.0, 150.0] {
            for rect in DIRECTIONS.map(|direction| beside(at, direction, gap, label.size())) {
                if !best.is_beaten_by(gap) || !self.is_vacant(rect) {
                    continue;
                }
                let covered = self.lines_through(rect.grown(1.0)).count()
                    + usize::from(self.covers_shape(rect));
                let leader_hits =
                    |other: &&Rect| !other.holds(at) && other.clip(at, rect.nearest(at)).is_some();
                let cost = gap
                    + 120.0 * covered as f64
                    + 90.0 * self.labels.iter().filter(leader_hits).count() as f64;
                if best.is_beaten_by(cost) {
                    best.offer(
                        cost + 9.0 * self.lines_across(at, rect.nearest(at)) as f64,
                        rect,
                    );
                }
            }
        }
        best.place()
    }
}

/// The stroke that ties a label to its point, if the two are too far apart to go without.
pub fn leader(at: Xy, label: Rect) -> Option<[Xy; 2]> {
    let end = label.grown(1.5).nearest(at);
    (distance(at, end) > 8.5).then_some([at, end])
}
