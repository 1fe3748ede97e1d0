"""What the native module takes: where an operation's rows come from and go to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from ninefold._options import BoardOptions, Path

if TYPE_CHECKING:
    from numpy.typing import NDArray


class ArrowColumn:
    def __init__(self, column: object) -> None:
        self.column = column


class MaskedBoards(NamedTuple):
    """An array of digits cannot say that a board is missing."""

    digits: object
    is_missing: object


Source: TypeAlias = "NDArray[Any] | MaskedBoards | ArrowColumn | list[str | None]"

MemoryCall: TypeAlias = """tuple[
    Source, Source | None, list[str | None] | None, list[list[str]] | None, BoardOptions,
    bool, int | None
]"""
"""Puzzles, answers, groups, rules, the options, whether boards go back as digits, and `threads`.
A plain tuple is the quickest to make and to read."""


@dataclass(frozen=True)
class FileCall:
    sources: Sequence[Path]
    destination: Path | None
    threads: int | None
    from_: str | None = None
    puzzle_column: str | None = None
    delimiter: str | None = None
    no_header: bool = False
    pad_zeros: bool = False
    blank: str | None = None
    pairs: bool = False
    extract: bool = False
    size: int | None = None
    box: tuple[int, int] | None = None
    symbols: str | None = None
    encoding: str | None = None
    token_offset: int | None = None
    member: str | None = None
    variant: str | None = None
    regions_column: str | None = None
    cages_column: str | None = None
    sums_column: str | None = None
    answer_column: str | None = None
    answers: Path | None = None
    no_answers: bool = False
    keep: Sequence[str] = ()
    to: str | None = None
    columns: Sequence[str] = ()
    no_output_header: bool = False
    verbatim: bool = False
    output_blank: str | None = None
    title: str | None = None
    resume: bool = False
    max_guesses: int | None = None
    part: str | None = None
    split_names: Sequence[str] = ()


@dataclass(frozen=True)
class PartPath:
    """A source of which a cluster's task wants one `part`, in JSON as `input::part` reads it."""

    path: str
    part: str

    def __fspath__(self) -> str:
        return self.path
