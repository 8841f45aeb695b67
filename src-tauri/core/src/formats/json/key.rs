//! The keys that mean something in a message or a record. Each is looked up once, as it is scanned.

macro_rules! keys {
    ($($key:ident: $($name:literal)|+,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Key {
            $($key,)*
            Other,
        }

        impl Key {
            #[inline]
            pub fn named(name: &[u8]) -> Self {
                match name {
                    $($($name)|+ => Self::$key,)*
                    _ => Self::Other,
                }
            }
        }
    };
}

keys! {
    // Who speaks.
    Role: b"role" | b"role_type",
    Speaker: b"speaker" | b"sender",
    From: b"from",
    Author: b"author",
    IsUser: b"is_user",
    IsSystem: b"is_system",
    Name: b"name",
    RoleName: b"role_name",
    // What is said.
    Content: b"content",
    Text: b"text",
    Parts: b"parts",
    Value: b"value",
    Mes: b"mes",
    Message: b"message",
    Query: b"query",
    Response: b"response",
    UserText: b"user_text",
    // What nobody said.
    Recalled: b"memory_context",
    Seen: b"vision_tool_summary" | b"vision_upload_summary" | b"blip_caption",
    Reasoning: b"reasoning" | b"reasoning_content" | b"thinking" | b"thoughts",
    Full: b"full",
    Brief: b"brief",
    Remark: b"note" | b"notes" | b"summary" | b"comment" | b"description" | b"caption" | b"swipes" | b"arguments",
    // When.
    Time: b"timestamp" | b"create_time" | b"send_date",
    CreatedAt: b"created_at" | b"createdAt",
    UpdatedAt: b"updated_at",
    Date: b"date" | b"datetime" | b"date_time" | b"session_date" | b"session_time" | b"start_time" | b"started_at",
    Clock: b"time",
    SessionDates: b"haystack_dates",
    // Where.
    Id: b"id",
    CharacterId: b"character_id",
    AgentId: b"agent_id",
    ConvId: b"conv_id",
    TurnId: b"turn_id" | b"owner_turn_id",
    Tags: b"tags",
    Title: b"title",
    History: b"history",
    Children: b"children",
    // The lab's records.
    RecordType: b"record_type",
    Payload: b"payload",
    Data: b"data",
    Hash: b"hash" | b"memory_item_id",
    OwnerType: b"owner_type",
    OwnerId: b"owner_id",
    ClaimId: b"claim_id",
    Subject: b"subject",
    Predicate: b"predicate",
    Object: b"object",
    Domain: b"domain",
    Status: b"status",
    Rank: b"rank",
    Confidence: b"confidence",
    Evidence: b"evidence",
    PointId: b"point_id",
    EntityId: b"entity_id",
    EntityType: b"entity_type",
    Props: b"props",
    Display: b"display",
    Aliases: b"aliases",
    ProbeQuery: b"probe_query",
    HitsCount: b"hits_count",
    Hits: b"hits_preview",
    Score: b"score",
    Metadata: b"metadata",
    Latency: b"latency_ms",
}

/// A set of keys.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Keys(u128);

impl Keys {
    #[inline]
    pub fn add(&mut self, key: Key) {
        self.0 |= 1 << key as u8;
    }

    #[inline]
    pub fn has_any<const N: usize>(self, keys: [Key; N]) -> bool {
        self.0 & keys.iter().fold(0, |set, &key| set | 1 << key as u8) != 0
    }
}
