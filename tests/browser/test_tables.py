"""Tables that are wider than the screen."""

import io
from collections.abc import Callable
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import Page, expect
from reports import EXAMPLES

PHONE = {"width": 390, "height": 800}
# What a reader comes to a table for: the first of these that is among its headings.
ANSWERS = [
    "Result",
    "Worst check",
    "A against B",
    "Against a random pick",
    "Rate, B.only",
    r"Profit( at that depth)? \(.+\)",
    "Depths about as good",
    r"Uplift \(points\)",
    "Observed ÷ expected",
    "Brier score",
    "AUC",
    "Gini",
    "PSI|Part of PSI",
    "Sensitivity",
    "Found",
    "Share of the amount",
    "Share flagged",
    "Observed rate",
    r"Share of \w+",
    "Index|Lift",
    "Rows used|Rows matched|Rows read",
]


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_phone_shows_each_tables_answer(page: Page, build: Callable[[str], Path], name: str) -> None:
    page.set_viewport_size(PHONE)
    page.goto((build(name) / "report.html").as_uri())
    assert page.evaluate("answers => faults.hiddenAnswers(answers)", ANSWERS) == []


def test_a_keyboard_reaches_and_scrolls_a_table(page: Page, build: Callable[[str], Path]) -> None:
    page.set_viewport_size(PHONE)
    page.goto((build("credit") / "report.html").as_uri())
    figure = page.locator("figure:has(th:text-is('Lift so far'))").first
    region = figure.get_by_role("region", name=figure.locator("figcaption").inner_text())
    figure.locator("figcaption a").focus()
    page.keyboard.press("Tab")
    expect(region).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(region).not_to_have_js_property("scrollLeft", 0)


@pytest.mark.parametrize("width", [390, 700, 1280])
def test_a_shadow_shows_where_a_table_goes_on(page: Page, build: Callable[[str], Path], width: int) -> None:
    page.set_viewport_size({"width": width, "height": 800})
    page.goto((build("titanic") / "report.html").as_uri())
    page.add_style_tag(content=".scroll table { width: 1500px }")
    region = page.locator(".scroll").first

    def right_edge() -> tuple[int, ...]:
        picture = Image.open(io.BytesIO(region.screenshot())).convert("RGB")
        return picture.getpixel((picture.width - 3, 2))

    assert max(right_edge()) < 220
    region.evaluate("region => region.scrollLeft = region.scrollWidth")
    assert min(right_edge()) > 250
