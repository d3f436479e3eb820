//! One file, outlined.

use std::{path::Path, sync::Arc};

use framewright_analysis::kind_by_keys;
use framewright_source::{Folder, SourceFile, has_extension};

use crate::{
    symbol::Kind,
    toml::{
        sense::Sense,
        words::{Word, words},
    },
    wgsl::outline::{Outline, Words},
};

pub struct Source {
    file: Arc<SourceFile>,
    /// `None` for TOML that is none of ours, or has no keys yet.
    pub language: Option<Folder>,
    words: Vec<(Word, Sense)>,
    pub outline: Outline,
}

impl Source {
    pub fn read(file: Arc<SourceFile>) -> Self {
        if has_extension(&file.path, "wgsl") {
            let (language, outline) = (Some(Folder::Shaders), Outline::of(&file.text));
            return Self { file, language, words: Vec::new(), outline };
        }
        let words = words(&file.text);
        // Other tools have an `[output]` table, or `include` patterns.
        let has = |key: &str| {
            let mut under = words.iter().filter(|it| it.keys == [key]);
            let is_foreign = match key {
                "output" => under.any(|it| it.is_key),
                "include" => under.any(|it| it.text.contains('*')),
                _ => false,
            };
            !is_foreign && words.iter().any(|it| it.is_key && it.keys.is_empty() && it.text == key)
        };
        let by_folder = file.path.iter().rev().find_map(|it| match it.to_str()? {
            "pipelines" => Some(Folder::Pipelines),
            "scenes" => Some(Folder::Scenes),
            _ => None,
        });
        let language = kind_by_keys(&file.path, has).or(by_folder);
        let sense = |word: Word| (Sense::of(&word, language.unwrap_or(Folder::Pipelines)), word);
        let words = words.into_iter().map(sense).map(|(sense, word)| (word, sense)).collect();
        Self { file, language, words, outline: Outline::default() }
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }

    pub fn text(&self) -> &str {
        &self.file.text
    }

    pub fn tokens(&self) -> Words<'_> {
        Words { text: self.text(), tokens: &self.outline.tokens }
    }

    pub fn words(&self) -> impl DoubleEndedIterator<Item = (&Word, &Sense)> {
        self.words.iter().map(|(word, sense)| (word, sense))
    }

    pub fn declarations<'a>(&'a self, kind: &'a Kind) -> impl Iterator<Item = &'a Word> {
        let declares = move |sense: &Sense| matches!(sense, Sense::Declares(own) if own == kind);
        self.words().filter(move |(_, sense)| declares(sense)).map(|(word, _)| word)
    }
}
