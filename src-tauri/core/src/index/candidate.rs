//! The pieces of a segment that may hold what is sought, and the stretches of each that have to be scanned.

use std::cell::RefCell;
use std::ops::Range;

use super::Selection;
use super::Snapshot;
use super::characters::{BySpeaker, Counted};
use super::lane::as_text;
use super::piece::{Lying, Piece};
use super::segment::{Border, Opened, Slot, wide};
use super::snapshot::Placed;
use crate::formats::Sieve;
use crate::query::Query;
use crate::text::grams::Needs;
use crate::text::prefetch;
use crate::workspace::Buffer;
use crate::{Cancel, Result};

/// Reading this much in vain costs about as much as one more call to the system.
const LARGEST_GAP: usize = 4 << 10;
/// What is read at once stays in the processor's cache until it is scanned.
const LONGEST_READ: usize = 96 << 10;
/// In the processor's cache lines of 64 bytes: a block.
const LINES_FETCHED_AHEAD: usize = 36;
/// Scanning so many takes no longer than asking their signatures.
const FEW_BLOCKS: usize = 2;

/// What lets a visit pass over text that cannot match.
#[derive(Clone, Copy)]
pub(crate) struct Sought<'a> {
    pub query: Option<&'a Query>,
    /// Where the index has counted the query's characters, the counts will do instead of stretches.
    pub takes_counts: bool,
    /// A record with this id matches, whatever its text.
    pub record_id: Option<&'a str>,
    pub sieve: Sieve<'a>,
    /// Documents that the background has yet to load are passed over.
    pub without_waiting: bool,
}

static NOTHING: Needs = Needs::NOTHING;

impl Sought<'static> {
    pub const EVERYTHING: Self =
        Self { query: None, takes_counts: false, record_id: None, sieve: Sieve::NONE, without_waiting: false };
}

/// A piece that may have a match.
pub(crate) struct Candidate<'a, 'p> {
    /// Its file's position in the snapshot.
    pub file: usize,
    pub piece: &'a Piece<'p>,
    /// How many of its passages have the sought characters, where the index knows.
    pub counted: Option<BySpeaker<Counted>>,
    /// It may have the sought record.
    pub may_have_id: bool,
    /// The piece lacks records that cannot match, so its number and its rows are not those that its file has.
    pub is_sieved: bool,
    /// Without it, all of the piece has to be scanned.
    narrowed: Option<(&'a Stretches<'a>, &'a Slot, Range<usize>)>,
}

/// The stretches of a segment that its signature lets through.
struct Stretches<'a> {
    opened: &'a Opened<'a>,
    ranges: Vec<Range<Border>>,
    /// Of text that is not in memory.
    read: RefCell<Fetched>,
}

/// What was last read of a segment's text, and where that is in the buffer.
#[derive(Default)]
struct Fetched {
    text: Range<usize>,
    start: usize,
    buffer: Buffer,
}

/// Some whole lines of a piece.
pub(crate) struct Stretch<'a> {
    pub text: &'a str,
    /// Where it begins in the piece's text, and among its rows.
    pub start: usize,
    pub row: usize,
}

impl<'a, 'p> Candidate<'a, 'p> {
    pub fn whole(file: usize, piece: &'a Piece<'p>) -> Self {
        Self { file, piece, counted: None, may_have_id: true, is_sieved: false, narrowed: None }
    }

    pub(super) fn sieved(self, is_sieved: bool) -> Self {
        Self { is_sieved, ..self }
    }

    /// Gives `each` one piece as a candidate, without those of its blocks that cannot match.
    pub fn of_piece(
        file: usize,
        piece: &Piece,
        query: &Query,
        each: impl FnOnce(&Candidate) -> Result<()>,
    ) -> Result<()> {
        if let Lying::InSegment(opened, slot) = piece.lying
            && let Some(borders) = opened.segment.borders.in_memory()
        {
            let first = borders.partition_point(|border| border.text <= slot.text.start) - 1;
            let blocks = first..borders.partition_point(|border| border.text < slot.text.end);
            if blocks.len() > FEW_BLOCKS {
                let stretches =
                    &Stretches { opened, ranges: opened.candidates(query.needs(), blocks)?, read: RefCell::default() };
                let narrowed = Some((stretches, slot, 0..stretches.ranges.len()));
                return each(&Candidate { narrowed, ..Candidate::whole(file, piece) });
            }
        }
        each(&Candidate::whole(file, piece))
    }

