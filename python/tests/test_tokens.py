"""Boards of tokens in memory, in which a blank is `token_offset`."""

import ninefold
import numpy as np
import pyarrow as pa
import pytest


@pytest.fixture(scope="module")
def digits():
    return ninefold.generate(20, seed=1, container="numpy")


@pytest.mark.parametrize(
    ("offset", "dtype"), [(1, np.uint8), (1, np.uint64), (-1, np.int8), (50_000, np.int32)]
)
def test_arrays_go_in_and_come_back_as_tokens(digits, offset, dtype):
    def tokens(boards):
        return (boards.astype(np.int64) + offset).astype(dtype)

    puzzles, solutions = tokens(digits.puzzles), tokens(digits.solutions)
    assert (ninefold.solve(puzzles, token_offset=offset).solutions == solutions).all()
    assert ninefold.check(puzzles, solutions, token_offset=offset).correct.all()
    made = ninefold.generate(20, seed=1, container="numpy", token_offset=offset)
    assert (made.puzzles == puzzles).all()

    plain = ninefold.augment(digits.puzzles, digits.solutions, copies=2, seed=3)
    copies = ninefold.augment(puzzles, solutions, copies=2, seed=3, token_offset=offset)
    assert (copies.puzzles == tokens(plain.puzzles)).all()
    assert (copies.solutions == tokens(plain.solutions)).all()


def test_so_do_lists_arrow_columns_and_masked_arrays(digits):
    puzzles, solutions = digits.puzzles + 1, (digits.solutions + 1).tolist()
    assert ninefold.solve(puzzles.tolist(), token_offset=1).solutions == solutions
    column = pa.array(puzzles.tolist())
    assert ninefold.solve(column, token_offset=1).solutions.to_pylist() == solutions
    masked = np.ma.masked_equal(puzzles, 1)
    assert ninefold.solve(masked, token_offset=1).solutions.tolist() == solutions
    same = ninefold.augment(masked, include_original=True, token_offset=1).puzzles[::2]
    assert same.tolist() == masked.tolist()


def test_a_token_below_the_offset_is_malformed_and_its_result_has_no_tokens(digits):
    puzzles = digits.puzzles[:2] + 1
    puzzles[0, 0] = 0
    result = ninefold.solve(puzzles, token_offset=1)
    assert result.statuses.tolist() == ["malformed", "unique"]
    assert not result.solutions[0].any()


def test_tokens_without_the_offset_name_it(digits):
    with pytest.warns(ninefold.DataWarning, match="token_offset="):
        ninefold.augment(digits.solutions[:1] + 1)
