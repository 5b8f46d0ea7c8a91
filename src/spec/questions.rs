//! What the report is asked: bins, depths and a campaign's economics.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize};

use super::shorthand::{self, Bare, or_bare_value};

/// How rows are grouped in the decile table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(transform = or_bare_value)]
pub enum Bins {
    /// This many bins of equal size.
    Count(u32),
    /// Bins of this many rows.
    Rows(u64),
    /// Score bands of this width, with edges at its multiples.
    Width(f64),
    /// Score bands with these edges. An edge belongs to the better band.
    Edges(Vec<f64>),
}

impl Bare for Bins {
    const EXPECTED: &'static str = "a whole number, or a map with `rows`, `width` or `edges`";
    const HAS_MAP_FORM: bool = true;

    fn from_text(text: &str) -> Option<Self> {
        text.parse().ok().map(Self::Count)
    }
}

/// What happens when an edge falls among rows with the same score.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ties {
    /// Their positives are split in proportion, as a random pick gives on average.
    #[default]
    Share,
    /// The edge moves to the last of them.
    Together,
}

/// A share of the whole, written as 0.25 or 25%.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Share(pub f64);

impl Bare for Share {
    const EXPECTED: &'static str = f64::EXPECTED;

    fn from_text(text: &str) -> Option<Self> {
        f64::from_text(text).map(Self)
    }
}

impl<'de> Deserialize<'de> for Share {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        shorthand::single(deserializer)
    }
}

impl JsonSchema for Share {
    fn schema_name() -> Cow<'static, str> {
        "Share".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["number", "string"], "pattern": "%$" })
    }
}

/// A campaign's costs and values.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    /// The cost of one contact.
    pub cost: f64,
    /// The cost of one contact with each offer that has a cost of its own.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub costs: BTreeMap<String, f64>,
    /// What one response brings in. Without it, each response brings its own `amount`.
    pub value: Option<f64>,
    /// The share of `value` or `amount` that is kept after the cost of the goods. By default, all of it.
    pub margin: Option<Share>,
    /// What the campaign costs as soon as anyone is contacted.
    #[serde(default)]
    pub fixed_cost: f64,
    /// The most that may be spent, fixed cost included.
    pub budget: Option<f64>,
    /// How many people the campaign can choose from. By default, as many as the sample has.
    pub population: Option<f64>,
    /// A symbol or code to show with money, such as € or CHF.
    pub currency: Option<String>,
}

impl Campaign {
    /// What one contact with this offer costs.
    pub(crate) fn cost_of(&self, offer: Option<&String>) -> f64 {
        let own = offer.and_then(|offer| self.costs.get(offer));
        own.copied().unwrap_or(self.cost)
    }

    /// What is kept of one response, or of one unit of its amount.
    pub(crate) fn kept_value(&self) -> f64 {
        self.value.unwrap_or(1.0) * self.margin.map_or(1.0, |margin| margin.0)
    }

    /// What the budget leaves for contacts.
    pub(crate) fn to_spend(&self) -> Option<f64> {
        self.budget.map(|budget| budget - self.fixed_cost)
    }
}
