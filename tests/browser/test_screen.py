"""The report on a screen."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import pytest
from playwright.sync_api import Page, expect
from reports import SCREENS


@pytest.mark.parametrize(("width", "smallest_text"), SCREENS)
def test_nothing_overflows_or_collides(page: Page, report: Path, width: int, smallest_text: float) -> None:
    page.set_viewport_size({"width": width, "height": 800})
    page.goto((report / "report.html").as_uri())
    assert page.locator("svg:visible").count() > 3
    assert page.evaluate("faults.overflow(true)") == []
    assert page.evaluate("size => faults.chartLabels(size)", smallest_text) == []
    assert page.evaluate("faults.scrolledTables()") == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_and_lines_have_contrast(page: Page, report: Path, scheme: Literal["light", "dark"]) -> None:
    page.emulate_media(color_scheme=scheme)
    page.goto((report / "report.html").as_uri())
    assert page.evaluate("faults.contrast()") == []


def test_the_page_stands_alone(page: Page, report: Path) -> None:
    requests, messages = [], []
    page.on("request", lambda request: requests.append(request.url))
    # A request that the page's own policy blocks shows only here.
    page.on("console", lambda message: messages.append(message.text))
    address = (report / "report.html").as_uri()
    page.goto(address, wait_until="load")
    assert (requests, messages) == ([address], [])
    assert page.locator("script").count() == 0
    assert page.evaluate("faults.links()") == []


def test_the_results_can_be_downloaded(page: Page, build: Callable[[str], Path]) -> None:
    report = build("churn")
    page.goto((report / "report.html").as_uri())
    with page.expect_download() as download:
        page.click("a[download]")
    excerpt = json.loads(download.value.path().read_bytes())
    whole = json.loads((report / "results.json").read_bytes())
    lead = whole["lead"]
    assert excerpt["excerpt"]
    assert excerpt["spec"] == whole["spec"]
    assert excerpt["evaluations"][lead]["gini"] == whole["evaluations"][lead]["gini"]


def test_a_value_shows_on_hover(page: Page, build: Callable[[str], Path]) -> None:
    page.goto((build("churn") / "report.html").as_uri())
    tip = page.locator("svg:visible .tip").last
    expect(tip.locator("text").first).to_be_hidden()
    tip.hover()
    expect(tip.locator("text").first).to_be_visible()


def test_every_part_of_a_curve_has_its_own_value(page: Page, report: Path) -> None:
    page.goto((report / "report.html").as_uri())
    assert page.locator(".curve-tips").count() > 0
    assert page.evaluate("faults.curveTips()") == []


def test_a_hover_reads_the_curve_under_it(page: Page, build: Callable[[str], Path]) -> None:
    """The expected values are the pointer's place on the chart's own axes, which both run from 0 to 100%."""
    page.goto((build("churn") / "report.html").as_uri())
    chart = page.locator("svg:visible").first
    chart.scroll_into_view_if_needed()
    plot = chart.locator(".grid").evaluate("grid => grid.getBoundingClientRect().toJSON()")
    curve = chart.locator(".line.m0").first
    place = """(curve, share) => {
        const { x, y } = curve.getPointAtLength(share * curve.getTotalLength());
        return new DOMPoint(x, y).matrixTransform(curve.getScreenCTM()).toJSON();
    }"""
    for step in range(1, 30):
        pointer = curve.evaluate(place, step / 30)
        page.mouse.move(pointer["x"], pointer["y"])
        (text,) = chart.locator(".curve-tips text:visible").all_text_contents()
        top, gain = (float(figure) for figure in re.findall(r"([\d.]+)%", text))
        assert top == pytest.approx(100 * (pointer["x"] - plot["left"]) / plot["width"], abs=2), text
        assert gain == pytest.approx(100 * (plot["bottom"] - pointer["y"]) / plot["height"], abs=4), text


def test_chart_files_show_on_their_own(page: Page, build: Callable[[str], Path]) -> None:
    charts = sorted(build("japanese").glob("charts/*.svg"))
    assert charts
    for chart in charts:
        page.goto(chart.as_uri())
        assert page.evaluate("document.querySelector('parsererror')") is None, chart.name
        assert page.evaluate("getComputedStyle(document.querySelector('.paper')).fill") == "rgb(255, 255, 255)"
        assert page.evaluate("faults.chartLabels(11)") == [], chart.name


@pytest.mark.parametrize(
    ("damage", "check"),
    [
        (".chart text { font-size: 40px }", "faults.chartLabels(0)"),
        ("h1 { width: 200vw }", "faults.overflow(true)"),
        ("table { width: 200vw }", "faults.overflow(false)"),
        ("table { width: 200vw } td { position: static !important }", "faults.scrolledTables()"),
        ("table { width: 200vw }", "faults.hiddenAnswers(['Lift in top 10%'])"),
        (".curve-tips path { stroke-width: 60px }", "faults.curveTips()"),
        (":root { --muted: #999 }", "faults.contrast()"),
    ],
)
def test_each_check_notices_damage(page: Page, build: Callable[[str], Path], damage: str, check: str) -> None:
    page.goto((build("titanic") / "report.html").as_uri())
    page.add_style_tag(content=damage)
    assert page.evaluate(check)
