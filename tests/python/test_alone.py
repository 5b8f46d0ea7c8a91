"""The wheel with no library of frames beside it."""

import decimal
import hashlib
import json
import multiprocessing
import pickle
import struct
import subprocess
import sys
import threading
import time
from html.parser import HTMLParser
from importlib import metadata
from pathlib import Path
from typing import Any

import liftreport
import pytest
from common import FOUR_ROWS, FULL, PLAIN, build_by_command, customers, figures, figures_of_csv, run, write_csv


def auc(frame: Any) -> float:
    return float(liftreport.build(frame, **PLAIN).results["evaluations"][0]["auc"]["value"])


def files_in(folder: str) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_the_wheel_needs_nothing_and_has_one_version() -> None:
    assert not metadata.requires("liftreport")
    assert run("--version").stdout.split() == ["liftreport", metadata.version("liftreport")]
    assert liftreport.__version__ == metadata.version("liftreport")


def test_the_command_drafts_builds_and_verifies() -> None:
    write_csv(FOUR_ROWS, "得点 1.csv")
    for arguments in [("init", "得点 1.csv"), ("build", "report.yaml"), ("verify", "report")]:
        assert run(*arguments).returncode == 0
    assert build_by_command("得点 1.csv", {**PLAIN, "checks": [{"measure": "auc", "red": 0.99}]}).returncode == 1
    assert run("build", "absent.yaml").returncode == 2
    as_module = subprocess.run([sys.executable, "-m", "liftreport", "schema"], capture_output=True, check=True)
    assert "outcome" in json.loads(as_module.stdout)["properties"]


def test_three_of_four_pairs_are_in_order() -> None:
    assert auc(FOUR_ROWS) == 3 / 4


def test_lists_give_the_figures_of_a_file() -> None:
    columns = customers()
    expected = figures_of_csv(columns, FULL)
    assert figures(liftreport.build(columns, **FULL).results) == expected
    columns["weight"] = [decimal.Decimal(str(weight)) for weight in columns["weight"]]
    assert figures(liftreport.build(columns, **FULL).results) == expected


def test_a_path_gives_the_files_of_the_command() -> None:
    write_csv(customers(), "scores.csv")
    build_by_command("scores.csv", FULL, "--format", "xlsx,html,csv")
    report = liftreport.build(Path("scores.csv").absolute(), **FULL)
    page = report.html()
    written = report.save("saved", formats=["html", "xlsx", "csv"])
    assert Path("saved/report.xlsx") in written
    assert files_in("saved") == files_in("report")
    assert report.html() == page
    assert Path("again/report.md") in report.save("again")


def test_a_report_tells_its_verdict_as_the_command_does() -> None:
    spec = {**PLAIN, "checks": [{"measure": "auc", "red": 0.99}]}
    write_csv(FOUR_ROWS, "data")
    said = build_by_command("data", spec).stdout
    report = liftreport.build(FOUR_ROWS, **spec)
    assert said.splitlines()[0] == report.verdict
    assert [line.removeprefix("Finding: ") for line in said.splitlines() if "Finding: " in line] == report.findings
    assert not report.passes_checks


def test_frames_by_name_are_samples_or_are_joined() -> None:
    reversed_rows = {**FOUR_ROWS, "score": [0.1, 0.4, 0.6, 0.9]}
    results = liftreport.build({"train": FOUR_ROWS, "test": reversed_rows}, **PLAIN).results
    assert {each["sample"]: each["auc"]["value"] for each in results["evaluations"]} == {"train": 0.75, "test": 0.25}

    frames = {
        "scores": {"id": range(4), "score": FOUR_ROWS["score"]},
        "later": {"id": ["3", "2", "1", "0"], "churn": [0, 1, 0, 1]},
    }
    report = liftreport.build(frames, sources={"path": "scores", "join": {"path": "later", "on": "id"}}, **PLAIN)
    assert report.results["evaluations"][0]["auc"]["value"] == 0.75
    report.save("out")
    assert liftreport.verify("out", frames)


@pytest.mark.parametrize(
    ("change", "spec"),
    [
        ({"score": [0.9, "high", 0.4, 0.1]}, PLAIN),
        ({"churn": ["a", "b", "c", "a"]}, PLAIN),
        ({}, {**PLAIN, "models": ["scroe"]}),
        ({}, {**PLAIN, "segmnets": "churn"}),
        ({"weight": [1, -1, 1, 1]}, {**PLAIN, "weight": "weight"}),
        ({"score": [], "churn": []}, PLAIN),
    ],
)
def test_a_fault_has_the_message_and_remedy_of_the_command(change: dict[str, Any], spec: dict[str, Any]) -> None:
    columns = {**FOUR_ROWS, **change}
    write_csv(columns, "data")
    complaint = build_by_command("data", spec).stderr
    with pytest.raises(liftreport.Error) as raised:
        liftreport.build(columns, **spec)
    [fault] = raised.value.diagnostics
    for text in (complaint, str(raised.value)):
        assert f"error: {fault.observation}\n" in text
        assert f"help: {fault.remedy}" in text


def test_a_fault_names_its_row_and_can_cross_processes() -> None:
    with pytest.raises(liftreport.Error) as raised:
        auc({**FOUR_ROWS, "score": [0.9, 0.6, float("inf"), 0.1]})
    [fault] = pickle.loads(pickle.dumps(raised.value)).diagnostics
    assert (fault.file, fault.part) == ("data", "index 2")


