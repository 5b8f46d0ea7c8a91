//! Bars that stand side by side, with their whiskers.

use super::frame::Frame;
use super::symbols::{self, places_from_middle};
use crate::render::chart::geometry::{Rect, Segment, xy};
use crate::render::chart::picture::{Picture, Role};
use crate::report::chart::{Pen, Point};

/// The share of a name's slot that its bars fill. The rest parts them from the next name's.
const FILLED_SHARE: f64 = 0.78;
const MAX_LANE_WIDTH: f64 = 64.0;
/// Thinner bars would blur into a smear, and read better as a line along their tops.
const LEAST_LANE_WIDTH: f64 = 4.0;
/// A bar leaves this share of its lane free on each side, up to `MAX_INSET`.
const INSET_SHARE: f64 = 0.12;
const MAX_INSET: f64 = 1.0;
const MAX_WHISKER_CAP: f64 = 3.5;

/// A bar as it was drawn.
pub struct Bar<'a> {
    pub rect: Rect,
    whisker: Option<Segment>,
    pub tip: &'a str,
}

impl Bar<'_> {
    /// The bar, and as much above it as its whisker reaches.
    pub fn bounds(&self) -> Rect {
        let mut bounds = self.rect;
        if let Some(whisker) = self.whisker {
            bounds.top = bounds.top.min(whisker.to.y);
        }
        bounds
    }
}

/// The slot of each name is parted into lanes, one for each series of bars.
pub struct BarLanes {
    count: usize,
    taken: usize,
    width: f64,
}

impl BarLanes {
    pub fn new(frame: &Frame, count: usize) -> Self {
        let slot = frame.x.slot_width().min(frame.plot.width());
        let width = slot * FILLED_SHARE / count.max(1) as f64;
        Self {
            count,
            taken: 0,
            width: width.min(MAX_LANE_WIDTH),
        }
    }

    pub fn are_too_thin(&self) -> bool {
        self.width < LEAST_LANE_WIDTH
    }

    /// Draws a series in the next free lane.
    pub fn draw_next<'a>(
        &mut self,
        picture: &mut Picture,
        frame: &Frame,
        pen: Pen,
        points: &'a [Point],
    ) -> Vec<Bar<'a>> {
        let bars: Vec<Bar> = points
            .iter()
            .filter_map(|point| self.bar(frame, point))
            .collect();
        self.taken += 1;
        let rects: Vec<Rect> = bars.iter().map(|bar| bar.rect).collect();
        symbols::draw_bars(picture, pen, &rects);
        let cap = (self.half_bar() / 2.0).min(MAX_WHISKER_CAP);
        for whisker in bars.iter().filter_map(|bar| bar.whisker) {
            symbols::draw_whisker(picture, Role::Whisker, whisker, cap);
        }
        bars
    }

    fn bar<'a>(&self, frame: &Frame, point: &'a Point) -> Option<Bar<'a>> {
        let x = frame.x.place(point.x) + places_from_middle(self.taken, self.count) * self.width;
        let y = frame.y.place_within(point.y);
        if !frame.shows(xy(x, y)) {
            return None;
        }
        let foot = frame.y.place_within(0.0);
        let rect = Rect::spanning(xy(x - self.half_bar(), y), xy(x + self.half_bar(), foot));
        Some(Bar {
            rect,
            whisker: frame.whisker(point, rect.centre().x),
            tip: &point.tip,
        })
    }

    fn half_bar(&self) -> f64 {
        self.width / 2.0 - (self.width * INSET_SHARE).min(MAX_INSET)
    }
}
