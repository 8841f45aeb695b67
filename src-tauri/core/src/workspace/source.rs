//! Reading a file as pieces of whole lines. Each piece can be read alone, so large files are read in parallel.

use std::borrow::Cow;
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use memchr::{memchr, memmem};

use super::tidy::tidy;
use super::{File, Opener, SkipReason};
use crate::records::{Shape, opens_a_conversation};

/// Small enough to stay in the processor's cache from reading to matching.
pub(crate) const PIECE_BYTES: usize = 128 << 10;
const LARGEST_FILE: u64 = 2 << 30;
const BINARY_WINDOW: usize = 8 << 10;
/// Twice the window, for UTF-16.
pub(super) const HEAD_BYTES: usize = 2 * BINARY_WINDOW;

/// The encoding that a byte-order mark gives, or else `picked`, and the mark's length. It fails if `head` is not text.
pub(super) fn encoding_of_head(
    head: &[u8],
    picked: &'static Encoding,
) -> Result<(&'static Encoding, usize), SkipReason> {
    let (encoding, bom) = Encoding::for_bom(head).unwrap_or((picked, 0));
    let decoded = || encoding.decode_without_bom_handling(&head[bom..]).0;
    let is_binary = memchr(0, head).is_some() && decoded().bytes().take(BINARY_WINDOW).any(|byte| byte == 0);
    if is_binary { Err(SkipReason::Binary) } else { Ok((encoding, bom)) }
}

/// What tells one version of a file from another. Times are nanoseconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub size: u64,
    pub modified: i64,
    pub changed: i64,
    pub inode: u64,
    /// It has another name, through which it can change without a word to this folder's watcher.
    pub hard_linked: bool,
}

fn nanoseconds(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_nanos() as i64)
}

impl Stamp {
    #[cfg(unix)]
    fn of(metadata: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self {
            size: metadata.len(),
            modified: metadata.modified().map_or(0, nanoseconds),
            changed: metadata.ctime().wrapping_mul(1_000_000_000).wrapping_add(metadata.ctime_nsec()),
            inode: metadata.ino(),
            hard_linked: metadata.nlink() > 1,
        }
    }

    #[cfg(not(unix))]
    fn of(metadata: &Metadata) -> Self {
        let (modified, changed) =
            (metadata.modified().map_or(0, nanoseconds), metadata.created().map_or(0, nanoseconds));
        Self { size: metadata.len(), modified, changed, inode: 0, hard_linked: false }
    }

    pub fn read(file: &File) -> Option<Self> {
        file.disk.symlink_metadata().ok().map(|metadata| Self::of(&metadata))
    }

    /// A Windows listing lags behind a file that its writer keeps open, so a file written lately is asked itself.
    pub(super) fn of_listed(file: &File, metadata: &Metadata) -> Option<Self> {
        const LATELY: Duration = Duration::from_secs(7 * 24 * 60 * 60);
        let stamp = Self::of(metadata);
        if cfg!(windows) && file.skip.is_none() && !stamp.is_older_than(LATELY) {
            Self::read(file)
        } else {
            Some(stamp)
        }
    }

    pub fn is_too_large(&self) -> bool {
        self.size > LARGEST_FILE
    }

    pub fn is_older_than(&self, age: Duration) -> bool {
        self.modified.max(self.changed) < nanoseconds(SystemTime::now() - age)
    }

    /// The stamp as a file system that keeps times to `grain` would give it.
    pub fn to_grain(self, grain: Duration) -> Self {
        let round = |time: i64| time - time % grain.as_nanos() as i64;
        Self { modified: round(self.modified), changed: round(self.changed), ..self }
    }
}

/// How to read a file, as its first bytes tell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Format {
    pub shape: Shape,
    pub pieces: usize,
    encoding: &'static Encoding,
    bom: usize,
    piece_bytes: usize,
}

pub(crate) struct Piece<'a> {
    /// Whole lines, with LF between them.
    pub text: Cow<'a, str>,
    /// Every byte decoded.
    pub clean: bool,
    /// Where the text lies in the file, if it lies there byte for byte.
    pub verbatim_at: Option<u64>,
}