def test_what_is_no_frame_or_no_format_is_refused() -> None:
    for frame in ([0.9, 0.1], {"score": 0.9}, {"score": "0.9"}, {"score": {0.9}}, {"a": FOUR_ROWS, "b": [1]}):
        with pytest.raises(TypeError):
            auc(frame)
    with pytest.raises(liftreport.Error, match='"churn" has 1 values, and "score" has 4'):
        auc({**FOUR_ROWS, "churn": [True]})
    with pytest.raises(liftreport.Error, match='did you mean "xlsx"'):
        liftreport.build(FOUR_ROWS, **PLAIN).save("out", formats="xls")
    assert not Path("out").exists()


def test_only_the_columns_in_use_are_converted() -> None:
    class Unprintable:
        def __str__(self) -> str:
            raise ValueError("no text")

    frame = {**FOUR_ROWS, "odd": [Unprintable()] * 4}
    assert auc(frame) == 0.75
    with pytest.raises(liftreport.Error, match='cannot read column "odd": ValueError: no text'):
        liftreport.build(frame, segments="odd", **PLAIN)


def test_a_report_verifies_against_its_frame_and_no_other() -> None:
    columns = customers()
    liftreport.build(columns, **FULL).save("out", formats=["html", "xlsx"])
    assert liftreport.verify("out", {**columns, "unused": columns["id"]}, out="record").status == "verified"
    assert Path("record/verification.html").is_file()

    # No figure shows an id.
    found = liftreport.verify("out", {**columns, "id": [-1, *columns["id"][1:]]})
    assert (bool(found), found.status) == (False, "differs")
    [difference] = found.differences
    assert "<data>.id" in difference

    del columns["region"]
    [difference] = liftreport.verify("out", columns).differences
    assert "no longer fits" in difference


@pytest.mark.parametrize("ending", ["docx", "pptx", "pdf"])
def test_a_document_verifies_alone(ending: str) -> None:
    try:
        liftreport.build(FOUR_ROWS, **PLAIN).save("out", formats=ending)
    except liftreport.Error as error:
        if "--features pdf" in str(error):
            pytest.skip("this wheel was built without PDF")
        raise
    assert liftreport.verify(f"out/report.{ending}", FOUR_ROWS)


def test_a_changed_page_does_not_verify() -> None:
    [page] = [path for path in liftreport.build(FOUR_ROWS, **PLAIN).save("out") if path.suffix == ".html"]
    page.write_bytes(page.read_bytes().replace(b">0.750<", b">0.950<"))
    assert liftreport.verify(page, FOUR_ROWS).status == "differs"


def test_a_frame_and_a_file_are_not_taken_for_each_other() -> None:
    write_csv(FOUR_ROWS, "scores.csv")
    liftreport.build(FOUR_ROWS, **PLAIN).save("of-frame")
    assert "liftreport.verify(report, frame)" in run("verify", "of-frame").stderr
    liftreport.build("scores.csv", **PLAIN).save("of-file")
    assert liftreport.verify("of-file")
    with pytest.raises(liftreport.Error, match='no source "data"'):
        liftreport.verify("of-file", FOUR_ROWS)


def test_fingerprints_are_as_stored_reports_have_them() -> None:
    """The bytes are written out by hand, from the table in src/read/file/memory/fingerprint.rs."""
    expected = {
        "<data>.score": b"\x84" + struct.pack("<d", 0.9) + b"\x80\x03\x83" + struct.pack("<q", -2),
        "<data>.churn": b"\x82\x81\x85" + struct.pack("<Q", 4) + b"true\x81",
    }
    frame = {"score": [0.9, None, 3.0, -2], "churn": [True, False, "true", False]}
    inputs = liftreport.build(frame, **PLAIN).results["inputs"]
    assert {each["path"]: each["sha256"] for each in inputs} == {
        name: hashlib.sha256(data).hexdigest() for name, data in expected.items()
    }


def test_a_notebook_gets_the_page_inside_one_sandboxed_frame() -> None:
    tags: list[tuple[str, dict[str, str | None]]] = []

    class Collector(HTMLParser):
        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            tags.append((tag, dict(attrs)))

    report = liftreport.build(FOUR_ROWS, title='"></iframe><style>', **PLAIN)
    Collector().feed(report._repr_html_())
    [(tag, attributes)] = tags
    assert (tag, attributes["sandbox"]) == ("iframe", None)
    before, after = str(attributes["srcdoc"]).split('<base href="about:srcdoc">')
    assert before + after == report.html()


def test_other_threads_run_during_a_build() -> None:
    write_csv({"score": [row / 7 % 1 for row in range(300_000)], "churn": [0, 1, 0] * 100_000}, "scores.csv")
    building = threading.Thread(target=auc, args=["scores.csv"])
    ticks = [time.perf_counter()]
    building.start()
    while building.is_alive():
        time.sleep(0.001)
        ticks.append(time.perf_counter())
    # With the GIL held, this thread would wake only just before and after the build.
    assert len(ticks) > 10


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
@pytest.mark.filterwarnings("ignore:.*fork.*")
def test_a_forked_process_can_build_too() -> None:
    auc(FOUR_ROWS)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(auc, [FOUR_ROWS]).get(timeout=120) == 0.75
