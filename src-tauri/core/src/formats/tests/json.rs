use serde_json::json;

use super::{read, read_for_test, summaries, summary, texts, values};
use crate::passage::{ContextSource, Detail, Field, Kind};

fn messages(path: &str, text: &str) -> Vec<String> {
    summaries(path, text).into_iter().filter(|line| !line.starts_with("value")).collect()
}

#[test]
fn other_programs_chats_have_speakers_and_dates() {
    let cases: [(_, &[&str]); 6] = [
        (
            json!({"name": "小满", "is_user": false, "send_date": "March 9, 2026 3:15pm", "mes": "茶", "swipes": ["茶", "酒"]}),
            &["message character 小满 2026-03-09 15:15 | 茶", "context 2026-03-09 15:15 | 酒"],
        ),
        (
            json!({"session_1": [{"speaker": "Ann", "dia_id": "D1:1", "text": "茶"}], "session_1_date_time": "1:56 pm on 8 May, 2023"}),
            &["message Ann 2023-05-08 13:56 | 茶"],
        ),
        (
            json!({"阿青": {"history": {"2023-04-27": [{"query": "茶", "response": "酒"}]}}}),
            &["message user 阿青 2023-04-27 | 茶", "message character 2023-04-27 | 酒"],
        ),
        (
            json!([{"haystack_dates": ["2023/05/20 (Sat) 02:21"], "haystack_sessions": [[{"role": "user", "content": "茶"}]]}]),
            &["message user 2023-05-20 02:21 | 茶"],
        ),
        (
            json!({"create_time": 1772596800, "mapping": {"a": {"id": "a", "message": null, "children": ["b"]},
                "b": {"message": {"author": {"role": "user"}, "create_time": null, "content": {"parts": ["茶", "酒"]}}}}}),
            &["message user 2026-03-04 12:00 | 茶\n酒"],
        ),
        (
            json!({"role": "ai", "timestamp": "some day", "avatar": "小满.png", "reasoning_content": "hm", "content": "茶"}),
            &["message character | 茶", "context | hm"],
        ),
    ];
    for (chat, expected) in cases {
        assert_eq!(messages("2020-01-01.json", &format!("{chat:#}")), expected);
    }
}

#[test]
fn only_the_users_text_of_an_envelope_was_said() {
    let envelope = json!({"v": 1, "user_text": "她说\"晚安\"", "memory_context": {"full": "爱吃咖喱", "brief": "咖喱"},
        "vision_upload_summary": {"full": null, "brief": "cat"}});
    let content = format!("__upb_v1:{envelope}");
    let passages = read("a.json", &json!({"role": "user", "name": "我", "content": content}).to_string());
    let expected = ["message user 我 | 她说\"晚安\"", "context | 爱吃咖喱", "context | cat"];
    assert_eq!(passages.iter().map(summary).collect::<Vec<_>>(), expected);
    assert!(matches!(passages[2].detail(), Detail::Context(context) if context.source == ContextSource::Seen));
    let cut = json!({"role": "user", "content": content.split("咖喱").next()}).to_string();
    assert!(
        matches!(&summaries("a.json", &cut)[..], [said, rest] if said.ends_with("晚安\"") && rest.ends_with("爱吃"))
    );
}

#[test]
fn emotion_tags_and_bold_marks_are_not_words() {
    let cases: [(_, _, _, &[&str]); 7] = [
        (" AI ", "[Happy] ||| 你来啦", "你来啦", &["Happy"]),
        ("ai", "[开心] 来啦。[担忧] 没睡好？", "来啦。没睡好？", &["开心", "担忧"]),
        ("ai", "[tts:calm][expression:smile] Hi.[tts:sad] Bye", "Hi. Bye", &["calm", "smile", "sad"]),
        ("ai", "真开心[笑] a[0] [", "真开心[笑] a[0] [", &[]),
        ("user", "[开心] 是什么意思", "[开心] 是什么意思", &[]),
        ("ai", "**心情：**很好，**非常开心**<br>*叹气*", "心情：很好，非常开心\n*叹气*", &[]),
        ("ai", "2**8 和 3**2 `**a**` 138****0000 **", "2**8 和 3**2 `**a**` 138****0000 **", &[]),
    ];
    for (role, content, said, emotions) in cases {
        let passage = read("a.json", &json!({"role": role, "content": content}).to_string()).remove(0);
        assert_eq!((&*passage.shown(), &values(&passage, Field::Emotion)[..]), (said, emotions));
    }
}

