//! Which vector instructions text is scanned with.

use std::sync::LazyLock;

use fearless_simd::{Level, Simd};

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
