//! The test of Hosmer and Lemeshow (1980): observed against expected in groups of the ranking.
//!
//! The scores were not fitted on these rows, so there are as many degrees of freedom as groups. Every row is in a
//! group, and rows with the same score are in the same one.

use super::level::Stretch;
use crate::measure::design::Design;
use crate::measure::distributions::chi_squared_tail;
use crate::ranking::{Cut, Edge, Ranking};

/// A group joins the next until its count has this variance, below which it is far from normal.
const LEAST_VARIANCE: f64 = 8.0;
/// No more distinct scores than this are a rating scale, whose grades are the groups.
const MOST_GRADES: usize = 30;

/// None with fewer than two groups.
pub fn p(ranking: &Ranking, edges: &[Edge]) -> Option<f64> {
    let design = Design::of(ranking);
    let groups = groups(ranking, &ends(ranking, edges), design);
    let statistic = groups
        .iter()
        .map(|group| group.level(design).chi_squared())
        .sum();
    (groups.len() > 1).then(|| chi_squared_tail(statistic, groups.len()))
}

/// Where each grade ends, or else each bin, with the whole of a tie that its edge cuts.
fn ends(ranking: &Ranking, edges: &[Edge]) -> Vec<Cut> {
    if ranking.cuts().nth(MOST_GRADES).is_none() {
        return ranking.cuts().collect();
    }
    let mut ends: Vec<Cut> = edges.iter().skip(1).map(|edge| edge.after).collect();
    ends.dedup();
    ends
}

fn groups(ranking: &Ranking, ends: &[Cut], design: Design) -> Vec<Stretch> {
    let mut groups = Vec::new();
    let mut open = Stretch::default();
    let mut start = Cut::default();
    for &end in ends {
        open = open + Stretch::between(ranking, start, end);
        start = end;
        if open.level(design).null_variance() >= LEAST_VARIANCE {
            groups.push(std::mem::take(&mut open));
        }
    }
    if let Some(last) = groups.last_mut() {
        *last = *last + open;
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    fn in_deciles(lines: &[(f64, usize, usize)]) -> Option<f64> {
        let rows = counted(lines);
        p(&rows, &equal_bins(&rows, 10))
    }

    #[test]
    fn a_grade_is_one_group_however_many_bins_it_fills() {
        // By hand: 20²/160 + 40²/250 + 20²/160 = 11.4, here with SciPy's tail for three degrees.
        let grades = [(0.8, 1000, 780), (0.5, 1000, 540), (0.2, 1000, 180)];
        close(in_deciles(&grades), 0.00974836606153692);
    }

    #[test]
    fn a_tie_among_many_scores_is_not_sliced() {
        // Forty scores near 0.5 fill the top four deciles, with no gap; the tie adds 30²/960 on a fifth degree.
        let mut lines: Vec<_> = (1..=40)
            .map(|step| (0.5 + f64::from(step) * 1e-12, 100, 50))
            .collect();
        lines.push((0.2, 6000, 1230));
        close(in_deciles(&lines), 0.9674476828063903);
    }

    #[test]
    fn the_rows_that_expect_too_few_join_the_last_group() {
        // The last two grades together have 230 positives for 201 expected in 2,000 rows.
        let grades = [(0.5, 1000, 500), (0.2, 1000, 200), (0.001, 1000, 30)];
        close(in_deciles(&grades), 0.0977071276444321);
    }
}
