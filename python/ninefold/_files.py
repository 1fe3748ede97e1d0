"""The operations from files to a file, as the command runs them."""

import json
import operator
import os
from collections.abc import Mapping, Sequence
from typing import Any

from ninefold import _native
from ninefold._calls import FileCall, PartPath
from ninefold._options import (
    DEFAULT_LIMIT,
    AnswerFileOptions,
    BoardOptions,
    FileOptions,
    GenerateFileOptions,
    Isa,
    Level,
    Names,
    Path,
    Paths,
    Ratings,
    Solver,
    Symmetry,
    Unpack,
    check_at_least,
    check_names,
    check_trace,
    generation,
)
from ninefold._results import Report
from ninefold._selection import SelectFileOptions, other_options, selection

RULE_COLUMNS = "regions_column", "cages_column", "sums_column"


def solve_file(
    source: Paths,
    destination: Path | None,
    *,
    first: bool = False,
    smallest: bool = False,
    solver: Solver = "auto",
    isa: Isa = "auto",
    threads: int | None = None,
    **options: Unpack[FileOptions],
) -> Report:
    """Streams files through the solver into one, as `ninefold solve` does, and returns the report.

    A source is a file, a folder, a pattern, or a list of those. The layout is detected, and the
    output's format follows its extension. It keeps its old content unless the whole run succeeds.
    With `{name}` in it, each file gets an output of its own, and with `None` there is only the
    report.

    The options are the command's flags. `from_`, `puzzle_column`, `delimiter`, `no_header`,
    `pad_zeros`, `blank`, `pairs`, `extract`, `size`, `box`, `symbols`, `encoding`, `token_offset`,
    `member`, `variant`, `regions_column`, `cages_column` and `sums_column` are for reading, and
    `max_guesses` for solving. `to`, `columns`, `keep`, `no_output_header`, `verbatim`,
    `output_blank`, `title` and `resume` are for writing.
    """
    check_names("solve_file", options, FileOptions)
    call = _call(source, destination, threads, options)
    return _report(_native.solve(call, (solver, isa, None), first, smallest, False))


def check_file(
    source: Paths,
    destination: Path | None,
    *,
    answers: Path | None = None,
    all: bool = False,
    by: str | int | None = None,
    solver: Solver = "auto",
    isa: Isa = "auto",
    threads: int | None = None,
    **options: Unpack[AnswerFileOptions],
) -> Report:
    """Writes the rows that have a problem, as `ninefold check` does.

    Args:
        answers: A file with a row for each puzzle's answer. `answer_column` then names its column.
        all: Write every row, with `correct`, `blank_cells_right`, `blank_cells` and `mistake`.
        by: The column by which the report's scores are broken down, or `clues`, `level` or `depth`.

    The options are those of `solve_file`, `answer_column` and `no_answers`.
    """
    check_names("check_file", options, AnswerFileOptions)
    call = _call(source, destination, threads, {**options, "answers": answers})
    return _report(_native.check(call, (solver, isa, None), _column(by), all))


def count_file(
    source: Paths,
    destination: Path | None,
    *,
    limit: int = DEFAULT_LIMIT,
    list: bool = False,
    solver: Solver = "auto",
    isa: Isa = "auto",
    threads: int | None = None,
    **options: Unpack[FileOptions],
) -> Report:
    """Counts each puzzle's solutions up to `limit`, as `ninefold count` does.

    With `list`, it writes a row for each solution. The options are those of `solve_file`.
    """
    check_names("count_file", options, FileOptions)
    check_at_least(1, limit=limit)
    call = _call(source, destination, threads, options)
    return _report(_native.count(call, (solver, isa, None), limit, list))


def rate_file(
    source: Paths,
    destination: Path | None,
    *,
    max_rating: float | None = None,
    threads: int | None = None,
    **options: Unpack[FileOptions],
) -> Report:
    """Rates each puzzle, as `ninefold rate` does. The options are those of `solve_file`."""
    check_names("rate_file", options, FileOptions)
    return _report(_native.rate(_call(source, destination, threads, options), max_rating))


def explain_file(
    source: Paths,
    destination: Path | None,
    *,
    steps: int | None = None,
    placements: int | None = None,
    search: bool = False,
    threads: int | None = None,
    **options: Unpack[FileOptions],
) -> Report:
    """Writes a row for each step, as `ninefold explain` does, with the options of `solve_file`."""
    check_names("explain_file", options, FileOptions)
    check_trace(steps, placements, search)
    call = _call(source, destination, threads, options)
    if search:
        return _report(_native.backtrack(call, steps))
    return _report(_native.explain(call, steps, placements))


def canonical_file(
    source: Paths,
    destination: Path | None,
    *,
    threads: int | None = None,
    **options: Unpack[FileOptions],
) -> Report:
    """Writes each puzzle beside its canonical form. The options are those of `solve_file`."""
    check_names("canonical_file", options, FileOptions)
    return _report(_native.canonical(_call(source, destination, threads, options)))


def augment_file(
    source: Paths,
    destination: Path | None,
    *,
    copies: int = 1,
    include_original: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    **options: Unpack[AnswerFileOptions],
) -> Report:
    """Writes random equivalent copies of each row, as `ninefold augment` does.

    With `include_original`, each row comes before its copies. The options are those of
    `solve_file`, `answer_column` and `no_answers`.
    """
    return augment_part(
        source,
        destination,
        first_row=0,
        copies=copies,
        include_original=include_original,
        seed=seed,
        threads=threads,
        **options,
    )


