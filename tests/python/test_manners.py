"""Threads, Ctrl-C and forks. Each runs in a process of its own, which fails by not ending."""

import signal
import subprocess
import sys

import pytest

PATIENCE = 60
START = """
import multiprocessing, os, signal, threading, time
import numpy as np
import crossflip
hard = crossflip.generate(121, seed=1)
"""

# A job in the background ignores Ctrl-C, and would hand that down to the processes under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


def run(script):
    done = subprocess.run(
        [sys.executable, "-c", START + script], capture_output=True, text=True, timeout=PATIENCE, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "endless",
    [
        "crossflip.solve(hard, time_limit=None)",
        "crossflip.solve_many([hard] * 9, time_limit=None)",
        "crossflip.analyze(30, 'lights-out', hardest=True, time_limit=None)",
        "crossflip.generate(121, presses=6400, time_limit=None)",
        "crossflip.generate(121, presses=(6300, None), time_limit=None)",
    ],
)
def test_ctrl_c_ends_the_call_and_its_work(endless):
    # The timer's thread can run only if the call releases the GIL.
    script = f"""
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {endless}
except KeyboardInterrupt:
    print(crossflip.solve([1]).count)
spent = -1
while time.process_time() - spent > 0.05:
    spent = time.process_time()
    time.sleep(0.3)
"""
    assert run(script) == "1\n"


def test_a_thread_is_served_while_another_searches():
    script = """
for _ in range(os.cpu_count() + 1):
    threading.Thread(target=lambda: crossflip.solve(hard, time_limit=None), daemon=True).start()
time.sleep(0.3)
print(crossflip.solve([1]).count)
"""
    assert run(script) == "1\n"


def test_a_forked_child_does_not_wait_for_its_parents_threads():
    script = """
a = np.random.default_rng(1).integers(0, 2, (3000, 3000), dtype=np.uint8)
def work(_):
    return crossflip.gf2.rank(a), crossflip.solve(np.ones((61, 61)), "lights-out", time_limit=None)
expected = work(0)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(work, range(4)) == [expected] * 4)
"""
    assert run(script) == "True\n"


def test_a_result_too_large_for_memory_is_an_exception():
    script = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
try:
    crossflip.gf2.product(np.ones((50000, 1)), np.ones((1, 50000)))
except MemoryError:
    print("refused")
"""
    assert run(script) == "refused\n"


@pytest.mark.parametrize(
    "call",
    [
        "crossflip.gf2.rank(a)",
        "crossflip.gf2.inverse(a)",
        "crossflip.analyze((5, 6), 'lights-out', distances=True)",
        "crossflip.analyze((30000, 30000), 'king')",
    ],
)
def test_work_that_does_not_fit_is_an_exception_and_the_process_goes_on(call):
    script = f"""
import resource, scipy.sparse
a = scipy.sparse.identity(30000, format="csr")
crossflip.gf2.rank([[1]])
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
for spare in (60, 100):
    resource.setrlimit(resource.RLIMIT_AS, (used + (spare << 20), resource.RLIM_INFINITY))
    try:
        {call}
    except MemoryError:
        print("refused")
print(crossflip.solve([1]).count)
"""
    assert run(script) == "refused\nrefused\n1\n"


def test_ctrl_c_ends_the_command():
    words = [sys.executable, "-m", "crossflip", "--batch", "--size", "1"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b"+\n\n+\n\n")
        assert process.stdout.readline() == b"1\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == -signal.SIGINT
