//! Which grams the blocks of a segment may have: a Bloom filter for each block, stored a bit of every block to a row,
//! so that one word tests 64 blocks. It may let a block through in vain, and never hides one.

use crate::text::grams::{self, Gram, Needs};

pub(super) const MOST_ROWS: usize = grams::ROWS as usize;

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

    /// Clears the bits of the blocks that cannot meet the needs.
    pub fn narrow(&self, needs: &Needs, blocks: &mut [u64]) {
        match needs {
            Needs::Gram(gram) => blocks.iter_mut().zip(self.row(*gram)).for_each(|(word, row)| *word &= row),
            Needs::All(all) => {
                // Rows are fetched from memory a few at a time, with no test between them to wait for.
                for some in all.chunks(6) {
                    if blocks.iter().any(|&word| word != 0) {
                        some.iter().for_each(|needs| self.narrow(needs, blocks));
                    }
                }
            }
            Needs::Any(any) => match &any[..] {
                [only] => self.narrow(only, blocks),
                _ => {
                    let mut found = vec![0; blocks.len()];
                    for needs in any {
                        let mut own = blocks.to_vec();
                        self.narrow(needs, &mut own);
                        found.iter_mut().zip(own).for_each(|(found, own)| *found |= own);
                    }
                    blocks.copy_from_slice(&found);
                }
            },
        }
    }

    fn row(&self, gram: Gram) -> &[u64] {
        &self.bits[(gram >> self.shift) as usize * self.words..][..self.words]
    }
}
