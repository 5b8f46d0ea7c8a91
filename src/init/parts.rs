//! What each of several tables is: scores with outcomes, scores without, a lookup, or a sheet of something else.

use super::answers::Answers;
use super::choose::{self, Plan};
use super::lookup::Joined;
use super::mailing_list;
use super::question::{Question, Subject};
use super::table::Table;
use crate::spec::{Join, Outcome, Repeats, Unmatched};

/// A table that makes a source.
pub struct Part<'a> {
    pub table: &'a Table,
    pub plan: Plan,
    pub join: Option<Join>,
    pub unlabelled: bool,
    /// Each row's class, to tell whether two parts hold the same rows.
    pub outcomes: Vec<Option<u8>>,
}

pub struct Parts<'a> {
    pub all: Vec<Part<'a>>,
    /// The index of the part whose choices hold for the spec.
    pub lead: usize,
}

/// A table's own plan, and the table that it looks its outcomes up in.
struct Attempt<'a> {
    part: Result<Part<'a>, Question>,
    lookup: Option<&'a Table>,
}

pub fn sort_out<'a>(tables: &'a [Table], answers: &Answers) -> Result<Parts<'a>, Question> {
    let alone: Vec<Result<Plan, Question>> = tables
        .iter()
        .map(|table| choose::choose(table, answers))
        .collect();
    let lookups: Vec<&Table> = tables
        .iter()
        .zip(&alone)
        .filter(|(_, plan)| plan.is_err())
        .map(|(table, _)| table)
        .collect();
    let attempts: Vec<Attempt> = tables
        .iter()
        .zip(alone)
        .map(|(table, plan)| attempt(table, plan, &lookups, answers))
        .collect();
    let lead = lead(&attempts)?;
    let lead_table = lead.table;
    let lead_plan = lead.plan.clone();
    let lookups: Vec<&Table> = attempts
        .iter()
        .filter(|attempt| attempt.part.is_ok())
        .filter_map(|attempt| attempt.lookup)
        .collect();

    let mut parts = Parts {
        all: Vec::new(),
        lead: 0,
    };
    for (table, attempt) in tables.iter().zip(attempts) {
        if std::ptr::eq(table, lead_table) {
            parts.lead = parts.all.len();
            parts.all.push(attempt.part?);
        } else if !lookups.iter().any(|lookup| std::ptr::eq(*lookup, table)) {
            parts.all.extend(follow(
                table,
                attempt.part,
                lead_table,
                &lead_plan,
                answers,
            )?);
        }
    }
    Ok(parts)
}

/// A table that a lookup fits is judged with it, since a flag of its own may be a mere input.
fn attempt<'a>(
    table: &'a Table,
    alone: Result<Plan, Question>,
    lookups: &[&'a Table],
    answers: &Answers,
) -> Attempt<'a> {
    let mut question = None;
    let has_numbers = table
        .columns
        .iter()
        .any(|column| column.is_measure() && !column.words.is_id());
    let counts_positives = alone.as_ref().is_ok_and(|plan| plan.outcome.is_none());
    let others = lookups
        .iter()
        .filter(|lookup| has_numbers && !counts_positives && !std::ptr::eq(**lookup, table));
    for joined in others.filter_map(|lookup| Joined::new(table, lookup)) {
        let known = joined
            .listing()
            .filter(|_| answers.outcomes.is_empty())
            .and_then(|outcome| mailing_list::plan(table, outcome));
        match known.map_or_else(|| choose::choose(&joined.table, answers), Ok) {
            Ok(plan) => {
                if let Some(join) = plan
                    .outcome
                    .as_ref()
                    .and_then(|outcome| joined.join(outcome))
                {
                    return Attempt {
                        part: Ok(joined_part(table, &joined, plan, join)),
                        lookup: Some(joined.lookup),
                    };
                }
            }
            Err(open) => question = question.or(Some(open)),
        }
    }
    let part = match (alone, question) {
        (_, Some(question)) | (Err(question), None) => Err(question),
        (Ok(plan), None) => Ok(Part::new(table, table, plan)),
    };
    Attempt { part, lookup: None }
}

fn joined_part<'a>(table: &'a Table, joined: &Joined, mut plan: Plan, mut join: Join) -> Part<'a> {
    let lists_responders = join.unmatched == Some(Unmatched::Negative);
    if lists_responders && let Some(amount) = joined.amount() {
        plan.amount = Some(amount);
        join.repeats = Some(Repeats::Sum);
    }
    let fate = if lists_responders {
        "count as negative"
    } else {
        "are left out"
    };
    plan.doubts.push(format!(
        "Rows that are not in {} {fate}; check `unmatched`.",
        joined.lookup.shown()
    ));
    Part {
        join: Some(join),
        ..Part::new(table, &joined.table, plan)
    }
}

impl<'a> Part<'a> {
    /// Whether a joined file lists its responders.
    pub fn has_responder_list(&self) -> bool {
        self.join
            .as_ref()
            .is_some_and(|join| join.unmatched == Some(Unmatched::Negative))
    }

