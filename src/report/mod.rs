//! From results to a document of blocks.

pub mod chart;
pub mod document;
