//! The forms that passages have and raw lines do not, and the reverse.

use super::*;

#[test]
fn what_only_looks_different_matches_both_ways_in_passages() {
    for (a, b) in [
        ("说\"don't\"", "说“don’t”"),
        ("good night", "good\u{A0}night"),
        ("的AI伴侣", "的 AI 伴侣"),
        ("3月", "3 月"),
        ("grep(1)可以", "grep(1) 可以"),
        ("\"x\"中", "\"x\" 中"),
        ("那个……好吧", "那个······好吧"),
        ("那个......好吧", "那个……好吧"),
        ("写日记", "写\u{2F47}记"),
        ("门", "⻔"),
        ("不", "\u{F967}"),
        ("你好", "\u{2F804}好"),
        ("屋檐", "屋簷"),
        ("卫生", "衞生"),
    ] {
        for (query, text) in [(a, b), (b, a)] {
            let query = terms(query, Mode::Auto);
            assert_marks(&query, Unit::Passage, &format!("-«{text}»-"));
            assert_marks(&query, Unit::Line, text);
            assert_marks(&Terms { exact_forms: true, ..query.clone() }, Unit::Passage, text);
            assert!(matches!(Query::new(&query, Unit::Passage).unwrap().lead, Lead::Scanner(_)), "{text}");
        }
    }
}

#[test]
fn a_space_that_was_typed_beside_a_chinese_mark_may_be_missing() {
    for spaced in ["（ ERE ） 模式", "“x” 中", "好 ， 走吧", "甲 → 乙"] {
        let (query, tight) = (terms(spaced, Mode::Auto), spaced.replace(' ', ""));
        assert_marks(&query, Unit::Passage, &format!("«{spaced}»-«{tight}»"));
        assert_marks(&query, Unit::Line, &tight);
        assert_marks(&Terms { exact_forms: true, ..query }, Unit::Passage, &tight);
    }
    assert_marks(&terms("好，“走吧”", Mode::Auto), Unit::Passage, "好 ，“走吧”");
    assert_marks(&terms("#日记", Mode::Auto), Unit::Passage, "# 日记");
    assert_marks(&terms("a, b", Mode::Auto), Unit::Passage, "a,b");
}

#[test]
fn forms_reach_no_further() {
    for (query, text) in [("發", "髮"), ("臺", "颱"), ("你 好", "你好"), ("a b", "ab"), ("……", "…"), ("'", "\"")]
    {
        assert_marks(&terms(query, Mode::Auto), Unit::Passage, text);
    }
}

#[test]
fn a_line_break_in_a_passage_is_white_space() {
    for exact_forms in [false, true] {
        let marks =
            |query, mode, expected| assert_marks(&Terms { exact_forms, ..terms(query, mode) }, Unit::Passage, expected);
        for text in ["一 二", "一\n二", "一\r\n二"] {
            marks(text, Mode::Text, "«一\r二»");
        }
        for regex in ["一.二", r"一\s二", r"一\n二", r"一\r?\n二", r"一[\n]二", "一 二", "(?m)一$.^二"] {
            marks(regex, Mode::Regex, "«一\r二»");
        }
        marks(r"[^\n]+", Mode::Regex, "«一»\r«二»");
        marks("一$|^二", Mode::Regex, "一\r二");
    }
    assert_marks(&terms(r"一\n二", Mode::Regex), Unit::Line, "一\r二");
}

#[test]
fn invisible_characters_never_decide() {
    for mode in [Mode::Auto, Mode::Text, Mode::Regex] {
        assert_marks(&Terms { exact_forms: true, ..terms("\u{FEFF}我❤\u{FE0F}你", mode) }, Unit::Passage, "«我❤你»");
        assert_marks(&terms("\u{200B}", mode), Unit::Passage, "我");
        assert_marks(&terms("\u{200B}", mode), Unit::Line, "我«\u{200B}»");
    }
    assert_marks(&terms(r"❤\ufe0f+|\u200b", Mode::Regex), Unit::Passage, "我«❤»");
    assert_eq!(
        Query::new(&terms(r"x|\u200b", Mode::Regex), Unit::Passage).unwrap().count("我", &Cancel::default()),
        Ok(0)
    );
}

#[test]
fn the_escapes_of_json_count_only_in_raw_lines() {
    assert_marks(&terms("\"好\"", Mode::Text), Unit::Line, r#"«\"好\"»"#);
    assert_marks(&terms("\"好\"", Mode::Text), Unit::Passage, r#"\"好\""#);
    assert_marks(&terms(r"\bice", Mode::Regex), Unit::Line, r"D:\n«ice»");
    assert_marks(&terms(r"\bice", Mode::Regex), Unit::Passage, r"D:\nice");
}

#[test]
fn markdown_pasted_with_its_marks_finds_its_passage() {
    let pasted = terms("**心情：**很好，去了[北京](x.md)", Mode::Auto);
    assert_marks(&pasted, Unit::Passage, "«心情：很好，去了北京»");
    assert_marks(&pasted, Unit::Passage, "«**心情：**很好，去了[北京](x.md)»");
    assert_marks(&pasted, Unit::Line, "心情：很好，去了北京");
    assert!(!Query::new(&pasted, Unit::Passage).unwrap().has_second_reading());
}

#[test]
fn a_class_of_han_or_of_codes_is_a_sign_of_a_regex() {
    for unit in Unit::ALL {
        assert_marks(&terms("[一-龥]+", Mode::Auto), unit, "abc«中文»");
        assert_marks(&terms(r"[^\x00-\x7f]", Mode::Auto), unit, "abc«中»");
        assert_marks(&terms("[10:00-11:00]", Mode::Auto), unit, "1 «[10:00-11:00]»");
        assert_marks(&terms("[周一-周五]", Mode::Auto), unit, "周三");
    }
}
