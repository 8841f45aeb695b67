//! One run of characters that a match must hold, prepared for the scanner.
//!
//! Cases and forms make even a plain word a regex whose characters differ in length, and `regex` is slow to find
//! those. So each character is split into its usual members, which share one length, and its odd ones, such as
//! full-width letters. Only a run of usual members is confirmed here.

use fearless_simd::Simd;
use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};
use regex_syntax::utf8::{Utf8Range, Utf8Sequence, Utf8Sequences};

use super::outline::is_broad;
use super::prefilter::{AsciiSet, Prefilter, REACH, Window, has_byte_from};
use crate::text::has;

/// With more, a prefilter's eight buckets no longer keep the members of its characters apart.
const MOST_COMBINATIONS: usize = 32;

#[derive(Debug)]
pub(super) struct Needle {
    /// Passes wherever the run begins.
    pub prefilter: Prefilter,
    /// A guess at how often the prefilter passes.
    pub chance: f32,
    odd: ClassUnicode,
    /// In bytes, when all its members are usual.
    pub length: usize,
    rest: Rest,
}

/// What is left to check where the prefilter passes.
#[derive(Debug)]
enum Rest {
    Nothing,
    /// A set for each byte, all within a window's reach.
    Ascii(Vec<AsciiSet>),
    Characters(Vec<Members>),
}

/// The usual members of one character of a run.
#[derive(Debug)]
enum Members {
    Ascii(AsciiSet),
    Wide(ClassUnicode),
}

/// A class such as `.` or `\w` has odd members on every line of Chinese, so it can be part of no run.
pub(super) fn is_too_broad(class: &ClassUnicode) -> bool {
    is_broad(class) && is_broad(&split(class).1)
}

impl Needle {
    pub fn new(classes: &[ClassUnicode]) -> Option<Self> {
        let (mut steps, mut odd) = (Vec::new(), ClassUnicode::empty());
        // For each byte near the run's start, its possible values.
        let mut places: Vec<Vec<Utf8Range>> = Vec::new();
        // For each of those bytes, where its character begins.
        let mut owners: Vec<usize> = Vec::new();
        let (mut strings, mut length) = (1usize, 0);
        for class in classes {
            let (usual, rest) = split(class);
            odd.union(&rest);
            let first = usual.ranges().first()?.start();
            length += first.len_utf8();
            if length <= REACH {
                let sequences: Vec<_> = sequences(&usual).collect();
                let at = |byte: usize| sequences.iter().map(|sequence| sequence.as_slice()[byte]).collect();
                owners.resize(length, places.len());
                places.extend((0..first.len_utf8()).map(at));
            }
            strings = strings.saturating_mul(usual.iter().map(ClassUnicodeRange::len).sum());
            steps.push(match first.is_ascii() {
                true => Members::Ascii(AsciiSet::new(
                    usual.iter().flat_map(|range| range.start() as u8..=range.end() as u8),
                )),
                false => Members::Wide(usual),
            });
        }

        // The three rarest bytes, and of equally rare ones those far apart, as neighbours tend to come together.
        let mut chosen: Vec<usize> = Vec::new();
        let chances: Vec<f32> = places.iter().map(|place| chance(place)).collect();
        for _ in 0..places.len().min(3) {
            let cost = |at: usize| {
                chances[at] * chosen.iter().map(|&other| 1.0 + 0.5 / at.abs_diff(other) as f32).product::<f32>()
            };
            let best = (0..places.len()).filter(|at| !chosen.contains(at)).min_by(|&a, &b| cost(a).total_cmp(&cost(b)));
            chosen.extend(best);
        }
        let first = *chosen.first()?;
        let distances = std::array::from_fn(|place| *chosen.get(place).unwrap_or(&first));
        let mut prefilter = prefilter_of(&places, &owners, distances);
        let passing = prefilter.breadth(chosen.len());
        let chance = chosen.iter().map(|&at| chances[at]).product();
        let ascii = steps.iter().map(|step| if let Members::Ascii(set) = step { Some(set.clone()) } else { None });
        let rest = match ascii.collect::<Option<Vec<_>>>() {
            _ if places.len() <= 3 && passing == strings => Rest::Nothing,
            Some(sets) if sets.len() <= REACH => Rest::Ascii(sets),
            _ => Rest::Characters(steps),
        };
        // They let a byte of one form pass beside a byte of another, which only a check of the rest tells.
        if let [Some(a), Some(b), Some(c)] = distances.map(|at| two_bytes(&places[at])) {
            let mixed: usize =
                [a, b, c][..chosen.len()].iter().map(|[one, other]| 1 + usize::from(one != other)).product();
            if mixed == passing || !matches!(rest, Rest::Nothing) {
                prefilter.compare_with([a, b, c]);
            }
        }
        Some(Self { prefilter, chance, odd, length, rest })
    }

