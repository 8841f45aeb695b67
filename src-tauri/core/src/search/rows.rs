//! The matches themselves, in order, with their neighbours. Only the pieces that a page needs are read again.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Address, FileHits, Search, Sort};
use crate::index::FileText;
use crate::passage::{Detail, Kind, Passage, Unit};
use crate::workspace::File;
use crate::{Cancel, Error, Result};

pub const MOST_CONTEXT: usize = 50;
/// A message may be followed by this many passages that nobody said, which its neighbours lie beyond.
const MOST_UNSAID: usize = 4;
/// In an order that goes by passage, this many matches are fetched together.
const AT_ONCE: usize = 2048;
const MATCHES_A_JOB: u64 = 25;

/// Which matches to give, and with what.
#[derive(Clone, Debug)]
pub struct Portion {
    pub sort: Sort,
    /// Positions among all the matches, in that order.
    pub range: Range<u64>,
    /// Neighbours on each side.
    pub context: usize,
}

impl Portion {
    pub fn check(&self) -> Result<()> {
        if self.context > MOST_CONTEXT { Err(Error::TooMuchContext { limit: MOST_CONTEXT }) } else { Ok(()) }
    }
}

#[derive(Debug)]
pub struct Match<'a> {
    pub file: &'a File,
    pub address: Address,
    pub passage: &'a Passage<'a>,
    /// Only neighbours that belong with it: messages of its chat, lines of its text. A record has none.
    pub before: &'a [Passage<'a>],
    pub after: &'a [Passage<'a>],
    /// The numbers of `before`, and then of `after`.
    pub around: &'a [usize],
}

/// A match and its neighbours.
#[derive(Default)]
struct Excerpt {
    passages: Vec<Passage<'static>>,
    around: Vec<usize>,
    /// Which of the passages is the match.
    place: usize,
}

impl Excerpt {
    fn as_match<'a>(&'a self, file: &'a File, address: Address) -> Match<'a> {
        let (before, rest) = self.passages.split_at(self.place);
        Match { file, address, passage: &rest[0], before, after: &rest[1..], around: &self.around }
    }
}

impl Search {
    pub fn each_match(&self, rows: &Portion, cancel: &Cancel, mut each: impl FnMut(Match) -> Result<()>) -> Result<()> {
        rows.check()?;
        if !rows.sort.goes_by_passage() {
            let mut files = self.files_within(rows.sort, rows.range.clone());
            return files.try_for_each(|(hits, own)| self.each_in(hits, own, rows.context, cancel, &mut each));
        }
        self.each_at(&self.addresses(rows.sort, rows.range.clone(), cancel)?, rows.context, cancel, each)
    }

    /// What `make` makes of some matches in the order of their paths. Their files are read in parallel.
    pub(super) fn map_matches<T: Send>(
        &self,
        range: Range<u64>,
        context: usize,
        cancel: &Cancel,
        make: impl Fn(Match) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let mut jobs = Vec::new();
        for (hits, own) in self.files_within(Sort::Path, range) {
            // Each piece of raw lines can be read alone.
            let most = if self.request.unit == Unit::Line && hits.hits.len() > 1 { MATCHES_A_JOB } else { own.end };
            jobs.extend(own.clone().step_by(most as usize).map(|first| (hits, first..own.end.min(first + most))));
        }
        let made = self.snapshot.share_out(&jobs, |(hits, own)| {
            let mut made = Vec::new();
            self.each_in(hits, own.clone(), context, cancel, &mut |found| make(found).map(|one| made.push(one)))?;
            Ok(made)
        })?;
        Ok(made.into_iter().flatten().collect())
    }

    /// Gives those of a file's matches that are at these positions among its own.
    fn each_in(
        &self,
        hits: &FileHits,
        own: Range<u64>,
        context: usize,
        cancel: &Cancel,
        each: &mut impl FnMut(Match) -> Result<()>,
    ) -> Result<()> {
        let text = self.text(hits.file, cancel)?;
        self.excerpts(&text, &self.numbers_among(hits, &text, own, cancel)?, context, each)
    }

