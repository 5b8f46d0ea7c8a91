//! Axes, their titles and the grid.

use super::Size;
use super::canvas::{Align, Canvas};
use super::geometry::{Rect, Xy};
use super::label::{LINE_HEIGHT, Label};
use super::ruler::Ruler;
use crate::report::chart::{Axis, Scale};

/// Room for half of the last tick's label.
pub const RIGHT_MARGIN: f64 = 18.0;
/// Room above the plot, for the label of a line that runs along its top.
pub const HEADROOM: f64 = 21.0;
const TICK_GAP: f64 = 8.0;

/// The plot area of a chart with two axes.
pub struct Frame {
    pub x: Ruler,
    pub y: Ruler,
    pub plot: Rect,
    /// Where the horizontal axis and its title end.
    pub bottom: f64,
}

impl Frame {
    /// Each axis comes with the values that it must hold.
    pub fn draw(
        canvas: &Canvas,
        (x_axis, xs): (&Axis, &[f64]),
        (y_axis, ys): (&Axis, &[f64]),
        size: Size,
    ) -> Self {
        // The title stands level above its axis: no one has to turn the page, in any script.
        let title = Label::new(&y_axis.title, canvas.width - 2.0, 3);
        canvas.text("title", &title, (0.0, 2.0), Align::Left);
        let top = title.height() + 2.0 + HEADROOM;
        let y = Ruler::new(y_axis, ys, (top + size.plot_height(), top), 36.0);
        let stride =
            (y.ticks.labelled.len() as f64 * LINE_HEIGHT / size.plot_height()) as usize + 1;
        let labelled =
            |(value, text): &(f64, String)| (y.place(*value), Label::new(text, 130.0, 1));
        let levels: Vec<(f64, Label)> = y
            .ticks
            .labelled
            .iter()
            .step_by(stride)
            .map(labelled)
            .collect();
        let left = levels
            .iter()
            .map(|(_, label)| label.width)
            .fold(12.0, f64::max)
            + TICK_GAP;
        let plot = Rect {
            left,
            top,
            right: canvas.width - RIGHT_MARGIN,
            bottom: y.pixels.0,
        };
        for (level, _) in &levels {
            canvas.stroke("grid", &[(plot.left, *level), (plot.right, *level)]);
        }
        canvas.group("ticks", || {
            for (level, label) in &levels {
                canvas.text(
                    "",
                    label,
                    (left - TICK_GAP + 1.0, level - LINE_HEIGHT / 2.0),
                    Align::Right,
                );
            }
        });
        let floor = if y.crosses_zero() {
            y.place(0.0)
        } else {
            plot.bottom
        };
        canvas.stroke("axis", &[(plot.left, floor), (plot.right, floor)]);
        let x = horizontal_ruler(x_axis, xs, (plot.left, plot.right));
        let bottom = draw_horizontal_axis(canvas, &x, &x_axis.title, plot.bottom);
        Self { x, y, plot, bottom }
    }

    pub fn place(&self, x: f64, y: f64) -> Xy {
        (self.x.place(x), self.y.place(y))
    }

    /// The pixel of a value, if it lies in the plot.
    pub fn visible(&self, x: f64, y: f64) -> Option<Xy> {
        Some(self.place(x, y)).filter(|&at| self.plot.grown(0.5).holds(at))
    }
}

/// A ruler with as many ticks as their labels leave room for.
pub fn horizontal_ruler(axis: &Axis, values: &[f64], pixels: (f64, f64)) -> Ruler {
    let spacing = ((pixels.1 - pixels.0) / 11.0).max(44.0);
    let ruler = Ruler::new(axis, values, pixels, spacing);
    if matches!(axis.scale, Scale::Names(_)) {
        return ruler;
    }
    let widest = ruler
        .ticks
        .labelled
        .iter()
        .map(|(_, text)| Label::new(text, 200.0, 1).width)
        .fold(0.0, f64::max);
    Ruler::new(axis, values, pixels, spacing.max(widest + 2.0 * TICK_GAP))
}

/// Hangs ticks, labels and the title from `level`, and returns where they end.
pub fn draw_horizontal_axis(canvas: &Canvas, ruler: &Ruler, title: &str, level: f64) -> f64 {
    let (left, right) = ruler.pixels;
    let labels = spaced_labels(ruler, canvas.width);
    for (tick, _, _) in &labels {
        canvas.stroke("axis", &[(*tick, level), (*tick, level + 4.0)]);
    }
    canvas.group("ticks", || {
        for (_, centre, label) in &labels {
            canvas.text("", label, (*centre, level + TICK_GAP), Align::Center);
        }
    });
    let top = level
        + TICK_GAP
        + labels
            .iter()
            .map(|(_, _, label)| label.height())
            .fold(0.0, f64::max)
        + 5.0;
    let title = Label::new(title, canvas.width - 4.0, 3);
    canvas.text(
        "title",
        &title,
        (kept_inside((left + right) / 2.0, &title, canvas.width), top),
        Align::Center,
    );
    top + title.height() + 2.0
}

fn kept_inside(centre: f64, label: &Label, width: f64) -> f64 {
    centre.max(label.width / 2.0).min(width - label.width / 2.0)
}

/// Tick, label centre and label, wrapped and then thinned until no two touch.
fn spaced_labels(ruler: &Ruler, width: f64) -> Vec<(f64, f64, Label)> {
    let ticks = &ruler.ticks.labelled;
    let slot = (ruler.pixels.1 - ruler.pixels.0) / ticks.len().max(1) as f64;
    let room = |text: &str| {
        if text.contains(char::is_alphabetic) {
            (slot - TICK_GAP).max(66.0)
        } else {
            160.0
        }
    };
    let all: Vec<(f64, f64, Label)> = ticks
        .iter()
        .map(|(value, text)| {
            let (tick, label) = (ruler.place(*value), Label::new(text, room(text), 2));
            (tick, kept_inside(tick, &label, width), label)
        })
        .collect();
    // Numbered names read better as 10, 20, 30 than as 1, 11, 21.
    let counts_from_one = ticks
        .first()
        .is_some_and(|(value, text)| *value == 0.0 && text == "1");
    let first = |stride: usize| {
        if counts_from_one && (5..=all.len()).contains(&stride) {
            stride - 1
        } else {
            0
        }
    };
    let apart = |stride: &usize| {
        let kept = all.iter().skip(first(*stride)).step_by(*stride);
        kept.clone()
            .zip(kept.skip(1))
            .all(|(a, b)| b.1 - a.1 >= (a.2.width + b.2.width) / 2.0 + TICK_GAP - 1.0)
    };
    let round =
        |stride: &usize| *stride < 5 || stride.is_multiple_of(if *stride < 30 { 5 } else { 50 });
    let stride = (1..).filter(round).find(apart).unwrap_or(1);
    all.iter()
        .skip(first(stride))
        .step_by(stride)
        .cloned()
        .collect()
}
