use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const KEY: &str = "k3y-f0r-t3sts";

/// `§` stands for a key, which is all that may change.
fn assert_masks(name: &str, texts: &[&str]) {
    for text in texts {
        let written = text.replace('§', KEY);
        assert_eq!(masked(name, &written).unwrap_or(written), text.replace('§', MASK), "{name}");
    }
}

#[test]
fn keys_in_toml_are_masked_however_they_are_written() {
    assert_masks(
        "a.toml",
        &[
            "name = \"小满\"\n[plugins.web]\njina_api_key = \"§\"\nmax_tokens = 4096\n",
            "'API-KEY'='§' # 旧的 §\nb = 1",
            "# api_key = \"§\"\n#token=§\nname = \"a\" # password = \"§\"",
            "secret = \"\"\"\n  §\n\n§\"\"\"\nname = \"a\"",
            "llm = { model = \"a\", apiKey = \"§\", max_tokens = 9 }",
            "api_keys = [\n  \"§\",\n  # '§',\n]\nname = \"a\"",
            "[api_keys]\njina = \"§\"\n[voice]\nname = \"gpt-4o-mini\"",
            "llm.api_key2 = \"§\"\nsecrets.jina = \"§\"\n\"接口密钥\" = \"§\"\nkey_for_jina = \"§\"",
            "url = \"https://a.example/v1?key=§&b=1\"\ndb = \"neo4j://me:§@host\"\nargs = [\"--api-key\", \"§\"]",
            "api_key = \"§\nname = \"a\"",
        ],
    );
}

#[test]
fn keys_in_yaml_and_ini_are_masked_however_they_are_written() {
    assert_masks(
        "a.YML",
        &[
            "name: 小满\npassword: § # 口令\nage: 3\n",
            "a:\n  - accessToken: '§'\n    name: b\n  - name: c",
            "private_key: |\n  §\n\n  §\nname: a",
            "api_keys:\n- §\n# - §\n- \"§\"\nname: a",
            "auth:\n  user: me\n  pass: §",
            "- name: Authorization\n  value: Basic §",
            "\u{FFFD}\u{FFFD}Կ: §\n\u{FFFD}: 3",
            "secrets:\n  jina: §\n  more:\n    - §\n  on: true\nname: a",
            "# token: >-\n#   §\n# name: a\nb: {user: me, pwd: §}",
            "token:\n  §\n# password: §\nenvironment:\n  - OPENAI_API_KEY=§\n  - \"A_TOKEN=§\"",
        ],
    );
    assert_masks(
        "a.ini",
        &["[a]\nAPI Key = §\n; passwd: §\n  name = a\nmax_tokens = 4096 ; most\nsecret =\n  §\nb = c"],
    );
    assert_eq!(masked("a.cfg", "password = [a #b\nc = d").unwrap(), format!("password = {MASK}\nc = d"));
}

#[test]
fn a_space_may_be_all_that_parts_a_key_from_its_name() {
    for name in ["a.properties", "a.conf"] {
        assert_masks(
            name,
            &[
                "name 小满\ndb.password §\n  api.key\t§\nmax.tokens 4096\nuse.token true",
                "# Password for the database\n# password §\n! token §\npassword = §\ntoken\n",
            ],
        );
        assert_eq!(masked(name, "secret YWJj==\nb 1").unwrap(), format!("secret {MASK}\nb 1"));
    }
    assert_masks("a.ini", &["token limit = 4096\nsecret key = §\nsecret key =\n  §\nb = c"]);
    for first in ["password a=b", "password=a"] {
        let masked = masked("a.properties", &format!("{first}\\\n{KEY}\nb 1")).unwrap();
        assert_eq!(masked, format!("{}{MASK}\n{MASK}\nb 1", &first[.."password ".len()]));
    }
}

