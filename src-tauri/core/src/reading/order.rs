//! Which passages the reader shows, and in what order. A passage's place in that order is its row.

use std::ops::Range;
use std::sync::Arc;

use crate::search::Address;

pub(super) enum Order {
    /// All of one file, as it is written.
    File { file: usize, length: usize },
    /// A sorted table, or a day's messages from several files.
    Chosen(Arc<Vec<Address>>),
}

impl Order {
    pub fn len(&self) -> usize {
        match self {
            Self::File { length, .. } => *length,
            Self::Chosen(addresses) => addresses.len(),
        }
    }

    pub fn row_of(&self, address: Address) -> Option<usize> {
        match self {
            Self::File { file, length } => {
                (address.file == *file && address.number < *length).then_some(address.number)
            }
            Self::Chosen(addresses) => addresses.iter().position(|other| *other == address),
        }
    }

    /// As far as there are such rows.
    pub fn addresses(&self, rows: Range<usize>) -> Vec<Address> {
        let rows = rows.start.min(self.len())..rows.end.min(self.len());
        match self {
            Self::File { file, .. } => rows.map(|number| Address { file: *file, number }).collect(),
            Self::Chosen(addresses) => addresses[rows].to_vec(),
        }
    }
}

/// The fewest ranges that hold these rising numbers.
pub(super) fn ranges_of(numbers: &[usize]) -> Vec<Range<usize>> {
    numbers.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len()).collect()
}