def augment_part(
    source: Paths,
    destination: Path | None,
    *,
    first_row: int,
    copies: int = 1,
    include_original: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    **options: Unpack[AnswerFileOptions],
) -> Report:
    """`augment_file` for the part of a dataset that has `first_row` rows before it."""
    check_names("augment_file", options, AnswerFileOptions)
    check_at_least(0, seed=seed)
    check_at_least(1, copies=copies)
    call = _call(source, destination, threads, options)
    return _report(_native.augment(call, copies, include_original, seed, first_row))


def dedupe_file(
    source: Paths,
    destination: Path | None,
    *,
    against: Paths | None = None,
    against_column: str | int | None = None,
    exact: bool = False,
    solutions: bool = False,
    list_dropped: bool = False,
    threads: int | None = None,
    **options: Unpack[FileOptions],
) -> Report:
    """Drops the rows whose puzzle is equivalent to an earlier one, as `ninefold dedupe` does.

    Args:
        against: Drop instead the puzzles that are equivalent to one in these files.
        against_column: The column of the puzzles in those files.
        exact: Compare puzzles cell by cell, without symmetries.
        solutions: Compare their solutions, so that other clues for one count as a repeat.
        list_dropped: Write the dropped rows instead, with the file and line of each one's match.

    The options are those of `solve_file`.
    """
    check_names("dedupe_file", options, FileOptions)
    others = None
    if against is not None:
        # Those files may be laid out in any other way, so they get only options that do no harm.
        harmless = {*BoardOptions.__annotations__, *RULE_COLUMNS, "variant", "max_guesses"}
        shared = {name: it for name, it in options.items() if name in harmless}
        others = _call(against, None, threads, {**shared, "puzzle_column": against_column})
        if not others.sources:
            raise ValueError("against holds no files")
    elif against_column is not None:
        raise ValueError("against_column needs against")
    call = _call(source, destination, threads, options)
    return _report(_native.dedupe(call, others, exact, solutions, list_dropped))


def select_file(
    source: Paths,
    destination: Path | None,
    *,
    by: str | int | None = None,
    threads: int | None = None,
    **options: Unpack[SelectFileOptions],
) -> Report:
    """Writes the rows that are kept with all their columns, as `ninefold select` does.

    The options are those of `select` and of `solve_file`. `by` names a column, and `{split}` in the
    destination stands for the name of a part.
    """
    check_names("select_file", options, SelectFileOptions)
    chosen = selection(options, _column(by))
    parts = {"split_names": [name for name, _ in chosen.split or []]}
    call = _call(source, destination, threads, other_options(options) | parts)
    return _report(_native.select(call, chosen))


def stats_file(
    source: Paths,
    destination: Path | None = None,
    *,
    rate: bool = False,
    depth: bool = False,
    threads: int | None = None,
    **options: Unpack[AnswerFileOptions],
) -> Report:
    """Writes `measure,value,rows`, as `ninefold stats` does. The report holds the same counts.

    The options are those of `solve_file`, `answer_column` and `no_answers`.
    """
    check_names("stats_file", options, AnswerFileOptions)
    return _report(_native.stats(_call(source, destination, threads, options), rate, depth))


def generate_file(
    n: int,
    destination: Path | None,
    *,
    seed: int | None = None,
    variant: Names = "classic",
    clues: int | tuple[int, int] | None = None,
    symmetry: Symmetry = "none",
    level: Level | Sequence[Level] | None = None,
    rating: Ratings | None = None,
    technique: Names | None = None,
    depth: int | None = None,
    near: Paths | None = None,
    min_guesses: int = 0,
    max_attempts: int | None = None,
    isa: Isa = "auto",
    threads: int | None = None,
    **options: Unpack[GenerateFileOptions],
) -> Report:
    """Writes the `n` puzzles of `generate`, as `ninefold generate` does.

    `near` names files. The options are `size`, `box` and `symbols`, and `to`, `columns`,
    `token_offset`, `no_output_header` and `verbatim`.
    """
    check_names("generate_file", options, GenerateFileOptions)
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
    given = None if near is None else _call(near, None, threads, {})
    return _report(_native.generate(_call([], destination, threads, options), wanted, given))


def _call(
    source: Paths, destination: Path | None, threads: int | None, options: Mapping[str, Any]
) -> FileCall:
    check_at_least(0, threads=threads, max_guesses=options.get("max_guesses"))
    options = dict(options)
    for name in ("keep", "columns"):
        if isinstance(options.get(name), str):
            options[name] = [options[name]]
    for name in ("puzzle_column", "answer_column", *RULE_COLUMNS, "output_blank"):
        options[name] = _column(options.get(name))
    if isinstance(source, PartPath):
        options["part"] = source.part
    sources = [source] if isinstance(source, str | os.PathLike) else list(source)
    return FileCall(sources, destination, threads, **options)


def _column(column: str | int | None) -> str | None:
    """A column's name, or its number from 1."""
    return column if column is None or isinstance(column, str) else str(operator.index(column))


def _report(results: _native.Results) -> Report:
    report: Report = json.loads(results.report())
    return report
