"""Finds the files of a dataset, and names their results."""

import glob
import os
import posixpath
import re
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from fsspec.utils import glob_translate

from ninefold.dask._location import Location

_COMPRESSIONS = (".gz", ".zst", ".zip")
_FORMATS = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".ndjson", ".npy", ".npz", ".parquet", ".pq")
_DOCUMENTS = ("readme", "license", "licence", "copying", "dataset-metadata", "dataset_info")
_HIDDEN = (".", "_")


class File(NamedTuple):
    location: Location
    size: int
    # Its path within the dataset.
    name: PurePosixPath


def source_files(source: Location) -> list[File]:
    """The files of a folder or a pattern, or one file, in the order of their names."""
    source.fs.invalidate_cache()
    if source.fs.isfile(source.path):
        root, sizes = source.parent.path, {source.path: source.fs.size(source.path) or 0}
    elif glob.has_magic(source.path) and not (source.is_local and os.path.isdir(source.path)):
        sizes = _matches(source)
        root = posixpath.commonpath([posixpath.dirname(path) for path in sizes] or [""])
    else:
        root, found = source.path, _data_files(source).items()
        sizes = {it: size for it, size in found if PurePosixPath(it).stem.lower() not in _DOCUMENTS}
    if not sizes:
        raise FileNotFoundError(f"{source}: there is no such file, or none in that folder")
    files = (
        File(source.at(path), size, PurePosixPath(source.at(path).without_query).relative_to(root))
        for path, size in sizes.items()
    )
    return sorted(files, key=lambda file: file.name)


def result_names(file: File, blocks: int, extension: str | None) -> list[str]:
    """`a.csv.gz` gives `a.csv`, or in two blocks `a.part-00000.csv` and `a.part-00001.csv`."""
    stem = file.name.with_suffix("") if file.name.suffix in _COMPRESSIONS else file.name
    usual = "parquet" if stem.suffix in (".parquet", ".pq") else "csv"
    stem = stem.with_suffix("") if stem.suffix in _FORMATS else stem
    suffix = (extension or usual).lstrip(".")
    if blocks == 1:
        return [f"{stem}.{suffix}"]
    digits = max(5, len(str(blocks - 1)))
    return [f"{stem}.part-{number:0{digits}}.{suffix}" for number in range(blocks)]


def check_apart(files: Sequence[File], folder: Location) -> None:
    inside = str(folder).rstrip("/") + "/"
    if any(str(file.location.resolved()).startswith(inside) for file in files):
        raise ValueError(f"{folder}: the destination holds files of the source; choose another")


def check_results(
    names: Sequence[str], files: Sequence[File], source: Location, folder: Location
) -> None:
    results = {str((folder / name).resolved()) for name in names}
    if any(str(file.location.resolved()) in results for file in files):
        raise ValueError(f"{folder}: the destination links to files of the source; choose another")
    if shared := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(
            f"{source}: two files differ only in their extensions, and would both give "
            f"{shared[0]}; choose with a pattern"
        )
    folder.fs.invalidate_cache()
    if strangers := sorted(_data_files(folder).keys() - {(folder / it).path for it in names}):
        raise FileExistsError(
            f"{folder.at(strangers[0])}: it would be taken for a part of the results; remove it"
        )


def _data_files(folder: Location) -> dict[str, int]:
    """Like other readers of partitioned data, it passes over names such as `_SUCCESS`."""
    if folder.is_local:
        return _walk(Path(folder.path), _HIDDEN)
    return {
        path: size
        for path, size in _sizes(folder.fs.find(folder.path, detail=True)).items()
        if not any(name.startswith(_HIDDEN) for name in _names_below(folder.path, path))
    }


def _matches(pattern: Location) -> dict[str, int]:
    names = pattern.path.split("/")
    fixed = next(index for index, name in enumerate(names) if glob.has_magic(name))
    root = "/".join(names[:fixed]) or pattern.fs.root_marker
    # A pattern may ask for hidden names, as `*/_old/*.csv` does.
    hidden = tuple(it for it in _HIDDEN if not any(name.startswith(it) for name in names[fixed:]))
    if not pattern.is_local:
        sizes = _sizes(pattern.fs.glob(pattern.path, detail=True))
    elif "**" in names:
        # `glob` would go round and round in a cycle of links.
        matches = re.compile(glob_translate(pattern.path)).match
        walked = _walk(Path(root), (".",) if "." in hidden else ())
        sizes = {path: size for path, size in walked.items() if matches(path)}
    else:
        sizes = _local_sizes(map(Path, glob.glob(pattern.path)))

    def is_data(path: str) -> bool:
        *folders, name = _names_below(root, path)
        is_marker = name.startswith("_") and not name.endswith(_FORMATS + _COMPRESSIONS)
        checked = [*folders, name] if is_marker or name.startswith(".") else folders
        return not any(it.startswith(hidden) for it in checked)

    return {path: size for path, size in sizes.items() if is_data(path)}


def _names_below(folder: str, path: str) -> tuple[str, ...]:
    return PurePosixPath(path).relative_to(folder).parts


def _sizes(entries: dict[str, dict[str, object]]) -> dict[str, int]:
    """Leaves out folders, and the empty objects that stand for them in object stores."""
    return {
        path: size if isinstance(size := entry.get("size"), int) else 0
        for path, entry in entries.items()
        if entry["type"] != "directory" and not path.endswith(("/", "_$folder$"))
    }


def _walk(root: Path, hidden: tuple[str, ...]) -> dict[str, int]:
    """Follows linked folders, which neither fsspec nor `rglob` does.

    A folder is read once, so `latest -> 2024` repeats no rows. Links come last, so that it goes by
    its own name if it has one. A link to a folder above `root` is a cycle.
    """
    sizes: dict[str, int] = {}
    seen = set(root.resolve().parents)
    folders = deque([root] if root.is_dir() else [])
    while folders:
        folder = folders.popleft()
        if (real := folder.resolve()) in seen:
            continue
        seen.add(real)
        for entry in sorted(folder.iterdir()):
            # Only root may read the `lost+found` at the top of a volume.
            if entry.name.startswith(hidden) or entry.name == "lost+found":
                continue
            if entry.is_dir():
                (folders.append if entry.is_symlink() else folders.appendleft)(entry)
            else:
                sizes |= _local_sizes([entry])
    return sizes


def _local_sizes(paths: Iterable[Path]) -> dict[str, int]:
    """A broken link counts as a file, so that reading it fails and its rows cannot vanish."""
    return {
        path.as_posix(): path.stat().st_size if path.exists() else 0
        for path in paths
        if path.is_file() or not path.exists()
    }
