"""Rows to report on, and the command as the source of what a frame must give."""

import csv
import datetime
import json
import random
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

COMMAND = Path(sysconfig.get_path("scripts")) / "liftreport"
FOUR_ROWS: dict[str, list[Any]] = {"score": [0.9, 0.6, 0.4, 0.1], "churn": [True, False, True, False]}
PLAIN: dict[str, Any] = {"outcome": "churn", "models": ["score"]}
# Every column of `customers` has a role. The cut-off is a score that a 32-bit float holds only nearly.
FULL: dict[str, Any] = {
    **PLAIN,
    "id": "id",
    "segments": ["region", "grade"],
    "period": "day",
    "weight": "weight",
    "cutoffs": [0.7],
}


def customers() -> dict[str, list[Any]]:
    """600 rows, with blanks in every column but the id and the weight."""
    draw = random.Random(5)
    rows = range(600)
    scores = [draw.randrange(1, 20) / 20 for _ in rows]
    columns: dict[str, list[Any]] = {
        "score": scores,
        "churn": [draw.random() < score for score in scores],
        "region": [draw.choice(["north", "Zürich", "東京"]) for _ in rows],
        "grade": [draw.choice([1, 2, 300]) for _ in rows],
        "day": [datetime.date(2025, draw.randint(1, 4), draw.randint(1, 28)) for _ in rows],
    }
    for values in columns.values():
        for row in draw.sample(rows, 9):
            values[row] = None
    return {"id": list(rows), "weight": [draw.choice([0.5, 1.25, 3.0]) for _ in rows], **columns}


def run(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([COMMAND, *arguments], capture_output=True, encoding="utf-8", check=False)


def write_csv(columns: dict[str, list[Any]], name: str) -> None:
    """A report spells truth values as its data does, and those of a frame in lower case."""
    spelled = [
        [str(value).lower() if isinstance(value, bool) else value for value in column] for column in columns.values()
    ]
    with open(name, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([columns, *zip(*spelled, strict=True)])


def build_by_command(file: str, spec: dict[str, Any], *options: str) -> subprocess.CompletedProcess[str]:
    Path("report.yaml").write_text(json.dumps({"sources": [file], **spec}))
    return run("build", "report.yaml", *options)


def figures(results: dict[str, Any]) -> dict[str, Any]:
    """All of the results but the names and hashes of the inputs."""
    return {key: value for key, value in results.items() if key != "inputs"}


def figures_of_file(spec: dict[str, Any]) -> dict[str, Any]:
    """What the command finds in the file "data", which is named as a frame would be."""
    done = build_by_command("data", spec)
    assert done.returncode == 0, done.stderr
    return figures(json.loads(Path("report/results.json").read_bytes()))


def figures_of_csv(columns: dict[str, list[Any]], spec: dict[str, Any]) -> dict[str, Any]:
    write_csv(columns, "data")
    return figures_of_file(spec)