#[test]
fn the_labs_records_keep_their_ids_and_fields() {
    let records = [
        json!({"id": "m-1", "payload": {"conv_id": "ch01", "agent_id": "xiaoman", "data": "怕打雷", "hash": "ab",
            "created_at": "2026-02-10T20:00:00-08:00", "owner_type": "User"}, "collection": "global"}),
        json!({"claim_id": "c", "predicate": "LIKES", "subject": {"entity_id": "agent:xiaoman"}, "object": {"entity_id": "work:边城"},
            "status": "active", "rank": 1, "evidence": [{"memory_item_id": "mem:ab", "point_id": "m-1", "conv_id": "ch02", "text": "爱读"}]}),
        json!({"entity_id": "work:边城", "entity_type": "Work", "props": {"title": "边城", "display": "《边城》"}, "aliases": ["边城", "BC"]}),
        json!({"turn_id": 4, "probe_role_name": "我", "probe_query": "怕什么？", "hits_count": 1, "hits_preview": [{"content": "雷", "score": 0.5}]}),
    ];
    let passages = read("export_20260328.jsonl", &records.map(|record| record.to_string()).join("\n"));
    let expected = [
        "memory 2026-02-11 12:00 | 怕打雷",
        "claim 2026-03-28 | xiaoman LIKES 边城\n爱读",
        "entity 2026-03-28 | 《边城》 / 边城 / BC",
        "probe 2026-03-28 | 怕什么？",
        "context 2026-03-28 | 雷",
    ];
    assert_eq!(passages.iter().map(summary).collect::<Vec<_>>(), expected);
    let ids: Vec<_> = passages.iter().filter_map(|passage| passage.record_id()).collect();
    assert_eq!(ids, ["m-1", "c", "work:边城"]);
    let fields = [Field::Companion, Field::Chapter, Field::Owner].map(|field| values(&passages[0], field));
    assert_eq!(fields, [["xiaoman"], ["ch01"], ["User"]]);
    let Detail::Claim(claim) = passages[1].detail() else { panic!("a claim has its detail") };
    assert_eq!((claim.rank, &*claim.evidence[0].hash, &passages[1].text[claim.object.name]), (Some(1), "ab", "边城"));
}

#[test]
fn a_conversation_is_marked_if_it_follows_another_or_has_a_title() {
    let said = json!({"from": "human", "value": "茶"});
    let (untitled, titled) =
        (json!({"conversations": [said, said]}), json!({"conversations": [said], "title": "闲聊"}));
    let opens = |chats: serde_json::Value| -> Vec<_> {
        let messages =
            read("a.json", &chats.to_string()).into_iter().filter(|passage| passage.facts.kind == Kind::Message);
        messages
            .map(|passage| if let Detail::Message(message) = passage.detail() { message.opens } else { None })
            .collect()
    };
    assert_eq!(opens(json!([untitled, titled])), [None, None, Some("闲聊".into())]);
    assert_eq!(opens(json!([titled, untitled])), [Some("闲聊".into()), Some(String::new()), None]);
}

#[test]
fn every_other_value_and_key_can_be_found() {
    let text = r#"{"title": "茶馆", "acts": ["一", 2,], "青禾": {"age": NaN, "pets": [], "path": "C:\Users \ud83d\ude00\ud83d"},}"#;
    let expected =
        ["title: 茶馆", "acts: 一", "acts: 2", "青禾: ", "age: NaN", "pets: []", "path: C:\\Users 😀\u{FFFD}"];
    assert_eq!(texts("a.json", text), expected);
}

#[test]
fn a_value_has_the_time_of_its_object_or_its_key() {
    let text = r#"{"2026-03-04": "茶", "1772596800": {"level": "info", "timestamp": "2026-03-05T10:00"}, "time": 3.5}"#;
    let read = summaries("2026-01-01.json", text);
    assert_eq!(
        read[..3],
        [
            "value 2026-03-04 | 2026-03-04: 茶",
            "value 2026-01-01 | 1772596800: ",
            "value 2026-03-05 10:00 | level: info"
        ]
    );
}

