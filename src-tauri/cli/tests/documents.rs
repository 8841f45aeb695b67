//! Documents through the built program, which parses them in other processes.

use std::io::Write;
use std::process::Command;

use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

#[test]
fn a_document_that_overflows_the_stack_costs_only_itself() {
    let (folder, cache) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    for (name, depth) in [("a.docx", 1), ("b.docx", 1_000_000), ("c.docx", 1)] {
        let mut archive = ZipWriter::new(std::fs::File::create(folder.path().join(name)).unwrap());
        let main = r#"<all><Relationship Id="1" Type="types/officeDocument" Target="word/document.xml"/></all>"#;
        let body = format!("{}<p><r><t>喝茶</t></r></p>{}", "<sdt>".repeat(depth), "</sdt>".repeat(depth));
        for (part, text) in [("_rels/.rels", main), ("word/document.xml", &body)] {
            archive.start_file(part, SimpleFileOptions::default()).unwrap();
            archive.write_all(text.as_bytes()).unwrap();
        }
        archive.finish().unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_labsearch-cli"));
    command.current_dir(folder.path()).envs(["XDG_CACHE_HOME", "LOCALAPPDATA"].map(|name| (name, cache.path())));
    let output = command.args(["search", "茶", "--unit", "passage", "--file-pattern", "*", "--json"]).output().unwrap();
    let found: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (&found["total_matches"], &found["skipped"]),
        (&json!(2), &json!([{ "path": "b.docx", "reason": "damaged" }]))
    );
}
