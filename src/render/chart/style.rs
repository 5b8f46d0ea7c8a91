//! The look of each role on paper. templates/chart.css does the same for SVG, from the same palette.

use plotters::style::{Color, FontStyle, RGBAColor, RGBColor};

use super::label::{FONT_SIZE, NOTE_FONT_SIZE};
use super::picture::{Role, Shape};
use crate::render::colour::Colour;
use crate::render::palette::{
    BarFill, Dash, EMPTY_BAR_DASHES, MUTED_TEXT, PAPER, PenStyle, RULE, TEXT, is_yardstick,
    opacity, width,
};
use crate::report::chart::Pen;

#[derive(Clone, Copy)]
pub struct Stroke {
    pub colour: RGBAColor,
    pub width: f64,
    /// Stroke and gap, in turn. Empty for a solid line.
    pub dashes: &'static [f64],
    /// True if each dash is a round dot.
    pub dotted: bool,
}

impl Stroke {
    fn solid(colour: RGBAColor, width: f64) -> Self {
        Self {
            colour,
            width,
            dashes: &[],
            dotted: false,
        }
    }

    fn dashed(self, dashes: &'static [f64]) -> Self {
        Self { dashes, ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Appearance {
    /// The inside of a shape, or the letters of a text.
    pub fill: Option<RGBAColor>,
    pub stroke: Option<Stroke>,
    pub font_size: f64,
    pub font_style: FontStyle,
}

impl Appearance {
    const INVISIBLE: Self = Self {
        fill: None,
        stroke: None,
        font_size: FONT_SIZE,
        font_style: FontStyle::Normal,
    };

    pub fn of(role: Role) -> Self {
        let text = opaque(TEXT.on_light);
        let muted = opaque(MUTED_TEXT.on_light);
        let rule = opaque(RULE);
        match role {
            Role::Axis | Role::Leader => Self::line(rule, width::RULE),
            Role::AxisTitle | Role::TickLabel => Self::filled(muted),
            Role::Grid => Self::line(rule.mix(opacity::GRID), width::RULE),
            Role::Strip => Self::filled(rule.mix(opacity::STRIP)),
            Role::Line(pen) => Self::stroked(pen_stroke(pen, width::LINE)),
            Role::Guide(pen) => Self::stroked(pen_stroke(pen, width::GUIDE)),
            Role::Band(pen) => Self::filled(pen_colour(pen).mix(opacity::BAND)),
            Role::Marker(pen) => Self::marker(pen),
            Role::Bar(pen) => Self::bar(pen),
            Role::Stripes { pen, width } => {
                let stripes = PenStyle::of(pen).bar_stripes;
                Self::stroked(Stroke::solid(pen_colour(pen), width).dashed(stripes))
            }
            Role::Interval(pen) => Self::line(pen_colour(pen), width::INTERVAL),
            Role::Whisker => Self::line(text, width::RULE),
            Role::Gap => Self::line(text, width::INTERVAL),
            Role::Name(pen) if is_yardstick(pen) => Self::text(pen_colour(pen), FontStyle::Italic),
            Role::Name(pen) => Self::filled(pen_colour(pen)),
            Role::Note => Self {
                font_size: NOTE_FONT_SIZE,
                ..Self::text(text, FontStyle::Bold)
            },
            Role::Key => Self::filled(text),
            Role::StrongKey => Self::text(text, FontStyle::Bold),
            Role::Remark => Self::text(muted, FontStyle::Italic),
            // Nothing hovers over paper.
            Role::Tip | Role::Stretch { .. } => Self::INVISIBLE,
        }
    }

    /// Draws `shape` once and unbroken, for a style sheet to dress.
    pub fn bare(shape: &Shape) -> Self {
        let black = opaque(Colour::BLACK);
        match shape {
            Shape::Path(_) => Self::line(black, width::RULE),
            _ => Self::filled(black),
        }
    }

    fn filled(colour: RGBAColor) -> Self {
        Self {
            fill: Some(colour),
            ..Self::INVISIBLE
        }
    }

    fn stroked(stroke: Stroke) -> Self {
        Self {
            stroke: Some(stroke),
            ..Self::INVISIBLE
        }
    }

    fn line(colour: RGBAColor, width: f64) -> Self {
        Self::stroked(Stroke::solid(colour, width))
    }

    fn text(colour: RGBAColor, font_style: FontStyle) -> Self {
        Self {
            font_style,
            ..Self::filled(colour)
        }
    }

    fn edged(fill: RGBAColor, edge: Stroke) -> Self {
        Self {
            stroke: Some(edge),
            ..Self::filled(fill)
        }
    }

    fn marker(pen: Pen) -> Self {
        let colour = pen_colour(pen);
        let paper = opaque(PAPER.on_light);
        if PenStyle::of(pen).marker.hollow {
            Self::edged(paper, Stroke::solid(colour, width::HOLLOW_MARKER))
        } else {
            Self::edged(colour, Stroke::solid(paper, width::EDGE))
        }
    }

    fn bar(pen: Pen) -> Self {
        let colour = pen_colour(pen);
        let edge = Stroke::solid(colour, width::EDGE);
        match PenStyle::of(pen).bar_fill {
            BarFill::Dark => Self::edged(colour.mix(opacity::DARK_BAR), edge),
            BarFill::Pale => Self::edged(colour.mix(opacity::PALE_BAR), edge),
            BarFill::Empty => Self::stroked(edge.dashed(EMPTY_BAR_DASHES)),
        }
    }
}

/// A yardstick has its own width, whatever it is drawn as.
fn pen_stroke(pen: Pen, usual_width: f64) -> Stroke {
    let dash = PenStyle::of(pen).dash;
    Stroke {
        colour: pen_colour(pen),
        width: match pen {
            Pen::Baseline => width::BASELINE,
            Pen::Ceiling => width::CEILING,
            _ => usual_width,
        },
        dashes: dash.lengths(),
        dotted: dash == Dash::RoundDots,
    }
}

fn pen_colour(pen: Pen) -> RGBAColor {
    opaque(PenStyle::of(pen).ink.on_light)
}

fn opaque(colour: Colour) -> RGBAColor {
    let [red, green, blue] = colour.channels();
    RGBColor(red, green, blue).to_rgba()
}
