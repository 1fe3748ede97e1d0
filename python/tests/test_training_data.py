"""Arrays out, and originals among their copies."""

import ninefold
import numpy as np
import pytest


def digits(boards):
    return np.array([[int(cell) for cell in board.replace(".", "0")] for board in boards])


def test_the_original_comes_before_copies_that_stay_the_same():
    puzzles = ninefold.generate(2, seed=1, container="list").puzzles
    copies = ninefold.augment(puzzles, copies=2, seed=1).puzzles
    both = ninefold.augment(puzzles, copies=2, seed=1, include_original=True).puzzles
    assert both == [puzzles[0], *copies[:2], puzzles[1], *copies[2:]]
    assert ninefold.augment(puzzles[0], seed=1, include_original=True).puzzles == both[:2]


def test_numpy_loads_the_arrays(tmp_path):
    made = ninefold.generate(5, seed=1, container="list")
    ninefold.generate_file(5, tmp_path / "a.npy", seed=1, token_offset=1)
    assert np.load(tmp_path / "a.npy").dtype == np.uint8
    assert np.array_equal(np.load(tmp_path / "a.npy"), digits(made.puzzles) + 1)

    ninefold.generate_file(5, tmp_path / "a.csv", seed=1)
    ninefold.augment_file(tmp_path / "a.csv", tmp_path / "a.npz", copies=3, include_original=True)
    with np.load(tmp_path / "a.npz") as arrays:
        assert arrays.files == ["puzzle", "solution"]
        assert np.array_equal(arrays["puzzle"][::4], digits(made.puzzles))
        assert np.array_equal(arrays["solution"][::4], digits(made.solutions))


def test_an_offset_that_does_not_fit_is_refused(tmp_path):
    with pytest.raises(ValueError, match="token_offset= takes 0 to 245"):
        ninefold.generate_file(1, tmp_path / "a.npy", token_offset=250)
