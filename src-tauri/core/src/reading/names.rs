//! What the companions are called. Records know them by ids such as `congyin`, and an entity gives the name.

use std::collections::HashMap;
use std::sync::Arc;

use crate::index::{Remembered, Snapshot};
use crate::passage::{Detail, Facts, Field, Kind, Passage, Speaker};
use crate::search::{Portion, Reach, Search, SearchRequest, Sort};
use crate::workspace::Scope;
use crate::{Cancel, Error, Result};

static NAMES: Remembered<(), CompanionNames> = Remembered::new();

/// By id, in lower case.
#[derive(Debug, Default)]
pub struct CompanionNames(HashMap<String, String>);

impl CompanionNames {
    pub fn of(snapshot: &Arc<Snapshot>, cancel: &Cancel) -> Result<Arc<Self>> {
        NAMES.get(snapshot, (), || match Self::find(snapshot, cancel) {
            Err(Error::ScopeMissing { .. }) => Ok(Self::default()),
            found => found,
        })
    }

    fn find(snapshot: &Arc<Snapshot>, cancel: &Cancel) -> Result<Self> {
        let request = SearchRequest {
            scope: Scope::Memory,
            ..SearchRequest::of_kind(Kind::Entity).with(Field::EntityType, "agent")
        };
        let (rows, mut names) = (Portion { sort: Sort::Path, range: 0..u64::MAX, context: 0 }, Self::default());
        Search::run(snapshot, &request, Reach::Scope, cancel)?.each_match(&rows, cancel, |found| {
            names.learn(found.passage);
            Ok(())
        })?;
        Ok(names)
    }

    /// Takes the name that an entity gives, if it is a companion's. A later one replaces it.
    pub(crate) fn learn(&mut self, passage: &Passage) {
        if let Some(id) = passage.record_id().and_then(|id| id.strip_prefix("agent:"))
            && let Detail::Entity(entity) = passage.detail()
        {
            let name = entity.names.first().map(|name| passage.show(name.clone()).into_owned());
            self.0.extend(name.filter(|name| !name.is_empty() && name != id).map(|name| (id.to_lowercase(), name)));
        }
    }

    /// The name of the companion who said it, where her file gives only her id.
    pub(crate) fn of_speaker(&self, facts: &Facts) -> Option<&str> {
        self.get(unnamed_companion(facts)?)
    }

    pub fn get(&self, id: &str) -> Option<&str> {
        self.0.get(&id.to_lowercase()).map(String::as_str)
    }
}

/// The id of the companion who said it, unless her file has a better name for her.
pub(super) fn unnamed_companion(facts: &Facts) -> Option<&str> {
    let id = facts.value(Field::Companion).filter(|_| facts.speaker == Some(Speaker::Character));
    id.filter(|&id| facts.name().is_none_or(|name| name == id))
}
