//! Puts the choices from several tables together into one spec.

use super::choose::{Choice, Labelling, is_whole, labelling};
use super::names::Words;
use super::yaml::scalar;
use crate::diagnostic::{Diagnostic, Place, quoted_list};
use crate::read::Profile;
use crate::spec::{Join, Model, Outcome, Source, Spec, Unmatched};

/// Outcomes that are sorted, within one or two samples, change no more often than this.
const MOST_CHANGES_IF_SORTED: usize = 3;

/// A file or a sheet, and what it offers.
pub struct Offer<'a> {
    /// As the user named it.
    pub file: String,
    /// As the spec will name it.
    pub path: String,
    pub choice: Choice<'a>,
}

/// A spec, and what its user should check in it.
pub struct Composition {
    pub spec: Spec,
    pub doubts: Vec<String>,
}

pub fn compose(offers: &[Offer]) -> Result<Composition, Diagnostic> {
    let lead = offers.iter().find(|offer| offer.choice.is_whole());
    let lead = lead
        .or_else(|| offers.iter().find(|offer| !offer.choice.scores.is_empty()))
        .ok_or_else(|| ask_for_score(&offers[0]))?;
    let has_scores = |offer: &&Offer| !offer.choice.scores.is_empty();
    // If the scores come without outcomes, a file without scores may hold them.
    let lookup = offers.iter().find(|offer| {
        !has_scores(offer) && lead.choice.outcome.is_none() && shared_key(lead, offer).is_some()
    });
    if let Some(idle) = offers.iter().find(|offer| {
        !has_scores(offer) && lookup.is_none_or(|lookup| !std::ptr::eq(lookup, *offer))
    }) {
        return Err(ask_for_score(idle));
    }

    let mut doubts = Vec::new();
    let outcome = match (lead.choice.outcome, lookup) {
        (Some(column), _) => outcome_of(column, lead, &mut doubts),
        (None, Some(lookup)) => match lookup.choice.outcome {
            Some(column) => outcome_of(column, lead, &mut doubts),
            None if lookup.choice.outcome_candidates.is_empty() => Outcome {
                column: "responded".to_owned(),
                ..Outcome::default()
            },
            None => return Err(ask_for_outcome(lookup, lead)),
        },
        (None, None) => return Err(ask_for_outcome(lead, lead)),
    };
    let scored: Vec<&Offer> = offers.iter().filter(has_scores).collect();
    let in_all = |column: Option<&Profile>| {
        Some(column?.name.clone()).filter(|name| {
            scored
                .iter()
                .all(|offer| offer.choice.column(name).is_some())
        })
    };
    let mut spec = Spec {
        outcome: Some(outcome),
        id: in_all(lead.choice.id),
        weight: in_all(lead.choice.weight),
        ..Spec::default()
    };
    doubts.extend(spec.weight.as_ref().map(|name| {
        format!("\"{name}\" is taken for sampling weights; remove `weight` if it is not.")
    }));

    let file_per_model = scored.len() > 1
        && scored
            .iter()
            .all(|offer| offer.choice.preview.sheet.is_none() && has_same_rows(lead, offer));
    if !file_per_model {
        spec.models = models_of(lead);
    }
    for offer in &scored {
        let mut source = source_of(offer, lead, &spec, lookup, &mut doubts);
        if file_per_model {
            let stem = source.sample_name().to_owned();
            let name = |model: &Model| {
                if offer.choice.scores.len() == 1 {
                    stem.clone()
                } else {
                    format!("{stem} {}", model.column)
                }
            };
            source.models = models_of(offer)
                .into_iter()
                .map(|model| Model {
                    name: Some(name(&model)),
                    ..model
                })
                .collect();
            source.name = Some("all".to_owned());
        } else if spec
            .sources
            .iter()
            .any(|other| other.sample_name() == source.sample_name())
            && source.sheet.is_none()
        {
            source.name = Some(source.path.clone());
        }
        spec.sources.push(source);
    }
    Ok(Composition { spec, doubts })
}

fn models_of(offer: &Offer) -> Vec<Model> {
    offer
        .choice
        .scores
        .iter()
        .map(|score| Model {
            column: score.name.clone(),
            ..Model::default()
        })
        .collect()
}

fn outcome_of(column: &Profile, scored: &Offer, doubts: &mut Vec<String>) -> Outcome {
    let mut outcome = Outcome {
        column: column.name.clone(),
        ..Outcome::default()
    };
    match labelling(column, &scored.choice.scores) {
        Labelling::Evident => {}
        Labelling::Positive(label) => outcome.positive = Some(label.to_owned()),
        Labelling::Negative(label) => outcome.negative = Some(label.to_owned()),
        Labelling::Guessed(label) => {
            doubts.push(format!(
                "\"{label}\" is taken as positive because it is the rarer label; check `positive`."
            ));
            outcome.positive = Some(label.to_owned());
        }
    }
    outcome
}

