//! A versioned file of the user's own work. It is replaced whole or not at all, and never when it holds something that
//! would be lost.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

/// What such a file holds: a JSON object, to which the file adds `version`.
pub trait Contents: Clone + Default + Serialize {
    /// The file's name, without its ending.
    const NAME: &'static str;
    /// Raised whenever a field is added or changes meaning, since an older program would drop what it does not know.
    const VERSION: u64;
    /// Each touches only its own part, so that it can be made to whatever another running copy stored last.
    type Change: Clone;

    /// Reads a file of any version. One of a newer version is read as far as it makes sense.
    fn read(version: u64, json: Value) -> serde_json::Result<Self>;
    fn apply(&mut self, change: Self::Change);
}

pub struct SafeFile<C: Contents> {
    folder: PathBuf,
    held: Mutex<Held<C>>,
}

struct Held<C: Contents> {
    /// What the file held when it was last read or written.
    on_disk: C,
    /// Changes that are not in the file yet. They are made again to whatever it holds, until a write succeeds.
    unsaved: Vec<C::Change>,
    set_aside: Option<PathBuf>,
}

/// What the user must be told about the file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(export, rename = "SettingsTrouble")]
pub enum Trouble {
    /// It was damaged, and is now at `path`.
    SetAside {
        path: String,
    },
    /// A newer version wrote it, so it is only read.
    Newer,
    NotSaved {
        detail: String,
    },
}

#[derive(Serialize)]
struct Versioned<'a, C> {
    version: u64,
    #[serde(flatten)]
    contents: &'a C,
}

pub(super) fn file_of<C: Contents>(folder: &Path) -> PathBuf {
    folder.join(C::NAME).with_extension("json")
}

impl<C: Contents> SafeFile<C> {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, held: Mutex::new(Held { on_disk: C::default(), unsaved: Vec::new(), set_aside: None }) }
    }

    /// What it holds now, with what other running copies of the app have stored.
    pub fn read(&self) -> (C, Option<Trouble>) {
        self.update(None)
    }

    /// A change that cannot be written holds until the program ends.
    pub fn change(&self, change: C::Change) -> (C, Option<Trouble>) {
        self.update(Some(change))
    }

    fn update(&self, change: Option<C::Change>) -> (C, Option<Trouble>) {
        let mut held = self.held.lock();
        held.unsaved.extend(change);
        let trouble = self.synchronise(&mut held).unwrap_or_else(|error| {
            tracing::warn!(file = C::NAME, kind = %error.kind(), "a file could not be read or written");
            Some(Trouble::NotSaved { detail: error.to_string() })
        });
        let set_aside = held.set_aside.as_ref().map(|path| Trouble::SetAside { path: path.display().to_string() });
        (held.contents(), trouble.or(set_aside))
    }

    fn synchronise(&self, held: &mut Held<C>) -> io::Result<Option<Trouble>> {
        // A file that cannot be locked, as in a read-only folder, is still read: the settings name the private files.
        let lock = self.lock();
        let bytes = match fs::read(file_of::<C>(&self.folder)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            read => Some(read?),
        };
        if let Some(bytes) = bytes {
            // Notepad may add a byte-order mark.
            let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
            let json: Value = serde_json::from_str(&text).unwrap_or_default();
            match json["version"].as_u64().map(|version| (version, C::read(version, json))) {
                Some((version, contents)) if version > C::VERSION => {
                    held.on_disk = contents.unwrap_or_default();
                    return Ok(Some(Trouble::Newer));
                }
                Some((_, Ok(contents))) if !malformed => held.on_disk = contents,
                _ => {
                    let _lock = lock?;
                    held.set_aside = Some(self.set_aside()?);
                    // What a running app last read is better than the defaults.
                    return self.write(held).map(|()| None);
                }
            }
        }
        if held.unsaved.is_empty() {
            return Ok(None);
        }
        let _lock = lock?;
        self.write(held).map(|()| None)
    }

    fn beside(&self, ending: &str) -> PathBuf {
        self.folder.join(format!("{}.{ending}", C::NAME))
    }

    /// The file itself cannot carry the lock, since each write replaces it.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let file = File::options().create(true).write(true).truncate(false).open(self.beside("lock"))?;
        file.lock()?;
        Ok(file)
    }

    fn set_aside(&self) -> io::Result<PathBuf> {
        let mut number = 1;
        loop {
            let place = self.beside(&format!("damaged-{number}.json"));
            if !place.try_exists()? {
                tracing::warn!(file = C::NAME, "a file is damaged, and is being set aside");
                return fs::rename(file_of::<C>(&self.folder), &place).map(|()| place);
            }
            number += 1;
        }
    }

    fn write(&self, held: &mut Held<C>) -> io::Result<()> {
        let contents = held.contents();
        // Only the holder of the lock writes it, so one name serves, and a write that was cut short leaves no litter.
        let mut draft = File::create(self.beside("draft"))?;
        draft.write_all(&serde_json::to_vec_pretty(&Versioned { version: C::VERSION, contents: &contents })?)?;
        draft.sync_all()?;
        drop(draft);
        fs::rename(self.beside("draft"), file_of::<C>(&self.folder))?;
        held.on_disk = contents;
        held.unsaved.clear();
        Ok(())
    }
}

impl<C: Contents> Held<C> {
    fn contents(&self) -> C {
        let mut contents = self.on_disk.clone();
        for change in &self.unsaved {
            contents.apply(change.clone());
        }
        contents
    }
}
