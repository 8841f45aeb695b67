//! The passages of one file, fetched a piece at a time, so that the end of a large file is as near as its start.

use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::loose::{Learnt, Traversal};
use super::piece::Piece;
use super::snapshot::Held;
use super::{Snapshot, Sought};
use crate::formats::{Sieve, Stop};
use crate::passage::{Facts, Kind, Passage, PassageId, Unit};
use crate::workspace::{File, SkipReason, Source};
use crate::{Cancel, Error, Result};

/// A loose file of up to this many pieces is read once, and not for each call.
pub(super) const FEW_PIECES: u64 = 16;

/// A passage's number is its place in the file, from 0.
pub struct FileText<'a> {
    snapshot: &'a Snapshot,
    number: usize,
    unit: Unit,
    cancel: Cancel,
    content: Whereabouts<'a>,
    /// The number of each piece's first passage, then the number of passages.
    firsts: Vec<usize>,
}

enum Whereabouts<'a> {
    Held(&'a Held),
    Loose(Arc<Learnt>),
}

impl Snapshot {
    /// Fails with the reason, if the file is private, binary or otherwise not read.
    pub fn text(&self, path: &str, unit: Unit, cancel: &Cancel) -> Result<FileText<'_>> {
        self.text_of(self.position(path).ok_or_else(|| Error::NotFound { path: path.into() })?, unit, cancel)
    }

    pub fn text_of(&self, number: usize, unit: Unit, cancel: &Cancel) -> Result<FileText<'_>> {
        let content = match &self.of(unit).held[number] {
            Some(held) => Whereabouts::Held(held),
            None => Whereabouts::Loose(self.read(number, unit, cancel)?),
        };
        let mut firsts = vec![0];
        let mut add = |passages: usize| firsts.push(firsts[firsts.len() - 1] + passages);
        match &content {
            Whereabouts::Held(held) => {
                held.pieces.iter().for_each(|(segment, slot)| add(segment.slots[*slot].passages as usize))
            }
            Whereabouts::Loose(read) => read.counts.iter().copied().for_each(add),
        }
        let text = FileText { snapshot: self, number, unit, cancel: cancel.clone(), content, firsts };
        match text.skip() {
            Some(reason) if !reason.is_partial() => Err(text.file().error(reason)),
            _ => Ok(text),
        }
    }

    fn read(&self, number: usize, unit: Unit, cancel: &Cancel) -> Result<Arc<Learnt>> {
        let (file, known) = (&self.files()[number], || self.of(unit).reads.lock().get(&number).cloned());
        if let Some(read) = known() {
            return Ok(read);
        }
        let source = Source::open(file).map_err(|reason| file.error(reason))?;
        let traversal = Traversal { common: &self.common, file, source: &source, unit, cancel };
        if source.stamp.size > FEW_PIECES * self.common.sizes.piece as u64 {
            let only_it = self.select_only(unit, (0..self.files().len()).map(|other| other == number).collect());
            self.visit(&only_it, &Sought::EVERYTHING, cancel, |(): &mut (), _| Ok(()))?;
        }
        known().map_or_else(|| traversal.whole(true, Sieve::NONE, |_| Ok(())).map_err(|stop| stop.error(file)), Ok)
    }
}

