//! Going through the text of many files in parallel, wherever it is: in memory, indexed on disk, or loose.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use jiff::tz::TimeZone;
use parking_lot::Mutex;
use rayon::ThreadPool;
use regex_syntax::hir::ClassUnicode;

use super::segment::Slot;
use super::snapshot::{Layout, Placed};
use super::{Selection, Snapshot};
use crate::records::{Shape, Turn, turns};
use crate::text::grams::Needs;
use crate::text::{count_lines, prefetch};
use crate::workspace::{Format, Opener, Piece, SkipReason, Source, Stamp};
use crate::{Cancel, Error, Result};

/// The segments are shared out as about this many jobs.
const JOBS: usize = 128;
const FILES_A_JOB: usize = 64;
const PIECES_A_JOB: usize = 16;
/// Reading this much in vain costs about as much as one more call to the system.
const LARGEST_GAP: usize = 6 << 10;
/// In the processor's cache lines of 64 bytes: a block.
const LINES_FETCHED_AHEAD: usize = 36;

/// Whole lines of one piece of a file.
pub(crate) struct Stretch<'a> {
    pub file: usize,
    pub piece: usize,
    /// Where `text` begins in its piece.
    pub start: usize,
    pub text: &'a str,
    pub(super) turns: Turns<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Turns<'a> {
    Known(&'a [Turn]),
    /// To be read from the text of the whole piece.
    Unread(&'a str, Shape, &'a TimeZone),
}

impl<'a> Stretch<'a> {
    /// The turns of the whole piece.
    pub fn turns(&self) -> Cow<'a, [Turn]> {
        match self.turns {
            Turns::Known(turns) => turns.into(),
            Turns::Unread(text, shape, zone) => turns(text, shape, zone).into(),
        }
    }

    pub fn part(&self, range: Range<usize>) -> Self {
        Self { start: self.start + range.start, text: &self.text[range], ..*self }
    }
}

/// How many lines of a piece have a character.
pub(crate) struct Counted {
    pub file: usize,
    pub piece: usize,
    pub bytes: usize,
    pub lines: u64,
}

pub(crate) struct Visited<T> {
    /// One for each job. A piece's stretches all go to the same one, in order.
    pub parts: Vec<T>,
    /// The loose files that were not fully read.
    pub skipped: Vec<(usize, SkipReason)>,
}

enum Job<'a> {
    Segments(&'a [Placed]),
    Files(&'a [usize]),
    /// Later pieces of a large loose file.
    Pieces(Large, Range<usize>),
}

#[derive(Clone, Copy)]
struct Large {
    file: usize,
    stamp: Stamp,
    format: Format,
}

/// What a job learnt besides its part.
#[derive(Default)]
struct Notes {
    skipped: Vec<(usize, SkipReason)>,
    large: Vec<Large>,
    /// The number of lines in each piece of a large file, in order.
    lines: Vec<(usize, usize)>,
    changed: Option<Error>,
}

#[derive(Clone, Copy)]
struct Visit<'a> {
    snapshot: &'a Snapshot,
    selection: &'a Selection,
    needs: &'a Needs,
    cancel: &'a Cancel,
}

