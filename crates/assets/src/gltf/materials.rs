//! A glTF file's materials and their textures.

use framewright_model::{ColorSpace, Filter, Queue, Sampler, Wrap};
use framewright_source::Diagnostic;
use gltf::{
    Texture,
    json::extensions::texture::TextureTransform,
    material::AlphaMode,
    texture::{Info, MagFilter, MinFilter, WrappingMode},
};

use crate::{
    images::Recipe,
    model::{Pbr, STANDARD_TEXTURES},
};

const TRANSFORM: &str = "KHR_texture_transform";

/// A material, and the textures that it is waiting for.
#[derive(Clone)]
pub(super) struct Untextured {
    pub name: String,
    pub pbr: Pbr,
    pub slots: Vec<TextureSlot>,
}

#[derive(Clone)]
pub(super) struct TextureSlot {
    pub name: &'static str,
    /// An index among the file's images, and how that is prepared.
    pub image: (usize, Recipe),
    pub sampler: Sampler,
}

/// A material's use of a texture.
pub(super) struct TextureUse<'a> {
    texture: Texture<'a>,
    pub uv_set: u32,
    /// A 2x2 matrix by column, and an offset.
    transform: ([f32; 4], [f32; 2]),
}

impl<'a> TextureUse<'a> {
    fn new(texture: Texture<'a>, uv_set: u32) -> Self {
        Self { texture, uv_set, transform: ([1.0, 0.0, 0.0, 1.0], [0.0; 2]) }
    }

    /// Its image, and how that is prepared as one of a material's standard textures.
    fn image(&self, material: &Pbr, (name, color): (&str, ColorSpace)) -> (usize, Recipe) {
        let filter = self.texture.sampler().min_filter();
        let mips = !matches!(filter, Some(MinFilter::Nearest | MinFilter::Linear));
        (self.texture.source().index(), Recipe { color, mips, purpose: material.purpose_of(name) })
    }

    fn transformed(self, offset: [f32; 2], turn: f32, [u, v]: [f32; 2], set: Option<u32>) -> Self {
        let (sin, cos) = turn.sin_cos();
        let transform = ([cos * u, -sin * u, sin * v, cos * v], offset);
        Self { transform, uv_set: set.unwrap_or(self.uv_set), ..self }
    }

    fn of_info(info: Info<'a>) -> Self {
        let plain = Self::new(info.texture(), info.tex_coord());
        match info.texture_transform() {
            Some(by) => plain.transformed(by.offset(), by.rotation(), by.scale(), by.tex_coord()),
            None => plain,
        }
    }

    /// The gltf crate leaves the transforms of normal and occlusion textures as JSON.
    fn with_raw_transform(self, json: Option<&serde_json::Value>) -> Self {
        match json.and_then(|json| serde_json::from_value::<TextureTransform>(json.clone()).ok()) {
            Some(by) => self.transformed(by.offset.0, by.rotation.0, by.scale.0, by.tex_coord),
            None => self,
        }
    }
}

pub(super) fn normal_map<'a>(material: &gltf::Material<'a>) -> Option<TextureUse<'a>> {
    let map = material.normal_texture()?;
    let plain = TextureUse::new(map.texture(), map.tex_coord());
    Some(plain.with_raw_transform(map.extension_value(TRANSFORM)))
}

/// In the order of [`STANDARD_TEXTURES`].
fn texture_uses<'a>(material: &gltf::Material<'a>) -> [Option<TextureUse<'a>>; 5] {
    let pbr = material.pbr_metallic_roughness();
    [
        pbr.base_color_texture().map(TextureUse::of_info),
        pbr.metallic_roughness_texture().map(TextureUse::of_info),
        normal_map(material),
        material.occlusion_texture().map(|map| {
            let plain = TextureUse::new(map.texture(), map.tex_coord());
            plain.with_raw_transform(map.extension_value(TRANSFORM))
        }),
        material.emissive_texture().map(TextureUse::of_info),
    ]
}

