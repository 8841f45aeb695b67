//! A workspace as it lies on disk: which files belong to it, and how they become text. It is only ever read.

mod buffer;
mod built_in;
mod coverage;
mod date;
mod entries;
mod folder;
mod listing;
mod opener;
mod path;
mod patterns;
mod rules;
mod scope;
mod source;
mod stamp;
mod stream;
mod walk;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

pub(crate) use buffer::Buffer;
pub(crate) use built_in::{DRAFT_ENDING, DRAFT_PREFIX, EXPORT_PREFIX, is_export};
pub use coverage::Coverage;
pub use folder::File;
pub(crate) use folder::{Child, Folder};
pub use listing::{Browse, Entry, ListSort};
pub(crate) use opener::Opener;
pub(crate) use path::{is_within, name_of, order};
pub(crate) use patterns::Patterns;
pub use rules::{Edits, List, Rules};
pub use scope::{Scope, Scopes};
pub(crate) use source::{HEAD_BYTES, LARGEST_FILE, PIECE_BYTES, Source, encoding_of_head, read_at};
pub(crate) use stamp::Stamp;
pub(crate) use stream::TextStream;
pub(crate) use walk::Catalog;

use self::built_in::{BuiltIn, KEY_FILES};
use self::entries::Mount;
use self::rules::RuleSet;
pub use crate::skip::{SkipReason, Skipped};
use crate::{Error, Result};

/// The encodings to offer for a file that did not decode.
pub const ENCODINGS: &[&str] =
    &["GB18030", "Big5", "Shift_JIS", "EUC-KR", "UTF-16LE", "UTF-16BE", "windows-1252", "UTF-8"];

const MEMORY_BENCH: &str = "memory_bench";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// Where `memory_bench` is, if not in the workspace's root.
    pub memory_bench: Option<PathBuf>,
    pub rules: Rules,
    /// The encodings that the user picked, by path.
    pub encodings: BTreeMap<String, String>,
    /// That of the files that have none picked, if not UTF-8.
    pub encoding: Option<String>,
    /// The built-in key files are private, whatever the rules say.
    pub guards_keys: bool,
}

#[derive(Debug)]
pub struct Workspace {
    root: PathBuf,
    memory_bench: Option<PathBuf>,
    rules: Rules,
    excluded_folders: RuleSet,
    excluded_files: RuleSet,
    private: RuleSet,
    key_files: BuiltIn,
    guards_keys: bool,
    /// Some key files may be searched, because the user has said so.
    pub(crate) opens_keys: bool,
    encoding: &'static Encoding,
    encodings: HashMap<String, &'static Encoding>,
}

impl Workspace {
    /// A `folder` that is itself a `memory_bench` becomes a workspace that holds only that.
    pub fn open(folder: &Path, options: Options) -> Result<Self> {
        let existing = |folder: &Path| {
            let absolute = std::path::absolute(folder).and_then(|path| path.read_dir().map(|_| path));
            absolute.map_err(|error| unavailable(folder, &error))
        };
        let root = existing(folder)?;
        // A copy such as `memory_bench (1)` is known by what it holds.
        let name = root.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_copy =
            name.starts_with(MEMORY_BENCH) && ["data/source", "server"].iter().any(|own| root.join(own).is_dir());
        let memory_bench = match options.memory_bench {
            Some(place) => Some(existing(&place)?),
            None => ((name == MEMORY_BENCH || is_copy) && !root.join(MEMORY_BENCH).exists()).then(|| root.clone()),
        };
        let encodings = options.encodings.into_iter().map(|(path, label)| Ok((path, encoding_named(&label)?)));
        let (rules, mounts) = (options.rules, mounts(&root, memory_bench.as_deref()));
        let matcher = |list| RuleSet::new(list, rules.kept(list), &rules.of(list).added, &mounts);
        // A list that takes nothing away already holds the key files.
        let is_loosened =
            !rules.private.removed.is_empty() || rules.private.added.iter().any(|entry| entry.contains('!'));
        Ok(Self {
            excluded_folders: matcher(List::ExcludedFolders)?,
            excluded_files: matcher(List::ExcludedFiles)?,
            private: matcher(List::Private)?,
            key_files: BuiltIn::new(KEY_FILES.iter().copied()),
            guards_keys: options.guards_keys && is_loosened,
            opens_keys: !options.guards_keys && is_loosened,
            encoding: options.encoding.as_deref().map_or(Ok(encoding_rs::UTF_8), encoding_named)?,
            encodings: encodings.collect::<Result<_>>()?,
            root,
            memory_bench,
            rules,
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where a file or folder of the workspace is on disk.
    pub fn locate(&self, path: &str) -> Result<PathBuf> {
        Ok(match self.find(path)? {
            Child::File(file) => file.disk,
            Child::Folder(folder) => folder.disk,
        })
    }

    /// Whether an existing file lies in the workspace, excluded or not.
    pub(crate) fn holds(&self, disk: &Path) -> bool {
        let folders = [self.root.clone(), self.memory_bench_on_disk()].map(|folder| folder.canonicalize());
        disk.canonicalize().is_ok_and(|disk| folders.iter().flatten().any(|folder| disk.starts_with(folder)))
    }

    /// Whether the file is one of those that are known to hold keys, even if the user has taken it off the private list.
    pub fn is_key_file(&self, path: &str) -> bool {
        match path.rsplit_once('/') {
            Some((folder, name)) => self.key_files.fits_a_copy(folder, name),
            None => self.key_files.fits_a_copy(&real_name(&self.root), path),
        }
    }

    /// Whether a file at this path is private, or would be if it were there.
    pub(crate) fn is_private(&self, path: &str) -> bool {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let folder = if folder.is_empty() { real_name(&self.root) } else { name_of(folder).into() };
        self.is_private_in(&folder, name, path)
    }

    /// `folder` is the name that the path's folder has on disk.
    fn is_private_in(&self, folder: &str, name: &str, path: &str) -> bool {
        self.private.fits(folder, name, path) || (self.guards_keys && self.key_files.fits_a_copy(folder, name))
    }

    pub(crate) fn encoding_of(&self, file: &File) -> &'static Encoding {
        self.encodings.get(&file.path).copied().unwrap_or(self.encoding)
    }
}

fn mounts(root: &Path, memory_bench: Option<&Path>) -> Vec<Mount> {
    let usual = root.join(MEMORY_BENCH);
    Mount::all(root, "").chain(Mount::all(memory_bench.unwrap_or(&usual), "memory_bench/")).collect()
}

fn real_name(folder: &Path) -> String {
    let real = folder.canonicalize().unwrap_or_else(|_| folder.into());
    path::shown(real.file_name().unwrap_or_default()).into()
}

pub(crate) fn encoding_named(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| Error::UnknownEncoding { label: label.into() })
}

/// The error may already name another folder, without which `folder` is not whole.
fn unavailable(folder: &Path, error: &std::io::Error) -> Error {
    let named = error.get_ref().and_then(|cause| cause.downcast_ref().cloned());
    named.unwrap_or_else(|| Error::WorkspaceUnavailable {
        path: folder.display().to_string(),
        detail: error.to_string(),
    })
}
