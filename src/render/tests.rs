//! Every renderer on one document that holds each kind of block and mark.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use pulldown_cmark::{Event, Options, Parser};

use super::*;
use crate::report::chart::*;
use crate::report::document::*;
use crate::report::parse_notes;
use crate::spec::MarkdownCharts;

/// Markup of every format, to put wherever a user's text can go.
const MARKUP: &str = "=1+1 </svg></style><b id=x>\"&'|*a* [l](u) $x$ `c`\u{1}\n# 顧客 {{ 1 }}";

fn theme() -> Theme {
    Theme {
        print: include_str!("../../templates/report.typ").to_owned(),
        page: include_str!("../../templates/page.html").to_owned(),
        style: include_str!("../../templates/style.css").to_owned(),
        chart_style: super::chart_style(&[]),
        accent: None,
        logo: None,
    }
}

fn cited(pointer: &str, shown: &str, scale: NumberScale) -> Text {
    Text::from(CitedNumber {
        pointer: pointer.to_owned(),
        shown: shown.to_owned(),
        scale,
    })
}

fn paragraph(words: &str) -> Prose {
    vec![ProseBlock::Paragraph(vec![Inline::Text(Text::words(
        words,
    ))])]
}

pub(super) fn cutoff_headings() -> CutoffHeadings {
    CutoffHeadings {
        model: "model".to_owned(),
        sample: "a, b".to_owned(),
        figures: CutoffFigures {
            cutoff: "cut".to_owned(),
            true_positives: "tp".to_owned(),
            false_positives: "fp".to_owned(),
            gain: "gain".to_owned(),
            false_positive_rate: "fpr".to_owned(),
            share_flagged: "share".to_owned(),
            precision: "precision".to_owned(),
            lift: "lift".to_owned(),
        },
    }
}

fn table(id: &str, words: &str) -> Table {
    let text = || Text::words(words);
    let cell = |text, value| Cell {
        text,
        value,
        ..Cell::default()
    };
    let row = vec![
        cell(text(), Value::Text),
        cell(
            cited("/auc", "0.333", NumberScale::AsWritten),
            Value::Number(1.0 / 3.0, NumberStyle::Decimals(3)),
        ),
        cell(
            Text::words("−10% to 20%"),
            Value::Range {
                low: -0.1,
                high: 0.2,
                style: NumberStyle::Percent(0),
            },
        ),
        cell(Text::words("–"), Value::Missing),
    ];
    let column = |(index, heading): (usize, &str)| Column {
        heading: heading.to_owned(),
        numeric: index > 0,
    };
    Table {
        id: id.to_owned(),
        kind: TableKind::BestDepth,
        label: "Table".to_owned(),
        caption: text(),
        columns: [words, "AUC", "Interval", "KS"]
            .into_iter()
            .enumerate()
            .map(column)
            .collect(),
        rows: vec![row],
        total: None,
        note: Some(text()),
    }
}

fn figure(id: &str, words: &str, plot: Plot) -> Figure {
    Figure {
        id: id.to_owned(),
        kind: match plot {
            Plot::Cartesian { .. } => ChartKind::Gain,
            Plot::Forest { .. } => ChartKind::Segments,
        },
        label: "Figure".to_owned(),
        caption: Text::words(words),
        chart: Chart {
            description: words.to_owned(),
            plot,
        },
        reading: paragraph(words),
    }
}

/// Both kinds of plot, with every mark at `values`.
fn plots(words: &str, scale: &Scale, values: &[f64]) -> [Plot; 2] {
    let name = || words.to_owned();
    let pen = Pen::Model(0);
    let axis = || Axis {
        title: name(),
        scale: scale.clone(),
        from: None,
        to: None,
        square: false,
    };
    let points = || {
        values.iter().map(|&at| Point {
            x: at,
            y: at,
            interval: Some(Interval::new(at / 2.0, at)),
            tip: name(),
        })
    };
    let guides = || {
        values.iter().map(|&at| Guide {
            at,
            label: name(),
            pen: Pen::Baseline,
        })
    };
    let mut marks = vec![
        Mark::Bars {
            name: name(),
            pen,
            points: points().collect(),
        },
        Mark::Band {
            pen,
            path: values
                .iter()
                .map(|&at| (at, Interval::new(at / 2.0, at)))
                .collect(),
        },
        Mark::Line {
            name: name(),
            pen,
            path: values.iter().map(|&at| (at, at)).collect(),
            tips: points().collect(),
        },
        Mark::Points {
            name: name(),
            pen,
            points: points().collect(),
        },
    ];
    marks.extend(
        guides()
            .map(Mark::Horizontal)
            .chain(guides().map(Mark::Vertical)),
    );
    marks.extend(values.iter().map(|&at| Mark::Gap {
        x: at,
        from: 0.0,
        to: at,
        label: name(),
    }));
    marks.extend(values.iter().map(|&at| Mark::Note {
        pen,
        x: at,
        y: at,
        label: name(),
    }));
    let row = |point| ForestRow {
        label: name(),
        estimates: vec![Some(point)],
        remark: Some(name()),
        strong: false,
    };
    let rows = points().map(row).collect();
    let series = vec![(name(), pen)];
    [
        Plot::Cartesian {
            x: axis(),
            y: axis(),
            marks,
        },
        Plot::Forest {
            x: axis(),
            series,
            rows,
            guides: guides().collect(),
        },
    ]
}

