//! A regex that Python accepts means the same here.

use super::*;
use crate::RegexProblem;

/// Each regex, and a line with what Python 3.11's `re.finditer` finds in it, ignoring case.
const AS_IN_PYTHON: &[(&str, &str)] = &[
    (r"\</think\>", "<think>x«</think>»"),
    (r"\<a\>", "a «<a>»"),
    ("[~~]", "ok«~»"),
    ("[a&&b]+", "«a&b» c"),
    ("[+--b]+", "«+,-b»."),
    ("[a||b]+", "«a|b» c"),
    ("[[]S", "«[S»] S"),
    (r"\[[^[\]]*\]", "[a«[S]» b"),
    ("[]a]+", "b«]a»"),
    ("[^]a]+", "«b»]a«c»"),
    ("[[:alpha:]]", "b] «a]» «:]»"),
    ("[a-]+", "«a-»b"),
    ("[-a]+", "«a-»b"),
    (r"[\w-]+", "«a-b» «c»"),
    (r"[\]\\^]+", r"a«]\^»"),
    ("[ #]+", "a« #»b"),
    (r"a\Z", "a «a»"),
    (r"\Aa", "«a» a"),
    ("a{,2}", "«aa»«a»"),
    ("a{,}b", "«aab»"),
    ("a{", "«a{»"),
    ("a{}", "«a{}»"),
    ("a{x}", "«a{x}»"),
    ("a{1, 2}", "a «a{1, 2}»"),
    ("{a}]", "«{a}]»"),
    ("a{2}?", "«aa»a"),
    ("a{1,2}+a", "aa «aaa»"),
    ("a++a|a*+b", "aa «aab»"),
    ("(?>a|ab)c", "abc «ac»"),
    (r"\b{start}", "a«{start}»"),
    (r"(?P<字>\w)(?P=字)", "看书«看看»"),
    (r"(a)\1", "«aA» ab"),
    (r"(?-i:(a)\1)", "aA «aa»"),
    (r"(a)|b\1", "b«a»"),
    (r"(a)(b)(c)(d)(e)(f)(g)(h)(i)(j)\10", "«abcdefghijj»"),
    (r"(\()?a(?(1)\))", "«(a)» («a»"),
    (r#"(?P<q>")?a(?(q)"|!)"#, r#"«"a"» «a!» a"#),
    (r"(?=(a+))\1b", "«aab»"),
    (r"(?<=(a))\1", "ba«a»"),
    (r"(a*)*b\1", "«aab»"),
    ("(?:a|)+b", "«aab»"),
    (r"a(?#no\)te)+", "«aaa»"),
    (r"(?x) a \  b [ ] c # note", "«a b c»"),
    ("(?x)a +", "«aa»"),
    ("(?x:a b) c", "«ab c»"),
    ("(?s)a.b", "«a-b»"),
    ("(?m)^a$", "«a»"),
    (r"(?u)\w+", "«字a»"),
    ("(?-i:a)b", "AB «aB»"),
    (r"\101\060\x41", "«A0a»"),
    (r"[\101-\103]+", "«ABC»D"),
    (r"a\0?b", "«ab»"),
    (r"a[\b]?b", "«ab»"),
    (r"\u7126\U00008651", "«焦虑»"),
    (r"[\ud800-\udfff]|\ud83d|a", "😀«a»"),
    (r"[\x00-\udbff]+", "«a»😀«b»"),
    (r"\-\_\ \%\，\字", "«-_ %，字»"),
    (r"\w+", "«①²a_»‿«b»"),
    (r"\W+", "a①«‿»b"),
    (r"\d+", "«1٣１»²"),
    (r"[^\W\d]+", "«ab»1«c»"),
    ("[^a]+", "aA«b»"),
    ("i+", "«iIİı»"),
    ("k", "«K»"),
    (r"\Ba\B", "a b«a»b"),
    ("(?<![ab])c(?!d)", "ac cd «c»"),
    ("(?<=a(?=b))b", "a«b» b"),
    ("a|", "b«a»"),
    ("a*?b", "«aab»"),
];

#[test]
fn a_regex_marks_what_python_finds() {
    for (regex, expected) in AS_IN_PYTHON {
        for unit in Unit::ALL {
            assert_marks(&Terms { exact_forms: true, ..terms(regex, Mode::Regex) }, unit, expected);
        }
    }
}

#[test]
fn some_of_what_python_refuses_has_its_usual_meaning() {
    for (regex, expected) in [
        (r"\p{Han}+\PL", "a«焦虑1»"),
        (r"[\p{Lu}\x{7126}]+", "«aB焦»虑"),
        (r"(?<x>a)\k<x>\z", "aa «aa»"),
        (r"(?<=a.*)b", "b a «b»"),
        (r"a(?-i)b", "AB «Ab»"),
        (r"a\Kb", "a«b» b"),
        (r"\Ga", "«a»«a» a"),
    ] {
        assert_marks(&terms(regex, Mode::Regex), Unit::Line, expected);
    }
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (regex, problem, near) in [
        ("a(b", RegexProblem::UnclosedGroup, "(b"),
        ("a)b", RegexProblem::UnopenedGroup, ")b"),
        ("x[]", RegexProblem::UnclosedClass, "[]"),
        ("[az-b]", RegexProblem::BadRange, "z-b]"),
        ("a{2,1}", RegexProblem::BadRange, "{2,1}"),
        ("*焦虑*", RegexProblem::NothingToRepeat, "*焦虑*"),
        ("a**", RegexProblem::NothingToRepeat, "*"),
        (r"C:\Users", RegexProblem::BadEscape, r"\Users"),
        ("a\\", RegexProblem::BadEscape, "\\"),
        (r"\p{Hann}", RegexProblem::UnknownProperty, r"\p{Hann}"),
        ("(?z)", RegexProblem::BadGroup, "(?z)"),
        (r"(a)\2", RegexProblem::UnknownGroup, r"\2"),
        (r"\N{COMMA}", RegexProblem::Unsupported, r"\N{COMMA}"),
        (r"(?a)\w", RegexProblem::Unsupported, r"(?a)\w"),
        ("a{99999999999}", RegexProblem::TooLarge, "{99999999999}"),
        ("((?=a){9999}){9999}", RegexProblem::TooLarge, ""),
        (&"(".repeat(101), RegexProblem::TooDeep, "("),
    ] {
        let error = Query::new(&terms(regex, Mode::Regex), Unit::Line).unwrap_err();
        assert_eq!(error, Error::InvalidRegex { problem, near: near.into() });
    }
}
