"""A report from an engine's counts has the figures of the report from the rows."""

import csv
import json
import math
import os
import random
import subprocess
from pathlib import Path
from typing import Any

import pytest
from conftest import Columns, Engine, quoted

CREDIT = Path(__file__).parents[2] / "examples/credit/credit.csv"
CREDIT_COLUMNS = {
    "account": "INTEGER",
    "sample": "TEXT",
    "default": "INTEGER",
    "pd": "DOUBLE PRECISION",
    "points": "INTEGER",
    "grade": "TEXT",
    "grade_pd": "DECIMAL(7, 6)",
    "exposure": "BIGINT",
    "segment": "TEXT",
    "challenger_pd": "DECIMAL(7, 6)",
}
CREDIT_SPEC = {
    "sources": [{"path": str(CREDIT), "split_by": "sample"}],
    "outcome": "default",
    "models": [
        {"column": "pd", "name": "scorecard", "probability": True, "grade": "grade"},
        {"column": "challenger_pd", "name": "challenger", "probability": True},
        {"column": "points", "higher_means": "less_likely"},
    ],
    "segments": ["segment"],
    "amount": "exposure",
    "checks": [{"measure": "gini", "amber": 0.3, "red": 0.2}],
}


def liftreport(*arguments: str | Path) -> None:
    done = subprocess.run([os.environ["LIFTREPORT"], *arguments], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def build(spec: Path) -> Any:
    liftreport("build", spec, "--out", spec.with_suffix(""))
    return json.loads((spec.with_suffix("") / "results.json").read_text("utf-8"))


def direct_and_counted(engine: Engine, folder: Path, spec: object, tables: str, *options: str) -> tuple[Any, Any]:
    path = folder / "direct.yaml"
    path.write_text(json.dumps(spec, ensure_ascii=False), "utf-8")
    liftreport("sql", path, "--dialect", engine.dialect, "--table", tables, "--out", folder, *options)
    engine.save((folder / "counts.sql").read_text("utf-8"), folder / "counts.csv")
    return build(path), build(folder / "counts.yaml")


def leaves(value: Any, path: str = "") -> dict[str, Any]:
    # Counts keep only the positives' amounts.
    if path.endswith("/exposure"):
        return {}
    if not isinstance(value, dict | list):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {name: leaf for key, item in items for name, leaf in leaves(item, f"{path}/{key}").items()}


def agree(a: Any, b: Any) -> bool:
    """Sums of counts and sums of rows may round differently."""
    return a == b or (isinstance(a, float) and isinstance(b, float) and math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-9))


def assert_same_figures(direct: Any, counted: Any) -> None:
    for part in ["evaluations", "stability", "checks"]:
        found, expected = leaves(counted[part]), leaves(direct[part])
        assert found.keys() == expected.keys()
        assert {path: (found[path], leaf) for path, leaf in expected.items() if not agree(found[path], leaf)} == {}


