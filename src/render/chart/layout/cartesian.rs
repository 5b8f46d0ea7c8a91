//! Marks on two axes.

use super::annotations::{Annotations, LineKind};
use super::bars::BarLanes;
use super::curve_tips::CurveTips;
use super::frame::{EDGE_SLACK, Frame};
use super::legend::{Legend, Swatch};
use super::symbols::{MARKER_RADIUS, draw_marker, draw_whisker, places_from_middle};
use super::tips::{Target, Tip, Tips};
use crate::render::chart::geometry::{Polyline, Rect, Segment, Xy, simplified, xy};
use crate::render::chart::picture::{Picture, Role};
use crate::render::chart::size::Size;
use crate::render::palette::MODEL_STYLES;
use crate::report::chart::{Axis, Guide, Interval, Mark, Pen, Point, Scale};

/// With more models than this, dashes alone are hard to tell apart, and labels hard to assign.
const FEW_LINES: usize = 3;
/// Each of many lines carries markers too.
const MARKERS_PER_LINE: u8 = 3;
const LINE_MARKER_RADIUS: f64 = 3.0;
/// More points than this would run together, so they get small markers and no caps.
const FEW_POINTS: usize = 40;
const SMALL_MARKER_RADIUS: f64 = 2.0;
const INTERVAL_CAP: f64 = 2.5;
const GAP_CAP: f64 = 4.0;
/// Series that step aside stand this far apart, if together they take no more than a share of a slot.
const DODGE_DISTANCE: f64 = 6.0;
const DODGE_SHARE_OF_SLOT: f64 = 0.6;

pub fn lay_out(x: &Axis, y: &Axis, marks: &[Mark], size: Size) -> Picture {
    let mut plotter = Plotter::new(x, y, marks, size);
    for mark in marks {
        plotter.draw(mark);
    }
    plotter.finish(size)
}

/// A chart while its marks are drawn.
struct Plotter<'a> {
    picture: Picture,
    frame: Frame,
    bar_lanes: BarLanes,
    has_many_lines: bool,
    /// Series that step a little aside from their names, so that their whiskers do not hide each other.
    dodging: Vec<Pen>,
    annotations: Annotations<'a>,
    legend: Legend<'a>,
    tips: Tips<'a>,
    bar_tips: Tips<'a>,
    curve_tips: CurveTips<'a>,
}

impl<'a> Plotter<'a> {
    fn new(x: &Axis, y: &Axis, marks: &[Mark], size: Size) -> Self {
        let mut picture = Picture::new(size.width());
        let frame = Frame::draw(&mut picture, x, y, marks, size);
        let mut annotations = Annotations::new(frame.plot);
        if let Some(zero) = frame.y.inner_zero() {
            annotations.avoid_shape(frame.plot.across(zero).bounds());
        }
        let bar_series = marks.iter().filter(|mark| is_bars(mark)).count();
        let bar_lanes = BarLanes::new(&frame, bar_series);
        let mut lines = marks.iter().filter(|mark| is_model_line(mark)).count();
        if bar_lanes.are_too_thin() {
            lines = lines.max(bar_series);
        }
        let dodging = if bar_series == 0 && matches!(x.scale, Scale::Names(_)) {
            marks.iter().filter_map(pen_with_whiskers).collect()
        } else {
            Vec::new()
        };
        Self {
            picture,
            frame,
            bar_lanes,
            has_many_lines: lines > FEW_LINES,
            dodging,
            annotations,
            legend: Legend::default(),
            tips: Tips::default(),
            bar_tips: Tips::default(),
            curve_tips: CurveTips::default(),
        }
    }

