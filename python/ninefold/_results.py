"""What the jobs return.

Each column is in the kind of container that was given: for one string, it is one value. A report
holds what `ninefold solve --report x.json` writes.
"""

from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

Report = dict[str, Any]
Solutions = TypeVar("Solutions")
Statuses = TypeVar("Statuses")


@dataclass(frozen=True, eq=False)
class Solved(Generic[Solutions, Statuses]):
    solutions: Solutions
    """None or null where there is no solution, and zeros in a NumPy array of digits."""
    statuses: Statuses
    """`unique`, `multiple`, `solved`, `unsolvable`, `invalid`, `malformed` or `gave_up`."""
    report: Report = field(repr=False)


@dataclass(frozen=True, eq=False)
class Checked:
    problems: Any
    """The first problem that applies to each row, and None or null where there is none."""
    report: Report = field(repr=False)
    """Its `["check"]["score"]` has the boards, blank cells and all cells that are right."""


@dataclass(frozen=True, eq=False)
class Counted:
    counts: Any
    """None or null for a row that is `malformed` or `gave_up`, and -1 in a NumPy array."""
    statuses: Any
    limit_reached: Any
    report: Report = field(repr=False)


@dataclass(frozen=True, eq=False)
class Boards:
    """Puzzles that a job has made."""

    puzzles: Any
    solutions: Any
    """None if the job has none to give."""
    statuses: Any
    """`unique` from `generate`, and otherwise `ok` or `malformed`."""
    report: Report = field(repr=False)
