//! What a column's name or a label suggests. This only ever breaks a tie that the values leave.
//!
//! In a vocabulary, `word*` stands for any word that holds it, which also serves languages without spaces.

const PREDICTION: &str = "scored hat yhat fitted forecast classified pred preds predic* prédi* predik* predett* previs* \
    prévu* vorhersag* vorhergesagt* prognos* voorspel* 予測* 预测* 예측* прогноз* предсказ*";
const OBSERVED: &str = "actual actuals observed obs true gt outcome target real réel reel reale ist tatsächlich* \
    observ* beobachtet* werkelijk* ziel zielvariable cible objetivo alvo 実績* 正解* 目的変数* 实际* 真实* 실제* факт*";
/// Events that models predict. As a whole name, such a word is seldom an input.
const EVENT: &str = "y churn churned churner fraud bad responded responder response converted conversion bought \
    purchased survived died attrition exited subscribed clicked defaulted";
const USUAL_OUTCOME: &str = "truth label class resp event censor status result click visit purchase death disease \
    diagnosis claim lapse churn* default* fraud* klasse classe clase etiqueta resultado résultat ergebnis ausfall \
    ラベル* 結果* 解約* 标签*";
const FILLER: &str = "is has flag ind yn test";
const PROBABILITY: &str = "p pd pr phat prob probs proba* confidence conf propensity confian* konfidenz* \
    wahrscheinlich* kans 確率* 概率* 확률* вероятн*";
const MODEL: &str = "logit model modell modelo modèle logistic logreg lr glm gbm boosted boosting xgb xgboost lgbm \
    lightgbm catboost rf forest tree svm knn nn mlp bayes champion challenger uplift cate";
const SCORE: &str = "points pts risk margin scor* punkte puntuación puntaje punteggio pontuação スコア* 评分* 分数* 점수* балл*";
const BAND: &str =
    "grade rating band decile dezil decil décile ventile percentile bin bucket rank rang デシル*";
const LEFT_OVER: &str = "error residual loss threshold cutoff lift gain cum cumulative";
const SAMPLE: &str = "sample split set dataset partition* partind role subset stichprobe muestra échantillon partición";
const ARM: &str =
    "treatment treated treat trt arm control mailed tratamiento behandlung traitement 施策* 介入*";
const SEGMENT: &str =
    "sex gender region segment channel country state product geschlecht sexo sexe 性別* 地域*";
const AMOUNT: &str = "revenue amount sales turnover spend spent paid value total umsatz betrag importe montant 金額* 売上*";
const WEIGHT: &str = "weight weights wt wgt";
const EVENT_LABEL: &str = "bad default defaulted churn churned churner fraud positive pos event malignant poor dead \
    died spam responder responded buyer left yes true t ja oui si sí sim tak evet да はい あり 是 wahr vrai schlecht malo mauvais";
const NON_EVENT_LABEL: &str = "good no not non none nonevent nonresponder nonowner negative neg benign alive ham stayed \
    retained paid legit normal false f nein nee não nie нет いいえ なし 否 falsch faux kein keine nicht";

/// How surely a name is that of an outcome.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum OutcomeName {
    No,
    /// Inputs and predictions go by such names too.
    Usual,
    Sure,
}

/// A name as lower-case words: `yActual_2` is "y", "actual" and "2".
#[derive(Debug, Clone, Default)]
pub struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        let mut spaced = String::new();
        let mut previous = ' ';
        for character in name.chars() {
            let starts_word = previous.is_lowercase() && character.is_uppercase();
            if starts_word || previous.is_numeric() != character.is_numeric() {
                spaced.push(' ');
            }
            spaced.push(character);
            previous = character;
        }
        let words = spaced
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty());
        Self(words.map(str::to_lowercase).collect())
    }

    pub fn has(&self, vocabulary: &str) -> bool {
        self.0.iter().any(|word| is_in(word, vocabulary))
    }

    /// Whether it has no other words.
    pub fn has_only(&self, vocabulary: &str) -> bool {
        !self.0.is_empty() && self.0.iter().all(|word| is_in(word, vocabulary))
    }

    /// Whether all of `other`'s words stand here in a row, as in `P_default` and `default`.
    pub fn mentions(&self, other: &Self) -> bool {
        !other.0.is_empty() && self.0.windows(other.0.len()).any(|words| words == other.0)
    }

    pub fn as_outcome(&self) -> OutcomeName {
        let is_event_alone = self.has(EVENT)
            && self
                .0
                .iter()
                .all(|word| is_in(word, EVENT) || is_in(word, FILLER));
        if is_event_alone || (self.has(OBSERVED) && !self.has("previous prior last group estate")) {
            OutcomeName::Sure
        } else if self.has(EVENT) || self.has(USUAL_OUTCOME) {
            OutcomeName::Usual
        } else {
            OutcomeName::No
        }
    }

    pub fn is_bare_outcome(&self) -> bool {
        self.0
            .iter()
            .all(|word| is_in(word, USUAL_OUTCOME) || is_in(word, FILLER))
    }

    pub fn is_prediction(&self) -> bool {
        self.has(PREDICTION)
    }

    pub fn is_probability(&self) -> bool {
        self.has(PROBABILITY)
    }

    /// Whether it speaks of a model or its output, which an input such as a bureau's score does not.
    pub fn is_model_output(&self) -> bool {
        (self.is_probability() || self.is_prediction() || self.has(MODEL)) && !self.is_worked_out()
    }

    pub fn is_score(&self) -> bool {
        self.is_model_output() || (self.has(SCORE) && !self.is_worked_out())
    }

    pub fn is_band(&self) -> bool {
        self.has(BAND)
    }

    /// Whether it is of something that follows from a score, such as `pd_band` or `(p-y)*x`.
    fn is_worked_out(&self) -> bool {
        self.is_band() || self.has(LEFT_OVER) || (self.has_only("p y x") && self.0.len() > 2)
    }

    pub fn is_sample(&self) -> bool {
        self.has(SAMPLE)
            || self.mentions(&Self::of("PartInd"))
            || (self.has("train test holdout") && self.has_only("is in flag train test holdout"))
    }

    pub fn is_fold(&self) -> bool {
        self.has("fold folds kfold resample cv")
    }

    pub fn is_arm(&self) -> bool {
        self.has(ARM)
    }

    pub fn is_segment(&self) -> bool {
        self.has(SEGMENT)
    }

    pub fn is_period(&self) -> bool {
        self.has("period month quarter week vintage cohort snapshot monat mes mois 年月*")
    }

    pub fn is_id(&self) -> bool {
        self.has("id key uuid account customer client patient no nr number index")
    }

    pub fn is_amount(&self) -> bool {
        self.has(AMOUNT)
    }

    pub fn is_weight(&self) -> bool {
        self.has_only(WEIGHT) || self.is_sampling_weight()
    }

    /// A plain "weight" may be in kilograms.
    pub fn is_sampling_weight(&self) -> bool {
        self.has(WEIGHT) && self.has("sample sampling case survey row obs")
    }

    /// Whether a label names what models are built to find.
    pub fn is_event(&self) -> bool {
        self.has(EVENT_LABEL) && !self.is_non_event()
    }

    pub fn is_non_event(&self) -> bool {
        self.has(NON_EVENT_LABEL) || self.0.first().is_some_and(|word| word.starts_with("non"))
    }
}

fn is_in(word: &str, vocabulary: &str) -> bool {
    vocabulary
        .split(' ')
        .any(|known| match known.strip_suffix('*') {
            Some(part) => word.contains(part),
            None => word == known,
        })
}
