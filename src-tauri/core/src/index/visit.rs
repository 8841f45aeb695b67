//! Going through many files in parallel, whether they are held in segments or loose.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::candidate::{Candidate, Sought};
use super::file_text::FEW_PIECES;
use super::loose::{Learnt, Traversal};
use super::piece::Piece;
use super::pool::share_out;
use super::snapshot::Placed;
use super::{Selection, Snapshot};
use crate::formats::{Format, Sieve, Stop};
use crate::passage::Unit;
use crate::workspace::{Opener, SkipReason, Source, Stamp};
use crate::{Cancel, Result};

/// The segments are shared out as about this many jobs, and so are the loose files.
const JOBS: usize = 128;
const MOST_FILES_A_JOB: usize = 64;
const PIECES_A_JOB: usize = 16;

pub(crate) struct Visited<T> {
    /// One for each job. A file's pieces reach each in order.
    pub parts: Vec<T>,
    /// The loose files that were not fully read, in order.
    pub skipped: Vec<(usize, SkipReason)>,
    /// The documents that were not waited for.
    pub pending: Vec<usize>,
}

enum Errand<'a> {
    Segments(&'a [Placed]),
    Files(&'a [usize]),
    /// Later pieces of the raw lines of a large loose file.
    Pieces(Large, Range<usize>),
}

#[derive(Clone, Copy)]
struct Large {
    file: usize,
    stamp: Stamp,
    pieces: usize,
}

/// What a job learnt of loose files.
#[derive(Default)]
struct Notes {
    skipped: Vec<(usize, SkipReason)>,
    pending: Vec<usize>,
    large: Vec<Large>,
    /// The number of lines in each piece of a large file, in order.
    lines: Vec<(usize, usize)>,
}

struct Worker<'a, T, F> {
    snapshot: &'a Snapshot,
    unit: Unit,
    sought: &'a Sought<'a>,
    cancel: &'a Cancel,
    each: &'a F,
    part: T,
    notes: Notes,
    opener: Opener<'a>,
}

impl Snapshot {
    /// Does the jobs in parallel, and gives their results in order.
    pub(crate) fn share_out<J: Sync, T: Send>(
        &self,
        jobs: &[J],
        work: impl Fn(&J) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        share_out(&self.common.pool, jobs, work)
    }

    /// Gives `each` every piece of the selected files that may have what is sought.
    pub(crate) fn visit<T: Default + Send>(
        &self,
        selection: &Selection,
        sought: &Sought,
        cancel: &Cancel,
        each: impl Fn(&mut T, &Candidate) -> Result<()> + Sync,
    ) -> Result<Visited<T>> {
        let (unit, holdings) = (selection.unit, self.of(selection.unit));
        let work = |job: &Errand| {
            let (part, notes, opener) = Default::default();
            let mut worker = Worker { snapshot: self, unit, sought, cancel, each: &each, part, notes, opener };
            match job {
                Errand::Segments(segments) => segments.iter().try_for_each(|placed| {
                    self.candidates(placed, selection, sought, cancel, |candidate| each(&mut worker.part, candidate))
                })?,
                Errand::Files(files) => files.iter().try_for_each(|&file| worker.file(file))?,
                Errand::Pieces(large, pieces) => worker.later_pieces(*large, pieces.clone())?,
            }
            Ok((worker.part, worker.notes))
        };
        let run = |jobs: Vec<Errand>| self.share_out(&jobs, work);

        self.common.searches_running.fetch_add(1, Ordering::Relaxed);
        let segments = holdings.segments.chunks(holdings.segments.len() / JOBS + 1).map(Errand::Segments);
        let files = selection.loose.chunks((selection.loose.len() / JOBS + 1).min(MOST_FILES_A_JOB)).map(Errand::Files);
        let done = run(files.chain(segments).collect()).and_then(|mut done: Vec<(T, Notes)>| {
            let later_pieces = done.iter().flat_map(|(_, notes)| &notes.large).flat_map(|&large| {
                let firsts = (1..large.pieces).step_by(PIECES_A_JOB);
                firsts.map(move |first| Errand::Pieces(large, first..large.pieces.min(first + PIECES_A_JOB)))
            });
            done.extend(run(later_pieces.collect())?);
            Ok(done)
        });
        self.common.searches_running.fetch_sub(1, Ordering::Relaxed);

        let (mut parts, mut all) = (Vec::new(), Notes::default());
        for (part, Notes { skipped, pending, large, lines }) in done? {
            parts.push(part);
            all.skipped.extend(skipped);
            all.pending.extend(pending);
            all.large.extend(large);
            all.lines.extend(lines);
        }
        // Where a file has two reasons, the graver is given.
        all.skipped.sort_by_key(|&(file, reason)| (file, reason.is_partial()));
        all.skipped.dedup_by_key(|(file, _)| *file);
        all.lines.sort_by_key(|&(file, _)| file);
        for (Large { file, stamp, .. }, lines) in all.large.into_iter().zip(all.lines.chunk_by(|a, b| a.0 == b.0)) {
            let skip = all.skipped.binary_search_by_key(&file, |&(file, _)| file).ok().map(|at| all.skipped[at].1);
            let counts = lines.iter().map(|&(_, lines)| lines).collect();
            holdings
                .reads
                .lock()
                .insert(file, Arc::new(Learnt { stamp, skip, kinds: Default::default(), counts, pieces: None }));
        }
        Ok(Visited { parts, skipped: all.skipped, pending: all.pending })
    }
}

