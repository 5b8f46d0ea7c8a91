//! Faults in the decision and the protected columns.

use super::review::Review;
use crate::spec::decision::Decision;
use crate::spec::limits;
use crate::spec::top_level::Spec;

pub fn validate(spec: &Spec, review: &mut Review) {
    if let Some(decision) = &spec.decision {
        one_rule(decision, review);
        values(decision, spec, review);
        top(decision, spec, review);
    }
    for (index, protected) in spec.protected.iter().enumerate() {
        if spec.protected[..index]
            .iter()
            .any(|earlier| earlier.column == protected.column)
        {
            let observation = format!("\"{}\" is listed twice", protected.column);
            review.fault(&format!("protected.{index}"), &observation, "list it once");
        }
    }
}

fn one_rule(decision: &Decision, review: &mut Review) {
    let given = [
        decision.cutoff.is_some(),
        decision.depth.is_some(),
        decision.costs.is_some(),
        decision.top.is_some(),
    ];
    if given.into_iter().filter(|&is_given| is_given).count() != 1 {
        review.fault(
            "decision",
            "a decision needs exactly one rule",
            "give one of `cutoff`, `depth`, `costs` and `top`",
        );
    }
}

fn values(decision: &Decision, spec: &Spec, review: &mut Review) {
    if let Some(cutoff) = decision.cutoff {
        if spec
            .models_of_all_sources()
            .any(|model| model.is_probability())
        {
            let wanted = "a probability from 0 to 1, such as 0.2 or 20%";
            review.number(
                "decision.cutoff",
                cutoff.0,
                (0.0..=1.0).contains(&cutoff.0),
                wanted,
            );
        } else {
            review.finite("decision.cutoff", cutoff.0, "a finite score");
        }
    }
    if let Some(depth) = decision.depth {
        review.depth("decision.depth", depth);
    }
    if let Some(costs) = decision.costs {
        for (key, cost) in [("miss", costs.miss), ("false_alarm", costs.false_alarm)] {
            let is_usable = cost > 0.0 && cost <= limits::LARGEST_WEIGHT;
            review.number(
                &format!("decision.costs.{key}"),
                cost,
                is_usable,
                "a cost above 0",
            );
        }
    }
}

fn top(decision: &Decision, spec: &Spec, review: &mut Review) {
    match (decision.top, decision.per) {
        (None, None) => {}
        (None, Some(_)) => review.fault("decision.per", "only `top` has a span", "remove `per`"),
        (Some(0), _) => review.fault(
            "decision.top",
            "the top 0 flags nothing",
            "give a number from 1",
        ),
        (Some(_), None) => review.fault(
            "decision.top",
            "`top` needs its span",
            "add `per: day`, `week` or `month`",
        ),
        (Some(_), Some(_)) if spec.period.is_none() => review.fault(
            "decision.per",
            "the rows have no date",
            "name the column of dates as `period`",
        ),
        (Some(_), Some(_)) => {}
    }
}
