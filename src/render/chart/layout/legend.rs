//! The key under a chart, for series that carry no label of their own.

use super::symbols::{MARKER_RADIUS, draw_bars, draw_marker};
use crate::render::chart::geometry::{Rect, Xy, xy};
use crate::render::chart::label::{LINE_HEIGHT, Label};
use crate::render::chart::picture::{Align, Picture, Role};
use crate::render::palette::is_yardstick;
use crate::report::chart::Pen;

/// Long enough to show the longest pattern of dashes.
const SWATCH_WIDTH: f64 = 28.0;
const BAR_SWATCH: Xy = xy(16.0, 13.0);
/// From the start of a key to its name.
const INDENT: f64 = SWATCH_WIDTH + 7.0;
const SIDE_MARGIN: f64 = 1.0;
const GAP_ABOVE: f64 = 6.0;
const GAP_BELOW: f64 = 2.0;
const GAP_BETWEEN_ROWS: f64 = 3.0;
const GAP_BETWEEN_KEYS: f64 = 14.0;
const MAX_LINES: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Swatch {
    Bar,
    Line,
    Marker,
}

struct LegendEntry<'a> {
    name: &'a str,
    pen: Pen,
    swatches: Vec<Swatch>,
}

impl LegendEntry<'_> {
    fn is_for(&self, name: &str, pen: Pen) -> bool {
        self.name == name && self.pen == pen
    }

    fn has(&self, swatch: Swatch) -> bool {
        self.swatches.contains(&swatch)
    }

    fn draw_swatches(&self, picture: &mut Picture, top_left: Xy) {
        let centre = top_left + xy(SWATCH_WIDTH, LINE_HEIGHT) * 0.5;
        if self.has(Swatch::Bar) {
            draw_bars(picture, self.pen, &[Rect::around(centre, BAR_SWATCH)]);
        }
        if self.has(Swatch::Line) {
            let start = xy(top_left.x, centre.y);
            picture.path(
                Role::Line(self.pen),
                &[start, start + xy(SWATCH_WIDTH, 0.0)],
            );
        }
        if self.has(Swatch::Marker) {
            draw_marker(picture, self.pen, centre, MARKER_RADIUS);
        }
    }
}

#[derive(Default)]
pub struct Legend<'a> {
    keys: Vec<LegendEntry<'a>>,
}

impl<'a> Legend<'a> {
    /// Marks that share a name and a pen share a key. A mark without a name has none.
    pub fn add(&mut self, name: &'a str, pen: Pen, swatch: Swatch) {
        if name.is_empty() {
            return;
        }
        match self.keys.iter_mut().find(|key| key.is_for(name, pen)) {
            Some(key) => key.swatches.push(swatch),
            None => self.keys.push(LegendEntry {
                name,
                pen,
                swatches: vec![swatch],
            }),
        }
    }

    /// Drops the key of a line that is named in the plot, unless bars need it too.
    pub fn remove(&mut self, name: &str, pen: Pen) {
        self.keys
            .retain(|key| !key.is_for(name, pen) || key.has(Swatch::Bar));
    }

    /// Draws the keys in rows from `top`, yardsticks last, and returns where they end.
    pub fn draw(mut self, picture: &mut Picture, top: f64) -> f64 {
        self.keys.sort_by_key(|key| is_yardstick(key.pen));
        let max_width = picture.width - INDENT - 2.0 * SIDE_MARGIN;
        let mut at = xy(SIDE_MARGIN, top + GAP_ABOVE);
        let mut bottom = top;
        for key in &self.keys {
            let label = Label::new(key.name, max_width, MAX_LINES);
            if at.x + INDENT + label.width > picture.width {
                at = xy(SIDE_MARGIN, bottom + GAP_BETWEEN_ROWS);
            }
            key.draw_swatches(picture, at);
            picture.text(Role::Key, &label, xy(at.x + INDENT, at.y), Align::Left);
            at.x += INDENT + label.width + GAP_BETWEEN_KEYS;
            bottom = bottom.max(at.y + label.height() + GAP_BELOW);
        }
        bottom
    }
}
