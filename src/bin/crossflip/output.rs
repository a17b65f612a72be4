//! Standard output, or a file that is replaced only once its new content is whole.

use std::env;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use super::exit::Failure;
use super::input::shown;

const BUFFER_BYTES: usize = 1 << 16;
const MOST_LINKS: usize = 40;

pub struct Output {
    writer: BufWriter<Box<dyn Write + Send>>,
    is_terminal: bool,
    /// The file to replace, and the spool of its new content. That has no name, so a run that is killed leaves
    /// nothing behind.
    replacement: Option<(PathBuf, File)>,
}

impl Output {
    /// Fails now, before any long work, if the file cannot be written.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        match path {
            None => Ok(Self { is_terminal: io::stdout().is_terminal(), ..Self::new(io::stdout()) }),
            Some(path) => Self::file(path).map_err(|error| Failure::Refused(unwritable(path, &error))),
        }
    }

    fn new(sink: impl Write + Send + 'static) -> Self {
        Self {
            writer: BufWriter::with_capacity(BUFFER_BYTES, Box::new(sink)),
            is_terminal: false,
            replacement: None,
        }
    }

    fn file(path: &Path) -> io::Result<Self> {
        if let Some(stream) = open_stream(path) {
            return stream.map(Self::new);
        }
        match File::options().write(true).open(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        // Replace what a link points to, not the link.
        let path = links_from(path).last().unwrap_or_default();
        // The error would name the spool, which means nothing to the user.
        let spool = tempfile::tempfile_in(folder_of(&path)).map_err(|error| error.kind())?;
        Ok(Self { replacement: Some((path, spool.try_clone()?)), ..Self::new(spool) })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn takes_color(&self) -> bool {
        self.is_terminal
            && !terminal_is_dumb()
            && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
    }

    /// Whether what is written is lost unless it is committed.
    pub fn is_replacing(&self) -> bool {
        self.replacement.is_some()
    }

    /// Refuses to send a binary format to a terminal.
    pub fn expect_binary(&self, format: &str) -> Result<(), Failure> {
        if self.is_terminal() {
            return Failure::refused(format!(
                "{format} is not for a terminal; give --output FILE or redirect it"
            ));
        }
        Ok(())
    }

    /// Makes the output final. If this is never called, an existing file stays as it was.
    pub fn commit(mut self) -> io::Result<()> {
        self.writer.flush()?;
        if let Some((path, mut spool)) = self.replacement {
            let create = |draft: &Path| File::create_new(draft);
            let mut draft =
                tempfile::Builder::new().prefix(".crossflip-").make_in(folder_of(&path), create)?;
            if let Ok(existing) = fs::metadata(&path) {
                draft.as_file().set_permissions(existing.permissions())?;
            }
            spool.rewind()?;
            io::copy(&mut spool, draft.as_file_mut())?;
            draft.as_file().sync_all()?;
            draft.persist(path)?;
        }
        Ok(())
    }
}

/// Whether the terminal says that it cannot show colour or move its cursor.
pub fn terminal_is_dumb() -> bool {
    env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// A path, and then each that it links to.
fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    let linked = |link: &PathBuf| fs::read_link(link).ok().map(|target| link.with_file_name("").join(target));
    std::iter::successors(Some(path.to_owned()), linked).take(MOST_LINKS)
}

/// A device, a pipe or a descriptor that is open already, such as `/dev/stderr`. The last may lead to a
/// log, so it is added to and never replaced.
pub fn open_stream(path: &Path) -> Option<io::Result<File>> {
    let names_a_descriptor = |link: PathBuf| {
        fs::canonicalize(folder_of(&link))
            .is_ok_and(|folder| folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
    };
    let is_stream = !fs::metadata(path).ok()?.is_file() || links_from(path).any(names_a_descriptor);
    is_stream.then(|| File::options().append(true).open(path))
}

/// Why a file cannot be written, for a message.
pub fn unwritable(path: &Path, error: &io::Error) -> String {
    match folder_of(path) {
        folder if !folder.exists() => {
            format!("cannot write {}: there is no folder {}", shown(path), shown(folder))
        }
        _ => format!("cannot write {}: {error}", shown(path)),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
