//! A score in use: the rows that it flags, the mistakes that it makes, and what they cost.

mod confusion;
pub mod cost;
mod flagging;
pub mod net_benefit;

pub use confusion::{Confusion, Flagged};
pub use flagging::{Flagging, Quotas};
