"""Linear algebra over GF(2), where 1 + 1 = 0.

A matrix is an array, nested lists or a SciPy sparse matrix of 0 and 1, of any numeric type and up to
65536x65536; a flat list is one row. Results are arrays of uint8. Where there is no inverse or no solution,
the error is `numpy.linalg.LinAlgError`, which is a ValueError.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import Cells, Ones, as_entries, as_ones, is_sparse

__all__ = ["inverse", "null_space", "product", "rank", "rref", "solve"]


def _matrix(value: ArrayLike) -> Cells | Ones:
    return as_ones(value, "a") if is_sparse(value) else np.atleast_2d(as_entries(value, "a"))


def _apply(operation: Callable[[Cells | Ones, Cells | Ones], Cells], a: ArrayLike, b: ArrayLike) -> Cells:
    """A vector b is a column, and gives a vector."""
    if is_sparse(b) and len(np.shape(b)) == 2:
        return operation(_matrix(a), as_ones(b, "b"))
    right = as_entries(b, "b")
    return (
        operation(_matrix(a), right[:, np.newaxis])[:, 0] if right.ndim == 1 else operation(_matrix(a), right)
    )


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
    return _apply(_native.solve_system, a, b)


def product(a: ArrayLike, b: ArrayLike) -> Cells:
    """ab, for a vector or a matrix b.

    >>> product([[1, 1], [0, 1]], [1, 1]).tolist()
    [0, 1]
    """
    return _apply(_native.product, a, b)
