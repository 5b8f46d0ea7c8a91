//! How a command that did its work ends.

#[derive(Clone, Copy)]
pub enum Outcome {
    Done,
    /// A check failed, or a report differs from its data.
    Failed,
    /// Nothing differs, but not all that a reader sees could be compared.
    Incomplete,
}
