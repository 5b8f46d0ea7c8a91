//! Runs and paragraphs in DrawingML.

use crate::render::chart::width_in_em;
use crate::render::escape::markup;
use crate::render::flow::{Passage, Run};
use crate::render::office::{Frame, emu, hex};

/// In points.
const INDENT: f64 = 20.0;
const SMALLEST_FONT: u8 = 9;
/// The height of a line, and the room after a paragraph, in em.
const LINE_HEIGHT: f64 = 1.25;
const PARAGRAPH_GAP: f64 = 0.5;

/// `properties` is an `a:pPr` element, or empty. Without a `font_size` in points, the placeholder's holds.
pub fn paragraph(properties: &str, runs: &[Run], font_size: Option<f64>) -> String {
    let size = font_size
        .map(|points| format!(r#" sz="{}""#, (100.0 * points).round().max(100.0)))
        .unwrap_or_default();
    let runs: String = runs.iter().map(|one| run(one, &size)).collect();
    format!("<a:p>{properties}{runs}<a:endParaRPr{size}/></a:p>")
}

fn run(run: &Run, size: &str) -> String {
    if run.text == Run::LINE_BREAK {
        return "<a:br/>".to_owned();
    }
    let bold = if run.bold { r#" b="1""# } else { "" };
    let italic = if run.italic { r#" i="1""# } else { "" };
    let colour = run.colour.map(|colour| {
        format!(
            r#"<a:solidFill><a:srgbClr val="{}"/></a:solidFill>"#,
            hex(colour)
        )
    });
    format!(
        "<a:r><a:rPr{size}{bold}{italic}>{}</a:rPr><a:t>{}</a:t></a:r>",
        colour.unwrap_or_default(),
        markup(&run.text)
    )
}

pub fn paragraphs(passages: &[Passage], font_size: Option<f64>) -> String {
    let gap = (100.0 * PARAGRAPH_GAP * font_size.unwrap_or(SMALLEST_FONT.into())).round();
    let spacing = format!(r#"<a:spcAft><a:spcPts val="{gap}"/></a:spcAft>"#);
    let plain = format!("<a:pPr>{spacing}</a:pPr>");
    let bullet = format!(
        r#"<a:pPr marL="{0}" indent="-{0}">{spacing}<a:buChar char="•"/></a:pPr>"#,
        emu(INDENT)
    );
    let line = |line: Line| {
        paragraph(
            if line.is_item { &bullet } else { &plain },
            &line.runs,
            font_size,
        )
    };
    lines(passages, false).into_iter().map(line).collect()
}

/// The largest size, up to `usual`, at which `passages` fit `frame`. A slide does not shrink its text until it is edited.
pub fn fitting_size(passages: &[Passage], frame: Frame, usual: u8) -> f64 {
    let widths: Vec<f64> = lines(passages, false)
        .iter()
        .map(|line| line.runs.iter().map(|run| width_in_em(&run.text)).sum())
        .collect();
    let height = |size: f64| -> f64 {
        let room = (frame.width - INDENT) / size;
        let in_em: f64 = widths
            .iter()
            .map(|width| (width / room).ceil() * LINE_HEIGHT + PARAGRAPH_GAP)
            .sum();
        (in_em - PARAGRAPH_GAP) * size
    };
    let mut sizes = (SMALLEST_FONT..=usual).rev().map(f64::from);
    sizes
        .find(|&size| height(size) <= frame.height)
        .unwrap_or(SMALLEST_FONT.into())
}

/// One paragraph of a slide, where prose has no depth.
struct Line {
    runs: Vec<Run>,
    is_item: bool,
}

fn lines(passages: &[Passage], is_item: bool) -> Vec<Line> {
    let line = |runs: Vec<Run>| Line { runs, is_item };
    let of_passage = |passage: &Passage| match passage {
        Passage::Paragraph { runs } | Passage::Heading { runs } => vec![line(runs.clone())],
        Passage::List { items, .. } => items.iter().flat_map(|item| lines(item, true)).collect(),
        Passage::Quote { passages } => lines(passages, is_item),
        Passage::Code { code } => code
            .lines()
            .map(|text| line(vec![Run::plain(text)]))
            .collect(),
        Passage::Table { grid } => grid
            .rows
            .iter()
            .map(|row| line(row.join(&Run::plain("  "))))
            .collect(),
        Passage::Rule => Vec::new(),
    };
    passages.iter().flat_map(of_passage).collect()
}
