//! Which chunks of the tile maps have rows. A small map has them all, and a large one those that
//! a camera may see, or see the shadows of.

use std::{collections::BTreeMap, sync::Arc};

use framewright_model::{Anchor, Bounds, Frustum, MAIN_VIEW, ViewKind, ViewSpec};
use framewright_world::sprite::{CHUNK_SIDE, Chunk, MOST_RESIDENT_TILES, TileMap};
use glam::{Mat3, Vec2, Vec3};

use super::{
    cameras::StagedCameras,
    lights::Lights,
    objects::{Objects, Slot},
    overview,
    rows::PartOrder,
    styling::Stylist,
};
use crate::view_camera::{Lens, ViewCamera};

/// With more tiles than this in sight, the chunks whose tiles are small are drawn as pictures.
const MOST_TILES_IN_SIGHT: usize = 1 << 18;
/// Pixels across a tile that is not small.
const LARGE_TILE: u32 = 8;
/// A chunk keeps its rows for this many steps out of sight, in case the camera turns back.
const STEPS_KEPT: u64 = 30;

/// A layer's index, and a chunk's key there.
type ChunkKey = (usize, [i32; 2]);

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Tiles,
    /// One picture, with about this many texels across a tile.
    Overview(u32),
}

struct StagedChunk {
    source: Arc<Chunk>,
    detail: Detail,
    rows: Vec<u32>,
    last_wanted: u64,
}

#[derive(Default)]
struct StagedMap {
    is_streamed: bool,
    chunks: BTreeMap<ChunkKey, StagedChunk>,
}

type Wanted<'a> = (ChunkKey, &'a Arc<Chunk>, Detail);

#[derive(Default)]
pub(super) struct Maps {
    /// By their objects' slots.
    staged: BTreeMap<usize, StagedMap>,
    step: u64,
}

impl Maps {
    /// Its rows are its slot's, and go with those.
    pub fn remove(&mut self, index: usize) {
        self.staged.remove(&index);
    }

    /// For a map that is new, or has other tiles.
    pub fn follow(&mut self, index: usize, slot: &mut Slot, stylist: &mut Stylist<'_>) {
        let object = slot.object.clone();
        let Ok(map) = object.map() else { return };
        let staged = self.staged.entry(index).or_default();
        staged.is_streamed = map.tile_count() > MOST_RESIDENT_TILES;
        if !staged.is_streamed {
            let all: Vec<_> =
                map.chunks().map(|(key, chunk)| (key, chunk, Detail::Tiles)).collect();
            staged.show(&all, (self.step, 0), map, (index, slot), stylist);
        }
    }

    /// Of those that are streamed.
    pub fn bounds(&self, objects: &Objects) -> impl Iterator<Item = Bounds> {
        let streamed = self.staged.iter().filter(|(_, staged)| staged.is_streamed);
        streamed.filter_map(|(&index, _)| {
            let slot = &objects.slots[index];
            Some(slot.object.map().ok()?.bounds()?.transformed(&slot.world))
        })
    }

    pub fn stream(
        &mut self,
        (cameras, lights): (&StagedCameras, &Lights),
        specs: &[ViewSpec],
        objects: &mut Objects,
        stylist: &mut Stylist<'_>,
    ) {
        self.step += 1;
        let streamed = self.staged.iter().filter(|(_, staged)| staged.is_streamed);
        let streamed: Vec<_> =
            streamed.map(|(&index, _)| (index, objects.slots[index].object.clone())).collect();
        let Some(volumes) = streamed.first().and_then(|_| ViewVolumes::new(cameras, lights, specs))
        else {
            return;
        };
        let maps = streamed.iter().filter_map(|(index, object)| Some((*index, object.map().ok()?)));
        let seen: Vec<_> =
            maps.map(|(at, map)| (at, map, volumes.chunks(map, &objects.slots[at]))).collect();
        let tiles = seen.iter().flat_map(|(.., chunks)| chunks).map(|(_, it, _)| it.cells.len());
        let are_many = tiles.sum::<usize>() > MOST_TILES_IN_SIGHT;
        for (index, map, mut wanted) in seen {
            wanted
                .iter_mut()
                .filter(|_| !are_many)
                .for_each(|(.., detail)| *detail = Detail::Tiles);
            let Some(staged) = self.staged.get_mut(&index) else { continue };
            let slot = (index, &mut objects.slots[index]);
            let has_changed = staged.show(&wanted, (self.step, STEPS_KEPT), map, slot, stylist);
            objects.census += u64::from(has_changed);
        }
    }
}

