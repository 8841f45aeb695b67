//! The pieces of a segment that may hold what is sought, and the stretches of each that have to be scanned.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use regex_syntax::hir::ClassUnicode;

use super::Selection;
use super::Snapshot;
use super::characters::{BySpeaker, Counted};
use super::piece::Piece;
use super::segment::{Opened, Slot, wide};
use super::snapshot::Placed;
use crate::formats::Sieve;
use crate::text::grams::Needs;
use crate::text::prefetch;
use crate::{Cancel, Result};

/// Reading this much in vain costs about as much as one more call to the system.
const LARGEST_GAP: usize = 4 << 10;
/// What is read at once stays in the processor's cache until it is scanned.
const LONGEST_READ: usize = 96 << 10;
/// In the processor's cache lines of 64 bytes: a block.
const LINES_FETCHED_AHEAD: usize = 36;

/// What lets a visit pass over text that cannot match.
#[derive(Clone, Copy)]
pub(crate) struct Sought<'a> {
    pub needs: &'a Needs,
    /// A passage matches just when it has one of each of these side by side.
    pub characters: Option<&'a [ClassUnicode]>,
    /// A record with this id matches, whatever its text.
    pub record_id: Option<&'a str>,
    pub sieve: Sieve<'a>,
    /// Documents that the background has yet to load are passed over.
    pub without_waiting: bool,
}

static NOTHING: Needs = Needs::NOTHING;

impl Sought<'static> {
    pub const EVERYTHING: Self =
        Self { needs: &NOTHING, characters: None, record_id: None, sieve: Sieve::NONE, without_waiting: false };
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
    ranges: Vec<Range<usize>>,
    /// Of text that is not in memory: where the last read began, and what it gave.
    read_start: Cell<usize>,
    read: RefCell<String>,
}

impl<'a, 'p> Candidate<'a, 'p> {
    pub fn whole(file: usize, piece: &'a Piece<'p>) -> Self {
        Self { file, piece, counted: None, may_have_id: true, is_sieved: false, narrowed: None }
    }

    pub(super) fn sieved(self, is_sieved: bool) -> Self {
        Self { is_sieved, ..self }
    }

    /// Gives the stretches of whole lines that may match, in order, each with its place in the piece's text.
    #[inline]
    pub fn each_stretch(&self, mut each: impl FnMut(usize, &str) -> Result<()>) -> Result<()> {
        let Some((stretches, slot, numbers)) = &self.narrowed else { return each(0, self.piece.text()?) };
        let own = wide(&slot.text);
        for number in numbers.clone() {
            let whole = &stretches.ranges[number];
            let range = whole.start.max(own.start)..whole.end.min(own.end);
            let Some(text) = stretches.opened.segment.text.in_memory() else {
                stretches.read_from(number, range.clone())?;
                let start = range.start - stretches.read_start.get();
                each(range.start - own.start, &stretches.read.borrow()[start..start + range.len()])?;
                continue;
            };
            // Stretches lie scattered in memory, so each is fetched while the one before it is scanned.
            if let Some(next) = stretches.ranges.get(number + 1).filter(|_| whole.end <= own.end) {
                text.as_bytes()[next.clone()].iter().step_by(64).take(LINES_FETCHED_AHEAD).for_each(prefetch);
            }
            each(range.start - own.start, &text[range])?;
        }
        Ok(())
    }
}

impl Stretches<'_> {
    /// Sees to it that `range`, a part of stretch `number`, has been read. The stretches near it come along.
    fn read_from(&self, number: usize, range: Range<usize>) -> Result<()> {
        if range.start >= self.read_start.get() && range.end <= self.read_start.get() + self.read.borrow().len() {
            return Ok(());
        }
        let mut end = range.end;
        for next in &self.ranges[number..] {
            if next.start > end + LARGEST_GAP || next.end > range.start + LONGEST_READ {
                break;
            }
            end = next.end;
        }
        self.read.replace(self.opened.read(&self.opened.segment.text, range.start..end)?.into_owned());
        self.read_start.set(range.start);
        Ok(())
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
        let characters = sought.characters.filter(|_| id_rows.is_empty());
        if let Some(counts) = characters.map(|classes| segment.characters.of(opened, classes)).transpose()?.flatten() {
            cancel.check()?;
            for (file, slot, counted) in
                counts.into_iter().filter_map(|(slot, count)| Some((chosen(slot)?, slot, count)))
            {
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

        let ranges = opened.candidates(if id_rows.is_empty() { sought.needs } else { &NOTHING })?;
        let stretches = &Stretches { opened, ranges, read_start: Cell::new(0), read: RefCell::default() };
        let (mut first, mut number) = (0, 0);
        while let Some(stretch) = stretches.ranges.get(first) {
            number += segment.slots[number..].partition_point(|slot| slot.text.end as usize <= stretch.start);
            let Some(slot) = segment.slots.get(number) else { break };
            let (rest, own) = (&stretches.ranges[first..], wide(&slot.text));
            let touching = first..first + rest.iter().take_while(|range| range.start < own.end).count();
            first += rest.iter().take_while(|range| range.end <= own.end).count();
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
