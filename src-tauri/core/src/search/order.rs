//! The orders in which matches are listed, and which match is at each position.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{ANY_PIECE, Address, FileHits, PieceHits, Search};
use crate::formats::chapter::chapter_number;
use crate::formats::{Family, Format};
use crate::index::{Candidate, FileText};
use crate::passage::{Facts, Field, Kind, Kinds};
use crate::workspace::{File, Scope};
use crate::{Cancel, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Sort {
    /// Files with the record whose id is the query, then with what was said and written, then with records, then the rest.
    #[default]
    Readable,
    Path,
    MostMatches,
    Newest,
    Oldest,
    /// Chapters in their order, then all that has a date, then the rest.
    Story,
}

impl Sort {
    /// In the other orders, each file's matches stand together and in order.
    pub fn goes_by_passage(self) -> bool {
        matches!(self, Self::Newest | Self::Oldest | Self::Story)
    }
}

/// Whether such a passage of this file is somebody's words, and not code, a record or a value.
pub(crate) fn is_said_or_written(file: &File, kind: Kind) -> bool {
    kind == Kind::Message || (kind == Kind::Text && is_prose(file))
}

fn is_prose(file: &File) -> bool {
    let format = Format::of(file);
    matches!(format.family, Family::Markdown | Family::Document) || format.name == "text"
}

/// Lower comes first.
fn readability(file: &File, hits: &[PieceHits]) -> u8 {
    let kinds = hits.iter().fold(Kinds::default(), |all, hit| all.with(hit.kinds));
    if hits.iter().any(|hit| hit.is_named) {
        0
    } else if kinds.has(Kind::Message) || is_prose(file) {
        1
    } else if Kind::ALL.into_iter().any(|kind| kind.is_record() && kinds.has(kind)) {
        2
    } else {
        3
    }
}

/// A passage's place in an order that goes by passage. Equal ones are in the order of their addresses.
fn rank(sort: Sort, file: &File, facts: &Facts, minute: Option<u16>) -> u64 {
    const UNDATED: u64 = 2 << 60;
    const DATED: u64 = 1 << 60;
    let minutes = |date: Date| {
        let day = (i64::from(date.year()) + 10_000) << 9 | i64::from(date.month()) << 5 | i64::from(date.day());
        (day as u64) << 11 | minute.map_or(0, |minute| u64::from(minute) + 1)
    };
    let chapter = || chapter_number(facts.value(Field::Chapter)?);
    match (sort, facts.date) {
        (Sort::Newest, Some(date)) => DATED - minutes(date),
        (_, Some(date)) => DATED + minutes(date),
        (Sort::Story, None) => {
            chapter().map_or(UNDATED, |chapter| u64::from(chapter) << 1 | u64::from(!file.scopes.has(Scope::Chapters)))
        }
        (_, None) => UNDATED,
    }
}

impl Search {
    /// The matches at these positions.
    pub fn addresses(&self, sort: Sort, positions: Range<u64>, cancel: &Cancel) -> Result<Vec<Address>> {
        if sort.goes_by_passage() {
            let sorted = self.sorted(sort, cancel)?;
            return Ok(sorted.iter().take(positions.end as usize).skip(positions.start as usize).copied().collect());
        }
        let mut addresses = Vec::new();
        for (hits, own) in self.files_within(sort, positions) {
            let numbers = self.numbers_among(hits, &self.text(hits.file, cancel)?, own, cancel)?;
            addresses.extend(numbers.into_iter().map(|number| Address { file: hits.file, number }));
        }
        Ok(addresses)
    }

    /// Where a passage is among all the matches, if it is one.
    pub fn position_of(&self, address: Address, sort: Sort, cancel: &Cancel) -> Result<Option<u64>> {
        if sort.goes_by_passage() {
            return Ok(self.sorted(sort, cancel)?.iter().position(|&other| other == address).map(|at| at as u64));
        }
        let before = self.matches_before(address, cancel)?;
        let is_match =
            self.covers(address.file) && self.numbers_in(address.file, before..before + 1, cancel)? == [address.number];
        let earlier = self.files_in(sort).take_while(|hits| hits.file != address.file);
        Ok(is_match.then(|| earlier.map(|hits| hits.count).sum::<u64>() + before))
    }

    /// How many matches the file at this position in the snapshot has. It may be outside the request's scope.
    pub fn count_in(&self, file: usize) -> u64 {
        self.hits_of(file).count
    }

    /// The numbers of some of a file's matches, by their positions among its matches.
    pub fn numbers_in(&self, file: usize, positions: Range<u64>, cancel: &Cancel) -> Result<Vec<usize>> {
        let hits = self.hits_of(file);
        if positions.start >= hits.count.min(positions.end) {
            return Ok(Vec::new());
        }
        self.numbers_among(&hits, &self.text(file, cancel)?, positions, cancel)
    }

    /// How many of its file's matches come before this passage.
    pub fn matches_before(&self, Address { file, number }: Address, cancel: &Cancel) -> Result<u64> {
        let hits = self.hits_of(file);
        if hits.count == 0 {
            return Ok(0);
        }
        let text = self.text(file, cancel)?;
        let by_piece = self.by_piece(&hits, &text, cancel)?;
        let up_to = |end: usize| by_piece.iter().filter(|&&(piece, _)| piece < end).map(|(_, count)| count).sum();
        let piece = text.piece_of(number);
        let in_piece = self.numbers_among(&hits, &text, up_to(piece)..up_to(piece + 1), cancel)?;
        Ok(up_to(piece) + in_piece.partition_point(|&other| other < number) as u64)
    }

    /// A file that could be read when its matches were counted.
    pub(super) fn text(&self, file: usize, cancel: &Cancel) -> Result<FileText<'_>> {
        self.snapshot.text_of(file, self.request.unit, cancel).map_err(|error| match error {
            crate::Error::Skipped { .. } => self.snapshot.changed(file),
            error => error,
        })
    }

    fn hits_of(&self, file: usize) -> FileHits {
        let before = |end: usize| self.sweep.hits.partition_point(|hit| (hit.file as usize) < end);
        let hits = before(file)..before(file + 1);
        let count = self.sweep.hits[hits.clone()].iter().map(|hit| u64::from(hit.verdicts.kept)).sum();
        FileHits { file, count, hits }
    }

    /// The pieces of a file that have matches, and how many.
    fn by_piece(&self, hits: &FileHits, text: &FileText, cancel: &Cancel) -> Result<Vec<(usize, u64)>> {
        let own = &self.sweep.hits[hits.hits.clone()];
        if own.iter().all(|hit| hit.piece != ANY_PIECE) {
            return Ok(own.iter().map(|hit| (hit.piece as usize, hit.verdicts.kept.into())).collect());
        }
        let (mut counts, mut left) = (Vec::new(), hits.count);
        text.all_pieces(|piece| {
            let count = u64::from(self.matcher.count(&Candidate::whole(hits.file, piece), cancel)?.kept).min(left);
            counts.push((piece.number, count));
            left -= count;
            Ok(left > 0)
        })?;
        if left == 0 { Ok(counts) } else { Err(self.snapshot.changed(hits.file)) }
    }

    /// Only the pieces that hold these matches are read.
    pub(super) fn numbers_among(
        &self,
        hits: &FileHits,
        text: &FileText,
        positions: Range<u64>,
        cancel: &Cancel,
    ) -> Result<Vec<usize>> {
        let wanted: Vec<_> = overlapping(self.by_piece(hits, text, cancel)?, |&(_, count)| count, positions).collect();
        let pieces: Vec<usize> = wanted.iter().map(|&((piece, _), _)| piece).collect();
        let (mut wanted, mut numbers) = (wanted.into_iter().map(|(_, own)| own), Vec::new());
        text.each_piece(&pieces, |piece| {
            let (own, mut position) = (wanted.next().unwrap_or_default(), 0);
            Candidate::of_piece(hits.file, piece, self.query(), |candidate| {
                self.matcher.each_kept(candidate, false, cancel, |row, _| {
                    numbers.extend(own.contains(&position).then_some(piece.first + row));
                    position += 1;
                    Ok(())
                })
            })?;
            if position < own.end { Err(self.snapshot.changed(hits.file)) } else { Ok(true) }
        })?;
        Ok(numbers)
    }

    /// The files that have matches at these positions, each with the positions among its own.
    pub(super) fn files_within(&self, sort: Sort, range: Range<u64>) -> impl Iterator<Item = (&FileHits, Range<u64>)> {
        overlapping(self.files_in(sort), |hits| hits.count, range)
    }

    fn files_in(&self, sort: Sort) -> Box<dyn Iterator<Item = &FileHits> + '_> {
        let readability =
            |hits: &FileHits| readability(&self.snapshot.files()[hits.file], &self.sweep.hits[hits.hits.clone()]);
        match sort {
            // A first page ends within the first few files, so the rest are not looked at.
            Sort::Readable => {
                Box::new((0..4).flat_map(move |rank| self.files.iter().filter(move |hits| readability(hits) == rank)))
            }
            Sort::MostMatches => {
                let mut files: Vec<&FileHits> = self.files.iter().collect();
                files.sort_by_key(|hits| Reverse(hits.count));
                Box::new(files.into_iter())
            }
            _ => Box::new(self.files.iter()),
        }
    }

    fn sorted(&self, sort: Sort, cancel: &Cancel) -> Result<Arc<Vec<Address>>> {
        if let Some((_, sorted)) = self.sorted.lock().as_ref().filter(|(known, _)| *known == sort) {
            return Ok(sorted.clone());
        }
        let parts = self.revisit(cancel, |ranked: &mut Vec<(u64, u32, i32)>, candidate| {
            let (file, piece) = (&self.snapshot.files()[candidate.file], candidate.piece);
            self.matcher.each_kept(candidate, false, cancel, |number, _| {
                let (row, number) = (piece.rows()?[number], (piece.first + number) as i32);
                // Of two messages of one minute, the later in the file is the newer.
                let number = if sort == Sort::Newest && row.minute().is_some() { -number } else { number };
                ranked.push((
                    rank(sort, file, &piece.facts()?[row.facts()], row.minute()),
                    candidate.file as u32,
                    number,
                ));
                Ok(())
            })
        })?;
        let mut ranked = parts.concat();
        ranked.sort_unstable();
        let address =
            |(_, file, number): (_, u32, i32)| Address { file: file as usize, number: number.unsigned_abs() as usize };
        let sorted = Arc::new(ranked.into_iter().map(address).collect());
        Ok(self.sorted.lock().insert((sort, sorted)).1.clone())
    }
}

/// The items whose things fall in `range`, each with the range among its own things.
fn overlapping<T>(
    items: impl IntoIterator<Item = T>,
    size: impl Fn(&T) -> u64,
    range: Range<u64>,
) -> impl Iterator<Item = (T, Range<u64>)> {
    let mut before = 0;
    let placed = items.into_iter().map_while(move |item| {
        let own = range.start.saturating_sub(before)..range.end.checked_sub(before)?.min(size(&item));
        before += size(&item);
        Some((item, own))
    });
    placed.filter(|(_, own)| !own.is_empty())
}
