//! One labelled row per group, with an estimate and its interval for each series.

use super::frame::EDGE_SLACK;
use super::legend::{Legend, Swatch};
use super::ruler::Ruler;
use super::symbols::{MARKER_RADIUS, draw_marker, draw_whisker, places_from_middle};
use super::tips::{Tip, Tips};
use super::x_axis;
use crate::render::chart::geometry::{Rect, Segment, xy};
use crate::render::chart::label::{LINE_HEIGHT, Label};
use crate::render::chart::picture::{Align, Picture, Role};
use crate::render::chart::size::Size;
use crate::report::chart::{Axis, ForestRow, Guide, Interval, Pen};

/// Rows go on in a new panel past this height, so that no panel is taller than a printed page.
const PANEL_HEIGHT: f64 = 680.0;
const TOP: f64 = 4.0;
/// The distance between the series of one row.
const LANE_HEIGHT: f64 = 10.0;
const ROW_PADDING: f64 = 11.0;
/// The rows' labels leave two thirds of the width to the plot.
const MAX_LABEL_SHARE: f64 = 0.33;
const MAX_LABEL_LINES: usize = 3;
const LEAST_LABEL_WIDTH: f64 = 10.0;
/// A label in bold is this much wider than it was measured.
const BOLD_ALLOWANCE: f64 = 1.08;
const LABEL_INDENT: f64 = 4.0;
/// What the labels' column takes beside its widest label.
const LABEL_MARGINS: f64 = LABEL_INDENT + 10.0;
const REMARK_MARGIN: f64 = 6.0;

pub fn lay_out(
    x: &Axis,
    series: &[(String, Pen)],
    rows: &[ForestRow],
    guides: &[Guide],
    size: Size,
) -> Vec<Picture> {
    let panels = panels(rows, series.len(), size);
    let label_widths = panels.iter().flatten().map(|row| row.label.width);
    let widest = label_widths.fold(LEAST_LABEL_WIDTH, f64::max);
    let left = widest * BOLD_ALLOWANCE + LABEL_MARGINS;
    let forest = Forest {
        title: &x.title,
        ruler: x_axis::ruler(x, &values(rows, guides), left, size.width()),
        series,
        guides,
        size,
    };
    panels.iter().map(|rows| forest.draw_panel(rows)).collect()
}

/// What the axis must hold.
fn values(rows: &[ForestRow], guides: &[Guide]) -> Vec<f64> {
    let mut values: Vec<f64> = guides.iter().map(|guide| guide.at).collect();
    for estimate in rows.iter().flat_map(|row| &row.estimates).flatten() {
        values.push(estimate.x);
        if let Some(Interval { low, high }) = estimate.interval {
            values.extend([low, high]);
        }
    }
    values
}

/// A row at its place in a panel.
struct Row<'a> {
    data: &'a ForestRow,
    label: Label,
    top: f64,
    bottom: f64,
}

impl Row<'_> {
    fn middle(&self) -> f64 {
        (self.top + self.bottom) / 2.0
    }
}

/// Stacks the rows, and starts a new panel whenever one is full.
fn panels(rows: &[ForestRow], lanes: usize, size: Size) -> Vec<Vec<Row<'_>>> {
    let least_height = LINE_HEIGHT.max(LANE_HEIGHT * lanes as f64);
    let mut panels = Vec::new();
    let mut panel = Vec::new();
    let mut top = TOP;
    for data in rows {
        let label = Label::new(&data.label, size.width() * MAX_LABEL_SHARE, MAX_LABEL_LINES);
        let height = label.height().max(least_height) + ROW_PADDING;
        if !panel.is_empty() && top + height > TOP + PANEL_HEIGHT {
            panels.push(std::mem::take(&mut panel));
            top = TOP;
        }
        let bottom = top + height;
        panel.push(Row {
            data,
            label,
            top,
            bottom,
        });
        top = bottom;
    }
    panels.push(panel);
    panels
}

