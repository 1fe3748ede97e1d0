"""Brings a worker the bytes that it needs, and puts its result in place."""

import os
import shutil
import tempfile
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

import distributed

from ninefold.dask._location import Location

_BYTES_AT_ONCE = 32 << 20
# Here an upload shows only once it is complete, and a rename would copy it.
_OBJECT_STORES = {"s3", "gs", "gcs", "abfs"}


def scratch_folder() -> AbstractContextManager[str]:
    """It is in the worker's own folder, which Dask clears even after a crash."""
    return tempfile.TemporaryDirectory(dir=distributed.get_worker().local_directory)


@contextmanager
def local_source(source: Location, ranges: Sequence[range] | None) -> Iterator[str]:
    """A local path that has at least these `ranges` of the source, or else all of it."""
    if source.is_local:
        yield source.path
    else:
        with local_copy(source, ranges) as copy:
            yield copy


@contextmanager
def local_copy(source: Location, ranges: Sequence[range] | None) -> Iterator[str]:
    """The ranges keep their offsets. What lies between them is a hole, and takes no space."""
    with scratch_folder() as folder:
        path = os.path.join(folder, "source")
        with open(path, "wb") as copy:
            if ranges is None:
                # Not `get_file`, which on some file systems takes `[1]` in a name for a pattern.
                with source.fs.open(source.path) as whole:
                    shutil.copyfileobj(whole, copy, _BYTES_AT_ONCE)
            for wanted in ranges or ():
                copy.seek(wanted.start)
                for start in wanted[::_BYTES_AT_ONCE]:
                    copy.write(read(source, start, min(start + _BYTES_AT_ONCE, wanted.stop)))
        yield path


def read(source: Location, start: int, end: int) -> bytes:
    data: bytes = source.fs.cat_file(source.path, start=start, end=end)
    if len(data) != end - start:
        raise OSError(f"{source}: it has changed, or its server cannot send a part of it")
    return data


@contextmanager
def local_result(result: Location, prefix: str) -> Iterator[Path]:
    """A local path to write to, which then becomes the `result` in one step.

    Whatever this leaves beside the result, if the worker dies, has a name with the `prefix`.
    """
    name = Path(result.path).name
    if result.is_local:
        # A result that is a link stays one.
        result = result.resolved()
        os.makedirs(result.parent.path, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=prefix, dir=result.parent.path) as folder:
            yield Path(folder, name)
            with suppress(OSError):
                shutil.copymode(result.path, Path(folder, name))
            Path(folder, name).replace(result.path)
        return
    with scratch_folder() as folder:
        yield Path(folder, name)
        if _is_object_store(result):
            result.fs.put_file(os.path.join(folder, name), result.path)
        else:
            hidden = result.parent / f"{prefix}{uuid.uuid4().hex}"
            result.fs.makedirs(result.parent.path, exist_ok=True)
            result.fs.put_file(os.path.join(folder, name), hidden.path)
            result.fs.mv(hidden.path, result.path)


def remove_temporary_files(results: Iterable[Location], prefix: str) -> None:
    """Removes what lost workers have left. Other runs have other prefixes."""
    for folder in {result.parent.path: result.parent for result in results}.values():
        folder.fs.invalidate_cache()
        if _is_object_store(folder):
            continue
        # A failure here must not hide the run's own outcome.
        with suppress(OSError):
            for path in folder.fs.ls(folder.path, detail=False):
                if not Path(path).name.startswith(prefix):
                    continue
                if folder.is_local:
                    shutil.rmtree(path, ignore_errors=True)
                else:
                    folder.fs.rm_file(path)


def _is_object_store(location: Location) -> bool:
    protocols = location.fs.protocol
    return not _OBJECT_STORES.isdisjoint([protocols] if isinstance(protocols, str) else protocols)
