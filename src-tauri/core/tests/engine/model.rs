//! The model: its vectors against those of sentence-transformers, and its reading of a workspace.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use labsearch_core::index::{Index, Options};
use labsearch_core::recall::Meaning;
use labsearch_core::recall::download::{Download, ModelSource, NAME};
use labsearch_core::{Cancel, Error};
use labsearch_model::{Model, Role};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::fixture::{Fixture, TINY};
use crate::recall::{about, ranked, texts};

/// The folder that `LABSEARCH_MODEL` names, or else a download that stays in the target folder.
static DEFAULT: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    std::env::var_os("LABSEARCH_MODEL").map(PathBuf::from).or_else(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(NAME);
        let fetched = Download::of_default_model(ModelSource::HuggingFace).to(&folder, &Cancel::default());
        // The test harness hides what `eprintln!` prints.
        let say = |error: &Error| {
            writeln!(std::io::stderr(), "SKIPPED: the tests of {NAME}, which could not be downloaded: {error:?}").ok();
        };
        fetched.inspect_err(say).ok().map(|()| folder)
    })
});

/// Made by `reference.py`, beside it.
fn reference() -> Value {
    serde_json::from_str(include_str!("../models/reference.json")).unwrap()
}

/// A model of random weights, to which equal texts are still the closest.
pub fn tiny() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/models/tiny")
}

fn tiny_with(file: &str, content: impl AsRef<[u8]>) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("1_Pooling")).unwrap();
    for name in ["modules.json", "config.json", "tokenizer.json", "model.safetensors", "1_Pooling/config.json"] {
        fs::copy(tiny().join(name), folder.path().join(name)).unwrap();
    }
    fs::write(folder.path().join(file), content).unwrap();
    folder
}

fn assert_agrees(folder: &Path, name: &str) {
    let (model, reference) = (Model::open(folder).unwrap(), reference());
    let tokens =
        reference["texts"].as_array().unwrap().iter().map(|text| model.tokens(text.as_str().unwrap(), Role::Passage));
    let tokens: Vec<_> = tokens.collect();
    for (number, encoding) in model.encode(&tokens).unwrap().iter().enumerate() {
        let expected = &reference[name][number];
        assert_eq!(json!(tokens[number]), expected["tokens"], "{name} {number}");
        let vector: Vec<f32> = serde_json::from_value(expected["vector"].clone()).unwrap();
        let cosine: f32 = vector.iter().zip(&encoding.sentence).map(|(a, b)| a * b).sum();
        assert!(cosine > 0.99, "{name} {number}: {cosine}");
    }
}

pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(60), "never: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn has_read(meaning: &Meaning, texts: usize) -> bool {
    let progress = meaning.progress();
    (progress.texts, progress.unread) == (Some(texts), 0)
}

#[test]
fn the_default_model_gives_the_tokens_and_vectors_of_the_reference() {
    let Some(folder) = &*DEFAULT else { return };
    assert_agrees(folder, "default");
}

#[test]
fn the_default_model_finds_a_line_that_shares_no_word_and_calls_a_stranger_weak() {
    let Some(folder) = &*DEFAULT else { return };
    let lines =
        ["今天的晚饭是奶油炖菜", "父母反对我继续读研究生", "望远镜的镜片该擦了", "她家的猫不想洗澡", "明天会下雨"];
    let fixture = Fixture::new(&[("a.txt", lines.join("\n"))]);
    let index = Arc::new(fixture.open(false, 0, TINY));
    let meaning = Meaning::new(&index, Some(folder));
    meaning.start().unwrap();
    eventually("all is read", || has_read(&meaning, 5));
    for query in ["家里人不想让她升学", "my parents are against graduate school"] {
        assert_eq!(texts(&ranked(&index, &about(query)))[0], lines[1], "{query}");
    }
    assert!(!ranked(&index, &about("my parents are against graduate school")).found[0].weak);
    assert!(ranked(&index, &about("股票市场大跌")).found[0].weak);
}

#[test]
fn pooling_is_read_from_the_folder() {
    for (name, switch) in [("mean", "mean_tokens"), ("max", "max_tokens"), ("cls", "cls_token")] {
        for config in [json!({ format!("pooling_mode_{switch}"): true }), json!({ "pooling_mode": name })] {
            assert_agrees(tiny_with("1_Pooling/config.json", config.to_string()).path(), name);
        }
    }
}

