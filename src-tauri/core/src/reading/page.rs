//! What the reader has on screen: the items around one place in a file. Only their pieces of the file are read.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::chapters::{Chapters, source_id, title_of};
use super::layout::{Cut, Layout, What};
use super::markdown::{Heading, outline};
use super::marker::Marker;
use super::marks::Marks;
use super::section::Section;
use super::unit::Unit;
use super::view::Format;
use super::{Item, Spot, View, table};
use crate::index::{FileText, Snapshot};
use crate::search::Search;
use crate::{Cancel, Error, Result};

/// Once a side has this many bytes it is tall enough, if it also has a few items.
const SIDE_BYTES: usize = 48 << 10;
const FEWEST_ITEMS: usize = 16;
const TALLEST_PANE: usize = 10_000;

/// A file, and what is marked in it.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct Reading {
    pub path: String,
    /// A text whose closest lines are marked, in place of the search's matches.
    pub guess: Option<String>,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export)]
pub struct PageRequest {
    /// Without it, or if the file has no such view, the one that suits the file best.
    pub view: Option<View>,
    pub around: Spot,
    /// Of the pane, in pixels. A few times as much is given on each side.
    pub height: usize,
    /// The line whose position among the matches is wanted.
    pub focus: Option<usize>,
    /// The folded branches of a tree.
    pub folded: Vec<Spot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Page {
    pub view: View,
    pub views: Vec<View>,
    /// Of its chapter.
    pub title: Option<String>,
    /// The date in its name.
    pub date: Option<String>,
    /// The `conv_id` that memories and claims would know it by.
    pub source_id: Option<String>,
    pub lines: usize,
    /// How many of the file's lines are marked.
    pub matches: u64,
    /// Which of them the focus is, from 1.
    pub position: Option<u64>,
    /// Some of the file did not decode.
    pub undecoded: bool,
    /// The line at which the file is first known to be malformed.
    pub fault: Option<usize>,
    pub outline: Vec<Heading>,
    pub columns: Vec<String>,
    pub code: Option<Code>,
    pub items: Vec<Item>,
    pub at_start: bool,
    pub at_end: bool,
}

/// What syntax colours need.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Code {
    pub language: String,
    /// The text before the page, in which a comment or a string may have begun.
    pub lead: String,
}

/// A file that is open for one call.
pub struct Document<'a> {
    snapshot: &'a Snapshot,
    file: usize,
    text: FileText<'a>,
    marks: Marks<'a>,
    cancel: &'a Cancel,
}

/// How much more one side of a page may have.
struct Room {
    items: usize,
    fewest: usize,
    bytes: usize,
    taken: usize,
}

impl Room {
    fn new(view: View, height: usize) -> Self {
        let lowest_item = match view {
            View::Markdown => 12,
            View::Plain | View::Code | View::Tree => 20,
            View::Chat | View::Table => 30,
            View::Cards => 64,
        };
        let items = (3 * height.min(TALLEST_PANE) / lowest_item).max(FEWEST_ITEMS);
        // These show only part of a record, so a long one need not be tall.
        let fewest = if matches!(view, View::Chat | View::Table | View::Cards) { items / 2 } else { FEWEST_ITEMS };
        Self { items, fewest, bytes: SIDE_BYTES, taken: 0 }
    }

    fn is_left(&self) -> bool {
        self.taken < self.items && (self.bytes > 0 || self.taken < self.fewest)
    }

    /// How many of these units fit.
    fn take<'u>(&mut self, units: impl Iterator<Item = &'u Unit<What>>) -> usize {
        let before = self.taken;
        for unit in units {
            if !self.is_left() {
                break;
            }
            (self.taken, self.bytes) = (self.taken + 1, self.bytes.saturating_sub(unit.content.len()));
        }
        self.taken - before
    }
}

impl<'a> Document<'a> {
    /// `search` must be one of this snapshot. Fails with the reason if the file is private, or otherwise not read.
    pub fn open(
        snapshot: &'a Snapshot,
        search: Option<&'a Search>,
        reading: &Reading,
        cancel: &'a Cancel,
    ) -> Result<Self> {
        let file = snapshot.position(&reading.path).ok_or_else(|| Error::NotFound { path: reading.path.clone() })?;
        let text = snapshot.text_of(file)?;
        let marks = match (&reading.guess, search) {
            (Some(words), _) => Marks::guess(&text, words)?,
            (None, Some(search)) => Marks::Matches(search, file),
            (None, None) => Marks::None,
        };
        Ok(Self { snapshot, file, text, marks, cancel })
    }

