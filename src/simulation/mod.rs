//! Seeded simulations that measure the coverage of every interval and the rate of false alarms.
//!
//! Each has a quick form that runs with the other tests, and a full form that prints the book's table:
//! `cargo test --release --lib simulation -- --ignored --nocapture`.

mod campaigns;
mod coverage;
mod false_alarms;
mod high_auc;
mod offers;
mod profit;
mod selective;
mod world;
