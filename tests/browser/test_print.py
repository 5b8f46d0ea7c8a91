"""The report on paper."""

import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest
from playwright.sync_api import Page
from reports import CLASSIFICATION, EXAMPLES

# A4 less its margins, in CSS pixels. Letter is wider.
PRINTED_WIDTH = 672


def squeezed(text: str) -> str:
    return "".join(text.split())


def printed_pages(page: Page, report: Path, paper: str) -> list[str]:
    """The text of each page, with no white space."""
    page.emulate_media(media="print")
    page.goto((report / "report.html").as_uri())
    text = subprocess.run(
        ["pdftotext", "-raw", "-", "-"], input=page.pdf(format=paper), capture_output=True, check=True
    )
    return [squeezed(sheet) for sheet in text.stdout.decode().split("\f")[:-1]]


def test_nothing_is_clipped(page: Page, report: Path) -> None:
    page.set_viewport_size({"width": PRINTED_WIDTH, "height": 1000})
    page.emulate_media(media="print", color_scheme="dark")
    page.goto((report / "report.html").as_uri())
    assert page.evaluate("faults.overflow(false)") == []
    assert page.evaluate("faults.chartLabels(9)") == []
    assert page.evaluate("getComputedStyle(document.documentElement).backgroundColor") == "rgb(255, 255, 255)"


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_page_is_numbered_and_classified(page: Page, build: Callable[[str], Path], paper: str) -> None:
    pages = printed_pages(page, build("many-bins"), paper)
    assert len(pages) > 5
    for number, text in enumerate(pages, 1):
        assert f"{number}/{len(pages)}" in text
        assert CLASSIFICATION in text


def test_a_long_table_repeats_its_headings(page: Page, build: Callable[[str], Path]) -> None:
    pages = printed_pages(page, build("many-bins"), "A4")
    table = page.locator("table:has(tr:nth-child(100))").first
    headings = squeezed(table.locator("thead").inner_text())
    rows = [squeezed(row) for row in table.locator("tbody tr").all_inner_texts()]
    holding = [text for text in pages if any(row in text for row in rows)]
    assert len(holding) > 1
    assert all(headings in text for text in holding)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_chart_stays_whole_and_with_its_caption(page: Page, build: Callable[[str], Path], paper: str) -> None:
    pages = printed_pages(page, build("credit"), paper)
    figures = page.locator("figure:not(.long):has(svg)").all()
    assert figures
    for figure in figures:
        parts = [squeezed(text) for text in figure.locator("figcaption, text:visible").all_text_contents()]
        assert any(all(part in text for part in parts) for text in pages), parts[0]


@pytest.mark.parametrize("name", EXAMPLES)
def test_page_one_holds_its_chart_and_the_main_part_is_short(
    page: Page, build: Callable[[str], Path], name: str
) -> None:
    pages = printed_pages(page, build(name), "A4")
    assert squeezed(page.locator("#figure-1 figcaption").inner_text()) in pages[0]
    heading = "Appendix" + squeezed(page.locator("#appendix + section h2").inner_text())
    # The contents come earlier, and have the same words.
    appendix = max(index for index, text in enumerate(pages) if heading in text)
    assert appendix <= {"credit": 8, "campaign": 4, "uplift": 4}.get(name, appendix)
