//! Finding the lines that hold a run of characters, 64 bytes at a time. A line with an odd member of one of the run's
//! characters is left to the pattern.

use fearless_simd::{Level, Simd, dispatch};
use regex_syntax::hir::{ClassUnicode, Hir};

use super::needle::{Needle, Odd, is_often_odd, is_too_broad};
use super::outline::Outline;
use super::prefilter::{REACH, line_ends, window};
use crate::text::vectors;
use crate::{Cancel, Result};

const MOST_NEEDLES: usize = 8;
/// A part of a run that is as rare as two Han characters leaves fewer lines to check than its punctuation would.
const RARE: f32 = 5e-6;
/// A prefilter that passes at more of the positions than this saves nothing, unless its run decides.
const MOST_CHANCE: f32 = 0.02;
/// The windows of a strip. Each test goes through a whole strip in a tight loop, and the next finds it in the cache.
const WINDOWS: usize = 32;
const STRIP: usize = 64 * WINDOWS;
const BYTES_BETWEEN_CHECKS: usize = 512 * STRIP;

#[derive(Debug)]
pub(super) struct Scanner {
    /// Every match holds one of these.
    needles: Vec<Needle>,
    /// And this too, where there is only one of those.
    second: Option<Needle>,
    odd: Option<Odd>,
    /// A line that holds a run matches.
    complete: bool,
    mentions: Mentions,
    level: Level,
}

/// How the places where runs begin give the mentions, which never overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mentions {
    Unknown,
    EachStart,
    /// The one run can overlap itself, as 哈哈 does. It is this many bytes long.
    Apart(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// Lines that are sure to match are only counted.
    Count,
    Lines,
    Mentions,
}

/// A line that may match.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    /// The position of its LF, or the end of the text.
    pub end: usize,
    pub sure: bool,
    pub mentions: Option<u64>,
}

/// What one strip leaves to the next.
#[derive(Clone, Copy, Default)]
struct Carried {
    /// How many lines are sure to match, and were only counted.
    unlisted: u64,
    /// The line that the last strip ended in has a run, or an odd character.
    run_pending: bool,
    odd_pending: bool,
    /// It has the second run, or has not been looked through for it.
    second_pending: bool,
    /// Of that line, so far.
    mentions: u64,
    /// Where the last mention ends.
    free_from: usize,
}

