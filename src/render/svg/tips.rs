//! Values that the style sheet shows on hover.

use super::canvas::{Align, Canvas};
use super::geometry::{Rect, Xy};
use super::label::Label;
use super::{Size, pen};
use crate::report::chart::Pen;

/// More would weigh on the file, and lie too close to point at.
const MOST_PER_CHART: usize = 80;

#[derive(Debug, Clone, Copy)]
pub enum Target {
    Point(Xy),
    Bar(Rect),
}

/// The tips of each series.
#[derive(Default)]
pub struct Tips<'a>(Vec<(Pen, Vec<(Target, &'a str)>)>);

impl<'a> Tips<'a> {
    pub fn add(&mut self, pen: Pen, tips: impl IntoIterator<Item = (Target, &'a str)>) {
        self.0.push((
            pen,
            tips.into_iter()
                .filter(|(_, text)| !text.is_empty())
                .collect(),
        ));
    }

    /// Comes last, so that a tip covers everything else.
    pub fn draw(self, canvas: &Canvas, size: Size, height: f64) {
        if size == Size::Phone {
            return;
        }
        let stride = self
            .0
            .iter()
            .map(|(_, tips)| tips.len())
            .sum::<usize>()
            .div_ceil(MOST_PER_CHART)
            .max(1);
        for (pen, tips) in self.0.iter().filter(|(_, tips)| !tips.is_empty()) {
            canvas.group(&pen::class("tips", *pen), || {
                for &(target, text) in tips.iter().step_by(stride) {
                    canvas.group("tip", || draw_tip(canvas, target, text, height));
                }
            });
        }
    }
}

fn draw_tip(canvas: &Canvas, target: Target, text: &str, height: f64) {
    let (x, y) = match target {
        Target::Point(at) => {
            canvas.circle("", at, 4.0);
            at
        }
        Target::Bar(bar) => {
            canvas.rect("", bar.grown(1.0));
            (bar.centre().0, bar.top)
        }
    };
    let label = Label::new(text, 320.0, 3);
    let (half_width, half_height) = ((label.width / 2.0 + 6.0).ceil(), label.height() / 2.0 + 4.0);
    let above = y - 10.0 - half_height;
    let y = if above > half_height {
        above
    } else {
        (y + 10.0 + half_height).min(height - half_height)
    };
    let centre = (
        x.max(half_width).min(canvas.width - half_width).round(),
        y.round(),
    );
    canvas.polygon(
        "",
        &Rect::around(centre, (2.0 * half_width, 2.0 * half_height)).corners(),
    );
    canvas.text(
        "",
        &label,
        (centre.0, centre.1 - label.height() / 2.0),
        Align::Center,
    );
}
