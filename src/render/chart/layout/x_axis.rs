//! The horizontal axis, with its labels wrapped and thinned until no two touch.

use super::ruler::Ruler;
use super::ticks::Tick;
use crate::render::chart::geometry::xy;
use crate::render::chart::label::Label;
use crate::render::chart::picture::{Align, Picture, Role, ShapeGroup};
use crate::report::chart::Axis;

/// Holds half of the last tick's label.
pub const RIGHT_MARGIN: f64 = 18.0;
const TICK_LENGTH: f64 = 4.0;
/// Between a label and the axis, and between the slots of two labels.
const LABEL_GAP: f64 = 8.0;
/// Labels that come closer than this are thinned.
const LEAST_LABEL_GAP: f64 = 7.0;
/// Enough for a tick at every tenth.
const MOST_STEPS: f64 = 11.0;
const LEAST_TICK_SPACING: f64 = 44.0;
/// Words are not wrapped any narrower, but thinned.
const LEAST_WORDS_WIDTH: f64 = 66.0;
/// So wide that no number is wrapped.
const MAX_NUMBER_WIDTH: f64 = 160.0;
const MAX_LABEL_LINES: usize = 2;
const GAP_ABOVE_TITLE: f64 = 5.0;
const TITLE_MARGIN: f64 = 2.0;
const MAX_TITLE_LINES: usize = 3;

/// A ruler from `left` across a picture of `width`, with as many ticks as their labels allow.
pub fn ruler(axis: &Axis, values: &[f64], left: f64, width: f64) -> Ruler {
    let right = width - RIGHT_MARGIN;
    let spacing = ((right - left) / MOST_STEPS).max(LEAST_TICK_SPACING);
    let trial = Ruler::new(axis, values, left, right, spacing);
    let label_width = |tick: &Tick| Label::new(&tick.text, MAX_NUMBER_WIDTH, 1).width;
    let widest = trial
        .ticks
        .labelled
        .iter()
        .map(label_width)
        .fold(0.0, f64::max);
    let spacing = spacing.max(widest + 2.0 * LABEL_GAP);
    Ruler::new(axis, values, left, right, spacing)
}

/// Hangs ticks, labels and the title from `level`, and returns where they end.
pub fn draw(picture: &mut Picture, ruler: &Ruler, title: &str, level: f64) -> f64 {
    let all = tick_labels(ruler, picture.width);
    let shown = thinned(&all, counts_from_one(ruler));
    for tick in &shown {
        picture.path(
            Role::Axis,
            &[xy(tick.x, level), xy(tick.x, level + TICK_LENGTH)],
        );
    }
    let labels_top = level + LABEL_GAP;
    picture.group(ShapeGroup::TickLabels, |picture| {
        for tick in &shown {
            let top = xy(tick.label_x, labels_top);
            picture.text(Role::TickLabel, &tick.label, top, Align::Centre);
        }
    });
    let tallest = shown
        .iter()
        .map(|tick| tick.label.height())
        .fold(0.0, f64::max);
    draw_title(
        picture,
        ruler,
        title,
        labels_top + tallest + GAP_ABOVE_TITLE,
    )
}

fn draw_title(picture: &mut Picture, ruler: &Ruler, title: &str, top: f64) -> f64 {
    let title = Label::new(title, picture.width - 2.0 * TITLE_MARGIN, MAX_TITLE_LINES);
    let centre = kept_inside((ruler.start + ruler.end) / 2.0, &title, picture.width);
    picture.text(Role::AxisTitle, &title, xy(centre, top), Align::Centre);
    top + title.height() + TITLE_MARGIN
}

/// The nearest place to `centre` at which a label stays in a picture of `width`.
fn kept_inside(centre: f64, label: &Label, width: f64) -> f64 {
    centre.max(label.width / 2.0).min(width - label.width / 2.0)
}

struct TickLabel {
    x: f64,
    /// The label's centre, which leaves the tick only at the edge of the picture.
    label_x: f64,
    label: Label,
}

impl TickLabel {
    fn is_clear_of(&self, next: &Self) -> bool {
        let touching = (self.label.width + next.label.width) / 2.0;
        next.label_x - self.label_x >= touching + LEAST_LABEL_GAP
    }
}

fn tick_labels(ruler: &Ruler, width: f64) -> Vec<TickLabel> {
    let ticks = &ruler.ticks.labelled;
    let slot = (ruler.end - ruler.start) / ticks.len().max(1) as f64;
    let tick_label = |tick: &Tick| {
        let max_width = if tick.text.contains(char::is_alphabetic) {
            (slot - LABEL_GAP).max(LEAST_WORDS_WIDTH)
        } else {
            MAX_NUMBER_WIDTH
        };
        let label = Label::new(&tick.text, max_width, MAX_LABEL_LINES);
        let x = ruler.place(tick.value);
        let label_x = kept_inside(x, &label, width);
        TickLabel { x, label_x, label }
    };
    ticks.iter().map(tick_label).collect()
}

/// True for names such as 1, 2, 3.
fn counts_from_one(ruler: &Ruler) -> bool {
    let first = ruler.ticks.labelled.first();
    first.is_some_and(|tick| tick.value == 0.0 && tick.text == "1")
}

/// Every n-th label, for the smallest round n that keeps them apart.
fn thinned(all: &[TickLabel], counts_from_one: bool) -> Vec<&TickLabel> {
    let round_strides = (1..5).chain((5..30).step_by(5)).chain((50..).step_by(50));
    let every = |stride: usize| -> Vec<&TickLabel> {
        // Numbered names read better as 10, 20, 30 than as 1, 11, 21.
        let on_multiples = counts_from_one && stride.is_multiple_of(5) && stride <= all.len();
        let first = if on_multiples { stride - 1 } else { 0 };
        all.iter().skip(first).step_by(stride).collect()
    };
    round_strides
        .map(every)
        .find(|kept| kept.windows(2).all(|pair| pair[0].is_clear_of(pair[1])))
        .unwrap_or_default()
}
