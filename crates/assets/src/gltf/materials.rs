//! A glTF file's materials and their textures.

use framewright_model::{Filter, Queue, Sampler, Wrap};
use framewright_source::Diagnostic;
use gltf::{
    Document, Texture,
    json::extensions::texture::TextureTransform,
    material::AlphaMode,
    texture::{MagFilter, MinFilter, WrappingMode},
};
use serde_json::Value;

use super::{Outcome, fault};
use crate::{
    images::Recipe,
    model::{LAYERS, Layer, Pbr, known_textures, texture_transform},
};

/// Where glTF has each of the standard textures, within a material.
const STANDARD_PATHS: [&str; 5] = [
    "/pbrMetallicRoughness/baseColorTexture",
    "/pbrMetallicRoughness/metallicRoughnessTexture",
    "/normalTexture",
    "/occlusionTexture",
    "/emissiveTexture",
];
pub(super) const DIFFUSE: &str = "/extensions/KHR_materials_pbrSpecularGlossiness/diffuse";
/// A 2x2 matrix by column, and an offset.
const UNTRANSFORMED: [f32; 6] = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];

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
struct TextureUse<'a> {
    texture: Texture<'a>,
    uv_set: u32,
    transform: [f32; 6],
}

impl<'a> TextureUse<'a> {
    fn new(document: &'a Document, info: &Value) -> Outcome<Self> {
        let texture = info["index"].as_u64().and_then(|at| document.textures().nth(at as usize));
        let texture =
            texture.ok_or_else(|| fault(format!("texture {} does not exist", info["index"])))?;
        let uv_set = info["texCoord"].as_u64().unwrap_or(0) as u32;
        let by = info["extensions"]["KHR_texture_transform"].clone();
        let Ok(by) = serde_json::from_value::<TextureTransform>(by) else {
            return Ok(Self { texture, uv_set, transform: UNTRANSFORMED });
        };
        let transform = texture_transform(by.offset.0, by.rotation.0, by.scale.0);
        Ok(Self { texture, uv_set: by.tex_coord.unwrap_or(uv_set), transform })
    }
}

/// The gltf crate leaves most extensions as JSON, so a material is read as that.
pub(super) fn json_of(document: &Document, material: &gltf::Material<'_>) -> Value {
    let written = material.index().map(|index| &document.as_json().materials[index]);
    serde_json::to_value(written).unwrap_or_default()
}

/// The texture coordinates that its tangents follow, if it needs any.
pub(super) fn tangent_uv_set(document: &Document, material: &gltf::Material<'_>) -> Option<u32> {
    let json = json_of(document, material);
    let anisotropy = json.pointer("/extensions/KHR_materials_anisotropy");
    let maps = [
        json.get("normalTexture"),
        json.pointer("/extensions/KHR_materials_clearcoat/clearcoatNormalTexture"),
        anisotropy.map(|layer| &layer["anisotropyTexture"]),
    ];
    let first = maps.into_iter().flatten().next()?;
    Some(TextureUse::new(document, first).map_or(0, |used| used.uv_set))
}

