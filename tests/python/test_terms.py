"""Locks, free cells, costs, closest ends and codes."""

import itertools
import pickle

import galois
import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import crossflip

HAMMING = np.array([[column >> row & 1 for column in range(1, 8)] for row in range(3)])


def test_every_mix_against_brute_force():
    rng, a = np.random.default_rng(1), crossflip.matrix((2, 4), rule="king").astype(int)
    presses = np.array(list(itertools.product((0, 1), repeat=8)))
    for _ in range(100):
        board, costs = rng.integers(0, 2, (2, 4)), rng.integers(0, 5, (2, 4))
        locked, free = rng.random((2, 2, 4)) < 0.2
        allowed = presses[presses @ locked.ravel() == 0]
        ends = (allowed @ a.T + board.ravel()) % 2 * ~free.ravel()
        answer = crossflip.solve(board, "king", locked=locked, free=free, costs=costs, closest=True)
        end = np.isin(np.arange(8), [4 * row + column for row, column in answer.left_cells])
        assert answer.left == answer.left_bound == ends.sum(axis=1).min()
        assert answer.cost == (allowed[(ends == end).all(axis=1)] @ costs.ravel()).min()
        assert answer.status == "optimal"
        assert pickle.loads(pickle.dumps(answer)) == answer


def test_names_stand_for_buttons_and_nodes():
    levers = {"a": [0], "b": [1], "both": [0, 1]}
    assert crossflip.solve([1, 1], levers, locked={"both"}).presses == ["a", "b"]
    assert crossflip.solve([1, 1], levers, costs={"both": 3, "a": 1, "b": 1}).cost == 2
    assert crossflip.solve({"x"}, nx.Graph([("x", "y")]), closest=True).left_cells == ["x"]
    assert crossflip.solve({"x"}, nx.Graph([("x", "y")]), free={"y"}).count == 1


def test_stacks_lists_and_made_boards_keep_their_terms():
    answers = crossflip.solve_many([[[1, 1, 1]], [[1, 1, 0]]], costs=[3, 2, 4], closest=True)
    assert (answers.costs.tolist(), answers.left.tolist(), answers[1].cost) == ([2, 2], [0, 1], 2)
    assert crossflip.count_solutions([1, 1, 1], locked=[1, 0, 0]) == 2
    assert crossflip.solve([1, 1, 0], target="00?").count == 1
    locked = np.eye(4, dtype=int)
    boards = crossflip.generate(4, "lights-out", count=5, presses=5, locked=locked, seed=1)
    assert crossflip.solve_many(boards, "lights-out", locked=locked).counts.tolist() == [5] * 5


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array, galois.GF2])
def test_decoding(form):
    code = crossflip.Matrix(form(HAMMING))
    assert crossflip.solve(galois.GF2([1, 0, 1]), code).presses == [4]
    facts = crossflip.analyze(rule=code, minimum_distance=True)
    assert facts.minimum_distance == facts.minimum_distance_bound == facts.lightest_pattern.sum() == 3


@pytest.mark.parametrize(
    "terms",
    [
        {"costs": [1, -1]},
        {"costs": [1, 1.5]},
        {"costs": [1, 2, 3]},
        {"costs": [2**31, 0]},
        {"costs": [2**70, 0]},
        {"locked": [1]},
        {"target": "0?", "free": [1, 0]},
    ],
)
def test_bad_terms_are_refused(terms):
    with pytest.raises((ValueError, TypeError)):
        crossflip.solve([1, 1], **terms)


@pytest.mark.parametrize("function", [crossflip.analyze, crossflip.generate, crossflip.explain])
def test_free_cells_are_never_ignored(function):
    with pytest.raises(ValueError, match=r"either way|\?"):
        function([[0, 0, 1]], target="0?0")
