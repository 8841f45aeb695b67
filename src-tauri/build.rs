//! Builds the page that the app embeds, so that `cargo build` and `cargo install` need no step before them.

use std::path::Path;
use std::process::Command;

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// On Windows npm is a batch file, which `Command` finds only by its full name.
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const INSTALLED: &str = "node_modules/.package-lock.json";
const VITE: &str = "node_modules/vite/bin/vite.js";

fn main() -> Outcome {
    watch_sources()?;
    let written = |path| Path::new(path).metadata().and_then(|file| file.modified()).ok();
    if !Path::new(VITE).exists() || written(INSTALLED) < written("package-lock.json") {
        run(NPM, &["install", "--no-save", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"])?;
    }
    run("node", &[VITE, "build", "--logLevel", "warn"])?;

    let attributes = tauri_build::Attributes::new().capabilities_path_pattern("./src-tauri/capabilities/**/*");
    Ok(tauri_build::try_build(attributes)?)
}

fn watch_sources() -> Outcome {
    for path in ["src-tauri/capabilities", "package-lock.json", "vite.config.ts", "scripts/icons.ts", "ui/index.html"] {
        println!("cargo::rerun-if-changed={path}");
    }
    // Every `cargo test` rewrites the generated types, and none of them reaches the built page.
    for entry in std::fs::read_dir("ui/src")? {
        let entry = entry?;
        if entry.file_name() != "types" {
            println!("cargo::rerun-if-changed={}", entry.path().display());
        }
    }
    Ok(())
}

fn run(program: &str, arguments: &[&str]) -> Outcome {
    // Cargo reads a build script's standard output as instructions, so the tool's goes to standard error.
    let status = Command::new(program)
        .args(arguments)
        .env("NODE_ENV", "production")
        .stdout(std::io::stderr())
        .status()
        .map_err(|error| format!("the window's page is built with Node.js 26.12.1 or later ({program}: {error})"))?;
    if status.success() { Ok(()) } else { Err(format!("`{program} {}` failed", arguments.join(" ")).into()) }
}
