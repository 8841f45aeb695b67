//! The entries that the lists come with. Every file of every walk is held against them, so they are matched byte by
//! byte, with no allocation and no regex.

use super::name_of;

pub(super) const EXCLUDED_FOLDERS: &[&str] =
    &[".git", "node_modules", "__pycache__", ".venv", "venv", "dist", "build", ".pytest_cache", ".mypy_cache"];

/// The last three are written over and over by other programs, which fail on Windows if the file is open here.
pub(super) const EXCLUDED_FILES: &[&str] = &[
    "*.pyc",
    "*.pyo",
    "*.so",
    "*.dll",
    "*.bin",
    "*.lock",
    "*.min.js",
    "*.map",
    ".gitkeep",
    "*.tmp",
    "*.checkpoint.json",
    "~$*",
];

/// Windows takes `.netrc` for an ending, and calls its copy ` - 副本.netrc`.
pub(super) const KEY_FILES: &[&str] = &[
    ".env*",
    "*.env",
    "config/lab*.toml*",
    "key",
    "*.pem",
    "*.key",
    "id_rsa*",
    "id_ecdsa*",
    "id_ed25519*",
    "*.netrc",
    "_netrc",
    "*.npmrc",
    "*.pypirc",
    "*.git-credentials",
    "!*.example",
];

/// What file managers, editors and people put after the name of a copy, and before it.
const AFTER_A_COPY: &[&str] = &[
    "bak",
    "backup",
    "old",
    "orig",
    "save",
    "copy",
    "swp",
    "tmp",
    "的副本",
    "副本",
    "複製",
    "备份",
    "備份",
    "拷贝",
    "旧",
];
const BEFORE_A_COPY: &[&str] = &["copy of ", "副本", "复件", "备份", "#", "."];

/// Entries that mean exactly what they say: a name with `*`, perhaps after the name of its folder.
#[derive(Debug)]
pub(super) struct BuiltIn {
    wanted: Vec<Wildcard>,
    exceptions: Vec<Wildcard>,
}

impl BuiltIn {
    pub fn new(entries: impl Iterator<Item = &'static str>) -> Self {
        let (exceptions, wanted) = entries.partition::<Vec<_>, _>(|entry| entry.starts_with('!'));
        let compile = |entries: Vec<&'static str>| entries.into_iter().map(Wildcard::new).collect();
        Self { wanted: compile(wanted), exceptions: compile(exceptions) }
    }

    pub fn fits(&self, folder: &str, name: &str) -> bool {
        self.wanted.iter().any(|entry| entry.fits(folder, name)) && !self.excepts(folder, name)
    }

    /// Whether the file fits, or is a copy of one that would.
    pub fn fits_a_copy(&self, folder: &str, name: &str) -> bool {
        let fits = |name| self.wanted.iter().any(|entry| entry.fits(folder, name));
        originals(name).any(fits) && !self.excepts(folder, name)
    }

    fn excepts(&self, folder: &str, name: &str) -> bool {
        self.exceptions.iter().any(|entry| entry.fits(folder, name))
    }
}

#[derive(Debug)]
struct Wildcard {
    folder: Option<&'static str>,
    start: &'static str,
    /// What follows the first `*`: a part to find anywhere, and the end.
    rest: Option<(&'static str, &'static str)>,
}

impl Wildcard {
    fn new(entry: &'static str) -> Self {
        let entry = entry.trim_start_matches('!');
        let (folder, name) = entry.split_once('/').map_or((None, entry), |(folder, name)| (Some(folder), name));
        let (start, rest) = name.split_once('*').map_or((name, None), |(start, rest)| (start, Some(rest)));
        Self { folder, start, rest: rest.map(|rest| rest.split_once('*').unwrap_or(("", rest))) }
    }

    fn fits(&self, folder: &str, name: &str) -> bool {
        let fits_name = match self.rest {
            None => name.eq_ignore_ascii_case(self.start),
            Some((middle, end)) => {
                without_start(name, self.start).and_then(|rest| without_end(rest, end)).is_some_and(|rest| {
                    middle.is_empty() || rest.as_bytes().windows(middle.len()).any(|part| is(part, middle))
                })
            }
        };
        fits_name && self.folder.is_none_or(|wanted| originals(name_of(folder)).any(|name| is(name.as_bytes(), wanted)))
    }
}

/// The name, and then each name that it may be a copy of: `key (2).bak`, `key (2)`, `key`.
fn originals(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |&name| original(name))
}

fn original(name: &str) -> Option<&str> {
    let is_gap = |character| " ._-(（~#".contains(character);
    let inner = name.trim_end_matches([')', '）', '~', '#', ' ']);
    let unnumbered = inner.trim_end_matches(|character: char| character.is_ascii_digit());
    let marked = AFTER_A_COPY
        .iter()
        .find_map(|mark| without_end(unnumbered, mark).filter(|rest| !mark.is_ascii() || rest.ends_with(is_gap)));
    let numbered = (unnumbered.len() < inner.len() && unnumbered.ends_with(is_gap)).then_some(unnumbered);
    match marked.or(numbered) {
        Some(rest) => Some(rest.trim_end_matches(is_gap)),
        None if inner.len() < name.len() => Some(inner),
        None => BEFORE_A_COPY.iter().find_map(|mark| without_start(name, mark)).map(str::trim_start),
    }
}

/// How the name of an export begins, and how that of its draft begins and ends.
pub(crate) const EXPORT_PREFIX: &str = "Lab Search";
pub(crate) const DRAFT_PREFIX: &str = ".labsearch-";
pub(crate) const DRAFT_ENDING: &str = ".tmp";

/// An export that is still being written, or was cut short.
pub(super) fn is_draft(name: &str) -> bool {
    name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_ENDING)
}

/// Whether it has a name that the app suggests for an export, whose matches would otherwise be counted again.
pub(crate) fn is_export(name: &str) -> bool {
    name.strip_prefix(EXPORT_PREFIX).is_some_and(|rest| {
        let endings = [".xlsx", ".csv", ".md", ".json", ".docx", ".png"];
        rest.starts_with([' ', '.']) && endings.iter().any(|ending| rest.ends_with(ending))
    })
}

fn is(bytes: &[u8], word: &str) -> bool {
    bytes.eq_ignore_ascii_case(word.as_bytes())
}

fn without_start<'a>(name: &'a str, start: &str) -> Option<&'a str> {
    is(name.as_bytes().get(..start.len())?, start).then(|| &name[start.len()..])
}

fn without_end<'a>(name: &'a str, end: &str) -> Option<&'a str> {
    let at = name.len().checked_sub(end.len())?;
    is(&name.as_bytes()[at..], end).then(|| &name[..at])
}