impl Scanner {
    /// A scanner for lines that match one of the regexes, if they give enough to look for.
    pub fn new<'a>(regexes: impl Iterator<Item = &'a Hir>) -> Option<Self> {
        let mut outlines: Vec<Outline> = regexes.flat_map(Outline::alternatives).collect();
        let (mut needles, mut complete, mut exact, mut runs) = (Vec::new(), true, true, Vec::new());
        let is_only_way = outlines.len() == 1;
        while let Some(mut outline) = outlines.pop() {
            let rarest = |cut: &dyn Fn(&ClassUnicode) -> bool| {
                let parts = outline.runs.iter().flat_map(|run| run.split(cut));
                parts.filter_map(Needle::new).min_by(|a, b| a.chance.total_cmp(&b.chance))
            };
            let has_punctuation = outline.runs.iter().flatten().any(is_often_odd);
            let part = has_punctuation.then(|| rarest(&|class| is_often_odd(class) || is_too_broad(class))).flatten();
            let part = part.filter(|part| part.chance < RARE);
            complete &= outline.complete && part.is_none() && !outline.runs.iter().flatten().any(is_too_broad);
            exact &= outline.exact;
            match part.or_else(|| rarest(&is_too_broad)) {
                Some(needle) if needles.len() < MOST_NEEDLES => needles.push(needle),
                Some(_) => return None,
                None => outlines.append(&mut outline.choices.pop()?),
            }
            runs.append(&mut outline.runs);
        }
        if !complete && needles.iter().map(|needle| needle.chance).sum::<f32>() > MOST_CHANCE {
            return None;
        }
        let mentions = match &needles[..] {
            _ if !(complete && exact) => Mentions::Unknown,
            _ if !can_overlap(&runs) => Mentions::EachStart,
            [only] => Mentions::Apart(only.length),
            _ => Mentions::Unknown,
        };
        // Of `知道.*导演`, either word may be in far more lines than both are.
        let others = runs.iter().filter(|run| needles.len() == 1 && is_only_way && !run.iter().any(is_often_odd));
        let mut others: Vec<_> = others.flat_map(|run| run.split(is_too_broad)).filter_map(Needle::new).collect();
        others.sort_by(|a, b| a.chance.total_cmp(&b.chance));
        let second = others.into_iter().nth(1).filter(|second| !complete && second.chance < MOST_CHANCE);
        let has_second = second.is_some();
        needles.extend(second);
        let (odd, second) = (Odd::of(&needles), needles.pop_if(|_| has_second));
        Some(Self { odd, needles, second, complete, mentions, level: *vectors::LEVEL })
    }

    /// Gives the lines that may match, and returns the number of those that were only counted.
    pub fn scan(
        &self,
        text: &str,
        wanted: Wanted,
        cancel: &Cancel,
        mut found: impl FnMut(Hit) -> Result<()>,
    ) -> Result<u64> {
        let wanted = match wanted {
            Wanted::Count if !self.complete => Wanted::Lines,
            Wanted::Mentions if self.mentions == Mentions::Unknown => Wanted::Lines,
            wanted => wanted,
        };
        dispatch!(self.level, simd => self.scan_with(simd, text, wanted, cancel, &mut found))
    }

    #[inline(always)]
    fn scan_with<S: Simd>(
        &self,
        simd: S,
        text: &str,
        wanted: Wanted,
        cancel: &Cancel,
        found: &mut impl FnMut(Hit) -> Result<()>,
    ) -> Result<u64> {
        let (bytes, mut carried) = (text.as_bytes(), Carried::default());
        // The end is scanned in a copy, where line ends follow it.
        let end = bytes.len().saturating_sub(REACH) / 64 * 64;
        let mut padded = [b'\n'; 2 * 64 + REACH];
        padded[..bytes.len() - end].copy_from_slice(&bytes[end..]);
        let strips = (0..end).step_by(STRIP).map(|base| (base, &bytes[base..end.min(base + STRIP) + REACH]));
        for (base, strip) in strips.chain([(end, &padded[..])]) {
            if base % BYTES_BETWEEN_CHECKS == STRIP * 8 {
                cancel.check()?;
            }
            let (strip, _) = strip.as_chunks();
            let [mut starts, mut odd] = [[0; WINDOWS]; 2];
            let has_run = find_runs(simd, &self.needles, text, base, strip, &mut starts);
            let windows = (strip.len() - 1).min(WINDOWS);
            let mut has_odd = carried.odd_pending;
            if let Some(members) = &self.odd {
                has_odd |= members.find(simd, strip, text, base, &mut odd[..windows]);
            }
            if !has_run && !carried.run_pending && !has_odd {
                carried.second_pending = true;
                continue;
            }
            if wanted == Wanted::Count && !has_odd {
                // The usual case has a loop of its own, small enough for the registers.
                let (mut pending, mut lines) = (carried.run_pending, 0);
                for (bytes, &starts) in strip[..windows].iter().zip(&starts) {
                    lines += ends_of_lines_with(starts, line_ends(simd, bytes), &mut pending).count_ones();
                }
                (carried.run_pending, carried.unlisted) = (pending, carried.unlisted + u64::from(lines));
                continue;
            }
            let mut seconds = [0; WINDOWS];
            find_runs(simd, self.second.as_slice(), text, base, strip, &mut seconds);
            for (number, bytes) in strip[..windows].iter().enumerate() {
                let masks = [starts[number], seconds[number], odd[number], line_ends(simd, bytes)];
                self.list(base + 64 * number, masks, wanted, &mut carried, found)?;
            }
        }
        Ok(carried.unlisted)
    }

    /// Gives the lines that end in the window at `base`.
    #[inline(always)]
    fn list(
        &self,
        base: usize,
        [mut starts, seconds, odd, ends]: [u64; 4],
        wanted: Wanted,
        carried: &mut Carried,
        found: &mut impl FnMut(Hit) -> Result<()>,
    ) -> Result<()> {
        let mut with_run = ends_of_lines_with(starts, ends, &mut carried.run_pending);
        if self.second.is_some() {
            with_run &= ends_of_lines_with(seconds, ends, &mut carried.second_pending);
        }
        let with_odd = ends_of_lines_with(odd, ends, &mut carried.odd_pending);
        let counted = if wanted == Wanted::Count { with_run } else { 0 };
        carried.unlisted += u64::from(counted.count_ones());
        if let (Wanted::Mentions, Mentions::Apart(length)) = (wanted, self.mentions) {
            starts = apart(starts, base, length, &mut carried.free_from);
        }
        let mut listed = (with_run | with_odd) & !counted;
        while listed != 0 {
            let (bit, before) = (listed.trailing_zeros(), !listed & (listed - 1));
            let mentions = std::mem::take(&mut carried.mentions) + u64::from((starts & before).count_ones());
            found(Hit {
                end: base + bit as usize,
                sure: self.complete && with_run >> bit & 1 != 0,
                mentions: (wanted == Wanted::Mentions && with_odd >> bit & 1 == 0).then_some(mentions),
            })?;
            starts &= !before;
            listed &= listed - 1;
        }
        carried.mentions += u64::from(starts.count_ones());
        Ok(())
    }
}

