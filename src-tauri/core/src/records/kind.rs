//! What a JSON record is, told by its shape.

use serde::Serialize;
use ts_rs::TS;

use super::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum RecordKind {
    /// Of a conversation, or an event.
    Message,
    Claim,
    Entity,
    Memory,
    Probe,
    Other,
}

impl RecordKind {
    pub fn of(record: Value) -> Self {
        let has = |name| record.get(name).is_some();
        if has("role_type") || (has("role") && (has("content") || has("timestamp"))) {
            Self::Message
        } else if has("predicate") && (has("claim_id") || has("record_type") || has("evidence")) {
            Self::Claim
        } else if has("entity_id") && (has("record_type") || has("props")) {
            Self::Entity
        } else if has("id") && record.get("payload").is_some_and(|payload| payload.get("data").is_some()) {
            Self::Memory
        } else if has("probe_query") {
            Self::Probe
        } else {
            Self::Other
        }
    }
}
