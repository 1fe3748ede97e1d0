"""Gives results back in each kind of container.

Arrow, pandas and Polars are used only where the caller has brought one of their objects.
"""

import importlib.util
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ninefold._native import Results

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]

DTYPES: dict[str, type] = {"number": np.int64, "decimal": np.float64, "flag": np.bool_}
LARGEST_DIGIT = 25


class Lists:
    """Makes lists. It is the base of the other kinds."""

    token_offset = 0
    """The number for a blank, where boards are numbers."""

    def __init__(self, axes: int = 0) -> None:
        self.axes = axes
        """Those of a board's digits: 1 for cells, 2 for rows of cells, and 0 for a string."""

    def use_tokens(self, offset: int) -> None:
        self.token_offset = offset

    def _shape(self, results: Results) -> tuple[int, ...]:
        size = results.size
        return (size, size) if self.axes == 2 else (size * size,)

    def _tokens(self, cells: Bytes, present: Flags) -> NDArray[Any]:
        """The cells of all boards in one row. A board that is missing keeps its zeros."""
        if not self.token_offset:
            return cells
        ends = (self.token_offset, self.token_offset + LARGEST_DIGIT)
        tokens = cells.astype(np.result_type(*map(np.min_scalar_type, ends)))
        if len(present):
            tokens += self.token_offset
            tokens.reshape(len(present), -1)[~present] = 0
        return tokens

    def column(self, results: Results, name: str) -> Any:
        if self.axes:
            kind, cells, present, _ = results.parts(name)
            if kind == "board":
                boards = self._tokens(cells, present).reshape(-1, *self._shape(results)).tolist()
                return [it if is_in else None for it, is_in in zip(boards, present, strict=True)]
        return results.items(name)


class One(Lists):
    def column(self, results: Results, name: str) -> Any:
        return results.items(name)[0]


class NumPy(Lists):
    def column(self, results: Results, name: str) -> Any:
        kind, data, present, words = results.parts(name)
        if kind == "word":
            return np.array([*words, None], dtype=object)[data]
        if kind in DTYPES:
            return data.view(DTYPES[kind])
        if kind == "board" and self.axes:
            return self._tokens(data, present).reshape(-1, *self._shape(results))
        return np.array(results.items(name), dtype=object)


class Masked(NumPy):
    """Masks the blanks of boards, and the boards and numbers that are missing."""

    def column(self, results: Results, name: str) -> Any:
        kind, data, present, _ = results.parts(name)
        array = super().column(results, name)
        if kind in ("word", "text"):
            return array
        return np.ma.MaskedArray(
            array, ~present if array.ndim == 1 else data.reshape(array.shape) == 0
        )


class Arrow(Lists):
    def __init__(self, axes: int = 0, chunked: bool = False) -> None:
        super().__init__(axes)
        self.chunked = chunked

    def column(self, results: Results, name: str) -> Any:
        import pyarrow as pa

        kind, data, present, words = results.parts(name)
        if kind == "board":
            array = self._boards(data, present, self._shape(results))
        elif kind == "word":
            indices = pa.array(data.view(np.int8), mask=~present)
            array = pa.DictionaryArray.from_arrays(indices, pa.array(words), safe=False)
        elif kind == "text":
            array = pa.array(results.items(name), pa.large_string())
        else:
            array = pa.array(data.view(DTYPES[kind]), mask=~present)
        return pa.chunked_array([array]) if self.chunked else array

    def _boards(self, cells: Bytes, present: Flags, shape: tuple[int, ...]) -> Any:
        import pyarrow as pa

        rows = len(present)
        valid = None if present.all() else pa.py_buffer(np.packbits(present, bitorder="little"))
        if not self.axes:
            offsets = pa.py_buffer(np.arange(0, len(cells) + 1, shape[0], dtype=np.int64))
            buffers = [valid, offsets, pa.py_buffer(cells)]
            return pa.Array.from_buffers(pa.large_string(), rows, buffers)
        items = pa.array(self._tokens(cells, present))
        if self.axes == 2:
            items = pa.FixedSizeListArray.from_arrays(items, shape[1])
        kind = pa.list_(items.type, shape[0])
        return pa.Array.from_buffers(kind, rows, [valid], children=[items])


class Series(Lists):
    """Makes a pandas or a Polars series, by way of Arrow if that is installed."""

    def __init__(self, axes: int, like: Any) -> None:
        super().__init__(axes)
        self.inner = Arrow(axes) if has_pyarrow() else Lists(axes)
        self.index = None if is_series(like, "polars") else like.index

    def use_tokens(self, offset: int) -> None:
        self.inner.use_tokens(offset)

    def column(self, results: Results, name: str) -> Any:
        column = self.inner.column(results, name)
        if self.index is None:
            return sys.modules["polars"].Series(column)
        series = (
            sys.modules["pandas"].Series(column) if isinstance(column, list) else column.to_pandas()
        )
        copies = len(series) // max(len(self.index), 1)
        series.index = self.index if copies == 1 else self.index.repeat(copies)
        return series


def named(container: str, axes: int = 0) -> Lists:
    """The kind that the argument `container` asks for. Only NumPy keeps the boards' `axes`."""
    if container == "list":
        return Lists()
    if container == "numpy":
        return NumPy(axes or 1)
    if container == "arrow":
        return Arrow()
    raise ValueError(f"container must be one of ['list', 'numpy', 'arrow'], not {container!r}")


def is_series(column: object, library: str) -> bool:
    return library in sys.modules and isinstance(column, sys.modules[library].Series)


def has_pyarrow() -> bool:
    return importlib.util.find_spec("pyarrow") is not None
