//! Files that were not fully searched, and why.

use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum SkipReason {
    #[error("存放密钥的文件")]
    Private,
    #[error("不是文本文件")]
    Binary,
    /// Some bytes did not decode. The rest of the file is still searched.
    #[error("部分内容无法解码")]
    Encoding,
    #[error("链接不会被跟随")]
    Link,
    #[error("被占用、无权限或不是普通文件")]
    Unreadable,
    #[error("只存在于云端")]
    CloudOnly,
    #[error("超过了 2 GiB 的上限")]
    TooLarge,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Skipped {
    pub path: String,
    pub reason: SkipReason,
}
