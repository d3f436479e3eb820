//! A chunk of a map as one picture, for a camera so far off that a tile is a few pixels.

use std::sync::Arc;

use framewright_assets::{is_partly_clear, model::COLOR_TEXTURE};
use framewright_model::{Filter, Image, Layers, SampledImage, Sampler, Wrap, fresh_revision};
use framewright_world::sprite::{Chunk, Frame, Page, QUAD_BOUNDS, Quad, Sheet, TileMap};
use glam::{Affine3A, UVec2, Vec2, Vec3Swizzles};

/// Each texture that a page may have, and what lies where a tile has none.
const TEXTURES: [(&str, [u8; 4]); 3] = [
    (COLOR_TEXTURE, [0; 4]),
    ("normal_texture", [128, 128, 255, 255]),
    ("emissive_texture", [0, 0, 0, 255]),
];

/// A sheet of one frame, `side` texels along its longer side, and the quad that shows it.
pub(super) fn bake(
    map: &TileMap,
    layer_number: usize,
    chunk: &Chunk,
    side: u32,
) -> Option<(Arc<Sheet>, Quad)> {
    let bounds = chunk.bounds?;
    let (corner, size) = ((bounds.center - bounds.half_size).xy(), 2.0 * bounds.half_size.xy());
    let texels = (size / size.max_element() * side as f32).round().as_uvec2().max(UVec2::ONE);
    let mut cells = chunk.cells.clone();
    cells.sort_by_key(|cell| map.tiling.order(layer_number, cell.cell));
    let quads: Vec<Quad> = cells.iter().filter_map(|cell| map.quad(layer_number, cell)).collect();

    let mut pictures: [Option<Image>; TEXTURES.len()] = Default::default();
    for quad in &quads {
        let page = &map.sheet.pages[map.sheet.frames[quad.frame as usize].page as usize];
        let sources = TEXTURES.map(|(name, _)| page.textures.get(name).map(|it| &*it.image));
        let canvas = Canvas { corner, size, texels };
        for (index, uv) in canvas.covered(&map.sheet, quad) {
            let read = sources.map(|source| Some((source?, source?.texel_at(uv.into())?)));
            if read[0].is_none_or(|(_, color)| color[3] == 0) {
                continue;
            }
            for ((picture, read), (_, blank)) in pictures.iter_mut().zip(read).zip(TEXTURES) {
                let Some((source, texel)) = read else { continue };
                let picture = picture.get_or_insert_with(|| filled(source, texels, blank));
                picture.mips[0][4 * index..][..4].copy_from_slice(&texel);
            }
        }
    }
    let is_partly_clear = is_partly_clear(pictures[0].as_ref()?);
    let sampler = Sampler::new(Filter::Nearest, Wrap::Clamp);
    let textures = TEXTURES.into_iter().zip(pictures).filter_map(|((name, _), picture)| {
        Some((name.to_owned(), SampledImage { image: Arc::new(picture?), sampler }))
    });
    let page = Arc::new(Page { textures: textures.collect(), is_partly_clear });
    let (uv_corner, uv_size, canvas) = (Vec2::ZERO, Vec2::ONE, (corner, size));
    let frame = Frame { page: 0, uv_corner, uv_size, corner, size, canvas };
    let Quad { layer, lag, tint, anchor, place, .. } = *quads.first()?;
    let place = Affine3A::from_translation(glam::Vec3::Z * place.translation.z);
    let quad = Quad { layer, lag, tint, anchor, place, ..Quad::PLAIN };
    Some((Arc::new(Sheet::new(vec![page], vec![frame], Default::default())), quad))
}

fn filled(like: &Image, size: UVec2, texel: [u8; 4]) -> Image {
    Image {
        revision: fresh_revision(),
        size: size.into(),
        layers: Layers::FLAT,
        format: like.format,
        mips: vec![texel.repeat(size.element_product() as usize)],
        blocks: None,
        dimmed_by: 1.0,
        resident: None,
    }
}

/// A rectangle of the map, from its lower left.
#[derive(Clone, Copy)]
struct Canvas {
    corner: Vec2,
    size: Vec2,
    texels: UVec2,
}

impl Canvas {
    /// Each texel whose middle a quad covers, and the quad's texture coordinates there.
    fn covered(self, sheet: &Sheet, quad: &Quad) -> impl Iterator<Item = (usize, Vec2)> {
        let place = quad.transform(sheet, quad.at_rest());
        let (around, quad_from_map) = (QUAD_BOUNDS.transformed(&place), place.inverse());
        let [u, v, width, height] = quad.uv_rect(sheet, quad.at_rest());
        let step = self.size / self.texels.as_vec2();
        let [low, high] = [-1.0, 1.0].map(|side| {
            let at = ((around.center + side * around.half_size).xy() - self.corner) / step;
            at.round().as_uvec2().min(self.texels)
        });
        let texels =
            (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| UVec2::new(x, y)));
        texels.filter_map(move |texel| {
            let middle = self.corner + (texel.as_vec2() + 0.5) * step;
            let share = quad_from_map.transform_point3(middle.extend(place.translation.z)).xy();
            let is_within = share.min_element() >= 0.0 && share.max_element() <= 1.0;
            let index = (self.texels.y - 1 - texel.y) * self.texels.x + texel.x;
            let uv = Vec2::new(u + share.x * width, v + (1.0 - share.y) * height);
            is_within.then_some((index as usize, uv))
        })
    }
}
