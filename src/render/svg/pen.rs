//! What tells one series from another: its class, marker and stripes.

use super::canvas::Canvas;
use super::geometry::{Rect, Xy};
use crate::report::chart::Pen;

/// templates/chart.css has this many colours and dashes for models.
const MODEL_STYLES: usize = 8;
pub const MARKER_RADIUS: f64 = 3.6;

/// `role`, and the class that carries the pen's colour and dash.
pub fn class(role: &str, pen: Pen) -> String {
    match pen {
        Pen::Model(index) => format!("{role} m{}", index % MODEL_STYLES),
        Pen::Positive => format!("{role} positive"),
        Pen::Negative => format!("{role} negative"),
        Pen::Baseline => format!("{role} baseline"),
        Pen::Ceiling => format!("{role} ceiling"),
    }
}

/// False for the yardsticks that results are held against.
pub fn is_result(pen: Pen) -> bool {
    !matches!(pen, Pen::Baseline | Pen::Ceiling)
}

pub fn draw_marker(canvas: &Canvas, pen: Pen, (x, y): Xy, radius: f64) {
    const SQUARE: &[Xy] = &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)];
    const TRIANGLE: &[Xy] = &[(0.0, -1.3), (1.2, 0.9), (-1.2, 0.9)];
    const DIAMOND: &[Xy] = &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)];
    const WEDGE: &[Xy] = &[(0.0, 1.3), (1.2, -0.9), (-1.2, -0.9)];
    const CIRCLE: &[Xy] = &[];
    // Five shapes, solid and then hollow, against eight colours: forty models before a pair repeats.
    let index = match pen {
        Pen::Model(index) => index,
        Pen::Positive => 0,
        Pen::Baseline => 5,
        Pen::Negative => 6,
        Pen::Ceiling => 8,
    };
    let class = class(
        if index / 5 % 2 == 0 {
            "marker"
        } else {
            "marker hollow"
        },
        pen,
    );
    match [CIRCLE, SQUARE, TRIANGLE, DIAMOND, WEDGE][index % 5] {
        [] => canvas.circle(&class, (x, y), radius),
        shape => {
            let corners: Vec<Xy> = shape
                .iter()
                .map(|(dx, dy)| (x + dx * radius, y + dy * radius))
                .collect();
            canvas.polygon(&class, &corners);
        }
    }
}

/// Bars alternate between dark and light; from the third model on, they are striped too.
pub fn draw_bars(canvas: &Canvas, pen: Pen, bars: &[Rect]) {
    for bar in bars {
        canvas.polygon(&class("bar", pen), &bar.corners());
    }
    if matches!(pen, Pen::Model(index) if index % MODEL_STYLES >= 2) {
        for bar in bars {
            let x = bar.centre().0;
            canvas.broad_stroke(
                &class("stripes", pen),
                &[(x, bar.bottom), (x, bar.top)],
                bar.width(),
            );
        }
    }
}

/// An interval from `a` to `b`, upright or level, with a cap of `cap` to each side of its ends.
pub fn draw_whisker(canvas: &Canvas, class: &str, a: Xy, b: Xy, cap: f64) {
    if (a.0 + a.1 + b.0 + b.1).is_nan() {
        return;
    }
    canvas.stroke(class, &[a, b]);
    if cap >= 1.0 {
        let (dx, dy) = if a.0 == b.0 { (cap, 0.0) } else { (0.0, cap) };
        for (x, y) in [a, b] {
            canvas.stroke(class, &[(x - dx, y - dy), (x + dx, y + dy)]);
        }
    }
}
