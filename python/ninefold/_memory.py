"""The operations on boards in memory."""

from collections.abc import Sequence
from typing import Any, Literal, cast, overload

import numpy as np
from numpy.typing import NDArray

from ninefold import _native
from ninefold._calls import MemoryCall, Source
from ninefold._inputs import Given, as_groups
from ninefold._options import (
    DEFAULT_LIMIT,
    Container,
    GenerateOptions,
    Isa,
    Level,
    MemoryOptions,
    Names,
    Ratings,
    Solver,
    Symmetry,
    Unpack,
    check_at_least,
    check_names,
    check_trace,
    generation,
)
from ninefold._outputs import Lists, NumPy, One, Series, named
from ninefold._results import (
    Backtracked,
    Boards,
    Checked,
    Compared,
    Counted,
    Depths,
    Explained,
    Rated,
    Selected,
    Solved,
    Statistics,
    build,
)
from ninefold._rules import as_rules
from ninefold._selection import SelectBoardOptions, other_options, selection


@overload
def solve(  # type: ignore[overload-overlap]
    puzzles: str,
    *,
    first: bool = ...,
    smallest: bool = ...,
    minimized: bool = ...,
    max_guesses: int | None = ...,
    solver: Solver = ...,
    isa: Isa = ...,
    threads: int | None = ...,
    **options: Unpack[MemoryOptions],
) -> Solved[str | None, str]: ...
@overload
def solve(
    puzzles: Sequence[str | None],
    *,
    first: bool = ...,
    smallest: bool = ...,
    minimized: bool = ...,
    max_guesses: int | None = ...,
    solver: Solver = ...,
    isa: Isa = ...,
    threads: int | None = ...,
    **options: Unpack[MemoryOptions],
) -> Solved[list[str | None], list[str]]: ...
@overload
def solve(
    puzzles: NDArray[np.integer[Any]],
    *,
    first: bool = ...,
    smallest: bool = ...,
    minimized: bool = ...,
    max_guesses: int | None = ...,
    solver: Solver = ...,
    isa: Isa = ...,
    threads: int | None = ...,
    **options: Unpack[MemoryOptions],
) -> Solved[NDArray[np.uint8], NDArray[np.object_]]: ...
@overload
def solve(
    puzzles: object,
    *,
    first: bool = ...,
    smallest: bool = ...,
    minimized: bool = ...,
    max_guesses: int | None = ...,
    solver: Solver = ...,
    isa: Isa = ...,
    container: Container | None = ...,
    threads: int | None = ...,
    **options: Unpack[MemoryOptions],
) -> Solved[Any, Any]: ...
def solve(
    puzzles: object,
    *,
    first: bool = False,
    smallest: bool = False,
    minimized: bool = False,
    max_guesses: int | None = None,
    solver: Solver = "auto",
    isa: Isa = "auto",
    container: Container | None = None,
    threads: int | None = None,
    **options: Unpack[MemoryOptions],
) -> Solved[Any, Any]:
    """Solves puzzles, and proves that each solution is the only one.

    `puzzles` is one string, a list of strings, a NumPy array of shape (n, 81) or (n, 9, 9) with 0
    or a mask for a blank, a one-hot array of shape (n, 9, 9, 9) or (n, 729), or an Arrow, pandas or
    Polars column. The boards may instead have any one size from 4x4 to 25x25, or be pencil marks. A
    row that holds no puzzle of that size gets the status `malformed`; a wrong shape or type raises.

    Args:
        first: Stop at the first solution, with the status `solved`.
        smallest: Of several solutions, give the smallest, read as one number.
        minimized: Also give `minimized`: each `unique` puzzle with only the clues that it needs.
        max_guesses: Give up on a puzzle that needs more guesses.
        solver, isa: The algorithm and the instruction set, as the command's flags name them.
        container: The kind of the results, if not that of `puzzles`: lists of strings, NumPy arrays
            of digits, or Arrow arrays of strings.
        threads: The most threads to use. The default is the available cores.
        options: `size`, `box`, `symbols`, `blank`, `pad_zeros` and `extract`, which mean what the
            command's flags do. With `token_offset`, a blank among numbers is that number and digit
            d is d + `token_offset`, in the boards that are given and in those that come back.
            `variant`, `regions`, `cages` and `sums` hold the rules of variants, as the columns of
            those names do. Each is one string for all puzzles, or has a value for each.
    """
    check_at_least(0, max_guesses=max_guesses, threads=threads)
    call, kind = _call("solve", Given(puzzles, "puzzles", options), container, threads, options)
    results = _native.solve(call, (solver, isa, max_guesses), first, smallest, minimized)
    return build(Solved, results, kind, solutions="solution", statuses="status")


