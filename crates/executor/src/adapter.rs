//! Choosing an adapter.

use framewright_graph::Diagnostic;

/// The one whose name holds `wanted`, or else the fastest.
pub async fn choose_adapter(
    instance: &wgpu::Instance,
    wanted: Option<&str>,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<wgpu::Adapter, Diagnostic> {
    if cfg!(target_family = "wasm") {
        // A browser lists no adapters, and by default picks the one that saves power.
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        return instance.request_adapter(&options).await.map_err(|_| {
            Diagnostic::error("this browser offers no WebGPU adapter")
                .hint("WebGPU may be switched off, or not yet supported on this system")
        });
    }
    let mut adapters = instance.enumerate_adapters(wgpu::Backends::all()).await;
    adapters.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
    adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
        wgpu::DeviceType::DiscreteGpu => 0,
        wgpu::DeviceType::IntegratedGpu => 1,
        wgpu::DeviceType::VirtualGpu | wgpu::DeviceType::Other => 2,
        wgpu::DeviceType::Cpu => 3,
    });
    let names: Vec<String> = adapters.iter().map(|adapter| adapter.get_info().name).collect();
    let wanted = wanted.unwrap_or_default();
    match names.iter().position(|name| name.to_lowercase().contains(&wanted.to_lowercase())) {
        Some(index) => Ok(adapters.swap_remove(index)),
        None if names.is_empty() => Err(Diagnostic::error("there is no GPU adapter")
            .hint("install a Vulkan, Metal or DirectX 12 driver; on Debian and Ubuntu, `mesa-vulkan-drivers` has one that needs no GPU")),
        None => Err(Diagnostic::error(format!("no adapter's name holds `{wanted}`")).choices(wanted, names)),
    }
}
