//! `repeat` and `when`: how many passes one table becomes.

use framewright_source::{Diagnostic, Diagnostics, Located, Node, decode};

use super::{Expander, interpolate::interpolate, scope::Scope};
use crate::{
    expression::Value,
    syntax::{Expr, Name, Named, PassTable},
};

impl Expander<'_> {
    pub(super) fn unroll(
        &mut self,
        scope: &Scope<'_>,
        name: &Name,
        template: &Node,
    ) -> Result<(), Diagnostics> {
        self.budget.add_steps(1, scope.call.span.as_ref().unwrap_or(&template.span))?;
        let full_name = scope.qualified(name);
        let when: Option<Expr> = template.get("when").map(decode).transpose()?;
        // A condition without loop variables is settled first, since it may guard the range.
        if scope.truth_or(&when, true) == Ok(false) {
            self.settings.ignore_under(&full_name);
            return if template.get("repeat").is_some() {
                Ok(())
            } else {
                decode::<PassTable>(template).map(drop)
            };
        }
        let Some(repeat) = template.get("repeat") else {
            return self.turn(scope, full_name, template);
        };
        let turns = self.turns(scope, &decode(repeat)?, template)?;
        if turns.is_empty() {
            self.settings.ignore_under(&full_name);
        }
        let result = turns.into_iter().try_for_each(|counters| {
            let lookup = |name: &str| {
                counters
                    .iter()
                    .find(|(counter, _)| counter == name)
                    .map(|(_, value)| Value::Number(*value))
            };
            let node = interpolate(template, &lookup);
            let indices: String = counters.iter().map(|(_, value)| format!("[{value}]")).collect();
            scope.counters.replace(counters);
            let first = self.graph.passes.len();
            self.turn(scope, format!("{full_name}{indices}"), &node)?;
            self.graph
                .groups
                .insert(format!("{full_name}{indices}"), first..self.graph.passes.len());
            Ok(())
        });
        scope.counters.take();
        result
    }

    fn turn(&mut self, scope: &Scope<'_>, name: String, node: &Node) -> Result<(), Diagnostics> {
        self.budget.add_text(&name, node, &node.span)?;
        let table: PassTable = decode(node)?;
        if !scope.truth_or(&table.when, true)? {
            return Ok(());
        }
        super::pass::refuse_foreign_keys(node, &table)?;
        if let Some(file) = &table.sub_graph {
            return self.inline(scope, name, file, &table, &node.span);
        }
        let pass = super::pass::build(scope, &self.graph, name, &table, &node.span)?;
        self.budget.add_shaders(&pass, self.context.scene)?;
        self.graph.passes.push(pass);
        Ok(())
    }

    /// The values of the loop variables at each turn. The first variable changes slowest.
    fn turns(
        &mut self,
        scope: &Scope<'_>,
        repeat: &Located<Named<Expr>>,
        pass: &Node,
    ) -> Result<Vec<Vec<(String, f64)>>, Diagnostics> {
        let mut reverse = pass.get("reverse").map(decode).transpose()?.unwrap_or(false);
        let mut turns = vec![Vec::new()];
        for (counter, range) in &repeat.value {
            if counter.as_str() == "reverse" {
                reverse = scope.evaluate(range)?.truth(&range.span)?;
                continue;
            }
            let text = range.written.to_string();
            let (start, end) = text.split_once("..").ok_or_else(|| {
                Diagnostic::error("expected a range such as \"1..levels\", whose end is excluded")
                    .at(&range.span)
            })?;
            let bound = |text: &str| {
                scope.count(
                    &Expr { written: Value::Text(text.to_owned()), span: range.span.clone() },
                    0,
                )
            };
            let values = bound(start)?..bound(end)?;
            self.budget.add_steps(turns.len().saturating_mul(values.len()), &range.span)?;
            let extended = |turn: &Vec<_>, value: u32| {
                [&turn[..], &[(counter.value.clone(), f64::from(value))]].concat()
            };
            turns = turns
                .iter()
                .flat_map(|turn| values.clone().map(move |value| extended(turn, value)))
                .collect();
        }
        if turns.first().is_some_and(Vec::is_empty) {
            return Err(Diagnostic::error(
                "`repeat` needs a loop variable, as in { i = \"0..4\" }",
            )
            .at(&repeat.span)
            .into());
        }
        if reverse {
            turns.reverse();
        }
        Ok(turns)
    }
}
