//! The sizes that a header states, checked before anything is allocated for them.

use framewright_model::{Dimension, Layers};

use crate::images::decode::{MOST_PIXELS, check_size};

const MOST_LAYERS: u64 = 2048;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub size: [u32; 2],
    pub layers: Layers,
    pub mips: u32,
}

/// A count of 0 stands for 1.
pub(super) struct StatedShape {
    pub size: [u32; 2],
    /// Of a 3D texture.
    pub depth: Option<u32>,
    pub elements: u32,
    pub is_cube: bool,
    pub mips: u32,
}

impl StatedShape {
    pub fn check(self) -> Result<Shape, String> {
        let Self { size: size @ [width, height], depth, elements, is_cube, mips } = self;
        check_size(width as usize, height as usize)?;
        let (depth, elements) = (depth.map(|it| it.max(1)), u64::from(elements.max(1)));
        let (dimension, count) = match (depth, is_cube, elements) {
            (Some(depth), false, 1) => (Dimension::D3, depth.into()),
            (Some(_), ..) => return Err("a 3D texture cannot be a cube or an array too".to_owned()),
            (None, true, _) if width != height => {
                return Err(format!("it is a cube whose faces are {width}x{height}, not square"));
            }
            (None, true, 1) => (Dimension::Cube, 6),
            (None, true, _) => (Dimension::CubeArray, 6 * elements),
            (None, false, 1) => (Dimension::D2, 1),
            (None, false, _) => (Dimension::D2Array, elements),
        };
        if count > MOST_LAYERS || count * u64::from(width * height) > MOST_PIXELS as u64 {
            return Err(format!(
                "it has {count} layers of {width}x{height}, and an image may have {MOST_LAYERS} \
                 layers and {MOST_PIXELS} pixels in all"
            ));
        }
        let room = width.max(height).max(depth.unwrap_or(1)).ilog2() + 1;
        if mips > room {
            return Err(format!("it states {mips} mips, and its size has room for {room}"));
        }
        Ok(Shape { size, layers: Layers { dimension, count: count as u32 }, mips: mips.max(1) })
    }
}

impl Shape {
    pub fn size_at(self, mip: u32) -> [u32; 2] {
        self.size.map(|side| (side >> mip).max(1))
    }

    /// Of the top mip.
    pub fn pixels(self) -> u64 {
        u64::from(self.size[0] * self.size[1] * self.layers.count)
    }

    pub fn has_all_mips(self) -> bool {
        self.size_at(self.mips - 1) == [1, 1]
    }
}
