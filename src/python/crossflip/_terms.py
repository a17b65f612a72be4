"""Locked presses, free cells, costs and a closest end, in each form that users may give them."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import as_array, whole
from ._boards import Nodes, plain_board

CostsLike: TypeAlias = ArrayLike | Mapping[Any, int]


@dataclass(frozen=True)
class Terms:
    locked: Any = None
    free: Any = None
    costs: Any = None
    closest: bool = False

    def applied(
        self,
        puzzle: _native.Puzzle,
        free: _native.Board | None,
        buttons: list[Hashable] | None,
        nodes: Nodes | None,
    ) -> _native.Puzzle:
        """`free` is the cells that the target's text marks."""
        if self.free is not None:
            if free is not None:
                raise ValueError("give the free cells either as ? in the target or as free, not both")
            free = _native.Board(plain_board(self.free, "free", nodes))
        if self.locked is None and free is None and self.costs is None and not self.closest:
            return puzzle
        places = None if buttons is None else {button: place for place, button in enumerate(buttons)}
        locked = None if self.locked is None else _native.Board(plain_board(self.locked, "locked", places))
        costs = None if self.costs is None else _listed(self.costs, puzzle.layout, places)
        return puzzle.with_terms(locked, free, costs, bool(self.closest))


def _listed(costs: Any, layout: tuple[int, int], places: Nodes | None) -> list[int]:
    if places is not None and hasattr(costs, "keys") and getattr(costs, "ndim", 1) == 1:  # Or a Series
        named = dict(costs)
        for button in named.keys() ^ places.keys():
            fault = "has no cost" if button in places else "is not a button"
            raise ValueError(f"costs must name each button once, but {button!r} {fault}")
        costs = [named[button] for button in places]
    array = np.ma.atleast_2d(as_array(costs, "costs"))
    if array.shape != layout:
        raise ValueError(f"costs must be laid out as the presses are, {layout}, not {array.shape}")
    return [_cost(cost) for cost in np.ma.filled(array, 0).ravel().tolist()]


def _cost(cost: object) -> int:
    return whole(int(cost) if isinstance(cost, float) and cost.is_integer() else cost, "a cost")
