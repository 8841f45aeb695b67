//! Has Cargo notice files that are added to the sample or removed from it, which `include_dir!` cannot do.

fn main() {
    println!("cargo::rerun-if-changed=sample");
}
