//! What the engines write differently.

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
    pub(super) fn rounded(self, column: &str, decimals: u8) -> String {
        let text = self.as_text(column);
        match self {
            Self::Postgres => {
                let number = "'^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *$'";
                let rounded = self.as_text(&format!("ROUND(CAST({text} AS NUMERIC), {decimals})"));
                format!("CASE WHEN {text} ~ {number} THEN {rounded} ELSE {text} END")
            }
            Self::DuckDb | Self::Spark => {
                let rounded = format!("ROUND(TRY_CAST({column} AS DOUBLE), {decimals})");
                format!("COALESCE({}, {text})", self.as_text(&rounded))
            }
        }
    }
}
