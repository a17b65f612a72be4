//! The order of the vertices, and boards that are given by name.

use crossflip::{Board, Cause, Reader, Remedy, Rule, VertexOrder};

use crate::model::size;

fn rule(text: &str, order: Option<VertexOrder>) -> Rule {
    Rule::graph(Reader::new(text.as_bytes()).graph_as(None, order).unwrap(), true).unwrap()
}

fn names(rule: &Rule) -> String {
    let wiring = rule.as_wiring().unwrap();
    (0..wiring.len()).map(|vertex| wiring.name(vertex)).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_order_is_open_only_if_the_file_and_the_names_could_each_give_it() {
    for (text, order, is_open) in [
        ("A C\nC B\n", "A C B", true),
        ("graph { b -- a }", "b a", true),
        ("graph { 2; 1; 1 -- 2 }", "2 1", true),
        ("v2 v10\nv10 W\n", "v2 v10 W", false),
        ("3 1\n1 2\n2 0\n", "0 1 2 3", false),
        ("C\nA\nB\nA B\n", "C A B", false),
        ("graph { b; a; a -- b }", "b a", false),
        ("c: a\nb: a\na:\n", "c b a", false),
    ] {
        let rule = rule(text, None);
        assert_eq!((&*names(&rule), rule.has_open_order()), (order, is_open), "{text:?}");
    }
}

#[test]
fn a_stated_order_is_followed() {
    assert_eq!(names(&rule("v10 B\nv2 a\n10 9\na 9\n", Some(VertexOrder::Sorted))), "9 10 a B v2 v10");
    assert_eq!(names(&rule("3 1\n1 2\n2 0\n", Some(VertexOrder::Appearance))), "3 1 2 0");
    assert!(!rule("A C\nC B\n", Some(VertexOrder::Appearance)).has_open_order());
}

#[test]
fn a_row_is_refused_just_if_the_orders_light_different_vertices() {
    let (open, sorted) = (rule("D A\nA C\nB C\n", None), rule("D A\nA C\nB C\n", Some(VertexOrder::Sorted)));
    for bits in 0..16 {
        let row = Board::from_fn(size(1, 4), |cell| bits >> cell.column & 1 == 1);
        let lit = |rule: &Rule| {
            let vertex = |name| rule.as_wiring().unwrap().find(name).unwrap();
            ["A", "B", "C", "D"].map(|name| bits >> vertex(name) & 1)
        };
        let refusal = open.check_order(&row).err().map(|error| (error.cause(), error.remedies()));
        let doubt = (Cause::Ambiguous, vec![Remedy::GiveVertexOrder, Remedy::NameLit]);
        assert_eq!(refusal, (lit(&open) != lit(&sorted)).then_some(doubt), "{row}");
    }
}

#[test]
fn lights_are_found_by_name() {
    let graph = rule("(0, 1),caf\u{e9}\ncaf\u{e9},\"Bath, UK\"\n7,a\u{2013}b\n", None);
    let lit = |names: &str, rule: &Rule| {
        let board = Reader::new(names.as_bytes()).lit(rule);
        board.map(|board| board.to_string()).map_err(|error| (error.cause(), error.place().column))
    };
    assert_eq!(lit("", &graph), Ok("-----\n".into()));
    assert_eq!(lit("(0, 1), \"Bath, UK\"", &graph), Ok("+-+--\n".into()));
    assert_eq!(lit("cafe\u{301},7\na\u{2013}b", &graph), Ok("-+-++\n".into()));
    for names in ["7,Bath", "7,7", "7,,"] {
        assert_eq!(lit(names, &graph), Err((Cause::Invalid, Some(3))));
    }
    let wiring = Rule::wiring(Reader::new(&b"1 2\n2 3\n"[..]).wiring(&"000".parse().unwrap()).unwrap());
    assert_eq!(lit("3,1", &wiring), Ok("+-+\n".into()));
    assert_eq!(Reader::new(&b"4"[..]).size(size(2, 2)).lit(&wiring).unwrap().to_string(), "--\n-+\n");
    assert!(
        lit("0", &wiring).is_err() && lit("4", &wiring).is_err() && lit("1", &Rule::lights_out()).is_err()
    );
}
