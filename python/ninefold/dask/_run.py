"""Runs a job on a dataset: a task for each file or block, and one report for all."""

import json
import time
import uuid
from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from itertools import accumulate, pairwise
from typing import Any

import distributed
from dask.utils import parse_bytes

from ninefold import _native
from ninefold._files import augment_part
from ninefold._options import FileOptions, Path, check_at_least
from ninefold._results import Report
from ninefold._warnings import warn_and_log
from ninefold.dask._job import Job, Part
from ninefold.dask._listing import File, check_apart, check_results, result_names, source_files
from ninefold.dask._location import Location, StorageOptions
from ninefold.dask._split import count_rows, split
from ninefold.dask._transfer import local_result, local_source, remove_temporary_files

_WARNINGS_SHOWN = 20
_EXTENSIONS = ("csv", "tsv", "json", "jsonl", "parquet", "npy", "npz", "html")


class ClusterOptions(FileOptions, total=False):
    client: distributed.Client | None
    blocksize: int | str | None
    extension: str | None
    storage_options: StorageOptions
    destination_options: StorageOptions


def run(
    function: Callable[..., Report], source: Path, destination: Path, arguments: Mapping[str, Any]
) -> Report:
    """The `arguments` are the cluster's options, and those of the `function` for local files."""
    options = dict(arguments)
    if options.get("resume"):
        raise ValueError("resume= is for runs on one machine, such as ninefold.solve_file")
    client = options.pop("client", None) or distributed.get_client()
    blocksize, extension = _bytes(options.pop("blocksize", None)), options.pop("extension", None)
    storage, other = options.pop("storage_options", None), options.pop("destination_options", None)
    if extension is None and (to := options.get("to")):
        extension = to if to in _EXTENSIONS else "txt"

    dataset = Location.of(source, storage)
    folder = Location.of(destination, storage if other is None else other).resolved()
    files = source_files(dataset)
    check_apart(files, folder)
    job = Job(function, options, len(files) > 1)
    if len(files) > 1 and options.get("keep") in ("all", ["all"], ("all",)):
        _check_same_columns(client, job, files)

    started = time.perf_counter()
    parts, names = [], []
    for file, its_parts in zip(files, split(client, job, files, blocksize), strict=True):
        parts += its_parts
        names += result_names(file, len(its_parts), extension)
    check_results(names, files, dataset, folder)
    jobs = _numbered(client, job, parts) if function is augment_part else [job] * len(parts)
    reports = _run_tasks(client, jobs, parts, [folder / name for name in names])
    wall = timedelta(seconds=time.perf_counter() - started)

    threads = min(sum(client.nthreads().values()), len(parts))
    report: Report = json.loads(_native.merge_reports(reports, threads, wall))
    _warn(report["warnings"])
    return report


def _bytes(blocksize: int | str | None) -> int | None:
    size = None if blocksize is None else parse_bytes(blocksize)
    check_at_least(1, blocksize=size)
    return size


def _check_same_columns(client: distributed.Client, job: Job, files: Sequence[File]) -> None:
    """Results with different columns could not be read as one dataset."""
    found = client.gather([client.submit(_columns, job, file, pure=False) for file in files])
    with_columns = [(file, names) for file, names in zip(files, found, strict=True) if names]
    for (file, names), (other, other_names) in pairwise(with_columns):
        if names != other_names:
            raise ValueError(
                f"{file.location} and {other.location} have different columns, so their results "
                "would too; name the columns that all files have with keep="
            )


def _columns(job: Job, file: File) -> list[str]:
    with local_source(file.location, None) as path:
        return job.columns(path, file)


def _numbered(client: distributed.Client, job: Job, parts: Sequence[Part]) -> list[Job]:
    """Tells each part's job how many rows come before, on which its random numbers depend."""
    counts = [
        client.submit(count_rows, job, part, pure=False) if part.rows is None else part.rows
        for part in parts[:-1]
    ]
    rows_before = accumulate(client.gather(counts), initial=0)
    return [job.with_options(first_row=rows) for rows in rows_before]


def _run_tasks(
    client: distributed.Client,
    jobs: Sequence[Job],
    parts: Sequence[Part],
    results: Sequence[Location],
) -> list[str]:
    prefix = f".ninefold-{uuid.uuid4().hex}-"
    futures = client.map(_run_part, jobs, parts, results, prefix=prefix, pure=False)
    try:
        return list(client.gather(futures))
    finally:
        client.cancel(futures)
        remove_temporary_files(map(Location.resolved, results), prefix)


def _run_part(job: Job, part: Part, result: Location, prefix: str) -> str:
    source = part.file.location
    with local_source(source, part.ranges) as path, local_result(result, prefix) as output:
        report = job.run(path, part, output)
        if part.rows not in (None, report["puzzles"]):
            raise OSError(f"{source}: it has changed during the run")
    # A total such as "malformed rows: 3 more, 8 in all" has to say what it is the total of.
    place = f"{source}, in the block from line {part.block.first_line}" if part.block else source
    report["warnings"] = [
        f"{place}: {warning}" if warning.endswith(" in all") else warning
        for warning in report["warnings"]
    ]
    return json.dumps(report)


def _warn(warnings: Sequence[str]) -> None:
    for warning in warnings[:_WARNINGS_SHOWN]:
        warn_and_log(warning)
    if more := warnings[_WARNINGS_SHOWN:]:
        warn_and_log(f"{len(more):,} more warnings are in the report")