def check(
    puzzles: object,
    answers: object = None,
    *,
    by: object = None,
    max_guesses: int | None = None,
    solver: Solver = "auto",
    isa: Isa = "auto",
    container: Container | None = None,
    threads: int | None = None,
    **options: Unpack[MemoryOptions],
) -> Checked:
    """Audits puzzles and, if there are answers, judges them by the rules.

    A row's problem is the first that applies of `malformed`, `invalid`, `unsolvable`, `gave_up`,
    `missing_answer`, `wrong_answer` and `multiple`.

    `by` is `"clues"`, `"level"`, `"depth"`, or a column with a value for each puzzle. The report
    then has a score for each value, in `["check"]["groups"]`.
    """
    check_at_least(0, max_guesses=max_guesses, threads=threads)
    given = Given(puzzles, "puzzles", options)
    source = None if answers is None else Given(answers, "answers", options).source
    groups, name = _grouping(by)
    call, kind = _call("check", given, container, threads, options, source, groups)
    results = _native.check(call, (solver, isa, max_guesses), name, False)
    checked = build(Checked, results, kind, problems="problem", mistakes="mistake")
    # Scores are for arithmetic, which lists cannot do.
    numbers = NumPy() if type(kind) is Lists else kind
    for score in ("correct", "blank_cells_right", "blank_cells"):
        vars(checked)[score] = numbers.column(results, score)
    return checked


def count(
    puzzles: object,
    *,
    limit: int = DEFAULT_LIMIT,
    max_guesses: int | None = None,
    solver: Solver = "auto",
    isa: Isa = "auto",
    container: Container | None = None,
    threads: int | None = None,
    **options: Unpack[MemoryOptions],
) -> Counted:
    """Counts each puzzle's solutions, up to `limit`."""
    check_at_least(0, max_guesses=max_guesses, threads=threads)
    check_at_least(1, limit=limit)
    call, kind = _call("count", Given(puzzles, "puzzles", options), container, threads, options)
    results = _native.count(call, (solver, isa, max_guesses), limit, False)
    return build(
        Counted, results, kind, counts="count", statuses="status", limit_reached="limit_reached"
    )


def rate(
    puzzles: object,
    *,
    max_rating: float | None = None,
    container: Container | None = None,
    threads: int | None = None,
    **options: Unpack[MemoryOptions],
) -> Rated:
    """Rates how hard each puzzle is for a person, on Sudoku Explainer's scale.

    With `max_rating`, it stops at the first harder step. That rating is `capped`: a lower bound.
    """
    check_at_least(0, threads=threads)
    call, kind = _call("rate", Given(puzzles, "puzzles", options), container, threads, options)
    columns = {f"{name}s": name for name in ("rating", "level", "technique", "pearl", "diamond")}
    results = _native.rate(call, max_rating)
    return build(Rated, results, kind, **columns, steps="steps", capped="capped", statuses="status")


def depth(
    puzzles: object,
    *,
    container: Container | None = None,
    threads: int | None = None,
    **options: Unpack[MemoryOptions],
) -> Depths:
    """Finds each puzzle's depth of trial and error, which is far quicker than a high rating."""
    check_at_least(0, threads=threads)
    call, kind = _call("depth", Given(puzzles, "puzzles", options), container, threads, options)
    return build(Depths, _native.depth(call), kind, depths="depth", statuses="status")


@overload
def explain(
    puzzles: object,
    *,
    steps: int | None = ...,
    placements: int | None = ...,
    search: Literal[False] = ...,
    container: Container | None = ...,
    threads: int | None = ...,
    **options: Unpack[MemoryOptions],
) -> Explained: ...
@overload
def explain(
    puzzles: object,
    *,
    steps: int | None = ...,
    search: Literal[True],
    container: Container | None = ...,
    threads: int | None = ...,
    **options: Unpack[MemoryOptions],
) -> Backtracked: ...
def explain(
    puzzles: object,
    *,
    steps: int | None = None,
    placements: int | None = None,
    search: bool = False,
    container: Container | None = None,
    threads: int | None = None,
    **options: Unpack[MemoryOptions],
) -> Explained | Backtracked:
    """Gives the steps by which a person solves each puzzle, or only the first `steps` of them.

    With `placements`, it stops when so many digits are placed. The result has a row for each step,
    and one for each puzzle without any. With `search`, the steps are the moves of a backtracking
    search, for a board of any size.
    """
    check_at_least(0, threads=threads)
    check_trace(steps, placements, search)
    call, kind = _call("explain", Given(puzzles, "puzzles", options), container, threads, options)
    columns = {f"{it}s": it for it in ("position", "step", "row", "column", "digit", "board")}
    if search:
        moves, kind = _native.backtrack(call, steps), _of_other_rows(kind)
        return build(Backtracked, moves, kind, **columns, actions="action", statuses="status")
    columns |= {f"{it}s": it for it in ("technique", "rating", "text")}
    columns |= {name: name for name in ("placements", "eliminations", "cells", "candidates")}
    results = _native.explain(call, steps, placements)
    return build(Explained, results, _of_other_rows(kind), **columns, statuses="status")


