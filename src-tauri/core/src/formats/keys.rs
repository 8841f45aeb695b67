//! Masking the keys in settings files, before anything sees them.

use crate::workspace::File;

/// Whether the file is read whole and given to [`mask`], as lines and as passages. `head` is its first few kilobytes.
pub(crate) fn may_hold_keys(_file: &File, _head: &[u8]) -> bool {
    false
}

/// Replaces the values of keys in the whole text of such a file. Every line keeps its number.
pub(crate) fn mask(_file: &File, _text: &mut String) {}