#[test]
fn a_broken_record_is_text_and_harms_no_other() {
    let [one, three] = ["一", "三"].map(|said| format!(r#"{{"role": "user", "content": "{said}"}}"#));
    let half = r#"{"role": "user", "content": "\u4e8c"#;
    for text in [
        format!("{one}\n{half}\n{three}\n"),
        format!("{one}\n{half}{three}"),
        format!("[{one}, {half}}}, {three}]"),
        format!("{{\"messages\": [\n  {one},\n  {half}\n  }},\n  {three}\n]}}"),
        format!("\u{feff}{one}\u{feff}{half}\n\u{feff}{three}"),
    ] {
        let read = summaries("a.jsonl", &text);
        assert_eq!([&read[0], &read[2]], ["message user | 一", "message user | 三"], "{text}");
        assert!(read.len() == 3 && read[1].starts_with("text | {\"role\": \"user\", \"content\": \"二"), "{read:?}");
    }
    let pretty =
        format!("{:#}", json!([{"role": "user", "content": "一"}, {"role": "ai", "content": "二", "timestamp": 1}]));
    let expected = ["message user | 一", "text | \"role\": \"ai\",", "text | \"content\": \"二\",", "text | \"time"];
    assert_eq!(summaries("a.json", pretty.split("stamp").next().unwrap()), expected);
}

#[test]
fn a_chat_that_was_cut_off_dates_no_later_one() {
    let said = r#"{"role":"user","content":"茶"}"#;
    for end in ["", ",", ",{\"ro"] {
        let text = format!("{{\"date\":\"2026-03-04\",\"messages\":[{said}{end}\n{{\"messages\":[{said}]}}\n{said}\n");
        let read: Vec<_> = summaries("a.jsonl", &text).into_iter().filter(|line| line.starts_with("message")).collect();
        assert_eq!(read, ["message user 2026-03-04 | 茶", "message user | 茶", "message user | 茶"], "{text}");
    }
}

#[test]
fn a_log_is_text_with_records_among_it() {
    let log = "[12:00] started {a}\n  [1, 2]\n\"ok\"\n{\"role\":\"user\",\"content\":\"\\u7126\"}\nINFO {\"role\":\"ai\",\"content\":\"好\"} sent\n}\n";
    let expected = ["[12:00] started {a}", "  [1, 2]", "\"ok\"", "焦", "INFO ", "好", "sent", "}"];
    assert_eq!(texts("a.log", log), expected);
    assert_eq!(read("a.log", log).iter().map(|passage| passage.line).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 5, 5, 6]);
}

#[test]
fn deep_and_large_values_are_opened() {
    let said = r#"{"role":"user","content":"茶"}"#;
    let deep = format!("{}{said}{}\n{said}", "{\"a\":[".repeat(3000), "]}".repeat(3000));
    assert_eq!(messages("a.json", &deep), ["message user | 茶"; 2]);
    let roles = format!("{}{said}{}", "{\"role\":\"user\",\"a\":".repeat(45), "}".repeat(45));
    assert_eq!(messages("a.json", &roles), ["message user | 茶"]);
    let large = format!("{{\"date\":\"2026-03-04\",\"messages\":[{}]}}{said}", [said].repeat(40_000).join(","));
    let passages = read_for_test("a.json", large, 4096).unwrap();
    assert_eq!(
        [summary(&passages[40_000]), summary(&passages[40_001])],
        ["message user 2026-03-04 | 茶", "message user | 茶"]
    );
}

#[test]
fn words_that_were_escaped_twice_are_words() {
    let call = json!({"role": "ai", "content": "好", "tool_calls": [{"arguments": r#"{"q": "\u8336"}"#}]});
    assert_eq!(texts("a.json", &call.to_string()), ["好", r#"{"q": "茶"}"#]);
    let cut = json!({"role": "user", "content": r#"__upb_v1:{"user_text":"\u8336"#});
    assert!(texts("a.json", &cut.to_string())[0].ends_with('茶'));
}