    fn draw(&mut self, mark: &'a Mark) {
        let plot = self.frame.plot;
        match mark {
            Mark::Line {
                name,
                pen,
                path,
                tips,
            } => self.line(name, *pen, path, tips),
            Mark::Band { pen, path } => self.band(*pen, path),
            Mark::Points { name, pen, points } => self.points(name, *pen, points),
            Mark::Bars { name, pen, points } if self.bar_lanes.are_too_thin() => {
                self.bars_as_line(name, *pen, points);
            }
            Mark::Bars { name, pen, points } => self.bars(name, *pen, points),
            Mark::Horizontal(guide) => self.guide(guide, plot.across(self.frame.y.place(guide.at))),
            Mark::Vertical(guide) => self.guide(guide, plot.upright(self.frame.x.place(guide.at))),
            Mark::Gap { x, from, to, label } => self.gap(*x, *from, *to, label),
            Mark::Note { pen, x, y, label } => {
                if let Some(at) = self.frame.visible(*x, *y) {
                    self.annotations.add_note(label, at, Some(*pen));
                }
            }
        }
    }

    fn finish(mut self, size: Size) -> Picture {
        if self.has_many_lines {
            self.annotations.leave_results_to_legend();
        }
        let mut picture = self.picture;
        self.annotations
            .draw(&mut picture, &mut self.legend, &mut self.tips);
        picture.height = self.legend.draw(&mut picture, self.frame.bottom);
        if size.has_tips() {
            // A curve answers before a bar that it crosses, and a marker before the curve that it lies on.
            self.bar_tips.draw(&mut picture);
            self.curve_tips.draw(&mut picture);
            self.tips.draw(&mut picture);
        }
        picture
    }

    fn line(&mut self, name: &'a str, pen: Pen, path: &[(f64, f64)], tips: &'a [Point]) {
        let dodge = self.dodge(pen);
        let placed: Vec<Xy> = path
            .iter()
            .map(|&(x, y)| self.frame.place(x + dodge, y))
            .collect();
        let mut line = self.frame.plot.clip_line(&placed);
        for run in &mut line.runs {
            *run = simplified(run);
            self.picture.path(Role::Line(pen), run);
        }
        self.legend.add(name, pen, Swatch::Line);
        if self.has_many_lines
            && let Pen::Model(model) = pen
        {
            self.markers_along(&line, model);
            self.legend.add(name, pen, Swatch::Marker);
        }
        let visible = self.visible(pen, tips).into_iter();
        let tips = visible.map(|(point, at)| (at, point.tip.as_str()));
        self.curve_tips.add(pen, &line, tips.collect());
        let line = self.annotations.avoid_line(line);
        self.annotations.add_name(name, pen, LineKind::Curve, line);
    }

    /// Staggered by model, so that lines which run together still show each one's marker.
    fn markers_along(&mut self, line: &Polyline, model: usize) {
        let stagger = (model % MODEL_STYLES + 1) as f64 / (MODEL_STYLES + 1) as f64;
        for part in 0..MARKERS_PER_LINE {
            let share = (f64::from(part) + stagger) / f64::from(MARKERS_PER_LINE);
            if let Some(station) = line.station(share) {
                draw_marker(
                    &mut self.picture,
                    Pen::Model(model),
                    station.at,
                    LINE_MARKER_RADIUS,
                );
            }
        }
    }

    fn guide(&mut self, guide: &'a Guide, segment: Segment) {
        let line = self.frame.plot.clip_line(&segment.ends());
        let Some(run) = line.runs.first() else {
            return;
        };
        self.picture.path(Role::Guide(guide.pen), run);
        self.legend.add(&guide.label, guide.pen, Swatch::Line);
        let line = self.annotations.avoid_line(line);
        self.annotations
            .add_name(&guide.label, guide.pen, LineKind::Guide, line);
    }

    fn gap(&mut self, x: f64, from: f64, to: f64, label: &'a str) {
        let whole = Segment::new(self.frame.place(x, from), self.frame.place(x, to));
        let Some(gap) = self.frame.plot.grown(EDGE_SLACK).clip(whole) else {
            return;
        };
        draw_whisker(&mut self.picture, Role::Gap, gap, GAP_CAP);
        self.annotations.avoid_line(gap.into());
        self.annotations
            .add_note(label, gap.bounds().centre(), None);
    }

