//! The built-in chart.css: templates/chart.css, filled in from the palette.

use super::class;
use crate::render::chart::{FONT_SIZE, NOTE_FONT_SIZE};
use crate::render::colour::Colour;
use crate::render::palette::{self, BarFill, MODEL_STYLES, PenStyle, is_yardstick, opacity, width};
use crate::report::chart::Pen;
use crate::report::templates::{self, Override};

/// Its path among the templates.
pub const CHART_STYLE: &str = "chart.css";

/// The charts' style as plain CSS: a user's own as it is, or else the built-in one.
pub fn chart_style(overrides: &[Override]) -> String {
    let text = templates::frame(CHART_STYLE, overrides);
    if overrides.iter().any(|own| own.path == CHART_STYLE) {
        return text;
    }
    let mut values = tera::Context::new();
    add_colours(&mut values);
    add_numbers(&mut values);
    add_pen_rules(&mut values);
    tera::Tera::one_off(&text, &values, false).expect("the built-in chart.css is sound")
}

fn add_colours(values: &mut tera::Context) {
    let colours = [
        ("paper", palette::PAPER.on_light),
        ("paper_on_dark", palette::PAPER.on_dark),
        ("text", palette::TEXT.on_light),
        ("text_on_dark", palette::TEXT.on_dark),
        ("muted_text", palette::MUTED_TEXT.on_light),
        ("muted_text_on_dark", palette::MUTED_TEXT.on_dark),
        ("rule", palette::RULE),
    ];
    for (name, colour) in colours {
        values.insert(name, &css_colour(colour));
    }
}

fn add_numbers(values: &mut tera::Context) {
    let numbers = [
        ("font_size", FONT_SIZE),
        ("note_font_size", NOTE_FONT_SIZE),
        ("line_width", width::LINE),
        ("guide_width", width::GUIDE),
        ("baseline_width", width::BASELINE),
        ("ceiling_width", width::CEILING),
        ("interval_width", width::INTERVAL),
        ("edge_width", width::EDGE),
        ("hollow_marker_width", width::HOLLOW_MARKER),
        ("grid_opacity", opacity::GRID),
        ("strip_opacity", opacity::STRIP),
        ("band_opacity", opacity::BAND),
        ("dark_bar_opacity", opacity::DARK_BAR),
    ];
    for (name, number) in numbers {
        values.insert(name, &css_number(number));
    }
    for (name, pen) in [
        ("baseline_dashes", Pen::Baseline),
        ("ceiling_dashes", Pen::Ceiling),
    ] {
        values.insert(name, &css_numbers(PenStyle::of(pen).dash.lengths()));
    }
}

fn add_pen_rules(values: &mut tera::Context) {
    let mut colours = CssRules::default();
    let mut colours_on_dark = CssRules::default();
    let mut lines = CssRules::default();
    let mut bars = CssRules::default();
    let mut stripes = CssRules::default();
    let models = (0..MODEL_STYLES).map(Pen::Model);
    for pen in models.chain([Pen::Positive, Pen::Negative, Pen::Baseline, Pen::Ceiling]) {
        let style = PenStyle::of(pen);
        colours.add("", pen, Some(format!("color: {};", style.ink.on_light)));
        bars.add(".bar", pen, bar_fill(style.bar_fill));
        stripes.add(".stripes", pen, dash_array(style.bar_stripes));
        // The template has the yardsticks' lines, and mutes them on dark as it does text.
        if !is_yardstick(pen) {
            lines.add(".line", pen, dash_array(style.dash.lengths()));
            colours_on_dark.add("", pen, Some(format!("color: {};", style.ink.on_dark)));
        }
    }
    values.insert("pen_colours", &colours.joined("\n"));
    values.insert("pen_colours_on_dark", &colours_on_dark.joined("\n  "));
    values.insert("pen_lines", &lines.joined("\n"));
    values.insert("pen_bars", &bars.joined("\n"));
    values.insert("pen_stripes", &stripes.joined("\n"));
}

/// None for the fill that every bar starts with.
fn bar_fill(fill: BarFill) -> Option<String> {
    match fill {
        BarFill::Dark => None,
        BarFill::Pale => Some(format!("fill-opacity: {};", css_number(opacity::PALE_BAR))),
        BarFill::Empty => {
            dash_array(palette::EMPTY_BAR_DASHES).map(|dashes| format!("fill: none; {dashes}"))
        }
    }
}

fn dash_array(lengths: &[f64]) -> Option<String> {
    if lengths.is_empty() {
        return None;
    }
    Some(format!("stroke-dasharray: {};", css_numbers(lengths)))
}

struct CssRule {
    selectors: Vec<String>,
    declarations: String,
}

/// CssRules for pens, in which those with the same declarations share one.
#[derive(Default)]
struct CssRules(Vec<CssRule>);

impl CssRules {
    fn add(&mut self, mark: &str, pen: Pen, declarations: Option<String>) {
        let Some(declarations) = declarations else {
            return;
        };
        let selector = format!(".chart {mark}.{}", class::of_pen(pen));
        match self
            .0
            .iter_mut()
            .find(|rule| rule.declarations == declarations)
        {
            Some(rule) => rule.selectors.push(selector),
            None => self.0.push(CssRule {
                selectors: vec![selector],
                declarations,
            }),
        }
    }

    fn joined(&self, separator: &str) -> String {
        let text =
            |rule: &CssRule| format!("{} {{ {} }}", rule.selectors.join(", "), rule.declarations);
        self.0.iter().map(text).collect::<Vec<_>>().join(separator)
    }
}

fn css_colour(colour: Colour) -> String {
    match colour {
        Colour::WHITE => "#fff".to_owned(),
        _ => colour.to_string(),
    }
}

/// Without a zero before the point.
fn css_number(number: f64) -> String {
    let text = number.to_string();
    match text.strip_prefix("0.") {
        Some(decimals) => format!(".{decimals}"),
        None => text,
    }
}

fn css_numbers(numbers: &[f64]) -> String {
    let texts: Vec<String> = numbers.iter().copied().map(css_number).collect();
    texts.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_style_is_plain_css_with_the_pens_of_0_1_0() {
        let css = chart_style(&[]);
        assert!(css.starts_with("/* Charts") && !css.contains("{{"), "{css}");
        for rule in [
            "\n.chart .m7 { color: #b3263e; }",
            "\n  .chart .m7 { color: #ff8d9a; }",
            "\n.chart .line.m1, .chart .line.negative { stroke-dasharray: 7 3; }",
            "\n.chart .bar.baseline { fill: none; stroke-dasharray: 3 1.5; }",
            "\n.chart .stripes.m4, .chart .stripes.m5 { stroke-dasharray: 4 4; }",
        ] {
            assert!(css.contains(rule), "{rule}");
        }
    }

    #[test]
    fn a_users_own_style_replaces_all_of_it_and_is_no_template() {
        let own = Override {
            path: "chart.css".to_owned(),
            shown: "house/chart.css".to_owned(),
            text: "@media print{#figure-1 .m0{color:teal}} /* {{ text }} */".to_owned(),
        };
        assert_eq!(chart_style(std::slice::from_ref(&own)), own.text);
    }
}
