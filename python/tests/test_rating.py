import ninefold
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

XY_WING = "58....7...7.4...2...1.....5...9.48..8..3....4..415......3.7.5.6..8...9...6......3"
EMPTY = "." * 81


def test_a_rating_is_a_float_in_every_container():
    rated = ninefold.rate([XY_WING, EMPTY])
    assert (rated.ratings, rated.levels) == ([4.2, None], ["hard", None])
    assert (rated.techniques, rated.capped) == (["xy_wing", None], [False, None])
    assert rated.report["levels"]["hard"] == 1
    assert ninefold.rate(pa.array([XY_WING, EMPTY])).ratings.to_pylist() == [4.2, None]
    ratings = ninefold.rate([XY_WING, EMPTY], container="numpy").ratings
    assert ratings[0] == 4.2
    assert np.isnan(ratings[1])
    assert ninefold.rate(XY_WING, max_rating=3).capped is True


def test_explaining_gives_a_row_for_each_step():
    steps = ninefold.explain([EMPTY, XY_WING])
    count = ninefold.rate(XY_WING).steps
    assert steps.positions == [0] + [1] * count
    assert steps.steps == [None, *range(1, count + 1)]
    assert steps.boards[1] == XY_WING
    assert max(steps.ratings[1:]) == 4.2
    assert ninefold.explain(XY_WING, steps=1).texts == steps.texts[1:2]
    assert ninefold.explain(XY_WING, placements=1).placements == steps.placements[1:2]
    assert len(ninefold.explain(pd.Series([XY_WING] * 2), steps=3).placements) == 6


def test_generating_by_level_or_rating():
    made = ninefold.generate(5, seed=1, level="hard")
    assert made.levels == ["hard"] * 5
    assert made.ratings == ninefold.rate(made.puzzles).ratings
    assert min(ninefold.generate(3, seed=1, rating=(7.2, None)).ratings) >= 7.2
    ratings = [{"rating": it} for it in (2.1, range(3, 7), [3, 4, 5])]
    for wrong in ({"level": "evil"}, {"rating": 2.0, "level": "easy"}, *ratings):
        with pytest.raises(ValueError, match=r"level|rating"):
            ninefold.generate(1, **wrong)


def test_files_hold_ratings_as_floats(tmp_path):
    (tmp_path / "in.txt").write_text(f"{XY_WING}\n{EMPTY}\n")
    ninefold.rate_file(tmp_path / "in.txt", tmp_path / "rated.parquet")
    assert pq.read_table(tmp_path / "rated.parquet")["rating"].to_pylist() == [4.2, None]
    report = ninefold.explain_file(tmp_path / "in.txt", tmp_path / "steps.parquet", steps=2)
    assert (report["steps"], pq.read_table(tmp_path / "steps.parquet").num_rows) == (2, 3)


def test_depths_marks_and_puzzles_to_order(tmp_path):
    assert ninefold.depth([XY_WING, "." * 81]).depths == [1, None]
    assert "depth" in ninefold.stats([XY_WING], depth=True).measures
    steps = ninefold.explain([XY_WING])
    wing = steps.techniques.index("xy_wing")
    assert ninefold.explain([steps.candidates[wing]], steps=1).texts == [steps.texts[wing]]

    made = ninefold.generate(5, seed=1, near=[XY_WING], technique=["xy_wing"], depth=1).puzzles
    assert ninefold.rate(made).techniques == ["xy_wing"] * 5
    assert all(ninefold.dedupe([XY_WING, *made]).kept)
    (tmp_path / "near.txt").write_text(XY_WING)
    options = {"seed": 1, "technique": "xy_wing", "depth": 1, "columns": "puzzle"}
    ninefold.generate_file(5, tmp_path / "out.csv", near=tmp_path / "near.txt", **options)
    assert (tmp_path / "out.csv").read_text().split()[1:] == made
