"""The package's functions."""

import json
import os
from collections.abc import Sequence
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from ninefold import _native
from ninefold._calls import Arrays, Call, check_at_least
from ninefold._given import Given
from ninefold._kinds import Arrow, Lists, NumPy, One
from ninefold._results import Boards, Checked, Counted, Report, Solved

Path = str | os.PathLike[str]
Symmetry = Literal["none", "rotate180", "rotate90", "mirror", "flip", "diagonal"]


@overload
def solve(  # type: ignore[overload-overlap]
    puzzles: str,
    *,
    first: bool = ...,
    smallest: bool = ...,
    max_guesses: int | None = ...,
    threads: int | None = ...,
) -> Solved[str | None, str]: ...
@overload
def solve(
    puzzles: Sequence[str | None],
    *,
    first: bool = ...,
    smallest: bool = ...,
    max_guesses: int | None = ...,
    threads: int | None = ...,
) -> Solved[list[str | None], list[str]]: ...
@overload
def solve(
    puzzles: NDArray[np.integer[Any]],
    *,
    first: bool = ...,
    smallest: bool = ...,
    max_guesses: int | None = ...,
    threads: int | None = ...,
) -> Solved[NDArray[np.uint8], NDArray[np.object_]]: ...
@overload
def solve(
    puzzles: object,
    *,
    first: bool = ...,
    smallest: bool = ...,
    max_guesses: int | None = ...,
    threads: int | None = ...,
) -> Solved[Any, Any]: ...
def solve(
    puzzles: object,
    *,
    first: bool = False,
    smallest: bool = False,
    max_guesses: int | None = None,
    threads: int | None = None,
) -> Solved[Any, Any]:
    """Solves puzzles, and proves that each solution is the only one.

    `puzzles` is one string, a list of strings, a NumPy array of shape (n, 81) or (n, 9, 9) with 0
    or a mask for a blank, or an Arrow, pandas or Polars column. A row that holds no puzzle gets the
    status `malformed`; a wrong shape or type raises.

    Args:
        first: Stop at the first solution, with the status `solved`.
        smallest: Of several solutions, give the smallest as an 81-digit number.
        max_guesses: Give up on a puzzle that needs more guesses.
        threads: The most threads to use. The default is the available cores.
    """
    check_at_least(0, max_guesses=max_guesses, threads=threads)
    given = Given(puzzles, "puzzles")
    results = Arrays(given.rows, given.blank("0"), "solutions")
    report = _native.solve(
        Call(given.source, None, threads, results), (first, smallest, max_guesses)
    )
    is_solved = results.codes <= _native.STATUSES.index("solved")
    statuses = given.kind.labels(results.codes, _native.STATUSES)
    return Solved(given.kind.boards(results.solutions, is_solved), statuses, json.loads(report))


def check(
    puzzles: object,
    answers: object = None,
    *,
    max_guesses: int | None = None,
    threads: int | None = None,
) -> Checked:
    """Audits puzzles and, if there are answers, judges them by the rules.

    A row's problem is the first that applies of `malformed`, `invalid`, `unsolvable`, `gave_up`,
    `missing_answer`, `wrong_answer` and `multiple`.
    """
    check_at_least(0, max_guesses=max_guesses, threads=threads)
    given = Given(puzzles, "puzzles")
    results = Arrays(given.rows, None)
    source = None if answers is None else Given(answers, "answers").source
    report = _native.check(
        Call(given.source, source, threads, results), (False, False, max_guesses)
    )
    return Checked(given.kind.labels(results.codes, _native.PROBLEMS), json.loads(report))


def count(
    puzzles: object,
    *,
    limit: int = 1_000_000,
    max_guesses: int | None = None,
    threads: int | None = None,
) -> Counted:
    """Counts each puzzle's solutions, up to `limit`."""
    check_at_least(0, max_guesses=max_guesses, threads=threads)
    check_at_least(1, limit=limit)
    given = Given(puzzles, "puzzles")
    results = Arrays(given.rows, None, "counts")
    report = _native.count(
        Call(given.source, None, threads, results), (False, False, max_guesses), limit
    )
    kind, is_counted = given.kind, results.counts >= 0
    return Counted(
        kind.values(results.counts, is_counted),
        kind.labels(results.codes, _native.STATUSES),
        kind.values(results.counts == limit, is_counted),
        json.loads(report),
    )


