//! What a pipeline says of a camera view, in place of what the scene's camera does.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

/// An endless projection ends this many times farther than it begins.
const MOST_DEPTH_RATIO: f32 = 1e7;
const TOLERANCE: f32 = 1e-3;

/// Numbers that may follow one of the plan's params.
#[derive(Clone, Debug, PartialEq)]
pub struct LiveNumbers {
    pub numbers: Vec<f32>,
    pub param: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CameraKeys {
    pub view_from_world: Option<LiveNumbers>,
    pub clip_from_view: Option<LiveNumbers>,
    /// Planes: a normal, and the plane's distance from the origin along that.
    pub mirror: Option<LiveNumbers>,
    pub clip_plane: Option<LiveNumbers>,
    /// The shares of its targets' width and height that its picture takes.
    pub viewport: Option<LiveNumbers>,
}

/// All that a projection says, whichever way its depth runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Optics {
    /// In metres; in perspective, at a distance of one metre. A mirror image's width is negative.
    pub half_size: Vec2,
    /// Where the axis lies in clip space.
    pub shift: Vec2,
    pub near: f32,
    pub far: f32,
    pub orthographic: bool,
}

impl CameraKeys {
    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut LiveNumbers> {
        let Self { view_from_world, clip_from_view, mirror, clip_plane, viewport } = self;
        [view_from_world, clip_from_view, mirror, clip_plane, viewport].into_iter().flatten()
    }

    /// With those of `other` for the keys that it lacks.
    pub fn or(self, other: &Self) -> Self {
        let other = other.clone();
        Self {
            view_from_world: self.view_from_world.or(other.view_from_world),
            clip_from_view: self.clip_from_view.or(other.clip_from_view),
            mirror: self.mirror.or(other.mirror),
            clip_plane: self.clip_plane.or(other.clip_plane),
            viewport: self.viewport.or(other.viewport),
        }
    }

    /// The first key that makes no sense, and what it takes.
    pub fn fault(&self) -> Option<(&'static str, &'static str)> {
        const PLANE: &str = "a plane: a normal that is not zero, then a distance along it";
        const RIGID: &str = "16 numbers by column, which turn and move without scaling";
        const LENS: &str = "16 numbers by column: a right-handed perspective or orthographic \
                            projection, with Y up and depth between 0 and 1";
        const SHARES: &str = "one or two numbers, above 0 and up to 1";
        let keys = [
            ("view_from_world", self.view_from_world.is_some() && self.eye().is_none(), RIGID),
            ("clip_from_view", self.clip_from_view.is_some() && self.optics().is_none(), LENS),
            ("mirror", self.mirror.is_some() && self.mirror().is_none(), PLANE),
            ("clip_plane", self.clip_plane.is_some() && plane(&self.clip_plane).is_none(), PLANE),
            ("viewport", self.viewport.is_some() && self.viewport().is_none(), SHARES),
        ];
        keys.into_iter().find_map(|(key, is_faulty, takes)| is_faulty.then_some((key, takes)))
    }

    /// Whether it stands and looks as another does.
    pub fn sees_like(&self, other: &Self) -> bool {
        (&self.view_from_world, &self.clip_from_view, &self.mirror)
            == (&other.view_from_world, &other.clip_from_view, &other.mirror)
    }

    pub fn may_reverse_winding(&self) -> bool {
        !self.sees_like(&Self::default())
    }

    pub fn clips(&self) -> bool {
        self.mirror.is_some() || self.clip_plane.is_some()
    }

    /// Its origin, and its axes: right, up and backwards.
    pub fn eye(&self) -> Option<(Vec3, Mat3)> {
        let view_from_world = matrix(&self.view_from_world)?;
        let axes = Mat3::from_mat4(view_from_world).transpose();
        let is_rigid = (axes * axes.transpose()).abs_diff_eq(Mat3::IDENTITY, TOLERANCE)
            && view_from_world.row(3).abs_diff_eq(Vec4::W, TOLERANCE);
        is_rigid.then(|| (axes * -view_from_world.w_axis.truncate(), axes))
    }

    pub fn optics(&self) -> Option<Optics> {
        let given = matrix(&self.clip_from_view)?;
        let orthographic = given.z_axis.w == 0.0;
        let scale = if orthographic { given.w_axis.w } else { -given.z_axis.w };
        let Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = given * scale.recip();
        let (shift, unused) = match orthographic {
            true => (Vec2::new(w.x, w.y), [z.x, z.y, z.w]),
            false => (-Vec2::new(z.x, z.y), [w.x, w.y, w.w]),
        };
        let distance = |depth: f32| {
            if orthographic { (w.z - depth) / z.z } else { (w.z / (depth + z.z)).abs() }
        };
        let (near, far) = (distance(0.0).min(distance(1.0)), distance(0.0).max(distance(1.0)));
        let far = if orthographic { far } else { far.min(near * MOST_DEPTH_RATIO) };
        let half_size = Vec2::new(x.x, y.y).recip();
        let is_plain =
            [x.y, x.z, x.w, y.x, y.z, y.w].iter().chain(&unused).all(|it| it.abs() < 1e-6);
        let is_sound = scale > 0.0 && half_size.is_finite() && half_size.y > 0.0 && near < far;
        (is_plain && is_sound && (far - near).is_finite()).then_some(Optics {
            half_size,
            shift,
            near,
            far,
            orthographic,
        })
    }

    /// With a unit normal, and positive on the side that it points to.
    pub fn mirror(&self) -> Option<Vec4> {
        plane(&self.mirror)
    }

    /// A mirror's own, unless another is given.
    pub fn clip_plane(&self) -> Option<Vec4> {
        plane(&self.clip_plane).or(self.mirror())
    }

    pub fn viewport(&self) -> Option<Vec2> {
        let shares = match self.viewport.as_ref()?.numbers[..] {
            [both] => Vec2::splat(both),
            [width, height] => Vec2::new(width, height),
            _ => return None,
        };
        (shares.min_element() > 0.0 && shares.max_element() <= 1.0).then_some(shares)
    }
}

fn matrix(key: &Option<LiveNumbers>) -> Option<Mat4> {
    Some(Mat4::from_cols_array(key.as_ref()?.numbers[..].try_into().ok()?)).filter(Mat4::is_finite)
}

fn plane(key: &Option<LiveNumbers>) -> Option<Vec4> {
    let [x, y, z, distance] = key.as_ref()?.numbers[..].try_into().ok()?;
    Some(Vec3::new(x, y, z).try_normalize()?.extend(-distance)).filter(|it| it.is_finite())
}