    /// Gives the stretches that may match, in order.
    #[inline]
    pub fn each_stretch(&self, mut each: impl FnMut(Stretch) -> Result<()>) -> Result<()> {
        let Some((stretches, slot, numbers)) = &self.narrowed else {
            return each(Stretch { text: self.piece.text()?, start: 0, row: 0 });
        };
        for number in numbers.clone() {
            let whole = &stretches.ranges[number];
            let range = wide(&(whole.start.text.max(slot.text.start)..whole.end.text.min(slot.text.end)));
            let (start, row) =
                (range.start - slot.text.start as usize, whole.start.row.saturating_sub(slot.rows_start));
            let mut give = |text: &str| each(Stretch { text, start, row: row as usize });
            let Some(text) = stretches.opened.segment.text.in_memory() else {
                stretches.read(number, range, give)?;
                continue;
            };
            // Stretches lie scattered in memory, so each is fetched while the one before it is scanned.
            if let Some(next) = stretches.ranges.get(number + 1).filter(|_| whole.end.text <= slot.text.end) {
                let next = &text.as_bytes()[wide(&(next.start.text..next.end.text))];
                next.iter().step_by(64).take(LINES_FETCHED_AHEAD).for_each(prefetch);
            }
            give(&text[range])?;
        }
        Ok(())
    }
}

impl Stretches<'_> {
    /// Gives `range`, a part of stretch `number`, from the cache. The stretches near it are read along with it.
    fn read(&self, number: usize, range: Range<usize>, give: impl FnOnce(&str) -> Result<()>) -> Result<()> {
        let read = &mut *self.read.borrow_mut();
        if range.start < read.text.start || range.end > read.text.end {
            let mut end = range.end;
            for next in self.ranges[number..].iter().map(|next| wide(&(next.start.text..next.end.text))) {
                if next.start > end + LARGEST_GAP || next.start >= range.start + LONGEST_READ {
                    break;
                }
                end = end.max(next.end.min(range.start + LONGEST_READ));
            }
            read.start = self.opened.fetch(&self.opened.segment.text, range.start..end, &mut read.buffer)?.start;
            read.text = range.start..end;
        }
        let bytes = &read.buffer[read.start + range.start - read.text.start..][..range.len()];
        give(&as_text(bytes).ok_or_else(|| self.opened.kept().lost())?)
    }
}

impl Snapshot {
    /// Gives the segment's candidates among the selected files, in order.
    pub(super) fn candidates(
        &self,
        placed: &Placed,
        selection: &Selection,
        sought: &Sought,
        cancel: &Cancel,
        mut each: impl FnMut(&Candidate) -> Result<()>,
    ) -> Result<()> {
        let (segment, opened) = (&*placed.segment, &placed.segment.open());
        let chosen = |slot: usize| placed.owners[slot].map(|file| file as usize).filter(|&file| selection.has(file));
        if !(0..segment.slots.len()).any(|slot| chosen(slot).is_some()) {
            return Ok(());
        }
        let id_rows = sought.record_id.map(|id| opened.rows_with_id(id)).transpose()?.unwrap_or_default();
        let query = sought.query.filter(|_| id_rows.is_empty());
        let characters = query.filter(|_| sought.takes_counts).and_then(Query::characters);
        if let Some(counts) = characters.map(|classes| segment.characters.of(opened, classes)).transpose()?.flatten() {
            cancel.check()?;
            for (file, slot, counted) in counts.filter_map(|(slot, count)| Some((chosen(slot)?, slot, count))) {
                let piece = &Piece::in_segment(&self.files()[file], opened, &segment.slots[slot]);
                each(&Candidate {
                    file,
                    piece,
                    counted: Some(counted),
                    may_have_id: false,
                    is_sieved: false,
                    narrowed: None,
                })?;
            }
            return Ok(());
        }

        let ranges = opened.candidates(query.map_or(&NOTHING, Query::needs), 0..segment.blocks())?;
        let stretches = &Stretches { opened, ranges, read: RefCell::default() };
        let (mut first, mut number) = (0, 0);
        while let Some(stretch) = stretches.ranges.get(first) {
            number += segment.slots[number..].partition_point(|slot| slot.text.end <= stretch.start.text);
            let Some(slot) = segment.slots.get(number) else { break };
            let (rest, own) = (&stretches.ranges[first..], &slot.text);
            let touching = first..first + rest.iter().take_while(|range| range.start.text < own.end).count();
            first += rest.iter().take_while(|range| range.end.text <= own.end).count();
            if let Some(file) = chosen(number).filter(|_| !touching.is_empty() && !own.is_empty()) {
                cancel.check()?;
                let piece = &Piece::in_segment(&self.files()[file], opened, slot);
                let may_have_id =
                    id_rows.iter().any(|row| (slot.rows_start..slot.rows_start + slot.passages).contains(row));
                each(&Candidate {
                    file,
                    piece,
                    counted: None,
                    may_have_id,
                    is_sieved: false,
                    narrowed: Some((stretches, slot, touching)),
                })?;
            }
            number += 1;
        }
        Ok(())
    }
}
