//! Memory to read a file into, aligned as the file's own bytes are. A plain large `Vec` begins 16 bytes into a page,
//! where AMD's processors copy from the page cache at a quarter of their speed.

use std::ops::{Deref, DerefMut};

const CACHE_LINE: usize = 64;

/// It is used again, and so is never cleared.
#[derive(Default)]
pub(crate) struct Buffer {
    bytes: Vec<u8>,
    /// How many of them are passed over.
    lead: usize,
}

impl Buffer {
    /// Keeps what it holds.
    pub fn grow_to(&mut self, length: usize) {
        let missing = (length + CACHE_LINE).saturating_sub(self.bytes.len());
        self.bytes.reserve_exact(missing);
        self.bytes.resize(self.bytes.len() + missing, 0);
    }

    /// Gives up what it holds, to be filled from this offset of a file.
    pub fn align_with(&mut self, offset: usize) {
        self.lead = offset.wrapping_sub(self.bytes.as_ptr().addr()) % CACHE_LINE;
    }

    pub(super) fn into_vec(mut self, length: usize) -> Vec<u8> {
        self.bytes.truncate(self.lead + length);
        self.bytes.drain(..self.lead);
        self.bytes
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[self.lead..]
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.lead..]
    }
}
