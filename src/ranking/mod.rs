//! One model's scores on one sample, best first. Every curve and table is read from this.
//!
//! A score becomes a [`Key`], the keys of each [`Class`] are sorted, and the two classes make a [`Ranking`].
//! A [`Cut`] is a place between two scores; an [`Edge`] may also lie inside a tie, a run of equal scores.

mod bounds;
mod class;
mod corners;
mod cut;
mod edge;
mod key;
mod mass;
mod parallel_sort;
mod sort;
mod sorted;

pub use bounds::Bounds;
pub use class::Class;
pub use cut::{Cut, Edge, PerClass, Selection};
pub use key::Key;
pub use mass::{Mass, MassSum, Unit, Weighing};
pub use parallel_sort::sort;
pub use sorted::{Keep, Ranking, Step};
