"""Solving and exploring, against brute force and the command line."""

import itertools
import json
import pickle
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import crossflip

SAMPLE = "-+--/----/----/-+--"


def command(*arguments, text=""):
    program = Path(sys.executable).with_name("crossflip")
    return subprocess.run([program, *arguments], input=text, capture_output=True, text=True, check=False)


def every(count):
    return np.array(list(itertools.product([0, 1], repeat=count)))


@pytest.mark.parametrize(
    "rule", [*crossflip.RULES, [[1, 0, 0], [0, 1, 1], [0, 0, 0]], {"a": [0, (2, 2)], 7: [8]}]
)
def test_every_3x3_board_gets_its_minimum(rule):
    a = crossflip.matrix(3, rule)
    fewest = {}
    for presses in sorted(every(a.shape[1]), key=sum, reverse=True):
        fewest[tuple(a @ presses % 2)] = presses.sum()
    boards = every(9)
    answers = crossflip.solve_many(boards.reshape(-1, 3, 3), rule)
    assert answers.counts.tolist() == [fewest.get(tuple(board), -1) for board in boards]
    assert np.array_equal(answers.lower_bounds, answers.counts)
    is_solved = answers.counts >= 0
    assert np.array_equal((answers.grids.reshape(512, -1) @ a.T % 2)[is_solved], boards[is_solved])
    for board, answer in zip(boards[::7], answers[::7], strict=True):
        assert answer == crossflip.solve(board.reshape(3, 3), rule)
        if not answer:
            cells = [3 * row + column for row, column in answer.certificate]
            assert board[cells].sum() % 2 == 1
            assert not (a[cells].sum(axis=0) % 2).any()
            assert answer.count is answer.lower_bound is answer.presses is answer.grid is None


def test_a_board_has_many_forms(tmp_path):
    board = np.array([[1, 0, 1], [0, 0, 1]])
    path = tmp_path / "board.csv"
    path.write_text("1,0,1\r\n0,0,1\r\n", encoding="utf-16")
    forms = [
        "+-+/--+",
        ["#.#", "..#"],
        b"P1 3 2 101001",
        path,
        board.T.copy().T,
        board == 1,
        pd.DataFrame(board),
    ]
    for form in forms:
        assert crossflip.solve(form, "king") == crossflip.solve(board.tolist(), "king")


def test_masked_entries_are_holes():
    masked = np.ma.masked_equal([[1, 9, 1], [1, 1, 1]], 9)
    expected = json.loads(command("--board", "1_1/111", "--size", "2x3", "--format", "json").stdout)
    for form in masked, list(masked), [[1, None, 1], [1, 1, 1]], crossflip.read("1_1/111", size=(2, 3)):
        assert (np.array(crossflip.solve(form).presses) + 1).tolist() == expected["presses"]
    assert masked.data[0, 1] == 9
    assert crossflip.matrix(masked).shape == (5, 5)
    assert np.array_equal(crossflip.generate(masked, seed=1).mask, masked.mask)
    stack = np.ma.stack([masked, np.ones((2, 3))])
    assert list(crossflip.solve_many(stack)) == [crossflip.solve(board) for board in stack]


def test_targets_wrapping_and_flip_ids_are_the_command_lines():
    for target in "on", "either", "101/010/100":
        expected = command("--board", "110/010/001", "--rule", "lights-out", "--wrap", "--target", target)
        answer = crossflip.solve("110/010/001", "lights-out", target, wrap=True)
        assert int(expected.stdout.split()[0]) == (-1 if answer.count is None else answer.count)
    game = command("generate", "--rule", "king", "--size", "3x4", "--presses", "5", "--format", "flip").stdout
    assert crossflip.solve(game).count == 5
    with pytest.raises(ValueError, match="its own rule"):
        crossflip.solve(game, "row-column")


def test_graphs_answer_with_their_nodes():
    grid = nx.grid_2d_graph(5, 5)
    answer = crossflip.solve(set(grid), grid)
    assert answer.count == 15
    assert all(sum(press in (node, *grid[node]) for press in answer.presses) % 2 for node in grid)
    alike = nx.MultiGraph([(1, "1"), (1, "1")])
    assert crossflip.solve({"1": 1}, alike).certificate == [1, "1"]
    assert crossflip.solve([0, 1], alike, toggles_itself=False).presses == [1]
    assert crossflip.solve_many([[0, 1], [1, 1]], alike).counts.tolist() == [-1, 1]
    path, on = nx.path_graph("abc"), {"c": 1, "b": 1, "a": 0}
    answers = crossflip.solve_many([pd.Series(on), on, {"b", "c"}, path.nodes], path)
    assert [answer.presses for answer in answers[answers.counts > 0]] == [["c"], ["c"], ["c"], ["b"]]
    assert crossflip.analyze(rule=nx.cycle_graph(9)).nullity == 2


