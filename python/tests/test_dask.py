import os
import signal
import threading
import time

import ninefold
import ninefold.dask
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from distributed import Client, LocalCluster

COUNTS = ("puzzles", "statuses", "skipped_lines", "guesses", "rows_written")


@pytest.fixture(scope="module")
def client():
    on_loopback = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    # The scheduler serves a few HTTP routes even without its dashboard.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, scheduler_kwargs=scheduler, **on_loopback
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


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
    ninefold.dask.solve(tmp_path / "in", tmp_path / "out", client=client, keep=["id"])
    solved = pq.read_table(tmp_path / "out").sort_by("id")
    assert solved["solution"].to_pylist() == made[1]
    assert solved["level"].to_pylist() == table["level"].to_pylist()


def test_a_worker_that_is_killed_midway_loses_nothing(client, made, tmp_path):
    partitions = write_partitions(tmp_path / "in", made[0] * 300, 8)
    workers = client.run(os.getpid)
    killed = []

    def kill_a_worker_midway():
        while len(list((tmp_path / "out").glob("*"))) < 3:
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