impl<T, F: Fn(&mut T, &Candidate) -> Result<()>> Worker<'_, T, F> {
    fn file(&mut self, number: usize) -> Result<()> {
        let Self { snapshot, unit, sought, cancel, each, .. } = *self;
        let (common, file) = (&*snapshot.common, &snapshot.files()[number]);
        cancel.check()?;
        if sought.without_waiting && unit == Unit::Passage && Format::of(file).is_document && common.will_load(file) {
            self.notes.pending.push(number);
            return Ok(());
        }
        let source = match Source::open_with(file, &mut self.opener) {
            Ok(source) => source,
            Err(reason) => return self.note(number, Err(reason.into())),
        };
        let (traversal, stamp) = (Traversal { common, file, source: &source, unit, cancel }, source.stamp);
        let keep = snapshot.keeps_pieces(unit, stamp);
        // The pages of a large or growing file go by the pieces that this pass finds.
        let is_small = stamp.size <= FEW_PIECES * common.sizes.piece as u64;
        let by_record =
            sought.sieve.by_record && unit == Unit::Passage && is_small && !keep && !traversal.is_document();
        let mut give = |piece: &Piece| Ok(each(&mut self.part, &Candidate::whole(number, piece).sieved(by_record))?);
        let skip = match unit {
            Unit::Passage => traversal.whole(keep, Sieve { by_record, ..sought.sieve }, give).map(|read| {
                let (skip, mut reads) = (read.skip, snapshot.of(unit).reads.lock());
                match !is_small || read.pieces.as_ref().is_some_and(|pieces| !pieces.is_empty()) {
                    true => reads.insert(number, read),
                    false => reads.remove(&number),
                };
                skip
            }),
            Unit::Line => {
                let mut lines = 0;
                let outcome = traversal.pieces(0..1, 0, Sieve::NONE, |piece| {
                    lines = piece.len();
                    give(piece)
                });
                outcome.map(|outcome| {
                    if outcome.pieces > 1 {
                        self.notes.large.push(Large { file: number, stamp, pieces: outcome.pieces });
                        self.notes.lines.push((number, lines));
                    } else {
                        snapshot.of(unit).reads.lock().remove(&number);
                    }
                    outcome.skip
                })
            }
        };
        self.note(number, skip)
    }

    fn later_pieces(&mut self, Large { file: number, stamp, .. }: Large, pieces: Range<usize>) -> Result<()> {
        let Self { snapshot, unit, cancel, each, .. } = *self;
        let (file, source) = (&snapshot.files()[number], &snapshot.reopen(number, stamp)?);
        let earlier = snapshot.of(unit).reads.lock().get(&number).cloned();
        let first = earlier.map_or(0, |read| read.counts.iter().take(pieces.start).sum());
        let outcome = Traversal { common: &snapshot.common, file, source, unit, cancel }.pieces(
            pieces,
            first,
            Sieve::NONE,
            |piece| {
                self.notes.lines.push((number, piece.len()));
                Ok(each(&mut self.part, &Candidate::whole(number, piece))?)
            },
        );
        self.note(number, outcome.map(|outcome| outcome.skip))
    }

    fn note(&mut self, file: usize, outcome: Result<Option<SkipReason>, Stop>) -> Result<()> {
        match outcome {
            Ok(Some(reason)) | Err(Stop::Skipped(reason)) => self.notes.skipped.push((file, reason)),
            Ok(None) | Err(Stop::Enough) => {}
            Err(Stop::Failed(error)) => return Err(error),
        }
        Ok(())
    }
}
