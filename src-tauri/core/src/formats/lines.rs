//! Text and code: each line that is not blank, as it is written.

use super::chapter::Chapter;
use super::{Input, Output, Stop, facts_of_file};
use crate::passage::Draft;

/// Each language of code, with its files' endings.
pub(super) const LANGUAGES: &[(&str, &[&str])] = &[
    ("python", &[".py", ".pyi", ".pyw"]),
    ("javascript", &[".js", ".mjs", ".cjs", ".jsx"]),
    ("typescript", &[".ts", ".tsx"]),
    ("rust", &[".rs"]),
    ("c", &[".c", ".h"]),
    ("cpp", &[".cpp", ".cc", ".hpp"]),
    ("csharp", &[".cs"]),
    ("go", &[".go"]),
    ("java", &[".java"]),
    ("bash", &[".sh", ".bash"]),
    ("ini", &[".toml", ".ini", ".cfg"]),
    ("yaml", &[".yaml", ".yml"]),
    ("xml", &[".xml", ".html", ".htm", ".svg", ".vue", ".svelte"]),
    ("css", &[".css"]),
    ("sql", &[".sql"]),
    ("diff", &[".diff", ".patch"]),
];

pub(super) fn read(input: &mut Input, output: &mut Output) -> Result<(), Stop> {
    let facts = facts_of_file(input.file);
    input.each_line(|line, number| line.split('\r').try_for_each(|text| output.add(Draft::new(text, number, &facts))))
}

/// Plain text, which may hold a normalised chapter.
pub(super) fn read_text(input: &mut Input, output: &mut Output) -> Result<(), Stop> {
    let mut chapter = Chapter::new(input.file, facts_of_file(input.file));
    input.each_line(|line, number| {
        line.split('\r').try_for_each(|text| chapter.add(text, text, number, &Default::default(), output))
    })
}
