//! The columns of the table of every cut-off.

#[derive(Debug, Clone)]
pub struct CutoffHeadings {
    pub model: String,
    pub sample: String,
    pub figures: CutoffFigures<String>,
}

/// One `T` for each column of numbers: its heading, or its value in one line.
#[derive(Debug, Clone, Copy)]
pub struct CutoffFigures<T> {
    pub cutoff: T,
    pub true_positives: T,
    pub false_positives: T,
    pub gain: T,
    pub false_positive_rate: T,
    pub share_flagged: T,
    pub precision: T,
    pub lift: T,
}

impl<T> CutoffFigures<T> {
    pub const COUNT: usize = 8;

    /// From left to right.
    pub fn in_order(&self) -> [&T; CutoffFigures::<()>::COUNT] {
        [
            &self.cutoff,
            &self.true_positives,
            &self.false_positives,
            &self.gain,
            &self.false_positive_rate,
            &self.share_flagged,
            &self.precision,
            &self.lift,
        ]
    }
}
