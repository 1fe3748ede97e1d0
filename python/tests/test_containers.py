import sys

import ninefold
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest


def digits(boards):
    return np.array([[int(cell) for cell in board] for board in boards])


def test_one_string_gives_one_result(made):
    result = ninefold.solve(made[0][0])
    assert (result.solutions, result.statuses) == (made[1][0], "unique")
    assert result.report["puzzles"] == 1
    assert ninefold.solve("oops").solutions is None


def test_a_bad_row_is_a_status(made):
    rows = [made[0][0].encode(), "1" * 81, "." * 81, "short", None, float("nan"), "\ud800"]
    result = ninefold.solve(iter(rows))
    assert result.statuses == ["unique", "invalid", "multiple", *["malformed"] * 4]
    assert result.solutions[:2] == [made[1][0], None]


@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", "u4", "i8", ">i4"])
@pytest.mark.parametrize("shape", [(81,), (9, 9)])
def test_numpy_arrays_keep_their_shape(made, dtype, shape):
    puzzles = digits(made[0]).astype(dtype).reshape(-1, *shape)
    puzzles[1].flat[3] = 10
    puzzles[2].flat[3] = np.array(-255).astype(dtype) if dtype[-1] != "1" else 100
    expected = digits(made[1]).reshape(-1, *shape)
    expected[1:3] = 0
    result = ninefold.solve(puzzles, threads=3)
    np.testing.assert_array_equal(result.solutions, expected)
    assert list(result.statuses[:4]) == ["unique", "malformed", "malformed", "unique"]


def test_views_are_read_in_their_own_order(made):
    puzzles, solutions = (digits(it).reshape(-1, 9, 9)[::2].swapaxes(1, 2) for it in made)
    np.testing.assert_array_equal(ninefold.solve(puzzles).solutions, solutions)


COLUMNS = {
    "string": pa.array,
    "string_view": lambda rows: pa.array(rows, pa.string_view()),
    "sliced": lambda rows: pa.array(["x", *rows], pa.large_string())[1:],
    "dictionary": lambda rows: pa.array(rows).dictionary_encode(),
    "chunked": lambda rows: pa.chunked_array([rows[:70], [], rows[70:]], pa.string()),
    "binary": lambda rows: pa.array(rows, pa.large_binary()),
    "pandas": pd.Series,
    "pandas_object": lambda rows: pd.Series(rows, dtype=object),
    "polars": pl.Series,
    "numpy_object": lambda rows: np.array(rows, dtype=object),
}


def as_list(column):
    items = column.to_pylist() if hasattr(column, "to_pylist") else list(column)
    return [item if isinstance(item, str) else None for item in items]


@pytest.mark.parametrize("make", COLUMNS.values(), ids=COLUMNS)
def test_columns_come_back_in_their_kind(made, make):
    column = make([None, *made[0], "oops"])
    result = ninefold.solve(column)
    kind = pa.Array if isinstance(column, pa.Array) else type(column)
    assert isinstance(result.solutions, kind)
    assert isinstance(result.statuses, kind)
    assert as_list(result.solutions) == [None, *made[1], None]
    assert as_list(result.statuses) == ["malformed", *["unique"] * 300, "malformed"]


@pytest.mark.parametrize("shape", [(81,), (9, 9)])
@pytest.mark.parametrize("make", [list, pa.array, pl.Series])
def test_lists_of_digits_come_back_as_such(made, make, shape):
    puzzles, solutions = (digits(it).reshape(-1, *shape).tolist() for it in made)
    found = ninefold.solve(make([None, *puzzles, puzzles[0][1:]])).solutions
    found = found if make is list else found.to_pylist() if make is pa.array else found.to_list()
    assert found == [None, *solutions, None]


@pytest.mark.parametrize("make", [list, pa.array, pl.Series])
def test_a_null_in_a_list_of_cells_is_a_blank(made, make):
    puzzle = [int(cell) or None for cell in made[0][0]]
    found = ninefold.solve(make([puzzle])).solutions
    found = found if make is list else found.to_pylist() if make is pa.array else found.to_list()
    assert found == digits(made[1][:1]).tolist()


