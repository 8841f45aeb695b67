//! Which passages of a piece a request wants: those that match its query, pass its filter and are no copies.

use foldhash::HashMap;
use memchr::memchr_iter;

use super::SearchRequest;
use super::filter::{Filter, Verdict, Verdicts};
use crate::formats::Sieve;
use crate::index::{BySpeaker, Candidate, Counted, Piece, Sought, Stretch, speaker_number};
use crate::passage::{Row, Unit};
use crate::query::Query;
use crate::{Cancel, Result};

pub(super) struct Matcher {
    pub query: Query,
    pub filter: Filter,
    /// The query, if it could be a record's whole id.
    record_id: Option<String>,
    /// By file and piece, the rows whose matches are copies, in order.
    pub copies: HashMap<(usize, usize), Vec<usize>>,
}

/// How the filter goes through the matches of a piece.
enum Judging {
    AllAlike(Verdict),
    ByRow,
}

impl Matcher {
    pub fn new(request: &SearchRequest, query: Query, filter: Filter) -> Self {
        let terms = &request.terms;
        let stands_alone = terms.all_of.is_empty() && terms.none_of.is_empty() && request.unit == Unit::Passage;
        let record_id = Some(terms.query.trim()).filter(|id| stands_alone && !id.is_empty()).map(String::from);
        Self { query, filter, record_id, copies: HashMap::default() }
    }

    /// `may_match` is [`Query::may_be_made_from`]. A record that has the id has all the letters of the query too.
    pub fn sought<'a>(&'a self, may_match: &'a (dyn Fn(&str) -> bool + Sync)) -> Sought<'a> {
        let (query, record_id) = (Some(&self.query), self.record_id.as_deref());
        Sought {
            query,
            takes_counts: true,
            record_id,
            sieve: Sieve { may_match, by_record: false },
            without_waiting: false,
        }
    }

    fn copies_in(&self, candidate: &Candidate) -> &[usize] {
        if self.copies.is_empty() {
            return &[];
        }
        self.copies.get(&(candidate.file, candidate.piece.number)).map_or(&[], Vec::as_slice)
    }

    #[inline]
    fn judging(&self, candidate: &Candidate) -> Result<Judging> {
        let mut verdict = Verdict::Kept;
        if !self.filter.keeps_all(candidate.piece.kinds()) {
            let mut verdicts = candidate.piece.facts()?.iter().map(|facts| self.filter.verdict(facts));
            verdict = verdicts.next().unwrap_or(Verdict::Unwanted);
            if !verdicts.all(|other| other == verdict) {
                return Ok(Judging::ByRow);
            }
        }
        let has_copies = verdict != Verdict::Unwanted && !self.copies_in(candidate).is_empty();
        Ok(if has_copies { Judging::ByRow } else { Judging::AllAlike(verdict) })
    }

    /// The rows of the records whose id is the query.
    pub fn rows_with_id(&self, candidate: &Candidate) -> Result<Vec<usize>> {
        let Some(id) = self.record_id.as_deref().filter(|_| candidate.may_have_id) else { return Ok(Vec::new()) };
        candidate.piece.rows_with_id(id)
    }

    pub fn count(&self, candidate: &Candidate, cancel: &Cancel) -> Result<Verdicts> {
        let mut verdicts = Verdicts::default();
        match (self.judging(candidate)?, candidate.counted) {
            (Judging::AllAlike(Verdict::Unwanted), _) => {}
            (Judging::AllAlike(verdict), Some(counted)) => {
                verdicts.add(verdict, counted.iter().map(|counted| counted.passages).sum())
            }
            (Judging::AllAlike(verdict), None) if self.query.is_empty() => {
                verdicts.add(verdict, candidate.piece.len() as u32);
            }
            (Judging::AllAlike(verdict), None) if self.rows_with_id(candidate)?.is_empty() => {
                candidate.each_stretch(|Stretch { text, .. }| {
                    verdicts.add(verdict, self.query.count(text, cancel)? as u32);
                    Ok(())
                })?;
            }
            (_, counted) => {
                match counted.map(|_| self.verdicts_by_speaker(candidate)).transpose()?.flatten().zip(counted) {
                    Some((by_speaker, counted)) => {
                        by_speaker
                            .into_iter()
                            .zip(counted)
                            .for_each(|(verdict, counted)| verdicts.add(verdict, counted.passages));
                    }
                    None => self.each_judged(candidate, false, cancel, |_, verdict, _| {
                        verdicts.add(verdict, 1);
                        Ok(())
                    })?,
                }
            }
        }
        Ok(verdicts)
    }

    /// The verdict for each speaker, if that is all that decides in this piece.
    fn verdicts_by_speaker(&self, candidate: &Candidate) -> Result<Option<BySpeaker<Verdict>>> {
        let mut verdicts = [None; 3];
        for facts in candidate.piece.facts()? {
            let verdict = self.filter.verdict(facts);
            if *verdicts[speaker_number(facts)].get_or_insert(verdict) != verdict {
                return Ok(None);
            }
        }
        Ok(self.copies_in(candidate).is_empty().then(|| verdicts.map(|verdict| verdict.unwrap_or(Verdict::Unwanted))))
    }

