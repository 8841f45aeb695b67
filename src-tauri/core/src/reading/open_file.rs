//! A file in one of its views, with the search's matches in it. The view and the search may count in different units,
//! which meet at lines.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;
use ts_rs::TS;

use super::anchor::{line_of, nearest};
use super::calendar::messages_of_day;
use super::marking::Marking;
use super::order::{Order, ranges_of};
use super::view::Sample;
use super::{Anchor, Sorting, View, table};
use crate::index::{FileText, Snapshot};
use crate::passage::{Passage, Unit};
use crate::search::{Address, Search};
use crate::{Cancel, Error, Result};

/// A file, and how it is read.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct Reading {
    pub path: String,
    /// Without it, or if the file has no such view, the one that suits the file best.
    pub view: Option<View>,
    /// A text whose closest passages are marked, in place of the search's matches.
    pub guess: Option<String>,
    /// The chat is this day's, from all the conversations that belong with the file.
    pub day: Option<String>,
    /// Of the table.
    pub sorting: Option<Sorting>,
}

/// A passage, or a line.
pub(super) type Spot = (Address, Unit);

/// It lasts for one call.
pub struct OpenFile<'a> {
    pub(super) snapshot: &'a Arc<Snapshot>,
    pub(super) file: usize,
    pub(super) sample: Sample,
    pub(super) views: Vec<View>,
    pub(super) view: View,
    pub(super) order: Order,
    pub(super) marking: Marking<'a>,
    pub(super) cancel: &'a Cancel,
    /// The open file and those of its day, each with its passages and, if the view or the search needs them, its lines.
    texts: Vec<(usize, FileText<'a>, Option<FileText<'a>>)>,
}

impl<'a> OpenFile<'a> {
    /// `search` must be one of this snapshot. Fails with the reason if the file is private, or otherwise not read.
    pub fn new(
        snapshot: &'a Arc<Snapshot>,
        search: Option<&'a Search>,
        reading: &'a Reading,
        cancel: &'a Cancel,
    ) -> Result<Self> {
        let file = snapshot.position(&reading.path).ok_or_else(|| Error::NotFound { path: reading.path.clone() })?;
        let text = snapshot.text_of(file, Unit::Passage, cancel)?;
        let marking = match (&reading.guess, search) {
            (Some(words), _) => Marking::guess(snapshot, file, words, cancel)?,
            (None, Some(search)) => Marking::Matches(search),
            (None, None) => Marking::None,
        };
        let sample = Sample::of(&text)?;
        let views = sample.views(text.file());
        // A match in raw text may lie in what no other view shows.
        let is_raw = marking.unit() == Unit::Line && marking.count(file) > 0 && reading.day.is_none();
        let best = views.iter().find(|view| is_raw && view.unit() == Unit::Line).unwrap_or(&views[0]);
        let view = reading.view.filter(|view| views.contains(view)).unwrap_or(*best);
        let chosen = match (view, &reading.day, reading.sorting) {
            (View::Chat, Some(day), _) => Some(messages_of_day(snapshot, file, day, cancel)?),
            (View::Table, _, Some(sorting)) => Some(table::sorted(snapshot, file, &text, sorting, cancel)?),
            _ => None,
        };

        let needs_lines = [view.unit(), marking.unit()].contains(&Unit::Line);
        let lines = |file| needs_lines.then(|| snapshot.text_of(file, Unit::Line, cancel)).transpose();
        let mut texts = vec![(file, text, lines(file)?)];
        for run in chosen.iter().flat_map(|chosen| chosen.chunk_by(|a, b| a.file == b.file)) {
            let other = run[0].file;
            if other != file {
                texts.push((other, snapshot.text_of(other, Unit::Passage, cancel)?, lines(other)?));
            }
        }
        let order = Order::File { file, length: 0 };
        let mut open = Self { snapshot, file, sample, views, view, order, marking, cancel, texts };
        open.order = chosen.map_or(Order::File { file, length: open.text(file, view.unit()).len() }, Order::Chosen);
        Ok(open)
    }

