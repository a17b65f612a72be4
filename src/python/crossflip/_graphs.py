"""Graphs read from files, with no need of networkx."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import _native
from ._boards import Text, as_bytes, as_numbers


@dataclass(frozen=True)
class Graph:
    """An undirected graph to give as a rule. A row of lights follows the order of `nodes`."""

    nodes: list[int | str]
    _edges: list[tuple[int, int]] = field(repr=False)
    _places: list[list[float]] | None = field(default=None, repr=False, compare=False)

    def __iter__(self) -> Iterator[int | str]:
        return iter(self.nodes)

    def __len__(self) -> int:
        return len(self.nodes)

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
    if isinstance(text, str) and (os.path.isfile(text) or re.fullmatch(r".*\w\.[a-z][a-z6]+", text)):
        raise ValueError(f"the graph is text here; to read that file, give Path({text!r})")
    path = Path(text) if isinstance(text, os.PathLike) else None
    names, edges, places = _native.read_graph(as_bytes(text), path, format, order)
    return Graph(as_numbers(names), edges, places)


def places_of(graph: Any) -> list[list[float]] | None:
    """Where each node lies, if the file said so, or if every node has the attribute `pos`, or `x` and `y`."""
    if isinstance(graph, Graph):
        return graph._places
    try:
        nodes = [graph.nodes[node] for node in graph.nodes]
        places = [
            [float(along) for along in (at["pos"] if "pos" in at else (at["x"], at["y"]))][:2] for at in nodes
        ]
    except (LookupError, TypeError, ValueError):
        return None
    return places if all(len(place) == 2 and all(map(math.isfinite, place)) for place in places) else None
