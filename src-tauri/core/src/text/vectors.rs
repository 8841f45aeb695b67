//! Which vector instructions text is scanned with, and the one pass that all text gets.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, u8x64};

/// The highest that the processor has, unless `LABSEARCH_VECTORS` names a lower one for a benchmark.
pub(crate) static LEVEL: LazyLock<Level> = LazyLock::new(|| {
    let cap = std::env::var("LABSEARCH_VECTORS").unwrap_or_default();
    available().into_iter().find(|(name, _)| *name == cap).map_or_else(Level::new, |(_, level)| level)
});

/// Each level that the processor has, with its name.
pub(crate) fn available() -> Vec<(&'static str, Level)> {
    let highest = Level::new();
    let levels = [
        #[cfg(target_arch = "x86_64")]
        ("sse2", highest.as_sse2().map(Simd::level)),
        #[cfg(target_arch = "x86_64")]
        ("sse4.2", highest.as_sse4_2().map(Simd::level)),
        #[cfg(target_arch = "x86_64")]
        ("avx2", highest.as_avx2().map(Simd::level)),
        #[cfg(target_arch = "x86_64")]
        ("avx512", highest.as_avx512().map(Simd::level)),
        #[cfg(target_arch = "aarch64")]
        ("neon", highest.as_neon().map(Simd::level)),
    ];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}

/// How often `counted` is among the bytes, and whether one of the other two is.
pub(super) fn count_and_find(bytes: &[u8], counted: u8, sought: [u8; 2]) -> (usize, bool) {
    let (whole, rest) = bytes.as_chunks();
    let (count, has_one) = dispatch!(*LEVEL, simd => count_and_find_with(simd, whole, counted, sought));
    (
        count + rest.iter().filter(|&&byte| byte == counted).count(),
        has_one || rest.iter().any(|byte| sought.contains(byte)),
    )
}

#[inline(always)]
fn count_and_find_with<S: Simd>(simd: S, windows: &[[u8; 64]], counted: u8, [one, other]: [u8; 2]) -> (usize, bool) {
    let (mut count, mut found) = (0, u8x64::splat(simd, 0).simd_eq(1));
    for window in windows {
        let bytes = u8x64::from_slice(simd, window);
        count += bytes.simd_eq(counted).to_bitmask().count_ones() as usize;
        found |= bytes.simd_eq(one) | bytes.simd_eq(other);
    }
    (count, found.to_bitmask() != 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_is_counted_and_found_at_every_place() {
        for at in 0..200 {
            let mut bytes = [b"a\n"; 100].map(|pair| *pair).concat();
            bytes[at] = b'\r';
            assert_eq!(count_and_find(&bytes, b'\n', *b"\\\r"), (100 - at % 2, true));
            assert_eq!(count_and_find(&bytes[..at], b'\n', *b"\r\\"), (at / 2, false));
        }
    }
}
