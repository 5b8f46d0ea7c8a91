"""Building a report, and what can be done with one."""

import html
import json
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from . import _native, _spec
from ._frames import FilePath, Frame


class Report:
    """A report that `build` has computed. It keeps the sorted scores, but not the frame."""

    def __init__(self, native: _native.Report) -> None:
        self._native = native

    @cached_property
    def results(self) -> dict[str, Any]:
        """Every figure, as results.json holds it."""
        results: dict[str, Any] = json.loads(self._native.results_json())
        return results

    @property
    def verdict(self) -> str:
        """The verdict of page one."""
        return self._native.verdict()

    @property
    def findings(self) -> list[str]:
        """The title of each kind of finding on page one."""
        return self._native.findings()

    @property
    def passes_checks(self) -> bool:
        """False if any of the spec's checks is red or grey."""
        return self._native.passes_checks()

    def html(self) -> str:
        """The text of report.html."""
        return self._native.html()

    def save(self, folder: FilePath, formats: str | Iterable[str] | None = None) -> list[Path]:
        """Writes results.json and the formats, by default the spec's, into `folder`, and gives their paths.

        An earlier report there is replaced with all its formats, or not at all. No other file is ever replaced.
        """
        if isinstance(formats, str):
            formats = [formats]
        return self._native.save(folder, None if formats is None else list(formats))

    def __repr__(self) -> str:
        return f"<liftreport.Report: {self.verdict}>"

    def _repr_html_(self) -> str:
        """A frame of its own keeps the report's styles and the notebook's apart."""
        # Without a base, a link to a section would load the notebook's address into the frame.
        page = self.html().replace("<head>", '<head><base href="about:srcdoc">', 1)
        style = "width:100%;height:60rem;border:0;background:#fff"
        return f'<iframe title="Report" sandbox style="{style}" srcdoc="{html.escape(page)}"></iframe>'


def build(frame: Frame | FilePath | None = None, /, **spec: object) -> Report:
    """Reads the data and computes the report. Nothing is written.

    `frame` is a frame, a dict of arrays, a dict of frames by their names, or the path of a data file. The keywords
    are the spec's keys. `sources` is by default each frame in turn, and calls a frame without a name "data".

    Raises `Error` for a bad spec or bad data.
    """
    return Report(_native.build(*_spec.with_frames(frame, spec)))
