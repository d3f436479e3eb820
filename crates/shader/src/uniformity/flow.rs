//! Following, through one function, what each value and the flow of control depend on.

use std::collections::{BTreeMap, HashMap};

use naga::{
    AddressSpace, Block, Expression, Function, Handle, Module, SampleLevel, Statement,
    StorageAccess, TypeInner,
};

use super::operands::operands;

/// A set of things to depend on, a bit each.
pub type Dependencies = u64;
/// Something that differs from one invocation to the next.
pub const VARYING: Dependencies = 1;
/// Whether the function is called at all.
pub const CALLER: Dependencies = 2;

pub fn argument(index: usize) -> Dependencies {
    4 << index.min(61)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Requirement {
    Derivative,
    Barrier,
    /// Of a function that has requirements.
    Call(Handle<Function>),
}

pub struct Summary {
    /// Each with where it starts in the text, and all that has to be uniform for it.
    pub requirements: Vec<((Requirement, usize), Dependencies)>,
    result: Dependencies,
    /// Of what each argument that is a pointer is left pointing at.
    pointees: Vec<Dependencies>,
}

#[derive(Clone, PartialEq)]
struct State {
    control: Dependencies,
    /// The arguments' pointees, and then the local variables.
    variables: Vec<Dependencies>,
}

/// `None` where no invocation arrives.
type Flow = Option<State>;

fn join(into: &mut Flow, other: Flow) {
    match (into.as_mut(), other) {
        (Some(into), Some(other)) => {
            into.control |= other.control;
            into.variables.iter_mut().zip(other.variables).for_each(|(own, it)| *own |= it);
        }
        (None, other) => *into = other,
        (_, None) => {}
    }
}

/// The ways out of a block.
#[derive(Default)]
struct Exits {
    next: Flow,
    broken: Flow,
    continued: Flow,
    returned: Flow,
}

impl Exits {
    /// Takes in all but the way to the next statement, and returns that.
    fn absorb(&mut self, other: Self) -> Flow {
        join(&mut self.broken, other.broken);
        join(&mut self.continued, other.continued);
        join(&mut self.returned, other.returned);
        other.next
    }

    /// Invocations meet again after a statement only if none can have left by another way.
    fn reconverged(mut self, control: Dependencies) -> Self {
        if self.broken.is_none() && self.continued.is_none() && self.returned.is_none() {
            self.next.iter_mut().for_each(|state| state.control = control);
        }
        self
    }
}

struct Walk<'a> {
    module: &'a Module,
    function: &'a Function,
    callees: &'a [Summary],
    values: Vec<Dependencies>,
    /// Kept between visits, or nested loops would take exponential time.
    loop_heads: HashMap<*const Block, Flow>,
    requirements: BTreeMap<(Requirement, usize), Dependencies>,
    result: Dependencies,
}

pub fn summarize(
    module: &Module,
    function: &Function,
    callees: &[Summary],
    control: Dependencies,
    arguments: &[Dependencies],
) -> Summary {
    let values = function.expressions.iter().map(|(_, expression)| match *expression {
        Expression::FunctionArgument(index) => arguments[index as usize],
        Expression::AtomicResult { .. }
        | Expression::SubgroupBallotResult
        | Expression::SubgroupOperationResult { .. } => VARYING,
        _ => 0,
    });
    let (values, (loop_heads, requirements)) = (values.collect(), Default::default());
    let mut walk = Walk { module, function, callees, values, loop_heads, requirements, result: 0 };
    let variables = [arguments, &vec![0; function.local_variables.len()]].concat();
    let Exits { mut next, returned, .. } = walk.block(&function.body, State { control, variables });
    join(&mut next, returned);
    let pointees = next.map_or(arguments.to_vec(), |it| it.variables[..arguments.len()].to_vec());
    Summary { requirements: walk.requirements.into_iter().collect(), result: walk.result, pointees }
}

