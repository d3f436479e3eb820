//! One camera of a view, and its matrices.

use framewright_model::{CameraKeys, Frustum, Optics, Window};
use glam::{Affine3A, Mat3, Mat4, Vec2, Vec3, Vec4};

/// A viewport gathers this many times its width, for jitter and the pixels that it only touches.
const JITTER_ROOM: f32 = 1.1;

/// A projection with reversed, finite depth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lens {
    /// Half the picture's size in metres; for a perspective lens, at a distance of one metre.
    pub half_size: Vec2,
    pub near: f32,
    pub far: f32,
    pub orthographic: bool,
    /// Left and right are swapped.
    pub mirrored: bool,
    /// Where its axis lies in clip space.
    pub shift: Vec2,
}

impl Lens {
    pub fn perspective(half_size: Vec2, near: f32, far: f32) -> Self {
        Self { half_size, near, far, orthographic: false, mirrored: false, shift: Vec2::ZERO }
    }

    pub fn orthographic(half_size: Vec2, near: f32, far: f32) -> Self {
        Self { orthographic: true, ..Self::perspective(half_size, near, far) }
    }

    pub fn half_size_at(&self, depth: f32) -> Vec2 {
        if self.orthographic { self.half_size } else { self.half_size * depth }
    }

    pub fn clip_from_view(&self) -> Mat4 {
        let (near, far) = (self.near, self.far);
        let x_axis = if self.mirrored { Vec4::NEG_X } else { Vec4::X } / self.half_size.x;
        let y_axis = Vec4::Y / self.half_size.y;
        let (z_axis, w_axis) = if self.orthographic {
            (Vec4::Z / (far - near), Vec4::new(0.0, 0.0, far / (far - near), 1.0))
        } else {
            (Vec4::new(0.0, 0.0, near / (far - near), -1.0), Vec4::Z * near * (far / (far - near)))
        };
        let centred = Mat4::from_cols(x_axis, y_axis, z_axis, w_axis);
        if self.shift == Vec2::ZERO {
            centred
        } else {
            Mat4::from_translation(self.shift.extend(0.0)) * centred
        }
    }

    /// A lens around its own axis that takes in all that this one does.
    pub fn centred(self) -> Self {
        Self { half_size: self.half_size * (1.0 + self.shift.abs()), shift: Vec2::ZERO, ..self }
    }
}

/// Which objects a camera draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shows {
    Everything,
    Casters,
    Only(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ViewCamera {
    pub origin: Vec3,
    /// Right, up and backwards.
    pub axes: Mat3,
    pub lens: Lens,
    /// The distance to the point that it looks at.
    pub focus: f32,
    pub shows: Shows,
    pub jitter: Vec2,
    pub remainder: Vec2,
    pub split: f32,
    pub weight: f32,
    pub subject: Option<usize>,
    pub in_use: bool,
    pub needed: bool,
    pub fading_out: bool,
    /// The part of its picture that is needed, unless all of it is.
    pub window: Option<Window>,
    /// The space whose objects it draws, unless that is its own frustum.
    pub gathers: Option<Frustum>,
    /// It leaves out the objects that lie wholly below this height.
    pub floor: Option<f32>,
}

impl ViewCamera {
    pub fn new(origin: Vec3, axes: Mat3, lens: Lens) -> Self {
        Self {
            origin,
            axes,
            lens,
            focus: 0.0,
            shows: Shows::Everything,
            jitter: Vec2::ZERO,
            remainder: Vec2::ZERO,
            split: 0.0,
            weight: 1.0,
            subject: None,
            in_use: true,
            needed: true,
            fading_out: false,
            window: None,
            gathers: None,
            floor: None,
        }
    }

    /// An element that shows nothing, though its matrices can still be inverted.
    pub fn spare() -> Self {
        let camera = Self::new(Vec3::ZERO, Mat3::IDENTITY, Lens::orthographic(Vec2::ONE, 0.0, 1.0));
        Self { in_use: false, needed: false, ..camera }
    }

    /// Placed, projected and reflected as a view's keys say.
    pub fn keyed(mut self, keys: &CameraKeys) -> Self {
        (self.origin, self.axes) = keys.eye().unwrap_or((self.origin, self.axes));
        if let Some(Optics { half_size, shift, near, far, orthographic }) = keys.optics() {
            let (mirrored, half_size) = (half_size.x < 0.0, half_size.abs());
            self.lens = Lens { half_size, near, far, orthographic, mirrored, shift };
        }
        if let Some(plane) = keys.mirror() {
            let normal = plane.truncate();
            self.origin -= 2.0 * plane.dot(self.origin.extend(1.0)) * normal;
            let [x, y, z] = [0, 1, 2].map(|axis| self.axes.col(axis).reflect(normal));
            self.axes = Mat3::from_cols(x, y, z);
        }
        self
    }

    /// With its picture in these shares of its target, from the top left.
    pub fn confined(self, shares: Vec2) -> Self {
        let Lens { half_size, shift, .. } = self.lens;
        let shift = shift * shares + (1.0 - shares) * Vec2::new(-1.0, 1.0);
        let roomy = Lens {
            half_size: half_size * JITTER_ROOM,
            shift: self.lens.shift / JITTER_ROOM,
            ..self.lens
        };
        Self {
            lens: Lens { half_size: half_size / shares, shift, ..self.lens },
            window: Some(Window { start: [0.0; 2], end: shares.into() }),
            gathers: Some(Self { lens: roomy, ..self }.frustum()),
            ..self
        }
    }

    /// Whether triangles wind the other way in its picture.
    pub fn is_mirrored(&self) -> bool {
        self.lens.mirrored != (self.axes.determinant() < 0.0)
    }

    pub fn forward(&self) -> Vec3 {
        -self.axes.z_axis
    }

    pub fn world_from_view(&self) -> Mat4 {
        Affine3A::from_mat3_translation(self.axes, self.origin).into()
    }

    pub fn view_from_world(&self) -> Mat4 {
        let turn = self.axes.transpose();
        Affine3A::from_mat3_translation(turn, -(turn * self.origin)).into()
    }

    /// Without jitter.
    pub fn clip_from_world(&self) -> Mat4 {
        self.lens.clip_from_view() * self.view_from_world()
    }

    pub fn frustum(&self) -> Frustum {
        Frustum::new(self.clip_from_world())
    }

    /// Whether the two frusta share any point: convex solids do when an edge of one meets the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.has_edge_in(&other.frustum()) || other.has_edge_in(&self.frustum())
    }

    /// Each bit of a corner's number picks one side along one axis.
    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|corner| {
            let side = |bit| if corner & bit == 0 { -1.0 } else { 1.0 };
            let depth = if corner & 4 == 0 { self.lens.near } else { self.lens.far };
            let across = self.lens.half_size_at(depth) * Vec2::new(side(1), side(2));
            self.origin + self.axes * across.extend(-depth)
        })
    }

    fn has_edge_in(&self, frustum: &Frustum) -> bool {
        let corners = self.corners();
        let edges = (0..8).flat_map(|corner| [1, 2, 4].map(|bit| (corner, corner | bit)));
        let mut edges = edges.filter(|(start, end)| start != end);
        edges.any(|(start, end)| frustum.holds_part_of(corners[start], corners[end]))
    }
}
