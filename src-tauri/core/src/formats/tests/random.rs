//! Random conversations in every shape and layout, and random damage.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::{read, read_for_test};
use crate::passage::{Kind, Passage, Speaker};

const WORDS: &[&str] =
    &["茶", "焦虑", "😀", "a", " b", "\"", "\\", "\n", "\t", "/", ",", "}", "{\"role\":", "：", "\u{200B}"];
const NOON: i64 = 1_772_596_800;

#[derive(Clone, Debug)]
struct Turn {
    is_user: bool,
    text: String,
    /// After noon on 4 March 2026, in China.
    minutes: i64,
}

fn turn() -> impl Strategy<Value = Turn> {
    (any::<bool>(), prop::collection::vec(select(WORDS), 0..6), 0..2000i64).prop_map(|(is_user, words, minutes)| Turn {
        is_user,
        text: format!("说{}。", words.concat()),
        minutes,
    })
}

const SHAPES: usize = 8;

fn message(turn: &Turn, shape: usize) -> Value {
    let (text, seconds) = (&turn.text, NOON + turn.minutes * 60);
    let time = jiff::Timestamp::from_second(seconds).unwrap();
    let local = jiff::tz::offset(8).to_datetime(time);
    let either = |user, character| if turn.is_user { user } else { character };
    let role = either("user", "assistant");
    let wrapped = [format!("__upb_v1:{}", json!({"v": 1, "user_text": text})), format!("[Happy] ||| {text}")];
    match shape {
        0 => json!({"role": role, "content": text, "timestamp": time}),
        1 => json!({"content": wrapped[usize::from(!turn.is_user)], "timestamp": local, "role": either("human", "ai")}),
        2 => {
            json!({"role_type": role, "content": [{"type": "text", "text": text}], "created_at": seconds * 1000, "meta": {}})
        }
        3 => {
            json!({"from": either("human", "gpt"), "value": text, "timestamp": local.strftime("%Y年%-m月%-d日 %R").to_string()})
        }
        4 => {
            json!({"is_user": turn.is_user, "mes": text, "send_date": local.strftime("%B %-d, %Y %-I:%M%P").to_string()})
        }
        5 => json!({"author": {"role": role}, "content": {"parts": [text]}, "create_time": seconds as f64 + 0.5}),
        6 => json!({"speaker": either("user", "model"), "text": text, "timestamp": seconds}),
        _ => json!({"timestamp": time, "message": {"role": role, "content": text}}),
    }
}

const LAYOUTS: usize = 8;

fn file(messages: &[Value], layout: usize) -> (&'static str, String) {
    let each = |write: fn(&Value) -> String| messages.iter().map(write).collect::<String>();
    let chats: Vec<_> = messages.chunks(2).map(|chat| json!({"id": 1, "messages": chat})).collect();
    match layout {
        0 => ("a.json", format!("{:#}", json!(messages))),
        1 => ("a.json", json!(messages).to_string()),
        2 => ("a.json", format!("{:#}", json!({"data": {"chats": chats}})).replace("  ", "")),
        3 => ("a.json", json!(chats).to_string()),
        4 => ("a.jsonl", each(|message| format!("{message}\n"))),
        5 => ("a.jsonl", each(|message| format!("{message:#}\n\n"))),
        6 => ("a.json", each(Value::to_string)),
        _ => ("a.log", each(|message| format!("[INFO] saved\n{message}\n"))),
    }
}

fn escaped(text: &str) -> String {
    let escape = |unit: u16| if unit < 0x80 { char::from(unit as u8).to_string() } else { format!("\\u{unit:04x}") };
    text.encode_utf16().map(escape).collect()
}

