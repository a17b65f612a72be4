"""The Python package beside galois, ldpc and the command line, conversions included.

See docs/performance.md. A missed target fails the run.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import galois
import numpy as np
from ldpc import mod2

import crossflip

SIDE = 4096
BOARDS = 100_000
#: A contender runs again while it has had fewer rounds and seconds than these.
ROUNDS = 7
SECONDS = 5


def race(contenders: dict[str, Callable[[], Any]], check: Callable[[Any], bool]) -> dict[str, float]:
    """The best time of each, as they take turns."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(ROUNDS):
        for name, work in contenders.items():
            if sum(times[name]) < SECONDS:
                started = time.perf_counter()
                result = work()
                times[name].append(time.perf_counter() - started)
                assert check(result), f"{name} is wrong"
    return {name: min(seconds) for name, seconds in times.items()}


def report(work: str, times: dict[str, float], target: float) -> bool:
    """Whether crossflip is at least `target` times as fast as the best of the others."""
    ratio = min(seconds for name, seconds in times.items() if name != "crossflip") / times["crossflip"]
    each = ", ".join(f"{name} {seconds:.3f} s" for name, seconds in times.items())
    print(f"{work}: {each}; {ratio:.2f}x as fast{'' if ratio >= target else f', MISSED {target:.2f}x'}")
    return ratio >= target


def elimination() -> list[bool]:
    a = np.random.default_rng(1).integers(0, 2, (SIDE, SIDE), dtype=np.uint8)
    rank = crossflip.gf2.rank(a)
    assert rank < SIDE, "this seed should leave a null space"
    galois.GF2(a[:9, :9]).null_space()  # It compiles on first use.

    def is_basis(found: Any) -> bool:
        basis = np.asarray(found.toarray() if hasattr(found, "toarray") else found, dtype=np.uint8)
        return (
            len(basis) == np.linalg.matrix_rank(galois.GF2(basis)) == SIDE - rank
            and not (a @ basis.T % 2).any()
        )

    ranks = {
        "crossflip": lambda: crossflip.gf2.rank(a),
        "galois": lambda: np.linalg.matrix_rank(galois.GF2(a)),
        "ldpc": lambda: mod2.rank(a, method="dense"),
    }
    null_spaces = {
        "crossflip": lambda: crossflip.gf2.null_space(a),
        "galois": lambda: galois.GF2(a).null_space(),
        "ldpc": lambda: mod2.nullspace(a, method="dense"),
    }
    return [
        report("rank", race(ranks, lambda found: bool(found == rank)), 300),
        report("null space", race(null_spaces, is_basis), 400),
    ]


def stack(binary: str) -> bool:
    rule = ["--rule", "lights-out"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "boards.txt")
        subprocess.run(
            [binary, "generate", *rule, "--size", "5", "--count", str(BOARDS), "-o", path], check=True
        )
        boards = crossflip.read(path, batch=True)
        batch = [binary, "--batch", "--format", "count", *rule, str(path)]
        expected = subprocess.check_output(batch).split()
        contenders = {
            "crossflip": lambda: crossflip.solve_many(boards, "lights-out").counts,
            "the binary": lambda: subprocess.check_output(batch),
        }

        def is_right(found: Any) -> bool:
            return bool((found.split() if isinstance(found, bytes) else list(found.astype("S"))) == expected)

        return report(f"{BOARDS} boards", race(contenders, is_right), 1.1)


if __name__ == "__main__":
    sys.exit(not all([stack(sys.argv[1]), *elimination()]))