impl Walk<'_> {
    fn block(&mut self, block: &Block, state: State) -> Exits {
        let mut exits = Exits { next: Some(state), ..Exits::default() };
        for (statement, span) in block.span_iter() {
            let Some(state) = exits.next.take() else { break };
            let own = self.statement(statement, start_of(*span), state);
            exits.next = exits.absorb(own);
        }
        exits
    }

    fn statement(&mut self, statement: &Statement, start: usize, mut state: State) -> Exits {
        let (control, mut exits) = (state.control, Exits::default());
        match statement {
            Statement::Emit(range) => range.clone().for_each(|it| self.evaluate(it, &state)),
            Statement::Block(block) => return self.block(block, state),
            Statement::If { condition, accept, reject } => {
                state.control |= self.values[condition.index()];
                for branch in [accept, reject] {
                    let end = exits.absorb(self.block(branch, state.clone()));
                    join(&mut exits.next, end);
                }
                return exits.reconverged(control);
            }
            Statement::Switch { selector, cases } => {
                state.control |= self.values[selector.index()];
                for case in cases.iter().filter(|case| !case.fall_through) {
                    let end = exits.absorb(self.block(&case.body, state.clone()));
                    join(&mut exits.next, end);
                }
                join(&mut exits.next, exits.broken.take());
                return exits.reconverged(control);
            }
            Statement::Loop { body, continuing, break_if } => {
                return self.repeat([body, continuing], *break_if, state).reconverged(control);
            }
            Statement::Break => return Exits { broken: Some(state), ..exits },
            Statement::Continue => return Exits { continued: Some(state), ..exits },
            Statement::Return { value } => {
                self.result |= control | value.map_or(0, |it| self.values[it.index()]);
                return Exits { returned: Some(state), ..exits };
            }
            Statement::ControlBarrier(barrier) if !barrier.contains(naga::Barrier::SUB_GROUP) => {
                self.require(Requirement::Barrier, start, control);
            }
            Statement::WorkGroupUniformLoad { pointer, .. } => {
                self.require(Requirement::Barrier, start, control | self.values[pointer.index()]);
            }
            Statement::Store { pointer, value } => {
                self.store(*pointer, self.values[value.index()], &mut state);
            }
            Statement::Call { function, arguments, result } => {
                let returned = self.call(*function, arguments, start, &mut state);
                result.iter().for_each(|it| self.values[it.index()] |= returned);
            }
            _ => {}
        }
        Exits { next: Some(state), ..exits }
    }

    fn repeat(
        &mut self,
        [body, continuing]: [&Block; 2],
        break_if: Option<Handle<Expression>>,
        state: State,
    ) -> Exits {
        let mut head = self.loop_heads.remove(&(body as *const _)).flatten();
        join(&mut head, Some(state));
        let (mut exits, mut last) = (Exits::default(), None);
        while let Some(state) = head.clone().filter(|_| head != last) {
            last.clone_from(&head);
            let mut end = exits.absorb(self.block(body, state));
            join(&mut end, exits.continued.take());
            let mut end = end.and_then(|state| exits.absorb(self.block(continuing, state)));
            if let Some((state, condition)) = end.as_mut().zip(break_if) {
                state.control |= self.values[condition.index()];
                join(&mut exits.broken, Some(state.clone()));
            }
            join(&mut head, end);
        }
        self.loop_heads.insert(body, head);
        Exits { next: exits.broken.take(), ..exits }
    }

    fn call(
        &mut self,
        callee: Handle<Function>,
        arguments: &[Handle<Expression>],
        start: usize,
        state: &mut State,
    ) -> Dependencies {
        let (summary, control) = (&self.callees[callee.index()], state.control);
        let parameters = &self.module.functions[callee].arguments;
        let is_pointer = |index: usize| {
            matches!(self.module.types[parameters[index].ty].inner, TypeInner::Pointer { .. })
        };
        let given = arguments.iter().enumerate().map(|(index, &value)| match is_pointer(index) {
            true => self.load(value, state),
            false => self.values[value.index()],
        });
        let given: Vec<_> = given.collect();
        let here = |dependencies: Dependencies| {
            let used =
                given.iter().enumerate().filter(|(index, _)| dependencies & argument(*index) != 0);
            let own =
                (dependencies & VARYING) | if dependencies & CALLER != 0 { control } else { 0 };
            used.fold(own, |all, (_, it)| all | it)
        };
        for index in (0..arguments.len()).filter(|&index| is_pointer(index)) {
            self.store(arguments[index], here(summary.pointees[index]), state);
        }
        // What varies inside the callee has been reported there.
        let required =
            summary.requirements.iter().map(|it| it.1 & !VARYING).reduce(|one, it| one | it);
        required
            .into_iter()
            .for_each(|it| self.require(Requirement::Call(callee), start, here(it)));
        here(summary.result)
    }

    fn require(&mut self, requirement: Requirement, start: usize, dependencies: Dependencies) {
        *self.requirements.entry((requirement, start)).or_default() |= dependencies;
    }

    fn evaluate(&mut self, handle: Handle<Expression>, state: &State) {
        let expression = &self.function.expressions[handle];
        self.values[handle.index()] |= match *expression {
            Expression::Load { pointer } => self.load(pointer, state),
            Expression::Derivative { .. }
            | Expression::ImageSample { level: SampleLevel::Auto | SampleLevel::Bias(_), .. } => {
                let start = start_of(self.function.expressions.get_span(handle));
                self.require(Requirement::Derivative, start, state.control);
                VARYING
            }
            _ => operands(expression).iter().fold(0, |all, it| all | self.values[it.index()]),
        };
    }

    fn root(&self, mut pointer: Handle<Expression>) -> &Expression {
        while let Expression::Access { base, .. } | Expression::AccessIndex { base, .. } =
            self.function.expressions[pointer]
        {
            pointer = base;
        }
        &self.function.expressions[pointer]
    }

    fn variable(&self, root: &Expression) -> Option<usize> {
        match *root {
            Expression::FunctionArgument(index) => Some(index as usize),
            Expression::LocalVariable(local) => Some(self.function.arguments.len() + local.index()),
            _ => None,
        }
    }

    fn load(&self, pointer: Handle<Expression>, state: &State) -> Dependencies {
        let content = match *self.root(pointer) {
            Expression::GlobalVariable(global) => {
                match self.module.global_variables[global].space {
                    AddressSpace::Private | AddressSpace::WorkGroup => VARYING,
                    AddressSpace::Storage { access } if access.contains(StorageAccess::STORE) => {
                        VARYING
                    }
                    _ => 0,
                }
            }
            ref root => self.variable(root).map_or(0, |index| state.variables[index]),
        };
        content | self.values[pointer.index()]
    }

    fn store(&self, pointer: Handle<Expression>, value: Dependencies, state: &mut State) {
        let Some(index) = self.variable(self.root(pointer)) else { return };
        let is_whole = self.variable(&self.function.expressions[pointer]).is_some();
        let kept = if is_whole { 0 } else { self.load(pointer, state) };
        state.variables[index] = kept | value | state.control;
    }
}

fn start_of(span: naga::Span) -> usize {
    span.to_range().unwrap_or_default().start
}
