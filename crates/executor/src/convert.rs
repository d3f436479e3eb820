//! The plan's enums as wgpu's.

use framewright_graph::{
    plan::{BlendState, DepthState, Load, TextureShape},
    syntax::{BlendOperation, Factor, StencilOperation},
};
use framewright_model::{
    BlockFormat, Comparison, Dimension, Filter, Format, Sampler, Topology, Wrap,
};

/// Matches variants of the same name, then any that are named differently.
macro_rules! same_names {
    ($value:expr, $ours:ident => $theirs:ident: $($name:ident)* $(; $($from:ident => $to:ident),*)?) => {
        match $value {
            $($ours::$name => wgpu::$theirs::$name,)*
            $($($ours::$from => wgpu::$theirs::$to,)*)?
        }
    };
}

pub fn format(format: Format) -> wgpu::TextureFormat {
    same_names!(format, Format => TextureFormat:
        R8Unorm R8Uint R8Sint Rg8Unorm Rg8Uint Rg8Sint Rgba8Unorm Rgba8UnormSrgb Rgba8Uint Rgba8Sint
        Bgra8Unorm Bgra8UnormSrgb R16Float R16Uint R16Sint Rg16Float Rg16Uint Rg16Sint Rgba16Float
        Rgba16Uint Rgba16Sint R32Float R32Uint R32Sint Rg32Float Rg32Uint Rg32Sint Rgba32Float
        Rgba32Uint Rgba32Sint Rgb10a2Unorm Rgb10a2Uint Rg11b10Ufloat Depth16Unorm Depth24Plus
        Depth24PlusStencil8 Depth32Float)
}

/// Its linear variant.
pub fn block_format(format: BlockFormat) -> wgpu::TextureFormat {
    use wgpu::{AstcBlock::*, TextureFormat as Wgpu};
    match format {
        BlockFormat::Bc1 => Wgpu::Bc1RgbaUnorm,
        BlockFormat::Bc2 => Wgpu::Bc2RgbaUnorm,
        BlockFormat::Bc3 => Wgpu::Bc3RgbaUnorm,
        BlockFormat::Bc4 { signed: false } => Wgpu::Bc4RUnorm,
        BlockFormat::Bc4 { signed: true } => Wgpu::Bc4RSnorm,
        BlockFormat::Bc5 { signed: false } => Wgpu::Bc5RgUnorm,
        BlockFormat::Bc5 { signed: true } => Wgpu::Bc5RgSnorm,
        BlockFormat::Bc6h { signed: false } => Wgpu::Bc6hRgbUfloat,
        BlockFormat::Bc6h { signed: true } => Wgpu::Bc6hRgbFloat,
        BlockFormat::Bc7 => Wgpu::Bc7RgbaUnorm,
        BlockFormat::Etc2Rgb => Wgpu::Etc2Rgb8Unorm,
        BlockFormat::Etc2RgbA1 => Wgpu::Etc2Rgb8A1Unorm,
        BlockFormat::Etc2Rgba => Wgpu::Etc2Rgba8Unorm,
        BlockFormat::Astc { size } => [
            B4x4, B5x4, B5x5, B6x5, B6x6, B8x5, B8x6, B8x8, B10x5, B10x6, B10x8, B10x10, B12x10,
            B12x12,
        ]
        .map(|block| Wgpu::Astc { block, channel: wgpu::AstcChannel::Unorm })
        .into_iter()
        .find(|format| format.block_dimensions() == size.into())
        .expect("only ASTC's own sizes stay compressed"),
    }
}

pub fn dimension(dimension: Dimension) -> wgpu::TextureViewDimension {
    same_names!(dimension, Dimension => TextureViewDimension: D2 D2Array Cube CubeArray D3)
}

pub fn topology(topology: Topology) -> wgpu::PrimitiveTopology {
    same_names!(topology, Topology => PrimitiveTopology: ; Triangles => TriangleList, Lines => LineList, Points => PointList)
}

fn comparison(test: Comparison) -> wgpu::CompareFunction {
    same_names!(test, Comparison => CompareFunction: Never Less Equal LessEqual Greater NotEqual GreaterEqual Always)
}