def write_table(engine: Engine, path: Path, columns: Columns, rows: list[list[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([list(columns), *rows])
    engine.load(path.stem, columns, path)


def test_credit_data(engine: Engine, tmp_path: Path) -> None:
    engine.load("credit", CREDIT_COLUMNS, CREDIT)
    direct, counted = direct_and_counted(engine, tmp_path, CREDIT_SPEC, "credit")
    assert len(direct["evaluations"]) == 6
    assert_same_figures(direct, counted)


def test_rounding_moves_the_auc_no_further_than_stated(engine: Engine, tmp_path: Path) -> None:
    engine.load("credit", CREDIT_COLUMNS, CREDIT)
    direct, counted = direct_and_counted(engine, tmp_path, CREDIT_SPEC, "credit", "--round", "2")
    for exact, rounded in zip(direct["evaluations"], counted["evaluations"], strict=True):
        assert rounded["rows"] == exact["rows"]
        assert rounded["auc"]["worst"] <= exact["auc"]["value"] <= rounded["auc"]["best"]
    assert counted["evaluations"][0]["auc"]["value"] != direct["evaluations"][0]["auc"]["value"]


def test_rounding_keeps_the_calibration_of_small_probabilities(engine: Engine, tmp_path: Path) -> None:
    numbers = random.Random(3)
    scores = [min(numbers.lognormvariate(-6, 1), 0.9) for _ in range(40_000)]
    rows: list[list[object]] = [[int(numbers.random() < p), p] for p in [*scores, 0, 1, 1e-300, 0.99996]]
    write_table(engine, tmp_path / "rare.csv", {"y": "INTEGER", "p": "DOUBLE PRECISION"}, rows)
    spec = {"sources": ["rare.csv"], "outcome": "y", "models": [{"column": "p", "probability": True}]}
    direct, counted = direct_and_counted(engine, tmp_path, spec, "rare", "--round", "2")
    exact, rounded = (results["evaluations"][0]["calibration"] for results in [direct, counted])
    assert rounded["certain"] == exact["certain"] == 2
    for figure in ["expected", "brier", "log_loss", "slope"]:
        assert rounded[figure] == pytest.approx(exact[figure], rel=1e-3)


@pytest.mark.parametrize("options", [[], ["--round", "2"]])
def test_awkward_names_labels_and_blanks(engine: Engine, tmp_path: Path, options: list[str]) -> None:
    table, outcome, score = "odd \"t`a'ble; --", 'it\'s "bad"', "スコア `x`"
    columns = {outcome: "TEXT", score: "TEXT", "rows": "TEXT", "w": "DOUBLE PRECISION", "month": "DATE"}
    choose = random.Random(1).choice
    rows = [
        [
            choose(["O'Bad", "o'bad ", "Good", "GOOD", "unsure", "NA", None]),
            choose([*(f"0.{n}5" for n in range(10)), "NaN", "NULL", None]),
            choose(['a, "b"', "c\\d", "e\nf", None]),
            choose([0, 0.5, 2]),
            choose(["2023-12-01", "2024-01-01"]),
        ]
        for _ in range(3000)
    ]
    write_table(engine, tmp_path / f"{table}.csv", columns, rows)
    spec = {
        "sources": [f"{table}.csv"],
        "outcome": {"column": outcome, "positive": "O'Bad", "negative": "good", "others": "exclude"},
        "models": [{"column": score, "name": "'); DROP TABLE x; \\' --"}],
        "segments": ["rows"],
        "weight": "w",
        "period": "month",
    }
    assert_same_figures(*direct_and_counted(engine, tmp_path, spec, quoted(table), *options))


def test_one_table_for_each_source(engine: Engine, tmp_path: Path) -> None:
    numbers = random.Random(2)
    for table, columns in [("old", ["y", "p"]), ("new", ["bad", "score"])]:
        rows = [[numbers.random() < 0.3, numbers.random()] for _ in range(500)]
        types = dict(zip(columns, ["BOOLEAN", "DOUBLE PRECISION"], strict=True))
        write_table(engine, tmp_path / f"{table}.csv", types, rows)
    newer = {"path": "new.csv", "name": "2025", "outcome": "bad", "models": [{"name": "p", "column": "score"}]}
    spec = {"sources": [{"path": "old.csv", "name": "2024"}, newer], "outcome": "y", "models": ["p"]}
    assert_same_figures(*direct_and_counted(engine, tmp_path, spec, "old,new"))


def test_each_source_keeps_its_own_keys(engine: Engine, tmp_path: Path) -> None:
    numbers = random.Random(4)
    labelled = {"y": "BOOLEAN", "p.1": "DOUBLE PRECISION", "region": "TEXT", "worth": "INTEGER"}
    for table in ["old", "new"]:
        rows: list[list[object]] = [
            [numbers.random() < 0.3, round(numbers.random(), 2), numbers.choice("ab"), numbers.randrange(9)]
            for _ in range(500)
        ]
        write_table(engine, tmp_path / f"{table}.csv", labelled, rows)
    live: list[list[object]] = [[round(numbers.random() ** 2, 2)] for _ in range(400)]
    write_table(engine, tmp_path / "live.csv", {"p.1": "DOUBLE PRECISION"}, live)
    spec = {
        "sources": ["old.csv", {"path": "new.csv", "true_rate": 0.1}, {"path": "live.csv", "unlabelled": True}],
        "outcome": {"column": "y", "positive": "t"},
        "models": ["p.1"],
        "segments": ["region"],
        "amount": "worth",
    }
    direct, counted = direct_and_counted(engine, tmp_path, spec, "old,new,live")
    assert [line["sample"] for line in counted["stability"]] == ["new", "live"]
    assert_same_figures(direct, counted)


def test_a_field_of_a_struct(engine: Engine, tmp_path: Path) -> None:
    numbers = random.Random(5)
    rows: list[list[object]] = [[numbers.randrange(2), round(numbers.random(), 2)] for _ in range(300)]
    write_table(engine, tmp_path / "flat.csv", {"y": "INTEGER", "p": "DOUBLE PRECISION"}, rows)
    engine.nest("flat", "nested", "result")
    (tmp_path / "nested.json").write_text(json.dumps([{"result": {"y": y, "p": p}} for y, p in rows]), "utf-8")
    spec = {"sources": ["nested.json"], "outcome": "result.y", "models": ["result.p"]}
    assert_same_figures(*direct_and_counted(engine, tmp_path, spec, "nested"))
