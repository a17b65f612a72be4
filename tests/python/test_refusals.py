"""Bad input is a ValueError or a TypeError, in Python's terms."""

import random

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import crossflip
from crossflip import analyze, generate, gf2, solve

VAST = np.broadcast_to(1, (10**6, 10**6))
REFUSALS = [
    (lambda: solve([[1, 2]]), r"has 2 at \[0, 1\]"),
    (lambda: solve(np.array([[256]])), "has 256"),
    (lambda: solve([[float("nan")]]), "has nan"),
    (lambda: solve([[10**30]]), "only 0 and 1"),
    (lambda: solve([[1], [0, 1]]), "one length"),
    (lambda: solve([]), "at least one row"),
    (lambda: solve(None), "not NoneType"),
    (lambda: solve([1j]), "complex"),
    (lambda: solve(np.ones((2, 2, 2))), "solve_many"),
    (lambda: solve(VAST), "limit"),
    (lambda: solve(VAST[:40000, :40000]), "limit"),
    (lambda: solve("qz/zq"), "crossflip.read with on="),
    (lambda: solve("[[[1]], [[0]]]"), "batch=True"),
    (lambda: solve([1], "lightsout"), "lights-out.*not 'lightsout'"),
    (lambda: solve([1], [[0, 1], [1, 1]]), "odd sides"),
    (lambda: solve(np.ones(9), crossflip.matrix(3, "lights-out")), r"Stencil\(array\) or .*Matrix\(array\)"),
    (lambda: solve(np.ones((3, 3)), np.ones((5, 9))), "could be a stencil"),
    (lambda: solve([1, 0, 1], np.ones((2, 3))), "transpose it"),
    (lambda: solve([1, 0], crossflip.Matrix([[1, None], [0, 1]])), "masked"),
    (lambda: gf2.rank(sparse.coo_array(([1, 1], ([0, 0], [1, 1])))), r"has 2 at \[0, 1\]"),
    (lambda: gf2.rank(sparse.coo_array((10**6, 10**6))), "limit"),
    (lambda: solve([1], wrap=True), "cannot wrap"),
    (lambda: solve([1], toggles_itself=False), "for graphs"),
    (lambda: solve([1], target="of"), "not 'of'"),
    (lambda: solve([1, None], target=[0, 1]), "count from 1"),
    (lambda: solve([1], time_limit=-1), "time_limit"),
    (lambda: solve([1], time_limit="1"), "time_limit"),
    (lambda: solve([1, 0], {"a": [2]}), "cell 2, which a 1x2 board"),
    (lambda: solve([1, 0], {"a": [-1]}), "negative"),
    (lambda: solve([1, 0], {"a": 1}), "list of cells"),
    (lambda: solve([1, 0], nx.DiGraph([(0, 1)])), "undirected"),
    (lambda: solve({5}, nx.path_graph(2)), "names 5"),
    (lambda: solve([1], nx.path_graph(2)), "2 vertices"),
    (lambda: solve([1, 0], {"a": [0, (0, 0)]}), r"'a' lists cell \(0, 0\) twice"),
    (lambda: solve(["a"], nx.path_graph("ab")), "must be a set"),
    (lambda: solve([0, 1, 2], nx.path_graph(3)), "must be a set"),
    (lambda: solve([(0, 1), (1, 1)], nx.grid_2d_graph(2, 2)), "must be a set"),
    (lambda: solve({0}, nx.path_graph(2), costs={0: 5}), "1 has no cost"),
    (lambda: crossflip.read_graph("My Documents/roads.dot"), "give Path"),
    (lambda: solve(__file__), "give Path"),
    (lambda: analyze(nx.path_graph(2)), "rule="),
    (lambda: analyze(), "needs a size"),
    (lambda: analyze(10**30), "a side"),
    (lambda: analyze(2.5), "integer"),
    (lambda: analyze(range(1, 3)), "sweep"),
    (lambda: generate(4, unsolvable=True), "every 4x4 board is solvable"),
    (lambda: generate(5, count=10**12), "count"),
    (lambda: generate(41, presses=700, time_limit=0), "raise time_limit"),
    (lambda: crossflip.solutions(np.ones((13, 13))), "give a limit"),
    (lambda: crossflip.solve_many(np.ones((2, 2))), "shape"),
    (lambda: crossflip.explain([1], format="pdf"), "format"),
    (lambda: crossflip.matrix(1000), "limit"),
    (lambda: gf2.rank(VAST), "limit"),
    (lambda: gf2.rank([[1, None]]), "masked"),
    (lambda: gf2.inverse([[1, 0]]), "square"),
    (lambda: gf2.product([[1, 0]], [1]), "does not fit"),
]


@pytest.mark.parametrize(("call", "cause"), REFUSALS)
def test_names_the_cause(call, cause):
    with pytest.raises((ValueError, TypeError), match=cause) as caught:
        call()
    assert "--" not in str(caught.value)


def test_any_mix_of_arguments_is_answered_or_refused():
    values = [
        None,
        0,
        3,
        -1,
        2**70,
        1.5,
        True,
        "",
        "on",
        "king",
        "1_/01",
        "\ud800",
        b"\xff",
        [],
        [[]],
        [1, 0],
    ]
    values += [
        (2, 3),
        [[1, None]],
        [[[1]]],
        [None],
        ["1", 0],
        {},
        {1},
        {0: [0]},
        {"": [()]},
        {0: [[0]]},
        range(2),
    ]
    values += [
        object(),
        np.zeros((0, 2, 2)),
        np.ma.masked_all((2, 2)),
        nx.Graph(),
        nx.path_graph(2),
        np.int8(2),
        crossflip.Matrix([[1], [0]]),
        crossflip.Matrix([[]]),
        crossflip.Stencil(None),
        sparse.dok_array(np.eye(2)),
    ]
    shared = ["rule", "target", "wrap", "toggles_itself"]
    calls = {
        solve: [*shared, "time_limit"],
        crossflip.solve_many: shared,
        crossflip.solutions: [*shared, "limit", "shortest"],
        crossflip.explain: [*shared, "format"],
        analyze: [*shared, "hardest", "quiet_patterns", "distances", "all_on_minimum"],
        generate: [*shared, "count", "presses", "seed", "unsolvable", "distinct"],
        crossflip.read: ["size", "on", "batch"],
    }
    rng, answered = random.Random(1), 0
    for call, names in list(calls.items()) * 3000:
        options = {name: rng.choice(values) for name in rng.sample(names, rng.randrange(3))}
        try:
            repr(call(rng.choice(values), **options))
            answered += 1
        except (ValueError, TypeError):
            pass
    assert answered > 1000
