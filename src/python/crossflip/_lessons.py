"""Worked solutions."""

from __future__ import annotations

import html
from typing import Literal

from . import _native
from ._boards import BoardLike
from ._rules import DEFAULT_RULE, DEFAULT_TARGET, Matrix, RuleLike, Setting


class Lesson(str):
    """A lesson's text, which a notebook shows as the interactive page."""

    _puzzle: _native.Puzzle
    _brief: bool
    _has_board: bool

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles and scripts apart from the notebook's.
        page = html.escape(_native.explain(self._puzzle, "html", self._brief, self._has_board).decode())
        style = "width: 100%; height: 42rem; border: 0"
        return f'<iframe title="The lesson" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'


def explain(
    board: BoardLike | None = None,
    rule: RuleLike = DEFAULT_RULE,
    target: BoardLike = DEFAULT_TARGET,
    *,
    format: Literal["text", "markdown", "latex", "html", "beamer"] = "text",
    brief: bool = False,
    wrap: bool = False,
    toggles_itself: bool = True,
) -> Lesson:
    """Works the puzzle through by elimination: every step up to 64 cells, and a summary up to 10,000.

    `brief` leaves out the steps of the elimination. A `Matrix` is explained in the words of linear algebra,
    with any board as its right-hand side.

    >>> "The shortest solution has 6 presses" in explain("-+--/----/----/-+--", brief=True)
    True
    """
    if board is None and not isinstance(rule, Matrix):
        raise TypeError("give a board, or rule=crossflip.Matrix(a) to explain a matrix alone")
    setting = Setting(rule, target, wrap, toggles_itself)
    puzzle = (setting.on_size(None) if board is None else setting.on_board(board)).puzzle
    lesson = Lesson(_native.explain(puzzle, format, bool(brief), board is not None).decode())
    lesson._puzzle, lesson._brief, lesson._has_board = puzzle, bool(brief), board is not None
    return lesson
