//! Gives the cache its edition: a hash of all the code that decides what a segment holds, so that nobody has to
//! remember to raise a version. Also has Cargo notice new files of the sample, which `include_dir!` cannot do.

use std::hash::{DefaultHasher, Hasher};

use walkdir::WalkDir;

const SHAPING: [&str; 6] = ["src/formats", "src/index", "src/passage", "src/skip.rs", "src/text", "src/workspace"];

fn main() -> std::io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for place in SHAPING {
        println!("cargo::rerun-if-changed={place}");
        for entry in WalkDir::new(place).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                hasher.write(&std::fs::read(entry.path())?);
            }
        }
    }
    println!("cargo::rustc-env=SOURCE_HASH={}-{:x}", env!("CARGO_PKG_VERSION"), hasher.finish());
    println!("cargo::rerun-if-changed=sample");
    Ok(())
}
