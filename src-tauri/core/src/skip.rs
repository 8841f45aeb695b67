//! Files that were not fully searched, and why.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum SkipReason {
    #[error("私密文件或存放密钥的文件")]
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
    #[error("是扫描件或图片，没有可提取的文字；请先做文字识别（OCR）")]
    Scan,
    /// The other pages are still searched.
    #[error("有些页是图片或提取不出文字，其余已搜索；这些页须先做文字识别（OCR）")]
    PartlyScanned,
    #[error("设有密码；请另存一份不带密码的")]
    Password,
    #[error("文件已损坏；请重新获取，或用原程序打开后另存")]
    Damaged,
    /// The other pages are still searched.
    #[error("有些页已损坏，其余已搜索；请重新获取这个文件")]
    PartlyDamaged,
    #[error("是旧版或其他格式；请用原程序另存为 .docx、.xlsx 或 .pptx")]
    OldFormat,
    #[error("超过了文档的上限（1 GiB、2 万页、2 分钟或 2 GiB 内存）；请拆成几个文件")]
    OverLimit,
    #[error("Lab Search 自己导出的文件")]
    OwnExport,
}

impl SkipReason {
    /// Whether the rest of the file is searched all the same.
    pub fn is_partial(self) -> bool {
        matches!(self, Self::Encoding | Self::PartlyScanned | Self::PartlyDamaged)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[ts(export)]
pub struct Skipped {
    pub path: String,
    pub reason: SkipReason,
}
