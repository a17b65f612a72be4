"""Solves toggle puzzles, such as Lights Out, in the fewest presses, by linear algebra over GF(2).

Every answer is proven shortest or says that it is not, and "unsolvable" comes with a reason.

>>> import crossflip
>>> crossflip.solve([[0, 1, 0], [1, 1, 1], [0, 1, 0]], rule="lights-out").presses
[(1, 1)]

The functions share these arguments. Cells count from 0; pictures and lessons count from 1.

board
    An array or nested lists of 0 and 1, in which masked entries and None are holes; a flat list is
    one row. Or text in any spelling that the command line reads, or the Path of a file of it. For a
    graph, also the set of nodes that are on, or a dict from nodes to 0 and 1. Or a whole puzzle, as
    `export` writes it: a puzzle file or a link, which no other argument may contradict.
size
    N, (rows, columns), or a board whose size and holes are used, such as a `hexagon`; or a whole puzzle.
    A graph, a wiring or a Matrix needs none.
rule
    One of `RULES`; a `Stencil`; a `Matrix`; a wiring, which is a dict from each button to its cells; or
    a networkx graph. Bare rows are a stencil or a matrix, and are refused if they could be either.
target
    "off", "on", "either" (the cheaper of those two) or a board. In text, ? is a free cell.
locked, free
    The presses that cannot be made, and the cells that may end either way: a board, or a set of names.
costs
    Whole numbers from 0, laid out as the presses are, or a dict by name. The answer is then the cheapest.
closest
    Whether to leave the fewest cells short of a target that cannot be reached.
time_limit
    Seconds for each search, or None.
wrap
    Whether a stencil wraps round the edges.
toggles_itself
    Whether a press on a graph toggles its own node, as well as the neighbours.

Bad input raises ValueError or TypeError, and work that does not fit raises MemoryError.
"""

from . import _native, gf2
from ._answers import Answer, Answers
from ._boards import BoardLike, hexagon, read, triangle
from ._exploring import Analysis, analyze, generate, matrix, sweep
from ._graphs import Graph, read_graph
from ._lessons import Lesson, explain
from ._rules import RULES, Matrix, RuleLike, Stencil
from ._solving import count_solutions, export, solutions, solve, solve_many

__version__: str = _native.VERSION
__all__ = [
    "RULES",
    "Analysis",
    "Answer",
    "Answers",
    "BoardLike",
    "Graph",
    "Lesson",
    "Matrix",
    "RuleLike",
    "Stencil",
    "analyze",
    "count_solutions",
    "explain",
    "export",
    "generate",
    "gf2",
    "hexagon",
    "matrix",
    "read",
    "read_graph",
    "solutions",
    "solve",
    "solve_many",
    "sweep",
    "triangle",
]
