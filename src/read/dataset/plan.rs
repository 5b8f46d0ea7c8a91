//! The columns that a source needs, and the file that supplies each.

use crate::diagnostic::{Diagnostic, Error, Result, nearest, quoted_list};
use crate::read::columns::Kind;
use crate::read::file::header::{Header, is_number};
use crate::spec::{SpecFile, Unmatched};

/// What a column is for. An index counts the source's models, the spec's segments or the source's joins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Outcome,
    Score(usize),
    Grade(usize),
    Sample,
    CountedRows,
    CountedPositives,
    CountedModel,
    Id,
    Weight,
    Amount,
    Cluster,
    Treatment,
    Period,
    Fold,
    Segment(usize),
    /// A join's key in the source, and in the joined file.
    Key(usize),
    JoinedKey(usize),
}

#[derive(Debug, Clone)]
pub struct Need<'a> {
    pub role: Role,
    pub name: &'a str,
    pub kind: Kind,
    /// Where the spec names it.
    pub key: String,
    optional: bool,
}

pub fn needs(file: &SpecFile, index: usize) -> Vec<Need<'_>> {
    let (spec, source) = (&file.spec, &file.spec.sources[index]);
    let own = format!("sources.{index}.");
    let mut needs = Vec::new();
    let mut add = |role, name, kind, key: String, optional| {
        if let Some(name) = name {
            needs.push(Need {
                role,
                name,
                kind,
                key,
                optional,
            });
        }
    };
    if let Some(outcome) = spec.outcome_of(source) {
        let kind = if outcome.at_least.is_some() {
            Kind::Numbers
        } else {
            Kind::Labels
        };
        let key = format!(
            "{}outcome.column",
            if source.outcome.is_some() { &own } else { "" }
        );
        add(
            Role::Outcome,
            Some(outcome.column.as_str()),
            kind,
            key,
            false,
        );
    }
    for (n, model) in spec.models_of(source).iter().enumerate() {
        let key = format!(
            "{}models.{n}",
            if source.models.is_empty() { "" } else { &own }
        );
        add(
            Role::Score(n),
            Some(&model.column),
            Kind::Numbers,
            format!("{key}.column"),
            false,
        );
        add(
            Role::Grade(n),
            model.grade.as_deref(),
            Kind::Labels,
            format!("{key}.grade"),
            source.unlabelled,
        );
    }
    add(
        Role::Sample,
        source.split_by.as_deref(),
        Kind::Labels,
        format!("{own}split_by"),
        false,
    );
    if let Some(counts) = &source.counts {
        let positives = counts.positives.as_deref().filter(|_| !source.unlabelled);
        add(
            Role::CountedRows,
            Some(&counts.rows),
            Kind::Numbers,
            format!("{own}counts.rows"),
            false,
        );
        add(
            Role::CountedPositives,
            positives,
            Kind::Numbers,
            format!("{own}counts.positives"),
            false,
        );
        add(
            Role::CountedModel,
            counts.model.as_deref(),
            Kind::Labels,
            format!("{own}counts.model"),
            false,
        );
    }
    for (n, join) in source.join.iter().enumerate() {
        add(
            Role::Key(n),
            Some(&join.on),
            Kind::Keys,
            format!("{own}join.{n}.on"),
            false,
        );
        add(
            Role::JoinedKey(n),
            Some(&join.on),
            Kind::Keys,
            format!("{own}join.{n}.on"),
            false,
        );
    }
    add(
        Role::Id,
        spec.id.as_deref(),
        Kind::Keys,
        "id".into(),
        source.counts.is_some(),
    );
    add(
        Role::Weight,
        spec.weight.as_deref(),
        Kind::Numbers,
        "weight".into(),
        source.unlabelled,
    );
    add(
        Role::Period,
        spec.period.as_deref(),
        Kind::Dates,
        "period".into(),
        source.unlabelled,
    );
    add(
        Role::Fold,
        spec.fold.as_deref(),
        Kind::Labels,
        "fold".into(),
        source.unlabelled,
    );
    for (n, segment) in spec.segments.iter().enumerate() {
        add(
            Role::Segment(n),
            Some(segment),
            Kind::Labels,
            format!("segments.{n}"),
            source.unlabelled,
        );
    }
    if !source.unlabelled {
        let treatment = spec
            .treatment
            .as_ref()
            .map(|treatment| treatment.column.as_str());
        add(
            Role::Amount,
            spec.amount.as_deref(),
            Kind::Numbers,
            "amount".into(),
            false,
        );
        add(
            Role::Cluster,
            spec.cluster.as_deref(),
            Kind::Keys,
            "cluster".into(),
            false,
        );
        add(
            Role::Treatment,
            treatment,
            Kind::Labels,
            "treatment.column".into(),
            false,
        );
    }
    needs
}

