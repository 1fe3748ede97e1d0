import ninefold
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest


def test_positions_index_a_frame_and_copies_share_a_part(made):
    frame = pd.DataFrame({"puzzle": ninefold.augment(list(made[0]), copies=2, seed=1).puzzles})
    kept = ninefold.select(frame.puzzle, split={"train": 0.7, "test": 0.3}, seed=1)
    assert frame.iloc[kept.positions.to_pylist()].equals(frame)
    splits = kept.splits.to_pylist()
    assert splits[::2] == splits[1::2]
    assert kept.report["split"] == {name: splits.count(name) for name in ("train", "test")}


def test_a_sample_by_level_has_as_many_of_each(made):
    puzzles = list(made[0])
    kept = ninefold.select(puzzles, level=["medium", "expert"], sample=5, by="level", seed=1)
    levels = ninefold.rate([puzzles[at] for at in kept.positions]).levels
    assert sorted(levels) == ["expert"] * 5 + ["medium"] * 5
    assert kept.report["kept"] == 10


@pytest.mark.parametrize(
    "options",
    [{"head": 1, "sample": 1}, {"by": "level"}, {"status": "solved"}, {"level": []}],
)
def test_options_that_cannot_work_are_refused(options):
    with pytest.raises(ValueError, match="|".join(options)):
        ninefold.select([], **options)


def test_a_sample_of_parquet_keeps_its_types_in_every_part(made, tmp_path):
    count = len(made[0])
    tags = [[{"name": f"a long name, number {at}"}] for at in range(count)]
    when = pa.array(range(count), pa.timestamp("ms", "UTC"))
    table = pa.table({"id": range(count), "puzzle": list(made[0]), "tags": tags, "when": when})
    pq.write_table(table, tmp_path / "in.parquet", row_group_size=40)
    options = {"sample": 50, "split": {"a": 1, "b": 1}, "seed": 1}
    ninefold.select_file(tmp_path / "in.parquet", tmp_path / "{split}.parquet", **options)
    parts = pa.concat_tables(pq.read_table(tmp_path / f"{name}.parquet") for name in "ab")
    positions = ninefold.select(list(made[0]), **options).positions
    assert parts.sort_by("id").to_pylist() == table.take(positions).to_pylist()


def test_stats_come_as_rows_and_in_the_report(made):
    puzzles, answers = [made[0][0]] * 3, [made[1][0], made[1][1], None]
    found = ninefold.stats(puzzles, answers)
    assert ("duplicate", "identical", 2) in zip(
        found.measures, found.values, found.rows, strict=True
    )
    assert found.report["answers"] == {"right": 1, "wrong": 1, "missing": 1}


def test_a_place_for_the_part_needs_a_split(tmp_path):
    ninefold.generate_file(1, tmp_path / "in.csv")
    with pytest.raises(ValueError, match="needs split="):
        ninefold.select_file(tmp_path / "in.csv", tmp_path / "{split}.csv")


def test_rows_after_the_head_give_no_warning():
    rows = ninefold.generate(1).puzzles * 20_000 + ["oops"]
    kept = ninefold.select(rows, head=1)
    assert (kept.positions, kept.report["warnings"]) == ([0], [])
