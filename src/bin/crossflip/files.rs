//! The files that one run names, held against each other before any is read or written.

use std::fs;
use std::path::Path;

use same_file::Handle;

use super::exit::Failure;
use super::input::{is_standard, shown};

/// Everything that a run may read, with `-` for standard input.
#[derive(Default)]
pub struct Inputs<'a>(Vec<(&'static str, &'a Path)>);

impl<'a> Inputs<'a> {
    /// Adds any file that has this role, such as "the board" or "--target".
    pub fn and(mut self, role: &'static str, paths: impl IntoIterator<Item = &'a Path>) -> Self {
        self.0.extend(paths.into_iter().map(|path| (role, path)));
        self
    }

    /// Refuses two readers of standard input, and an output that is an input under any name or link.
    pub fn check(&self, output: Option<&Path>) -> Result<(), Failure> {
        let mut readers = self.0.iter().filter(|(_, path)| is_standard(path));
        if let (Some((one, _)), Some((other, _))) = (readers.next(), readers.next()) {
            return Failure::refused(format!(
                "{one} and {other} cannot both read standard input; put one in a file"
            ));
        }
        let Some((output, written)) = output.and_then(|path| Some((path, regular_file(path)?))) else {
            return Ok(());
        };
        let is_written = |path: &Path| {
            let read = if is_standard(path) { Handle::stdin().ok() } else { regular_file(path) };
            read.is_some_and(|read| read == written)
        };
        match self.0.iter().find(|(_, path)| is_written(path)) {
            Some((role, _)) => Failure::refused(format!(
                "cannot write {}: it is read as {role}, and would be lost; choose another name",
                shown(output)
            )),
            None => Ok(()),
        }
    }
}

/// Nothing else can be written over, and to open a pipe could wait for ever.
fn regular_file(path: &Path) -> Option<Handle> {
    fs::metadata(path).ok().filter(fs::Metadata::is_file).and_then(|_| Handle::from_path(path).ok())
}
