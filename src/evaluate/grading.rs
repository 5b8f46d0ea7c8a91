//! The figures of a model's rating grades.

use super::scope::Scope;
use crate::measure::grade_power::{self, GradePower};
use crate::measure::grades::{self, Exposure, Grade, Inversion};
use crate::ranking::{Ranking, Selection};
use crate::results::GradeShare;

#[derive(Default)]
pub struct Graded {
    pub grades: Vec<Grade>,
    pub inversions: Vec<Inversion>,
    pub power: Option<GradePower>,
    /// Of all grades together.
    pub jeffreys_p: Option<f64>,
}

pub fn measured(scope: &Scope) -> Graded {
    let whole = &scope.ranked.ranking;
    let probability = scope.ranked.model.is_probability();
    let parts = parts(scope);
    if parts.is_empty() {
        return Graded::default();
    }
    let part_of = |grade: &Grade| {
        parts
            .iter()
            .find(|(name, _)| **name == grade.grade)
            .map(|(_, part)| part)
    };
    let mut grades = grades::grades(
        parts.iter().map(|(name, part)| (*name, part)),
        whole,
        probability,
        scope.settings.z,
    );
    let rows: Vec<_> = grades
        .iter()
        .filter_map(part_of)
        .map(Ranking::total)
        .collect();
    if let Some(amounts) = &scope.table.exposure {
        let exposure = Exposure::measurer(amounts, scope.weighing, whole);
        for grade in &mut grades {
            grade.exposure = part_of(grade).map(&exposure);
        }
    }
    Graded {
        inversions: grades::inversions(&grades, &rows, scope.settings.confidence),
        power: power(scope, &grades, &rows),
        jeffreys_p: (probability && !whole.is_empty()).then(|| grades::jeffreys_p(whole, whole)),
        grades,
    }
}

/// On the rows that have a grade. `rows` are those of each of `grades`, of which a blank one is the last.
fn power(scope: &Scope, grades: &[Grade], rows: &[Selection]) -> Option<GradePower> {
    let whole = &scope.ranked.ranking;
    if !grades.last()?.grade.is_empty() {
        return grade_power::of(rows, whole);
    }
    let column = scope.ranked.grade.as_ref()?;
    let has_grade = |row: usize| !column.names[usize::from(column.codes[row])].is_empty();
    let graded = whole.filter(scope.weighing, has_grade);
    grade_power::of(&rows[..rows.len() - 1], &graded)
}

/// For a sample without outcomes.
pub fn shares(scope: &Scope) -> Vec<GradeShare> {
    let whole = &scope.ranked.ranking;
    let parts = parts(scope);
    let grades = grades::grades(
        parts.iter().map(|(name, part)| (*name, part)),
        whole,
        false,
        scope.settings.z,
    );
    let share = |grade: Grade| GradeShare {
        grade: grade.grade,
        rows: grade.rows,
        share: grade.share,
    };
    grades.into_iter().map(share).collect()
}

fn parts<'a>(scope: &Scope<'a>) -> Vec<(&'a String, Ranking)> {
    match &scope.ranked.grade {
        Some(column) => scope.ranked.ranking.split_by(column, scope.weighing),
        None => Vec::new(),
    }
}
