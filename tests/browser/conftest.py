"""Builds each report once with the binary that LIFTREPORT names, and opens it in Chromium."""

import functools
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, sync_playwright
from reports import NAMES, spec_of

FORMATS = "html,md,xlsx,pdf,docx,pptx"
QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def build(tmp_path_factory: pytest.TempPathFactory) -> Callable[[str], Path]:
    """Gives the output folder of the report with a name."""

    @functools.cache
    def built(name: str) -> Path:
        folder = tmp_path_factory.mktemp(name)
        out = folder / "out"
        command = [os.environ["LIFTREPORT"], "build", spec_of(name, folder), "--out", out, "--format", FORMATS]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        # 1 is a failed check, and the report is written all the same.
        assert done.returncode in (0, 1), done.stderr
        return out

    return built


@pytest.fixture(params=NAMES)
def report(request: pytest.FixtureRequest, build: Callable[[str], Path]) -> Path:
    return build(request.param)


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "Chromium is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    """An empty page in which the functions of faults.js are defined."""
    with browser.new_context() as context:
        context.add_init_script(path=Path(__file__).with_name("faults.js"))
        yield context.new_page()
