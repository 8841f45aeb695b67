//! Lists of files and folders, read from the disk as it is now.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::path::comparable;
use super::scope::fits;
use super::walk::MOST_FILES;
use super::{Child, Folder, Patterns, Scope, SkipReason, Stamp, Workspace, name_of, order};
use crate::text::fold;
use crate::{Cancel, Error, Result};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Entry {
    pub path: String,
    pub name: String,
    pub is_folder: bool,
    pub size: u64,
    /// Milliseconds since 1970.
    pub modified: Option<i64>,
    /// The date in its name.
    pub date: Option<String>,
    pub skip: Option<SkipReason>,
}

/// What the file list shows.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct Browse {
    pub scope: Scope,
    /// Without one, the contents of all the scope's folders.
    pub folder: Option<String>,
    /// A flat list of the files at any depth, without folders.
    pub recursive: bool,
    /// Only files and folders whose name holds this, at any depth.
    pub name_filter: String,
    pub file_pattern: String,
    pub sort: ListSort,
}

/// Folders always come first, by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum ListSort {
    #[default]
    Name,
    Newest,
    Oldest,
    Largest,
}

impl Entry {
    fn new(child: &Child, stamp: Option<Stamp>) -> Self {
        let file = if let Child::File(file) = child { Some(file) } else { None };
        Self {
            path: child.path().into(),
            name: name_of(child.path()).into(),
            is_folder: file.is_none(),
            size: file.and(stamp).map_or(0, |stamp| stamp.size),
            modified: stamp.filter(|stamp| stamp.modified > 0).map(|stamp| stamp.modified / 1_000_000),
            date: file.and_then(|file| file.date).map(|date| date.to_string()),
            skip: file.and_then(|file| file.skip),
        }
    }
}

impl Workspace {
    /// The contents of the folder at `path`, or of the folder that holds the file at `path`.
    pub fn list(&self, path: &str, recursive: bool, cancel: &Cancel) -> Result<Vec<Entry>> {
        match self.find(path)? {
            Child::Folder(folder) => self.entries(vec![folder], Vec::new(), recursive, cancel),
            Child::File(file) if file.hides_files => Err(file.error(file.skip.unwrap_or(SkipReason::Unreadable))),
            Child::File(file) => {
                self.list(file.path.rsplit_once('/').map_or("", |(folder, _)| folder), recursive, cancel)
            }
        }
    }

    /// The contents of all the scope's folders.
    pub fn list_scope(&self, scope: Scope, recursive: bool, cancel: &Cancel) -> Result<Vec<Entry>> {
        let (mut folders, mut unread) = (Vec::new(), Vec::new());
        for place in scope.places() {
            let mut reached = vec![self.root_folder()];
            for wanted in place.split_terminator('/') {
                for folder in std::mem::take(&mut reached) {
                    for (child, _) in self.children_of_named(&folder, false)? {
                        match child {
                            _ if !fits(wanted, name_of(child.path())) => {}
                            Child::Folder(folder) => reached.push(folder),
                            Child::File(ref file) => unread.extend(file.hides_files.then(|| Entry::new(&child, None))),
                        }
                    }
                }
            }
            folders.append(&mut reached);
        }
        if folders.is_empty() && unread.is_empty() {
            return Err(scope.missing());
        }
        self.entries(folders, unread, recursive, cancel)
    }

    pub fn browse(&self, browse: &Browse, cancel: &Cancel) -> Result<Vec<Entry>> {
        let folded = |text: &str| comparable(text).chars().map(fold).collect::<String>();
        let filter = folded(browse.name_filter.trim());
        let flat = browse.recursive || !filter.is_empty();
        let pattern = Patterns::typed(&browse.file_pattern)?;
        let mut entries = match &browse.folder {
            Some(folder) => self.list(folder, flat, cancel)?,
            None => self.list_scope(browse.scope, flat, cancel)?,
        };
        entries.retain(|entry| {
            let is_wanted = match entry.is_folder {
                true => !flat || !filter.is_empty(),
                false => pattern.as_ref().is_none_or(|pattern| pattern.fits(&entry.path)),
            };
            is_wanted && (filter.is_empty() || folded(&entry.name).contains(&filter))
        });
        let folders = entries.partition_point(|entry| entry.is_folder);
        let files = &mut entries[folders..];
        // Copying resets modification times, so the date in a name comes before them.
        let age = |entry: &Entry| (entry.date.clone(), entry.modified);
        match browse.sort {
            ListSort::Name if flat => {}
            // A scope may gather several folders, whose files are then one list.
            ListSort::Name => files.sort_by(|a, b| order(&a.name, &b.name)),
            ListSort::Newest => files.sort_by_cached_key(|entry| Reverse(age(entry))),
            ListSort::Oldest => files.sort_by_cached_key(|entry| (entry.date.is_none(), age(entry))),
            ListSort::Largest => files.sort_by_key(|entry| Reverse(entry.size)),
        }
        Ok(entries)
    }

    /// `entries` with the contents of the `named` folders, in order.
    fn entries(
        &self,
        named: Vec<Folder>,
        mut entries: Vec<Entry>,
        recursive: bool,
        cancel: &Cancel,
    ) -> Result<Vec<Entry>> {
        let mut waiting: Vec<_> = named.into_iter().map(|folder| (folder, None::<usize>)).collect();
        let mut files = 0;
        while let Some((folder, listed_at)) = waiting.pop() {
            cancel.check()?;
            let children = match (self.children_of_named(&folder, true), listed_at) {
                (Err(_), Some(at)) => {
                    entries[at].skip = Some(SkipReason::Unreadable);
                    continue;
                }
                (children, _) => children?,
            };
            for (child, stamp) in children {
                entries.push(Entry::new(&child, stamp));
                match child {
                    Child::Folder(folder) if recursive => waiting.push((folder, Some(entries.len() - 1))),
                    Child::Folder(_) => {}
                    Child::File(_) => files += 1,
                }
            }
            if files > MOST_FILES {
                return Err(Error::TooManyFiles { limit: MOST_FILES });
            }
        }
        entries.sort_by(|a, b| b.is_folder.cmp(&a.is_folder).then_with(|| order(&a.path, &b.path)));
        // One of a scope's folders may lie inside another.
        entries.dedup_by(|a, b| a.path == b.path);
        Ok(entries)
    }
}
