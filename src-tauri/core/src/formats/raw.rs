//! Any text file as the lines that it is stored in. Each piece can be read alone, so large files are read in parallel.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use memchr::{memchr, memmem};

use super::pieces::{Cutter, Outcome, Parsed, TakePiece};
use super::tidy::tidy;
use super::{Family, Format, Stop, keys};
use crate::workspace::{Buffer, HEAD_BYTES, SkipReason, Source, encoding_of_head};

/// Where a file is cut into pieces. A piece holds the lines that begin in its stretch of bytes, so it is empty within
/// a long line.
struct Cuts {
    encoding: &'static Encoding,
    bom: usize,
    piece_bytes: usize,
}

/// The bytes of a file from `start`.
struct Window<'a> {
    source: &'a Source,
    start: usize,
    filled: usize,
    buffer: &'a mut Buffer,
}

pub(super) fn read(
    cutter: &Cutter,
    numbers: Range<usize>,
    buffer: &mut Buffer,
    take: &mut TakePiece,
) -> Result<Outcome, Stop> {
    let &Cutter { file, source, encoding, piece_bytes, cancel, .. } = cutter;
    let size = source.stamp.size as usize;
    let mut window = Window { source, start: 0, filled: 0, buffer };
    // For most files this one read is all.
    window.fill(if numbers.start == 0 { with_slack(piece_bytes).max(HEAD_BYTES) } else { HEAD_BYTES })?;
    let head = &window.bytes()[..window.filled.min(HEAD_BYTES)];
    let ((encoding, bom), has_keys) = (encoding_of_head(head, encoding)?, keys::may_hold_keys(file, size as u64, head));
    let cuts = Cuts { encoding, bom, piece_bytes: if has_keys { (size + 1).next_multiple_of(2) } else { piece_bytes } };
    let (pieces, is_json) = (size.div_ceil(cuts.piece_bytes).max(1), Format::of(file).family == Family::Json);

    let mut clean = true;
    for number in numbers.start..numbers.end.min(pieces) {
        cancel.check()?;
        if number > 0 {
            (window.start, window.filled) = (number * cuts.piece_bytes - cuts.line_end().len(), 0);
        }
        window.fill(with_slack(cuts.piece_bytes))?;
        let range = window.piece(&cuts, number)?;
        let (text, had_errors) = encoding.decode_without_bom_handling(&window.buffer[range]);
        let (mut text, lines) = tidy(text, is_json);
        if has_keys {
            keys::mask(file, text.to_mut());
        }
        clean &= !had_errors;
        take(number, Parsed::Lines(&text, lines))?;
    }
    Ok(Outcome { pieces, skip: (!clean).then_some(SkipReason::Encoding) })
}

/// Enough to reach the end of a piece's last line with the same read, most of the time.
fn with_slack(piece_bytes: usize) -> usize {
    piece_bytes + (piece_bytes / 64).max(2)
}

impl Cuts {
    /// In the encodings on offer, these bytes are part of no other character.
    fn line_end(&self) -> &'static [u8] {
        match self.encoding {
            encoding if encoding == UTF_16LE => b"\n\0",
            encoding if encoding == UTF_16BE => b"\0\n",
            _ => b"\n",
        }
    }

    /// The position after the first line end in `bytes`, which begin at a code unit.
    fn after_line_end(&self, bytes: &[u8]) -> Option<usize> {
        match self.line_end() {
            [byte] => memchr(*byte, bytes).map(|at| at + 1),
            pair => memmem::find_iter(bytes, pair).find(|at| at % 2 == 0).map(|at| at + 2),
        }
    }
}

impl Window<'_> {
    fn bytes(&self) -> &[u8] {
        &self.buffer[..self.filled]
    }

    fn fill(&mut self, wanted: usize) -> Result<(), SkipReason> {
        self.filled = self.source.fill(self.buffer, self.start, self.filled, wanted)?;
        Ok(())
    }

    /// The position after the first line end at or after `from`, or the end of the file.
    fn read_to_line_end(&mut self, cuts: &Cuts, from: usize) -> Result<usize, SkipReason> {
        let mut wanted = self.filled.max(from + 2);
        loop {
            self.fill(wanted)?;
            match cuts.after_line_end(self.bytes().get(from..).unwrap_or_default()) {
                Some(end) => return Ok(from + end),
                None if self.filled < wanted => return Ok(self.filled),
                None => wanted *= 2,
            }
        }
    }

    /// The place of a piece's lines among the bytes.
    fn piece(&mut self, cuts: &Cuts, number: usize) -> Result<Range<usize>, SkipReason> {
        let next = (number + 1) * cuts.piece_bytes - cuts.line_end().len() - self.start;
        let begin = match number {
            0 => Some(cuts.bom),
            _ => cuts.after_line_end(&self.bytes()[..next.min(self.filled)]),
        };
        Ok(match begin {
            Some(begin) => begin..self.read_to_line_end(cuts, next)?.max(begin),
            None => 0..0,
        })
    }
}
