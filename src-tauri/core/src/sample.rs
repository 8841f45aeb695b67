//! An invented workspace, carried inside the program so that a new user has something to search.

use std::path::{Path, PathBuf};
use std::{fs, io};

use include_dir::{Dir, include_dir};

use crate::{Error, Result};

static SAMPLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/sample");

/// The window shows a workspace by its folder's name, in either language.
const NAME: &str = "示例 Sample";

/// Writes the sample into a folder of its own under `folder`, and gives that workspace's root.
///
/// Only files that are missing or differ are written, and none is removed.
pub fn install(folder: &Path) -> Result<PathBuf> {
    let root = folder.join(NAME);
    match write(&SAMPLE, &root) {
        Ok(()) => Ok(root),
        Err(error) => Err(Error::cannot_write(&root, &error)),
    }
}

fn write(folder: &Dir, root: &Path) -> io::Result<()> {
    fs::create_dir_all(root.join(folder.path()))?;
    for file in folder.files() {
        let path = root.join(file.path());
        if !fs::read(&path).is_ok_and(|bytes| bytes == file.contents()) {
            fs::write(path, file.contents())?;
        }
    }
    folder.dirs().try_for_each(|inner| write(inner, root))
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    const DIARY: &str = "memory/diary/2026-03-04.md";

    #[test]
    fn the_sample_says_that_it_is_invented() {
        let folder = tempfile::tempdir().unwrap();
        let readme = fs::read_to_string(install(folder.path()).unwrap().join("README.md")).unwrap();
        assert!(readme.contains("虚构") && readme.contains("invented"));
    }

    #[test]
    fn a_current_file_is_left_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let diary = install(folder.path()).unwrap().join(DIARY);
        let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
        fs::File::options().write(true).open(&diary).unwrap().set_modified(long_ago).unwrap();
        install(folder.path()).unwrap();
        assert_eq!(fs::metadata(diary).unwrap().modified().unwrap(), long_ago);
    }

    #[test]
    fn damage_is_mended_and_the_users_own_files_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let root = install(folder.path()).unwrap();
        fs::write(root.join(DIARY), "").unwrap();
        fs::remove_dir_all(root.join("prompts")).unwrap();
        fs::write(root.join("mine.md"), "我的笔记").unwrap();
        install(folder.path()).unwrap();
        assert!(fs::read_to_string(root.join(DIARY)).unwrap().contains("好焦虑"));
        assert!(root.join("prompts/characters/qinghe.md").exists());
        assert_eq!(fs::read_to_string(root.join("mine.md")).unwrap(), "我的笔记");
    }

    #[test]
    fn a_folder_that_cannot_be_made_is_an_error() {
        let file = tempfile::NamedTempFile::new().unwrap();
        assert!(matches!(install(file.path()), Err(Error::CannotWrite { .. })));
    }
}
