//! The peak of a noisy profit curve, taken softly, and how far chance has lifted it.
//!
//! Each depth is weighed by exp(profit / T). Let a be the weight at or below a cell of the list, which is the chance
//! that a depth drawn by weight selects it, and v the variance that the cell adds to the curve. The curve's noise across
//! the weights' own spread is then S = sum of v a (1 - a). T is the value at which T = softness x sqrt(S), so the weights
//! close in on the highest point as the data grows. By Stein's lemma (Stein 1981), the weighted mean of the curve
//! overstates that of the true curve by S / T.

/// The softness by which the depth is chosen. More finds a rounded peak better, and blurs a step more.
const FOR_DEPTH: f64 = 0.4;
/// That by which its profit is estimated. The lemma takes T as given, which is truer of a softer peak, since a sharp
/// one's T follows the noise. More understates, as the weights spread to depths that earn less.
const FOR_PROFIT: f64 = 0.55;
/// T settles within a few percent in half as many rounds.
const ROUNDS: usize = 20;

/// A point of the curve.
#[derive(Debug, Clone, Copy)]
pub struct Knot {
    pub rows: f64,
    pub profit: f64,
    /// What the rows since the knot before add to the curve's variance.
    pub variance: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct SoftPeak {
    /// The weighted mean of the depths.
    pub rows: f64,
    /// The weighted mean of their profits.
    pub profit: f64,
    /// How much of that profit is owed to choosing by the same noise.
    pub optimism: f64,
}

/// There must be two `knots` or more, in order of depth.
pub fn of(knots: &[Knot]) -> SoftPeak {
    let sharp = with_softness(knots, FOR_DEPTH);
    let soft = with_softness(knots, FOR_PROFIT);
    let expected = soft.profit - soft.optimism;
    SoftPeak {
        optimism: (sharp.profit - expected).max(0.0),
        ..sharp
    }
}

fn with_softness(knots: &[Knot], softness: f64) -> SoftPeak {
    let whole_noise: f64 = knots.iter().map(|knot| knot.variance).sum();
    let mut temperature = softness * whole_noise.sqrt();
    for _ in 0..ROUNDS {
        temperature = softness * noise(knots, &weights(knots, temperature)).sqrt();
    }
    let weights = weights(knots, temperature);
    let mean = |of: fn(&Knot) -> f64| {
        let terms = knots.iter().zip(&weights);
        terms.map(|(knot, weight)| of(knot) * weight).sum()
    };
    SoftPeak {
        rows: mean(|knot| knot.rows),
        profit: mean(|knot| knot.profit),
        // This is S / T, in a form that holds at T = 0.
        optimism: temperature / softness.powi(2),
    }
}

/// They add up to 1. A knot stands for the rows halfway to its neighbours, so that a finer grid attracts no weight.
fn weights(knots: &[Knot], temperature: f64) -> Vec<f64> {
    let profits = knots.iter().map(|knot| knot.profit);
    let highest = profits.fold(f64::NEG_INFINITY, f64::max);
    let weight = |index: usize| {
        let before = knots[index.saturating_sub(1)];
        let after = knots[(index + 1).min(knots.len() - 1)];
        let shortfall = (highest - knots[index].profit) / temperature.max(f64::MIN_POSITIVE);
        (after.rows - before.rows) * libm::exp(-shortfall)
    };
    let weights: Vec<f64> = (0..knots.len()).map(weight).collect();
    let total: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}

fn noise(knots: &[Knot], weights: &[f64]) -> f64 {
    let mut selected = 0.0;
    let mut sum = 0.0;
    for (knot, weight) in knots.iter().zip(weights).rev() {
        selected += weight;
        sum += knot.variance * selected * (1.0 - selected).max(0.0);
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::close;

    fn curve(profits: &[f64], variance: f64) -> Vec<Knot> {
        let knot = |(index, &profit): (usize, &f64)| Knot {
            rows: index as f64,
            profit,
            variance: if index == 0 { 0.0 } else { variance },
        };
        profits.iter().enumerate().map(knot).collect()
    }

    #[test]
    fn a_peak_that_stands_clear_of_the_noise_is_taken_as_it_is() {
        for variance in [0.0, 1.0] {
            let peak = of(&curve(&[0.0, 50.0, 80.0, 60.0], variance));
            close(peak.rows, 2.0);
            close(peak.profit, 80.0);
            close(peak.optimism, 0.0);
        }
    }

    #[test]
    fn two_equal_depths_share_the_weight() {
        // By hand: a = 1/2, so S = 4 / 4, T = 0.55 and S / T = 1 / 0.55.
        let peak = of(&curve(&[0.0, 100.0, 100.0, 0.0], 4.0));
        close(peak.rows, 1.5);
        close(peak.optimism, 1.0 / 0.55);
    }
}
