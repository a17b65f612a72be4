//! `--shape`: a polygon's name, or a file whose size and holes are used.

use std::path::Path;

use crossflip::{Board, Polygon, Reader, Size};

use super::exit::Failure;
use super::input::Input;
use super::marks;

pub const VALUE_NAME: &str = "hexagon|triangle|FILE";

pub fn polygon(value: &Path) -> Option<Polygon> {
    value.to_str().and_then(Polygon::named)
}

/// The value, if it names a file.
pub fn file(value: Option<&Path>) -> Option<&Path> {
    value.filter(|value| polygon(value).is_none())
}

/// A board of that shape. `size` is a polygon's side, and checks a file.
pub fn board(value: &Path, size: Option<Size>) -> Result<Board, Failure> {
    match (polygon(value), size) {
        (Some(polygon), Some(size)) => Ok(polygon.board(Polygon::side(size)?)?),
        (Some(polygon), None) => {
            Failure::refused(format!("--shape {polygon} needs its side, such as --size 4"))
        }
        (None, _) => marks::plain(reader(value, size)?.shape()?, "a shape"),
    }
}

pub fn reader(path: &Path, size: Option<Size>) -> Result<Reader<'static>, Failure> {
    Ok(size.into_iter().fold(Input::open(path)?.reader(), Reader::size))
}
