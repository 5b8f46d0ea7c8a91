"""The workbook, as LibreOffice reads it."""

import json
import math
import subprocess
import zipfile
from collections.abc import Callable
from pathlib import Path

import openpyxl
import pytest


def saved_again(workbook: Path, folder: Path) -> Path:
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", folder, workbook]
    subprocess.run(command, capture_output=True, check=True)
    return folder / workbook.name


def chart_count(workbook: Path) -> int:
    with zipfile.ZipFile(workbook) as archive:
        return sum(name.startswith("xl/charts/chart") for name in archive.namelist())


@pytest.mark.parametrize("name", ["credit", "japanese"])
def test_libreoffice_shows_the_figures_of_the_results(build: Callable[[str], Path], name: str, tmp_path: Path) -> None:
    report = build(name)
    opened = saved_again(report / "report.xlsx", tmp_path)
    rows = [row for sheet in openpyxl.load_workbook(opened) for row in sheet.iter_rows()]
    numbers = [[cell.value for cell in row if isinstance(cell.value, int | float)] for row in rows]

    def in_one_row(*figures: float) -> bool:
        return any(
            all(any(math.isclose(figure, n, rel_tol=1e-12) for n in row) for figure in figures) for row in numbers
        )

    evaluations = json.loads((report / "results.json").read_text(encoding="utf-8"))["evaluations"]
    for evaluation in evaluations:
        assert in_one_row(evaluation["auc"]["value"], evaluation["gini"], evaluation["ks"]["value"])
    for part in evaluations[-1]["bins"]:
        assert in_one_row(part["rows"], part["positives"], part["rate"], part["cumulative_gain"])
    assert not any(cell.data_type in ("f", "e") for row in rows for cell in row)
    assert chart_count(opened) == chart_count(report / "report.xlsx") >= 2
