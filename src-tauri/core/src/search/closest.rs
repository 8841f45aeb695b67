//! The lines that come closest to a query that none of them holds.

use std::ops::Range;

use serde::Serialize;
use ts_rs::TS;

use super::Search;
use super::matcher::Matcher;
use crate::query::{Likeness, Mode, Part, Query, Terms, cut};
use crate::text::count_lines;
use crate::{Cancel, Result};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct CloseLine {
    pub path: String,
    pub line_number: usize,
    /// The line, with what it shares with the query marked.
    pub parts: Vec<Part>,
}

struct Candidate {
    score: f32,
    file: usize,
    piece: usize,
    line: Range<usize>,
}

impl Search {
    /// The best first, within the request's scope, pattern and filters.
    pub(super) fn closest(&self, limit: usize, cancel: &Cancel) -> Result<Vec<CloseLine>> {
        let terms = &self.request.terms;
        let likeness = Likeness::new(terms.mode.trim(&terms.query));
        let mut pairs = likeness.written_pairs().map(String::from);
        let is_regex = terms.mode == Mode::Regex || self.query().has_second_reading();
        let Some(query) = pairs.next().filter(|_| !is_regex) else { return Ok(Vec::new()) };
        let any_pair = Terms { query, any_of: pairs.collect(), mode: Mode::Text, ..Terms::default() };
        let matcher = Matcher { query: Query::new(&any_pair, crate::passage::Unit::Line)?, filter: self.matcher.filter.clone() };

        let keep_best = |best: &mut Vec<Candidate>| {
            best.sort_by(|a, b| b.score.total_cmp(&a.score).then((a.file, a.piece).cmp(&(b.file, b.piece))));
            best.truncate(limit);
        };
        let visited =
            self.snapshot.visit(&self.selection, matcher.query.needs(), cancel, |best: &mut Vec<_>, stretch| {
                matcher.each(stretch, &self.snapshot.files()[stretch.file], false, cancel, |line, _| {
                    let (file, piece, start) = (stretch.file, stretch.piece, stretch.start);
                    let score = likeness.score(&stretch.text[line.clone()]);
                    best.extend(score.map(|score| Candidate {
                        score,
                        file,
                        piece,
                        line: start + line.start..start + line.end,
                    }));
                    Ok(())
                })?;
                keep_best(best);
                Ok(())
            });
        let mut best: Vec<Candidate> = visited?.parts.into_iter().flatten().collect();
        keep_best(&mut best);

        let mut lines = Vec::new();
        for candidate in best {
            let text = self.snapshot.text_of(candidate.file)?;
            let piece = text.piece(candidate.piece)?;
            let Some(line) = piece.get(candidate.line.clone()).map(str::trim) else { continue };
            let shown = cut(line, || likeness.spans(line).first().map_or(0, |span| span.range.start));
            lines.push(CloseLine {
                path: text.file().path.clone(),
                line_number: text.first_line(candidate.piece) + count_lines(&piece[..candidate.line.start]) + 1,
                parts: likeness.mark(&line[shown]),
            });
        }
        Ok(lines)
    }
}
