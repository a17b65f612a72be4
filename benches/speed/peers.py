"""Runs another solver on one thread: `peers.py SOLVER FILE...` prints its seconds, then each count.

The time leaves out starting Python, the imports and reading the files.
"""

import os
import re
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

os.environ["OMP_NUM_THREADS"] = "1"

#: A solver that has no proof by then is ended, and prints nothing.
SECONDS = 10
CLAUSE_TERMS = 6

Work = Callable[[], list[int]]


def cp_sat(lp: str) -> Work:
    """Short parities become clauses, which suits it better than either export as it stands."""
    from ortools.sat.python import cp_model

    text, model, solver = Path(lp).read_text(), cp_model.CpModel(), cp_model.CpSolver()
    pressed = {name: model.new_bool_var(name) for name in re.findall(r"x\d+", text.split("Binaries")[1])}
    for names, parity in re.findall(r"cell\d+:([^-]*)- 2 k\d+ = (\d)", text):
        terms, is_odd = [pressed[name] for name in re.findall(r"x\d+", names)], int(parity)
        if len(terms) > CLAUSE_TERMS:
            model.add(sum(terms) - 2 * model.new_int_var(0, len(terms) // 2, "") == is_odd)
        else:
            for ones in (ones for ones in range(1 << len(terms)) if ones.bit_count() % 2 != is_odd):
                model.add_bool_or(~term if ones >> place & 1 else term for place, term in enumerate(terms))
    model.minimize(sum(pressed.values()))
    # Level 2 puts the clauses into the linear relaxation, without which it proves far less.
    solver.parameters.num_workers, solver.parameters.linearization_level = 1, 2
    return lambda: [round(solver.objective_value)] if solver.solve(model) == cp_model.OPTIMAL else []


def rc2(wcnf: str) -> Work:
    from pysat.examples.rc2 import RC2
    from pysat.formula import WCNF

    formula = WCNF(from_file=wcnf)

    def work() -> list[int]:
        # These are the settings of `rc2.py --comp b`.
        with RC2(formula, adapt=True, exhaust=True, minz=True) as solver:
            solver.compute()
            return [solver.cost]

    return work


def decoding(checks: str, syndromes: str, decoder: Callable[[Any], Callable[[Any], Any]]) -> Work:
    import numpy as np
    from scipy.sparse import csr_matrix

    dense, words = (np.genfromtxt(path, np.uint8, delimiter=1, ndmin=2) for path in (checks, syndromes))
    matrix = csr_matrix(dense)

    def work() -> list[int]:
        errors = np.array(decoder(matrix)(words))
        assert (matrix @ errors.T % 2 == words.T).all()
        return list(errors.sum(axis=1))

    return work


def pymatching(checks: str, syndromes: str) -> Work:
    from pymatching import Matching

    return decoding(checks, syndromes, lambda matrix: Matching.from_check_matrix(matrix).decode_batch)


def ldpc(checks: str, syndromes: str) -> Work:
    from ldpc import BpOsdDecoder

    def decoder(matrix: Any) -> Callable[[Any], Any]:
        settings = {"max_iter": 50, "bp_method": "product_sum", "osd_method": "osd_cs", "osd_order": 7}
        decode = BpOsdDecoder(matrix, error_rate=0.05, **settings).decode
        return lambda words: [decode(word) for word in words]

    return decoding(checks, syndromes, decoder)


SOLVERS: dict[str, Callable[..., Work]] = {
    "CP-SAT": cp_sat,
    "RC2": rc2,
    "PyMatching": pymatching,
    "ldpc": ldpc,
}

if __name__ == "__main__":
    work = SOLVERS[sys.argv[1]](*sys.argv[2:])
    signal.alarm(SECONDS)
    started = time.perf_counter()
    counts = work()
    print(time.perf_counter() - started, *counts)
