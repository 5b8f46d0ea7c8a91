//! What a column's name suggests.

/// Whether a name is that of something worked out from a score, such as `pd_band` or `(p-y)*x`.
pub fn is_derived(name: &str) -> bool {
    name.contains(['*', '^'])
        || Words::of(name).has("grade rating band decile bin bucket rank error residual loss")
}

/// A name as lower-case words: `yActual_2` is "y", "actual" and "2".
pub struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        let mut spaced = String::new();
        let mut previous = ' ';
        for character in name.chars() {
            if previous.is_lowercase() && character.is_uppercase()
                || previous.is_numeric() != character.is_numeric()
            {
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

    fn has(&self, vocabulary: &str) -> bool {
        self.0
            .iter()
            .any(|word| vocabulary.split_whitespace().any(|known| known == word))
    }

    fn has_part(&self, vocabulary: &str) -> bool {
        self.0.iter().any(|word| {
            vocabulary
                .split_whitespace()
                .any(|part| word.contains(part))
        })
    }

    /// Whether all of `other`'s words stand here in a row, as in `P_default` and `default`.
    pub fn mentions(&self, other: &Self) -> bool {
        !other.0.is_empty() && self.0.windows(other.0.len()).any(|words| words == other.0)
    }

    pub fn is_prediction(&self) -> bool {
        self.has("scored hat yhat fitted forecast decision classified")
            || self.has_part("pred 予測")
    }

    /// 2 if the name says that the value was observed, 1 if it names a usual outcome, else 0.
    pub fn outcome_strength(&self) -> u8 {
        const USUAL: &str = "true truth gt outcome target label y class response resp event bad censor status result \
             responded responder converted conversion click clicked visit bought purchase purchased survived died death \
             disease diagnosis claim lapse attrition exited subscribed ziel";
        if self.has("actual observed obs") || self.has_part("実績") {
            2
        } else if self.has(USUAL) || self.has_part("churn default fraud ラベル 正解 結果") {
            1
        } else {
            0
        }
    }

    pub fn is_probability(&self) -> bool {
        self.has("p pd pr phat confidence propensity") || self.has_part("prob 確率")
    }

    pub fn is_score(&self) -> bool {
        const MODELS: &str = "points pts risk logit margin model logistic logreg lr glm gbm boosted boosting xgb xgboost \
             lgbm lightgbm catboost rf forest tree svm knn nn mlp bayes champion challenger";
        self.is_probability()
            || self.is_prediction()
            || self.has(MODELS)
            || self.has_part("scor スコア")
    }

    pub fn is_sample(&self) -> bool {
        self.has("sample split set dataset partition role subset")
    }

    pub fn is_id(&self) -> bool {
        self.has("id key uuid account customer client patient no nr number index")
    }

    pub fn is_weight(&self) -> bool {
        self.has("weight weights wt wgt") && (self.0.len() == 1 || self.is_sampling_weight())
    }

    /// A plain "weight" may be in kilograms.
    pub fn is_sampling_weight(&self) -> bool {
        self.has("weight weights wt wgt") && self.has("sample sampling case survey row obs")
    }

    /// Whether a label names what models are built to find.
    pub fn is_event(&self) -> bool {
        const EVENTS: &str = "bad default defaulted churn churned churner fraud positive pos event malignant poor dead \
             died spam responder responded buyer left t ja oui si sí";
        self.has(EVENTS) && !self.is_non_event()
    }

    pub fn is_non_event(&self) -> bool {
        self.has("good no not non none negative neg benign alive ham stayed retained paid legit normal f nein")
            || self.0.first().is_some_and(|word| word.starts_with("non"))
    }
}
