//! A model's materials, and how any material's colour texture is prepared.

use std::collections::{BTreeMap, BTreeSet};

use framewright_model::{ColorSpace, Filter, Queue, TextureSet};

use super::{AnimatedColumn, LAYERS};
use crate::images::{Purpose, last_covering_mip};

pub const COLOR_TEXTURE: &str = "color_texture";
/// The standard textures, in the order of their bits in `second_uv_mask`.
pub const STANDARD_TEXTURES: [(&str, ColorSpace); 5] = [
    (COLOR_TEXTURE, ColorSpace::Srgb),
    ("metallic_roughness_texture", ColorSpace::Linear),
    ("normal_texture", ColorSpace::Linear),
    ("occlusion_texture", ColorSpace::Linear),
    ("emissive_texture", ColorSpace::Srgb),
];
/// What [`Pbr::split_cutout_texture`] adds.
const CUTOUT_TEXTURES: [&str; 2] = ["cutout_color_texture", "cutout_mask_texture"];

/// The standard textures and then the layers', in the order of their bits in `second_uv_mask`.
pub fn known_textures() -> impl Iterator<Item = (&'static str, ColorSpace)> {
    let of_layers = LAYERS.iter().flat_map(|layer| layer.textures);
    STANDARD_TEXTURES.into_iter().chain(of_layers.map(|&(name, _, color)| (name, color)))
}

/// glTF's metallic-roughness material.
#[derive(Clone, Debug)]
pub struct Pbr {
    pub color: [f32; 4],
    pub roughness: f32,
    pub metallic: f32,
    pub emissive: [f32; 3],
    pub cutoff: f32,
    pub unlit: bool,
    pub normal_scale: f32,
    pub occlusion_strength: f32,
    pub second_uv_mask: u32,
    pub uv_transform: [f32; 4],
    pub uv_offset: [f32; 2],
    pub queue: Queue,
    pub double_sided: bool,
    pub textures: TextureSet,
    /// Further columns, and the words that tell shaders and passes which of those it has.
    pub values: BTreeMap<String, Vec<f32>>,
    pub features: BTreeSet<&'static str>,
    /// What its model's clips move.
    pub animated: Vec<AnimatedColumn>,
}

impl Default for Pbr {
    fn default() -> Self {
        Self {
            color: [1.0; 4],
            roughness: 0.5,
            metallic: 0.0,
            emissive: [0.0; 3],
            cutoff: 0.5,
            unlit: false,
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            second_uv_mask: 0,
            uv_transform: [1.0, 0.0, 0.0, 1.0],
            uv_offset: [0.0; 2],
            queue: Queue::Opaque,
            double_sided: false,
            textures: TextureSet::new(),
            values: BTreeMap::new(),
            features: BTreeSet::new(),
            animated: Vec::new(),
        }
    }
}

impl Pbr {
    /// What the texture of this name is to it.
    pub fn purpose_of(&self, texture: &str) -> Purpose {
        match self.queue {
            _ if texture != COLOR_TEXTURE => Purpose::Data,
            Queue::Opaque => Purpose::Data,
            Queue::Blended => Purpose::Blended,
            Queue::Cutout => {
                Purpose::Cutout { cutoff: (self.cutoff / self.color[3] * 255.0).ceil() as u8 }
            }
        }
    }

    /// Each standard texture's anisotropy less one, in four bits.
    pub fn extra_taps(&self) -> u32 {
        STANDARD_TEXTURES.iter().rev().fold(0, |packed, &(name, _)| {
            let split = self.textures.get(CUTOUT_TEXTURES[0]).filter(|_| name == COLOR_TEXTURE);
            let taps = split.or(self.textures.get(name)).map_or(1, |it| it.sampler.taps());
            packed << 4 | u32::from(taps - 1)
        })
    }

    /// Undoes [`split_cutout_texture`](Self::split_cutout_texture).
    pub fn join_cutout_texture(&mut self) {
        let [color, _] = CUTOUT_TEXTURES.map(|name| self.textures.remove(name));
        self.textures.extend(color.map(|color| (COLOR_TEXTURE.to_owned(), color)));
    }

    /// Each mip of a cut-out's texture covers as much as the picture does, but anisotropic samples
    /// thin it out, and a mix of two mips does a little. So its colour and its mask each get a
    /// sampler of their own, and the texture itself one that serves for both.
    pub fn split_cutout_texture(&mut self) {
        let texture = self.textures.get_mut(COLOR_TEXTURE).filter(|it| it.image.mips.len() > 1);
        let Some(both) = texture.filter(|_| self.queue == Queue::Cutout) else { return };
        let color = both.clone();
        both.sampler.anisotropy = 1;
        let mut mask = both.clone();
        mask.sampler.between_mips = Filter::Nearest;
        mask.sampler.last_mip = last_covering_mip(mask.image.size);
        self.textures.extend(CUTOUT_TEXTURES.map(String::from).into_iter().zip([color, mask]));
    }
}
