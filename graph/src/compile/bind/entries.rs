//! Choosing a shader's entry points, and feeding their inputs.

use framewright_model::{CameraKeys, ProgramForm, Queue, Scalar, Stage, Varying};
use framewright_source::{Diagnostic, Span};

use super::{Binder, Interface, Shader};
use crate::{
    graph::Work,
    permutation::Permutation,
    plan::{Attachments, VertexInput},
};

/// Of WebGPU's eight vertex buffers, the standard inputs take four.
const MOST_CUSTOM_ATTRIBUTES: usize = 4;

impl<'a> Binder<'a> {
    pub(super) fn choose_entries(
        &self,
        permutation: Permutation,
        interface: &'a Interface,
        attachments: &Attachments,
    ) -> Result<Shader<'a>, Diagnostic> {
        let all = &interface.entry_points;
        if let Some(name) =
            self.pass.entries.iter().find(|name| !interface.identifiers.contains(name.as_str()))
        {
            let error =
                Diagnostic::error(format!("the shader has no entry point `{name}`")).at(&name.span);
            return Err(error.suggest(name, all.iter().map(|entry| &entry.name)));
        }
        let (form, chosen) = match self.pass.work {
            Work::Screen => self
                .required(interface, Stage::Fragment)
                .map(|entry| (ProgramForm::ScreenFragment { entry }, vec![entry]))?,
            _ if self.pass.work.is_compute() => self
                .required(interface, Stage::Compute)
                .map(|entry| (ProgramForm::Compute { entry }, vec![entry]))?,
            _ => {
                let vertex = self.required(interface, Stage::Vertex)?;
                let fragment = if attachments.colors.is_empty() {
                    let has_effect = |entry: &usize| {
                        permutation.queue != Some(Queue::Opaque)
                            || all[*entry].writes_depth
                            || !self.pass.writes.is_empty()
                    };
                    self.optional(interface, Stage::Fragment)?.filter(has_effect)
                } else {
                    Some(self.required(interface, Stage::Fragment)?)
                };
                // What has no depth is no part of the world: a light's quad, or an overlay.
                let is_in_world =
                    matches!(self.pass.work, Work::Objects(_)) || attachments.depth.is_some();
                let keys = self.graph.views[self.pass.view].camera_keys();
                let clips = is_in_world && keys.is_some_and(CameraKeys::clips);
                (
                    ProgramForm::Raster { vertex, fragment, clips },
                    [vertex].into_iter().chain(fragment).collect(),
                )
            }
        };
        let shader = Shader {
            permutation,
            interface,
            form,
            entries: chosen.into_iter().map(|entry| &all[entry]).collect(),
        };
        self.check_fragment_inputs(&shader)?;
        Ok(shader)
    }

    fn shader_span(&self) -> &Span {
        self.pass.shader.as_ref().map_or(&self.pass.span, |shader| &shader.span)
    }

    fn optional(&self, interface: &Interface, stage: Stage) -> Result<Option<usize>, Diagnostic> {
        let of_stage =
            interface.entry_points.iter().enumerate().filter(|(_, entry)| entry.stage == stage);
        let named: Vec<_> = of_stage
            .clone()
            .filter(|(_, entry)| self.pass.entries.iter().any(|name| name.value == entry.name))
            .collect();
        let candidates = if named.is_empty() { of_stage.collect() } else { named };
        match candidates[..] {
            [] => Ok(None),
            [(index, _)] => Ok(Some(index)),
            [(_, first), ..] => {
                let error = Diagnostic::error(format!(
                    "the shader has several {} entry points",
                    attribute(stage)
                ))
                .at(&self.pass.span);
                let error =
                    candidates.iter().fold(error, |error, (_, entry)| error.at(&entry.place));
                Err(error.hint(format!("pick one: entry = \"{}\"", first.name)))
            }
        }
    }

    fn required(&self, interface: &Interface, stage: Stage) -> Result<usize, Diagnostic> {
        self.optional(interface, stage)?.ok_or_else(|| {
            let error = Diagnostic::error(format!("`{}` needs a {} entry point", self.pass.name, attribute(stage))).at(self.shader_span());
            let others = interface.entry_points.iter();
            let error = others.fold(error, |error, entry| error.label(&entry.place, format!("this one is {}", attribute(entry.stage))));
            error.hint("`draw` runs @vertex and @fragment, `dispatch` runs @compute, and a pass with neither runs @fragment alone")
        })
    }

    fn check_fragment_inputs(&self, shader: &Shader<'_>) -> Result<(), Diagnostic> {
        let Some(fragment) = shader.entries.iter().find(|entry| entry.stage == Stage::Fragment)
        else {
            return Ok(());
        };
        let vertex = shader.entries.iter().find(|entry| entry.stage == Stage::Vertex);
        let slot = |varying: &Varying<Span>| (varying.location, varying.scalar, varying.components);
        for (input, output) in fragment.inputs.iter().filter_map(|input| {
            Some((input, vertex?.outputs.iter().find(|output| slot(output) == slot(input))?))
        }) {
            if input.interpolation != output.interpolation {
                let error = Diagnostic::error(format!(
                    "the two stages interpolate `{}` differently",
                    input.name
                ));
                return Err(error
                    .at(&input.place)
                    .at(&output.place)
                    .hint("give both the same @interpolate"));
            }
        }
        let offered: Vec<_> = vertex.map_or(vec![(0, Scalar::Float, 2)], |vertex| {
            vertex.outputs.iter().map(slot).collect()
        });
        let Some(input) = fragment.inputs.iter().find(|input| !offered.contains(&slot(input)))
        else {
            return Ok(());
        };
        let error = Diagnostic::error(format!(
            "nothing of this type reaches @location({}) `{}`",
            input.location, input.name
        ))
        .at(&input.place);
        Err(match vertex {
            Some(vertex) => error.label(&vertex.place, "this does not return it"),
            None => error
                .label(self.shader_span(), "run as a screen pass")
                .hint("a screen pass offers `@location(0) uv: vec2<f32>` and `@builtin(position)`"),
        })
    }

    pub(super) fn vertex_inputs(
        &self,
        shader: &Shader<'_>,
    ) -> Result<Vec<(u32, VertexInput)>, Diagnostic> {
        let inputs = shader
            .entries
            .iter()
            .filter(|entry| entry.stage == Stage::Vertex)
            .flat_map(|entry| &entry.inputs);
        let pulls = matches!(&self.pass.work, Work::Objects(draw) if draw.pulls);
        let mut customs = 0;
        let bind = |input: &Varying<Span>| {
            let source = match input.name.as_str() {
                "position" => VertexInput::Position,
                "previous_position" => VertexInput::PreviousPosition,
                "normal" => VertexInput::Normal,
                "tangent" => VertexInput::Tangent,
                "uv" => VertexInput::Uv,
                "second_uv" => VertexInput::SecondUv,
                "color" => VertexInput::Color,
                "object" => VertexInput::Object,
                custom => VertexInput::Custom(custom.to_lowercase()),
            };
            customs += usize::from(matches!(source, VertexInput::Custom(_)));
            let scalar = if source == VertexInput::Object { Scalar::Uint } else { Scalar::Float };
            let why = if !matches!(self.pass.work, Work::Objects(_)) {
                "only a pass that draws queues has meshes; use @builtin(vertex_index) and @builtin(instance_index)".to_owned()
            } else if pulls && source != VertexInput::Object {
                "with `pull`, a shader takes `object` and @builtin(vertex_index), and calls `pull_vertex`".to_owned()
            } else if input.scalar != scalar {
                format!("it holds {scalar}, not {}", input.scalar)
            } else if customs > MOST_CUSTOM_ATTRIBUTES {
                format!("a shader may take {MOST_CUSTOM_ATTRIBUTES} custom attributes")
            } else {
                return Ok((input.location, source));
            };
            Err(Diagnostic::error(format!("the vertex input `{}` cannot be fed", input.name))
                .at(&input.place)
                .at(&self.pass.span)
                .hint(why))
        };
        inputs.map(bind).collect()
    }
}

fn attribute(stage: Stage) -> &'static str {
    match stage {
        Stage::Vertex => "@vertex",
        Stage::Fragment => "@fragment",
        Stage::Compute => "@compute",
    }
}