def canonical(
    puzzles: object,
    *,
    container: Container | None = None,
    threads: int | None = None,
    **options: Unpack[MemoryOptions],
) -> Boards:
    """Gives each puzzle's smallest equivalent form. Equivalent puzzles get the same one."""
    check_at_least(0, threads=threads)
    call, kind = _call("canonical", Given(puzzles, "puzzles", options), container, threads, options)
    results = _native.canonical(call)
    return build(Boards, results, kind, puzzles="canonical", solutions=None, statuses="readable")


def augment(
    puzzles: object,
    solutions: object = None,
    *,
    copies: int = 1,
    include_original: bool = False,
    seed: int | None = None,
    container: Container | None = None,
    threads: int | None = None,
    **options: Unpack[MemoryOptions],
) -> Boards:
    """Makes random equivalent puzzles, and gives any solutions the same transforms.

    Row `i` becomes the rows from `i * copies` on. With `include_original`, it comes before its
    copies, and so starts at `i * (copies + 1)`. The report holds the seed.
    """
    check_at_least(0, seed=seed, threads=threads)
    check_at_least(1, copies=copies)
    given = Given(puzzles, "puzzles", options)
    source = None if solutions is None else Given(solutions, "solutions", options).source
    call, kind = _call("augment", given, container, threads, options, source)
    results = _native.augment(call, copies, include_original, seed, 0)
    if isinstance(kind, One) and (copies > 1 or include_original):
        kind = Lists()
    moved = None if source is None else "solution"
    return build(Boards, results, kind, puzzles="puzzle", solutions=moved, statuses="readable")


def dedupe(
    puzzles: object,
    *,
    against: object = None,
    exact: bool = False,
    solutions: bool = False,
    container: Container | None = None,
    threads: int | None = None,
    **options: Unpack[MemoryOptions],
) -> Compared:
    """Finds the puzzles that are equivalent to an earlier one.

    Args:
        against: Find instead those that are equivalent to one of these puzzles.
        exact: Compare puzzles cell by cell, without symmetries.
        solutions: Compare their solutions, so that other clues for one count as a repeat.
    """
    check_at_least(0, threads=threads)
    call, kind = _call("dedupe", Given(puzzles, "puzzles", options), container, threads, options)
    others = None
    if isinstance(against, str) and dedupe(against, exact=True, **options).statuses != "ok":
        # A path would match nothing, and so pass for a set without leaks.
        raise ValueError("against is a string but no puzzle; for a path, use dedupe_file")
    if against is not None and any(len(column) > 1 for column in as_rules(options) or []):
        raise ValueError("against has no rules of its own; for variants, use dedupe_file")
    if against is not None:
        others, _ = _call("dedupe", Given(against, "against", options), None, threads, options)
    results = _native.dedupe(call, others, exact, solutions, False)
    return build(Compared, results, kind, kept="kept", matches="match", statuses="readable")


def select(
    puzzles: object,
    *,
    by: object = None,
    container: Container | None = None,
    threads: int | None = None,
    **options: Unpack[SelectBoardOptions],
) -> Selected:
    """Filters, samples and splits puzzles, and gives the positions of those that are kept.

    Args:
        where: One condition or several, such as `"guesses>=10"`, on the columns of the command.
        sort: One column or several, such as `"guesses:desc"`. The positions come in that order.
        status, level: Keep only rows with this one, or with one of these.
        clues, rating: Keep only puzzles with this number, or from the least to the most, which may
            be None.
        minimal: Keep only puzzles that need every clue.
        head, sample: Of the rows that pass, keep the first so many, or so many at random.
        by: Take the sample from each value of this column, or of `"clues"`, `"level"` or `"depth"`.
        split: Names and weights, such as `{"train": 80, "test": 20}`. Equivalent puzzles go to the
            same part.
        solutions: Keep puzzles in one part if their solutions are equivalent.
        seed: Fixes the sample and the split.
    """
    check_at_least(0, threads=threads)
    groups, name = _grouping(by)
    given = Given(puzzles, "puzzles", options)
    call, kind = _call("select", given, container, threads, other_options(options), None, groups)
    results = _native.select(call, selection(options, name))
    return build(Selected, results, _of_other_rows(kind), positions="position", splits="split")


