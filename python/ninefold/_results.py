"""What the operations on boards in memory return.

Each column is in the kind of container that was given: for one string, it is one value. A report
holds what `ninefold solve --report x.json` writes.
"""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ninefold._native import Results
from ninefold._options import RULES

if TYPE_CHECKING:
    from ninefold._outputs import Lists

Report = dict[str, Any]
Solutions = TypeVar("Solutions")
Statuses = TypeVar("Statuses")
Result = TypeVar("Result", bound="_Details")


class _Details:
    """What most callers never look at, and so is made on first use: also the field `report`."""

    __slots__ = ("__dict__", "__weakref__", "_source")
    _source: "tuple[Results, Lists]"

    @cached_property
    def clues(self) -> Any:
        """Each puzzle's number of clues. It is missing for a malformed row."""
        return self._column("clues")

    @cached_property
    def errors(self) -> Any:
        """What is wrong with each row, in words. It is missing where nothing is."""
        return self._column("error")

    def _column(self, name: str) -> Any:
        try:
            results, kind = self._source
            return kind.column(results, name)
        except KeyError:
            raise AttributeError(name) from None

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Report:
            if name != "report":
                raise AttributeError(f"this {type(self).__name__} has no attribute {name!r}")
            return self.__dict__.setdefault(name, json.loads(self._source[0].report()))

    def __getstate__(self) -> dict[str, Any]:
        lazy = "report", "guesses", "clues", "errors", "ratings", "levels", "minimized", "rules"
        for name in (*lazy, "wrong_cells"):
            getattr(self, name, None)
        return self.__dict__


class _SolverDetails(_Details):
    @cached_property
    def guesses(self) -> Any:
        """How often the solver guessed. It is missing for a malformed row."""
        return self._column("guesses")


def build(cls: type[Result], results: Results, kind: "Lists", **columns: str | None) -> Result:
    """Makes a result whose fields hold the native columns of these names."""
    result = object.__new__(cls)
    object.__setattr__(result, "_source", (results, kind))
    fields = result.__dict__
    for name, column in columns.items():
        fields[name] = None if column is None else kind.column(results, column)
    return result


@dataclass(frozen=True, eq=False)
class Solved(_SolverDetails, Generic[Solutions, Statuses]):
    solutions: Solutions
    """None or null where there is no solution, and zeros in a NumPy array of digits."""
    statuses: Statuses
    """`unique`, `multiple`, `solved`, `unsolvable`, `invalid`, `malformed` or `gave_up`."""
    report: Report = field(repr=False)

    @cached_property
    def minimized(self) -> Solutions:
        """With `minimized=True`, a minimal puzzle with the same solution, for each `unique` one."""
        column: Solutions = self._column("minimized")
        return column


@dataclass(frozen=True, eq=False)
class Checked(_SolverDetails):
    """The three scores are never missing, and are NumPy arrays where the others are lists."""

    problems: Any
    """The first problem that applies to each row, and None or null where there is none."""
    mistakes: Any
    """For a wrong answer: `unreadable`, `incomplete`, `changed_clue`, `clash` or `wrong_sum`."""
    correct: Any
    """Whether there is an answer, and it solves the puzzle."""
    blank_cells_right: Any
    """How many of the `blank_cells` the answer has right: 0 if it is missing or unreadable."""
    blank_cells: Any
    """The puzzle's blanks, if answers were given and it has only one solution. Otherwise 0."""
    report: Report = field(repr=False)
    """Its `["check"]["score"]` has the boards, blank cells and all cells that are right."""

    @cached_property
    def wrong_cells(self) -> Any:
        """The filled cells that differ from the only solution, as in `r1c1 r4c7`."""
        return self._column("wrong_cells")


@dataclass(frozen=True, eq=False)
class Counted(_SolverDetails):
    counts: Any
    """None or null for a row that is `malformed` or `gave_up`, and -1 in a NumPy array."""
    statuses: Any
    limit_reached: Any
    report: Report = field(repr=False)


