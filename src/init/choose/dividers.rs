//! Samples, arms and folds that their labels give away, or else their names.

use super::plan::{Plan, Samples};
use crate::dataset::stage::{Stage, stage};
use crate::init::answers::{Answers, Role};
use crate::init::column::Column;
use crate::init::evidence::groups::is_blind_to;
use crate::init::names::Words;
use crate::init::question::{Question, Subject};
use crate::spec::{Model, Treatment};

/// Words for samples in languages that a build does not know.
const TRAINING: &str = "learn learning entrenamiento entraînement entrainement apprentissage trein* addestramento \
    lern* entwicklung desarrollo eğitim ucząc* trening* trénov* träning* træning* latih 训练* 학습* обуч*";
const TESTING: &str = "prueba teste validación validação validierung validazione verifica testow* testov* walidac* validatie doğrulama uji 테스트* 测试* 验证* 검증* тест*";
const CONTROL: &str =
    "control ctrl placebo untreated kontroll* contrôle controle controllo témoin 対照* 对照*";
const TREATED: &str = "treatment treated mailed mail offer campaign contacted exposed \
    tratamiento tratamento tratado traitement traité trattamento behandlung behandelt";
const OFFER: &str = "offer offers variant promo promotion incentive";
/// A column that is only named like one of samples has no more values than this.
const MOST_UNNAMED_SAMPLES: usize = 4;
const FEWEST_FOLDS: usize = 3;

/// Moves such columns from `free` to the plan. The arms' column is given back, as they are settled with the score.
pub fn take<'a>(
    free: &mut Vec<&'a Column>,
    answers: &Answers,
    plan: &mut Plan,
) -> Option<&'a Column> {
    let arms = take_column(free, answers, Some(Role::Arms), holds_arms);
    plan.samples = take_samples(free, answers);
    if let Some(Samples {
        reference: Some(reference),
        ..
    }) = &plan.samples
    {
        plan.doubts.push(format!(
            "\"{reference}\" is taken for the training sample; check `reference`."
        ));
    }
    plan.model_by =
        take_column(free, answers, Some(Role::Models), |_| false).map(|column| column.name.clone());
    if let Some(folds) = take_column(free, answers, None, holds_folds) {
        if plan.samples.is_none() && folds.every_class.contains(&None) {
            plan.doubts.push(format!(
                "Rows with a blank \"{}\" are judged with the folds; if they are a holdout, label them so.",
                folds.name
            ));
        }
        plan.fold = Some(folds.name.clone());
    }
    arms
}

pub fn take_samples(free: &mut Vec<&Column>, answers: &Answers) -> Option<Samples> {
    let by_labels =
        |column: &Column| holds_stages(column) || holdout_beside_folds(column).is_some();
    let by_name =
        |column: &Column| column.words.is_sample() && column.classes.len() <= MOST_UNNAMED_SAMPLES;
    let column = take_column(free, answers, Some(Role::Samples), by_labels)
        .or_else(|| take_column(free, answers, None, by_name))?;
    let mut samples = Samples {
        column: column.name.clone(),
        ..Samples::default()
    };
    if let Some(holdout) = holdout_beside_folds(column) {
        samples.primary = Some(sample_name(holdout));
    } else if column
        .classes
        .iter()
        .all(|label| stage(label) != Some(Stage::Training))
        && let Some(training) = training_class(column)
    {
        samples.reference = Some(sample_name(column.label(training)));
        samples.primary = column
            .is_flag()
            .then(|| sample_name(column.label(1 - training)));
    }
    Some(samples)
}

/// The column that was given `role`, else the first of labels that `fits` and that no answer claims.
fn take_column<'a>(
    free: &mut Vec<&'a Column>,
    answers: &Answers,
    role: Option<Role>,
    fits: impl Fn(&Column) -> bool,
) -> Option<&'a Column> {
    let is_open = |name: &str| {
        answers.role_of(name).is_none()
            && !answers.names_outcome(name)
            && !answers.names_model(name)
    };
    let position = free
        .iter()
        .position(|column| role.is_some() && answers.role_of(&column.name) == role)
        .or_else(|| {
            free.iter()
                .position(|column| column.is_labels() && fits(column) && is_open(&column.name))
        })?;
    Some(free.remove(position))
}

/// A build drops the ".0" of a whole number.
fn sample_name(label: &str) -> String {
    label.strip_suffix(".0").unwrap_or(label).to_owned()
}

fn stage_in_any_language(label: &str) -> Option<Stage> {
    let words = Words::of(label);
    let training = words.has(TRAINING).then_some(Stage::Training);
    stage(label)
        .or(training)
        .or(words.has(TESTING).then_some(Stage::Test))
}

/// "New" and "old" are kinds of customer too, and "valid" is a status.
pub fn names_a_sample(label: &str) -> bool {
    let stage = stage_in_any_language(label);
    matches!(
        stage,
        Some(Stage::Training | Stage::Test | Stage::Holdout | Stage::OutOfTime)
    )
}

fn holds_stages(column: &Column) -> bool {
    let labels = || column.classes.iter();
    let stages = labels()
        .filter(|label| stage_in_any_language(label).is_some())
        .count();
    stages >= 2 && stages * 2 > column.classes.len() && labels().any(|label| names_a_sample(label))
}

