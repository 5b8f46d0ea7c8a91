//! What every section writes with: the results, the words, and the phrases that recur.

use super::at::{At, at};
use super::chart::Pen;
use super::contrast::apart;
use super::document::{Block, Callout, Cell, KeyFigure, Prose, TableKind, Text, Tone, Value};
use super::format::Style::{self, *};
use super::format::show;
use super::table::TableOf;
use super::withheld::Withheld;
use super::words::{Variables, Words, name_of, vars};
use crate::measure::depth::Depth;
use crate::measure::interval::Estimate;
use crate::results::{Evaluation, Headline, ListRole, Results, Stability, Verdict};
use crate::spec::{SectionId, Spec};

/// One model on one sample, with its place in the results.
pub type EvaluationAt<'a> = At<'a, Evaluation>;

pub struct Writer<'a> {
    pub results: At<'a, Results>,
    pub spec: &'a Spec,
    pub words: &'a Words,
    /// Each model on the sample that the report speaks of.
    pub focus: Vec<EvaluationAt<'a>>,
    /// Those of them that have both classes.
    pub ranked: Vec<EvaluationAt<'a>>,
    pub lead: EvaluationAt<'a>,
    pub withheld: Withheld,
    models: Vec<&'a str>,
}

impl<'a> Writer<'a> {
    pub fn new(results: &'a Results, words: &'a Words) -> Self {
        let root = At::root(results);
        let evaluations = at!(root.evaluations);
        let focus: Vec<EvaluationAt> = results
            .focus
            .iter()
            .map(|&index| evaluations.item(index))
            .collect();
        let ranked = focus
            .iter()
            .filter(|subject| subject.is_ranked())
            .cloned()
            .collect();
        Self {
            results: root,
            spec: &results.spec,
            words,
            focus,
            ranked,
            lead: evaluations.item(results.lead),
            withheld: Withheld::of(results),
            models: results.spec.model_names(),
        }
    }

