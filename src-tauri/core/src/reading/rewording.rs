//! How alike two texts are, and the characters in which they differ.

use std::ops::Range;
use std::time::{Duration, Instant};

use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};
use ts_rs::TS;

use crate::query::{Part, Span, parts};

/// After this long, the marks of two huge texts become coarser. They are never wrong.
const PATIENCE: Duration = Duration::from_millis(50);
const LONGEST_LISTED: usize = 6000;

/// Two texts, with what the first lost and what the second gained marked as term 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Rewording {
    pub old: Vec<Part>,
    pub new: Vec<Part>,
}

impl Rewording {
    pub fn of(old: &str, new: &str) -> Self {
        let [lost, gained] = changed_spans(old, new);
        Self { old: parts(old, &lost), new: parts(new, &gained) }
    }

    /// For a list, which shows only the start of a longer text.
    pub(crate) fn if_short(old: &str, new: &str) -> Option<Self> {
        (old.len().max(new.len()) <= LONGEST_LISTED).then(|| Self::of(old, new))
    }
}

/// From 0 to 1: the share of their features that two texts both have. Each list is sorted.
#[inline]
pub(crate) fn likeness<T: Ord>(a: &[T], b: &[T]) -> f32 {
    let (mut in_a, mut in_b, mut shared) = (0, 0, 0);
    while let (Some(x), Some(y)) = (a.get(in_a), b.get(in_b)) {
        shared += usize::from(x == y);
        (in_a, in_b) = (in_a + usize::from(x <= y), in_b + usize::from(y <= x));
    }
    2.0 * shared as f32 / (a.len() + b.len()) as f32
}

/// What `old` lost and what `new` gained. A number or a word of Latin letters changes whole.
pub fn changed_spans(old: &str, new: &str) -> [Vec<Span>; 2] {
    let (old, new) = (units(old), units(new));
    let (mut spans, mut ends) = ([Vec::<Span>::new(), Vec::new()], [0, 0]);
    for step in capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(Instant::now() + PATIENCE)) {
        for (side, units) in [&old[step.old_range()], &new[step.new_range()]].into_iter().enumerate() {
            let range = ends[side]..ends[side] + units.iter().map(|unit| unit.len()).sum::<usize>();
            ends[side] = range.end;
            if step.tag() != DiffTag::Equal && !range.is_empty() {
                add(&mut spans[side], range);
            }
        }
    }
    spans
}

fn add(spans: &mut Vec<Span>, range: Range<usize>) {
    match spans.last_mut() {
        Some(last) if last.range.end == range.start => last.range.end = range.end,
        _ => spans.push(Span { range, term: 0 }),
    }
}

fn units(mut text: &str) -> Vec<&str> {
    let mut units = Vec::new();
    while let Some(first) = text.chars().next() {
        let word = text.find(|letter: char| letter >= '\u{0E00}' || !letter.is_alphanumeric()).unwrap_or(text.len());
        let (unit, rest) = text.split_at(word.max(first.len_utf8()));
        units.push(unit);
        text = rest;
    }
    units
}
