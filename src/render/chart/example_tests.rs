//! Every chart of every example, at every size.

use std::path::Path;
use std::sync::LazyLock;

use super::geometry::{Rect, Segment, xy};
use super::label::{FONT_SIZE, LINE_HEIGHT, width_in_em};
use super::picture::{Align, Item, Picture, Role, Shape};
use super::{BASELINE_DROP, Size, lay_out};
use crate::Job;
use crate::report::chart::{Mark, Plot};
use crate::report::document::{ChartKind, Figure, Section};
use crate::report::{Texts, compose};

struct Drawn {
    name: String,
    figure: Figure,
    picture: Picture,
}

static CHARTS: LazyLock<Vec<Drawn>> = LazyLock::new(|| {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    let folders = examples
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    folders
        .filter(|path| path.is_dir())
        .flat_map(|folder| charts_of(&folder))
        .collect()
});

/// In both languages, whose labels differ in size.
fn charts_of(example: &Path) -> Vec<Drawn> {
    let report = Job::from_file(example.join("report.yaml"))
        .unwrap()
        .build()
        .unwrap();
    let mut charts = Vec::new();
    for language in ["en", "ja"] {
        let texts = Texts::load(language, &[]).unwrap();
        let document = compose(&report.analysis.results, texts).unwrap().whole;
        for figure in document.sections.iter().flat_map(Section::figures) {
            for size in [Size::Full, Size::Half, Size::Phone] {
                charts.extend(
                    lay_out(&figure.chart.plot, size)
                        .into_iter()
                        .map(|picture| Drawn {
                            name: format!("{example:?}, {language}, {}, {size:?}", figure.id),
                            figure: figure.clone(),
                            picture,
                        }),
                );
            }
        }
    }
    charts
}

fn shapes(items: &[Item]) -> Vec<(Role, &Shape)> {
    let mut found = Vec::new();
    for item in items {
        match item {
            Item::Shape(role, shape) => found.push((*role, shape)),
            Item::Group(_, members) => found.extend(shapes(members)),
        }
    }
    found
}

fn segments(picture: &Picture, wanted: Role) -> Vec<Segment> {
    let segment = |(role, shape): (Role, &Shape)| match shape {
        Shape::Path(ends) if role == wanted => Some(Segment::new(ends[0], ends[1])),
        _ => None,
    };
    shapes(&picture.items)
        .into_iter()
        .filter_map(segment)
        .collect()
}

/// Each line of text that is always visible, with its box.
fn labels(picture: &Picture) -> Vec<(Role, &str, Rect)> {
    let mut found = Vec::new();
    for (role, shape) in shapes(&picture.items) {
        if let Shape::Text {
            line,
            baseline,
            align,
        } = shape
            && role != Role::Tip
        {
            let width = width_in_em(line) * FONT_SIZE;
            let to_centre = match align {
                Align::Left => width / 2.0,
                Align::Centre => 0.0,
                Align::Right => -width / 2.0,
            };
            let centre = *baseline + xy(to_centre, -BASELINE_DROP);
            found.push((
                role,
                line.as_str(),
                Rect::around(centre, xy(width, LINE_HEIGHT)),
            ));
        }
    }
    found
}

#[test]
fn no_leader_crosses_a_label() {
    let mut leaders = 0;
    let mut crossed = Vec::new();
    for Drawn { name, picture, .. } in CHARTS.iter() {
        for leader in segments(picture, Role::Leader) {
            leaders += 1;
            for (_, text, rect) in labels(picture) {
                if rect.clip(leader).is_some() {
                    crossed.push(format!("{name}: {text}"));
                }
            }
        }
    }
    assert!(leaders > 50, "{leaders}");
    assert!(crossed.is_empty(), "{crossed:#?}");
}

#[test]
fn every_note_finds_a_place() {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    for Drawn {
        name,
        figure,
        picture,
    } in CHARTS.iter()
    {
        let Plot::Cartesian { marks, .. } = &figure.chart.plot else {
            continue;
        };
        let notes = labels(picture)
            .into_iter()
            .filter(|(role, ..)| *role == Role::Note);
        let written: String = notes.map(|(_, text, _)| squeezed(text)).collect();
        for mark in marks {
            if let Mark::Note { label, .. } | Mark::Gap { label, .. } = mark {
                assert!(written.contains(&squeezed(label)), "{name}: {label}");
            }
        }
    }
}

#[test]
fn a_roc_plot_is_square() {
    let is_roc = |chart: &&Drawn| matches!(chart.figure.kind, ChartKind::Roc | ChartKind::MeanRoc);
    let charts: Vec<&Drawn> = CHARTS.iter().filter(is_roc).collect();
    assert!(charts.len() > 30);
    for Drawn { name, picture, .. } in charts {
        // The grid's first and last lines are those of 0 and 100%.
        let grid = segments(picture, Role::Grid);
        let height = grid[0].from.distance_to(grid[grid.len() - 1].from);
        assert!((grid[0].length() - height).abs() < 0.01, "{name}");
    }
}
