//! What the lesson's page and the playground share: a look, a board, and the way that their scripts are joined.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Map, Value, json};

use crate::layout::{Layout, Point, rounded};

pub const STYLE: &str = include_str!("look.css");

/// A module's name, as others import it, and its source.
pub type Module = (&'static str, &'static str);

const SHARED: [Module; 2] =
    [("page/dom.js", include_str!("dom.js")), ("page/board.js", include_str!("board.js"))];

/// What would end or change a `data:` address, or the element that holds it.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'<');

/// Elements that hold these modules and the shared ones, and run the last. An import map lets them stay real
/// modules in a page that is one file.
pub fn scripts(modules: &[Module]) -> String {
    let address = |&(name, source): &Module| {
        (name.into(), format!("data:text/javascript,{}", utf8_percent_encode(source, ESCAPED)).into())
    };
    let map = json!({ "imports": SHARED.iter().chain(modules).map(address).collect::<Map<_, _>>() });
    let main = modules.last().map_or("", |module| module.0);
    format!("<script type=\"importmap\">{map}</script>\n<script type=\"module\">import \"{main}\";</script>")
}

/// The `Layout` that `board.js` describes. A board that is drawn on a canvas needs no list of its cells.
pub fn layout(layout: &Layout, lists_cells: bool) -> Value {
    let pair = |Point { x, y }| [x, y].map(rounded);
    let cells = layout
        .cells()
        .take_while(|_| lists_cells)
        .map(|(place, centre)| json!({ "place": place, "at": pair(centre) }));
    json!({
        "outline": layout.outline.name(),
        "extent": pair(layout.extent),
        "origin": pair(layout.centre(0)),
        "rowStep": [layout.outline.row_step().x, layout.outline.row_step().y],
        "cells": cells.collect::<Value>(),
        "edges": layout.segments().map(|ends| ends.map(pair)).collect::<Vec<_>>(),
        "names": layout.names.iter().map(|name| json!({ "text": name.text, "at": pair(name.centre) })).collect::<Value>(),
    })
}
