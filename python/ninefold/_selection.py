"""The options of `select`, as the native module takes them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict

from ninefold._options import (
    FileOptions,
    Level,
    MemoryOptions,
    Names,
    Ratings,
    check_at_least,
    rating_ends,
    words,
)


class SelectOptions(TypedDict, total=False):
    where: Names | None
    sort: Names | None
    status: Names | None
    clues: int | tuple[int, int | None] | None
    rating: Ratings | None
    level: Level | Sequence[Level] | None
    minimal: bool
    head: int | None
    sample: int | None
    split: Mapping[str, float] | None
    solutions: bool
    seed: int | None


class SelectBoardOptions(SelectOptions, MemoryOptions):
    pass


class SelectFileOptions(SelectOptions, FileOptions):
    pass


@dataclass(frozen=True)
class Selection:
    conditions: list[str]
    sort: list[str]
    statuses: list[str]
    clues: tuple[int, int | None] | None
    ratings: tuple[float, float | None] | None
    levels: list[str]
    minimal: bool
    head: int | None
    sample: int | None
    by: str | None
    split: list[tuple[str, float]] | None
    solutions: bool
    seed: int | None


def selection(options: SelectOptions, by: str | None) -> Selection:
    """Checks the options."""
    head, sample, seed = options.get("head"), options.get("sample"), options.get("seed")
    check_at_least(0, head=head, sample=sample, seed=seed)
    if head is not None and sample is not None:
        raise ValueError("give head or sample, not both")
    if by is not None and sample is None:
        raise ValueError("by needs sample")
    split = options.get("split")
    if split is not None and not isinstance(split, Mapping):
        raise ValueError(f"split must be a dict such as {{'train': 80, 'test': 20}}, not {split!r}")
    if split is None and options.get("solutions"):
        raise ValueError("solutions needs split")
    return Selection(
        conditions=words("where", options.get("where") or None),
        sort=words("sort", options.get("sort") or None),
        statuses=words("status", options.get("status")),
        clues=_clue_ends(options.get("clues")),
        ratings=rating_ends(options.get("rating")),
        levels=words("level", options.get("level")),
        minimal=options.get("minimal", False),
        head=head,
        sample=sample,
        by=by,
        split=None if split is None else list(split.items()),
        solutions=options.get("solutions", False),
        seed=seed,
    )


def other_options(options: Mapping[str, Any]) -> Any:
    """Those that say how rows are read and written."""
    return {name: it for name, it in options.items() if name not in SelectOptions.__annotations__}


def _clue_ends(clues: int | tuple[int, int | None] | None) -> tuple[int, int | None] | None:
    if clues is None:
        return None
    if isinstance(clues, str | range):
        raise ValueError(f"clues must be a number or a pair such as (17, 22), not {clues!r}")
    fewest, most = clues if isinstance(clues, Sequence) else (clues, clues)
    check_at_least(0, clues=fewest)
    if most is not None and most < fewest:
        raise ValueError(f"the range of clues from {fewest} to {most} is backwards")
    return fewest, most
