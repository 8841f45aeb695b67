//! Which files are left out, and which are private: the built-in entries of three lists, and the user's own.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::built_in::{BuiltIn, EXCLUDED_FILES, EXCLUDED_FOLDERS, KEY_FILES};
use super::entries::{Entries, Mount};
use super::path::comparable;
use crate::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, rename = "RuleList")]
pub enum List {
    ExcludedFolders,
    ExcludedFiles,
    /// Files that are listed, and never opened.
    Private,
}

/// Only what the user changed is kept, so that the built-in entries of a later version reach everyone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct Rules {
    pub excluded_folders: Edits,
    pub excluded_files: Edits,
    pub private: Edits,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export, rename = "RuleEdits")]
pub struct Edits {
    /// One that begins with `!` is an exception to the others in its list.
    pub added: Vec<String>,
    /// Built-in entries.
    pub removed: Vec<String>,
}

impl List {
    pub const ALL: [Self; 3] = [Self::ExcludedFolders, Self::ExcludedFiles, Self::Private];

    pub fn built_in(self) -> &'static [&'static str] {
        match self {
            Self::ExcludedFolders => EXCLUDED_FOLDERS,
            Self::ExcludedFiles => EXCLUDED_FILES,
            Self::Private => KEY_FILES,
        }
    }
}

impl Rules {
    pub fn of(&self, list: List) -> &Edits {
        match list {
            List::ExcludedFolders => &self.excluded_folders,
            List::ExcludedFiles => &self.excluded_files,
            List::Private => &self.private,
        }
    }

    pub fn of_mut(&mut self, list: List) -> &mut Edits {
        match list {
            List::ExcludedFolders => &mut self.excluded_folders,
            List::ExcludedFiles => &mut self.excluded_files,
            List::Private => &mut self.private,
        }
    }

    /// Puts an entry in a list, or takes it out.
    pub fn set(&mut self, list: List, entry: &str, listed: bool) {
        let (edits, entry) = (self.of_mut(list), entry.trim());
        let is_built_in = list.built_in().contains(&entry);
        let (own, wanted) = if is_built_in { (&mut edits.removed, !listed) } else { (&mut edits.added, listed) };
        if !wanted {
            own.retain(|other| other != entry);
        } else if !entry.is_empty() && !own.iter().any(|other| other == entry) {
            own.push(entry.into());
        }
    }

    /// The built-in entries that the user has left in a list.
    pub(super) fn kept(&self, list: List) -> impl Iterator<Item = &'static str> {
        list.built_in().iter().copied().filter(move |entry| !self.of(list).removed.iter().any(|other| other == entry))
    }
}

/// One list, ready to match.
#[derive(Debug)]
pub(super) struct RuleSet {
    list: List,
    built_in: BuiltIn,
    own: Entries,
}

impl RuleSet {
    pub fn new(
        list: List,
        built_in: impl Iterator<Item = &'static str>,
        own: &[String],
        mounts: &[Mount],
    ) -> Result<Self> {
        Ok(Self { list, built_in: BuiltIn::new(built_in), own: Entries::new(own, mounts, list == List::Private)? })
    }

    /// `folder` ends in the name that the path's folder has on disk, which for the root is not in the path.
    pub fn fits(&self, folder: &str, name: &str, path: &str) -> bool {
        let is_built_in = match self.list {
            List::Private => self.built_in.fits_a_copy(folder, name),
            _ => self.built_in.fits(folder, name),
        };
        if self.own.is_empty() {
            return is_built_in;
        }
        let path = comparable(path);
        (is_built_in || self.own.wanted.is_match(&*path)) && !self.own.exceptions.is_match(&*path)
    }
}
