"""Linear algebra, against galois."""

import galois
import numpy as np
import pytest
import scipy.sparse

from crossflip import gf2

GF2 = galois.GF2
SHAPES = [(1, 1), (3, 7), (64, 64), (65, 63), (130, 520), (600, 70)]


def random(shape, seed, rank=None):
    rng = np.random.default_rng(seed)
    if rank is None:
        return rng.integers(0, 2, shape)
    return rng.integers(0, 2, (shape[0], rank)) @ rng.integers(0, 2, (rank, shape[1])) % 2


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("rank", [None, 0, 5])
def test_agrees_with_galois(shape, rank):
    a, x = random(shape, 1, rank), random((shape[1], 9), 2)
    assert gf2.rank(a) == np.linalg.matrix_rank(GF2(a))
    assert np.array_equal(gf2.rref(a), GF2(a).row_reduce())
    assert np.array_equal(gf2.rref(gf2.null_space(a)), GF2(a).null_space())
    b = gf2.product(a, x)
    assert np.array_equal(b, a @ x % 2)
    assert np.array_equal(a @ gf2.solve(a, b) % 2, b)
    assert np.array_equal(gf2.product(a, gf2.solve(a, b[:, 0])), b[:, 0])


def test_inverts_what_galois_inverts():
    inverted = 0
    for seed in range(12):
        a = random((70, 70), seed)
        if np.linalg.matrix_rank(GF2(a)) == 70:
            assert np.array_equal(gf2.inverse(a), np.linalg.inv(GF2(a)))
            inverted += 1
        else:
            with pytest.raises(np.linalg.LinAlgError, match="singular"):
                gf2.inverse(a)
    assert 0 < inverted < 12


def test_an_inconsistent_system_comes_with_its_proof():
    a, b = random((40, 10), 3), random((40, 1), 4)[:, 0]
    with pytest.raises(ValueError, match="column 0 of b") as caught:
        gf2.solve(a, b)
    rows = caught.value.rows
    assert not (a[rows].sum(axis=0) % 2).any()
    assert b[rows].sum() % 2 == 1


def test_takes_any_type_and_memory_order():
    a = random((70, 131), 5)
    expected = GF2(a).row_reduce()
    forms = [a.astype(kind) for kind in ("?", "i1", "u2", ">i4", "u8", "f2", "f8", "O")]
    forms += [np.asfortranarray(a), np.repeat(a, 2, axis=1)[:, ::2], a[::-1, ::-1].copy()[::-1, ::-1]]
    forms += [a.tolist(), GF2(a), scipy.sparse.csr_array(a), np.ma.masked_array(a)]
    for form in forms:
        assert np.array_equal(gf2.rref(form), expected)


def test_empty_matrices_have_their_shapes():
    assert gf2.rank(np.zeros((0, 3))) == 0
    assert np.array_equal(gf2.null_space(np.zeros((0, 3))), np.eye(3))
    assert gf2.product(np.zeros((2, 0)), np.zeros((0, 4))).tolist() == [[0] * 4] * 2
