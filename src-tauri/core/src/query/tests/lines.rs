//! Finding and counting lines: empty queries, long lines, and cancelling.

use super::*;

fn query(text: &str, mode: Mode) -> Query {
    Query::new(&terms(text, mode), Unit::Passage).unwrap()
}

#[test]
fn an_empty_query_matches_every_line_that_meets_the_conditions() {
    let found = |terms: Terms| {
        let query = Query::new(&terms, Unit::Passage).unwrap();
        let mentions = mentions_by_line(&query, "茶茶\n\n酒\n茶酒\n");
        assert_eq!(query.count("茶茶\n\n酒\n茶酒\n", &Cancel::default()), Ok(mentions.len() as u64));
        (query.is_empty(), mentions)
    };
    let tea = || vec!["茶".to_owned()];
    assert_eq!(found(terms(" ", Mode::Auto)), (true, vec![1, 1, 1, 1]));
    assert_eq!(found(Terms { any_of: tea(), ..Terms::default() }), (false, vec![2, 1]));
    assert_eq!(found(Terms { all_of: tea(), ..Terms::default() }), (false, vec![1, 1]));
    assert_eq!(found(Terms { none_of: tea(), ..Terms::default() }), (false, vec![1, 1]));
}

#[test]
fn mentions_never_overlap() {
    assert_marks(&terms("哈哈", Mode::Auto), Unit::Passage, "«哈哈»«哈哈»哈，«哈哈»");
    assert_marks(&terms("哈+", Mode::Regex), Unit::Passage, "«哈哈哈»，«哈»");
    assert_marks(&terms("ab|bc", Mode::Regex), Unit::Passage, "«ab»c «bc»");
    assert_marks(
        &Terms { any_of: vec!["焦虑症".into()], ..terms("焦虑", Mode::Auto) },
        Unit::Passage,
        "«焦虑症»«焦虑»",
    );
}

#[test]
fn a_source_is_ruled_out_only_by_a_missing_letter() {
    let may = |text, source| query(text, Mode::Auto).may_be_made_from(source);
    assert!(may("焦虑, AI!", "慮**焦**ｉa") && may("", "") && may(r"焦虑|\d", "1") && may(r"焦(?!虑)", "焦"));
    assert!(!may("焦虑", "焦急") && !may(r"(?=.*焦虑)(?=.*操场)", "焦虑") && !may("memory", "memor"));
}

#[test]
fn look_around_is_linear_in_a_long_line() {
    let (cancel, line) = (Cancel::default(), "很焦虑。".repeat(12_000) + "你焦虑吗，操场");
    for (regex, mentions) in [
        ("(?=.*焦虑)(?=.*操场)", 0),
        ("焦虑(?=.*操场)", 12_001),
        ("(?<![好很])焦虑(?=吗)", 1),
        ("(?<=^很.*)吗", 1),
        (r"(?=.*操场)(焦)虑。很\1", 6_000),
        (r"\b.*操场\b", 1),
    ] {
        assert_eq!(mentions_by_line(&query(regex, Mode::Regex), &line), [mentions], "{regex}");
    }
    assert_eq!(query(r"(\w+\s?)+(?<=b)", Mode::Regex).is_match(&"a".repeat(5000), &cancel), Ok(false));
}

#[test]
fn a_match_is_found_wherever_a_long_line_is_cut_into_stretches() {
    let cancel = Cancel::default();
    for (regex, length) in [("焦[虑x]{1,3}", 8), ("焦.*x", 8), ("焦.+$", 9)] {
        let query = query(regex, Mode::Regex);
        for start in (131_054..131_076).step_by(3) {
            let line = "-".repeat(start) + "焦虑xx-";
            assert_eq!(query.first_mention(&line, &cancel), Ok(Some(start..start + length)), "{regex}");
        }
    }
    let text = format!("a\n{}b\n\n{}\nb", "-".repeat(140_000), "-".repeat(140_000));
    assert_eq!(mentions_by_line(&query(r"\w+$", Mode::Regex), &text), [1, 1, 1]);
}

#[test]
fn marks_are_bounded_and_mentions_are_not() {
    let (query, line, cancel) = (query(r"\w", Mode::Regex), "a".repeat(MOST_SPANS + 5), Cancel::default());
    assert_eq!(query.spans(&line, &cancel).unwrap().len(), MOST_SPANS);
    assert_eq!(query.count_mentions(&line, &cancel), Ok(line.len() as u64));
}

#[test]
fn every_way_of_matching_can_be_cancelled() {
    let (line, cancel) = ("ab ".repeat(50_000), Cancel::default());
    cancel.cancel();
    for regex in ["焦虑", r"\w{3}", r"\w\w\w+", r"\w(?=.*c)", r"(\w)\1"] {
        let query = query(regex, Mode::Regex);
        assert_eq!(query.count(&line, &cancel), Err(Error::Cancelled), "{regex}");
        assert_eq!(query.spans(&line, &cancel), Err(Error::Cancelled), "{regex}");
        assert_eq!(query.any[0].is_in(&line, &cancel), Err(Error::Cancelled), "{regex}");
    }
}