    /// Of the positions that `passed` in a window that begins at `base` in `text`, those where the whole run stands.
    #[inline(always)]
    pub fn confirm<S: Simd>(&self, simd: S, window: &Window, text: &str, base: usize, mut passed: u64) -> u64 {
        match &self.rest {
            Rest::Nothing => passed,
            Rest::Ascii(sets) => {
                for (distance, set) in sets.iter().enumerate() {
                    passed &= set.test(simd, window, distance);
                    // Seldom, since a wrong guess of this branch costs as much as several tests.
                    if distance % 12 == 11 && passed == 0 {
                        break;
                    }
                }
                passed
            }
            Rest::Characters(steps) => {
                let mut confirmed = 0;
                while passed != 0 {
                    let bit = passed.trailing_zeros();
                    confirmed |= u64::from(stand_at(steps, text, base + bit as usize)) << bit;
                    passed &= passed - 1;
                }
                confirmed
            }
        }
    }
}

/// The forms of a character seldom share a byte, so each combination of forms has a bucket, where there are few.
fn prefilter_of(places: &[Vec<Utf8Range>], owners: &[usize], distances: [usize; 3]) -> Prefilter {
    let mut characters = distances.map(|distance| owners[distance]).to_vec();
    characters.sort_unstable();
    characters.dedup();
    characters.retain(|&start| !places[start][0].start.is_ascii());
    let combinations = |characters: &[usize]| characters.iter().map(|&start| places[start].len()).product::<usize>();
    if combinations(&characters) > MOST_COMBINATIONS {
        characters.clear();
    }
    let mut prefilter = Prefilter::at(distances);
    for combination in 0..combinations(&characters) {
        for (place, distance) in distances.into_iter().enumerate() {
            let all = &places[distance];
            let allowed = characters.iter().position(|&start| start == owners[distance]).map_or(&all[..], |number| {
                std::slice::from_ref(&all[combination / combinations(&characters[..number]) % all.len()])
            });
            allowed.iter().for_each(|&bytes| prefilter.allow(combination % 8, place, bytes));
        }
    }
    prefilter
}

/// The least and the greatest, if there are no others.
fn two_bytes(ranges: &[Utf8Range]) -> Option<[u8; 2]> {
    let bytes = || ranges.iter().flat_map(|range| range.start..=range.end);
    Some([bytes().min()?, bytes().max()?]).filter(|two| bytes().all(|byte| two.contains(&byte)))
}

#[inline]
fn stand_at(steps: &[Members], text: &str, mut at: usize) -> bool {
    steps.iter().all(|step| match step {
        Members::Ascii(members) => {
            at += 1;
            text.as_bytes().get(at - 1).is_some_and(|&byte| members.has(byte))
        }
        Members::Wide(members) => text.get(at..).and_then(|rest| rest.chars().next()).is_some_and(|character| {
            at += character.len_utf8();
            has(members, character)
        }),
    })
}

/// A class's usual members, which have one length, and its odd ones.
fn split(class: &ClassUnicode) -> (ClassUnicode, ClassUnicode) {
    let by_preference = [('\0', '\x7F'), ('\u{800}', '\u{FFFF}'), ('\u{80}', '\u{7FF}'), ('\u{10000}', char::MAX)];
    let mut usual = ClassUnicode::empty();
    for (first, last) in by_preference {
        usual = ClassUnicode::new([ClassUnicodeRange::new(first, last)]);
        usual.intersect(class);
        if !usual.ranges().is_empty() {
            break;
        }
    }
    let mut odd = class.clone();
    odd.difference(&usual);
    (usual, odd)
}

