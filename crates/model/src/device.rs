//! What the compiler needs to know about a GPU.

use crate::Features;

/// How screen passes run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ScreenMode {
    #[default]
    Fragment,
    /// As compute shaders wherever that gives the same pixels.
    Compute,
}

/// A device's limits and features. The default is WebGPU's.
#[derive(Clone, Debug, PartialEq)]
pub struct DeviceProfile {
    pub screen_mode: ScreenMode,
    pub max_texture_size: u32,
    pub max_texture_size_3d: u32,
    pub max_layers: u32,
    pub max_attachments: u32,
    pub max_attachment_bytes: u32,
    pub max_sampled_textures: u32,
    pub max_samplers: u32,
    pub max_storage_buffers: u32,
    pub max_storage_textures: u32,
    pub max_uniform_buffers: u32,
    /// A screen pass with more stays raster.
    pub safe_compute_uniforms: u32,
    pub max_storage_bytes: u64,
    pub max_uniform_bytes: u64,
    pub max_workgroups: u32,
    pub max_workgroup_invocations: u32,
    pub max_workgroup_depth: u32,
    pub max_workgroup_bytes: u32,
    pub max_varyings: u32,
    /// The layers that one pass can draw to at once: 1 without multiview.
    pub max_views: u32,
    pub features: Features,
    /// Those that a pipeline gets too if it `requires` them.
    pub on_request: Features,
    /// Its own anisotropic filter blurs what is seen face on, so materials take the samples.
    pub emulates_anisotropy: bool,
}

impl Default for DeviceProfile {
    fn default() -> Self {
        Self {
            screen_mode: ScreenMode::Fragment,
            max_texture_size: 8192,
            max_texture_size_3d: 2048,
            max_layers: 256,
            max_attachments: 8,
            max_attachment_bytes: 32,
            max_sampled_textures: 16,
            max_samplers: 16,
            max_storage_buffers: 8,
            max_storage_textures: 4,
            max_uniform_buffers: 12,
            safe_compute_uniforms: u32::MAX,
            max_storage_bytes: 128 << 20,
            max_uniform_bytes: 64 << 10,
            max_workgroups: 65535,
            max_workgroup_invocations: 256,
            max_workgroup_depth: 64,
            max_workgroup_bytes: 16 << 10,
            max_varyings: 16,
            max_views: 1,
            features: Features::default(),
            on_request: Features::ALL,
            emulates_anisotropy: false,
        }
    }
}
