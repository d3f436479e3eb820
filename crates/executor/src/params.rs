//! The values of a plan's live params.

use framewright_graph::{
    Diagnostic, Plan,
    plan::{ParamSource, Pass, Source},
};

/// The index of the param `name`, if `value` suits it.
pub fn find(plan: &Plan, name: &str, value: &[f32]) -> Result<usize, Diagnostic> {
    let (index, _, param) = plan.params.get_full(name).ok_or_else(|| {
        Diagnostic::error(format!("the pipeline has no param `{name}`"))
            .suggest(name, plan.params.keys())
    })?;
    let (given, wanted) = (value.len(), param.value.len());
    if !(given == wanted || given == 1 || matches!((given, wanted), (3, 4) | (4, 3))) {
        return Err(Diagnostic::error(format!(
            "the param `{name}` takes {wanted} numbers, not {given}"
        )));
    }
    if !value.iter().all(|number| number.is_finite()) {
        return Err(Diagnostic::error(format!("the param `{name}` must be finite, not {value:?}")));
    }
    Ok(index)
}

pub fn is_used_by(pass: &Pass, param: usize) -> bool {
    let mut bindings = pass.programs.iter().flat_map(|program| &program.bindings);
    bindings.any(|binding| matches!(&binding.source, Source::Params(values) if values.contains(&ParamSource::Live(param))))
}
