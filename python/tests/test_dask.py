import os
import signal
import threading
import time
from pathlib import Path

import fsspec
import ninefold
import ninefold.dask
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from ninefold.dask._listing import result_names, source_files
from ninefold.dask._location import Location

pytestmark = pytest.mark.timeout(120)

COUNTS = ("puzzles", "statuses", "skipped_lines", "guesses", "rows_written")


def assert_equals_a_local_run(report, partitions, results, tmp_path):
    local = ninefold.solve_file(partitions, tmp_path / "local.csv")
    assert {key: report[key] for key in COUNTS} == {key: local[key] for key in COUNTS}
    rows = [row for result in results for row in result.read_text().splitlines()[1:]]
    assert rows == (tmp_path / "local.csv").read_text().splitlines()[1:]


def write_partitions(folder, puzzles, count):
    folder.mkdir()
    partitions = [folder / f"{number:02}.csv" for number in range(count)]
    for number, partition in enumerate(partitions):
        partition.write_text("puzzle\n" + "\n".join([*puzzles[number:], "oops"]))
    return partitions


def test_csv_partitions_keep_their_zeros_and_share_one_report(client, made, tmp_path):
    partitions = write_partitions(tmp_path / "in", made[0], 5)
    report = ninefold.dask.solve(tmp_path / "in" / "*.csv", tmp_path / "out")
    results = sorted((tmp_path / "out").iterdir())
    assert_equals_a_local_run(report, partitions, results, tmp_path)
    assert [row[:81] for row in results[0].read_text().splitlines()[1:-1]] == made[0]
    assert report["threads"] == 2
    assert report["latency_ns"]["max"] == report["slowest"][0]["latency_ns"]


def test_parquet_partitions_keep_their_folders(client, made, tmp_path):
    table = pa.table({"id": range(300), "quiz": made[0], "level": ["a", "b", "c"] * 100})
    pq.write_to_dataset(table, tmp_path / "in", partition_cols=["level"])
    (tmp_path / "in" / "_SUCCESS").touch()
    (tmp_path / "in" / "README.md").write_text("# Puzzles")
    ninefold.dask.solve(tmp_path / "in", tmp_path / "out", client=client, keep=["id"])
    solved = pq.read_table(tmp_path / "out").sort_by("id")
    assert solved["solution"].to_pylist() == made[1]
    assert solved["level"].to_pylist() == table["level"].to_pylist()


def test_a_worker_that_is_killed_midway_loses_nothing(client, made, tmp_path):
    partitions = write_partitions(tmp_path / "in", made[0] * 30, 8)
    workers = client.run(os.getpid)
    killed = []

    def kill_a_worker_midway():
        while len(list((tmp_path / "out").glob("*.csv"))) < 2:
            time.sleep(0.001)
        killed.append(len(list((tmp_path / "out").glob("*.csv"))))
        os.kill(next(iter(workers.values())), signal.SIGKILL)

    threading.Thread(target=kill_a_worker_midway, daemon=True).start()
    report = ninefold.dask.solve(tmp_path / "in", tmp_path / "out")
    assert killed[0] < len(partitions)
    assert_equals_a_local_run(report, partitions, sorted((tmp_path / "out").iterdir()), tmp_path)


def test_mistakes_raise_before_any_work(client, made, tmp_path):
    write_partitions(tmp_path / "in", made[0], 2)
    write_partitions(tmp_path / "old", made[0], 3)
    with pytest.raises(FileNotFoundError):
        ninefold.dask.solve(tmp_path / "*.parquet", tmp_path / "out")
    with pytest.raises(ValueError, match="holds files of the source"):
        ninefold.dask.solve(tmp_path / "in", tmp_path)
    with pytest.raises(FileExistsError, match=r"02\.csv"):
        ninefold.dask.solve(tmp_path / "in", tmp_path / "old")
    (tmp_path / "old" / "00.csv").unlink()
    (tmp_path / "old" / "00.csv").symlink_to(tmp_path / "in" / "00.csv")
    with pytest.raises(ValueError, match="links to files of the source"):
        ninefold.dask.solve(tmp_path / "in", tmp_path / "old")
    with pytest.raises(ValueError, match="as a string"):
        ninefold.dask.solve(tmp_path / "in", Path("s3://bucket/out"))
    with pytest.raises(ValueError, match="blocksize"):
        ninefold.dask.solve(tmp_path / "in", tmp_path / "out", blocksize=0)
    with pytest.raises(TypeError, match="colour"):
        ninefold.dask.count(tmp_path / "in", tmp_path / "out", colour="red")
    assert not list((tmp_path / "out").glob("*"))


@pytest.mark.parametrize("pattern", ["", "**/*", "**/*.csv"])
def test_linked_folders_are_read_once_and_markers_not_at_all(client, made, tmp_path, pattern):
    source = tmp_path / "in"
    source.mkdir()
    for folder in (source / "own", source / "_temporary", tmp_path / "elsewhere"):
        write_partitions(folder, made[0][:3], 1)
    (source / "_SUCCESS").touch()
    (source / "own" / ".00.csv.crc").touch()
    (source / "linked").symlink_to(tmp_path / "elsewhere")
    (source / "latest").symlink_to(source / "own")
    (source / "own" / "cycle").symlink_to(source)
    (source / "up").symlink_to(tmp_path)
    ninefold.dask.solve(source / pattern, tmp_path / "out")
    results = sorted((tmp_path / "out").rglob("*.*"))
    assert results == [tmp_path / "out" / folder / "00.csv" for folder in ("linked", "own")]


