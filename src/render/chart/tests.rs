//! Every kind of chart, on a backend that knows nothing of roles or style sheets.
//! The expected colours and dashes are those of the chart.css that 0.1.0 was released with.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;

use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};

use super::{Backend, Size, lay_out, paint};
use crate::report::chart::{Axis, ForestRow, Guide, Interval, Mark, Pen, Plot, Point, Scale};

const BLUE: u32 = 0x0b62a4;
const ORANGE: u32 = 0xbf4f08;
const GREEN: u32 = 0x00795c;
const GREY: u32 = 0x66727f;
const INK: u32 = 0x1b232c;
const RULE: u32 = 0x8793a0;
const UNITS_PER_PIXEL: i32 = 20;

#[derive(Debug, PartialEq)]
enum Kind {
    Path { width: u32 },
    Polygon,
    Disc,
    Ring,
    Text { text: String, size: f64 },
}

#[derive(Debug)]
struct Call {
    kind: Kind,
    colour: u32,
    alpha: f64,
    points: Vec<BackendCoord>,
}

struct Recorder {
    size: (u32, u32),
    calls: Vec<Call>,
}

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

impl Backend for Recorder {}

impl DrawingBackend for Recorder {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, _: BackendCoord, _: BackendColor) -> Drawn {
        panic!("a chart is made of paths, polygons, circles and text")
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        points: I,
        style: &S,
    ) -> Drawn {
        let width = style.stroke_width();
        self.record(Kind::Path { width }, style.color(), points)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        self.record(Kind::Polygon, style.color(), corners)
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        at: BackendCoord,
        _: u32,
        style: &S,
        filled: bool,
    ) -> Drawn {
        let kind = if filled { Kind::Disc } else { Kind::Ring };
        self.record(kind, style.color(), [at])
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let kind = Kind::Text {
            text: text.to_owned(),
            size: style.size(),
        };
        self.record(kind, style.color(), [at])
    }
}

impl Recorder {
    fn of(plot: &Plot) -> Self {
        let pictures = lay_out(plot, Size::Full);
        let picture = &pictures[0];
        let units = |pixels: f64| (pixels * f64::from(UNITS_PER_PIXEL)) as u32;
        let size = (units(picture.width), units(picture.height));
        let backend = Rc::new(RefCell::new(Self {
            size,
            calls: Vec::new(),
        }));
        paint(picture, &backend).unwrap();
        let recorder = Rc::into_inner(backend).unwrap().into_inner();
        assert!(recorder.text("tip").is_none(), "nothing hovers over paper");
        recorder
    }

    fn record(
        &mut self,
        kind: Kind,
        colour: BackendColor,
        points: impl IntoIterator<Item = BackendCoord>,
    ) -> Drawn {
        let (red, green, blue) = colour.rgb;
        self.calls.push(Call {
            kind,
            colour: u32::from_be_bytes([0, red, green, blue]),
            alpha: colour.alpha,
            points: points.into_iter().collect(),
        });
        Ok(())
    }

    fn all(&self, kind: Kind, colour: u32) -> Vec<&Call> {
        let wanted = |call: &&Call| call.kind == kind && call.colour == colour;
        self.calls.iter().filter(wanted).collect()
    }

    fn paths(&self, width_in_pixels: f64, colour: u32) -> Vec<&Call> {
        let width = (width_in_pixels * f64::from(UNITS_PER_PIXEL)).round() as u32;
        self.all(Kind::Path { width }, colour)
    }

    fn text(&self, wanted: &str) -> Option<&Call> {
        let says = |call: &&Call| matches!(&call.kind, Kind::Text { text, .. } if text == wanted);
        self.calls.iter().find(says)
    }

    /// Where the labels of the axes say that a value lies.
    fn at(&self, x_label: &str, y_label: &str) -> BackendCoord {
        let (x, _) = self.text(x_label).unwrap().points[0];
        let (_, y) = self.text(y_label).unwrap().points[0];
        (x, y)
    }
}

fn axis(scale: Scale, to: Option<f64>) -> Axis {
    Axis {
        title: "title".to_owned(),
        scale,
        from: None,
        to,
        square: false,
    }
}

fn point(x: f64, y: f64, (low, high): (f64, f64)) -> Point {
    Point {
        x,
        y,
        interval: Some(Interval { low, high }),
        tip: "tip".to_owned(),
    }
}

fn line(name: &str, pen: Pen, path: &[(f64, f64)]) -> Mark {
    let (x, y) = path[0];
    Mark::Line {
        name: name.to_owned(),
        pen,
        path: path.to_vec(),
        tips: vec![point(x, y, (y, y))],
    }
}

fn guide(at: f64, pen: Pen) -> Guide {
    Guide {
        at,
        label: "guide".to_owned(),
        pen,
    }
}

/// The vertical axis has numbers up to 10.
fn draw(x_scale: Scale, marks: Vec<Mark>) -> Recorder {
    let x = axis(x_scale, None);
    let y = axis(Scale::Number, Some(10.0));
    Recorder::of(&Plot::Cartesian { x, y, marks })
}

