//! One array of a segment. It is in memory, or in the segment's file of the cache, or in both.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use bytemuck::Pod;
use serde::{Deserialize, Serialize};

/// What a lane holds: text, or plain numbers.
pub(super) trait Content: ToOwned {
    /// The bytes of one element.
    const WIDTH: usize;
    fn bytes(&self) -> &[u8];
    fn part(&self, range: Range<usize>) -> &Self;
    fn from_bytes(bytes: &[u8]) -> Option<Self::Owned>;
}

impl Content for str {
    const WIDTH: usize = 1;

    fn bytes(&self) -> &[u8] {
        self.as_bytes()
    }

    #[inline]
    fn part(&self, range: Range<usize>) -> &Self {
        &self[range]
    }

    fn from_bytes(bytes: &[u8]) -> Option<String> {
        as_text(bytes).map(Cow::into_owned)
    }
}

pub(super) fn as_text(bytes: &[u8]) -> Option<Cow<'_, str>> {
    encoding_rs::UTF_8.decode_without_bom_handling_and_without_replacement(bytes)
}

impl<T: Pod> Content for [T] {
    const WIDTH: usize = size_of::<T>();

    fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self)
    }

    #[inline]
    fn part(&self, range: Range<usize>) -> &Self {
        &self[range]
    }

    fn from_bytes(bytes: &[u8]) -> Option<Vec<T>> {
        Some(bytemuck::pod_collect_to_vec(bytes))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(super) struct Lane<C: Content + ?Sized> {
    /// Its first page in the file.
    pub page: usize,
    /// In elements.
    pub length: usize,
    #[serde(skip)]
    pub memory: OnceLock<C::Owned>,
}

impl<C: Content + ?Sized> Lane<C> {
    pub fn new(content: &C) -> Self {
        Self { page: 0, length: content.bytes().len() / C::WIDTH, memory: content.to_owned().into() }
    }

    #[inline]
    pub fn in_memory(&self) -> Option<&C> {
        self.memory.get().map(std::borrow::Borrow::borrow)
    }
}

/// A lane, whatever it holds.
pub(super) trait AnyLane {
    fn size(&self) -> usize;
    fn page(&self) -> usize;
    fn set_page(&mut self, page: usize);
    fn resident(&self) -> Option<&[u8]>;
    /// False if these are not what such a lane holds.
    fn fill(&self, bytes: &[u8]) -> bool;
    fn empty(&mut self);
}

impl<C: Content + ?Sized> AnyLane for Lane<C> {
    fn size(&self) -> usize {
        self.length * C::WIDTH
    }

    fn page(&self) -> usize {
        self.page
    }

    fn set_page(&mut self, page: usize) {
        self.page = page;
    }

    fn resident(&self) -> Option<&[u8]> {
        self.in_memory().map(C::bytes)
    }

    fn fill(&self, bytes: &[u8]) -> bool {
        C::from_bytes(bytes).map(|content| self.memory.set(content)).is_some()
    }

    fn empty(&mut self) {
        self.memory.take();
    }
}
