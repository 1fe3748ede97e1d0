"""Boards of other sizes, and pencil marks."""

import pickle

import ninefold
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"


def make(size, count=20, **options):
    """Puzzles with so many clues that they are quick to make."""
    clues = size * size * 7 // 10
    made = ninefold.generate(count, size=size, clues=(clues, clues + 4), seed=1, **options)
    return made.puzzles, made.solutions


def digits(boards):
    return np.array([[SYMBOLS.index(cell) for cell in board] for board in boards])


def as_list(column):
    if hasattr(column, "to_pylist"):
        return column.to_pylist()
    return [None if item is None or item != item else item for item in column]


def as_marks(puzzle):
    cells = ("".join(d if cell in (d, "0") else "." for d in "123456789") for cell in puzzle)
    return "".join(cells)


@pytest.mark.parametrize("size", [4, 6, 8, 12, 16, 25])
def test_strings_of_every_size_are_solved_and_checked(size):
    puzzles, solutions = make(size)
    assert ninefold.solve(puzzles).solutions == solutions
    assert ninefold.solve(solutions[0].replace("1", ".")).solutions == solutions[0]
    assert ninefold.check(puzzles, solutions).correct.all()
    assert ninefold.check(puzzles, puzzles).mistakes == ["incomplete"] * 20
    assert ninefold.count(puzzles).counts == [1] * 20


@pytest.mark.parametrize("size", [4, 6, 16])
@pytest.mark.parametrize("axes", [1, 2])
def test_digits_keep_their_shape(size, axes):
    shape = (size, size) if axes == 2 else (size * size,)
    puzzles, solutions = (digits(it).reshape(-1, *shape) for it in make(size))
    assert ninefold.solve(puzzles.tolist()).solutions == solutions.tolist()
    assert ninefold.solve(pa.array(puzzles.tolist())).solutions.to_pylist() == solutions.tolist()
    assert ninefold.check(puzzles, solutions).correct.all()

    masked = np.ma.masked_equal(puzzles, 0)
    masked[1] = np.ma.masked
    assert ninefold.count(masked).counts.tolist() == [1, None, *[1] * 18]

    puzzles[1].flat[3], solutions[1] = size + 1, 0
    result = ninefold.solve(puzzles)
    np.testing.assert_array_equal(result.solutions, solutions)
    assert list(result.statuses[:3]) == ["unique", "malformed", "unique"]


@pytest.mark.parametrize("container", [list, pa.array, pd.Series, pl.Series])
def test_a_row_of_another_size_is_malformed(container, made):
    puzzles, solutions = make(6)
    result = ninefold.solve(container([made[0][0], *puzzles, None]))
    assert as_list(result.solutions) == [None, *solutions, None]
    assert ninefold.solve([puzzles[0], *made[0]]).statuses[:2] == ["malformed", "unique"]


@pytest.mark.parametrize("symbols", ["0123456789ABCDEF", "ABCDEFGHIJKLMNOP"])
def test_results_are_in_the_alphabet_of_the_puzzles(symbols):
    spelling = str.maketrans(SYMBOLS[1:17], symbols)
    puzzles, solutions = ([it.translate(spelling) for it in boards] for boards in make(16))
    assert ninefold.solve(puzzles).solutions == solutions
    copies = ninefold.augment(puzzles, solutions, copies=2, seed=1)
    assert ninefold.solve(copies.puzzles).solutions == copies.solutions
    assert set(copies.solutions[0]) == set(symbols)


def test_options_say_what_the_boards_cannot():
    puzzles, solutions = make(6, box=(3, 2))
    assert ninefold.solve(puzzles, box=(3, 2)).solutions == solutions
    assert not ninefold.check(puzzles, solutions, box=(2, 3)).correct.all()
    assert ninefold.solve("W.....X..Y.....Z", symbols="WXYZ").solutions == "WXZYYZXWZYWXXWYZ"
    assert ninefold.solve(puzzles, size=9).statuses == ["malformed"] * 20
    with pytest.raises(ValueError, match="size"):
        ninefold.solve(puzzles, size=3)
    with pytest.raises(ValueError, match=r"\(n, 16\)"):
        ninefold.solve(digits(puzzles), size=4)


@pytest.mark.parametrize("length", [16, 36, 64])
def test_truncated_boards_do_not_pass_for_smaller_ones(made, length):
    assert set(ninefold.solve([it[:length] for it in made[0]]).statuses) == {"malformed"}
    cells = digits(it.replace("0", ".") for it in made[0])
    with pytest.raises(ValueError, match=rf"not \(300, {length}\)"):
        ninefold.solve(cells[:, :length])


