//! What a chart shows, in data units and final words. Renderers decide where things go.

pub use crate::measure::interval::Interval;

/// A line shows about this many of its tips at most.
pub const MOST_CURVE_TIPS: usize = 100;

#[derive(Debug, Clone)]
pub struct Chart {
    /// For screen readers.
    pub description: String,
    pub plot: Plot,
}

#[derive(Debug, Clone)]
pub enum Plot {
    /// Marks on two axes, drawn in order.
    Cartesian { x: Axis, y: Axis, marks: Vec<Mark> },
    /// One labelled row per group, with an estimate and its interval for each series.
    Forest {
        x: Axis,
        series: Vec<(String, Pen)>,
        rows: Vec<ForestRow>,
        guides: Vec<Guide>,
    },
}

#[derive(Debug, Clone)]
pub struct Axis {
    pub title: String,
    pub scale: Scale,
    /// Fixed ends. A free end is chosen to hold the marks; whatever lies past a fixed end is clipped.
    pub from: Option<f64>,
    pub to: Option<f64>,
    /// True if it must be as long as the other axis, which makes the plot square.
    pub square: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Scale {
    /// Fractions, with ticks in percent.
    Percent,
    /// The same on a logarithmic scale.
    LogPercent,
    /// Any number, from tiny scores to billions.
    Number,
    /// The n-th name stands at n, from 0. Names are thinned where they would collide.
    Names(Vec<String>),
}

/// How a series is drawn. No two pens differ by colour alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pen {
    /// The n-th model of the report: the same colour, dash and marker in every chart.
    Model(usize),
    /// The positive class, or the treated arm.
    Positive,
    /// The negative class, or the control arm.
    Negative,
    /// A yardstick that is no result: random, the average, zero.
    Baseline,
    /// The best that is possible.
    Ceiling,
}

/// A value with the text that appears on hover.
#[derive(Debug, Clone)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    /// The interval around the value, drawn as a whisker.
    pub interval: Option<Interval>,
    pub tip: String,
}

#[derive(Debug, Clone)]
pub enum Mark {
    /// A line, labelled directly where there is room and in a legend where there is none.
    /// `tips` are points on it that show only on hover; of those too close to point at, the earlier is kept.
    /// A NaN y breaks the line.
    Line {
        name: String,
        pen: Pen,
        path: Vec<(f64, f64)>,
        tips: Vec<Point>,
    },
    /// A faint area between two lines, with its extent at each x.
    Band {
        pen: Pen,
        path: Vec<(f64, Interval)>,
    },
    /// Markers that are always visible. An empty name adds no label.
    Points {
        name: String,
        pen: Pen,
        points: Vec<Point>,
    },
    /// Bars from 0, on a `Names` axis. Several of these stand side by side.
    Bars {
        name: String,
        pen: Pen,
        points: Vec<Point>,
    },
    /// A level across the whole chart.
    Horizontal(Guide),
    Vertical(Guide),
    /// A vertical stroke that marks the distance between two lines.
    Gap {
        x: f64,
        from: f64,
        to: f64,
        label: String,
    },
    /// A marked point with a short label that is always visible.
    Note {
        pen: Pen,
        x: f64,
        y: f64,
        label: String,
    },
}

/// A straight line at one value. An empty label adds none.
#[derive(Debug, Clone)]
pub struct Guide {
    pub at: f64,
    pub label: String,
    pub pen: Pen,
}

#[derive(Debug, Clone)]
pub struct ForestRow {
    pub label: String,
    /// One for each series, with the value in `x`. None where it cannot be estimated.
    pub estimates: Vec<Option<Point>>,
    /// Words to show in the row when it has no estimate, such as "too few to judge".
    pub remark: Option<String>,
    /// True for the row of the whole sample.
    pub strong: bool,
}
