"""Boards, stacks of them and sizes, in each form that users may give them."""

from __future__ import annotations

import json
import os
from collections.abc import Hashable, Mapping, Set
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import Cells, as_array, as_cells, is_sparse, whole, with_holes_masked

Text: TypeAlias = str | bytes | os.PathLike[str]
BoardLike: TypeAlias = ArrayLike | Text | list[Any] | Set[Any] | Mapping[Any, int]
SizeLike: TypeAlias = int | tuple[int, int] | BoardLike | None
TEXT = (str, bytes, os.PathLike)
#: Each node of a graph, and its place in the board's one row.
Nodes = dict[Hashable, int]


def read(
    text: Text, *, size: int | tuple[int, int] | None = None, on: str | None = None, batch: bool = False
) -> Cells:
    """Reads a board in any spelling, or the file at a Path. Holes are masked.

    `size` settles doubts, and `on` names the symbols that mean on. With `batch`, the text holds many
    boards of one size, and the result is a stack.

    >>> read("bw/ww", on="b")
    array([[1, 0],
           [0, 0]], dtype=uint8)
    """
    stack, rule = _parse(text, None if size is None else sides(size), on, batch)
    if rule is not None:
        raise ValueError(
            "a Flip game ID has its own rule, which would be lost; give the text itself to solve"
        )
    return with_holes_masked(stack if batch else stack[0])


def hexagon(side: int) -> Cells:
    """The board for the rule "hex" that has so many cells along each side, all on. It serves as a size too.

    >>> int(hexagon(3).sum())
    19
    """
    return with_holes_masked(_native.polygon(True, whole(side, "a side"))[0])


def triangle(side: int) -> Cells:
    """The same for a triangle."""
    return with_holes_masked(_native.polygon(False, whole(side, "a side"))[0])


def puzzles_in(value: object, is_batch: bool) -> list[_native.Puzzle] | None:
    """The puzzle files and links that a value holds as text or as parsed JSON, if it holds such."""
    texts = []
    for item in value if is_batch and isinstance(value, (list, tuple)) else [value]:
        if type(item) is dict and isinstance(item.get("board"), list) and "rule" in item:
            texts.append(json.dumps(item).encode())
        elif isinstance(item, TEXT):
            texts.append(as_bytes(item))
        else:
            return None
    return _native.read_puzzles(b"\n".join(texts), is_batch)


def as_numbers(names: list[str]) -> list[int | str]:
    """Integers if every name is one."""
    are_integers = all(name.removeprefix("-").isdecimal() and str(int(name)) == name for name in names)
    return [int(name) if are_integers else name for name in names]


def _parse(
    text: Text, size: tuple[int, int] | None = None, on: str | None = None, batch: bool = False
) -> tuple[Cells, _native.Rule | None]:
    return _native.read(as_bytes(text), size, on, bool(batch))


def as_bytes(text: Text) -> bytes:
    if not isinstance(text, TEXT):
        raise TypeError(f"text must be str, bytes or a Path, not {type(text).__name__}")
    if isinstance(text, str):
        return text.encode()
    return text if isinstance(text, bytes) else Path(text).read_bytes()


def loaded(value: Any) -> Any:
    """With a file's bytes for its path, since a pipe can be read only once."""
    if isinstance(value, (list, tuple)) and value and isinstance(value[0], os.PathLike):
        return [loaded(item) for item in value]
    return as_bytes(value) if isinstance(value, os.PathLike) else value


def board_and_rule(board: Any, name: str, nodes: Nodes | None = None) -> tuple[Cells, _native.Rule | None]:
    """The rule is that of a Flip game ID."""
    if nodes is not None:
        board = _in_order_of(nodes, board, name)
    if isinstance(board, str) and "." in board and os.path.isfile(board):
        raise ValueError(f"{name} is text here; to read that file, give Path({board!r})")
    if are_texts(board):
        board = "\n".join(board)
    if isinstance(board, TEXT):
        stack, rule = _parse(board)
        return stack[0], rule
    array = as_array(board, name)
    if array.ndim > 2:
        raise ValueError(f"{name} must have 1 or 2 dimensions, not {array.ndim}; solve_many takes a stack")
    _native.Board.check_size(*(1, *array.shape)[-2:])
    return np.atleast_2d(as_cells(array, name)), None


def plain_board(board: Any, name: str, nodes: Nodes | None = None) -> Cells:
    cells, rule = board_and_rule(board, name, nodes)
    if rule is not None:
        raise ValueError(f"{name} cannot be a Flip game ID, which has its own rule")
    return cells


def are_texts(value: object) -> bool:
    return (
        isinstance(value, (list, tuple)) and len(value) > 0 and all(isinstance(item, str) for item in value)
    )


def _lists_nodes(board: Any, nodes: Nodes) -> bool:
    """Whether it is a list of nodes that cannot be a row of lights."""
    if not isinstance(board, (list, tuple)) or not board:
        return False
    are_nodes = all(isinstance(item, (str, int, tuple)) and item in nodes for item in board)
    return are_nodes and not all(item in (0, 1) for item in board)


def _in_order_of(nodes: Nodes, board: Any, name: str) -> Any:
    if isinstance(board, Set):
        states = dict.fromkeys(board, 1)
    elif hasattr(board, "keys") and getattr(board, "ndim", 1) == 1 and not is_sparse(board):  # Or a Series
        states = dict(board)
    elif _lists_nodes(board, nodes):
        raise TypeError(f"{name} must be a set, not a list, to name the nodes that are on")
    else:
        return board
    for node in states:
        if node not in nodes:
            raise ValueError(f"{name} names {node!r}, which is not a node or a button of the rule")
    return [states.get(node, 0) for node in nodes]


def stack(boards: Any, takes_rows: bool, nodes: Nodes | None) -> Cells:
    """With `takes_rows`, each row of a table is a board."""
    if isinstance(boards, TEXT):
        boards = read(boards, batch=True)
    elif (
        isinstance(boards, (list, tuple)) and boards and not isinstance(boards[0], (list, tuple, np.ndarray))
    ):
        boards = [with_holes_masked(plain_board(board, "each board", nodes)) for board in boards]
    array = as_array(boards, "boards")
    if array.ndim == 2 and takes_rows:
        array = array[:, np.newaxis]
    if array.ndim != 3:
        raise ValueError(f"boards must have the shape (boards, rows, columns), not {array.shape}")
    _native.Board.check_size(*array.shape[1:])
    return as_cells(array, "boards")


def is_sides(size: object) -> bool:
    """Whether a size is given by numbers, and not as a board."""
    if isinstance(size, (list, tuple)):
        return len(size) == 2 and all(np.isscalar(side) and not isinstance(side, str) for side in size)
    return np.isscalar(size) and not isinstance(size, TEXT)


def sides(size: Any) -> tuple[int, int]:
    if not is_sides(size):
        raise TypeError(f"size must be N or (rows, columns), not {size!r:.40}")
    rows, columns = (size, size) if np.isscalar(size) else size
    return whole(rows, "a side"), whole(columns, "a side")
