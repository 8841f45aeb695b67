//! Finding the lines that hold a run of characters, 64 bytes at a time. A line with an odd member of one of the run's
//! characters is left to `regex`.

use fearless_simd::{Level, Simd, dispatch};
use regex_syntax::hir::ClassUnicode;

use super::outline::Outline;
use super::probe::{Probe, REACH, is_ascii, line_ends, window};
use super::run::{Run, is_too_broad, odd_probe};
use crate::{Cancel, Result};

const MOST_RUNS: usize = 8;
/// A probe that passes at more of the positions than this saves nothing, unless its run decides.
const MOST_CHANCE: f32 = 0.02;
/// The windows of a strip. Each test goes through a whole strip in a tight loop, and the next finds it in the cache.
const WINDOWS: usize = 32;
const STRIP: usize = 64 * WINDOWS;
const BYTES_BETWEEN_CHECKS: usize = 512 * STRIP;

#[derive(Debug)]
pub(super) struct Scanner {
    /// Every match holds one of these.
    runs: Vec<Run>,
    odd: Option<Probe>,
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
struct Progress {
    /// How many lines are sure to match, and were only counted.
    unlisted: u64,
    /// The line that the last strip ended in has a run, or an odd character.
    run_pending: bool,
    odd_pending: bool,
    /// Of that line, so far.
    mentions: u64,
    /// Where the last mention ends.
    free_from: usize,
}

impl Scanner {
    /// A scanner for lines that match one of the outlined regexes, if they give enough to look for.
    pub fn new(mut outlines: Vec<Outline>) -> Option<Self> {
        let (mut runs, mut complete, mut exact, mut words) = (Vec::new(), true, true, Vec::new());
        while let Some(mut outline) = outlines.pop() {
            complete &= outline.complete;
            complete &= !outline.runs.iter().flatten().any(is_too_broad);
            exact &= outline.exact;
            let candidates = outline.runs.iter().flat_map(|run| run.split(is_too_broad)).filter_map(Run::new);
            match candidates.min_by(|a, b| a.chance.total_cmp(&b.chance)) {
                Some(run) if runs.len() < MOST_RUNS => runs.push(run),
                Some(_) => return None,
                None => outlines.append(&mut outline.choices.pop()?),
            }
            words.append(&mut outline.runs);
        }
        if !complete && runs.iter().map(|run| run.chance).sum::<f32>() > MOST_CHANCE {
            return None;
        }
        let mentions = match &runs[..] {
            _ if !(complete && exact) => Mentions::Unknown,
            _ if !can_overlap(&words) => Mentions::EachStart,
            [only] => Mentions::Apart(only.length),
            _ => Mentions::Unknown,
        };
        let odd = ClassUnicode::new(runs.iter().flat_map(|run| run.odd.iter().copied()));
        let odd = (!odd.ranges().is_empty()).then(|| odd_probe(&odd));
        Some(Self { runs, odd, complete, mentions, level: Level::new() })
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
        let (bytes, mut progress) = (text.as_bytes(), Progress::default());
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
            let has_run = self.find_runs(simd, text, base, strip, &mut starts);
            let windows = (strip.len() - 1).min(WINDOWS);
            let mut has_odd = progress.odd_pending;
            // No odd character is ASCII.
            if let Some(probe) = self.odd.as_ref().filter(|_| !is_ascii(simd, strip)) {
                has_odd |= probe.test(simd, strip, strip, &mut odd[..windows]);
            }
            if !has_run && !progress.run_pending && !has_odd {
                continue;
            }
            if wanted == Wanted::Count && !has_odd {
                // The usual case has a loop of its own, small enough for the registers.
                let (mut pending, mut lines) = (progress.run_pending, 0);
                for (bytes, &starts) in strip[..windows].iter().zip(&starts) {
                    lines += ends_of_lines_with(starts, line_ends(simd, bytes), &mut pending).count_ones();
                }
                (progress.run_pending, progress.unlisted) = (pending, progress.unlisted + u64::from(lines));
                continue;
            }
            for (number, bytes) in strip[..windows].iter().enumerate() {
                let masks = [starts[number], odd[number], line_ends(simd, bytes)];
                self.list(base + 64 * number, masks, wanted, &mut progress, found)?;
            }
        }
        Ok(progress.unlisted)
    }

    /// Sets a bit of `starts` wherever a run begins, and returns whether any does.
    #[inline(always)]
    fn find_runs<S: Simd>(
        &self,
        simd: S,
        text: &str,
        base: usize,
        strip: &[[u8; 64]],
        starts: &mut [u64; WINDOWS],
    ) -> bool {
        let windows = (strip.len() - 1).min(WINDOWS);
        let ahead = text.as_bytes().get(base + 2 * STRIP..base + 3 * STRIP).map_or(strip, |ahead| ahead.as_chunks().0);
        let (mut passed, mut found) = ([0; WINDOWS], 0);
        for run in &self.runs {
            if !run.probe.test(simd, strip, ahead, &mut passed[..windows]) {
                continue;
            }
            let mut any = (0..WINDOWS).fold(0u32, |any, number| any | u32::from(passed[number] != 0) << number);
            while any != 0 {
                let number = any.trailing_zeros() as usize;
                starts[number] |= run.confirm(simd, window(strip, number), text, base + 64 * number, passed[number]);
                found |= starts[number];
                any &= any - 1;
            }
        }
        found != 0
    }

    /// Gives the lines that end in the window at `base`.
    #[inline(always)]
    fn list(
        &self,
        base: usize,
        [mut starts, odd, ends]: [u64; 3],
        wanted: Wanted,
        progress: &mut Progress,
        found: &mut impl FnMut(Hit) -> Result<()>,
    ) -> Result<()> {
        let with_run = ends_of_lines_with(starts, ends, &mut progress.run_pending);
        let with_odd = ends_of_lines_with(odd, ends, &mut progress.odd_pending);
        let counted = if wanted == Wanted::Count { with_run } else { 0 };
        progress.unlisted += u64::from(counted.count_ones());
        if let (Wanted::Mentions, Mentions::Apart(length)) = (wanted, self.mentions) {
            starts = apart(starts, base, length, &mut progress.free_from);
        }
        let mut listed = (with_run | with_odd) & !counted;
        while listed != 0 {
            let (bit, before) = (listed.trailing_zeros(), !listed & (listed - 1));
            let mentions = std::mem::take(&mut progress.mentions) + u64::from((starts & before).count_ones());
            found(Hit {
                end: base + bit as usize,
                sure: self.complete && with_run >> bit & 1 != 0,
                mentions: (wanted == Wanted::Mentions && with_odd >> bit & 1 == 0).then_some(mentions),
            })?;
            starts &= !before;
            listed &= listed - 1;
        }
        progress.mentions += u64::from(starts.count_ones());
        Ok(())
    }
}

/// Whether two of the words, or one twice, can share a character of a text. Long ones are taken to.
fn can_overlap(words: &[Vec<ClassUnicode>]) -> bool {
    let meet = |(a, b): (&ClassUnicode, &ClassUnicode)| {
        a.iter().any(|a| b.iter().any(|b| a.start() <= b.end() && b.start() <= a.end()))
    };
    words.iter().enumerate().any(|(number, word)| {
        word.len() > REACH
            || words.iter().enumerate().any(|(other_number, other)| {
                (usize::from(number == other_number)..word.len()).any(|shift| word[shift..].iter().zip(other).all(meet))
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
