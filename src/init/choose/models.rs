//! Which of the candidate scores are models, and which are their inputs.
//!
//! The candidates with the best ground are the anchors. Every other one is judged beside them.

use super::scores::Score;
use crate::diagnostic::quoted_list;
use crate::init::answers::Answers;
use crate::init::evidence::ranks::is_equal_bands;
use crate::init::names::Words;
use crate::init::question::{Question, Subject};
use crate::spec::limits;

/// A rival model has at least this share of the best anchor's Gini. Few single inputs do.
const PEER_STRENGTH: f64 = 0.7;
/// Among inputs, a column that is merely called a score needs this Gini not to be one of them.
const LEAST_GINI_AMONG_INPUTS: f64 = 0.4;

/// Why a candidate may be a model, from the weakest reason to the strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ground {
    None,
    NamedBand,
    NamedScore,
    NamedOutput,
    NamedShare,
    Calibrated,
    Proved,
}

#[derive(PartialEq)]
enum Verdict {
    Model,
    Unclear,
    Input,
}

/// The candidates, and what is known of them as a whole.
struct Field<'s, 'a> {
    scores: &'s [Score<'a>],
    /// The anchors' ground.
    ground: Ground,
    /// The best Gini of an anchor.
    strength: f64,
    has_arms: bool,
    has_inputs: bool,
    /// Whether inputs lie from 0 to 1 too, so that one of them may look calibrated.
    has_scaled_inputs: bool,
}

/// At least one model.
pub fn choose<'s, 'a>(
    scores: &'s [Score<'a>],
    has_arms: bool,
    answers: &Answers,
    doubts: &mut Vec<String>,
) -> Result<Vec<&'s Score<'a>>, Question> {
    let answered: Vec<&Score> = scores
        .iter()
        .filter(|score| answers.names_model(&score.column.name))
        .collect();
    if !answered.is_empty() {
        return Ok(answered);
    }
    let field = Field::of(scores, has_arms);
    let mut models = field.with(&Verdict::Model);
    let mut left_out = field.with(&Verdict::Unclear);
    if models.is_empty()
        || !left_out
            .iter()
            .all(|unclear| field.may_leave_out(unclear, &models))
    {
        return Err(question(scores));
    }
    left_out.extend(models.drain(limits::MODELS.min(models.len())..));
    let mut inputs = field.with(&Verdict::Input);
    inputs.retain(|score| score.is_proved || score.is_named(Words::is_score));
    left_out.extend(inputs);
    if !left_out.is_empty() {
        let names = quoted_list(left_out.iter().map(|score| score.column.name.as_str()));
        doubts.push(format!(
            "Not taken for a model: {names}. Add any that is one to `models`."
        ));
    }
    Ok(models)
}

fn ground(score: &Score, scores: &[Score]) -> Ground {
    let is_named = score.is_named(Words::is_score);
    // Two inputs may sum to 1 as well, such as the shares of men and women.
    let outdoes_it = |other: &Score| other.is_calibrated && !other.is_proved;
    let is_in_doubt = !is_named && !score.is_calibrated && scores.iter().any(outdoes_it);
    if score.is_proved && !is_in_doubt {
        Ground::Proved
    } else if score.is_calibrated {
        Ground::Calibrated
    } else if is_named && score.column.is_share() {
        Ground::NamedShare
    } else if score.is_named(Words::is_model_output) {
        Ground::NamedOutput
    } else if is_named {
        Ground::NamedScore
    } else if score.is_named(Words::is_band) && is_equal_bands(score.column) {
        Ground::NamedBand
    } else {
        Ground::None
    }
}

