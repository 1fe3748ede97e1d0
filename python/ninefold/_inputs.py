"""Takes boards from any container, and notes which kind it was."""

import operator
import sys
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ninefold._calls import ArrowColumn, MaskedBoards, Source
from ninefold._outputs import Arrow, Lists, Masked, NumPy, One, Series, has_pyarrow, is_series

SIZES = {rows * columns for rows in range(2, 6) for columns in range(rows, 25 // rows + 1)}
PENCIL_MARKS = 729
LENGTHS = {size * size for size in SIZES} | {PENCIL_MARKS}
# A jigsaw may also have a prime size.
SHAPES = {(PENCIL_MARKS,)} | {it for n in SIZES | {5, 7, 11, 13} for it in [(n * n,), (n, n)]}
UNSIGNED = {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}
ONE, STRINGS = One(), Lists()
NUMBER_HINT = "; a board loses digits as a number, so read the column with dtype=str"


class Given:
    """Boards as a caller gave them."""

    source: Source
    """What the native module reads."""
    kind: Lists

    def __init__(self, boards: Any, name: str, options: Mapping[str, Any]) -> None:
        self.token_offset = operator.index(options.get("token_offset") or 0)
        if isinstance(boards, str):
            self.source, self.kind = (
                [boards if boards.isascii() else _as_text(boards, name, 0)],
                ONE,
            )
        elif type(boards) is list:
            self._take_items(boards, name)
        elif type(boards) is np.ndarray:
            self._take_array(boards, name)
        elif (
            isinstance(boards, Mapping | bytes | set)
            or hasattr(boards, "columns")
            or hasattr(boards, "column_names")
        ):
            raise TypeError(f"{name} must be one column of boards, not a {type(boards).__name__}")
        elif is_series(boards, "pandas"):
            self._take_pandas(boards, name)
        elif _is_arrow(boards):
            self._take_arrow(boards)
        elif isinstance(boards, np.ma.MaskedArray):
            self._take_masked(boards, name)
        elif hasattr(boards, "__array__"):
            self._take_array(np.asarray(boards), name)
        elif isinstance(boards, Iterable):
            self._take_items(boards, name)
        else:
            raise TypeError(
                f"{name} must be a string, a list or an array, not {_type_with_hint(boards)}"
            )

    def _take_array(self, array: NDArray[Any], name: str) -> None:
        if array.ndim == 1 and array.dtype.kind in "OSTU":
            self._take_items(array.tolist(), name)
            self.kind = NumPy(self.kind.axes)
            return
        if _is_one_hot(array):
            array = _without_one_hot(array)
        elif self.token_offset and array.dtype.kind in "iu":
            array = _as_digits(array, self.token_offset)
        # The puzzles tell the size of answers, which may hold any numbers.
        if array.shape[1:] not in SHAPES or (name != "answers" and _is_one_16x16_board(array)):
            hint = NUMBER_HINT if array.ndim == 1 and array.dtype.kind in "iuf" else ""
            if array.shape in SHAPES:
                hint = "; for one board, add an axis with [None]"
            shapes = "(n, 81) or (n, 9, 9), or those of another size"
            raise ValueError(f"{name} must have shape {shapes}, not {array.shape}{hint}")
        if array.dtype.kind not in "iu":
            raise TypeError(f"{name} must be integers, not {array.dtype}; convert them with astype")
        if not (array.dtype.isnative and array.flags.c_contiguous and array.flags.aligned):
            array = np.require(array, array.dtype.newbyteorder("="), ["C", "A"])
        # Seen as unsigned, a negative number is as much out of range as it was before.
        self.source = array.view(UNSIGNED[array.itemsize])
        self.kind = NumPy(array.ndim - 1)

    def _take_masked(self, array: Any, name: str) -> None:
        """A masked cell is a blank, and a board that is masked whole is missing."""
        if array.ndim == 1 and array.dtype.kind in "OSTU":
            self._take_items(array.tolist(), name)
        else:
            self._take_array(_with_blanks(array, self.token_offset), name)
            is_absent = np.ma.getmaskarray(array).all(axis=tuple(range(1, array.ndim)))
            self.source = MaskedBoards(self.source, np.ascontiguousarray(is_absent))
        self.kind = Masked(self.kind.axes)

    def _take_pandas(self, series: Any, name: str) -> None:
        # A pandas 2 series does not export itself to Arrow, and Arrow refuses mixed objects.
        column = None
        # A column without any value has been read as floats.
        if series.dtype != object and series.dtype.kind != "f" and has_pyarrow():
            import pyarrow as pa

            column = pa.array(series)
        if _is_arrow(column):
            self._take_arrow(column)
        else:
            self._take_items(series.astype(object).where(series.notna(), None), name)
        self.kind = Series(self.kind.axes, series)

    def _take_arrow(self, column: Any) -> None:
        if is_series(column, "polars") and str(column.dtype) == "Null":
            # Polars exports that type in a form that Arrow refuses.
            column = column.cast(str)
        self.source = ArrowColumn(column)
        values = (value.as_py() if hasattr(value, "as_py") else value for value in column)
        axes = _axes_of(values)
        if is_series(column, "polars"):
            self.kind = Series(axes, column)
        else:
            self.kind = Arrow(axes, hasattr(column, "chunks")) if has_pyarrow() else Lists(axes)
        if axes and self.token_offset:
            lists = column.to_pylist() if hasattr(column, "to_pylist") else column.to_list()
            digits = [_less(board, self.token_offset) for board in lists]
            self.source = [_as_text(it, "boards", index) for index, it in enumerate(digits)]

    def _take_items(self, boards: Iterable[Any], name: str) -> None:
        items = list(boards)
        if self.token_offset:
            items = [_less(it, self.token_offset) if _is_nested(it) else it for it in items]
        self.kind = STRINGS if items and type(items[0]) is str else Lists(_axes_of(items))
        if self.kind.axes and len(items) in SIZES and _are_rows_of_one_board(items, name):
            raise ValueError(f"{name} looks like one board; put it in a list")
        if len(items) in LENGTHS and all(type(item) is int and item <= 25 for item in items):
            raise TypeError(f"{name} looks like the cells of one board; put it in a list")
        self.source = [
            item if type(item) is str and item.isascii() else _as_text(item, name, index)
            for index, item in enumerate(items)
        ]


def as_groups(by: Any) -> list[str | None]:
    """Names each row's group as the command would for such a column."""
    if isinstance(by, str | bytes | Mapping | set) or hasattr(by, "columns"):
        given = repr(by) if isinstance(by, str) else f"a {type(by).__name__}"
        raise TypeError(f"by must be 'clues', 'level' or a value for each puzzle, not {given}")
    return [None if is_missing(value) else _as_group(value) for value in as_plain(by)]


def as_plain(value: Any) -> Any:
    """Arrays, tensors and series become lists of plain values, and their scalars numbers."""
    for method in ("to_pylist", "tolist", "to_list"):
        if hasattr(value, method):
            return getattr(value, method)()
    return list(value)


def _as_group(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _is_one_hot(array: NDArray[Any]) -> bool:
    """Pencil marks have 729 numbers too, but among those each digit stands for itself."""
    is_cube = array.ndim == 4 and len(set(array.shape[1:])) == 1
    has_shape = is_cube or array.shape[1:] in ((PENCIL_MARKS,), (81, 9))
    return has_shape and array.dtype.kind in "biuf" and bool(((array == 0) | (array == 1)).all())


def _without_one_hot(array: NDArray[Any]) -> NDArray[np.uint8]:
    """The last axis is the digit. A cell without a 1 is a blank, and one with several no digit."""
    ones = array.reshape(len(array), 81, 9) if array.ndim == 2 else array
    counts = np.count_nonzero(ones, axis=-1)
    digits: NDArray[np.uint8] = np.where(counts > 1, 255, counts * (ones.argmax(axis=-1) + 1))
    return digits.astype(np.uint8)


def _as_digits(tokens: NDArray[Any], offset: int) -> NDArray[Any]:
    """The type is wide enough that a token below the offset stays out of range."""
    is_small = tokens.itemsize == 1 and abs(offset) < 2**14
    digits: NDArray[Any] = np.subtract(
        tokens, offset, dtype=np.int16 if is_small else np.int64, casting="unsafe"
    )
    return digits


def _with_blanks(masked: Any, blank: int) -> Any:
    is_widened = blank and masked.dtype.kind in "iu"
    return (masked.astype(np.int64) if is_widened else masked).filled(blank)


def _less(board: Any, offset: int) -> Any:
    """A nested list of tokens, as one of digits."""
    if isinstance(board, Integral):
        return int(board) - offset
    is_list = _is_nested(board) and not isinstance(board, bytes)
    return [_less(part, offset) for part in board] if is_list else board


def _is_one_16x16_board(array: NDArray[Any]) -> bool:
    """Its shape is also that of sixteen 4x4 boards, most of which have no digit above 4."""
    if array.shape != (16, 16) or array.dtype.kind not in "iu":
        return False
    return bool((array > 4).any(axis=1).sum() > 8)


def _are_rows_of_one_board(items: list[Any], name: str) -> bool:
    texts = [_as_text(item, name, index) or "" for index, item in enumerate(items)]
    rows = [text.split() for text in texts]
    if len(items) == 9:
        return all(len(text) < 81 for text in texts) and not any(len(it) in LENGTHS for it in rows)
    if any(len(row) != len(items) or "[" in row[0] for row in rows):
        return False
    digits = [[int(cell) if cell.isdecimal() else 0 for cell in row] for row in rows]
    return len(items) != 16 or _is_one_16x16_board(np.array(digits))


def _is_arrow(column: object) -> bool:
    return hasattr(column, "__arrow_c_array__") or hasattr(column, "__arrow_c_stream__")


def _as_text(board: Any, name: str, index: int) -> str | None:
    """The native reader knows every spelling of a board, a list's among them."""
    if is_missing(board):
        return None
    if isinstance(board, str):
        return board.encode(errors="replace").decode()
    if isinstance(board, bytes):
        return board.decode(errors="replace")
    if (not isinstance(board, list | tuple) and not hasattr(board, "__array__")) or np.isscalar(
        board
    ):
        raise TypeError(
            f"{name}[{index}] must be a string or a list of digits, not {_type_with_hint(board)}"
        )
    return " ".join(
        f"[{_as_text(part, name, index)}]" if _is_nested(part) else _as_cell(part) for part in board
    )


def _as_cell(cell: object) -> str:
    return "." if is_missing(cell) else str(cell)


def _is_nested(part: object) -> bool:
    return isinstance(part, Iterable) and not isinstance(part, str) and part is not np.ma.masked


def is_missing(board: Any) -> bool:
    is_na = board is getattr(sys.modules.get("pandas"), "NA", None)
    is_nan = isinstance(board, float) and board != board
    return board is None or board is np.ma.masked or is_na or is_nan


def _type_with_hint(board: object) -> str:
    is_number = isinstance(board, Real) and not isinstance(board, bool)
    return type(board).__name__ + (NUMBER_HINT if is_number else "")


def _axes_of(boards: Iterable[Any]) -> int:
    """Those of the first board that is not missing."""
    board: Any = next((board for board in boards if not is_missing(board)), None)
    if isinstance(board, bytes) or not _is_nested(board):
        return 0
    return 2 if any(_is_nested(part) for part in board) else 1
