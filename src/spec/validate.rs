//! Faults in a well-formed spec that show without the data.

use super::{
    Bins, Campaign, Check, CheckedMeasure, Direction, Model, Outcome, Share, Source, SpecFile,
    limits,
};
use crate::diagnostic::{Diagnostic, suggestion};

pub(super) fn faults(file: &SpecFile) -> Vec<Diagnostic> {
    let mut review = Review {
        file,
        faults: Vec::new(),
    };
    review.sizes();
    if review.faults.is_empty() {
        review.data();
        review.questions();
        review.presentation();
    }
    review.faults
}

struct Review<'a> {
    file: &'a SpecFile,
    faults: Vec<Diagnostic>,
}

impl Review<'_> {
    fn require(&mut self, holds: bool, path: &str, observation: &str, remedy: &str) {
        if !holds && self.faults.len() < 20 {
            self.faults.push(
                Diagnostic::new(observation)
                    .at(self.file.place(path))
                    .remedy(remedy),
            );
        }
    }

    fn number(&mut self, path: &str, value: f64, holds: bool, wanted: &str) {
        let key = path
            .rsplit('.')
            .find(|step| step.parse::<usize>().is_err())
            .unwrap_or(path);
        let observation = format!("{value} is out of range for `{key}`");
        self.require(
            holds && value.abs() < 1e100,
            path,
            &observation,
            &format!("write {wanted}"),
        );
    }

    fn depth(&mut self, path: &str, Share(depth): Share) {
        self.number(
            path,
            depth,
            depth > 0.0 && depth <= 1.0,
            "a share above 0 and up to 1, such as 0.1 or 10%",
        );
    }

    fn sizes(&mut self) {
        let spec = &self.file.spec;
        let edges = if let Bins::Edges(edges) = &spec.bins {
            edges.len()
        } else {
            0
        };
        for (key, count, limit) in [
            ("sources", spec.sources.len(), limits::SAMPLES),
            (
                "models",
                spec.model_names().len().max(spec.models.len()),
                limits::MODELS,
            ),
            ("bins", edges + 1, limits::BINS),
            ("depths", spec.depths.len(), limits::QUESTIONS),
            (
                "lift_targets",
                spec.lift_targets.as_ref().map_or(0, Vec::len),
                limits::QUESTIONS,
            ),
            ("cutoffs", spec.cutoffs.len(), limits::QUESTIONS),
            ("segments", spec.segments.len(), limits::QUESTIONS),
            ("checks", spec.checks.len(), limits::QUESTIONS),
        ] {
            let observation = format!("`{key}` has {count} entries, past the limit of {limit}");
            self.require(
                count <= limit,
                key,
                &observation,
                "list fewer, or make several reports",
            );
        }
    }

    fn data(&mut self) {
        let spec = &self.file.spec;
        self.require(
            !spec.sources.is_empty(),
            "sources",
            "the spec names no data",
            "add `sources: [scores.csv]`",
        );
        let labelled =
            spec.sources.is_empty() || spec.sources.iter().any(|source| !source.unlabelled);
        self.require(
            labelled,
            "sources",
            "every source is unlabelled",
            "add a source that has outcomes",
        );
        let told = |source: &Source| {
            source.unlabelled
                || spec.outcome_of(source).is_some()
                || source
                    .counts
                    .as_ref()
                    .is_some_and(|counts| counts.positives.is_some())
        };
        let remedy = "add `outcome: COLUMN`, naming the column that says what happened";
        self.require(
            spec.sources.iter().all(told),
            "outcome",
            "the spec names no outcome",
            remedy,
        );
        let scored = spec
            .sources
            .iter()
            .all(|source| !spec.models_of(source).is_empty());
        self.require(
            scored,
            "models",
            "the spec names no model",
            "add `models: [COLUMN]`, naming the score column",
        );
        self.columns("", spec.outcome.as_ref(), &spec.models);
        for (index, source) in spec.sources.iter().enumerate() {
            let path = format!("sources.{index}");
            self.columns(&format!("{path}."), source.outcome.as_ref(), &source.models);
            let shares_a_model = |other: &Source| {
                spec.models_of(other)
                    .iter()
                    .any(|a| spec.models_of(source).iter().any(|b| a.name() == b.name()))
            };
            let repeats = spec.sources[..index].iter().any(|other| {
                source.split_by.is_none()
                    && other.split_by.is_none()
                    && other.name == source.name
                    && shares_a_model(other)
            });
            let observation = format!(
                "two sources make the sample \"{}\" for the same model",
                source.sample_name()
            );
            self.require(
                !repeats,
                &path,
                &observation,
                "give each source its own `name`",
            );
        }
        for (index, segment) in spec.segments.iter().enumerate() {
            let observation = format!("the segment \"{segment}\" is listed twice");
            self.require(
                !spec.segments[..index].contains(segment),
                &format!("segments.{index}"),
                &observation,
                "list it once",
            );
        }
    }

    fn columns(&mut self, prefix: &str, outcome: Option<&Outcome>, models: &[Model]) {
        if let Some(outcome) = outcome {
            let path = format!("{prefix}outcome");
            let labels = outcome.positive.is_some()
                || outcome.negative.is_some()
                || outcome.others.is_some();
            let remedy = "keep either `at_least`, or `positive`, `negative` and `others`";
            self.require(
                outcome.at_least.is_none() || !labels,
                &path,
                "the outcome is both a number and a label",
                remedy,
            );
            let distinct = outcome.positive.is_none() || outcome.positive != outcome.negative;
            self.require(
                distinct,
                &path,
                "`positive` and `negative` are the same",
                "name two different values",
            );
            if let Some(threshold) = outcome.at_least {
                self.number(
                    &format!("{path}.at_least"),
                    threshold,
                    true,
                    "a finite number",
                );
            }
        }
        for (index, model) in models.iter().enumerate() {
            let path = format!("{prefix}models.{index}");
            let unique = models[..index]
                .iter()
                .all(|other| other.name() != model.name());
            self.require(
                unique,
                &path,
                &format!("two models are named \"{}\"", model.name()),
                "give each its own `name`",
            );
            self.require(
                !(model.is_probability() && model.direction() == Direction::LessLikely),
                &path,
                &format!(
                    "\"{}\" is a probability of the positive outcome, so higher cannot mean less likely",
                    model.name()
                ),
                "remove `probability`, or make the outcome that it predicts the `positive` one",
            );
        }
    }

    fn questions(&mut self) {
        let spec = &self.file.spec;
        match &spec.bins {
            &Bins::Count(count) => {
                let wanted = format!("a count from 1 to the limit of {}", limits::BINS);
                self.number(
                    "bins",
                    count.into(),
                    (1..=limits::BINS).contains(&(count as usize)),
                    &wanted,
                );
            }
            &Bins::Rows(rows) => self.number("bins.rows", rows as f64, rows > 0, "1 or more"),
            &Bins::Width(width) => self.number("bins.width", width, width > 0.0, "a width above 0"),
            Bins::Edges(edges) => {
                self.require(
                    !edges.is_empty(),
                    "bins.edges",
                    "`edges` is empty",
                    "list the scores at which bands start",
                );
                edges
                    .iter()
                    .for_each(|&edge| self.number("bins.edges", edge, true, "finite scores"));
            }
        }
        for (index, &depth) in spec.depths.iter().enumerate() {
            self.depth(&format!("depths.{index}"), depth);
        }
        self.require(
            !spec.depths.is_empty(),
            "depths",
            "`depths` is empty",
            "list at least one, or remove the key",
        );
        for (index, &lift) in spec.lift_targets.iter().flatten().enumerate() {
            self.number(
                &format!("lift_targets.{index}"),
                lift,
                lift > 0.0,
                "a lift above 0, such as 2",
            );
        }
        spec.cutoffs
            .iter()
            .for_each(|&cutoff| self.number("cutoffs", cutoff, true, "finite scores"));
        if let Some(Share(rate)) = spec.true_rate {
            self.number(
                "true_rate",
                rate,
                (1e-12..1.0).contains(&rate),
                "a share between 0 and 1, such as 0.02 or 2%",
            );
        }
        let Share(confidence) = spec.confidence;
        self.number(
            "confidence",
            confidence,
            (0.5..=0.9999).contains(&confidence),
            "a level from 0.5 to 0.9999, such as 0.95",
        );
        if let Some(campaign) = &spec.campaign {
            self.campaign(campaign);
        }
        for (index, check) in spec.checks.iter().enumerate() {
            self.check(&format!("checks.{index}"), check);
        }
    }

    fn campaign(&mut self, campaign: &Campaign) {
        self.number(
            "campaign.cost",
            campaign.cost,
            campaign.cost >= 0.0,
            "0 or more",
        );
        self.number(
            "campaign.fixed_cost",
            campaign.fixed_cost,
            campaign.fixed_cost >= 0.0,
            "0 or more",
        );
        for (key, value) in [
            ("value", campaign.value),
            ("budget", campaign.budget),
            ("population", campaign.population),
        ] {
            if let Some(value) = value {
                self.number(
                    &format!("campaign.{key}"),
                    value,
                    value > 0.0,
                    "a number above 0",
                );
            }
        }
        if let Some(currency) = &campaign.currency {
            let is_symbol = currency.chars().count() <= 12
                && !currency.contains(|c: char| {
                    c.is_ascii_digit()
                        || c.is_control()
                        || "%<=-\u{f8f0}\u{f8f1}\u{f8f2}".contains(c)
                });
            self.require(
                is_symbol,
                "campaign.currency",
                &format!("\"{currency}\" is not a currency"),
                "write a symbol or a code, such as € or CHF",
            );
        }
        self.require(
            campaign.value.is_some() || self.file.spec.amount.is_some(),
            "campaign",
            "the campaign does not say what a response is worth",
            "add `value` to it, or name an `amount` column",
        );
    }

    fn check(&mut self, path: &str, check: &Check) {
        let spec = &self.file.spec;
        let (observation, remedy) = match check.measure.needs_depth() {
            true => ("a check of lift or gain needs a depth", "add `depth: 10%`"),
            false => ("only lift and gain have a depth", "remove `depth`"),
        };
        self.require(
            check.depth.is_some() == check.measure.needs_depth(),
            path,
            observation,
            remedy,
        );
        if let Some(depth) = check.depth {
            self.depth(&format!("{path}.depth"), depth);
        }
        self.require(
            check.amber.or(check.red).is_some(),
            path,
            "the check has no limit",
            "add `amber`, `red` or both",
        );
        let at_most_one = matches!(
            check.measure,
            CheckedMeasure::Auc
                | CheckedMeasure::Gini
                | CheckedMeasure::Ks
                | CheckedMeasure::Gain
                | CheckedMeasure::Psi
        );
        for (key, limit) in [("amber", check.amber), ("red", check.red)] {
            let Some(Share(limit)) = limit else { continue };
            let wanted = if at_most_one {
                "a limit from 0 to 1, such as 0.4 or 40%"
            } else {
                "a limit of 0 or more"
            };
            self.number(
                &format!("{path}.{key}"),
                limit,
                limit >= 0.0 && (!at_most_one || limit <= 1.0),
                wanted,
            );
        }
        if let (Some(Share(amber)), Some(Share(red))) = (check.amber, check.red) {
            let (amber, red) = (check.measure.allowed(amber), check.measure.allowed(red));
            let remedy = match check.measure {
                CheckedMeasure::ObservedExpected => {
                    "give each as a distance from 1, such as `amber: 0.1, red: 0.2`"
                }
                _ => "swap them",
            };
            self.require(
                red.0 <= amber.0 && red.1 >= amber.1,
                path,
                "the red limit is stricter than the amber one",
                remedy,
            );
        }
        let names = spec.model_names();
        if let Some(model) = &check.model {
            let (observation, remedy) = (
                format!("no model is named \"{model}\""),
                suggestion(model, names.iter().copied()),
            );
            self.require(
                names.contains(&model.as_str()),
                &format!("{path}.model"),
                &observation,
                &remedy,
            );
        }
        let mut models = spec
            .sources
            .iter()
            .flat_map(|source| spec.models_of(source));
        self.require(
            check.measure != CheckedMeasure::ObservedExpected
                || models.any(|model| {
                    model.is_probability()
                        && check
                            .model
                            .as_deref()
                            .is_none_or(|name| name == model.name())
                }),
            path,
            "observed_expected needs a model whose score is a probability",
            "add `probability: true` to the model",
        );
    }

    fn presentation(&mut self) {
        let spec = &self.file.spec;
        if let Some(accent) = &spec.accent {
            let digits = accent.strip_prefix('#').filter(|digits| digits.len() == 6);
            let valid =
                digits.is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
            self.require(
                valid,
                "accent",
                &format!("\"{accent}\" is not a colour"),
                "write six hex digits in quotes, such as \"#0b5cad\"",
            );
        }
        let is_tag = !spec.language.is_empty()
            && spec
                .language
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        self.require(
            is_tag,
            "language",
            &format!("\"{}\" is not a language tag", spec.language),
            "write en or ja",
        );
        let sections = spec.sections.as_deref().unwrap_or_default();
        for (index, section) in sections.iter().enumerate() {
            self.require(
                !sections[..index].contains(section),
                &format!("sections.{index}"),
                "a section is listed twice",
                "list it once",
            );
        }
    }
}
