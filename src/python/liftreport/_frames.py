"""The names and lengths of a frame's columns. Only those that the spec names are ever converted."""

import os
from collections.abc import Callable, Iterable, Mapping, Set, Sized
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeAlias

from ._arrays import is_a, values_of
from ._native import Values

# What the spec and the report call a frame that is given without a name.
SOLE_NAME = "data"


class Table(Protocol):
    """A DataFrame of pandas or Polars, or a Table or RecordBatch of PyArrow."""

    @property
    def columns(self) -> Any: ...


Frame: TypeAlias = Table | Mapping[str, Any]
FilePath: TypeAlias = str | os.PathLike[str]


class Column(NamedTuple):
    name: str
    rows: int
    fetch: Callable[[], Values]


def by_name(frame: Frame | None) -> dict[str, list[Column]]:
    """The columns of one frame, or of each in a dict of frames."""
    if frame is None:
        return {}
    if isinstance(frame, Mapping) and any(_is_frame(value) for value in frame.values()):
        return {str(name): _columns(value) for name, value in frame.items()}
    return {SOLE_NAME: _columns(frame)}


def _is_frame(value: object) -> bool:
    is_dataframe = is_a(value, "pandas", "DataFrame") or is_a(value, "polars", "DataFrame", "LazyFrame")
    return is_dataframe or is_a(value, "pyarrow", "Table", "RecordBatch") or isinstance(value, Mapping)


def _columns(frame: Any) -> list[Column]:
    return [Column(str(name), _length(name, array), partial(values_of, array)) for name, array in _arrays(frame)]


def _arrays(frame: Any) -> Iterable[tuple[object, Any]]:
    if is_a(frame, "pandas", "DataFrame"):
        levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
        return [*frame.items(), *((name, frame.index.get_level_values(name)) for name in levels)]
    if is_a(frame, "polars", "DataFrame"):
        return [(series.name, series) for series in frame.get_columns()]
    if is_a(frame, "pyarrow", "Table", "RecordBatch"):
        return zip(frame.schema.names, frame.columns, strict=True)
    if isinstance(frame, Mapping):
        return frame.items()
    if is_a(frame, "polars", "LazyFrame"):
        raise TypeError("a LazyFrame holds no rows yet; call its collect() first")
    raise TypeError(f"expected a frame of pandas, Polars or PyArrow, or a dict of arrays, not {type(frame).__name__}")


def _length(name: object, array: object) -> int:
    # These have a length, but no value for each row in turn.
    if isinstance(array, str | bytes | Set) or not isinstance(array, Sized):
        raise TypeError(f'column "{name}" should be an array or a list, not {type(array).__name__}')
    return len(array)