/// Sets a bit of `starts` wherever a run begins, and returns whether any does.
#[inline(always)]
fn find_runs<S: Simd>(
    simd: S,
    needles: &[Needle],
    text: &str,
    base: usize,
    strip: &[[u8; 64]],
    starts: &mut [u64; WINDOWS],
) -> bool {
    let windows = (strip.len() - 1).min(WINDOWS);
    let ahead = text.as_bytes().get(base + 2 * STRIP..base + 3 * STRIP).map_or(strip, |ahead| ahead.as_chunks().0);
    let (mut passed, mut found) = ([0; WINDOWS], 0);
    for needle in needles {
        if !needle.prefilter.test(simd, strip, ahead, &mut passed[..windows]) {
            continue;
        }
        let mut any = (0..WINDOWS).fold(0u32, |any, number| any | u32::from(passed[number] != 0) << number);
        while any != 0 {
            let number = any.trailing_zeros() as usize;
            starts[number] |= needle.confirm(simd, window(strip, number), text, base + 64 * number, passed[number]);
            found |= starts[number];
            any &= any - 1;
        }
    }
    found != 0
}

/// Whether two of the runs, or one twice, can share a character of a text. Long ones are taken to.
fn can_overlap(runs: &[Vec<ClassUnicode>]) -> bool {
    let meet = |(a, b): (&ClassUnicode, &ClassUnicode)| {
        a.iter().any(|a| b.iter().any(|b| a.start() <= b.end() && b.start() <= a.end()))
    };
    runs.iter().enumerate().any(|(number, run)| {
        run.len() > REACH
            || runs.iter().enumerate().any(|(other_number, other)| {
                (usize::from(number == other_number)..run.len()).any(|shift| run[shift..].iter().zip(other).all(meet))
            })
    })
}

/// The starts of a run of `length` bytes that lie after the end of the last one kept.
#[inline(always)]
fn apart(mut starts: u64, base: usize, length: usize, free_from: &mut usize) -> u64 {
    let mut kept = 0;
    while starts != 0 {
        let at = base + starts.trailing_zeros() as usize;
        if at >= *free_from {
            (kept, *free_from) = (kept | 1 << (at - base), at + length);
        }
        starts &= starts - 1;
    }
    kept
}

/// Adding a mark to the ones between two line ends carries into the second, however many marks the line has.
#[inline(always)]
fn ends_of_lines_with(marks: u64, line_ends: u64, pending: &mut bool) -> u64 {
    let (sum, carry) = (!line_ends).carrying_add(marks & !line_ends, *pending);
    *pending = carry;
    sum & line_ends
}

#[cfg(test)]
mod tests {
    use super::super::spelling::Spelling;
    use super::*;
    use crate::passage::Unit;
    use crate::text::lines;

    #[test]
    fn every_level_of_vectors_finds_and_counts_what_a_regex_does() {
        let pieces = [
            "哈",
            "哈",
            "哈",
            "发",
            "發",
            "髮",
            "你",
            "\u{2F804}",
            "好",
            "日",
            "⽇",
            "A",
            "i",
            "Ｉ",
            " ",
            "，",
            "…",
            "...",
            "\n",
        ];
        let mut random = 1u32;
        let mut text = String::new();
        for at in 0..12_000 {
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            // Some lines are longer than a strip, and have no odd character.
            let choices = if at / 2000 % 3 == 1 { 6 } else { pieces.len() };
            text += pieces[(random >> 16) as usize % choices];
        }
        let spelling = Spelling { unit: Unit::Passage, forms: true, ignore_case: true };
        for word in
            ["哈", "哈哈", "哈发哈", "发发", "你好", "日", "ai", "i i", "好a", "哈…", "哈哈，好", "哈哈哈哈哈哈哈"]
        {
            let hir = spelling.text(word).loosely();
            let regex = regex_automata::meta::Builder::new().build_from_hir(&hir).unwrap();
            let mut scanner = Scanner::new([&hir].into_iter()).unwrap();
            for ((name, level), cut) in
                vectors::available().into_iter().flat_map(|level| [0, 1, 70].map(|cut| (level, cut)))
            {
                let text = &text[..text.floor_char_boundary(text.len() - cut)];
                let mentions = |line: std::ops::Range<usize>| regex.find_iter(&text[line]).count() as u64;
                let counted = lines(text).map(|line| (line.end, mentions(line)));
                let expected: Vec<_> = counted.filter(|&(_, mentions)| mentions > 0).collect();
                scanner.level = level;
                for wanted in [Wanted::Count, Wanted::Lines, Wanted::Mentions] {
                    let (mut found, mut from_masks) = (Vec::new(), 0);
                    let unlisted = scanner.scan(text, wanted, &Cancel::default(), |hit| {
                        let mentions =
                            hit.mentions.unwrap_or_else(|| mentions(crate::query::line_ending_at(text, hit.end)));
                        found.extend((hit.sure || mentions > 0).then_some((hit.end, mentions)));
                        from_masks += usize::from(hit.mentions.is_some());
                        Ok(())
                    });
                    assert_eq!(found.len() + unlisted.unwrap() as usize, expected.len(), "{word} with {name}");
                    assert!(wanted == Wanted::Count || found == expected, "{word} with {name}");
                    assert_eq!(from_masks > 0, wanted == Wanted::Mentions && !word.contains('，'), "{word}");
                }
            }
        }
    }
}
