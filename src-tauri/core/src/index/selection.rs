//! The files that a search covers. A few are remembered, so that a keystroke does no work for each file.

use std::sync::Arc;

use super::Snapshot;
use crate::passage::Unit;
use crate::workspace::{LARGEST_FILE, Patterns, Scope, SkipReason, Stamp, is_within};
use crate::{Error, Result};

const REMEMBERED: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extent {
    pub unit: Unit,
    pub scope: Scope,
    pub folder: Option<String>,
    pub file_pattern: String,
    /// If not empty, only these paths.
    pub files: Vec<String>,
}

impl Extent {
    pub fn with_all_files(self) -> Self {
        Self { file_pattern: String::new(), ..self }
    }

    pub fn in_all_scopes(self) -> Self {
        Self { scope: Scope::Workspace, folder: None, ..self }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Selection {
    pub unit: Unit,
    /// In the order of the snapshot's files.
    chosen: Vec<bool>,
    pub(super) loose: Vec<usize>,
    /// How many files fit the pattern.
    pub fitting: usize,
    /// Those known to be skipped, in order. Loose files tell when they are read.
    pub skipped: Vec<(usize, SkipReason)>,
    /// The scope or the folder does not exist.
    pub missing: Option<Error>,
}

impl Selection {
    #[inline]
    pub fn has(&self, file: usize) -> bool {
        self.chosen[file]
    }
}

impl Snapshot {
    /// Whether a search of it has to read no more files and bytes than these.
    pub(crate) fn reads_at_most(&self, selection: &Selection, files: usize, bytes: u64) -> bool {
        let sizes = selection.loose.iter().filter_map(|&file| Stamp::read(&self.files()[file])).map(|stamp| stamp.size);
        selection.loose.len() <= files && sizes.filter(|&size| size <= LARGEST_FILE).sum::<u64>() <= bytes
    }

    pub(crate) fn select(&self, extent: &Extent) -> Result<Arc<Selection>> {
        if let Some((_, selection)) = self.selections.lock().iter().find(|(known, _)| known == extent) {
            return Ok(selection.clone());
        }
        let pattern = Patterns::typed(&extent.file_pattern)?;
        let folder = extent.folder.as_deref().unwrap_or_default();
        let mut chosen = vec![extent.files.is_empty(); self.files().len()];
        extent.files.iter().filter_map(|path| self.position(path)).for_each(|file| chosen[file] = true);
        for (chosen, file) in chosen.iter_mut().zip(self.files()).filter(|(chosen, _)| **chosen) {
            *chosen = file.scopes.has(extent.scope)
                && is_within(&file.path, folder)
                && (file.hides_files || pattern.as_ref().is_none_or(|pattern| pattern.fits(&file.path)));
        }
        let mut selection = self.select_only(extent.unit, chosen);
        for (number, (file, held)) in self.files().iter().zip(&self.of(extent.unit).held).enumerate() {
            if selection.has(number) {
                selection.fitting += 1;
                selection.skipped.extend(file.skip.or_else(|| held.as_ref()?.skip).map(|reason| (number, reason)));
            }
        }
        if self.folders_of(extent.scope).next().is_none() {
            selection.missing = Some(extent.scope.missing());
        } else if !self.catalog.folders.iter().any(|other| other == folder) {
            selection.missing = Some(Error::NotFound { path: folder.into() });
        }
        let (selection, mut selections) = (Arc::new(selection), self.selections.lock());
        selections.insert(0, (extent.clone(), selection.clone()));
        selections.truncate(REMEMBERED);
        Ok(selection)
    }

    /// These files, without the tally of what fits and is skipped.
    pub(crate) fn select_only(&self, unit: Unit, chosen: Vec<bool>) -> Selection {
        let loose = self.of(unit).loose.iter().copied().filter(|&file| chosen[file]).collect();
        Selection { unit, loose, chosen, ..Selection::default() }
    }
}
