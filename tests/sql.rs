//! What `sql` writes and refuses. tests/engines runs the query on the real engines.

use std::fs;

use liftreport::{Dialect, Result, sql};

const SPEC: &str = "sources: [scores.csv]\noutcome: churn\nmodels: [score]\n";

/// The query and the spec for its result, each on one line and without comments.
fn written(spec: &str, dialect: Dialect, table: &str) -> Result<Vec<String>> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.yaml");
    fs::write(&path, spec).unwrap();
    let flatten = |text: String| {
        let lines = text
            .lines()
            .filter(|line| !line.starts_with("--") && !line.starts_with('#'));
        lines.map(str::trim).collect::<Vec<_>>().join(" ")
    };
    let paths = sql(&path, dialect, table, None, &folder.path().join("out"))?;
    Ok(paths
        .iter()
        .map(|path| flatten(fs::read_to_string(path).unwrap()))
        .collect())
}

#[test]
fn counts_by_outcome_and_score() {
    let files = written(
        &format!("{SPEC}id: customer\nlogo: logo.svg"),
        Dialect::DuckDb,
        "risk.scores",
    )
    .unwrap();
    assert_eq!(
        files[0],
        r#"SELECT 'score' AS "model", CAST(t."churn" AS TEXT) AS "churn", CAST(t."score" AS TEXT) AS "score", "#
            .to_owned()
            + r#"COUNT(*) AS "rows" FROM "risk"."scores" AS t GROUP BY t."churn", t."score""#
    );
    assert!(
        files[1].starts_with(
            "sources: - path: counts.csv name: scores counts: rows: rows model: model outcome:"
        ),
        "{}",
        files[1]
    );
    assert!(files[1].ends_with("logo: ../logo.svg") && !files[1].contains("customer"));
}

#[test]
fn quotes_names_as_each_engine_does() {
    let spec = SPEC.replace("[score]", r#"[{column: 'a"b`c', name: 'it''s \'}]"#);
    for (dialect, column, name, table) in [
        (
            Dialect::DuckDb,
            r#"t."a""b`c""#,
            r"'it''s \'",
            r#"FROM "x.y"."z; --" AS"#,
        ),
        (
            Dialect::Postgres,
            r#"t."a""b`c""#,
            r"E'it''s \\'",
            r#"FROM "x.y"."z; --" AS"#,
        ),
        (
            Dialect::Spark,
            r#"t.`a"b``c`"#,
            r"'it\'s \\'",
            "FROM `x.y`.`z; --` AS",
        ),
    ] {
        let query = &written(&spec, dialect, r#""x.y".z; --"#).unwrap()[0];
        assert!(
            query.contains(column) && query.contains(name) && query.contains(table),
            "{query}"
        );
    }
}

#[test]
fn says_what_one_query_cannot_do() {
    for (sources, dialect, table, phrase) in [
        (
            "a.csv, b.csv",
            Dialect::DuckDb,
            "a",
            "one table for each source",
        ),
        (
            "{path: a.csv, join: {path: b.csv, on: id}}",
            Dialect::DuckDb,
            "a",
            "view",
        ),
        (
            "a.csv, {path: b.csv, outcome: {column: y, positive: 0}}",
            Dialect::DuckDb,
            "a,b",
            "different outcome labels",
        ),
        ("a.csv", Dialect::DuckDb, "a..b", "not the name of a table"),
        ("a.csv", Dialect::Spark, "${x}", "no quoting"),
    ] {
        let message = written(&SPEC.replace("scores.csv", sources), dialect, table)
            .unwrap_err()
            .to_string();
        assert!(message.contains(phrase), "{message}");
    }
}

#[test]
fn replaces_only_its_own_files() {
    let folder = tempfile::tempdir().unwrap();
    let spec = folder.path().join("report.yaml");
    fs::write(&spec, SPEC).unwrap();
    let run = |table| sql(&spec, Dialect::Postgres, table, Some(3), folder.path());
    run("first").unwrap();
    let paths = run("second").unwrap();
    fs::write(&paths[1], "mine").unwrap();
    assert!(
        run("third")
            .unwrap_err()
            .to_string()
            .contains("did not write")
    );
    assert!(
        fs::read_to_string(&paths[0])
            .unwrap()
            .contains("\"second\"")
    );
    assert_eq!(fs::read_to_string(&paths[1]).unwrap(), "mine");
}

#[test]
fn the_counts_are_read_as_the_engine_writes_them() {
    let spec =
        SPEC.replace("scores.csv", "{path: scores.csv, decimal: ','}") + "amount: x\nweight: w";
    let yaml = &written(&spec, Dialect::DuckDb, "scores").unwrap()[1];
    assert!(yaml.contains("amount: each weight: each"), "{yaml}");
    assert!(!yaml.contains("decimal"), "{yaml}");
}

#[test]
fn a_dot_leads_into_a_struct_unless_quotes_keep_it() {
    for (column, dialect, expected) in [
        ("a.b", Dialect::DuckDb, r#"t."a"."b""#),
        ("a.b.c", Dialect::Postgres, r#"((t."a")."b")."c""#),
        ("a.b", Dialect::Spark, "t.`a`.`b`"),
        (r#"'"a.b"'"#, Dialect::DuckDb, r#"t."a.b""#),
    ] {
        let spec = SPEC.replace("[score]", &format!("[{column}]"));
        let query = &written(&spec, dialect, "scores").unwrap()[0];
        assert!(query.contains(expected), "{query}");
    }
}
