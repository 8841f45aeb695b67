//! Which lines a query finds, and what it marks in them.

use labsearch_core::passage::Unit;
use labsearch_core::query::{Mode, Query, Terms};
use labsearch_core::search::{Change, Reach, SearchRequest, fresh};
use labsearch_core::workspace::Scope;
use labsearch_core::{Cancel, Error};

use crate::fixture::{Fixture, TINY, asking, regex, terms};

fn found(text: &str, terms: Terms) -> Vec<usize> {
    Fixture::new(&[("a.md", text)]).search(&asking(terms)).results.iter().map(|result| result.line_number).collect()
}

fn marked(line: &str, terms: Terms) -> String {
    let parts = Query::new(&terms, Unit::Line).unwrap().mark(line, &Cancel::default()).unwrap().into_iter();
    parts.map(|part| part.term.map_or(part.text.clone(), |term| format!("<{term}{}>", part.text))).collect()
}

#[test]
fn each_han_or_kana_character_is_a_word() {
    assert_eq!(found("好焦虑\n焦虑症\n", terms(r"\b焦虑\b", Mode::Regex)), [1, 2]);
    assert_eq!(found("你的AI伴侣\nRAIN\nAIの\nAI_1\n", terms(r"\bAI\b", Mode::Regex)), [1, 3]);
    assert_eq!(found("你的AI伴侣\nRAIN\n", terms(r"(?<!x)\bAI\b", Mode::Regex)), [1]);
    assert_eq!(found("你的AI伴侣\nRAIN\n", terms(r"\BAI", Mode::Regex)), [2]);
    assert_eq!(found("café\ncafe\u{301}\ncaf x\n", terms(r"\bcafe?\b", Mode::Regex)), [3]);
}

#[test]
fn a_whole_word_needs_no_boundary_at_punctuation() {
    assert_eq!(found("用C++写\nABC++\nC++x\n", Terms { whole_word: true, ..terms("C++", Mode::Text) }), [1, 3]);
}

#[test]
fn forms_are_one_step_away() {
    assert_eq!(found("发\n發\n髮\n", terms("发", Mode::Auto)), [1, 2, 3]);
    assert_eq!(found("发\n發\n髮\n", terms("發", Mode::Auto)), [1, 2]);
    assert_eq!(found("因為這裡有麵包，看著吃\n", terms("因为这里有面包,看着吃", Mode::Auto)), [1]);
    assert_eq!(found("焦慮\n焦虑\n", terms("焦[虑]", Mode::Regex)), [2]);
    assert_eq!(found("焦慮\n焦虑\n", Terms { exact_forms: true, ..terms("焦虑", Mode::Auto) }), [2]);
}

#[test]
fn widths_and_accents_match_in_both_directions() {
    for (a, b) in [
        ("gpt-4", "ＧＰＴ－４"),
        ("café", "CAFE\u{301}"),
        ("ガラス", "ｶﾞﾗｽ"),
        ("が", "か\u{3099}"),
        ("a b", "a\u{3000}b"),
    ] {
        for mode in [Mode::Text, Mode::Regex] {
            assert_eq!(found(&format!("{a}\n{b}\nx\n"), terms(a, mode)), [1, 2], "{a}");
            assert_eq!(found(&format!("{a}\n{b}\nx\n"), terms(b, mode)), [1, 2], "{b}");
        }
    }
}

#[test]
fn pasted_text_finds_itself_and_nothing_else() {
    let pasted =
        ["[S|MONO] 好", "(笑)", "C++", "3.14", "怎么了?", r"D:\data", ":)", "*焦虑*", "claim:A|reading|b", "^_^"];
    let text = pasted.join("\n") + "\nmono\n微笑\n3x14\n怎么\nreading\n";
    for (at, line) in pasted.into_iter().enumerate() {
        assert_eq!(found(&text, terms(line, Mode::Auto)), [at + 1], "{line}");
    }
}

#[test]
fn auto_reads_an_unmistakable_regex_both_ways() {
    assert_eq!(found("今天很焦虑\n今天.*焦虑\n今天\n", terms("今天.*焦虑", Mode::Auto)), [1, 2]);
    assert_eq!(found("a1\na\\d\n", terms(r"a\d", Mode::Auto)), [1, 2]);
    assert_eq!(found("a1\na\\d\n", terms(r"a\d", Mode::Text)), [2]);
}

#[test]
fn auto_searches_for_the_first_pasted_line_and_says_so() {
    let results = Fixture::new(&[("a.md", "好焦虑\n")]).search(&asking(terms("\n 焦虑\u{3000}\r\n第二行", Mode::Auto)));
    assert_eq!(results.total_matches, 1);
    assert!(results.advice.first_line_only);
}

#[test]
fn pythons_look_around_and_back_references_work() {
    assert_eq!(found("不焦虑\n很焦慮\n", terms("(?<!不)焦虑", Mode::Regex)), [2]);
    assert_eq!(found("看看\n看书\n", terms(r"(\w)\1", Mode::Regex)), [1]);
    assert_eq!(found("看看\n看书\n", terms(r"(?P<字>\w)(?P=字)", Mode::Regex)), [1]);
    assert_eq!(found("父母和研究生\n父母\n", terms("^(?=.*研究生)(?=.*父母)", Mode::Regex)), [1]);
    assert_eq!(found("aa\naab\n", terms("a++a|a*+b", Mode::Regex)), [2]);
    assert_eq!(found("(a)\n(a\na\n", terms(r"^(\()?a(?(1)\))$", Mode::Regex)), [1, 3]);
    assert_eq!(found("ab\nba\n", terms(r"b\Z", Mode::Regex)), [1]);
}

