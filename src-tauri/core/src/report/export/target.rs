//! Putting a file in place whole or not at all: it is written beside its target, then renamed.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::workspace::Workspace;
use crate::{Cancel, Error, Result};

/// In characters, of up to four bytes each.
const LONGEST_NAME: usize = 50;

/// Which earlier file may be replaced.
#[derive(Clone, Copy)]
pub enum Overwrite<'a> {
    /// Any that is not one of this workspace's files.
    Outside(&'a Workspace),
    Never,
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
    format!("{}.{ending}", format!("Lab Search {words}").trim_end())
}

pub fn write_file(target: &Path, overwrite: Overwrite, bytes: &[u8]) -> Result<()> {
    replace(target, overwrite, &Cancel::default(), |out| {
        out.write_all(bytes).map_err(|error| cannot_write(target, error))
    })
}

pub(super) fn replace<T>(
    target: &Path,
    overwrite: Overwrite,
    cancel: &Cancel,
    write: impl FnOnce(&mut (dyn Write + Send)) -> Result<T>,
) -> Result<T> {
    let failed = |error| cannot_write(target, error);
    let earlier = earlier_permissions(target, overwrite)?;
    let mut builder = tempfile::Builder::new();
    builder.prefix(".labsearch-").suffix(".tmp");
    // A temporary file is private by default, but an export is made to be shared like any new file.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let draft = builder.tempfile_in(folder(target)).map_err(failed)?;
    earlier.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions)).map_err(failed)?;

    let mut out = BufWriter::with_capacity(256 << 10, Cancellable { file: draft.as_file(), cancel });
    let written = write(&mut out).and_then(|value| {
        out.flush().and_then(|()| draft.as_file().sync_all()).map_err(failed)?;
        Ok(value)
    });
    drop(out);
    cancel.check()?;
    let value = written?;
    draft.persist(target).map_err(|refusal| failed(refusal.error))?;
    Ok(value)
}

/// Refuses an earlier file that may not or cannot be replaced, before any work is done.
fn earlier_permissions(target: &Path, overwrite: Overwrite) -> Result<Option<Permissions>> {
    let Ok(earlier) = fs::metadata(target) else { return Ok(None) };
    let path = target.display().to_string();
    match overwrite {
        _ if !earlier.is_file() => Err(Error::AlreadyExists { path }),
        Overwrite::Never => Err(Error::AlreadyExists { path }),
        Overwrite::Outside(workspace) if workspace.holds(target) => Err(Error::WorkspaceFile { path }),
        // On Unix a rename would get past this.
        _ if earlier.permissions().readonly() => Err(cannot_write(target, io::ErrorKind::PermissionDenied.into())),
        _ => {
            // On Windows a rename would meet Excel's lock only at the end.
            File::options().write(true).open(target).map_err(|error| cannot_write(target, error))?;
            Ok(Some(earlier.permissions()))
        }
    }
}

pub(super) fn folder(target: &Path) -> &Path {
    target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(super) fn cannot_write(target: &Path, error: io::Error) -> Error {
    Error::CannotWrite { path: target.display().to_string(), detail: error.to_string() }
}