/// For the source's file and then each joined one, the needs that it supplies and their columns.
pub type Plan<'a> = Vec<Vec<(Need<'a>, usize)>>;

pub fn assign<'a>(
    file: &SpecFile,
    index: usize,
    needs: Vec<Need<'a>>,
    headers: &[&Header],
) -> Result<Plan<'a>> {
    let joins = &file.spec.sources[index].join;
    let mut plan: Plan = vec![Vec::new(); headers.len()];
    let mut missing = Vec::new();
    let mut faults = Vec::new();
    for need in needs {
        let searched = match need.role {
            Role::Key(_) => 0..1,
            Role::JoinedKey(join) => join + 1..join + 2,
            _ => 0..headers.len(),
        };
        let found = searched
            .clone()
            .map(|n| (n, headers[n].find(need.name)))
            .find(|(_, columns)| !columns.is_empty());
        match found {
            Some((n, columns)) if columns.len() == 1 => plan[n].push((need, columns[0])),
            Some((n, columns)) => faults.push(repeated(&need, headers[n], &columns)),
            None if need.optional => {}
            None => missing.push((need, searched)),
        }
    }
    let lists_responders =
        (0..joins.len()).any(|n| is_responder_list(joins[n].unmatched, &plan[n + 1]));
    for (need, searched) in missing {
        let headers = &headers[searched];
        // A near miss is a slip in the name, and not a list without outcomes.
        let similar = || {
            headers[1..]
                .iter()
                .any(|header| nearest(need.name, header.names.iter().map(String::as_str)).is_some())
        };
        if need.role != Role::Outcome || !lists_responders || similar() {
            faults.push(absent(&need, headers).at(file.place(&need.key)));
        }
    }
    Error::check(faults).map(|()| plan)
}

/// Whether being in a joined file can say that a row is positive.
pub fn is_responder_list(unmatched: Option<Unmatched>, supplied: &[(Need, usize)]) -> bool {
    unmatched == Some(Unmatched::Negative)
        && supplied
            .iter()
            .all(|(need, _)| matches!(need.role, Role::JoinedKey(_) | Role::Amount))
}

fn repeated(need: &Need, header: &Header, columns: &[usize]) -> Diagnostic {
    let numbers: Vec<String> = columns
        .iter()
        .map(|column| (column + 1).to_string())
        .collect();
    Diagnostic::new(format!(
        "\"{}\" is the name of columns {}",
        need.name,
        numbers.join(" and ")
    ))
    .at(header.place.clone())
    .remedy("give them different headers; in a workbook, `range` can leave one out")
}

fn absent(need: &Need, headers: &[&Header]) -> Diagnostic {
    let names = headers
        .iter()
        .flat_map(|header| &header.names)
        .map(String::as_str)
        .filter(|name| !name.is_empty());
    let is_numbered = headers[0].names == Header::numbered(headers[0].names.len());
    let remedy = match (headers.iter().find_map(|header| header.hint.clone()), nearest(need.name, names.clone())) {
        (Some(hint), _) => format!("{hint}; its columns read as {}", quoted_list(names)),
        _ if is_numbered => format!("without a header, columns go by number, from 1 to {}", headers[0].names.len()),
        (None, Some(name)) => format!("did you mean \"{name}\"?"),
        _ if names.clone().filter(|name| is_number(name)).count() * 2 >= names.clone().count() => {
            "if the file has no header, add `header: false` to the source, and name columns by number".to_owned()
        }
        (None, None) => format!("choose from {}", quoted_list(names)),
    };
    let files: Vec<&str> = headers
        .iter()
        .map(|header| header.place.file.as_str())
        .collect();
    Diagnostic::new(format!(
        "there is no column \"{}\" in {}",
        need.name,
        files.join(" or ")
    ))
    .remedy(remedy)
}