fn document(words: &str, [cartesian, forest]: [Plot; 2]) -> Document {
    let string = || words.to_owned();
    let text = || Text::words(words);
    let first = vec![
        Block::Lead(vec![ProseBlock::Paragraph(vec![
            Inline::Text(Text::words(format!("{words} "))),
            Inline::Text(cited("/uplift", "6.7", NumberScale::Points)),
        ])]),
        Block::KeyFigures(vec![KeyFigure {
            label: string(),
            value: text().into(),
            note: text(),
        }]),
        Block::Heading(string()),
        Block::Callout(Callout {
            id: String::new(),
            tone: Tone::Warning,
            title: text(),
            body: paragraph(words),
        }),
        Block::Figures(vec![
            figure("figure-1", words, cartesian),
            figure("figure-2", words, forest),
        ]),
        Block::Table(table("table-1", words)),
    ];
    let last = vec![
        Block::Table(table("table-2", words)),
        Block::Code(format!("```\n{words}")),
        Block::AttachedResults { label: string() },
    ];
    let section = |number, blocks| Section {
        in_appendix: false,
        id: format!("part-{number}"),
        number,
        title: string(),
        blocks,
    };
    Document {
        appendix_title: "Appendix".to_owned(),
        language: "en".to_owned(),
        title: string(),
        subtitle: text(),
        classification: Some(string()),
        cover: vec![CoverField {
            label: string(),
            value: string(),
        }],
        sign_off: None,
        sections: vec![section(1, first), section(2, last)],
        contents_title: string(),
        all_cutoffs: cutoff_headings(),
    }
}

fn saying(words: &str) -> Document {
    document(
        words,
        plots(words, &Scale::Names(vec![words.to_owned(); 2]), &[0.0, 1.0]),
    )
}

fn utf8(file: &OutputFile) -> &str {
    std::str::from_utf8(&file.bytes).unwrap()
}

/// The names of the tags in a page.
fn tags(page: &str) -> std::collections::BTreeSet<&str> {
    page.split('<')
        .skip(1)
        .filter_map(|tag| tag.split([' ', '>']).next())
        .collect()
}

#[test]
fn text_adds_no_element_to_the_page() {
    let [plain, marked] =
        ["plain", MARKUP].map(|words| html(&saying(words), &theme(), b"{}").unwrap());
    assert_eq!(tags(&marked), tags(&plain));
    for closing in ["</svg>", "</style>"] {
        assert_eq!(
            marked.matches(closing).count(),
            plain.matches(closing).count()
        );
    }
    assert!(marked.contains("{{ 1 }}") && !marked.contains('\u{1}'));
}