#[test]
fn lines_have_their_pens_and_are_cut_where_they_leave_the_plot() {
    let drawn = draw(
        Scale::Percent,
        vec![
            line("steep", Pen::Model(0), &[(0.0, 0.0), (1.0, 20.0)]),
            line("level", Pen::Model(1), &[(0.0, 2.0), (1.0, 2.0)]),
            Mark::Vertical(guide(0.8, Pen::Ceiling)),
        ],
    );
    let steep = drawn.paths(2.2, BLUE);
    assert_eq!(steep.len(), 1);
    let [start, (end_x, end_y)] = steep[0].points[..] else {
        panic!("{steep:?}");
    };
    let (half_x, top_y) = drawn.at("50%", "10");
    assert_eq!(start, drawn.at("0%", "0"));
    assert!((end_x - half_x).abs() <= 1 && (end_y - top_y).abs() <= 1);

    let dashes = drawn.paths(2.2, ORANGE);
    let (x, y) = drawn.at("0%", "2");
    assert_eq!(dashes[0].points, [(x, y), (x + 7 * UNITS_PER_PIXEL, y)]);
    assert_eq!(dashes[1].points[0], (x + 10 * UNITS_PER_PIXEL, y));
    // A dot every 3.6 pixels, up 270.
    assert!((75..=76).contains(&drawn.all(Kind::Disc, GREY).len()));

    let name = Kind::Text {
        text: "steep".to_owned(),
        size: f64::from(12 * UNITS_PER_PIXEL),
    };
    assert_eq!(drawn.all(name, BLUE).len(), 1);
    assert!(drawn.paths(1.0, RULE).iter().any(|grid| grid.alpha == 0.22));
}

#[test]
fn bands_points_gaps_and_notes_stand_at_their_values_on_a_log_axis() {
    let drawn = draw(
        Scale::LogPercent,
        vec![
            Mark::Band {
                pen: Pen::Model(0),
                path: vec![
                    (0.01, Interval::new(0.0, 2.0)),
                    (1.0, Interval::new(4.0, 6.0)),
                ],
            },
            Mark::Points {
                name: String::new(),
                pen: Pen::Model(0),
                points: vec![point(0.1, 6.0, (4.0, 8.0))],
            },
            Mark::Gap {
                x: 0.5,
                from: 2.0,
                to: 8.0,
                label: "gap".to_owned(),
            },
            Mark::Note {
                pen: Pen::Baseline,
                x: 0.02,
                y: 8.0,
                label: "note".to_owned(),
            },
        ],
    );
    let at = |x, y| drawn.at(x, y);
    let band = drawn.all(Kind::Polygon, BLUE)[0];
    assert_eq!(band.alpha, 0.13);
    assert_eq!(
        band.points,
        [
            at("1%", "2"),
            at("100%", "6"),
            at("100%", "4"),
            at("1%", "0")
        ]
    );
    assert_eq!(drawn.all(Kind::Disc, BLUE)[0].points, [at("10%", "6")]);
    assert_eq!(
        drawn.paths(1.4, BLUE)[0].points,
        [at("10%", "4"), at("10%", "8")]
    );
    assert_eq!(
        drawn.paths(1.4, INK)[0].points,
        [at("50%", "2"), at("50%", "8")]
    );
    assert_eq!(drawn.all(Kind::Ring, GREY)[0].points, [at("2%", "8")]);
    assert_eq!(drawn.text("gap").unwrap().colour, INK);
    assert_eq!(drawn.text("note").unwrap().colour, INK);
}

#[test]
fn bars_are_dark_pale_striped_or_empty() {
    let bars = |pen| Mark::Bars {
        name: String::new(),
        pen,
        points: vec![point(0.0, 6.0, (4.0, 8.0))],
    };
    let pens = [Pen::Model(0), Pen::Model(1), Pen::Model(2), Pen::Baseline];
    let drawn = draw(
        Scale::Names(vec!["north".to_owned()]),
        pens.map(bars).to_vec(),
    );
    let (_, top) = drawn.at("north", "6");
    let (_, foot) = drawn.at("north", "0");
    for (colour, alpha) in [(BLUE, 0.62), (ORANGE, 0.26), (GREEN, 0.62)] {
        let bar = drawn.all(Kind::Polygon, colour)[0];
        let heights: Vec<i32> = bar.points.iter().map(|&(_, y)| y).collect();
        assert_eq!(heights, [top, top, foot, foot]);
        assert_eq!(bar.alpha, alpha);
        assert_eq!(drawn.paths(0.8, colour).len(), 1);
    }
    // A stripe every 4 pixels, up a bar of 162 by 62.
    assert_eq!(drawn.paths(62.0, GREEN).len(), 41);
    assert!(drawn.paths(62.0, BLUE).is_empty());
    assert!(drawn.all(Kind::Polygon, GREY).is_empty() && drawn.paths(0.8, GREY).len() > 1);
    // Each whisker has two caps.
    assert_eq!(drawn.paths(1.0, INK).len(), 3 * pens.len());
}

#[test]
fn a_forest_has_each_estimate_in_its_row() {
    let row = |label: &str, estimate, remark| ForestRow {
        label: label.to_owned(),
        estimates: vec![estimate],
        remark,
        strong: false,
    };
    let drawn = Recorder::of(&Plot::Forest {
        x: axis(Scale::Percent, Some(1.0)),
        series: vec![(String::new(), Pen::Model(0))],
        rows: vec![
            row("north", Some(point(0.5, 0.0, (0.2, 0.7))), None),
            row("south", None, Some("too few".to_owned())),
        ],
        guides: vec![guide(0.0, Pen::Baseline)],
    });
    let north = |x| drawn.at(x, "north");
    assert_eq!(drawn.all(Kind::Disc, BLUE)[0].points, [north("50%")]);
    assert_eq!(
        drawn.paths(1.4, BLUE)[0].points,
        [north("20%"), north("70%")]
    );
    assert_eq!(drawn.all(Kind::Polygon, RULE)[0].alpha, 0.08);
    assert_eq!(drawn.at("0%", "too few"), drawn.at("0%", "south"));
    assert!(drawn.paths(1.1, GREY).len() > 1 && drawn.text("guide").is_some());
}
