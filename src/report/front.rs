//! What stands around the sections: the title, the cover block and the sign-off lines.

use super::at::at;
use super::document::{CoverField, Document, Section, Table, TableKind, Text};
use super::format::Style::*;
use super::format::{plain, show};
use super::sections;
use super::words::vars;
use super::writer::{Writer, about};

pub fn document(writer: &Writer, sections: Vec<Section>) -> Document {
    let spec = writer.spec;
    Document {
        language: spec.language.clone(),
        title: title(writer),
        subtitle: subtitle(writer),
        classification: spec.document.classification.as_deref().map(one_line),
        cover: cover(writer),
        sign_off: sign_off(writer),
        contents_title: writer.label("front.contents"),
        appendix_title: writer.label("front.appendix"),
        sections,
        all_cutoffs: sections::all_cutoffs_headings(writer),
    }
}

fn one_line(text: &str) -> String {
    Text::from(text).plain()
}

fn title(writer: &Writer) -> String {
    match &writer.spec.title {
        Some(title) => one_line(title),
        None => {
            let variables = vars![campaign = writer.spec.campaign.is_some()];
            writer.text("front.title", variables).plain()
        }
    }
}

fn subtitle(writer: &Writer) -> Text {
    let lead = &writer.lead;
    let spec = writer.spec;
    if spec.classes().is_some() {
        let variables = vars![
            model = spec.models[0].name(),
            sample = &lead.sample,
            count = show!(lead.rows, Count),
            classes = writer.list(spec.model_names()),
        ];
        return writer.text("classes.subtitle", variables);
    }
    if let Some(offers) = &writer.results.offers {
        let variables = vars![
            offers = writer.list(offers.effects.iter().map(|effect| &effect.offer)),
            models = writer.list(spec.model_names()),
            sample = &offers.sample,
        ];
        return writer.text("offers.subtitle", variables);
    }
    let sources = spec.sources.iter().zip(&writer.results.sources);
    let labelled: Vec<_> = sources.filter(|(source, _)| !source.unlabelled).collect();
    let lead_source = labelled
        .iter()
        .find(|(source, _)| source.name.as_ref() == Some(&lead.sample))
        .or(labelled.last());
    let outcome = lead_source.and_then(|(source, _)| spec.outcome_of(source));
    // With weights, the size of the control group is no count of rows.
    let control = match at!(lead.uplift).some() {
        Some(uplift) if !lead.weighted => Some(show!(uplift.all.control, RoundedCount)),
        _ => None,
    };
    let variables = vars![
        models = writer.list(spec.model_names()),
        count = show!(lead.rows, Count),
        true_rate = show!(lead.true_rate, ExactPercent),
        control = control,
        outcome = outcome.map(|outcome| &outcome.column),
        listed_in = lead_source
            .and_then(|(source, _)| source.responder_list())
            .map(|join| join.sheet.as_ref().unwrap_or(&join.path)),
        label = lead_source.and_then(|(_, reading)| reading.positive.as_ref()),
        at_least = outcome
            .and_then(|outcome| outcome.at_least)
            .map(|least| plain(least, Exact)),
    ];
    writer.text("front.subtitle", [about(lead), variables].concat())
}

fn cover(writer: &Writer) -> Vec<CoverField> {
    let given = &writer.spec.document;
    let fields = [
        ("front.model", &given.model),
        ("front.version", &given.version),
        ("front.owner", &given.owner),
        ("front.author", &given.author),
        ("front.date", &given.date),
        ("front.reference", &given.reference),
        ("front.purpose", &given.purpose),
    ];
    let field = |(key, value): (&str, &Option<String>)| {
        value.as_ref().map(|value| CoverField {
            label: writer.label(key),
            value: one_line(value),
        })
    };
    fields.into_iter().filter_map(field).collect()
}

fn sign_off(writer: &Writer) -> Option<Table> {
    let roles = &writer.spec.document.sign_off;
    if roles.is_empty() {
        return None;
    }
    let caption = writer.text("front.sign_off", vars![]);
    let mut table = writer
        .table(TableKind::SignOff, caption, roles)
        .name("role", |role| role)
        .text("name", |_| Text::default())
        .text("signature", |_| Text::default())
        .text("date", |_| Text::default())
        .build();
    table.id = "sign-off".to_owned();
    Some(table)
}