    pub fn evaluations(&self) -> Vec<EvaluationAt<'a>> {
        let results = &self.results;
        at!(results.evaluations).items()
    }

    pub fn many_models(&self) -> bool {
        self.models.len() > 1
    }

    pub fn many_samples(&self) -> bool {
        self.results.samples.len() > 1
    }

    pub fn is_lead(&self, subject: &EvaluationAt) -> bool {
        subject.pointer == self.lead.pointer
    }

    /// The first model, which is taken to be the one in use.
    pub fn in_use(&self) -> &EvaluationAt<'a> {
        &self.focus[0]
    }

    /// None unless the models are for different offers.
    pub fn offer_of(&self, model: &str) -> Option<&'a String> {
        self.spec.model(model)?.offer.as_ref()
    }

    /// The lead, if it has both classes.
    pub fn ranked_lead(&self) -> Option<&EvaluationAt<'a>> {
        self.ranked.iter().find(|subject| self.is_lead(subject))
    }

    /// Whether page one rates the models, as it does for a validator.
    pub fn is_validation(&self) -> bool {
        !self.results.assessments.is_empty()
    }

    /// A validator asks about the model in use, and other readers about the best one.
    pub fn marked_on_gain_chart(&self) -> Option<&EvaluationAt<'a>> {
        let in_use =
            Some(self.in_use()).filter(|subject| self.is_validation() && subject.is_ranked());
        in_use.or(self.ranked_lead())
    }

    /// False where the spec's `sections` leave the summary out.
    pub fn has_summary(&self) -> bool {
        self.spec
            .sections
            .as_ref()
            .is_none_or(|chosen| chosen.contains(&SectionId::Summary))
    }

    /// Whether page one has the chart of this headline, which its own section then leaves out.
    pub fn page_one_shows(&self, headline: Headline) -> bool {
        self.has_summary() && self.results.headline == headline
    }

    pub fn evaluation(&self, index: usize) -> EvaluationAt<'a> {
        let results = &self.results;
        at!(results.evaluations).item(index)
    }

    /// A model's AUC on the reference, as `before`, and on the sample, as `after`. Either may have no outcomes.
    pub fn auc_change(&self, line: &Stability) -> Variables {
        let find =
            |sample: &str| Some(self.evaluation(self.results.evaluation(&line.model, sample)?));
        let before = find(&line.reference);
        let after = find(&line.sample);
        let area = |subject: &Option<EvaluationAt>| subject.as_ref()?.auc.value;
        let style = if line.verdict == Verdict::Unclear {
            Statistic
        } else {
            apart(area(&before), area(&after), Statistic)
        };
        vars![
            before = before.map(|subject| show!(subject.auc.value, style)),
            after = after.map(|subject| show!(subject.auc.value, style))
        ]
    }

    /// Sentences as one text; None if there are none.
    pub fn sentences(&self, items: Vec<Text>) -> Option<Text> {
        (!items.is_empty()).then(|| self.text("common.sentences", vars![items = items]))
    }

    /// Each with the texts `KEY` and `KEY_note`. One that could not be computed is left out.
    pub fn key_figures<const N: usize>(
        &self,
        figures: [(&str, Cell); N],
        variables: &Variables,
    ) -> Vec<KeyFigure> {
        let known = figures.into_iter().filter(|(_, value)| !value.is_missing());
        let worded = |(key, value): (&str, Cell)| KeyFigure {
            label: self.text(key, variables.clone()).plain(),
            value,
            note: self.text(&format!("{key}_note"), variables.clone()),
        };
        known.map(worded).collect()
    }

    pub fn bullets(&self, items: Vec<Text>) -> Prose {
        self.prose("common.bullets", vars![items = items])
    }

    pub fn pen(&self, model: &str) -> Pen {
        let index = self.models.iter().position(|name| *name == model);
        Pen::Model(index.unwrap_or(0))
    }

    /// The model's name, with its sample where the models in focus do not share one.
    pub fn name(&self, subject: &EvaluationAt) -> String {
        if self.focus_is_all_on(&subject.sample) {
            Text::from(subject.model.as_str()).plain()
        } else {
            self.text("common.model_and_sample", about(subject)).plain()
        }
    }

    /// The sample that all models in focus are measured on, if they share one and there are others.
    pub fn shared_sample(&self) -> Option<&'a String> {
        let sample = &self.lead.value.sample;
        (self.many_samples() && self.focus_is_all_on(sample)).then_some(sample)
    }

    fn focus_is_all_on(&self, sample: &str) -> bool {
        self.focus.iter().all(|other| other.sample == sample)
    }

    pub fn text(&self, key: &str, variables: Variables) -> Text {
        self.words.text(key, variables)
    }

    pub fn label(&self, key: &str) -> String {
        self.words.label(key)
    }

    pub fn prose(&self, key: &str, variables: Variables) -> Prose {
        self.words.prose(key, variables)
    }

    pub fn paragraph(&self, key: &str, variables: Variables) -> Block {
        Block::Prose(self.prose(key, variables))
    }

    pub fn heading(&self, key: &str, variables: Variables) -> Block {
        Block::Heading(self.text(key, variables).plain())
    }

    /// The texts `KEY_title` and `KEY`, as a box that explains a measure.
    pub fn explanation(&self, key: &str, variables: Variables) -> Block {
        let title = self.text(&format!("{key}_title"), vars![]);
        Block::Callout(Callout {
            id: format!("about-{}", key.split('.').next().unwrap_or(key)),
            tone: Tone::Explanation,
            title,
            body: self.prose(key, variables),
        })
    }

    /// A caption, followed by the model and the sample where the report has several.
    pub fn caption(&self, key: &str, subject: Option<&EvaluationAt>) -> Text {
        let model = match subject {
            Some(subject) if self.many_models() => Some(&subject.model),
            _ => None,
        };
        let sample = match subject {
            Some(subject) if self.many_samples() => Some(&subject.sample),
            _ => self.shared_sample(),
        };
        // Where a list is the population, the campaign's figures are that list's.
        let list = self
            .lead
            .list
            .as_ref()
            .filter(|list| list.role == ListRole::Population && key.starts_with("campaign"));
        self.caption_naming(
            self.text(key, vars![]),
            model,
            list.map(|list| &list.sample).or(sample),
        )
    }

    /// A caption, followed by whichever of a model and a sample is given.
    pub fn caption_naming(
        &self,
        caption: Text,
        model: Option<&String>,
        sample: Option<&String>,
    ) -> Text {
        self.text(
            "common.caption",
            vars![caption = caption, model = model, sample = sample],
        )
    }

    pub fn table<'t, R>(
        &'t self,
        kind: TableKind,
        caption: Text,
        records: &'t [R],
    ) -> TableOf<'t, R> {
        TableOf::new(self.words, &self.withheld, kind, caption, records)
    }

    /// Adds the model column where there are several.
    pub fn by_model<'t, R>(
        &self,
        table: TableOf<'t, R>,
        subject: impl Fn(&R) -> &EvaluationAt<'a>,
    ) -> TableOf<'t, R> {
        table.when(self.many_models(), |table| {
            table.text("model", |record| Text::words(self.name(subject(record))))
        })
    }

    /// Starts a table with the model and the sample, each where there are several.
    pub fn by_model_and_sample<'t, R>(
        &self,
        table: TableOf<'t, R>,
        names: impl Fn(&R) -> (&String, &String),
    ) -> TableOf<'t, R> {
        let table = table.when(self.many_samples(), |table| {
            table.name("sample", |record| names(record).1)
        });
        table.when(
            self.many_models() || !self.many_samples(),
            |table| match self.spec.classes() {
                Some(_) => table.name("class", |record| names(record).0),
                None => table.name("model", |record| names(record).0),
            },
        )
    }

    /// The names in quotes, joined as in "a, b and c"; None if there are none.
    pub fn list(&self, items: impl IntoIterator<Item = impl AsRef<str>>) -> Option<Text> {
        let items: Vec<Text> = items
            .into_iter()
            .map(|item| self.text("common.name", vars![name = item.as_ref()]))
            .collect();
        (!items.is_empty()).then(|| self.text("common.list", vars![items = items]))
    }

    pub fn range(&self, low: Cell, high: Cell) -> Cell {
        let Value::Number(from, style) = low.value else {
            return Cell::missing();
        };
        let Value::Number(to, _) = high.value else {
            return Cell::missing();
        };
        Cell {
            text: self.text("common.range", vars![low = low, high = high]),
            value: Value::Range {
                low: from,
                high: to,
                style,
            },
            ..Cell::default()
        }
    }

    pub fn interval(&self, estimate: At<Estimate>, style: Style) -> Cell {
        self.range(show!(estimate.low, style), show!(estimate.high, style))
    }

    /// A group's name, with words for a blank one.
    pub fn group_name(&self, name: &str) -> Text {
        if name.is_empty() {
            self.text("common.blank", vars![])
        } else {
            name.into()
        }
    }

    pub fn verdict(&self, verdict: Verdict, judged: bool) -> Text {
        if judged {
            self.text(&format!("common.{}", name_of(verdict)), vars![])
        } else {
            self.text("common.too_few", vars![])
        }
    }

    /// The depth as it was asked for, or else as it came out.
    pub fn top(&self, depth: &At<Depth>) -> Cell {
        if depth.is_as_asked() {
            show!(depth.depth, ExactPercent)
        } else {
            show!(depth.share, RoughPercent)
        }
    }

    /// What a sentence about one depth can say.
    pub fn at_depth(&self, subject: &EvaluationAt, depth: &At<Depth>) -> Variables {
        let variables = vars![
            top = self.top(depth),
            selected = show!(depth.rows, RoundedCount),
            found = show!(depth.positives, RoundedCount),
            all_found = show!(subject.positives, Count),
            all_rows = show!(subject.rows, Count),
            gain = show!(depth.gain, Percent),
            lift = show!(depth.lift, Ratio),
            rate = show!(depth.rate, Percent),
            base_rate = show!(subject.base_rate, Percent),
            in_tie = depth.rule.is_some_and(|rule| rule.tied.is_some()),
            none_found = depth.positives == 0.0,
            one_in_all = subject.positives == 1,
        ];
        [about(subject), variables].concat()
    }

    /// Says what the counts of a table are, where they are not plain rows.
    pub fn weights_note(&self) -> Text {
        self.text("common.weights_note", vars![])
    }
}

/// The variables that say whom a sentence is about.
pub fn about(subject: &EvaluationAt) -> Variables {
    vars![model = &subject.model, sample = &subject.sample]
}

/// The item with the greatest `merit`; of equals, the first.
pub fn highest<T>(items: impl IntoIterator<Item = T>, merit: impl Fn(&T) -> f64) -> Option<T> {
    items.into_iter().reduce(|best, item| {
        if merit(&item) > merit(&best) {
            item
        } else {
            best
        }
    })
}
