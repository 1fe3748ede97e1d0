"""The operations that work row by row, on a Dask cluster. It needs the extra `ninefold[dask]`."""

import secrets

try:
    import distributed  # noqa: F401
except ImportError as missing:
    raise ImportError("ninefold.dask needs Dask: pip install 'ninefold[dask]'") from missing

from ninefold._files import (
    augment_part,
    canonical_file,
    check_file,
    count_file,
    rate_file,
    solve_file,
)
from ninefold._options import (
    DEFAULT_LIMIT,
    AnswerFileOptions,
    Isa,
    Path,
    Solver,
    Unpack,
    check_names,
)
from ninefold._results import Report
from ninefold.dask._run import ClusterOptions, run

__all__ = ["augment", "canonical", "check", "count", "rate", "solve"]


class _AnswerOptions(ClusterOptions, AnswerFileOptions, total=False):
    pass


def solve(
    source: Path,
    destination: Path,
    *,
    first: bool = False,
    smallest: bool = False,
    solver: Solver = "auto",
    isa: Isa = "auto",
    **options: Unpack[ClusterOptions],
) -> Report:
    """Solves each file of a dataset into a file of its own, and returns one report for all.

    Each file or block is one task on one thread, so the cluster's own thread count says how many
    cores are used. A result appears whole or not at all, so Dask may run a task again after losing
    a worker.

    Args:
        source: A file, a folder, or a pattern such as `data/*.csv`. It is a URL that fsspec knows,
            or a path that is the same on all machines.
        destination: A folder for the results, which keep their names and subfolders.
        client: The default is the current one.
        blocksize: Files that are larger are split, if their format allows it, and each block has a
            result such as `a.part-00000.csv`. It is a number of bytes, or a text such as `128MB`.
        extension: The results' format, such as `csv.gz`. The default is `parquet` for Parquet
            files and `csv` for all others.
        storage_options: For fsspec, such as credentials or an endpoint.
        destination_options: They replace `storage_options` for the destination.

    The other arguments are those of `ninefold.solve_file`.
    """
    check_names("solve", options, ClusterOptions)
    own = {"first": first, "smallest": smallest, "solver": solver, "isa": isa}
    return run(solve_file, source, destination, {**own, **options})


def check(
    source: Path,
    destination: Path,
    *,
    all: bool = False,
    by: str | int | None = None,
    solver: Solver = "auto",
    isa: Isa = "auto",
    **options: Unpack[_AnswerOptions],
) -> Report:
    """`ninefold.check_file` on a cluster, with the further arguments of `solve`."""
    check_names("check", options, _AnswerOptions)
    own = {"all": all, "by": by, "solver": solver, "isa": isa}
    return run(check_file, source, destination, {**own, **options})


def count(
    source: Path,
    destination: Path,
    *,
    limit: int = DEFAULT_LIMIT,
    list: bool = False,
    solver: Solver = "auto",
    isa: Isa = "auto",
    **options: Unpack[ClusterOptions],
) -> Report:
    """`ninefold.count_file` on a cluster, with the further arguments of `solve`."""
    check_names("count", options, ClusterOptions)
    own = {"limit": limit, "list": list, "solver": solver, "isa": isa}
    return run(count_file, source, destination, {**own, **options})


def rate(
    source: Path,
    destination: Path,
    *,
    max_rating: float | None = None,
    **options: Unpack[ClusterOptions],
) -> Report:
    """`ninefold.rate_file` on a cluster, with the further arguments of `solve`."""
    check_names("rate", options, ClusterOptions)
    return run(rate_file, source, destination, {"max_rating": max_rating, **options})


def canonical(source: Path, destination: Path, **options: Unpack[ClusterOptions]) -> Report:
    """`ninefold.canonical_file` on a cluster, with the further arguments of `solve`."""
    check_names("canonical", options, ClusterOptions)
    return run(canonical_file, source, destination, options)


def augment(
    source: Path,
    destination: Path,
    *,
    copies: int = 1,
    include_original: bool = False,
    seed: int | None = None,
    **options: Unpack[_AnswerOptions],
) -> Report:
    """`ninefold.augment_file` on a cluster, with the further arguments of `solve`.

    A seed gives the copies that `augment_file` makes of all the files in the order of their names.
    """
    check_names("augment", options, _AnswerOptions)
    # All tasks share one seed, which is short enough for JSON to hold exactly.
    seed = secrets.randbits(48) if seed is None else seed
    own = {"copies": copies, "include_original": include_original, "seed": seed, "first_row": 0}
    return run(augment_part, source, destination, {**own, **options})
