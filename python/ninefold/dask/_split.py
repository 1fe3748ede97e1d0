"""Cuts large files into blocks of whole rows.

Parquet is cut between row groups. In text, only a reader that has come from the top knows whether a
line break is within quotes. So the workers each guess where their block starts, and measure it. A
guess stands if the block before ends just there; otherwise the block is measured again.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import distributed

from ninefold.dask._job import Block, Job, Part
from ninefold.dask._listing import File
from ninefold.dask._transfer import local_copy, local_source, read

# More than detection reads, unless megabytes of comments come first.
_TOP_BYTES = 8 << 20
# The engine's limit for a record, and its line end.
_RECORD_BYTES = (1 << 20) + 16
# A reader that starts within quotes is back in step after this much, as a rule.
_RUN_UP_BYTES = 64 << 10
# More rows of Parquet than detection decodes.
_SAMPLE_ROWS = 4096


class Top(NamedTuple):
    """Where the rows of a text file start, and how much of it detection reads."""

    start: int
    first_line: int
    sample_end: int


class Measured(NamedTuple):
    start: int
    end: int
    lines: int
    rows: int


def split(
    client: distributed.Client, job: Job, files: Sequence[File], blocksize: int | None
) -> list[list[Part]]:
    """The parts of each file. One that is small, or cannot be cut, is a single part."""
    parts = [[Part(file)] for file in files]
    if blocksize is None or job.options.get("pairs"):
        return parts
    large = [index for index, file in enumerate(files) if file.size > blocksize]
    inspected = [client.submit(_inspect, job, files[it], blocksize, pure=False) for it in large]
    texts = []
    for index, found in zip(large, client.gather(inspected), strict=True):
        if isinstance(found, Top):
            file = files[index]
            cuts = [*range(found.start, file.size, blocksize), file.size]
            guesses = [
                (end, client.submit(_guess, job, file, found, start, end, pure=False))
                for start, end in pairwise(cuts)
            ]
            texts.append((index, found, guesses))
        elif len(found) > 1:
            parts[index] = found
    for index, top, guesses in texts:
        if len(blocks := _text_parts(client, job, files[index], top, guesses)) > 1:
            parts[index] = blocks
    return parts


def count_rows(job: Job, part: Part) -> int:
    with local_source(part.file.location, None) as path:
        return job.survey(path, part, "measure").get("rows", 0)


def _inspect(job: Job, file: File, blocksize: int) -> Top | list[Part]:
    """The top of text that can be cut, or else the parts of Parquet, or else no parts."""
    if read(file.location, 0, min(4, file.size)) == b"PAR1":
        return _parquet_parts(file, blocksize)
    size = min(file.size, _TOP_BYTES)
    with local_copy(file.location, [range(size)]) as path:
        try:
            found = job.survey(path, Part(file), "locate")
        except (ValueError, OSError):
            # The top of an archive is a damaged one. A real fault is met again in the whole file.
            return []
    is_complete = found and (found["sample_end"] < size or size == file.size)
    return Top(**found) if is_complete else []


def _guess(job: Job, file: File, top: Top, start: int, end: int) -> Measured | None:
    """Measures the records that seem to start from `start` to `end`."""
    run_up = max(start - _RUN_UP_BYTES, top.start)
    with local_source(file.location, _ranges(file, top, run_up, end + _RECORD_BYTES)) as path:
        if run_up > top.start:
            with open(path, "rb") as text:
                text.seek(run_up)
                run_up += len(text.readline(_RUN_UP_BYTES // 2))
        try:
            start = _measure(job, file, path, Block(run_up, start, 1)).end
            return _measure(job, file, path, Block(start, end, 1))
        except ValueError:
            return None


def _measure_again(job: Job, file: File, top: Top, block: Block) -> Measured:
    ranges = _ranges(file, top, block.start, block.end + _RECORD_BYTES)
    with local_source(file.location, ranges) as path:
        return _measure(job, file, path, block)


def _measure(job: Job, file: File, path: str, block: Block) -> Measured:
    return Measured(block.start, **job.survey(path, Part(file, block), "measure"))


def _text_parts(
    client: distributed.Client,
    job: Job,
    file: File,
    top: Top,
    guesses: Sequence[tuple[int, "distributed.Future[Measured | None]"]],
) -> list[Part]:
    parts = []
    start, line = top.start, top.first_line
    found = client.gather([guess for _, guess in guesses])
    for (end, _), measured in zip(guesses, found, strict=True):
        if start >= end:
            continue
        if measured is None or measured.start != start:
            block = Block(start, end, line)
            measured = client.submit(_measure_again, job, file, top, block, pure=False).result()
        ranges = _ranges(file, top, start, measured.end)
        parts.append(Part(file, Block(start, measured.end, line), ranges, measured.rows))
        start, line = measured.end, line + measured.lines
    return parts


def _ranges(file: File, top: Top, start: int, end: int) -> list[range]:
    return [range(top.sample_end), range(start, min(end, file.size))]


def _parquet_parts(file: File, blocksize: int) -> list[Part]:
    try:
        import pyarrow as pa
        import pyarrow.parquet as pq
    except ImportError as missing:
        raise ImportError("splitting Parquet needs pyarrow: pip install pyarrow") from missing

    try:
        with file.location.fs.open(file.location.path) as opened:
            metadata = pq.read_metadata(opened)
    except (pa.ArrowException, OSError):
        # The engine may read it all the same, or else has its own words for the fault.
        return []
    groups = [metadata.row_group(index) for index in range(metadata.num_row_groups)]
    rows_before = [0, *accumulate(group.num_rows for group in groups)]
    extents = [_extent(group) for group in groups]
    footer_size = int.from_bytes(read(file.location, file.size - 8, file.size - 4), "little") + 8
    sample = [it for it, rows in zip(extents, rows_before, strict=False) if rows < _SAMPLE_ROWS]
    shared = [range(4), _hull(sample), range(file.size - footer_size, file.size)]

    # No block is without rows, so empty row groups go with their neighbours.
    cuts, size = [0], 0
    for index, extent in enumerate(extents):
        has_rows = rows_before[cuts[-1]] < rows_before[index] < rows_before[-1]
        if size + len(extent) > blocksize and has_rows:
            cuts.append(index)
            size = 0
        size += len(extent)
    return [
        Part(
            file,
            Block(start, end, rows_before[start] + 1),
            [*shared, _hull(extents[start:end])],
            rows_before[end] - rows_before[start],
        )
        for start, end in pairwise([*cuts, len(groups)])
    ]


def _extent(group: Any) -> range:
    """The bytes of a row group."""
    columns = [group.column(index) for index in range(group.num_columns)]
    starts = [
        min(filter(None, [it.dictionary_page_offset, it.data_page_offset]), default=0)
        for it in columns
    ]
    pairs = zip(starts, columns, strict=True)
    return _hull([range(start, start + it.total_compressed_size) for start, it in pairs])


def _hull(ranges: Sequence[range]) -> range:
    filled = [it for it in ranges if it] or [range(0)]
    return range(min(it.start for it in filled), max(it.stop for it in filled))
