//! Boards that only mark cells, such as a target or the locks, given as a file or as rows.

use std::io::Read;
use std::path::Path;

use crossflip::{Board, Entry, Reader, limits};

use super::exit::Failure;
use super::input::{self, Input};

/// The board of an entry that must not bring a rule.
pub fn plain(entry: Entry, role: &str) -> Result<Board, Failure> {
    match entry {
        Entry { board, rule: None, .. } => Ok(board),
        _ => Failure::refused(format!("a Flip game ID cannot be {role}; write its rows")),
    }
}

/// The value of an option that is a file or else rows.
pub fn open(option: &str, value: &Path) -> Result<Input, Failure> {
    if !input::names_a_file(value) {
        return Ok(Input::inline(option, &value.to_string_lossy()));
    }
    Input::open(value).map(|input| Input { name: format!("{option} {}", input.name), ..input })
}

/// Reads that as a board. With --on it may be in that alphabet or, if none of those symbols occurs, in a usual one.
pub fn read<T>(
    input: Input,
    value: &Path,
    on: Option<&str>,
    like: &Board,
    read: impl for<'a> Fn(Reader<'a>) -> Result<(Entry, T), crossflip::Error>,
) -> Result<(Board, T), Failure> {
    let (name, size) = (input.name, like.size());
    let read = |reader: Reader| {
        let (entry, rest) =
            read(reader.named(&name).within(like)).map_err(|error| match input::names_a_file(value) {
                true => error.into(),
                false => Failure::from(error)
                    .about(format_args!("there is no file {}, and it is not rows", input::shown(value))),
            })?;
        Ok::<_, Failure>((plain(entry, &name)?, rest))
    };
    let Some(symbols) = on else { return read(Reader::new(input.bytes)) };
    let (mut bytes, most) = (Vec::new(), limits::TARGET_BYTES + 8 * size.area() as u64);
    let failed = |error| Failure::Refused(format!("cannot read {name}: {error}"));
    if input.bytes.take(most).read_to_end(&mut bytes).map_err(failed)? as u64 == most {
        return Failure::refused(format!("{name} is far too long for a {size} board"));
    }
    match read(Reader::new(&bytes[..]).on(symbols)?) {
        Ok(chosen) if chosen.0.count_on() > 0 => Ok(chosen),
        chosen => read(Reader::new(&bytes[..])).or(chosen),
    }
}
