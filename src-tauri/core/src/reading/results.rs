//! The result list: a page of matches, grouped by file, each shown as what it is, with its context merged.

use std::cell::OnceCell;
use std::ops::Range;

use jiff::tz::TimeZone;
use serde::Serialize;
use ts_rs::TS;

use super::chapters::{Chapters, title_of};
use super::marker::Marker;
use super::marks::Marks;
use super::record::Records;
use super::section::Section;
use super::unit::{LONGEST_UNIT, Unit, covering, item, messages};
use super::view::Format;
use super::{Body, Item};
use crate::index::{FileText, Snapshot};
use crate::search::{FilePage, Rows, Search, SearchRequest, Sort};
use crate::{Cancel, Error, Result};

/// Where a whole conversation is one line, this many of its messages stand for that one match.
const MOST_MESSAGES_OF_A_LINE: usize = 5;

/// The matches of one file that fall on a page.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct ResultGroup {
    pub path: String,
    /// Of its chapter.
    pub title: Option<String>,
    /// The date in its name.
    pub date: Option<String>,
    /// All its matches, on this page or not.
    pub count: u64,
    /// The position of its first match among all the search's matches.
    pub start: u64,
    /// How many of its matches lie on this page or before it.
    pub reached: u64,
    pub items: Vec<Item>,
}

/// The matches at these positions. In a conversation, the context is messages and not lines.
pub fn result_groups(
    search: &Search,
    sort: Sort,
    range: Range<u64>,
    context: usize,
    cancel: &Cancel,
) -> Result<Vec<ResultGroup>> {
    Rows { sort, range: range.clone(), context_lines: context, with_said: false }.check()?;
    let (snapshot, chapters, mut position) = (search.snapshot(), OnceCell::new(), range.start);
    let group = |page: FilePage| {
        cancel.check()?;
        let file = &snapshot.files()[page.file];
        let text = snapshot.text_of(page.file).map_err(|_| Error::FileChanged { path: file.path.clone() })?;
        let items = brief_items(snapshot, &text, &Marks::Matches(search, page.file), &page.line_numbers, context)?;
        let start = position - page.before;
        position += page.line_numbers.len() as u64;
        Ok(ResultGroup {
            path: file.path.clone(),
            title: title_of(snapshot, page.file, || chapters.get_or_init(|| Chapters::of(snapshot))),
            date: file.date.map(|date| date.to_string()),
            count: page.count,
            start,
            reached: position - start,
            items,
        })
    };
    search.page(sort, range, cancel)?.into_iter().map(group).collect()
}

/// A whole line, as the file has it.
pub fn line_text(snapshot: &Snapshot, path: &str, line: usize) -> Result<String> {
    let found = snapshot.text(path)?.lines(line.saturating_sub(1)..line)?.pop();
    found.ok_or_else(|| Error::FileChanged { path: path.into() })
}

/// These lines of a file, in order, as a list shows them.
pub(super) fn brief_items(
    snapshot: &Snapshot,
    text: &FileText,
    marks: &Marks,
    lines: &[usize],
    context: usize,
) -> Result<Vec<Item>> {
    let listing = Listing { zone: snapshot.zone(), marks, text, format: Format::of(text)?, context };
    if listing.format == Format::Conversation { listing.messages(lines) } else { listing.lines(lines) }
}

struct Listing<'a> {
    zone: &'a TimeZone,
    marks: &'a Marks<'a>,
    text: &'a FileText<'a>,
    format: Format,
    context: usize,
}

