//! What to say about the word under the pointer.

use std::{ops::Range, sync::Arc};

use framewright_analysis::Analyzer;
use framewright_graph::plan::TextureShape;
use framewright_source::{Folder, display_path};

use crate::{
    jobs::jobs,
    navigate::declarations_of,
    project::Project,
    source::Source,
    symbol::{Kind, Mention, Symbol},
    toml::schema::Forms,
    wgsl::names::Found,
};

/// Markdown, and the word that it is about.
pub fn hover(
    project: &Project<'_>,
    analyzer: &Analyzer,
    source: &Arc<Source>,
    offset: usize,
) -> Option<(String, Range<usize>)> {
    if let Some(Mention { symbol, range, .. }) =
        project.mentions_at(source, offset).into_iter().next()
    {
        let shape = shape_of(project, analyzer, source, &symbol);
        let parts: Vec<_> = shape.into_iter().chain(declaration(project, &symbol)).collect();
        return (!parts.is_empty()).then(|| (parts.join("\n\n"), range));
    }
    let (word, _) = source.words().find(|(word, _)| word.whole.contains(&offset))?;
    let forms = Forms::at(source.language?, &word.keys);
    let said = match word.is_key {
        true => {
            let forms = forms.under(&word.text);
            let choices: Vec<_> =
                forms.choices().map(|(choice, _)| format!("`{choice}`")).collect();
            let choices =
                (!choices.is_empty()).then(|| format!("\n\nOne of {}.", choices.join(", ")));
            forms.description()?.to_owned() + &choices.unwrap_or_default()
        }
        false => forms.choices().find(|(choice, _)| *choice == word.text)?.1?.to_owned(),
    };
    Some((said, word.range.clone()))
}

/// Of a target, as the first pipeline that has it works that out.
fn shape_of(
    project: &Project<'_>,
    analyzer: &Analyzer,
    source: &Source,
    symbol: &Symbol,
) -> Option<String> {
    let requests = (symbol.kind == Kind::Resource).then(|| jobs(project, source.path()))?;
    requests.iter().find_map(|request| {
        let graph = analyzer.outline(&project.files, request)?;
        let &TextureShape { format, size: [width, height], depth, layers, mips, samples } =
            graph.shape_of(&symbol.name)?;
        let counts = [
            (depth.unwrap_or(1), "deep"),
            (layers, "layers"),
            (mips, "mips"),
            (samples, "samples"),
        ];
        let more: String = counts
            .iter()
            .filter(|it| it.0 > 1)
            .map(|(count, what)| format!(", {count} {what}"))
            .collect();
        let [wide, high] = request.size;
        Some(format!(
            "`{}`, {width}x{height}{more}, on a display of {wide}x{high}",
            format.info().name
        ))
    })
}

/// As it is written, with its comments. In a code block, nothing that a user wrote is markup.
pub fn declaration(project: &Project<'_>, symbol: &Symbol) -> Option<String> {
    let (home, range) = declarations_of(project, symbol).into_iter().next()?;
    let (text, is_shader) = (home.text(), home.language == Some(Folder::Shaders));
    let (language, comment) = if is_shader { ("wgsl", "//") } else { ("toml", "#") };
    let is_comment = |line: &&str| line.trim_start().starts_with(comment);
    let start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
    let mut lines: Vec<&str> = text[..start].lines().rev().take_while(is_comment).collect();
    lines.reverse();
    let function =
        Found::all_in(&home).find(|it| it.declaration().keyword == "fn" && it.symbol() == *symbol);
    let title = format!("{comment} {}", display_path(home.path()));
    match (&symbol.kind, &function) {
        (Kind::File, _) => {
            lines.extend([&title[..]].into_iter().chain(text.lines().take_while(is_comment)))
        }
        (_, Some(function)) => lines.push(function.head()),
        _ => lines.extend(text[start..].lines().next()),
    }
    let code = lines.iter().map(|line| line.trim()).collect::<Vec<_>>().join("\n");
    let fence = "`".repeat(3.max(code.matches('`').count() + 1));
    Some(format!("{fence}{language}\n{code}\n{fence}"))
}
