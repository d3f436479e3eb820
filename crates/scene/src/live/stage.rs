//! Applying a pipeline's staging rules to the camera and to each object.

use framewright_model::{Staging, ViewKind, ViewSpec};
use glam::{Vec3, Vec3A};

use super::{
    Scene,
    objects::Slot,
    rigs::{Rigs, Style},
};
use crate::{
    Camera, Projection,
    camera::{CameraRig, Shot},
    description::Object,
    staging::{JointGrid, PixelGrid, USUAL_KEY_RATE, in_perspective, stepped_rotation},
};

/// What the main camera's view asks for.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Stage {
    pub rules: Staging,
    camera: Option<String>,
    pixels_high: f32,
    /// `None` unless a rule needs one, and the camera is orthographic.
    pub grid: Option<PixelGrid>,
}

impl Stage {
    /// For a scene that has none. Rules that go by the pixel grid would be lost on a lens.
    pub fn usual_camera(&self) -> CameraRig {
        let is_for_sprites = self.rules.needs_pixels() || self.rules.perspective;
        CameraRig {
            orthographic: is_for_sprites,
            from_corner: is_for_sprites,
            ..Default::default()
        }
    }

    pub fn style(&self, index: usize, object: &Object) -> Style {
        let role = object.role();
        let snaps = self.rules.snap_joints && role.snap != Some(false) && object.playback.is_some();
        Style {
            key_rate: self.rules.step_keys.then(|| role.key_rate.unwrap_or(USUAL_KEY_RATE)),
            only_for: snaps.then_some(index),
        }
    }

    /// Steps and snaps an object that has just been placed. `inherited` is its parent's snapping.
    pub fn arrange(&self, slot: &mut Slot, inherited: Vec3A, rigs: &mut Rigs) {
        let role = slot.object.role();
        if self.rules.step_rotations {
            slot.world = stepped_rotation(slot.world, role.rotation_steps);
        }
        let snaps = self.rules.snap_objects && role.snap.unwrap_or(slot.object.parent.is_none());
        let grid = self.grid.filter(|_| snaps);
        let own = grid.map_or(Vec3A::ZERO, |grid| grid.offset(slot.world.translation));
        slot.world.translation += own;
        slot.snapped_by = (inherited + own).into();
        if let Some(rig) = slot.rig {
            let grid = self.grid.and_then(|grid| JointGrid::new(&grid, slot.world.matrix3));
            rigs.snap_joints(rig, grid, &role.planted_joints);
        }
    }
}

impl Scene {
    pub(super) fn set_stage(&mut self, main: Option<&ViewSpec>) {
        let mut rules = Staging::NONE;
        if let Some(ViewSpec {
            size, kind: ViewKind::Camera { camera, border, staging, .. }, ..
        }) = main
        {
            self.stage.camera.clone_from(camera);
            self.stage.pixels_high = (size[1] as f32 - 2.0 * *border as f32).max(1.0);
            rules = *staging;
        }
        if std::mem::replace(&mut self.stage.rules, rules) == rules {
            return;
        }
        for index in 0..self.objects.slots.len() {
            let slot = self.objects.change(index);
            slot.snapped_by = Vec3::ZERO;
            if let Slot { rig: Some(_), object, .. } = slot {
                let playback = object.playback;
                self.start(index, playback);
            }
        }
    }

    /// Panning leaves the grid as it is; turning and zooming place every object again.
    pub(super) fn update_grid(&mut self) {
        let Stage { rules, pixels_high, .. } = self.stage;
        let grid = rules.needs_pixels().then(|| {
            let camera = self.unstaged_camera(self.stage.camera.as_deref()).fitted(pixels_high);
            let Projection::Orthographic { height } = camera.projection else { return None };
            Some(PixelGrid::new(camera.axes(), height / pixels_high, rules))
        });
        if std::mem::replace(&mut self.stage.grid, grid.flatten()) != self.stage.grid {
            (0..self.objects.slots.len()).for_each(|index| _ = self.objects.change(index));
        }
    }

    /// The camera of this name, with the rules applied if it is the main view's.
    pub(crate) fn named_camera(&self, name: Option<&str>) -> Shot {
        let shot = self.unstaged_camera(name);
        if name != self.stage.camera.as_deref() || self.stage.rules == Staging::NONE {
            return shot;
        }
        let camera = shot.fitted(self.stage.pixels_high);
        match (self.stage.grid, camera.projection) {
            (Some(PixelGrid { axes, texel }), _) => {
                let look_at = Vec3::from(camera.look_at);
                let position = look_at + axes.z_axis * look_at.distance(camera.position.into());
                let projection =
                    Projection::Orthographic { height: texel * self.stage.pixels_high };
                let camera = Camera { position: position.into(), projection, ..camera };
                Shot { axes: Some(axes), ..Shot::of(camera) }
            }
            (_, Projection::Orthographic { height }) if self.stage.rules.perspective => {
                Shot::of(in_perspective(camera, height))
            }
            _ => shot,
        }
    }

    /// Gives each object that is part of its parent that one's `id`.
    pub(super) fn share_ids(&mut self) {
        let mut ids: Vec<u32> = (1..=self.objects.slots.len() as u32).collect();
        for [child, parent] in self.objects.children.iter().map(|pair| pair.map(|at| at as usize)) {
            let Slot { object, rows, .. } = &self.objects.slots[child];
            if object.role().part_of_parent {
                ids[child] = ids[parent];
                rows.iter().for_each(|&row| {
                    self.data.objects.set("id", row as usize, &[ids[child] as f32])
                });
            }
        }
    }
}
