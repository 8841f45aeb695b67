//! What the companions are called. Records know them by ids such as `congyin`, and an entity gives the name.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::remembered::Remembered;
use crate::index::Snapshot;
use crate::passage::{Detail, Field, Kind};
use crate::search::{Reach, Rows, Search, SearchRequest, Sort};
use crate::workspace::Scope;
use crate::{Cancel, Error, Result};

static NAMES: Remembered<(), Names> = Remembered::new();

/// By id, in lower case.
#[derive(Debug, Default)]
pub struct Names(HashMap<String, String>);

impl Names {
    pub fn of(snapshot: &Arc<Snapshot>, cancel: &Cancel) -> Result<Arc<Self>> {
        NAMES.get(snapshot, (), || match Self::find(snapshot, cancel) {
            Err(Error::ScopeMissing { .. }) => Ok(Self::default()),
            found => found,
        })
    }

    fn find(snapshot: &Arc<Snapshot>, cancel: &Cancel) -> Result<Self> {
        let fields = BTreeMap::from([(Field::Kind, Kind::Entity.name().into()), (Field::EntityType, "agent".into())]);
        let request = SearchRequest { scope: Scope::Memory, fields, ..SearchRequest::default() };
        let (rows, mut names) = (Rows { sort: Sort::Path, range: 0..u64::MAX, context: 0 }, HashMap::new());
        Search::run(snapshot, &request, Reach::Scope, cancel)?.each_match(&rows, cancel, |found| {
            let id = found.passage.record_id().and_then(|id| id.strip_prefix("agent:"));
            if let (Some(id), Detail::Entity(entity)) = (id, found.passage.detail()) {
                let name = entity.names.first().map(|name| found.passage.show(name.clone()).into_owned());
                names.extend(name.filter(|name| !name.is_empty() && name != id).map(|name| (id.to_lowercase(), name)));
            }
            Ok(())
        })?;
        Ok(Self(names))
    }

    pub fn get(&self, id: &str) -> Option<&str> {
        self.0.get(&id.to_lowercase()).map(String::as_str)
    }
}
