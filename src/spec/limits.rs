//! Limits on what a spec may ask for. Each is far above real use, and keeps time and memory bounded.

/// Bytes in a spec file.
pub const SPEC_BYTES: u64 = 1 << 20;
/// Values in a spec, with its aliases expanded.
pub const SPEC_VALUES: usize = 50_000;
/// Brackets open at once in a spec.
pub const SPEC_NESTING: usize = 200;
/// Opening brackets in a spec. This bounds the nesting even where quoted text seems to close them.
pub const SPEC_BRACKETS: usize = 5000;
/// Bins in a decile table.
pub const BINS: usize = 1000;
/// Models in a report.
pub const MODELS: usize = 50;
/// Samples in a report.
pub const SAMPLES: usize = 100;
/// Values of one segment, period, fold or grade column.
pub const GROUPS: usize = 1000;
/// Entries in each of `depths`, `lift_targets`, `cutoffs`, `segments` and `checks`.
pub const QUESTIONS: usize = 100;
/// Bins, groups, depths, lift targets, cut-offs and checks, over all models and samples.
pub const RESULT_LINES: usize = 250_000;
/// Pairs of models times depths, over all samples.
pub const PAIRED_DEPTHS: usize = 1_000_000;
/// The most that one row's weight or amount may be. Measures multiply several sums of them, which must stay finite.
pub const LARGEST_WEIGHT: f64 = 1e30;
/// The least that a sample's largest weight or amount may be, unless it is 0. Below it, those products could vanish.
pub const SMALLEST_TOP_WEIGHT: f64 = 1e-30;
/// Bytes in a logo or a template file.
pub const THEME_FILE_BYTES: u64 = 1 << 20;
/// Faults of one kind in one error. More would bury the first, and each costs a walk over the spec to place.
pub(super) const FAULTS_SHOWN: usize = 20;

/// Offers that have a score. The cells that a plan is made of grow as a power of their number.
pub const OFFERS: usize = 8;