fn source_of(
    offer: &Offer,
    lead: &Offer,
    spec: &Spec,
    lookup: Option<&Offer>,
    doubts: &mut Vec<String>,
) -> Source {
    let choice = &offer.choice;
    let mut source = Source {
        path: offer.path.clone(),
        sheet: choice.preview.sheet.clone(),
        header: choice.preview.headerless.then_some(false),
        split_by: choice.sample.map(|column| column.name.clone()),
        join: lookup
            .and_then(|lookup| join_of(offer, lookup, doubts))
            .into_iter()
            .collect(),
        ..Source::default()
    };
    let general = spec
        .outcome
        .as_ref()
        .and_then(|outcome| choice.column(&outcome.column));
    let is_blank = |column: &Profile| {
        column.classes.is_empty() && !column.class_of_row.is_empty() && choice.preview.complete
    };
    if source.join.is_empty() && general.is_none_or(is_blank) {
        source.outcome = choice
            .outcome
            .map(|column| outcome_of(column, offer, doubts));
        source.unlabelled = source.outcome.is_none();
    }
    if spec
        .models
        .iter()
        .any(|model| choice.column(&model.column).is_none())
    {
        source.models = models_of(offer);
        if let ([own], [general]) = (&mut source.models[..], &lead.choice.scores[..]) {
            doubts.push(format!(
                "\"{}\" in {} is taken for the same model as \"{}\".",
                own.column, offer.file, general.name
            ));
            own.name = Some(general.name.clone());
        }
    }
    source
}

fn join_of(offer: &Offer, lookup: &Offer, doubts: &mut Vec<String>) -> Option<Join> {
    let on = shared_key(offer, lookup)?.name.clone();
    let lists_responders = lookup
        .choice
        .outcome
        .is_none_or(|column| column.classes.len() == 1 && lookup.choice.preview.complete);
    let (unmatched, fate) = if lists_responders {
        (Unmatched::Negative, "count as negative")
    } else {
        (Unmatched::Exclude, "are left out")
    };
    doubts.push(format!(
        "Rows that {} does not list {fate}; check `unmatched`.",
        lookup.file
    ));
    Some(Join {
        path: lookup.path.clone(),
        on,
        unmatched: Some(unmatched),
        sheet: lookup.choice.preview.sheet.clone(),
        ..Join::default()
    })
}

fn shared_key<'a>(offer: &Offer<'a>, lookup: &Offer) -> Option<&'a Profile> {
    let keys = offer.choice.preview.columns.iter().filter(|column| {
        is_whole(column)
            && lookup
                .choice
                .column(&column.name)
                .is_some_and(|other| other.unique)
    });
    keys.min_by_key(|column| !Words::of(&column.name).is_id())
}

/// Whether two files look like scores for the same rows, because their outcomes agree in an order that is not sorted.
fn has_same_rows(a: &Offer, b: &Offer) -> bool {
    let (Some(x), Some(y)) = (a.choice.outcome, b.choice.outcome) else {
        return false;
    };
    let length = if a.choice.preview.complete {
        usize::MAX
    } else {
        x.class_of_row.len().min(y.class_of_row.len())
    };
    let changes = x
        .class_of_row
        .windows(2)
        .filter(|pair| pair[0] != pair[1])
        .count();
    changes > MOST_CHANGES_IF_SORTED
        && x.class_of_row
            .iter()
            .take(length)
            .eq(y.class_of_row.iter().take(length))
}

fn names<'a>(columns: impl IntoIterator<Item = &'a Profile>) -> String {
    quoted_list(columns.into_iter().map(|column| column.name.as_str()))
}

fn ask(offer: &Offer, observation: String, outcome: &str, score: &str) -> Diagnostic {
    let path = scalar(&offer.path);
    let outcome = scalar(outcome);
    let score = scalar(score);
    let source = if offer.choice.preview.headerless {
        format!("{{path: {path}, header: false}}")
    } else {
        path
    };
    let remedy = format!(
        "write the spec by hand, with the right column:\nsources: [{source}]\noutcome: {outcome}\nmodels: [{score}]"
    );
    Diagnostic::new(observation)
        .at(Place::file(&offer.file))
        .remedy(remedy)
}

fn ask_for_score(offer: &Offer) -> Diagnostic {
    let choice = &offer.choice;
    let observation = match &choice.score_candidates[..] {
        [] => format!(
            "no column looks like a score; the columns are {}",
            names(&choice.preview.columns)
        ),
        candidates => {
            format!(
                "it is not clear which column is the score; it may be {}",
                names(candidates.iter().copied())
            )
        }
    };
    ask(
        offer,
        observation,
        choice.outcome.map_or("COLUMN", |column| &column.name),
        "COLUMN",
    )
}

fn ask_for_outcome(offer: &Offer, scored: &Offer) -> Diagnostic {
    let choice = &offer.choice;
    let candidates = names(choice.outcome_candidates.iter().copied());
    let observation = match (choice.predicted_classes.is_empty(), candidates.is_empty()) {
        (true, true) => {
            format!(
                "no column has two values, as an outcome does; the columns are {}",
                names(&choice.preview.columns)
            )
        }
        (true, false) => {
            format!("it is not clear which column is the outcome; it may be {candidates}")
        }
        (false, none) => format!(
            "no observed outcome was found: {} is the model's own prediction, and a report needs what really happened{}",
            names(choice.predicted_classes.iter().copied()),
            if none {
                String::new()
            } else {
                format!("; other columns of two values are {candidates}")
            },
        ),
    };
    ask(offer, observation, "COLUMN", &scored.choice.scores[0].name)
}
