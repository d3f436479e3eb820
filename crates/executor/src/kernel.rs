//! The executor's own compute shaders.

use crate::{Gpu, output::compute_pipeline};

/// Keeps a dispatch under the limit on workgroups along one axis.
const WORKGROUPS_ACROSS: u32 = 1024;

impl Gpu {
    /// From a module's only entry point, with the bindings that it declares.
    pub(crate) fn kernel(&self, source: wgpu::ShaderModuleDescriptor<'_>) -> wgpu::ComputePipeline {
        compute_pipeline(self, &self.device().create_shader_module(source), None)
    }
}

/// The shader numbers its workgroups row by row, and the last row may have some to spare.
pub fn dispatch_in_rows(pass: &mut wgpu::ComputePass<'_>, workgroups: u32) {
    let rows = workgroups.div_ceil(WORKGROUPS_ACROSS);
    pass.dispatch_workgroups(workgroups.min(WORKGROUPS_ACROSS), rows, 1);
}