impl Listing<'_> {
    fn lines(&self, matching: &[usize]) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        let mut wanted = with_neighbours(matching, self.context, 1..self.text.line_count() + 1).into_iter().peekable();
        while let Some(&first) = wanted.peek() {
            let section = Section::around(self.text, first)?;
            let numbers = section.line_numbers();
            if !numbers.contains(&first) {
                return Err(Error::FileChanged { path: self.text.file().path.clone() });
            }
            let marker = self.marker(&section, matching.iter().copied().filter(|line| numbers.contains(line)));
            while let Some(number) = wanted.next_if(|line| numbers.contains(line)) {
                let line = section.line(number);
                items.push(self.item(&marker, &line, &line));
            }
        }
        Ok(items)
    }

    fn messages(&self, matching: &[usize]) -> Result<Vec<Item>> {
        let section = Section::whole(self.text)?;
        let end = section.line(matching.last().copied().unwrap_or_default()).end;
        let mut beyond = 0;
        let needed = messages(&section.text).take_while(|(range, _)| {
            beyond += usize::from(range.start > end);
            beyond <= self.context
        });
        let units: Vec<Unit<bool>> = covering(&section, needed.filter(|(_, whole)| *whole));
        let marker = self.marker(&section, matching.iter().copied());
        let build = |&number: &usize| self.item(&marker, &units[number].content, &units[number].cover);

        let (mut items, mut found) = (Vec::new(), Vec::new());
        for line in matching.iter().map(|&number| section.line(number)) {
            let first = units.partition_point(|unit| unit.cover.end <= line.start);
            let sharing = (first..units.len()).take_while(|&number| units[number].cover.start < line.end);
            let holders = sharing.filter(|&number| marker.hit(&units[number].cover).is_some());
            let mut holders = holders.map(|number| (number, build(&number))).peekable();
            let first = holders.peek().cloned();
            let passing = holders.filter(|(_, item)| self.marks.request().is_none_or(|request| passes(request, item)));
            let mut chosen: Vec<_> = passing.take(MOST_MESSAGES_OF_A_LINE).collect();
            chosen.extend(first.filter(|_| chosen.is_empty()));
            items.extend(chosen.is_empty().then(|| self.item(&marker, &line, &line)));
            for (number, item) in chosen {
                found.push(number);
                items.push(item);
            }
        }
        found.dedup();
        let neighbours = with_neighbours(&found, self.context, 0..units.len());
        items.extend(neighbours.iter().filter(|number| found.binary_search(number).is_err()).map(build));
        items.sort_by_key(|item| item.at);
        items.dedup_by_key(|item| item.at);
        Ok(items)
    }

    fn marker<'s>(&self, section: &'s Section, lines: impl Iterator<Item = usize>) -> Marker<'s> {
        Marker::new(section, lines, |line| self.marks.spans(line))
    }

    fn item(&self, marker: &Marker, content: &Range<usize>, cover: &Range<usize>) -> Item {
        let records = Records { marker, zone: self.zone, brief: true };
        item(marker, cover, || {
            let read = match &self.format {
                _ if content.len() > LONGEST_UNIT => None,
                Format::Conversation | Format::JsonLines => records.record(content.clone()),
                Format::Tagged(character) => records.tagged(content.clone(), character).map(|body| (body, Vec::new())),
                _ => None,
            };
            read.unwrap_or_else(|| {
                let text = &marker.section.text[content.clone()];
                let focus = marker.unshown(content).unwrap_or(content.start);
                let start = focus.min(content.end - text.trim_start().len());
                let broken = self.format == Format::JsonLines && text.len() <= LONGEST_UNIT && !text.trim().is_empty();
                (Body::Source { text: marker.snippet(start..content.end, focus), broken }, Vec::new())
            })
        })
    }
}

/// Whether a message fits the request's speaker and dates.
fn passes(request: &SearchRequest, item: &Item) -> bool {
    let Body::Message(message) = &item.body else { return false };
    let day = message.time.as_deref().and_then(|time| time.get(..10));
    request.speaker.is_none_or(|speaker| message.speaker == Some(speaker))
        && day.zip(request.date_from.as_deref()).is_none_or(|(day, from)| day >= from)
        && day.zip(request.date_to.as_deref()).is_none_or(|(day, to)| day <= to)
}

/// The numbers in `bounds` that are within `reach` of one of `numbers`, in order and each once.
fn with_neighbours(numbers: &[usize], reach: usize, bounds: Range<usize>) -> Vec<usize> {
    let mut all = Vec::new();
    for &number in numbers {
        let from = all.last().map_or(bounds.start, |last| last + 1).max(number.saturating_sub(reach));
        all.extend(from..(number + reach + 1).min(bounds.end));
    }
    all
}
