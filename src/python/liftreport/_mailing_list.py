"""Choosing whom to contact."""

import warnings
from collections.abc import Iterable

from . import _native, _spec
from ._frames import FilePath, Frame


class MailingList:
    """The rows that `select` chose. Positions count from 0 in the list's frame, as `iloc` does."""

    def __init__(self, native: _native.MailingList) -> None:
        self._native = native
        selected = native.selected()
        self.rows: list[int] = [row for row, _ in selected]
        """The positions of the rows to contact, best first."""
        self.offers: list[str | None] = [offer for _, offer in selected]
        """The offer for each of `rows`, or None where the spec has no offers."""
        self.control_rows: list[int] = [row for row, _ in native.control()]
        """The positions of the rows that were chosen and then held back."""
        self.verdict: str = native.verdict()
        """The verdict of the report that the list follows."""
        self.findings: list[str] = native.findings()
        self.passes_checks: bool = native.passes_checks()

    def save(self, path: FilePath, replace: bool = False) -> None:
        """Writes the whole list as `liftreport select` does, to a .csv or .xlsx file."""
        if defused := self._native.save(path, replace):
            message = f"cells that a spreadsheet would run as formulas got a leading apostrophe ({defused} in all)"
            warnings.warn(message, stacklevel=2)

    def __repr__(self) -> str:
        return f"<liftreport.MailingList of {len(self.rows)} rows to contact: {self.verdict}>"


def select(
    frame: Frame | FilePath | None = None,
    /,
    *,
    control: float | None = None,
    seed: int = 0,
    columns: str | Iterable[str] = (),
    **spec: object,
) -> MailingList:
    """Applies a campaign's advice, or the `decision`, to the unlabelled source. Nothing is written.

    `control`, `seed` and `columns` are the options of `liftreport select`. The rest is as for `build`.
    """
    copied = [columns] if isinstance(columns, str) else list(columns)
    return MailingList(_native.select(*_spec.with_frames(frame, spec), copied, control, seed))
