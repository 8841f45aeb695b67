//! All that is known of one entity, under any of its names.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use super::Audit;
use super::items::listed;
use crate::index::Snapshot;
use crate::passage::Field;
use crate::query::{Mode, Terms};
use crate::reading::Listed;
use crate::search::{Address, Reach, Search, SearchRequest, Sort};
use crate::{Cancel, Result};

const MOST_LISTED: usize = 20;
const MOST_NEIGHBOURS: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct EntityPage {
    pub id: String,
    /// The one that it goes by comes first.
    pub names: Vec<String>,
    pub entity_type: String,
    /// The first claims whose subject it is, and how many there are.
    pub as_subject: (Vec<Listed>, usize),
    pub as_object: (Vec<Listed>, usize),
    /// Those that most claims tie it to, and how many there are.
    pub neighbours: (Vec<Neighbour>, usize),
    pub mentions: (Vec<Listed>, u64),
    /// It finds all the mentions.
    pub request: SearchRequest,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Neighbour {
    pub id: String,
    pub name: String,
    /// Of the first claim between the two.
    pub predicate: String,
    /// It is that claim's object.
    pub is_object: bool,
    pub claims: usize,
}

/// An entity that only claims name has a page too.
pub fn entity_page(snapshot: &Arc<Snapshot>, id: &str, cancel: &Cancel) -> Result<EntityPage> {
    let audit = Audit::of(snapshot, cancel)?;
    let records = &audit.records;
    let names = records.names.get(id).cloned().unwrap_or_else(|| vec![records.entity_name(id).into()]);
    let own = records.entities.iter().find(|entity| entity.id() == id);
    let mut entity_type = own.map(|entity| entity.value(Field::EntityType));

    let (mut as_subject, mut as_object, mut neighbours) = (Vec::new(), Vec::new(), BTreeMap::new());
    for claim in audit.citations.naming(id).iter().map(|&at| &records.claims[at]) {
        let (subject, object) = (&claim.detail.subject, &claim.detail.object);
        let is_subject = subject.entity_id == id;
        let (list, party, other) =
            if is_subject { (&mut as_subject, subject, object) } else { (&mut as_object, object, subject) };
        list.push(claim.address);
        entity_type.get_or_insert(&party.entity_type);
        if ![id, ""].contains(&&*other.entity_id) {
            let new = || Neighbour {
                id: other.entity_id.clone(),
                name: records.entity_name(&other.entity_id).into(),
                predicate: claim.value(Field::Predicate).into(),
                is_object: is_subject,
                claims: 0,
            };
            neighbours.entry(&other.entity_id).or_insert_with(new).claims += 1;
        }
    }
    let mut neighbours: Vec<Neighbour> = neighbours.into_values().collect();
    neighbours.sort_by_key(|neighbour| Reverse(neighbour.claims));

    let (query, any_of) = (names[0].clone(), names[1..].to_vec());
    let terms = Terms { query, any_of, mode: Mode::Text, whole_word: true, ..Terms::default() };
    let request = SearchRequest { terms, skip_copies: true, ..SearchRequest::default() };
    let search = Search::run(snapshot, &request, Reach::Scope, cancel)?;
    let mentions = search.addresses(Sort::Readable, 0..MOST_LISTED as u64, cancel)?;
    let first = |all: &[Address], marking| listed(snapshot, &all[..all.len().min(MOST_LISTED)], marking, cancel);
    Ok(EntityPage {
        id: id.into(),
        names,
        entity_type: entity_type.unwrap_or_default().into(),
        as_subject: (first(&as_subject, None)?, as_subject.len()),
        as_object: (first(&as_object, None)?, as_object.len()),
        neighbours: (neighbours.iter().take(MOST_NEIGHBOURS).cloned().collect(), neighbours.len()),
        mentions: (first(&mentions, Some(search.query()))?, search.total()),
        request,
    })
}
