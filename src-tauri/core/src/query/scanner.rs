//! Finding the lines that hold a run of characters, 64 bytes at a time. A line with an odd member of one of the run's
//! characters is left to `regex`.

use fearless_simd::{Level, Simd, dispatch};
use regex_syntax::hir::ClassUnicode;

use super::outline::Outline;
use super::probe::{Probe, REACH, is_ascii, line_ends, window};
use super::run::{Run, is_too_broad, odd_probe};

const MOST_RUNS: usize = 8;
/// A probe that passes at more of the positions than this saves nothing, unless its run decides.
const MOST_CHANCE: f32 = 0.02;
/// The windows of a strip. Each test goes through a whole strip in a tight loop, and the next finds it in the cache.
const WINDOWS: usize = 32;
const STRIP: usize = 64 * WINDOWS;

#[derive(Debug)]
pub(super) struct Scanner {
    /// Every match holds one of these.
    runs: Vec<Run>,
    odd: Option<Probe>,
    /// A line that holds a run matches.
    complete: bool,
    level: Level,
}

#[derive(Default)]
pub(super) struct Scan {
    pub lines: Vec<Line>,
    /// How many lines are sure to match, and not in `lines`.
    pub unlisted: u64,
    /// The line that the last strip ended in has a run, or an odd character.
    run_pending: bool,
    odd_pending: bool,
}

pub(super) struct Line {
    /// The position of its LF, or the end of the text.
    pub end: usize,
    pub sure: bool,
}

impl Scanner {
    /// A scanner for lines that match one of the outlined regexes, if they give enough to look for.
    pub fn new(mut outlines: Vec<Outline>) -> Option<Self> {
        let (mut runs, mut complete) = (Vec::new(), true);
        while let Some(mut outline) = outlines.pop() {
            complete &= outline.complete;
            complete &= !outline.runs.iter().flatten().any(is_too_broad);
            let candidates = outline.runs.iter().flat_map(|run| run.split(is_too_broad)).filter_map(Run::new);
            match candidates.min_by(|a, b| a.chance.total_cmp(&b.chance)) {
                Some(run) if runs.len() < MOST_RUNS => runs.push(run),
                Some(_) => return None,
                None => outlines.append(&mut outline.choices.pop()?),
            }
        }
        if !complete && runs.iter().map(|run| run.chance).sum::<f32>() > MOST_CHANCE {
            return None;
        }
        let odd = ClassUnicode::new(runs.iter().flat_map(|run| run.odd.iter().copied()));
        Some(Self { runs, odd: (!odd.ranges().is_empty()).then(|| odd_probe(&odd)), complete, level: Level::new() })
    }

    /// The lines that may match. Those that are sure to are only counted, unless `list_sure` is set.
    pub fn scan(&self, text: &str, list_sure: bool) -> Scan {
        dispatch!(self.level, simd => self.scan_with(simd, text, self.complete && !list_sure))
    }

    #[inline(always)]
    fn scan_with<S: Simd>(&self, simd: S, text: &str, only_count: bool) -> Scan {
        let (bytes, mut scan) = (text.as_bytes(), Scan::default());
        // The end is scanned in a copy, where line ends follow it.
        let end = bytes.len().saturating_sub(REACH) / 64 * 64;
        let mut padded = [b'\n'; 2 * 64 + REACH];
        padded[..bytes.len() - end].copy_from_slice(&bytes[end..]);
        let strips = (0..end).step_by(STRIP).map(|base| (base, &bytes[base..end.min(base + STRIP) + REACH]));
        for (base, strip) in strips.chain([(end, &padded[..])]) {
            self.scan_strip(simd, text, base, strip, only_count, &mut scan);
        }
        scan
    }

    #[inline(always)]
    fn scan_strip<S: Simd>(&self, simd: S, text: &str, base: usize, strip: &[u8], only_count: bool, scan: &mut Scan) {
        let (strip, _) = strip.as_chunks();
        let windows = (strip.len() - 1).min(WINDOWS);
        let [mut passed, mut starts, mut odd] = [[0; WINDOWS]; 3];
        let ahead = text.as_bytes().get(base + 2 * STRIP..base + 3 * STRIP).map_or(strip, |ahead| ahead.as_chunks().0);
        let mut found = 0;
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
        let mut has_odd = scan.odd_pending;
        // No odd character is ASCII.
        if let Some(probe) = self.odd.as_ref().filter(|_| !is_ascii(simd, strip)) {
            has_odd |= probe.test(simd, strip, strip, &mut odd[..windows]);
        }
        if found == 0 && !scan.run_pending && !has_odd {
            return;
        }
        if only_count && !has_odd {
            // The usual case has a loop of its own, small enough for the registers.
            let (mut pending, mut lines) = (scan.run_pending, 0);
            for (bytes, &starts) in strip[..windows].iter().zip(&starts) {
                lines += ends_of_lines_with(starts, line_ends(simd, bytes), &mut pending).count_ones();
            }
            (scan.run_pending, scan.unlisted) = (pending, scan.unlisted + u64::from(lines));
            return;
        }

        let (mut run_pending, mut odd_pending, mut unlisted) = (scan.run_pending, scan.odd_pending, 0);
        let counted = if only_count { u64::MAX } else { 0 };
        for (number, bytes) in strip[..windows].iter().enumerate() {
            let ends = line_ends(simd, bytes);
            let with_run = ends_of_lines_with(starts[number], ends, &mut run_pending);
            let with_odd = ends_of_lines_with(odd[number], ends, &mut odd_pending);
            unlisted += (with_run & counted).count_ones();
            let mut listed = (with_run | with_odd) & !(with_run & counted);
            while listed != 0 {
                let bit = listed.trailing_zeros();
                scan.lines.push(Line {
                    end: base + 64 * number + bit as usize,
                    sure: self.complete && with_run >> bit & 1 != 0,
                });
                listed &= listed - 1;
            }
        }
        (scan.run_pending, scan.odd_pending, scan.unlisted) =
            (run_pending, odd_pending, scan.unlisted + u64::from(unlisted));
    }
}

/// Adding a mark to the ones between two line ends carries into the second, however many marks the line has.
#[inline(always)]
fn ends_of_lines_with(marks: u64, line_ends: u64, pending: &mut bool) -> u64 {
    let (sum, carry) = (!line_ends).carrying_add(marks & !line_ends, *pending);
    *pending = carry;
    sum & line_ends
}
