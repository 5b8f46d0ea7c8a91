//! The colours, dashes and markers of charts, for every format. Lengths are in pixels.

use super::colour::Colour;
use crate::report::chart::Pen;

/// One colour for paper and light screens, and one for dark screens.
#[derive(Debug, Clone, Copy)]
pub struct Ink {
    pub on_light: Colour,
    pub on_dark: Colour,
}

const fn ink(on_light: u32, on_dark: u32) -> Ink {
    Ink {
        on_light: Colour(on_light),
        on_dark: Colour(on_dark),
    }
}

pub const PAPER: Ink = ink(0xffffff, 0x14191f);
pub const TEXT: Ink = ink(0x1b232c, 0xe4e8ed);
/// For ticks, titles and remarks.
pub const MUTED_TEXT: Ink = ink(0x566270, 0xa3aeba);
const YARDSTICK: Ink = Ink {
    on_light: Colour(0x66727f),
    ..MUTED_TEXT
};
/// For axes, leaders and the grid, on light and dark alike.
pub const RULE: Colour = Colour(0x8793a0);
/// The grid of a format that draws it opaque.
pub const OPAQUE_GRID: Colour = Colour(0xe3e6ea);

/// The widths of strokes.
pub mod width {
    pub const RULE: f64 = 1.0;
    pub const LINE: f64 = 2.2;
    pub const GUIDE: f64 = 1.2;
    pub const BASELINE: f64 = 1.1;
    pub const CEILING: f64 = 1.4;
    pub const INTERVAL: f64 = 1.4;
    /// Around a bar or a solid marker.
    pub const EDGE: f64 = 0.8;
    pub const HOLLOW_MARKER: f64 = 1.4;
}

pub mod opacity {
    pub const GRID: f64 = 0.22;
    pub const STRIP: f64 = 0.08;
    pub const BAND: f64 = 0.13;
    pub const DARK_BAR: f64 = 0.62;
    pub const PALE_BAR: f64 = 0.26;
}

/// Stroke and gap, in turn, around a bar that has no fill.
pub const EMPTY_BAR_DASHES: &[f64] = &[3.0, 1.5];

/// Dashes have names, because some formats offer a list of them and take no lengths.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dash {
    Solid,
    Short,
    Even,
    Medium,
    Long,
    SquareDots,
    RoundDots,
    MediumDot,
    MediumDotDot,
    LongShort,
}

impl Dash {
    /// Stroke and gap, in turn.
    pub fn lengths(self) -> &'static [f64] {
        match self {
            Self::Solid => &[],
            Self::Short => &[4.0, 3.0],
            Self::Even => &[4.0, 4.0],
            Self::Medium => &[7.0, 3.0],
            Self::Long => &[14.0, 4.0],
            Self::SquareDots => &[2.0, 2.5],
            // The stroke's round ends make the dot.
            Self::RoundDots => &[0.1, 3.5],
            Self::MediumDot => &[9.0, 3.0, 2.0, 3.0],
            Self::MediumDotDot => &[8.0, 2.0, 2.0, 2.0, 2.0, 2.0],
            Self::LongShort => &[12.0, 2.0, 5.0, 2.0],
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MarkerShape {
    Circle,
    Square,
    Triangle,
    Diamond,
    /// A triangle that points down.
    Wedge,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Marker {
    pub shape: MarkerShape,
    pub hollow: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BarFill {
    Dark,
    Pale,
    Empty,
}

/// What tells a pen from the others. No two differ by colour alone.
#[derive(Debug, Clone, Copy)]
pub struct PenStyle {
    pub ink: Ink,
    pub dash: Dash,
    pub marker: Marker,
    pub bar_fill: BarFill,
    /// Stripe and gap, in turn, from the foot of a bar. Empty for a plain bar.
    pub bar_stripes: &'static [f64],
}

/// After this many models, colours, dashes and bars repeat.
pub const MODEL_STYLES: usize = 8;

const MODEL_LINES: [(Ink, Dash); MODEL_STYLES] = [
    (ink(0x0b62a4, 0x6cb4ee), Dash::Solid),
    (ink(0xbf4f08, 0xf5a05a), Dash::Medium),
    (ink(0x00795c, 0x4cc9a0), Dash::SquareDots),
    (ink(0xa1458b, 0xe39ad0), Dash::MediumDot),
    (ink(0x2a313a, 0xdfe4ea), Dash::Long),
    (ink(0x876a00, 0xd9c04f), Dash::Even),
    (ink(0x5b4fc4, 0xaaa2f7), Dash::MediumDotDot),
    (ink(0xb3263e, 0xff8d9a), Dash::LongShort),
];

/// Each kind of stripe serves two models: one with dark bars and one with pale.
const MODEL_FILLS: [BarFill; 2] = [BarFill::Dark, BarFill::Pale];
const MODEL_STRIPES: [&[f64]; 4] = [&[], &[1.0, 3.0], &[4.0, 4.0], &[1.0, 2.0, 1.0, 8.0]];

/// Solid and then hollow. Against eight colours, forty models pass before a pair repeats.
const MODEL_SHAPES: [MarkerShape; 5] = [
    MarkerShape::Circle,
    MarkerShape::Square,
    MarkerShape::Triangle,
    MarkerShape::Diamond,
    MarkerShape::Wedge,
];

impl PenStyle {
    pub fn of(pen: Pen) -> Self {
        let hollow = |shape| Marker {
            shape,
            hollow: true,
        };
        match pen {
            Pen::Model(index) => Self::of_model(index),
            Pen::Positive => Self {
                ink: ink(0x7a3b94, 0xcf9fe6),
                ..Self::of_model(0)
            },
            Pen::Negative => Self {
                ink: ink(0x4f6f73, 0x8fb5b9),
                marker: hollow(MarkerShape::Square),
                ..Self::of_model(1)
            },
            Pen::Baseline => Self {
                ink: YARDSTICK,
                dash: Dash::Short,
                marker: hollow(MarkerShape::Circle),
                bar_fill: BarFill::Empty,
                bar_stripes: &[],
            },
            Pen::Ceiling => Self {
                ink: YARDSTICK,
                dash: Dash::RoundDots,
                marker: hollow(MarkerShape::Diamond),
                bar_fill: BarFill::Dark,
                bar_stripes: &[],
            },
        }
    }

    fn of_model(index: usize) -> Self {
        let style = index % MODEL_STYLES;
        let (ink, dash) = MODEL_LINES[style];
        let round_of_shapes = index / MODEL_SHAPES.len();
        Self {
            ink,
            dash,
            marker: Marker {
                shape: MODEL_SHAPES[index % MODEL_SHAPES.len()],
                hollow: round_of_shapes % 2 == 1,
            },
            bar_fill: MODEL_FILLS[style % MODEL_FILLS.len()],
            bar_stripes: MODEL_STRIPES[style / MODEL_FILLS.len()],
        }
    }
}

/// True for the pens that results are held against.
pub fn is_yardstick(pen: Pen) -> bool {
    matches!(pen, Pen::Baseline | Pen::Ceiling)
}
