//! The classes of a chart's elements. Users' own chart.css files count on these names.

use crate::render::chart::{Role, ShapeGroup};
use crate::render::palette::{MODEL_STYLES, PenStyle};
use crate::report::chart::Pen;

/// None where the group's class is enough.
pub fn of_role(role: Role) -> Option<String> {
    let class = match role {
        Role::TickLabel | Role::Tip | Role::Stretch { .. } => return None,
        Role::Axis => "axis".to_owned(),
        Role::AxisTitle => "title".to_owned(),
        Role::Grid => "grid".to_owned(),
        Role::Strip => "strip".to_owned(),
        Role::Line(pen) => with_pen("line", pen),
        Role::Guide(pen) => with_pen("line guide", pen),
        Role::Band(pen) => with_pen("band", pen),
        Role::Marker(pen) if PenStyle::of(pen).marker.hollow => with_pen("marker hollow", pen),
        Role::Marker(pen) => with_pen("marker", pen),
        Role::Bar(pen) => with_pen("bar", pen),
        Role::Stripes { pen, .. } => with_pen("stripes", pen),
        Role::Interval(pen) => with_pen("interval", pen),
        Role::Whisker => "whisker".to_owned(),
        Role::Gap => "gap".to_owned(),
        Role::Name(pen) => with_pen("label name", pen),
        Role::Note => "label note".to_owned(),
        Role::Leader => "leader".to_owned(),
        Role::Key => "key".to_owned(),
        Role::StrongKey => "key strong".to_owned(),
        Role::Remark => "label remark".to_owned(),
    };
    Some(class)
}

pub fn of_group(group: ShapeGroup) -> String {
    match group {
        ShapeGroup::TickLabels => "ticks".to_owned(),
        ShapeGroup::Tips(pen) => with_pen("tips", pen),
        ShapeGroup::Tip => "tip".to_owned(),
        ShapeGroup::CurveTips(pen) => with_pen("curve-tips", pen),
    }
}

pub fn of_pen(pen: Pen) -> String {
    match pen {
        Pen::Model(index) => format!("m{}", index % MODEL_STYLES),
        Pen::Positive => "positive".to_owned(),
        Pen::Negative => "negative".to_owned(),
        Pen::Baseline => "baseline".to_owned(),
        Pen::Ceiling => "ceiling".to_owned(),
    }
}

fn with_pen(class: &str, pen: Pen) -> String {
    format!("{class} {}", of_pen(pen))
}