impl<'a> FileText<'a> {
    pub fn file(&self) -> &'a File {
        &self.snapshot.files()[self.number]
    }

    /// Its file's position in the snapshot.
    pub fn position(&self) -> usize {
        self.number
    }

    /// Why some of it was not read.
    pub fn skip(&self) -> Option<SkipReason> {
        match &self.content {
            Whereabouts::Held(held) => held.skip,
            Whereabouts::Loose(read) => read.skip,
        }
    }

    pub fn len(&self) -> usize {
        self.firsts[self.firsts.len() - 1]
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn has_kind(&self, kind: Kind) -> bool {
        match &self.content {
            Whereabouts::Held(held) => held.pieces.iter().any(|(segment, slot)| segment.slots[*slot].kinds.has(kind)),
            Whereabouts::Loose(read) => read.kinds.has(kind),
        }
    }

    /// The piece that holds the passage with this number.
    pub(crate) fn piece_of(&self, number: usize) -> usize {
        self.firsts.partition_point(|&first| first <= number) - 1
    }

    /// Gives these pieces, whose numbers rise, until `each` says that it has had enough. A loose file is read once.
    pub(crate) fn each_piece(&self, numbers: &[usize], mut each: impl FnMut(&Piece) -> Result<bool>) -> Result<()> {
        let (file, unit, cancel, mut given) = (self.file(), self.unit, &self.cancel, 0);
        let mut give = |piece: &Piece| {
            if numbers.get(given) != Some(&piece.number) {
                return Ok(());
            }
            cancel.check()?;
            given += 1;
            if each(piece)? && given < numbers.len() { Ok(()) } else { Err(Stop::Enough) }
        };
        let Some(&last) = numbers.last() else { return Ok(()) };
        let outcome = match &self.content {
            _ if last + 1 >= self.firsts.len() => Ok(()),
            Whereabouts::Held(held) => numbers.iter().try_for_each(|&number| {
                let (segment, slot) = &held.pieces[number];
                give(&Piece::in_segment(file, &segment.open(), &segment.slots[*slot]))
            }),
            Whereabouts::Loose(read) => read.each_kept(file, unit, &mut give).unwrap_or_else(|| {
                let source = self.snapshot.reopen(self.number, read.stamp)?;
                let traversal = Traversal { common: &self.snapshot.common, file, source: &source, unit, cancel };
                // Raw lines can be read from any piece on, and passages only from the start.
                numbers.chunk_by(|a, b| unit == Unit::Passage || a + 1 == *b).try_for_each(|run| {
                    traversal
                        .pieces(run[0]..run[run.len() - 1] + 1, self.firsts[run[0]], Sieve::NONE, &mut give)
                        .map(drop)
                })
            }),
        };
        match outcome {
            Err(Stop::Enough) => Ok(()),
            Err(Stop::Failed(error)) => Err(error),
            // It no longer has the last of them, or can no longer be read.
            Ok(()) | Err(Stop::Skipped(_)) => Err(self.snapshot.changed(self.number)),
        }
    }

    /// Gives the passages with these numbers, as far as the file has them.
    pub fn each(&self, numbers: Range<usize>, each: impl FnMut(usize, Passage) -> Result<()>) -> Result<()> {
        self.each_in(&[numbers], each)
    }

    /// Like [`Self::each`], for ranges that rise and do not overlap.
    pub fn each_in(&self, ranges: &[Range<usize>], mut each: impl FnMut(usize, Passage) -> Result<()>) -> Result<()> {
        let existing =
            ranges.iter().map(|range| range.start..range.end.min(self.len())).filter(|range| !range.is_empty());
        let mut pieces: Vec<usize> =
            existing.flat_map(|range| self.piece_of(range.start)..=self.piece_of(range.end - 1)).collect();
        pieces.dedup();
        self.each_piece(&pieces, |piece| {
            let (first, end) = (piece.first, self.firsts[piece.number + 1]);
            if first + piece.len() < end {
                return Err(self.snapshot.changed(self.number));
            }
            let touching = ranges[ranges.partition_point(|range| range.end <= first)..].iter();
            let numbers = touching.take_while(|range| range.start < end);
            let mut numbers =
                numbers.map(|range| range.start.max(first)..range.end.min(end)).filter(|own| !own.is_empty());
            numbers.try_for_each(|own| piece.each(own, &mut each)).map(|()| true)
        })
    }

    pub fn get(&self, numbers: Range<usize>) -> Result<Vec<Passage<'static>>> {
        let mut passages = Vec::new();
        self.each(numbers, |_, passage| {
            passages.push(passage.into_owned());
            Ok(())
        })?;
        Ok(passages)
    }

    pub(crate) fn passage(&self, number: usize) -> Result<Option<Passage<'static>>> {
        Ok(self.get(number..number.saturating_add(1))?.pop())
    }

    pub(crate) fn passage_with(&self, id: &PassageId) -> Result<Option<Passage<'static>>> {
        self.find(id)?.map_or(Ok(None), |number| self.passage(number))
    }

    /// Gives each piece from the start, until `each` says that it has had enough.
    pub(crate) fn all_pieces(&self, each: impl FnMut(&Piece) -> Result<bool>) -> Result<()> {
        self.each_piece(&(0..self.firsts.len() - 1).collect::<Vec<_>>(), each)
    }

    /// The first passage that begins on or after this line, or [`Self::len`] if none does.
    pub fn at_line(&self, line: usize) -> Result<usize> {
        if self.unit == Unit::Line {
            return Ok(line.saturating_sub(1).min(self.len()));
        }
        let mut found = None;
        self.all_pieces(|piece| {
            found = piece.rows()?.iter().position(|row| row.line as usize >= line).map(|row| piece.first + row);
            Ok(found.is_none())
        })?;
        Ok(found.map_or(self.len(), |number| number.min(self.len())))
    }

    /// The ids of the passages with these numbers, which the file has. It goes through all that come before them.
    pub fn ids(&self, numbers: &[usize]) -> Result<Vec<PassageId>> {
        let mut ranges: Vec<_> = numbers.iter().map(|&number| number..number + 1).collect();
        ranges.sort_unstable_by_key(|range| range.start);
        ranges.dedup();
        let (mut seen, mut lengths) = (HashMap::<u64, usize>::default(), 0u64);
        let length_bit = |passage: &Passage| 1 << (passage.record_id().unwrap_or(&passage.text).len() % 64);
        self.each_in(&ranges, |_, passage| {
            seen.insert(passage.key(), 0);
            lengths |= length_bit(&passage);
            Ok(())
        })?;
        let mut ids = Vec::with_capacity(ranges.len());
        self.each(0..ranges.last().map_or(0, |last| last.end), |number, passage| {
            let key = (lengths & length_bit(&passage) != 0).then(|| passage.key());
            if let Some((key, before)) = key.and_then(|key| Some((key, seen.get_mut(&key)?))) {
                let is_wanted = ranges.get(ids.len()).is_some_and(|wanted| wanted.start == number);
                ids.extend(is_wanted.then(|| PassageId::new(key, *before)));
                *before += 1;
            }
            Ok(())
        })?;
        let id_of = |number| ids.get(ranges.partition_point(|range| range.start < number)).cloned();
        numbers.iter().map(|&number| id_of(number).ok_or_else(|| self.snapshot.changed(self.number))).collect()
    }

    /// The passage that has this id. If some of its equals have gone, the last of those that are left.
    pub fn find(&self, id: &PassageId) -> Result<Option<usize>> {
        let Some((key, place)) = id.parts() else { return Ok(None) };
        let mut equals = Vec::new();
        self.all_pieces(|piece| {
            let passage = piece.passages()?;
            equals
                .extend((0..piece.rows()?.len()).filter(|&row| passage(row).key() == key).map(|row| piece.first + row));
            Ok(equals.len() <= place)
        })?;
        equals.retain(|&number| number < self.len());
        Ok(equals.get(place).or(equals.last()).copied())
    }

    /// The different facts of its passages, in the order in which they first come.
    pub fn facts(&self) -> Result<Vec<Facts>> {
        let (mut seen, mut all) = (HashSet::default(), Vec::new());
        self.all_pieces(|piece| {
            all.extend(piece.facts()?.iter().filter(|&facts| seen.insert(facts.clone())).cloned());
            Ok(true)
        })?;
        Ok(all)
    }
}
