//! The `id` column as a group, which would print each row's id in the report.

use super::review::Review;
use crate::spec::data::Model;
use crate::spec::top_level::Spec;

pub fn validate(spec: &Spec, review: &mut Review) {
    let Some(id) = &spec.id else {
        return;
    };
    let mut refuse = |path: &str, column: Option<&String>| {
        if column == Some(id) {
            let observation =
                format!("\"{id}\" is the `id`, so its groups would name single rows in the report");
            review.fault(path, &observation, "name a column that many rows share");
        }
    };
    refuse("period", spec.period.as_ref());
    refuse("fold", spec.fold.as_ref());
    for (index, segment) in spec.segments.iter().enumerate() {
        refuse(&format!("segments.{index}"), Some(segment));
    }
    for (index, feature) in spec.features.iter().enumerate() {
        refuse(&format!("features.{index}"), Some(feature));
    }
    let mut model_lists: Vec<(String, &[Model])> = vec![("models".to_owned(), &spec.models)];
    for (index, source) in spec.sources.iter().enumerate() {
        refuse(
            &format!("sources.{index}.split_by"),
            source.split_by.as_ref(),
        );
        model_lists.push((format!("sources.{index}.models"), &source.models));
    }
    for (path, models) in model_lists {
        for (index, model) in models.iter().enumerate() {
            refuse(&format!("{path}.{index}.grade"), model.grade.as_ref());
        }
    }
}
