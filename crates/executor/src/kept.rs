//! Passes whose depth is kept: what their pictures depend on, and clearing parts of those.

use framewright_graph::{
    Plan,
    plan::{Command, Load, Pass, Source, TableName},
};
use framewright_model::{Format, Influencer, Keeping, Tiles, Window, fresh_revision};

use crate::{Gpu, convert};

/// A kept pass's only access is its depth attachment.
const DEPTH: usize = 0;

pub fn keeping(pass: &Pass) -> Option<Keeping> {
    let Command::Objects(draw) = &pass.command else { return None };
    pass.rest.filter(|rest| rest.keeps)?;
    let (element_columns, object_columns, material_columns, influences) = Default::default();
    let mut kept = Keeping {
        id: fresh_revision(),
        view: pass.view,
        filter: draw.filter.clone(),
        size: pass.attachments.size,
        element_columns,
        object_columns,
        material_columns,
        influences,
    };
    for program in &pass.programs {
        let Some(class) = program.class else { continue };
        for binding in &program.bindings {
            let Some(layout) = binding.kind.layout() else { continue };
            for name in layout.members.iter().map(|member| member.name.clone()) {
                let mut follow = |influencer| kept.influences.push((class, influencer));
                match binding.source {
                    Source::CurrentElement => kept.element_columns.push(name),
                    Source::Table(TableName::Objects) => kept.object_columns.push(name),
                    Source::Table(TableName::Materials) => kept.material_columns.push(name),
                    Source::Table(TableName::Lights) => follow(Influencer::Lights(name)),
                    Source::Table(TableName::Environment) => follow(Influencer::Environment(name)),
                    Source::Table(TableName::View(view)) => follow(Influencer::View(view, name)),
                    // A change of a param wakes the pass.
                    Source::Params(_) => {}
                    _ => follow(Influencer::EveryFrame),
                }
            }
        }
    }
    for columns in [&mut kept.element_columns, &mut kept.object_columns, &mut kept.material_columns]
    {
        columns.sort_unstable();
        columns.dedup();
    }
    Some(kept)
}

/// Neighbouring tiles share no pixel.
pub fn scissor(render: &mut wgpu::RenderPass<'_>, Window { start, end }: Window, size: [u32; 2]) {
    let [[x, y], [right, bottom]] =
        [start, end].map(|corner| [0, 1].map(|axis| (corner[axis] * size[axis] as f32) as u32));
    render.set_scissor_rect(x, y, right - x, bottom - y);
}

/// Pipelines that clear a part of a depth attachment, by its format.
#[derive(Clone, Default)]
pub struct Erasers(Vec<(Format, wgpu::RenderPipeline)>);

impl Erasers {
    pub fn new(gpu: &Gpu, plan: &Plan, old: Option<&Self>) -> Self {
        let mut erasers = old.cloned().unwrap_or_default();
        for pass in plan.passes.iter().filter(|pass| pass.rest.is_some_and(|rest| rest.keeps)) {
            let format =
                plan.format_of(pass, DEPTH).filter(|format| erasers.get(*format).is_none());
            erasers.0.extend(format.map(|format| (format, eraser(gpu, format))));
        }
        erasers
    }

    fn get(&self, format: Format) -> Option<&wgpu::RenderPipeline> {
        self.0.iter().find(|(own, _)| *own == format).map(|(_, pipeline)| pipeline)
    }

    pub fn erase(&self, render: &mut wgpu::RenderPass<'_>, plan: &Plan, pass: &Pass, tiles: Tiles) {
        let pipeline = plan.format_of(pass, DEPTH).and_then(|format| self.get(format));
        let (Some(pipeline), Load::Clear([depth, ..])) = (pipeline, pass.accesses[DEPTH].loads[0])
        else {
            return;
        };
        let [width, height] = pass.attachments.size.map(|side| side as f32);
        render.set_pipeline(pipeline);
        render.set_viewport(0.0, 0.0, width, height, depth as f32, depth as f32);
        for window in tiles.windows() {
            scissor(render, window, pass.attachments.size);
            render.draw(0..3, 0..1);
        }
        render.set_viewport(0.0, 0.0, width, height, 0.0, 1.0);
    }
}

fn eraser(gpu: &Gpu, format: Format) -> wgpu::RenderPipeline {
    gpu.created().pipelines += 1;
    gpu.device().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("erase"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &gpu.device().create_shader_module(wgpu::include_wgsl!("erase.wgsl")),
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: convert::format(format),
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Always),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        fragment: None,
        multiview_mask: None,
        cache: None,
    })
}
