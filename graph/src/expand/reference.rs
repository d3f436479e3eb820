//! From the names that a pass gives to the targets, buffers, images and views that they stand for.

use framewright_source::{Diagnostic, Span};

use super::scope::Scope;
use crate::{
    Graph,
    expression::{Names, Value},
    graph::{Moment, Reference, Wired},
    syntax::{Expr, ReferenceTable},
};

impl Scope<'_> {
    /// A name of the file's own, a `[let]` that gives one, or `PASS.NAME` within a `use` above.
    pub fn lookup(&self, written: &str, span: &Span, graph: &Graph) -> Result<Wired, Diagnostic> {
        let is_let = !self.wired.contains_key(written) && self.file.lets.contains_key(written);
        let name = match is_let.then(|| self.value(written, span)).transpose()? {
            Some(Value::Text(name)) => name,
            _ => written.to_owned(),
        };
        self.wired.get(&name).cloned().unwrap_or_else(|| {
            let full_name = self.qualified(&name);
            let resource = graph.resources.iter().position(|it| it.name == full_name);
            let view = || graph.views.iter().position(|it| it.name == full_name).map(Wired::View);
            resource.map(|it| Wired::Resource(Reference::whole(it, span))).or_else(view).ok_or_else(
                || {
                    let inner = graph.resources.iter().filter(|_| name.contains('.'));
                    let inner = inner.filter_map(|it| it.name.strip_prefix(&self.call.prefix));
                    Diagnostic::error(format!("there is no target, buffer, image or view `{name}`"))
                        .at(span)
                        .suggest(&name, self.wired.keys().map(String::as_str).chain(inner))
                },
            )
        })
    }

    pub fn wire(&self, written: &ReferenceTable, graph: &Graph) -> Result<Wired, Diagnostic> {
        let span = &written.target.span;
        let (name, after) = written
            .target
            .split_once('@')
            .map_or((written.target.as_str(), None), |(name, pass)| (name, Some(pass)));
        let mut reference = match self.lookup(name, span, graph)? {
            Wired::Resource(reference) => Reference { span: span.clone(), ..reference },
            whole
                if after.is_none()
                    && written.mip.is_none()
                    && written.layer.is_none()
                    && !written.previous =>
            {
                return Ok(whole);
            }
            _ => {
                return Err(Diagnostic::error(format!(
                    "`{name}` is an image or a view, which has no parts or versions"
                ))
                .at(span));
            }
        };
        reference.moment = match (after, written.previous) {
            (Some(_), true) => {
                return Err(Diagnostic::error(
                    "`previous` is always the final version, so it takes no `@`",
                )
                .at(span));
            }
            (Some(pass), false) => Moment::After(self.qualified(pass)),
            (None, true) => Moment::LastFrame,
            (None, false) => reference.moment,
        };
        let resource = &graph.resources[reference.resource];
        let (mips, layers) = resource.grid();
        let mip = self.part(&written.mip, reference.mip, mips, (name, "mip"))?;
        let slices = resource
            .shape()
            .and_then(|shape| shape.depth.map(|_| shape.extent(mip.unwrap_or(0))[2]));
        let layer =
            self.part(&written.layer, reference.layer, slices.unwrap_or(layers), (name, "layer"))?;
        Ok(Wired::Resource(Reference { mip, layer, ..reference }))
    }

    /// A mip or layer. A sub-graph that was handed one sees it as number 0.
    fn part(
        &self,
        written: &Option<Expr>,
        handed: Option<u32>,
        count: u32,
        (name, what): (&str, &str),
    ) -> Result<Option<u32>, Diagnostic> {
        let Some(expr) = written else { return Ok(handed) };
        let (index, count) = (self.count(expr, 0)?, if handed.is_some() { 1 } else { count });
        if index >= count {
            return Err(Diagnostic::error(format!(
                "`{name}` has no {what} {index}: its last is {}",
                count - 1
            ))
            .at(&expr.span));
        }
        Ok(handed.or(Some(index)))
    }

    pub fn resource(
        &self,
        written: &ReferenceTable,
        graph: &Graph,
    ) -> Result<Reference, Diagnostic> {
        match self.wire(written, graph)? {
            Wired::Resource(reference) => Ok(reference),
            _ => {
                let message = format!(
                    "`{}` is an image or a view, and only a target or buffer will do here",
                    written.target
                );
                Err(Diagnostic::error(message).at(&written.target.span))
            }
        }
    }

    /// A resource that a pass writes.
    pub fn destination(
        &self,
        written: &ReferenceTable,
        graph: &Graph,
    ) -> Result<Reference, Diagnostic> {
        let reference = self.resource(written, graph)?;
        let error = || {
            Diagnostic::error(format!("`{}` can only be read", written.target)).at(&reference.span)
        };
        match reference.moment {
            Moment::Nearest if !self.is_input_only(&written.target) => Ok(reference),
            Moment::Nearest | Moment::Entering(_) => {
                Err(error().hint("it is an input: list it in `outputs` too, to change it in place"))
            }
            _ => {
                Err(error()
                    .hint("a write makes a new version, so it takes neither `@` nor `previous`"))
            }
        }
    }

    fn is_input_only(&self, name: &str) -> bool {
        self.call.inputs.contains_key(name) && !self.call.outputs.contains_key(name)
    }
}
