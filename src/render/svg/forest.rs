//! One labelled row per group, with an estimate and its interval for each series.

use super::canvas::{Align, Canvas};
use super::frame::{RIGHT_MARGIN, draw_horizontal_axis, horizontal_ruler};
use super::geometry::Rect;
use super::label::Label;
use super::legend::{Legend, Swatch};
use super::pen::{self, MARKER_RADIUS};
use super::ruler::Ruler;
use super::tips::{Target, Tips};
use super::{Panel, Size};
use crate::report::chart::{Axis, ForestRow, Guide, Pen};

/// Rows go on in a new panel past this height, so that no panel is taller than a printed page.
const PANEL_HEIGHT: f64 = 680.0;
/// The distance between the series of one row.
const LANE: f64 = 10.0;
const TOP: f64 = 4.0;

struct Row<'a> {
    data: &'a ForestRow,
    label: Label,
    height: f64,
}

struct Forest<'a> {
    title: &'a str,
    ruler: Ruler,
    series: &'a [(String, Pen)],
    guides: &'a [Guide],
    size: Size,
}

pub fn draw(
    x: &Axis,
    series: &[(String, Pen)],
    rows: &[ForestRow],
    guides: &[Guide],
    size: Size,
) -> Vec<Panel> {
    let estimates = rows.iter().flat_map(|row| row.estimates.iter().flatten());
    let values: Vec<f64> = estimates
        .flat_map(|point| {
            point
                .interval
                .map_or([point.x; 3], |(low, high)| [low, point.x, high])
        })
        .chain(guides.iter().map(|guide| guide.at))
        .collect();
    let rows = rows.iter().map(|data| {
        let label = Label::new(&data.label, size.width() * 0.33, 3);
        Row {
            data,
            height: label.height().max(LANE * series.len() as f64).max(15.0) + 11.0,
            label,
        }
    });
    let (mut panels, mut filled, mut widest) = (vec![Vec::new()], 0.0, 10.0_f64);
    for row in rows {
        if filled > 0.0 && filled + row.height > PANEL_HEIGHT {
            panels.push(Vec::new());
            filled = 0.0;
        }
        filled += row.height;
        widest = widest.max(row.label.width);
        if let Some(panel) = panels.last_mut() {
            panel.push(row);
        }
    }
    // The allowance is for a row in bold.
    let ruler = horizontal_ruler(
        x,
        &values,
        (widest * 1.08 + 14.0, size.width() - RIGHT_MARGIN),
    );
    let forest = Forest {
        title: &x.title,
        ruler,
        series,
        guides,
        size,
    };
    panels.iter().map(|rows| forest.draw_panel(rows)).collect()
}

impl<'a> Forest<'a> {
    fn draw_panel(&self, rows: &[Row<'a>]) -> Panel {
        let canvas = Canvas::new(self.size.width());
        let (mut legend, mut tips) = (Legend::default(), Tips::default());
        let bottom = TOP + rows.iter().map(|row| row.height).sum::<f64>();
        let strips: Vec<Rect> = rows
            .iter()
            .scan(TOP, |top, row| {
                *top += row.height;
                Some(Rect::spanning(
                    (0.0, *top - row.height),
                    (self.ruler.pixels.1, *top),
                ))
            })
            .collect();
        strips
            .iter()
            .step_by(2)
            .for_each(|strip| canvas.polygon("strip", &strip.corners()));
        let upright = |class: &str, value: f64| {
            canvas.stroke(
                class,
                &[TOP, bottom].map(|y| (self.ruler.place_within(value), y)),
            );
        };
        self.ruler
            .ticks
            .labelled
            .iter()
            .for_each(|(value, _)| upright("grid", *value));
        for guide in self.guides.iter().filter(|guide| self.shows(guide.at)) {
            upright(&pen::class("line guide", guide.pen), guide.at);
            legend.add(&guide.label, guide.pen, Swatch::Line);
        }
        for (row, strip) in rows.iter().zip(&strips) {
            self.write_row(&canvas, row, strip.centre().1);
        }
        for (index, (name, pen)) in self.series.iter().enumerate() {
            let lane = (index as f64 + 0.5 - self.series.len() as f64 / 2.0) * LANE;
            let mut targets = Vec::new();
            for (row, strip) in rows.iter().zip(&strips) {
                let Some(Some(point)) = row.data.estimates.get(index) else {
                    continue;
                };
                let at = |value: f64| (self.ruler.place_within(value), strip.centre().1 + lane);
                if let Some((low, high)) = point.interval {
                    pen::draw_whisker(
                        &canvas,
                        &pen::class("interval", *pen),
                        at(low),
                        at(high),
                        0.0,
                    );
                }
                if self.shows(point.x) {
                    pen::draw_marker(&canvas, *pen, at(point.x), MARKER_RADIUS);
                    targets.push((Target::Point(at(point.x)), point.tip.as_str()));
                }
            }
            tips.add(*pen, targets);
            legend.add(name, *pen, Swatch::Marker);
        }
        canvas.stroke(
            "axis",
            &[(self.ruler.pixels.0, bottom), (self.ruler.pixels.1, bottom)],
        );
        let height = legend.draw(
            &canvas,
            draw_horizontal_axis(&canvas, &self.ruler, self.title, bottom),
        );
        tips.draw(&canvas, self.size, height);
        canvas.finish(height)
    }

    fn shows(&self, value: f64) -> bool {
        (self.ruler.place(value) - self.ruler.place_within(value)).abs() < 0.5
    }

    fn write_row(&self, canvas: &Canvas, row: &Row<'_>, middle: f64) {
        let (left, right) = self.ruler.pixels;
        let class = if row.data.strong { "key strong" } else { "key" };
        canvas.text(
            class,
            &row.label,
            (4.0, middle - row.label.height() / 2.0),
            Align::Left,
        );
        if let Some(remark) = &row.data.remark {
            let remark = Label::new(remark, right - left - 12.0, 1);
            canvas.text(
                "label remark",
                &remark,
                (left + 6.0, middle - remark.height() / 2.0),
                Align::Left,
            );
        }
    }
}
