"""Checks of numbers and arrays, so that what is wrong is said in Python's terms."""

from __future__ import annotations

import numbers
import sys
from datetime import timedelta
from typing import Any

import numpy as np
from numpy.typing import NDArray

#: 0 for off, 1 for on, and in a board HOLE.
Cells = NDArray[np.uint8]
HOLE = 2
#: As many as the largest matrix has.
MOST_ENTRIES = 2**32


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


def as_array(value: Any, name: str) -> NDArray[Any]:
    """Keeps a mask, and copies no array."""
    if is_graph(value):
        raise TypeError(f"{name} cannot be a graph; give that as rule=")
    if hasattr(value, "toarray"):  # SciPy's sparse matrices
        _check_entries(value.shape, name)
        value = value.toarray()
    if isinstance(value, (list, tuple)):
        try:
            value = np.ma.masked_array(value)
        except ValueError:
            raise ValueError(f"the rows of {name} must all have one length") from None
    array = value if isinstance(value, np.ma.MaskedArray) else np.asarray(value)
    if array.ndim == 0:
        raise TypeError(f"{name} must be an array or nested lists, not {type(value).__name__}")
    _check_entries(array.shape, name)
    return array


def _check_entries(shape: tuple[int, ...], name: str) -> None:
    if np.prod(shape, dtype=float) > MOST_ENTRIES:
        raise ValueError(f"{name} has the shape {shape}, which is over the limit of 2**32 entries")


def as_cells(array: NDArray[Any], name: str) -> Cells:
    """A new array, with HOLE for each entry that is masked or None."""
    values, holes = np.asarray(array), np.ma.getmask(array)
    if values.dtype.kind not in "biufO":
        raise TypeError(f"{name} must hold integers or booleans, not {values.dtype}")
    if values.dtype.kind == "O":
        holes = holes | np.equal(values, np.array(None))
    if holes.any():
        values = np.where(holes, False, values)
    ones = values == 1
    is_truth_plain = values.dtype.kind != "O"
    if np.count_nonzero(ones) < np.count_nonzero(values if is_truth_plain else values != 0):
        place = np.unravel_index(np.argmin(ones | (values == 0)), values.shape)
        found = values[place].item() if isinstance(values[place], np.generic) else values[place]
        raise ValueError(f"{name} must hold only 0 and 1, but has {found!r} at {list(map(int, place))}")
    cells: Cells = ones.view(np.uint8)
    if holes.any():
        cells[holes] = HOLE
    return cells


def with_holes_masked(cells: Cells) -> Cells:
    holes = cells == HOLE
    return np.ma.masked_array(cells & 1, holes, fill_value=0) if holes.any() else cells
