//! The ends of an axis, round values between them, and how those are written.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use crate::report::chart::{Axis, Scale};
use crate::report::digits::group_thousands;

/// Keeps every difference between two values finite.
const LARGEST: f64 = 1e300;
const SMALLEST: f64 = 1e-300;
/// Keeps a value that is round but for its last bits from being rounded past itself.
const ROUNDING_SLACK: f64 = 1e-9;

#[derive(Debug, Clone)]
pub struct Tick {
    pub value: f64,
    pub text: String,
}

/// The ends of an axis and its labelled values.
#[derive(Debug, Clone)]
pub struct Ticks {
    pub from: f64,
    pub to: f64,
    pub labelled: Vec<Tick>,
}

/// At most about `most` ticks, on an axis whose free ends hold `values`.
pub fn choose(axis: &Axis, values: &[f64], most: usize) -> Ticks {
    let span = ValuesToHold::new(axis, values);
    match &axis.scale {
        Scale::Percent => linear(span, most, PERCENT),
        Scale::Number => linear(span, most, PLAIN),
        Scale::LogPercent => logarithmic(span, most),
        Scale::Names(names) => named(names),
    }
}

/// How a value is turned into the number that is written.
#[derive(Clone, Copy)]
struct TickUnit {
    factor: f64,
    suffix: &'static str,
}

const PLAIN: TickUnit = TickUnit {
    factor: 1.0,
    suffix: "",
};
const PERCENT: TickUnit = TickUnit {
    factor: 100.0,
    suffix: "%",
};

/// What an axis must hold, before its free ends are rounded.
#[derive(Clone, Copy)]
struct ValuesToHold {
    from: f64,
    to: f64,
    from_is_free: bool,
    to_is_free: bool,
}

impl ValuesToHold {
    fn new(axis: &Axis, values: &[f64]) -> Self {
        /// With no values, a logarithmic axis runs from 0.1% to 100%.
        const EMPTY_LOG_START: f64 = 0.001;
        let logarithmic = axis.scale == Scale::LogPercent;
        let usable = |value: f64| {
            if !value.is_finite() || (logarithmic && value <= SMALLEST) {
                return None;
            }
            Some(value.clamp(-LARGEST, LARGEST))
        };
        let values = values.iter().copied().filter_map(usable);
        let empty_start = if logarithmic { EMPTY_LOG_START } else { 0.0 };
        let lowest = values.clone().reduce(f64::min).unwrap_or(empty_start);
        let highest = values.reduce(f64::max).unwrap_or(1.0);
        let fixed_from = axis.from.and_then(usable);
        let fixed_to = axis.to.and_then(usable);
        Self {
            from: fixed_from.unwrap_or(lowest),
            to: fixed_to.unwrap_or(highest),
            from_is_free: fixed_from.is_none(),
            to_is_free: fixed_to.is_none(),
        }
    }

    /// Opens a span that has no length by a tenth of its value, or by 1 at zero.
    fn with_length(mut self) -> Self {
        /// Ends that agree in twelve digits leave too few bits for the ticks between them.
        const LEAST_RELATIVE_LENGTH: f64 = 1e-12;
        const AS_GOOD_AS_ZERO: f64 = 1e-200;
        let size = self.from.abs();
        if self.to - self.from > (size * LEAST_RELATIVE_LENGTH).max(SMALLEST) {
            return self;
        }
        let margin = if size < AS_GOOD_AS_ZERO {
            1.0
        } else {
            size / 10.0
        };
        self.to = self.from + margin;
        if self.from_is_free && self.from != 0.0 {
            self.from -= margin;
        }
        self
    }

    /// Moves the free ends out to multiples of `step`.
    fn rounded_to(mut self, step: f64) -> Self {
        /// A dip below zero of less than this many steps is not worth a whole step of empty chart.
        const SLIGHT_DIP: f64 = 0.25;
        const STEPS_UNDER_DIP: f64 = 0.1;
        let dips_slightly = self.from < 0.0 && self.from > -SLIGHT_DIP * step && self.to > 0.0;
        if self.from_is_free {
            self.from = if dips_slightly {
                self.from - STEPS_UNDER_DIP * step
            } else {
                (self.from / step + ROUNDING_SLACK).floor() * step
            };
        }
        if self.to_is_free {
            self.to = (self.to / step - ROUNDING_SLACK).ceil() * step;
        }
        self
    }
}

/// The exponent of the largest power of ten that is at most `value`.
fn exponent(value: f64) -> i32 {
    (libm::log10(value) + ROUNDING_SLACK).floor() as i32
}

fn power_of_ten(exponent: i32) -> f64 {
    libm::exp10(f64::from(exponent))
}

fn linear(span: ValuesToHold, most: usize, unit: TickUnit) -> Ticks {
    /// A tick this many steps past an end still counts as on it.
    const OVERHANG: f64 = 1e-6;
    let span = span.with_length();
    let step = round_step(span.to - span.from, most);
    let ValuesToHold { from, to, .. } = span.rounded_to(step);
    let largest = from.abs().max(to.abs());
    let first = (from / step - OVERHANG).ceil() as i64;
    let last = (to / step + OVERHANG).floor() as i64;
    let labelled = (first..=last)
        .map(|index| tick(index as f64 * step, step, largest, unit))
        .collect();
    Ticks { from, to, labelled }
}

