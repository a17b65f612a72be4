"""Questions about a rule at a size: its facts, its matrix and its random boards."""

from __future__ import annotations

import secrets
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import _native
from ._answers import Answer
from ._arguments import Cells, duration, whole, with_holes_masked
from ._boards import BoardLike, SizeLike
from ._rules import DEFAULT_RULE, DEFAULT_TARGET, RuleLike, Setting, Stencil, is_array
from ._terms import Terms


class Analysis(dict[str, Any]):
    """What `analyze` found: a dict, whose keys are attributes too. What was not asked for is None.

    rows, columns, cells, rank, nullity
        One board in 2**(cells - rank) can be solved, in 2**nullity ways.
    quiet_patterns
        A stack of sets of presses that change nothing: a basis of the null space.
    distances
        How many boards need 0, 1, 2 and so on presses.
    all_on_status, all_on_count, all_on_lower_bound
        The `Answer`'s for the board with every light on.
    hardest, most_presses, most_presses_bound
        The hardest board found, its proven minimum, and a number that no board passes.
    lightest_pattern, minimum_distance, minimum_distance_bound
        The lightest quiet pattern found, its presses, and a number that none is below. None at nullity 0.
    """

    rows: int
    columns: int
    cells: int
    rank: int
    nullity: int
    quiet_patterns: Cells | None
    distances: list[int] | None
    all_on_status: str | None
    all_on_count: int | None
    all_on_lower_bound: int | None
    hardest: Cells | None
    most_presses: int | None
    most_presses_bound: int | None
    lightest_pattern: Cells | None
    minimum_distance: int | None
    minimum_distance_bound: int | None

    if not TYPE_CHECKING:  # Or a checker would pass any name.

        def __getattr__(self, name: str) -> Any:
            if name not in Analysis.__annotations__:
                raise AttributeError(f"an Analysis has no {name!r}")
            return self.get(name)

    def __repr__(self) -> str:
        def shown(value: object) -> str:
            return f"<array of shape {value.shape}>" if isinstance(value, np.ndarray) else repr(value)

        return f"Analysis({', '.join(f'{key}={shown(value)}' for key, value in self.items())})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, dict) or self.keys() != other.keys():
            return False
        return all(np.array_equal(self[key], other[key]) for key in self)

    def __ne__(self, other: object) -> bool:
        return not self == other


def analyze(
    size: SizeLike = None,
    rule: RuleLike = DEFAULT_RULE,
    target: BoardLike = DEFAULT_TARGET,
    time_limit: float | None = 10,
    *,
    quiet_patterns: bool = False,
    distances: bool = False,
    all_on_minimum: bool = False,
    hardest: bool = False,
    minimum_distance: bool = False,
    wrap: bool = False,
    toggles_itself: bool = True,
) -> Analysis:
    """The rank and nullity of a rule at a size, and what else is asked for: see `Analysis`.

    >>> analyze(5, rule="lights-out")
    Analysis(rows=5, columns=5, cells=25, rank=23, nullity=2)
    >>> analyze((3, 4), rule="lights-out", hardest=True).most_presses
    12
    """
    question = Setting(rule, target, wrap, toggles_itself).on_size(size)
    wanted = list(map(bool, (quiet_patterns, distances, all_on_minimum, hardest, minimum_distance)))
    facts = Analysis(_native.analyze(question.puzzle, wanted, duration(time_limit)))
    if all_on_minimum:
        answer = Answer(question, facts.pop("all_on"))
        facts.update({f"all_on_{key}": getattr(answer, key) for key in ("status", "count", "lower_bound")})
    if hardest:
        facts["hardest"] = with_holes_masked(facts["hardest"][0])
    if quiet_patterns:
        facts["quiet_patterns"] = with_holes_masked(facts["quiet_patterns"])
    if facts.get("lightest_pattern") is not None:
        facts["lightest_pattern"] = with_holes_masked(facts["lightest_pattern"][0])
    return facts


def sweep(sizes: Iterable[SizeLike], rule: RuleLike = DEFAULT_RULE, **options: Any) -> list[Analysis]:
    """`analyze` at each size, with its other arguments. `pandas.DataFrame` takes the result as it is.

    >>> [facts.nullity for facts in sweep(range(1, 10), rule="lights-out")]
    [0, 0, 0, 4, 2, 0, 0, 0, 8]
    """
    sizes = list(sizes)
    if len(sizes) > 1 and is_array(rule):  # A matrix is for one size.
        rule = Stencil(rule)
    return [analyze(size, rule, **options) for size in sizes]


def matrix(
    size: SizeLike = None, rule: RuleLike = DEFAULT_RULE, *, wrap: bool = False, toggles_itself: bool = True
) -> Cells:
    """The rule's matrix A, with a row for each cell and a column for each press. Holes are left out.

    `rule=crossflip.Matrix(a)` takes it back.

    >>> matrix((1, 3), rule="lights-out")
    array([[1, 1, 0],
           [1, 1, 1],
           [0, 1, 1]], dtype=uint8)
    """
    return _native.matrix(Setting(rule, DEFAULT_TARGET, wrap, toggles_itself).on_size(size).puzzle)


class Order(NamedTuple):
    boards: int
    #: The least, and any most.
    presses: tuple[int, int | None] | None
    unsolvable: bool
    distinct: bool


def generate(
    size: SizeLike = None,
    rule: RuleLike = DEFAULT_RULE,
    target: BoardLike = DEFAULT_TARGET,
    time_limit: float | None = 10,
    *,
    count: int | None = None,
    presses: int | range | tuple[int, int | None] | None = None,
    unsolvable: bool = False,
    distinct: bool = False,
    seed: int | None = None,
    locked: BoardLike | None = None,
    wrap: bool = False,
    toggles_itself: bool = True,
) -> Cells:
    """A random solvable board, or with `count` a stack of them. A seed gives the command line's boards.

    `presses` is each board's proven minimum: a number, a range, or (least, most) with both included
    and None for no most.

    >>> import crossflip
    >>> boards = generate(5, rule="lights-out", count=3, presses=7, distinct=True)
    >>> crossflip.solve_many(boards, rule="lights-out")
    Answers(counts=[7, 7, 7])
    """
    puzzle = Setting(rule, target, wrap, toggles_itself, Terms(locked)).on_size(size).puzzle
    if unsolvable and presses is not None:
        raise ValueError("an unsolvable board has no number of presses")
    rows, columns = puzzle.size
    most = min(_native.MOST_BOARDS, _native.MOST_ENTRIES // (rows * columns))
    boards = 1 if count is None else whole(count, "count", most)
    order = Order(boards, None if presses is None else _ends(presses), bool(unsolvable), bool(distinct))
    seed = secrets.randbits(64) if seed is None else whole(seed, "seed", 2**64 - 1)
    stack = _native.generate(puzzle, order, seed, duration(time_limit))
    return with_holes_masked(stack[0] if count is None else stack)


def _ends(presses: object) -> tuple[int, int | None]:
    if isinstance(presses, range):
        if presses.step != 1 or not presses:
            raise ValueError("a range of presses must have a step of 1, and cannot be empty")
        presses = presses[0], presses[-1]
    least, most = (
        presses if isinstance(presses, tuple) and len(presses) == 2 else (whole(presses, "presses"),) * 2
    )
    return whole(least, "presses"), None if most is None else whole(most, "presses")
