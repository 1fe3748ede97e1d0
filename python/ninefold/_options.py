"""The keyword arguments that several functions share. Each means what the command's flag does."""

import operator
import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypedDict

if sys.version_info >= (3, 11):
    from typing import Unpack as Unpack
else:
    from typing_extensions import Unpack as Unpack

Path = str | os.PathLike[str]
Paths = Path | Sequence[Path]
Names = str | Sequence[str]
Container = Literal["list", "numpy", "arrow"]
Symmetry = Literal["none", "rotate180", "rotate90", "mirror", "flip", "diagonal"]
Level = Literal["easy", "medium", "hard", "expert", "extreme"]
Ratings = float | tuple[float, float | None]
Solver = Literal["auto", "lanes", "single", "naive", "candidates"]
Isa = Literal["auto", "avx512", "avx2", "portable"]
SolverChoice = tuple[Solver, Isa, int | None]
"""An algorithm, an instruction set, and the most guesses for a puzzle."""

DEFAULT_LIMIT = 1_000_000
RULES = "variant", "regions", "cages", "sums"


class SizeOptions(TypedDict, total=False):
    """The shape of the boards, and their digits."""

    size: int | None
    box: tuple[int, int] | None
    symbols: str | None


class GenerateOptions(SizeOptions, total=False):
    token_offset: int | None


class BoardOptions(GenerateOptions, total=False):
    """How a board is spelled."""

    blank: str | None
    pad_zeros: bool
    extract: bool


class MemoryOptions(BoardOptions, total=False):
    """The rules of variants: each is one string for all puzzles, or has a value for each."""

    variant: object
    regions: object
    cages: object
    sums: object


class WritingOptions(TypedDict, total=False):
    to: str | None
    columns: Names
    no_output_header: bool
    verbatim: bool
    output_blank: str | int | None
    title: str | None


class GenerateFileOptions(GenerateOptions, WritingOptions):
    pass


class FileOptions(BoardOptions, WritingOptions, total=False):
    from_: str | None
    puzzle_column: str | int | None
    delimiter: str | None
    no_header: bool
    pairs: bool
    encoding: str | None
    member: str | None
    variant: str | None
    regions_column: str | int | None
    cages_column: str | int | None
    sums_column: str | int | None
    keep: Names
    resume: bool
    max_guesses: int | None


class AnswerFileOptions(FileOptions, total=False):
    answer_column: str | int | None
    no_answers: bool


def check_names(function: str, options: Mapping[str, object], known: type) -> None:
    """Does for `**options` what Python does for other arguments."""
    for name in options:
        if name not in known.__annotations__:
            raise TypeError(f"{function}() got an unexpected keyword argument {name!r}")


def check_at_least(least: int, **numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and operator.index(number) < least:
            raise ValueError(f"{name} must be at least {least}, not {number}")


def check_trace(steps: int | None, placements: int | None, search: bool) -> None:
    check_at_least(1, steps=steps, placements=placements)
    if search and placements is not None:
        raise ValueError("placements cannot be used with search")


@dataclass(frozen=True)
class Generation:
    """What `generate` should make, as the native module takes it."""

    count: int
    seed: int | None
    variant: str
    clues: tuple[int, int] | None
    symmetry: Symmetry
    levels: list[str]
    ratings: tuple[float, float | None] | None
    techniques: list[str]
    depth: int | None
    min_guesses: int
    max_attempts: int | None
    isa: Isa


def generation(
    n: int,
    seed: int | None,
    variant: Names,
    clues: int | tuple[int, int] | None,
    symmetry: Symmetry,
    min_guesses: int,
    level: Level | Sequence[Level] | None,
    rating: Ratings | None,
    technique: Names | None,
    depth: int | None,
    max_attempts: int | None,
    isa: Isa,
) -> Generation:
    """Checks the arguments."""
    is_no_pair = isinstance(clues, Sequence) and len(clues) != 2
    if is_no_pair or isinstance(clues, str) or (isinstance(clues, range) and clues.step != 1):
        raise ValueError(f"clues must be a number or a pair such as (30, 36), not {clues!r}")
    ends = None
    if clues is not None:
        fewest, most = clues if isinstance(clues, Sequence) else (clues, clues)
        ends = fewest, most
    check_at_least(0, n=n, seed=seed, clues=min(ends or [0]), min_guesses=min_guesses)
    check_at_least(1, max_attempts=max_attempts)
    if level is not None and rating is not None:
        raise ValueError("give level or rating, not both")
    if depth not in (None, 0, 1, 2, 3):
        raise ValueError(f"depth must be from 0 to 3, not {depth!r}")
    difficulty = words("level", level), rating_ends(rating), words("technique", technique), depth
    names = variant if isinstance(variant, str) else " ".join(variant)
    return Generation(n, seed, names, ends, symmetry, *difficulty, min_guesses, max_attempts, isa)


def words(name: str, given: Names | None) -> list[str]:
    if given is None:
        return []
    if len(given) == 0:
        # To the native module, no words mean no filter.
        raise ValueError(f"{name} is empty, so no row could pass")
    return [given] if isinstance(given, str) else list(given)


def rating_ends(rating: Ratings | None) -> tuple[float, float | None] | None:
    if not isinstance(rating, Sequence):
        return None if rating is None else (rating, rating)
    if isinstance(rating, str | range) or len(rating) != 2:
        raise ValueError(f"rating must be a number or a pair such as (2.6, 4.4), not {rating!r}")
    return rating[0], rating[1]