@pytest.mark.parametrize("size", [4, 6, 16])
def test_one_board_is_not_taken_for_its_rows(size):
    board = digits(make(size, 1)[0]).reshape(size, size)
    with pytest.raises(ValueError, match="add an axis"):
        ninefold.solve(board)
    with pytest.raises(ValueError, match="one board"):
        ninefold.solve(board.tolist())


@pytest.mark.parametrize("count", [9, 16])
def test_as_many_small_boards_as_a_board_has_rows_are_boards(count):
    puzzles, solutions = map(digits, make(4, count))
    assert ninefold.solve(puzzles.tolist()).solutions == solutions.tolist()
    np.testing.assert_array_equal(ninefold.solve(puzzles).solutions, solutions)


def test_answers_in_an_array_must_have_the_size_of_the_puzzles():
    with pytest.raises(ValueError, match=r"not \(20, 16\)"):
        ninefold.check(make(6)[0], digits(make(4)[1]))


def test_pencil_marks_have_plain_solutions(made):
    marks, solutions = [as_marks(it) for it in made[0][:10]], made[1][:10]
    assert ninefold.solve(marks).solutions == solutions
    assert ninefold.solve(pa.array(marks)).solutions.to_pylist() == solutions
    np.testing.assert_array_equal(ninefold.solve(digits(marks)).solutions, digits(solutions))
    assert ninefold.solve(digits(marks).tolist()).solutions == digits(solutions).tolist()
    assert ninefold.check(marks, solutions).correct.all()
    place = 9 * made[0][0].index("0") + int(solutions[0][made[0][0].index("0")]) - 1
    assert ninefold.count(marks[0][:place] + "." + marks[0][place + 1 :]).counts == 0


def test_datasets_of_another_size_are_compared_selected_and_counted():
    puzzles = make(6)[0]
    copies = ninefold.augment(puzzles, seed=1).puzzles
    assert ninefold.canonical(copies).puzzles == ninefold.canonical(puzzles).puzzles
    assert ninefold.dedupe(copies, against=puzzles).matches == list(range(20))
    assert ninefold.select(["", *puzzles], status="unique", head=2).positions == [1, 2]
    assert ninefold.stats(puzzles).report["statuses"]["unique"] == 20

    large = make(16, 3)[0]
    assert ninefold.dedupe(large, against=large[1], exact=True).kept == [True, False, True]
    with pytest.raises(ValueError, match="9x9"):
        ninefold.dedupe(large)
    with pytest.raises(ValueError, match="9x9"):
        ninefold.rate(puzzles)


@pytest.mark.parametrize("size", [6, 9])
def test_minimized_puzzles_come_on_request(size):
    puzzles, solutions = make(size)
    result = pickle.loads(pickle.dumps(ninefold.solve([*puzzles, "." * size**2], minimized=True)))
    minimized, again = result.minimized[:-1], ninefold.solve(result.minimized[:-1], minimized=True)
    assert result.minimized[-1] is None
    assert (again.solutions, again.minimized) == (solutions, minimized)
    assert len(ninefold.select(minimized, minimal=True).positions) == 20
    assert not hasattr(ninefold.solve(puzzles), "minimized")


@pytest.mark.parametrize("count", [0, 5])
def test_generated_boards_are_the_same_in_every_container_and_in_a_file(count, tmp_path):
    made = ninefold.generate(count, size=6, seed=1)
    assert ninefold.generate(count, box=(2, 3), seed=1, container="numpy").puzzles.shape == (
        count,
        36,
    )
    assert (
        ninefold.generate(count, size=6, seed=1, container="arrow").puzzles.to_pylist()
        == made.puzzles
    )
    ninefold.generate_file(count, tmp_path / "made.csv", size=6, seed=1, columns="puzzle")
    assert (tmp_path / "made.csv").read_text().split()[1:] == made.puzzles


def test_sixteen_small_answers_may_hold_any_numbers():
    puzzles = ninefold.generate(16, size=4, seed=1, container="numpy").puzzles
    answers = np.random.default_rng(0).integers(0, 10, (16, 16))
    assert not ninefold.check(puzzles, answers).correct.any()


@pytest.mark.parametrize("wrong", [{"clues": range(14, 19)}, {"box": "3x2"}])
def test_an_argument_that_is_no_pair_is_named(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        ninefold.generate(1, **wrong)
