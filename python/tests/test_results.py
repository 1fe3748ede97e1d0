"""What results hold besides their main columns, and in which containers."""

import copy
import dataclasses
import io
import pickle

import ninefold
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

EMPTY = "." * 81
CLASH = "11" + "." * 79
IN_MEMORY = [
    ninefold.solve,
    ninefold.check,
    ninefold.count,
    ninefold.canonical,
    ninefold.augment,
    ninefold.dedupe,
]


def test_guesses_clues_and_errors_are_the_commands_columns(made, command):
    puzzles = [*made[0], CLASH, "12345"]
    flags = ["--columns", "guesses,clues,error", "--to", "jsonl", "--fail-on", "none"]
    written = command("solve", *flags, stdin="\n".join(puzzles))
    expected = pl.read_ndjson(io.StringIO(written), infer_schema_length=None).rows()
    for result in (ninefold.solve(puzzles, threads=3), ninefold.check(puzzles)):
        assert list(zip(result.guesses, result.clues, result.errors, strict=True)) == expected


def test_errors_line_up_across_threads_and_copies(made):
    puzzles = ["1" * row if row % 7 == 1 and row < 70 else it for row, it in enumerate(made[0])]
    puzzles[-1] = "123"
    errors = ninefold.solve(puzzles, threads=1).errors
    assert "found 3" in errors[-1]
    assert ninefold.solve(puzzles, threads=4).errors == errors
    assert ninefold.augment(puzzles, copies=2, threads=4).errors[1::2] == errors


def test_an_error_says_why_an_answer_is_wrong(made):
    assert "changes the clue" in ninefold.check(made[0][0], made[1][1]).errors


@pytest.mark.parametrize("function", IN_MEMORY)
@pytest.mark.parametrize(
    ("container", "kind"), [("list", list), ("numpy", np.ndarray), ("arrow", pa.Array)]
)
def test_every_call_fills_any_container(made, function, container, kind):
    result = function(pd.Series([*made[0][:2], None]), container=container)
    for name in [*(it.name for it in dataclasses.fields(result)[:-1]), "clues", "errors"]:
        column = getattr(result, name)
        # Scores are for arithmetic, so they are never lists.
        is_score = name in ("correct", "blank_cells_right", "blank_cells")
        expected = np.ndarray if is_score and kind is list else kind
        assert column is None or (isinstance(column, expected) and len(column) == 3)


def test_a_container_changes_strings_to_digits_and_back(made):
    digits = ninefold.solve(made[0], container="numpy").solutions
    assert (digits.shape, digits.dtype) == ((300, 81), np.uint8)
    assert ninefold.solve(digits, container="list").solutions == made[1]
    assert ninefold.solve(made[0][0], container="list").solutions == made[1][:1]
    assert ninefold.solve([None], container="numpy").clues.tolist() == [-1]


@pytest.mark.parametrize("make", [list, np.array, pa.array, pd.Series, pl.Series])
def test_check_scores_by_group(made, make):
    answers = [answer if row % 3 else None for row, answer in enumerate(made[1])]
    groups = ninefold.check(made[0], answers, by=make([0, 1, 1] * 100)).report["check"]["groups"]
    assert {name: (it["boards"], it["boards_right"]) for name, it in groups.items()} == {
        "0": (100, 0),
        "1": (200, 200),
    }


def test_by_needs_a_value_for_each_puzzle(made):
    with pytest.raises(ValueError, match="300 puzzles but 2 values of by"):
        ninefold.check(made[0], by=[1, 2])
    with pytest.raises(TypeError, match="for each puzzle"):
        ninefold.check(made[0][:3], by="set")


def test_dedupe_marks_the_rows_to_keep(made):
    first, second = made[0][:2]
    disguised = ninefold.augment(first, seed=1).puzzles
    frame = pd.DataFrame({"puzzle": [first, "oops", disguised, second, first]}, index=[*"abcde"])
    assert list(frame[ninefold.dedupe(frame.puzzle).kept].index) == ["a", "b", "d"]

    puzzles = list(frame.puzzle)
    assert ninefold.dedupe(puzzles).matches == [None, None, 0, None, 0]
    assert ninefold.dedupe(puzzles, exact=True).matches == [None, None, None, None, 0]
    assert ninefold.dedupe(puzzles, against=[]).report["dropped"] == 0
    with pytest.warns(ninefold.DataWarning) as caught:
        assert ninefold.dedupe(puzzles, against=["12", second]).matches == [None] * 3 + [1, None]
    assert [str(it.message).split(": ")[0] for it in caught] == ["against:1", "row 2"]


def test_solutions_stand_for_their_puzzles(made, tmp_path):
    puzzles, full = made[0][:40], ninefold.augment(made[1][:40], seed=1).puzzles
    assert ninefold.dedupe(puzzles, against=full).matches == [None] * 40
    assert ninefold.dedupe(puzzles, against=full, solutions=True).matches == [*range(40)]
    parts = ninefold.select([*puzzles, *full], split={"a": 1, "b": 1}, solutions=True).splits
    assert parts[:40] == parts[40:]
    with pytest.raises(ValueError, match="solutions needs split"):
        ninefold.select(puzzles, solutions=True)
    (tmp_path / "in.txt").write_text("\n".join([*puzzles, *full]))
    assert ninefold.dedupe_file(tmp_path / "in.txt", None, solutions=True)["dropped"] == 40


def test_a_remedy_in_a_warning_works(made):
    puzzle = made[0][0].replace("0", "q")
    with pytest.warns(ninefold.DataWarning, match='row 1: .*blank="q"') as caught:
        ninefold.solve(puzzle)
    assert caught[0].filename == __file__
    assert ninefold.solve(puzzle, blank="q").solutions == made[1][0]


def test_an_answer_is_found_in_a_reply(made):
    reply = f"Let me think. The answer is {made[1][0]}, I hope."
    assert ninefold.check(made[0][0], reply).problems == "wrong_answer"
    assert ninefold.check(made[0][0], reply, extract=True).problems is None


@pytest.mark.parametrize(
    "numbers",
    [123, [123], [1e80], np.array([123]), pd.Series([123]), pd.Series([10**80]), pa.array([123])],
    ids=repr,
)
def test_a_number_as_a_board_says_to_read_strings(numbers):
    with pytest.raises((TypeError, ValueError), match="dtype=str"):
        ninefold.solve(numbers)


@pytest.mark.parametrize("function", IN_MEMORY)
def test_an_unknown_argument_raises(function):
    with pytest.raises(TypeError, match=rf"{function.__name__}\(\) got an unexpected"):
        function(EMPTY, colour=1)


def test_too_many_copies_raise():
    with pytest.raises(MemoryError):
        ninefold.augment([EMPTY] * 4, copies=2**56)


def test_results_are_dataclasses_although_their_details_are_lazy(made):
    result = ninefold.solve(made[0][:2])
    solutions, statuses, report = dataclasses.astuple(result)
    assert (solutions, report["puzzles"]) == (made[1][:2], 2)
    assert result.report is result.report
    assert ninefold.Solved(solutions, statuses, report).report is report
    assert dataclasses.replace(result, statuses=None).report == report
    for duplicate in (copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))):
        assert duplicate(ninefold.solve(made[0][:2])).guesses == result.guesses
        assert duplicate(ninefold.canonical(EMPTY)).report["puzzles"] == 1
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.report = {}
