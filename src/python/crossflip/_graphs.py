"""Graphs read from files, with no need of networkx."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path

from . import _native
from ._boards import Text, as_bytes


@dataclass(frozen=True)
class Graph:
    """An undirected graph to give as a rule. A row of lights follows the order of `nodes`."""

    nodes: list[int | str]
    _edges: list[tuple[int, int]] = field(repr=False)

    def edges(self) -> list[tuple[int | str, int | str]]:
        """Each edge once, as a pair of nodes."""
        return [(self.nodes[one], self.nodes[other]) for one, other in self._edges]

    def is_directed(self) -> bool:
        """False: a directed graph is refused when it is read."""
        return False


def read_graph(text: Text, *, format: str | None = None, order: str | None = None) -> Graph:
    """Reads a graph in any format that the command line reads, or the file at a Path.

    `format` is a name such as "adjacency-list", and `order` is "appearance" or "sorted". The nodes are
    integers if every name is one, and else strings.

    >>> import crossflip
    >>> graph = read_graph("graph { A -- C -- B -- D }", order="sorted")
    >>> graph.nodes
    ['A', 'B', 'C', 'D']
    >>> crossflip.solve({"A", "C"}, rule=graph).presses
    ['A']
    """
    if isinstance(text, str) and os.path.isfile(text):
        raise ValueError(f"the graph is text here; to read that file, give Path({text!r})")
    path = Path(text) if isinstance(text, os.PathLike) else None
    names, edges = _native.read_graph(as_bytes(text), path, format, order)
    are_integers = all(name.removeprefix("-").isdecimal() and str(int(name)) == name for name in names)
    return Graph([int(name) if are_integers else name for name in names], edges)
