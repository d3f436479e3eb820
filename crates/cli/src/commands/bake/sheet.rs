//! Packing frames into an image, and describing them as Aseprite's export does.

use std::path::{Path, PathBuf};

use framewright::internal::{Diagnostic, Diagnostics, write_whole};
use framewright_compare::Picture;
use serde_json::{Value, json};

use super::{
    cell::{Cell, FLAT},
    studio::Take,
};
use crate::output::cannot;

pub(super) use framewright::internal::art::{MOST_FRAMES, MOST_TAGS};

/// Every GPU has textures this large.
const LONGEST_SIDE: u32 = 8192;
/// Clear pixels between frames, so that a filter reads no neighbour.
const GAP: u32 = 1;

/// The image, its normal map, and the JSON.
pub(super) fn paths(image: &Path) -> [PathBuf; 3] {
    let mut normal = image.file_stem().unwrap_or_default().to_owned();
    normal.push("_normal.png");
    [image.to_owned(), image.with_file_name(normal), image.with_extension("json")]
}

pub(super) struct Sheet {
    /// Of a frame before it is trimmed.
    side: u32,
    /// Each with its milliseconds.
    cells: Vec<(Cell, u32)>,
    area: u64,
    tags: Vec<Value>,
}

fn too_large() -> Diagnostic {
    Diagnostic::error(format!(
        "the sheet would be over {LONGEST_SIDE} pixels a side, or have over {MOST_TAGS} tags"
    ))
    .hint("ask for fewer `--clips`, `--directions` or `--pixels`")
}

impl Sheet {
    pub fn new(side: u32) -> Self {
        Self { side, cells: Vec::new(), area: 0, tags: Vec::new() }
    }

    pub fn add(
        &mut self,
        name: String,
        take: &Take,
        cells: impl Iterator<Item = Result<Cell, Diagnostics>>,
    ) -> Result<(), Diagnostics> {
        let first = self.cells.len();
        // Rounded as a whole, so that the clip keeps its length.
        let start = |pose: usize| (pose as f64 * take.seconds_a_pose * 1000.0).round() as u32;
        for (pose, cell) in cells.enumerate() {
            let cell = cell?;
            self.area += u64::from(cell.size[0] + GAP) * u64::from(cell.size[1] + GAP);
            if self.area > u64::from(LONGEST_SIDE).pow(2) || self.tags.len() == MOST_TAGS {
                return Err(too_large().into());
            }
            self.cells.push((cell, (start(pose + 1) - start(pose)).max(1)));
        }
        let mut tag = json!({ "name": name, "from": first, "to": self.cells.len() - 1, "direction": "forward" });
        if !take.loops {
            tag["repeat"] = json!("1");
        }
        self.tags.push(tag);
        Ok(())
    }

    /// In rows, in their order. Returns the image's size and each cell's corner.
    fn pack(&self) -> Result<([u32; 2], Vec<[u32; 2]>), Diagnostic> {
        let widest = self.cells.iter().map(|(cell, _)| cell.size[0]).max().unwrap_or(1);
        let width = ((self.area as f64 * 1.25).sqrt() as u32).max(widest).min(LONGEST_SIDE);
        let (mut next, mut height) = ([0; 2], 0);
        let corners = self.cells.iter().map(|(cell, _)| {
            if next[0] + cell.size[0] > width {
                next = [0, height + GAP];
            }
            height = height.max(next[1] + cell.size[1]);
            let corner = next;
            next[0] += cell.size[0] + GAP;
            corner
        });
        let corners = corners.collect();
        if height > LONGEST_SIDE { Err(too_large()) } else { Ok(([width, height], corners)) }
    }

    pub fn write(&self, paths: &[PathBuf; 3]) -> Result<(), Diagnostic> {
        let (size @ [width, height], corners) = self.pack()?;
        let encode = |blank: [u8; 4], pixels: fn(&Cell) -> &[[u8; 4]]| {
            let mut image = vec![blank; width as usize * height as usize];
            for ((cell, _), &[left, top]) in self.cells.iter().zip(&corners) {
                for (y, row) in (top..).zip(pixels(cell).chunks(cell.size[0] as usize)) {
                    image[(y * width + left) as usize..][..row.len()].copy_from_slice(row);
                }
            }
            let picture = Picture::from_srgb(size, image.as_flattened());
            picture.and_then(|it| it.to_png()).map_err(cannot("encode the sheet"))
        };
        let name = paths[0].file_name().unwrap_or_default().to_string_lossy();
        let json = format!("{:#}\n", self.export(&name, size, &corners));
        let files =
            [encode([0; 4], |it| &it.colors)?, encode(FLAT, |it| &it.normals)?, json.into()];
        paths.iter().zip(files).try_for_each(|(path, bytes)| write_whole(path, &bytes))
    }

    /// Seen from above, toes reach below the model's origin, and the ground would cut off a billboard's.
    /// So the pivot lies under them, though not under the few poses that fall toward the camera.
    fn ground_line(&self) -> u32 {
        let mut lowest: Vec<_> =
            self.cells.iter().map(|(it, _)| it.offset[1] + it.size[1]).collect();
        lowest.sort_unstable();
        lowest.get(lowest.len() * 9 / 10).map_or(0, |row| *row).max(self.side / 2)
    }

    fn export(&self, image: &str, [width, height]: [u32; 2], corners: &[[u32; 2]]) -> Value {
        let area = |[x, y]: [u32; 2], [w, h]: [u32; 2]| json!({ "x": x, "y": y, "w": w, "h": h });
        let frames = self.cells.iter().zip(corners).enumerate().map(
            |(index, ((cell, duration), corner))| {
                json!({
                    "filename": format!("frame {index}"),
                    "frame": area(*corner, cell.size),
                    "rotated": false,
                    "trimmed": true,
                    "spriteSourceSize": area(cell.offset, cell.size),
                    "sourceSize": { "w": self.side, "h": self.side },
                    "duration": duration,
                })
            },
        );
        let pivot = json!({ "x": self.side / 2, "y": self.ground_line() });
        let origin = json!({ "frame": 0, "bounds": area([0; 2], [self.side; 2]), "pivot": pivot });
        json!({
            "frames": frames.collect::<Vec<_>>(),
            "meta": {
                "image": image,
                "format": "RGBA8888",
                "size": { "w": width, "h": height },
                "scale": "1",
                "frameTags": self.tags,
                "slices": [{ "name": "origin", "keys": [origin] }],
            },
        })
    }
}
