"""The fewest presses for one board or many, every solution of one, and the puzzle itself."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Literal

from . import _native
from ._answers import Answer, Answers
from ._arguments import duration, whole
from ._boards import BoardLike, loaded, puzzles_in, stack
from ._rules import DEFAULT_RULE, DEFAULT_TARGET, RuleLike, Setting
from ._terms import CostsLike, Terms


def solve(
    board: BoardLike,
    rule: RuleLike = DEFAULT_RULE,
    target: BoardLike = DEFAULT_TARGET,
    time_limit: float | None = 10,
    *,
    locked: BoardLike | None = None,
    free: BoardLike | None = None,
    costs: CostsLike | None = None,
    closest: bool = False,
    wrap: bool = False,
    toggles_itself: bool = True,
) -> Answer:
    """Finds the fewest presses, or proves that none will do. `help(crossflip)` describes the arguments.

    If time runs out, the answer is valid and its status is "feasible".

    >>> solve("-+--/----/----/-+--")
    Answer(status='optimal', count=6, presses=[(0, 0), (0, 2), (0, 3), (3, 0), (3, 2), (3, 3)])
    >>> solve([1, 0, 1], rule={"hall": [0, 1], "stairs": [1, 2]}).presses
    ['hall', 'stairs']
    >>> solve([1, 0], rule="lights-out").certificate
    [(0, 0), (0, 1)]
    >>> solve([1, 1, 1], locked=[0, 1, 0], costs=[7, 2, 5])
    Answer(status='optimal', count=1, cost=5, presses=[(0, 2)])
    >>> solve([1, 1, 0], closest=True).left_cells
    [(0, 2)]
    """
    question = Setting(rule, target, wrap, toggles_itself, Terms(locked, free, costs, closest)).on_board(
        board
    )
    return Answer(question, _native.solve(question.puzzle, duration(time_limit)))


def solve_many(
    boards: BoardLike | Iterator[BoardLike],
    rule: RuleLike = DEFAULT_RULE,
    target: BoardLike = DEFAULT_TARGET,
    time_limit: float | None = 10,
    *,
    locked: BoardLike | None = None,
    free: BoardLike | None = None,
    costs: CostsLike | None = None,
    closest: bool = False,
    wrap: bool = False,
    toggles_itself: bool = True,
) -> Answers:
    """Solves a stack of the shape (boards, rows, columns) with one elimination.

    For a graph, a wiring or a Matrix, the shape may be (boards, cells). Puzzle files that differ only in
    their lights are a stack too.

    >>> solve_many([[[1, 1]], [[1, 0]], [[0, 0]]], rule="lights-out")
    Answers(counts=[ 1, -1,  0])
    """
    setting = Setting(rule, target, wrap, toggles_itself, Terms(locked, free, costs, closest))
    boards = loaded(list(boards) if isinstance(boards, Iterator) else boards)
    if puzzles := puzzles_in(boards, True):
        cells, question = puzzles[0].starts(puzzles), setting.on_whole(puzzles[0])
    else:
        cells = stack(boards, setting.buttons is not None, setting.nodes)
        question = setting.question(cells[0] if len(cells) else (cells.shape[1], cells.shape[2]))
    return Answers(question, _native.solve_stack(question.puzzle, cells, duration(time_limit)), cells)


def solutions(
    board: BoardLike,
    rule: RuleLike = DEFAULT_RULE,
    target: BoardLike = DEFAULT_TARGET,
    *,
    shortest: bool = False,
    limit: int | None = None,
    locked: BoardLike | None = None,
    free: BoardLike | None = None,
    costs: CostsLike | None = None,
    wrap: bool = False,
    toggles_itself: bool = True,
) -> Answers:
    """Every solution, or every shortest one, up to nullity 26. There are none for an unsolvable board.

    The lightest come first, and those of one weight in the order of their grids as strings. Those that
    are not shortest have the status "feasible".

    >>> [answer.presses for answer in solutions([1, 1], rule="lights-out")]
    [[(0, 1)], [(0, 0)]]
    """
    question = Setting(rule, target, wrap, toggles_itself, Terms(locked, free, costs)).on_board(board)
    most = sys.maxsize if limit is None else whole(limit, "limit")
    return Answers(question, _native.solutions(question.puzzle, bool(shortest), most))


def count_solutions(
    board: BoardLike,
    rule: RuleLike = DEFAULT_RULE,
    target: BoardLike = DEFAULT_TARGET,
    *,
    shortest: bool = False,
    locked: BoardLike | None = None,
    free: BoardLike | None = None,
    costs: CostsLike | None = None,
    wrap: bool = False,
    toggles_itself: bool = True,
) -> int:
    """How many `solutions` there are. Unless `shortest`, the nullity has no limit.

    >>> count_solutions([[1] * 79] * 79, rule="lights-out") == 2**64
    True
    """
    question = Setting(rule, target, wrap, toggles_itself, Terms(locked, free, costs)).on_board(board)
    number, shift = _native.count_solutions(question.puzzle, bool(shortest))
    return number << shift


def export(
    board: BoardLike,
    rule: RuleLike = DEFAULT_RULE,
    target: BoardLike = DEFAULT_TARGET,
    *,
    format: Literal["json", "link", "wcnf", "lp", "svg", "tikz"] = "json",
    locked: BoardLike | None = None,
    free: BoardLike | None = None,
    costs: CostsLike | None = None,
    closest: bool = False,
    wrap: bool = False,
    toggles_itself: bool = True,
) -> str:
    """The puzzle itself: as a file or a link that serves wherever a board does, as a problem for a
    MaxSAT or an integer solver, or as a picture with no answer on it.

    >>> solve(export([1, 1, 1], rule="lights-out")).presses
    [(0, 1)]
    >>> export([1, 1], format="wcnf").splitlines()[1]
    'p wcnf 2 6 3'
    """
    setting = Setting(rule, target, wrap, toggles_itself, Terms(locked, free, costs, closest))
    return setting.on_board(board).puzzle.export(str(format)).decode()
