//! How a score is used, and the groups whose treatment by it is compared.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::questions::Share;
use super::shorthand::{Bare, or_bare_value};

/// Which rows are flagged. Give one of `cutoff`, `depth`, `costs` and `top`.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    /// Rows with this score or a better one are flagged.
    pub cutoff: Option<Share>,
    /// The cut-off is the one that flags this share of the reference sample.
    pub depth: Option<Share>,
    /// The cut-off is the cheapest one on the reference sample.
    pub costs: Option<Costs>,
    /// The best so many rows of each day, week or month are flagged.
    pub top: Option<u32>,
    /// The span that `top` holds for, read from the `period` column.
    pub per: Option<Per>,
}

/// What each kind of mistake costs, in any one unit.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Costs {
    /// A positive that is not flagged.
    pub miss: f64,
    /// A negative that is flagged.
    pub false_alarm: f64,
}

/// A span of the calendar.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Per {
    /// A calendar day.
    Day,
    /// From Monday to Sunday.
    Week,
    /// A calendar month.
    Month,
}

/// A column whose groups are compared with each other.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = or_bare_value)]
pub struct Protected {
    /// The column. It is a segment too.
    pub column: String,
    /// The group that the others are compared with. By default, the largest.
    pub reference: Option<String>,
}

impl Bare for Protected {
    const EXPECTED: &'static str = "a column's name, or a map with `column`";
    const HAS_MAP_FORM: bool = true;

    fn from_text(text: &str) -> Option<Self> {
        Some(Self {
            column: text.to_owned(),
            reference: None,
        })
    }
}
