//! Whole lines of a file that are read together, and the places in them.

use std::borrow::Cow;
use std::ops::Range;

use super::Spot;
use crate::Result;
use crate::index::FileText;
use crate::text::lines;

/// About 1 MB.
const MOST_JOINED_PIECES: usize = 8;

pub(super) struct Section<'a> {
    pub text: Cow<'a, str>,
    /// The number of its first line.
    pub first_line: usize,
    lines: Vec<Range<usize>>,
}

impl<'a> Section<'a> {
    /// The piece of the file that holds this line.
    pub fn around(file: &'a FileText, line: usize) -> Result<Self> {
        if file.pieces() == 0 {
            return Ok(Self::new("".into(), 1));
        }
        let piece = file.piece_of(line.saturating_sub(1));
        Ok(Self::new(file.piece(piece)?, file.first_line(piece) + 1))
    }

    /// All of a small file, since Markdown and CSV are read from their start. Of a large one, [`Self::around`].
    pub fn holding(file: &'a FileText, line: usize) -> Result<Self> {
        if file.pieces() <= MOST_JOINED_PIECES { Self::whole(file) } else { Self::around(file, line) }
    }

    pub fn whole(file: &'a FileText) -> Result<Self> {
        if file.pieces() <= 1 {
            return Self::around(file, 1);
        }
        let text: Result<String> = (0..file.pieces()).map(|piece| file.piece(piece)).collect();
        Ok(Self::new(text?.into(), 1))
    }

    fn new(text: Cow<'a, str>, first_line: usize) -> Self {
        Self { lines: lines(&text).collect(), text, first_line }
    }

    pub fn line_numbers(&self) -> Range<usize> {
        self.first_line..self.first_line + self.lines.len()
    }

    pub fn lines(&self) -> impl Iterator<Item = Range<usize>> {
        self.lines.iter().cloned()
    }

    /// The place of a line, without its LF. One outside the section is empty, at the nearer end.
    pub fn line(&self, number: usize) -> Range<usize> {
        let Some(index) = number.checked_sub(self.first_line) else { return 0..0 };
        self.lines.get(index).cloned().unwrap_or(self.text.len()..self.text.len())
    }

    /// The number of the line that holds, or ends at, this position.
    pub fn line_at(&self, position: usize) -> usize {
        self.first_line + self.lines.partition_point(|line| line.start <= position).saturating_sub(1)
    }

    pub fn spot(&self, position: usize) -> Spot {
        let line = self.line_at(position);
        Spot { line, column: position - self.line(line).start }
    }

    pub fn position(&self, spot: Spot) -> usize {
        let line = self.line(spot.line);
        self.text.floor_char_boundary(line.start + spot.column.min(line.len()))
    }
}
