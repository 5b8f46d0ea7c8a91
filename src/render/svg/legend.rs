//! The key under a chart, for series that carry no label of their own.

use super::canvas::{Align, Canvas};
use super::geometry::Rect;
use super::label::{LINE_HEIGHT, Label};
use super::pen::{self, MARKER_RADIUS};
use crate::report::chart::Pen;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Swatch {
    Bar,
    Line,
    Marker,
}

#[derive(Default)]
pub struct Legend<'a> {
    keys: Vec<(&'a str, Pen, Vec<Swatch>)>,
}

impl<'a> Legend<'a> {
    /// Marks that share a name and a pen share a key.
    pub fn add(&mut self, name: &'a str, pen: Pen, swatch: Swatch) {
        match self
            .keys
            .iter_mut()
            .find(|key| (key.0, key.1) == (name, pen))
        {
            Some(key) => key.2.push(swatch),
            None if name.is_empty() => {}
            None => self.keys.push((name, pen, vec![swatch])),
        }
    }

    pub fn remove(&mut self, name: &str, pen: Pen) {
        self.keys
            .retain(|key| (key.0, key.1) != (name, pen) || key.2.contains(&Swatch::Bar));
    }

    /// Draws the keys in rows from `top`, and returns where they end.
    pub fn draw(mut self, canvas: &Canvas, top: f64) -> f64 {
        const SWATCH: f64 = 28.0;
        const INDENT: f64 = SWATCH + 7.0;
        self.keys.sort_by_key(|key| !pen::is_result(key.1));
        let (mut left, mut row, mut bottom) = (1.0, top + 6.0, top);
        for (name, pen, swatches) in self.keys {
            let label = Label::new(name, canvas.width - INDENT - 2.0, 2);
            if left + INDENT + label.width > canvas.width {
                (left, row) = (1.0, bottom + 3.0);
            }
            let centre = (left + SWATCH / 2.0, row + LINE_HEIGHT / 2.0);
            if swatches.contains(&Swatch::Bar) {
                pen::draw_bars(canvas, pen, &[Rect::around(centre, (16.0, 13.0))]);
            }
            if swatches.contains(&Swatch::Line) {
                canvas.stroke(
                    &pen::class("line", pen),
                    &[(left, centre.1), (left + SWATCH, centre.1)],
                );
            }
            if swatches.contains(&Swatch::Marker) {
                pen::draw_marker(canvas, pen, centre, MARKER_RADIUS);
            }
            canvas.text("key", &label, (left + INDENT, row), Align::Left);
            left += INDENT + label.width + 14.0;
            bottom = bottom.max(row + label.height() + 2.0);
        }
        bottom
    }
}
