//! Opening what the user names: a file, standard input for `-`, or the playground's link itself.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use crossflip::Reader;

use super::exit::Failure;

pub struct Input {
    pub name: String,
    pub bytes: Box<dyn Read>,
}

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// For an option that takes a file or else rows.
pub fn names_a_file(value: &Path) -> bool {
    is_standard(value) || value.exists() && !value.is_dir()
}

/// Naming no file means standard input.
pub fn or_standard(path: &Option<PathBuf>) -> &Path {
    path.as_deref().unwrap_or(Path::new("-"))
}

/// A file's name for a message, with anything that a terminal would act on escaped.
pub fn shown(path: &Path) -> String {
    let escape =
        |symbol: char| if symbol.is_control() { symbol.escape_debug().to_string() } else { symbol.into() };
    path.to_string_lossy().chars().map(escape).collect()
}

impl Input {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if is_standard(path) {
            return Ok(Self { name: "standard input".into(), bytes: Box::new(io::stdin()) });
        }
        if let Some(link) = path.to_str().filter(|text| text.contains("#v=") && !path.exists()) {
            return Ok(Self::inline("the link", link));
        }
        let name = shown(path);
        match File::open(path) {
            Ok(_) if path.is_dir() => Failure::refused(format!("cannot read {name}: it is a folder")),
            Ok(file) => Ok(Self { name, bytes: Box::new(file) }),
            Err(error) => Failure::refused(format!("cannot read {name}: {error}")),
        }
    }

    /// The value of an option that holds rows joined by `/`.
    pub fn inline(option: &str, rows: &str) -> Self {
        Self { name: option.into(), bytes: Box::new(io::Cursor::new(rows.to_owned())) }
    }

    /// Whether it ends at once.
    pub fn is_empty(&mut self) -> bool {
        let mut rest = BufReader::new(std::mem::replace(&mut self.bytes, Box::new(io::empty())));
        let is_empty = rest.fill_buf().is_ok_and(<[u8]>::is_empty);
        self.bytes = Box::new(rest);
        is_empty
    }

    /// Consumes some text if the input starts with it. It waits for no byte past the first that differs.
    pub fn take_prefix(&mut self, prefix: &str) -> bool {
        let mut seen = Vec::new();
        let is_there = prefix.bytes().all(|byte| {
            matches!(self.bytes.by_ref().take(1).read_to_end(&mut seen), Ok(1)) && seen.last() == Some(&byte)
        });
        if !is_there {
            let rest = std::mem::replace(&mut self.bytes, Box::new(io::empty()));
            self.bytes = Box::new(io::Cursor::new(seen).chain(rest));
        }
        is_there
    }

    pub fn reader(self) -> Reader<'static> {
        Reader::new(self.bytes).named(self.name)
    }
}
