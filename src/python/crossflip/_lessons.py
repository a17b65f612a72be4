"""Worked solutions."""

from __future__ import annotations

import html
from typing import Literal

from . import _native
from ._boards import BoardLike
from ._rules import RuleLike, Setting


class Lesson(str):
    """A lesson's text, which a notebook shows as the interactive page."""

    _puzzle: _native.Puzzle
    _brief: bool

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles and scripts apart from the notebook's.
        page = html.escape(_native.explain(self._puzzle, "html", self._brief).decode())
        style = "width: 100%; height: 42rem; border: 0"
        return f'<iframe title="The lesson" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'


def explain(
    board: BoardLike,
    rule: RuleLike = "row-column",
    target: BoardLike = "off",
    *,
    format: Literal["text", "markdown", "latex", "html"] = "text",
    brief: bool = False,
    wrap: bool = False,
    toggles_itself: bool = True,
) -> Lesson:
    """Works the puzzle through by elimination: every step up to 64 cells, and a summary up to 10,000.

    `brief` leaves out the steps of the elimination.

    >>> "The shortest solution has 6 presses" in explain("-+--/----/----/-+--", brief=True)
    True
    """
    puzzle = Setting(rule, target, wrap, toggles_itself).on_board(board).puzzle
    lesson = Lesson(_native.explain(puzzle, format, bool(brief)).decode())
    lesson._puzzle, lesson._brief = puzzle, bool(brief)
    return lesson
