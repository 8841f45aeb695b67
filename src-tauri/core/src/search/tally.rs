//! Going through all of a search's matches, or all of its text, in parallel and in no order.

use super::Search;
use super::matcher::{Verdict, Voices};
use crate::records::Said;
use crate::text::grams::Needs;
use crate::{Cancel, Result};

/// Text of one file that has one date and one speaker.
#[derive(Clone, Copy, Debug)]
pub struct Passage<'a> {
    /// The file's position in the snapshot.
    pub file: usize,
    pub text: &'a str,
    pub said: Said,
}

impl Search {
    /// Gives `each` every matching line, with one of several tallies, which the caller then adds up.
    pub fn tally<T: Default + Send>(&self, cancel: &Cancel, each: impl Fn(&mut T, Passage) + Sync) -> Result<Vec<T>> {
        let mut matched = vec![false; self.snapshot.files().len()];
        self.files.iter().for_each(|file| matched[file.file] = true);
        let selection = self.snapshot.select_only(matched);
        let visited = self.snapshot.visit(&selection, self.query().needs(), cancel, |tally, stretch| {
            let file = stretch.file;
            let undated = self.matcher.each(stretch, &self.snapshot.files()[file], true, cancel, |line, said| {
                each(tally, Passage { file, text: &stretch.text[line], said });
                Ok(())
            });
            undated.map(drop)
        });
        Ok(visited?.parts)
    }

    /// Like [`Self::tally`], for all the text that the request's scope, pattern and filters cover, matching or not.
    pub fn tally_text<T: Default + Send>(
        &self,
        cancel: &Cancel,
        each: impl Fn(&mut T, Passage) + Sync,
    ) -> Result<Vec<T>> {
        let visited = self.snapshot.visit(&self.selection, &Needs::NOTHING, cancel, |tally, stretch| {
            let (mut voices, mut start) = (Voices::new(stretch, &self.snapshot.files()[stretch.file]), 0);
            while start < stretch.text.len() {
                let (said, end) = (voices.at(start), voices.next_change().min(stretch.text.len()));
                if self.matcher.filter.verdict(said) == Verdict::Kept {
                    each(
                        tally,
                        Passage { file: stretch.file, text: stretch.text.get(start..end).unwrap_or_default(), said },
                    );
                }
                start = end;
            }
            Ok(())
        });
        Ok(visited?.parts)
    }
}
