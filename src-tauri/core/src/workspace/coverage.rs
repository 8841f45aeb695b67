//! How many of the workspace's files each entry of the lists covers, so that one that does nothing shows it.

use std::collections::BTreeMap;
use std::path::Path;

use walkdir::WalkDir;

use super::path::{name_of, shown};
use super::rules::RuleSet;
use super::{List, MEMORY_BENCH, Workspace, mounts};
use crate::{Cancel, Result};

/// By list and entry. For an exception, the files that it names.
pub type Coverage = BTreeMap<List, BTreeMap<String, u64>>;

struct Count {
    list: List,
    entry: String,
    matcher: RuleSet,
    files: u64,
    /// The depth of the excluded folder that the walk is in, if the entry fits it.
    inside: Option<usize>,
}

impl Workspace {
    pub fn coverage(&self, cancel: &Cancel) -> Result<Coverage> {
        let mut counts = self.counts()?;
        let bench = self.memory_bench_on_disk();
        if bench != self.root {
            self.count_in(&self.root, "", &mut counts, cancel)?;
        }
        self.count_in(&bench, MEMORY_BENCH, &mut counts, cancel)?;
        let mut coverage = Coverage::new();
        for Count { list, entry, files, .. } in counts {
            coverage.entry(list).or_default().insert(entry, files);
        }
        Ok(coverage)
    }

    fn counts(&self) -> Result<Vec<Count>> {
        let (mut counts, mounts) = (Vec::new(), mounts(&self.root, self.memory_bench.as_deref()));
        for list in List::ALL {
            let mut add = |entry: &str, matcher| {
                counts.push(Count { list, entry: entry.into(), matcher, files: 0, inside: None })
            };
            for entry in self.rules.kept(list) {
                let exceptions = self.rules.kept(list).filter(|other| other.starts_with('!') && *other != entry);
                add(entry, RuleSet::new(list, exceptions.chain([entry.trim_start_matches('!')]), &[], &mounts)?);
            }
            for entry in &self.rules.of(list).added {
                add(entry, RuleSet::new(list, std::iter::empty(), &[entry.trim_start_matches('!').into()], &mounts)?);
            }
        }
        Ok(counts)
    }

    /// Unlike a search, it goes into excluded folders. Their files count for the entries that exclude them alone.
    fn count_in(&self, top: &Path, top_path: &str, counts: &mut [Count], cancel: &Cancel) -> Result<()> {
        let bench = self.memory_bench_on_disk();
        let (mut folders, mut excluded_at) = (vec![top_path.to_owned()], None);
        for found in WalkDir::new(top).min_depth(1).into_iter().filter_entry(|found| found.path() != bench).flatten() {
            cancel.check()?;
            let (depth, name, is_folder) = (found.depth(), shown(found.file_name()), found.file_type().is_dir());
            folders.truncate(depth);
            let path = super::Folder::path_of(&folders[depth - 1], found.file_name());
            let folder = found.path().parent().map(Path::to_string_lossy).unwrap_or_default().replace('\\', "/");
            excluded_at = excluded_at.filter(|&at| at < depth);
            for count in counts.iter_mut() {
                count.inside = count.inside.filter(|&at| at < depth);
                let fits = || excluded_at.is_none() && count.matcher.fits(name_of(&folder), &name, &path);
                match (count.list == List::ExcludedFolders, is_folder) {
                    (true, true) if fits() => count.inside = count.inside.or(Some(depth)),
                    (true, false) => count.files += u64::from(count.inside.is_some()),
                    (false, false) => count.files += u64::from(fits()),
                    (_, true) => {}
                }
            }
            if is_folder {
                excluded_at = excluded_at.or_else(|| self.excludes(&path, true).then_some(depth));
                folders.push(path);
            }
        }
        counts.iter_mut().for_each(|count| count.inside = None);
        Ok(())
    }
}