def stats(
    puzzles: object,
    answers: object = None,
    *,
    rate: bool = False,
    depth: bool = False,
    container: Container | None = None,
    threads: int | None = None,
    **options: Unpack[MemoryOptions],
) -> Statistics:
    """Counts statuses, duplicates, answers, clues and guesses, and if asked levels and depths."""
    check_at_least(0, threads=threads)
    source = None if answers is None else Given(answers, "answers", options).source
    call, kind = _call(
        "stats", Given(puzzles, "puzzles", options), container, threads, options, source
    )
    columns = {"measures": "measure", "values": "value", "rows": "rows"}
    return build(Statistics, _native.stats(call, rate, depth), _of_other_rows(kind), **columns)


def generate(
    n: int,
    *,
    seed: int | None = None,
    variant: Names = "classic",
    clues: int | tuple[int, int] | None = None,
    symmetry: Symmetry = "none",
    level: Level | Sequence[Level] | None = None,
    rating: Ratings | None = None,
    technique: Names | None = None,
    depth: int | None = None,
    near: object = None,
    min_guesses: int = 0,
    max_attempts: int | None = None,
    isa: Isa = "auto",
    container: Container = "list",
    threads: int | None = None,
    **options: Unpack[GenerateOptions],
) -> Boards:
    """Makes `n` puzzles with one solution: the same as `ninefold generate` with that seed.

    Args:
        variant: `diagonal`, `windoku`, `jigsaw`, `killer` or several. The result then has `rules`.
        clues: A number, or the fewest and the most. From 29 up, 9x9 puzzles are not minimal.
        level: Keep only puzzles of these levels. The result then has `ratings` and `levels`.
        rating: The same for a rating, or the least and the most, which may be None.
        technique: The same for the technique of the hardest step.
        depth: Keep only puzzles of this depth of trial and error.
        near: Search near these puzzles, by changing a few clues at a time.
        min_guesses: Keep only puzzles that take the solver this many guesses.
        max_attempts: Give up when this many candidates in a row fail.
        container: Lists of strings, NumPy arrays of shape (n, cells), or Arrow arrays of strings.
        options: `size`, from 4 to 25; `box`, such as (3, 2), if not the usual; `symbols`; and
            `token_offset`.
    """
    check_names("generate", options, GenerateOptions)
    check_at_least(0, threads=threads)
    wanted = generation(
        n,
        seed,
        variant,
        clues,
        symmetry,
        min_guesses,
        level,
        rating,
        technique,
        depth,
        max_attempts,
        isa,
    )
    call, kind = _call(
        "generate", Given([], "puzzles", options), container, threads, cast(MemoryOptions, options)
    )
    given = None
    if near is not None:
        spelling = cast(MemoryOptions, {"token_offset": options.get("token_offset")})
        given, _ = _call("generate", Given(near, "near", spelling), None, threads, spelling)
    results = _native.generate(call, wanted, given)
    return build(Boards, results, kind, puzzles="puzzle", solutions="solution", statuses="status")


def _grouping(by: object) -> tuple[list[str | None] | None, str | None]:
    """The values of the column `by`, unless it names a figure of ours, and its name."""
    if by is None or (isinstance(by, str) and by in ("clues", "level", "depth")):
        return None, by
    return as_groups(by), str(getattr(by, "name", None) or "by")


def _of_other_rows(kind: Lists) -> Lists:
    """For rows that are not the puzzles' own, and so neither one value nor under their index."""
    if isinstance(kind, Series):
        return kind.inner
    return Lists() if isinstance(kind, One) else kind


def _call(
    function: str,
    puzzles: Given,
    container: Container | None,
    threads: int | None,
    options: MemoryOptions,
    answers: "Source | None" = None,
    groups: list[str | None] | None = None,
) -> "tuple[MemoryCall, Lists]":
    """The call for the native module, and the kind of container for its results."""
    check_names(function, options, MemoryOptions)
    rules = as_rules(options, isinstance(puzzles.kind, One)) if options else None
    kind = puzzles.kind if container is None else named(container, puzzles.kind.axes)
    if puzzles.token_offset and kind.axes:
        kind.use_tokens(puzzles.token_offset)
    return (puzzles.source, answers, groups, rules, options, kind.axes > 0, threads), kind