/// The holdout's label, where the others number the folds.
fn holdout_beside_folds(column: &Column) -> Option<&str> {
    let is_fold = |label: &&String| {
        label.parse::<f64>().is_ok_and(|number| number >= 0.0) || Words::of(label).is_fold()
    };
    let (folds, others): (Vec<&String>, Vec<&String>) = column.classes.iter().partition(is_fold);
    let [holdout] = others[..] else {
        return None;
    };
    let is_holdout = names_a_sample(holdout) || column.words.is_fold();
    (folds.len() >= FEWEST_FOLDS && is_holdout).then_some(holdout.as_str())
}

/// None where the labels tell their order without one.
fn training_class(column: &Column) -> Option<u8> {
    let stage_of = |class: u8| stage_in_any_language(column.label(class));
    if let Some(class) = column
        .class_codes()
        .find(|&class| stage_of(class) == Some(Stage::Training))
    {
        return Some(class);
    }
    if column.holds_dates || column.class_codes().all(|class| stage_of(class).is_some()) {
        return None;
    }
    match column.evident_class().filter(|_| column.is_flag()) {
        Some(yes) if column.words.has("train") => Some(yes),
        Some(yes) if column.words.has("test holdout") => Some(1 - yes),
        _ => column
            .class_codes()
            .filter(|&class| stage_of(class).is_none())
            .max_by_key(|&class| column.class_rows[usize::from(class)]),
    }
}

fn holds_folds(column: &Column) -> bool {
    column.words.is_fold()
        || column
            .classes
            .iter()
            .all(|label| Words::of(label).is_fold())
}

/// "Case" and "control" are outcomes, so a control group needs a treated one beside it.
fn holds_arms(column: &Column) -> bool {
    let has_label = |vocabulary| {
        column
            .classes
            .iter()
            .any(|label| Words::of(label).has(vocabulary))
    };
    let by_labels = (has_label(CONTROL) && has_label("test target variant"))
        || (control_class(column).is_some() && has_label(TREATED));
    let is_named_flag = column.words.is_arm() && column.is_flag();
    by_labels || is_named_flag || (is_named_as_arms(column) && control_class(column).is_some())
}

fn is_named_as_arms(column: &Column) -> bool {
    column.words.is_arm() || column.words.has_only(OFFER)
}

fn control_class(column: &Column) -> Option<u8> {
    column.class_codes().find(|&class| {
        let words = Words::of(column.label(class));
        let is_none = words.has_only("none nothing") && is_named_as_arms(column);
        is_none
            || words.has(CONTROL)
            || words.has("holdout")
            || (words.has("no not") && words.has(TREATED))
    })
}

pub fn treatment(arms: &Column, score: &Column, answers: &Answers) -> Result<Treatment, Question> {
    if answers.role_of(&arms.name).is_none() && !is_blind_to(score, arms) {
        return Err(Question::of_role(
            arms,
            "looks like the arms of a test, but their scores differ",
        ));
    }
    if !arms.is_flag() {
        return of_several_offers(arms);
    }
    let answered = answers
        .treated
        .iter()
        .find_map(|label| arms.class_named(label));
    let marks_control = arms.words.has(CONTROL) && !arms.words.has(TREATED);
    let evident = arms
        .evident_class()
        .map(|yes| if marks_control { 1 - yes } else { yes });
    let inferred = evident.or(control_class(arms).map(|control| 1 - control));
    let Some(treated) = answered.or(inferred.filter(|_| answers.treated.is_empty())) else {
        let observation = format!(
            "it is not clear which value of \"{}\" is the treated group",
            arms.name
        );
        return Err(Question::new(Subject::Treated, observation).among_classes(arms));
    };
    Ok(Treatment {
        control: None,
        column: arms.name.clone(),
        treated: (Some(treated) != arms.evident_class()).then(|| arms.label(treated).to_owned()),
    })
}

fn of_several_offers(arms: &Column) -> Result<Treatment, Question> {
    let Some(control) = control_class(arms) else {
        let observation = format!(
            "it is not clear which value of \"{}\" ({}) is the control group",
            arms.name,
            arms.examples()
        );
        let remedy = "label that group \"control\", or take all together with --ignore COLUMN";
        return Err(Question::new(Subject::Dead(remedy), observation));
    };
    Ok(Treatment {
        column: arms.name.clone(),
        treated: None,
        control: Some(arms.label(control).to_owned()),
    })
}

/// Gives each model the offer that its name speaks of, if every one speaks of just one.
pub fn assign_offers(arms: &Column, plan: &mut Plan) {
    let control = control_class(arms);
    let offer_of = |model: &Model| {
        let name = Words::of(&model.column);
        let offers = arms.class_codes().filter(|&class| Some(class) != control);
        let mut named = offers.filter(|&class| name.mentions(&Words::of(arms.label(class))));
        let offer = named.next().filter(|_| named.next().is_none())?;
        Some(arms.label(offer).to_owned())
    };
    let Some(offers) = plan.models.iter().map(offer_of).collect::<Option<Vec<_>>>() else {
        plan.doubts.push(format!(
            "Each model is used for every offer in \"{}\". If it was made for one of them, give it that `offer`.",
            arms.name
        ));
        return;
    };
    for (model, offer) in plan.models.iter_mut().zip(offers) {
        model.offer = Some(offer);
    }
}
