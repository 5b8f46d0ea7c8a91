//! How much a set of rows counts, summed so that row order cannot matter.

use std::ops::{Add, Sub};

/// The rows in a set, their weight, and the sum of their squared weights.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Mass {
    pub count: f64,
    pub weight: f64,
    pub square: f64,
}

impl Mass {
    /// Rows that each weigh 1.
    #[inline]
    pub fn of_count(count: f64) -> Self {
        Self {
            count,
            weight: count,
            square: count,
        }
    }

    /// Kish's effective number of rows.
    pub fn effective(self) -> f64 {
        if self.square > 0.0 {
            self.weight * (self.weight / self.square)
        } else {
            0.0
        }
    }

    /// A random part of the set.
    pub fn part(self, fraction: f64) -> Self {
        Self {
            count: self.count * fraction,
            weight: self.weight * fraction,
            square: self.square * fraction,
        }
    }

    /// The same rows with every weight multiplied.
    #[inline]
    pub fn reweighted(self, factor: f64) -> Self {
        Self {
            count: self.count,
            weight: self.weight * factor,
            square: self.square * factor * factor,
        }
    }
}

impl Add for Mass {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            weight: self.weight + other.weight,
            square: self.square + other.square,
        }
    }
}

impl Sub for Mass {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self {
            count: self.count - other.count,
            weight: self.weight - other.weight,
            square: self.square - other.square,
        }
    }
}

/// A fixed-point unit. Sums of whole units are exact, so they are the same in any order.
#[derive(Debug, Clone, Copy)]
pub struct Unit {
    size: f64,
    per_one: f64,
}

impl Unit {
    /// The finest unit for terms of at most `largest`: about 18 decimal digits below it.
    pub fn for_terms_up_to(largest: f64) -> Self {
        // A term then fits an i64 with a bit to spare.
        const BITS_BELOW_LARGEST: i32 = 61;
        // Keeps the unit and its inverse finite where every term is 0.
        const SMALLEST: f64 = 1e-250;
        let exponent = libm::ilogb(largest.max(SMALLEST)) - BITS_BELOW_LARGEST;
        Self {
            size: libm::scalbn(1.0, exponent),
            per_one: libm::scalbn(1.0, -exponent),
        }
    }

    /// A term that is not negative, `repeats` times over. A term above zero is never lost.
    #[inline]
    pub fn units(self, term: f64, repeats: u64) -> u128 {
        let at_least = i64::from(term > 0.0);
        let units = ((term * self.per_one) as i64).max(at_least);
        u128::from(units as u64) * u128::from(repeats)
    }

    #[inline]
    pub fn value(self, units: u128) -> f64 {
        // Two signed halves convert to floats in one instruction each, which a u128 does not.
        const LOW_BITS: u32 = 63;
        let high = (units >> LOW_BITS) as i64;
        let low = units as i64 & i64::MAX;
        (high as f64 * (1u64 << LOW_BITS) as f64 + low as f64) * self.size
    }
}

/// How much each row of a table counts.
#[derive(Debug, Clone, Copy)]
pub struct Weighing<'a> {
    pub repeats: Option<&'a [u64]>,
    pub weights: Option<&'a [f64]>,
    pub heaviest: f64,
    weight_unit: Unit,
    square_unit: Unit,
}

/// A `Mass` while it is being summed.
#[derive(Debug, Clone, Copy, Default)]
pub struct MassSum {
    count: u64,
    weight: u128,
    square: u128,
}

impl Add for MassSum {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            weight: self.weight + other.weight,
            square: self.square + other.square,
        }
    }
}

/// Exact, so nothing is lost by taking a part from a larger sum.
impl Sub for MassSum {
    type Output = Self;

    fn sub(self, part: Self) -> Self {
        Self {
            count: self.count - part.count,
            weight: self.weight - part.weight,
            square: self.square - part.square,
        }
    }
}

impl<'a> Weighing<'a> {
    pub fn new(repeats: Option<&'a [u64]>, weights: Option<&'a [f64]>) -> Self {
        let heaviest = weights.map_or(1.0, |weights| {
            weights.iter().fold(0.0, |most, &weight| weight.max(most))
        });
        let weight_unit = Unit::for_terms_up_to(heaviest);
        let square_unit = Unit::for_terms_up_to(heaviest * heaviest);
        Self {
            repeats,
            weights,
            heaviest,
            weight_unit,
            square_unit,
        }
    }

    /// Every row counts once.
    pub fn plain() -> Self {
        Self::new(None, None)
    }

    pub fn is_plain(&self) -> bool {
        self.repeats.is_none() && self.weights.is_none()
    }

    #[inline]
    pub fn repeats_of(&self, row: usize) -> u64 {
        self.repeats.map_or(1, |repeats| repeats[row])
    }

    #[inline]
    pub fn weight_of(&self, row: usize) -> f64 {
        self.weights.map_or(1.0, |weights| weights[row])
    }

    #[inline]
    pub fn add_row(&self, sum: &mut MassSum, row: usize) {
        self.add(sum, self.weight_of(row), self.repeats_of(row));
    }

    #[inline]
    pub(super) fn add(&self, sum: &mut MassSum, weight: f64, repeats: u64) {
        sum.count += repeats;
        if self.weights.is_some() {
            sum.weight += self.weight_unit.units(weight, repeats);
            sum.square += self.square_unit.units(weight * weight, repeats);
        }
    }

    #[inline]
    pub fn mass(&self, sum: &MassSum) -> Mass {
        let count = sum.count as f64;
        match self.weights {
            Some(_) => Mass {
                count,
                weight: self.weight_unit.value(sum.weight),
                square: self.square_unit.value(sum.square),
            },
            None => Mass::of_count(count),
        }
    }
}
