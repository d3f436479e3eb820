//! Rebuilds the package when a built-in file changes or is added.

fn main() {
    for folder in ["pipelines", "shaders", "scenes"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
