//! What the reader has on screen: the items around one place. Only their part of the file is read.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::chapters::{Chapters, id_of, neighbours};
use super::{Anchor, Body, Column, Item, ItemMaker, Listed, OpenFile, Size, View, table};
use crate::Result;
use crate::formats::Format;
use crate::formats::chapter::chapter_id;
use crate::passage::{Detail, Kind, Unit};
use crate::query::Span;
use crate::workspace::{Scope, SkipReason};

/// A file of no more rows comes whole, so that its scroll bar tells the truth.
const SHORT_FILE: usize = 300;
const FARTHEST_REACH: usize = 20_000;
/// In pixels. No line of text is lower.
const LINE_HEIGHT: usize = 22;
/// Bytes that fill a line of a wide pane.
const LINE_BYTES: usize = 160;
/// Context is folded away, so a side may have this many passages for each that takes room.
const FOLDED_SHARE: usize = 4;
/// Of the code above a page, in which a comment or a string may have begun.
const LEAD_LINES: usize = 300;
const LONGEST_LEAD_LINE: usize = 2000;

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct PageRequest {
    /// Without it, the page lies around `row`, or else around the focus.
    pub around: Option<Anchor>,
    pub row: Option<usize>,
    /// The match or passage that the reader is at.
    pub focus: Option<Anchor>,
    /// The pixels to fill on each side.
    pub reach: usize,
    /// No more than that is given even of a short file, so that the first screen is drawn soon.
    pub is_first: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Page {
    pub view: View,
    pub views: Vec<View>,
    /// What its items are.
    pub unit: Unit,
    /// Of its chapter.
    pub title: Option<String>,
    /// The date in its name.
    pub date: Option<String>,
    /// The `conv_id` that memories and claims would know it by.
    pub source_id: Option<String>,
    /// The paths of the chapters before and after it, if it is of a chapter.
    pub chapters: Option<(Option<String>, Option<String>)>,
    /// Its lines mean nothing to its reader.
    pub is_document: bool,
    /// Why only some of the file could be read.
    pub shortfall: Option<SkipReason>,
    /// A line at which the file is malformed.
    pub fault: Option<usize>,
    pub code: Option<Code>,
    /// Of a table of records.
    pub columns: Vec<Column>,
    /// Of the table of rows in which the page begins.
    pub head: Option<Item>,

    /// How many rows there are in all.
    pub rows: usize,
    /// It is never given whole.
    pub is_long: bool,
    /// The row of the first item.
    pub start: usize,
    pub items: Vec<Listed>,
    /// The row that the page lies around.
    pub around: usize,
    /// Where the focus is now, and its row.
    pub focus: Option<(Anchor, usize)>,
    /// How many passages are marked.
    pub matches: u64,
    /// Which of them the focus is, from 1.
    pub position: Option<u64>,
}

/// What syntax colours need.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Code {
    pub language: String,
    /// The text before the page.
    pub lead: String,
}

