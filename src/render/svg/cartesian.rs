//! Marks on two axes.

use super::bars::Slots;
use super::canvas::{Align, Canvas};
use super::frame::{Frame, HEADROOM};
use super::geometry::{Rect, Xy, along, simplified};
use super::label::Label;
use super::legend::{Legend, Swatch};
use super::pen::{self, MARKER_RADIUS};
use super::placement::{Room, leader};
use super::tips::{Target, Tips};
use super::{Panel, Size};
use crate::report::chart::{Axis, Guide, Mark, Pen, Point, Scale};

/// With more models than this, dashes alone are hard to tell apart, and labels hard to assign.
const FEW_LINES: usize = 3;

pub fn draw(x: &Axis, y: &Axis, marks: &[Mark], size: Size) -> Panel {
    let canvas = Canvas::new(size.width());
    let (xs, ys): (Vec<f64>, Vec<f64>) = marks.iter().flat_map(values).unzip();
    let frame = Frame::draw(&canvas, (x, &xs), (y, &ys), size);
    let count = |wanted: fn(&Mark) -> bool| marks.iter().filter(|mark| wanted(mark)).count();
    let bars = count(|mark| matches!(mark, Mark::Bars { .. }));
    let slots = Slots::new(&frame, bars);
    let lines = count(|mark| {
        matches!(
            mark,
            Mark::Line {
                pen: Pen::Model(_),
                ..
            }
        )
    });
    let mut plot = Plot {
        canvas: &canvas,
        frame: &frame,
        room: Room::new(Rect {
            left: frame.plot.left + 3.0,
            top: frame.plot.top - HEADROOM,
            ..frame.plot
        }),
        bars_drawn: 0,
        many_lines: lines.max(if slots.are_too_thin() { bars } else { 0 }) > FEW_LINES,
        slots,
        dodging: if bars == 0 && matches!(x.scale, Scale::Names(_)) {
            pens_with_whiskers(marks)
        } else {
            Vec::new()
        },
        names: Vec::new(),
        notes: Vec::new(),
        legend: Legend::default(),
        tips: Tips::default(),
    };
    if frame.y.crosses_zero() {
        plot.room.add_shape(Rect::spanning(
            (frame.plot.left, frame.y.place(0.0)),
            (frame.plot.right, frame.y.place(0.0)),
        ));
    }
    marks.iter().for_each(|mark| plot.draw(mark));
    plot.write_labels();
    let height = plot.legend.draw(&canvas, frame.bottom);
    plot.tips.draw(&canvas, size, height);
    canvas.finish(height)
}

/// The values that the axes must hold for a mark. NaN asks nothing of its axis.
fn values(mark: &Mark) -> Vec<Xy> {
    let with_intervals = |points: &[Point]| -> Vec<Xy> {
        let ends = |point: &Point| point.interval.map_or([f64::NAN; 2], <[f64; 2]>::from);
        points
            .iter()
            .flat_map(|point| [point.y, ends(point)[0], ends(point)[1]].map(|y| (point.x, y)))
            .collect()
    };
    match mark {
        Mark::Line { path, .. } => path.clone(),
        Mark::Band { path, .. } => path
            .iter()
            .flat_map(|&(x, low, high)| [(x, low), (x, high)])
            .collect(),
        Mark::Points { points, .. } => with_intervals(points),
        Mark::Bars { points, .. } => [with_intervals(points), vec![(f64::NAN, 0.0)]].concat(),
        Mark::Horizontal(guide) => vec![(f64::NAN, guide.at)],
        Mark::Vertical(guide) => vec![(guide.at, f64::NAN)],
        Mark::Gap { x, from, to, .. } => vec![(*x, *from), (*x, *to)],
        Mark::Note { x, y, .. } => vec![(*x, *y)],
    }
}

fn pens_with_whiskers(marks: &[Mark]) -> Vec<Pen> {
    let pen = |mark: &Mark| match mark {
        Mark::Points { pen, points, .. } if points.iter().any(|point| point.interval.is_some()) => {
            Some(*pen)
        }
        _ => None,
    };
    marks.iter().filter_map(pen).collect()
}

/// A line that wants its name beside it.
struct Name<'a> {
    text: &'a str,
    pen: Pen,
    line: usize,
    is_guide: bool,
}

/// A chart while it is drawn. Labels wait until every mark is known.
struct Plot<'a> {
    canvas: &'a Canvas,
    frame: &'a Frame,
    room: Room,
    slots: Slots,
    bars_drawn: usize,
    many_lines: bool,
    /// Series that step a little aside from their names, so that their whiskers do not hide each other.
    dodging: Vec<Pen>,
    names: Vec<Name<'a>>,
    /// Where, in which pen if it has a marker, and what.
    notes: Vec<(Xy, Option<Pen>, &'a str)>,
    legend: Legend<'a>,
    tips: Tips<'a>,
}

