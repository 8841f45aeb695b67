//! Texts that say the same, and texts that are only alike.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use rayon::prelude::*;
use regex_syntax::hir::ClassUnicode;
use xxhash_rust::xxh3::xxh3_64;

use crate::reading::likeness;
use crate::text::{class_of, fold, has};
use crate::{Cancel, Result};

/// A text is compared with those that share one of its rarest features. A third text may have just those, so about
/// this many are used in all, unless each text would then have fewer than the least.
const FEATURES: usize = 100_000;
const LEAST_FEATURES: usize = 4;
/// About so many comparisons are made, unless each text would then have fewer than the least neighbours.
const COMPARISONS: usize = 1_000_000;
const LEAST_NEIGHBOURS: usize = 3;
/// Of a longer text, only so many characters are compared.
const LONGEST: usize = 400;

/// `#` and `%` are punctuation to Unicode, but `C#` is not `C`.
static UNSAID: LazyLock<ClassUnicode> = LazyLock::new(|| class_of(r"[[\p{P}\s~～]--[#%＃％]]"));

/// Its folded characters, without spaces and punctuation. That between two digits stays, as 1.5 is not 15.
fn letters(text: &str) -> impl Iterator<Item = char> {
    let (mut rest, mut previous) = (text.chars().peekable(), ' ');
    std::iter::from_fn(move || {
        loop {
            let character = rest.next()?;
            let before = std::mem::replace(&mut previous, character);
            let is_in_number = || before.is_numeric() && !character.is_whitespace();
            if ('一'..='鿿').contains(&character)
                || !has(&UNSAID, character)
                || (is_in_number() && rest.peek().is_some_and(|next| next.is_numeric()))
            {
                return Some(fold(character));
            }
        }
    })
}

/// The same for texts that differ only in punctuation, spaces and forms.
pub(super) fn wording(text: &str) -> u64 {
    let mut said = String::with_capacity(text.len());
    said.extend(letters(text));
    xxh3_64(if said.is_empty() { text } else { &said }.as_bytes())
}

/// Hashes of its short runs of characters, in order: runs of one and two where a character says much, else of four.
fn features(text: &str, group: u64) -> Vec<u32> {
    let (letters, hasher) = (letters(text).take(LONGEST).collect::<Vec<char>>(), FixedState::with_seed(group));
    let mut features = Vec::with_capacity(2 * letters.len());
    for (at, &letter) in letters.iter().enumerate() {
        let lengths: &[usize] = if letter < '\u{2E80}' { &[4] } else { &[1, 2] };
        features
            .extend(lengths.iter().map(|length| hasher.hash_one(&letters[at..letters.len().min(at + length)]) as u32));
    }
    features.sort_unstable();
    features.dedup();
    features
}

/// Pairs of places in `texts` that are at least so alike, the likest first, with each text in at most one. Only texts of
/// one group are paired. Each is compared with a few that share its rarest features, so some pairs may be missed.
pub(super) fn alike(
    texts: &[(u64, &str)],
    least: f32,
    may_pair: impl Fn(usize, usize) -> bool + Sync,
    cancel: &Cancel,
) -> Result<Vec<(usize, usize)>> {
    // Texts that begin alike become neighbours.
    let mut order: Vec<usize> = (0..texts.len()).collect();
    order.par_sort_by_key(|&text| texts[text]);
    let all: Vec<Vec<u32>> = order.par_iter().map(|&text| features(texts[text].1, texts[text].0)).collect();
    cancel.check()?;
    let mut counts = HashMap::<u32, u32>::default();
    all.iter().flatten().for_each(|&feature| *counts.entry(feature).or_default() += 1);
    let used = (FEATURES / texts.len().max(1)).max(LEAST_FEATURES);
    let rarest = |(place, own): (usize, &Vec<u32>)| {
        let mut shared: Vec<_> = own.iter().map(|&feature| (counts[&feature], feature)).collect();
        shared.retain(|&(count, _)| count > 1);
        shared.sort_unstable();
        shared.into_iter().take(used).map(move |(_, feature)| (feature, place))
    };
    let mut holders: Vec<(u32, usize)> = all.par_iter().enumerate().flat_map_iter(rarest).collect();
    holders.par_sort_unstable();

    let neighbours = (COMPARISONS / holders.len().max(1)).max(LEAST_NEIGHBOURS);
    let mut pairs = Vec::new();
    for start in (0..holders.len()).step_by(1 << 16) {
        cancel.check()?;
        pairs.par_extend((start..holders.len().min(start + (1 << 16))).into_par_iter().flat_map_iter(|at| {
            let (feature, a) = holders[at];
            let others = holders[at + 1..].iter().take(neighbours).take_while(move |(other, _)| *other == feature);
            let (all, order, may_pair) = (&all, &order, &may_pair);
            others.filter_map(move |&(_, b)| {
                let (first, second) = (order[a].min(order[b]), order[a].max(order[b]));
                let is_allowed = texts[first].0 == texts[second].0 && may_pair(first, second);
                let likeness = is_allowed.then(|| likeness(&all[a], &all[b]))?;
                (likeness >= least).then_some((likeness, first, second))
            })
        }));
    }
    pairs.par_sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
    let (mut taken, mut kept) = (vec![false; texts.len()], Vec::new());
    for (_, first, second) in pairs {
        if !taken[first] && !taken[second] {
            (taken[first], taken[second]) = (true, true);
            kept.push((first, second));
        }
    }
    Ok(kept)
}

/// A group for [`alike`].
pub(super) fn group(of: impl std::hash::Hash) -> u64 {
    FixedState::default().hash_one(of)
}
