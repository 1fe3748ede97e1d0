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


def test_pandas_results_line_up_with_their_frame(made):
    frame = pd.DataFrame({"puzzle": made[0], "truth": made[1]}).sample(50, random_state=1)
    frame["solution"] = ninefold.solve(frame["puzzle"]).solutions
    assert (frame["solution"] == frame["truth"]).all()
    copies = ninefold.augment(frame["puzzle"], copies=2).puzzles
    assert list(copies.index) == list(frame.index.repeat(2))


@pytest.mark.parametrize("make", [pd.Series, pl.Series])
def test_series_need_no_pyarrow(made, make, monkeypatch):
    column = make(made[0])
    for module in ("ninefold._kinds", "ninefold._given"):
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
