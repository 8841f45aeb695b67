//! Where a link in Markdown leads. It can only lead to a file of the workspace.

use serde::Serialize;
use ts_rs::TS;

use super::markdown::outline;
use super::section::Section;
use crate::index::Snapshot;
use crate::workspace::{File, Scope};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Target {
    pub path: String,
    /// Of the heading, if the page has it.
    pub line: Option<usize>,
}

/// The page that the file at `from` calls `name`: the one at that path from there, or else the nearest of that name,
/// where a wiki's pages come first.
pub fn follow(snapshot: &Snapshot, from: &str, name: &str, heading: &str) -> Option<Target> {
    let name = name.replace("%20", " ").replace('\\', "/");
    let mut steps: Vec<&str> = from.split('/').collect();
    steps.truncate(steps.len() - usize::from(!name.is_empty()));
    for step in name.split('/').filter(|step| !matches!(*step, "" | ".")) {
        if step == ".." { steps.truncate(steps.len().saturating_sub(1)) } else { steps.push(step) }
    }
    let endings = [format!("/{name}.md"), format!("/{name}")];
    let is_named = |file: &File| {
        endings.iter().any(|ending| file.has_ending(ending) || file.path.eq_ignore_ascii_case(&ending[1..]))
    };
    let nearness = |file: &File| {
        let shared = file.path.split('/').zip(from.split('/')).take_while(|(a, b)| a == b).count();
        (file.scopes.has(Scope::Memory), shared)
    };
    let by_name = || {
        let named = snapshot.files().iter().enumerate().rev().filter(|(_, file)| is_named(file));
        named.max_by_key(|(_, file)| nearness(file)).map(|(number, _)| number)
    };
    let file = snapshot.position(&steps.join("/")).or_else(by_name)?;
    Some(Target { path: snapshot.files()[file].path.clone(), line: heading_line(snapshot, file, heading) })
}

/// Headings are compared by their letters alone, so that `#first-steps` finds "First steps".
fn heading_line(snapshot: &Snapshot, file: usize, heading: &str) -> Option<usize> {
    let letters = |text: &str| text.to_lowercase().replace(|character: char| !character.is_alphanumeric(), "");
    let wanted = Some(letters(heading)).filter(|wanted| !wanted.is_empty())?;
    let headings = outline(&Section::holding(&snapshot.text_of(file).ok()?, 1).ok()?);
    let find = |fits: &dyn Fn(&str) -> bool| headings.iter().find(|heading| fits(&letters(&heading.text)));
    // A diary's headings begin with a time, which a link may leave out.
    find(&|text| text == wanted).or_else(|| find(&|text| text.ends_with(&wanted))).map(|heading| heading.line)
}
