//! WGSL's uniformity analysis, which browsers enforce and naga does not: derivatives and barriers
//! need every invocation of a group to arrive together.

mod flow;
mod operands;

use framewright_source::{Diagnostic, Diagnostics};
use naga::{Binding, BuiltIn, Function, Handle, Module, Type, TypeInner};

use self::flow::{CALLER, Requirement, Summary, VARYING, argument, summarize};
use crate::compose::{Program, plain_names};

const DERIVATIVES: [&str; 3] = ["dpdx", "dpdy", "fwidth"];
const SAMPLES: [&str; 3] = ["textureSample", "textureSampleBias", "textureSampleCompare"];
const BARRIERS: [&str; 4] =
    ["workgroupBarrier", "storageBarrier", "textureBarrier", "workgroupUniformLoad"];

pub fn warnings(module: &Module, program: &Program) -> Diagnostics {
    let (mut summaries, mut found) = (Vec::<Summary>::new(), Diagnostics::default());
    let mut review = |function: &Function, summary: &Summary| {
        for (index, &((requirement, _), dependencies)) in summary.requirements.iter().enumerate() {
            if dependencies & VARYING != 0 {
                let earlier =
                    summary.requirements[..index].iter().filter(|it| it.0.0 == requirement);
                found.push(warning(module, program, function, requirement, earlier.count()));
            }
        }
    };
    for (_, function) in module.functions.iter() {
        let dependencies: Vec<_> = (0..function.arguments.len()).map(argument).collect();
        let summary = summarize(module, function, &summaries, CALLER, &dependencies);
        review(function, &summary);
        summaries.push(summary);
    }
    for function in module.entry_points.iter().map(|entry| &entry.function) {
        let is_shared = function.arguments.iter().map(|it| is_uniform(module, it.ty, &it.binding));
        let dependencies: Vec<_> = is_shared.map(|it| if it { 0 } else { VARYING }).collect();
        review(function, &summarize(module, function, &summaries, 0, &dependencies));
    }
    found
}

fn is_uniform(module: &Module, ty: Handle<Type>, binding: &Option<Binding>) -> bool {
    use BuiltIn::{NumSubgroups, NumWorkGroups, SubgroupSize, WorkGroupId};
    match (binding, &module.types[ty].inner) {
        (Some(Binding::BuiltIn(WorkGroupId | NumWorkGroups | NumSubgroups | SubgroupSize)), _) => {
            true
        }
        (None, TypeInner::Struct { members, .. }) => {
            members.iter().all(|it| is_uniform(module, it.ty, &it.binding))
        }
        _ => false,
    }
}

fn warning(
    module: &Module,
    program: &Program,
    function: &Function,
    requirement: Requirement,
    earlier: usize,
) -> Diagnostic {
    let is_it = |word: &str| match requirement {
        Requirement::Derivative => {
            SAMPLES.contains(&word) || DERIVATIVES.iter().any(|it| word.starts_with(it))
        }
        Requirement::Barrier => BARRIERS.contains(&word),
        Requirement::Call(callee) => {
            module.functions[callee].name.iter().any(|it| plain_names(it) == word)
        }
    };
    let place = program.nth_call(function.name.as_deref().unwrap_or_default(), earlier, is_it);
    let message = format!(
        "browsers reject this call of `{}`: only some of the neighbouring invocations may reach it",
        place.text()
    );
    Diagnostic::warning(message).at(&place).hint(match requirement {
        Requirement::Derivative => "call it before any branch or return that varies, or use `textureSampleLevel`",
        Requirement::Barrier => "call it outside any branch, and before any return, that varies",
        Requirement::Call(_) => "it takes a derivative or waits at a barrier, so neither the way to it nor what it branches on may vary",
    })
}