thread_local! {
    /// Filling fresh memory costs more than reading a file into it.
    static BUFFER: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

pub(super) fn with_buffer<T>(work: impl FnOnce(&mut Vec<u8>) -> T) -> T {
    let mut buffer = BUFFER.take();
    let result = work(&mut buffer);
    if buffer.len() <= 4 << 20 {
        BUFFER.set(buffer);
    }
    result
}

impl Snapshot {
    /// Gives `each` every stretch of the selected files that may meet the needs.
    pub(crate) fn visit<T: Default + Send>(
        &self,
        selection: &Selection,
        needs: &Needs,
        cancel: &Cancel,
        each: impl Fn(&mut T, &Stretch) -> Result<()> + Sync,
    ) -> Result<Visited<T>> {
        self.visit_or_count(selection, needs, None, cancel, each, |_, _| ())
    }

    /// Like [`Self::visit`], but where the index knows how many lines of a piece have `character`, gives only that.
    pub(crate) fn visit_or_count<T: Default + Send>(
        &self,
        selection: &Selection,
        needs: &Needs,
        character: Option<&ClassUnicode>,
        cancel: &Cancel,
        each: impl Fn(&mut T, &Stretch) -> Result<()> + Sync,
        counted: impl Fn(&mut T, Counted) + Sync,
    ) -> Result<Visited<T>> {
        let visit = Visit { snapshot: self, selection, needs, cancel };
        let work = |job: &Job, buffer: &mut Vec<u8>| {
            let (mut part, mut notes) = (T::default(), Notes::default());
            let mut uncounted = Vec::new();
            if let Job::Segments(segments) = job {
                for placed in *segments {
                    match character.and_then(|class| visit.counted(placed, class)) {
                        Some(pieces) => pieces.for_each(|piece| counted(&mut part, piece)),
                        None => uncounted.push(placed),
                    }
                }
            }
            let each = |stretch: &Stretch| each(&mut part, stretch);
            let mut worker = Worker { visit, each, notes: &mut notes, opener: Opener::default() };
            match job {
                Job::Segments(_) => uncounted.into_iter().try_for_each(|placed| worker.segment(placed, buffer))?,
                Job::Files(files) => files.iter().try_for_each(|&file| worker.first_piece(file, buffer))?,
                Job::Pieces(large, pieces) => worker.later_pieces(*large, pieces.clone(), buffer)?,
            }
            Ok((part, notes))
        };
        let run = |jobs: Vec<Job>| share_out(&self.common.pool, &jobs, |job| with_buffer(|buffer| work(job, buffer)));

        self.common.searches_running.fetch_add(1, Ordering::Relaxed);
        let segments = self.segments.chunks(self.segments.len() / JOBS + 1).map(Job::Segments);
        let done =
            run(segments.chain(selection.loose.chunks(FILES_A_JOB).map(Job::Files)).collect()).and_then(|mut done| {
                let later_pieces = done.iter().flat_map(|(_, notes)| &notes.large).flat_map(|&large| {
                    let firsts = (1..large.format.pieces).step_by(PIECES_A_JOB);
                    firsts.map(move |first| Job::Pieces(large, first..large.format.pieces.min(first + PIECES_A_JOB)))
                });
                done.extend(run(later_pieces.collect())?);
                Ok(done)
            });
        self.common.searches_running.fetch_sub(1, Ordering::Relaxed);

        let (parts, notes): (Vec<T>, Vec<Notes>) = done?.into_iter().unzip();
        if let Some(changed) = notes.iter().find_map(|notes| notes.changed.clone()) {
            return Err(changed);
        }
        let mut layouts = self.layouts.lock();
        for notes in &notes {
            layouts
                .extend(notes.large.iter().map(|large| (large.file, Layout { stamp: large.stamp, lines: Vec::new() })));
            for &(file, lines) in &notes.lines {
                layouts.entry(file).and_modify(|layout| layout.lines.push(lines));
            }
        }
        let mut skipped: Vec<_> = notes.into_iter().flat_map(|notes| notes.skipped).collect();
        skipped.sort_by_key(|(file, _)| *file);
        skipped.dedup_by_key(|(file, _)| *file);
        Ok(Visited { parts, skipped })
    }

    /// Opens a held file whose text was dropped, if it is still as it was loaded.
    pub(super) fn reopen<'a>(&'a self, file: usize, opener: &mut Opener<'a>) -> Option<(Source, Format)> {
        let (held, source) = (self.held[file].as_ref()?, Source::open_with(&self.files()[file], opener).ok()?);
        (source.stamp == held.stamp).then_some((source, held.format.ok()?))
    }
}

/// Does the jobs on this thread and the pool's, and gives their results in order. This thread takes part because
/// waking a sleeping one takes as long as a quick search.
fn share_out<J: Sync, T: Send>(pool: &ThreadPool, jobs: &[J], work: impl Fn(&J) -> Result<T> + Sync) -> Result<Vec<T>> {
    let (next, done) = (AtomicUsize::new(0), Mutex::new(Vec::with_capacity(jobs.len())));
    let take_jobs = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for number in numbers.take_while(|&number| number < jobs.len()) {
            let result = work(&jobs[number]).inspect_err(|_| next.store(jobs.len(), Ordering::Relaxed));
            done.lock().push((number, result));
        }
    };
    pool.in_place_scope(|scope| {
        (1..pool.current_num_threads().min(jobs.len())).for_each(|_| scope.spawn(|_| take_jobs()));
        take_jobs();
    });
    let mut done = done.into_inner();
    done.sort_unstable_by_key(|(number, _)| *number);
    done.into_iter().map(|(_, result)| result).collect()
}

impl<'a> Visit<'a> {
    fn counted(self, placed: &'a Placed, class: &ClassUnicode) -> Option<impl Iterator<Item = Counted> + use<'a>> {
        Some(placed.segment.characters.lines_with(class)?.filter_map(move |(slot, lines)| {
            let file = placed.owners[slot].map(|file| file as usize).filter(|&file| self.selection.has(file))?;
            let slot = &placed.segment.slots[slot];
            Some(Counted { file, piece: slot.piece, bytes: slot.range.len(), lines })
        }))
    }
}

struct Worker<'a, G> {
    visit: Visit<'a>,
    each: G,
    notes: &'a mut Notes,
    opener: Opener<'a>,
}