    fn band(&mut self, pen: Pen, path: &[(f64, Interval)]) {
        let place = |x, y| xy(self.frame.x.place_within(x), self.frame.y.place_within(y));
        for run in
            path.split(|(x, Interval { low, high })| x.is_nan() || low.is_nan() || high.is_nan())
        {
            let upper = run.iter().map(|&(x, Interval { high, .. })| place(x, high));
            let lower = run.iter().map(|&(x, Interval { low, .. })| place(x, low));
            let outline: Vec<Xy> = upper.chain(lower.rev()).collect();
            self.picture.polygon(Role::Band(pen), &simplified(&outline));
        }
    }

    fn points(&mut self, name: &'a str, pen: Pen, points: &'a [Point]) {
        let crowded = points.len() > FEW_POINTS;
        let radius = if crowded {
            SMALL_MARKER_RADIUS
        } else {
            MARKER_RADIUS
        };
        let cap = if crowded { 0.0 } else { INTERVAL_CAP };
        let visible = self.visible(pen, points);
        for &(point, at) in &visible {
            if let Some(whisker) = self.frame.whisker(point, at.x) {
                draw_whisker(&mut self.picture, Role::Interval(pen), whisker, cap);
                self.annotations.avoid_shape(whisker.bounds().grown(cap));
            }
        }
        for &(_, at) in &visible {
            draw_marker(&mut self.picture, pen, at, radius);
            self.annotations.avoid_shape(Rect::square(at, radius));
        }
        self.legend.add(name, pen, Swatch::Marker);
        self.add_tips(pen, points);
    }

    fn bars(&mut self, name: &'a str, pen: Pen, points: &'a [Point]) {
        let bars = self
            .bar_lanes
            .draw_next(&mut self.picture, &self.frame, pen, points);
        let mut tips = Vec::new();
        for bar in bars {
            self.annotations.avoid_shape(bar.bounds());
            tips.push(Tip {
                target: Target::Bar(bar.rect),
                text: bar.tip,
            });
        }
        self.legend.add(name, pen, Swatch::Bar);
        self.bar_tips.add(pen, tips);
    }

    /// A line along the tops of the bars, in a band that stands for their whiskers.
    fn bars_as_line(&mut self, name: &'a str, pen: Pen, points: &'a [Point]) {
        let mut band = Vec::new();
        let mut tops = Vec::new();
        for point in points {
            tops.push((point.x, point.y));
            if let Some(interval) = point.interval {
                band.push((point.x, interval));
            }
        }
        self.band(pen, &band);
        self.line(name, pen, &tops, points);
    }

    fn add_tips(&mut self, pen: Pen, points: &'a [Point]) {
        let visible = self.visible(pen, points).into_iter();
        let tips = visible.map(|(point, at)| Tip::at_point(at, &point.tip));
        self.tips.add(pen, tips.collect());
    }

    /// The points that lie in the plot, each with its pixel.
    fn visible(&self, pen: Pen, points: &'a [Point]) -> Vec<(&'a Point, Xy)> {
        let dodge = self.dodge(pen);
        let placed = |point: &'a Point| {
            let at = self.frame.visible(point.x + dodge, point.y)?;
            Some((point, at))
        };
        points.iter().filter_map(placed).collect()
    }

    /// What to add to each x of a pen, in slots.
    fn dodge(&self, pen: Pen) -> f64 {
        let Some(index) = self.dodging.iter().position(|&other| other == pen) else {
            return 0.0;
        };
        let count = self.dodging.len();
        let wanted = DODGE_DISTANCE / self.frame.x.slot_width();
        let allowed = DODGE_SHARE_OF_SLOT / count as f64;
        places_from_middle(index, count) * wanted.min(allowed)
    }
}

fn is_bars(mark: &Mark) -> bool {
    matches!(mark, Mark::Bars { .. })
}

fn is_model_line(mark: &Mark) -> bool {
    matches!(
        mark,
        Mark::Line {
            pen: Pen::Model(_),
            ..
        }
    )
}

fn pen_with_whiskers(mark: &Mark) -> Option<Pen> {
    let has_interval = |point: &Point| point.interval.is_some();
    match mark {
        Mark::Points { pen, points, .. } if points.iter().any(has_interval) => Some(*pen),
        _ => None,
    }
}
