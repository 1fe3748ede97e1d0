import ninefold
import numpy as np
import pandas as pd
import pytest

BLANK = "." * 16
CAGES = {"cages": "AABBCCDDEEFFGGHH", "sums": "3 7 7 3 7 3 3 7"}


@pytest.mark.parametrize("container", ["list", "numpy", "arrow"])
@pytest.mark.parametrize(
    ("variant", "size"), [("killer", 6), ("jigsaw", 7), (["diagonal", "killer"], 9)]
)
def test_generated_variants_have_their_one_solution(container, variant, size):
    made = ninefold.generate(4, seed=1, variant=variant, size=size, container=container)
    solved = ninefold.solve(made.puzzles, **made.rules)
    assert solved.report["statuses"]["unique"] == 4
    assert np.asarray(ninefold.check(made.puzzles, made.solutions, **made.rules).correct).all()


def test_one_string_is_the_rule_of_every_puzzle():
    assert ninefold.count([BLANK, BLANK], variant="diagonal").counts == [48, 48]
    assert ninefold.count(BLANK, **CAGES).counts == 16


def test_rules_may_be_lists_or_missing():
    cages = [{"cells": [(0, 0), (0, 1)], "sum": np.int64(3)}]
    assert ninefold.count([BLANK] * 2, cages=pd.Series([cages, None])).counts == [48, 288]
    rows = np.repeat(np.arange(4), 4).reshape(1, 4, 4)
    assert ninefold.count(np.zeros((1, 16), int), regions=rows).counts.tolist() == [576]


def test_bad_rules_spoil_their_row_and_too_few_raise():
    with pytest.warns(ninefold.DataWarning, match="each of 8 cages, found 1"):
        result = ninefold.solve([BLANK] * 2, cages=CAGES["cages"], sums=[CAGES["sums"], [3]])
    assert result.statuses == ["multiple", "malformed"]
    with pytest.raises(ValueError, match="3 puzzles but 2 variant"):
        ninefold.solve([BLANK] * 3, variant=["diagonal", None])
    with pytest.raises(ValueError, match="only for classic puzzles"):
        ninefold.rate("." * 81, variant="windoku")


def test_files_take_other_names_for_the_columns(tmp_path):
    (tmp_path / "in.csv").write_text(f"puzzle,a,b\n{BLANK},{CAGES['cages']},{CAGES['sums']}\n")
    report = ninefold.count_file(tmp_path / "in.csv", None, cages_column="a", sums_column=3)
    assert report["solutions"] == 16


@pytest.mark.parametrize("container", ["list", "numpy"])
@pytest.mark.parametrize("variant", ["killer", "diagonal"])
def test_the_rules_show_which_way_the_boxes_lie(variant, container):
    made = ninefold.generate(20, variant=variant, box=(3, 2), seed=1, container=container)
    assert ninefold.check(made.puzzles, made.solutions, **made.rules).correct.all()


def test_one_puzzle_takes_a_list_as_one_value():
    sums = [3, 7, 7, 3, 7, 3, 3, 7]
    assert ninefold.count(BLANK, cages=CAGES["cages"], sums=sums).counts == 16