const PIECES: &[&str] = &[
    "{",
    "}",
    "[",
    "]",
    "\"",
    ":",
    ",",
    "\n",
    "\n",
    "\n\n",
    "\r",
    " ",
    "    ",
    "\t",
    "\\",
    "\\u",
    "1",
    "1. ",
    "- ",
    "> ",
    "# ",
    "*",
    "**",
    "_",
    "~~",
    "`",
    "```",
    "|",
    "|-|\n",
    "<br>",
    "<a\n",
    ">",
    "](x)",
    "![",
    "[[",
    "]]",
    "[^a]",
    "[a]: ",
    "&amp;",
    "---",
    "[x] ",
    "(",
    ")",
    "\u{200B}",
    "é",
    ";",
    "{\"a\":",
    "{\"role\":\"ai\",\"content\":\"",
    "\"}",
    "\",\"",
    "\":\"",
    "[tts:",
    "@scene:",
    "[S]",
    "sender,text\n",
    "\u{1}",
    "字",
    "字",
    "字",
    "字",
    "字",
    "字",
];

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_conversation_reads_the_same_in_every_shape_and_layout(
        turns in prop::collection::vec(turn(), 1..6),
        (shape, layout) in (0..SHAPES, 0..LAYOUTS),
        (is_escaped, is_from_windows) in any::<(bool, bool)>(),
        least_read in 1..300usize,
    ) {
        let (path, text) = file(&turns.iter().map(|turn| message(turn, shape)).collect::<Vec<_>>(), layout);
        let lines: Vec<usize> = (1..).zip(text.lines()).flat_map(|(number, line)| line.matches('说').map(move |_| number)).collect();
        let text = if is_escaped { escaped(&text) } else { text };
        let text = if is_from_windows { format!("\u{feff}{}", text.replace('\n', "\r\n")) } else { text };
        let mut passages = read_for_test(path, &text, least_read).unwrap();
        passages.retain(|passage| !matches!(passage.facts.kind, Kind::Value | Kind::Text));
        prop_assert_eq!(passages.len(), turns.len(), "{}", text);
        for ((passage, turn), line) in passages.iter().zip(&turns).zip(lines) {
            let time = jiff::civil::date(2026, 3, 4).at(12, 0, 0, 0) + jiff::SignedDuration::from_mins(turn.minutes);
            let speaker = if turn.is_user { Speaker::User } else { Speaker::Character };
            let read = (&*passage.shown(), passage.facts.speaker, passage.time(), passage.line);
            prop_assert_eq!(read, (&*turn.text, Some(speaker), Some(time), line));
        }
    }

    #[test]
    fn damage_loses_no_words(
        turns in prop::collection::vec(turn(), 1..5),
        (shape, layout) in (0..SHAPES, 0..LAYOUTS),
        (place, length, piece) in (any::<prop::sample::Index>(), 0..40usize, select(&["", "\n", "\"", "}", "]", "{", "x"][..])),
    ) {
        let (path, mut text) = file(&turns.iter().map(|turn| message(turn, shape)).collect::<Vec<_>>(), layout);
        let start = text.floor_char_boundary(place.index(text.len()));
        text.replace_range(start..text.floor_char_boundary(start + length), piece);
        // Words that have slipped into a role are a name.
        let kept = |passage: &Passage| format!("{}{:?}", passage.text, passage.facts.name()).matches('说').count();
        let found: usize = read(path, &text).iter().map(kept).sum();
        prop_assert_eq!(found, text.matches('说').count(), "{}", text);
    }

    #[test]
    fn any_text_keeps_its_words_in_order_of_lines(pieces in prop::collection::vec(select(PIECES), 0..30)) {
        // Each Han character differs from the others.
        let mut han = ('\u{4E00}'..).map(String::from);
        let text: String = pieces.iter().map(|&piece| if piece == "字" { han.next().unwrap() } else { piece.into() }).collect();
        for path in ["a.json", "a.log", "a.md", "a.csv"] {
            let passages = read(path, &text);
            prop_assert!(passages.is_sorted_by_key(|passage| passage.line), "{}: {:?}", path, text);
            // A link's target and a message's sender or emotion are kept beside the text.
            let kept: String = passages.iter().map(|passage| format!("{}{:?}{:?}", passage.text, passage.facts, passage.detail())).collect();
            let lost: String = text.chars().filter(|&character| character >= '\u{4E00}' && !kept.contains(character)).collect();
            prop_assert_eq!(lost, "", "{}: {:?}", path, text);
        }
    }
}
