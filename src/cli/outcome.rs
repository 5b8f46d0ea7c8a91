//! How a command that did its work ends.

#[derive(Clone, Copy)]
pub enum Outcome {
    Done,
    /// A check failed, or a report differs from its data.
    Failed,
}
