"""Graph files as networkx, SciPy and pandas write them."""

import networkx as nx
import pytest
import scipy.io

import crossflip

GRAPH = nx.disjoint_union(nx.balanced_tree(2, 2), nx.empty_graph(1))
WRITERS = {
    "adjlist": nx.write_adjlist,
    "g6": nx.write_graph6,
    "s6": nx.write_sparse6,
    "graphml": nx.write_graphml,
}


@pytest.mark.parametrize("ending", WRITERS)
def test_networkx_files_keep_their_lone_nodes(tmp_path, ending):
    path = tmp_path / f"tree.{ending}"
    WRITERS[ending](GRAPH, path)
    for source in (path, path.read_bytes()):
        graph = crossflip.read_graph(source)
        assert (graph.nodes, graph.edges()) == (list(GRAPH), list(GRAPH.edges))
    assert crossflip.solve(set(GRAPH), rule=graph).count == crossflip.solve(set(GRAPH), rule=GRAPH).count


def test_scipy_counts_from_1_and_pandas_has_an_index(tmp_path):
    scipy.io.mmwrite(tmp_path / "tree.mtx", nx.to_scipy_sparse_array(GRAPH))
    assert crossflip.read_graph(tmp_path / "tree.mtx").edges() == [(a + 1, b + 1) for a, b in GRAPH.edges]
    for table in (nx.to_pandas_edgelist(GRAPH), nx.to_pandas_adjacency(GRAPH)):
        assert crossflip.read_graph(table.to_csv()).edges() == list(GRAPH.edges)


def test_a_format_settles_a_doubt():
    with pytest.raises(ValueError, match="give format="):
        crossflip.read_graph("0 1 2\n1 3 4")
    with pytest.raises(ValueError, match="format must be one of edge-list"):
        crossflip.read_graph("0 1", format="gml")
    assert crossflip.read_graph("0 1 2\n1 3 4", format="edge-list").nodes == [0, 1, 3]


def test_a_graph_from_a_file_lists_its_nodes():
    graph = crossflip.read_graph("hub north\nhub south")
    assert (len(graph), crossflip.solve(set(graph), graph).presses) == (3, ["hub"])
