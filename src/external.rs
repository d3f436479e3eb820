//! Drawing with your own code inside a pipeline.

use std::fmt;

/// A pass that says `external = true`, begun with its attachments loaded or cleared.
///
/// A pass whose view has several elements comes once for each.
pub struct ExternalPass<'a>(pub(crate) framewright_engine::ExternalPass<'a>);

impl fmt::Debug for ExternalPass<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("ExternalPass").field("name", &self.name()).finish_non_exhaustive()
    }
}

impl ExternalPass<'_> {
    /// The pass's name in the pipeline.
    pub fn name(&self) -> &str {
        self.0.name
    }

    /// The render pass to record into.
    pub fn render_pass(&mut self) -> &mut wgpu::RenderPass<'static> {
        self.0.render
    }

    /// The formats of the targets in its `write`, in order. A reload may change them.
    pub fn color_formats(&self) -> &[wgpu::TextureFormat] {
        &self.0.color_formats
    }

    /// The format of its `depth`. Depth is reversed, so test with `GreaterEqual`.
    pub fn depth_format(&self) -> Option<wgpu::TextureFormat> {
        self.0.depth_format
    }

    /// The attachments' sample count.
    pub fn samples(&self) -> u32 {
        self.0.samples
    }

    /// The attachments' width and height.
    pub fn size(&self) -> [u32; 2] {
        self.0.size
    }

    /// Which element of the pass's view is being drawn.
    pub fn element(&self) -> usize {
        self.0.element
    }

    /// The matrix from world space to clip space, by column.
    pub fn clip_from_world(&self) -> [[f32; 4]; 4] {
        let numbers = self.view_value("clip_from_world").unwrap_or(&[0.0; 16]);
        std::array::from_fn(|column| std::array::from_fn(|row| numbers[4 * column + row]))
    }

    /// Any member that a shader's `view` may have, such as `origin`.
    pub fn view_value(&self, name: &str) -> Option<&[f32]> {
        self.0.view.table.get(name, self.0.element)
    }

    /// A target in its `read`. Compare it with the last frame's before reusing a bind group.
    pub fn texture(&self, name: &str) -> Option<&wgpu::TextureView> {
        self.0.textures.iter().find(|(read, _)| *read == name).map(|(_, view)| *view)
    }

    /// A buffer in its `read`, to bind as read-only storage.
    pub fn buffer(&self, name: &str) -> Option<&wgpu::Buffer> {
        self.0.buffers.iter().find(|(read, _)| *read == name).map(|(_, buffer)| *buffer)
    }
}
