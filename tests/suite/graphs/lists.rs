//! Edge lists, adjacency lists and matrices, which have no signature and so must be told apart.

use crossflip::{Cause, GraphFormat, Reader, Remedy};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::{described, read};
use crate::model::size;

#[test]
fn a_path_reads_the_same_however_it_was_saved() {
    for text in [
        "1 2\n2 3\n",
        "2 3 {}\r\n2 1 {'weight': 4, 'note': 'a # b)'}",
        "\u{feff}# made by hand\n\n1\t2\n2\t3\n3 2\n\x1a",
        "# path\n1 2 0.5\n2 3 7\n",
        "1 2 5\n2 3 7\n",
        "1 2 1\n2 3 1\n",
        "1,2,0.5\n2,3,1.5\n",
        "1 2 {'weight': 4}\n2 3 {'weight': 1}\n",
        "1 2 1 1700000000\n2 3 1 1700000500\n",
        "1 2 3 red\n2 3 1 blue\n",
        "1,2,{}\n2,3,{}\n",
        "Source;Target;Weight\n1;2;1\n\"2\";\"3\";1\n",
        ",source,target\n0,1,2\n1,2,3\n",
        "\tsource\ttarget\n0\t1\t2\n1\t2\t3\n",
        ",0,1\n0,1,2\n1,2,3\n",
        "\"\",\"from\",\"to\",\"w\"\n\"1\",1,2,\n\"2\",2,3,5\n",
        "id,weight,FromNodeId,ToNodeId\n7,1,1,2\n8,1,2,3\n",
        "id_1,id_2\n1,2\n2,3\n",
        "Roads (2024\n\nnode1,node2\n1,2\n2,3\n",
        "Roads,,\nvon,nach,km\n1,2,5\n2,3,\n",
        "u v\n1 2\n2 3\n",
        "| from | to |\n|---|---|\n| 1 | 2 |\n| 2 | 3 |\n",
        "1\t\t2\n2,3,,\n3,,\n",
        "3 2\n1 2\n2 3\n",
        "3 2\n1 2 10\n2 3 20\n",
        "3 2\n1 2\n2 3\n0 0\n",
        "3\n1|2\n2|3 # last\n",
        "3\n2 1\n2 3\n0\n",
        "```\nsep=,\nto,from,note\n1,2,new road\n2,3\n```",
        "% sym\n1 -- 2;\n2 -- 3;\n",
        "1.000000000000000000e+00 2.000000000000000000e+00\n2.0 003\n",
        "1E+00,2\n2,3\n",
        "1 2\n2 1 3\n3 2\n",
        "1: 2\n2: 1, 3\n",
        "1: [2]\n2: [1, 3]\n3: []\n",
        "#-\n# GMT Mon Jan  1 00:00:00 2024\n# \n1 2\n2 3\n3\n",
        ",1,2,3\n1,0,1,0\n2,1,0,1\n3,0,1,0\n",
    ] {
        assert_eq!(read(text), Ok("1:2 2:1,3 3:2".into()), "{text:?}");
    }
}

#[test]
fn named_vertices_read_the_same_under_any_heading() {
    for text in [
        "a b\nb c\n",
        "a b 3\nb c 4\n",
        "Source,Target,Type\na,b,Undirected\nb,c,Undirected\n",
        "a,b,red\nb,c,red\nb,a,blue\n",
        "0,1\na,b\nb,c\n",
        ",0,1\n0,a,b\n1,b,c\n",
        "node1,node2\na,b\nb,c\n",
        "My roads\ntarget,source\na,b\nb,c\n",
        "Person,Friend,Years\na,b,3\nb,c,4\n",
        "a b\nb a c\nc b\n",
        "a,b,c\n0,1,0\n1,0,1\n0,1,0\n",
        "   a  b  c\na  0  2  0\nb  2  0  5\nc  0  5  0\n",
    ] {
        assert_eq!(read(text), Ok("a:b b:a,c c:b".into()), "{text:?}");
    }
}

#[test]
fn an_adjacency_matrix_is_never_taken_for_a_list() {
    for text in [
        "010\n101\n010\n",
        "0 1 0\n1 0 1\n0 1 0\n",
        "3\n0 1 0\n1 0 1\n0 1 0\n",
        "3 3\n0 2.5 0\n2.5 0 7\n0 7 0\n",
        "A path\n[[0, 1, 0],\n [1, 0, 1],\n [0, 1, 0]]\n",
        "0,1,2\n0.0,1.0,0.0\n1.0,0.0,1.0\n0.0,1.0,0.0\n",
    ] {
        assert_eq!(read(text), Ok("0:1 1:0,2 2:1".into()), "{text:?}");
    }
}

