import ninefold
import numpy as np
import pandas as pd
import pytest


@pytest.mark.parametrize("make", [list, pd.Series])
def test_scores_are_never_missing(made, make):
    puzzle, answer = made[0][0], made[1][0]
    blanks = puzzle.count("0")
    with pytest.warns(UserWarning, match="row 4"):
        checked = ninefold.check(make([puzzle] * 3 + ["oops"]), make([answer, None, "no", answer]))
    assert (checked.correct.dtype, checked.blank_cells_right.dtype) == (np.bool_, np.int64)
    assert checked.correct.tolist() == [True, False, False, False]
    assert checked.blank_cells_right.tolist() == [blanks, 0, 0, 0]
    assert checked.blank_cells.tolist() == [blanks, blanks, blanks, 0]


def test_a_reply_needs_extract_and_a_warning_says_so(made):
    puzzle, reply = made[0][0], f"It is {made[1][0]}."
    with pytest.warns(UserWarning, match="extract=True"):
        assert ninefold.check(puzzle, reply).mistakes == "unreadable"
    assert ninefold.check(puzzle, reply, extract=True).correct is True


def test_scores_go_by_the_levels_that_rate_gives(made):
    groups = ninefold.check(*made, by="level").report["check"]["groups"]
    levels = ninefold.rate(made[0]).levels
    assert {name: it["rows"] for name, it in groups.items()} == {
        level: levels.count(level) for level in levels
    }


def test_check_file_takes_the_answers_from_a_second_file(made, tmp_path):
    puzzles, answers, scores = (tmp_path / name for name in ("p.txt", "a.txt", "scores.csv"))
    puzzles.write_text("\n".join(made[0]))
    answers.write_text("\n".join(made[1][1:]))
    with pytest.raises(ValueError, match="300 puzzles but 299 answers"):
        ninefold.check_file(puzzles, scores, answers=answers)
    assert not scores.exists()

    answers.write_text("\n".join(["", *made[1][1:]]))
    ninefold.check_file(puzzles, scores, answers=answers, all=True)
    assert pd.read_csv(scores)["correct"].tolist() == [False] + [True] * 299
