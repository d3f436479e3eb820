//! `use`: inlining another file.

use framewright_source::{Diagnostic, Diagnostics, Folder, Located, OneOrMany, Span, display_path};

use super::{
    Call, Expander, options,
    params::choice,
    pass::{rest_of, view_of},
    scope::{Scope, lone_text},
};
use crate::{
    Document,
    expression::Value,
    graph::{Moment, Wired},
    plan::ParamSource,
    syntax::{Name, PassTable, Wiring},
};

const DEEPEST: usize = 16;

impl Expander<'_> {
    pub(super) fn inline(
        &mut self,
        scope: &Scope<'_>,
        name: String,
        file: &Name,
        table: &PassTable,
        span: &Span,
    ) -> Result<(), Diagnostics> {
        let stack = &scope.call.stack;
        let path = self.context.files.resolve_nested(file, &file.span, Folder::Pipelines, stack)?;
        if stack.contains(&path) || stack.len() >= DEEPEST {
            let message = format!(
                "`{}` uses itself, or lies more than {DEEPEST} sub-graphs deep",
                display_path(&path)
            );
            return Err(Diagnostic::error(message).at(&file.span).into());
        }
        let document = match self.documents.get(&path) {
            Some(document) => document.clone(),
            None => Document::load(self.context.files, &path)?,
        };
        self.documents.insert(path.clone(), document.clone());

        let mut call = Call {
            prefix: format!("{name}."),
            stack: [&stack[..], &[path]].concat(),
            span: Some(span.clone()),
            surroundings: scope.surroundings.clone(),
            view: view_of(scope, &self.graph, table)?,
            setting: scope.call.setting,
            is_whole: document.is_whole(),
            rest: rest_of(scope, table)?,
            ..Call::default()
        };
        for (input, written) in ports(&table.read, &document, "inputs") {
            let mut wired = scope.wire(&written, &self.graph)?;
            if let Wired::Resource(reference) = &mut wired
                && reference.moment == Moment::Nearest
            {
                reference.moment = Moment::Entering(name.clone());
            }
            call.inputs.insert(input, wired);
        }
        for (output, written) in ports(&table.write, &document, "outputs") {
            call.outputs.insert(output, Wired::Resource(scope.destination(&written, &self.graph)?));
        }
        apply_settings(scope, table, &document, &mut call)?;
        self.set_display(scope, table, &document, &mut call)?;
        self.file(&document, call)
    }

    /// A whole pipeline's display is the target that takes its output, unless the `use` says.
    fn set_display(
        &self,
        scope: &Scope<'_>,
        table: &PassTable,
        document: &Document,
        call: &mut Call,
    ) -> Result<(), Diagnostic> {
        let key =
            table.size.as_ref().map(|it| &it.span).or(table.scale.as_ref().map(|it| &it.span));
        if !call.is_whole {
            return key.map_or(Ok(()), |span| {
                let error =
                    Diagnostic::error("only a whole pipeline has a display to size").at(span);
                Err(error.hint("a sub-graph takes its sizes from what is wired to it"))
            });
        }
        let written = match output_of(document).and_then(|name| call.outputs.get(name)) {
            Some(Wired::Resource(to)) => self.graph.resources[to.resource].shape().map(|shape| {
                let [width, height, _] = shape.extent(to.mip.unwrap_or(0));
                [width, height]
            }),
            _ => None,
        };
        let default = written.filter(|_| key.is_none()).unwrap_or(call.setting.display);
        call.setting.display = scope.scaled_size(&table.size, &table.scale, default)?.0;
        Ok(())
    }
}

/// Pairs references with the file's inputs or outputs. A lone one needs no name.
fn ports(
    wiring: &Wiring,
    document: &Document,
    key: &str,
) -> Vec<(Name, crate::syntax::ReferenceTable)> {
    let only = match document.root.get(key).and_then(|ports| ports.as_array()) {
        Some([only]) => only.as_str(),
        _ => output_of(document).filter(|_| key == "outputs" && document.is_whole()),
    };
    let mut entries = wiring.entries();
    if let Some(only) = only.filter(|_| wiring.is_lone()) {
        only.clone_into(&mut entries[0].0.value);
    }
    entries
}

fn output_of(document: &Document) -> Option<&str> {
    document.root.get("output")?.as_str()?.split('@').next()
}

fn apply_settings(
    scope: &Scope<'_>,
    table: &PassTable,
    document: &Document,
    call: &mut Call,
) -> Result<(), Diagnostics> {
    let options = options::declared(document)?;
    let params: Vec<&Name> = document
        .root
        .get("params")
        .and_then(|params| params.as_table())
        .into_iter()
        .flat_map(|table| table.keys())
        .collect();
    for (name, value) in table.set.iter().chain(&table.params) {
        match (options.get(name), &value.value) {
            (Some(option), OneOrMany::One(expr)) => {
                let chosen = match (&option.default.written, scope.evaluate(expr)) {
                    (_, Ok(text @ Value::Text(_))) => text,
                    // For a string option, what is no string expression stands for itself.
                    (Value::Text(_), _) => expr.written.clone(),
                    (_, evaluated) => evaluated?,
                };
                call.options.insert(name.clone(), Located::new(chosen, expr.span.clone()));
            }
            (Some(_), OneOrMany::Many(_)) => {
                return Err(Diagnostic::error(format!("the option `{name}` takes one value"))
                    .at(&value.span)
                    .into());
            }
            (None, _) if params.contains(&name) => {
                let choices = document.choices_of(name);
                let is_choice = |text: &&str| {
                    !choices.is_empty() && !scope.surroundings.params.contains_key(*text)
                };
                let source = match lone_text(value).filter(is_choice) {
                    Some(text) => {
                        let index =
                            choice(name, text, &choices).map_err(|it| it.at(&value.span))?;
                        Located::new(ParamSource::Fixed(index), value.span.clone())
                    }
                    None => scope.param(value)?,
                };
                call.params.insert(name.clone(), source);
            }
            (None, _) => {
                let error =
                    Diagnostic::error(format!("the sub-graph has no option or param `{name}`"))
                        .at(&name.span);
                return Err(error.suggest(name, options.keys().chain(params)).into());
            }
        }
    }
    Ok(())
}
