"""A file in blocks gives what the whole file gives."""

import gzip
import json

import ninefold
import ninefold.dask
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

pytestmark = pytest.mark.timeout(120)

# What depends on the clock, or on how the rows are shared out.
MEASURED = {
    *("threads", "wall_seconds", "puzzles_per_second", "megabytes_per_second", "cpu_seconds"),
    *("cpu_ns_per_puzzle", "puzzles_in_flight", "latency_ns", "slowest", "histogram", "timeline"),
    "input_bytes",
}
PLACES = ["file", "line", "puzzle", "status", "error"]


def compare(job, source, blocksize, **options):
    """Returns the number of results."""
    whole, folder = source.with_name("whole.csv"), source.with_name("out")
    expected = getattr(ninefold, f"{job}_file")(source, whole, **options)
    run = getattr(ninefold.dask, job)
    report = run(source, folder, blocksize=blocksize, extension="csv", **options)
    results = [path.read_bytes().partition(b"\n") for path in sorted(folder.iterdir())]
    header, _, rows = whole.read_bytes().partition(b"\n")
    assert {result[0] for result in results} == {header}
    assert b"".join(result[2] for result in results) == rows
    assert report.keys() == expected.keys()
    for key in expected.keys() - MEASURED:
        assert report[key] == expected[key], key
    return len(results)


def table(puzzles, note="plain", end="\n"):
    rows = [f"{number},{puzzle},{note}" for number, puzzle in enumerate(puzzles)]
    rows[150:150] = ['# a comment with a lone "', "", "150,oops,damaged"]
    return end.join(["# made by a test", "id,quiz,note", *rows])


def grids(puzzles):
    return "\n\n".join("\n".join(it[at : at + 9] for at in range(0, 81, 9)) for it in puzzles)


DIVISIBLE = {
    "table": lambda it: table(it).encode(),
    "bom and crlf": lambda it: table(it, end="\r\n").encode("utf-8-sig"),
    "cr": lambda it: table(it, end="\r").encode(),
    "latin-1": lambda it: table(it, "café").encode("latin-1"),
    "quoted line breaks": lambda it: table(it, '"a\n""b"",\r\nc,"').encode(),
    "no header": lambda it: "\n".join(it).encode(),
    "cells": lambda it: "\n".join(",".join(puzzle) for puzzle in it).encode(),
    "jsonl": lambda it: "\n".join(json.dumps({"quiz": puzzle}) for puzzle in it).encode(),
}
INDIVISIBLE = {
    "utf-16": lambda it: table(it).encode("utf-16"),
    "gzip": lambda it: gzip.compress(table(it).encode()),
    "grids": lambda it: grids(it).encode(),
    "json": lambda it: json.dumps(it, indent=1).encode(),
}


@pytest.mark.parametrize("form", [*DIVISIBLE, *INDIVISIBLE])
def test_text_is_split_rightly_or_not_at_all(client, made, tmp_path, form):
    source = tmp_path / "in.txt"
    source.write_bytes((DIVISIBLE | INDIVISIBLE)[form](made[0]))
    results = compare("solve", source, source.stat().st_size // 4, columns=PLACES, keep="all")
    assert (results > 1) == (form in DIVISIBLE)


def test_a_block_may_end_on_any_byte(client, made, tmp_path):
    # Blocks are a byte longer than records, so the cuts move through the line end and the quotes.
    record = '"\r\n",{}\r\n'
    source = tmp_path / "in.csv"
    source.write_bytes(("note,quiz\r\n" + "".join(map(record.format, made[0][:12]))).encode())
    for blocksize in (len(record) + 78, len(record) + 80):
        (folder := tmp_path / str(blocksize)).mkdir()
        (folder / "in.csv").write_bytes(source.read_bytes())
        assert compare("solve", folder / "in.csv", blocksize, columns=PLACES, keep="all") > 9


def test_a_block_that_starts_deep_within_quotes_is_measured_again(client, made, tmp_path):
    long_note = '"' + "7,this looks like a row,and is none\n" * 8000 + '"'
    source = tmp_path / "in.csv"
    source.write_text(f"{table(made[0])}\n300,{made[0][0]},{long_note}\n301,{made[0][1]},last\n")
    assert compare("solve", source, 100_000, columns=PLACES, keep="all") == 2


def test_later_blocks_keep_the_layout_of_the_top(client, made, tmp_path):
    # On its own, the second half would be read with the puzzles in the other column.
    rows = [f"{puzzle},{solution}" for puzzle, solution in zip(*made, strict=True)]
    rows += [f"{solution},{puzzle}" for puzzle, solution in zip(*made, strict=True)]
    (tmp_path / "in.csv").write_text("\n".join(rows))
    assert compare("solve", tmp_path / "in.csv", "25kB") == 4


def test_a_fault_names_its_line_in_the_whole_file_and_leaves_no_result(client, made, tmp_path):
    (tmp_path / "in.csv").write_text(table(made[0]) + '\n300,"never closed\n')
    with pytest.raises(ValueError, match=r"in\.csv:306: a quoted field"):
        ninefold.dask.solve(tmp_path / "in.csv", tmp_path / "out", blocksize=8000)
    assert not (tmp_path / "out").exists()


def test_pairs_stay_together(client, made, tmp_path):
    (tmp_path / "in.txt").write_text("\n".join(map("\n".join, zip(*made, strict=True))))
    assert compare("check", tmp_path / "in.txt", 8000, pairs=True) == 1


@pytest.mark.parametrize("form", ["csv", "parquet"])
@pytest.mark.parametrize(
    ("job", "options"),
    [
        ("solve", {"columns": PLACES, "keep": ["level"]}),
        ("check", {"by": "level"}),
        ("count", {"limit": 5}),
        ("canonical", {}),
        ("augment", {"copies": 2, "seed": 3}),
        ("augment", {"copies": 2, "seed": 3, "include_original": True}),
    ],
)
def test_every_job_gives_the_rows_and_figures_of_a_whole_file(
    client, made, tmp_path, form, job, options
):
    puzzles, answers = list(made[0]), list(made[1])
    puzzles[7], puzzles[170], puzzles[280], answers[200] = "0" * 81, "oops", "0" * 81, answers[0]
    columns = {"puzzle": puzzles, "answer": answers, "level": ["a", "b", "c"] * 100}
    source = tmp_path / f"in.{form}"
    if form == "parquet":
        pq.write_table(pa.table(columns), source, row_group_size=40)
    else:
        rows = [columns, *zip(*columns.values(), strict=True)]
        source.write_text("\n".join(map(",".join, rows)))
    assert compare(job, source, source.stat().st_size // 3, **options) > 2


def test_empty_row_groups_make_no_blocks(client, made, tmp_path):
    puzzles = pa.table({"puzzle": made[0]})
    with pq.ParquetWriter(tmp_path / "in.parquet", puzzles.schema) as writer:
        for rows in (0, 100, 0, 50, 0):
            writer.write_table(puzzles[:rows])
    assert compare("solve", tmp_path / "in.parquet", 1, columns=PLACES) == 2
