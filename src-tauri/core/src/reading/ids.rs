//! The ids of passages deep in a long file. An id counts the equal passages before it, and counting them again for each
//! page would make the end of a file dearer than its start.

use std::sync::Arc;

use foldhash::HashMap;

use super::order::ranges_of;
use crate::Result;
use crate::index::{FileText, Remembered, Snapshot};
use crate::passage::{PassageId, Unit};

/// Going through this many passages takes a few milliseconds.
const NEAR_START: usize = 16_384;

/// For each passage of a file, how many equal ones come before it.
static PLACES: Remembered<(usize, Unit), Vec<u32>> = Remembered::new();

/// What [`FileText::ids`] gives, for numbers that rise.
pub(super) fn ids(snapshot: &Arc<Snapshot>, text: &FileText, numbers: &[usize]) -> Result<Vec<PassageId>> {
    if numbers.last().is_none_or(|&last| last < NEAR_START) {
        return text.ids(numbers);
    }
    let (mut keys, mut unit) = (Vec::new(), Unit::Passage);
    text.each_in(&ranges_of(numbers), |number, passage| {
        keys.push((number, passage.key()));
        unit = passage.unit;
        Ok(())
    })?;
    let places = PLACES.get(snapshot, (text.position(), unit), || {
        let (mut seen, mut places) = (HashMap::<u64, u32>::default(), Vec::with_capacity(text.len()));
        text.each(0..text.len(), |_, passage| {
            let count = seen.entry(passage.key()).or_default();
            places.push(std::mem::replace(count, *count + 1));
            Ok(())
        })?;
        Ok(places)
    })?;
    Ok(keys.into_iter().filter_map(|(number, key)| Some(PassageId::new(key, *places.get(number)? as usize))).collect())
}