impl<G: FnMut(&Stretch) -> Result<()>> Worker<'_, G> {
    fn segment(&mut self, placed: &Placed, buffer: &mut Vec<u8>) -> Result<()> {
        let Visit { snapshot, selection, needs, cancel } = self.visit;
        let segment = &*placed.segment;
        let candidates = segment.candidates(needs);
        let (mut rest, mut next_slot, mut open) = (&candidates[..], 0, None);
        let mut fetched = 0;
        while let Some(first) = rest.first() {
            next_slot += segment.slots[next_slot..].iter().take_while(|slot| slot.range.end <= first.start).count();
            let Some(slot) = segment.slots.get(next_slot) else { break };
            let touching = &rest[..rest.iter().take_while(|range| range.start < slot.range.end).count()];
            let owner = placed.owners[next_slot].map(|file| file as usize);
            rest = &rest[rest.iter().take_while(|range| range.end <= slot.range.end).count()..];
            next_slot += 1;
            let Some(file) = owner.filter(|&file| !touching.is_empty() && selection.has(file)) else { continue };
            cancel.check()?;
            let (start, end) = (slot.range.start, slot.range.end);
            let ranges = touching.iter().map(|range| range.start.max(start) - start..range.end.min(end) - start);
            let turns = Turns::Known(segment.turns(slot));
            let mut give = |start, text: &str| (self.each)(&Stretch { file, piece: slot.piece, start, text, turns });
            if let Some(text) = &segment.text {
                for range in ranges {
                    // Candidates lie scattered in memory, so each is fetched while the one before it is scanned.
                    fetched +=
                        candidates[fetched..].iter().take_while(|next| next.start <= start + range.start).count();
                    let next = candidates.get(fetched).map_or(&[][..], |next| &text.as_bytes()[next.clone()]);
                    next.iter().step_by(64).take(LINES_FETCHED_AHEAD).for_each(prefetch);
                    give(range.start, &text[start + range.start..start + range.end])?;
                }
                continue;
            }
            if open.as_ref().is_none_or(|(opened, _)| *opened != file) {
                open = Some((file, snapshot.reopen(file, &mut self.opener)));
            }
            let source = open.as_ref().and_then(|(_, source)| source.as_ref());
            if source
                .and_then(|(source, format)| from_disk(source, format, slot, ranges, buffer, give))
                .transpose()?
                .is_none()
            {
                self.notes.changed = Some(snapshot.changed(file));
            }
        }
        Ok(())
    }

    fn first_piece(&mut self, file: usize, buffer: &mut Vec<u8>) -> Result<()> {
        self.visit.cancel.check()?;
        let (common, described) = (&self.visit.snapshot.common, &self.visit.snapshot.files()[file]);
        let read = Source::open_with(described, &mut self.opener).and_then(|source| {
            Ok((source.stamp, source.first_piece(common.workspace.encoding_of(described), common.sizes.piece, buffer)?))
        });
        match read {
            Ok((stamp, (format, piece))) => {
                self.notes.large.extend((format.pieces > 1).then_some(Large { file, stamp, format }));
                self.loose_piece(file, &format, 0, &piece)
            }
            Err(reason) => {
                self.notes.skipped.push((file, reason));
                Ok(())
            }
        }
    }

    fn later_pieces(&mut self, large: Large, pieces: Range<usize>, buffer: &mut Vec<u8>) -> Result<()> {
        let (snapshot, Large { file, stamp, format }) = (self.visit.snapshot, large);
        // A log may grow while it is read. A file that was replaced or cut short has to be begun again.
        let goes_on = |source: &Source| source.stamp.inode == stamp.inode && source.stamp.size >= stamp.size;
        let source =
            Source::open(&snapshot.files()[file]).ok().filter(goes_on).ok_or_else(|| snapshot.changed(file))?;
        for number in pieces {
            self.visit.cancel.check()?;
            match source.piece(&format, number, buffer) {
                Ok(piece) => self.loose_piece(file, &format, number, &piece)?,
                Err(reason) => {
                    self.notes.skipped.push((file, reason));
                    self.notes.lines.push((file, 0));
                }
            }
        }
        Ok(())
    }

    fn loose_piece(&mut self, file: usize, format: &Format, number: usize, piece: &Piece) -> Result<()> {
        let text = &*piece.text;
        self.notes.skipped.extend((!piece.clean).then_some((file, SkipReason::Encoding)));
        self.notes.lines.extend((format.pieces > 1).then(|| (file, count_lines(text))));
        let turns = Turns::Unread(text, format.shape, self.visit.snapshot.zone());
        (self.each)(&Stretch { file, piece: number, start: 0, text, turns })
    }
}

/// Reads these ranges of a slot whose text was dropped. `None` means that the file has changed.
fn from_disk(
    source: &Source,
    format: &Format,
    slot: &Slot,
    ranges: impl Iterator<Item = Range<usize>>,
    buffer: &mut Vec<u8>,
    mut give: impl FnMut(usize, &str) -> Result<()>,
) -> Option<Result<()>> {
    let mut ranges = ranges.peekable();
    let Some(offset) = slot.verbatim_at else {
        let text = source.piece(format, slot.piece, buffer).ok()?.text;
        let stretches = ranges.map(|range| Some((range.start, text.get(range)?))).collect::<Option<Vec<_>>>()?;
        return Some(stretches.into_iter().try_for_each(|(start, text)| give(start, text)));
    };
    while let Some(mut range) = ranges.next() {
        while let Some(next) = ranges.next_if(|next| next.start - range.end <= LARGEST_GAP) {
            range.end = next.end;
        }
        let text = source.verbatim(offset + range.start as u64..offset + range.end as u64, buffer)?;
        if let Err(error) = give(range.start, &text) {
            return Some(Err(error));
        }
    }
    Some(Ok(()))
}
