//! Round values for an axis, and how they are written.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

/// The ends of an axis and its labelled values.
#[derive(Debug, Clone)]
pub struct Ticks {
    pub from: f64,
    pub to: f64,
    pub labelled: Vec<(f64, String)>,
}

/// The ends that a chart fixes, and the values that the free ends must hold.
#[derive(Debug, Clone, Copy)]
pub struct Span {
    pub fixed: (Option<f64>, Option<f64>),
    pub held: Option<(f64, f64)>,
}

/// Keeps every difference between two values finite.
const LARGEST: f64 = 1e300;

impl Span {
    pub fn new(
        from: Option<f64>,
        to: Option<f64>,
        values: &[f64],
        usable: impl Fn(f64) -> bool,
    ) -> Self {
        let tamed = |value: f64| {
            (value.is_finite() && usable(value)).then(|| value.clamp(-LARGEST, LARGEST))
        };
        let values = values.iter().filter_map(|&value| tamed(value));
        Self {
            fixed: (from.and_then(tamed), to.and_then(tamed)),
            held: values.clone().reduce(f64::min).zip(values.reduce(f64::max)),
        }
    }

    fn ends(self, empty: (f64, f64)) -> (f64, f64) {
        let (low, high) = self.held.unwrap_or(empty);
        (self.fixed.0.unwrap_or(low), self.fixed.1.unwrap_or(high))
    }
}

fn exponent(value: f64) -> i32 {
    (libm::log10(value) + 1e-9).floor() as i32
}

fn power(exponent: i32) -> f64 {
    libm::exp10(f64::from(exponent))
}

/// At most about `most` evenly spaced ticks.
pub fn linear(span: Span, most: usize, percent: bool) -> Ticks {
    let (mut from, mut to) = span.ends((0.0, 1.0));
    if to - from <= (from.abs() * 1e-12).max(1.0 / LARGEST) {
        let margin = if from.abs() < 1e-200 {
            1.0
        } else {
            from.abs() / 10.0
        };
        (from, to) = (
            if span.fixed.0.is_some() || from == 0.0 {
                from
            } else {
                from - margin
            },
            from + margin,
        );
    }
    // Plotters picks the step on a range scaled to 1..10, as it never ends on some extreme ones.
    let unit = power(exponent(to - from));
    let scaled = RangedCoordf64::from(0.0..(to - from) / unit + 1e-9).key_points(most.max(3));
    let step = scaled
        .get(1)
        .map_or(1.0, |step| (step * 100.0).round() / 100.0)
        * unit;
    if span.fixed.0.is_none() {
        let round = (from / step + 1e-9).floor() * step;
        // A slight dip below zero is not worth a whole step of empty chart.
        from = if from < 0.0 && from > -0.25 * step && to > 0.0 {
            from - 0.1 * step
        } else {
            round
        };
    }
    if span.fixed.1.is_none() {
        to = (to / step - 1e-9).ceil() * step;
    }
    let (scale, suffix) = if percent { (100.0, "%") } else { (1.0, "") };
    let largest = from.abs().max(to.abs()) * scale;
    let labelled = ((from / step - 1e-6).ceil() as i64..=(to / step + 1e-6).floor() as i64)
        .map(|index| index as f64 * step)
        .map(|value| {
            (
                value,
                written(value * scale, step * scale, largest) + suffix,
            )
        })
        .collect();
    Ticks { from, to, labelled }
}

/// Powers of ten in percent, with 2 and 5 between them if there is room.
pub fn logarithmic(span: Span, most: usize) -> Ticks {
    let (low, high) = span.ends((0.001, 1.0));
    let to = span
        .fixed
        .1
        .unwrap_or_else(|| power(-exponent(1.0 / high.max(1.0 / LARGEST))));
    let from = span.fixed.0.unwrap_or_else(|| power(exponent(low)));
    let from = if from < to * 0.999 { from } else { to / 10.0 };
    let decades = exponent(from)..=exponent(to);
    let multiples: &[f64] = if decades.clone().count() * 3 <= most + 2 {
        &[1.0, 2.0, 5.0]
    } else {
        &[1.0]
    };
    let labelled = decades
        .flat_map(|decade| {
            multiples
                .iter()
                .map(move |multiple| multiple * power(decade))
        })
        .filter(|value| (from * 0.999..=to * 1.001).contains(value))
        .map(|value| {
            (
                value,
                written(value * 100.0, value * 100.0, value * 100.0) + "%",
            )
        })
        .collect();
    Ticks { from, to, labelled }
}

/// `value` with the digits that tell it from its neighbours `step` away.
fn written(value: f64, step: f64, largest: f64) -> String {
    if value == 0.0 {
        return "0".to_owned();
    }
    let text = if (1e-5..1e13).contains(&largest) {
        let text = format!("{:.*}", (-exponent(step)).max(0) as usize, value);
        let (start, mut at) = (
            usize::from(value < 0.0),
            text.find('.').unwrap_or(text.len()),
        );
        let mut grouped = text;
        while at > start + 3 {
            at -= 3;
            grouped.insert(at, ',');
        }
        grouped
    } else {
        format!(
            "{:.*e}",
            (exponent(value.abs()) - exponent(step)).max(0) as usize,
            value
        )
    };
    text.replace('-', "−")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn free(values: &[f64]) -> Span {
        Span::new(None, None, values, |_| true)
    }

    fn words(ticks: Ticks) -> String {
        ticks
            .labelled
            .into_iter()
            .map(|(_, text)| text)
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn ticks_are_round_and_readable() {
        assert_eq!(
            words(linear(free(&[0.0, 1.0]), 6, true)),
            "0% 20% 40% 60% 80% 100%"
        );
        assert_eq!(
            words(linear(free(&[-90e3, 180e3]), 4, false)),
            "−100,000 0 100,000 200,000"
        );
        assert_eq!(
            words(linear(free(&[0.0, 0.0012]), 4, true)),
            "0% 0.05% 0.10% 0.15%"
        );
        assert_eq!(
            words(linear(free(&[1e-12, 3e-12]), 3, false)),
            "1e−12 2e−12 3e−12"
        );
        assert_eq!(
            words(logarithmic(free(&[0.001, 1.0]), 6)),
            "0.1% 1% 10% 100%"
        );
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
                let ticks = linear(Span::new(from, to, &[a, b], |_| true), 6, false);
                assert!(
                    ticks.from < ticks.to && (ticks.to - ticks.from).is_finite(),
                    "{a} {b} {ticks:?}"
                );
                assert!((1..=9).contains(&ticks.labelled.len()), "{a} {b} {ticks:?}");
                let ticks = logarithmic(Span::new(from, to, &[a, b], |value| value > 1e-300), 6);
                assert!(
                    0.0 < ticks.from && ticks.from < ticks.to,
                    "{a} {b} {ticks:?}"
                );
            }
        }
    }
}