/// The file's materials followed by glTF's default one, and any warnings.
pub(super) fn load(document: &Document) -> Outcome<(Vec<Untextured>, Vec<Diagnostic>)> {
    let (mut materials, mut warnings) = (Vec::new(), Vec::new());
    let may_vary = document.extensions_used().any(|name| name == "KHR_animation_pointer");
    for (index, source) in document.materials().enumerate() {
        let blame = |error: Diagnostic| fault(format!("in material {index}: {}", error.message));
        let name = source.name().map_or_else(|| index.to_string(), str::to_owned);
        let (json, mut pbr) = (json_of(document, &source), factors(&source));
        add_layers(&mut pbr, &json, may_vary).map_err(blame)?;
        let uses = texture_uses(document, &json, &pbr).map_err(blame)?;
        if uses.iter().flatten().any(|used| used.uv_set > 1) {
            let complaint = "uses a UV set beyond the second; the first stands in for it";
            warnings.push(Diagnostic::warning(format!("material {index} {complaint}")));
        }
        add_transforms(&mut pbr, &uses);
        let slots = slots(&mut pbr, &uses);
        materials.push(Untextured { name, pbr, slots });
    }
    let pbr = Pbr { roughness: 1.0, metallic: 1.0, ..Pbr::default() };
    materials.push(Untextured { name: materials.len().to_string(), pbr, slots: Vec::new() });
    Ok((materials, warnings))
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

/// What a material has at a path, which must be as many numbers as `default` has.
pub(super) fn numbers(json: &Value, path: &str, default: &[f32]) -> Outcome<Vec<f32>> {
    let Some(written) = json.pointer(path) else { return Ok(default.to_vec()) };
    let all = written.as_array().map_or(std::slice::from_ref(written), Vec::as_slice);
    let all = all.iter().map(|it| it.as_f64().map(|it| it as f32).filter(|it| it.is_finite()));
    let all = all.collect::<Option<Vec<f32>>>().filter(|all| all.len() == default.len());
    all.ok_or_else(|| fault(format!("`{path}` takes {} numbers, not {written}", default.len())))
}

pub(super) fn path_in(layer: &Layer, path: &str) -> String {
    format!("/extensions/{}/{path}", layer.extension)
}

/// Exporters write layers that do nothing, and those are left out unless a clip `may_vary` them.
fn add_layers(pbr: &mut Pbr, json: &Value, may_vary: bool) -> Outcome<()> {
    let is_lit = !pbr.unlit;
    for layer in LAYERS.iter().filter(|it| is_lit && json["extensions"].get(it.extension).is_some())
    {
        let values =
            layer.values.iter().map(|it| numbers(json, &path_in(layer, it.path), it.default));
        let values: Vec<_> = values.collect::<Outcome<_>>()?;
        let is_textured =
            layer.textures.iter().any(|it| json.pointer(&path_in(layer, it.1)).is_some());
        let is_idle = match layer.values[0].default {
            [0.0, ..] => values[0] == layer.values[0].default,
            _ => {
                !is_textured && layer.values.iter().zip(&values).all(|(it, own)| it.default == own)
            }
        };
        if layer.name == LAYERS[0].name {
            pbr.color.copy_from_slice(&numbers(json, &format!("{DIFFUSE}Factor"), &[1.0; 4])?);
        } else if is_idle && !may_vary {
            continue;
        }
        pbr.values.extend(layer.values.iter().map(|it| it.column()).zip(values));
        pbr.add_layer(layer);
    }
    pbr.queue_if_glass();
    Ok(())
}

/// Where a material may have each of the [`known_textures`], if it has a use for it.
pub(super) fn texture_paths(pbr: &Pbr) -> Vec<Option<String>> {
    let mut standard = STANDARD_PATHS.map(|path| Some(path.to_owned()));
    // Specular-glossiness takes the place of metallic-roughness.
    if pbr.features.contains(LAYERS[0].name) {
        (standard[0], standard[1]) = (Some(format!("{DIFFUSE}Texture")), None);
    }
    let of_layers = LAYERS.iter().flat_map(|layer| {
        let is_used = pbr.features.contains(layer.name);
        layer.textures.iter().map(move |(_, key, _)| is_used.then(|| path_in(layer, key)))
    });
    standard.into_iter().chain(of_layers).collect()
}

/// In the order of [`known_textures`].
fn texture_uses<'a>(
    document: &'a Document,
    json: &Value,
    pbr: &Pbr,
) -> Outcome<Vec<Option<TextureUse<'a>>>> {
    let all = texture_paths(pbr).into_iter().map(|path| json.pointer(&path?));
    all.map(|info| info.map(|info| TextureUse::new(document, info)).transpose()).collect()
}

/// A transform that all textures share is applied to vertices, which costs less.
fn add_transforms(pbr: &mut Pbr, uses: &[Option<TextureUse<'_>>]) {
    let mut transforms = uses.iter().flatten().map(|used| used.transform);
    let first @ [a, b, c, d, x, y] = transforms.next().unwrap_or(UNTRANSFORMED);
    if transforms.all(|other| other == first) {
        (pbr.uv_transform, pbr.uv_offset) = ([a, b, c, d], [x, y]);
        return;
    }
    pbr.features.insert("texture_transforms");
    for (used, (name, _)) in uses.iter().zip(known_textures()) {
        let transform = used.as_ref().map_or(UNTRANSFORMED, |used| used.transform);
        pbr.values.insert(format!("{name}_transform"), transform.to_vec());
    }
}

fn slots(pbr: &mut Pbr, uses: &[Option<TextureUse<'_>>]) -> Vec<TextureSlot> {
    let mut slots = Vec::new();
    for (bit, (used, (name, color))) in uses.iter().zip(known_textures()).enumerate() {
        let Some(TextureUse { texture, uv_set, .. }) = used else { continue };
        let filter = texture.sampler().min_filter();
        let mips = !matches!(filter, Some(MinFilter::Nearest | MinFilter::Linear));
        let image =
            (texture.source().index(), Recipe { color, mips, purpose: pbr.purpose_of(name) });
        let sampler = sampler(&texture.sampler());
        slots.push(TextureSlot {
            name,
            image,
            sampler: if mips { sampler.anisotropic() } else { sampler },
        });
        pbr.second_uv_mask |= u32::from(*uv_set == 1) << bit;
    }
    slots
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