def test_other_runs_temporary_files_stay(client, made, tmp_path):
    write_partitions(tmp_path / "in", made[0][:3], 1)
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / ".ninefold-other.tmp").touch()
    ninefold.dask.solve(tmp_path / "in", tmp_path / "out")
    assert sorted(os.listdir(tmp_path / "out")) == [".ninefold-other.tmp", "00.csv"]


def test_the_workers_warnings_reach_the_caller_and_many_are_summed_up(client, made, tmp_path):
    write_partitions(tmp_path / "in", made[0][:25], 25)
    with pytest.warns(ninefold.DataWarning, match="csv:|5 more warnings") as caught:
        report = ninefold.dask.solve(tmp_path / "in", tmp_path / "out")
    assert len(report["warnings"]) == 25
    assert [str(it.message) for it in caught[:20]] == report["warnings"][:20]
    assert (len(caught), caught[0].filename) == (21, __file__)


def test_a_seed_gives_a_dataset_the_copies_of_one_local_run(client, made, tmp_path):
    partitions = write_partitions(tmp_path / "in", made[0][:20], 3)
    report = ninefold.dask.augment(tmp_path / "in", tmp_path / "out", copies=2, columns="puzzle")
    same = {"copies": 2, "columns": "puzzle", "seed": report["seed"]}
    ninefold.augment_file(partitions, tmp_path / "local.csv", **same)
    results = sorted((tmp_path / "out").iterdir())
    rows = [row for result in results for row in result.read_text().splitlines()[1:]]
    assert rows == (tmp_path / "local.csv").read_text().splitlines()[1:]


@pytest.mark.parametrize("pattern", ["", "*.csv"])
def test_a_broken_link_is_an_error(client, made, tmp_path, pattern):
    write_partitions(tmp_path / "in", made[0], 1)
    (tmp_path / "in" / "absent.csv").symlink_to(tmp_path / "gone")
    with pytest.raises(FileNotFoundError, match="absent"):
        ninefold.dask.solve(tmp_path / "in" / pattern, tmp_path / "out")


def test_the_results_are_named_after_their_format(client, made, tmp_path):
    write_partitions(tmp_path / "in", made[0], 1)
    ninefold.dask.solve(tmp_path / "in", tmp_path / "out", to="jsonl")
    assert (tmp_path / "out" / "00.jsonl").read_text().startswith('{"puzzle"')


def test_ratings_and_their_spread_equal_those_of_a_local_run(client, made, tmp_path):
    partitions = write_partitions(tmp_path / "in", made[0], 3)
    report = ninefold.dask.rate(tmp_path / "in", tmp_path / "out", max_rating=4.4)
    local = ninefold.rate_file(partitions, tmp_path / "local.csv", max_rating=4.4)
    for key in ("levels", "techniques", "capped"):
        assert report[key] == local[key]
    results = sorted((tmp_path / "out").iterdir())
    rows = [row for result in results for row in result.read_text().splitlines()[1:]]
    assert rows == (tmp_path / "local.csv").read_text().splitlines()[1:]


def test_the_shape_of_the_boards_reaches_every_block(client, tmp_path):
    made = ninefold.generate(200, box=(3, 2), seed=1)
    (tmp_path / "in.txt").write_text("\n".join(made.puzzles))
    ninefold.dask.solve(tmp_path / "in.txt", tmp_path / "out", box=(3, 2), blocksize=2000)
    results = sorted((tmp_path / "out").iterdir())
    rows = [row for result in results for row in result.read_text().splitlines()[1:]]
    assert len(results) > 1
    assert [row.split(",")[1] for row in rows] == made.solutions


def test_a_result_drops_the_extension_of_any_format_that_is_read(client, made, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.json").write_text(f'[{{"puzzle": "{made[0][0]}"}}]')
    ninefold.dask.solve(tmp_path / "in", tmp_path / "out")
    assert [result.name for result in (tmp_path / "out").iterdir()] == ["a.csv"]


def test_a_tilde_stands_for_the_home_folder(client, made, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write_partitions(tmp_path / "in", made[0], 1)
    ninefold.dask.solve("~/in", "~/out")
    assert (tmp_path / "out" / "00.csv").exists()


def test_all_results_have_the_same_columns(client, made, tmp_path):
    (source := tmp_path / "in").mkdir()
    (source / "a.csv").write_text(f"puzzle,solution\n{made[0][0]},{made[1][0]}\n")
    (source / "b.csv").write_text(f"puzzle\n{made[0][1]}\n")
    ninefold.dask.augment(source, tmp_path / "out")
    assert {it.read_text().split()[0] for it in (tmp_path / "out").iterdir()} == {"puzzle,solution"}
    with pytest.raises(ValueError, match=r"different columns.*keep="):
        ninefold.dask.solve(source, tmp_path / "out", keep="all")


def test_the_query_of_a_url_is_no_part_of_a_name():
    class Web(fsspec.AbstractFileSystem):
        protocol = "https"

        def info(self, path):
            return {"name": path, "size": 1, "type": "file"}

    (file,) = source_files(Location(Web(), "https://example.org/set/a.csv?token=se/cret"))
    assert (result_names(file, 1, None), str(file.location)) == (
        ["a.csv"],
        "https://example.org/set/a.csv",
    )
