//! How often each word occurs in what was said and written among a search's matches.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::HashMap;
use parking_lot::Mutex;

use super::segmenter::{Segmenter, folded};
use crate::passage::{Block, Detail, Kind, Passage};
use crate::search::{Search, is_said_or_written};
use crate::{Cancel, Result};

/// A long passage is cut this many bytes at a time, which bounds the segmenter's memory and its time between checks.
const MOST_AT_ONCE: usize = 64 << 10;
const PASSAGES_A_REPORT: u64 = 1024;
/// A thread that has met more different words forgets the rarest. Only ids and codes are so many.
const MOST_WORDS: usize = 1 << 20;

pub(super) struct Vocabulary {
    /// By their folded form.
    words: HashMap<String, Word>,
    /// Of all words, topical or not.
    pub size: u64,
}

pub(super) struct Word {
    /// The commonest of its spellings.
    pub spelling: String,
    pub count: u64,
}

/// Tells how far the reading of some passages has come, in percent.
pub(super) struct Percentage<'a> {
    tell: &'a (dyn Fn(u64) + Sync),
    total: u64,
    read: AtomicU64,
}

impl<'a> Percentage<'a> {
    pub fn new(total: u64, tell: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { tell, total: total.max(1), read: AtomicU64::new(0) }
    }

    fn add(&self, passages: u64) {
        let before = self.read.fetch_add(passages, Ordering::Relaxed);
        let percent = |read: u64| (read * 100 / self.total).min(100);
        if percent(before + passages) > percent(before) {
            (self.tell)(percent(before + passages));
        }
    }
}

#[derive(Default)]
struct WordCounter {
    counts: HashMap<Box<str>, u64>,
    size: u64,
    passages: u64,
    /// The last file, and whether its plain lines are somebody's writing.
    file: Option<(usize, bool)>,
}

impl Vocabulary {
    pub fn of(search: &Search, segmenter: &Segmenter, progress: &Percentage, cancel: &Cancel) -> Result<Self> {
        // One for each thread, and not for each stretch of text, so that memory grows only with the different words.
        let counters: Vec<Mutex<WordCounter>> = (0..=rayon::current_num_threads()).map(|_| Mutex::default()).collect();
        search.tally(cancel, |(): &mut (), address, passage| {
            // The thread that asks takes part too, and is in no pool.
            let thread = rayon::current_thread_index().map_or(0, |index| index + 1);
            let counter = &mut *counters[thread % counters.len()].lock();
            counter.passages += 1;
            if counter.passages.is_multiple_of(PASSAGES_A_REPORT) {
                progress.add(PASSAGES_A_REPORT);
            }
            if counter.file.is_none_or(|(file, _)| file != address.file) {
                let is_prose = is_said_or_written(&search.snapshot().files()[address.file], Kind::Text);
                counter.file = Some((address.file, is_prose));
            }
            let is_code = passage.facts.kind == Kind::Text && counter.file == Some((address.file, false));
            let mut rest = if is_code { "" } else { put_into_words(&passage) };
            while !rest.is_empty() {
                cancel.check()?;
                let (text, after) = rest.split_at(rest.floor_char_boundary(MOST_AT_ONCE));
                segmenter.cut(text, |word| counter.add(word));
                counter.forget_the_rarest();
                rest = after;
            }
            Ok(())
        })?;

        let (mut spellings, mut size) = (HashMap::<Box<str>, u64>::default(), 0);
        for counter in counters.into_iter().map(Mutex::into_inner) {
            size += counter.size;
            counter.counts.into_iter().for_each(|(word, count)| *spellings.entry(word).or_default() += count);
        }
        let mut spellings: Vec<_> = spellings.into_iter().collect();
        spellings.sort_unstable_by(|(a, a_count), (b, b_count)| (b_count, a).cmp(&(a_count, b)));
        let mut words = HashMap::default();
        for (spelling, count) in spellings {
            words.entry(folded(&spelling)).or_insert_with(|| Word { spelling: spelling.into(), count: 0 }).count +=
                count;
        }
        Ok(Self { words, size })
    }

    pub fn count_of(&self, word: &Word) -> u64 {
        self.words.get(&folded(&word.spelling)).map_or(0, |word| word.count)
    }

    pub fn commonest_first(&self) -> Vec<&Word> {
        let mut words: Vec<_> = self.words.values().collect();
        words.sort_unstable_by_key(|word| (Reverse(word.count), &word.spelling));
        words
    }
}

impl WordCounter {
    fn add(&mut self, word: &str) {
        if word.starts_with(char::is_alphabetic) {
            self.size += 1;
            match self.counts.get_mut(word) {
                Some(count) => *count += 1,
                None => drop(self.counts.insert(word.into(), 1)),
            }
        }
    }

    fn forget_the_rarest(&mut self) {
        if self.counts.len() > MOST_WORDS {
            // Half of them, or else the next call might find it as full again.
            let mut counts: Vec<u64> = self.counts.values().copied().collect();
            let median = *counts.select_nth_unstable(MOST_WORDS / 2).1;
            self.counts.retain(|_, count| *count > median);
        }
    }
}

/// The part of a passage that somebody put into words: no tags, headers, code, settings or a claim's predicate.
fn put_into_words<'a>(passage: &'a Passage) -> &'a str {
    let start = match passage.detail() {
        Detail::Row(_) => 0,
        _ if passage.facts.kind == Kind::Value => return "",
        _ if passage.facts.kind == Kind::Text && passage.text.starts_with(['@', '<']) => return "",
        Detail::Broken => return "",
        Detail::Prose(prose) if matches!(prose.block, Block::Fence | Block::Html) => return "",
        // A raw chapter is Chinese inside a code fence.
        Detail::Prose(prose) if prose.block == Block::Code && passage.text.is_ascii() => return "",
        Detail::Message(message) => message.lead,
        Detail::Claim(claim) => claim.predicate.end,
        _ => 0,
    };
    &passage.text[start..]
}
