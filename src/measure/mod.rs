//! One pure file per measure. Nothing here knows files, words or colours.

mod arithmetic;
pub mod auc;
pub mod auc_groups;
pub mod binomial;
pub mod bins;
pub mod calibration;
pub mod capture;
pub mod classes;
pub mod curve;
pub mod cutoffs;
pub mod decision;
pub mod depth;
pub mod design;
pub mod distributions;
pub mod folds;
pub mod gap;
pub mod grade_power;
pub mod grades;
pub mod group_level;
pub mod histogram;
pub mod identity;
pub mod interval;
pub mod ks;
pub mod mix;
pub mod offers;
pub mod paired;
pub mod places;
pub mod precision;
pub mod profit;
pub mod psi;
pub mod rank_break;
pub mod rates;
pub mod reach;
pub mod selective;
pub mod significance;
pub mod spread;
pub mod standing;
pub mod steps;
mod trials;
pub mod uplift;
mod zone_grid;

#[cfg(test)]
pub mod fixture;

pub use arithmetic::{ratio, significant, usual_size};
