//! Some neighbouring passages of one file, wherever they are. Each part of it is fetched when it is first asked for.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use memchr::memmem;

use super::segment::{Opened, Slot, id_length, wide};
use crate::Result;
use crate::formats::Parsed;
use crate::passage::{Batch, Extras, Facts, Kinds, Passage, Row, Unit};
use crate::text::lines;
use crate::workspace::File;

#[derive(Clone, Copy)]
pub(super) enum Lying<'a> {
    InSegment(&'a Opened<'a>, &'a Slot),
    JustRead(Parsed<'a>),
}

pub(crate) struct Piece<'a> {
    pub unit: Unit,
    /// Its number in its file.
    pub number: usize,
    /// The number of its first passage. For the raw lines of a large loose file, which are read in parallel, it is right
    /// only from the second pass on.
    pub first: usize,
    file: &'a File,
    pub(super) lying: Lying<'a>,
    text: OnceCell<Cow<'a, str>>,
    rows: OnceCell<Cow<'a, [Row]>>,
    extras: OnceCell<Cow<'a, [u8]>>,
    facts_of_lines: OnceCell<[Facts; 1]>,
}

impl<'a> Piece<'a> {
    #[inline]
    pub(super) fn new(file: &'a File, unit: Unit, number: usize, first: usize, lying: Lying<'a>) -> Self {
        let (text, rows, extras, facts_of_lines) = Default::default();
        Self { unit, number, first, file, lying, text, rows, extras, facts_of_lines }
    }

    #[inline]
    pub(super) fn in_segment(file: &'a File, opened: &'a Opened<'a>, slot: &'a Slot) -> Self {
        Self::new(file, opened.segment.unit, slot.piece as usize, slot.first as usize, Lying::InSegment(opened, slot))
    }

    /// How many passages it has.
    pub fn len(&self) -> usize {
        match self.lying {
            Lying::InSegment(_, slot) => slot.passages as usize,
            Lying::JustRead(Parsed::Passages(batch)) => batch.rows.len(),
            Lying::JustRead(Parsed::Lines(_, lines)) => lines,
        }
    }

    #[inline]
    pub fn kinds(&self) -> Kinds {
        match self.lying {
            Lying::InSegment(_, slot) => slot.kinds,
            Lying::JustRead(Parsed::Passages(batch)) => batch.facts.iter().map(|facts| facts.kind).collect(),
            Lying::JustRead(Parsed::Lines(..)) => Kinds::default(),
        }
    }

    /// Its passages, one to a line.
    pub fn text(&self) -> Result<&str> {
        match self.lying {
            Lying::InSegment(opened, slot) => once(&self.text, || opened.read(&opened.segment.text, wide(&slot.text))),
            Lying::JustRead(parsed) => Ok(parsed.text()),
        }
    }

    pub fn rows(&self) -> Result<&[Row]> {
        once(&self.rows, || match self.lying {
            Lying::JustRead(Parsed::Passages(batch)) => Ok(batch.rows[..].into()),
            Lying::InSegment(opened, slot) if self.unit == Unit::Passage => {
                opened.read(&opened.segment.rows, wide(&(slot.rows_start..slot.rows_start + slot.passages)))
            }
            _ => {
                Ok(lines(self.text()?).zip(self.first + 1..).map(|(text, line)| Row::of_line(text.end, line)).collect())
            }
        })
    }

    /// The different facts of its passages, which its rows name by number.
    #[inline]
    pub fn facts(&self) -> Result<&[Facts]> {
        match self.lying {
            Lying::JustRead(Parsed::Passages(batch)) => Ok(&batch.facts),
            Lying::InSegment(opened, slot) if self.unit == Unit::Passage => Ok(&opened.facts()?[wide(&slot.facts)]),
            _ => Ok(self.facts_of_lines.get_or_init(|| [Facts::dated(self.file.date)])),
        }
    }

    pub(super) fn extras(&self) -> Result<&[u8]> {
        match self.lying {
            Lying::InSegment(opened, slot) => {
                once(&self.extras, || opened.read(&opened.segment.extras, wide(&slot.extras)))
            }
            Lying::JustRead(Parsed::Passages(batch)) => Ok(&batch.extras),
            Lying::JustRead(Parsed::Lines(..)) => Ok(&[]),
        }
    }

    /// The rows of the records that have this id.
    pub fn rows_with_id(&self, id: &str) -> Result<Vec<usize>> {
        let mut found = Vec::new();
        if self.may_have_id(id) {
            let extras = self.extras()?;
            let rows = if memmem::find(extras, id.as_bytes()).is_some() { self.rows()? } else { &[] };
            let starts = [0].into_iter().chain(rows.iter().map(|row| row.extras_end));
            let ids = starts.zip(rows).map(|(start, row)| Extras::record_id(&extras[wide(&(start..row.extras_end))]));
            found.extend(ids.enumerate().filter(|(_, own)| *own == id).map(|(row, _)| row));
        }
        Ok(found)
    }

    /// False only if no record of it has this id.
    fn may_have_id(&self, id: &str) -> bool {
        match self.lying {
            Lying::InSegment(opened, _) => opened.segment.id_lengths & id_length(id) != 0,
            Lying::JustRead(parsed) => matches!(parsed, Parsed::Passages(batch) if !batch.extras.is_empty()),
        }
    }

    pub(super) fn to_batch(&self) -> Result<Batch> {
        match self.lying {
            Lying::JustRead(Parsed::Passages(batch)) => Ok(batch.clone()),
            _ => Ok(Batch::of_lines(self.text()?)),
        }
    }

    /// Gives the passages with these numbers, which it has.
    pub(super) fn each(
        &self,
        mut numbers: Range<usize>,
        each: &mut impl FnMut(usize, Passage) -> Result<()>,
    ) -> Result<()> {
        let rows = numbers.start - self.first..numbers.end - self.first;
        let mut give = |piece: &Piece| {
            let passage = piece.passages()?;
            numbers.try_for_each(|number| each(number, passage(number - piece.first)))
        };
        // Raw lines have no rows, so they are found in the fewest blocks that hold them.
        if let (Unit::Line, Lying::InSegment(opened, slot)) = (self.unit, self.lying)
            && let Some(part) = opened.segment.blocks_with(slot, rows)
        {
            return give(&Piece::in_segment(self.file, opened, &part));
        }
        give(self)
    }

    /// What gives the passage of each row.
    pub fn passages<'p>(&'p self) -> Result<impl Fn(usize) -> Passage<'p>> {
        let (text, rows, facts, extras, unit) = (self.text()?, self.rows()?, self.facts()?, self.extras()?, self.unit);
        Ok(move |row| Passage::of_row(unit, text, rows, facts, extras, row))
    }
}

fn once<'c, 'a, T: ToOwned + ?Sized>(
    cell: &'c OnceCell<Cow<'a, T>>,
    fetch: impl FnOnce() -> Result<Cow<'a, T>>,
) -> Result<&'c T> {
    match cell.get() {
        Some(known) => Ok(known),
        None => fetch().map(|fetched| &**cell.get_or_init(|| fetched)),
    }
}