    /// None unless a column of its files holds it.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.plan
            .outcome
            .as_ref()
            .filter(|_| !self.unlabelled && !self.has_responder_list())
    }

    fn new(table: &'a Table, with_outcome: &Table, plan: Plan) -> Self {
        let outcome = plan
            .outcome
            .as_ref()
            .and_then(|outcome| with_outcome.column(&outcome.column));
        Self {
            table,
            outcomes: outcome
                .map(|column| column.every_class.clone())
                .unwrap_or_default(),
            plan,
            join: None,
            unlabelled: false,
        }
    }
}

/// The first table of rows that has a plan. A table of counts leads only where no other comes near one.
fn lead<'p, 'a>(attempts: &'p [Attempt<'a>]) -> Result<&'p Part<'a>, Question> {
    let parts = || {
        attempts
            .iter()
            .filter_map(|attempt| attempt.part.as_ref().ok())
    };
    if let Some(part) = parts().find(|part| part.plan.outcome.is_some()) {
        return Ok(part);
    }
    let questions = attempts
        .iter()
        .filter_map(|attempt| attempt.part.as_ref().err());
    let nearest = questions.rev().max_by_key(|question| progress(question));
    match nearest {
        Some(question) if parts().next().is_none() || progress(question) > Progress::Outcome => {
            Err(question.clone())
        }
        _ => Ok(parts()
            .next()
            .expect("a table has either a plan or a question")),
    }
}

/// How near a table came to a plan.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Nowhere,
    Outcome,
    Scores,
    Details,
}

fn progress(question: &Question) -> Progress {
    match question.subject {
        _ if question.candidates().is_empty() => Progress::Nowhere,
        Subject::Outcome => Progress::Outcome,
        Subject::Models => Progress::Scores,
        _ => Progress::Details,
    }
}

/// Whether a table has nothing that could be an outcome, or the user has named the one in `lead` instead.
fn lacks_outcome(question: &Question, lead: &Table, plan: &Plan, answers: &Answers) -> bool {
    let is_answered = lead
        .columns
        .iter()
        .any(|column| answers.names_outcome(&column.name));
    // A list with only two of the bands has a score that looks like a flag.
    let is_score = |name: &String| plan.models.iter().any(|model| model.column == *name);
    let has_none = question
        .candidates()
        .iter()
        .all(|candidate| is_score(&candidate.name));
    question.subject == Subject::Outcome && (has_none || is_answered)
}

/// Another table beside the leading one. None for a sheet that holds something else.
fn follow<'a>(
    table: &'a Table,
    own: Result<Part<'a>, Question>,
    lead: &Table,
    plan: &Plan,
    answers: &Answers,
) -> Result<Option<Part<'a>>, Question> {
    let is_sheet = table.sheet.is_some();
    let has_scores = plan
        .models
        .iter()
        .all(|model| table.column(&model.column).is_some());
    let is_joined = own.as_ref().is_ok_and(|part| part.join.is_some());
    if has_scores
        && plan.outcome.is_none()
        && own
            .as_ref()
            .is_err_and(|question| lacks_outcome(question, lead, plan, answers))
    {
        let list = Plan {
            models: plan.models.clone(),
            id: choose::id(table, answers),
            ..Plan::default()
        };
        // A sheet without ids is more likely another summary.
        if list.id.is_some() || !is_sheet {
            return Ok(Some(Part {
                unlabelled: true,
                ..Part::new(table, table, list)
            }));
        }
    }
    if !has_scores || is_joined || plan.outcome.is_none() {
        return match own {
            Ok(part) if is_sheet && part.plan.outcome.is_none() && plan.outcome.is_some() => {
                Ok(None)
            }
            Err(question) if is_sheet && progress(&question) < Progress::Details => Ok(None),
            own => own.map(Some),
        };
    }
    let outcome = plan
        .outcome
        .as_ref()
        .and_then(|outcome| table.column(&outcome.column));
    let has_outcome =
        outcome.is_some_and(|column| !column.classes.is_empty() || column.every_class.is_empty());
    let has_new_flag = table
        .columns
        .iter()
        .any(|column| column.is_flag() && lead.column(&column.name).is_none());
    if !has_outcome && has_new_flag {
        return own.map(Some);
    }
    // A summary by decile has the score's column too.
    if is_sheet && !has_outcome && own.is_ok_and(|part| part.plan.outcome.is_none()) {
        return Ok(None);
    }
    let in_table = |samples: &choose::Samples| {
        table
            .column(&samples.column)
            .is_some_and(|column| !column.classes.is_empty())
    };
    let plan = Plan {
        samples: plan
            .samples
            .clone()
            .filter(in_table)
            .or_else(|| choose::samples(table, answers)),
        doubts: Vec::new(),
        ..plan.clone()
    };
    Ok(Some(Part {
        unlabelled: !has_outcome,
        ..Part::new(table, table, plan)
    }))
}
