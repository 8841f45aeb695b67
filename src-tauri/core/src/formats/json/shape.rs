//! What an object is, told by its fields.

use super::key::Key;
use super::tape::{Form, Value};
use crate::formats::speech::speaker_of;

/// Roles that are neither speaker's, and no name either.
const OTHER_ROLES: [&str; 6] = ["system", "developer", "tool", "function", "ui", "metadata"];

pub(super) enum Shape<'a> {
    /// With the value that names who speaks, and the one that holds what was said.
    Message {
        who: Option<Value<'a>>,
        said: Option<Value<'a>>,
    },
    /// A query and its response.
    Exchange([Value<'a>; 2]),
    Memory {
        payload: Value<'a>,
        data: Value<'a>,
    },
    Claim,
    Entity,
    Probe(Value<'a>),
}

impl<'a> Shape<'a> {
    #[inline]
    pub fn of(value: Value<'a>) -> Option<Self> {
        let has = |key| value.has_any([key]);
        if !Self::may_be(value) {
            None
        } else if let Some(query) = value.string(Key::ProbeQuery) {
            Some(Self::Probe(query))
        } else if has(Key::Predicate)
            && (value.has_any([Key::ClaimId, Key::RecordType, Key::Evidence])
                || (has(Key::Subject) && has(Key::Object)))
        {
            Some(Self::Claim)
        } else if has(Key::EntityId) && value.has_any([Key::RecordType, Key::Props, Key::Aliases]) {
            Some(Self::Entity)
        } else if let Some(payload) =
            value.get(Key::Payload).filter(|payload| has(Key::Id) || payload.has_any([Key::Hash]))
            && let Some(data) = payload.string(Key::Data)
        {
            Some(Self::Memory { payload, data })
        } else {
            Self::message(value)
                .or_else(|| Some(Self::Exchange([value.string(Key::Query)?, value.string(Key::Response)?])))
        }
    }

    #[inline]
    fn message(value: Value<'a>) -> Option<Self> {
        let has_words = |said: &Value| said.form() != Form::Object || said.has_any([Key::Parts, Key::Text]);
        let first = |keys: &[Key]| keys.iter().find_map(|&key| value.get(key).filter(has_words));
        if let Some(role) = value.string(Key::Role).or_else(|| value.get(Key::Author)?.string(Key::Role)) {
            let said = first(&[Key::Content, Key::Text, Key::Parts]).or_else(|| value.string(Key::Message));
            // Without words, as in a list of people or a wrapper, a role alone makes no message.
            let is_silent_message = || {
                let is_chat_role = speaker_of(&role.text()).is_some() || is_other_role(&role.text());
                let is_wrapper = value.children().any(|child| child.holds(Self::may_be));
                is_chat_role && !is_wrapper && (value.has_any([Key::Time, Key::Content]) || !value.has_any([Key::Name]))
            };
            return (said.is_some() || is_silent_message()).then_some(Self::Message { who: Some(role), said });
        }
        let (who, said) = if let Some(speaker) = value.string(Key::Speaker) {
            (Some(speaker), first(&[Key::Text, Key::Content]).or_else(|| value.string(Key::Message))?)
        } else if let Some(from) = value.string(Key::From) {
            (Some(from), value.string(Key::Value).or_else(|| first(&[Key::Text]))?)
        } else {
            (None, value.string(Key::Mes).filter(|_| value.has_any([Key::IsUser, Key::Name]))?)
        };
        Some(Self::Message { who, said: Some(said) })
    }

    #[inline]
    fn may_be(value: Value<'a>) -> bool {
        value.has_any([Key::Role, Key::Speaker, Key::From, Key::Author, Key::Mes, Key::Query])
            || value.has_any([Key::Payload, Key::Predicate, Key::EntityId, Key::ProbeQuery])
    }

    pub fn is_known(value: Value<'a>) -> bool {
        Self::of(value).is_some()
    }

    /// Whether what came before a fault is the start of a message or a record.
    pub fn is_begun(value: Value<'a>) -> bool {
        Self::is_known(value) || value.has_any([Key::Role, Key::Content, Key::Payload, Key::RecordType, Key::ClaimId])
    }
}

pub(super) fn is_other_role(role: &str) -> bool {
    OTHER_ROLES.iter().any(|other| role.trim_ascii().eq_ignore_ascii_case(other))
}
