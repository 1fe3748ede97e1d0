"""Gives results back in each kind of container.

Arrow, pandas and Polars are used only where the caller has brought one of their objects.
"""

import importlib.util
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Shape = tuple[int, ...]


class Lists:
    """Makes lists. It is the base of the other kinds, whose methods do the same in their way."""

    def __init__(self, shape: Shape | None = None) -> None:
        self.shape = shape
        """The shape of a board's digits, or None if boards are strings."""

    def boards(self, cells: Bytes, present: Flags) -> Any:
        if self.shape is not None:
            return _without(cells.reshape(-1, *self.shape).tolist(), present)
        text = cells.tobytes().decode("ascii")
        return _without([text[start : start + 81] for start in range(0, len(text), 81)], present)

    def labels(self, codes: Bytes, names: Sequence[str]) -> Any:
        """Each code's name. The code after the last has none."""
        return _named(codes, names).tolist()

    def values(self, values: NDArray[Any], present: Flags) -> Any:
        return _without(values.tolist(), present)


class One(Lists):
    def boards(self, cells: Bytes, present: Flags) -> Any:
        return super().boards(cells, present)[0]

    def labels(self, codes: Bytes, names: Sequence[str]) -> Any:
        return super().labels(codes, names)[0]

    def values(self, values: NDArray[Any], present: Flags) -> Any:
        return super().values(values, present)[0]


class NumPy(Lists):
    def boards(self, cells: Bytes, present: Flags) -> Any:
        if self.shape is None:
            return np.array(super().boards(cells, present), dtype=object)
        return cells.reshape(-1, *self.shape)

    def labels(self, codes: Bytes, names: Sequence[str]) -> Any:
        return _named(codes, names)

    def values(self, values: NDArray[Any], present: Flags) -> Any:
        return values


class Masked(NumPy):
    """Masks the blanks of boards, and whatever is missing."""

    def boards(self, cells: Bytes, present: Flags) -> Any:
        boards = super().boards(cells, present)
        return np.ma.MaskedArray(boards, ~present if self.shape is None else boards == 0)

    def values(self, values: NDArray[Any], present: Flags) -> Any:
        return np.ma.MaskedArray(values, ~present)


class Arrow(Lists):
    def __init__(self, shape: Shape | None = None, chunked: bool = False) -> None:
        super().__init__(shape)
        self.chunked = chunked

    def boards(self, cells: Bytes, present: Flags) -> Any:
        import pyarrow as pa

        rows = len(cells)
        valid = None if present.all() else pa.py_buffer(np.packbits(present, bitorder="little"))
        if self.shape is None:
            offsets = pa.py_buffer(np.arange(0, 81 * rows + 1, 81, dtype=np.int64))
            buffers = [valid, offsets, pa.py_buffer(cells.reshape(-1))]
            return self.wrap(pa.Array.from_buffers(pa.large_string(), rows, buffers))
        items = pa.array(cells.reshape(-1))
        if self.shape == (9, 9):
            items = pa.FixedSizeListArray.from_arrays(items, 9)
        kind = pa.list_(items.type, self.shape[0])
        return self.wrap(pa.Array.from_buffers(kind, rows, [valid], children=[items]))

    def labels(self, codes: Bytes, names: Sequence[str]) -> Any:
        import pyarrow as pa

        indices = pa.array(codes.view(np.int8), mask=codes == len(names))
        return self.wrap(pa.DictionaryArray.from_arrays(indices, pa.array(names), safe=False))

    def values(self, values: NDArray[Any], present: Flags) -> Any:
        import pyarrow as pa

        return self.wrap(pa.array(values, mask=~present))

    def wrap(self, array: Any) -> Any:
        return sys.modules["pyarrow"].chunked_array([array]) if self.chunked else array


class Series(Lists):
    """Makes a pandas or a Polars series, by way of Arrow if that is installed."""

    def __init__(self, shape: Shape | None, like: Any) -> None:
        super().__init__(shape)
        self.inner = Arrow(shape) if has_pyarrow() else Lists(shape)
        self.like = like

    def boards(self, cells: Bytes, present: Flags) -> Any:
        return self.wrap(self.inner.boards(cells, present))

    def labels(self, codes: Bytes, names: Sequence[str]) -> Any:
        return self.wrap(self.inner.labels(codes, names))

    def values(self, values: NDArray[Any], present: Flags) -> Any:
        return self.wrap(self.inner.values(values, present))

    def wrap(self, column: Any) -> Any:
        if is_series(self.like, "polars"):
            return sys.modules["polars"].Series(column)
        series = (
            sys.modules["pandas"].Series(column) if isinstance(column, list) else column.to_pandas()
        )
        copies = len(series) // max(len(self.like), 1)
        series.index = self.like.index if copies == 1 else self.like.index.repeat(copies)
        return series


def is_series(column: object, library: str) -> bool:
    return library in sys.modules and isinstance(column, sys.modules[library].Series)


def has_pyarrow() -> bool:
    return importlib.util.find_spec("pyarrow") is not None


def _named(codes: Bytes, names: Sequence[str]) -> NDArray[Any]:
    return np.array([*names, None], dtype=object)[codes]


def _without(items: list[Any], present: Flags) -> list[Any]:
    for index in np.flatnonzero(~present):
        items[index] = None
    return items