impl StagedMap {
    /// Gives rows to these chunks, and takes them from those unwanted for over `steps_kept` steps.
    /// Returns whether that was a change.
    fn show(
        &mut self,
        wanted: &[Wanted<'_>],
        (step, steps_kept): (u64, u64),
        map: &TileMap,
        (index, slot): (usize, &mut Slot),
        stylist: &mut Stylist<'_>,
    ) -> bool {
        let (mut missing, mut dropped) = (Vec::new(), Vec::new());
        for &(key, chunk, detail) in wanted {
            match self.chunks.get_mut(&key) {
                Some(it) if Arc::ptr_eq(&it.source, chunk) && it.detail == detail => {
                    it.last_wanted = step;
                }
                _ => {
                    dropped.extend(self.chunks.remove(&key));
                    missing.push((key, chunk, detail));
                }
            }
        }
        // A camera that flies must not leave a long trail.
        let steps_kept = if self.chunks.len() > 2 * wanted.len() { 0 } else { steps_kept };
        let unwanted = self.chunks.extract_if(.., |_, it| it.last_wanted + steps_kept < step);
        dropped.extend(unwanted.map(|(_, chunk)| chunk));
        dropped.iter().for_each(|chunk| stylist.remove_rows(&chunk.rows));
        if missing.is_empty() && dropped.is_empty() {
            return false;
        }
        let mut quads = Vec::new();
        for (key @ (layer, _), chunk, detail) in missing {
            let number = map.layers[layer].number;
            let order = |cell| PartOrder(layer as u32, map.tiling.order(number, cell));
            match detail {
                Detail::Tiles => quads.extend(chunk.cells.iter().filter_map(|cell| {
                    Some((key, (map.sheet.clone(), map.quad(number, cell)?, order(cell.cell))))
                })),
                Detail::Overview(texels) => {
                    let picture = overview::bake(map, number, chunk, texels * CHUNK_SIDE as u32);
                    quads.extend(
                        picture
                            .map(|(sheet, quad)| (key, (sheet, quad, order(chunk.cells[0].cell)))),
                    );
                }
            }
            let staged =
                StagedChunk { source: chunk.clone(), detail, rows: Vec::new(), last_wanted: step };
            self.chunks.insert(key, staged);
        }
        // Rows that lie in the order drawn need no sorting in each frame.
        quads.sort_by_key(|(_, (.., order))| *order);
        let (keys, quads): (Vec<_>, Vec<_>) = quads.into_iter().unzip();
        for (key, row) in keys.iter().zip(stylist.add_quads(index, slot, quads)) {
            self.chunks.get_mut(key).into_iter().for_each(|chunk| chunk.rows.push(row));
        }
        slot.rows = self.chunks.values().flat_map(|chunk| &chunk.rows).copied().collect();
        true
    }
}

/// All that the pipeline's cameras and cubes may see.
struct ViewVolumes {
    frusta: Vec<Frustum>,
    /// The way that the sun's shadows fall, and the space around each lamp that casts any.
    sun: Option<Vec3>,
    lamps: Vec<Bounds>,
    main: ViewCamera,
    pixels_high: f32,
}

impl ViewVolumes {
    fn new(cameras: &StagedCameras, lights: &Lights, specs: &[ViewSpec]) -> Option<Self> {
        let camera =
            |spec| cameras.of_view(spec).map(|it| ViewCamera { lens: it.lens.centred(), ..it });
        let main = camera(specs.get(MAIN_VIEW)?)?;
        let frusta = specs.iter().filter_map(|spec| {
            let ViewKind::Cube { anchor, far, .. } = spec.kind else { return camera(spec) };
            let center = if let Anchor::Fixed(at) = anchor { at.into() } else { main.origin };
            let lens = Lens::orthographic(Vec2::splat(far), -far, far);
            Some(ViewCamera::new(center, Mat3::IDENTITY, lens))
        });
        let frusta = frusta.map(|camera| camera.frustum()).collect::<Vec<_>>();
        let has = |test: fn(&ViewKind) -> bool| specs.iter().any(|spec| test(&spec.kind));
        let has_cascades = has(|kind| matches!(kind, ViewKind::Cascades { .. }));
        let has_lamp_views = has(|kind| matches!(kind, ViewKind::Lights { .. }));
        let sun = lights.iter().next().filter(|light| has_cascades && light.is_shadowing_sun());
        let lamps = lights.iter().filter(|light| has_lamp_views && light.shadow_views() > 0);
        let lamps = lamps.map(|it| Bounds::default().grown(it.reach()).moved(it.position.into()));
        let lamps = lamps.filter(|it| frusta.iter().any(|frustum| frustum.may_hold(it))).collect();
        let (sun, pixels_high) =
            (sun.map(|it| it.direction.into()), specs[MAIN_VIEW].size[1] as f32);
        Some(Self { frusta, sun, lamps, main, pixels_high })
    }

    fn may_show(&self, bounds: &Bounds, casts_shadows: bool) -> bool {
        let sweep = self.sun.filter(|_| casts_shadows);
        self.frusta.iter().any(|frustum| match sweep {
            Some(direction) => frustum.may_hold_swept(bounds, direction),
            None => frustum.may_hold(bounds),
        }) || (casts_shadows && self.lamps.iter().any(|lamp| bounds.within(lamp).is_some()))
    }

    /// Each with the least detail that does it justice.
    fn chunks<'a>(&self, map: &'a TileMap, slot: &Slot) -> Vec<Wanted<'a>> {
        let spaces: Vec<_> = map.layers.iter().map(|layer| slot.layer_space(layer.lag)).collect();
        let seen = map.chunks().filter(|_| !slot.inherited.is_absent).filter_map(|(key, chunk)| {
            let bounds = chunk.bounds?.transformed(&spaces[key.0]);
            let reach = bounds.half_size.max_element();
            // The margin allows for snapping, and for a 2D light's shadow from just outside.
            self.may_show(&bounds.grown(reach), !slot.object.shadowless).then_some(())?;
            let distance = self.main.origin.distance(Vec3::from(bounds.center)) - bounds.radius();
            let metres_high = 2.0 * self.main.lens.half_size_at(distance.max(1e-3)).y;
            let pixels = 2.0 * reach / CHUNK_SIDE as f32 * self.pixels_high / metres_high;
            let detail = match pixels.ceil().min(f32::from(u16::MAX)) as u32 {
                pixels @ ..LARGE_TILE => Detail::Overview(pixels.next_power_of_two()),
                _ => Detail::Tiles,
            };
            Some((key, chunk, detail))
        });
        seen.collect()
    }
}
