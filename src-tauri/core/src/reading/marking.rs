//! Which passages of the open file are marked. The matches come from the search itself, so the reader cannot disagree
//! with it.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use crate::index::{Remembered, Snapshot};
use crate::passage::Unit;
use crate::query::Span;
use crate::search::{Address, Search};
use crate::{Cancel, Result, recall};

pub(crate) const MOST_GUESSES: usize = 3;

static GUESSED: Remembered<(usize, String), Vec<usize>> = Remembered::new();

pub(super) enum Marking<'a> {
    None,
    Matches(&'a Search),
    /// The passages that come closest to some words, in order.
    Guess {
        words: &'a str,
        file: usize,
        numbers: Arc<Vec<usize>>,
    },
}

impl<'a> Marking<'a> {
    pub fn guess(snapshot: &Arc<Snapshot>, file: usize, words: &'a str, cancel: &Cancel) -> Result<Self> {
        let numbers = GUESSED.get(snapshot, (file, words.to_owned()), || {
            let closest = recall::closest_in(snapshot, &[file], words, MOST_GUESSES, cancel)?;
            let mut numbers: Vec<usize> = closest.into_iter().map(|close| close.address.number).collect();
            numbers.sort_unstable();
            Ok(numbers)
        })?;
        Ok(Self::Guess { words, file, numbers })
    }

    /// What its numbers count.
    pub fn unit(&self) -> Unit {
        if let Self::Matches(search) = self { search.request().unit } else { Unit::Passage }
    }

    pub fn count(&self, file: usize) -> u64 {
        match self {
            Self::Matches(search) => search.count_in(file),
            _ => self.guessed(file).len() as u64,
        }
    }

    /// How many marked passages of its file come before this one.
    pub fn before(&self, address: Address, cancel: &Cancel) -> Result<u64> {
        match self {
            Self::Matches(search) if search.count_in(address.file) > 0 => search.matches_before(address, cancel),
            _ => Ok(self.guessed(address.file).partition_point(|&other| other < address.number) as u64),
        }
    }

    /// The numbers of the marked passages at these positions among those of a file.
    pub fn at(&self, file: usize, positions: Range<u64>, cancel: &Cancel) -> Result<Vec<usize>> {
        match self {
            _ if positions.is_empty() => Ok(Vec::new()),
            Self::Matches(search) => search.numbers_in(file, positions, cancel),
            _ => Ok(self
                .guessed(file)
                .iter()
                .copied()
                .take(positions.end as usize)
                .skip(positions.start as usize)
                .collect()),
        }
    }

    /// The marked ones among these passages of a file, in order.
    pub fn among(&self, file: usize, numbers: Range<usize>, cancel: &Cancel) -> Result<Vec<usize>> {
        let before = |number| self.before(Address { file, number }, cancel);
        self.at(file, before(numbers.start)?..before(numbers.end)?, cancel)
    }

    /// The marked ones among these addresses, by their places in the list.
    pub fn rows(&self, addresses: &[Address], cancel: &Cancel) -> Result<Vec<usize>> {
        let mut marked = HashSet::new();
        for run in addresses.chunk_by(|a, b| a.file == b.file) {
            let file = run[0].file;
            marked.extend(self.at(file, 0..self.count(file), cancel)?.into_iter().map(|number| (file, number)));
        }
        Ok((0..addresses.len()).filter(|&row| marked.contains(&(addresses[row].file, addresses[row].number))).collect())
    }

    pub fn spans(&self, text: &str, cancel: &Cancel) -> Result<Vec<Span>> {
        match self {
            Self::None => Ok(Vec::new()),
            Self::Matches(search) => search.query().spans(text, cancel),
            Self::Guess { words, .. } => Ok(recall::shared_spans(words, text)),
        }
    }

    fn guessed(&self, wanted: usize) -> &[usize] {
        match self {
            Self::Guess { file, numbers, .. } if *file == wanted => numbers,
            _ => &[],
        }
    }
}
