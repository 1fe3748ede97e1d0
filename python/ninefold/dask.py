"""Solves a partitioned dataset on a Dask cluster. It needs the extra `ninefold[dask]`."""

import glob
import json
import os
import time
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any

from ninefold import _native, solve_file
from ninefold._results import Report

try:
    import distributed
except ImportError as missing:
    raise ImportError("ninefold.dask needs Dask: pip install 'ninefold[dask]'") from missing

__all__ = ["solve"]

_COMPRESSIONS = (".gz", ".zst", ".zip")
_FORMATS = (".csv", ".tsv", ".txt", ".jsonl", ".parquet", ".pq")


def solve(
    source: str | os.PathLike[str],
    destination: str | os.PathLike[str],
    *,
    client: distributed.Client | None = None,
    extension: str | None = None,
    puzzle_column: str | None = None,
    keep: str | Sequence[str] = (),
    first: bool = False,
    smallest: bool = False,
    max_guesses: int | None = None,
) -> Report:
    """Solves each file of a dataset into a file of its own, and returns one report for all.

    Each file is one task on one thread, so the cluster's own thread count says how many cores are
    used. A result appears whole or not at all, so Dask may run a task again after losing a worker.
    All machines must see the same files under the same paths.

    Args:
        source: A folder, or a pattern such as `data/*.csv`.
        destination: A folder for the results, which keep their names and subfolders.
        client: The default is the current one.
        extension: The results' format, such as `csv.gz`. The default is `parquet` for Parquet
            files and `csv` for all others.

    The other arguments are those of `ninefold.solve_file`.
    """
    client = client or distributed.get_client()
    folder = Path(destination).resolve()
    results = _plan(source, folder, extension)
    started = time.perf_counter()
    futures = client.map(
        _solve_partition,
        list(results),
        list(results.values()),
        pure=False,
        puzzle_column=puzzle_column,
        keep=keep,
        first=first,
        smallest=smallest,
        max_guesses=max_guesses,
    )
    try:
        parts = client.gather(futures)
    finally:
        client.cancel(futures)
    wall = timedelta(seconds=time.perf_counter() - started)
    for left_by_lost_worker in folder.rglob(".ninefold-*.tmp"):
        left_by_lost_worker.unlink(missing_ok=True)
    threads = min(sum(client.nthreads().values()), len(parts))
    report: Report = json.loads(_native.merge_reports(parts, threads, wall))
    return report


def _solve_partition(source: Path, result: Path, **options: Any) -> str:
    result.parent.mkdir(parents=True, exist_ok=True)
    return json.dumps(solve_file(source, result, threads=1, **options))


def _plan(source: str | os.PathLike[str], folder: Path, extension: str | None) -> dict[Path, Path]:
    """Each partition, with the path of its result."""
    path = Path(source).absolute()
    if path.is_dir():
        root, partitions = path, _data_files(path)
    else:
        matches = [path] if path.exists() else map(Path, glob.glob(str(path), recursive=True))
        partitions = sorted(match for match in matches if match.is_file())
        root = Path(os.path.commonpath([it.parent for it in partitions] or [path]))
    if not partitions:
        raise FileNotFoundError(f"{source}: there is no such file, or none in that folder")
    if any(partition.resolve().is_relative_to(folder) for partition in partitions):
        raise ValueError(f"{folder}: the destination holds files of the source; choose another")

    results = {it: folder / _renamed(it.relative_to(root), extension) for it in partitions}
    if len(set(results.values())) < len(results):
        raise ValueError(
            f"{source}: two files differ only in their extensions; choose with a pattern"
        )
    if strangers := sorted(set(_data_files(folder)) - set(results.values())):
        raise FileExistsError(
            f"{strangers[0]}: it would be taken for a part of the results; remove it"
        )
    return results


def _data_files(folder: Path) -> list[Path]:
    """Like other readers of partitioned data, it passes over names such as `_metadata`."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(
        path
        for path in files
        if not any(part.startswith((".", "_")) for part in path.relative_to(folder).parts)
    )


def _renamed(partition: Path, extension: str | None) -> Path:
    stem = partition.with_suffix("") if partition.suffix in _COMPRESSIONS else partition
    usual = "parquet" if stem.suffix in (".parquet", ".pq") else "csv"
    stem = stem.with_suffix("") if stem.suffix in _FORMATS else stem
    return stem.with_name(f"{stem.name}.{(extension or usual).lstrip('.')}")
