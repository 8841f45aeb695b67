//! Putting a file in place whole or not at all: it is written beside its target, then renamed.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::workspace::{DRAFT_ENDING, DRAFT_PREFIX, EXPORT_PREFIX, Workspace, is_export};
use crate::{Cancel, Error, Result};

/// In characters, of up to four bytes each.
const LONGEST_NAME: usize = 50;

/// A place where an export may be written. Inside the workspace it has a name that searches skip, and replaces nothing.
#[derive(Debug)]
pub struct ExportTarget {
    path: PathBuf,
}

/// Fails once cancelled, which also stops a library that is in the middle of one long call.
struct Cancellable<'a> {
    file: &'a File,
    cancel: &'a Cancel,
}

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.cancel.check().map_err(io::Error::other)?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// A file name made of `words` that every system accepts.
pub fn suggested_name(words: &str, ending: &str) -> String {
    let words: Vec<_> =
        words.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let words: String = words.join(" ").chars().take(LONGEST_NAME).collect();
    // The prefix also keeps clear of names that Windows reserves, such as `con`.
    format!("{}.{ending}", format!("{EXPORT_PREFIX} {words}").trim_end())
}

impl ExportTarget {
    /// The path that a command names, which is never changed.
    pub fn named(path: &Path, workspace: &Workspace) -> Result<Self> {
        let shown = || path.display().to_string();
        match workspace.holds(folder_of(path)) {
            _ if workspace.holds(path) => Err(Error::WorkspaceFile { path: shown() }),
            true if !is_export(&name_of(path)) => {
                Err(Error::ExportWouldBeSearched { path: shown(), name: prefixed(path) })
            }
            _ => Ok(Self { path: path.into() }),
        }
    }

    /// What the user picked in a save dialog. It gets the ending, and in the workspace the prefix, if it lacks them.
    pub fn picked(picked: &Path, ending: &str, workspace: &Workspace) -> Result<Self> {
        let has_ending = picked.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        let mut path = if has_ending { picked.into() } else { picked.with_added_extension(ending) };
        if workspace.holds(folder_of(&path)) && !path.exists() {
            path.set_file_name(prefixed(&path));
        }
        // The dialog asked before replacing the name as typed, and knows nothing of any other.
        if path != picked && path.exists() {
            return Err(Error::AlreadyExists { path: path.display().to_string() });
        }
        if workspace.holds(&path) {
            return Err(Error::WorkspaceFile { path: path.display().to_string() });
        }
        Ok(Self { path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn name(&self) -> String {
        name_of(&self.path)
    }

    pub fn write_all(&self, bytes: &[u8]) -> Result<()> {
        self.write(&Cancel::default(), |out| out.write_all(bytes).map_err(|error| self.failed(error)))
    }

    pub fn write<T>(&self, cancel: &Cancel, write: impl FnOnce(&mut (dyn Write + Send)) -> Result<T>) -> Result<T> {
        let failed = |error| self.failed(error);
        let earlier = self.earlier_permissions()?;
        let mut builder = tempfile::Builder::new();
        builder.prefix(DRAFT_PREFIX).suffix(DRAFT_ENDING);
        // A temporary file is private by default, but an export is made to be shared like any new file.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let draft = builder.tempfile_in(folder_of(&self.path)).map_err(failed)?;
        earlier.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions)).map_err(failed)?;

        let mut out = BufWriter::with_capacity(256 << 10, Cancellable { file: draft.as_file(), cancel });
        let written = write(&mut out).and_then(|value| {
            out.flush().and_then(|()| draft.as_file().sync_all()).map_err(failed)?;
            Ok(value)
        });
        drop(out);
        cancel.check()?;
        let value = written?;
        draft.persist(&self.path).map_err(|refusal| failed(refusal.error))?;
        Ok(value)
    }

    pub fn failed(&self, error: io::Error) -> Error {
        Error::cannot_write(&self.path, &error)
    }

    /// Refuses an earlier file that cannot be replaced, before any work is done.
    fn earlier_permissions(&self) -> Result<Option<Permissions>> {
        let Ok(earlier) = fs::metadata(&self.path) else { return Ok(None) };
        if !earlier.is_file() {
            return Err(Error::AlreadyExists { path: self.path.display().to_string() });
        }
        // On Unix a rename would get past this.
        if earlier.permissions().readonly() {
            return Err(self.failed(io::ErrorKind::PermissionDenied.into()));
        }
        // On Windows a rename would meet Excel's lock only at the end.
        File::options().write(true).open(&self.path).map_err(|error| self.failed(error))?;
        Ok(Some(earlier.permissions()))
    }
}

/// The file's name, made one that searches skip.
fn prefixed(path: &Path) -> String {
    let name = name_of(&path.with_extension(path.extension().unwrap_or_default().to_ascii_lowercase()));
    if is_export(&name) { name } else { format!("{EXPORT_PREFIX} {name}") }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
