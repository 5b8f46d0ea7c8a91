//! The Qini curve (Radcliffe 2007) and its area, as scikit-uplift has them, and a test of the area's linear form.

use super::arms::{Arms, PerArm};
use crate::measure::arithmetic::ratio;
use crate::measure::interval::NO_VARIANCE;
use crate::ranking::{Mass, PerClass, Selection};

/// The treated positives less the control's, scaled to the number treated.
#[inline]
pub fn incremental(PerArm { treated, control }: PerArm<Selection>) -> f64 {
    let anyway = if control.all().weight > 0.0 {
        control.rate() * treated.all().weight
    } else {
        0.0
    };
    treated.positives.weight - anyway
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Targeting {
    /// The area between the curve and the random line, as a share of a perfect ranking's.
    pub area: Option<f64>,
    /// How much more the outcome rises with rank when treated, in standard errors.
    pub z: Option<f64>,
}

/// Both arms must have rows.
pub fn targeting(arms: &Arms) -> Targeting {
    let weight = arms.both.total().all().weight;
    let mut heights = PerArm::<PerClass<HeightSums>>::default();
    let mut above = PerArm::<Selection>::default();
    let mut last = CurvePoint::default();
    let mut area = 0.0;
    for cut in arms.both.cuts() {
        let through = arms.select(cut.into());
        let point = CurvePoint {
            rows: through.treated.all().weight + through.control.all().weight,
            incremental: incremental(through),
        };
        area += (point.rows - last.rows) * (point.incremental + last.incremental) / 2.0;
        let height = 0.5 - (point.rows + last.rows) / (2.0 * weight);
        add_step(
            &mut heights.treated,
            through.treated.without(above.treated),
            height,
        );
        add_step(
            &mut heights.control,
            through.control.without(above.control),
            height,
        );
        above = through;
        last = point;
    }
    let totals = above;
    let random = weight * last.incremental / 2.0;
    let perfect = perfect_area(totals, weight, last.incremental);
    let treated = Covariation::of(totals.treated, heights.treated);
    let control = Covariation::of(totals.control, heights.control);
    let variance = treated.variance + control.variance;
    Targeting {
        area: ratio(area - random, perfect - random),
        z: (variance > NO_VARIANCE)
            .then(|| (treated.covariance - control.covariance) / variance.sqrt()),
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct CurvePoint {
    rows: f64,
    incremental: f64,
}

/// The perfect ranking takes the treated positives first and the control positives last.
fn perfect_area(totals: PerArm<Selection>, weight: f64, incremental: f64) -> f64 {
    let caused = totals.treated.positives.weight;
    let lost = totals.control.positives.weight;
    caused * caused / 2.0 + (weight - caused - lost) * caused + lost * (caused + incremental) / 2.0
}

/// Sums over rows, with w the weight and h the height in the ranking, from -1/2 to 1/2.
#[derive(Debug, Clone, Copy, Default)]
struct HeightSums {
    wh: f64,
    wwh: f64,
    wwhh: f64,
}

impl HeightSums {
    #[inline]
    fn add(&mut self, rows: Mass, height: f64) {
        self.wh += rows.weight * height;
        self.wwh += rows.square * height;
        self.wwhh += rows.square * height * height;
    }

    /// The sum over `rows` of w²(residual × h - mean)².
    fn squares_around(self, mean: f64, residual: f64, rows: Mass) -> f64 {
        residual * residual * self.wwhh - 2.0 * residual * mean * self.wwh
            + mean * mean * rows.square
    }
}

#[inline]
fn add_step(sums: &mut PerClass<HeightSums>, step: Selection, height: f64) {
    sums.positives.add(step.positives, height);
    sums.negatives.add(step.negatives, height);
}

/// How one arm's outcome goes with height.
struct Covariation {
    covariance: f64,
    variance: f64,
}

impl Covariation {
    fn of(
        rows: Selection,
        PerClass {
            positives,
            negatives,
        }: PerClass<HeightSums>,
    ) -> Self {
        let rate = rows.rate();
        let weight = rows.all().weight;
        let covariance = (positives.wh * (1.0 - rate) - negatives.wh * rate) / weight;
        let spread = positives.squares_around(covariance, 1.0 - rate, rows.positives)
            + negatives.squares_around(covariance, -rate, rows.negatives);
        Self {
            covariance,
            variance: spread / (weight * weight),
        }
    }
}