impl<'s, 'a> Field<'s, 'a> {
    fn of(scores: &'s [Score<'a>], has_arms: bool) -> Self {
        let grounds = scores.iter().map(|score| ground(score, scores));
        let best = grounds.max().unwrap_or(Ground::None);
        let anchors = scores.iter().filter(|score| ground(score, scores) == best);
        let mut field = Self {
            scores,
            ground: best,
            strength: anchors
                .map(|score| score.association.strength())
                .fold(0.0, f64::max),
            has_arms,
            has_inputs: false,
            has_scaled_inputs: false,
        };
        for score in scores.iter().filter(|score| !score.column.may_be_id()) {
            if ground(score, scores) == Ground::None
                && !field.is_peer(score)
                && !field.may_be_uplift(score)
            {
                field.has_inputs = true;
                field.has_scaled_inputs |= score.column.is_share();
            }
        }
        field
    }

    fn with(&self, verdict: &Verdict) -> Vec<&'s Score<'a>> {
        self.scores
            .iter()
            .filter(|score| self.judge(score) == *verdict)
            .collect()
    }

    fn judge(&self, score: &Score) -> Verdict {
        if self.is_model(score) {
            Verdict::Model
        } else if self.may_be_model(score) {
            Verdict::Unclear
        } else {
            Verdict::Input
        }
    }

    fn is_model(&self, score: &Score) -> bool {
        let ground = ground(score, self.scores);
        let is_anchor = ground == self.ground;
        let is_peer = self.is_peer(score);
        let is_named = score.is_named(Words::is_score);
        if ground == Ground::Proved || (is_named && score.association.has_too_few_rows()) {
            return true;
        }
        // A whole number under such a name may be a model's version.
        if score.is_named(Words::is_model_output) {
            return is_anchor || is_peer || !score.column.is_whole;
        }
        match ground {
            Ground::Calibrated if is_named => is_peer,
            Ground::Calibrated => {
                is_peer
                    && !self.has_scaled_inputs
                    && (score.column.is_share() || self.scores.len() == 1)
            }
            Ground::NamedShare => {
                is_anchor || (self.ground < Ground::Proved && (is_peer || !self.has_inputs))
            }
            Ground::None => self.scores.len() == 1 && self.stands_alone(score),
            _ if is_anchor => {
                !self.has_inputs || score.association.strength() >= LEAST_GINI_AMONG_INPUTS
            }
            _ => is_named && self.may_be_uplift(score),
        }
    }

    fn may_be_model(&self, score: &Score) -> bool {
        let has_the_form =
            score.column.is_share() || score.column.is_signed() || score.is_named(Words::is_score);
        let outdoes_names =
            self.ground < Ground::Calibrated && score.association.strength() > self.strength;
        let is_rival = self.is_peer(score) && (has_the_form || outdoes_names || !self.has_inputs);
        // In a table of nothing but scores, a weak one is still a score.
        let is_weak_model = score.column.is_share()
            && !score.is_proved
            && self
                .scores
                .iter()
                .all(|other| other.column.is_share() || other.column.may_be_id());
        is_rival || is_weak_model || self.may_be_uplift(score)
    }

    fn is_peer(&self, score: &Score) -> bool {
        score.association.is_real() && score.association.strength() >= PEER_STRENGTH * self.strength
    }

    /// A score of what a treatment changes need not go with the outcome at all.
    fn may_be_uplift(&self, score: &Score) -> bool {
        self.has_arms && score.column.is_signed()
    }

    /// Whether a table's only number, of which nothing else is known, is a score and not an age or an income.
    fn stands_alone(&self, score: &Score) -> bool {
        let column = score.column;
        let has_the_form = column.is_share() || column.is_signed() || is_equal_bands(column);
        let association = score.association;
        has_the_form && (association.is_real() || association.has_too_few_rows() || self.has_arms)
    }

    /// Beside a sure model, what is unclear is likely one more input.
    fn may_leave_out(&self, unclear: &Score, models: &[&Score]) -> bool {
        let is_sure = |model: &&Score| {
            model.is_proved || (model.is_calibrated && model.is_named(Words::is_score))
        };
        let is_named = |model: &&Score| model.is_named(Words::is_model_output);
        let is_plain_count = unclear.column.is_whole && !unclear.is_named(Words::is_score);
        let is_outdone = is_plain_count || unclear.association.strength() < self.strength;
        let is_anchored = models.iter().any(is_sure) || (is_outdone && models.iter().all(is_named));
        let is_like_an_input = self.has_inputs
            || is_plain_count
            || (unclear.column.is_whole && self.ground == Ground::Proved);
        is_anchored && is_like_an_input && !self.may_be_uplift(unclear)
    }
}

fn question(scores: &[Score]) -> Question {
    if scores.is_empty() {
        let remedy = "export a model's scores beside the outcome; if a column of 0 and 1 is all there is, name it with --model COLUMN";
        return Question::new(Subject::Dead(remedy), "no column could be a score");
    }
    let mut likeliest_first: Vec<&Score> = scores.iter().collect();
    likeliest_first.sort_by(|a, b| {
        let by_strength = b
            .association
            .strength()
            .total_cmp(&a.association.strength());
        ground(b, scores).cmp(&ground(a, scores)).then(by_strength)
    });
    let columns = likeliest_first.iter().map(|score| score.column);
    Question::new(Subject::Models, "it is not clear which column is the score")
        .among_columns(columns)
}
