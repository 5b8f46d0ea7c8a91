"""Checking a stored report against its data."""

import os
from dataclasses import dataclass
from typing import Literal

from . import _frames, _native
from ._frames import FilePath, Frame


@dataclass(frozen=True)
class Verification:
    """What `verify` found. It is true only if the report is verified."""

    status: Literal["verified", "incomplete", "differs"]
    conclusion: str
    differences: list[str]
    gaps: list[str]
    remarks: list[str]

    def __bool__(self) -> bool:
        return self.status == "verified"


def verify(
    report: FilePath,
    frame: Frame | None = None,
    /,
    *,
    data: FilePath = ".",
    out: FilePath | None = None,
    accept_templates: str | None = None,
) -> Verification:
    """Recomputes a report, given as one of its files or its folder, and says what differs.

    `frame` is what `build` was given. Inputs that were files are looked for under the folder `data`. `out` and
    `accept_templates` are the command's options.

    Raises `Error` if that is no report, or an input cannot be found. A report that differs is no error.
    """
    if isinstance(frame, str | os.PathLike):
        raise TypeError("files are found by their hashes; name the folder that holds them as `data`")
    return Verification(*_native.verify(report, _frames.by_name(frame), data, out, accept_templates))
