//! Cutting text into words, and telling the words that can be a topic from those that only hold sentences together.

use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, LazyLock};

use aho_corasick::{AhoCorasick, MatchKind};
use jieba_rs::Jieba;

use crate::index::Snapshot;
use crate::passage::{Detail, Kind};
use crate::search::{Reach, Search, SearchRequest};
use crate::text::fold;
use crate::workspace::Scope;
use crate::{Cancel, Error, Result};

/// In characters. Anything longer is a sentence or a code.
const LONGEST_WORD: usize = 24;
/// The first letters of the dictionary's parts of speech that name things, acts and qualities, and its set phrases.
const TOPICAL: [char; 7] = ['n', 'v', 'a', 's', 'i', 'l', 'j'];

/// Folded. Most function words are known by their part of speech; these are the ones that are not.
static FUNCTION_WORDS: LazyLock<HashSet<String>> =
    LazyLock::new(|| include_str!("function_words.txt").split_whitespace().map(folded).collect());

pub(super) struct Segmenter {
    jieba: Jieba,
    /// The names and aliases of the workspace's entities, folded.
    taught: HashSet<String>,
    /// Finds those that the dictionary would cut up. Adding them to it would copy all of it.
    unknown: AhoCorasick,
}

/// The same for spellings that a search takes as one.
pub(super) fn folded(word: &str) -> String {
    word.chars().map(fold).collect()
}

impl Segmenter {
    /// The first one loads the dictionary.
    pub fn taught_by(snapshot: &Arc<Snapshot>, cancel: &Cancel) -> Result<Self> {
        let (jieba, names) = rayon::join(Jieba::new, || entity_names(snapshot, cancel));
        let names = names?;
        let unknown = names.iter().filter(|name| jieba.cut(name, false).len() > 1);
        let unknown = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(unknown);
        let unknown = unknown.map_err(|error| Error::Unexpected { detail: error.to_string() })?;
        Ok(Self { jieba, taught: names.iter().map(|name| folded(name)).collect(), unknown })
    }

    /// Gives each word and each mark between words, in order.
    pub fn cut(&self, text: &str, mut each: impl FnMut(&str)) {
        let mut from = 0;
        for name in self.unknown.find_iter(text) {
            self.jieba.cut(&text[from..name.start()], true).iter().for_each(|token| each(token.word));
            each(&text[name.range()]);
            from = name.end();
        }
        self.jieba.cut(&text[from..], true).iter().for_each(|token| each(token.word));
    }

    pub fn is_topical(&self, word: &str) -> bool {
        let (key, length) = (folded(word), word.chars().count());
        if FUNCTION_WORDS.contains(&key) || length > LONGEST_WORD {
            return false;
        }
        if self.taught.contains(&key) {
            return true;
        }
        // A single character is mostly a part of other words, all of which a search for it would count.
        if length < 2 || !word.chars().all(char::is_alphabetic) {
            return false;
        }
        if key.is_ascii() {
            return length > 2 || word.chars().all(char::is_uppercase);
        }
        // The dictionary is in simplified characters.
        let simplified = (!self.jieba.has_word(word)).then(|| hanconv::t2s(word));
        let word = simplified.as_deref().unwrap_or(word);
        if self.jieba.has_word(word) {
            return self.jieba.tag(word, false).iter().all(|part| part.tag.starts_with(TOPICAL));
        }
        // What the segmenter guesses is often a name, and as often two small words run together.
        !key.chars().any(|character| FUNCTION_WORDS.contains(&*character.encode_utf8(&mut [0; 4])))
    }
}

fn entity_names(snapshot: &Arc<Snapshot>, cancel: &Cancel) -> Result<BTreeSet<String>> {
    let request = SearchRequest { scope: Scope::Memory, ..SearchRequest::of_kind(Kind::Entity) };
    let entities = match Search::run(snapshot, &request, Reach::Scope, cancel) {
        Err(Error::ScopeMissing { .. }) => return Ok(BTreeSet::new()),
        search => search?,
    };
    let parts = entities.tally(cancel, |names: &mut BTreeSet<String>, _, passage| {
        if let Detail::Entity(entity) = passage.detail() {
            let own = entity.names.into_iter().map(|name| passage.text[name].trim());
            names.extend(own.filter(|name| name.chars().count() <= LONGEST_WORD).map(String::from));
        }
        Ok(())
    })?;
    Ok(parts.into_iter().flatten().collect())
}
