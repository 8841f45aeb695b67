//! Vector tests of 64 positions at once. A byte is compared with one or two, or looked up by its halves in tables of 16.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, mask8x64, u8x16, u8x64};
use regex_syntax::utf8::Utf8Range;

use crate::text::prefetch;

/// No test looks this far past its position.
pub(super) const REACH: usize = 64;
/// The bytes that testing 64 positions reads.
pub(super) type Window = [[u8; 64]; 2];

#[inline(always)]
fn table<S: Simd>(simd: S, entries: &[u8; 16]) -> u8x64<S> {
    u8x64::block_splat(u8x16::from_slice(simd, entries))
}

#[inline(always)]
fn bytes<S: Simd>(simd: S, window: &Window, distance: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &window.as_flattened()[distance % REACH..][..64])
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, window: &Window, distance: usize, low: u8x64<S>, high: u8x64<S>) -> u8x64<S> {
    let bytes = bytes(simd, window, distance);
    low.swizzle_dyn_within_blocks(bytes & 15) & high.swizzle_dyn_within_blocks(bytes >> 4)
}

#[inline(always)]
fn is_among<S: Simd>(simd: S, window: &Window, distance: usize, [one, other]: [u8; 2]) -> mask8x64<S> {
    let bytes = bytes(simd, window, distance);
    bytes.simd_eq(one) | bytes.simd_eq(other)
}

#[inline(always)]
pub(super) fn window(strip: &[[u8; 64]], number: usize) -> &Window {
    strip[number..].first_chunk().expect("a strip ends with the bytes that its last window reaches")
}

#[inline(always)]
pub(super) fn line_ends<S: Simd>(simd: S, bytes: &[u8; 64]) -> u64 {
    u8x64::from_slice(simd, bytes).simd_eq(b'\n').to_bitmask()
}

#[inline(always)]
pub(super) fn has_byte_from<S: Simd>(simd: S, strip: &[[u8; 64]], least: u8) -> bool {
    let mut greatest = u8x64::splat(simd, 0);
    for bytes in strip {
        greatest = greatest.max(u8x64::from_slice(simd, bytes));
    }
    greatest.simd_ge(least).to_bitmask() != 0
}

/// A position passes if, for one of eight buckets, each of three bytes at fixed distances is in that bucket's set for
/// it. A set is kept as its low and its high half-bytes, so it may let more bytes through than were put in.
#[derive(Clone, Debug, Default)]
pub(super) struct Prefilter {
    distances: [usize; 3],
    low: [[u8; 16]; 3],
    high: [[u8; 16]; 3],
    /// Each place's distance and bytes, those with only one first.
    twos: Option<[(usize, [u8; 2]); 3]>,
}

impl Prefilter {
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

    /// Lets pass any mixture of these bytes for its places, since comparing takes half the time of the tables.
    pub fn compare_with(&mut self, bytes: [[u8; 2]; 3]) {
        let twos = self.twos.insert(std::array::from_fn(|place| (self.distances[place], bytes[place])));
        twos.sort_by_key(|(_, [one, other])| one != other);
    }

    /// How many different strings pass at its first `places`, or more if its buckets overlap.
    pub fn breadth(&self, places: usize) -> usize {
        let used =
            |halves: &[u8; 16], bucket: usize| halves.iter().filter(|&&buckets| buckets >> bucket & 1 != 0).count();
        let of = |bucket| {
            (0..places).map(|place| used(&self.low[place], bucket) * used(&self.high[place], bucket)).product::<usize>()
        };
        (0..8).map(of).sum()
    }

    /// Sets a bit of `passed` for each position of each window that passes, and returns whether any does. Meanwhile it
    /// has `ahead` fetched from memory.
    #[inline(always)]
    pub fn test<S: Simd>(&self, simd: S, strip: &[[u8; 64]], ahead: &[[u8; 64]], passed: &mut [u64]) -> bool {
        let [a, b, c] = self.distances;
        match self.twos {
            Some([(a, [x, w]), (b, [y, v]), (c, z)]) if (x, y) == (w, v) => each_window(
                strip,
                ahead,
                passed,
                #[inline(always)]
                |window| {
                    (bytes(simd, window, a).simd_eq(x)
                        & bytes(simd, window, b).simd_eq(y)
                        & is_among(simd, window, c, z))
                    .to_bitmask()
                },
            ),
            Some([(a, x), (b, y), (c, z)]) => each_window(
                strip,
                ahead,
                passed,
                #[inline(always)]
                |window| {
                    (is_among(simd, window, a, x) & is_among(simd, window, b, y) & is_among(simd, window, c, z))
                        .to_bitmask()
                },
            ),
            None => {
                let low = [table(simd, &self.low[0]), table(simd, &self.low[1]), table(simd, &self.low[2])];
                let high = [table(simd, &self.high[0]), table(simd, &self.high[1]), table(simd, &self.high[2])];
                each_window(
                    strip,
                    ahead,
                    passed,
                    #[inline(always)]
                    |window| {
                        let buckets = look_up(simd, window, a, low[0], high[0])
                            & look_up(simd, window, b, low[1], high[1])
                            & look_up(simd, window, c, low[2], high[2]);
                        !buckets.simd_eq(0).to_bitmask()
                    },
                )
            }
        }
    }
}

#[inline(always)]
fn each_window(strip: &[[u8; 64]], ahead: &[[u8; 64]], passed: &mut [u64], test: impl Fn(&Window) -> u64) -> bool {
    let (ahead, mut any) = (&ahead[..passed.len()], 0);
    for (number, passed) in passed.iter_mut().enumerate() {
        prefetch(&ahead[number][0]);
        *passed = test(window(strip, number));
        any |= *passed;
    }
    any != 0
}

/// An exact set of ASCII bytes: for each low half, a bit for each high half.
#[derive(Clone, Debug)]
pub(super) struct AsciiSet([u8; 16]);

impl AsciiSet {
    pub fn new(members: impl Iterator<Item = u8>) -> Self {
        let mut set = Self([0; 16]);
        members.for_each(|byte| set.0[usize::from(byte & 15)] |= 1 << (byte >> 4));
        set
    }

    #[inline(always)]
    pub fn has(&self, byte: u8) -> bool {
        u32::from(self.0[usize::from(byte & 15)]) >> (byte >> 4) & 1 != 0
    }

    /// The positions of the window that have a member `distance` bytes on.
    #[inline(always)]
    pub fn test<S: Simd>(&self, simd: S, window: &Window, distance: usize) -> u64 {
        let high = table(simd, &[1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
        !look_up(simd, window, distance, table(simd, &self.0), high).simd_eq(0).to_bitmask()
    }
}
