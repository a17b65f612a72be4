"""Rules, and a board, a rule and a target put together as a question."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import HOLE, Cells, Ones, as_array, as_ones, is_graph, is_sparse, whole
from ._boards import (
    TEXT,
    BoardLike,
    Nodes,
    SizeLike,
    are_texts,
    as_bytes,
    as_numbers,
    board_and_rule,
    is_sides,
    loaded,
    plain_board,
    puzzles_in,
    sides,
)
from ._graphs import places_of
from ._terms import Terms

#: The names of the preset rules.
RULES: tuple[str, ...] = tuple(_native.Rule.names())


class Default(str):
    """A value that the caller left alone, and which so contradicts no puzzle file."""


DEFAULT_RULE, DEFAULT_TARGET = Default("row-column"), Default("off")
RULE_FORMS = f"rule must be a name ({', '.join(RULES)}), a stencil, a Matrix, a dict of buttons or a graph"
NO_TERMS = Terms()
GOALS = ("off", "on", "either")


class Graph(Protocol):
    """What is used of a networkx graph."""

    @property
    def nodes(self) -> Iterable[Any]: ...
    @property
    def edges(self) -> Any: ...
    def is_directed(self) -> bool: ...


@dataclass(frozen=True, eq=False)
class Stencil:
    """A rule: the cells that a press in the middle of `pattern` toggles. Its sides are odd.

    >>> import crossflip
    >>> crossflip.solve([1, 1, 1], rule=Stencil([[0, 1, 0], [1, 1, 1], [0, 1, 0]])).presses
    [(0, 1)]
    """

    pattern: BoardLike


@dataclass(frozen=True, eq=False)
class Matrix:
    """A rule: `a` has a row for each cell, holes left out, and a column for each button.

    It may be sparse. Presses are its columns, counted from 0.

    >>> import crossflip
    >>> crossflip.solve([1, 0, 1], rule=Matrix([[1, 0], [1, 1], [0, 1]])).presses
    [0, 1]
    """

    a: ArrayLike


Wiring = Mapping[Any, Iterable[Any]]
RuleLike: TypeAlias = BoardLike | Stencil | Matrix | Wiring | Graph


def is_array(rule: object) -> TypeGuard[ArrayLike]:
    """Whether a rule is bare numbers, which may mean a stencil or a matrix."""
    is_other = isinstance(rule, (*TEXT, Stencil, Matrix, Mapping)) or is_graph(rule) or are_texts(rule)
    return is_sparse(rule) or not is_other


@dataclass(frozen=True)
class Question:
    """A puzzle, and the user's own names for its parts."""

    puzzle: _native.Puzzle
    buttons: list[Hashable] | None
    is_graph: bool