    pub fn page(&self, request: &PageRequest) -> Result<Page> {
        let (text, format) = (&self.text, Format::of(&self.text)?);
        let views = format.views(text)?;
        let view = request.view.filter(|view| views.contains(view)).unwrap_or(views[0]);
        let columns = if view == View::Table { table::columns(&text.piece(0)?, &format) } else { Vec::new() };
        let layout = Layout { text, format, view, zone: self.snapshot.zone(), columns, folded: &request.folded };

        let section = layout.section(request.around.line.min(text.line_count()))?;
        let cut = layout.cut(&section);
        let position = section.position(request.around);
        let here = cut.units.partition_point(|unit| unit.cover.start <= position).saturating_sub(1);
        let (mut above, mut below) = (Room::new(view, request.height), Room::new(view, request.height));
        let mut shown = here - above.take(cut.units[..here].iter().rev())..here + below.take(cut.units[here..].iter());
        // A file that is not much longer than a page comes whole, so that its scroll bar tells the truth.
        if cut.units.len() <= 3 * below.items && section.text.len() <= 2 * SIDE_BYTES {
            shown = 0..cut.units.len();
        }
        let mut items = self.items(&layout, &cut, &cut.units[shown.clone()])?;

        // The lines that are known to be wholly shown at each end, while the page reaches its section's ends.
        let mut first = (shown.start == 0).then_some(section.first_line);
        while let Some(line) = first.filter(|&line| line > 1 && above.is_left()) {
            let section = self.neighbour(&layout, line - 1)?;
            let cut = layout.cut(&section);
            let start = cut.units.len() - above.take(cut.units.iter().rev());
            items.splice(0..0, self.items(&layout, &cut, &cut.units[start..])?);
            first = (start == 0).then_some(section.first_line);
        }
        let mut next = (shown.end == cut.units.len()).then_some(section.line_numbers().end);
        while let Some(line) = next.filter(|&line| line <= text.line_count() && below.is_left()) {
            let section = self.neighbour(&layout, line)?;
            let cut = layout.cut(&section);
            let end = below.take(cut.units.iter());
            items.extend(self.items(&layout, &cut, &cut.units[..end])?);
            next = (end == cut.units.len()).then_some(section.line_numbers().end);
        }

        let code = match (&layout.format, items.first()) {
            (Format::Code(language), Some(first)) if view == View::Code => {
                let before = &section.text[..section.position(first.at)];
                let lead = &before[before.ceil_char_boundary(before.len().saturating_sub(2 * SIDE_BYTES))..];
                Some(Code { language: (*language).into(), lead: lead.into() })
            }
            _ => None,
        };
        let chapters = OnceCell::new();
        Ok(Page {
            view,
            views,
            title: title_of(self.snapshot, self.file, || chapters.get_or_init(|| Chapters::of(self.snapshot))),
            date: text.file().date.map(|date| date.to_string()),
            source_id: source_id(text.file(), &layout.format),
            lines: text.line_count(),
            matches: self.marks.count(self.cancel)?,
            position: request.focus.map(|line| self.position(line)).transpose()?.flatten(),
            undecoded: text.skip().is_some(),
            fault: layout.fault()?,
            outline: if view == View::Markdown { outline(&section) } else { Vec::new() },
            columns: layout.columns,
            code,
            items,
            at_start: first == Some(1),
            at_end: next.is_some_and(|line| line > text.line_count()),
        })
    }

    /// The section with this line, which the file had when it was opened.
    fn neighbour<'s>(&self, layout: &Layout<'s>, line: usize) -> Result<Section<'s>> {
        let section = Some(layout.section(line)?).filter(|section| section.line_numbers().contains(&line));
        section.ok_or_else(|| Error::FileChanged { path: self.text.file().path.clone() })
    }

    fn items(&self, layout: &Layout, cut: &Cut, units: &[Unit<What>]) -> Result<Vec<Item>> {
        let (Some(first), Some(last)) = (units.first(), units.last()) else { return Ok(Vec::new()) };
        self.cancel.check()?;
        let lines = cut.section.line_at(first.cover.start)..cut.section.line_at(last.cover.end) + 1;
        let marked = self.marks.among(lines, self.cancel)?;
        Ok(layout.items(cut, units, &Marker::new(cut.section, marked.into_iter(), |line| self.marks.spans(line))))
    }

    fn position(&self, line: usize) -> Result<Option<u64>> {
        let before = self.marks.before(line, self.cancel)?;
        Ok((self.marks.at(before..before + 1, self.cancel)? == [line]).then_some(before + 1))
    }

    /// The first match from this place on, or the last before it. Past either end of the file, it goes round.
    pub fn step(&self, from: Spot, forward: bool) -> Result<Option<Spot>> {
        let count = self.marks.count(self.cancel)?;
        if count == 0 {
            return Ok(None);
        }
        let pick = |spots: Vec<Spot>| if forward { spots.first().copied() } else { spots.last().copied() };
        let (before, is_match) = (self.marks.before(from.line, self.cancel)?, self.position(from.line)?.is_some());
        let mut in_line = if is_match { self.spots(from.line)? } else { Vec::new() };
        in_line.retain(|spot| (*spot >= from) == forward);
        if let Some(spot) = pick(in_line) {
            return Ok(Some(spot));
        }
        let position = if forward { before + u64::from(is_match) } else { before + count - 1 } % count;
        let line = self.marks.at(position..position + 1, self.cancel)?.pop();
        Ok(line.map(|line| self.spots(line)).transpose()?.and_then(pick))
    }

    /// Where the matches of a marked line are. One that matches with nothing to mark has one at its start.
    fn spots(&self, line: usize) -> Result<Vec<Spot>> {
        let text = self.text.lines(line - 1..line)?.pop().unwrap_or_default();
        let mut columns: Vec<usize> = self.marks.spans(&text).into_iter().map(|span| span.range.start).collect();
        columns.extend(columns.is_empty().then_some(0));
        Ok(columns.into_iter().map(|column| Spot { line, column }).collect())
    }
}
