//! A figure's lines as a native chart, beside the points that it is drawn from.

use rust_xlsxwriter::{
    Chart, ChartAxis, ChartAxisLabelPosition, ChartFont, ChartLegendPosition, ChartLine,
    ChartLineDashType, ChartType, Format,
};

use super::Written;
use super::names::cut;
use super::sheet::Sheet;
use crate::render::escape::plain_line;
use crate::render::grid::{Content, GridCell};
use crate::render::palette::{Dash, OPAQUE_GRID, PenStyle, is_yardstick};
use crate::report::chart::{Axis, Mark, Pen, Plot, Scale};
use crate::report::document::{Figure, NumberStyle};

struct Series<'a> {
    name: &'a str,
    pen: Pen,
    path: Vec<(f64, f64)>,
}

pub fn draw(sheet: &mut Sheet, figure: &Figure) -> Written {
    let Plot::Cartesian { x, y, marks } = &figure.chart.plot else {
        return Ok(());
    };
    let all = series(x, marks);
    if all.is_empty() {
        return Ok(());
    }
    let (name, top) = (sheet.name().to_owned(), sheet.row());
    let cell = |content, numeric| GridCell {
        content,
        numeric,
        strong: false,
        signal: None,
    };
    let words = |text: &str, numeric| cell(Content::Text(plain_line(text)), numeric);
    sheet.headings(&[
        words("", false),
        words(&x.title, true),
        words(&y.title, true),
    ])?;
    let mut chart = Chart::new(ChartType::ScatterStraight);
    for Series {
        name: series,
        pen,
        path,
    } in &all
    {
        let first = sheet.row();
        for &(at, value) in path {
            let [at, value] = [(at, x), (value, y)]
                .map(|(value, axis)| cell(Content::number(value, style(axis)), true));
            sheet.cells(&[words(series, false), at, value], &Format::new())?;
        }
        let column = |column: u16| (name.as_str(), first, column, sheet.row() - 1, column);
        // Named by a cell, because a name given as text is read as a formula if it looks like one.
        let drawn = chart.add_series().set_name((name.as_str(), first, 0));
        drawn
            .set_categories(column(1))
            .set_values(column(2))
            .set_format(&mut line(*pen));
    }
    chart.title().set_hidden();
    chart.legend().set_position(ChartLegendPosition::Bottom);
    lay_out(chart.x_axis().set_name((name.as_str(), top, 1)), x);
    lay_out(chart.y_axis().set_name((name.as_str(), top, 2)), y);
    // Excel's limit is 255 UTF-16 units, past which the library prints a warning.
    let description = plain_line(&figure.chart.description);
    chart
        .set_width(720)
        .set_height(440)
        .set_alt_text(cut(&description, 255));
    // On paper the chart is wanted, and not pages of its points.
    sheet.worksheet.set_print_area(top, 4, top + 23, 15)?;
    sheet.worksheet.insert_chart(top, 4, &chart).map(drop)
}

/// The lines, and each labelled level as a line across them.
fn series<'a>(x: &Axis, marks: &'a [Mark]) -> Vec<Series<'a>> {
    let xs = marks.iter().flat_map(|mark| {
        if let Mark::Line { path, .. } = mark {
            &path[..]
        } else {
            &[]
        }
    });
    let xs = xs.map(|&(x, _)| x);
    let ends = x
        .from
        .or_else(|| xs.clone().reduce(f64::min))
        .zip(x.to.or_else(|| xs.reduce(f64::max)));
    let line = |mark: &'a Mark| match mark {
        Mark::Line {
            name, pen, path, ..
        } if !path.is_empty() => Some(Series {
            name,
            pen: *pen,
            path: path.clone(),
        }),
        Mark::Horizontal(guide) if !guide.label.is_empty() => ends.map(|(from, to)| Series {
            name: &guide.label,
            pen: guide.pen,
            path: vec![(from, guide.at), (to, guide.at)],
        }),
        _ => None,
    };
    marks.iter().filter_map(line).collect()
}

fn style(axis: &Axis) -> NumberStyle {
    match axis.scale {
        Scale::Percent | Scale::LogPercent => NumberStyle::Percent(1),
        Scale::Number | Scale::Names(_) => NumberStyle::Decimals(2),
    }
}

fn line(pen: Pen) -> ChartLine {
    let style = PenStyle::of(pen);
    let width = if is_yardstick(pen) { 1.0 } else { 2.0 };
    ChartLine::new()
        .set_color(style.ink.on_light.0)
        .set_dash_type(nearest_dash(style.dash))
        .set_width(width)
        .clone()
}

/// Excel has a list of dashes, in which no two models share one.
fn nearest_dash(dash: Dash) -> ChartLineDashType {
    match dash {
        Dash::Solid => ChartLineDashType::Solid,
        Dash::Short | Dash::Medium => ChartLineDashType::Dash,
        Dash::Long => ChartLineDashType::LongDash,
        Dash::SquareDots => ChartLineDashType::SquareDot,
        Dash::Even | Dash::RoundDots => ChartLineDashType::RoundDot,
        Dash::MediumDot => ChartLineDashType::DashDot,
        Dash::MediumDotDot => ChartLineDashType::LongDashDotDot,
        Dash::LongShort => ChartLineDashType::LongDashDot,
    }
}

fn lay_out(native: &mut ChartAxis, axis: &Axis) {
    native
        .set_name_font(ChartFont::new().unset_bold())
        .set_label_position(ChartAxisLabelPosition::Low);
    native
        .set_major_gridlines(true)
        .set_major_gridlines_line(ChartLine::new().set_color(OPAQUE_GRID.0));
    match axis.scale {
        Scale::Percent if axis.to == Some(1.0) => native.set_num_format("0%"),
        Scale::Percent => native.set_num_format("0.0%"),
        Scale::LogPercent => native.set_num_format("0.0%").set_log_base(10),
        Scale::Number | Scale::Names(_) => native.set_num_format("General"),
    };
    if let Some(from) = axis.from.filter(|end| end.is_finite()) {
        native.set_min(from);
    }
    if let Some(to) = axis.to.filter(|end| end.is_finite()) {
        native.set_max(to);
    }
}