class Setting:
    """A rule and a target, as the user gave them."""

    def __init__(
        self, rule: Any, target: Any, wrap: bool, toggles_itself: bool, terms: Terms = NO_TERMS
    ) -> None:
        self.terms = terms
        self.rule, self.target, self.wrap, self.toggles_itself = rule, loaded(target), wrap, toggles_itself
        self.nodes: Nodes | None = None
        if is_graph(rule):
            self.nodes = {node: place for place, node in enumerate(rule.nodes)}
        elif not toggles_itself:
            raise ValueError("toggles_itself is for graphs; in a stencil, make the middle 0")
        #: A graph's nodes, or a wiring's keys.
        self.buttons = list(self.nodes) if self.nodes is not None else None
        if isinstance(rule, Matrix):
            self._take_matrix(rule.a)
        elif isinstance(rule, Mapping) and not is_sparse(rule):
            self.rule = {button: _cells_of(rule, button) for button in rule}
            self.buttons = list(rule)

    def _take_matrix(self, a: ArrayLike) -> None:
        self.rule = as_ones(a, "a matrix")
        self.buttons = list(range(self.rule.shape[1]))

    def on_whole(self, puzzle: _native.Puzzle) -> Question:
        """For a puzzle file or a link, to which only terms may be added."""
        has_rule, has_target = self.rule is not DEFAULT_RULE or self.wrap, self.target is not DEFAULT_TARGET
        if has_rule or has_target:
            given = copy(self)
            given.terms = NO_TERMS
            is_rule, is_target = puzzle.agrees_with(given.question(puzzle.starts([puzzle])[0]).puzzle)
            if (has_rule and not is_rule) or (has_target and not is_target):
                name = "rule" if has_rule and not is_rule else "target"
                raise ValueError(
                    f"the puzzle carries its own {name}, which the one given contradicts; leave it out"
                )
        names, kind = puzzle.buttons() or ([], None)
        kinds: dict[str | None, Sequence[Hashable]] = {
            "vertices": as_numbers(names),
            "columns": range(len(names)),
        }
        buttons = None if kind is None else list(kinds.get(kind, names))
        nodes = {node: place for place, node in enumerate(buttons or ())} if kind == "vertices" else None
        return Question(self.terms.applied(puzzle, None, buttons, nodes), buttons, nodes is not None)

    def on_board(self, board: BoardLike) -> Question:
        board = loaded(board)
        if puzzles := puzzles_in(board, False):
            return self.on_whole(puzzles[0])
        cells, own_rule = board_and_rule(board, "board", self.nodes)
        if own_rule is not None and self.rule is not DEFAULT_RULE:
            raise ValueError("a Flip game ID has its own rule; leave out rule")
        return self.question(cells, own_rule)

    def on_size(self, size: SizeLike) -> Question:
        if isinstance(size, range):
            raise TypeError("size must be N, (rows, columns) or a board; sweep takes many sizes")
        if size is None:
            size = (1, self._implied_cells())
        if isinstance(size, str) and not puzzles_in(size, False):
            raise TypeError("size cannot be text; give N, (rows, columns), or a board from crossflip.read")
        if not is_sides(size):
            return self.on_board(size)
        return self.question(sides(size))

    def question(self, cells: Cells | tuple[int, int], own_rule: _native.Rule | None = None) -> Question:
        """For a board, or for one of these sides that is all off."""
        if isinstance(cells, tuple):
            board, shape, holes = _native.Board.all_off(*cells), cells, np.empty(0, np.intp)
        else:
            board, shape, holes = _native.Board(cells), cells.shape, np.flatnonzero(cells == HOLE)
        if is_array(self.rule) and not isinstance(self.rule, Ones):
            self._settle_array(shape[0] * shape[1] - len(holes))
        rule = own_rule or self._native_rule(shape, holes)
        target, free = self._native_target(shape)
        puzzle = _native.Puzzle.of(board, rule.wrapped() if self.wrap else rule, target)
        puzzle = self.terms.applied(puzzle, free, self.buttons, self.nodes)
        return Question(puzzle, self.buttons, self.nodes is not None)

    def _settle_array(self, cells: int) -> None:
        """A bare array is whichever of a stencil and a matrix it can be, and is refused if it can be both."""
        try:
            shape = self.rule.shape if is_sparse(self.rule) else as_array(self.rule, "a stencil").shape
        except (TypeError, ValueError) as error:
            raise _rewritten(error, RULE_FORMS, self.rule) from None
        # A matrix that lies on its side must not pass for a stencil either.
        fits = len(shape) == 2 and cells in (shape if shape[0] > 1 else shape[:1])
        if self.wrap or not fits:
            return
        if all(side % 2 == 1 and side <= _native.STENCIL_SIDE for side in shape):
            raise ValueError(
                f"this {shape[0]}x{shape[1]} array could be a stencil, or a matrix for these {cells} cells; "
                "give rule=crossflip.Stencil(array) or rule=crossflip.Matrix(array)"
            )
        self._take_matrix(self.rule)

    def _implied_cells(self) -> int:
        if self.nodes is not None:
            return len(self.nodes)
        if isinstance(self.rule, Ones):
            return self.rule.shape[0]
        if self.buttons is None:
            raise TypeError(
                "this rule needs a size" + "; for a matrix, give crossflip.Matrix" * is_array(self.rule)
            )
        cells = [cell for listed in self.rule.values() for cell in listed]
        if not all(map(np.isscalar, cells)):
            raise TypeError("a wiring with (row, column) cells needs a size")
        return max((whole(cell, "a cell") for cell in cells), default=0) + 1

    def _native_rule(self, shape: tuple[int, ...], holes: NDArray[np.intp]) -> _native.Rule:
        rule, nodes = self.rule, self.nodes
        if nodes is not None:
            if rule.is_directed():
                raise ValueError("the graph must be undirected; a wiring can say what each press toggles")
            edges = [(nodes[one], nodes[other]) for one, other in rule.edges()]
            return _native.Rule.graph(_labels(nodes), edges, bool(self.toggles_itself), places_of(rule))
        if isinstance(rule, Ones):
            return _wired(rule, shape, holes)
        if isinstance(rule, Mapping) and not is_sparse(rule):
            cells = [_places(button, listed, shape) for button, listed in rule.items()]
            return _native.Rule.wiring(_labels(rule), cells, None)
        if isinstance(rule, str) and (preset := _native.Rule.named(rule)):
            return preset
        try:
            pattern = rule.pattern if isinstance(rule, Stencil) else rule
            return _native.Rule.stencil(_native.Board(plain_board(pattern, "a stencil")))
        except (TypeError, ValueError) as error:
            raise _rewritten(error, RULE_FORMS, rule) from None

    def _native_target(self, shape: tuple[int, ...]) -> tuple[str | _native.Board, _native.Board | None]:
        """With the cells that it leaves free."""
        if isinstance(self.target, str) and self.target in GOALS:
            return self.target, None
        try:
            text = "\n".join(self.target) if are_texts(self.target) else self.target
            if isinstance(text, TEXT) and b"?" in (written := as_bytes(text)):
                return _native.Board.read_target(written, *shape)
            return _native.Board(plain_board(self.target, "a board", self.nodes)), None
        except (TypeError, ValueError) as error:
            raise _rewritten(error, "target must be 'off', 'on', 'either' or a board", self.target) from None


def _wired(a: Ones, shape: tuple[int, ...], holes: NDArray[np.intp]) -> _native.Rule:
    area = shape[0] * shape[1]
    (height, width), cells = a.shape, area - len(holes)
    if height != cells:
        hint = "; transpose it" if width == cells else ""
        raise ValueError(f"a matrix needs a row for each of the {cells} cells, but has {height}{hint}")
    order = np.argsort(a.columns, kind="stable")
    places = np.delete(np.arange(area), holes)[a.rows[order]]
    starts = np.searchsorted(a.columns[order], np.arange(1, width, dtype=np.uintp))
    columns = [column.tolist() for column in np.split(places, starts)]
    # On any other board it is a puzzle's wiring, and is explained as one.
    return _native.Rule.wiring([None] * width, columns, height if height == max(shape) == area else None)


def _rewritten(error: Exception, forms: str, value: object) -> Exception:
    """Why a misspelt word is no board would be beside the point."""
    is_word = isinstance(value, str) and value[:2].isalpha()
    kind = TypeError if isinstance(error, TypeError) else ValueError
    return kind(f"{forms}, not {value!r:.40}" if is_word else f"{forms}: {error}")


def _labels(names: Collection[Hashable]) -> list[str]:
    """For pictures and lessons, where 1 and "1" must differ, and for files, which hold printable names."""
    labels = [str(name).strip() for name in names]
    if len(set(labels)) == len(labels) and all(label and label.isprintable() for label in labels):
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