impl<'a> Plot<'a> {
    fn draw(&mut self, mark: &'a Mark) {
        let (frame, plot) = (self.frame, self.frame.plot);
        match mark {
            Mark::Line {
                name,
                pen,
                path,
                tips,
            } => self.line(name, *pen, path, tips),
            Mark::Band { pen, path } => self.band(*pen, path),
            Mark::Points { name, pen, points } => self.points(name, *pen, points),
            Mark::Bars { name, pen, points } => self.bars(name, *pen, points),
            Mark::Horizontal(guide) => self.guide(
                guide,
                [plot.left, plot.right].map(|x| (x, frame.y.place(guide.at))),
            ),
            Mark::Vertical(guide) => self.guide(
                guide,
                [plot.bottom, plot.top].map(|y| (frame.x.place(guide.at), y)),
            ),
            Mark::Gap { x, from, to, label } => {
                if let Some((a, b)) = plot
                    .grown(0.5)
                    .clip(frame.place(*x, *from), frame.place(*x, *to))
                {
                    pen::draw_whisker(self.canvas, "gap", a, b, 4.0);
                    self.room.add_line(vec![vec![a, b]]);
                    self.notes
                        .push((Rect::spanning(a, b).centre(), None, label));
                }
            }
            Mark::Note { pen, x, y, label } => {
                self.notes.extend(
                    frame
                        .visible(*x, *y)
                        .map(|at| (at, Some(*pen), label.as_str())),
                );
            }
        }
    }

    /// What to add to each x of a pen.
    fn dodge(&self, pen: Pen) -> f64 {
        let Some(index) = self.dodging.iter().position(|&other| other == pen) else {
            return 0.0;
        };
        let (count, slot) = (
            self.dodging.len() as f64,
            self.frame.x.place(1.0) - self.frame.x.place(0.0),
        );
        (index as f64 - (count - 1.0) / 2.0) * (6.0 / slot).min(0.6 / count)
    }

    fn line(&mut self, name: &'a str, pen: Pen, path: &[Xy], tips: &'a [Point]) {
        let dodge = self.dodge(pen);
        let placed: Vec<Xy> = path
            .iter()
            .map(|&(x, y)| self.frame.place(x + dodge, y))
            .collect();
        let runs: Vec<Vec<Xy>> = self
            .frame
            .plot
            .clip_line(&placed)
            .iter()
            .map(|run| simplified(run))
            .collect();
        runs.iter()
            .for_each(|run| self.canvas.stroke(&pen::class("line", pen), run));
        self.legend.add(name, pen, Swatch::Line);
        if let (Pen::Model(index), true) = (pen, self.many_lines) {
            // Staggered, so that lines which run together still show each one's marker.
            for third in [0.0, 1.0, 2.0] {
                if let Some((at, _)) = along(&runs, (third + (index % 8 + 1) as f64 / 9.0) / 3.0) {
                    pen::draw_marker(self.canvas, pen, at, 3.0);
                }
            }
            self.legend.add(name, pen, Swatch::Marker);
        }
        let line = self.room.add_line(runs);
        self.names.push(Name {
            text: name,
            pen,
            line,
            is_guide: false,
        });
        self.add_tips(pen, tips);
    }

    fn guide(&mut self, guide: &'a Guide, ends: [Xy; 2]) {
        let runs = self.frame.plot.clip_line(&ends);
        if let Some(run) = runs.first() {
            self.canvas
                .stroke(&pen::class("line guide", guide.pen), run);
            self.legend.add(&guide.label, guide.pen, Swatch::Line);
            let line = self.room.add_line(runs);
            self.names.push(Name {
                text: &guide.label,
                pen: guide.pen,
                line,
                is_guide: true,
            });
        }
    }

    fn band(&self, pen: Pen, path: &[(f64, f64, f64)]) {
        let place = |x: f64, y: f64| (self.frame.x.place_within(x), self.frame.y.place_within(y));
        for run in path.split(|(x, low, high)| x.is_nan() || low.is_nan() || high.is_nan()) {
            let upper = run.iter().map(|&(x, _, high)| place(x, high));
            let outline: Vec<Xy> = upper
                .chain(run.iter().rev().map(|&(x, low, _)| place(x, low)))
                .collect();
            self.canvas
                .polygon(&pen::class("band", pen), &simplified(&outline));
        }
    }

    fn points(&mut self, name: &'a str, pen: Pen, points: &'a [Point]) {
        let (radius, cap) = if points.len() > 40 {
            (2.0, 0.0)
        } else {
            (MARKER_RADIUS, 2.5)
        };
        let (frame, dodge) = (self.frame, self.dodge(pen));
        let visible = points
            .iter()
            .filter_map(|point| Some((frame.visible(point.x + dodge, point.y)?, point.interval)));
        for ((x, _), interval) in visible.clone() {
            if let Some((low, high)) = interval {
                let [low, high] = [low, high].map(|end| (x, frame.y.place_within(end)));
                pen::draw_whisker(self.canvas, &pen::class("interval", pen), low, high, cap);
                self.room.add_shape(Rect::spanning(low, high).grown(cap));
            }
        }
        for (at, _) in visible {
            pen::draw_marker(self.canvas, pen, at, radius);
            self.room.add_shape(Rect::spanning(at, at).grown(radius));
        }
        self.legend.add(name, pen, Swatch::Marker);
        self.add_tips(pen, points);
    }

