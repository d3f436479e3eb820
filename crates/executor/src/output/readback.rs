//! Reading a buffer without waiting for the GPU.

use std::sync::{Arc, OnceLock};

use framewright_graph::Diagnostic;

use crate::Gpu;

/// A copy of a buffer on its way to the host.
pub struct Readback {
    gpu: Gpu,
    copy: wgpu::Buffer,
    mapped: Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>,
}

impl Readback {
    pub(crate) fn of(gpu: &Gpu, buffer: &wgpu::Buffer) -> Self {
        let copy = gpu.buffer("readback", buffer.size(), wgpu::BufferUsages::MAP_READ);
        let mut encoder = gpu.encoder("readback");
        encoder.copy_buffer_to_buffer(buffer, 0, &copy, 0, None);
        Self::after(gpu, encoder, &copy)
    }

    /// Submits the commands that fill `copy`.
    pub(super) fn after(gpu: &Gpu, encoder: wgpu::CommandEncoder, copy: &wgpu::Buffer) -> Self {
        gpu.queue().submit([encoder.finish()]);
        let mapped = Arc::<OnceLock<_>>::default();
        let outcome = mapped.clone();
        copy.map_async(wgpu::MapMode::Read, .., move |result| _ = outcome.set(result));
        Self { gpu: gpu.clone(), copy: copy.clone(), mapped }
    }

    /// `None` until the GPU has got that far.
    pub fn poll<T>(&self, read: impl FnOnce(&[u8]) -> T) -> Result<Option<T>, Diagnostic> {
        self.gpu.device().poll(wgpu::PollType::Poll).map_err(failure)?;
        let Some(mapped) = self.mapped.get() else { return Ok(None) };
        mapped.as_ref().map_err(failure)?;
        Ok(Some(read(&self.copy.get_mapped_range(..).map_err(failure)?)))
    }

    pub fn wait<T>(self, read: impl FnOnce(&[u8]) -> T) -> Result<T, Diagnostic> {
        self.gpu.wait();
        // Another thread's poll may be the one that reports it.
        self.mapped.wait().as_ref().map_err(failure)?;
        let result = read(&self.copy.get_mapped_range(..).map_err(failure)?);
        self.copy.unmap();
        Ok(result)
    }
}

fn failure(why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot read from the GPU: {why}"))
}
