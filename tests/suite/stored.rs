//! The `serde` feature: forms that stay as they are, and that cannot hold an impossible value.

use std::fmt::Debug;

use crossflip::{Board, Outcome, Puzzle, Reader, Rule, Target};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::model::puzzle;
use crate::playing::house;

/// postcard stands for the formats that do not describe themselves.
fn is_stored_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T, json: &str) {
    assert_eq!(serde_json::to_string(value).unwrap(), json);
    assert_eq!(&serde_json::from_str::<T>(json).unwrap(), value);
    assert_eq!(&postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).unwrap(), value);
}

#[test]
fn every_form_reads_back() {
    let torus = Rule::stencil(&"000/011/000".parse().unwrap()).unwrap().wrapped().unwrap();
    let holed = puzzle("+_+", torus).with_target(Target::Board("-_+".parse().unwrap())).unwrap();
    is_stored_as(
        &holed,
        r#"{"board":["1_1"],"rule":{"stencil":{"pattern":["011"],"wrap":true}},"target":{"board":["0_1"]}}"#,
    );
    is_stored_as(
        &crossflip::solve(&holed).unwrap(),
        r#"{"solved":{"presses":["1_0"],"lower_bound":1,"ends_all_on":false,"rank":2,"nullity":0,"method":"elimination"}}"#,
    );
    let unsolvable = puzzle("+-", Rule::row_column());
    is_stored_as(&unsolvable, r#"{"board":["10"],"rule":"row-column","target":"off"}"#);
    is_stored_as(
        &crossflip::solve(&unsolvable).unwrap(),
        r#"{"unsolvable":{"cells":["11"],"rank":1,"nullity":1}}"#,
    );
    is_stored_as(
        house().rule(),
        r#"{"wiring":{"buttons":[{"name":" hall ","cells":[0,1]},{"name":null,"cells":[1,3]},{"name":"both","cells":[0,3]}],"kind":"buttons"}}"#,
    );
    let flip = Reader::new("1x1:8,8".as_bytes()).board().unwrap().rule.unwrap();
    is_stored_as(&flip, r#"{"wiring":{"buttons":[{"name":null,"cells":[0]}],"kind":"cells"}}"#);
    is_stored_as(&(holed.board().size(), holed.presses().last().unwrap()), "[[1,3],[0,2]]");
}

#[test]
fn terms_are_kept_or_refused_and_never_lost() {
    let checks = Reader::new("110/011/000".as_bytes()).matrix().unwrap();
    let plain = puzzle("+-+", Rule::matrix(&checks).unwrap());
    assert_eq!(postcard::from_bytes::<Puzzle>(&postcard::to_allocvec(&plain).unwrap()).unwrap(), plain);
    let (first, last) = ("100".parse().unwrap(), "010".parse().unwrap());
    let full = plain
        .with_locked(&first)
        .unwrap()
        .with_free(&last)
        .unwrap()
        .with_costs([1, 2, 3])
        .unwrap()
        .with_closest(true);
    let (json, outcome) = (serde_json::to_string(&full).unwrap(), crossflip::solve(&full).unwrap());
    assert!(json.ends_with(r#""locked":["100"],"free":["010"],"costs":[1,2,3],"closest":true}"#), "{json}");
    assert_eq!(serde_json::from_str::<Puzzle>(&json).unwrap(), full);
    assert_eq!(serde_json::from_str::<Outcome>(&serde_json::to_string(&outcome).unwrap()).unwrap(), outcome);
    assert!(postcard::to_allocvec(&full).is_err() && postcard::to_allocvec(&outcome).is_err());
}

#[test]
fn a_solution_as_release_0_2_stored_it_opens() {
    let json = r#"{"solved":{"presses":["10"],"lower_bound":1,"ends_all_on":false,"rank":1,"nullity":1}}"#;
    let outcome: Outcome = serde_json::from_str(json).unwrap();
    assert_eq!((outcome.count(), outcome.solution().unwrap().method()), (Some(1), None));
    assert_eq!(postcard::from_bytes::<Outcome>(b"\0\x01\x0210\x01\0\x01\x01").unwrap(), outcome);
}

#[test]
fn impossible_values_are_refused() {
    fn refusal<T: DeserializeOwned + Debug>(json: &str) -> String {
        serde_json::from_str::<T>(json).unwrap_err().to_string()
    }
    for rows in ["[]", r#"[""]"#, r#"["10","1"]"#, r#"["12"]"#] {
        assert!(refusal::<Board>(rows).contains("all of one length"));
    }
    assert!(refusal::<Rule>(r#"{"stencil":{"pattern":["11"],"wrap":false}}"#).contains("odd sides"));
    assert!(
        refusal::<Puzzle>(r#"{"board":["1"],"rule":{"wiring":{"buttons":[{"cells":[1]}]}}}"#)
            .contains("no cell 2")
    );
    assert!(
        refusal::<Rule>(r#"{"wiring":{"buttons":[{"cells":[1]},{"cells":[]}],"kind":"graph"}}"#)
            .contains("both of its ends")
    );
    let overbound =
        r#"{"solved":{"presses":["10"],"lower_bound":2,"ends_all_on":false,"rank":2,"nullity":0}}"#;
    assert!(refusal::<Outcome>(overbound).contains("lower bound"));
}