/// The step that puts at most about `most` ticks on `length`.
fn round_step(length: f64, most: usize) -> f64 {
    const FEWEST_TICKS: usize = 3;
    // Plotters is given a length between 1 and 10, because it never ends on some extreme ones.
    let magnitude = power_of_ten(exponent(length));
    let range = RangedCoordf64::from(0.0..length / magnitude + ROUNDING_SLACK);
    let points = range.key_points(most.max(FEWEST_TICKS));
    // The first point is zero, so the second is the step, which has at most two decimals.
    let step = points.get(1).copied().unwrap_or(1.0);
    (step * 100.0).round() / 100.0 * magnitude
}

/// Powers of ten in percent, with 2 and 5 between them if they fit.
fn logarithmic(span: ValuesToHold, most: usize) -> Ticks {
    /// Values within a thousandth of each other stand at the same place.
    const JUST_UNDER: f64 = 0.999;
    const JUST_OVER: f64 = 1.001;
    const FINE: &[f64] = &[1.0, 2.0, 5.0];
    let ValuesToHold {
        mut from, mut to, ..
    } = span;
    if span.from_is_free {
        from = power_of_ten(exponent(from));
    }
    if span.to_is_free {
        // Rounding the reciprocal down rounds the value up.
        to = power_of_ten(-exponent(1.0 / to));
    }
    if from >= to * JUST_UNDER {
        from = to / 10.0;
    }
    let decades = exponent(from)..=exponent(to);
    // The last decade has only its 1.
    let fine_ticks = (decades.clone().count() - 1) * FINE.len() + 1;
    let multiples = if fine_ticks <= most { FINE } else { &[1.0] };
    let mut labelled = Vec::new();
    for decade in decades {
        for multiple in multiples {
            let value = multiple * power_of_ten(decade);
            if (from * JUST_UNDER..=to * JUST_OVER).contains(&value) {
                labelled.push(tick(value, value, value, PERCENT));
            }
        }
    }
    Ticks { from, to, labelled }
}

/// Each name has a slot of width 1 around its index.
fn named(names: &[String]) -> Ticks {
    let tick = |(index, name): (usize, &String)| Tick {
        value: index as f64,
        text: name.clone(),
    };
    Ticks {
        from: -0.5,
        to: names.len().max(1) as f64 - 0.5,
        labelled: names.iter().enumerate().map(tick).collect(),
    }
}

/// A tick with the digits that tell it from its neighbours `step` away, on an axis up to `largest`.
fn tick(value: f64, step: f64, largest: f64, unit: TickUnit) -> Tick {
    /// Outside this, an axis is written with exponents, as its zeros would be too many to count.
    const WRITTEN_OUT: std::ops::Range<f64> = 1e-5..1e13;
    let shown = value * unit.factor;
    let last_digit = exponent(step * unit.factor);
    let number = if shown == 0.0 {
        "0".to_owned()
    } else if WRITTEN_OUT.contains(&(largest * unit.factor)) {
        let decimals = (-last_digit).max(0) as usize;
        group_thousands(&format!("{shown:.decimals$}"))
    } else {
        let decimals = (exponent(shown.abs()) - last_digit).max(0) as usize;
        format!("{shown:.decimals$e}").replace('-', "−")
    };
    let text = number + unit.suffix;
    Tick { value, text }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn axis(scale: Scale, from: Option<f64>, to: Option<f64>) -> Axis {
        let title = String::new();
        Axis {
            title,
            scale,
            from,
            to,
            square: false,
        }
    }

    fn words(scale: Scale, values: &[f64], most: usize) -> String {
        let ticks = choose(&axis(scale, None, None), values, most);
        let texts: Vec<String> = ticks.labelled.into_iter().map(|tick| tick.text).collect();
        texts.join(" ")
    }

    #[test]
    fn ticks_are_round_and_readable() {
        use Scale::{LogPercent, Number, Percent};
        assert_eq!(words(Percent, &[0.0, 1.0], 6), "0% 20% 40% 60% 80% 100%");
        assert_eq!(
            words(Number, &[-90e3, 180e3], 4),
            "−100,000 0 100,000 200,000"
        );
        assert_eq!(words(Percent, &[0.0, 0.0012], 4), "0% 0.05% 0.10% 0.15%");
        assert_eq!(words(Number, &[1e-12, 3e-12], 3), "1e−12 2e−12 3e−12");
        assert_eq!(words(LogPercent, &[0.001, 1.0], 6), "0.1% 1% 10% 100%");
        assert_eq!(words(LogPercent, &[0.1, 1.0], 4), "10% 20% 50% 100%");
    }

    #[test]
    fn any_values_give_a_finite_axis_with_a_few_ticks() {
        let odd = [
            f64::NAN,
            f64::INFINITY,
            f64::MIN,
            f64::MAX,
            5e-324,
            1e-290,
            0.0,
            -7.0,
            1.0,
            1.0 + 1e-15,
            1.0 + 1e-11,
        ];
        for (a, b) in odd.into_iter().flat_map(|a| odd.map(|b| (a, b))) {
            for (from, to) in [
                (None, None),
                (Some(a), None),
                (None, Some(b)),
                (Some(a), Some(b)),
            ] {
                let ticks = choose(&axis(Scale::Number, from, to), &[a, b], 6);
                let length = ticks.to - ticks.from;
                assert!(length > 0.0 && length.is_finite(), "{a} {b} {ticks:?}");
                assert!((1..=9).contains(&ticks.labelled.len()), "{a} {b} {ticks:?}");
                let ticks = choose(&axis(Scale::LogPercent, from, to), &[a, b], 6);
                assert!(
                    0.0 < ticks.from && ticks.from < ticks.to,
                    "{a} {b} {ticks:?}"
                );
            }
        }
    }
}
