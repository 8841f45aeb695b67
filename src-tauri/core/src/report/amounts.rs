//! How much of a search falls to each file, date and speaker. Every count is a regrouping of these shares.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use super::copies::{Copies, Identity};
use crate::records::Said;
use crate::search::{Amount, Passage, Search};
use crate::text::lines;
use crate::{Cancel, Result};

/// The speakers of a conversation take turns, so the share that a line belongs to is one of the last few.
const LOOK_BACK: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Share<T> {
    pub file: usize,
    pub said: Said,
    pub amount: T,
    /// Set where another file may hold the same text.
    identity: Option<Identity>,
}

/// In no order, and several may have the same file, date and speaker.
pub(super) struct Shares<T> {
    pub counted: Vec<Share<T>>,
    /// What was left out as copies.
    pub copies: T,
}

impl Shares<Amount> {
    pub fn of_matches(search: &Search, skip_copies: bool, cancel: &Cancel) -> Result<Self> {
        let copies = Copies::among(search.snapshot(), search.counts().map(|(file, _)| file).filter(|_| skip_copies));
        let parts = search.tally(cancel, |shares, line, amount| {
            add(shares, line, copies.identity(line.file, line.text), amount);
        })?;
        Ok(Self::without_copies(parts, &copies))
    }
}

impl Shares<u64> {
    /// The characters of all the text that the search covers, matching or not.
    pub fn of_text(search: &Search, skip_copies: bool, cancel: &Cancel) -> Result<Self> {
        let covered = (0..search.snapshot().files().len()).filter(|&file| skip_copies && search.covers(file));
        let copies = Copies::among(search.snapshot(), covered);
        let parts = search.tally_text(cancel, |shares, passage| {
            if !copies.has_rival(passage.file) {
                return add(shares, passage, None, characters(passage.text));
            }
            for line in lines(passage.text).map(|line| &passage.text[line]) {
                add(shares, passage, copies.identity(passage.file, line), characters(line));
            }
        })?;
        Ok(Self::without_copies(parts, &copies))
    }
}

/// Leaves out ASCII white space, so that indenting a file does not change its rate.
fn characters(text: &str) -> u64 {
    let begins_one = |byte: u8| u8::from(byte > b' ' && !(0x80..0xC0).contains(&byte));
    // Sums that fit a byte are added many at a time.
    text.as_bytes().chunks(128).map(|chunk| u64::from(chunk.iter().copied().map(begins_one).sum::<u8>())).sum()
}

impl<T: Copy + Default + AddAssign> Shares<T> {
    fn without_copies(parts: Vec<Vec<Share<T>>>, copies: &Copies) -> Self {
        let (mut counted, mut contested): (Vec<_>, Vec<_>) =
            parts.into_iter().flatten().partition(|share| share.identity.is_none());
        // Sorting, and not the order of arrival, picks the copy that counts.
        contested.sort_unstable_by_key(|share| (share.identity, copies.rank(share.file)));
        let mut left_out = T::default();
        for same in contested.chunk_by(|a, b| a.identity == b.identity) {
            for share in same {
                if share.file == same[0].file { counted.push(*share) } else { left_out += share.amount }
            }
        }
        Self { counted, copies: left_out }
    }

    pub fn total(&self) -> T {
        self.sums(|_| ()).remove(&()).unwrap_or_default()
    }

    pub fn sums<K: Ord>(&self, key: impl Fn(&Share<T>) -> K) -> BTreeMap<K, T> {
        let mut sums = BTreeMap::new();
        self.counted.iter().for_each(|share| *sums.entry(key(share)).or_default() += share.amount);
        sums
    }
}

fn add<T: AddAssign>(shares: &mut Vec<Share<T>>, passage: Passage, identity: Option<Identity>, amount: T) {
    let Passage { file, said, .. } = passage;
    let mut recent = shares.iter_mut().rev().take(LOOK_BACK);
    match recent.find(|share| (share.file, share.said, share.identity) == (file, said, identity)) {
        Some(share) => share.amount += amount,
        None => shares.push(Share { file, said, amount, identity }),
    }
}
