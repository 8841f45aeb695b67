//! Reading a file that no segment holds.

use std::ops::Range;
use std::sync::Arc;

use super::piece::{Lying, Piece};
use super::{Common, Snapshot};
use crate::formats::{Cutter, Format, Outcome, Parsed, Sieve, Stop};
use crate::passage::{Batch, Kinds, Unit};
use crate::workspace::{File, SkipReason, Source, Stamp};
use crate::{Cancel, Result};

/// The most bytes of files whose pieces are kept, as they were read, for the pages of a search; and the most bytes of
/// documents' passages that wait to be loaded.
const MOST_KEPT: u64 = 64 << 20;

/// What going through all of a loose file gave.
pub(super) struct Learnt {
    pub stamp: Stamp,
    pub skip: Option<SkipReason>,
    pub kinds: Kinds,
    /// How many passages each piece has.
    pub counts: Vec<usize>,
    /// The pieces themselves, unless they are to be read again.
    pub pieces: Option<Vec<Batch>>,
}

impl Learnt {
    pub fn bytes(&self) -> u64 {
        self.pieces.iter().flatten().map(|batch| (batch.text.len() + batch.extras.len()) as u64).sum()
    }

    /// Gives the pieces that are kept, if they are.
    pub fn each_kept(
        &self,
        file: &File,
        unit: Unit,
        mut each: impl FnMut(&Piece) -> Result<(), Stop>,
    ) -> Option<Result<(), Stop>> {
        let mut first = 0;
        Some(self.pieces.as_ref()?.iter().zip(&self.counts).enumerate().try_for_each(|(number, (batch, count))| {
            let parsed = if unit == Unit::Line { Parsed::Lines(&batch.text, *count) } else { Parsed::Passages(batch) };
            first += count;
            each(&Piece::new(file, unit, number, first - count, Lying::JustRead(parsed)))
        }))
    }
}

/// One pass over a loose file.
#[derive(Clone, Copy)]
pub(super) struct Traversal<'a> {
    pub common: &'a Common,
    pub file: &'a File,
    pub source: &'a Source,
    pub unit: Unit,
    pub cancel: &'a Cancel,
}

impl Traversal<'_> {
    /// Gives these pieces in order, the first of which begins at passage `first`.
    pub fn pieces(
        self,
        numbers: Range<usize>,
        mut first: usize,
        sieve: Sieve,
        mut each: impl FnMut(&Piece) -> Result<(), Stop>,
    ) -> Result<Outcome, Stop> {
        let Self { common, file, source, unit, cancel } = self;
        let (encoding, piece_bytes) = (common.workspace.encoding_of(file), common.sizes.piece);
        let cutter = Cutter { file, source, encoding, zone: &common.zone, piece_bytes, cancel };
        cutter.pieces(unit, numbers, sieve, &mut |number, parsed| {
            let piece = Piece::new(file, unit, number, first, Lying::JustRead(parsed));
            each(&piece)?;
            first += piece.len();
            Ok(())
        })
    }

    /// Goes through the whole file, and keeps its pieces if `keep` is set. A document is extracted only once.
    pub fn whole(
        self,
        keep: bool,
        sieve: Sieve,
        mut each: impl FnMut(&Piece) -> Result<(), Stop>,
    ) -> Result<Arc<Learnt>, Stop> {
        let Self { common, file, source, unit, .. } = self;
        let is_document = self.is_document();
        let extracted = is_document.then(|| common.extracted.lock().get(&file.path).cloned()).flatten();
        if let Some(read) = extracted.filter(|read| read.stamp == source.stamp) {
            return read.each_kept(file, unit, each).unwrap_or(Ok(())).map(|()| read);
        }
        let is_settled = source.stamp.is_older_than(common.sizes.settle);
        let (mut counts, mut kinds, mut pieces) = (Vec::new(), Kinds::default(), (keep || is_document).then(Vec::new));
        let outcome = self.pieces(0..usize::MAX, 0, sieve, |piece| {
            counts.push(piece.len());
            kinds = kinds.with(piece.kinds());
            pieces.iter_mut().try_for_each(|pieces| piece.to_batch().map(|batch| pieces.push(batch)))?;
            each(piece)
        });
        let skip = match outcome {
            Ok(outcome) => outcome.skip,
            Err(Stop::Skipped(reason)) => Some(reason),
            Err(stop) => return Err(stop),
        };
        let read = Arc::new(Learnt { stamp: source.stamp, skip, kinds, counts, pieces });
        if is_document && is_settled && skip != Some(SkipReason::Unreadable) {
            let mut extracted = common.extracted.lock();
            if extracted.values().map(|read| read.bytes()).sum::<u64>() < MOST_KEPT {
                extracted.insert(file.path.clone(), read.clone());
            }
        }
        Ok(read)
    }

    pub fn is_document(&self) -> bool {
        self.unit == Unit::Passage && Format::of(self.file).is_document
    }
}

impl Snapshot {
    /// Whether the pieces of a loose file are kept for later pages. A file that is being written is never loaded, and
    /// would otherwise be parsed from its start for each.
    pub(super) fn keeps_pieces(&self, unit: Unit, stamp: Stamp) -> bool {
        let sizes = &self.common.sizes;
        let kept = || self.of(unit).reads.lock().values().map(|read| read.bytes()).sum::<u64>();
        unit == Unit::Passage
            && (sizes.piece as u64..MOST_KEPT).contains(&stamp.size)
            && !stamp.is_older_than(sizes.settle)
            && kept() < MOST_KEPT
    }

    /// Opens a file that was read as `stamp`. A log may have grown since; any other change means beginning again.
    pub(super) fn reopen(&self, file: usize, stamp: Stamp) -> Result<Source> {
        let has_only_grown = |now: Stamp| now == stamp || (now.inode == stamp.inode && now.size > stamp.size);
        let source = Source::open(&self.files()[file]).ok().filter(|source| has_only_grown(source.stamp));
        source.ok_or_else(|| self.changed(file))
    }
}
