//! In a large workspace, only the passages that have one of the query's rarer terms are scored, with their neighbours.
//! The exact search's scanner finds them ten times as fast as they could be counted. A passage that has none of those
//! terms is seldom among the best, since many thousands have one.

use super::words::{Frequencies, Words};
use crate::index::Piece;
use crate::passage::{Kind, Unit};
use crate::query::{Mode, Query, Terms};
use crate::{Cancel, Result};

/// Fewer passages are all scored.
const FEWEST_SIFTED: u64 = 30_000;
/// Terms are taken, the rarest first, until one passage in so many has one, within these bounds.
const ONE_IN: u64 = 20;
const FEWEST_LET_THROUGH: u64 = 8000;
const MOST_LET_THROUGH: u64 = 80_000;
/// The scanner looks for so many at once.
const AT_ONCE: usize = 8;
const MOST_SOUGHT: usize = 4 * AT_ONCE;

pub(super) struct RareTerms {
    queries: Vec<Query>,
    /// By term, whether every passage that has it is let through.
    pub covers: Vec<bool>,
}

impl RareTerms {
    /// `None` if all of the `total` passages are to be scored.
    pub fn new(words: &Words, sample: &Frequencies, total: u64) -> Result<Option<Self>> {
        if total < FEWEST_SIFTED {
            return Ok(None);
        }
        let mut by_rarity: Vec<usize> = (1..words.len).collect();
        by_rarity.sort_by_key(|&term| sample.among(term, total));
        let (mut taken, mut room) = (Vec::new(), (total / ONE_IN).clamp(FEWEST_LET_THROUGH, MOST_LET_THROUGH));
        for term in by_rarity {
            match room.checked_sub(sample.among(term, total)) {
                Some(left) => room = left,
                None if taken.iter().all(|&taken| sample.among(taken, total) == 0) => room = 0,
                None => break,
            }
            taken.push(term);
        }
        // A pair is found by either of its characters.
        let spelling = |term: usize| &words.spellings[term][..];
        let is_within = |part: usize, term: usize| spelling(term).contains(spelling(part));
        let is_needed = |&term: &usize| {
            !taken.iter().any(|&other| spelling(other).len() < spelling(term).len() && is_within(other, term))
        };
        let sought: Vec<usize> = taken.iter().copied().filter(is_needed).take(MOST_SOUGHT).collect();

        let query = |some: &[usize]| {
            let (query, any_of) =
                (spelling(some[0]).into(), some[1..].iter().map(|&term| spelling(term).into()).collect());
            Query::new(&Terms { query, any_of, mode: Mode::Text, ..Terms::default() }, Unit::Passage)
        };
        Ok(Some(Self {
            queries: sought.chunks(AT_ONCE).map(query).collect::<Result<_>>()?,
            covers: (0..words.len).map(|term| sought.iter().any(|&part| is_within(part, term))).collect(),
        }))
    }

    /// Adds the piece's rows that are let through, in order.
    pub fn rows(&self, piece: &Piece, chosen: &mut Vec<usize>, cancel: &Cancel) -> Result<()> {
        // What was recalled for a message lies between it and the next.
        let reach = if piece.kinds().has(Kind::Context) { 2 } else { 1 };
        for query in &self.queries {
            query.each_line_end(piece.text()?, cancel, |end| {
                let row = piece.rows()?.partition_point(|row| row.end as usize <= end);
                chosen.extend(row.saturating_sub(reach)..=row + reach);
                Ok(())
            })?;
        }
        chosen.sort_unstable();
        chosen.dedup();
        Ok(())
    }
}
