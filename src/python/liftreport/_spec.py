"""Keywords as the text of a spec, so that the one parser checks them."""

import datetime
import json
import os
from collections.abc import Iterable, Mapping


def text_of(keys: Mapping[str, object]) -> str:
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
