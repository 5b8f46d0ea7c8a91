"""The PDF, the Word file and the slides, as independent programs read them."""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import docx
import pptx
import pypdf
import pytest
from reports import CLASSIFICATION, MARKUP, NAMES

Build = Callable[[str], Path]


def pages_of(pdf: Path) -> list[str]:
    text = subprocess.run(["pdftotext", "-raw", pdf, "-"], capture_output=True, check=True).stdout.decode()
    return text.split("\f")[:-1]


def squeezed(text: str) -> str:
    return "".join(text.split())


@pytest.mark.parametrize("standard", ["3a", "ua1"])
def test_verapdf_passes_every_pdf(build: Build, standard: str) -> None:
    files = [build(name) / "report.pdf" for name in NAMES]
    command = ["verapdf", "--flavour", standard, "--format", "text", "--verbose", *files]
    verdicts = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    assert verdicts.count("PASS ") == len(files), verdicts


@pytest.mark.parametrize("ending", ["docx", "pptx", "xlsx"])
@pytest.mark.parametrize("name", ["markup", "japanese"])
def test_an_office_file_follows_its_schemas(build: Build, name: str, ending: str) -> None:
    validator = Path(sys.executable).with_name("openxml-audit")
    done = subprocess.run([validator, build(name) / f"report.{ending}"], capture_output=True, text=True, check=False)
    assert "Errors: 0" in done.stdout, done.stdout


@pytest.mark.parametrize(("name", "most"), [("credit", 8), ("campaign", 4), ("uplift", 4)])
def test_the_main_part_is_short(build: Build, name: str, most: int) -> None:
    pages = pages_of(build(name) / "report.pdf")
    appendix = next(index for index, text in enumerate(pages) if "Appendix" in text.splitlines())
    shares_a_page = "Appendix" not in pages[appendix].splitlines()[:2]
    assert 0 < appendix + shares_a_page <= most


def test_the_pdf_has_its_chart_on_page_one_and_bookmarks_and_links(report: Path) -> None:
    first = squeezed(pages_of(report / "report.pdf")[0])
    assert "Figure1" in first or "図1" in first
    reader = pypdf.PdfReader(report / "report.pdf")
    assert len(reader.outline) > 3
    assert reader.pages[0].annotations or reader.pages[1].annotations
    assert json.loads(reader.attachments["results.json"][0])["excerpt"]
    # The logo alone may be made of pixels.
    assert not any(page.images for page in reader.pages[1:])


def test_a_long_table_repeats_its_headings_on_numbered_pages(build: Build) -> None:
    pages = [squeezed(text) for text in pages_of(build("many-bins") / "report.pdf")]
    assert all(f"{number}/{len(pages)}" in text and CLASSIFICATION in text for number, text in enumerate(pages, 1))
    assert sum("Liftsofar" in text for text in pages) > 1


def test_word_has_headings_captions_and_the_figures_of_the_results(build: Build) -> None:
    report = build("credit")
    document = docx.Document(report / "report.docx")
    page = (report / "report.html").read_text(encoding="utf-8")
    styles = [paragraph.style.name for paragraph in document.paragraphs]
    assert styles.count("Heading 1") == page.count("<section ")
    assert styles.count("Caption") >= page.count('<figure id="table-')

    rows = [[cell.text for cell in row.cells] for table in document.tables for row in table.rows]
    for evaluation in json.loads((report / "results.json").read_text(encoding="utf-8"))["evaluations"]:
        wanted = {evaluation["model"], evaluation["sample"], f"{evaluation['gini']:.3f}"}
        assert any(wanted <= set(row) for row in rows)


def test_slides_are_few_and_each_has_a_sentence_over_one_exhibit(report: Path) -> None:
    deck = pptx.Presentation(report / "report.pptx")
    assert deck.slide_width * 9 == deck.slide_height * 16
    assert 3 <= len(deck.slides) <= 8
    for slide in list(deck.slides)[1:]:
        assert slide.shapes.title.text.endswith((".", "。"))
        assert sum(shape.name.startswith(("Chart", "Table")) for shape in slide.shapes) <= 1
    assert deck.slides[1].notes_slide.notes_text_frame.text


def test_markup_of_every_format_stays_text(build: Build) -> None:
    report = build("markup")
    assert docx.Document(report / "report.docx").paragraphs[0].text == MARKUP
    assert pptx.Presentation(report / "report.pptx").slides[0].shapes.title.text == MARKUP
    assert squeezed(pages_of(report / "report.pdf")[0]).count(squeezed(MARKUP)) >= 3


@pytest.mark.parametrize("ending", ["docx", "pptx"])
def test_libreoffice_shows_the_words_of_a_chart(build: Build, ending: str, tmp_path: Path) -> None:
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", tmp_path]
    subprocess.run([*command, build("campaign") / f"report.{ending}"], capture_output=True, check=True)
    assert "Shareofclientscontacted" in squeezed("".join(pages_of(tmp_path / "report.pdf")[:3]))
