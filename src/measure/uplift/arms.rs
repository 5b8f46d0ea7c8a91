//! A ranking of treated and control rows together, and of each arm.

use crate::ranking::{Class, Cut, Edge, PerClass, Ranking, Selection};

/// One value for each arm of a test.
#[derive(Debug, Clone, Copy, Default)]
pub struct PerArm<T> {
    pub treated: T,
    pub control: T,
}

#[derive(Debug)]
pub struct Arms<'a> {
    pub both: &'a Ranking,
    pub treated: &'a Ranking,
    pub control: &'a Ranking,
    /// How many of the first n entries of a class are treated.
    treated_among: PerClass<Vec<u32>>,
}

impl<'a> Arms<'a> {
    pub fn new(
        both: &'a Ranking,
        treated: &'a Ranking,
        control: &'a Ranking,
        is_treated: &[bool],
    ) -> Self {
        let treated_among = PerClass {
            positives: running_count(&both.positives, is_treated),
            negatives: running_count(&both.negatives, is_treated),
        };
        Self {
            both,
            treated,
            control,
            treated_among,
        }
    }

    /// An edge of both arms, as an edge of each.
    #[inline]
    pub fn edges(&self, edge: Edge) -> PerArm<Edge> {
        let before = self.cuts(edge.before);
        let after = self.cuts(edge.after);
        PerArm {
            treated: Edge {
                before: before.treated,
                after: after.treated,
                ..edge
            },
            control: Edge {
                before: before.control,
                after: after.control,
                ..edge
            },
        }
    }

    #[inline]
    fn cuts(&self, cut: Cut) -> PerArm<Cut> {
        let positives = self.treated_among.positives[cut.positives as usize];
        let negatives = self.treated_among.negatives[cut.negatives as usize];
        PerArm {
            treated: Cut {
                positives,
                negatives,
            },
            control: Cut {
                positives: cut.positives - positives,
                negatives: cut.negatives - negatives,
            },
        }
    }

    #[inline]
    pub fn select(&self, edge: Edge) -> PerArm<Selection> {
        let edges = self.edges(edge);
        PerArm {
            treated: self.treated.select(edges.treated),
            control: self.control.select(edges.control),
        }
    }
}

fn running_count(class: &Class, is_treated: &[bool]) -> Vec<u32> {
    let mut counts = Vec::with_capacity(class.rows.len() + 1);
    let mut count = 0;
    counts.push(count);
    for &row in &class.rows {
        count += u32::from(is_treated[row as usize]);
        counts.push(count);
    }
    counts
}
