//! A file's headings, sheets and conversations, as places to go to.

use serde::Serialize;
use ts_rs::TS;

use super::Anchor;
use crate::index::Snapshot;
use crate::passage::{Block, Detail, Location, Unit};
use crate::{Cancel, Result};

/// No longer menu is of any use.
const MOST_HEADINGS: usize = 2000;
const LONGEST_HEADING: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Heading {
    pub at: Anchor,
    pub level: u8,
    /// Empty for a conversation that has no title.
    pub text: String,
}

pub fn outline(snapshot: &Snapshot, path: &str, cancel: &Cancel) -> Result<Vec<Heading>> {
    /// Passages between two looks at whether there are headings enough.
    const STEP: usize = 8192;
    let text = snapshot.text(path, Unit::Passage, cancel)?;
    let (mut found, mut sheet, mut start) = (Vec::new(), None, 0);
    while start < text.len() && found.len() < MOST_HEADINGS {
        cancel.check()?;
        text.each(start..start + STEP, |number, passage| {
            let detail = passage.detail();
            let heading = match (&detail, detail.location()) {
                (_, Some(Location::Sheet { name, .. })) if sheet.as_ref() != Some(name) => {
                    Some((1, sheet.insert(name.clone()).clone()))
                }
                (Detail::Prose(prose), _) if prose.block == Block::Heading => {
                    let end = passage.text.floor_char_boundary(prose.lead + LONGEST_HEADING);
                    Some((prose.level, passage.show(prose.lead..end).into_owned()))
                }
                (Detail::Message(message), _) => message.opens.clone().map(|title| (1, title)),
                _ => None,
            };
            found.extend(heading.map(|heading| (number, passage.line, heading)));
            Ok(())
        })?;
        start += STEP;
    }
    found.truncate(MOST_HEADINGS);
    let ids = text.ids(&found.iter().map(|(number, ..)| *number).collect::<Vec<_>>())?;
    let heading = |((number, line, (level, text)), id)| {
        let at = Anchor { id: Some(id), unit: Unit::Passage, line, number: Some(number), path: Some(path.into()) };
        Heading { at, level, text }
    };
    Ok(found.into_iter().zip(ids).map(heading).collect())
}
