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
        r#"{"solved":{"presses":["1_0"],"lower_bound":1,"ends_all_on":false,"rank":2,"nullity":0}}"#,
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
