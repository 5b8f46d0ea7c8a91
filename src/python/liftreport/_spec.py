"""Keywords as the text of a spec, so that the one parser checks them."""

import datetime
import json
import os
from collections.abc import Iterable, Mapping

from . import _frames
from ._frames import Column, FilePath, Frame

# Keys that name one column, for which scikit-learn's habit is to give its values.
COLUMN_KEYS = ("outcome", "weight", "amount", "id", "period", "fold", "treatment", "cluster")


def with_frames(frame: Frame | FilePath | None, keys: dict[str, object]) -> tuple[str, dict[str, list[Column]]]:
    """The text of the spec, and the frames that it names."""
    for key in COLUMN_KEYS:
        if getattr(keys.get(key), "ndim", 0):
            raise TypeError(f'`{key}` names a column; give the values first, as in build({{"y": y, "p": p}}, ...)')
    sources = keys.pop("sources", None)
    if isinstance(frame, str | os.PathLike):
        if sources is not None:
            raise TypeError("give a file either as the first argument or in `sources`")
        sources, frame = [frame], None
    frames = _frames.by_name(frame)
    if sources is None:
        sources = list(frames)
    return _text_of({"sources": sources, **keys}), frames


def _text_of(keys: Mapping[str, object]) -> str:
    """Each key has a line of its own, for a message to point at. JSON is YAML too."""
    given = {key: value for key, value in keys.items() if value is not None}
    return "".join(f"{key}: {json.dumps(value, ensure_ascii=False, default=_plain)}\n" for key, value in given.items())


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "columns"):
        raise TypeError('a spec holds the name of a frame; give the frames first, as in {"orders": frame}')
    if hasattr(value, "tolist"):
        return value.tolist()
    # A set has no order, so the same call would give different reports.
    if isinstance(value, Iterable) and not isinstance(value, set | frozenset | bytes):
        return list(value)
    raise TypeError(f"a spec holds texts, numbers, lists and dicts, not {type(value).__name__}")
