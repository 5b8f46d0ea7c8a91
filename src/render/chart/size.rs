//! The sizes that charts come in.

/// The space that a chart is laid out for. Text keeps its size, so each has its own ticks and labels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Size {
    /// The width of the page.
    Full,
    /// Half the page, or a phone.
    Half,
    /// Stands in for `Full` on a phone, where nothing hovers.
    Phone,
}

impl Size {
    /// In pixels.
    pub(super) fn width(self) -> f64 {
        match self {
            Self::Full => 760.0,
            Self::Half | Self::Phone => 364.0,
        }
    }

    /// The length of the vertical axis, in pixels.
    pub(super) fn plot_height(self) -> f64 {
        match self {
            Self::Full => 270.0,
            Self::Half | Self::Phone => 224.0,
        }
    }

    /// The length of both axes of a square plot, in pixels.
    pub(super) fn square_side(self) -> f64 {
        match self {
            Self::Full => 340.0,
            Self::Half | Self::Phone => 300.0,
        }
    }

    pub(super) fn has_tips(self) -> bool {
        self != Self::Phone
    }
}
