"""The names and lengths of a frame's columns. Only those that the spec names are ever converted."""

import os
from collections.abc import Callable, Iterable, Mapping, Set, Sized
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple, Protocol, TypeAlias

from ._arrays import is_a, values_of
from ._errors import Error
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
    if not isinstance(frame, Mapping) or not any(map(_is_frame, frame.values())):
        return {SOLE_NAME: _columns(frame)}
    tables = [name for name, value in frame.items() if _is_frame(value)]
    for name in frame:
        if name not in tables:
            raise TypeError(f'"{tables[0]}" is a frame and "{name}" is not; give a dict of frames, or one of arrays')
    return {str(name): _columns(value) for name, value in frame.items()}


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
        _check_indexes(frame)
        return frame.items()
    if is_a(frame, "polars", "LazyFrame"):
        raise TypeError("a LazyFrame holds no rows yet; call its collect() first")
    raise TypeError(f"expected a frame of pandas, Polars or PyArrow, or a dict of arrays, not {type(frame).__name__}")


def _check_indexes(columns: Mapping[Any, Any]) -> None:
    """Rows are paired by position, so Series that pandas would pair in another way are refused."""
    indexes = {name: values.index for name, values in columns.items() if is_a(values, "pandas", "Series")}
    for (name, index), (other_name, other) in combinations(indexes.items(), 2):
        if len(index) != len(other) or index.equals(other):
            continue
        # A Series that was made from an array has no labels of its own, unless they are just those of the other.
        is_bare = is_a(index, "pandas", "RangeIndex") != is_a(other, "pandas", "RangeIndex")
        if not is_bare or index.isin(other).all():
            observation = f'"{name}" and "{other_name}" have different indexes'
            remedy = "to pair them by index, give pd.DataFrame(columns); to pair them by position, give .to_numpy()"
            raise Error(f"{observation}\n  help: {remedy}", [(observation, remedy, None, None, None)])


def _length(name: object, array: object) -> int:
    # These have a length, but no value for each row in turn.
    if isinstance(array, str | bytes | Set) or not isinstance(array, Sized):
        raise TypeError(f'column "{name}" should be an array or a list, not {type(array).__name__}')
    return len(array)
