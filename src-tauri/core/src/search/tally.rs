//! Going through all of a search's matches, or all of its text, in parallel and in no order.

use std::iter::Sum;
use std::ops::{AddAssign, Range};

use serde::Serialize;
use ts_rs::TS;

use super::Search;
use super::matcher::{Verdict, Voices};
use crate::records::Said;
use crate::text::grams::Needs;
use crate::{Cancel, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Amount {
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

/// Text of one file that has one date and one speaker.
#[derive(Clone, Copy, Debug)]
pub struct Passage<'a> {
    /// The file's position in the snapshot.
    pub file: usize,
    pub text: &'a str,
    pub said: Said,
}

impl Search {
    /// Gives `each` every matching line and what it adds, with one of several tallies, which the caller then adds up.
    /// A line that messages share is one line of the first, and each mention goes to the message that has it.
    pub fn tally<T: Default + Send>(
        &self,
        cancel: &Cancel,
        each: impl Fn(&mut T, Passage, Amount) + Sync,
    ) -> Result<Vec<T>> {
        let mut matched = vec![false; self.snapshot.files().len()];
        self.files.iter().for_each(|file| matched[file.file] = true);
        let selection = self.snapshot.select_only(matched);
        let visited = self.snapshot.visit(&selection, self.query().needs(), cancel, |tally, stretch| {
            let found = |line: Range<usize>, said: Said, sharers: &[Said]| {
                let line = Passage { file: stretch.file, text: &stretch.text[line], said };
                let mentions = if sharers.is_empty() { self.query().count_mentions(line.text, cancel)? } else { 0 };
                each(tally, line, Amount { lines: 1, mentions });
                for &said in sharers.iter().filter(|&&said| self.matcher.filter.verdict(said) == Verdict::Kept) {
                    each(tally, Passage { said, ..line }, Amount { lines: 0, mentions: 1 });
                }
                Ok(())
            };
            self.matcher.each_with_sharers(stretch, &self.snapshot.files()[stretch.file], true, cancel, found).map(drop)
        });
        Ok(visited?.parts)
    }

    /// Like [`Self::tally`], for all the text that the request's scope, pattern and filters cover, matching or not.
    pub fn tally_text<T: Default + Send>(
        &self,
        cancel: &Cancel,
        each: impl Fn(&mut T, Passage) + Sync,
    ) -> Result<Vec<T>> {
        let visited = self.snapshot.visit(&self.selection, &Needs::NOTHING, cancel, |tally, stretch| {
            let (mut voices, mut start) = (Voices::new(stretch, &self.snapshot.files()[stretch.file]), 0);
            while start < stretch.text.len() {
                let (said, end) = (voices.at(start), voices.next_change().min(stretch.text.len()));
                if self.matcher.filter.verdict(said) == Verdict::Kept {
                    each(
                        tally,
                        Passage { file: stretch.file, text: stretch.text.get(start..end).unwrap_or_default(), said },
                    );
                }
                start = end;
            }
            Ok(())
        });
        Ok(visited?.parts)
    }
}
