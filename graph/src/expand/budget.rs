//! Limits on what `repeat` and `use` add up to, since a few lines can ask for any amount.

use std::collections::HashSet;

use framewright_model::{SceneProfile, ShaderRequest};
use framewright_source::{Diagnostic, Node, Span, Value};

use crate::graph::Pass;

const MOST_STEPS: usize = 1 << 14;
const MOST_TEXT_MEBIBYTES: usize = 16;
const MOST_SHADERS: usize = 2048;

#[derive(Default)]
pub(super) struct Budget {
    /// Passes and declarations.
    steps: usize,
    text_bytes: usize,
    shaders: HashSet<ShaderRequest>,
    /// The first refusal, which answers all that is asked after it.
    refusal: Option<Diagnostic>,
}

impl Budget {
    pub fn is_spent(&self) -> bool {
        self.refusal.is_some()
    }

    pub fn add_steps(&mut self, steps: usize, span: &Span) -> Result<(), Diagnostic> {
        self.steps = self.steps.saturating_add(steps);
        self.check(span)
    }

    /// A file or a pass, each time that it is expanded under a name.
    pub fn add_text(&mut self, name: &str, node: &Node, span: &Span) -> Result<(), Diagnostic> {
        self.text_bytes += name.len() + text_bytes(node);
        self.check(span)
    }

    /// Its table has been counted as a step; each further class of material is one more.
    pub fn add_shaders(&mut self, pass: &Pass, scene: &SceneProfile) -> Result<(), Diagnostic> {
        let permutations = pass.permutations(&crate::Graph::default(), scene);
        self.steps += permutations.len().saturating_sub(1);
        self.shaders.extend(permutations.into_iter().map(|permutation| permutation.request));
        self.check(&pass.span)
    }

    fn check(&mut self, span: &Span) -> Result<(), Diagnostic> {
        if self.refusal.is_none() {
            self.refusal = self.excess().map(|error| error.at(span));
        }
        self.refusal.clone().map_or(Ok(()), Err)
    }

    fn excess(&self) -> Option<Diagnostic> {
        let fewer = "shorten a `repeat`, or loop inside the shader";
        let (most, what, hint) = if self.steps > MOST_STEPS {
            (MOST_STEPS, "passes and declarations", fewer)
        } else if self.text_bytes > MOST_TEXT_MEBIBYTES << 20 {
            (MOST_TEXT_MEBIBYTES, "MiB of text", fewer)
        } else if self.shaders.len() > MOST_SHADERS {
            let hint = "each set of `defines` and each kind of material makes one; \
                        pass numbers in `params` instead";
            (MOST_SHADERS, "different shaders", hint)
        } else {
            return None;
        };
        Some(Diagnostic::error(format!("this unrolls to more than {most} {what}")).hint(hint))
    }
}

/// About as much as it takes to write.
fn text_bytes(node: &Node) -> usize {
    const PUNCTUATION: usize = 4;
    PUNCTUATION
        + match &node.value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(text_bytes).sum(),
            Value::Table(table) => table.iter().map(|(key, it)| key.len() + text_bytes(it)).sum(),
            Value::Bool(_) | Value::Integer(_) | Value::Float(_) => 0,
        }
}
