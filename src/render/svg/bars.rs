//! Bars that stand side by side, with their whiskers.

use super::canvas::Canvas;
use super::frame::Frame;
use super::geometry::Rect;
use super::pen;
use crate::report::chart::{Pen, Point};

/// How the series of a chart share the room around each name.
pub struct Slots {
    series: usize,
    width: f64,
}

impl Slots {
    pub fn new(frame: &Frame, series: usize) -> Self {
        let slot = (frame.x.place(1.0) - frame.x.place(0.0))
            .abs()
            .min(frame.plot.width());
        Self {
            series,
            width: (slot * 0.78 / series.max(1) as f64).min(64.0),
        }
    }

    /// Bars this thin would blur into a smear, and read better as a line along their tops.
    pub fn are_too_thin(&self) -> bool {
        self.width < 4.0
    }

    /// Draws the `index`-th series, and returns each bar with its point.
    pub fn draw<'a>(
        &self,
        canvas: &Canvas,
        frame: &Frame,
        (index, pen): (usize, Pen),
        points: &'a [Point],
    ) -> Vec<(Rect, &'a Point)> {
        let offset = (index as f64 + 0.5 - self.series as f64 / 2.0) * self.width;
        let half = self.width / 2.0 - (self.width * 0.12).min(1.0);
        let bar = |point: &'a Point| {
            let (x, y) = (
                frame.x.place(point.x) + offset,
                frame.y.place_within(point.y),
            );
            let rect = Rect::spanning((x - half, y), (x + half, frame.y.place_within(0.0)));
            frame.plot.grown(0.5).holds((x, y)).then_some((rect, point))
        };
        let bars: Vec<(Rect, &Point)> = points.iter().filter_map(bar).collect();
        pen::draw_bars(
            canvas,
            pen,
            &bars.iter().map(|(rect, _)| *rect).collect::<Vec<_>>(),
        );
        for (rect, point) in &bars {
            if let Some((low, high)) = point.interval {
                let [low, high] =
                    [low, high].map(|end| (rect.centre().0, frame.y.place_within(end)));
                pen::draw_whisker(canvas, "whisker", low, high, (half / 2.0).min(3.5));
            }
        }
        bars
    }
}