def test_a_wiring_may_be_iterators_and_implies_its_size():
    assert crossflip.matrix(rule={"a": iter([0, 2]), "b": iter([1])}).tolist() == [[1, 0], [0, 1], [1, 0]]


def test_an_unproven_answer_says_so():
    answer = crossflip.solve(crossflip.generate(121, seed=1), time_limit=0)
    assert answer.status == "feasible"
    assert f"lower_bound={answer.lower_bound}" in repr(answer)
    assert answer.lower_bound < answer.count == answer.grid.sum()


def test_solutions_come_in_the_command_lines_order():
    listed = command("solutions", "--rule", "lights-out", "--all-on", "4").stdout
    answers = crossflip.solutions(np.ones((4, 4)), "lights-out")
    assert np.array_equal(answers.grids, crossflip.read(listed, batch=True))
    assert crossflip.solutions(np.ones((4, 4)), "lights-out", shortest=True) == answers[:2]
    assert crossflip.count_solutions(np.ones((4, 4)), "lights-out", shortest=True) == 2
    assert (
        len(crossflip.solutions([1, 0], "lights-out")) == crossflip.count_solutions([1, 0], "lights-out") == 0
    )


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        ({"presses": range(3, 6), "distinct": True}, ["--presses", "3..5", "--distinct"]),
        ({"presses": (1, None), "target": "on"}, ["--presses", "1..", "--target", "on"]),
        ({"unsolvable": True}, ["--unsolvable"]),
    ],
)
def test_a_seed_gives_the_command_lines_boards(options, flags):
    text = command(
        "generate", "--rule", "lights-out", "--size", "5", "--count", "9", "--seed", "4", *flags
    ).stdout
    boards = crossflip.generate(5, "lights-out", count=9, seed=4, **options)
    assert np.array_equal(boards, crossflip.read(text, batch=True))


def test_an_analysis_has_what_was_asked_for():
    facts = crossflip.analyze(4, "lights-out", quiet_patterns=True, distances=True, hardest=True)
    assert not (facts.quiet_patterns.reshape(4, 16) @ crossflip.matrix(4, "lights-out") % 2).any()
    assert facts.distances == [1, 16, 120, 560, 1387, 1440, 540, 32]
    assert crossflip.solve(facts.hardest, "lights-out").count == facts.most_presses == 7
    assert facts.all_on_count is None
    table = pd.DataFrame(crossflip.sweep([3, (5, 5)], "lights-out", all_on_minimum=True))
    assert table[["rows", "nullity", "all_on_count"]].to_numpy().tolist() == [[3, 0, 5], [5, 2, 15]]


def test_notebooks_get_pictures_and_lessons_with_names_as_text():
    wiring = {'</iframe><script>"&': [0]}
    picture = ElementTree.fromstring(crossflip.solve([1], wiring)._repr_svg_())
    assert "</iframe><script>" in "".join(picture.itertext())
    frame = ElementTree.fromstring(crossflip.explain([1], wiring)._repr_html_())
    assert (frame.tag, len(frame), frame.get("srcdoc")[:15]) == ("iframe", 0, "<!doctype html>")
    large = crossflip.solve(np.ones((600, 600)))
    assert (large._repr_svg_(), large._repr_png_()[1:4]) == (None, b"PNG")
    assert (
        crossflip.explain(SAMPLE, format="latex")
        == command("explain", "--format", "latex", text=SAMPLE).stdout
    )


def test_results_pickle():
    graph = nx.petersen_graph()
    shown = [crossflip.solve([1] * 10, graph), crossflip.solve("10", "king")]
    lesson = crossflip.explain(SAMPLE)
    others = [crossflip.solve_many([SAMPLE, SAMPLE]), crossflip.analyze(5, quiet_patterns=True), lesson]
    for result in shown + others:
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, repr(copy)) == (result, repr(result))
    assert [answer.svg() for answer in pickle.loads(pickle.dumps(shown))] == [
        answer.svg() for answer in shown
    ]
    assert pickle.loads(pickle.dumps(lesson))._repr_html_() == lesson._repr_html_()


def test_the_command_has_the_binarys_exit_codes():
    assert command(text=SAMPLE).stdout == "6\n1 1\n1 3\n1 4\n4 1\n4 3\n4 4\n"
    codes = [command(*words).returncode for words in (["--board", "110/100/000"], ["--nonsense"], ["--help"])]
    assert codes == [1, 2, 0]
    assert command("--version").stdout == f"crossflip {crossflip.__version__}\n"
