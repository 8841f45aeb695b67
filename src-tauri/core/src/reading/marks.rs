//! Which lines of a file are marked. The matches come from the search itself, so the reader cannot disagree with it.

use std::ops::Range;

use crate::index::FileText;
use crate::query::{Likeness, Span};
use crate::search::{Search, SearchRequest};
use crate::text::lines;
use crate::{Cancel, Result};

const MOST_GUESSES: usize = 3;
/// A guess reads no more of a file than this, about 16 MB. Chapters and conversations are far smaller.
const MOST_GUESSED_PIECES: usize = 128;

pub(super) enum Marks<'a> {
    None,
    /// With the file's position in the search's snapshot.
    Matches(&'a Search, usize),
    /// With the numbers of the closest lines, in order.
    Guess(Likeness, Vec<usize>),
}

/// The few lines that come closest to a text, the best first, each with its score.
pub(super) fn closest_lines(text: &FileText, likeness: &Likeness) -> Result<Vec<(f32, usize)>> {
    let mut best = Vec::new();
    for number in 0..text.pieces().min(MOST_GUESSED_PIECES) {
        let piece = text.piece(number)?;
        let numbered = lines(&piece).zip(text.first_line(number) + 1..);
        best.extend(numbered.filter_map(|(line, number)| Some((likeness.score(&piece[line])?, number))));
        best.sort_by(|a: &(f32, usize), b| b.0.total_cmp(&a.0));
        best.truncate(MOST_GUESSES);
    }
    Ok(best)
}

impl Marks<'_> {
    pub fn guess(text: &FileText, words: &str) -> Result<Self> {
        let likeness = Likeness::new(words);
        let mut lines: Vec<usize> = closest_lines(text, &likeness)?.into_iter().map(|(_, line)| line).collect();
        lines.sort_unstable();
        Ok(Self::Guess(likeness, lines))
    }

    pub fn request(&self) -> Option<&SearchRequest> {
        if let Self::Matches(search, _) = self { Some(search.request()) } else { None }
    }

    pub fn count(&self, cancel: &Cancel) -> Result<u64> {
        match self {
            Self::None => Ok(0),
            Self::Matches(search, file) => Ok(search.page_of_file(*file, 0..0, cancel)?.count),
            Self::Guess(_, lines) => Ok(lines.len() as u64),
        }
    }

    /// How many marked lines come before this one.
    pub fn before(&self, line: usize, cancel: &Cancel) -> Result<u64> {
        match self {
            Self::None => Ok(0),
            Self::Matches(search, file) => search.matches_before(*file, line, cancel),
            Self::Guess(_, lines) => Ok(lines.partition_point(|&other| other < line) as u64),
        }
    }

    /// The numbers of the marked lines at these positions.
    pub fn at(&self, positions: Range<u64>, cancel: &Cancel) -> Result<Vec<usize>> {
        match self {
            Self::None => Ok(Vec::new()),
            Self::Matches(search, file) => Ok(search.page_of_file(*file, positions, cancel)?.line_numbers),
            Self::Guess(_, lines) => {
                Ok(lines.iter().copied().take(positions.end as usize).skip(positions.start as usize).collect())
            }
        }
    }

    /// The numbers of the marked lines among these.
    pub fn among(&self, lines: Range<usize>, cancel: &Cancel) -> Result<Vec<usize>> {
        self.at(self.before(lines.start, cancel)?..self.before(lines.end, cancel)?, cancel)
    }

    /// What to mark in a marked line.
    pub fn spans(&self, line: &str) -> Vec<Span> {
        match self {
            Self::None => Vec::new(),
            Self::Matches(search, _) => search.query().spans(line, &Default::default()).unwrap_or_default(),
            Self::Guess(likeness, _) => likeness.spans(line),
        }
    }
}
