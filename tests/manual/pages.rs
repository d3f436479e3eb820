//! As much of Markdown as the manual uses.

use std::{
    fs,
    path::{Path, PathBuf},
};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

/// The files in a folder of the repository, at any depth.
pub fn files_under(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let paths = fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        paths.flat_map(|path| if path.is_dir() { files_under(path) } else { vec![path] }).collect();
    files.sort();
    files
}

pub struct Page {
    pub path: PathBuf,
    /// All but the blocks of code.
    pub prose: String,
    pub blocks: Vec<Block>,
}

pub struct Block {
    /// `sh` for an indented one.
    pub language: String,
    pub text: String,
    /// `FILE:LINE`.
    pub place: String,
}

impl Page {
    pub fn all() -> Vec<Self> {
        let files = files_under("docs").into_iter().chain(files_under("bench"));
        let pages = files.filter(|path| path.extension() == Some("md".as_ref()));
        pages
            .chain(["README.md", "CONTRIBUTING.md", "CHANGELOG.md"].map(PathBuf::from))
            .map(Self::read)
            .collect()
    }

    pub fn read(path: impl AsRef<Path>) -> Self {
        let path = root().join(path);
        let text = fs::read_to_string(&path).unwrap();
        let mut page = Self { path, prose: String::new(), blocks: Vec::new() };
        let mut lines = text.lines().zip(1..);
        while let Some((line, number)) = lines.next() {
            let place = format!("{}:{number}", page.name());
            if let Some(language) = line.trim_start().strip_prefix("```") {
                let inside = lines.by_ref().take_while(|(line, _)| line.trim() != "```");
                let text = inside.map(|(line, _)| format!("{line}\n")).collect();
                page.blocks.push(Block { language: language.into(), text, place });
            } else if line.starts_with("    framewright ") {
                page.blocks.push(Block { language: "sh".into(), text: line.into(), place });
            } else {
                page.prose.extend([line, "\n"]);
            }
        }
        page
    }

    pub fn name(&self) -> String {
        self.path.strip_prefix(root()).unwrap().display().to_string()
    }
}

impl Block {
    /// The file that a comment on its first line names, and whether it goes at that file's end.
    pub fn file(&self) -> Option<(&str, bool)> {
        let first = self.text.lines().next()?;
        let comment = first.strip_prefix("# ").or(first.strip_prefix("// "))?;
        let name = comment.trim_end_matches(", at the end");
        let is_file = !name.contains(' ') && name.ends_with(&format!(".{}", self.language));
        is_file.then_some((name, name != comment))
    }

    /// The arguments of each `framewright` command in it, up to any pipe, redirection or comment.
    pub fn commands(&self) -> Vec<Vec<String>> {
        let text = self.text.replace("\\\n", " ");
        let lines = text.lines().filter(|_| self.language == "sh");
        let lines = lines.filter_map(|line| line.trim().strip_prefix("framewright "));
        let words = |line: &str| {
            let own = line.split_whitespace().take_while(|word| !["|", ">", "#"].contains(word));
            own.map(|word| word.replace(['\'', '"'], "")).collect()
        };
        lines.map(words).collect()
    }
}
