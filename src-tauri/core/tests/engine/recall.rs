//! Ranked search by words.

use labsearch_core::index::{Index, Options};
use labsearch_core::passage::Unit;
use labsearch_core::query::Mode;
use labsearch_core::recall::{Ranking, closest_in, rank, rank_others, shared_spans};
use labsearch_core::search::SearchRequest;
use labsearch_core::workspace::Workspace;
use labsearch_core::{Cancel, Error, sample};
use serde_json::json;

use crate::fixture::{Fixture, asking, terms};

pub fn about(text: &str) -> SearchRequest {
    asking(terms(text, Mode::Auto))
}

pub fn ranked(index: &Index, request: &SearchRequest) -> Ranking {
    let cancel = Cancel::default();
    rank(&index.snapshot(&cancel).unwrap(), request, 20, &cancel).unwrap()
}

/// Each passage's path and text.
pub fn places(ranking: &Ranking) -> Vec<(String, String)> {
    let place = |address: labsearch_core::search::Address| {
        let text = ranking.among.snapshot().text_of(address.file, Unit::Passage, &Cancel::default()).unwrap();
        (text.file().path.clone(), text.get(address.number..address.number + 1).unwrap()[0].text.to_string())
    };
    ranking.found.iter().map(|close| place(close.address)).collect()
}

pub fn texts(ranking: &Ranking) -> Vec<String> {
    places(ranking).into_iter().map(|(_, text)| text).collect()
}

fn found(fixture: &Fixture, request: &SearchRequest) -> Vec<String> {
    texts(&ranked(&fixture.open(false, 1 << 30, Default::default()), request))
}

fn chat(turns: &[(&str, &str, &str)]) -> String {
    let message =
        |(role, name, content): &(&str, &str, &str)| json!({ "role": role, "name": name, "content": content });
    serde_json::to_string_pretty(&turns.iter().map(message).collect::<Vec<_>>()).unwrap()
}

#[test]
fn a_rare_pair_in_any_form_counts_for_more_than_common_characters_however_the_text_is_held() {
    let fixture =
        Fixture::new(&[("a.txt", "我的书\n"), ("b.txt", "我的猫\n"), ("c.txt", "雨傘丟了\n"), ("d.txt", "晴天\n")]);
    for index in fixture.every_way() {
        assert_eq!(texts(&ranked(&index, &about("我的雨伞"))), ["雨傘丟了", "我的书", "我的猫"]);
    }
}

#[test]
fn words_match_by_their_stems_in_any_case_and_width() {
    let fixture =
        Fixture::new(&[("a.txt", "She PAINTED a sunrise\n"), ("b.txt", "ｐａｉｎｔｉｎｇｓ\n"), ("c.txt", "pain\n")]);
    assert_eq!(found(&fixture, &about("painting sunrises")), ["She PAINTED a sunrise", "ｐａｉｎｔｉｎｇｓ"]);
}

#[test]
fn a_neighbour_and_a_speakers_name_decide_between_equal_passages() {
    let first = chat(&[("user", "Ann", "it was blue"), ("assistant", "Bea", "good night")]);
    let second = chat(&[("user", "Ann", "tell me of the kayak"), ("assistant", "Bea", "it was pink")]);
    let fixture = Fixture::new(&[("1.json", first), ("2.json", second)]);
    let place = |query: &str, text: &str| found(&fixture, &about(query)).iter().position(|own| own == text).unwrap();
    assert!(place("was", "it was blue") < place("was", "it was pink"));
    assert!(place("kayak was", "it was pink") < place("kayak was", "it was blue"));
    assert_eq!(place("was Bea", "it was pink"), 0);
}

#[test]
fn a_question_finds_its_answer_and_not_other_questions() {
    let fixture = Fixture::new(&[("a.txt", "为什么呢\n"), ("b.txt", "猫饿了\n"), ("c.txt", "Why, and how?\n")]);
    assert_eq!(found(&fixture, &about("貓為什麼叫呢 why")), ["猫饿了"]);
    assert_eq!(found(&fixture, &about("为什么")), ["为什么呢"]);
}

#[test]
fn a_text_comes_once_and_a_raw_line_gives_way_to_its_twin_if_it_has_one() {
    let (raw, norm) = ("memory_bench/data/source/raw/ch01.md", "memory_bench/data/source/norm/ch01.norm.md");
    let fixture = Fixture::new(&[
        (raw, "青禾：那年夏天我忘了喝水，最后脱水住院\n喝水的杯子是蓝色的\n"),
        (norm, "@scene: a\n[S] 那年夏天我忘了喝水，最后脱水住院。\n"),
        ("a.txt", "那年夏天我忘了喝水 最後脫水住院！\n"),
    ]);
    let found = places(&ranked(&fixture.open(false, 0, Default::default()), &about("青禾忘记喝水而脱水")));
    let expected = [(norm, "[S] 那年夏天我忘了喝水，最后脱水住院。"), (raw, "喝水的杯子是蓝色的")];
    assert_eq!(found, expected.map(|(path, text)| (path.into(), text.into())));
}

