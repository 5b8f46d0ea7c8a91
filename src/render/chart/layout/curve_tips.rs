//! Values that show on hover along a curve. The curve is cut into stretches, each with the value at its middle.

use super::tips::{bubble, label};
use crate::render::chart::geometry::{Polyline, Xy, xy};
use crate::render::chart::picture::{Align, Picture, Role, Shape, ShapeGroup};
use crate::report::chart::{MOST_CURVE_TIPS, Pen};

/// Tips that are any closer weigh on the file, and are hard to point at one by one.
const LEAST_SPACING: f64 = 11.0;
/// Many curves share this number of tips.
const MOST_PER_CHART: f64 = 240.0;
/// A stretch is this wide where it has room, and narrower where it would cover another curve.
const WIDEST: f64 = 16.0;
const NARROWEST: f64 = 2.0;
/// A stretch goes on under the next, so that a bend leaves no crack between them.
const OVERLAP: f64 = 1.0;
/// A text has a thick outline in place of a box, which must not cover the line above.
const LINE_PITCH: f64 = 19.0;

/// A value of a curve, at its pixel.
pub type CurveTip<'a> = (Xy, &'a str);

struct Curve<'a> {
    pen: Pen,
    line: Polyline,
    /// Those that matter most come first.
    tips: Vec<CurveTip<'a>>,
}

struct Stretch<'a> {
    line: Polyline,
    at: Xy,
    text: &'a str,
}

#[derive(Default)]
pub struct CurveTips<'a> {
    curves: Vec<Curve<'a>>,
}

impl<'a> CurveTips<'a> {
    pub fn add(&mut self, pen: Pen, line: &Polyline, mut tips: Vec<CurveTip<'a>>) {
        tips.retain(|(_, text)| !text.is_empty());
        if !tips.is_empty() {
            let line = line.clone();
            self.curves.push(Curve { pen, line, tips });
        }
    }

    pub fn draw(&self, picture: &mut Picture) {
        let length: f64 = self.curves.iter().map(|curve| curve.line.length()).sum();
        let spacing = LEAST_SPACING.max(length / MOST_PER_CHART);
        for (index, curve) in self.curves.iter().enumerate() {
            picture.group(ShapeGroup::CurveTips(curve.pen), |picture| {
                for stretch in curve.stretches(spacing) {
                    let width = self.width_of(&stretch, index);
                    for run in &stretch.line.runs {
                        picture.path(Role::Stretch { width }, run);
                    }
                    draw_text(picture, &stretch);
                }
            });
        }
    }

    /// Reaches half way to the nearest of the other curves.
    fn width_of(&self, stretch: &Stretch, own: usize) -> f64 {
        let others = self
            .curves
            .iter()
            .enumerate()
            .filter(|&(index, _)| index != own);
        let mut width = WIDEST;
        for (_, other) in others {
            for &corner in stretch.line.runs.iter().flatten() {
                width = width.min(other.line.distance_to(corner));
            }
        }
        width.floor().max(NARROWEST)
    }
}

impl<'a> Curve<'a> {
    /// They cover the whole line, and meet half way between two tips.
    fn stretches(&self, spacing: f64) -> Vec<Stretch<'a>> {
        let mut tips: Vec<(f64, CurveTip)> = self
            .spaced_tips(spacing)
            .into_iter()
            .map(|tip| (self.line.length_to(tip.0), tip))
            .collect();
        tips.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let mut stretches = Vec::new();
        let mut start = 0.0;
        for (index, &(along, (at, text))) in tips.iter().enumerate() {
            let next = tips.get(index + 1);
            let end = next.map_or(f64::INFINITY, |(next, _)| along.midpoint(*next));
            let line = self.line.between(start, end + OVERLAP);
            if !line.runs.is_empty() {
                stretches.push(Stretch { line, at, text });
            }
            start = end;
        }
        stretches
    }

    fn spaced_tips(&self, spacing: f64) -> Vec<CurveTip<'a>> {
        let spacing = spacing.max(self.line.length() / MOST_CURVE_TIPS as f64);
        let mut kept: Vec<CurveTip> = Vec::new();
        for &(at, text) in &self.tips {
            if kept
                .iter()
                .all(|(other, _)| other.distance_to(at) >= spacing)
            {
                kept.push((at, text));
            }
        }
        kept
    }
}

/// From the left and on whole pixels, which is shortest to write.
fn draw_text(picture: &mut Picture, stretch: &Stretch) {
    /// From the bubble's corner to the start of its first baseline.
    const INSET: Xy = xy(6.0, 17.0);
    let label = label(stretch.text);
    let height = LINE_PITCH * label.lines.len() as f64;
    let start = bubble(picture, stretch.at, xy(label.width, height)).top_left() + INSET;
    for (index, line) in label.lines.into_iter().enumerate() {
        let text = Shape::Text {
            line,
            baseline: xy(start.x, start.y.round() + LINE_PITCH * index as f64),
            align: Align::Left,
        };
        picture.add(Role::Tip, text);
    }
}
