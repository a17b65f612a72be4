"""Checks of numbers and arrays, so that what is wrong is said in Python's terms."""

from __future__ import annotations

import numbers
import sys
from collections.abc import Iterable
from datetime import timedelta
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._native import MOST_ENTRIES

#: 0 for off, 1 for on, and in a board HOLE.
Cells = NDArray[np.uint8]
HOLE = 2


class Ones(NamedTuple):
    """A matrix of 0 and 1, as the places of its ones."""

    shape: tuple[int, int]
    rows: NDArray[np.uintp]
    columns: NDArray[np.uintp]


def whole(value: object, name: str, most: int = sys.maxsize) -> int:
    if isinstance(value, bool) or not isinstance(value, (int, np.integer)):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    if not 0 <= int(value) <= most:
        raise ValueError(f"{name} must be from 0 to {most}" if value > 0 else f"{name} cannot be negative")
    return int(value)


def duration(time_limit: object) -> timedelta | None:
    if time_limit is None:
        return None
    if not isinstance(time_limit, numbers.Real):
        raise TypeError(f"time_limit must be seconds or None, not {type(time_limit).__name__}")
    if time_limit < 0 or time_limit != time_limit:
        raise ValueError("time_limit must be 0 or more seconds, or None")
    return timedelta(seconds=float(time_limit)) if time_limit < timedelta.max.total_seconds() else None


def is_graph(value: object) -> bool:
    return hasattr(value, "nodes") and hasattr(value, "is_directed")


def is_sparse(value: object) -> bool:
    """Whether it is one of SciPy's, of which a dok_array is also a dict."""
    return hasattr(value, "tocoo")


def as_array(value: Any, name: str) -> NDArray[Any]:
    """Keeps a mask, and copies no array."""
    if is_graph(value):
        raise TypeError(f"{name} cannot be a graph; give that as rule=")
    if is_sparse(value):
        _check_entries(value.shape, name)
        value = _sparse_cells(value, name).toarray()
    elif hasattr(value, "isna") and np.asarray(value.isna()).any():
        value = value.astype(object)  # Or pandas would turn its NA into a NaN, which is no hole.
    try:
        array = value if isinstance(value, np.ma.MaskedArray) else np.asarray(_with_none_for_masked(value))
    except ValueError:
        raise ValueError(f"the rows of {name} must all have one length") from None
    if array.ndim == 0:
        raise TypeError(f"{name} must be an array or nested lists, not {type(value).__name__}")
    _check_entries(array.shape, name)
    return array


def _with_none_for_masked(value: Any) -> Any:
    """NumPy drops the mask of an array in a list."""
    if isinstance(value, np.ma.MaskedArray):
        return value.tolist() if np.ma.is_masked(value) else value.data
    nests = list, tuple, np.ma.MaskedArray
    if isinstance(value, (list, tuple)) and any(issubclass(kind, nests) for kind in set(map(type, value))):
        return [_with_none_for_masked(item) for item in value]
    return value


def _sparse_cells(value: Any, name: str) -> Any:
    listed = value.tocoo(copy=True)
    listed.sum_duplicates()
    if (wrong := (listed.data != 0) & (listed.data != 1)).any():
        first = wrong.argmax()
        raise _not_binary(name, listed.data[first].item(), (listed.row[first], listed.col[first]))
    return listed.astype(bool)


def _check_entries(shape: tuple[int, ...], name: str) -> None:
    if np.prod(shape, dtype=float) > MOST_ENTRIES:
        raise ValueError(f"{name} has the shape {shape}, which is over the limit of 2**32 entries")


def as_cells(array: NDArray[Any], name: str) -> Cells:
    """A new array, with HOLE for each entry that is masked, None or pandas' NA."""
    values, holes = np.asarray(array), np.ma.getmask(array)
    if values.dtype.kind not in "biufO":
        raise TypeError(f"{name} must hold integers or booleans, not {values.dtype}")
    if values.dtype.kind == "O":
        holes = holes | np.frompyfunc(_is_missing, 1, 1)(values).astype(bool)
    if holes.any():
        values = np.where(holes, False, values)
    ones = values == 1
    is_truth_plain = values.dtype.kind != "O"
    if np.count_nonzero(ones) < np.count_nonzero(values if is_truth_plain else values != 0):
        place = np.unravel_index(np.argmin(ones | (values == 0)), values.shape)
        found = values[place].item() if isinstance(values[place], np.generic) else values[place]
        raise _not_binary(name, found, place)
    cells: Cells = ones.view(np.uint8)
    if holes.any():
        cells[holes] = HOLE
    return cells


def _is_missing(value: object) -> bool:
    return value is None or value is np.ma.masked or type(value).__name__ == "NAType"


def _not_binary(name: str, found: object, place: Iterable[Any]) -> ValueError:
    return ValueError(f"{name} must hold only 0 and 1, but has {found!r} at {list(map(int, place))}")


def as_entries(value: Any, name: str) -> Cells:
    """A vector or a matrix, which has no holes."""
    array = as_array(value, name)
    if array.ndim > 2:
        raise ValueError(f"{name} must have 1 or 2 dimensions, not {array.ndim}")
    entries = as_cells(array, name)
    if entries.max(initial=0) == HOLE:
        raise ValueError(f"{name} cannot have entries that are masked or None")
    return entries


def as_ones(value: Any, name: str) -> Ones:
    """A sparse matrix is not expanded on the way."""
    if is_sparse(value) and value.ndim == 2:
        matrix = _sparse_cells(value, name)
    else:
        matrix = np.atleast_2d(as_entries(value, name))
    rows, columns = matrix.nonzero()
    return Ones(matrix.shape, rows.astype(np.uintp), columns.astype(np.uintp))


def with_holes_masked(cells: Cells) -> Cells:
    holes = cells == HOLE
    return np.ma.masked_array(cells & 1, holes, fill_value=0) if holes.any() else cells
