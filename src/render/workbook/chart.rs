//! A figure's lines as a native chart, beside the points that it is drawn from.

use rust_xlsxwriter::{
    Chart, ChartAxis, ChartAxisLabelPosition, ChartFont, ChartLegendPosition, ChartLine,
    ChartLineDashType, ChartType, Format, XlsxError,
};

use super::names::{LONGEST_LABEL, fitted};
use super::sheet::Sheet;
use crate::render::flat_table::{Content, FlatCell};
use crate::render::palette::{Dash, OPAQUE_GRID, PenStyle, is_yardstick};
use crate::report::chart::{Axis, Mark, Pen, Plot, Scale};
use crate::report::document::{Figure, NumberStyle};

/// In points. A yardstick's line is thinner than a result's.
const RESULT_WIDTH: f64 = 2.0;
const YARDSTICK_WIDTH: f64 = 1.0;

// The columns of the sheet: three for the points, a gap, and then the chart.
const NAME_COLUMN: u16 = 0;
const X_COLUMN: u16 = 1;
const Y_COLUMN: u16 = 2;
const CHART_COLUMN: u16 = 4;

// The chart's size in pixels, and the last of the cells that it then covers.
const CHART_WIDTH: u32 = 720;
const CHART_HEIGHT: u32 = 440;
const LAST_CHART_COLUMN: u16 = 15;
const CHART_ROWS: u32 = 23;

struct Series<'a> {
    name: &'a str,
    pen: Pen,
    path: Vec<(f64, f64)>,
}

pub fn draw(sheet: &mut Sheet, figure: &Figure) -> Result<(), XlsxError> {
    let Plot::Cartesian { x, y, marks } = &figure.chart.plot else {
        return Ok(());
    };
    let all_series: Vec<Series> = marks
        .iter()
        .filter_map(|mark| series(mark, x, marks))
        .collect();
    if all_series.is_empty() {
        return Ok(());
    }
    let top = sheet.row();
    sheet.headings(&[
        FlatCell::plain(Content::text(""), false),
        FlatCell::plain(Content::text(&x.title), true),
        FlatCell::plain(Content::text(&y.title), true),
    ])?;
    let mut chart = Chart::new(ChartType::ScatterStraight);
    for series in &all_series {
        let first = sheet.row();
        write_points(sheet, series, x, y)?;
        let column = |column: u16| (sheet.name(), first, column, sheet.row() - 1, column);
        chart
            .add_series()
            // Named by a cell, because a name given as text is read as a formula if it looks like one.
            .set_name((sheet.name(), first, NAME_COLUMN))
            .set_categories(column(X_COLUMN))
            .set_values(column(Y_COLUMN))
            .set_format(&mut line(series.pen));
    }
    chart.title().set_hidden();
    chart.legend().set_position(ChartLegendPosition::Bottom);
    lay_out(chart.x_axis().set_name((sheet.name(), top, X_COLUMN)), x);
    lay_out(chart.y_axis().set_name((sheet.name(), top, Y_COLUMN)), y);
    chart
        .set_width(CHART_WIDTH)
        .set_height(CHART_HEIGHT)
        .set_alt_text(fitted(&figure.chart.description, LONGEST_LABEL));
    // On paper the chart is wanted, and not pages of its points.
    sheet
        .worksheet
        .set_print_area(top, CHART_COLUMN, top + CHART_ROWS, LAST_CHART_COLUMN)?;
    sheet.worksheet.insert_chart(top, CHART_COLUMN, &chart)?;
    Ok(())
}

fn write_points(
    sheet: &mut Sheet,
    series: &Series,
    x_axis: &Axis,
    y_axis: &Axis,
) -> Result<(), XlsxError> {
    for &(x, y) in &series.path {
        let row = [
            FlatCell::plain(Content::text(series.name), false),
            FlatCell::plain(Content::number(x, style(x_axis)), true),
            FlatCell::plain(Content::number(y, style(y_axis)), true),
        ];
        sheet.cells(&row, &Format::new())?;
    }
    Ok(())
}

/// A line, or a labelled level as a line across all `marks`. None for any other mark.
fn series<'a>(mark: &'a Mark, x: &Axis, marks: &[Mark]) -> Option<Series<'a>> {
    match mark {
        Mark::Line {
            name, pen, path, ..
        } if !path.is_empty() => Some(Series {
            name,
            pen: *pen,
            path: path.clone(),
        }),
        Mark::Horizontal(guide) if !guide.label.is_empty() => {
            let left = x.from.or_else(|| xs_of_lines(marks).reduce(f64::min))?;
            let right = x.to.or_else(|| xs_of_lines(marks).reduce(f64::max))?;
            Some(Series {
                name: &guide.label,
                pen: guide.pen,
                path: vec![(left, guide.at), (right, guide.at)],
            })
        }
        _ => None,
    }
}

fn xs_of_lines(marks: &[Mark]) -> impl Iterator<Item = f64> {
    let points = marks.iter().flat_map(|mark| match mark {
        Mark::Line { path, .. } => path.as_slice(),
        _ => &[],
    });
    points.map(|&(x, _)| x)
}

fn style(axis: &Axis) -> NumberStyle {
    match axis.scale {
        Scale::Percent | Scale::LogPercent => NumberStyle::Percent(1),
        Scale::Number | Scale::Names(_) => NumberStyle::Decimals(2),
    }
}

fn line(pen: Pen) -> ChartLine {
    let style = PenStyle::of(pen);
    let width = if is_yardstick(pen) {
        YARDSTICK_WIDTH
    } else {
        RESULT_WIDTH
    };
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
        Scale::Number | Scale::Names(_) => {
            native.set_num_format("[>=1000]#,##0;[<=-1000]-#,##0;General")
        }
    };
    if let Some(from) = axis.from.filter(|end| end.is_finite()) {
        native.set_min(from);
    }
    if let Some(to) = axis.to.filter(|end| end.is_finite()) {
        native.set_max(to);
    }
}
