//! Where a link or a picture in Markdown leads. It can only lead to a file of the workspace, and only by its path:
//! a file of the same name elsewhere may be another companion's.

use std::io::Read;

use percent_encoding::percent_decode_str;
use serde::Serialize;
use ts_rs::TS;

use super::painter::is_address;
use super::{Anchor, Link, outline};
use crate::index::Snapshot;
use crate::workspace::{File, Opener, SkipReason};
use crate::{Cancel, Error, Result};

const LARGEST_PICTURE: u64 = 32 << 20;
/// How PNG, JPEG, GIF, WebP, BMP and icon files begin.
const PICTURE_SIGNS: &[&[u8]] = &[b"\x89PNG", b"\xFF\xD8\xFF", b"GIF8", b"RIFF", b"BM", b"\0\0\x01\0"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Target {
    pub path: String,
    /// Of the heading that the link names.
    pub at: Option<Anchor>,
    /// That heading, if the page does not have it.
    pub missing_heading: Option<String>,
}

/// Where a link in the file at `from` leads. A dead one leads nowhere.
pub fn follow(snapshot: &Snapshot, from: &str, link: &Link, cancel: &Cancel) -> Result<Option<Target>> {
    let (name, heading, paths) = match link {
        Link::Address(_) => return Ok(None),
        Link::Page(target) => {
            let (name, heading) = target.split_once('#').unwrap_or((target, ""));
            (name, decoded(heading), paths_of(from, name))
        }
        Link::Wiki(target) => {
            let target = target.split('|').next().unwrap_or_default();
            let (name, heading) = target.split_once([':', '#']).unwrap_or((target, ""));
            let places = ["wiki/", "memory/wiki/", "", "memory/"].map(|place| format!("{place}{}", name.trim()));
            let paths = folders_above(from).flat_map(|folder| places.iter().filter_map(|place| joined(folder, place)));
            (name, heading.to_owned(), paths.collect())
        }
    };
    let pages = paths.iter().flat_map(|path| {
        let page = path.strip_suffix(".html").unwrap_or(path);
        let inside = |name| joined(page, name).unwrap_or_default();
        [path.clone(), format!("{page}.md"), inside("index.md"), inside("README.md")]
    });
    let file = if name.is_empty() { first_of(snapshot, [from.to_owned()]) } else { first_of(snapshot, pages) };
    let Some(path) = file.map(|file| file.path.clone()) else { return Ok(None) };
    let at = find_heading(snapshot, &path, &heading, cancel)?;
    Ok(Some(Target { path, missing_heading: (at.is_none() && !heading.is_empty()).then_some(heading), at }))
}

/// The bytes of the picture that the file at `from` shows. Nothing is given of a private file, or of one that is no picture.
pub fn picture(snapshot: &Snapshot, from: &str, target: &str) -> Result<Vec<u8>> {
    let paths =
        if is_address(target) { Vec::new() } else { paths_of(from, target.split('#').next().unwrap_or_default()) };
    let file = first_of(snapshot, paths).ok_or_else(|| Error::NotFound { path: target.into() })?;
    if let Some(reason) = file.skip.filter(|&reason| reason != SkipReason::Binary) {
        return Err(file.error(reason));
    }
    let mut bytes = Vec::new();
    let read =
        Opener::default().open(&file.disk).and_then(|opened| opened.take(LARGEST_PICTURE + 1).read_to_end(&mut bytes));
    if read.map_err(|_| file.error(SkipReason::Unreadable))? as u64 > LARGEST_PICTURE {
        return Err(file.error(SkipReason::TooLarge));
    }
    let head = &bytes[..bytes.len().min(1024)];
    let is_drawing = head.trim_ascii_start().starts_with(b"<") && memchr::memmem::find(head, b"<svg").is_some();
    let is_picture = is_drawing || PICTURE_SIGNS.iter().any(|sign| head.starts_with(sign));
    if is_picture { Ok(bytes) } else { Err(file.error(SkipReason::Binary)) }
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// The paths that a link's target may mean, the likeliest first. One that begins with `/` is from the root of its site,
/// which may be any folder above the page.
fn paths_of(from: &str, target: &str) -> Vec<String> {
    let target = target.split('?').next().unwrap_or_default().replace('\\', "/");
    // A name may really hold a `%`.
    let names = [decoded(&target), target];
    let (places, levels): (&[&str], _) =
        if names[0].starts_with('/') { (&["", "public"], usize::MAX) } else { (&[""], 1) };
    let mut paths = Vec::new();
    for folder in folders_above(from).take(levels) {
        for place in places {
            paths.extend(names.iter().filter_map(|name| joined(folder, &format!("{place}/{name}"))));
        }
    }
    paths
}

/// From the file's own to the root, which is `""`.
fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(at, _)| &path[..at]).chain([""])
}

/// None if it would leave the workspace.
fn joined(folder: &str, relative: &str) -> Option<String> {
    let mut names: Vec<&str> = folder.split_terminator('/').collect();
    for name in relative.split('/').filter(|name| !matches!(*name, "" | ".")) {
        if name == ".." {
            names.pop()?;
        } else {
            names.push(name);
        }
    }
    Some(names.join("/"))
}

/// The first of these that is a file. Case is ignored, as it is on Windows.
fn first_of(snapshot: &Snapshot, paths: impl IntoIterator<Item = String>) -> Option<&File> {
    let files = snapshot.files();
    let loosely = |path: &str| files.iter().position(|file| file.path.eq_ignore_ascii_case(path));
    paths.into_iter().find_map(|path| snapshot.position(&path).or_else(|| loosely(&path))).map(|file| &files[file])
}

/// Headings are compared by their letters alone, so that `#first-steps` finds "First steps".
fn find_heading(snapshot: &Snapshot, path: &str, heading: &str, cancel: &Cancel) -> Result<Option<Anchor>> {
    let letters = |text: &str| text.to_lowercase().replace(|character: char| !character.is_alphanumeric(), "");
    let wanted = letters(heading);
    if wanted.is_empty() {
        return Ok(None);
    }
    let headings = outline(snapshot, path, cancel)?;
    let find = |fits: &dyn Fn(&str) -> bool| headings.iter().find(|heading| fits(&letters(&heading.text)));
    // A diary's headings begin with a time, which a link may leave out.
    Ok(find(&|text| text == wanted).or_else(|| find(&|text| text.ends_with(&wanted))).map(|heading| heading.at.clone()))
}
