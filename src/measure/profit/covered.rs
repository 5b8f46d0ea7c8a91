//! The returns of every scored row, where only some have an outcome.
//!
//! Within a stretch of even coverage, the rows without an outcome are taken to bring what those with one do.

use super::returns::{Point, Returns, Takings};
use crate::measure::interval::Interval;
use crate::measure::ratio;
use crate::measure::selective::Stretch;
use crate::ranking::{Cut, Edge, Key, Ranking};

pub struct Covered<'a, R> {
    /// The returns of the rows that have an outcome.
    pub labelled: &'a R,
    pub scored: &'a Ranking,
    pub stretches: &'a [Stretch],
}

/// The part of one stretch that lies between two edges.
struct Piece {
    rows: f64,
    /// Its edges among the rows that have an outcome.
    from: Edge,
    to: Edge,
}

impl<R: Returns> Covered<'_, R> {
    fn labelled_cut(&self, cut: Cut) -> Cut {
        let key = self.scored.key_above(cut);
        key.map_or_else(Cut::default, |key| self.labelled.ranking().cut_through(key))
    }

    fn labelled_edge(&self, edge: Edge) -> Edge {
        Edge {
            before: self.labelled_cut(edge.before),
            after: self.labelled_cut(edge.after),
            ..edge
        }
    }

    fn pieces(&self, from: Edge, to: Edge) -> impl Iterator<Item = Piece> {
        self.stretches
            .iter()
            .filter(move |stretch| from.before < stretch.to && stretch.from < to.after)
            .map(move |stretch| {
                let from = if from.before < stretch.from {
                    stretch.from.into()
                } else {
                    from
                };
                let to = if to.after > stretch.to {
                    stretch.to.into()
                } else {
                    to
                };
                Piece {
                    rows: self.scored.between(from, to).all().weight,
                    from: self.labelled_edge(from),
                    to: self.labelled_edge(to),
                }
            })
    }

    #[inline]
    fn takings(&self, piece: &Piece) -> Option<Takings> {
        let seen = self.labelled.between(piece.from, piece.to)?;
        let factor = ratio(piece.rows, seen.rows)?;
        Some(Takings {
            rows: piece.rows,
            responses: seen.responses * factor,
            worth: seen.worth * factor,
        })
    }

    /// The cut below `key`, found by walking on from `cut`: a search for each of millions of cuts would be slow.
    #[inline]
    fn walk(&self, cut: Cut, key: Key) -> Cut {
        let past = |keys: &[Key], start: u32| {
            let passed = keys[start as usize..]
                .iter()
                .take_while(|&&next| next <= key);
            start + passed.count() as u32
        };
        Cut {
            positives: past(&self.scored.positives.keys, cut.positives),
            negatives: past(&self.scored.negatives.keys, cut.negatives),
        }
    }
}

/// What lies above a stretch.
struct Start {
    stretch: Stretch,
    labelled: Edge,
    rows: f64,
    takings: Option<Takings>,
}

impl<R: Returns> Returns for Covered<'_, R> {
    fn ranking(&self) -> &Ranking {
        self.scored
    }

    fn turning_points(&self) -> impl Iterator<Item = Point> {
        let mut starts = self.stretches.iter().map(|&stretch| Start {
            stretch,
            labelled: self.labelled_cut(stretch.from).into(),
            rows: self.scored.above(stretch.from).all().weight,
            takings: self.above(stretch.from.into()),
        });
        let mut current = starts.next();
        let mut cut = Cut::default();
        self.labelled.turning_points().filter_map(move |point| {
            cut = self.walk(cut, self.labelled.ranking().key_above(point.cut)?);
            while current.as_ref()?.stretch.to < cut {
                current = starts.next();
            }
            let start = current.as_ref()?;
            let piece = Piece {
                rows: self.scored.above(cut).all().weight - start.rows,
                from: start.labelled,
                to: point.cut.into(),
            };
            let takings = start.takings? + self.takings(&piece)?;
            Some(Point { cut, takings })
        })
    }

    fn between(&self, from: Edge, to: Edge) -> Option<Takings> {
        self.pieces(from, to)
            .try_fold(Takings::default(), |sum, piece| {
                Some(sum + self.takings(&piece)?)
            })
    }

    fn variance(&self, edge: Edge) -> f64 {
        // The top stretch is read as any ranking is. The others add their own noise.
        let Some(top) = self.pieces(Edge::start(), edge).next() else {
            return 0.0;
        };
        let seen = self.labelled.ranking().select(top.to).all().weight;
        let of_top = self.labelled.variance(top.to) * (top.rows / seen).powi(2);
        let top_ends = self.stretches[0].to;
        if edge.after <= top_ends {
            return of_top;
        }
        of_top + self.roughness(top_ends.into(), edge, 0.0)
    }

    fn roughness(&self, from: Edge, to: Edge, at_least: f64) -> f64 {
        let of_piece = |piece: Piece| {
            let seen = self.labelled.ranking().between(piece.from, piece.to);
            let factor = ratio(piece.rows, seen.all().weight)?;
            Some(self.labelled.roughness(piece.from, piece.to, at_least) * factor * factor)
        };
        self.pieces(from, to).filter_map(of_piece).sum()
    }

    fn sample_positives(&self, edge: Edge) -> f64 {
        self.labelled.sample_positives(self.labelled_edge(edge))
    }

    fn mean_worth(&self) -> f64 {
        self.labelled.mean_worth()
    }

    fn evenness(&self) -> f64 {
        self.labelled.evenness()
    }

    fn possible_worth(&self) -> Interval {
        self.labelled.possible_worth()
    }
}
