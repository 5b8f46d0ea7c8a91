//! What the engines write differently.

use super::rounding::Rounding;

/// A probability nearer than this to 0 or 1 is not rounded, as a float has too few digits left near 1.
const NEAREST_ROUNDED: &str = "1e-12";

/// The SQL engine that runs the counting query.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum), value(rename_all = "lower"))]
pub enum Dialect {
    /// DuckDB
    DuckDb,
    /// PostgreSQL 12 or later
    Postgres,
    /// Spark SQL 3.2 or later
    Spark,
}

impl Dialect {
    pub(super) fn identifier(self, name: &str) -> String {
        match self {
            Self::Spark => format!("`{}`", name.replace('`', "``")),
            Self::DuckDb | Self::Postgres => format!("\"{}\"", name.replace('"', "\"\"")),
        }
    }

    /// `steps` has a column of `table`, and then any fields inside it.
    pub(super) fn field_of_table(self, table: &str, steps: &[String]) -> String {
        let mut field = table.to_owned();
        for (index, step) in steps.iter().enumerate() {
            // Without brackets, PostgreSQL takes the first name for a schema.
            if self == Self::Postgres && index > 0 {
                field = format!("({field})");
            }
            field = format!("{field}.{}", self.identifier(step));
        }
        field
    }

    pub(super) fn literal(self, text: &str) -> String {
        let escaped = || text.replace('\\', "\\\\");
        match self {
            Self::Spark => format!("'{}'", escaped().replace('\'', "\\'")),
            // In a plain literal, what a backslash means depends on the server's settings.
            Self::Postgres if text.contains('\\') => {
                format!("E'{}'", escaped().replace('\'', "''"))
            }
            Self::DuckDb | Self::Postgres => format!("'{}'", text.replace('\'', "''")),
        }
    }

    /// False if no quoting keeps `text` as it is. Spark fills in `${…}` before it parses, even inside quotes.
    pub(super) fn can_quote(self, text: &str) -> bool {
        let is_filled_in = self == Self::Spark && text.contains("${");
        !is_filled_in && !text.contains('\0')
    }

    pub(super) fn as_text(self, expression: &str) -> String {
        match self {
            Self::Spark => format!("CAST({expression} AS STRING)"),
            Self::DuckDb | Self::Postgres => format!("CAST({expression} AS TEXT)"),
        }
    }

    /// A score rounded, as text. What is not a number passes unchanged, for the reader to judge.
    pub(super) fn rounded(self, column: &str, rounding: Rounding) -> String {
        let text = self.as_text(column);
        let number = self.as_number(column);
        let rounded = match rounding {
            Rounding::Decimals(decimals) => format!("ROUND({number}, {decimals})"),
            Rounding::Digits(digits) => self.to_digits(&number, digits),
        };
        format!("COALESCE({}, {text})", self.as_text(&rounded))
    }

    /// NULL where the column holds no number.
    fn as_number(self, column: &str) -> String {
        match self {
            Self::Postgres => {
                let text = self.as_text(column);
                let number = "'^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *$'";
                format!("CAST(CASE WHEN {text} ~ {number} THEN {text} END AS NUMERIC)")
            }
            Self::DuckDb | Self::Spark => format!("TRY_CAST({column} AS DOUBLE)"),
        }
    }

    /// A probability with so many significant digits of its distance from 0 or 1. NULL for any other number.
    fn to_digits(self, number: &str, digits: u8) -> String {
        let distance = format!("LEAST({number}, 1 - {number})");
        let decimals = |distance: &str| format!("{} - FLOOR(LOG10({distance}))", digits - 1);
        let rounded = match self {
            Self::Postgres => {
                let decimals = decimals(&format!("CAST({distance} AS DOUBLE PRECISION)"));
                format!("ROUND({number}, CAST({decimals} AS INTEGER))")
            }
            // Spark's ROUND takes only a constant number of decimals.
            Self::DuckDb | Self::Spark => {
                let scale = format!("POWER(10, {})", decimals(&distance));
                format!("ROUND({number} * {scale}) / {scale}")
            }
        };
        format!("CASE WHEN {distance} BETWEEN {NEAREST_ROUNDED} AND 1 THEN {rounded} END")
    }
}
