//! Calls of the library's `print` and `assert`. They take any types, which no WGSL function can, so
//! a watched shader is composed twice: once to learn the types, and then with code that suits them.

use std::{collections::HashMap, ops::Range};

use framewright_model::{PrintKind, PrintShape, PrintSite};
use framewright_source::{Diagnostic, Span, fingerprint};
use naga::{Module, ScalarKind, TypeInner};

use super::{plain_names, scope::Item};
use crate::text::{ActiveCode, TokenKind};

const MODULE: &str = "lib/debug.wgsl";
/// Followed by its site's number.
const VARIABLE: &str = "debug_value_";

/// By site, for those whose types are known so far.
pub type Shapes = HashMap<u32, PrintShape>;

/// Numbers index the file's active tokens.
pub struct Call {
    /// With its semicolon.
    pub tokens: Range<usize>,
    is_assertion: bool,
    arguments: Vec<(u32, Range<usize>)>,
}

/// A part of what a call becomes.
pub enum Piece {
    Text(String),
    Argument(Range<usize>),
    /// A function of the module.
    Function(&'static str),
}

impl Call {
    /// `None` unless the word at `at`, which names `item`, is one of the two.
    pub fn at(code: &ActiveCode, at: usize, item: &Item) -> Result<Option<Self>, Diagnostic> {
        if !(matches!(&item.name[..], "print" | "assert")
            && code.text(at + 1) == "("
            && item.module.source.file.path.ends_with(MODULE))
        {
            return Ok(None);
        }
        let (mut arguments, mut start, mut depth, mut end) = (Vec::new(), at + 2, 0, at + 1);
        let mut templates = 0;
        while let Some(token) = code.tokens.get(end).filter(|_| end == at + 1 || depth > 0) {
            match token.kind {
                TokenKind::Symbol('(' | '[') => depth += 1,
                TokenKind::Symbol(')' | ']') => depth -= 1,
                TokenKind::Symbol('<') if templates > 0 || code.text(end - 1) == "array" => {
                    templates += 1
                }
                TokenKind::Symbol('>') if templates > 0 => templates -= 1,
                _ => {}
            }
            if (depth == 0 || (depth == 1 && templates == 0 && token.is(','))) && start < end {
                let site = fingerprint(&(&code.source.file.path, code.tokens[start].start)) as u32;
                arguments.push((site, std::mem::replace(&mut start, end + 1)..end));
            }
            end += 1;
        }
        if code.text(end) != ";" || arguments.is_empty() {
            let error = Diagnostic::error(format!(
                "`{}` is a statement, and takes one value or more",
                item.name
            ));
            return Err(error
                .at(&code.span(at))
                .hint("write `print(a, b);` or `assert(a > 0.0);`"));
        }
        Ok(Some(Self { tokens: at..end + 1, is_assertion: item.name == "assert", arguments }))
    }

    pub fn sites(
        &self,
        code: &ActiveCode,
        shapes: &Shapes,
    ) -> impl Iterator<Item = PrintSite<Span>> {
        self.arguments.iter().enumerate().map(|(index, (id, tokens))| PrintSite {
            id: *id,
            place: code
                .source
                .span(code.tokens[tokens.start].start..code.tokens[tokens.end - 1].end),
            shape: shapes.get(id).copied().filter(|_| index > 0 || !self.is_assertion),
        })
    }

    /// Every argument is evaluated before any branch, since it may take derivatives.
    pub fn pieces(&self, shapes: &Shapes) -> Vec<Piece> {
        use Piece::{Argument, Function, Text};
        let mut pieces = vec![Text("{ ".into())];
        for (site, tokens) in &self.arguments {
            pieces.extend([
                Text(format!("var {VARIABLE}{site} = ")),
                Argument(tokens.clone()),
                Text("; ".into()),
            ]);
        }
        let first = self.arguments[0].0;
        pieces.extend(match self.is_assertion {
            true => [
                Text(format!("if !all({VARIABLE}{first}) {{ if ")),
                Function("is_first_failure"),
                Text(format!("({first}u) {{ ")),
            ],
            false => [Text("{ if ".into()), Function("is_chosen"), Text("() { ".into())],
        });
        for (site, _) in &self.arguments {
            let bits = shapes.get(site).map_or("vec4(0u)".into(), |shape| bits(*site, *shape));
            pieces.extend([
                Function("record"),
                Text(format!("({}, {site}u, {bits}); ", self.is_assertion)),
            ]);
        }
        pieces.push(Text("} } }".into()));
        pieces
    }
}

fn bits(site: u32, PrintShape { kind, components }: PrintShape) -> String {
    let scalar = match kind {
        PrintKind::Float => "f32",
        PrintKind::Signed => "i32",
        PrintKind::Unsigned | PrintKind::Bool => "u32",
    };
    let own = if components == 1 { scalar.into() } else { format!("vec{components}<{scalar}>") };
    let padding = format!(", {scalar}()").repeat(4 - components);
    format!("bitcast<vec4<u32>>(vec4<{scalar}>({own}({VARIABLE}{site}){padding}))")
}

/// Of the arguments in a module that was composed without knowing them.
pub fn shapes(module: &Module, sites: &[PrintSite<Span>]) -> Result<Shapes, Diagnostic> {
    let entries = module.entry_points.iter().map(|entry| &entry.function);
    let functions = module.functions.iter().map(|(_, function)| function).chain(entries);
    let variables = functions.flat_map(|function| function.local_variables.iter()).filter_map(
        |(_, variable)| {
            let id: u32 = plain_names(variable.name.as_ref()?)
                .strip_prefix(VARIABLE)?
                .trim_end_matches('_')
                .parse()
                .ok()?;
            Some((sites.iter().find(|site| site.id == id)?, &module.types[variable.ty].inner))
        },
    );
    let shape = |(site, inner): (&PrintSite<Span>, &TypeInner)| {
        let Some((size, scalar)) =
            inner.vector_size_and_scalar().filter(|(_, scalar)| scalar.width <= 4)
        else {
            let error =
                Diagnostic::error("only scalars and vectors of up to 32 bits can be printed");
            return Err(error.at(&site.place).hint("print its members, or its columns"));
        };
        let kind = match scalar.kind {
            ScalarKind::Sint => PrintKind::Signed,
            ScalarKind::Uint => PrintKind::Unsigned,
            ScalarKind::Bool => PrintKind::Bool,
            _ => PrintKind::Float,
        };
        Ok((site.id, PrintShape { kind, components: size.map_or(1, |size| size as usize) }))
    };
    variables.map(shape).collect()
}
