//! What stands around the sections: the title, the cover block and the sign-off lines.

use super::at::at;
use super::document::{Document, Labels, Section, Table, Text};
use super::format::Style::*;
use super::format::show;
use super::words::vars;
use super::writer::{Writer, about};

pub fn document(writer: &Writer, sections: Vec<Section>) -> Document {
    let (spec, control) = (writer.spec, &writer.spec.document);
    let line = |text: &String| Text::from(text.as_str()).0;
    let cover = [
        ("model", &control.model),
        ("version", &control.version),
        ("owner", &control.owner),
        ("author", &control.author),
        ("date", &control.date),
        ("reference", &control.reference),
        ("purpose", &control.purpose),
    ];
    let cover = cover.into_iter().filter_map(|(field, value)| {
        Some((
            writer.label(&format!("front.{field}")),
            line(value.as_ref()?),
        ))
    });
    Document {
        language: spec.language.clone(),
        title: spec.title.as_ref().map_or_else(
            || {
                writer
                    .text("front.title", vars![campaign = spec.campaign.is_some()])
                    .plain()
            },
            line,
        ),
        subtitle: subtitle(writer),
        classification: control.classification.as_ref().map(line),
        cover: cover.collect(),
        sign_off: (!control.sign_off.is_empty()).then(|| sign_off(writer)),
        sections,
        labels: Labels {
            contents: writer.label("front.contents"),
            download: writer.label("front.download"),
        },
    }
}

fn subtitle(writer: &Writer) -> Text {
    let (lead, spec) = (&writer.lead, writer.spec);
    let labelled = || {
        spec.sources
            .iter()
            .zip(&writer.results.sources)
            .filter(|(source, _)| !source.unlabelled)
    };
    let own = labelled()
        .find(|(source, _)| source.name.as_ref() == Some(&lead.sample))
        .or(labelled().next_back());
    let outcome = own.and_then(|(source, _)| spec.outcome_of(source));
    let variables = vars![
        models = writer.list(spec.model_names()),
        count = show!(lead.rows, Count),
        control = at!(lead.uplift)
            .some()
            .map(|uplift| show!(uplift.all.control, Whole))
            .filter(|_| !lead.weighted),
        outcome = outcome.map(|outcome| &outcome.column),
        label = own.and_then(|(_, reading)| reading.positive.as_ref()),
        at_least = outcome
            .and_then(|outcome| outcome.at_least)
            .map(|least| super::format::plain(least, Exact)),
    ];
    writer.text("front.subtitle", [about(lead), variables].concat())
}

fn sign_off(writer: &Writer) -> Table {
    let table = (writer.table(
        "sign-off",
        writer.text("front.sign_off", vars![]),
        &writer.spec.document.sign_off,
    ))
    .name("role", |role| role)
    .text("name", |_| Text::default())
    .text("signature", |_| Text::default())
    .text("date", |_| Text::default());
    Table {
        id: "sign-off".to_owned(),
        ..table.build()
    }
}
