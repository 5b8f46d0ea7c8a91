//! A 32-bit float as the decimal that it prints as.
//!
//! Widened bit for bit, 0.7 is 0.699999988 and falls below a cut-off of 0.7. A text export of it would not.

use std::sync::LazyLock;

const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
/// The exponent bits of the floats that lie 1 apart.
const EXPONENT_OF_WHOLE_NUMBERS: i32 = f32::MAX_EXP - 1 + FRACTION_BITS as i32;
/// With no more decimals than this, a power of ten is exact in an `f64`.
const MOST_DECIMALS: i32 = 22;

/// By a float's exponent bits, the power of ten whose steps are the smallest that are wider than the floats' own.
/// NaN where arithmetic with it would not be exact.
static SCALES: LazyLock<[f64; 256]> = LazyLock::new(|| {
    std::array::from_fn(|exponent| {
        let halvings = EXPONENT_OF_WHOLE_NUMBERS - exponent as i32;
        let decimals = (f64::from(halvings) * std::f64::consts::LOG10_2).floor() as i32;
        if (0..MOST_DECIMALS).contains(&decimals) {
            10u128.pow(decimals as u32) as f64
        } else {
            f64::NAN
        }
    })
});

/// Fills `wide` with the shortest decimal of each value. Arithmetic finds it many times faster than printing does.
pub fn widen(values: &[f32], wide: &mut Vec<f64>) {
    let scales = &*SCALES;
    wide.clear();
    // The scales are looked up apart, so that the loop below runs on several values at once.
    let exponent = |value: &f32| (value.to_bits() >> FRACTION_BITS) as u8;
    wide.extend(
        values
            .iter()
            .map(|value| scales[usize::from(exponent(value))]),
    );
    let mut all_found = true;
    for (wide, &value) in wide.iter_mut().zip(values) {
        let scale = *wide;
        // At most one decimal of the coarser kind stands for the value. If none does, the nearest finer one does.
        let coarse = rounded(value, scale);
        let fine = rounded(value, scale * 10.0);
        *wide = if coarse as f32 == value { coarse } else { fine };
        all_found &= *wide as f32 == value;
    }
    if all_found {
        return;
    }
    for (wide, &value) in wide.iter_mut().zip(values) {
        if *wide as f32 != value {
            *wide = by_printing(value);
        }
    }
}

#[inline]
fn rounded(value: f32, scale: f64) -> f64 {
    /// A sum of this size has no bits left for a fraction. `round` would be a function call on most processors.
    const ROUNDER: f64 = 1.5 / f64::EPSILON;
    (f64::from(value) * scale + ROUNDER - ROUNDER) / scale
}

#[cold]
fn by_printing(value: f32) -> f64 {
    if value == 0.0 || !value.is_finite() {
        return value.into();
    }
    fast_float2::parse(zmij::Buffer::new().format_finite(value)).unwrap_or(value.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_float_is_the_decimal_that_it_prints_as() {
        let spread = (0..u32::MAX).step_by(9973);
        let powers_of_two = (1..255).map(|exponent| exponent << FRACTION_BITS);
        let mut values: Vec<f32> = spread.chain(powers_of_two).map(f32::from_bits).collect();
        values.retain(|value| value.is_finite());
        let mut wide = Vec::new();
        widen(&values, &mut wide);
        for (&value, &wide) in values.iter().zip(&wide) {
            assert_eq!(wide, by_printing(value), "{value:e}");
        }
        widen(
            &[0.7, 0.1, -0.05, 0.0, 650.0, 1e-20, f32::INFINITY],
            &mut wide,
        );
        assert_eq!(wide, [0.7, 0.1, -0.05, 0.0, 650.0, 1e-20, f64::INFINITY]);
    }
}
