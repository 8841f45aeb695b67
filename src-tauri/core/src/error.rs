//! What can go wrong, typed so that the window can word it in either language.
//!
//! `Display` gives the Chinese wording of the command line and the tool calls.

use std::io;
use std::path::Path;

use serde::Serialize;
use ts_rs::TS;

use crate::skip::SkipReason;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, TS)]
#[serde(tag = "code", rename_all = "snake_case")]
#[ts(export, rename = "CoreError")]
pub enum Error {
    #[error("已取消")]
    Cancelled,
    #[error("超过了 {seconds} 秒的时间上限")]
    TimedOut { seconds: u64 },
    #[error("意外的错误（{detail}）")]
    Unexpected { detail: String },

    #[error("无法打开工作区 {path}（{detail}）")]
    WorkspaceUnavailable { path: String, detail: String },
    #[error(
        "无法读取设置文件 {path}，因而不知道哪些文件是私密的。请打开一次 Lab Search 窗口，或删除这个文件（{detail}）"
    )]
    UnreadableSettings { path: String, detail: String },
    #[error("工作区的文件数超过了 {limit} 个的上限")]
    TooManyFiles { limit: usize },
    #[error("未知的搜索范围：{scope}")]
    UnknownScope { scope: String },
    #[error("搜索目录不存在：{}", folders.join("、"))]
    ScopeMissing { folders: Vec<String> },
    #[error("必须提供 path 或 purpose 参数")]
    NothingToList,
    #[error("未知的 purpose：{purpose}")]
    UnknownPurpose { purpose: String },
    #[error("目录不存在：{path}")]
    NotFound { path: String },
    #[error("路径不在工作区之内：{path}")]
    OutsideWorkspace { path: String },
    #[error("无法读取 {path}（{reason}）")]
    Skipped { path: String, reason: SkipReason },
    #[error("{path} 在读取时不断变化，请重试")]
    FileChanged { path: String },
    #[error("{path} 太大，无法比较：上限是 {megabytes} MB、{lines} 行")]
    TooLargeToCompare { path: String, megabytes: usize, lines: usize },
    #[error("无法写入 {path}（{detail}）")]
    CannotWrite { path: String, detail: String },
    #[error("无法导出到 {path}：文件名须以 .xlsx、.csv、.md 或 .json 结尾")]
    UnknownFormat { path: String },
    #[error("{path} 已经存在，请换一个名字")]
    AlreadyExists { path: String },
    #[error("{path} 是工作区里的文件，不会被覆盖，请换一个名字或导出到工作区之外")]
    WorkspaceFile { path: String },
    #[error("{path} 在工作区里，会被以后的搜索重复计入。请导出到工作区之外，或把文件名改为“{name}”")]
    ExportWouldBeSearched { path: String, name: String },

    #[error("{path} 不是 Lab Search 导出的摘录文件")]
    NotQuotes { path: String },
    #[error("摘录文件 {path} 无法读取或已损坏（{detail}）")]
    QuotesDamaged { path: String, detail: String },
    #[error("摘录文件 {path} 来自更新版本的 Lab Search")]
    QuotesNewer { path: String },

    #[error("模型的文件夹里没有 {file}")]
    ModelIncomplete { file: String },
    #[error("模型的 {file} 已损坏（{detail}）")]
    ModelDamaged { file: String, detail: String },
    #[error("只支持 BERT 类的 sentence-transformers 模型，不支持 {part}")]
    ModelUnsupported { part: String },
    #[error("模型下载失败（{detail}）")]
    DownloadFailed { detail: String },
    #[error("下载到的 {file} 与校验值不符")]
    DownloadWrong { file: String },

    #[error("搜索内容不能为空")]
    EmptyQuery,
    #[error("搜索内容超过了 {limit} 个字符的上限")]
    QueryTooLong { limit: usize },
    /// `near` is the regex from where the problem is, cut short. It is empty for a problem of the whole.
    #[error("正则表达式无效：{problem}{}", if near.is_empty() { String::new() } else { format!("（{near}）") })]
    InvalidRegex { problem: RegexProblem, near: String },
    #[error("正则表达式超过了回溯上限，请写得更具体一些")]
    BacktrackLimit,
    #[error("文件模式 {pattern} 无效（{detail}）")]
    InvalidPattern { pattern: String, detail: String },
    #[error("日期 {date} 无效，应写作 2026-03-04")]
    InvalidDate { date: String },
    #[error("原始文本的行没有说话人和字段，要按它们筛选或分组，请用 unit=\"passage\"")]
    NotForLines,
    #[error("未知的分组方式：{by}。可以是 day、week、month、file、speaker，或 where 的字段")]
    UnknownBreakdown { by: String },
    #[error("最多比较 {limit} 个词")]
    TooManyTerms { limit: usize },
    #[error("context_lines 必须在 0 到 {limit} 之间")]
    TooMuchContext { limit: usize },
    #[error("未知的编码：{label}")]
    UnknownEncoding { label: String },
    #[error("参数无效（{detail}）")]
    InvalidArgument { detail: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum RegexProblem {
    #[error("( 缺少配对的 )")]
    UnclosedGroup,
    #[error(") 缺少配对的 (")]
    UnopenedGroup,
    #[error("[ 缺少配对的 ]")]
    UnclosedClass,
    #[error("范围的两端不对，应从小到大")]
    BadRange,
    #[error("重复符号前面没有可以重复的内容")]
    NothingToRepeat,
    #[error("反斜杠后面的内容无法识别")]
    BadEscape,
    #[error("没有这个 Unicode 属性")]
    UnknownProperty,
    #[error("(? 后面的内容无法识别")]
    BadGroup,
    #[error("引用了不存在的分组")]
    UnknownGroup,
    #[error("不支持这种写法")]
    Unsupported,
    #[error("编译后超过了大小上限")]
    TooLarge,
    #[error("括号的层数超过了上限")]
    TooDeep,
}

impl RegexProblem {
    /// It is a regex, but too much of one.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::TooLarge | Self::TooDeep)
    }
}

impl Error {
    pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Self {
        Self::CannotWrite { path: path.display().to_string(), detail: error.to_string() }
    }
}
