//! One segment's file: a preamble, a head that says what it holds, then its lanes in pages.
//!
//! The preamble has the head's checksum, and the head has each page's. Whatever is read is checked first, and nothing
//! else is, so damage changes no answer and opening costs little.

use std::cell::OnceCell;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};

use xxhash_rust::xxh3::xxh3_64;

use super::{ENDING, Faults, folders};
use crate::Error;
use crate::index::origin::Origin;
use crate::index::segment::Segment;
use crate::workspace::{Buffer, read_at};

pub(super) const DRAFTS: &str = "drafts";
const PAGE: usize = 2 << 10;
/// Its NUL makes the file binary to whatever searches the folder that it is in.
const MAGIC: u64 = u64::from_le_bytes(*b"LABSEG\0\0");

/// [`MAGIC`], the edition, and the head's length and checksum.
type Preamble = [u64; 4];

/// Where a segment is in the cache.
pub(in crate::index) struct Kept {
    path: PathBuf,
    /// Where the pages begin.
    start: u64,
    checksums: Vec<u32>,
    faults: Arc<Faults>,
    held_open: OnceLock<Option<File>>,
}

fn checksum(page: &[u8]) -> u32 {
    xxh3_64(page) as u32
}

impl Kept {
    pub(super) fn name(&self) -> &OsStr {
        self.path.file_name().unwrap_or_default()
    }

    /// Lets it be read after its file has been removed, for as long as the segment lives.
    pub(super) fn hold_open(&self) {
        self.held_open.get_or_init(|| File::open(&self.path).ok());
    }

    /// Reads some bytes of the lane that begins at `first_page`, and gives their place in the buffer. `file` is where
    /// the open file is kept between reads.
    pub fn read(
        &self,
        file: &OnceCell<Option<File>>,
        first_page: usize,
        range: Range<usize>,
        buffer: &mut Buffer,
    ) -> Option<Range<usize>> {
        let file = self.held_open.get().unwrap_or_else(|| file.get_or_init(|| File::open(&self.path).ok())).as_ref()?;
        let pages = first_page + range.start / PAGE..first_page + range.end.div_ceil(PAGE);
        let length = pages.len() * PAGE;
        let offset = self.start as usize + pages.start * PAGE;
        buffer.grow_to(length);
        buffer.align_with(offset);
        let read = read_at(file, &mut buffer[..length], offset as u64);
        let found = buffer[..length].chunks(PAGE).map(checksum);
        let is_whole = read.is_ok_and(|read| read == length) && found.eq(self.checksums.get(pages)?.iter().copied());
        self.faults.damaged.fetch_or(!is_whole, Ordering::Relaxed);
        is_whole.then(|| range.start % PAGE..range.start % PAGE + range.len())
    }

    /// Notes that it could not be read, so that the next snapshot does without it.
    pub fn lost(&self) -> Error {
        self.faults.lost.store(true, Ordering::Relaxed);
        Error::FileChanged { path: self.path.display().to_string() }
    }
}

/// The file gets its name only once it is whole. It is not flushed: after a power cut its checksums tell.
pub(super) fn write(
    folder: &Path,
    edition: u64,
    faults: &Arc<Faults>,
    segment: &mut Segment,
    origins: &[Origin],
) -> io::Result<()> {
    let (mut checksums, mut last_pages) = (Vec::new(), Vec::new());
    for (_, lane) in segment.lanes_mut() {
        lane.set_page(checksums.len());
        let (whole, rest) = lane.resident().expect("a new segment is in memory").as_chunks::<PAGE>();
        let mut last = rest.to_vec();
        last.resize(rest.len().next_multiple_of(PAGE), 0);
        checksums.extend(whole.as_flattened().chunks(PAGE).chain(last.chunks(PAGE)).map(checksum));
        last_pages.push(last);
    }
    let sums: &[u8] = bytemuck::cast_slice(&checksums);
    let head = postcard::to_vec(&(&*segment, origins)).map_err(io::Error::other)?;
    let head = [&head, sums].concat();
    let preamble: Preamble = [MAGIC, edition, head.len() as u64, xxh3_64(&head)];

    folders::create(&folder.join(DRAFTS))?;
    let mut draft = tempfile::Builder::new().prefix("").rand_bytes(12).tempfile_in(folder.join(DRAFTS))?;
    draft.write_all(&[bytemuck::bytes_of(&preamble), &head].concat())?;
    for ((_, lane), last) in segment.lanes().into_iter().zip(last_pages) {
        draft.write_all(lane.resident().unwrap_or_default().as_chunks::<PAGE>().0.as_flattened())?;
        draft.write_all(&last)?;
    }
    let path = folder.join(draft.path().file_name().unwrap_or_default()).with_extension(ENDING);
    draft.persist(&path)?;
    let start = (size_of::<Preamble>() + head.len()) as u64;
    segment.kept = Some(Kept { path, start, checksums, faults: faults.clone(), held_open: OnceLock::new() });
    Ok(())
}

/// The segment with none of its lanes in memory. `None` if the file is damaged, cut short or of another edition.
pub(super) fn read(path: PathBuf, edition: u64, faults: &Arc<Faults>) -> Option<(Segment, Vec<Origin>)> {
    let (mut file, mut preamble) = (File::open(&path).ok()?, Preamble::default());
    file.read_exact(bytemuck::bytes_of_mut(&mut preamble)).ok()?;
    let ([magic, written_by, head_length, head_checksum], size) = (preamble, file.metadata().ok()?.len());
    let mut head =
        vec![0; ((magic, written_by) == (MAGIC, edition) && head_length < size).then_some(head_length)? as usize];
    file.read_exact(&mut head).ok().filter(|()| xxh3_64(&head) == head_checksum)?;
    let ((mut segment, origins), sums): ((Segment, _), _) = postcard::take_from_bytes(&head).ok()?;
    let (start, checksums) = (size_of::<Preamble>() as u64 + head_length, bytemuck::pod_collect_to_vec(sums));
    let is_whole = size == start + (checksums.len() * PAGE) as u64;
    segment.kept = Some(Kept { path, start, checksums, faults: faults.clone(), held_open: OnceLock::new() });
    is_whole.then_some((segment, origins))
}