#[test]
fn very_long_lines_are_matched_and_cut_around_the_match() {
    let text = format!("{}\n{}焦虑AI{}\n", "x".repeat(1_100_000), "文".repeat(1_100_000), "字".repeat(2000));
    let index = Fixture::new(&[("a.md", text)]);
    let index = (index.open(false, 0, Default::default()), index);
    for query in ["(?<!不)焦虑", r"\bAI\b"] {
        let results = crate::fixture::page(&index.0, &regex(query)).unwrap().results;
        let shown = &results[0].line_content;
        assert!(shown.starts_with('…') && shown.ends_with('…') && shown.contains("焦虑AI"));
        assert_eq!((results.len(), shown.chars().count()), (1, 1002));
    }
}

#[test]
fn marks_cover_the_files_own_characters() {
    assert_eq!(marked("😀𠮷好焦慮，焦虑", terms("焦虑", Mode::Auto)), "😀𠮷好<0焦慮>，<0焦虑>");
    assert_eq!(marked("Cafe\u{301}!", terms("café", Mode::Auto)), "<0Cafe\u{301}>!");
    assert_eq!(marked(r#"说\"好\""#, terms("\"好\"", Mode::Auto)), r#"说<0\"好\">"#);
    assert_eq!(marked("RAIN的AI", terms(r"\bAI\b", Mode::Auto)), "RAIN的<0AI>");
    let conditions =
        Terms { any_of: vec!["爸妈".into()], all_of: vec!["研究生".into()], ..terms("父母", Mode::Auto) };
    assert_eq!(marked("研究生，爸妈，父母", conditions.clone()), "<2研究生>，<1爸妈>，<0父母>");
    assert_eq!(marked("只有父母", conditions), "只有父母");
}

#[test]
fn limits_give_errors_that_name_them() {
    let fixture = Fixture::new(&[("a.md", "a".repeat(200) + "cb\n")]);
    let error = |request| fixture.try_search(&request).unwrap_err();
    assert_eq!(error(regex(&"x".repeat(10_001))), Error::QueryTooLong { limit: 10_000 });
    assert_eq!(error(regex(r"^(a|aa)+\1(?=b)")), Error::BacktrackLimit);
    for query in ["[open(", "a{99999999999}", &("(".repeat(4000) + "a" + &")".repeat(4000))] {
        assert!(matches!(error(regex(query)), Error::InvalidRegex { .. }), "{query}");
    }
    assert!(matches!(
        error(SearchRequest { date_to: Some("2026-02-30".into()), ..regex("a") }),
        Error::InvalidDate { .. }
    ));
}

#[test]
fn in_auto_the_text_stands_alone_when_the_regex_hits_a_limit() {
    let query = r"^(a|aa)+\1(?=b)";
    let results = Fixture::new(&[("a.md", format!("{}cb\n{query}\n", "a".repeat(200)))])
        .search(&asking(terms(query, Mode::Auto)));
    assert_eq!(results.total_matches, 1);
    assert!(results.advice.regex_dropped);
}

#[test]
fn a_zero_is_explained_by_searches_that_find_something() {
    let fixture = Fixture::new(&[
        ("data/diary/2026-03-04.md", "研究生和父母\n因为写小说忘记喝水，脱水进了医院\n住在学校\n"),
        ("prompts/a.txt", "人设\n"),
    ]);
    let index = fixture.open(false, 1 << 20, TINY);
    let explain = |request| {
        fresh(&index, &request, Reach::AllTabs, &Cancel::default()).unwrap().explain(&Cancel::default()).unwrap()
    };
    let ways = |request| {
        explain(request).ways_out.iter().map(|way| (way.change, way.request.scope, way.total)).collect::<Vec<_>>()
    };
    let auto = |query| asking(terms(query, Mode::Auto));
    let everywhere = Scope::Workspace;

    assert_eq!(ways(auto("父母 研究生")), [(Change::WordsApart, everywhere, 1)]);
    assert_eq!(ways(auto("父母|人设")), [(Change::AsRegex, everywhere, 2)]);
    assert_eq!(ways(SearchRequest { file_pattern: "py".into(), ..auto("父母") }), [(Change::AllFiles, everywhere, 1)]);
    assert_eq!(
        ways(SearchRequest { scope: Scope::Prompts, ..auto("父母") }),
        [(Change::OtherScope, Scope::Diary, 1), (Change::OtherScope, everywhere, 1)]
    );
    assert_eq!(
        ways(SearchRequest { scope: Scope::Prompts, file_pattern: "txt".into(), ..auto("父母") }),
        [(Change::Everywhere, everywhere, 1)]
    );
    assert_eq!(
        ways(SearchRequest { scope: Scope::Prompts, ..auto("父母 研究生") }),
        [(Change::Everywhere, everywhere, 1)]
    );
}

#[test]
fn a_word_begins_after_an_escaped_line_break() {
    let text = "\"第一行\\nAI 很好\"\nnAI";
    for query in [r"\bAI\b", r"\bAI\b(?!x)"] {
        assert_eq!(found(text, terms(query, Mode::Regex)), [1], "{query}");
    }
}
