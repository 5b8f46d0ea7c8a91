//! The allowance for chance that a group's check gets.
//!
//! A group is small, and one of many. It fails a limit only if it lies past it, and further from a sound figure than
//! chance explains.

use crate::measure::distributions::z_for;
use crate::measure::interval::Estimate;
use crate::measure::significance::{one_sided, p_against};
use crate::results::{CheckResult, Light, Unjudged};
use crate::spec::Allowed;

#[derive(Debug, Clone, Copy)]
pub struct Allowance {
    /// The p that a failure must pass.
    level: f64,
    z: f64,
}

impl Allowance {
    /// The `tests` share the chance that one side of an interval leaves.
    pub fn among(tests: usize, confidence: f64) -> Self {
        Self {
            level: one_sided(1.0 - confidence) / tests as f64,
            z: z_for(confidence),
        }
    }

    /// The chance of `estimate` where `yardstick` is true.
    pub fn p(self, estimate: Estimate, yardstick: f64) -> Option<f64> {
        p_against(estimate, yardstick, self.z)
    }

    /// Gives `line` its status. Where the `sound` figure is past a limit too, the limit itself is the yardstick.
    pub fn judge(
        self,
        line: &mut CheckResult,
        value: f64,
        sound: Option<f64>,
        p_at: impl Fn(f64) -> Option<f64>,
    ) {
        let fails = |allowed: Allowed| {
            let Some(limit) = allowed.broken_by(value) else {
                return false;
            };
            let yardstick = sound
                .filter(|&sound| allowed.broken_by(sound).is_none())
                .unwrap_or(limit);
            p_at(yardstick).is_some_and(|p| p < self.level)
        };
        let is_past = |allowed: Allowed| allowed.broken_by(value).is_some();
        line.value = Some(value);
        line.status = if fails(line.red) {
            Light::Red
        } else if fails(line.amber) {
            Light::Amber
        } else {
            Light::Green
        };
        let is_excused = match line.status {
            Light::Green => is_past(line.red) || is_past(line.amber),
            Light::Amber => is_past(line.red),
            Light::Red | Light::Grey => false,
        };
        line.reason = is_excused.then_some(Unjudged::WithinChance);
    }
}