@dataclass(frozen=True, eq=False)
class Rated(_SolverDetails):
    """Only a `unique` puzzle has more than a status. A missing rating is NaN in a NumPy array."""

    ratings: Any
    levels: Any
    """`easy`, `medium`, `hard`, `expert` or `extreme`. It is missing if a bound leaves it open."""
    techniques: Any
    """That of the hardest step."""
    pearls: Any
    """The hardest step up to the first placement."""
    diamonds: Any
    """The first step."""
    steps: Any
    """How many were taken."""
    capped: Any
    """Whether the rating is only a lower bound."""
    statuses: Any
    report: Report = field(repr=False)


@dataclass(frozen=True, eq=False)
class Depths(_SolverDetails):
    depths: Any
    """0 if singles solve the puzzle, and 3 for the hardest known. Only a `unique` one has it."""
    statuses: Any
    report: Report = field(repr=False)


@dataclass(frozen=True, eq=False)
class Explained(_Details):
    """A row for each step. A puzzle without any has one row, whose text says why."""

    positions: Any
    """The puzzle's position, from 0."""
    steps: Any
    """The step's number, from 1."""
    techniques: Any
    ratings: Any
    placements: Any
    """For instance `r1c2=5`."""
    eliminations: Any
    """For instance `r1c2-5 r3c4-6`."""
    rows: Any
    """With `columns` and `digits`, the placement as numbers from 1."""
    columns: Any
    digits: Any
    texts: Any
    boards: Any
    """The board before the step."""
    cells: Any
    """The cells of the step's pattern."""
    candidates: Any
    """The pencil marks before the step, as 729 characters, which `explain` takes as a puzzle."""
    statuses: Any
    report: Report = field(repr=False)


@dataclass(frozen=True, eq=False)
class Backtracked(_Details):
    """A row for each move of a search. A puzzle without any has one row, which holds none."""

    positions: Any
    """The puzzle's position, from 0."""
    steps: Any
    actions: Any
    """`place`, `guess`, or `undo`, which takes back the last guess and all since."""
    rows: Any
    """Like `columns` and `digits`, they count from 1."""
    columns: Any
    digits: Any
    boards: Any
    """The board before the move."""
    statuses: Any
    report: Report = field(repr=False)


@dataclass(frozen=True, eq=False)
class Boards(_SolverDetails):
    """Puzzles that an operation has made. Only those from `generate` have `guesses`."""

    puzzles: Any
    solutions: Any
    """None if the operation has none to give."""
    statuses: Any
    """`unique` from `generate`, and otherwise `ok` or `malformed`."""
    report: Report = field(repr=False)

    @cached_property
    def ratings(self) -> Any:
        """Only puzzles that were generated by level, rating or technique have them."""
        return self._column("rating")

    @cached_property
    def levels(self) -> Any:
        return self._column("level")

    @cached_property
    def rules(self) -> dict[str, Any]:
        """The columns with the rules of generated variants, for `solve(it.puzzles, **it.rules)`."""
        rules = {}
        for name in RULES:
            with suppress(AttributeError):
                rules[name] = self._column(name)
        return rules


@dataclass(frozen=True, eq=False)
class Compared(_Details):
    kept: Any
    """Whether each row has no match. A malformed row is kept."""
    matches: Any
    """The position from 0 of the first equivalent puzzle, in `against` if that was given. For a
    row that is kept it is None or null, and -1 in a NumPy array."""
    statuses: Any
    """`ok` or `malformed`."""
    report: Report = field(repr=False)


@dataclass(frozen=True, eq=False)
class Selected(_Details):
    """A row for each puzzle that is kept, in their order."""

    positions: Any
    """From 0, as `frame.iloc[...]` and `array[...]` take them."""
    splits: Any
    """The name of each one's part. It is missing without `split`."""
    report: Report = field(repr=False)


@dataclass(frozen=True, eq=False)
class Statistics(_Details):
    """A row for each value that some puzzle has. The report holds the same counts, as dicts."""

    measures: Any
    """`status`, `duplicate`, `answer`, `clues`, `guesses`, `level`, `technique` or `depth`."""
    values: Any
    rows: Any
    report: Report = field(repr=False)
