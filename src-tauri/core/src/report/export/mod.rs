//! Files to take away: any headed rows as Excel, CSV, Markdown or JSON, a search's matches, and a chart's numbers.

mod csv;
mod excel;
mod figures;
mod json;
mod markdown;
mod matches;
pub(crate) mod office;
mod table;
mod target;

use std::path::Path;

pub use figures::{FiguresColumn, FiguresTable};
pub(crate) use markdown::escaped as markdown_escaped;
pub use matches::{Export, ExportWording, MatchColumn, export};
use serde::{Deserialize, Serialize};
pub use table::{Cell, Note, Table, TableColumn, TableWriter};
pub use target::{ExportTarget, suggested_name};
use ts_rs::TS;

use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum ExportFormat {
    Xlsx,
    Csv,
    Md,
    Json,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Exported {
    pub rows: u64,
    /// There are more rows, or longer cells, than Excel holds. A workbook continues them; a CSV file has them whole.
    pub beyond_excel: bool,
}

impl ExportFormat {
    pub fn ending(self) -> &'static str {
        match self {
            Self::Xlsx => "xlsx",
            Self::Csv => "csv",
            Self::Md => "md",
            Self::Json => "json",
        }
    }

    pub fn of(path: &Path) -> Result<Self> {
        let ending = path.extension().unwrap_or_default();
        let format = [Self::Xlsx, Self::Csv, Self::Md, Self::Json]
            .into_iter()
            .find(|format| ending.eq_ignore_ascii_case(format.ending()));
        format.ok_or_else(|| Error::UnknownFormat { path: path.display().to_string() })
    }
}