#[test]
fn vertices_keep_their_names_and_order() {
    for (text, graph) in [
        ("10 9\n9 2\n", "2:9 9:2,10 10:9"),
        ("c d\nc a\nz\n", "c:d,a d:c a:c z:"),
        (
            "(0, 1) (0, 0) {}\n(0, 0) ((1, 0), 2) {}\n",
            "(0, 1):(0, 0) (0, 0):(0, 1),((1, 0), 2) ((1, 0), 2):(0, 0)",
        ),
        (
            "New York,Boston\n\"San Jose\" Boston\n",
            "New York:Boston Boston:New York,San Jose San Jose:Boston",
        ),
        ("4 1\n0 1\n", "0:1 1:0 2: 3:"),
        ("4 1\n2 3\n", "1: 2:3 3:2 4:"),
        ("2 0\n", "1: 2:"),
        ("4 3\n1 2\n1 3\n1 4\n", "1:2,3,4 2:1 3:1 4:1"),
        ("4 3\n4 1\n3 2\n2 1\n0 0\n", "1:2,4 2:1,3 3:2 4:1"),
        ("4 3 {}\n4 1\n3 2\n2 1\n", "1:2,4 2:1,3 3:2,4 4:1,3"),
        ("3 2 {}\n1 2 {}\n1 3 {}\n", "1:2,3 2:1,3 3:1,2"),
        ("B C#\nC# D # far\n", "B:C# C#:B,D D:C#"),
        ("30 20\n10 20\n30 10\n", "10:20,30 20:10,30 30:10,20"),
        ("2 1\n", "1:2 2:1"),
        ("a b\nb 1\n", "a:b b:a,1 1:b"),
        ("ann 7 2\nbob 7 3\n", "ann:7 7:ann,bob bob:7"),
        ("x node1\nnode1 node2\n", "x:node1 node1:x,node2 node2:node1"),
        (",\"a, b\",c\n\"a, b\",0,1\nc,1,0\n", "a, b:c c:a, b"),
        ("0 0\n0 1\n1 2\n", "0:0,1 1:0,2 2:1"),
        ("0 1\n1 0\n", "0:1 1:0"),
        ("node1 node2\nnode3 node4\n", "node1:node2 node2:node1 node3:node4 node4:node3"),
        ("caf\u{e9} bar\ncafe\u{301} inn\n", "caf\u{e9}:bar,inn bar:caf\u{e9} inn:caf\u{e9}"),
        ("O\u{2019}Neil,\"a \"\"b\"\"\"\n", "O\u{2019}Neil:a \"b\" a \"b\":O\u{2019}Neil"),
        ("0 1 2\n1 3\n2\n3\n4\n", "0:1,2 1:0,3 2:0 3:1 4:"),
    ] {
        assert_eq!(read(text), Ok(graph.into()), "{text:?}");
    }
}

#[test]
fn the_length_of_the_board_settles_the_count_of_vertices() {
    for (text, cells, graph) in [
        ("3\n0 1\n1 2\n", 3, "0:1 1:0,2 2:1"),
        ("3\n0 1\n1 2\n", 4, "0:1 1:0,2 2:1 3:"),
        ("3 2\n1 2\n0 1\n", 4, "0:1 1:0,2 2:1,3 3:2"),
        ("0 1\n1 3\n", 3, "0:1 1:0,3 3:1"),
        ("0 1\n1 3\n", 4, "0:1 1:0,3 2: 3:1"),
    ] {
        assert_eq!(described(Reader::new(text.as_bytes()).size(size(1, cells)).graph().unwrap()), graph);
    }
}

#[test]
fn a_file_called_an_edge_list_never_loses_an_edge_to_the_counts() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut refused = 0;
    for _ in 0..2000 {
        let count = rng.random_range(3..7);
        let pairs = (1..=count).flat_map(|one| (1..one).map(move |other| (one, other)));
        let mut edges: Vec<_> =
            pairs.filter(|&(one, other)| one == other + 1 || rng.random_bool(0.2)).collect();
        edges.shuffle(&mut rng);
        let read = |data: &str| {
            let text: String = edges.iter().map(|(one, other)| format!("{one} {other}{data}\n")).collect();
            Reader::new(text.as_bytes()).graph_as(Some(GraphFormat::EdgeList), None).map(described)
        };
        match read("") {
            Ok(graph) => assert_eq!(graph, read(" {}").unwrap(), "{edges:?}"),
            Err(error) => {
                assert_eq!(error.cause(), Cause::Ambiguous);
                refused += 1;
            }
        }
    }
    assert!((1..500).contains(&refused), "{refused}");
}

