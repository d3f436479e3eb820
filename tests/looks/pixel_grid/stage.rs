//! Small scenes under an orthographic camera, and the shapes that they make on the screen.

use std::collections::BTreeSet;

use glam::{EulerRot, IVec2, Mat3, Vec3};
use image::Rgba32FImage;

use super::take::Take;
use crate::lab::Lab;

pub const SIZE: [u32; 2] = [96, 64];
/// From the camera to the world's origin.
pub const DISTANCE: f32 = 40.0;
/// An art pixel is a display pixel, and nothing is drawn but objects.
pub const PLAIN: &str = "border=0 sky=false particles=false shadow_size=256 occlusion=false \
    selection=false translucency=false water=false fog=false \
    object_lines=false depth_lines=false material_lines=false creases=false";

pub type Shape = BTreeSet<[i32; 2]>;

#[derive(Clone, Copy)]
pub struct Angle {
    pub yaw: f32,
    pub pitch: f32,
    pub pixels_per_unit: f32,
}

pub const CORNER: Angle =
    Angle { yaw: 45.0, pitch: 30.0, pixels_per_unit: 8.0 * std::f32::consts::SQRT_2 };
pub const FRONT: Angle = Angle { yaw: 0.0, pitch: 0.0, pixels_per_unit: 10.0 };

impl Angle {
    /// Right, up and backwards.
    pub fn axes(self) -> Mat3 {
        Mat3::from_euler(EulerRot::YXZ, self.yaw.to_radians(), -self.pitch.to_radians(), 0.0)
    }

    /// `objects` is the inside of the array, and `more` is any other keys.
    pub fn scene(self, objects: &str, more: &str) -> Take {
        let (position, zoom) = (self.axes().z_axis * DISTANCE, self.pixels_per_unit);
        let text = format!(
            "camera = {{ projection = 'orthographic', position = {position}, pixels_per_unit = {zoom}, near = 1, far = 90 }}
            lights = [{{ kind = 'sun', direction = [-0.3, -1, -0.6], intensity = 3, shadows = true }}]
            objects = [{objects}]
            {more}"
        );
        Take::of(&text).size(SIZE[0], SIZE[1]).set(PLAIN).keep("ids true_depth picture")
    }
}

pub fn pixels_where(image: &Rgba32FImage, test: impl Fn([f32; 4]) -> bool) -> Shape {
    let found = image.enumerate_pixels().filter(|(.., value)| test(value.0));
    found.map(|(x, y, _)| [x as i32, y as i32]).collect()
}

/// Where the object with this `id` shows, which has to be somewhere.
#[track_caller]
pub fn shape(lab: &mut Lab, id: u32) -> Shape {
    let shape = pixels_where(&lab.target("ids"), |ids| ids[0] == id as f32);
    assert!(!shape.is_empty(), "object {id} does not show");
    shape
}

/// The top left corner of its bounds.
pub fn corner(shape: &Shape) -> IVec2 {
    shape.iter().copied().map(IVec2::from).reduce(IVec2::min).unwrap()
}

/// The same wherever the shape is.
pub fn pattern(shape: &Shape) -> Shape {
    let corner = corner(shape);
    shape.iter().map(|&pixel| (IVec2::from(pixel) - corner).to_array()).collect()
}

pub fn distinct<T: Ord>(all: impl IntoIterator<Item = T>) -> usize {
    all.into_iter().collect::<BTreeSet<_>>().len()
}

pub fn bits(image: &Rgba32FImage) -> Vec<u32> {
    image.iter().map(|value| value.to_bits()).collect()
}

pub fn pan(lab: &mut Lab, by: Vec3) {
    lab.camera(|camera| {
        for point in [&mut camera.position, &mut camera.look_at] {
            *point = (Vec3::from(*point) + by).into();
        }
    });
}

/// How many pixels of `after`, `margin` or more from its edges, are not those of `before` shifted.
pub fn changed(before: &Rgba32FImage, after: &Rgba32FImage, shift: IVec2, margin: i32) -> usize {
    let size = IVec2::new(before.width() as i32, before.height() as i32);
    let is_inside =
        |at: IVec2| at.cmpge(IVec2::splat(margin)).all() && at.cmplt(size - margin).all();
    let differs = |&(x, y, value): &(u32, u32, _)| {
        let here = IVec2::new(x as i32, y as i32);
        let there = here + shift;
        is_inside(here)
            && is_inside(there)
            && before.get_pixel(there.x as u32, there.y as u32) != value
    };
    after.enumerate_pixels().filter(differs).count()
}

/// The fewest pixels that any shift of up to `reach` leaves changed.
pub fn changed_but_for_a_shift(before: &Rgba32FImage, after: &Rgba32FImage, reach: i32) -> usize {
    let shifts = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| IVec2::new(x, y)));
    shifts.map(|shift| changed(before, after, shift, 0)).min().unwrap()
}
