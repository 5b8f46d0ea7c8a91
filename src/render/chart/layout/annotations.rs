//! The words inside a plot: names beside lines, and notes beside points.

use super::frame::HEADROOM;
use super::free_space::{FreeSpace, LineId};
use super::legend::Legend;
use super::symbols::{MARKER_RADIUS, draw_marker};
use super::tips::{Tip, Tips};
use crate::render::chart::geometry::{Polyline, Rect, Segment, Xy, xy};
use crate::render::chart::label::Label;
use crate::render::chart::picture::{Align, Picture, Role};
use crate::render::palette::is_yardstick;
use crate::report::chart::Pen;

/// Keeps labels apart from those of the vertical axis.
const LEFT_INSET: f64 = 3.0;
/// A name looks best at this share of its line: a curve's near the middle, a guide's near the end.
const ALONG_CURVE: f64 = 0.55;
const ALONG_GUIDE: f64 = 0.9;
/// The place to the right of a point, where its note most likely goes.
const LIKELY_NOTE_OFFSET: Xy = xy(22.0, 0.0);
const LIKELY_NOTE_DIAGONAL: Xy = xy(60.0, 14.0);
/// A little larger than the markers that it may stand among.
const NOTE_MARKER_RADIUS: f64 = MARKER_RADIUS + 0.4;
const GAP_AFTER_LEADER: f64 = 1.5;
/// A note that is any nearer to its point needs no leader.
const SHORTEST_LEADER: f64 = 8.5;
/// More tries seldom help, where there are more notes than room.
const MOST_RETRIES: usize = 6;

/// How large a label may grow before it hides too much of the plot.
struct Limits {
    share_of_plot: f64,
    width: f64,
    lines: usize,
}

const NAME_LIMITS: Limits = Limits {
    share_of_plot: 0.5,
    width: 200.0,
    lines: 2,
};
const NOTE_LIMITS: Limits = Limits {
    share_of_plot: 0.55,
    width: 220.0,
    lines: 3,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Curve,
    Guide,
}

/// A line that wants its name beside it.
struct Name<'a> {
    text: &'a str,
    pen: Pen,
    kind: LineKind,
    line: LineId,
}

#[derive(Clone, Copy)]
struct Note<'a> {
    text: &'a str,
    at: Xy,
    marker: Option<Pen>,
}

struct PlacedNote<'a> {
    note: Note<'a>,
    label: Label,
    /// None if it found no place.
    rect: Option<Rect>,
}

/// Collects labels while the marks are drawn, as their places depend on all of them.
pub struct Annotations<'a> {
    plot_width: f64,
    space: FreeSpace,
    /// The names of results, which stand either all in the plot or all in the legend.
    result_names: Vec<Name<'a>>,
    /// The names of guides and yardsticks, each of which goes its own way.
    other_names: Vec<Name<'a>>,
    notes: Vec<Note<'a>>,
}

