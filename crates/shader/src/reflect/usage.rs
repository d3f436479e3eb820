//! What a function does, with all that it calls.

use std::collections::BTreeSet;

use naga::{Block, Expression, Function, GlobalVariable, Handle, Module, SampleLevel, Statement};

/// Where a function gets a texture or a sampler from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Global(Handle<GlobalVariable>),
    Argument(u32),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sample {
    pub texture: Origin,
    pub sampler: Origin,
    /// Its mip level comes from derivatives.
    pub implicit: bool,
}

#[derive(Default)]
pub struct Usage {
    pub globals: BTreeSet<Handle<GlobalVariable>>,
    /// The members or elements that it picks from globals; `None` where it takes one whole.
    pub members: BTreeSet<(Handle<GlobalVariable>, Option<u32>)>,
    pub samples: BTreeSet<Sample>,
    pub discards: bool,
    pub takes_derivatives: bool,
    /// With every call inlined.
    pub expressions: usize,
}

impl Usage {
    /// One for each of the module's functions, which naga orders with callees first.
    pub fn of_functions(module: &Module) -> Vec<Self> {
        let mut all = Vec::new();
        for (_, function) in module.functions.iter() {
            all.push(Self::of(function, &all));
        }
        all
    }

    pub fn of(function: &Function, callees: &[Self]) -> Self {
        let mut usage = Self { expressions: function.expressions.len().max(1), ..Self::default() };
        for (_, expression) in function.expressions.iter() {
            usage.members.extend(member(function, expression));
            match *expression {
                Expression::GlobalVariable(global) => drop(usage.globals.insert(global)),
                Expression::Derivative { .. } => usage.takes_derivatives = true,
                Expression::ImageSample { image, sampler, level, .. } => {
                    let implicit = matches!(level, SampleLevel::Auto | SampleLevel::Bias(_));
                    usage.add_sample(origin(function, image), origin(function, sampler), implicit);
                }
                _ => {}
            }
        }
        usage.add_block(&function.body, function, callees);
        usage
    }

    fn add_sample(&mut self, texture: Option<Origin>, sampler: Option<Origin>, implicit: bool) {
        if let (Some(texture), Some(sampler)) = (texture, sampler) {
            self.samples.insert(Sample { texture, sampler, implicit });
        }
    }

    fn add_block(&mut self, block: &Block, function: &Function, callees: &[Self]) {
        for statement in block {
            let inner: Vec<&Block> = match statement {
                Statement::Block(block) => vec![block],
                Statement::If { accept, reject, .. } => vec![accept, reject],
                Statement::Loop { body, continuing, .. } => vec![body, continuing],
                Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
                Statement::Call { function: callee, arguments, .. } => {
                    self.add_call(&callees[callee.index()], arguments, function);
                    continue;
                }
                other => {
                    self.discards |= matches!(other, Statement::Kill);
                    continue;
                }
            };
            inner.into_iter().for_each(|block| self.add_block(block, function, callees));
        }
    }

    fn add_call(&mut self, callee: &Self, arguments: &[Handle<Expression>], caller: &Function) {
        self.globals.extend(&callee.globals);
        self.members.extend(&callee.members);
        self.members.extend(arguments.iter().filter_map(|it| Some((global(caller, *it)?, None))));
        self.expressions = self.expressions.saturating_add(callee.expressions);
        self.discards |= callee.discards;
        self.takes_derivatives |= callee.takes_derivatives;
        let in_caller = |from| match from {
            Origin::Global(_) => Some(from),
            Origin::Argument(index) => origin(caller, arguments[index as usize]),
        };
        for sample in &callee.samples {
            self.add_sample(in_caller(sample.texture), in_caller(sample.sampler), sample.implicit);
        }
    }
}

fn member(
    function: &Function,
    expression: &Expression,
) -> Option<(Handle<GlobalVariable>, Option<u32>)> {
    match *expression {
        Expression::AccessIndex { base, index } => Some((global(function, base)?, Some(index))),
        Expression::Access { base, .. } | Expression::Load { pointer: base } => {
            Some((global(function, base)?, None))
        }
        _ => None,
    }
}

fn global(function: &Function, value: Handle<Expression>) -> Option<Handle<GlobalVariable>> {
    match origin(function, value)? {
        Origin::Global(global) => Some(global),
        Origin::Argument(_) => None,
    }
}

fn origin(function: &Function, value: Handle<Expression>) -> Option<Origin> {
    match function.expressions[value] {
        Expression::GlobalVariable(global) => Some(Origin::Global(global)),
        Expression::FunctionArgument(index) => Some(Origin::Argument(index)),
        _ => None,
    }
}
