//! Puts the plans of several tables together into one spec.

use super::evidence::groups::are_same_rows;
use super::parts::{Part, Parts};
use crate::spec::{Model, Source, Spec};

/// A spec, and what its user should check in it.
pub struct Composition {
    pub spec: Spec,
    pub doubts: Vec<String>,
}

pub fn compose(parts: &Parts) -> Composition {
    let lead = &parts.all[parts.lead];
    let plan = &lead.plan;
    let in_all = |name: &Option<String>| {
        let is_in = |name: &str, part: &Part| part.table.column(name).is_some();
        name.clone()
            .filter(|name| parts.all.iter().all(|part| is_in(name, part)))
    };
    // A line of counts has no id, and only rows with outcomes need an amount.
    let id = parts.all.iter().find_map(|part| part.plan.id.clone());
    let id = id.filter(|id| {
        parts
            .all
            .iter()
            .all(|part| part.plan.counts.is_some() || part.table.column(id).is_some())
    });
    let amount = plan.amount.clone().filter(|amount| {
        parts.all.iter().all(|part| {
            let is_joined = part.has_responder_list() && part.plan.amount == plan.amount;
            part.unlabelled || is_joined || part.table.column(amount).is_some()
        })
    });
    let mut spec = Spec {
        outcome: lead.outcome().cloned(),
        treatment: plan.treatment.clone(),
        id,
        weight: in_all(&plan.weight),
        amount,
        period: in_all(&plan.period),
        fold: in_all(&plan.fold),
        ..Spec::default()
    };
    if let ([_], Some(samples)) = (&parts.all[..], &plan.samples) {
        spec.reference.clone_from(&samples.reference);
        spec.primary.clone_from(&samples.primary);
    }
    let has_same_rows =
        |part: &Part| are_same_rows(&lead.outcomes, &part.outcomes) && part.plan.model_by.is_none();
    let is_model_each = parts.all.len() > 1 && parts.all.iter().all(has_same_rows);
    if !is_model_each {
        spec.models.clone_from(&plan.models);
    }

    let mut doubts = Vec::new();
    for part in &parts.all {
        doubts.extend(part.plan.doubts.iter().cloned());
        if !part.table.complete {
            let (rows, file) = (part.table.rows, part.table.shown());
            doubts.push(format!("Only the first {rows} rows of {file} were weighed; look for samples, arms or models further down."));
        }
        let mut source = source_of(part, lead);
        if is_model_each {
            make_it_a_model(&mut source, part);
        } else {
            source.models = own_models(part, lead, &mut doubts);
            let is_namesake = |other: &Source| other.sample_name() == source.sample_name();
            if source.sheet.is_none() && spec.sources.iter().any(is_namesake) {
                source.name = Some(source.path.clone());
            }
        }
        spec.sources.push(source);
    }
    doubts.dedup();
    Composition { spec, doubts }
}

fn source_of(part: &Part, lead: &Part) -> Source {
    let plan = &part.plan;
    let outcome_column = |part: &Part| part.outcome().map(|outcome| outcome.column.clone());
    Source {
        path: part.table.path.clone(),
        sheet: part.table.sheet.clone(),
        header: part.table.headerless.then_some(false),
        split_by: plan.samples.as_ref().map(|samples| samples.column.clone()),
        model_by: plan.model_by.clone(),
        counts: plan.counts.clone(),
        join: part.join.iter().cloned().collect(),
        unlabelled: part.unlabelled,
        outcome: part
            .outcome()
            .cloned()
            .filter(|_| outcome_column(part) != outcome_column(lead)),
        ..Source::default()
    }
}

/// Tables with the same rows are one sample, and their models go by the tables' names.
fn make_it_a_model(source: &mut Source, part: &Part) {
    let title = source
        .sheet
        .clone()
        .unwrap_or_else(|| source.sample_name().to_owned());
    source.models.clone_from(&part.plan.models);
    let has_several = source.models.len() > 1;
    for model in &mut source.models {
        model.name = Some(if has_several {
            format!("{title} {}", model.column)
        } else {
            title.clone()
        });
    }
    source.name = Some("all".to_owned());
}

/// Empty if the spec's models hold for this part too.
fn own_models(part: &Part, lead: &Part, doubts: &mut Vec<String>) -> Vec<Model> {
    let general = &lead.plan.models;
    let mut own = part.plan.models.clone();
    if own
        .iter()
        .map(Model::name)
        .eq(general.iter().map(Model::name))
    {
        return Vec::new();
    }
    if let ([own], [general]) = (&mut own[..], &general[..]) {
        let file = part.table.shown();
        doubts.push(format!(
            "\"{}\" in {file} is taken for the same model as \"{}\".",
            own.column,
            general.name()
        ));
        own.name = Some(general.name().to_owned());
    }
    own
}
