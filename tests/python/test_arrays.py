"""Arrays mean what their users meant: as a rule, with holes, or sparse."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import crossflip
from crossflip import Matrix, Stencil, gf2, solve

PLUS = [[0, 1, 0], [1, 1, 1], [0, 1, 0]]


@pytest.mark.parametrize("form", [np.asarray, np.ndarray.tolist, sparse.csr_array, sparse.dok_array])
@pytest.mark.parametrize("board", [np.ones(9), np.ones((3, 3))])
def test_a_rules_matrix_is_that_rule(form, board):
    answer = solve(board, Matrix(form(crossflip.matrix(3, "lights-out"))))
    assert (answer.status, answer.presses) == ("optimal", [0, 2, 4, 6, 8])


def test_a_matrix_leaves_out_holes():
    board = [[1, None, 1], [1, 1, 0]]
    a = crossflip.matrix(board, "lights-out")
    assert solve(board, Matrix(a)).count == solve(board, "lights-out").count
    assert np.array_equal(crossflip.matrix(board, Matrix(a)), a)
    assert crossflip.analyze(rule=Matrix(a)).cells == 5


def test_a_bare_array_is_what_alone_it_can_be():
    assert solve(np.ones((4, 4)), crossflip.matrix(4, "lights-out")).count == 4
    assert solve(np.ones((3, 3)), PLUS).count == solve(np.ones((3, 3)), sparse.dok_array(PLUS)).count == 5
    assert solve([1, 1, 1], Stencil(PLUS)).count == solve([1, 1, 1], "010/111/010").count == 1
    assert [facts.nullity for facts in crossflip.sweep([(1, 2), (1, 3)], PLUS)] == [1, 0]


def test_each_spelling_of_a_hole_is_a_hole():
    masked = np.ma.masked_array([[1, 1, 1], [1, 1, 1]], [[0, 1, 0], [0, 0, 0]])
    wanted = solve([[1, None, 1], [1, 1, 1]], "lights-out")
    nullable = pd.DataFrame([[1, pd.NA, 1], [1, 1, 1]], dtype="Int64")
    for board in (masked, list(masked), [list(row) for row in masked], nullable, [[1, pd.NA, 1], [1, 1, 1]]):
        assert solve(board, "lights-out") == wanted
        assert list(crossflip.solve_many([board, board], "lights-out")) == [wanted] * 2
    assert solve(nullable.iloc[0], "lights-out") == solve([1, None, 1], "lights-out")


def test_a_sparse_matrix_is_not_expanded():
    identity = sparse.identity(12000, format="csr")
    tracemalloc.start()
    assert gf2.rank(identity) == 12000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**7
    a = np.random.default_rng(1).integers(0, 2, (7, 9))
    assert np.array_equal(gf2.product(sparse.csc_array(a), sparse.lil_array(a.T)), a @ a.T % 2)