pub fn blend(blend: BlendState) -> wgpu::BlendState {
    let factor = |factor| {
        same_names!(factor, Factor => BlendFactor:
            Zero One Src OneMinusSrc SrcAlpha OneMinusSrcAlpha Dst OneMinusDst DstAlpha OneMinusDstAlpha)
    };
    let operation = same_names!(blend.operation, BlendOperation => BlendOperation: Add Subtract ReverseSubtract Min Max);
    let component = |[new, old]: [Factor; 2]| wgpu::BlendComponent {
        src_factor: factor(new),
        dst_factor: factor(old),
        operation,
    };
    wgpu::BlendState { color: component(blend.color), alpha: component(blend.alpha) }
}

pub fn depth_stencil(
    target: Format,
    state: &DepthState,
    topology: Topology,
) -> wgpu::DepthStencilState {
    let operation = |operation| {
        same_names!(operation, StencilOperation => StencilOperation: Keep Zero Replace Invert IncrementWrap DecrementWrap;
            Increment => IncrementClamp, Decrement => DecrementClamp)
    };
    let stencil = state.stencil.map(|stencil| {
        let face = wgpu::StencilFaceState {
            compare: comparison(stencil.test.unwrap_or(Comparison::Always)),
            fail_op: operation(stencil.fail),
            depth_fail_op: operation(stencil.depth_fail),
            pass_op: operation(stencil.pass),
        };
        let mask = |mask: Option<u8>| mask.unwrap_or(u8::MAX).into();
        wgpu::StencilState {
            front: face,
            back: face,
            read_mask: mask(stencil.read_mask),
            write_mask: mask(stencil.write_mask),
        }
    });
    let bias =
        wgpu::DepthBiasState { constant: state.bias, slope_scale: state.slope_bias, clamp: 0.0 };
    wgpu::DepthStencilState {
        format: format(target),
        depth_write_enabled: Some(state.write),
        depth_compare: Some(comparison(state.test)),
        stencil: stencil.unwrap_or_default(),
        // WebGPU refuses a bias on lines and points.
        bias: if topology == Topology::Triangles { bias } else { Default::default() },
    }
}

pub fn sampler(sampler: &Sampler) -> wgpu::SamplerDescriptor<'static> {
    let filter = |filter| same_names!(filter, Filter => FilterMode: Nearest Linear);
    let [across, down] = sampler.wrap.map(|wrap| same_names!(wrap, Wrap => AddressMode: Repeat; Clamp => ClampToEdge, Mirror => MirrorRepeat));
    wgpu::SamplerDescriptor {
        address_mode_u: across,
        address_mode_v: down,
        address_mode_w: down,
        mag_filter: filter(sampler.magnify),
        min_filter: filter(sampler.minify),
        mipmap_filter: same_names!(sampler.between_mips, Filter => MipmapFilterMode: Nearest Linear),
        lod_max_clamp: sampler.last_mip.into(),
        compare: sampler.compare.map(comparison),
        anisotropy_clamp: sampler.taps(),
        ..Default::default()
    }
}

/// A bit for each of the layers that a pass draws to at once, if there are several.
pub fn view_mask(together: u32) -> Option<std::num::NonZeroU32> {
    std::num::NonZeroU32::new((1 << together) - 1).filter(|_| together > 1)
}

fn operations<T>(load: Load, store: bool, value: impl Fn([f64; 4]) -> T) -> wgpu::Operations<T> {
    let load = match load {
        Load::Keep => wgpu::LoadOp::Load,
        Load::Clear(clear) => wgpu::LoadOp::Clear(value(clear)),
        // wgpu's own "don't care" is unsafe, and a clear costs a tiled GPU no more.
        Load::DontCare => wgpu::LoadOp::Clear(value([0.0; 4])),
    };
    wgpu::Operations {
        load,
        store: if store { wgpu::StoreOp::Store } else { wgpu::StoreOp::Discard },
    }
}

pub fn color_operations(load: Load, store: bool) -> wgpu::Operations<wgpu::Color> {
    operations(load, store, |[r, g, b, a]| wgpu::Color { r, g, b, a })
}

/// With no `load`, the attachment is read-only.
pub fn depth_attachment<'a>(
    view: &'a wgpu::TextureView,
    shape: &TextureShape,
    load: Option<Load>,
    store: bool,
) -> wgpu::RenderPassDepthStencilAttachment<'a> {
    wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: load.map(|load| operations(load, store, |clear| clear[0] as f32)),
        stencil_ops: load
            .filter(|_| shape.format.has_stencil())
            .map(|load| operations(load, store, |clear| clear[1] as u32)),
    }
}
