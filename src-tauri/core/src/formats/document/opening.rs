//! Which files may be handed to the program that made them. The system would run a script, so only documents are.

use std::path::PathBuf;

use crate::formats::{FORMATS, Format};
use crate::skip::SkipReason;
use crate::workspace::{Child, Workspace};
use crate::{Error, Result};

/// In lower case, such as `.docx`.
pub fn document_endings() -> Vec<&'static str> {
    FORMATS.iter().filter(|format| format.is_document).flat_map(|format| format.endings).copied().collect()
}

/// Where a document is on the disk. A link is refused, since it may lead to anything.
pub fn locate_document(workspace: &Workspace, path: &str) -> Result<PathBuf> {
    match workspace.find(path)? {
        Child::File(file) if file.skip == Some(SkipReason::Link) => {
            Err(Error::Skipped { path: file.path, reason: SkipReason::Link })
        }
        Child::File(file) if Format::of(&file).is_document => Ok(file.disk),
        _ => Err(Error::InvalidArgument { detail: path.into() }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_documents_are_handed_to_other_programs() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["稿.DOCX", "run.bat", "a.pdf.exe"] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        std::fs::create_dir(folder.path().join("folder.pdf")).unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink("run.bat", folder.path().join("link.pdf")).unwrap();
        let workspace = Workspace::open(folder.path(), Default::default()).unwrap();
        assert!(locate_document(&workspace, "稿.DOCX").unwrap().ends_with("稿.DOCX"));
        for path in ["run.bat", "a.pdf.exe", "folder.pdf", "link.pdf", "../a.pdf"] {
            assert!(locate_document(&workspace, path).is_err(), "{path}");
        }
    }
}