#[test]
fn the_page_cites_numbers_and_carries_the_results() {
    let page = html(&saying("plain"), &theme(), b"{}").unwrap();
    assert!(page.contains(r#"<p>plain <data data-scale="points" value="/uplift">6.7</data></p>"#));
    assert!(page.contains(r#"<td class="n"><data value="/auc">0.333</data></td>"#));
    assert!(page.contains(
        r#"<a download="results.json" href="data:application/json;base64,eyJleGNlcnB0Ijp0cnVlfQ==">plain</a>"#
    ));
}

#[test]
fn a_broken_page_template_is_a_diagnostic() {
    let error = html(
        &saying("plain"),
        &Theme {
            page: "{{ titel }}".to_owned(),
            ..theme()
        },
        b"{}",
    )
    .unwrap_err();
    assert!(error.to_string().contains("titel"), "{error}");
}

#[test]
fn text_adds_no_structure_to_markdown() {
    for charts in [MarkdownCharts::Files, MarkdownCharts::Inline] {
        let [plain, marked] = ["plain", MARKUP].map(|words| {
            let files = markdown(&saying(words), &theme(), charts);
            assert!(files.iter().skip(1).all(
                    |chart| !tags(utf8(chart)).contains("b") && !utf8(chart).contains('\u{1}')
                ));
            let events = Parser::new_ext(
                utf8(&files[0]),
                Options::ENABLE_TABLES | Options::ENABLE_MATH,
            );
            let structure = events.filter_map(|event| match event {
                Event::Text(_) => None,
                Event::End(tag) => Some(format!("{tag:?}")),
                other => Some(format!("{:?}", std::mem::discriminant(&other))),
            });
            structure.collect::<Vec<_>>()
        });
        assert_eq!(marked, plain);
    }
}

/// Every kind of block and inline that prose has.
const NOTES: &str = "# Scope\n\n1. *one* **bold**\n   - `a|b`\n2. [two](<https://example.com/é b?c&d>)\n\n\
    > quoted\\\n> twice\n> over\n\n***\n\n7. spaced\n\n8. items <a@example.com>\n\n```\nx < y\n```\n\n|a|b|\n|:-:|-:|\n|x\\|y|2|";

/// What pulldown-cmark's own writer makes of `markdown`, with headings set below a section's.
fn reference_html(markdown: &str) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, Parser::new_ext(markdown, Options::ENABLE_TABLES));
    html.replace("h1>", "h3>").replace("<!---->", "")
}

fn with_notes(notes: &str) -> Document {
    let mut document = saying("plain");
    document.sections[0].blocks = vec![Block::Prose(parse_notes(notes))];
    document
}

#[test]
fn an_authors_notes_keep_their_structure_in_html() {
    let notes = format!("{NOTES}\n\n[titled](#summary 'a title')\n\n```sql\nselect 1\n```");
    let page = html(&with_notes(&notes), &theme(), b"{}").unwrap();
    assert!(page.contains(&reference_html(&notes)), "{page}");
}

#[test]
fn an_authors_notes_keep_their_structure_in_markdown() {
    let files = markdown(&with_notes(NOTES), &theme(), MarkdownCharts::Files);
    let written = utf8(&files[0]);
    assert!(
        reference_html(written).contains(&reference_html(NOTES)),
        "{written}"
    );
}

#[test]
fn a_csv_table_holds_all_digits_and_no_formula() {
    let files = tables(&saying("=A1,\"顧客\""));
    assert_eq!(
        files.iter().map(|file| &*file.path).collect::<Vec<_>>(),
        ["tables/01-best-depth.csv", "tables/02-best-depth.csv"]
    );
    let name = r#""'=A1,""顧客""""#;
    let expected = format!(
        "\u{feff}{name},AUC,Interval (≥),Interval (≤),KS\r\n{name},0.3333333333333333,-0.1,0.2,\r\n"
    );
    assert_eq!(utf8(&files[0]), expected);
}

#[test]
fn a_workbook_holds_numbers_and_no_formula() {
    let bytes = workbook(&saying("=A1")).unwrap();
    assert!(bytes == workbook(&saying("=A1")).unwrap());
    let mut book = Xlsx::new(Cursor::new(bytes)).unwrap();
    assert_eq!(
        book.sheet_names(),
        ["=A1", "Figure =A1", "Table =A1", "=A1 2"]
    );
    for name in book.sheet_names() {
        assert_eq!(
            book.worksheet_formula(&name).unwrap().used_cells().count(),
            0
        );
    }
    let sheet = book.worksheet_range("Table =A1").unwrap();
    let expected = [
        Data::String("=A1".to_owned()),
        Data::Float(1.0 / 3.0),
        Data::Float(-0.1),
        Data::Float(0.2),
        Data::Empty,
    ];
    assert_eq!(sheet.rows().nth(2).unwrap()[..5], expected);
    assert!(workbook(&saying(&MARKUP.repeat(1000))).is_ok());
}

#[test]
fn any_values_give_a_chart_that_stays_in_its_frame() {
    let awkward: [&[f64]; 6] = [
        &[],
        &[0.0, 0.0],
        &[f64::NAN],
        &[f64::NEG_INFINITY, 0.5, f64::INFINITY],
        &[f64::MIN, f64::MAX],
        &[5e-324, 1e-310],
    ];
    for scale in [
        Scale::Percent,
        Scale::LogPercent,
        Scale::Number,
        Scale::Names(Vec::new()),
    ] {
        for values in awkward {
            let document = document("plain", plots("plain", &scale, values));
            assert!(workbook(&document).is_ok());
            for chart in &markdown(&document, &theme(), MarkdownCharts::Files)[1..] {
                let (_, shapes) = utf8(chart).split_once("</style>").unwrap();
                let tokens = shapes.split(|c: char| !c.is_ascii_digit() && c != '.');
                assert!(
                    !shapes.contains("NaN") && !shapes.contains("inf"),
                    "{scale:?} {values:?}: {shapes}"
                );
                assert!(
                    tokens
                        .filter_map(|token| token.parse::<f64>().ok())
                        .all(|n| n < 800.0),
                    "{scale:?} {values:?}: {shapes}"
                );
            }
        }
    }
}

#[test]
fn a_long_forest_is_parted_into_panels_that_lose_no_row() {
    let [cartesian, _] = plots("plain", &Scale::Number, &[]);
    let [_, forest] = plots("group", &Scale::Number, &[0.5; 100]);
    let files = markdown(
        &document("plain", [cartesian, forest]),
        &theme(),
        MarkdownCharts::Files,
    );
    assert_eq!(files.last().unwrap().path, "charts/figure-2-segments-4.svg");
    assert_eq!(
        files
            .iter()
            .map(|file| utf8(file).matches(r#"class="label remark""#).count())
            .sum::<usize>(),
        100
    );
}
