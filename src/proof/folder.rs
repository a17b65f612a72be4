//! A proof's folder. Each process writes only files of its own, and replaces one only when the new
//! content is whole, so no locks are needed and files can be copied in from anywhere.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::record::{Record, Subject, Unfit};
use crate::error::{Cause, Error, Result};
use crate::search::{Journal, Shard};
use crate::text::words::{quoted, shown};

const EXTENSION: &str = "proof";
/// A file is rewritten at every save, so once it has grown by this many bytes the next is begun.
const FULL_BYTES: usize = 1 << 17;

/// What is kept in mind of a file once its findings are in the journal.
#[derive(Default)]
struct Summary {
    /// Its length and time when it was read. `None` for this process's own.
    stamp: Option<(u64, Option<SystemTime>)>,
    is_damaged: bool,
    shard: Option<Shard>,
    finished: bool,
    seconds: f64,
}

impl Summary {
    fn of(record: &Record) -> Self {
        let &Record { shard, finished, ref findings } = record;
        Self { shard, finished, seconds: findings.seconds, ..Self::default() }
    }
}

pub(super) struct Folder {
    path: PathBuf,
    subject: Subject,
    files: BTreeMap<PathBuf, Summary>,
    /// What this process's latest file holds, and how many came before it.
    page: Record,
    pages: usize,
    /// Whether the page holds something that its file does not.
    is_unsaved: bool,
}

impl Folder {
    pub fn new(path: PathBuf, subject: Subject) -> Self {
        Self { path, subject, files: BTreeMap::new(), page: Record::default(), pages: 0, is_unsaved: true }
    }

    /// Gives the journal every file that is new or has changed. One that cannot be read is tried again next
    /// time, and does not hold up the others.
    pub fn read(&mut self, journal: &Journal) -> Result<()> {
        let listed = fs::read_dir(&self.path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let entries = unless_missing(listed).map_err(|error| failure("read", &self.path, &error))?;
        let paths = entries.iter().flatten().map(fs::DirEntry::path);
        let records = paths.filter(|path| path.extension().is_some_and(|ending| ending == EXTENSION));
        records.map(|path| self.read_file(path, journal)).fold(Ok(()), Result::and)
    }

    fn read_file(&mut self, path: PathBuf, journal: &Journal) -> Result<()> {
        let unreadable = |error| failure("read", &path, &error);
        let Some(file) = unless_missing(fs::metadata(&path)).map_err(unreadable)? else { return Ok(()) };
        let stamp = Some((file.len(), file.modified().ok()));
        let is_known =
            self.files.get(&path).is_some_and(|known| known.stamp.is_none() || known.stamp == stamp);
        if is_known || !file.is_file() {
            return Ok(());
        }
        let Some(bytes) = unless_missing(fs::read(&path)).map_err(unreadable)? else { return Ok(()) };
        let refusal = |cause, problem: &str| Err(Error::state(cause, format!("{} {problem}", shown(&path))));
        let summary = match Record::from_bytes(&bytes, &self.subject) {
            Ok(record) => {
                journal.absorb(&record.findings);
                Summary::of(&record)
            }
            Err(Unfit::Damaged) => Summary { is_damaged: true, ..Summary::default() },
            Err(Unfit::Malformed) => {
                return refusal(
                    Cause::Malformed,
                    "is whole, but no record of a proof; move it out of the folder",
                );
            }
            Err(Unfit::LaterVersion(version)) => {
                let problem =
                    format!("has version {version} of the state, from a later crossflip; upgrade this one");
                return refusal(Cause::LaterVersion, &problem);
            }
            Err(Unfit::OtherPuzzle(about)) => {
                let which = match about == self.subject.about {
                    true => "another puzzle of the same size and rule".into(),
                    false => format!("another puzzle, {}", quoted(&about)),
                };
                return refusal(
                    Cause::OtherPuzzle,
                    &format!("is about {which}; give each puzzle its own folder"),
                );
            }
        };
        self.files.insert(path, Summary { stamp, ..summary });
        Ok(())
    }

    /// Refuses a folder with nothing to gather, which is most likely the wrong one.
    pub fn expect_records(&self) -> Result<()> {
        let problem = match self.files.is_empty() {
            false => return Ok(()),
            true if self.path.exists() => format!("{} has no .{EXTENSION} files", shown(&self.path)),
            true => format!("there is no folder {}", shown(&self.path)),
        };
        Err(Error::state(Cause::NoState, format!("{problem}, so there is nothing to gather")))
    }

    /// Saves the journal's news, and whether the share is done. After a failure, the next call saves them.
    pub fn write(&mut self, journal: &Journal, shard: Option<Shard>, finished: bool) -> Result<()> {
        let fresh = journal.take_fresh();
        self.is_unsaved |= finished || !fresh.parts.is_empty();
        if !self.is_unsaved {
            return Ok(());
        }
        self.page.findings.absorb(&fresh);
        (self.page.shard, self.page.finished) = (shard, finished);
        let sharer = shard.map_or("all".into(), |shard| format!("{}-of-{}", shard.number(), shard.count()));
        let path = self.path.join(format!("{sharer}.{:016x}.{}.{EXTENSION}", journal.seed, self.pages));
        let text = self.page.to_text(&self.subject).map_err(io::Error::from)?;
        replace(&path, &text).map_err(|error| failure("write", &self.path, &error))?;
        self.is_unsaved = false;
        self.files.insert(path, Summary::of(&self.page));
        let solutions: usize = self.page.findings.parts.values().map(|entry| entry.presses.len() / 4).sum();
        if text.len() > solutions + FULL_BYTES {
            (self.page, self.pages) = (Record::default(), self.pages + 1);
        }
        Ok(())
    }

    pub fn damaged(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().filter(|(_, file)| file.is_damaged).map(|(path, _)| path.as_path())
    }

    /// What all the finished tasks took.
    pub fn seconds(&self) -> f64 {
        self.files.values().map(|file| file.seconds).sum()
    }

    /// Every shard that has left a file, and whether it finished.
    pub fn shards(&self) -> BTreeMap<Shard, bool> {
        let mut shards = BTreeMap::new();
        for (shard, file) in self.files.values().filter_map(|file| Some((file.shard?, file))) {
            *shards.entry(shard).or_default() |= file.finished;
        }
        shards
    }
}

/// A folder that is not there yet holds nothing, and a file may go between its listing and its reading.
fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

fn failure(verb: &str, path: &Path, error: &io::Error) -> Error {
    Error::state(Cause::Io(error.kind()), format!("cannot {verb} the state in {}: {error}", shown(path)))
}

/// After a kill, a crash or a full disk, the file is either as it was or whole.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let draft = path.with_extension("draft");
    let written = File::create(&draft).and_then(|mut file| {
        file.write_all(text.as_bytes())?;
        file.sync_data()
    });
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| _ = fs::remove_file(&draft))
}
