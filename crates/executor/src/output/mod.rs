//! Getting a finished target out: onto a display, or into host memory.

mod inspect;
mod present;
mod read;
mod readback;

use framewright_graph::plan::{Region, TextureShape};
use framewright_model::Scalar;
pub use inspect::{Inspection, Inspector, Lens, Survey};
pub use present::{Alpha, Placement, Presenter, Rectangle};
pub use read::{Pixels, display_texture, read_values, request_display};
pub use readback::Readback;

use crate::{
    Gpu,
    gpu::Resource,
    memory::{Memory, Parity},
};

/// An output of the last frame.
pub struct Shown<'a> {
    pub memory: &'a Memory,
    pub region: &'a Region,
    pub parity: Parity,
}

impl Shown<'_> {
    fn shape(&self) -> &TextureShape {
        self.memory.shape(self.region.allocation)
    }

    fn resource(&self) -> Resource {
        Resource::View(self.memory.layer_view(
            self.region,
            0,
            self.parity,
            wgpu::TextureUsages::TEXTURE_BINDING,
        ))
    }

    /// The size of the mip that is shown.
    fn size(&self) -> [u32; 2] {
        let [width, height, _] = self.shape().extent(self.region.mips.start);
        [width, height]
    }

    /// Of a depth and stencil format, only the depth can be read.
    fn channels(&self) -> u32 {
        let format = self.shape().format;
        if format.is_depth() { 1 } else { format.info().channels }
    }

    fn scalar(&self) -> Scalar {
        let format = self.shape().format;
        if format.is_depth() { Scalar::Float } else { format.info().scalar }
    }

    /// WGSL that binds the target, of whatever type. `bits` reads a texel as it is, `value` turns
    /// that into floats, and `texel` does both for the first slice.
    fn reader(&self) -> String {
        let (shape, scalar) = (self.shape(), self.scalar());
        let (kind, place) = match (shape.depth, shape.samples) {
            (Some(_), _) => ("3d", "vec3(at, slice)"),
            (None, 1) => ("2d", "at"),
            (None, _) => ("multisampled_2d", "at"),
        };
        let load = format!("textureLoad(source, {place}, 0)");
        let (declared, loaded) = match shape.format.is_depth() {
            true => (format!("texture_depth_{kind}"), format!("vec4(vec3({load}), 1.0)")),
            false => (format!("texture_{kind}<{scalar}>"), load),
        };
        format!(
            "@group(0) @binding(0) var source: {declared};
            fn bits(at: vec2<i32>, slice: i32) -> vec4<u32> {{ return bitcast<vec4<u32>>({loaded}); }}
            fn value(raw: vec4<u32>) -> vec4<f32> {{ return vec4<f32>(bitcast<vec4<{scalar}>>(raw)); }}
            fn texel(at: vec2<i32>) -> vec4<f32> {{ return value(bits(at, 0)); }}\n"
        )
    }

    /// The target at binding 0, then a buffer of each type.
    fn layout(
        &self,
        gpu: &Gpu,
        visibility: wgpu::ShaderStages,
        buffers: &[wgpu::BufferBindingType],
    ) -> wgpu::PipelineLayout {
        let shape = self.shape();
        let sample_type = match shape.format.info().scalar {
            _ if shape.format.is_depth() => wgpu::TextureSampleType::Depth,
            Scalar::Float => wgpu::TextureSampleType::Float { filterable: false },
            Scalar::Sint => wgpu::TextureSampleType::Sint,
            Scalar::Uint => wgpu::TextureSampleType::Uint,
        };
        let view_dimension = if shape.depth.is_some() {
            wgpu::TextureViewDimension::D3
        } else {
            wgpu::TextureViewDimension::D2
        };
        let texture = wgpu::BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: shape.samples > 1,
        };
        let buffers = buffers.iter().map(|&ty| wgpu::BindingType::Buffer {
            ty,
            has_dynamic_offset: false,
            min_binding_size: None,
        });
        let entries = (0..).zip([texture].into_iter().chain(buffers)).map(|(binding, ty)| {
            wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
        });
        let group = gpu.device().create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &entries.collect::<Vec<_>>(),
        });
        gpu.device().create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &[Some(&group)],
            immediate_size: 0,
        })
    }

    fn module(&self, gpu: &Gpu, body: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl((self.reader() + body).into());
        gpu.device()
            .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("output"), source })
    }
}

/// A pipeline from a module's only vertex and fragment entry points.
pub fn screen_pipeline(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    layout: Option<&wgpu::PipelineLayout>,
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    gpu.created().pipelines += 1;
    gpu.device().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// A pipeline from a module's only compute entry point.
pub fn compute_pipeline(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    layout: Option<&wgpu::PipelineLayout>,
) -> wgpu::ComputePipeline {
    gpu.created().pipelines += 1;
    let descriptor = wgpu::ComputePipelineDescriptor {
        label: None,
        layout,
        module,
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    };
    gpu.device().create_compute_pipeline(&descriptor)
}

/// Draws one triangle over all of `view`, or over a part, leaving the rest as it is.
pub fn cover(
    encoder: &mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    part: Option<Rectangle>,
    pipeline: &wgpu::RenderPipeline,
    inputs: &wgpu::BindGroup,
) {
    let color = wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: match part {
            Some(_) => wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            None => Default::default(),
        },
    };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(color)],
        ..Default::default()
    });
    if let Some(Rectangle { corner: [x, y], size: [width, height] }) = part {
        pass.set_scissor_rect(x, y, width, height);
    }
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, inputs, &[]);
    pass.draw(0..3, 0..1);
}
