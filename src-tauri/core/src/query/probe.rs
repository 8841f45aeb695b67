//! A vector test of three bytes at fixed distances, at 64 positions at once.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x16, u8x64};
use regex_syntax::utf8::Utf8Range;

/// No distance is this great.
pub(super) const REACH: usize = 64;
/// The bytes that testing 64 positions reads.
pub(super) type Window = [u8; 64 + REACH];

/// A position passes if, for one of eight buckets, each of the three bytes is in that bucket's set for it.
/// A set is kept as its low and its high half-bytes, so it may let more bytes through than were put in.
#[derive(Clone, Debug, Default)]
pub(super) struct Probe {
    pub distances: [usize; 3],
    low: [[u8; 16]; 3],
    high: [[u8; 16]; 3],
}

impl Probe {
    pub const ANY_BYTE: Utf8Range = Utf8Range { start: 0, end: 0xFF };

    pub fn at(distances: [usize; 3]) -> Self {
        Self { distances, ..Self::default() }
    }

    pub fn allow(&mut self, bucket: usize, place: usize, bytes: Utf8Range) {
        for byte in bytes.start..=bytes.end {
            self.low[place][usize::from(byte & 15)] |= 1 << bucket;
            self.high[place][usize::from(byte >> 4)] |= 1 << bucket;
        }
    }

    /// How many different bytes pass at `place`.
    pub fn breadth(&self, place: usize) -> usize {
        let used = |halves: &[u8; 16]| halves.iter().filter(|&&buckets| buckets != 0).count();
        used(&self.low[place]) * used(&self.high[place])
    }

    /// Bit `n` is set if position `n` of the window passes.
    #[inline(always)]
    pub fn test<S: Simd>(&self, simd: S, window: &Window) -> u64 {
        let mut buckets = u8x64::splat(simd, 0xFF);
        for place in 0..3 {
            let bytes = u8x64::from_slice(simd, &window[self.distances[place] % REACH..][..64]);
            let low = u8x64::block_splat(u8x16::from_slice(simd, &self.low[place]));
            let high = u8x64::block_splat(u8x16::from_slice(simd, &self.high[place]));
            buckets &= low.swizzle_dyn_within_blocks(bytes & 15) & high.swizzle_dyn_within_blocks(bytes >> 4);
        }
        !buckets.simd_eq(0).to_bitmask()
    }
}
