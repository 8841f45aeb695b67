//! The best passages that a scan has met, each text once.

use std::cmp::Ordering;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::{HashMap, HashSet};
use parking_lot::Mutex;

use super::terms::{Term, terms, without_tags};
use super::words::TermCount;
use crate::search::Address;

/// The share of its better neighbour's score that a passage gains. An answer seldom repeats its question.
pub(super) const CONTEXT: f32 = 0.3;
/// Normalising a chapter splits lines, drops labels and mends typing, so a twin has only most of its line's terms.
const TWIN_SHARE: f32 = 0.7;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scores {
    pub words: f32,
    /// Words and the model's sentence vector together, in standard deviations.
    pub both: f32,
}

impl Scores {
    pub fn max(self, other: Self) -> Self {
        Self { words: self.words.max(other.words), both: self.both.max(other.both) }
    }

    pub fn with_context(self, near: Self) -> Self {
        Self { words: self.words + CONTEXT * near.words, both: self.both + CONTEXT * near.both }
    }
}

/// Of the places that have one text, the first is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ChapterForm<'a> {
    Normalised { chapter: &'a str },
    Other,
    Raw { chapter: &'a str },
}

#[derive(Clone, Debug)]
pub(super) struct Contender<'a> {
    pub address: Address,
    pub origin: ChapterForm<'a>,
    pub wording: u64,
    /// Its beginning, if it is long.
    pub text: String,
    /// Of its speaker, if there is a model.
    pub name: String,
    pub length: usize,
    pub counts: Vec<TermCount>,
    pub own: Scores,
    /// Of its better neighbour.
    pub near: Scores,
}

impl Contender<'_> {
    pub fn scores(&self) -> Scores {
        self.own.with_context(self.near)
    }

    /// The better first by one of the scores, and else the first in the workspace.
    pub fn compare(&self, other: &Self, by: ScoreOf) -> Ordering {
        let place = |candidate: &Self| (candidate.address.file, candidate.address.number);
        by(other.scores()).total_cmp(&by(self.scores())).then(place(self).cmp(&place(other)))
    }
}

pub(super) type ScoreOf = fn(Scores) -> f32;

pub(super) struct Best<'a> {
    by: ScoreOf,
    most: usize,
    /// The bits of a score under which nothing can be among the best, so that nearly all passages take no lock.
    floor: AtomicU32,
    by_wording: Mutex<HashMap<u64, Contender<'a>>>,
}

impl<'a> Best<'a> {
    pub fn new(by: ScoreOf, most: usize, floor: f32) -> Self {
        Self { by, most, floor: floor.to_bits().into(), by_wording: Mutex::default() }
    }

    #[inline]
    pub fn may_take(&self, scores: Scores) -> bool {
        (self.by)(scores) >= f32::from_bits(self.floor.load(Relaxed))
    }

    pub fn offer(&self, mut candidate: Contender<'a>) {
        let mut kept = self.by_wording.lock();
        if let Some(mut other) = kept.remove(&candidate.wording) {
            if other.origin.cmp(&candidate.origin).then(other.compare(&candidate, self.by)).is_lt() {
                std::mem::swap(&mut candidate, &mut other);
            }
            candidate.near = candidate.near.max(other.near);
        }
        kept.insert(candidate.wording, candidate);
        if kept.len() >= 2 * self.most {
            let best = self.sorted(std::mem::take(&mut kept));
            self.floor.store((self.by)(best[self.most - 1].scores()).to_bits(), Relaxed);
            kept.extend(best.into_iter().map(|candidate| (candidate.wording, candidate)));
        }
    }

    pub fn take(&self) -> Vec<Contender<'a>> {
        self.sorted(std::mem::take(&mut self.by_wording.lock()))
    }

    fn sorted(&self, kept: HashMap<u64, Contender<'a>>) -> Vec<Contender<'a>> {
        let mut best: Vec<_> = kept.into_values().collect();
        best.sort_by(|a, b| a.compare(b, self.by));
        best.truncate(self.most);
        best
    }
}

/// Each text once, where it first comes. A raw chapter's line gives its place to its twin in the normalised chapter.
pub(super) fn distinct<'a>(candidates: &[Contender<'a>], most: usize) -> Vec<Contender<'a>> {
    let terms_of = |candidate: &Contender| -> HashSet<Term> {
        terms(without_tags(&candidate.text)).into_iter().map(|(term, _)| term).collect()
    };
    let mut seen = HashSet::default();
    let shown = candidates.iter().map(|candidate| {
        let ChapterForm::Raw { chapter } = candidate.origin else { return candidate };
        let own = terms_of(candidate);
        let is_twin = |other: &&Contender| {
            let theirs = terms_of(other);
            own.intersection(&theirs).count() as f32 > TWIN_SHARE * own.len().min(theirs.len()) as f32
        };
        candidates
            .iter()
            .filter(|other| other.origin == ChapterForm::Normalised { chapter })
            .find(is_twin)
            .unwrap_or(candidate)
    });
    shown.filter(|candidate| seen.insert(candidate.wording)).take(most).cloned().collect()
}
