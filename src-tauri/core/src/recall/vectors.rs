//! The sentence vector of each text that the model has read.

use foldhash::HashMap;

/// Vectors may take so much memory, with the table that holds them.
const MOST_BYTES: usize = 180 << 20;
const ENTRY_BYTES: usize = 64;
pub(super) const MOST_TEXTS: usize = 400_000;

/// The bytes of a `Compact` by its text's key. A text has one, wherever it stands and however often.
pub(super) type Vectors = HashMap<u64, Box<[u8]>>;

#[inline]
pub(super) fn key_of(text: &str) -> u64 {
    xxhash_rust::xxh3::xxh3_64(text.as_bytes())
}

/// How many texts are read by a model whose vectors have so many bytes.
pub(super) fn room_for(size: usize) -> usize {
    MOST_TEXTS.min(MOST_BYTES / (size + ENTRY_BYTES))
}