#[test]
fn many_copies_of_one_text_do_not_crowd_out_the_others() {
    let others: String = (0..7000).map(|number| format!("第{number}天\n")).collect();
    let fixture = Fixture::new(&[("a.txt", "丢了雨伞\n".repeat(2000)), ("b.txt", others + "在食堂捡到一把雨伞\n")]);
    assert_eq!(found(&fixture, &about("丢了雨伞")), ["丢了雨伞", "在食堂捡到一把雨伞"]);
}

#[test]
fn a_large_workspace_is_sifted_by_rare_terms_in_any_form_and_by_common_ones_where_those_are_few() {
    let days: String = (0..31_000).map(|number| format!("天{}\n", number % 40)).collect();
    let fixture = Fixture::new(&[("a.txt", &days[..]), ("b.txt", "雨傘\n今天\n"), ("c.txt", "UMBRELLAS\n")]);
    let index = fixture.open(false, 1 << 30, Default::default());
    let found = texts(&ranked(&index, &about("天 雨伞 umbrella")));
    assert_eq!((&found[..3], found.len()), (&["雨傘", "UMBRELLAS", "今天"].map(String::from)[..], 20));
}

#[test]
fn filters_conditions_and_changes_hold() {
    let fixture =
        Fixture::new(&[("a.json", chat(&[("user", "", "雨伞忘在图书馆了"), ("assistant", "", "雨伞还在吗")]))]);
    let (index, mut request) = (fixture.open(false, 1 << 30, Default::default()), about("图书馆丢了雨伞"));
    assert_eq!(
        texts(&ranked(&index, &SearchRequest { speaker: Some("character".into()), ..request.clone() })),
        ["雨伞还在吗"]
    );
    fixture.write("a.json", chat(&[("user", "", "捡到一把雨伞"), ("user", "", "食堂的雨伞")]));
    request.terms.none_of.push("食堂".into());
    assert_eq!(texts(&ranked(&index, &request)), ["捡到一把雨伞"]);
}

#[test]
fn a_poor_best_match_is_weak_and_a_blank_query_is_an_error() {
    let (fixture, cancel) = (Fixture::new(&[("a.txt", "我把雨伞忘在图书馆了\n今天很热\n")]), Cancel::default());
    let index = fixture.open(false, 0, Default::default());
    assert!(!ranked(&index, &about("雨伞落在图书馆")).found[0].weak);
    assert!(ranked(&index, &about("火星上有没有发现过水和天然气")).found[0].weak);
    assert!(ranked(&index, &about("？！")).found.is_empty());
    assert_eq!(rank(&index.snapshot(&cancel).unwrap(), &about(" "), 20, &cancel).err(), Some(Error::EmptyQuery));
}

#[test]
fn more_like_a_passage_leaves_out_the_passage_and_its_copies() {
    let (fixture, cancel) = (Fixture::new(&[("a.txt", "雨伞丢了\n雨伞丢了。\n雨伞找到了\n")]), Cancel::default());
    let snapshot = fixture.open(false, 0, Default::default()).snapshot(&cancel).unwrap();
    assert_eq!(texts(&rank_others(&snapshot, &about("[S] 雨伞丢了"), 20, &cancel).unwrap()), ["雨伞找到了"]);
}

#[test]
fn the_samples_memories_lead_to_the_lines_that_left_them() {
    let (folder, cancel) = (tempfile::tempdir().unwrap(), Cancel::default());
    let workspace = Workspace::open(&sample::install(folder.path()).unwrap(), Default::default()).unwrap();
    let snapshot = Index::open(workspace, Options::one_shot()).snapshot(&cancel).unwrap();
    for (memory, chapter, word) in [
        ("高中暑假写稿太投入，忘记喝水导致脱水住院", "ch03_lighthouse", "脱水"),
        ("喜欢通过显微镜下的陨石来了解宇宙", "ch02_thin_section", "显微镜"),
    ] {
        let file = snapshot.position(&format!("memory_bench/data/source/norm/{chapter}.norm.md")).unwrap();
        let text = snapshot.text_of(file, Unit::Passage, &cancel).unwrap();
        let best = closest_in(&snapshot, &[file], memory, 3, &cancel).unwrap()[0].address.number;
        assert!(text.get(best..best + 1).unwrap()[0].text.contains(word), "{memory}");
    }
}

#[test]
fn shared_pairs_and_words_are_marked_and_single_characters_only_without_them() {
    let marked = |query, text: &'static str| -> Vec<_> {
        shared_spans(query, text).into_iter().map(|span| &text[span.range]).collect()
    };
    assert_eq!(marked("我在图书馆 the painting", "我去了圖書館，the paints"), ["圖書館", "paints"]);
    assert_eq!(marked("我的猫", "我家猫跑了"), ["猫"]);
}
