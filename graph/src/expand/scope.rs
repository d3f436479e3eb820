//! The names that one file sees, and the evaluation of its expressions.

use std::{cell::RefCell, collections::HashMap, sync::Arc};

use framewright_model::{Feature, Features};
use framewright_source::{Diagnostic, Located, OneOrMany, Span, parse_hex_color};
use indexmap::IndexMap;

use super::{Call, Context, options::Chosen, scene_facts};
use crate::{
    expression::{Names, Value, evaluate},
    graph::{Surroundings, Wired},
    plan::{ParamSource, TextureShape},
    syntax::{Expr, Name, Numbers, PipelineFile},
};

const LONGEST_DEFINITION_CHAIN: usize = 24;
pub const TARGET_PROPERTIES: [&str; 6] = ["width", "height", "depth", "layers", "mips", "samples"];

pub struct Scope<'a> {
    pub context: &'a Context<'a>,
    pub file: &'a PipelineFile,
    pub call: Call,
    pub features: Features,
    options: IndexMap<String, Chosen>,
    /// The variables of the `repeat` that is being unrolled.
    pub counters: RefCell<Vec<(String, f64)>>,
    /// A declaration that failed keeps its error, so that its uses add no new ones.
    pub wired: IndexMap<String, Result<Wired, Diagnostic>>,
    pub surroundings: Arc<Surroundings>,
    /// `[let]` and sizes may refer to each other in any order, so both are worked out on demand.
    pub shapes: RefCell<HashMap<String, TextureShape>>,
    lets: RefCell<HashMap<String, Value>>,
    being_defined: RefCell<Vec<Span>>,
}

impl<'a> Scope<'a> {
    pub fn new(
        context: &'a Context<'a>,
        file: &'a PipelineFile,
        options: IndexMap<String, Chosen>,
        call: Call,
        features: Features,
    ) -> Self {
        Self {
            context,
            file,
            options,
            surroundings: call.surroundings.clone(),
            call,
            features,
            counters: RefCell::default(),
            wired: IndexMap::new(),
            shapes: RefCell::default(),
            lets: RefCell::default(),
            being_defined: RefCell::default(),
        }
    }

    pub fn qualified(&self, name: &str) -> String {
        format!("{}{name}", self.call.prefix)
    }

    pub fn evaluate(&self, expr: &Expr) -> Result<Value, Diagnostic> {
        match &expr.written {
            Value::Text(text) => evaluate(text, &expr.span, self),
            literal => Ok(literal.clone()),
        }
    }

    pub fn number(&self, expr: &Expr) -> Result<f64, Diagnostic> {
        self.evaluate(expr)?.number(&expr.span)
    }

    pub fn number_or(&self, expr: &Option<Expr>, default: f64) -> Result<f64, Diagnostic> {
        expr.as_ref().map_or(Ok(default), |expr| self.number(expr))
    }

    pub fn truth_or(&self, expr: &Option<Expr>, default: bool) -> Result<bool, Diagnostic> {
        expr.as_ref().map_or(Ok(default), |expr| self.evaluate(expr)?.truth(&expr.span))
    }

    /// A whole number, `least` or more.
    pub fn count(&self, expr: &Expr, least: u32) -> Result<u32, Diagnostic> {
        let number = self.number(expr)?;
        if (number - number.round()).abs() > 1e-9 {
            let error =
                Diagnostic::error(format!("expected a whole number, but this comes to {number}"))
                    .at(&expr.span);
            return Err(error.hint("division is real: round it with ceil() or floor()"));
        }
        if !(f64::from(least)..=f64::from(u32::MAX)).contains(&number.round()) {
            let message = format!(
                "expected a count from {least} to {}, but this comes to {number}",
                u32::MAX
            );
            return Err(Diagnostic::error(message).at(&expr.span));
        }
        Ok(number.round() as u32)
    }

    pub fn count_or(
        &self,
        expr: &Option<Expr>,
        least: u32,
        default: u32,
    ) -> Result<u32, Diagnostic> {
        expr.as_ref().map_or(Ok(default), |expr| self.count(expr, least))
    }

    pub fn numbers(&self, numbers: &Numbers) -> Result<Vec<f64>, Diagnostic> {
        if let Some(text) = lone_text(&numbers.value) {
            let is_color = text.starts_with('#');
            match parse_hex_color(text) {
                Some(color) if is_color || self.evaluate(&numbers[0]).is_err() => {
                    return Ok(color.map(f64::from).to_vec());
                }
                None if is_color => {
                    return Err(Diagnostic::error("a colour is \"#rrggbb\" or \"#rrggbbaa\"")
                        .at(&numbers.span));
                }
                _ => {}
            }
        }
        if numbers.is_empty() {
            return Err(Diagnostic::error("expected at least one number").at(&numbers.span));
        }
        numbers.iter().map(|expr| self.number(expr)).collect()
    }

