"""Puzzle files, links, polygons and pictures."""

import json
import os
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest

import crossflip

HEXAGON = {"board": crossflip.hexagon(3), "rule": "hex"}


@pytest.mark.parametrize("form", ["json", "link"])
@pytest.mark.parametrize(
    "puzzle",
    [
        HEXAGON,
        {"board": [1, 0, 1], "rule": {"hall": [0, 1], "attic": [1, 2], "all": [0, 2]}, "locked": {"all"}},
        {"board": {0, 1, 2}, "rule": nx.path_graph(3), "costs": [1, 9, 1], "target": "0?0"},
        {"board": [1, 0], "rule": crossflip.Matrix([[1, 1, 0], [1, 0, 1]])},
        {"board": "110/100/000", "closest": True},
    ],
)
def test_a_whole_puzzle_serves_as_a_board(puzzle, form, tmp_path):
    wanted, text = crossflip.solve(**puzzle), crossflip.export(**puzzle, format=form)
    (path := tmp_path / "puzzle.txt").write_text(text)
    for given in [text, path, *([json.loads(text)] if form == "json" else [])]:
        answer = crossflip.solve(given)
        assert (answer.presses, answer.cost, answer.left) == (wanted.presses, wanted.cost, wanted.left)


def test_an_argument_may_add_to_a_file_but_not_contradict_it():
    text = crossflip.export([1, 1, 1], rule="king", target="off", locked=[1, 0, 0])
    assert crossflip.solve(text, rule="king", target="off", costs=[1, 4, 1]).cost == 4
    for contradiction in [{"rule": "row-column"}, {"target": "on"}, {"locked": [0, 0, 1]}]:
        with pytest.raises(ValueError, match="contradict"):
            crossflip.solve(text, **contradiction)
    with pytest.raises(ValueError, match="whole puzzle"):
        crossflip.read(text)


def test_a_pack_of_levels_is_the_commands():
    options = [
        "--rule",
        "hex",
        "--shape",
        "hexagon",
        "--size",
        "3",
        "--presses",
        "1..4",
        "--count",
        "8",
        "--seed",
        "1",
    ]
    command = [sys.executable, "-m", "crossflip", "generate", *options, "--format", "json"]
    pack = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert crossflip.solve_many(pack).counts.tolist() == [1, 1, 2, 2, 3, 3, 4, 4]
    boards = crossflip.generate(crossflip.hexagon(3), rule="hex", presses=(1, 4), count=8, seed=1)
    answers = sorted(crossflip.solve_many(boards, rule="hex"), key=lambda answer: answer.count)
    assert "".join(answer.json() for answer in answers) == pack
    assert crossflip.analyze(pack.splitlines()[0]).nullity == 3
    with pytest.raises(ValueError, match="differ"):
        crossflip.solve_many([crossflip.export([1]), crossflip.export([1], target="on")])


def test_a_graph_is_drawn_at_its_positions():
    graph = nx.path_graph(60)
    nx.set_node_attributes(graph, {node: (0, node) for node in graph}, "pos")
    answer = crossflip.solve(set(graph), rule=graph)
    across, up = zip(*json.loads(answer.json())["layout"], strict=True)
    assert len(set(across)) == 1
    assert list(up) == sorted(set(up))
    assert ">59<" in answer._repr_svg_()
    assert "Rule" not in answer.svg(caption=False)
    assert answer.tikz().startswith("\\begin{tikzpicture}")


def test_a_matrix_is_explained_alone():
    hamming = crossflip.Matrix([[1, 0, 1, 0, 1, 0, 1], [0, 1, 1, 0, 0, 1, 1], [0, 0, 0, 1, 1, 1, 1]])
    assert "homogeneous" in crossflip.explain(rule=hamming)
    assert "syndrome" in crossflip.explain([1, 0, 1], rule=hamming, format="beamer")
    with pytest.raises(TypeError):
        crossflip.explain()


def test_any_names_make_a_file_that_opens():
    assert crossflip.solve(crossflip.export([1, 1], {"two\nlines": [0], "": [1]})).count == 2


@pytest.mark.skipif(sys.platform == "win32", reason="a pipe has no path there")
def test_a_path_is_read_once():
    def piped(text):
        source, sink = os.pipe()
        os.write(sink, text)
        os.close(sink)
        return Path(f"/dev/fd/{source}")

    assert crossflip.solve(piped(b"110"), "lights-out", piped(b"011")).count == 2
    assert list(crossflip.solve_many(piped(b"110\n\n000"), "lights-out").counts) == [1, 0]
