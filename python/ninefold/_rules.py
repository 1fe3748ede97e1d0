"""Takes the rules of variants from any container."""

import json
from collections.abc import Mapping
from typing import Any

from ninefold._inputs import as_plain, is_missing
from ninefold._options import RULES


def as_rules(options: Mapping[str, Any], is_single: bool = False) -> list[list[str]] | None:
    """A list of texts for each of `RULES`, or None if the puzzles are classic.

    If the puzzle `is_single`, a list such as `sums=[3, 7]` is one value.
    """
    given = [options.get(name) for name in RULES]
    columns = [_as_column(_as_text(it) if is_single else it) for it in given]
    return columns if any(columns) else None


def _as_column(column: Any) -> list[str]:
    if column is None or isinstance(column, str):
        return [column] if column else []
    return [_as_text(value) for value in as_plain(column)]


def _as_text(value: Any) -> str:
    if is_missing(value):
        return ""
    return value if isinstance(value, str) else json.dumps(value, default=as_plain)
