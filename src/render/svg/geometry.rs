//! Points and boxes, in pixels from the top left.

pub type Xy = (f64, f64);

pub fn distance(a: Xy, b: Xy) -> f64 {
    ((a.0 - b.0) * (a.0 - b.0) + (a.1 - b.1) * (a.1 - b.1)).sqrt()
}

fn between(a: Xy, b: Xy, share: f64) -> Xy {
    (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share)
}

/// The strokes of a line that may have breaks.
pub fn segments(runs: &[Vec<Xy>]) -> impl Iterator<Item = (Xy, Xy)> + Clone {
    runs.iter()
        .flat_map(|run| run.windows(2).map(|pair| (pair[0], pair[1])))
}

/// The point at `share` of a line's length, and the line's direction there as a unit vector.
pub fn along(runs: &[Vec<Xy>], share: f64) -> Option<(Xy, Xy)> {
    let mut left = share * segments(runs).map(|(a, b)| distance(a, b)).sum::<f64>();
    segments(runs).find_map(|(a, b)| {
        let length = distance(a, b);
        left -= length;
        (left < 0.0).then(|| {
            (
                between(b, a, -left / length),
                ((b.0 - a.0) / length, (b.1 - a.1) / length),
            )
        })
    })
}

/// The line without the points that no eye would miss (Douglas and Peucker's method).
pub fn simplified(points: &[Xy]) -> Vec<Xy> {
    const TOLERANCE: f64 = 0.12;
    let mut kept: Vec<Xy> = points.first().copied().into_iter().collect();
    let mut pending = vec![points];
    while let Some(part) = pending.pop() {
        let &[a, ref inner @ .., b] = part else {
            continue;
        };
        let (dx, dy) = (b.0 - a.0, b.1 - a.1);
        let length_squared = (dx * dx + dy * dy).max(f64::MIN_POSITIVE);
        let offset = |p: Xy| {
            distance(
                p,
                between(
                    a,
                    b,
                    (((p.0 - a.0) * dx + (p.1 - a.1) * dy) / length_squared).clamp(0.0, 1.0),
                ),
            )
        };
        match inner
            .iter()
            .map(|&point| offset(point))
            .zip(1..)
            .max_by(|a, b| a.0.total_cmp(&b.0))
        {
            Some((offset, at)) if offset > TOLERANCE => pending.extend([&part[at..], &part[..=at]]),
            _ => kept.push(b),
        }
    }
    kept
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
            left: a.0.min(b.0),
            top: a.1.min(b.1),
            right: a.0.max(b.0),
            bottom: a.1.max(b.1),
        }
    }

    pub fn around((x, y): Xy, (width, height): Xy) -> Self {
        Self::spanning(
            (x - width / 2.0, y - height / 2.0),
            (x + width / 2.0, y + height / 2.0),
        )
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn centre(self) -> Xy {
        (
            (self.left + self.right) / 2.0,
            (self.top + self.bottom) / 2.0,
        )
    }

    pub fn corners(self) -> [Xy; 4] {
        [
            (self.left, self.top),
            (self.right, self.top),
            (self.right, self.bottom),
            (self.left, self.bottom),
        ]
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
    pub fn holds(self, (x, y): Xy) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub fn encloses(self, other: Self) -> bool {
        self.holds((other.left, other.top)) && self.holds((other.right, other.bottom))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left <= other.right
            && other.left <= self.right
            && self.top <= other.bottom
            && other.top <= self.bottom
    }

    pub fn nearest(self, (x, y): Xy) -> Xy {
        (
            x.max(self.left).min(self.right),
            y.max(self.top).min(self.bottom),
        )
    }

    /// The part of a stroke that lies inside (Liang and Barsky's method).
    pub fn clip(self, a: Xy, b: Xy) -> Option<(Xy, Xy)> {
        if !self.overlaps(Self::spanning(a, b)) || (a.0 + a.1 + b.0 + b.1).is_nan() {
            return None;
        }
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for (start, step, low, high) in [
            (a.0, b.0 - a.0, self.left, self.right),
            (a.1, b.1 - a.1, self.top, self.bottom),
        ] {
            if step != 0.0 {
                let (first, second) = ((low - start) / step, (high - start) / step);
                enter = enter.max(first.min(second));
                leave = leave.min(first.max(second));
            }
        }
        (enter <= leave).then(|| (between(a, b, enter), between(a, b, leave)))
    }

    /// The unbroken runs of a line that lie inside.
    pub fn clip_line(self, points: &[Xy]) -> Vec<Vec<Xy>> {
        let mut runs: Vec<Vec<Xy>> = Vec::new();
        for (a, b) in points
            .windows(2)
            .filter_map(|pair| self.grown(0.01).clip(pair[0], pair[1]))
        {
            match runs.last_mut() {
                Some(run) if run.last().is_some_and(|&end| distance(end, a) < 0.01) => run.push(b),
                _ => runs.push(vec![a, b]),
            }
        }
        runs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn simplifying_keeps_corners_and_spikes() {
        let line = [
            (0.0, 0.0),
            (1.0, 0.01),
            (2.0, 0.0),
            (2.0, 9.0),
            (2.0, 1.0),
            (5.0, 1.0),
        ];
        assert_eq!(
            simplified(&line),
            [line[0], line[2], line[3], line[4], line[5]]
        );
    }

    #[test]
    fn a_line_is_cut_at_the_edge_and_broken_at_nan() {
        let line = [
            (0.0, 0.0),
            (4.0, 4.0),
            (5.0, f64::NAN),
            (6.0, 6.0),
            (20.0, 6.0),
            (20.0, 9.0),
        ];
        let runs = Rect::spanning((0.0, 0.0), (10.0, 10.0)).clip_line(&line);
        let rounded = |run: &Vec<Xy>| {
            run.iter()
                .map(|(x, y)| (x.round(), y.round()))
                .collect::<Vec<_>>()
        };
        assert_eq!(
            runs.iter().map(rounded).collect::<Vec<_>>(),
            [[(0.0, 0.0), (4.0, 4.0)], [(6.0, 6.0), (10.0, 6.0)]]
        );
    }
}
