//! Which companion a claim or a chapter belongs to. Nothing is found wrong with those of one who has no export.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;

use super::{Record, Records};
use crate::index::Snapshot;
use crate::passage::{Claim, Facts, Field, Unit};
use crate::reading::Chapters;
use crate::{Cancel, Error, Result};

/// All its ids are in lower case.
pub(super) struct Whose {
    /// By `conv_id`.
    sources: HashMap<String, BTreeSet<String>>,
    exported: BTreeSet<String>,
    /// The companions who are known of, and have no whole export.
    pub unexported: BTreeSet<String>,
}

/// The companion whom a claim itself names.
fn named_in(claim: &Record<Box<Claim>>) -> Option<String> {
    let subject = claim.detail.subject.entity_id.strip_prefix("agent:");
    claim.passage.facts.value(Field::Companion).or(subject).map(str::to_lowercase)
}

impl Whose {
    pub fn new(snapshot: &Arc<Snapshot>, records: &Records, chapters: &Chapters, cancel: &Cancel) -> Result<Self> {
        // A chapter may call her by a name.
        let mut ids = HashMap::default();
        for (id, names) in records.names.iter().filter_map(|(id, names)| Some((id.strip_prefix("agent:")?, names))) {
            ids.extend(names.iter().map(|name| (name.to_lowercase(), id.to_lowercase())));
        }
        let mut sources = HashMap::<String, BTreeSet<String>>::default();
        for &(chapter, file) in &chapters.files {
            let facts = match snapshot.text_of(file, Unit::Passage, cancel) {
                Err(Error::Skipped { .. }) => continue,
                text => text?.facts()?,
            };
            for name in facts.iter().map(Facts::companion).filter(|name| !name.is_empty()) {
                sources.entry(chapter.to_lowercase()).or_default().insert(ids.get(&name).cloned().unwrap_or(name));
            }
        }
        let (mut cited, mut known) = (HashMap::<String, BTreeSet<String>>::default(), BTreeSet::new());
        for (claim, her) in records.claims.iter().filter_map(|claim| Some((claim, named_in(claim)?))) {
            for source in claim.passage.facts.values(Field::Chapter) {
                cited.entry(source.to_lowercase()).or_default().insert(her.clone());
            }
            known.insert(her);
        }
        cited.extend(sources);

        known.extend(cited.values().flatten().cloned());
        known.extend(records.logs.exports.iter().flat_map(|log| &log.companions).filter(|id| !id.is_empty()).cloned());
        let exported: BTreeSet<String> = records.logs.current().into_keys().map(String::from).collect();
        let mut whose = Self { sources: cited, exported, unexported: BTreeSet::new() };
        // Memories that name nobody can only be hers, if there is just one.
        if known.len() == 1 && whose.exported.contains("") {
            whose.exported.append(&mut known);
        }
        whose.unexported = &known - &whose.exported;
        Ok(whose)
    }

    /// The companion whose memory a claim cites with this `conv_id`, if that can be told.
    pub fn of_evidence(&self, claim: &Record<Box<Claim>>, source: &str) -> Option<String> {
        let only = || self.sources.get(&source.to_lowercase()).filter(|all| all.len() == 1)?.first().cloned();
        named_in(claim).or_else(only)
    }

    /// Whether she has an export or, if it is not known who she is, whether everyone has.
    pub fn has_export(&self, companion: Option<&str>) -> bool {
        match companion {
            Some(companion) => self.exported.contains(companion),
            None => !self.exported.is_empty() && self.unexported.is_empty(),
        }
    }

    /// Whether the companions of a chapter have an export. `None` if it names nobody.
    pub fn chapter_has_export(&self, chapter: &str) -> Option<bool> {
        Some(self.sources.get(&chapter.to_lowercase())?.is_subset(&self.exported))
    }
}
