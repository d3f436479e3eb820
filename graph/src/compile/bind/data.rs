//! Structs that are filled by the names of their members: params, the frame, views and the scene.

use framewright_model::{
    FRAME_COLUMNS, Layout, Member, Rows, VIEW_COLUMNS, Variable, VariableKind,
};
use framewright_source::{Diagnostic, Span};

use super::Binder;
use crate::plan::{ParamSource, Source, TableName};

fn layout(variable: &Variable<Span>) -> Option<&Layout> {
    match &variable.kind {
        VariableKind::Uniform(layout) | VariableKind::Storage { layout, .. } => Some(layout),
        _ => None,
    }
}

pub(super) fn members(variable: &Variable<Span>) -> &[Member] {
    layout(variable).map_or(&[], |layout| &layout.members)
}

impl Binder<'_> {
    /// The source of a variable that needs no wiring, if its name is one of those.
    pub(super) fn provided_data(
        &mut self,
        variable: &Variable<Span>,
    ) -> Result<Option<Source>, Diagnostic> {
        let capacities = self.settings.scene.capacities;
        let source = match variable.name.as_str() {
            _ if layout(variable).is_none() => return Ok(None),
            "params" => self.params(variable)?,
            "frame" => {
                self.fixed_table(variable, FRAME_COLUMNS, Source::Table(TableName::Frame))?
            }
            "view" => self.fixed_table(variable, VIEW_COLUMNS, Source::CurrentElement)?,
            "camera" => self.view(variable, 0)?,
            "pass_camera" => self.view(variable, self.pass.camera(self.graph).unwrap_or(0))?,
            "environment" => self.scene_table(variable, TableName::Environment, 1)?,
            "objects" => self.scene_table(variable, TableName::Objects, capacities.objects)?,
            "materials" => {
                self.scene_table(variable, TableName::Materials, capacities.materials)?
            }
            "lights" => self.scene_table(variable, TableName::Lights, capacities.lights)?,
            _ => return Ok(None),
        };
        Ok(Some(source))
    }

    pub(super) fn view(
        &self,
        variable: &Variable<Span>,
        view: usize,
    ) -> Result<Source, Diagnostic> {
        self.fixed_table(variable, VIEW_COLUMNS, Source::Table(TableName::View(view)))
    }

    /// The variable's layout, if it is a struct, or an array of them, that numbers can fill.
    fn fillable<'v>(
        &self,
        variable: &'v Variable<Span>,
        runtime_rows: u32,
    ) -> Result<&'v Layout, Diagnostic> {
        let name = &variable.name;
        let error = |message: String| Diagnostic::error(message).at(&variable.place);
        let layout = layout(variable)
            .filter(|layout| layout.header_bytes == 0 && !layout.members.is_empty());
        let layout = layout.ok_or_else(|| error(format!("`{name}` is filled by the names of its members, so it must be a struct or an array of structs")))?;
        if let Some(member) = layout.members.iter().find(|member| member.shape.is_none()) {
            let error = error(format!("the member `{}` of `{name}` cannot be filled", member.name));
            return Err(error.hint("members may be 32-bit scalars, vectors, matrices, and arrays of scalars or vectors"));
        }
        let (bytes, device) = (layout.bytes(runtime_rows), self.settings.device);
        let limit = if matches!(variable.kind, VariableKind::Uniform(_)) {
            device.max_uniform_bytes
        } else {
            device.max_storage_bytes
        };
        if bytes > limit {
            Err(error(format!("`{name}` takes {bytes} bytes, and the limit is {limit}")))
        } else {
            Ok(layout)
        }
    }

    fn fixed_table(
        &self,
        variable: &Variable<Span>,
        columns: &[&str],
        source: Source,
    ) -> Result<Source, Diagnostic> {
        match self
            .fillable(variable, 1)?
            .members
            .iter()
            .find(|member| !columns.contains(&member.name.as_str()))
        {
            Some(Member { name, .. }) => Err(Diagnostic::error(format!(
                "there is no `{name}` to fill `{}` with",
                variable.name
            ))
            .at(&variable.place)
            .suggest(name, columns)),
            None => Ok(source),
        }
    }

    fn scene_table(
        &mut self,
        variable: &Variable<Span>,
        table: TableName,
        capacity: u32,
    ) -> Result<Source, Diagnostic> {
        let (name, layout) = (&variable.name, self.fillable(variable, capacity)?);
        let is_too_short = match layout.rows {
            Rows::Single => capacity > 1,
            Rows::Fixed(rows) => rows < capacity,
            Rows::Runtime => false,
        };
        if is_too_short {
            let error = Diagnostic::error(format!("`{name}` needs room for {capacity} rows"))
                .at(&variable.place);
            return Err(error.hint(format!(
                "declare it as `var<storage> {name}: array<...>`, without a length"
            )));
        }
        let columns =
            self.settings.scene.columns.get(name.as_str()).filter(|columns| !columns.is_empty());
        for Member { name: member, .. } in &layout.members {
            if let Some(columns) = columns.filter(|columns| {
                !columns.contains(member) && !self.graph.defaults.contains_key(member)
            }) {
                let warning = Diagnostic::warning(format!(
                    "nothing gives `{name}` a `{member}`, so it is zero"
                ))
                .at(&variable.place);
                self.found.push(
                    warning
                        .suggest(member, columns)
                        .hint("set it in the scene's `params`, or in the pipeline's [defaults]"),
                );
            }
        }
        Ok(Source::Table(table))
    }

    fn params(&mut self, variable: &Variable<Span>) -> Result<Source, Diagnostic> {
        let mut values = Vec::new();
        for member in &self.fillable(variable, 1)?.members {
            let value = self.param(variable, member);
            values.extend(self.found.ok(value));
        }
        Ok(Source::Params(values))
    }

    fn param(&self, variable: &Variable<Span>, member: &Member) -> Result<ParamSource, Diagnostic> {
        let (pass, name) = (self.pass, member.name.as_str());
        let given = pass.params.get(name).or_else(|| pass.surroundings.params.get(name)).ok_or_else(|| {
            Diagnostic::error(format!("the shader's param `{name}` has no value"))
                .label(&pass.span, "in this pass")
                .label(&variable.place, "it is a member of this")
                .hint(format!("add params = {{ {name} = ... }} to the pass, or `{name}` to the pipeline's [params]"))
        })?;
        let length = match &given.value {
            ParamSource::Fixed(value) => value.len(),
            ParamSource::Live(index) => self.graph.params[*index].value.len(),
        };
        let wanted = member.shape.map_or(0, |shape| (shape.components * shape.vectors) as usize);
        // One number fills a vector, and a colour may gain or lose its alpha.
        if length == wanted || length == 1 || matches!((length, wanted), (3, 4) | (4, 3)) {
            return Ok(given.value.clone());
        }
        Err(Diagnostic::error(format!(
            "the param `{name}` has {length} numbers, and the shader's has {wanted}"
        ))
        .at(&given.span)
        .label(&variable.place, "it is a member of this"))
    }
}