impl OpenFile<'_> {
    pub fn page(&self, request: &PageRequest) -> Result<Page> {
        let (unit, rows, passages) = (self.view.unit(), self.order.len(), self.text(self.file, Unit::Passage));
        let focus = request.focus.as_ref().map(|anchor| self.locate(anchor)).transpose()?.flatten();
        let focus_row = focus.map(|place| self.row_of(place)).transpose()?.flatten();
        let anchored = request.around.as_ref().map(|anchor| self.locate(anchor)).transpose()?.flatten();
        let anchored = anchored.map(|place| self.row_of(place)).transpose()?.flatten();
        let around = anchored.or(request.row).or(focus_row).unwrap_or(0).min(rows.saturating_sub(1));

        let is_long = rows > SHORT_FILE;
        let shown = if is_long || request.is_first { self.rows_around(around, request.reach)? } else { 0..rows };
        let items = self.items(shown.clone(), Size::Whole)?;
        let (matches, position) = self.position(focus)?;
        let (file, is_table) = (passages.file(), self.view == View::Table);
        let is_live_chat = self.sample.records == Some(Kind::Message) && file.scopes.has(Scope::Conversations);
        let day = file.date.filter(|_| is_live_chat).map(|date| date.to_string());
        let is_of_chapter = file.scopes.has(Scope::Chapters) || chapter_id(file.name()).is_some();
        Ok(Page {
            view: self.view,
            views: self.views.clone(),
            unit,
            title: if is_of_chapter { Chapters::of(self.snapshot).title_of(self.file, self.cancel)? } else { None },
            date: file.date.map(|date| date.to_string()),
            source_id: id_of(file).map(str::to_owned).or(day),
            chapters: neighbours(self.snapshot, file),
            is_document: Format::of(file).is_document,
            shortfall: passages.skip(),
            fault: self.fault(&items)?,
            code: self.code(shown.start)?,
            columns: if is_table { table::columns(&self.sample) } else { Vec::new() },
            head: if is_table && shown.start > 0 { self.head(&items)? } else { None },
            rows,
            is_long,
            start: shown.start,
            items,
            around,
            focus: focus.zip(focus_row).map(|(place, row)| self.anchor(place).map(|at| (at, row))).transpose()?,
            matches,
            position,
        })
    }

    /// The item at an anchor, with the stretch of its text that begins at this byte, or `to_match`, just before the next
    /// match from there on. Past the last match, it goes round.
    pub fn read_on(&self, anchor: &Anchor, from: usize, to_match: bool) -> Result<Option<Item>> {
        let Some(row) = self.locate(anchor)?.map(|place| self.row_of(place)).transpose()?.flatten() else {
            return Ok(None);
        };
        let mut size = Ok(Size::From(from));
        self.each(row..row + usize::from(to_match), |_, passage| {
            let from = passage.text.floor_char_boundary(from);
            let before = |span: &Span| Size::From((from + span.range.start).saturating_sub(LINE_BYTES));
            size = self
                .marking
                .spans(&passage.text[from..], self.cancel)
                .map(|spans| spans.first().map_or(Size::Whole, before));
        })?;
        Ok(self.items(row..row + 1, size?)?.pop().map(|listed| listed.item))
    }

    /// Enough rows to fill `reach` pixels on each side. Context is not parted from what it belongs to.
    fn rows_around(&self, row: usize, reach: usize) -> Result<Range<usize>> {
        let reach = reach.clamp(LINE_HEIGHT, FARTHEST_REACH);
        let most = FOLDED_SHARE * reach / LINE_HEIGHT + 1;
        let (above, below) = (self.heights(row.saturating_sub(most)..row)?, self.heights(row..row + most)?);
        let filling = |heights: &mut dyn Iterator<Item = &usize>| {
            let sums = heights.scan(0, |filled, height| Some(std::mem::replace(filled, *filled + height)));
            sums.take_while(|&filled| filled < reach).count()
        };
        // The row itself may be scrolled nearly out of the pane, so it fills nothing.
        let after = below.len().min(1) + filling(&mut below.iter().skip(1));
        let folded = below[after..].iter().take_while(|&&height| height == 0).count();
        Ok(row - filling(&mut above.iter().rev())..row + after + folded)
    }

    /// The least that each of these rows takes, in pixels.
    fn heights(&self, rows: Range<usize>) -> Result<Vec<usize>> {
        let mut heights = vec![0; rows.end.min(self.order.len()).saturating_sub(rows.start)];
        self.each(rows, |place, passage| {
            let frame = match (passage.facts.kind, self.view) {
                (Kind::Context, _) => return,
                (_, View::Table) => LINE_HEIGHT / 3,
                (Kind::Message, _) => LINE_HEIGHT,
                (_, View::Cards) => 3 * LINE_HEIGHT,
                _ => 0,
            };
            heights[place] = frame + LINE_HEIGHT * (1 + passage.text.len() / LINE_BYTES);
        })?;
        Ok(heights)
    }

    fn items(&self, rows: Range<usize>, size: Size) -> Result<Vec<Listed>> {
        let spans = |text: &str| self.marking.spans(text, self.cancel);
        let (maker, mut items) = (ItemMaker::new(self.snapshot, size, &spans, self.cancel), Vec::new());
        for run in self.order.addresses(rows).chunk_by(|a, b| a.file == b.file) {
            let numbers: Vec<usize> = run.iter().map(|address| address.number).collect();
            let (text, marked) = (self.text(run[0].file, self.view.unit()), self.marked(run[0].file, &numbers)?);
            let made = maker.items(text, &numbers, |number| marked.contains(&number))?;
            items.extend(made.into_iter().map(|item| Listed { path: text.file().path.clone(), item }));
        }
        Ok(items)
    }

    fn head(&self, items: &[Listed]) -> Result<Option<Item>> {
        let text = self.text(self.file, Unit::Passage);
        let Some(first) = items.first().filter(|_| self.sample.cells > 0) else { return Ok(None) };
        let number = table::head(text, first.item.number)?.filter(|&number| number < first.item.number);
        let maker = ItemMaker::unmarked(self.snapshot, Size::Whole, self.cancel);
        Ok(maker.items(text, number.as_slice(), |_| false)?.pop())
    }

    /// One near the start, on the page, or at the end, where a record that is being written lies.
    fn fault(&self, items: &[Listed]) -> Result<Option<usize>> {
        let text = self.text(self.file, Unit::Passage);
        let is_broken = |listed: &&Listed| {
            listed.path == text.file().path && matches!(listed.item.body, Body::Source { broken: true, .. })
        };
        let mut fault = self.sample.fault.or(items.iter().find(is_broken).map(|listed| listed.item.line));
        text.each(text.len().saturating_sub(1)..text.len(), |_, passage| {
            fault = fault.or((passage.detail() == Detail::Broken).then_some(passage.line));
            Ok(())
        })?;
        Ok(fault)
    }

    fn code(&self, start: usize) -> Result<Option<Code>> {
        let file = self.text(self.file, Unit::Passage).file();
        let Some(language) = Format::language(file).filter(|_| self.view == View::Code) else { return Ok(None) };
        let mut lead = String::new();
        self.each(start.saturating_sub(LEAD_LINES)..start, |_, line| {
            lead.extend([if line.text.len() > LONGEST_LEAD_LINE { "" } else { &line.text }, "\n"]);
        })?;
        Ok(Some(Code { language: language.into(), lead }))
    }
}
