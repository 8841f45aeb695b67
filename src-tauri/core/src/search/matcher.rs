//! Which lines a request wants: those that match its query and pass its date and speaker filters.

use std::borrow::Cow;
use std::ops::Range;

use jiff::civil::Date;
use regex_syntax::hir::ClassUnicode;

use super::SearchRequest;
use crate::index::Stretch;
use crate::query::Query;
use crate::records::{Said, Speaker, Turn};
use crate::workspace::File;
use crate::{Cancel, Error, Result};

pub(super) struct Matcher {
    pub query: Query,
    pub filter: Filter,
}

#[derive(Clone, Debug)]
pub(super) struct Filter {
    dates: Option<std::ops::RangeInclusive<Date>>,
    speaker: Option<Speaker>,
}

/// In order of preference, where the messages that share a line differ.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verdict {
    Kept,
    /// It would be kept but for having no date.
    Undated,
    Hidden,
}

impl Filter {
    pub fn new(request: &SearchRequest) -> Result<Self> {
        let read = |date: &Option<String>| {
            let given = date.as_deref().map(str::trim).filter(|date| !date.is_empty());
            given.map(|date| date.parse::<Date>().map_err(|_| Error::InvalidDate { date: date.into() })).transpose()
        };
        let (from, to) = (read(&request.date_from)?, read(&request.date_to)?);
        let dates = from.or(to).map(|_| from.unwrap_or(Date::MIN)..=to.unwrap_or(Date::MAX));
        Ok(Self { dates, speaker: request.speaker })
    }

    fn is_set(&self) -> bool {
        self.dates.is_some() || self.speaker.is_some()
    }

    pub fn verdict(&self, said: Said) -> Verdict {
        match (&self.dates, said.date) {
            _ if self.speaker.is_some() && said.speaker != self.speaker => Verdict::Hidden,
            (Some(_), None) => Verdict::Undated,
            (Some(dates), Some(date)) if !dates.contains(&date) => Verdict::Hidden,
            _ => Verdict::Kept,
        }
    }

    /// A file's name has the file's date, and nobody says it.
    pub fn keeps_name(&self, file: &File) -> bool {
        self.verdict(Said { date: file.date, speaker: None }) == Verdict::Kept
    }
}

/// Tells who said each position of a stretch, for positions that only go forward.
pub(super) struct Voices<'a> {
    turns: Cow<'a, [Turn]>,
    next: usize,
    start: usize,
    file_date: Option<Date>,
}

impl<'a> Voices<'a> {
    pub fn new(stretch: &Stretch<'a>, file: &File) -> Self {
        let turns = stretch.turns();
        let next = turns.partition_point(|turn| turn.start as usize <= stretch.start);
        Self { turns, next, start: stretch.start, file_date: file.date }
    }

    /// Where the turn after the last position asked about begins.
    pub fn next_change(&self) -> usize {
        self.turns.get(self.next).map_or(usize::MAX, |turn| turn.start as usize - self.start)
    }

    pub fn at(&mut self, position: usize) -> Said {
        while self.next_change() <= position {
            self.next += 1;
        }
        let said = self.next.checked_sub(1).map(|current| self.turns[current].said).unwrap_or_default();
        Said { date: said.date.or(self.file_date), ..said }
    }
}

impl Matcher {
    /// If the wanted lines are just those with one of these characters.
    pub fn character(&self) -> Option<&ClassUnicode> {
        self.query.character().filter(|_| !self.filter.is_set())
    }

    /// How many of the stretch's lines are wanted, and how many more would be if they had a date.
    pub fn count(&self, stretch: &Stretch, file: &File, cancel: &Cancel) -> Result<(u64, u64)> {
        if !self.filter.is_set() {
            return Ok((self.query.count(stretch.text, cancel)?, 0));
        }
        let mut count = 0;
        let undated = self.each(stretch, file, true, cancel, |_, _| {
            count += 1;
            Ok(())
        })?;
        Ok((count, undated))
    }

    /// Gives each wanted line's place in the stretch, and returns how many more would be wanted if they had a date.
    /// Who said a line is worked out only for a filter, or `with_said`.
    pub fn each(
        &self,
        stretch: &Stretch,
        file: &File,
        with_said: bool,
        cancel: &Cancel,
        mut found: impl FnMut(Range<usize>, Said) -> Result<()>,
    ) -> Result<u64> {
        self.each_with_sharers(stretch, file, with_said, cancel, |line, said, _| found(line, said))
    }

    /// Like [`Self::each`]. Where several messages share a line, it also tells who said each of its mentions.
    pub fn each_with_sharers(
        &self,
        stretch: &Stretch,
        file: &File,
        with_said: bool,
        cancel: &Cancel,
        mut found: impl FnMut(Range<usize>, Said, &[Said]) -> Result<()>,
    ) -> Result<u64> {
        let (mut voices, mut undated) = (None, 0);
        self.query.each_line(stretch.text, cancel, |line| {
            if !with_said && !self.filter.is_set() {
                return found(line, Said::default(), &[]);
            }
            let voices = voices.get_or_insert_with(|| Voices::new(stretch, file));
            let (first, mut sharers) = (voices.at(line.start), Vec::new());
            if voices.next_change() < line.end {
                let mentions = self.query.mentions(&stretch.text[line.clone()]);
                sharers.extend(mentions.map(|mention| voices.at(line.start + mention.start)));
            }
            let said = sharers.iter().copied().min_by_key(|&said| self.filter.verdict(said)).unwrap_or(first);
            match self.filter.verdict(said) {
                Verdict::Kept => found(line, said, &sharers)?,
                Verdict::Undated => undated += 1,
                Verdict::Hidden => {}
            }
            Ok(())
        })?;
        Ok(undated)
    }
}
