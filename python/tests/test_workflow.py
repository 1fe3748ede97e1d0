from pathlib import Path

import ninefold
import numpy as np
import pytest


def test_one_hot_arrays_are_read():
    made = ninefold.generate(5, seed=1, container="numpy")
    one_hot = np.eye(10, dtype=np.float32)[made.puzzles][:, :, 1:]
    for shape in ((5, 9, 9, 9), (5, 81, 9), (5, 729)):
        solutions = ninefold.solve(one_hot.reshape(shape)).solutions
        assert (solutions.reshape(5, 81) == made.solutions).all()


def test_a_bad_token_spoils_one_cell():
    made = ninefold.generate(1, seed=1, container="numpy")
    answers = made.solutions.copy()
    answers[0, made.puzzles[0].argmin()] = 12
    checked = ninefold.check(made.puzzles, answers)
    assert not checked.correct[0]
    assert checked.blank_cells_right[0] == checked.blank_cells[0] - 1


def test_steps_are_numbers_too(made):
    puzzle, solution = made[0][0], made[1][0]
    for trace in (ninefold.explain([puzzle]), ninefold.explain([puzzle], search=True)):
        board = list(puzzle)
        for row, column, digit in zip(trace.rows, trace.columns, trace.digits, strict=True):
            if digit:
                board[9 * row + column - 10] = str(digit)
        assert "".join(board) == solution


def test_arrays_hold_techniques_as_numbers(made, tmp_path):
    (tmp_path / "in.txt").write_text("0" + made[1][0][1:])
    columns = ["technique", "row", "column", "digit"]
    ninefold.explain_file(tmp_path / "in.txt", tmp_path / "steps.npz", columns=columns)
    arrays = np.load(tmp_path / "steps.npz")
    assert [arrays[name].tolist() for name in columns] == [[1], [1], [1], [int(made[1][0][0])]]


def test_conditions_and_orders(made):
    clues = ninefold.solve(made[0]).clues
    kept = ninefold.select(made[0], where="clues>=25", sort="clues:desc", head=5).positions
    fitting = [at for at, count in enumerate(clues) if count >= 25]
    assert kept == sorted(fitting, key=lambda at: -clues[at])[:5]
    with pytest.raises(ValueError, match="no condition"):
        ninefold.select(made[0], where="clues")


def test_a_folder_gives_an_output_for_each_file_and_resumes(made, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    for name, puzzle in zip("ab", made[0], strict=False):
        Path(f"in/{name}.txt").write_text(puzzle)
    for notes in ([], ["an earlier run has finished 2 outputs"]):
        report = ninefold.solve_file("in", "out/{name}.csv", resume=True, output_blank=".")
        assert (report["puzzles"], report["notes"]) == (2, notes)
    assert f"{made[0][1].replace('0', '.')},{made[1][1]}" in Path("out/b.csv").read_text()
    assert ninefold.solve_file("in/a*", None)["puzzles"] == 1