/// An open file. It is closed when the call that needed it ends.
pub(crate) struct Source {
    handle: fs::File,
    shape: Shape,
    pub stamp: Stamp,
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
        if stamp.is_too_large() {
            return Err(SkipReason::TooLarge);
        }
        let endings = [
            (".json", Shape::Json),
            (".jsonl", Shape::JsonLines),
            (".ndjson", Shape::JsonLines),
            (".log", Shape::Log),
            (".md", Shape::Prose),
            (".markdown", Shape::Prose),
            (".txt", Shape::Prose),
        ];
        let shape =
            endings.into_iter().find(|(ending, _)| file.has_ending(ending)).map_or(Shape::Other, |(_, shape)| shape);
        Ok(Self { handle, shape, stamp })
    }

    /// A byte-order mark overrides `encoding`.
    pub fn format(
        &self,
        encoding: &'static Encoding,
        piece_bytes: usize,
        buffer: &mut Vec<u8>,
    ) -> Result<Format, SkipReason> {
        Window { source: self, start: 0, filled: 0, buffer }.format(encoding, piece_bytes)
    }

    /// The format and the first piece, which for most files is all of it, with one read.
    pub fn first_piece<'a>(
        &self,
        encoding: &'static Encoding,
        piece_bytes: usize,
        buffer: &'a mut Vec<u8>,
    ) -> Result<(Format, Piece<'a>), SkipReason> {
        let mut window = Window { source: self, start: 0, filled: 0, buffer };
        window.fill(with_slack(piece_bytes))?;
        let format = window.format(encoding, piece_bytes)?;
        Ok((format, window.piece(&format, 0)?))
    }

    /// Piece `number` holds the lines that begin in that stretch of `piece_bytes`. It is empty within a long line.
    pub fn piece<'a>(&self, format: &Format, number: usize, buffer: &'a mut Vec<u8>) -> Result<Piece<'a>, SkipReason> {
        let start = (number * format.piece_bytes).saturating_sub(format.line_end().len());
        let mut window = Window { source: self, start, filled: 0, buffer };
        window.fill(with_slack(format.piece_bytes))?;
        window.piece(format, number)
    }

    /// Reads part of a piece that lies in the file byte for byte. `None` means that the file has changed.
    pub fn verbatim<'a>(&self, range: Range<u64>, buffer: &'a mut Vec<u8>) -> Option<Cow<'a, str>> {
        let length = (range.end - range.start) as usize;
        let mut window = Window { source: self, start: range.start as usize, filled: 0, buffer };
        window.fill(length).ok()?;
        let bytes = (window.filled == length).then(|| &window.buffer[..length])?;
        encoding_rs::UTF_8.decode_without_bom_handling_and_without_replacement(bytes)
    }

    /// Reads from `start` into `buffer`, which has `filled` of those bytes already, until it has `wanted`, or as many as
    /// the file had when it was opened and still has. Gives how many it then has.
    pub(super) fn fill(
        &self,
        buffer: &mut Vec<u8>,
        start: usize,
        mut filled: usize,
        wanted: usize,
    ) -> Result<usize, SkipReason> {
        let wanted = wanted.min((self.stamp.size as usize).saturating_sub(start));
        if buffer.len() < wanted {
            buffer.resize(wanted, 0);
        }
        while filled < wanted {
            match self.read_at(&mut buffer[filled..wanted], (start + filled) as u64) {
                Ok(0) => break,
                Ok(read) => filled += read,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(_) => return Err(SkipReason::Unreadable),
            }
        }
        Ok(filled)
    }

    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        #[cfg(unix)]
        return std::os::unix::fs::FileExt::read_at(&self.handle, buffer, offset);
        #[cfg(windows)]
        return std::os::windows::fs::FileExt::seek_read(&self.handle, buffer, offset);
    }
}

/// Enough to reach the end of a piece's last line with the same read, most of the time.
fn with_slack(piece_bytes: usize) -> usize {
    piece_bytes + (piece_bytes / 64).max(2)
}