impl<'a> Annotations<'a> {
    pub fn new(plot: Rect) -> Self {
        let bounds = Rect {
            left: plot.left + LEFT_INSET,
            top: plot.top - HEADROOM,
            ..plot
        };
        Self {
            plot_width: plot.width(),
            space: FreeSpace::new(bounds),
            result_names: Vec::new(),
            other_names: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn avoid_shape(&mut self, shape: Rect) {
        self.space.add_shape(shape);
    }

    pub fn avoid_line(&mut self, line: Polyline) -> LineId {
        self.space.add_line(line)
    }

    pub fn add_name(&mut self, text: &'a str, pen: Pen, kind: LineKind, line: LineId) {
        if text.is_empty() {
            return;
        }
        let name = Name {
            text,
            pen,
            kind,
            line,
        };
        if kind == LineKind::Guide || is_yardstick(pen) {
            self.other_names.push(name);
        } else {
            self.result_names.push(name);
        }
    }

    pub fn add_note(&mut self, text: &'a str, at: Xy, marker: Option<Pen>) {
        let likely_place = Rect::around(at + LIKELY_NOTE_OFFSET, LIKELY_NOTE_DIAGONAL);
        self.space.keep_for_note(likely_place);
        self.space.add_noted_point(Rect::square(at, MARKER_RADIUS));
        self.notes.push(Note { text, at, marker });
    }

    pub fn leave_results_to_legend(&mut self) {
        self.result_names.clear();
    }

    /// A name that finds a place leaves the legend. A note that finds none becomes a tip.
    /// Names go first, as they have few places to choose from, while a note can stand off on a leader.
    pub fn draw(mut self, picture: &mut Picture, legend: &mut Legend<'a>, tips: &mut Tips<'a>) {
        let result_names = std::mem::take(&mut self.result_names);
        self.draw_all_or_none(picture, legend, &result_names);
        for name in std::mem::take(&mut self.other_names) {
            self.draw_all_or_none(picture, legend, &[name]);
        }
        self.draw_notes(picture, tips);
    }

    fn draw_all_or_none(&mut self, picture: &mut Picture, legend: &mut Legend, names: &[Name]) {
        let mut trial = self.space.clone();
        let mut placed = Vec::new();
        for name in names {
            let label = self.label(name.text, NAME_LIMITS);
            if label.shortened {
                return;
            }
            let best_share = match name.kind {
                LineKind::Curve => ALONG_CURVE,
                LineKind::Guide => ALONG_GUIDE,
            };
            let Some(rect) = trial.beside_line(name.line, &label, best_share) else {
                return;
            };
            trial.add_label(rect);
            placed.push((name, label, rect));
        }
        self.space = trial;
        for (name, label, rect) in placed {
            picture.text(
                Role::Name(name.pen),
                &label,
                rect.top_centre(),
                Align::Centre,
            );
            legend.remove(name.text, name.pen);
        }
    }

    fn draw_notes(&self, picture: &mut Picture, tips: &mut Tips<'a>) {
        for PlacedNote { note, label, rect } in self.place_notes() {
            let Some(rect) = rect else {
                let pen = note.marker.unwrap_or(Pen::Baseline);
                tips.add(pen, vec![Tip::at_point(note.at, note.text)]);
                continue;
            };
            if let Some(leader) = leader(note.at, rect) {
                picture.path(Role::Leader, &leader.ends());
            }
            picture.text(Role::Note, &label, rect.top_centre(), Align::Centre);
        }
        // Markers come last, to cover the ends of the leaders.
        for note in &self.notes {
            if let Some(pen) = note.marker {
                draw_marker(picture, pen, note.at, NOTE_MARKER_RADIUS);
            }
        }
    }

    /// Earlier notes can shut a later one in. It then chooses first, and the others choose again.
    fn place_notes(&self) -> Vec<PlacedNote<'a>> {
        let mut order = self.notes.clone();
        order.retain(|note| !note.text.is_empty());
        let mut placed = self.place_in_turn(&order);
        for _ in 0..MOST_RETRIES {
            let Some(shut_in) = placed.iter().position(|note| note.rect.is_none()) else {
                break;
            };
            order[..=shut_in].rotate_right(1);
            placed = self.place_in_turn(&order);
        }
        placed
    }

    fn place_in_turn(&self, notes: &[Note<'a>]) -> Vec<PlacedNote<'a>> {
        let mut space = self.space.clone();
        let mut placed = Vec::new();
        for &note in notes {
            let label = self.label(note.text, NOTE_LIMITS);
            let rect = space.beside_point(note.at, &label);
            if let Some(rect) = rect {
                space.add_label(rect);
                if let Some(leader) = leader(note.at, rect) {
                    space.add_leader(leader);
                }
            }
            placed.push(PlacedNote { note, label, rect });
        }
        placed
    }

    fn label(&self, text: &str, limits: Limits) -> Label {
        let max_width = (self.plot_width * limits.share_of_plot).min(limits.width);
        Label::new(text, max_width, limits.lines)
    }
}

/// The stroke from a point to its note, unless they are near enough without.
fn leader(point: Xy, note: Rect) -> Option<Segment> {
    let leader = Segment::new(point, note.grown(GAP_AFTER_LEADER).nearest(point));
    (leader.length() > SHORTEST_LEADER).then_some(leader)
}
