//! What a column's values mean: classes, groups, periods, weights.

pub mod arms;
pub mod band_ends;
pub mod classes;
mod date_readings;
mod dates;
pub mod groups;
mod order;
pub mod sample_order;
mod slots;
pub mod spelling;
pub mod timeline;
pub mod weights;
