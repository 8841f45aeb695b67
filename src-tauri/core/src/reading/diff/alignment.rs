//! Which line of one text stands beside which of another.

use std::ops::Range;
use std::time::{Duration, Instant};

use foldhash::HashMap;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use crate::reading::likeness;
use crate::{Cancel, Result};

/// The diff library cannot be stopped, so this is also the longest that cancelled work goes on.
const PATIENCE: Duration = Duration::from_secs(2);
/// A changed line's other version is looked for across so many added or removed lines.
const REACH: usize = 24;
/// Lines that are less alike share characters only by chance, and marking the rest would be noise.
const LEAST_LIKENESS: f32 = 0.33;
const LONGEST_COMPARED: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pairing {
    Same,
    /// Two versions of one line.
    Alike,
    /// A line that was removed, one that was added, or one of each.
    Apart,
}

pub(super) struct AlignedRow {
    pub old: Option<usize>,
    pub new: Option<usize>,
    pub pairing: Pairing,
}

/// Every line of both texts is in one row, in order.
pub(super) struct Alignment {
    pub rows: Vec<AlignedRow>,
    pub is_coarse: bool,
}

/// The pairs of neighbouring characters at a text's beginning, sorted.
pub(super) struct LetterPairs(Vec<(char, char)>);

impl LetterPairs {
    pub fn of(text: &str) -> Self {
        let letters = || text.trim().chars().take(LONGEST_COMPARED);
        let mut pairs: Vec<_> = ['\n'].into_iter().chain(letters()).zip(letters().chain(['\n'])).collect();
        pairs.sort_unstable();
        Self(pairs)
    }

    /// From 0 to 1.
    pub fn likeness(&self, other: &Self) -> f32 {
        likeness(&self.0, &other.0)
    }
}

impl Alignment {
    pub fn of(old: &[String], new: &[String], cancel: &Cancel) -> Result<Self> {
        let mut numbers = HashMap::<&str, usize>::default();
        let [old_numbers, new_numbers] = [old, new].map(|lines| {
            let numbered = lines.iter().map(|line| {
                let next = numbers.len();
                *numbers.entry(line).or_insert(next)
            });
            numbered.collect::<Vec<_>>()
        });
        cancel.check()?;
        let deadline = Instant::now() + PATIENCE;
        let steps = capture_diff_slices_deadline(Algorithm::Myers, &old_numbers, &new_numbers, Some(deadline));
        let mut alignment = Self { rows: Vec::new(), is_coarse: Instant::now() >= deadline };

        let deadline = Instant::now() + PATIENCE;
        for step in steps {
            match step.tag() {
                DiffTag::Equal => alignment.add(step.old_range(), step.new_range(), Pairing::Same),
                _ => alignment.pair((old, step.old_range()), (new, step.new_range()), deadline, cancel)?,
            }
        }
        Ok(alignment)
    }

    fn add(&mut self, mut old: Range<usize>, mut new: Range<usize>, pairing: Pairing) {
        while !old.is_empty() || !new.is_empty() {
            self.rows.push(AlignedRow { old: old.next(), new: new.next(), pairing });
        }
    }

    /// Adds lines that differ, each beside its other version if it has one.
    fn pair(
        &mut self,
        (old, mut left): (&[String], Range<usize>),
        (new, mut right): (&[String], Range<usize>),
        deadline: Instant,
        cancel: &Cancel,
    ) -> Result<()> {
        let letters = |lines: &[String]| -> Vec<LetterPairs> {
            lines.iter().take(REACH).map(|line| LetterPairs::of(line)).collect()
        };
        while !left.is_empty() && !right.is_empty() {
            cancel.check()?;
            if Instant::now() >= deadline {
                self.is_coarse = true;
                break;
            }
            let (olds, news) = (letters(&old[left.clone()]), letters(&new[right.clone()]));
            let (mut from_old, mut from_new) = (0, 0);
            for (a, b) in best_pairs(&olds, &news) {
                self.add(
                    left.start + from_old..left.start + a,
                    right.start + from_new..right.start + b,
                    Pairing::Apart,
                );
                let pairing = if old[left.start + a] == new[right.start + b] { Pairing::Same } else { Pairing::Alike };
                self.rows.push(AlignedRow { old: Some(left.start + a), new: Some(right.start + b), pairing });
                (from_old, from_new) = (a + 1, b + 1);
            }
            if from_old == 0 {
                // Of the longer side's lines, the next may yet have their other versions among these.
                let both = REACH.min(left.len()).min(right.len());
                (from_old, from_new) = match left.len().abs_diff(right.len()) >= REACH {
                    true if left.len() > right.len() => (REACH, 0),
                    true => (0, REACH),
                    false => (both, both),
                };
                self.add(left.start..left.start + from_old, right.start..right.start + from_new, Pairing::Apart);
            }
            (left.start, right.start) = (left.start + from_old, right.start + from_new);
        }
        self.add(left, right, Pairing::Apart);
        Ok(())
    }
}

/// The places of lines that are alike, in order, chosen so that their likenesses add up to the most.
fn best_pairs(old: &[LetterPairs], new: &[LetterPairs]) -> Vec<(usize, usize)> {
    let mut best = [[0f32; REACH + 1]; REACH + 1];
    for a in (0..old.len()).rev() {
        for b in (0..new.len()).rev() {
            let likeness = old[a].likeness(&new[b]);
            let paired = if likeness >= LEAST_LIKENESS { likeness + best[a + 1][b + 1] } else { 0.0 };
            best[a][b] = paired.max(best[a + 1][b]).max(best[a][b + 1]);
        }
    }
    let (mut pairs, mut a, mut b) = (Vec::new(), 0, 0);
    while best[a][b] > 0.0 {
        if best[a][b] == best[a + 1][b] {
            a += 1;
        } else if best[a][b] == best[a][b + 1] {
            b += 1;
        } else {
            pairs.push((a, b));
            (a, b) = (a + 1, b + 1);
        }
    }
    pairs
}
