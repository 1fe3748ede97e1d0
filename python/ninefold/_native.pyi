from collections.abc import Sequence
from datetime import timedelta
from os import PathLike
from typing import TypeAlias

from ninefold._calls import Arrays, Call

# first, smallest, max_guesses
_Options: TypeAlias = tuple[bool, bool, int | None]

VERSION: str
STATUSES: list[str]
PROBLEMS: list[str]

def solve(call: Call, options: _Options) -> str: ...
def check(call: Call, options: _Options) -> str: ...
def count(call: Call, options: _Options, limit: int) -> str: ...
def canonical(call: Call) -> str: ...
def augment(call: Call, copies: int, seed: int | None) -> str: ...
def generate(
    results: Arrays,
    threads: int | None,
    seed: int | None,
    clues: tuple[int, int],
    symmetry: str,
    min_guesses: int,
) -> str: ...
def solve_file(
    inputs: Sequence[str | PathLike[str]],
    output: str | PathLike[str],
    options: _Options,
    threads: int | None,
    puzzle_column: str | None,
    keep: Sequence[str],
) -> str: ...
def merge_reports(parts: Sequence[str], threads: int, wall: timedelta) -> str: ...
def main(arguments: Sequence[str], program: Sequence[str]) -> int: ...
