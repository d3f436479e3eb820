//! Which part of a picture is in view. All lengths are in the screen's pixels.

use glam::Vec2;

const LARGEST_ZOOM: f32 = 512.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Magnifier {
    /// 1 fits the picture.
    zoom: f32,
    /// The point in the middle of the room, as shares of the picture.
    center: Vec2,
}

impl Default for Magnifier {
    fn default() -> Self {
        Self { zoom: 1.0, center: Vec2::splat(0.5) }
    }
}

/// Where a picture lies, from the top left of its room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub corner: Vec2,
    /// Pixels a texel.
    pub scale: f32,
    pub texels: Vec2,
}

impl Placement {
    pub fn size(&self) -> Vec2 {
        self.texels * self.scale
    }

    pub fn texel_at(&self, point: Vec2) -> Option<[u32; 2]> {
        let at = (point - self.corner) / self.scale;
        (at.cmpge(Vec2::ZERO) & at.cmplt(self.texels)).all().then(|| at.as_uvec2().into())
    }
}

impl Magnifier {
    pub fn is_fitted(&self) -> bool {
        self.zoom == 1.0
    }

    pub fn place(&self, room: Vec2, size: [u32; 2]) -> Placement {
        let texels = glam::UVec2::from(size).as_vec2();
        // Whole scales keep all texels the same size.
        let whole = |scale: f32| if scale > 1.0 { scale.floor() } else { scale };
        let scale = whole((room / texels).min_element()) * self.zoom;
        Placement { corner: (room / 2.0 - self.center * texels * scale).round(), scale, texels }
    }

    /// Doubles the size `steps` times, and keeps in place what lies `off_center` from the middle.
    pub fn magnify(&mut self, steps: f32, off_center: Vec2, shown_size: Vec2) {
        let zoom = (self.zoom * steps.exp2()).clamp(1.0, LARGEST_ZOOM);
        self.center += off_center / shown_size * (1.0 - self.zoom / zoom);
        self.zoom = zoom;
        self.keep_in_view();
    }

    pub fn drag(&mut self, pixels: Vec2, shown_size: Vec2) {
        self.center -= pixels / shown_size;
        self.keep_in_view();
    }

    fn keep_in_view(&mut self) {
        let reach = if self.is_fitted() { 0.0 } else { 0.5 };
        self.center = self.center.clamp(Vec2::splat(0.5 - reach), Vec2::splat(0.5 + reach));
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    const ROOM: Vec2 = vec2(200.0, 100.0);

    #[test]
    fn a_picture_fits_at_a_whole_scale_or_shrinks() {
        let place = |size| Magnifier::default().place(ROOM, size);
        assert_eq!((place([200, 100]).corner, place([200, 100]).scale), (Vec2::ZERO, 1.0));
        assert_eq!((place([30, 30]).corner, place([30, 30]).scale), (vec2(55.0, 5.0), 3.0));
        assert_eq!(place([400, 400]).scale, 0.25);
        assert_eq!(place([30, 30]).texel_at(vec2(144.5, 5.0)), Some([29, 0]));
        assert_eq!(place([30, 30]).texel_at(vec2(145.0, 5.0)), None);
    }

    #[test]
    fn the_texel_under_the_pointer_stays_there() {
        let (mut magnifier, pointer) = (Magnifier::default(), vec2(30.5, 80.5));
        for _ in 0..4 {
            let size = magnifier.place(ROOM, [200, 100]).size();
            magnifier.magnify(1.0, pointer - ROOM / 2.0, size);
            assert_eq!(magnifier.place(ROOM, [200, 100]).texel_at(pointer), Some([30, 80]));
        }
        magnifier.magnify(-10.0, Vec2::ZERO, ROOM);
        assert_eq!(magnifier, Magnifier::default());
    }
}