#[test]
fn a_named_format_settles_what_fits_two() {
    for (text, format, graph) in [
        ("0 1 2\n1 2 3\n", GraphFormat::EdgeList, "0:1 1:0,2 2:1"),
        ("0 1 2\n1 2 3\n", GraphFormat::AdjacencyList, "0:1,2 1:0,2,3 2:0,1 3:1"),
        ("hub a b c\n", GraphFormat::AdjacencyList, "hub:a,b,c a:hub b:hub c:hub"),
        ("PQ\nPR\n", GraphFormat::EdgeList, "PQ: PR:"),
        ("0 0\n0 1\n", GraphFormat::AdjacencyMatrix, "0: 1:1"),
    ] {
        let reader = || Reader::new(text.as_bytes());
        assert_eq!(reader().graph().unwrap_err().remedies(), [Remedy::GiveGraphFormat], "{text:?}");
        assert_eq!(described(reader().graph_as(Some(format), None).unwrap()), graph);
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_cause() {
    use Cause::{Ambiguous, Invalid, Malformed, UnsupportedFormat};
    for (text, cause, words) in [
        ("", Invalid, "no vertices"),
        ("0 1 4\n1 2\n2 3\n", Malformed, "not an edge"),
        ("0 1 4 5\n1 0 2 3\n", Ambiguous, "an edge list of 2 vertices or an adjacency list of 6"),
        ("3\n0 1 2\n1 0\n2 0\n", Malformed, "not an edge"),
        ("Evelyn Jefferson E1 {}\n", Malformed, "not an edge"),
        ("Evelyn Jefferson E1\nEvelyn Jefferson E2\n", Malformed, "not an edge"),
        ("#-\n# GMT Mon\n# \nNew York Boston\nBoston\n", Malformed, "hold spaces"),
        ("#-\n# GMT Mon\n# \n0\n1 0\n", Malformed, "directed"),
        ("0 1\n1 {}\n1 0\n", Malformed, "not an edge"),
        ("0,0,3\n1,0,4\n2,2,3\n", Ambiguous, "the rows' numbers"),
        ("0:1:{}\n", Malformed, "not an edge"),
        ("1 -> 2\n2 -> 3\n", UnsupportedFormat, "directed"),
        ("1 to 2\n2 to 3\n", UnsupportedFormat, "directed"),
        ("source,target\n0,a,b\n", Malformed, "more fields than the heading"),
        ("source,target,weight\n1,2,1\n3,,7\n", Malformed, "field is empty"),
        ("source,target\n1,2\n,3\n", Malformed, "field is empty"),
        ("source,target\n1,2\n#N/A,3\n", Malformed, "spreadsheet's error"),
        (",0,1\n0,0,1\n1,1,0\n2,0,1\n", Malformed, "not square"),
        ("0,a,b\n1,b,c\n", Ambiguous, "the rows' numbers"),
        ("0 1 0\n0 0 1\n1 0 0\n", UnsupportedFormat, "directed"),
        ("0 1 0\n1 0 1\n0 1 0\n1 1 0\n", Malformed, "adjacency matrix"),
        ("3\n0 1\n1 2\n", Ambiguous, "count of vertices or a lone vertex"),
        ("5 3\n1 2\n2 3\n", Ambiguous, "counts of vertices and edges"),
        ("4 3\n4 1\n3 2\n2 1\n", Ambiguous, "or be an edge"),
        ("3 2\n2 1\n1 0\n", Ambiguous, "or be an edge"),
        ("3 9\n1 2\n2 3\n", Ambiguous, "counts of vertices and edges"),
        ("3 2\na b\nb c\n", Ambiguous, "heading"),
        ("Petersen\n1 2\n", Ambiguous, "heading"),
        ("Level 1\n1 2\n", Ambiguous, "heading"),
        ("Person,Friend\nann,bob\n", Ambiguous, "heading"),
        ("1,2\nsource,target\n2,3\n", Ambiguous, "heading"),
        ("source,target\n1,2\nsource,target\n2,3\n", Ambiguous, "heading"),
        ("1-2\n2-3\n", Malformed, "no line holds an edge"),
        ("[(0, 1), (1, 2)]\n", Malformed, "no line holds an edge"),
        ("(0, 1 2\n", Malformed, "not closed"),
        ("a\x1b[0m] b\n", Malformed, "printable"),
    ] {
        let Err(error) = Reader::new(text.as_bytes()).graph() else { panic!("{text:?}: {:?}", read(text)) };
        assert!(error.cause() == cause && error.to_string().contains(words), "{text:?}: {error}");
    }
}
