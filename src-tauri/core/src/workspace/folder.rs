//! What one folder of the workspace holds. Searches, listings and path look-ups all see the disk through this.

use std::ffi::{OsStr, OsString};
use std::fs::{self, DirEntry, FileType, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use jiff::civil::Date;

use super::built_in::is_draft;
use super::date::date_in_path;
use super::path::{comparable, name_of, names_along, order_names, order_of_start, shown};
use super::{MEMORY_BENCH, Scopes, SkipReason, Stamp, Workspace, is_export, real_name, unavailable};
use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub path: String,
    pub scopes: Scopes,
    /// The date in its name or its path.
    pub date: Option<Date>,
    /// Why it is never opened.
    pub skip: Option<SkipReason>,
    /// It is a link to a folder, or a folder that could not be read, so it may hide files of any pattern.
    pub(crate) hides_files: bool,
    pub(crate) disk: PathBuf,
}

impl File {
    pub fn name(&self) -> &str {
        name_of(&self.path)
    }

    /// Whether the name ends in `ending`, such as `.json`, in any case.
    pub fn has_ending(&self, ending: &str) -> bool {
        let path = self.path.as_bytes();
        path[path.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending.as_bytes())
    }

    pub(crate) fn error(&self, reason: SkipReason) -> Error {
        Error::Skipped { path: self.path.clone(), reason }
    }

