//! What a host program is handed to fill an `external` pass.

use framewright_model::ViewFrame;

pub struct ExternalPass<'a> {
    pub name: &'a str,
    pub render: &'a mut wgpu::RenderPass<'static>,
    pub color_formats: Vec<wgpu::TextureFormat>,
    pub depth_format: Option<wgpu::TextureFormat>,
    pub samples: u32,
    pub size: [u32; 2],
    pub view: &'a ViewFrame,
    pub element: usize,
    /// What the pass reads, by the names in its `read`.
    pub textures: Vec<(&'a str, &'a wgpu::TextureView)>,
    pub buffers: Vec<(&'a str, &'a wgpu::Buffer)>,
}