    pub fn floats(&self, numbers: &Numbers) -> Result<Vec<f32>, Diagnostic> {
        Ok(self.numbers(numbers)?.into_iter().map(|number| number as f32).collect())
    }

    /// Numbers, or the bare name of a param, which stays live.
    pub fn param(&self, numbers: &Numbers) -> Result<Located<ParamSource>, Diagnostic> {
        let source = match lone_text(&numbers.value)
            .and_then(|name| self.surroundings.params.get(name.trim()))
        {
            Some(param) => param.value.clone(),
            None => ParamSource::Fixed(self.floats(numbers)?),
        };
        Ok(Located::new(source, numbers.span.clone()))
    }

    /// Works out the definition of `name`, refusing one that needs itself.
    pub fn define<T>(
        &self,
        name: &Name,
        work: impl FnOnce() -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        if self.being_defined.borrow().contains(&name.span) {
            return Err(
                Diagnostic::error(format!("`{name}` is defined in terms of itself")).at(&name.span)
            );
        }
        if self.being_defined.borrow().len() >= LONGEST_DEFINITION_CHAIN {
            let error = Diagnostic::error(format!(
                "`{name}` is at the end of too long a chain of definitions"
            ))
            .at(&name.span);
            return Err(error.hint("define each name above those that use it"));
        }
        self.being_defined.borrow_mut().push(name.span.clone());
        let result = work();
        self.being_defined.borrow_mut().pop();
        result
    }

    fn property(&self, owner: &str, property: &str, span: &Span) -> Result<u32, Diagnostic> {
        let unknown = |known: &[&str]| {
            Diagnostic::error(format!("`{owner}` has no `{property}`"))
                .at(span)
                .suggest(property, known)
        };
        if owner == "scene" && self.shape(owner, span).is_err() {
            return Err(unknown(&scene_facts::SCENE_FACTS));
        }
        let shape = self.shape(owner, span)?;
        let [width, height] = shape.size;
        let values =
            [width, height, shape.depth.unwrap_or(1), shape.layers, shape.mips, shape.samples];
        let index = TARGET_PROPERTIES.iter().position(|known| *known == property);
        index.map(|index| values[index]).ok_or_else(|| unknown(&TARGET_PROPERTIES))
    }
}

pub fn lone_text(value: &OneOrMany<Expr>) -> Option<&str> {
    match value {
        OneOrMany::One(Expr { written: Value::Text(text), .. }) => Some(text),
        _ => None,
    }
}

impl Names for Scope<'_> {
    fn value(&self, name: &str, span: &Span) -> Result<Value, Diagnostic> {
        if let Some((_, value)) = self.counters.borrow().iter().find(|(counter, _)| counter == name)
        {
            return Ok(Value::Number(*value));
        }
        if let Some(known) = self
            .options
            .get(name)
            .map(|option| option.value.clone())
            .or_else(|| self.lets.borrow().get(name).cloned())
        {
            return Ok(known);
        }
        if let Some((name, expr)) = self.file.lets.get_key_value(name) {
            let value = self.define(name, || self.evaluate(expr))?;
            self.lets.borrow_mut().insert(name.value.clone(), value.clone());
            return Ok(value);
        }
        let of_scene = name.strip_prefix("scene.");
        if let Some(fact) = of_scene.and_then(|name| scene_facts::fact(self.context.scene, name)) {
            return Ok(fact);
        }
        if let Some(wanted) =
            name.strip_prefix("device.").filter(|_| self.shape("device", span).is_err())
        {
            let found = Feature::NAMED.iter().find(|(_, name)| *name == wanted);
            return found.map(|(feature, _)| Value::Bool(self.features.has(*feature))).ok_or_else(
                || {
                    let error = Diagnostic::error(format!("there is no device feature `{wanted}`"));
                    error.at(span).choices(wanted, Feature::NAMED.map(|(_, name)| name))
                },
            );
        }
        if let Some((owner, property)) = name.rsplit_once('.') {
            return self.property(owner, property, span).map(|number| Value::Number(number.into()));
        }
        if self.file.params.contains_key(name) || self.surroundings.params.contains_key(name) {
            let error = Diagnostic::error(format!(
                "an expression cannot use the param `{name}`, which may change at any time"
            ))
            .at(span);
            return Err(error.hint("make it an option, or do the arithmetic in the shader"));
        }
        let counters = self.counters.borrow();
        let known = self
            .options
            .keys()
            .chain(self.file.lets.keys().map(|name| &name.value))
            .chain(counters.iter().map(|(name, _)| name));
        let error = Diagnostic::error(format!("unknown name `{name}` in this expression"))
            .at(span)
            .suggest(name, known);
        let is_choice = self
            .options
            .values()
            .any(|option| option.choices.contains(&Value::Text(name.to_owned())));
        Err(if is_choice {
            error.hint(format!("a string goes in single quotes: '{name}'"))
        } else {
            error
        })
    }

    fn choices(&self, name: &str) -> &[Value] {
        self.options.get(name).map_or(&[], |option| &option.choices)
    }
}