    /// What the index has counted for each of the piece's facts, if no two of them have the same speaker.
    pub fn counted_by_facts(&self, candidate: &Candidate) -> Result<Option<Vec<Counted>>> {
        let (Some(counted), facts) = (candidate.counted, candidate.piece.facts()?) else { return Ok(None) };
        let mut seen = BySpeaker::default();
        let are_apart = facts.iter().all(|facts| !std::mem::replace(&mut seen[speaker_number(facts)], true));
        let kept = |facts| (self.filter.verdict(facts) == Verdict::Kept).then(|| counted[speaker_number(facts)]);
        let is_known = are_apart && self.copies_in(candidate).is_empty();
        Ok(is_known.then(|| facts.iter().map(|facts| kept(facts).unwrap_or_default()).collect()))
    }

    /// Gives the row of each wanted passage, in order, and its mentions if they are asked for.
    pub fn each_kept(
        &self,
        candidate: &Candidate,
        with_mentions: bool,
        cancel: &Cancel,
        mut found: impl FnMut(usize, u64) -> Result<()>,
    ) -> Result<()> {
        match self.judging(candidate)? {
            Judging::AllAlike(Verdict::Kept) => self.each_match(candidate, with_mentions, cancel, found),
            Judging::AllAlike(_) => Ok(()),
            Judging::ByRow => self.each_judged(candidate, with_mentions, cancel, |row, verdict, mentions| {
                if verdict == Verdict::Kept { found(row, mentions) } else { Ok(()) }
            }),
        }
    }

    fn each_judged(
        &self,
        candidate: &Candidate,
        with_mentions: bool,
        cancel: &Cancel,
        mut found: impl FnMut(usize, Verdict, u64) -> Result<()>,
    ) -> Result<()> {
        let (piece, copies) = (candidate.piece, self.copies_in(candidate));
        let verdicts: Vec<Verdict> = piece.facts()?.iter().map(|facts| self.filter.verdict(facts)).collect();
        self.each_match(candidate, with_mentions, cancel, |row, mentions| {
            match (verdicts[piece.rows()?[row].facts()], copies.binary_search(&row).is_ok()) {
                (Verdict::Kept, true) => found(row, Verdict::Copy, mentions),
                (_, true) => Ok(()),
                (verdict, false) => found(row, verdict, mentions),
            }
        })
    }

    /// Gives the row of each passage that matches the query, in order, whatever the filter says.
    pub fn each_match(
        &self,
        candidate: &Candidate,
        with_mentions: bool,
        cancel: &Cancel,
        mut found: impl FnMut(usize, u64) -> Result<()>,
    ) -> Result<()> {
        let piece = candidate.piece;
        if self.query.is_empty() {
            return (0..piece.len()).try_for_each(|row| found(row, 1));
        }
        let mut by_id = self.rows_with_id(candidate)?.into_iter().peekable();
        candidate.each_stretch(|stretch| {
            let (text, mut rows) = (stretch.text, RowFinder { piece, stretch: &stretch, end: 0, row: stretch.row });
            let mut at_end = |end: usize, mentions: u64| {
                let row = rows.ending_at(end)?;
                while let Some(earlier) = by_id.next_if(|&other| other <= row) {
                    if earlier < row {
                        found(earlier, 1)?;
                    }
                }
                found(row, mentions)
            };
            match with_mentions {
                true => self.query.each_line_end_with_mentions(text, cancel, at_end),
                false => self.query.each_line_end(text, cancel, |end| at_end(end, 0)),
            }
        })?;
        by_id.try_for_each(|row| found(row, 1))
    }
}

/// Tells the rows of a stretch's line ends, which only go forward. The rows are not fetched unless there is a match.
struct RowFinder<'a, 'p> {
    piece: &'a Piece<'p>,
    stretch: &'a Stretch<'a>,
    /// The last end that was asked for, and its row.
    end: usize,
    row: usize,
}

impl RowFinder<'_, '_> {
    #[inline]
    fn ending_at(&mut self, end: usize) -> Result<usize> {
        let since = std::mem::replace(&mut self.end, end);
        if self.piece.unit == Unit::Line {
            self.row += memchr_iter(b'\n', &self.stretch.text.as_bytes()[since..end]).count();
            return Ok(self.row);
        }
        let (rest, mut reach) = (&self.piece.rows()?[self.row..], 4);
        let is_before = |row: &Row| row.end as usize <= self.stretch.start + end;
        while rest.get(reach).is_some_and(is_before) {
            reach *= 4;
        }
        self.row += rest[..reach.min(rest.len() - 1)].partition_point(is_before);
        Ok(self.row)
    }
}
