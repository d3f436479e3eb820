//! Getting at what the last frame made.

use framewright_executor::{Inspection, Pixels, Readback, Rectangle, Statistics};
use framewright_graph::VersionName;
use framewright_model::DataType;
use framewright_source::{Diagnostic, Diagnostics};

use super::Renderer;

impl Renderer {
    /// Draws the last frame's output into `texture`, scaled, and sRGB-encoded once.
    pub fn present(&mut self, texture: &wgpu::Texture) -> Result<(), Diagnostics> {
        Ok(self.executor.present(texture, None)?)
    }

    /// The same into a part of it, leaving the rest as it is.
    pub fn present_in(
        &mut self,
        texture: &wgpu::Texture,
        part: Rectangle,
    ) -> Result<(), Diagnostic> {
        self.executor.present(texture, Some(part))
    }

    /// Whether the last frame's scene asks for a clear background, if only at times.
    pub fn has_clear_background(&self) -> bool {
        self.executor.has_clear_background()
    }

    /// The presented picture as sRGB bytes, RGBA, with straight alpha.
    pub fn read_display(&mut self) -> Result<Vec<u8>, Diagnostics> {
        Ok(self.request_display()?.wait()?)
    }

    /// Starts to read the same.
    pub fn request_display(&mut self) -> Result<Readback, Diagnostic> {
        self.executor.request_display()
    }

    /// The linear values of the output, or of a version that the request keeps.
    pub fn read_target(&mut self, name: Option<&str>) -> Result<Pixels, Diagnostics> {
        match name {
            Some(name) => self.read_version(&name.parse()?),
            None => Ok(self.executor.read_output(0)?),
        }
    }

    pub fn read_version(&mut self, version: &VersionName) -> Result<Pixels, Diagnostics> {
        let output = self.kept(version)?;
        if !self.is_target(output) {
            return Err(Diagnostic::error(format!("`{version}` is a buffer, not a target")).into());
        }
        Ok(self.executor.read_output(output)?)
    }

    /// Starts to read a buffer that the request keeps.
    pub fn request_buffer(&self, version: &VersionName) -> Result<Readback, Diagnostic> {
        let output = self.kept(version)?;
        if self.is_target(output) {
            return Err(Diagnostic::error(format!("`{version}` is a target, not a buffer")));
        }
        self.executor.request_buffer(output)
    }

    /// Waits for a buffer that the request keeps, and gives its bytes and its type.
    pub fn read_buffer(
        &self,
        version: &VersionName,
    ) -> Result<(Vec<u8>, Option<DataType>), Diagnostic> {
        let bytes = self.request_buffer(version)?.wait()?;
        Ok((bytes, self.plan().outputs[self.kept(version)?].data_type.clone()))
    }

    /// The version that the request inspects, if the pipeline has such a target.
    pub fn inspected(&mut self) -> Option<Inspection<'_>> {
        let output = self.kept(self.request.inspect.as_ref()?).ok();
        Some(self.executor.inspect(output.filter(|&output| self.is_target(output))?))
    }

    /// Waits for the GPU, and gives the figures since the last call.
    pub fn take_statistics(&mut self) -> Statistics {
        self.executor.take_statistics()
    }

    /// Its index among the plan's outputs.
    pub(super) fn kept(&self, version: &VersionName) -> Result<usize, Diagnostic> {
        let mut outputs = self.plan().outputs.iter();
        outputs.clone().rposition(|output| output.version == *version).ok_or_else(|| {
            let names = outputs.by_ref().map(|output| output.version.to_string());
            Diagnostic::error(format!("`{version}` was not kept"))
                .suggest(&version.to_string(), names)
        })
    }

    fn is_target(&self, output: usize) -> bool {
        let plan = self.plan();
        plan.allocations[plan.outputs[output].region.allocation].texture().is_some()
    }
}