    pub(super) fn unreadable(folder: Folder) -> Self {
        let Folder { path, disk, .. } = folder;
        Self {
            scopes: Scopes::behind(&path),
            path,
            date: None,
            skip: Some(SkipReason::Unreadable),
            hides_files: true,
            disk,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Folder {
    pub path: String,
    pub disk: PathBuf,
    /// Where `memory_bench` really is, when that is elsewhere in the workspace. It is shown once, under its usual name.
    moved: Option<String>,
}

impl Folder {
    /// As `join` gives it, without growing the path a second time.
    fn disk_of(&self, name: &OsStr) -> PathBuf {
        let mut disk = PathBuf::with_capacity(self.disk.as_os_str().len() + 1 + name.len());
        disk.as_mut_os_string().push(&self.disk);
        disk.push(name);
        disk
    }

    pub fn path_of(folder: &str, name: &OsStr) -> String {
        if folder.is_empty() { shown(name).into() } else { [folder, "/", &shown(name)].concat() }
    }
}

#[derive(Debug)]
pub(crate) enum Child {
    File(File),
    Folder(Folder),
}

impl Child {
    pub fn path(&self) -> &str {
        match self {
            Self::File(file) => &file.path,
            Self::Folder(folder) => &folder.path,
        }
    }
}

struct Listed {
    name: OsString,
    kind: FileType,
    entry: DirEntry,
}

impl Listed {
    fn of(entry: DirEntry) -> io::Result<Self> {
        Ok(Self { name: entry.file_name(), kind: entry.file_type()?, entry })
    }
}

impl Workspace {
    pub(crate) fn root_folder(&self) -> Folder {
        let real = |path: &Path| path.canonicalize().ok();
        let moved = real(&self.memory_bench_on_disk()).zip(real(&self.root)).and_then(|(bench, root)| {
            Some(bench.strip_prefix(root).ok()?.iter().map(shown).collect::<Vec<_>>().join("/"))
        });
        Folder { path: String::new(), disk: self.root.clone(), moved }
    }

    pub(crate) fn memory_bench_on_disk(&self) -> PathBuf {
        self.memory_bench.clone().unwrap_or_else(|| self.root.join(MEMORY_BENCH))
    }

    pub(crate) fn excludes(&self, path: &str, is_folder: bool) -> bool {
        self.excludes_named(name_of(path), path, is_folder)
    }

    fn excludes_named(&self, name: &str, path: &str, is_folder: bool) -> bool {
        match is_folder {
            true => self.excluded_folders.fits("", name, path),
            false => is_draft(name) || self.excluded_files.fits("", name, path),
        }
    }

    /// The folder's children that are not excluded, by name. With `stat`, each has its stamp if that can be read.
    pub(crate) fn children(&self, folder: &Folder, stat: bool) -> io::Result<Vec<(Child, Option<Stamp>)>> {
        // Without it every total would be lower, with nothing to show why.
        if let Some(bench) = self.memory_bench.as_ref().filter(|_| folder.path.is_empty()) {
            bench.read_dir().map_err(|error| io::Error::other(unavailable(bench, &error)))?;
        }
        let bench = folder.path.is_empty().then(|| self.memory_bench_on_disk()).filter(|disk| disk.is_dir());
        let scopes = Scopes::of(&folder.path);
        // `config/lab.toml` is private even when `config` itself was opened.
        let is_top = folder.path.is_empty() || folder.path == MEMORY_BENCH;
        let real_name = if is_top { real_name(&folder.disk) } else { name_of(&folder.path).into() };
        let mut children = Vec::new();
        if bench.is_none() || folder.moved.as_deref() != Some("") {
            // An entry gives its metadata through the open folder, which spares the system the way from the root.
            let entries = fs::read_dir(&folder.disk)?.map(|entry| entry.and_then(Listed::of));
            let entries: Vec<_> = entries.collect::<io::Result<_>>()?;
            children.reserve(entries.len() + 1);
            for listed in entries.iter().filter(|listed| bench.is_none() || !is_named_memory_bench(&listed.name)) {
                children.extend(self.child(folder, scopes, &real_name, listed, stat));
            }
        }
        if let Some(disk) = bench {
            let stamp = disk.metadata().ok().map(|metadata| Stamp::of(&metadata));
            children.push((Child::Folder(Folder { path: MEMORY_BENCH.into(), disk, moved: None }), stamp));
        }
        let start = folder.path.len();
        // Children are large, so their numbers are sorted instead, and mostly by a number.
        let names: Vec<&str> = children.iter().map(|(child, _)| &child.path()[start..]).collect();
        let mut order: Vec<(u128, usize)> = names.iter().map(|name| order_of_start(name)).zip(0..).collect();
        order.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| order_names(names[a.1], names[b.1])));
        let mut children: Vec<_> = children.into_iter().map(Some).collect();
        Ok(order.into_iter().filter_map(|(_, number)| children[number].take()).collect())
    }

    fn child(
        &self,
        folder: &Folder,
        scopes: Scopes,
        real_name: &str,
        Listed { name: on_disk, kind, entry }: &Listed,
        stat: bool,
    ) -> Option<(Child, Option<Stamp>)> {
        let path = Folder::path_of(&folder.path, on_disk);
        let name = &path[folder.path.len() + usize::from(!folder.path.is_empty())..];
        // A link to a `memory_bench` that is gone still stands for all of its files.
        let is_folder = kind.is_dir() || (kind.is_symlink() && (path == MEMORY_BENCH || entry.path().is_dir()));
        if self.excludes_named(name, &path, is_folder) || folder.moved.as_ref() == Some(&path) {
            return None;
        }
        // Only its metadata tells a cloud placeholder, which opening would download.
        let metadata = (stat || cfg!(any(windows, target_os = "macos"))).then(|| entry.metadata().ok()).flatten();
        let (stamp, disk) = (metadata.as_ref().filter(|_| stat).map(Stamp::of), folder.disk_of(on_disk));
        if kind.is_dir() {
            return Some((Child::Folder(Folder { path, disk, moved: folder.moved.clone() }), stamp));
        }
        let skip = if kind.is_symlink() {
            Some(SkipReason::Link)
        } else if self.is_private_in(real_name, name, &path) {
            Some(SkipReason::Private)
        } else if is_export(name) {
            Some(SkipReason::OwnExport)
        } else if !kind.is_file() {
            Some(SkipReason::Unreadable)
        } else {
            metadata.as_ref().is_some_and(is_cloud_only).then_some(SkipReason::CloudOnly)
        };
        let (date, scopes) = (date_in_path(&path), if is_folder { Scopes::behind(&path) } else { scopes });
        Some((Child::File(File { path, scopes, date, skip, hides_files: is_folder, disk }), stamp))
    }

    /// The children of a folder that the user named, which makes a failure to read it an error.
    pub(super) fn children_of_named(&self, folder: &Folder, stat: bool) -> Result<Vec<(Child, Option<Stamp>)>> {
        self.children(folder, stat).map_err(|error| match folder.path.is_empty() {
            true => unavailable(&self.root, &error),
            false => Error::Skipped { path: folder.path.clone(), reason: SkipReason::Unreadable },
        })
    }

    /// Follows a typed path name by name, so it reaches nothing that a search would not.
    pub(crate) fn find(&self, typed: &str) -> Result<Child> {
        let not_found = || Error::NotFound { path: typed.into() };
        let mut found = Child::Folder(self.root_folder());
        for name in names_along(typed, &self.root)? {
            let Child::Folder(folder) = found else { return Err(not_found()) };
            let wanted = comparable(name);
            let children = self.children_of_named(&folder, false)?.into_iter().map(|(child, _)| child);
            let namesakes = children.filter(|child| comparable(name_of(child.path())) == wanted);
            found = namesakes.min_by_key(|child| name_of(child.path()) != name).ok_or_else(not_found)?;
        }
        Ok(found)
    }
}

/// Where names have case, `Memory_Bench` is another folder than `memory_bench`.
fn is_named_memory_bench(name: &OsStr) -> bool {
    if cfg!(target_os = "linux") { name == MEMORY_BENCH } else { name.eq_ignore_ascii_case(MEMORY_BENCH) }
}

#[cfg(windows)]
fn is_cloud_only(metadata: &Metadata) -> bool {
    const OFFLINE: u32 = 0x1000;
    const RECALL_ON_OPEN: u32 = 0x4_0000;
    const RECALL_ON_DATA_ACCESS: u32 = 0x40_0000;
    std::os::windows::fs::MetadataExt::file_attributes(metadata) & (OFFLINE | RECALL_ON_OPEN | RECALL_ON_DATA_ACCESS)
        != 0
}

#[cfg(target_os = "macos")]
fn is_cloud_only(metadata: &Metadata) -> bool {
    const SF_DATALESS: u32 = 0x4000_0000;
    std::os::macos::fs::MetadataExt::st_flags(metadata) & SF_DATALESS != 0
}

#[cfg(not(any(windows, target_os = "macos")))]
fn is_cloud_only(_: &Metadata) -> bool {
    false
}
