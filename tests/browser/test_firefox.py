"""The checks of layout again, in Firefox. Playwright cannot drive Debian's build, so Marionette does."""

import shutil
import socket
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from marionette_driver.marionette import Marionette
from reports import SCREENS

FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.fixture(scope="module")
def firefox(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Marionette]:
    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    assert binary, "Firefox is not on PATH"
    folder = tmp_path_factory.mktemp("firefox")
    client = Marionette(
        bin=binary,
        port=free_port(),
        headless=True,
        app_args=["--offline"],
        workspace=str(folder),
        gecko_log=str(folder / "gecko.log"),
    )
    try:
        client.start_session()
        client.set_window_rect(width=1400, height=1000)
        yield client
    finally:
        client.cleanup()


def test_nothing_overflows_collides_or_fades(firefox: Marionette, report: Path, tmp_path: Path) -> None:
    def run(script: str) -> Any:
        return firefox.execute_script(script, sandbox=None)

    # A window cannot be as narrow as a phone, but a frame can.
    host = tmp_path / "host.html"
    host.write_text(f'<!DOCTYPE html><iframe height="800" src="{(report / "report.html").as_uri()}"></iframe>')
    firefox.navigate(host.as_uri())
    firefox.switch_to_frame(0)
    run(FAULTS)
    # A phone's scroll bar takes no room.
    run("document.documentElement.style.scrollbarWidth = 'none'")
    for width, smallest_text in SCREENS:
        firefox.switch_to_frame()
        run(f"const frame = document.querySelector('iframe'); frame.width = {width}; return frame.offsetWidth")
        firefox.switch_to_frame(0)
        assert run("return innerWidth") == width
        assert run("return faults.overflow(true)") == [], width
        assert run(f"return faults.chartLabels({smallest_text})") == [], width
        assert run("return faults.scrolledTables()") == [], width
    assert run("return faults.contrast()") == []
    assert run("return faults.curveTips()") == []
