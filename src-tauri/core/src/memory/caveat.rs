//! What the reader of an audit or a comparison must know about the files behind it.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::workspace::SkipReason;

/// `Display` gives the Chinese wording of the command line and the tool calls.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, JsonSchema, TS)]
#[serde(tag = "code", rename_all = "snake_case")]
#[ts(export)]
pub enum Caveat {
    #[error("没有读取 {path}（{reason}）")]
    Unread { path: String, reason: SkipReason },
    #[error("{path} 不完整（没写完或已损坏），不算作她现在的记忆")]
    ExportNotWhole { path: String },
    #[error("{path} 不完整（没写完或已损坏），只读取了完好的记录")]
    NotWhole { path: String },
    #[error("{path} 里没有记忆")]
    Empty { path: String },
    #[error("{path} 里有 {count} 条记录缺少字段，相应的检查没有做")]
    Incomplete { path: String, count: usize },
    #[error("{path} 里有 {count} 条记忆的 id 与前面的重复")]
    ReusedIds { path: String, count: usize },
    #[error("没有 {companion} 的完整导出，所以没有检查她的记忆、证据和章节")]
    NoExport { companion: String },
    #[error("更新的导出里没有 {companion}，她的记忆取自 {path}")]
    OlderExport { companion: String, path: String },
    #[error("{companion} 的记忆只在 {path} 里，另一份导出没有她")]
    OnlyIn { companion: String, path: String },
}

impl Caveat {
    /// With the name that a companion goes by, in place of her id.
    pub(super) fn named(mut self, name_of: impl Fn(&str) -> String) -> Self {
        if let Self::NoExport { companion } | Self::OlderExport { companion, .. } | Self::OnlyIn { companion, .. } =
            &mut self
        {
            *companion = name_of(companion);
        }
        self
    }
}
