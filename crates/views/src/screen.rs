//! Between the world and the display's pixels, through the main camera.

use framewright_model::{ViewKind, ViewSpec};
use glam::{DMat4, DVec2, UVec2, Vec2, Vec3};

use crate::view_camera::ViewCamera;

/// How the main view's pixels become those of the output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Enlargement {
    Stretched,
    /// Its border is cut off, each pixel becomes a square of whole ones, and the picture is shifted
    /// by what snapping took from the camera.
    WholePixels,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// On the near plane.
    pub origin: [f32; 3],
    /// Of unit length.
    pub direction: [f32; 3],
    /// Metres to the far plane.
    pub length: f32,
}

/// The main camera of one frame.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    camera: ViewCamera,
    /// The pixel at which the view's top left lies, and the view's size in pixels.
    corner: Vec2,
    size: Vec2,
}

impl Screen {
    /// In the pixels of the pipeline's output.
    pub(crate) fn new(
        camera: ViewCamera,
        spec: &ViewSpec,
        output: [u32; 2],
        enlargement: Enlargement,
    ) -> Self {
        let [view, output] = [spec.size, output].map(|size| UVec2::from(size).as_vec2());
        let (Enlargement::WholePixels, ViewKind::Camera { border, .. }) = (enlargement, &spec.kind)
        else {
            return Self { camera, corner: Vec2::ZERO, size: output };
        };
        let border = *border as f32;
        let frame = view - 2.0 * border;
        let fitting = (output / frame).min_element();
        let covering = (output / frame).max_element().ceil();
        let scale = match fitting {
            _ if (output / covering).ceil() == frame => covering,
            ..1.0 => fitting,
            _ => fitting.floor(),
        };
        let shift = (camera.remainder * scale).round() * border.min(1.0);
        let corner = ((output - frame * scale) / 2.0).trunc() - border * scale - shift;
        Self { camera, corner, size: view * scale }
    }

    /// With the output enlarged by `scale`, and its top left at `corner`.
    pub fn placed(self, corner: [f32; 2], scale: f32) -> Self {
        Self { corner: Vec2::from(corner) + self.corner * scale, size: self.size * scale, ..self }
    }

    /// `None` for a point behind a perspective camera.
    pub fn pixel_of(&self, point: [f32; 3]) -> Option<[f32; 2]> {
        let clip = self.camera.clip_from_world() * Vec3::from(point).extend(1.0);
        let share = Vec2::new(clip.x, -clip.y) / clip.w / 2.0 + 0.5;
        (clip.w > 0.0 && share.is_finite()).then(|| (self.corner + share * self.size).into())
    }

    /// How far across and down the view a pixel lies.
    pub fn share_at(&self, pixel: [f32; 2]) -> [f32; 2] {
        ((Vec2::from(pixel) - self.corner) / self.size).into()
    }

    pub fn ray(&self, pixel: [f32; 2]) -> Ray {
        let share = Vec2::from(self.share_at(pixel)).as_dvec2();
        let clip = (share * 2.0 - 1.0) * DVec2::new(1.0, -1.0);
        let view_from_clip: DMat4 = self.camera.lens.clip_from_view().as_dmat4().inverse();
        let world_from_clip = self.camera.world_from_view().as_dmat4() * view_from_clip;
        let [near, far] = [1.0, 0.0].map(|z| world_from_clip.project_point3(clip.extend(z)));
        let (direction, length) = (far - near).as_vec3().normalize_and_length();
        Ray { origin: near.as_vec3().into(), direction: direction.into(), length }
    }

    pub(crate) fn up(&self) -> Vec3 {
        self.camera.axes.y_axis
    }
}
