//! What the values show, one kind of evidence to a file. Nothing here decides or asks.

pub mod amounts;
pub mod association;
pub mod calibration;
pub mod confidence;
pub mod copies;
pub mod counts;
pub mod cuts;
pub mod errors;
pub mod groups;
pub mod ranks;
pub mod sums;
