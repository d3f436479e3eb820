//! Telling variants of one pipeline apart by their values.

use framewright_engine::ControlKind;

use super::{
    Workbench,
    values::{Row, Value},
};

const MOST_SHOWN: usize = 3;

impl Workbench {
    /// Such as `tonemap=agx`: each value that another variant of the same pipeline has otherwise.
    pub fn differences(&self, index: usize) -> String {
        let own = &self.variants[index];
        let twins = self.variants.iter().filter(|other| other.pipeline() == own.pipeline());
        let differing = own.values.rows().iter().filter_map(|row| {
            let mut others = twins.clone().filter_map(|other| {
                other.value(
                    other.values.rows().iter().find(|it| it.control.name == row.control.name)?,
                )
            });
            let value = own.value(row)?;
            others
                .any(|other| other != value)
                .then(|| format!("{}={}", row.control.name, shown(row, &value)))
        });
        let mut all: Vec<String> = differing.collect();
        if all.len() > MOST_SHOWN {
            all.splice(MOST_SHOWN.., ["…".to_owned()]);
        }
        all.join("  ")
    }
}

fn shown(row: &Row, value: &Value) -> String {
    let number = |it: &f32| match &row.control.kind {
        ControlKind::Param { choices, .. } if (*it as usize) < choices.len() => {
            choices[*it as usize].clone()
        }
        _ => ((it * 1e3).round() / 1e3).to_string(),
    };
    match value {
        Value::Option(value) => value.to_string(),
        Value::Param(numbers) => numbers.iter().map(number).collect::<Vec<_>>().join(","),
    }
}
