//! A workspace as it lies on disk: which files belong to it, and how they become text. It is only ever read.

mod date;
mod folder;
mod listing;
mod opener;
mod path;
mod patterns;
mod rules;
mod scope;
mod source;
mod stream;
mod tidy;
mod walk;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use serde::Serialize;
use ts_rs::TS;

pub use folder::File;
pub(crate) use folder::{Child, Folder};
pub use listing::{Browse, Entry, ListSort};
pub(crate) use opener::Opener;
pub(crate) use path::{is_within, name_of, order};
pub(crate) use patterns::Patterns;
pub use rules::Rules;
pub use scope::{Scope, Scopes};
pub(crate) use source::{Format, PIECE_BYTES, Piece, Source, Stamp};
pub(crate) use stream::TextStream;
pub(crate) use walk::Catalog;

pub use crate::skip::{SkipReason, Skipped};
use crate::{Error, Result};

/// The encodings to offer for a file that did not decode.
pub const ENCODINGS: &[&str] =
    &["GB18030", "Big5", "Shift_JIS", "EUC-KR", "UTF-16LE", "UTF-16BE", "windows-1252", "UTF-8"];

const MEMORY_BENCH: &str = "memory_bench";
const PREVIEW_CHARACTERS: usize = 2000;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Where `memory_bench` is, if not in the workspace's root.
    pub memory_bench: Option<PathBuf>,
    pub rules: Rules,
    /// The encodings that the user picked, by path.
    pub encodings: BTreeMap<String, String>,
}

#[derive(Debug)]
pub struct Workspace {
    root: PathBuf,
    memory_bench: Option<PathBuf>,
    rules: rules::Compiled,
    encodings: HashMap<String, &'static Encoding>,
}

/// The start of a file, as one encoding reads it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Preview {
    pub text: String,
    /// Everything that was read decoded.
    pub clean: bool,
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
        let encodings = options.encodings.into_iter().map(|(path, label)| Ok((path, encoding(&label)?)));
        Ok(Self { root, memory_bench, rules: options.rules.compile()?, encodings: encodings.collect::<Result<_>>()? })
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

    pub fn preview(&self, path: &str, label: &str) -> Result<Preview> {
        let Child::File(file) = self.find(path)? else { return Err(Error::NotFound { path: path.into() }) };
        let source = Source::open(&file).map_err(|reason| file.error(reason))?;
        let mut buffer = Vec::new();
        match source.first_piece(encoding(label)?, PIECE_BYTES, &mut buffer) {
            Ok((_, piece)) => {
                Ok(Preview { text: piece.text.chars().take(PREVIEW_CHARACTERS).collect(), clean: piece.clean })
            }
            Err(SkipReason::Binary) => Ok(Preview { text: String::new(), clean: false }),
            Err(reason) => Err(file.error(reason)),
        }
    }

    pub(crate) fn encoding_of(&self, file: &File) -> &'static Encoding {
        self.encodings.get(&file.path).copied().unwrap_or(encoding_rs::UTF_8)
    }
}

fn encoding(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| Error::UnknownEncoding { label: label.into() })
}

fn unavailable(folder: &Path, error: &std::io::Error) -> Error {
    Error::WorkspaceUnavailable { path: folder.display().to_string(), detail: error.to_string() }
}
