//! The device.

use std::fmt;

use crate::{Result, messages::OrMessages};

/// A wgpu device and its queue. Cheap to clone; several renderers may share one.
#[derive(Clone)]
pub struct Gpu(pub(crate) framewright_engine::Gpu);

impl fmt::Debug for Gpu {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Gpu").field("device", self.device()).finish_non_exhaustive()
    }
}

impl Gpu {
    /// Opens the fastest adapter, with all its limits.
    pub fn open() -> Result<Self> {
        framewright_engine::Gpu::open(None).map(Self).or_messages()
    }

    /// The same without blocking, as a browser needs.
    pub async fn request() -> Result<Self> {
        let instance = framewright_engine::Gpu::instance();
        framewright_engine::Gpu::request(&instance, None, None).await.map(Self).or_messages()
    }

    /// Opens the adapter whose name contains `name`, in any letter case.
    pub fn open_named(name: &str) -> Result<Self> {
        framewright_engine::Gpu::open(Some(name)).map(Self).or_messages()
    }

    /// Uses your device. WebGPU's default limits and features are enough for the built-in
    /// pipelines, and your error handlers are left as they are.
    pub fn from_device(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self(framewright_engine::Gpu::from_device(device.clone(), queue.clone()))
    }

    /// The device, for making textures to render into.
    pub fn device(&self) -> &wgpu::Device {
        self.0.device()
    }

    /// The queue that frames are submitted to.
    pub fn queue(&self) -> &wgpu::Queue {
        self.0.queue()
    }
}
