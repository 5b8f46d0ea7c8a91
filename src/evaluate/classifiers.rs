//! The figures of a model of several classes.

use super::rank;
use super::settings::Settings;
use crate::dataset::Table;
use crate::measure::classes::{self, Matrix};
use crate::ranking::MassSum;
use crate::results::{ClassFigures, Classifier, Evaluation, Side};

/// The confusion matrix of one sample.
pub struct Confused {
    sample: String,
    matrix: Matrix,
}

/// For each sample that has classes. It must be called while the tables still hold their scores.
pub fn matrices(tables: &[Table]) -> Vec<Confused> {
    let samples = tables.chunk_by(|a, b| a.sample == b.sample);
    samples.filter_map(matrix).collect()
}

/// `tables` has one for each class, all of the same rows.
fn matrix(tables: &[Table]) -> Option<Confused> {
    let table = &tables[0];
    let actual = table.class.as_ref().filter(|_| table.labelled)?;
    let weighing = rank::weighing(table);
    let mut sums = vec![vec![MassSum::default(); tables.len()]; tables.len()];
    for (row, &class) in actual.iter().enumerate() {
        let probabilities = tables.iter().map(|table| table.models[0].values[row]);
        if table.status[row].is_class()
            && let Some(predicted) = classes::likeliest(probabilities)
        {
            weighing.add_row(&mut sums[usize::from(class)][predicted], row);
        }
    }
    let masses = |row: &Vec<MassSum>| row.iter().map(|sum| weighing.mass(sum)).collect();
    Some(Confused {
        sample: table.sample.clone(),
        matrix: Matrix(sums.iter().map(masses).collect()),
    })
}

pub fn figures(settings: &Settings, confused: &Confused, evaluations: &[Evaluation]) -> Classifier {
    let Confused { sample, matrix } = confused;
    let of_class = |(index, against_the_rest): (usize, &Evaluation)| ClassFigures {
        class: against_the_rest.model.clone(),
        rows: matrix.actual(index).count as u64,
        auc: against_the_rest.auc,
        recall: matrix.recall(index),
        precision: matrix.precision(index),
        predicted: matrix.0[index].iter().map(|mass| mass.weight).collect(),
    };
    let own = evaluations.iter().filter(|found| found.sample == *sample);
    let classes: Vec<ClassFigures> = own.enumerate().map(of_class).collect();
    let accuracy = matrix.accuracy(settings.z);
    let commonest_share = matrix.commonest_share();
    Classifier {
        model: settings.spec.models[0].name().to_owned(),
        sample: sample.clone(),
        rows: matrix.all().count as u64,
        accuracy: accuracy.value,
        accuracy_low: accuracy.low,
        accuracy_high: accuracy.high,
        commonest_share,
        against_commonest: commonest_share.map_or(Side::Unclear, |share| Side::of(accuracy, share)),
        macro_auc: classes::macro_auc(classes.iter().map(|class| class.auc.value)),
        classes,
    }
}