#[test]
fn other_folders_are_refused_with_the_cause() {
    let refusal = |file, content: &[u8]| Meaning::check(tiny_with(file, content).path()).unwrap_err();
    let unsupported = |part: &str| Error::ModelUnsupported { part: part.into() };
    assert_eq!(refusal("config.json", br#"{"model_type": "mpnet"}"#), unsupported("model_type: mpnet"));
    assert_eq!(refusal("modules.json", br#"[{"path": "2", "type": "models.Dense"}]"#), unsupported("models.Dense"));
    assert_eq!(
        refusal("1_Pooling/config.json", br#"{"pooling_mode_lasttoken": true}"#),
        unsupported("pooling: lasttoken")
    );
    let weights = fs::read(tiny().join("model.safetensors")).unwrap();
    for (file, content) in [
        ("model.safetensors", &weights[..weights.len() - 1]),
        ("model.safetensors", b"version https://git-lfs.github.com/spec/v1"),
        ("tokenizer.json", b"{"),
    ] {
        assert!(matches!(refusal(file, content), Error::ModelDamaged { file: named, .. } if named == file));
    }
    assert_eq!(Meaning::check(&tiny().join("1_Pooling")), Err(Error::ModelIncomplete { file: "modules.json".into() }));
}

#[test]
fn a_model_that_cannot_be_used_leaves_the_ranking_to_words_and_says_why() {
    let fixture = Fixture::new(&[("a.txt", "雨伞\n")]);
    let index = Arc::new(fixture.open(false, 0, TINY));
    let meaning = Meaning::new(&index, Some(&fixture.root));
    let ranking = ranked(&index, &about("伞"));
    assert_eq!((texts(&ranking), ranking.model), (vec!["雨伞".to_owned()], None));
    assert!(ranking.model_error.is_some() && ranking.model_error == meaning.progress().error);
}

#[test]
fn it_reads_each_text_once_from_its_first_use_unless_it_is_paused_and_then_follows_changes() {
    let fixture = Fixture::new(&[("a.txt", "图书馆\n雨伞忘了\n图书馆\n")]);
    let index = Arc::new(fixture.open(false, 0, TINY));
    let meaning = Meaning::new(&index, Some(&tiny()));
    meaning.pause(true);
    assert_eq!(meaning.progress().texts, None);
    let ranking = ranked(&index, &about("雨伞忘了"));
    assert_eq!((&texts(&ranking)[0][..], ranking.pending, ranking.model.as_deref()), ("雨伞忘了", 3, Some("tiny")));
    eventually("it has looked", || meaning.progress().texts == Some(2));
    assert_eq!(meaning.progress().unread, 2);

    meaning.pause(false);
    eventually("all is read", || has_read(&meaning, 2));
    assert_eq!(ranked(&index, &about("雨伞")).pending, 0);

    fixture.write("a.txt", "图书馆\n食堂\n阁楼\n");
    assert!(texts(&ranked(&index, &about("雨伞"))).iter().all(|text| text != "雨伞忘了"));
    eventually("the change is read", || has_read(&meaning, 3));
    drop(meaning);
    assert_eq!(ranked(&index, &about("食堂")).model, None);
}

fn cached(fixture: &Fixture) -> Arc<Index> {
    let cache = Some(fixture.root.with_file_name("cache"));
    Arc::new(Index::open(fixture.workspace(), Options { cache, sizes: TINY, ..Options::default() }))
}

fn bundles(index: &Index) -> Vec<PathBuf> {
    let paths = fs::read_dir(index.cache_folder().unwrap()).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.file_name().unwrap().to_string_lossy().starts_with("vectors-")).collect()
}

/// How many vectors of the tiny model are on disk. Each has a key, 32 numbers and a scale.
fn vectors_kept(index: &Index) -> u64 {
    bundles(index).iter().flat_map(fs::metadata).map(|metadata| (metadata.len() - 16) / 44).sum()
}

fn having_read(index: &Arc<Index>, texts: usize) -> Meaning {
    let meaning = Meaning::new(index, Some(&tiny()));
    meaning.start().unwrap();
    eventually("all is read", || has_read(&meaning, texts));
    meaning
}

#[test]
fn the_next_program_reads_only_what_is_new_or_was_damaged_in_the_cache() {
    let fixture = Fixture::new(&[("a.txt", "图书馆\n雨伞\n")]);
    drop(having_read(&cached(&fixture), 2));
    fixture.write("b.txt", "雨伞\n食堂\n");
    let pending = || {
        let index = cached(&fixture);
        let meaning = Meaning::new(&index, Some(&tiny()));
        meaning.pause(true);
        ranked(&index, &about("伞")).pending
    };
    assert_eq!(pending(), 1);

    for path in bundles(&cached(&fixture)) {
        let mut bytes = fs::read(&path).unwrap();
        bytes[40] ^= 1;
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(pending(), 4);
}

#[test]
fn two_programs_at_once_keep_each_vector_once() {
    let fixture = Fixture::new(&[("a.txt", "图书馆\n雨伞\n")]);
    let (first, second) = (cached(&fixture), cached(&fixture));
    let meanings = [having_read(&first, 2), having_read(&second, 2)];
    fixture.write("a.txt", "图书馆\n食堂\n阁楼\n");
    eventually("both have read it", || meanings.iter().all(|meaning| has_read(meaning, 3)));
    eventually("three are kept", || vectors_kept(&first) == 3);
}

#[test]
fn vectors_of_deleted_or_private_text_leave_the_disk_even_while_paused_or_without_a_model() {
    let fixture = Fixture::new(&[("a.txt", "图书馆\n雨伞\n"), ("b.txt", "食堂\n")]);
    let index = cached(&fixture);
    let meaning = having_read(&index, 3);
    assert_eq!(vectors_kept(&index), 3);
    meaning.pause(true);
    fixture.write("a.txt", "图书馆\n");
    eventually("the deleted line's has left", || vectors_kept(&index) == 2);

    drop(meaning);
    let _tidy = Meaning::new(&index, None);
    fs::rename(fixture.root.join("b.txt"), fixture.root.join(".env")).unwrap();
    eventually("the private file's has left", || vectors_kept(&index) == 1);
}
