"""Linear algebra over GF(2), where 1 + 1 = 0.

A matrix is an array or nested lists of 0 and 1, of any numeric type and up to 65536x65536; a flat list
is one row. Results are arrays of uint8. Where there is no inverse or no solution, the error is
`numpy.linalg.LinAlgError`, which is a ValueError.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import HOLE, Cells, as_array, as_cells

__all__ = ["inverse", "null_space", "product", "rank", "rref", "solve"]


def _entries(value: ArrayLike, name: str) -> Cells:
    array = as_array(value, name)
    if array.ndim > 2:
        raise ValueError(f"{name} must have 1 or 2 dimensions, not {array.ndim}")
    entries = as_cells(array, name)
    if entries.max(initial=0) == HOLE:
        raise ValueError(f"{name} cannot have entries that are masked or None")
    return entries


def _matrix(value: ArrayLike) -> Cells:
    return np.atleast_2d(_entries(value, "a"))


def _columns(entries: Cells) -> Cells:
    return entries[:, np.newaxis] if entries.ndim == 1 else entries


def rank(a: ArrayLike) -> int:
    """The number of independent rows.

    >>> rank([[1, 1, 0], [0, 1, 1], [1, 0, 1]])
    2
    """
    return _native.rank(_matrix(a))


def rref(a: ArrayLike) -> Cells:
    """The reduced row echelon form, in the shape of `a`.

    >>> rref([[1, 1, 0], [0, 1, 1]]).tolist()
    [[1, 0, 1], [0, 1, 1]]
    """
    return _native.rref(_matrix(a))


def inverse(a: ArrayLike) -> Cells:
    """The inverse of a square matrix.

    >>> inverse([[1, 1], [1, 0]]).tolist()
    [[0, 1], [1, 1]]
    """
    return _native.inverse(_matrix(a))


def null_space(a: ArrayLike) -> Cells:
    """A basis of the solutions of ax = 0, with one vector a row.

    >>> null_space([[1, 1, 0], [0, 1, 1]]).tolist()
    [[1, 1, 1]]
    """
    return _native.null_space(_matrix(a))


def solve(a: ArrayLike, b: ArrayLike) -> Cells:
    """An x with ax = b, for a vector or a matrix b.

    If there is none, the error's `rows` are the proof: they add up to zero in `a` but not in `b`.

    >>> solve([[1, 1], [0, 1]], [0, 1]).tolist()
    [1, 1]
    """
    right = _entries(b, "b")
    x = _native.solve_system(_matrix(a), _columns(right))
    return x[:, 0] if right.ndim == 1 else x


def product(a: ArrayLike, b: ArrayLike) -> Cells:
    """ab, for a vector or a matrix b.

    >>> product([[1, 1], [0, 1]], [1, 1]).tolist()
    [0, 1]
    """
    right = _entries(b, "b")
    ab = _native.product(_matrix(a), _columns(right))
    return ab[:, 0] if right.ndim == 1 else ab
