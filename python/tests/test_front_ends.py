"""The command, the Rust library and Python give the same rows and reports for every operation."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import ninefold
import pytest

ROOT = Path(__file__).parents[2]

# examples/operations.rs has the same options.
OPERATIONS = {
    "solve": ([], {}),
    "check": (["--by", "set"], {"by": "set"}),
    "count": (["--limit", "50"], {"limit": 50}),
    "rate": ([], {}),
    "explain": (["--steps", "3"], {"steps": 3}),
    "canonical": (["--columns", "puzzle,canonical"], {}),
    "augment": (["--copies", "3", "--seed", "1"], {"copies": 3, "seed": 1}),
    "dedupe": (["--list-dropped"], {"list_dropped": True}),
    "select": (
        ["--clues", "..25", "--sample", "20", "--by", "set", "--seed", "1"],
        {"clues": (0, 25), "sample": 20, "by": "set", "seed": 1},
    ),
    "stats": (["--rate"], {"rate": True}),
    "generate": (["--seed", "1", "--count"], {"seed": 1}),
}
# Only these keys may differ between two runs from files, and also these from a run in memory.
TIMINGS = {
    *("wall_seconds", "puzzles_per_second", "megabytes_per_second", "puzzles_in_flight"),
    *("cpu_seconds", "cpu_ns_per_puzzle", "latency_ns", "slowest", "histogram", "timeline"),
}
OF_FILES = {
    "input",
    "input_bytes",
    "rows_written",
    "threads",
    "warnings",
    "notes",
    "check",
    "hardest",
    "first_invalid",
    "first_multiple",
    "files",
}


@pytest.fixture(scope="module")
def table(made):
    """Columns with every status and problem, both kinds of blank, and repeats."""
    puzzles, answers = list(made[0]), list(made[1])
    puzzles[::2] = [puzzle.replace("0", ".") for puzzle in puzzles[::2]]
    puzzles[100:110] = ninefold.augment(puzzles[:10], seed=5).puzzles
    puzzles[200:204] = ["oops", "11" + "." * 79, "." * 81, "12345678" + "." * 9 + "9" + "." * 63]
    answers[202], answers[250] = answers[0], ""
    return {"puzzle": puzzles, "solution": answers, "set": ["a", "b", "c"] * 100}


def in_memory(operation, table):
    """The columns that the command writes, from the call in memory, and its report."""
    puzzles, answers = table["puzzle"], table["solution"]
    lines = range(2, 2 + len(puzzles))
    if operation == "solve":
        it = ninefold.solve(puzzles)
        rows = zip(puzzles, it.solutions, it.statuses, strict=True)
    elif operation == "check":
        it = ninefold.check(puzzles, answers, by=table["set"])
        rows = (row for row in zip(lines, puzzles, it.problems, strict=True) if row[-1])
    elif operation == "count":
        it = ninefold.count(puzzles, limit=50)
        rows = zip(puzzles, it.counts, it.statuses, it.limit_reached, strict=True)
    elif operation == "rate":
        it = ninefold.rate(puzzles)
        rows = zip(puzzles, it.ratings, it.levels, it.techniques, it.statuses, strict=True)
    elif operation == "explain":
        it = ninefold.explain(puzzles, steps=3)
        columns = (it.steps, it.techniques, it.ratings, it.placements, it.eliminations, it.texts)
        rows = zip((lines[position] for position in it.positions), *columns, strict=True)
    elif operation == "canonical":
        it = ninefold.canonical(puzzles)
        rows = zip(puzzles, it.puzzles, strict=True)
    elif operation == "augment":
        it = ninefold.augment(puzzles, answers, copies=3, seed=1)
        rows = list(zip(it.puzzles, it.solutions, strict=True))
        # In memory a malformed row fills all its places, and a file gets its text once.
        assert rows[600:603] == [(None, None)] * 3
        rows[600:603] = [("oops", None)]
    elif operation == "dedupe":
        it = ninefold.dedupe(puzzles)
        found = zip(lines, puzzles, it.matches, it.kept, strict=True)
        rows = ((line, puzzle, lines[match]) for line, puzzle, match, kept in found if not kept)
    elif operation == "select":
        it = ninefold.select(puzzles, clues=(0, 25), sample=20, by=table["set"], seed=1)
        rows = ([column[position] for column in table.values()] for position in it.positions)
    elif operation == "stats":
        it = ninefold.stats(puzzles, answers, rate=True)
        rows = zip(it.measures, it.values, it.rows, strict=True)
    else:
        it = ninefold.generate(300, seed=1)
        rows = zip(it.puzzles, it.solutions, strict=True)
    return [[as_written(cell) for cell in row] for row in rows], it.report


def as_written(cell):
    return "" if cell is None else str(cell).lower() if isinstance(cell, bool) else str(cell)


def read(path):
    with path.open() as file:
        rows = csv.DictReader(file)
        rows = (row for row in rows if row.get("measure") != "file")
        return [[cell for name, cell in row.items() if "file" not in name] for row in rows]


def without(keys, report):
    return {key: value for key, value in report.items() if key not in keys}


@pytest.fixture(scope="module")
def small_table():
    """The like for 6x6 boards whose boxes lie the other way."""
    made = ninefold.generate(300, box=(3, 2), seed=1)
    puzzles, answers = list(made.puzzles), list(made.solutions)
    puzzles[100:110] = ninefold.augment(puzzles[:10], box=(3, 2), seed=5).puzzles
    puzzles[200:203] = ["oops", "11" + "." * 34, "." * 36]
    answers[202], answers[250] = answers[0], ""
    return {"puzzle": puzzles, "solution": answers, "set": ["a", "b", "c"] * 100}


def test_no_operation_is_left_out():
    assert {name for name in ninefold.__all__ if name.endswith("_file")} == {
        f"{operation}_file" for operation in OPERATIONS
    }


@pytest.mark.parametrize("operation", OPERATIONS)
def test_all_front_ends_agree(operation, table, tmp_path):
    assert_agreement(operation, table, tmp_path)


@pytest.mark.parametrize(
    "operation", ["solve", "check", "count", "canonical", "augment", "dedupe", "select"]
)
def test_all_front_ends_agree_on_another_size(operation, small_table, tmp_path):
    assert_agreement(operation, small_table, tmp_path)


def assert_agreement(operation, table, tmp_path):
    flags, options = OPERATIONS[operation]
    source = 300 if operation == "generate" else tmp_path / "in.csv"
    lines = [list(table), *zip(*table.values(), strict=True)]
    (tmp_path / "in.csv").write_text("".join(",".join(line) + "\n" for line in lines))
    shell, rust, python = (tmp_path / f"{name}.csv" for name in ("shell", "rust", "python"))

    # The command has canonical forms as a column of `solve`.
    command = "solve" if operation == "canonical" else operation
    words = [command, *flags, str(source), "-o", shell, "--report", tmp_path / "report.json"]
    assert subprocess.run([sys.executable, "-m", "ninefold", *words]).returncode in (0, 1)
    shell_report = json.loads((tmp_path / "report.json").read_text())
    words = ["run", "--quiet", "--example", "operations", "--", operation, str(source), rust]
    rust_report = json.loads(subprocess.check_output(["cargo", *words], cwd=ROOT))
    python_report = getattr(ninefold, f"{operation}_file")(source, python, **options)
    memory_rows, memory_report = in_memory(operation, table)

    assert shell.read_bytes() == rust.read_bytes() == python.read_bytes()
    assert memory_rows == read(shell) != []
    assert list(shell_report) == list(rust_report) == list(python_report) == list(memory_report)
    assert without(TIMINGS, rust_report) == without(TIMINGS, python_report)
    if command == operation:
        assert without(TIMINGS, shell_report) == without(TIMINGS, python_report)
    assert without(TIMINGS | OF_FILES, memory_report) == without(TIMINGS | OF_FILES, python_report)
    assert len(memory_report["warnings"]) == len(python_report["warnings"])
    guesses = [[row["guesses"] for row in it["hardest"]] for it in (memory_report, python_report)]
    assert guesses[0] == guesses[1]
    if operation == "check":
        names = {"by", "answer_columns"}
        assert without(names, memory_report["check"]) == without(names, shell_report["check"])