    /// `file` is the open one or one of its day, and `unit` that of the view, of the marks or of passages.
    pub(super) fn text(&self, file: usize, unit: Unit) -> &FileText<'a> {
        let (_, passages, lines) = self.texts.iter().find(|(other, ..)| *other == file).unwrap_or(&self.texts[0]);
        lines.as_ref().filter(|_| unit == Unit::Line).unwrap_or(passages)
    }

    /// Where an anchor is now. One in a file that is not shown is nowhere.
    pub(super) fn locate(&self, anchor: &Anchor) -> Result<Option<Spot>> {
        let is_its = |text: &FileText| anchor.path.as_ref().is_none_or(|path| *path == text.file().path);
        let Some((file, passages, lines)) = self.texts.iter().find(|(_, text, _)| is_its(text)) else {
            return Ok(None);
        };
        let (number, unit) = match (anchor.unit, lines) {
            (Unit::Passage, _) => (anchor.number_in(passages)?, Unit::Passage),
            (Unit::Line, Some(lines)) => (anchor.number_in(lines)?, Unit::Line),
            (Unit::Line, None) if anchor.id.is_none() => (nearest(passages, anchor.line)?, Unit::Passage),
            (Unit::Line, None) => {
                let line = anchor.number_in(&self.snapshot.text_of(*file, Unit::Line, self.cancel)?)?;
                (nearest(passages, line.map_or(anchor.line, |number| number + 1))?, Unit::Passage)
            }
        };
        Ok(number.map(|number| (Address { file: *file, number }, unit)))
    }

    fn in_unit(&self, (address, unit): Spot, wanted: Unit) -> Result<Option<Address>> {
        let passages = self.text(address.file, Unit::Passage);
        let number = match (unit, wanted) {
            (Unit::Passage, Unit::Line) => line_of(passages, address.number)?.map(|line| line - 1),
            (Unit::Line, Unit::Passage) => nearest(passages, address.number + 1)?,
            _ => Some(address.number),
        };
        Ok(number.map(|number| Address { number, ..address }))
    }

    pub(super) fn row_of(&self, place: Spot) -> Result<Option<usize>> {
        Ok(self.in_unit(place, self.view.unit())?.and_then(|address| self.order.row_of(address)))
    }

    pub(super) fn anchor(&self, (address, unit): Spot) -> Result<Anchor> {
        Anchor::at(self.snapshot, self.text(address.file, unit), unit, address.number)
    }

    /// Gives the passages of these rows as their files have them, each with its place among the rows.
    pub(super) fn each(&self, rows: Range<usize>, mut each: impl FnMut(usize, Passage)) -> Result<()> {
        let mut addresses: Vec<(Address, usize)> = self.order.addresses(rows).into_iter().zip(0..).collect();
        addresses.sort_unstable_by_key(|(address, _)| (address.file, address.number));
        for run in addresses.chunk_by(|a, b| a.0.file == b.0.file) {
            let (numbers, places): (Vec<_>, Vec<_>) =
                run.iter().map(|(address, place)| (address.number, *place)).unzip();
            self.text(run[0].0.file, self.view.unit()).each_in(&ranges_of(&numbers), |number, passage| {
                each(places[numbers.partition_point(|&other| other < number)], passage);
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Which of these, which are in the view's unit, are marked.
    pub(super) fn marked(&self, file: usize, numbers: &[usize]) -> Result<HashSet<usize>> {
        let (Some(&first), Some(&last), 1..) = (numbers.iter().min(), numbers.iter().max(), self.marking.count(file))
        else {
            return Ok(HashSet::new());
        };
        let (passages, mut marked) = (self.text(file, Unit::Passage), HashSet::new());
        match (self.view.unit(), self.marking.unit()) {
            (Unit::Line, Unit::Passage) => {
                let found =
                    self.marking.among(file, passages.at_line(first + 1)?..passages.at_line(last + 2)?, self.cancel)?;
                passages.each_in(&ranges_of(&found), |_, passage| {
                    marked.insert(passage.line - 1);
                    Ok(())
                })?;
            }
            (Unit::Passage, Unit::Line) => {
                let line = |number| line_of(passages, number).map(|line| line.unwrap_or(1));
                let found = self.marking.among(file, line(first)? - 1..line(last)?, self.cancel)?;
                passages.each(first..last + 1, |number, passage| {
                    marked.extend(found.binary_search(&(passage.line - 1)).is_ok().then_some(number));
                    Ok(())
                })?;
            }
            _ => marked.extend(self.marking.among(file, first..last + 1, self.cancel)?),
        }
        Ok(marked)
    }

    /// The marked passages in the order in which they are shown, where that is not the file's own.
    fn chosen_matches(&self) -> Result<Option<Vec<(usize, Address)>>> {
        let (Order::Chosen(addresses), Unit::Passage) = (&self.order, self.marking.unit()) else { return Ok(None) };
        Ok(Some(self.marking.rows(addresses, self.cancel)?.into_iter().map(|row| (row, addresses[row])).collect()))
    }

    /// How many matches there are, how many of them come before a place, and whether it is one itself.
    fn standing(&self, place: Option<Spot>) -> Result<(u64, u64, bool)> {
        let address = place.map(|place| self.in_unit(place, self.marking.unit())).transpose()?.flatten();
        if let Some(matches) = self.chosen_matches()? {
            let row = address.and_then(|address| self.order.row_of(address));
            let before = matches.partition_point(|&(other, _)| Some(other) < row);
            let is_match = row.is_some() && matches.get(before).map(|&(other, _)| other) == row;
            return Ok((matches.len() as u64, before as u64, is_match));
        }
        let count = self.marking.count(self.file);
        let Some(address) = address.filter(|address| address.file == self.file && count > 0) else {
            return Ok((count, 0, false));
        };
        let before = self.marking.before(address, self.cancel)?;
        Ok((count, before, self.marking.at(self.file, before..count.min(before + 1), self.cancel)? == [address.number]))
    }

    /// How many matches there are, and which of them a place is, from 1.
    pub(super) fn position(&self, place: Option<Spot>) -> Result<(u64, Option<u64>)> {
        let (count, before, is_match) = self.standing(place)?;
        Ok((count, is_match.then_some(before + 1)))
    }

    /// The match after a place, or the one before it. Past either end, it goes round. With `inclusive`, a step forward
    /// may stay at the place itself.
    pub fn step(&self, from: Option<&Anchor>, forward: bool, inclusive: bool) -> Result<Option<Anchor>> {
        let (count, before, is_match) = self.standing(from.map(|anchor| self.locate(anchor)).transpose()?.flatten())?;
        if count == 0 {
            return Ok(None);
        }
        let position = if forward { before + u64::from(is_match && !inclusive) } else { before + count - 1 } % count;
        let address = match self.chosen_matches()? {
            Some(matches) => Some(matches[position as usize].1),
            None => {
                let number = self.marking.at(self.file, position..position + 1, self.cancel)?.pop();
                number.map(|number| Address { file: self.file, number })
            }
        };
        address.map(|address| self.anchor((address, self.marking.unit()))).transpose()
    }
}
