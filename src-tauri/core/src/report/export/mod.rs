//! Every match of a search, written to a file as it is found.

mod csv;
mod excel;
mod json;
mod markdown;
mod table;
mod target;

use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
pub use table::{Column, Table};
pub use target::{Overwrite, suggested_name, write_file};
use ts_rs::TS;

use crate::records::Speaker;
use crate::search::{Match, Rows, Search, Sort};
use crate::{Cancel, Error, Result};

const MATCHES_A_REPORT: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, rename = "ExportFormat")]
pub enum Format {
    Xlsx,
    Csv,
    Md,
    Json,
}

impl Format {
    pub fn ending(self) -> &'static str {
        match self {
            Self::Xlsx => "xlsx",
            Self::Csv => "csv",
            Self::Md => "md",
            Self::Json => "json",
        }
    }

    pub fn of(target: &Path) -> Result<Self> {
        let ending = target.extension().unwrap_or_default();
        let format = [Self::Xlsx, Self::Csv, Self::Md, Self::Json]
            .into_iter()
            .find(|format| ending.eq_ignore_ascii_case(format.ending()));
        format.ok_or_else(|| Error::UnknownFormat { path: target.display().to_string() })
    }
}

/// The words that an export adds to the workspace's own. JSON has none: its keys are the defaults.
#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export, rename = "ExportWording")]
pub struct Wording {
    /// The headings of path, line, date, speaker, text and context.
    pub columns: [String; 6],
    pub character: String,
    pub user: String,
    pub matches: String,
    /// Marks a row that holds what did not fit in the cells above.
    pub continued: String,
    /// Heads the files that were not fully searched.
    pub skipped: String,
}

impl Default for Wording {
    fn default() -> Self {
        Self {
            columns: ["path", "line", "date", "speaker", "text", "context"].map(String::from),
            character: Speaker::Character.name().into(),
            user: Speaker::User.name().into(),
            matches: "matches".into(),
            continued: "continued".into(),
            skipped: "not fully searched".into(),
        }
    }
}

impl Wording {
    fn speaker(&self, speaker: Option<Speaker>) -> &str {
        match speaker {
            Some(Speaker::Character) => &self.character,
            Some(Speaker::User) => &self.user,
            None => "",
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct Export {
    pub sort: Sort,
    pub context_lines: usize,
    pub wording: Wording,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Exported {
    pub matches: u64,
    /// There are more rows, or longer cells, than Excel holds. A workbook continues them; a CSV file has them whole.
    pub beyond_excel: bool,
}

/// One format's way of writing matches.
trait Writer {
    fn add(&mut self, found: &Match) -> io::Result<()>;

    /// Returns [`Exported::beyond_excel`].
    fn finish(self: Box<Self>) -> io::Result<bool>;
}

/// The command line's export: the ending gives the format, and no file of the workspace is replaced.
/// `progress` is told how many matches have been written.
pub fn export(
    search: &Search,
    target: &Path,
    sort: Sort,
    context_lines: usize,
    progress: impl FnMut(u64),
    cancel: &Cancel,
) -> Result<u64> {
    let export = Export { sort, context_lines, wording: Wording::default() };
    Ok(export.write(search, target, Overwrite::Outside(search.snapshot().workspace()), progress, cancel)?.matches)
}

impl Export {
    pub fn write(
        &self,
        search: &Search,
        target: &Path,
        overwrite: Overwrite,
        mut progress: impl FnMut(u64),
        cancel: &Cancel,
    ) -> Result<Exported> {
        let format = Format::of(target)?;
        let rows =
            Rows { sort: self.sort, range: 0..search.total(), context_lines: self.context_lines, with_said: true };
        rows.check()?;
        let failed = |error| target::cannot_write(target, error);
        target::replace(target, overwrite, cancel, |out| {
            let mut writer = self.writer(format, search, out, target::folder(target)).map_err(failed)?;
            let mut matches = 0;
            search.each_match(&rows, cancel, |found| {
                writer.add(&found).map_err(failed)?;
                matches += 1;
                if matches % MATCHES_A_REPORT == 0 {
                    progress(matches);
                }
                cancel.check()
            })?;
            progress(matches);
            Ok(Exported { matches, beyond_excel: writer.finish().map_err(failed)? })
        })
    }

    fn writer<'a>(
        &'a self,
        format: Format,
        search: &'a Search,
        out: &'a mut (dyn Write + Send),
        folder: &Path,
    ) -> io::Result<Box<dyn Writer + 'a>> {
        Ok(match format {
            Format::Xlsx => Box::new(excel::Matches::new(search, &self.wording, out, folder)?),
            Format::Csv => Box::new(csv::Matches::new(&self.wording, out)?),
            Format::Md => Box::new(markdown::Matches::new(search, &self.wording, out)?),
            Format::Json => Box::new(json::Matches::new(search, out)?),
        })
    }
}