    fn bars(&mut self, name: &'a str, pen: Pen, points: &'a [Point]) {
        if self.slots.are_too_thin() {
            let interval = |point: &Point| point.interval.map(|(low, high)| (point.x, low, high));
            self.band(pen, &points.iter().filter_map(interval).collect::<Vec<_>>());
            return self.line(
                name,
                pen,
                &points
                    .iter()
                    .map(|point| (point.x, point.y))
                    .collect::<Vec<_>>(),
                points,
            );
        }
        let bars = self
            .slots
            .draw(self.canvas, self.frame, (self.bars_drawn, pen), points);
        self.bars_drawn += 1;
        for (bar, point) in &bars {
            let whisker_top = point
                .interval
                .map_or(bar.top, |(_, high)| self.frame.y.place_within(high));
            self.room.add_shape(Rect {
                top: bar.top.min(whisker_top),
                ..*bar
            });
        }
        self.legend.add(name, pen, Swatch::Bar);
        self.tips.add(
            pen,
            bars.into_iter()
                .map(|(bar, point)| (Target::Bar(bar), point.tip.as_str())),
        );
    }

    fn add_tips(&mut self, pen: Pen, points: &'a [Point]) {
        let dodge = self.dodge(pen);
        let tip = |point: &'a Point| {
            Some((
                Target::Point(self.frame.visible(point.x + dodge, point.y)?),
                point.tip.as_str(),
            ))
        };
        let tips: Vec<_> = points.iter().filter_map(tip).collect();
        self.tips.add(pen, tips);
    }

    fn write(&self, class: &str, label: &Label, rect: Rect) {
        self.canvas
            .text(class, label, (rect.centre().0, rect.top), Align::Center);
    }

    /// Names go first, as they have few places to choose from, while a note can stand off on a leader.
    fn write_labels(&mut self) {
        // The place to the right of each marker is held for its note meanwhile.
        for &(at, _, _) in &self.notes {
            self.room
                .add_shape(Rect::around((at.0 + 22.0, at.1), (60.0, 14.0)));
        }
        self.write_names();
        self.room.remove_shapes(self.notes.len());
        self.write_notes();
    }

    fn write_notes(&mut self) {
        let notes = std::mem::take(&mut self.notes);
        for &(at, _, _) in notes.iter().filter(|(_, pen, _)| pen.is_some()) {
            self.room
                .reserve(Rect::spanning(at, at).grown(MARKER_RADIUS));
        }
        for &(at, pen, text) in notes.iter().filter(|(_, _, text)| !text.is_empty()) {
            let label = Label::new(text, (self.frame.plot.width() * 0.55).min(220.0), 3);
            let Some(rect) = self.room.beside_point(at, &label) else {
                self.tips
                    .add(pen.unwrap_or(Pen::Baseline), [(Target::Point(at), text)]);
                continue;
            };
            if let Some(leader) = leader(at, rect) {
                self.canvas.stroke("leader", &leader);
                self.room.add_line(vec![leader.to_vec()]);
            }
            self.room.reserve(rect);
            self.write("label note", &label, rect);
        }
        for (at, pen, _) in notes {
            if let Some(pen) = pen {
                pen::draw_marker(self.canvas, pen, at, MARKER_RADIUS + 0.4);
            }
        }
    }

    /// The results are labelled all directly or all in the legend; a yardstick goes its own way.
    fn write_names(&mut self) {
        let named = std::mem::take(&mut self.names)
            .into_iter()
            .filter(|name| !name.text.is_empty());
        let (results, yardsticks): (Vec<_>, Vec<_>) =
            named.partition(|name| pen::is_result(name.pen) && !name.is_guide);
        if !self.many_lines {
            self.write_all_or_none(&results);
        }
        yardsticks
            .chunks(1)
            .for_each(|name| self.write_all_or_none(name));
    }

    fn write_all_or_none(&mut self, names: &[Name<'a>]) {
        let mut placed = Vec::new();
        for name in names {
            let label = Label::new(name.text, (self.frame.plot.width() * 0.5).min(200.0), 2);
            let favourite = if name.is_guide { 0.9 } else { 0.55 };
            let Some(rect) = self
                .room
                .beside_line(name.line, &label, favourite)
                .filter(|_| !label.shortened)
            else {
                return self.room.release(placed.len());
            };
            self.room.reserve(rect);
            placed.push((label, rect));
        }
        for (name, (label, rect)) in names.iter().zip(placed) {
            self.write(&pen::class("label name", name.pen), &label, rect);
            self.legend.remove(name.text, name.pen);
        }
    }
}
