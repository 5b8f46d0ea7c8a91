//! The order in which people expect names.

use std::cmp::Ordering;

/// Numbers by value, then other names with `a2` before `a10`.
pub fn natural(a: &str, b: &str) -> Ordering {
    value(a)
        .total_cmp(&value(b))
        .then_with(|| natord::compare_ignore_case(a, b))
        .then_with(|| a.cmp(b))
}

/// Infinite for a name that is no number, which puts it behind them all.
fn value(name: &str) -> f64 {
    match name.parse::<f64>() {
        Ok(number) if number.is_finite() => number,
        _ => f64::INFINITY,
    }
}
