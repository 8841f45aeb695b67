//! Which grams the blocks of a segment may have: a Bloom filter for each block, stored a bit of every block to a row,
//! so that one word tests 64 blocks. It may let a block through in vain, and never hides one.

use crate::text::grams::{self, Needs};

/// With 2 KiB blocks, a quarter of the text's size.
pub(super) const MOST_ROWS: usize = 4096;

#[derive(Debug)]
pub(super) struct Signature {
    bits: Box<[u64]>,
    /// Words in a row.
    words: usize,
    /// A gram's row is what remains of it after this shift.
    shift: u32,
}

impl Signature {
    /// `rows` is a power of two, up to [`MOST_ROWS`].
    pub fn new(blocks: &[&str], rows: usize) -> Self {
        let words = blocks.len().div_ceil(64);
        let mut bits = vec![0; rows * words].into_boxed_slice();
        for (word, blocks) in blocks.chunks(64).enumerate() {
            let mut column = [0u64; MOST_ROWS];
            for (bit, block) in blocks.iter().enumerate() {
                grams::of_text(block, |gram| column[(gram >> (32 - MOST_ROWS.ilog2())) as usize] |= 1 << bit);
            }
            for (row, merged) in column.chunks(MOST_ROWS / rows).enumerate() {
                bits[row * words + word] = merged.iter().fold(0, |all, one| all | one);
            }
        }
        Self { bits, words, shift: 32 - rows.ilog2() }
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.bits)
    }

    /// Of the 64 blocks from `64 * word`, those `among` that may meet the needs.
    pub fn candidates(&self, needs: &Needs, word: usize, among: u64) -> u64 {
        match needs {
            _ if among == 0 => 0,
            Needs::Gram(gram) => among & self.bits[(gram >> self.shift) as usize * self.words + word],
            Needs::All(all) => all.iter().fold(among, |left, needs| self.candidates(needs, word, left)),
            Needs::Any(any) => any.iter().fold(0, |found, needs| found | self.candidates(needs, word, among & !found)),
        }
    }
}
