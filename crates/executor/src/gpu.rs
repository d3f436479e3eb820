//! The device, what it can do, and its errors.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak},
    task::Poll,
};

use framewright_graph::Diagnostic;
use framewright_model::{
    BlockSupport, DeviceProfile, Format, Image, Layers, ScreenMode, fresh_revision,
};
use wgpu::{ErrorFilter, Features};

use crate::{
    adapter::choose_adapter,
    verdict::{Verdict, failure},
};

/// A browser answers only once the page has been given back control.
pub(crate) const CAN_WAIT: bool = cfg!(not(target_family = "wasm"));

#[derive(Clone)]
enum Trouble {
    Lost(String),
    /// An error that no scope caught.
    Error(String),
}

/// Counts of GPU objects made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Created {
    pub pipelines: u64,
    pub bind_groups: u64,
    pub textures: u64,
    pub buffers: u64,
    /// Of meshes, sent from the host.
    pub mesh_bytes: u64,
}

#[derive(Clone)]
pub struct Gpu {
    /// `None` for a host program's device.
    adapter: Option<wgpu::Adapter>,
    /// The images that stand for a host program's textures.
    adopted: Arc<Mutex<Vec<Weak<Image>>>>,
    kind: wgpu::DeviceType,
    device: wgpu::Device,
    queue: wgpu::Queue,
    faster_screen_mode: Arc<OnceLock<ScreenMode>>,
    trouble: Arc<Mutex<Option<Trouble>>>,
    created: Arc<Mutex<Created>>,
    /// Those that were not known when their work ended, oldest first.
    awaited: Arc<Mutex<VecDeque<Verdict>>>,
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Gpu {
    /// Honours wgpu's environment variables, such as `WGPU_BACKEND` and `WGPU_VALIDATION`.
    pub fn instance() -> wgpu::Instance {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        // The native validation layer is slow, so debug builds too use it only when asked.
        descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION | wgpu::InstanceFlags::DEBUG);
        wgpu::Instance::new(descriptor.with_env())
    }

    /// Opens the adapter whose name holds `adapter`, or else the fastest.
    pub fn open(adapter: Option<&str>) -> Result<Self, Diagnostic> {
        Self::open_on(&Self::instance(), adapter, None)
    }

