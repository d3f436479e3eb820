//! Reading a buffer without waiting for the GPU.

use std::sync::{Arc, OnceLock};

use framewright_graph::Diagnostic;

use crate::{Gpu, gpu::CAN_WAIT};

type Decoder<T> = Box<dyn Fn(&[u8]) -> T + Send + Sync>;

/// A copy of a buffer on its way to the host, where its bytes become a `T`.
pub struct Readback<T = Vec<u8>> {
    gpu: Gpu,
    copy: wgpu::Buffer,
    mapped: Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>,
    decode: Decoder<T>,
}

impl<T> Readback<T> {
    pub(crate) fn of(
        gpu: &Gpu,
        buffer: &wgpu::Buffer,
        decode: impl Fn(&[u8]) -> T + Send + Sync + 'static,
    ) -> Self {
        let copy = gpu.buffer("readback", buffer.size(), wgpu::BufferUsages::MAP_READ);
        let mut encoder = gpu.encoder("readback");
        encoder.copy_buffer_to_buffer(buffer, 0, &copy, 0, None);
        Self::after(gpu, encoder, &copy, decode)
    }

    /// Submits the commands that fill `copy`.
    pub(super) fn after(
        gpu: &Gpu,
        encoder: wgpu::CommandEncoder,
        copy: &wgpu::Buffer,
        decode: impl Fn(&[u8]) -> T + Send + Sync + 'static,
    ) -> Self {
        gpu.queue().submit([encoder.finish()]);
        let mapped = Arc::<OnceLock<_>>::default();
        let outcome = mapped.clone();
        copy.map_async(wgpu::MapMode::Read, .., move |result| _ = outcome.set(result));
        Self { gpu: gpu.clone(), copy: copy.clone(), mapped, decode: Box::new(decode) }
    }

    /// `None` until the GPU has got that far.
    pub fn poll(&self) -> Result<Option<T>, Diagnostic> {
        self.gpu.device().poll(wgpu::PollType::Poll).map_err(failure)?;
        let Some(mapped) = self.mapped.get() else { return Ok(None) };
        mapped.as_ref().map_err(failure)?;
        self.read().map(Some)
    }

    pub fn wait(self) -> Result<T, Diagnostic> {
        if !CAN_WAIT {
            return Err(failure("a browser cannot wait for it")
                .hint("`request_picture` and `request_buffer` read without waiting"));
        }
        self.gpu.wait();
        self.gpu.check("reading from it")?;
        // Another thread's poll may be the one that reports it.
        self.mapped.wait().as_ref().map_err(failure)?;
        self.read().inspect(|_| self.copy.unmap())
    }

    /// Takes the result out of `slot`: at once, or in a browser when it has come.
    pub fn collect(slot: &mut Option<Self>) -> Result<Option<T>, Diagnostic> {
        if CAN_WAIT {
            return slot.take().map(Self::wait).transpose();
        }
        let outcome = slot.as_ref().map_or(Ok(None), Self::poll);
        slot.take_if(|_| !matches!(outcome, Ok(None)));
        outcome
    }

    fn read(&self) -> Result<T, Diagnostic> {
        Ok((self.decode)(&self.copy.get_mapped_range(..).map_err(failure)?))
    }
}

fn failure(why: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot read from the GPU: {why}"))
}
