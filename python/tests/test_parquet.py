"""Parquet files that other libraries write and read."""

import datetime
import decimal

import duckdb
import ninefold
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

WRITERS = {
    "pyarrow": lambda table, path, codec: pq.write_table(
        table, path, compression=codec, row_group_size=64
    ),
    "polars": lambda table, path, codec: pl.from_arrow(table).write_parquet(
        path, compression=codec
    ),
    "duckdb": lambda table, path, codec: duckdb.from_arrow(table).write_parquet(
        str(path), compression=codec
    ),
}
READERS = {
    "pyarrow": pq.read_table,
    "polars": lambda path: pl.read_parquet(path).to_arrow(),
    "duckdb": lambda path: pa.table(duckdb.read_parquet(str(path))),
}
FORMS = {
    "string": lambda board: board,
    "flat": lambda board: [int(cell) for cell in board],
    "nested": lambda board: np.array(list(board), int).reshape(9, 9).tolist(),
}


@pytest.mark.parametrize("library", WRITERS)
@pytest.mark.parametrize("codec", ["snappy", "zstd"])
@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_round_trip_keeps_rows_and_types(made, tmp_path, library, codec, form):
    rows = range(301)
    others = {
        "id": pa.array(rows, pa.int16()),
        "rating": pa.array([None if n % 7 == 0 else n / 4 for n in rows], pa.float32()),
        "price": [decimal.Decimal(n) / 100 for n in rows],
        "seen": [datetime.datetime(2024, 1, 1, n % 24, tzinfo=datetime.timezone.utc) for n in rows],
        "tags": [["a"] * (n % 3) for n in rows],
        "about": [{"easy": n % 2 == 0} for n in rows],
        "source": pa.array([f"set {n % 2}" for n in rows]).dictionary_encode(),
    }
    source, result = tmp_path / "in.parquet", tmp_path / "out.parquet"
    WRITERS[library](pa.table({"quiz": [None, *map(form, made[0])], **others}), source, codec)
    ninefold.solve_file(source, result, keep=list(others))

    before, after = READERS[library](source), READERS[library](result)
    assert after["solution"].to_pylist() == [None, *made[1]]
    assert after["status"].to_pylist() == ["malformed", *["unique"] * 300]
    for name in others:
        assert after[name].type == before[name].type, name
        assert after[name].to_pylist() == before[name].to_pylist(), name

    ninefold.solve_file(source, tmp_path / "out.csv", keep="all")
    row = pl.read_csv(tmp_path / "out.csv", infer_schema=False).row(1, named=True)
    assert (row["rating"], row["source"], row["seen"][:13]) == ("0.25", "set 1", "2024-01-01T01")


def test_dates_zones_and_the_types_of_pandas_survive(made, tmp_path):
    source, out = tmp_path / "in.parquet", tmp_path / "out.parquet"
    index = pd.Index([5, 6], name="id")
    frame = pd.DataFrame({"puzzle": made[0][:2], "n": pd.array([1, None], "Int64")}, index=index)
    frame.to_parquet(source)
    ninefold.select_file(source, out)
    pd.testing.assert_frame_equal(pd.read_parquet(out), frame)

    day, time = (
        pa.array([86_400_000, 0], pa.date64()),
        pa.array([1, 2], pa.timestamp("s", "Asia/Tokyo")),
    )
    pq.write_table(pa.table({"puzzle": made[0][:2], "day": day, "time": time}), source)
    ninefold.select_file(source, out)
    assert pq.read_table(out).equals(pq.read_table(source))