    pub fn open_on(
        instance: &wgpu::Instance,
        adapter: Option<&str>,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, Diagnostic> {
        if !CAN_WAIT {
            let error = Diagnostic::error("a browser cannot wait for its GPU to open");
            return Err(error.hint("use `Gpu::request`, which is async"));
        }
        pollster::block_on(Self::request(instance, adapter, surface))
    }

    pub async fn request(
        instance: &wgpu::Instance,
        adapter: Option<&str>,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, Diagnostic> {
        let adapter = choose_adapter(instance, adapter, surface).await?;
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("framewright"),
            required_features: adapter.features() & crate::features::welcome(),
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(|why| {
            Diagnostic::error(format!("cannot open `{}`: {why}", adapter.get_info().name))
                .hint("update its driver, or choose another adapter")
        })?;
        let trouble = Arc::<Mutex<Option<Trouble>>>::default();
        let (on_error, on_loss) = (trouble.clone(), trouble.clone());
        device.on_uncaptured_error(Arc::new(move |error| {
            _ = lock(&on_error).get_or_insert(Trouble::Error(error.to_string()))
        }));
        device.set_device_lost_callback(move |_, why| *lock(&on_loss) = Some(Trouble::Lost(why)));
        Ok(Self { adapter: Some(adapter), trouble, ..Self::from_device(device, queue) })
    }

    /// Uses a host program's device, leaving its error handlers as they are.
    pub fn from_device(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self {
            adapter: None,
            adopted: Arc::default(),
            kind: device.adapter_info().device_type,
            device,
            queue,
            faster_screen_mode: Arc::default(),
            trouble: Arc::default(),
            created: Arc::default(),
            awaited: Arc::default(),
        }
    }

    /// An image that stands for a host program's texture for as long as it is held.
    pub fn adopt(&self, texture: &wgpu::Texture) -> Result<Arc<Image>, Diagnostic> {
        let is_filterable = texture.format().sample_type(None, Some(self.device.features()))
            == Some(wgpu::TextureSampleType::Float { filterable: true });
        let is_flat = texture.dimension() == wgpu::TextureDimension::D2
            && (texture.depth_or_array_layers(), texture.sample_count()) == (1, 1);
        if !(is_filterable
            && is_flat
            && texture.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING))
        {
            return Err(Diagnostic::error("shaders cannot sample this texture as an image")
                .hint("it must be 2D, with one layer, one sample, a filterable colour format and the usage TEXTURE_BINDING"));
        }
        let mut adopted = lock(&self.adopted);
        adopted.retain(|image| image.strong_count() > 0);
        let mut held = adopted.iter().filter_map(Weak::upgrade);
        let known = held.find(|image| crate::assets::resident(image) == Some(texture));
        Ok(known.unwrap_or_else(|| {
            // With no texels to upload, the format is never looked at.
            let (revision, size) = (fresh_revision(), [texture.width(), texture.height()]);
            let image = Arc::new(Image {
                revision,
                size,
                layers: Layers::FLAT,
                format: Format::Rgba8Unorm,
                mips: Vec::new(),
                blocks: None,
                dimmed_by: 1.0,
                resident: Some(Arc::new(texture.clone())),
            });
            adopted.push(Arc::downgrade(&image));
            image
        }))
    }

    /// The same device, with counts and late errors of its own.
    pub fn counting_apart(&self) -> Self {
        Self { created: Arc::default(), awaited: Arc::default(), ..self.clone() }
    }

    /// Whether nothing more can be done with the device.
    pub fn is_lost(&self) -> bool {
        matches!(*lock(&self.trouble), Some(Trouble::Lost(_)))
    }

    /// The sRGB bytes, RGBA and opaque, of an 8-bit texture that can be copied from.
    pub fn read_picture(&self, texture: &wgpu::Texture) -> Result<Vec<u8>, Diagnostic> {
        self.guarded("reading the picture", || {
            crate::output::request_display(self, texture, crate::output::Alpha::Opaque)
        })?
        .wait()
    }

    /// A pipeline from a module's only vertex and fragment entry points.
    pub fn screen_pipeline(
        &self,
        module: &wgpu::ShaderModule,
        format: wgpu::TextureFormat,
    ) -> wgpu::RenderPipeline {
        crate::output::screen_pipeline(self, module, None, format)
    }

    pub fn adapter(&self) -> Option<&wgpu::Adapter> {
        self.adapter.as_ref()
    }

    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    pub fn name(&self) -> String {
        self.device.adapter_info().name
    }

    /// Blocks until all submitted work is done.
    pub fn wait(&self) {
        self.wait_for(None);
    }

    pub(crate) fn wait_for(&self, submission_index: Option<wgpu::SubmissionIndex>) {
        if let Err(why) = self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None })
        {
            lock(&self.trouble).get_or_insert(Trouble::Error(why.to_string()));
        }
    }

    pub fn block_support(&self) -> BlockSupport {
        crate::features::block_support(self.device.features())
    }

    /// With no `screen_mode`, the device is timed once to find the faster.
    pub fn profile(&self, screen_mode: Option<ScreenMode>) -> DeviceProfile {
        let (limits, features) = (self.device.limits(), self.device.features());
        let measured =
            || *self.faster_screen_mode.get_or_init(|| crate::calibrate::faster_screen_mode(self));
        DeviceProfile {
            screen_mode: screen_mode.unwrap_or_else(measured),
            max_texture_size: limits.max_texture_dimension_2d,
            max_texture_size_3d: limits.max_texture_dimension_3d,
            max_layers: limits.max_texture_array_layers,
            max_attachments: limits.max_color_attachments,
            max_attachment_bytes: limits.max_color_attachment_bytes_per_sample,
            max_sampled_textures: limits.max_sampled_textures_per_shader_stage,
            max_samplers: limits.max_samplers_per_shader_stage,
            max_storage_buffers: limits.max_storage_buffers_per_shader_stage,
            max_storage_textures: limits.max_storage_textures_per_shader_stage,
            max_uniform_buffers: limits.max_uniform_buffers_per_shader_stage,
            // Mesa 22.3's lavapipe writes past its pipeline if a compute shader branches on an eighth.
            safe_compute_uniforms: if self.kind == wgpu::DeviceType::Cpu { 7 } else { u32::MAX },
            max_storage_bytes: limits.max_storage_buffer_binding_size,
            max_uniform_bytes: limits.max_uniform_buffer_binding_size,
            max_workgroups: limits.max_compute_workgroups_per_dimension,
            max_workgroup_invocations: limits.max_compute_invocations_per_workgroup,
            max_workgroup_depth: limits.max_compute_workgroup_size_z,
            max_workgroup_bytes: limits.max_compute_workgroup_storage_size,
            max_varyings: limits.max_inter_stage_shader_variables,
            max_views: match features.contains(Features::MULTIVIEW) {
                true => limits.max_multiview_view_count.max(1),
                false => 1,
            },
            features: crate::features::among(features),
            on_request: Default::default(),
            emulates_anisotropy: self.emulates_anisotropy(),
        }
    }

    /// Whether it may draw tile by tile, where loading an attachment costs more than clearing it.
    pub(crate) fn may_be_tiled(&self) -> bool {
        !matches!(self.kind, wgpu::DeviceType::DiscreteGpu | wgpu::DeviceType::Cpu)
    }

    pub(crate) fn emulates_anisotropy(&self) -> bool {
        self.kind == wgpu::DeviceType::Cpu
    }

    /// Runs `work`, turning any GPU error that it causes into a diagnostic about `doing`. One that
    /// is not known yet comes from [`late_error`](Self::late_error).
    pub(crate) fn guarded<T>(
        &self,
        doing: &str,
        work: impl FnOnce() -> T,
    ) -> Result<T, Diagnostic> {
        let (result, awaited) = self.judged(doing, work)?;
        lock(&self.awaited).extend(awaited);
        Ok(result)
    }

    /// Like [`guarded`](Self::guarded), but a verdict that is not known yet is the caller's to poll.
    pub(crate) fn judged<T>(
        &self,
        doing: &str,
        work: impl FnOnce() -> T,
    ) -> Result<(T, Option<Verdict>), Diagnostic> {
        // Running out of memory is asked about first, since validation errors follow from it.
        let scopes = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory]
            .map(|filter| self.device.push_error_scope(filter));
        let result = work();
        let verdict = Verdict::of(doing, scopes.into());
        self.check(doing)?;
        match verdict.poll() {
            Poll::Ready(outcome) => outcome.map(|()| (result, None)),
            Poll::Pending => Ok((result, Some(verdict))),
        }
    }

    /// Fails if the device is lost, or has had an error that no scope caught.
    pub(crate) fn check(&self, doing: &str) -> Result<(), Diagnostic> {
        match &*lock(&self.trouble) {
            None => Ok(()),
            Some(Trouble::Error(why)) => Err(failure(doing, why)),
            Some(Trouble::Lost(why)) => Err(failure(doing, &format!("the device was lost: {why}"))
                .hint(
                    "start again; a shader that never ends, or too little memory, can cause this",
                )),
        }
    }

    /// The first error that has come since its work ended. Those behind it follow from it.
    pub(crate) fn late_error(&self) -> Result<(), Diagnostic> {
        let mut awaited = lock(&self.awaited);
        while let Some(Poll::Ready(outcome)) = awaited.front().map(Verdict::poll) {
            awaited.pop_front();
            outcome.inspect_err(|_| awaited.clear())?;
        }
        Ok(())
    }

    pub(crate) fn forget_late_errors(&self) {
        lock(&self.awaited).clear();
    }

    pub(crate) fn created(&self) -> MutexGuard<'_, Created> {
        lock(&self.created)
    }

    pub(crate) fn texture(&self, descriptor: &wgpu::TextureDescriptor<'_>) -> wgpu::Texture {
        self.created().textures += 1;
        self.device.create_texture(descriptor)
    }

    pub(crate) fn flat_texture(
        &self,
        label: &str,
        [width, height]: [u32; 2],
        mips: u32,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: mips,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    /// A buffer that can also be written by copies.
    pub(crate) fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.created().buffers += 1;
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: size.max(4),
            usage,
            mapped_at_creation: false,
        })
    }

    /// It has room for one row even if there are none, as a binding must.
    pub(crate) fn filled_buffer<T: bytemuck::Pod>(
        &self,
        label: &str,
        usage: wgpu::BufferUsages,
        rows: &[T],
    ) -> wgpu::Buffer {
        let buffer = self.buffer(label, size_of_val(rows).max(size_of::<T>()) as u64, usage);
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(rows));
        buffer
    }

    pub(crate) fn bind_group(
        &self,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        resources: &[(u32, Resource)],
    ) -> wgpu::BindGroup {
        self.created().bind_groups += 1;
        let entries: Vec<_> = resources
            .iter()
            .map(|(binding, resource)| wgpu::BindGroupEntry {
                binding: *binding,
                resource: resource.borrowed(),
            })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout,
            entries: &entries,
        })
    }

    pub(crate) fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) })
    }
}

/// An owned binding.
pub(crate) enum Resource {
    Buffer { buffer: wgpu::Buffer, offset: u64, size: Option<wgpu::BufferSize> },
    View(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

impl Resource {
    pub fn whole(buffer: &wgpu::Buffer) -> Self {
        Self::Buffer { buffer: buffer.clone(), offset: 0, size: None }
    }

    fn borrowed(&self) -> wgpu::BindingResource<'_> {
        match self {
            Self::Buffer { buffer, offset, size } => {
                wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                    buffer,
                    offset: *offset,
                    size: *size,
                })
            }
            Self::View(view) => wgpu::BindingResource::TextureView(view),
            Self::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
        }
    }
}
