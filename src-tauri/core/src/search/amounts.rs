//! Going through all of a search's matches, in parallel and in no order.

use std::iter::Sum;
use std::ops::AddAssign;

use serde::Serialize;
use ts_rs::TS;

use super::{Address, Search};
use crate::index::{Candidate, Counted, Piece};
use crate::passage::{Facts, Passage};
use crate::{Cancel, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Amount {
    /// Matching passages, or raw lines.
    pub lines: u64,
    pub mentions: u64,
}

impl AddAssign for Amount {
    fn add_assign(&mut self, other: Self) {
        self.lines += other.lines;
        self.mentions += other.mentions;
    }
}

impl Sum for Amount {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        let mut sum = Self::default();
        amounts.for_each(|amount| sum += amount);
        sum
    }
}

/// What falls to the passages of one file that have the same facts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Share<T> {
    /// The file's position in the snapshot.
    pub file: usize,
    pub facts: Facts,
    pub amount: T,
}

impl Search {
    /// Gives `each` the candidates of the files that have matches.
    pub(super) fn revisit<T: Default + Send>(
        &self,
        cancel: &Cancel,
        each: impl Fn(&mut T, &Candidate) -> Result<()> + Sync,
    ) -> Result<Vec<T>> {
        let mut matched = vec![false; self.snapshot.files().len()];
        self.files.iter().for_each(|file| matched[file.file] = true);
        let selection = self.snapshot.select_only(self.request.unit, matched);
        let sought = self.matcher.sought(&|_| true);
        Ok(self.snapshot.visit(&selection, &sought, cancel, each)?.parts)
    }

    /// Every count is a regrouping of these. Several may have the same file and facts.
    pub fn amounts(&self, cancel: &Cancel) -> Result<Vec<Share<Amount>>> {
        let parts = self.revisit(cancel, |(shares, amounts): &mut (Vec<_>, Vec<Amount>), candidate| {
            let (piece, facts) = (candidate.piece, candidate.piece.facts()?);
            amounts.clear();
            if let Some(counted) = self.matcher.counted_by_facts(candidate)? {
                let amount =
                    |Counted { passages, mentions }| Amount { lines: passages.into(), mentions: mentions.into() };
                amounts.extend(counted.into_iter().map(amount));
            } else {
                amounts.resize(facts.len(), Amount::default());
                self.matcher.each_kept(candidate, true, cancel, |row, mentions| {
                    let number = if facts.len() == 1 { 0 } else { piece.rows()?[row].facts() };
                    amounts[number] += Amount { lines: 1, mentions };
                    Ok(())
                })?;
            }
            let found = facts.iter().zip(amounts.iter()).filter(|(_, amount)| amount.lines > 0);
            shares.extend(found.map(|(facts, &amount)| Share { file: candidate.file, facts: facts.clone(), amount }));
            Ok(())
        })?;
        Ok(parts.into_iter().flat_map(|(shares, _)| shares).collect())
    }

    /// Like [`Self::tally`], for the matches among the rows that `choose` lists, in order, for a piece of a file.
    pub(crate) fn tally_some<T: Default + Send>(
        &self,
        cancel: &Cancel,
        choose: impl Fn(usize, &Piece, &mut Vec<usize>) -> Result<()> + Sync,
        each: impl Fn(&mut T, Address, Passage) -> Result<()> + Sync,
    ) -> Result<Vec<T>> {
        let parts = self.revisit(cancel, |(tally, chosen): &mut (T, Vec<usize>), candidate| {
            let (file, piece) = (candidate.file, candidate.piece);
            chosen.clear();
            choose(file, piece, chosen)?;
            if chosen.is_empty() {
                return Ok(());
            }
            let (passage, mut chosen) = (piece.passages()?, chosen.iter().peekable());
            self.matcher.each_kept(candidate, false, cancel, |row, _| {
                while chosen.next_if(|&&earlier| earlier < row).is_some() {}
                match chosen.peek() == Some(&&row) {
                    true => each(tally, Address { file, number: piece.first + row }, passage(row)),
                    false => Ok(()),
                }
            })
        })?;
        Ok(parts.into_iter().map(|(tally, _)| tally).collect())
    }

    /// What `take` makes of each match that it wants, in no order.
    pub(crate) fn gather<T: Send>(
        &self,
        cancel: &Cancel,
        take: impl Fn(Address, Passage) -> Option<T> + Sync,
    ) -> Result<Vec<T>> {
        let parts = self.tally(cancel, |found: &mut Vec<T>, address, passage| {
            found.extend(take(address, passage));
            Ok(())
        })?;
        Ok(parts.into_iter().flatten().collect())
    }

    /// Gives `each` every match with one of several tallies, which the caller then adds up. Neighbours in a file mostly
    /// reach the same one, in order.
    pub fn tally<T: Default + Send>(
        &self,
        cancel: &Cancel,
        each: impl Fn(&mut T, Address, Passage) -> Result<()> + Sync,
    ) -> Result<Vec<T>> {
        self.revisit(cancel, |tally, candidate| {
            let (file, piece, mut passages) = (candidate.file, candidate.piece, None);
            self.matcher.each_kept(candidate, false, cancel, |row, _| {
                let passage = match &passages {
                    Some(passage) => passage,
                    None => passages.insert(piece.passages()?),
                };
                each(tally, Address { file, number: piece.first + row }, passage(row))
            })
        })
    }
}