/// What every panel shares.
struct Forest<'a> {
    title: &'a str,
    ruler: Ruler,
    series: &'a [(String, Pen)],
    guides: &'a [Guide],
    size: Size,
}

impl<'a> Forest<'a> {
    fn draw_panel(&self, rows: &[Row<'a>]) -> Picture {
        let mut picture = Picture::new(self.size.width());
        let mut legend = Legend::default();
        let mut tips = Tips::default();
        let foot = rows.last().map_or(TOP, |row| row.bottom);

        self.draw_backdrop(&mut picture, rows, foot);
        for guide in self.guides.iter().filter(|guide| self.shows(guide.at)) {
            self.draw_upright(&mut picture, Role::Guide(guide.pen), guide.at, foot);
            legend.add(&guide.label, guide.pen, Swatch::Line);
        }
        for row in rows {
            self.draw_words(&mut picture, row);
        }
        for (lane, (name, pen)) in self.series.iter().enumerate() {
            tips.add(*pen, self.draw_series(&mut picture, rows, lane, *pen));
            legend.add(name, *pen, Swatch::Marker);
        }
        picture.path(
            Role::Axis,
            &[xy(self.ruler.start, foot), xy(self.ruler.end, foot)],
        );
        let axis_bottom = x_axis::draw(&mut picture, &self.ruler, self.title, foot);
        picture.height = legend.draw(&mut picture, axis_bottom);
        if self.size.has_tips() {
            tips.draw(&mut picture);
        }
        picture
    }

    fn draw_backdrop(&self, picture: &mut Picture, rows: &[Row], foot: f64) {
        for row in rows.iter().step_by(2) {
            let strip = Rect::spanning(xy(0.0, row.top), xy(self.ruler.end, row.bottom));
            picture.polygon(Role::Strip, &strip.corners());
        }
        for tick in &self.ruler.ticks.labelled {
            self.draw_upright(picture, Role::Grid, tick.value, foot);
        }
    }

    fn draw_upright(&self, picture: &mut Picture, role: Role, value: f64, foot: f64) {
        let x = self.ruler.place_within(value);
        picture.path(role, &[xy(x, TOP), xy(x, foot)]);
    }

    fn draw_words(&self, picture: &mut Picture, row: &Row) {
        let role = if row.data.strong {
            Role::StrongKey
        } else {
            Role::Key
        };
        picture.text_around(
            role,
            &row.label,
            xy(LABEL_INDENT, row.middle()),
            Align::Left,
        );
        if let Some(remark) = &row.data.remark {
            let max_width = self.ruler.end - self.ruler.start - 2.0 * REMARK_MARGIN;
            let remark = Label::new(remark, max_width, 1);
            let start = xy(self.ruler.start + REMARK_MARGIN, row.middle());
            picture.text_around(Role::Remark, &remark, start, Align::Left);
        }
    }

    /// Draws one series' estimate in each row, and returns their tips.
    fn draw_series(
        &self,
        picture: &mut Picture,
        rows: &[Row<'a>],
        lane: usize,
        pen: Pen,
    ) -> Vec<Tip<'a>> {
        let offset = places_from_middle(lane, self.series.len()) * LANE_HEIGHT;
        let mut tips = Vec::new();
        for row in rows {
            let Some(Some(estimate)) = row.data.estimates.get(lane) else {
                continue;
            };
            let place = |value| xy(self.ruler.place_within(value), row.middle() + offset);
            if let Some(Interval { low, high }) = estimate.interval {
                let interval = Segment::new(place(low), place(high));
                draw_whisker(picture, Role::Interval(pen), interval, 0.0);
            }
            if self.shows(estimate.x) {
                draw_marker(picture, pen, place(estimate.x), MARKER_RADIUS);
                tips.push(Tip::at_point(place(estimate.x), &estimate.tip));
            }
        }
        tips
    }

    fn shows(&self, value: f64) -> bool {
        (self.ruler.place(value) - self.ruler.place_within(value)).abs() < EDGE_SLACK
    }
}