@pytest.mark.parametrize("shape", [(81,), (9, 9)])
def test_a_masked_cell_is_a_blank_and_a_masked_board_is_missing(made, shape):
    puzzles, solutions = (digits(it[:3]).reshape(-1, *shape) for it in made)
    # Read as clues, the fives under the mask would clash.
    masked = np.ma.masked_array(np.where(puzzles == 0, 5, puzzles), puzzles == 0)
    masked[1] = np.ma.masked
    before = masked.data.copy()

    result = ninefold.solve(masked)
    assert list(result.statuses) == ["unique", "malformed", "unique"]
    np.testing.assert_array_equal(result.solutions.data[::2], solutions[::2])
    assert result.solutions.mask.reshape(3, 81).sum(axis=1).tolist() == [0, 81, 0]
    assert ninefold.count(masked).counts.tolist() == [1, None, 1]
    assert ninefold.augment(masked).puzzles[0].count() == masked[0].count()
    assert ninefold.solve([masked[0]]).solutions == solutions[:1].tolist()
    np.testing.assert_array_equal(masked.data, before)


def test_a_masked_answer_is_not_right(made):
    puzzles, solutions = (digits(it[:4]) for it in made)
    answers = np.ma.masked_array(solutions)
    answers[3, 0] += 256
    answers[1, 0] = answers[2] = np.ma.masked
    problems = ninefold.check(puzzles, answers).problems
    assert list(problems) == [None, "wrong_answer", "missing_answer", "wrong_answer"]


def test_a_masked_string_is_missing(made):
    result = ninefold.solve(np.ma.masked_array(made[0][:2], [True, False]))
    assert result.solutions.mask.tolist() == [True, False]
    assert result.solutions[1] == made[1][1]


@pytest.mark.parametrize(
    "dtype",
    [object, "string[python]", "string[pyarrow]", "category", pd.ArrowDtype(pa.string())],
    ids=repr,
)
def test_pandas_results_line_up_with_their_frame(made, dtype):
    frame = pd.DataFrame({"puzzle": made[0], "truth": made[1]}).sample(50, random_state=1)
    frame["puzzle"] = frame["puzzle"].astype(dtype)
    frame["solution"] = ninefold.solve(frame["puzzle"]).solutions
    assert (frame["solution"] == frame["truth"]).all()
    copies = ninefold.augment(frame["puzzle"], copies=2).puzzles
    assert list(copies.index) == list(frame.index.repeat(2))


@pytest.mark.parametrize("make", [pd.Series, pl.Series])
def test_series_need_no_pyarrow(made, make, monkeypatch):
    column = make(made[0])
    for module in ("ninefold._outputs", "ninefold._inputs"):
        monkeypatch.setattr(sys.modules[module], "has_pyarrow", lambda: False)
    assert list(ninefold.solve(column).solutions) == made[1]


@pytest.mark.parametrize("empty", [[], np.zeros((0, 81), int), pa.array([], pa.string())])
def test_no_rows_give_no_results(empty):
    result = ninefold.solve(empty)
    assert len(result.solutions) == len(result.statuses) == result.report["puzzles"] == 0


@pytest.mark.parametrize(
    ("puzzles", "error", "message"),
    [
        (np.zeros((3, 80), int), ValueError, r"not \(3, 80\)"),
        (np.zeros((9, 9), int), ValueError, "add an axis"),
        ([[0] * 9] * 9, ValueError, "one board"),
        (np.zeros((3, 81)), TypeError, "float64"),
        (["", 7], TypeError, r"puzzles\[1\]"),
        (7, TypeError, "not int"),
        (pa.array([1, 2]), TypeError, "Int64"),
        (pd.DataFrame({"puzzle": []}), TypeError, "one column"),
    ],
)
def test_a_wrong_shape_or_type_raises(puzzles, error, message):
    with pytest.raises(error, match=message):
        ninefold.solve(puzzles)


@pytest.mark.parametrize("answers", [pl.Series([None, None]), pd.Series([np.nan, np.nan])])
def test_a_column_without_values_holds_missing_answers(made, answers):
    assert ninefold.check(made[0][:2], answers).problems == ["missing_answer"] * 2


def test_the_cells_of_one_board_are_not_taken_for_81_boards():
    with pytest.raises(TypeError, match="one board"):
        ninefold.solve([0] * 81)
