//! The language's optional features, as wgpu has them.

use framewright_model::{BlockSupport, Feature, Features};

/// In the order of [`BlockSupport`]'s fields.
const COMPRESSION: [wgpu::Features; 5] = [
    wgpu::Features::TEXTURE_COMPRESSION_BC,
    wgpu::Features::TEXTURE_COMPRESSION_BC_SLICED_3D,
    wgpu::Features::TEXTURE_COMPRESSION_ETC2,
    wgpu::Features::TEXTURE_COMPRESSION_ASTC,
    wgpu::Features::TEXTURE_COMPRESSION_ASTC_SLICED_3D,
];

fn in_wgpu(feature: Feature) -> wgpu::Features {
    use wgpu::Features as Wgpu;
    match feature {
        Feature::F16 => Wgpu::SHADER_F16,
        Feature::Subgroups => Wgpu::SUBGROUP,
        Feature::PrimitiveIndex => Wgpu::PRIMITIVE_INDEX,
        Feature::ClipDistances => Wgpu::CLIP_DISTANCES,
        Feature::Int64 => Wgpu::SHADER_INT64,
        Feature::Int64Atomics => {
            Wgpu::SHADER_INT64_ATOMIC_ALL_OPS | Wgpu::SHADER_INT64_ATOMIC_MIN_MAX
        }
        Feature::Float32Atomics => Wgpu::SHADER_FLOAT32_ATOMIC,
        Feature::Float32Filterable => Wgpu::FLOAT32_FILTERABLE,
        Feature::Rg11b10ufloatRenderable => Wgpu::RG11B10UFLOAT_RENDERABLE,
        Feature::DepthClipControl => Wgpu::DEPTH_CLIP_CONTROL,
        Feature::IndirectFirstInstance => Wgpu::INDIRECT_FIRST_INSTANCE,
    }
}

/// All that is used where an adapter has it.
pub fn welcome() -> wgpu::Features {
    let timing = wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::TIMESTAMP_QUERY_INSIDE_PASSES;
    let named = Feature::NAMED.iter().map(|(it, _)| in_wgpu(*it));
    // The last lets a vertex shader print.
    let more = wgpu::Features::MULTIVIEW | wgpu::Features::VERTEX_WRITABLE_STORAGE;
    named.chain(COMPRESSION).fold(timing | more, |all, it| all | it)
}

pub fn block_support(features: wgpu::Features) -> BlockSupport {
    let [bc, bc_3d, etc2, astc, astc_3d] = COMPRESSION.map(|it| features.contains(it));
    BlockSupport { bc, bc_3d, etc2, astc, astc_3d }
}

pub fn among(features: wgpu::Features) -> Features {
    Feature::NAMED.iter().map(|(it, _)| *it).filter(|it| features.contains(in_wgpu(*it))).collect()
}
