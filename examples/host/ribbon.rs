//! The host's own drawing code.

use framewright::{ExternalPass, wgpu};

const VERTICES: u32 = 2 * 129;

/// What a render pipeline has to agree on with its pass.
type Attachments = (wgpu::TextureFormat, Option<wgpu::TextureFormat>, u32);

pub struct Ribbon {
    attachments: Attachments,
    pipeline: wgpu::RenderPipeline,
    uniforms: wgpu::Buffer,
    inputs: wgpu::BindGroup,
}

fn attachments(pass: &ExternalPass<'_>) -> Attachments {
    (pass.color_formats()[0], pass.depth_format(), pass.samples())
}

impl Ribbon {
    pub fn new(device: &wgpu::Device, pass: &ExternalPass<'_>) -> Self {
        let attachments @ (color, depth, samples) = attachments(pass);
        let module = &device.create_shader_module(wgpu::include_wgsl!("ribbon.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("ribbon"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(false),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(color.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let uniforms = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 80,
            usage,
            mapped_at_creation: false,
        });
        let inputs = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: uniforms.as_entire_binding() }],
        });
        Self { attachments, pipeline, uniforms, inputs }
    }

    /// A reload may have changed the pass's formats.
    pub fn suits(&self, pass: &ExternalPass<'_>) -> bool {
        self.attachments == attachments(pass)
    }

    pub fn draw(&self, queue: &wgpu::Queue, pass: &mut ExternalPass<'_>, time: f32) {
        let [x, y, z, w] = pass.clip_from_world();
        queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&[x, y, z, w, [time; 4]]));
        let render = pass.render_pass();
        render.set_pipeline(&self.pipeline);
        render.set_bind_group(0, &self.inputs, &[]);
        render.draw(0..VERTICES, 0..1);
    }
}
