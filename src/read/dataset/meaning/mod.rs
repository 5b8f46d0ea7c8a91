//! What a column's values mean: classes, groups, periods, weights.

pub mod classes;
mod dates;
pub mod groups;
pub mod order;
pub mod spelling;
mod timeline;
pub mod weights;
