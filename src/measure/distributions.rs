//! The normal, Student, chi-squared and beta distributions, with the same bits on every platform.

use std::f64::consts::SQRT_2;

use special::{Beta, Gamma};

/// With this many degrees of freedom, Student's quantiles are the normal ones to six digits.
const AS_GOOD_AS_NORMAL: f64 = 1e7;

/// The chance that a standard normal exceeds `z`.
pub fn upper_tail(z: f64) -> f64 {
    libm::erfc(z / SQRT_2) / 2.0
}

pub fn two_sided_p(z: f64) -> f64 {
    2.0 * upper_tail(z.abs())
}

/// The z that leaves `confidence` between -z and z.
pub fn z_for(confidence: f64) -> f64 {
    // The normal tail is 0 as a float from here on.
    const FARTHEST: f64 = 40.0;
    solve(0.0, FARTHEST, |z| two_sided_p(z) <= 1.0 - confidence)
}

/// Two-sided, for Student's t.
pub fn student_p(t: f64, degrees: f64) -> f64 {
    if degrees < AS_GOOD_AS_NORMAL {
        let degrees = degrees.max(1.0);
        beta_cdf(degrees / (degrees + t * t), degrees / 2.0, 0.5)
    } else {
        two_sided_p(t)
    }
}

/// The t that leaves as much outside -t and t as the normal distribution leaves outside -z and z.
pub fn student_for(z: f64, degrees: f64) -> f64 {
    if degrees < AS_GOOD_AS_NORMAL {
        let degrees = degrees.max(1.0);
        let inside = beta_quantile(two_sided_p(z), degrees / 2.0, 0.5);
        (degrees * (1.0 / inside - 1.0)).sqrt()
    } else {
        z
    }
}

/// The chance that a chi-squared variable exceeds `x`.
pub fn chi_squared_tail(x: f64, degrees: usize) -> f64 {
    1.0 - (x.max(0.0) / 2.0).inc_gamma(degrees as f64 / 2.0)
}

pub fn chi_squared_quantile(probability: f64, degrees: usize) -> f64 {
    let beyond_any_quantile = 100.0 + 3.0 * degrees as f64;
    solve(0.0, beyond_any_quantile, |x| {
        chi_squared_tail(x, degrees) <= 1.0 - probability
    })
}

pub fn beta_cdf(x: f64, a: f64, b: f64) -> f64 {
    x.clamp(0.0, 1.0)
        .inc_beta(a, b, a.ln_beta(b))
        .clamp(0.0, 1.0)
}

pub fn beta_quantile(probability: f64, a: f64, b: f64) -> f64 {
    solve(0.0, 1.0, |x| beta_cdf(x, a, b) >= probability)
}

/// The least value between `low` and `high` that is `past`.
pub fn solve(mut low: f64, mut high: f64, past: impl Fn(f64) -> bool) -> f64 {
    // More halvings than a float has bits.
    const HALVINGS: usize = 60;
    for _ in 0..HALVINGS {
        let middle = (low + high) / 2.0;
        if past(middle) {
            high = middle;
        } else {
            low = middle;
        }
    }
    high
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::fixture::*;

    #[test]
    fn tails_and_quantiles_are_those_of_scipy() {
        close(z_for(0.95), Z);
        close(two_sided_p(5.0) * 1e7, 5.733031437583866);
        close(chi_squared_quantile(0.95, 9), 16.918977604620448);
        close(chi_squared_quantile(0.95, 999), 1073.6426506574246);
        close(student_for(Z, 4.0), 2.7764451051977987);
        close(student_p(2.7764451051977987, 4.0), 0.05);
        close(chi_squared_tail(30.0, 9), 0.00043872177097947936);
    }

    #[test]
    fn the_beta_distribution_is_that_of_scipy_up_to_ten_billion_rows() {
        for (x, a, b, expected) in [
            (0.02, 5.5, 95.5, 0.028614033509956772),
            (0.02, 200_300.5, 9_799_700.5, 0.24894088818802435),
            (0.02, 200_020_000.5, 9_799_980_000.5, 0.07656543589420241),
            (1e-7, 3.5, 1e7, 0.040159650641584624),
            (0.3, 1e6, 3e6, 1.0),
        ] {
            assert!(
                (beta_cdf(x, a, b) - expected).abs() < 1e-5,
                "{} for {a}, {b}",
                beta_cdf(x, a, b)
            );
        }
    }
}
