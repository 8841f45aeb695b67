//! Small workspaces, opened in each of the ways that the engine can hold them.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use jiff::tz::{TimeZone, offset};
use labsearch_core::index::{Index, Options, Sizes};
use labsearch_core::passage::Unit;
use labsearch_core::query::{Mode, Terms};
use labsearch_core::search::{SearchRequest, SearchResults, search_results};
use labsearch_core::workspace::{self, Workspace};
use labsearch_core::{Cancel, Result};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub const TINY: Sizes =
    Sizes { piece: 64, block: 24, segment: 300, settle: Duration::ZERO, time_grain: Duration::from_nanos(1) };

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a longer or another run.
pub fn seeded(cases: u32) -> Config {
    let (given, is_set) = (Config::default(), |name| std::env::var_os(name).is_some());
    Config {
        cases: if is_set("PROPTEST_CASES") { given.cases } else { cases },
        rng_seed: if is_set("PROPTEST_RNG_SEED") { given.rng_seed } else { RngSeed::Fixed(7) },
        failure_persistence: None,
        ..given
    }
}

pub struct Fixture {
    folder: TempDir,
    pub root: PathBuf,
    pub options: workspace::Options,
}

impl Fixture {
    pub fn new<C: AsRef<[u8]>>(files: &[(&str, C)]) -> Self {
        let folder = TempDir::new().unwrap();
        let fixture = Self { root: folder.path().join("workspace"), folder, options: Default::default() };
        fs::create_dir(&fixture.root).unwrap();
        files.iter().for_each(|(path, content)| fixture.write(path, content));
        fixture
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn workspace(&self) -> Workspace {
        Workspace::open(&self.root, self.options.clone()).unwrap()
    }

    /// With a budget of 1, everything is read from a cache of its own.
    pub fn open(&self, watch: bool, memory_budget: usize, sizes: Sizes) -> Index {
        let cache = (memory_budget == 1).then(|| tempfile::tempdir_in(self.folder.path()).unwrap().keep());
        let index = self.open_with(Options { watch, memory_budget: Some(memory_budget), cache, sizes, ..in_china() });
        index.load(&Cancel::default()).unwrap();
        index
    }

    pub fn open_with(&self, options: Options) -> Index {
        Index::open(self.workspace(), options)
    }

    /// A folder for caches, outside the workspace.
    pub fn cache(&self) -> PathBuf {
        self.folder.path().join("cache")
    }

    /// Streamed, in memory, and from the cache on disk; in the usual sizes and in tiny ones.
    pub fn every_way(&self) -> Vec<Index> {
        let usual = Sizes { settle: Duration::ZERO, ..Sizes::default() };
        let bytes: u64 =
            self.workspace().list("", true, &Cancel::default()).unwrap().iter().map(|entry| entry.size).sum();
        let mut ways = vec![self.open(false, 0, usual), self.open(false, 1 << 30, usual), self.open(false, 1, usual)];
        if bytes < 100_000 {
            ways.extend([0, 1 << 30, 1].map(|budget| self.open(false, budget, TINY)));
        }
        ways
    }

    /// The first page, which must be the same in every way.
    pub fn try_search(&self, request: &SearchRequest) -> Result<SearchResults> {
        let mut answers = self.every_way().into_iter().map(|index| page(&index, request));
        let first = answers.next().unwrap();
        answers.for_each(|other| assert_eq!(other, first));
        first
    }

    pub fn search(&self, request: &SearchRequest) -> SearchResults {
        self.try_search(request).unwrap()
    }

    pub fn hits(&self, request: &SearchRequest) -> Vec<String> {
        hits(&self.search(request))
    }
}

pub fn in_china() -> Options {
    Options { zone: Some(TimeZone::fixed(offset(8))), ..Options::default() }
}

pub fn page(index: &Index, request: &SearchRequest) -> Result<SearchResults> {
    search_results(index, request, 0, 1, &Cancel::default())
}

pub fn hits(results: &SearchResults) -> Vec<String> {
    results.results.iter().map(|result| format!("{}:{}", result.file_path, result.line_number)).collect()
}

pub fn terms(query: &str, mode: Mode) -> Terms {
    Terms { query: query.into(), mode, ..Terms::default() }
}

/// A search of raw lines.
pub fn asking(terms: Terms) -> SearchRequest {
    SearchRequest { terms, unit: Unit::Line, ..SearchRequest::default() }
}

/// A search of passages, as the window makes it.
pub fn passages(query: &str) -> SearchRequest {
    SearchRequest { terms: terms(query, Mode::Auto), ..SearchRequest::default() }
}

pub fn regex(query: &str) -> SearchRequest {
    asking(terms(query, Mode::Regex))
}

pub fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(unit).collect()
}
