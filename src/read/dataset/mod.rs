//! Gives loaded columns their meaning, and puts them together as a dataset.

pub mod classes;
pub mod counts;
pub mod faults;
pub mod groups;
pub mod join;
pub mod plan;
pub mod rows;
pub mod samples;
pub mod source;
pub mod table;
pub mod timeline;
pub mod traced;
