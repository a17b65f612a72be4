"""Rules, and a board, a rule and a target put together as a question."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np

from . import _native
from ._arguments import is_graph, whole
from ._boards import BoardLike, Nodes, SizeLike, board_and_rule, is_sides, plain_board, sides

#: The names of the preset rules.
RULES: tuple[str, ...] = tuple(_native.Rule.names())
DEFAULT_RULE = "row-column"
GOALS = ("off", "on", "either")


class Graph(Protocol):
    """What is used of a networkx graph."""

    @property
    def nodes(self) -> Iterable[Any]: ...
    @property
    def edges(self) -> Any: ...
    def is_directed(self) -> bool: ...


Wiring = Mapping[Any, Iterable[Any]]
RuleLike: TypeAlias = BoardLike | Wiring | Graph


@dataclass(frozen=True)
class Question:
    """A puzzle, and the user's own names for its parts."""

    puzzle: _native.Puzzle
    buttons: list[Hashable] | None
    is_graph: bool


class Setting:
    """A rule and a target, as the user gave them."""

    def __init__(self, rule: Any, target: Any, wrap: bool, toggles_itself: bool) -> None:
        self.rule, self.target, self.wrap, self.toggles_itself = rule, target, wrap, toggles_itself
        self.nodes: Nodes | None = None
        if is_graph(rule):
            self.nodes = {node: place for place, node in enumerate(rule.nodes)}
        elif not toggles_itself:
            raise ValueError("toggles_itself is for graphs; in a stencil, make the middle 0")
        #: A graph's nodes, or a wiring's keys.
        self.buttons = list(self.nodes) if self.nodes is not None else None
        if isinstance(rule, Mapping):
            self.rule = {button: _cells_of(rule, button) for button in rule}
            self.buttons = list(rule)

    def on_board(self, board: BoardLike) -> Question:
        cells, own_rule = board_and_rule(board, "board", self.nodes)
        if own_rule is not None and not (isinstance(self.rule, str) and self.rule == DEFAULT_RULE):
            raise ValueError("a Flip game ID has its own rule; leave out rule")
        return self.question(_native.Board(cells), cells.shape, own_rule)

    def on_size(self, size: SizeLike) -> Question:
        if isinstance(size, range):
            raise TypeError("size must be N, (rows, columns) or a board; sweep takes many sizes")
        if size is None:
            size = (1, self._implied_cells())
        if isinstance(size, str):
            raise TypeError("size cannot be text; give N, (rows, columns), or a board from crossflip.read")
        if not is_sides(size):
            return self.on_board(size)
        shape = sides(size)
        return self.question(_native.Board.all_off(*shape), shape)

    def question(
        self, board: _native.Board, shape: tuple[int, ...], own_rule: _native.Rule | None = None
    ) -> Question:
        rule = own_rule or self._native_rule(shape)
        puzzle = _native.Puzzle.of(board, rule.wrapped() if self.wrap else rule, self._native_target())
        return Question(puzzle, self.buttons, self.nodes is not None)

    def _implied_cells(self) -> int:
        if self.nodes is not None:
            return len(self.nodes)
        if self.buttons is None:
            raise TypeError("this rule needs a size")
        cells = [cell for listed in self.rule.values() for cell in listed]
        if not all(map(np.isscalar, cells)):
            raise TypeError("a wiring with (row, column) cells needs a size")
        return max((whole(cell, "a cell") for cell in cells), default=0) + 1

    def _native_rule(self, shape: tuple[int, ...]) -> _native.Rule:
        rule, nodes = self.rule, self.nodes
        if nodes is not None:
            if rule.is_directed():
                raise ValueError("the graph must be undirected; a wiring can say what each press toggles")
            edges = [(nodes[one], nodes[other]) for one, other in rule.edges()]
            return _native.Rule.graph(_labels(nodes), edges, bool(self.toggles_itself))
        if isinstance(rule, Mapping):
            cells = [_places(button, listed, shape) for button, listed in rule.items()]
            return _native.Rule.wiring(_labels(rule), cells)
        if isinstance(rule, str) and (preset := _native.Rule.named(rule)):
            return preset
        try:
            return _native.Rule.stencil(_native.Board(plain_board(rule, "a stencil")))
        except (TypeError, ValueError) as error:
            forms = f"rule must be a name ({', '.join(RULES)}), a stencil, a dict of buttons or a graph"
            raise _rewritten(error, forms, rule) from None

    def _native_target(self) -> str | _native.Board:
        if isinstance(self.target, str) and self.target in GOALS:
            return self.target
        try:
            return _native.Board(plain_board(self.target, "a board", self.nodes))
        except (TypeError, ValueError) as error:
            raise _rewritten(error, "target must be 'off', 'on', 'either' or a board", self.target) from None


def _rewritten(error: Exception, forms: str, value: object) -> Exception:
    """Why a misspelt word is no board would be beside the point."""
    is_word = isinstance(value, str) and value[:2].isalpha()
    kind = TypeError if isinstance(error, TypeError) else ValueError
    return kind(f"{forms}, not {value!r:.40}" if is_word else f"{forms}: {error}")


def _labels(names: Collection[Hashable]) -> list[str]:
    """For pictures and lessons, where 1 and "1" must differ."""
    labels = [str(name).strip() for name in names]
    if len(set(labels)) == len(labels):
        return labels
    return [f"{name!r} #{number}" for number, name in enumerate(names, 1)]


def _cells_of(wiring: Wiring, button: Hashable) -> list[Any]:
    cells = wiring[button]
    if not isinstance(cells, Iterable) or isinstance(cells, (str, bytes)):
        raise TypeError(f"button {button!r} must have a list of cells, not {type(cells).__name__}")
    return list(cells)


def _places(button: Hashable, cells: list[Any], shape: tuple[int, ...]) -> list[int]:
    rows, columns = shape
    places: set[int] = set()
    for cell in cells:
        is_pair = isinstance(cell, (tuple, list, np.ndarray)) and len(cell) == 2
        row, column = cell if is_pair else divmod(whole(cell, "a cell that is not (row, column)"), columns)
        if whole(row, "a row") >= rows or whole(column, "a column") >= columns:
            raise ValueError(f"button {button!r} toggles cell {cell}, which a {rows}x{columns} board lacks")
        if (place := int(row) * columns + int(column)) in places:
            raise ValueError(f"button {button!r} lists cell {cell} twice")
        places.add(place)
    return list(places)
