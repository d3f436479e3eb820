//! What could be typed at the cursor.

mod toml;
mod wgsl;

use std::{collections::HashSet, ops::Range, path::Path, sync::Arc};

use framewright_source::{Folder, SourceFile};
use lsp_types::{CompletionItem, CompletionItemKind, CompletionTextEdit, Documentation, TextEdit};

use crate::{
    places::range_of,
    project::Project,
    source::Source,
    symbol::{Kind, Symbol},
    toml::expression::is_word_part,
};

/// Stands at the cursor, so that there is a word there even if nothing is typed yet.
const CURSOR: &str = "cursor_ǂ";

struct Offer {
    label: String,
    kind: CompletionItemKind,
    help: Option<String>,
}

impl Offer {
    fn new(label: impl Into<String>, kind: CompletionItemKind) -> Self {
        Self { label: label.into(), kind, help: None }
    }

    fn helped(self, help: Option<&str>) -> Self {
        Self { help: help.map(str::to_owned), ..self }
    }

    fn of(symbol: Symbol) -> Self {
        let kind = match symbol.kind {
            Kind::Pass => CompletionItemKind::FUNCTION,
            Kind::Option | Kind::Def => CompletionItemKind::CONSTANT,
            Kind::Param | Kind::Member(_) => CompletionItemKind::FIELD,
            _ => CompletionItemKind::VARIABLE,
        };
        Self::new(symbol.name, kind)
    }
}

struct Offers {
    all: Vec<Offer>,
    /// The letters that belong to what is being typed, besides those of a word.
    also: &'static str,
    needs_quotes: bool,
}

impl From<Vec<Offer>> for Offers {
    fn from(all: Vec<Offer>) -> Self {
        Self { all, also: "", needs_quotes: false }
    }
}

pub fn complete(project: &Project<'_>, source: &Source, offset: usize) -> Vec<CompletionItem> {
    let (before, after) = source.text().split_at(offset);
    let marked =
        Arc::new(Source::read(SourceFile::new(source.path(), [before, CURSOR, after].concat())));
    let offers = match source.language {
        Some(Folder::Shaders) => wgsl::offers(project, &marked, offset),
        _ => toml::offers(project, &marked, offset),
    };
    let Some(Offers { all, also, needs_quotes }) = offers else { return Vec::new() };
    let typed: Range<usize> =
        before.trim_end_matches(|it| is_word_part(it) || also.contains(it)).len()..offset;
    let (range, mut seen) = (range_of(source.text(), typed), HashSet::new());
    let item = |Offer { label, kind, help }| {
        let is_quoted = needs_quotes && kind != CompletionItemKind::KEYWORD;
        let new_text = if is_quoted { format!("\"{label}\"") } else { label.clone() };
        CompletionItem {
            label,
            kind: Some(kind),
            documentation: help.map(Documentation::String),
            text_edit: Some(CompletionTextEdit::Edit(TextEdit { range, new_text })),
            ..Default::default()
        }
    };
    all.into_iter()
        .filter(|it| !it.label.contains(CURSOR) && seen.insert(it.label.clone()))
        .map(item)
        .collect()
}

/// The files and folders that could follow what is typed of a name.
fn files(
    project: &Project<'_>,
    from: &Path,
    typed: &str,
    folder: Folder,
    suits: impl Fn(&Path) -> bool,
) -> Vec<Offer> {
    let inside = &typed[..typed.rfind('/').map_or(0, |at| at + 1)];
    let offer = |(path, is_folder): (std::path::PathBuf, bool)| {
        let name = path.file_name()?.to_str().filter(|name| !name.starts_with('.'))?;
        match is_folder {
            true => Some(Offer::new(format!("{name}/"), CompletionItemKind::FOLDER)),
            false => {
                (suits(&path) && path != from).then(|| Offer::new(name, CompletionItemKind::FILE))
            }
        }
    };
    project.files.entries_in(inside, from, folder).into_iter().filter_map(offer).collect()
}