/// The file's materials followed by glTF's default one, and any warnings.
pub(super) fn load(document: &gltf::Document) -> (Vec<Untextured>, Vec<Diagnostic>) {
    let (mut materials, mut warnings) = (Vec::new(), Vec::new());
    for (index, source) in document.materials().enumerate() {
        let name = source.name().map_or_else(|| index.to_string(), str::to_owned);
        let mut material = Untextured { name, pbr: factors(&source), slots: Vec::new() };
        let complaint = add_slots(&mut material, &source);
        warnings.extend(complaint.map(|it| Diagnostic::warning(format!("material {index} {it}"))));
        materials.push(material);
    }
    let pbr = Pbr { roughness: 1.0, metallic: 1.0, ..Pbr::default() };
    materials.push(Untextured { name: materials.len().to_string(), pbr, slots: Vec::new() });
    (materials, warnings)
}

fn factors(source: &gltf::Material<'_>) -> Pbr {
    let pbr = source.pbr_metallic_roughness();
    let strength = source.emissive_strength().unwrap_or(1.0);
    let plain = Pbr::default();
    Pbr {
        color: pbr.base_color_factor(),
        roughness: pbr.roughness_factor(),
        metallic: pbr.metallic_factor(),
        emissive: source.emissive_factor().map(|channel| channel * strength),
        cutoff: source.alpha_cutoff().unwrap_or(plain.cutoff),
        unlit: source.unlit(),
        normal_scale: source.normal_texture().map_or(1.0, |map| map.scale()),
        occlusion_strength: source.occlusion_texture().map_or(1.0, |map| map.strength()),
        queue: match source.alpha_mode() {
            AlphaMode::Opaque => Queue::Opaque,
            AlphaMode::Mask => Queue::Cutout,
            AlphaMode::Blend => Queue::Blended,
        },
        double_sided: source.double_sided(),
        ..plain
    }
}

/// Returns what could not be honoured, if anything.
fn add_slots(
    Untextured { pbr: material, slots, .. }: &mut Untextured,
    source: &gltf::Material<'_>,
) -> Option<&'static str> {
    let uses = texture_uses(source);
    let shared = uses.iter().flatten().next()?.transform;
    (material.uv_transform, material.uv_offset) = shared;
    let mut complaint = None;
    for (bit, (used, slot @ (name, _))) in uses.iter().zip(STANDARD_TEXTURES).enumerate() {
        let Some(used) = used else { continue };
        let image @ (_, recipe) = used.image(material, slot);
        let sampler = sampler(&used.texture.sampler());
        let sampler = if recipe.mips { sampler.anisotropic() } else { sampler };
        slots.push(TextureSlot { name, image, sampler });
        material.second_uv_mask |= u8::from(used.uv_set == 1) << bit;
        if used.uv_set > 1 {
            complaint = Some("uses a UV set beyond the second; the first stands in for it");
        } else if used.transform != shared {
            complaint = Some("has several texture transforms; the first applies to all textures");
        }
    }
    complaint
}

fn sampler(source: &gltf::texture::Sampler<'_>) -> Sampler {
    use MinFilter::{LinearMipmapNearest, Nearest, NearestMipmapLinear, NearestMipmapNearest};
    let nearest_if = |nearest| if nearest { Filter::Nearest } else { Filter::Linear };
    let minifies_by = |any: [MinFilter; 3]| source.min_filter().is_some_and(|it| any.contains(&it));
    let wrap = |mode| match mode {
        WrappingMode::ClampToEdge => Wrap::Clamp,
        WrappingMode::MirroredRepeat => Wrap::Mirror,
        WrappingMode::Repeat => Wrap::Repeat,
    };
    Sampler {
        magnify: nearest_if(source.mag_filter() == Some(MagFilter::Nearest)),
        minify: nearest_if(minifies_by([Nearest, NearestMipmapNearest, NearestMipmapLinear])),
        between_mips: nearest_if(minifies_by([Nearest, NearestMipmapNearest, LinearMipmapNearest])),
        wrap: [wrap(source.wrap_s()), wrap(source.wrap_t())],
        ..Sampler::new(Filter::Linear, Wrap::Repeat)
    }
}
