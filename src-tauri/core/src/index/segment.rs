//! About 2 MiB of text, from many small files or part of a large one, cut into blocks at line ends. It never changes.

use std::ops::Range;

use jiff::tz::TimeZone;
use memchr::memchr;

use super::characters::{CharacterCounter, CharacterCounts};
use super::signature::Signature;
use crate::records::{Shape, Turn, turns};
use crate::text::count_lines;
use crate::text::grams::Needs;
use crate::workspace::Piece;

/// One piece of one file.
#[derive(Debug)]
pub(super) struct Slot {
    pub piece: usize,
    /// Its place in the segment's text.
    pub range: Range<usize>,
    pub lines: usize,
    pub verbatim_at: Option<u64>,
    turns: Range<usize>,
}

#[derive(Debug)]
pub(super) struct Segment {
    pub slots: Vec<Slot>,
    /// Over the memory budget, the text is read from disk when the signature cannot rule it out.
    pub text: Option<String>,
    /// Where each block begins, and where the last one ends.
    borders: Vec<usize>,
    signature: Signature,
    pub characters: CharacterCounts,
    turns: Vec<Turn>,
}

#[derive(Default)]
pub(super) struct SegmentBuilder {
    slots: Vec<Slot>,
    text: String,
    characters: CharacterCounter,
    turns: Vec<Turn>,
}

impl SegmentBuilder {
    /// Returns the piece's slot.
    pub fn add(&mut self, number: usize, piece: &Piece, shape: Shape, zone: &TimeZone) -> usize {
        let (start, first_turn) = (self.text.len(), self.turns.len());
        self.text.push_str(&piece.text);
        self.characters.add(self.slots.len(), &piece.text);
        self.turns.extend(turns(&piece.text, shape, zone));
        self.slots.push(Slot {
            piece: number,
            range: start..self.text.len(),
            lines: count_lines(&piece.text),
            verbatim_at: piece.verbatim_at,
            turns: first_turn..self.turns.len(),
        });
        if !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        self.slots.len() - 1
    }

    pub fn text_bytes(&self) -> usize {
        self.text.len()
    }

    /// Leaves the builder empty, with its buffers ready for the next segment.
    pub fn finish(&mut self, block_bytes: usize, rows: usize, keep_text: bool) -> Segment {
        let text = &self.text;
        let next_border = |&start: &usize| {
            let least = (start + block_bytes).min(text.len());
            (start < text.len())
                .then(|| memchr(b'\n', &text.as_bytes()[least - 1..]).map_or(text.len(), |at| least + at))
        };
        let borders: Vec<usize> = std::iter::successors(Some(0), next_border).collect();
        let blocks: Vec<&str> = borders.windows(2).map(|border| &text[border[0]..border[1]]).collect();
        let segment = Segment {
            signature: Signature::new(&blocks, rows),
            characters: self.characters.finish(),
            slots: self.slots.drain(..).collect(),
            text: keep_text.then(|| text.clone()),
            borders,
            turns: self.turns.drain(..).collect(),
        };
        self.text.clear();
        segment
    }
}

impl Segment {
    pub fn memory(&self) -> usize {
        let tables = size_of_val(&*self.slots) + size_of_val(&*self.borders) + size_of_val(&*self.turns);
        self.text.as_ref().map_or(0, String::len) + self.signature.memory() + self.characters.memory() + tables
    }

    pub fn turns(&self, slot: &Slot) -> &[Turn] {
        &self.turns[slot.turns.clone()]
    }

    /// The stretches of whole lines that may meet the needs, in order.
    pub fn candidates(&self, needs: &Needs) -> Vec<Range<usize>> {
        let blocks = self.borders.len() - 1;
        let mut stretches: Vec<Range<usize>> = Vec::new();
        let mut words: Vec<u64> =
            (0..blocks).step_by(64).map(|first| u64::MAX >> (64 - (blocks - first).min(64))).collect();
        self.signature.narrow(needs, &mut words);
        for (word, mut bits) in words.into_iter().enumerate() {
            while bits != 0 {
                let skipped = bits.trailing_zeros();
                let first = 64 * word + skipped as usize;
                let range = self.borders[first]..self.borders[first + (bits >> skipped).trailing_ones() as usize];
                match stretches.last_mut() {
                    Some(last) if last.end == range.start => last.end = range.end,
                    _ => stretches.push(range),
                }
                bits &= bits.wrapping_add(1 << skipped);
            }
        }
        stretches
    }
}
