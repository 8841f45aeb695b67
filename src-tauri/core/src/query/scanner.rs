//! Finding the lines that hold a run of characters, 64 bytes at a time.
//!
//! Cases and forms make even a plain word a regex whose characters differ in length, and `regex` is slow to find
//! those. So each character is split into its usual members, which share one length, and its odd ones, such as
//! full-width letters. A run of usual members is found here. A line with an odd member is left to `regex`.

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, u8x64};
use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};
use regex_syntax::utf8::{Utf8Range, Utf8Sequence, Utf8Sequences};

use super::outline::{Outline, has, is_broad};
use super::probe::{Probe, REACH, Window};

const MOST_RUNS: usize = 8;
/// A probe that passes at more of the positions than this saves nothing, unless its run decides.
const MOST_CHANCE: f32 = 0.02;

#[derive(Debug)]
pub(super) struct Scanner {
    /// Every match holds one of these.
    runs: Vec<Run>,
    odd: Option<Probe>,
    /// A line that holds a run matches.
    complete: bool,
    level: Level,
}

#[derive(Debug)]
struct Run {
    steps: Vec<Step>,
    probe: Probe,
    /// The probe passes nowhere else.
    probe_decides: bool,
    /// A guess at how often the probe passes.
    chance: f32,
    odd: ClassUnicode,
}

/// The usual members of one character of a run.
#[derive(Debug)]
enum Step {
    Ascii(Box<[bool; 256]>),
    Wide(ClassUnicode),
}

#[derive(Default)]
pub(super) struct Scan {
    pub lines: Vec<Line>,
    /// How many lines are sure to match, and not in `lines`.
    pub unlisted: u64,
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
            let too_broad = |class: &ClassUnicode| is_broad(class) && is_broad(&split(class).1);
            complete &= !outline.runs.iter().flatten().any(too_broad);
            let candidates = outline.runs.iter().flat_map(|run| run.split(too_broad)).filter_map(Run::new);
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
        match (&self.runs[..], &self.odd) {
            // The common shapes get loops of their own, which keep their tables in registers.
            ([run], None) => dispatch!(self.level, simd => self.scan_with(simd, [run], None, text, list_sure)),
            ([run], Some(odd)) => {
                dispatch!(self.level, simd => self.scan_with(simd, [run], Some(odd), text, list_sure))
            }
            (runs, odd) => dispatch!(self.level, simd => self.scan_with(simd, runs, odd.as_ref(), text, list_sure)),
        }
    }

    #[inline(always)]
    fn scan_with<'a, S: Simd>(
        &self,
        simd: S,
        runs: impl IntoIterator<Item = &'a Run> + Copy,
        odd: Option<&Probe>,
        text: &str,
        list_sure: bool,
    ) -> Scan {
        let bytes = text.as_bytes();
        let only_count = self.complete && !list_sure;
        let (mut lines, mut unlisted) = (Vec::new(), 0);
        let (mut run_pending, mut odd_pending) = (false, false);
        let mut padded: Window;
        let mut base = 0;
        while base <= bytes.len() {
            let window = match bytes[base..].first_chunk() {
                Some(window) => window,
                None => {
                    padded = [b'\n'; size_of::<Window>()];
                    padded[..bytes.len() - base].copy_from_slice(&bytes[base..]);
                    &padded
                }
            };
            let line_ends = u8x64::from_slice(simd, &window[..64]).simd_eq(b'\n').to_bitmask();
            let mut starts = 0;
            for run in runs {
                let passed = run.probe.test(simd, window) & !line_ends;
                starts |= if run.probe_decides { passed } else { run.confirm(text, base, passed) };
            }
            let with_run = ends_of_lines_with(starts, line_ends, &mut run_pending);
            let with_odd = match odd {
                Some(odd) => ends_of_lines_with(odd.test(simd, window) & !line_ends, line_ends, &mut odd_pending),
                None => 0,
            };
            let mut listed = with_run | with_odd;
            if only_count {
                unlisted += u64::from(with_run.count_ones());
                listed &= !with_run;
            }
            while listed != 0 {
                let bit = listed.trailing_zeros();
                lines.push(Line { end: base + bit as usize, sure: self.complete && with_run >> bit & 1 != 0 });
                listed &= listed - 1;
            }
            base += 64;
        }
        Scan { lines, unlisted }
    }
}