def canonical(puzzles: object, *, threads: int | None = None) -> Boards:
    """Gives each puzzle's smallest equivalent form. Equivalent puzzles get the same one."""
    check_at_least(0, threads=threads)
    given = Given(puzzles, "puzzles")
    results = Arrays(given.rows, given.blank("0"), "puzzles")
    report = _native.canonical(Call(given.source, None, threads, results))
    return _transformed(given.kind, results, report, has_solutions=False)


def augment(
    puzzles: object,
    solutions: object = None,
    *,
    copies: int = 1,
    seed: int | None = None,
    threads: int | None = None,
) -> Boards:
    """Makes random equivalent puzzles, and gives any solutions the same transforms.

    Row `i` becomes the rows from `i * copies` on. The report holds the seed.
    """
    check_at_least(0, seed=seed, threads=threads)
    check_at_least(1, copies=copies)
    given = Given(puzzles, "puzzles")
    source = None if solutions is None else Given(solutions, "solutions").source
    blank = given.blank("0" if isinstance(given.first, str) and "0" in given.first else ".")
    results = Arrays(given.rows * copies, blank, "puzzles", "" if source is None else "solutions")
    report = _native.augment(Call(given.source, source, threads, results), copies, seed)
    kind = Lists() if isinstance(given.kind, One) and copies > 1 else given.kind
    return _transformed(kind, results, report, has_solutions=source is not None)


def _transformed(kind: Lists, results: Arrays, report: str, has_solutions: bool) -> Boards:
    """The codes are 0 for a malformed row, 1 for a puzzle, and 2 for one with its solution."""
    is_puzzle = results.codes > 0
    return Boards(
        kind.boards(results.puzzles, is_puzzle),
        kind.boards(results.solutions, results.codes == 2) if has_solutions else None,
        kind.labels(is_puzzle.view(np.uint8), ["malformed", "ok"]),
        json.loads(report),
    )


def generate(
    n: int,
    *,
    seed: int | None = None,
    clues: int | tuple[int, int] = (17, 81),
    symmetry: Symmetry = "none",
    min_guesses: int = 0,
    container: Literal["list", "numpy", "arrow"] = "list",
    threads: int | None = None,
) -> Boards:
    """Makes `n` puzzles with one solution: the same as `ninefold generate` with that seed.

    Args:
        clues: A number, or the fewest and the most. From 29 up, the puzzles are not minimal.
        min_guesses: Keep only puzzles that take the solver this many guesses.
        container: Lists of strings, NumPy arrays of shape (n, 81), or Arrow arrays of strings.
    """
    fewest, most = clues if isinstance(clues, Sequence) else (clues, clues)
    check_at_least(
        0, n=n, seed=seed, clues=min(fewest, most), min_guesses=min_guesses, threads=threads
    )
    kinds = {"list": Lists(), "numpy": NumPy((81,)), "arrow": Arrow()}
    if container not in kinds:
        raise ValueError(f"container must be one of {list(kinds)}, not {container!r}")
    kind, everywhere = kinds[container], np.ones(n, np.bool_)
    results = Arrays(n, None if kind.shape else ".", "puzzles", "solutions")
    report = _native.generate(results, threads, seed, (fewest, most), symmetry, min_guesses)
    return Boards(
        kind.boards(results.puzzles, everywhere),
        kind.boards(results.solutions, everywhere),
        kind.labels(results.codes, _native.STATUSES),
        json.loads(report),
    )


def solve_file(
    source: Path | Sequence[Path],
    destination: Path,
    *,
    puzzle_column: str | None = None,
    keep: str | Sequence[str] = (),
    first: bool = False,
    smallest: bool = False,
    max_guesses: int | None = None,
    threads: int | None = None,
) -> Report:
    """Streams files through the solver into one, as `ninefold solve` does, and returns the report.

    The layout is detected, and the output's format follows its extension. It keeps its old content
    unless the whole run succeeds. Warnings go to the logger `ninefold`.

    Args:
        puzzle_column: The column of the puzzles, if detection cannot tell.
        keep: Input columns to carry through, or `"all"`.
    """
    check_at_least(0, max_guesses=max_guesses, threads=threads)
    sources = [source] if isinstance(source, str | os.PathLike) else source
    names = [keep] if isinstance(keep, str) else keep
    options = (first, smallest, max_guesses)
    report: Report = json.loads(
        _native.solve_file(sources, destination, options, threads, puzzle_column, names)
    )
    return report
