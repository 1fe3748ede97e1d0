"""What the native module takes. It reads these objects by attribute."""

import operator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Arrays:
    """Zeroed arrays for a job to fill. Those that it has no use for are empty."""

    def __init__(self, rows: int, blank: str | None, *wanted: str) -> None:
        def length(name: str) -> int:
            return rows if name in wanted else 0

        self.codes = np.zeros(rows, np.uint8)
        self.counts = np.zeros(length("counts"), np.int64)
        self.puzzles = np.zeros((length("puzzles"), 81), np.uint8)
        self.solutions = np.zeros((length("solutions"), 81), np.uint8)
        self.blank = None if blank is None else ord(blank)


class ArrowColumn:
    def __init__(self, column: object) -> None:
        self.column = column


Source = NDArray[Any] | ArrowColumn | list[str | None]


class Call(NamedTuple):
    puzzles: Source
    answers: Source | None
    threads: int | None
    results: Arrays


def check_at_least(least: int, **numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and operator.index(number) < least:
            raise ValueError(f"{name} must be at least {least}, not {number}")
