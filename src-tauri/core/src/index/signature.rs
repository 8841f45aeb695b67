//! Which grams the blocks of a segment may have: a Bloom filter for each block, stored a bit of every block to a row,
//! so that one word tests 64 blocks. It may let a block through in vain, and never hides one.

use serde::{Deserialize, Serialize};

use super::lane::Lane;
use super::segment::Opened;
use crate::Result;
use crate::text::grams::{self, Gram, Needs};

const ROWS: usize = grams::ROWS as usize;

#[derive(Serialize, Deserialize)]
pub(super) struct Signature {
    pub bits: Lane<[u64]>,
}

fn row_of(gram: Gram) -> usize {
    (gram >> (32 - ROWS.ilog2())) as usize
}

impl Signature {
    pub fn new(blocks: &[&str]) -> Self {
        let words = blocks.len().div_ceil(64);
        let mut bits = vec![0; ROWS * words];
        for (word, blocks) in blocks.chunks(64).enumerate() {
            let mut column = [0u64; ROWS];
            for (bit, block) in blocks.iter().enumerate() {
                grams::of_text(block, |gram| column[row_of(gram)] |= 1 << bit);
            }
            column.into_iter().enumerate().for_each(|(row, blocks)| bits[row * words + word] = blocks);
        }
        Self { bits: Lane { page: 0, length: bits.len(), memory: bits.into() } }
    }

    /// Clears the bits of the blocks that cannot meet the needs.
    pub fn narrow<'a>(&'a self, opened: &Opened<'a>, needs: &Needs, blocks: &mut [u64]) -> Result<()> {
        match needs {
            Needs::Gram(gram) => {
                let start = row_of(*gram) * blocks.len();
                let row = opened.read(&self.bits, start..start + blocks.len())?;
                blocks.iter_mut().zip(&*row).for_each(|(word, row)| *word &= row);
            }
            Needs::All(all) => {
                // Rows are fetched from memory a few at a time, with no test between them to wait for.
                for some in all.chunks(6) {
                    if blocks.iter().any(|&word| word != 0) {
                        some.iter().try_for_each(|needs| self.narrow(opened, needs, blocks))?;
                    }
                }
            }
            Needs::Any(any) => match &any[..] {
                [only] => self.narrow(opened, only, blocks)?,
                _ => {
                    let mut found = vec![0; blocks.len()];
                    for needs in any {
                        let mut own = blocks.to_vec();
                        self.narrow(opened, needs, &mut own)?;
                        found.iter_mut().zip(own).for_each(|(found, own)| *found |= own);
                    }
                    blocks.copy_from_slice(&found);
                }
            },
        }
        Ok(())
    }
}
