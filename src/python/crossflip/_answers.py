"""What solving gives. Lists and arrays are made only when they are asked for."""

from __future__ import annotations

import reprlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Cells
from ._rules import Question

#: A notebook is shown a vector picture up to this side. Past it, a bitmap that is neither vast nor a sliver.
SVG_SIDE = 50
PNG_CELLS = 2**24
PNG_ASPECT = 20


@dataclass(init=False, repr=False, eq=False)
class Answer:
    """The fewest presses, or the reason that none will do. What does not apply is None.

    It is true if there is a solution.

    status
        "optimal" if no solution is shorter, by proof; "feasible" if that is not so or not proven; or
        "unsolvable".
    count, lower_bound
        The number of presses, and a number that no solution is below. With costs, it bounds the `cost`.
    left, left_bound
        For a closest end, how many cells it leaves short, and a number that no end is below.
    method
        What gave the lower bound.
    rank, nullity
        Of the rule's matrix: 2**rank boards can be solved, each in 2**nullity ways.
    """

    status: Literal["optimal", "feasible", "unsolvable"]
    count: int | None
    lower_bound: int | None
    rank: int
    nullity: int
    cost: int | None
    left: int | None
    left_bound: int | None
    method: str | None

    def __init__(self, question: Question, outcome: _native.Outcomes) -> None:
        self._question, self._outcome = question, outcome
        count, bound, self.rank, self.nullity, cost, left = outcome.numbers()[0].tolist()
        self.status = outcome.status()
        self.count, self.lower_bound = (None, None) if count < 0 else (count, bound)
        self.cost, self.method = None if cost < 0 else cost, outcome.method()
        shortfall = outcome.left()
        self.left, self.left_bound = (None, None) if shortfall is None else (left, shortfall[1])

    @cached_property
    def presses(self) -> list[Any] | None:
        """(row, column) pairs, or a wiring's buttons, or a graph's nodes. Their order does not matter."""
        if self.count is None:
            return None
        buttons, cells = self._question.buttons, self._outcome.cells()
        return cells if buttons is None else [buttons[column] for _, column in cells]

    @cached_property
    def grid(self) -> Cells | None:
        """1 for each press, in the board's shape or as one row of buttons or nodes."""
        return None if self.count is None else self._outcome.grids(self._question.puzzle)[0]

    @cached_property
    def certificate(self) -> list[Any] | None:
        """Cells or nodes of which every press toggles an even number, while an odd number must change."""
        return None if self.count is not None else self._named(self._outcome.cells())

    @cached_property
    def left_cells(self) -> list[Any] | None:
        """The cells or nodes that a closest end leaves short of the target."""
        shortfall = self._outcome.left()
        return None if shortfall is None else self._named(shortfall[0])

    def _named(self, cells: list[tuple[int, int]]) -> list[Any]:
        nodes = self._question.buttons
        return [nodes[row + column] for row, column in cells] if nodes and self._question.is_graph else cells

    @property
    def reason(self) -> str | None:
        """The certificate as a sentence."""
        reason = self._outcome.reason(self._question.puzzle)
        return reason and (
            reason if self._question.is_graph else f"{reason} (rows and columns count from 1 here)"
        )

    def svg(self, *, caption: bool = True) -> str:
        """The board with its presses or its certificate marked, for up to 250,000 cells."""
        return self._outcome.written(self._question.puzzle, "svg", bool(caption)).decode()

    def png(self, *, caption: bool = True) -> bytes:
        """The same as a bitmap, for any size."""
        return self._outcome.written(self._question.puzzle, "png", bool(caption))

    def tikz(self) -> str:
        """The same as a tikzpicture with no caption, for up to 2500 cells."""
        return self._outcome.written(self._question.puzzle, "tikz", False).decode()

    def json(self) -> str:
        """The puzzle file, with its fewest presses and this solution: a line of a pack of levels."""
        return self._outcome.written(self._question.puzzle, "json", False).decode()

    def _repr_svg_(self) -> str | None:
        if max(self._question.puzzle.size) > SVG_SIDE and not self._question.puzzle.is_drawn_graph():
            return None
        return self.svg().replace("<svg ", '<svg style="max-width: 100%; height: auto" ', 1)

    def _repr_png_(self) -> bytes | None:
        short, long = sorted(self._question.puzzle.size)
        return self.png() if SVG_SIDE < long <= PNG_ASPECT * short and short * long <= PNG_CELLS else None

    def __bool__(self) -> bool:
        return self.count is not None

    def __repr__(self) -> str:
        if self.count is None:
            facts = f"reason={self.reason!r}"
        else:
            bounds = ("lower_bound", "left_bound") if self.status == "feasible" else ()
            figures = {key: getattr(self, key) for key in ("count", "cost", "left", *bounds)}
            facts = ", ".join(f"{key}={figure}" for key, figure in figures.items() if figure is not None)
            if self.count <= reprlib.aRepr.maxlist:
                facts += f", presses={self.presses}"
        return f"Answer(status={self.status!r}, {facts})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Answer) and (self._question, self._outcome) == (
            other._question,
            other._outcome,
        )

    def __hash__(self) -> int:
        return hash((self.count, self.rank, self.nullity))


class Answers(Sequence[Answer]):
    """A sequence of `Answer` that has their figures as arrays, and can be indexed as an array is."""

    def __init__(self, question: Question, outcomes: _native.Outcomes, boards: Cells | None = None) -> None:
        # Without boards, all are answers to the question's own.
        self._question, self._outcomes, self._boards = question, outcomes, boards

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        """The number of presses, or -1 where there is no solution."""
        return self._outcomes.numbers()[:, 0].copy()

    @cached_property
    def lower_bounds(self) -> NDArray[np.int64]:
        """The same as `counts`, or `costs`, where those are proven the fewest."""
        return self._outcomes.numbers()[:, 1].copy()

    @cached_property
    def costs(self) -> NDArray[np.int64]:
        """Each answer's `cost`, or -1 where it has none."""
        return self._outcomes.numbers()[:, 4].copy()

    @cached_property
    def left(self) -> NDArray[np.int64]:
        """The cells that each closest end leaves, or -1 if none was asked for."""
        return self._outcomes.numbers()[:, 5].copy()

    @cached_property
    def grids(self) -> Cells:
        """A stack of each answer's `grid`, with zeros where there is no solution."""
        return self._outcomes.grids(self._question.puzzle)

    def __len__(self) -> int:
        return len(self._outcomes)

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> Answer: ...
    @overload
    def __getitem__(self, index: slice | list[int] | NDArray[Any]) -> Answers: ...
    def __getitem__(self, index: Any) -> Answer | Answers:
        question, boards = self._question, self._boards
        if not isinstance(index, (int, np.integer)):
            chosen = np.arange(len(self))[index].ravel()
            return Answers(
                question, self._outcomes.pick(chosen.tolist()), None if boards is None else boards[chosen]
            )
        place = range(len(self))[index]
        if boards is not None:
            question = replace(question, puzzle=question.puzzle.with_board(_native.Board(boards[place])))
        return Answer(question, self._outcomes.pick([place]))

    def __repr__(self) -> str:
        counts = np.array2string(self.counts, separator=", ", threshold=20, max_line_width=200)
        return f"Answers(counts={counts})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Answers) and list(self) == list(other)