impl Format {
    /// In the encodings on offer, these bytes are part of no other character.
    fn line_end(&self) -> &'static [u8] {
        match self.encoding {
            encoding if encoding == UTF_16LE => b"\n\0",
            encoding if encoding == UTF_16BE => b"\0\n",
            _ => b"\n",
        }
    }

    /// The position after the first line end in `bytes`, which begin at a code unit.
    fn after_line_end(&self, bytes: &[u8]) -> Option<usize> {
        match self.line_end() {
            [byte] => memchr(*byte, bytes).map(|at| at + 1),
            pair => memmem::find_iter(bytes, pair).find(|at| at % 2 == 0).map(|at| at + 2),
        }
    }
}

/// The bytes of a file from `start`, in a buffer that is used again and so is never cleared.
struct Window<'s, 'a> {
    source: &'s Source,
    start: usize,
    filled: usize,
    buffer: &'a mut Vec<u8>,
}

impl<'a> Window<'_, 'a> {
    fn bytes(&self) -> &[u8] {
        &self.buffer[..self.filled]
    }

    /// Reads until it holds `wanted` bytes, or as many as the file had when it was opened and still has.
    fn fill(&mut self, wanted: usize) -> Result<(), SkipReason> {
        let wanted = wanted.min((self.source.stamp.size as usize).saturating_sub(self.start));
        if self.buffer.len() < wanted {
            self.buffer.resize(wanted, 0);
        }
        while self.filled < wanted {
            match self.source.read_at(&mut self.buffer[self.filled..wanted], (self.start + self.filled) as u64) {
                Ok(0) => break,
                Ok(read) => self.filled += read,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(_) => return Err(SkipReason::Unreadable),
            }
        }
        Ok(())
    }

    /// A conversation is one piece, as its messages span lines.
    fn format(&mut self, encoding: &'static Encoding, piece_bytes: usize) -> Result<Format, SkipReason> {
        // Twice the window, for UTF-16.
        self.fill(2 * BINARY_WINDOW)?;
        let (encoding, bom) = Encoding::for_bom(self.bytes()).unwrap_or((encoding, 0));
        let head = &self.bytes()[bom..self.filled.min(2 * BINARY_WINDOW)];
        let decoded = || encoding.decode_without_bom_handling(head).0;
        if memchr(0, head).is_some() && decoded().bytes().take(BINARY_WINDOW).any(|byte| byte == 0) {
            return Err(SkipReason::Binary);
        }
        let (shape, size) = (self.source.shape, self.source.stamp.size as usize);
        let whole = size > piece_bytes && shape == Shape::Json && opens_a_conversation(&decoded());
        let piece_bytes = if whole { size.next_multiple_of(2) } else { piece_bytes };
        Ok(Format { shape, pieces: size.div_ceil(piece_bytes).max(1), encoding, bom, piece_bytes })
    }

    /// The position after the first line end at or after `from`, or the end of the file.
    fn read_to_line_end(&mut self, format: &Format, from: usize) -> Result<usize, SkipReason> {
        let mut wanted = self.filled.max(from + 2);
        loop {
            self.fill(wanted)?;
            match format.after_line_end(self.bytes().get(from..).unwrap_or_default()) {
                Some(end) => return Ok(from + end),
                None if self.filled < wanted => return Ok(self.filled),
                None => wanted *= 2,
            }
        }
    }

    fn piece(mut self, format: &Format, number: usize) -> Result<Piece<'a>, SkipReason> {
        let next = (number + 1) * format.piece_bytes - format.line_end().len() - self.start;
        let begin = match number {
            0 => Some(format.bom),
            _ => format.after_line_end(&self.bytes()[..next.min(self.filled)]),
        };
        let range = match begin {
            Some(begin) => begin..self.read_to_line_end(format, next)?.max(begin),
            None => 0..0,
        };
        let offset = (self.start + range.start) as u64;
        let (text, had_errors) = format.encoding.decode_without_bom_handling(&self.buffer[range]);
        let text = tidy(text, matches!(format.shape, Shape::Json | Shape::JsonLines));
        Ok(Piece { verbatim_at: matches!(text, Cow::Borrowed(_)).then_some(offset), text, clean: !had_errors })
    }
}
