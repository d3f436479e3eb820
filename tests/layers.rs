//! The crates that hold the world depend one way, and so do the modules in each.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use regex::Regex;

fn text_under(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| text_under(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

/// For each file or folder at the top of a crate, the others that it names.
fn imports(name: &str) -> BTreeMap<String, BTreeSet<String>> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src");
    let mut texts = BTreeMap::<String, String>::new();
    for path in fs::read_dir(source).unwrap().map(|entry| entry.unwrap().path()) {
        let module = path.file_stem().unwrap().to_str().unwrap().to_owned();
        *texts.entry(module).or_default() += &text_under(&path);
    }
    let root = texts.remove("lib").unwrap();
    let paths = Regex::new(r"use crate::\{[^;]*;|[^(]crate::\w+").unwrap();
    let first_names = Regex::new(r"(?:crate::\{?|,)\s*(\w+)").unwrap();
    let inner = Regex::new(r"(\w::)\{[^{}]*\}").unwrap();
    // A name that the root exports stands for the module that it comes from.
    let module_of = |name: &str| {
        let export = Regex::new(&format!(r"pub use (?:crate::)?(\w+)::[^;]*\b{name}\b")).unwrap();
        let exporter = export.captures(&root).map(|found| found[1].to_owned());
        texts.contains_key(name).then(|| name.to_owned()).or(exporter)
    };
    let named_by = |own: &String, text: &String| {
        let mut found = BTreeSet::new();
        for path in paths.find_iter(text) {
            let (start, rest) = path.as_str().split_once("crate::").unwrap();
            let flat = format!(
                "{start}crate::{}",
                inner.replace_all(&inner.replace_all(rest, "$1"), "$1")
            );
            found.extend(first_names.captures_iter(&flat).filter_map(|it| module_of(&it[1])));
        }
        found.remove(own);
        (own.clone(), found)
    };
    texts.iter().map(|(own, text)| named_by(own, text)).collect()
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    for name in ["assets", "world", "views", "scene"] {
        let mut left = imports(name);
        assert!(left.values().any(|imports| !imports.is_empty()), "{name}");
        while let Some(leaf) =
            left.keys().find(|it| left[*it].iter().all(|it| !left.contains_key(it)))
        {
            left.remove(&leaf.clone());
        }
        assert!(left.is_empty(), "in or above a circle in {name}: {left:#?}");
    }
}
