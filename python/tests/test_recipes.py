from pathlib import Path

import ninefold


def test_pandas_and_polars_load_every_digit(made, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("puzzles.txt").write_text("\n".join(made[0]))
    ninefold.solve_file("puzzles.txt", "solutions.csv")
    manual = (Path(__file__).parents[2] / "docs" / "recipes.md").read_text()
    loaded = {}
    exec(manual.split("```python")[1].split("```")[0], loaded)
    for frame in (loaded["in_pandas"], loaded["in_polars"]):
        assert (list(frame["puzzle"]), list(frame["solution"])) == (list(made[0]), list(made[1]))
