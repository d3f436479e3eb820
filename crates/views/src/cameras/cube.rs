//! Cube views: their faces, their anchors, and the fade from one anchor to the next.

use framewright_model::{Anchor, Coverage};
use glam::{Mat3, Vec2, Vec3};

use super::window;
use crate::view_camera::{Lens, ViewCamera};

/// Each face's forward and up, as a cube texture lays them out.
const FACES: [(Vec3, Vec3); 6] = [
    (Vec3::X, Vec3::Y),
    (Vec3::NEG_X, Vec3::Y),
    (Vec3::Y, Vec3::NEG_Z),
    (Vec3::NEG_Y, Vec3::Z),
    (Vec3::Z, Vec3::Y),
    (Vec3::NEG_Z, Vec3::Y),
];

/// A cube texture is left-handed, so each face is a mirror image.
pub(super) fn faces(origin: Vec3, near: f32, far: f32) -> [ViewCamera; 6] {
    let lens = Lens { mirrored: true, ..Lens::perspective(Vec2::ONE, near, far) };
    FACES.map(|(forward, up)| {
        ViewCamera::new(origin, Mat3::from_cols(forward.cross(up), up, -forward), lens)
    })
}

/// Where each slot of a cube view stands.
pub(super) struct Probe {
    rule: Anchor,
    anchors: Vec<Vec3>,
    current: usize,
    /// When the fade to the current slot began, while it lasts.
    fade_start: Option<f64>,
    /// The current slot's share.
    weight: f32,
    last_time: Option<f64>,
    last_eye: Vec3,
}

impl Probe {
    /// Brings a view's probe up to date, or starts one if it has none or its rules changed.
    pub fn follow(
        known: &mut Option<Self>,
        rule: Anchor,
        slots: u32,
        fade: f32,
        camera: Vec3,
        time: f64,
    ) -> &Self {
        let slots = slots.max(1) as usize;
        known.take_if(|probe| probe.rule != rule || probe.anchors.len() != slots);
        let probe = known.get_or_insert_with(|| {
            let anchors = vec![anchor(rule, None, camera, Vec3::ZERO); slots];
            Self {
                rule,
                anchors,
                current: 0,
                fade_start: None,
                weight: 1.0,
                last_time: None,
                last_eye: camera,
            }
        });
        probe.advance(f64::from(fade), camera, time);
        probe
    }

    fn advance(&mut self, fade: f64, camera: Vec3, time: f64) {
        self.fade_start.take_if(|start| !(0.0..fade).contains(&(time - *start)));
        // Both slots are on show during a fade, so the next move waits for its end. While the
        // clock is paused a fade would never end, so it jumps.
        let is_paused = self.last_time.replace(time) == Some(time);
        let step = camera - std::mem::replace(&mut self.last_eye, camera);
        let step = if is_paused { Vec3::ZERO } else { step };
        let wanted = anchor(self.rule, Some(self.anchors[self.current]), camera, step);
        if wanted != self.anchors[self.current] && (self.fade_start.is_none() || is_paused) {
            if self.anchors.len() > 1 && self.rule != Anchor::EYE {
                self.current = (self.current + 1) % self.anchors.len();
                self.fade_start = (fade > 0.0 && !is_paused).then_some(time);
            }
            self.anchors[self.current] = wanted;
        }
        self.weight = self.fade_start.map_or(1.0, |start| ((time - start) / fade) as f32);
    }

    /// `cover` says how much is needed of each face that is in use.
    pub fn cameras(
        &self,
        near: f32,
        far: f32,
        cover: impl Fn(ViewCamera) -> ViewCamera,
    ) -> Vec<ViewCamera> {
        let slot_eyes = |(slot, &anchor): (usize, &Vec3)| {
            let is_current = slot == self.current;
            let is_last = (slot + 1) % self.anchors.len() == self.current;
            let fading_out = is_last && self.fade_start.is_some();
            let in_use = is_current || fading_out;
            let share = if is_current { self.weight } else { 1.0 - self.weight };
            let weight = if in_use { share } else { 0.0 };
            faces(anchor, near, far).map(|face| {
                let face = ViewCamera { weight, in_use, needed: in_use, fading_out, ..face };
                if in_use { cover(face) } else { face }
            })
        };
        self.anchors.iter().enumerate().flat_map(slot_eyes).collect()
    }
}

fn anchor(rule: Anchor, held: Option<Vec3>, camera: Vec3, step: Vec3) -> Vec3 {
    match rule {
        Anchor::Fixed(point) => point.into(),
        Anchor::Follow { distance, ahead, grid } => {
            // A cut says nothing of where the eye goes next.
            let way = if step.length() < distance { step.normalize_or_zero() } else { Vec3::ZERO };
            let aim = camera + way * ahead;
            let snapped = (aim / Vec3::from(grid)).round() * Vec3::from(grid);
            let nearest = Vec3::select(snapped.is_finite_mask(), snapped, aim);
            held.filter(|held| held.distance(camera) < distance).unwrap_or(nearest)
        }
    }
}

/// Leaves a face needing no more than `coverage` asks for.
pub(super) fn cover(
    face: ViewCamera,
    viewer: &ViewCamera,
    size: Vec2,
    coverage: Coverage,
    together: u32,
) -> ViewCamera {
    match coverage {
        // Faces that are drawn together share one list of objects: those in the whole cube.
        Coverage::All if together > 1 => {
            let far = face.lens.far;
            let lens = Lens::orthographic(Vec2::splat(far), -far, far);
            ViewCamera {
                gathers: Some(ViewCamera::new(face.origin, Mat3::IDENTITY, lens).frustum()),
                ..face
            }
        }
        Coverage::All => face,
        _ if !sees(viewer, face, size) => ViewCamera { needed: false, ..face },
        Coverage::SeenFaces => face,
        Coverage::SeenParts => window::cropped(face, viewer, size),
    }
}

/// Whether any point in the viewer's frustum lies, from the anchor, in the direction of a face.
fn sees(viewer: &ViewCamera, mut face: ViewCamera, size: Vec2) -> bool {
    // Filtering reaches a texel over the edge, and what lies beyond the far plane is still looked up.
    face.lens.half_size += 2.0 / size;
    let corner = viewer.lens.half_size_at(viewer.lens.far).extend(viewer.lens.far);
    face.lens.far = face.lens.far.max(corner.length() + viewer.origin.distance(face.origin));
    viewer.overlaps(&face)
}
