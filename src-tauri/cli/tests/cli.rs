//! The built program, as a shell and as a Model Context Protocol client use it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const DIARY: &str = "memory_bench/data/diary/2026-03-04.md";

/// A home folder, with the workspace in it.
fn workspace() -> TempDir {
    let folder = TempDir::new().unwrap();
    let files = [
        (DIARY, "# 2026-03-04\n好焦虑，还是焦虑\n晚安\n"),
        ("memory_bench/data/diary/2026-04-01.md", "不再焦慮\u{1B}[2J\n"),
        ("memory_bench/data/diary/.env", "焦虑\n"),
        ("main.py", "def hello():\n"),
        ("todo.md", "- [ ] 买菜😀\n"),
        ("chat.json", r#"[{"role": "user", "content": "喝茶吗"}, {"role": "ai", "name": "青禾", "content": "喝茶"}]"#),
    ];
    for (path, text) in files {
        let path = folder.path().join("workspace").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn command(workspace: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_labsearch-cli"));
    command.current_dir(workspace.path().join("workspace")).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    // The user's own settings and cache stay out of it, except on Windows, where no variable moves them.
    command.envs(["HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"].map(|name| (name, workspace.path())));
    command
}

/// The exit status, standard output and standard error.
fn run(workspace: &TempDir, arguments: &str) -> (i32, String, String) {
    let output = command(workspace).args(arguments.split(' ')).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

#[test]
fn the_exit_status_is_greps() {
    let workspace = workspace();
    let status = |arguments| run(&workspace, arguments).0;
    assert_eq!(["search hello", "list .", "count hello"].map(status), [0; 3]);
    assert_eq!(["search goodbye", "count goodbye"].map(status), [1; 2]);
    assert_eq!(["search (", "search ( --json", "list", "count hello --by year", "search"].map(status), [2; 5]);
}

#[test]
fn matches_go_to_standard_output_and_what_is_said_of_them_to_standard_error() {
    let (_, out, err) = run(&workspace(), "search 焦虑 --scope diary --context_lines 1");
    let first = format!("{DIARY}\n1-# 2026-03-04\n2:好焦虑，还是焦虑\n3-晚安\n\n");
    assert_eq!(out, first + "memory_bench/data/diary/2026-04-01.md\n1:不再焦慮\u{FFFD}[2J\n\n");
    assert!(
        err.starts_with("找到 2 条匹配，搜索了 2 个文件\n1 个文件未能完整搜索：memory_bench/data/diary/.env"),
        "{err}"
    );
}

#[test]
fn matches_are_coloured_where_colour_is_wanted() {
    let workspace = workspace();
    let output = command(&workspace).args(["search", "hello"]).env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("def \u{1B}[1m\u{1B}[31mhello\u{1B}[0m():"));
}

#[test]
fn a_zero_from_the_default_pattern_is_explained() {
    let (status, _, err) = run(&workspace(), "search 焦虑");
    assert!(status == 1 && err.contains(r#"用 file_pattern="*"，有 2 条匹配"#), "{err}");
}

#[test]
fn a_count_tells_lines_from_mentions() {
    assert_eq!(run(&workspace(), "count 焦虑 --scope diary --by month").1, "2026-03\t1\t2\n2026-04\t1\t1\n");
}

#[test]
fn an_export_holds_every_match() {
    let (workspace, elsewhere) = (workspace(), TempDir::new().unwrap());
    let target = elsewhere.path().join("matches.csv");
    let output = command(&workspace).args(["search", "焦虑", "--scope", "diary", "--export"]).arg(&target).output();
    assert!(output.unwrap().status.success());
    let text = fs::read_to_string(target).unwrap();
    assert!(text.starts_with('\u{FEFF}') && text.contains("好焦虑，还是焦虑") && text.contains("不再焦慮"), "{text}");
}

struct Client(Child, BufReader<ChildStdout>);

impl Client {
    fn start(workspace: &TempDir) -> Self {
        let mut server = command(workspace).arg("mcp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut client = Self(server, replies);
        let about = json!({ "name": "test", "version": "0" });
        client.ask("initialize", json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": about }));
        client.send(json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }));
        client
    }

    fn send(&mut self, message: impl std::fmt::Display) {
        writeln!(self.0.stdin.as_ref().unwrap(), "{message}").unwrap();
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }));
        self.reply()["result"].take()
    }

    fn reply(&mut self) -> Value {
        let mut line = String::new();
        self.1.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    fn call(&mut self, name: &str, arguments: Value) -> Value {
        self.ask("tools/call", json!({ "name": name, "arguments": arguments }))["structuredContent"].take()
    }
}

impl Drop for Client {
    /// Waiting closes the server's input, at which it ends.
    fn drop(&mut self) {
        self.0.wait().unwrap();
    }
}

#[test]
fn each_tool_gives_what_its_command_prints_as_json() {
    let workspace = workspace();
    let mut client = Client::start(&workspace);
    let calls = [
        ("SEARCH", json!({ "query": "焦虑", "scope": "diary" }), "search 焦虑 --scope diary --json"),
        ("LIST_FILES", json!({ "purpose": "diary", "path": null }), "list --purpose diary --json"),
        ("COUNT", json!({ "query": "焦虑", "scope": "diary" }), "count 焦虑 --scope diary --json"),
        ("RECALL", json!({ "query": "很焦虑", "limit": 1 }), "recall 很焦虑 --limit 1 --json"),
    ];
    let tools = client.ask("tools/list", json!({}));
    for (number, (name, arguments, command)) in calls.into_iter().enumerate() {
        assert_eq!(tools["tools"][number]["name"], name);
        let printed: Value = serde_json::from_str(&run(&workspace, command).1).unwrap();
        assert_eq!((client.call(name, arguments), &printed["error"]), (printed.clone(), &Value::Null));
    }
}

#[test]
fn a_call_sees_a_file_saved_just_before_it() {
    let workspace = workspace();
    let mut client = Client::start(&workspace);
    assert_eq!(client.call("SEARCH", json!({ "query": "hello" }))["total_matches"], 1);
    fs::write(workspace.path().join("workspace/new.py"), "hello\n").unwrap();
    assert_eq!(client.call("SEARCH", json!({ "query": "hello" }))["total_matches"], 2);
}

#[test]
fn a_bad_call_fills_error_and_the_server_goes_on() {
    let workspace = workspace();
    let mut client = Client::start(&workspace);
    let cases = [
        (json!({ "query": "(" }), "正则表达式无效："),
        (json!({ "query": "a", "scope": "nowhere" }), "未知的搜索范围："),
        (json!({ "query": "a", "scope": "saved" }), "搜索目录不存在："),
        (json!({ "query": "a", "speeker": "user" }), "搜索失败：参数无效（没有 speeker 这个参数）"),
        (json!({ "query": 7 }), "搜索失败：参数无效"),
    ];
    for (arguments, opening) in cases {
        let error = client.call("SEARCH", arguments)["error"].take();
        assert!(error.as_str().unwrap().starts_with(opening), "{error}");
    }
}

#[test]
fn recall_waits_for_a_model_if_asked_and_refuses_a_folder_that_is_none() {
    let workspace = workspace();
    let tiny = concat!(env!("CARGO_MANIFEST_DIR"), "/../core/tests/models/tiny");
    let output = command(&workspace).args(["recall", "def hello", "--wait", "--json", "--model", tiny]).output();
    let found: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    assert_eq!((&found["model"], &found["pending"]), (&json!("tiny"), &json!(0)));
    assert_eq!(found["results"][0]["file_path"], "main.py");

    let (status, _, err) = run(&workspace, "recall hello --model memory_bench");
    assert!(status == 2 && err.contains("modules.json"), "{err}");
    assert_eq!(run(&workspace, "recall hello --limit 0").0, 2);
}

#[test]
fn a_query_may_begin_with_a_dash_and_json_in_a_pipe_is_ascii() {
    let workspace = workspace();
    let arguments = ["search", "- [ ]", "--mode", "text", "--file-pattern", "*", "--json"];
    let printed = command(&workspace).args(arguments).output().unwrap().stdout;
    assert!(printed.is_ascii());
    assert_eq!(serde_json::from_slice::<Value>(&printed).unwrap()["results"][0]["line_content"], "- [ ] 买菜😀");
}

#[test]
fn a_mistyped_flag_is_refused_and_not_searched_for() {
    let workspace = workspace();
    fs::write(workspace.path().join("workspace/run.py"), "run --speakr -v -1\n").unwrap();
    let mistyped =
        ["search --speakr", "count -json", "recall --limt", "search --speakr=user", "search run --all-of --json"];
    for arguments in mistyped {
        let (status, _, err) = run(&workspace, arguments);
        assert!(status == 2 && err.contains("unexpected argument '-"), "{arguments}: {err}");
    }
    for arguments in ["search -- --speakr", "search --json -- -v", "search run --all-of=--speakr", "search -1"] {
        assert_eq!(run(&workspace, arguments).0, 0, "{arguments}");
    }
}

#[test]
fn every_example_finds_something_in_the_sample() {
    let home = TempDir::new().unwrap();
    fs::rename(labsearch_core::sample::install(home.path()).unwrap(), home.path().join("workspace")).unwrap();
    let help = run(&home, "--help").1;
    for page in [&help, include_str!("../../../docs/command-line.md"), include_str!("../../../docs/memory.md")] {
        let examples = page.lines().filter_map(|line| line.trim().strip_prefix("labsearch-cli "));
        let examples: Vec<_> = examples.filter(|example| !example.starts_with("mcp")).collect();
        assert!(!examples.is_empty());
        for example in examples {
            assert_eq!(run(&home, &example.replace('"', "")).0, 0, "{example}");
        }
    }
}

/// A command parses only the records that have its query's letters. An empty object has none, but its passage has a name.
#[test]
fn a_command_counts_empty_objects_whose_source_has_none_of_the_letters() {
    let workspace = workspace();
    // Its end is not written yet, so it is read one item at a time.
    fs::write(workspace.path().join("workspace/shelf.json"), "{\"boxes\": [\n  {},\n  {\"a\": 1},\n  {},\n").unwrap();
    for query in ["{}", "boxes:"] {
        let counted = run(&workspace, &format!("count {query} --mode text --file-pattern *.json --by file")).1;
        assert_eq!(counted, "shelf.json\t2\t2\n", "{query}");
    }
}

#[test]
fn a_filter_asks_for_passages_and_a_plain_search_for_lines() {
    let workspace = workspace();
    let printed = |arguments| run(&workspace, &format!("search 喝茶 --file-pattern * --context-lines 1 {arguments}")).1;
    assert!(printed("--offset 0").contains(r#"1:[{"role": "user""#));
    assert_eq!(printed("--speaker 青禾"), "chat.json\n1-喝茶吗\n1:（青禾）喝茶\n\n");
    assert_eq!(printed("--where kind=message"), "chat.json\n1:（user）喝茶吗\n1:（青禾）喝茶\n\n");
}

#[test]
fn each_tool_declares_its_result_and_its_text_has_the_context() {
    let workspace = workspace();
    let mut client = Client::start(&workspace);
    for tool in client.ask("tools/list", json!({}))["tools"].as_array().unwrap() {
        assert!(tool["outputSchema"]["properties"]["error"].is_object(), "{}", tool["name"]);
    }
    let reply =
        client.ask("tools/call", json!({ "name": "SEARCH", "arguments": { "query": "还是", "scope": "diary" } }));
    assert!(reply["content"][0]["text"].as_str().unwrap().contains("2:好焦虑，还是焦虑\n3-晚安"));
}

#[test]
fn a_request_that_cannot_be_read_is_answered() {
    let workspace = workspace();
    let mut client = Client::start(&workspace);
    let half =
        r#"{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"SEARCH","arguments":{"query":"\ud83d"}}}"#;
    for (line, id) in [(half, json!(7)), (r#"{"jsonrpc":"2.0","id":8,"#, Value::Null), (r#"{"id":9}"#, json!(9))] {
        client.send(line);
        let reply = client.reply();
        assert!(reply["id"] == id && reply["error"]["code"].is_i64(), "{reply}");
    }
    assert_eq!(client.call("SEARCH", json!({ "query": "hello" }))["total_matches"], 1);
}

/// As the window does.
#[cfg(target_os = "linux")]
fn make_private(workspace: &TempDir, path: &str) {
    let folder = workspace.path().join(labsearch_core::APP_ID);
    fs::create_dir_all(&folder).unwrap();
    let settings = json!({ "version": 2, "rules": { "private": { "added": [path] } } });
    fs::write(folder.join("settings.json"), settings.to_string()).unwrap();
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_made_private_in_the_window_is_private_to_a_running_server() {
    let workspace = workspace();
    let mut client = Client::start(&workspace);
    assert_eq!(client.call("SEARCH", json!({ "query": "hello" }))["total_matches"], 1);
    make_private(&workspace, "main.py");
    assert_eq!(client.call("SEARCH", json!({ "query": "hello" }))["skipped"][0]["reason"], "private");
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_made_private_leaves_the_cache_of_a_server_that_nobody_calls() {
    let workspace = workspace();
    let caches = workspace.path().join(labsearch_core::APP_ID).join("workspaces");
    let entries = |folder| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_cached = |text: &str| {
        let mut files = entries(caches.clone()).flat_map(entries).flat_map(fs::read);
        files.any(|bytes| String::from_utf8_lossy(&bytes).contains(text))
    };
    let comes_true = |condition: &dyn Fn() -> bool| {
        (0..1200).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            condition()
        })
    };
    let mut client = Client::start(&workspace);
    assert_eq!(client.call("SEARCH", json!({ "query": "hello" }))["total_matches"], 1);
    assert!(comes_true(&|| is_cached("def hello") && is_cached("买菜")));
    make_private(&workspace, "main.py");
    assert!(comes_true(&|| !is_cached("def hello") && is_cached("买菜")));
}
