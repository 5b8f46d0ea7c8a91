"""What is raised for a bad spec, bad data or a failing disk."""

from collections.abc import Iterable
from typing import NamedTuple


class Diagnostic(NamedTuple):
    """One fault. `file` is a file's or a frame's name, and `part` a place in it such as "index 4"."""

    observation: str
    remedy: str | None
    file: str | None
    part: str | None
    line: int | None


class Error(Exception):
    """Every fault that one call found, worded as the command words it. Nothing was written."""

    __module__ = "liftreport"

    def __init__(
        self, message: str, diagnostics: Iterable[tuple[str, str | None, str | None, str | None, int | None]] = ()
    ) -> None:
        super().__init__(message)
        self.diagnostics = [Diagnostic(*fields) for fields in diagnostics]
