//! The values of a plan's live params.

use framewright_graph::{
    Diagnostic, Plan,
    plan::{Param, ParamSource, Pass, Source},
};
use framewright_model::{ViewKind, ViewSpec};

pub struct Params {
    pub values: Vec<Vec<f32>>,
    /// The plan's, with these values in their keys.
    pub views: Vec<ViewSpec>,
}

impl Params {
    pub fn new(plan: &Plan) -> Self {
        let values = plan.params.values().map(|param| param.value.clone()).collect();
        Self { values, views: plan.views.clone() }
    }

    /// Returns the param's index if that changes it. On failure nothing changes.
    pub fn set(
        &mut self,
        plan: &Plan,
        name: &str,
        value: &[f32],
    ) -> Result<Option<usize>, Diagnostic> {
        let param = find(plan, name, value)?;
        if self.values[param] == value {
            return Ok(None);
        }
        let mut views = self.views.clone();
        for view in &mut views {
            let ViewKind::Camera { keys, .. } = &mut view.kind else { continue };
            keys.all_mut()
                .filter(|it| it.param == Some(param))
                .for_each(|it| it.numbers = value.to_vec());
            if let Some((key, takes)) = keys.fault() {
                let view = &view.name;
                return Err(Diagnostic::error(format!("the param `{name}` cannot be {value:?}"))
                    .hint(format!("it is the `{key}` of the view `{view}`, which takes {takes}")));
            }
        }
        (self.values[param], self.views) = (value.to_vec(), views);
        Ok(Some(param))
    }
}

/// The index of the param `name`, if `value` suits it.
fn find(plan: &Plan, name: &str, value: &[f32]) -> Result<usize, Diagnostic> {
    let (index, _, param) = plan.params.get_full(name).ok_or_else(|| {
        Diagnostic::error(format!("the pipeline has no param `{name}`"))
            .suggest(name, plan.params.keys())
    })?;
    let (given, wanted) = (value.len(), param.value.len());
    if !Param::lengths_agree(given, wanted) {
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
    pass.bindings().any(|binding| matches!(&binding.source, Source::Params(values) if values.contains(&ParamSource::Live(param))))
}