#[test]
fn masked_json_is_still_json() {
    assert_masks(
        "a.json",
        &[
            r#"{"name":"小满","apiKey":"§","maxTokens":4096,"keys":{"jina":["§"]},"note":"a, key:","b":"c"}"#,
            "{\n  \"token\":\n    \"§\",\n  \"headers\": {\"X\": \"Bearer §\"}\n}",
            r#"{"role": "小满", "from": "a", "value": 3, "token": "§"}"#,
            r#"{"system": {"role": "a", "content": "b"}, "key": "§"}"#,
            r#"{"inner": "{\"api_key\": \"§\"}"}"#,
            r#"{"api_key": "§", "examples": [{"role": "user", "content": "password: abc12345", "key": "a"}]}"#,
            r#"{"\u5bc6\u94a5": "§", "\u540d\u5b57": "gpt-4o-mini"}"#,
            r#"{"a": {"speaker": "b", "text": "见 a://me:abc@c"}, "d": "a://me:§@c", "Authorization": "§"}"#,
            r#"[{"id": "1", "payload": {"data": "WiFi password: abc12345"}}]"#,
            r#"[{"query": "\u5bc6\u7801: abc12345", "response": "password=abc12345"}]"#,
            r#"[{"from": "小满", "value": "password: abc12345"}]"#,
        ],
    );
    let masked = masked("a.json", r#"{"password": 123456, "secret": "a\"b"}"#).unwrap();
    assert_eq!(masked, format!(r#"{{"password": "{MASK}", "secret": "{MASK}"}}"#));
}

#[test]
fn what_is_no_key_stays() {
    assert_masks(
        "a.toml",
        &[
            "max_tokens = 4096\nmax_token = 4_096\ntoken_limit = 8192\ntokenizer = \"cl100k_base\"\nuse_token = true",
            "api_key = \"\"\napi_key_env = \"JINA_API_KEY\"\nkeywords = [\"茶\"]\nhotkey = \"F2\"\nmonkey = \"a\"",
            "key_traits = [\"温柔\", \"shy\"]\nprompt = \"Here is the secret: be kind\"\n[auth]\nuser = \"me\"",
        ],
    );
}

#[test]
fn backups_are_settings_and_code_is_not() {
    for name in ["a.toml.bak", "a.toml~", "a.yaml - 副本", "a.ini.2026-03-04", "a.toml_old", ".env.example", "a.json5"]
    {
        assert!(syntax_of(name).is_some(), "{name}");
    }
    for name in ["a.py", "vite.config.ts", "toml", "a.json.md", "a.jsonl", "a.txt"] {
        assert_eq!(syntax_of(name), None, "{name}");
    }
}

#[test]
fn json_is_told_from_messages_and_records_by_its_head() {
    for head in [r#"[{"role": "user", "content": "a", "token": "b"}"#, r#"[{"conv_id": "ch01"}"#] {
        assert!(!json_may_hold_keys(1000, head.as_bytes()), "{head}");
    }
    for head in [r#"{"role": "admin"}"#, r#"[{"name": "a"}"#, r#"{"b": [{"role": "c", "content": "#] {
        assert!(json_may_hold_keys(1000, head.as_bytes()), "{head}");
    }
}

#[test]
fn a_key_in_utf_16_is_masked() {
    let text = format!("\u{FEFF}{{\"name\": \"小满\",\r\n\"api_key\": \"{KEY}\"}}");
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let passages = crate::formats::read_for_test("a.json", bytes, 8).unwrap();
    let read: String = passages.iter().map(|passage| &*passage.text).collect();
    assert!(read.contains("小满") && read.contains(MASK) && !read.contains(KEY), "{read}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]
    #[test]
    fn every_line_keeps_its_number(text in "(key|tokens|密码|[ \n\n\"'\\\\:=：#,|a\u{3000}-]|\\[|\\]|\\{|\\}|\"\"\"){0,40}") {
        for name in ["a.toml", "a.yaml", "a.ini", "a.properties", "a.json"] {
            let lines = |text: &str| text.matches('\n').count();
            prop_assert!(masked(name, &text).is_none_or(|masked| lines(&masked) == lines(&text)));
        }
    }
}
