//! Structs that are filled by the names of their members: params, the frame, views and the scene.

use framewright_model::{
    FRAME_COLUMNS, GEOMETRY_HEADER_BYTES, INPUT_COLUMNS, Layout, Member, Rows, VIEW_COLUMNS,
    Variable, VariableKind,
};
use framewright_source::{Diagnostic, Span};

use super::{Binder, reading::Reading};
use crate::{
    graph::Setting,
    plan::{Param, ParamSource, Source, TableName},
};

pub(super) fn members(variable: &Variable<Span>) -> &[Member] {
    variable.kind.layout().map_or(&[], |layout| &layout.members)
}

fn geometry(variable: &Variable<Span>, reading: &Reading) -> Result<Source, Diagnostic> {
    match &variable.kind {
        VariableKind::Storage { layout, .. } if layout.header_bytes == GEOMETRY_HEADER_BYTES => {
            let reads = |name| reading.has_named(variable, name);
            let lists = ["positions", "previous_positions", "attributes", "indices"];
            Ok(Source::Geometry {
                vertices: lists.into_iter().any(reads),
                rays: reads("top_level"),
            })
        }
        _ => Err(Diagnostic::error(
            "`geometry` is not wired, and is not declared as the scene's is",
        )
        .at(&variable.place)
        .hint("import the scene's from `framewright::geometry`, or `read` a buffer of your own")),
    }
}

impl Binder<'_> {
    /// The source of a variable that needs no wiring, if its name is one of those.
    pub(super) fn provided_data(
        &mut self,
        variable: &Variable<Span>,
        reading: &Reading,
    ) -> Result<Option<Source>, Diagnostic> {
        let (capacities, Setting { camera, display }) =
            (self.settings.scene.capacities, self.pass.setting);
        let source = match variable.name.as_str() {
            _ if variable.kind.layout().is_none() => return Ok(None),
            "params" => self.params(variable, reading)?,
            "frame" => {
                self.fixed_table(variable, FRAME_COLUMNS, Source::Table(TableName::Frame(display)))?
            }
            "input" => {
                self.fixed_table(variable, INPUT_COLUMNS, Source::Table(TableName::Input))?
            }
            "geometry" => geometry(variable, reading)?,
            "material_batch" => self.material_batch(variable)?,
            "view" => self.fixed_table(variable, VIEW_COLUMNS, Source::CurrentElement)?,
            "camera" => self.view(variable, camera)?,
            "pass_camera" => self.view(variable, self.pass.camera(self.graph).unwrap_or(camera))?,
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

    fn material_batch(&self, variable: &Variable<Span>) -> Result<Source, Diagnostic> {
        let error = |message: &str| Diagnostic::error(message).at(&variable.place);
        match &variable.kind {
            _ if self.pass.per_material.is_empty() => Err(error(
                "only a pass that runs for each batch of materials has a `material_batch`",
            )
            .label(&self.pass.span, "this pass runs once")
            .hint("give it per_material = [\"opaque\", \"cutout\"]")),
            VariableKind::Uniform(layout) if layout.bytes(1) == 4 => Ok(Source::MaterialBatch),
            _ => Err(error("`material_batch` is a `var<uniform>` of type u32")),
        }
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
        let layout = variable
            .kind
            .layout()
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

    fn params(
        &mut self,
        variable: &Variable<Span>,
        reading: &Reading,
    ) -> Result<Source, Diagnostic> {
        let mut values = Vec::new();
        for (index, member) in self.fillable(variable, 1)?.members.iter().enumerate() {
            let value = match reading.has(index) {
                true => self.param(variable, member),
                false => Ok(ParamSource::Fixed(vec![0.0])),
            };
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
        if Param::lengths_agree(length, wanted) {
            return Ok(given.value.clone());
        }
        Err(Diagnostic::error(format!(
            "the param `{name}` has {length} numbers, and the shader's has {wanted}"
        ))
        .at(&given.span)
        .label(&variable.place, "it is a member of this"))
    }
}
