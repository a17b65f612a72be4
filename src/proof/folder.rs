//! A proof's folder. Each process writes only files of its own, and replaces one only when the new
//! content is whole, so no locks are needed and files can be copied in from anywhere.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::record::{Record, Subject, Unfit};
use crate::error::{Error, Result};
use crate::search::{Ledger, Shard};
use crate::words::{quoted, shown};

const EXTENSION: &str = "proof";
/// A file is rewritten at every save, so once it has grown by this many bytes the next is begun.
const FULL_BYTES: usize = 1 << 17;

/// What is kept in mind of a file once its findings are in the ledger.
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
}

impl Folder {
    pub fn new(path: PathBuf, subject: Subject) -> Self {
        Self { path, subject, files: BTreeMap::new(), page: Record::default(), pages: 0 }
    }

    /// Gives the ledger every file that is new or has changed.
    pub fn read(&mut self, ledger: &Ledger) -> Result<()> {
        let listed = fs::read_dir(&self.path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let entries = match listed {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            listed => listed.map_err(|error| self.failure("read", &error))?,
        };
        for path in entries.iter().map(fs::DirEntry::path) {
            let is_record = path.extension().is_some_and(|ending| ending == EXTENSION);
            let Some(file) = fs::metadata(&path).ok().filter(|file| is_record && file.is_file()) else {
                continue;
            };
            let stamp = Some((file.len(), file.modified().ok()));
            if self.files.get(&path).is_none_or(|known| known.stamp.is_some() && known.stamp != stamp) {
                let summary = self.read_file(&path, ledger)?;
                self.files.insert(path, Summary { stamp, ..summary });
            }
        }
        Ok(())
    }

    fn read_file(&self, path: &Path, ledger: &Ledger) -> Result<Summary> {
        let text = fs::read_to_string(path).map_err(|_| Unfit::Damaged);
        match text.and_then(|text| Record::from_text(&text, &self.subject)) {
            Ok(record) => {
                ledger.absorb(&record.findings);
                Ok(Summary::of(&record))
            }
            Err(Unfit::Damaged) => Ok(Summary { is_damaged: true, ..Summary::default() }),
            Err(Unfit::LaterVersion(version)) => Err(Error::State(format!(
                "{} has version {version} of the state, from a later crossflip; upgrade this one",
                shown(path)
            ))),
            Err(Unfit::OtherPuzzle(about)) => {
                let which = match about == self.subject.about() {
                    true => "another puzzle of the same size and rule".into(),
                    false => format!("another puzzle, {}", quoted(&about)),
                };
                Err(Error::State(format!(
                    "{} is about {which}; give each puzzle its own folder",
                    shown(path)
                )))
            }
        }
    }

    /// Saves the ledger's news, and whether the share is done.
    pub fn write(&mut self, ledger: &Ledger, shard: Option<Shard>, finished: bool) -> Result<()> {
        let fresh = ledger.take_fresh();
        let sharer = shard.map_or("all".into(), |shard| format!("{}-of-{}", shard.number(), shard.count()));
        let path = self.path.join(format!("{sharer}.{:016x}.{}.{EXTENSION}", ledger.seed, self.pages));
        let has_written = self.pages > 0 || self.files.contains_key(&path);
        if has_written && fresh.parts.is_empty() && !finished {
            return Ok(());
        }
        self.page.findings.absorb(&fresh);
        (self.page.shard, self.page.finished) = (shard, finished);
        let text = self.page.to_text(&self.subject).map_err(io::Error::from)?;
        replace(&path, &text).map_err(|error| self.failure("write", &error))?;
        self.files.insert(path, Summary::of(&self.page));
        let solutions: usize = self.page.findings.parts.values().map(|entry| entry.presses.len() / 4).sum();
        if text.len() > solutions + FULL_BYTES {
            (self.page, self.pages) = (Record::default(), self.pages + 1);
        }
        Ok(())
    }

    fn failure(&self, verb: &str, error: &io::Error) -> Error {
        Error::State(format!("cannot {verb} the state in {}: {error}", shown(&self.path)))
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