    /// Gives the passages at these addresses, in the order given.
    pub(crate) fn each_at(
        &self,
        addresses: &[Address],
        context: usize,
        cancel: &Cancel,
        mut each: impl FnMut(Match) -> Result<()>,
    ) -> Result<()> {
        Portion { sort: Sort::Path, range: 0..0, context }.check()?;
        for addresses in addresses.chunks(AT_ONCE) {
            let (mut in_order, mut excerpts) = (addresses.to_vec(), Vec::new());
            in_order.sort_unstable();
            for own in in_order.chunk_by(|a, b| a.file == b.file) {
                let numbers: Vec<usize> = own.iter().map(|address| address.number).collect();
                self.excerpts(&self.text(own[0].file, cancel)?, &numbers, context, &mut |found: Match| {
                    let passages = found.before.iter().chain([found.passage]).chain(found.after);
                    let passages = passages.cloned().map(Passage::into_owned).collect();
                    excerpts.push(Excerpt { passages, around: found.around.into(), place: found.before.len() });
                    Ok(())
                })?;
            }
            for &address in addresses {
                let excerpt = &excerpts[in_order.partition_point(|&other| other < address)];
                each(excerpt.as_match(&self.snapshot.files()[address.file], address))?;
            }
        }
        Ok(())
    }

    /// Gives the passages with these rising numbers. The file is gone through once, with a window of neighbours.
    fn excerpts(
        &self,
        text: &FileText,
        numbers: &[usize],
        context: usize,
        each: &mut impl FnMut(Match) -> Result<()>,
    ) -> Result<()> {
        let margin = context * if text.has_kind(Kind::Context) { 1 + MOST_UNSAID } else { 1 };
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for number in numbers {
            let start = ranges.pop_if(|last| last.end + margin >= *number).map(|last| last.start);
            ranges.push(start.unwrap_or(number.saturating_sub(margin))..number + margin + 1);
        }
        let (mut window, mut waiting, mut apart) = (VecDeque::new(), numbers, Excerpt::default());
        text.each_in(&ranges, |number, passage| {
            window.push_back(passage.into_owned());
            let is_complete = |wanted: &&usize| number == (**wanted + margin).min(text.len() - 1) && **wanted <= number;
            while let Some(&wanted) = waiting.first().filter(is_complete) {
                window.drain(..window.len().saturating_sub(number - wanted + margin + 1));
                let (first, address) = (number + 1 - window.len(), Address { file: text.position(), number: wanted });
                let (window, place) = (&*window.make_contiguous(), wanted - first);
                let chosen = neighbours(window, place, context);
                apart.around.clear();
                apart.around.extend(chosen.iter().filter(|&&other| other != place).map(|other| first + other));
                let (from, to) = (chosen[0], chosen[chosen.len() - 1] + 1);
                if to - from == chosen.len() {
                    let (before, after) = (&window[from..place], &window[place + 1..to]);
                    each(Match {
                        file: text.file(),
                        address,
                        passage: &window[place],
                        before,
                        after,
                        around: &apart.around,
                    })?;
                } else {
                    apart.passages = chosen.iter().map(|&other| window[other].clone()).collect();
                    apart.place = chosen.partition_point(|&other| other < place);
                    each(apart.as_match(text.file(), address))?;
                }
                waiting = &waiting[1..];
            }
            Ok(())
        })?;
        if waiting.is_empty() { Ok(()) } else { Err(self.snapshot.changed(text.position())) }
    }
}

/// The places of the passage at `place` and of up to `reach` on each side that belong with it, in order.
fn neighbours(window: &[Passage], place: usize, reach: usize) -> Vec<usize> {
    let kind = |at: usize| window[at].facts.kind;
    let opens_a_chat = |at: usize| {
        kind(at) == Kind::Message && matches!(window[at].detail(), Detail::Message(message) if message.opens.is_some())
    };
    let belongs = |at: usize| match (kind(place), kind(at)) {
        (Kind::Context, other) => other == Kind::Message || other.is_record(),
        (Kind::Text, other) => matches!(other, Kind::Text | Kind::Message),
        (own, other) => own == other && matches!(own, Kind::Message | Kind::Value),
    };
    let is_said = |&at: &usize| kind(at) != Kind::Context;

    let (mut chosen, mut later) = (Vec::with_capacity(2 * reach + 1), place);
    for earlier in (0..place).rev().filter(is_said).take(reach) {
        if !belongs(earlier) || opens_a_chat(later) || kind(later).is_record() {
            break;
        }
        chosen.push(earlier);
        later = earlier;
    }
    chosen.reverse();
    chosen.push(place);
    let after = (place + 1..window.len()).filter(is_said).take(reach);
    chosen.extend(after.take_while(|&at| belongs(at) && !kind(at).is_record() && !opens_a_chat(at)));
    chosen
}
