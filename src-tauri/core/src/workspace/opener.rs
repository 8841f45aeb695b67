//! Opening one file after another, for reading.

use std::path::Path;
use std::{fs, io};

/// Finding a path's folders is much of the cost of reading a small file. So on Unix, when files come from one folder,
/// it is opened once and they are opened through it.
#[derive(Default)]
pub(crate) struct Opener<'a> {
    #[cfg_attr(not(unix), expect(dead_code))]
    last_folder: Option<(&'a [u8], Option<fs::File>)>,
}

impl<'a> Opener<'a> {
    #[cfg(unix)]
    pub(crate) fn open(&mut self, path: &'a Path) -> io::Result<fs::File> {
        use rustix::fs::{Mode, OFlags, open, openat};

        // It may have become a link or a pipe since it was listed.
        let flags = OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NOFOLLOW | OFlags::NONBLOCK;
        let path = path.as_os_str().as_encoded_bytes();
        let (folder, name) = path.split_at(memchr::memrchr(b'/', path).map_or(0, |slash| slash + 1));
        let file = match &mut self.last_folder {
            Some((last, Some(opened))) if *last == folder => openat(opened, name, flags, Mode::empty()),
            Some((last, opened)) if *last == folder => {
                openat(opened.insert(open(folder, flags, Mode::empty())?.into()), name, flags, Mode::empty())
            }
            last => {
                *last = Some((folder, None));
                open(path, flags, Mode::empty())
            }
        };
        Ok(file?.into())
    }

    #[cfg(not(unix))]
    pub(crate) fn open(&mut self, path: &'a Path) -> io::Result<fs::File> {
        fs::File::open(path)
    }
}
