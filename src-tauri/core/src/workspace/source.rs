//! An open file's bytes.

use std::cell::OnceCell;
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::time::Duration;

use encoding_rs::Encoding;
use memchr::memchr;
use parking_lot::{ReentrantMutex, ReentrantMutexGuard};
use xxhash_rust::xxh3::Xxh3;

use super::{Buffer, File, Opener, SkipReason, Stamp};

/// Small enough to stay in the processor's cache from reading to matching.
pub(crate) const PIECE_BYTES: usize = 128 << 10;
pub(crate) const LARGEST_FILE: u64 = 2 << 30;
const BINARY_WINDOW: usize = 8 << 10;
/// Twice the window, for UTF-16.
pub(crate) const HEAD_BYTES: usize = 2 * BINARY_WINDOW;

/// A line or a record of more than this is held by one thread at a time, so that calls at once need the memory of one.
const LARGE: usize = 8 << 20;
/// Whoever holds a large one may be waiting for the thread that waits for it.
const LONGEST_WAIT_FOR_ROOM: Duration = Duration::from_secs(10);
static ROOM: ReentrantMutex<()> = ReentrantMutex::new(());

/// The encoding that a byte-order mark gives, or else `picked`, and the mark's length. It fails if `head` is not text.
pub(crate) fn encoding_of_head(
    head: &[u8],
    picked: &'static Encoding,
) -> Result<(&'static Encoding, usize), SkipReason> {
    let (encoding, bom) = Encoding::for_bom(head).unwrap_or((picked, 0));
    let decoded = || encoding.decode_without_bom_handling(&head[bom..]).0;
    let is_binary = memchr(0, head).is_some() && decoded().bytes().take(BINARY_WINDOW).any(|byte| byte == 0);
    if is_binary { Err(SkipReason::Binary) } else { Ok((encoding, bom)) }
}

/// It is closed when the call that needed it ends.
pub(crate) struct Source {
    handle: fs::File,
    pub stamp: Stamp,
    room: OnceCell<Option<ReentrantMutexGuard<'static, ()>>>,
}

impl Source {
    pub fn open(file: &File) -> Result<Self, SkipReason> {
        Self::open_with(file, &mut Opener::default())
    }

    pub fn open_with<'a>(file: &'a File, opener: &mut Opener<'a>) -> Result<Self, SkipReason> {
        if let Some(reason) = file.skip {
            return Err(reason);
        }
        let handle = opener.open(&file.disk).map_err(|_| SkipReason::Unreadable)?;
        let metadata = handle.metadata().ok().filter(Metadata::is_file).ok_or(SkipReason::Unreadable)?;
        let stamp = Stamp::of(&metadata);
        if stamp.size > LARGEST_FILE {
            Err(SkipReason::TooLarge)
        } else {
            Ok(Self { handle, stamp, room: OnceCell::new() })
        }
    }

    /// Waits, if this is much, until no other thread holds as much of a file. Its turn lasts until it is closed.
    pub(super) fn make_room(&self, bytes: usize) {
        if bytes > LARGE {
            self.room.get_or_init(|| ROOM.try_lock_for(LONGEST_WAIT_FOR_ROOM));
        }
    }

    /// Reads from `start` into `buffer`, which has `filled` of those bytes already, until it has `wanted`, or as many as
    /// the file had when it was opened and still has. Gives how many it then has.
    pub fn fill(&self, buffer: &mut Buffer, start: usize, filled: usize, wanted: usize) -> Result<usize, SkipReason> {
        let wanted = wanted.min((self.stamp.size as usize).saturating_sub(start)).max(filled);
        self.make_room(wanted);
        buffer.grow_to(wanted);
        if filled == 0 {
            buffer.align_with(start);
        }
        let read = read_at(&self.handle, &mut buffer[filled..wanted], (start + filled) as u64);
        Ok(filled + read.map_err(|_| SkipReason::Unreadable)?)
    }

    /// A hash of its bytes, up to the first NUL that shows it to be no text unless `whole` is set.
    pub fn digest(&self, whole: bool) -> Result<u64, SkipReason> {
        let (mut hasher, mut buffer, mut start) = (Xxh3::new(), Buffer::default(), 0);
        loop {
            let read = self.fill(&mut buffer, start, 0, PIECE_BYTES)?;
            hasher.update(&buffer[..read]);
            let is_binary =
                start == 0 && encoding_of_head(&buffer[..read.min(HEAD_BYTES)], encoding_rs::UTF_8).is_err();
            start += read;
            if read < PIECE_BYTES || (is_binary && !whole) {
                return Ok(hasher.digest());
            }
        }
    }
}

/// Fills `buffer` from `offset` on, as far as the file reaches, and gives how far that is.
pub(crate) fn read_at(file: &fs::File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    let mut filled = 0;
    while filled < buffer.len() {
        #[cfg(unix)]
        let read = std::os::unix::fs::FileExt::read_at(file, &mut buffer[filled..], offset + filled as u64);
        #[cfg(windows)]
        let read = std::os::windows::fs::FileExt::seek_read(file, &mut buffer[filled..], offset + filled as u64);
        match read {
            Ok(0) => break,
            Ok(read) => filled += read,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(filled)
}
