//! The settings file. It is replaced whole or not at all, and never when it holds something that would be lost.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Change, Settings, VERSION};
use crate::Result;

pub(super) const FILE: &str = "settings.json";
/// The file itself cannot carry the lock, since each write replaces it.
const LOCK: &str = "settings.lock";
/// Only the holder of the lock writes it, so one name serves, and a write that was cut short leaves no litter.
pub(super) const DRAFT: &str = "settings.draft";

pub struct Store {
    folder: PathBuf,
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    /// What the file held when it was last read or written.
    on_disk: Settings,
    /// Changes that are not in the file yet. They are made again to whatever it holds, until a write succeeds.
    unsaved: Vec<Change>,
    set_aside: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, rename = "StoredSettings")]
pub struct Stored {
    pub settings: Settings,
    pub trouble: Option<Trouble>,
}

/// What the user must be told about the settings file.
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

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

impl Store {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, held: Mutex::default() }
    }

    /// The settings as they are now, with what other running copies of the app have stored.
    pub fn read(&self) -> Stored {
        self.update(None)
    }

    /// Fails only if the change is not valid. One that cannot be written holds until the program ends.
    pub fn change(&self, change: Change) -> Result<Stored> {
        change.check()?;
        Ok(self.update(Some(change)))
    }

    fn update(&self, change: Option<Change>) -> Stored {
        let mut held = self.held.lock();
        held.unsaved.extend(change);
        let trouble = self.synchronise(&mut held).unwrap_or_else(|error| {
            tracing::warn!(kind = %error.kind(), "the settings could not be read or written");
            Some(Trouble::NotSaved { detail: error.to_string() })
        });
        let set_aside = held.set_aside.as_ref().map(|path| Trouble::SetAside { path: path.display().to_string() });
        Stored { settings: held.settings(), trouble: trouble.or(set_aside) }
    }

    fn synchronise(&self, held: &mut Held) -> io::Result<Option<Trouble>> {
        // Settings that cannot be locked, as in a read-only folder, are still read: they name the private files.
        let lock = self.lock();
        let bytes = match fs::read(self.folder.join(FILE)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            read => Some(read?),
        };
        if let Some(bytes) = bytes {
            // Notepad may add a byte-order mark.
            let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
            let version = serde_json::from_str(&text).map(|file: Versioned| file.version);
            match (version, serde_json::from_str::<Settings>(&text)) {
                (Ok(version), settings) if version > VERSION => {
                    held.on_disk = settings.unwrap_or_default();
                    return Ok(Some(Trouble::Newer));
                }
                (Ok(_), Ok(settings)) if !malformed => held.on_disk = Settings { version: VERSION, ..settings },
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

    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let file = File::options().create(true).write(true).truncate(false).open(self.folder.join(LOCK))?;
        file.lock()?;
        Ok(file)
    }

    fn set_aside(&self) -> io::Result<PathBuf> {
        let mut number = 1;
        loop {
            let place = self.folder.join(format!("settings.damaged-{number}.json"));
            if !place.try_exists()? {
                tracing::warn!("the settings file is damaged, and is being set aside");
                return fs::rename(self.folder.join(FILE), &place).map(|()| place);
            }
            number += 1;
        }
    }

    fn write(&self, held: &mut Held) -> io::Result<()> {
        let settings = held.settings();
        let mut draft = File::create(self.folder.join(DRAFT))?;
        draft.write_all(&serde_json::to_vec_pretty(&settings)?)?;
        draft.sync_all()?;
        drop(draft);
        fs::rename(self.folder.join(DRAFT), self.folder.join(FILE))?;
        held.on_disk = settings;
        held.unsaved.clear();
        Ok(())
    }
}

impl Held {
    fn settings(&self) -> Settings {
        let mut settings = self.on_disk.clone();
        for change in &self.unsaved {
            change.clone().apply(&mut settings);
        }
        settings
    }
}