fn sequences(class: &ClassUnicode) -> impl Iterator<Item = Utf8Sequence> {
    class.iter().flat_map(|range| Utf8Sequences::new(range.start(), range.end()))
}

/// Punctuation whose odd members are as common in Chinese as its usual ones are in English.
pub(super) fn is_often_odd(class: &ClassUnicode) -> bool {
    !is_broad(class) && "，！？：；（）“’".chars().any(|mark| has(class, mark))
}

/// The odd members of all needles.
#[derive(Debug)]
pub(super) struct Odd {
    class: ClassUnicode,
    prefilter: Prefilter,
    /// No member begins with a lesser byte.
    least_byte: u8,
}

impl Odd {
    pub fn of(needles: &[Needle]) -> Option<Self> {
        let class = ClassUnicode::new(needles.iter().flat_map(|needle| needle.odd.iter().copied()));
        let least_byte = sequences(&class).next()?.as_slice()[0].start;
        Some(Self { prefilter: odd_prefilter(&class), class, least_byte })
    }

    /// Sets a bit of `found` wherever one begins in a strip that begins at `base`, and returns whether any does.
    #[inline(always)]
    pub fn find<S: Simd>(&self, simd: S, strip: &[[u8; 64]], text: &str, base: usize, found: &mut [u64]) -> bool {
        if !has_byte_from(simd, strip, self.least_byte) || !self.prefilter.test(simd, strip, strip, found) {
            return false;
        }
        for (number, found) in found.iter_mut().enumerate() {
            let mut passed = *found;
            while passed != 0 {
                let bit = passed.trailing_zeros();
                let character = text.get(base + 64 * number + bit as usize..).and_then(|rest| rest.chars().next());
                *found ^= u64::from(!character.is_some_and(|character| has(&self.class, character))) << bit;
                passed &= passed - 1;
            }
        }
        found.iter().any(|&found| found != 0)
    }
}

/// Passes wherever one of the characters begins. Like ones share a bucket, and full-width ones are kept well apart,
/// so that Chinese punctuation does not pass for a letter.
fn odd_prefilter(odd: &ClassUnicode) -> Prefilter {
    let (mut prefilter, mut families) = (Prefilter::at([0, 1, 2]), Vec::new());
    for sequence in sequences(odd) {
        let bytes = |place: usize| sequence.as_slice().get(place).copied().unwrap_or(Prefilter::ANY_BYTE);
        let family = match bytes(0).start {
            0xEF => [0xEF, bytes(1).start, bytes(2).start >> 4],
            first @ (0xE2 | 0xE3) => [first, 0, 0],
            first => [first >> 4, 0, 0],
        };
        let known = families.iter().position(|&other| other == family);
        let bucket = known.unwrap_or(families.len()).min(7);
        families.extend(known.is_none().then_some(family));
        (0..3).for_each(|place| prefilter.allow(bucket, place, bytes(place)));
    }
    prefilter
}

/// A guess at the share of bytes, in Chinese, English or code, that are among these.
fn chance(bytes: &[Utf8Range]) -> f32 {
    let of = |byte: u8| match byte {
        b' ' => 0.15,
        b'e' | b't' | b'0' | 0xE4..=0xE9 => 0.06,
        b'a' | b'o' | b'i' | b'n' | b's' | b'r' | b'_' | b'"' => 0.04,
        b'c' | b'd' | b'l' | b'h' | b'm' | b'u' | b'p' | b'f' | b',' | 0xE3 | 0xEF | 0x80 | 0xB8..=0xBD => 0.02,
        b'a'..=b'z' | b'1'..=b'9' | b'.' | b':' | b'-' | b'(' | b')' | 0x81..=0xBF => 0.01,
        _ => 0.003,
    };
    let mut seen = [false; 256];
    let distinct = bytes
        .iter()
        .flat_map(|range| range.start..=range.end)
        .filter(|&byte| !std::mem::replace(&mut seen[usize::from(byte)], true));
    distinct.map(of).sum::<f32>().min(1.0)
}
