//! The `curves` tables: values that follow a param of the environment.

use std::sync::Arc;

use framewright_source::{Diagnostic, Located, ShortOr};
use indexmap::IndexMap;

use super::{
    keys::{Form, check_stops, keyframes},
    syntax::{CurveTable, EnvironmentTable, Name},
};
use crate::motion::{Blend, Signal};

/// The environment's params, each as a signal or with the reason why no curve can follow it.
#[derive(Default)]
pub(super) struct Drivers(IndexMap<String, Result<Signal, &'static str>>);

impl Drivers {
    /// Faults in its keyframes are left for the environment to report.
    pub fn of(table: &EnvironmentTable) -> Self {
        let driver = |name: &Name, value: &[f32]| {
            if value.len() > 1 {
                return Err("has several numbers");
            }
            if table.curves.contains_key(name) {
                return Err("follows a curve itself");
            }
            let keys = table.keys.get(name);
            let keyed = keys.and_then(|keys| keyframes(name, keys, Form::like(value)).ok());
            Ok(keyed.unwrap_or_else(|| Signal::Steady(value.to_vec())))
        };
        let params = table.params.iter();
        Self(params.map(|(name, value)| (name.value.clone(), driver(name, &value.0))).collect())
    }

    fn find(&self, name: &Name) -> Result<Signal, Diagnostic> {
        let found = self.0.get(name.as_str()).ok_or_else(|| {
            Diagnostic::error(format!("the environment has no param named `{name}`"))
                .at(&name.span)
                .suggest(name, self.0.keys())
                .hint("give it a value in the `params` of `[environment]`")
        })?;
        found.clone().map_err(|why| {
            Diagnostic::error(format!("a curve cannot follow `{name}`, which {why}")).at(&name.span)
        })
    }

    pub fn curve(&self, name: &str, table: &CurveTable, form: Form) -> Result<Signal, Diagnostic> {
        let CurveTable { over, at, values, interpolation, period } = table;
        check_stops("at", at, values)?;
        if let Some(period) = period {
            check_period(period, at)?;
        }
        let values = values.iter().map(|value| match value {
            ShortOr::Short(value) => form.convert(name, value).map(Signal::Steady),
            ShortOr::Table(inner) => self.curve(name, inner, form),
        });
        Ok(Signal::Driven(Arc::new(Blend {
            over: self.find(over)?,
            param: over.value.clone(),
            at: at.value.clone(),
            values: values.collect::<Result<_, _>>()?,
            interpolation: *interpolation,
            period: period.as_deref().copied(),
        })))
    }
}

fn check_period(period: &Located<f32>, at: &Located<Vec<f32>>) -> Result<(), Diagnostic> {
    if period.value > 0.0 && at[at.len() - 1] - at[0] <= period.value {
        return Ok(());
    }
    let error = Diagnostic::error("`period` must be more than 0, and reach across all of `at`");
    Err(error.at(&period.span).label(&at.span, "the keys"))
}

impl CurveTable {
    /// The first of its values that is not a curve.
    pub fn first_value(&self) -> &[f32] {
        match self.values.first() {
            Some(ShortOr::Short(value)) => &value.0,
            Some(ShortOr::Table(inner)) => inner.first_value(),
            None => &[],
        }
    }
}