/// Adding a mark to the ones between two line ends carries into the second, however many marks the line has.
#[inline(always)]
fn ends_of_lines_with(marks: u64, line_ends: u64, pending: &mut bool) -> u64 {
    let (sum, carry) = (!line_ends).carrying_add(marks, *pending);
    *pending = carry;
    sum & line_ends
}

impl Run {
    fn new(classes: &[ClassUnicode]) -> Option<Self> {
        let (mut steps, mut odd) = (Vec::new(), ClassUnicode::empty());
        // For each byte near the run's start, its possible values.
        let mut places: Vec<Vec<Utf8Range>> = Vec::new();
        let mut strings = 1usize;
        for class in classes {
            let (usual, rest) = split(class);
            odd.union(&rest);
            let first = usual.ranges().first()?.start();
            if places.len() + first.len_utf8() <= REACH {
                let sequences: Vec<_> = sequences(&usual).collect();
                let at = |byte: usize| sequences.iter().map(|sequence| sequence.as_slice()[byte]).collect();
                places.extend((0..first.len_utf8()).map(at));
            }
            strings = strings.saturating_mul(usual.iter().map(ClassUnicodeRange::len).sum());
            steps.push(match first.is_ascii() {
                true => {
                    Step::Ascii(Box::new(std::array::from_fn(|byte| byte < 128 && has(&usual, char::from(byte as u8)))))
                }
                false => Step::Wide(usual),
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
        let mut probe = Probe::at(std::array::from_fn(|place| *chosen.get(place).unwrap_or(&first)));
        for (place, distance) in probe.distances.into_iter().enumerate() {
            places[distance].iter().for_each(|&bytes| probe.allow(0, place, bytes));
        }
        let passing: usize = (0..chosen.len()).map(|place| probe.breadth(place)).product();
        let chance = chosen.iter().map(|&at| chances[at]).product();
        Some(Self { steps, probe, probe_decides: places.len() <= 3 && passing == strings, chance, odd })
    }

    /// Keeps the positions at which the whole run stands.
    #[inline(always)]
    fn confirm(&self, text: &str, base: usize, mut passed: u64) -> u64 {
        let mut confirmed = 0;
        while passed != 0 {
            let bit = passed.trailing_zeros();
            confirmed |= u64::from(self.is_at(text, base + bit as usize)) << bit;
            passed &= passed - 1;
        }
        confirmed
    }

    #[inline]
    fn is_at(&self, text: &str, mut at: usize) -> bool {
        self.steps.iter().all(|step| match step {
            Step::Ascii(members) => {
                at += 1;
                text.as_bytes().get(at - 1).is_some_and(|&byte| members[usize::from(byte)])
            }
            Step::Wide(members) => text.get(at..).and_then(|rest| rest.chars().next()).is_some_and(|character| {
                at += character.len_utf8();
                has(members, character)
            }),
        })
    }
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

/// Passes wherever one of the characters begins. Like ones share a bucket, and full-width ones are kept well apart,
/// so that Chinese punctuation does not pass for a letter.
fn odd_probe(odd: &ClassUnicode) -> Probe {
    let (mut probe, mut families) = (Probe::at([0, 1, 2]), Vec::new());
    for sequence in sequences(odd) {
        let bytes = |place: usize| sequence.as_slice().get(place).copied().unwrap_or(Probe::ANY_BYTE);
        let family = match bytes(0).start {
            0xEF => [0xEF, bytes(1).start, bytes(2).start >> 4],
            first @ (0xE2 | 0xE3) => [first, 0, 0],
            first => [first >> 4, 0, 0],
        };
        let known = families.iter().position(|&other| other == family);
        let bucket = known.unwrap_or(families.len()).min(7);
        families.extend(known.is_none().then_some(family));
        (0..3).for_each(|place| probe.allow(bucket, place, bytes(place)));
    }
    probe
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
    (0..=u8::MAX).filter(|&byte| bytes.iter().any(|range| range.matches(byte))).map(of).sum::<f32>().min(1.0)
}
