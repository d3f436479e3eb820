//! One frame of a baked sheet, trimmed to what it shows.

use framewright::internal::Pixels;

/// How many pixels an outline may lie outside the model.
const OUTLINE: i32 = 2;
/// Less alpha than this is only a glow.
const FAINT: u8 = 32;
pub(super) const FLAT: [u8; 4] = [128, 128, 255, 255];

pub(super) struct Cell {
    /// Its top left in the frame.
    pub offset: [u32; 2],
    pub size: [u32; 2],
    pub colors: Vec<[u8; 4]>,
    pub normals: Vec<[u8; 4]>,
}

impl Cell {
    /// `normals` has alpha where the model is, and may have a border.
    pub fn cut_out(side: u32, rgba: &[u8], normals: &Pixels) -> Self {
        let (colors, side) = (rgba.as_chunks::<4>().0, side as i32);
        let (stride, border) = (normals.size[0] as i32, (normals.size[0] as i32 - side) / 2);
        let normal_at = |x: i32, y: i32| {
            let is_inside = (0..side).contains(&x) && (0..side).contains(&y);
            is_inside
                .then(|| normals.values[((y + border) * stride + x + border) as usize])
                .filter(|it| it[3] > 0.0)
        };
        let mut steps: Vec<_> =
            (-OUTLINE..=OUTLINE).flat_map(|y| (-OUTLINE..=OUTLINE).map(move |x| [x, y])).collect();
        steps.sort_by_key(|[x, y]| x * x + y * y);
        // A pipeline that drops alpha is cut out along the model's own edge.
        let has_alpha = colors[0][3] < FAINT;
        let pixel = |[x, y]: [i32; 2]| {
            let [red, green, blue, alpha] = colors[(y * side + x) as usize];
            let alpha = Some(if has_alpha { alpha } else { u8::MAX }).filter(|it| *it >= FAINT)?;
            let mut near = steps.iter().take(if has_alpha { steps.len() } else { 1 });
            let normal = near.find_map(|step| normal_at(x + step[0], y + step[1]))?;
            Some(([red, green, blue, alpha], normal.map(|it| (it * 127.5 + 127.5).round() as u8)))
        };
        let places = |[left, top]: [i32; 2], [right, bottom]: [i32; 2]| {
            (top..=bottom).flat_map(move |y| (left..=right).map(move |x| [x, y]))
        };
        let shown =
            places([0; 2], [side - 1; 2]).filter(|&at| pixel(at).is_some()).map(|at| [at; 2]);
        let around = shown.reduce(|[low, high], [at, _]| {
            [
                [0, 1].map(|axis| low[axis].min(at[axis])),
                [0, 1].map(|axis| high[axis].max(at[axis])),
            ]
        });
        let [low, high] = around.unwrap_or([[side / 2; 2]; 2]);
        let (colors, normals) =
            places(low, high).map(|at| pixel(at).unwrap_or(([0; 4], FLAT))).unzip();
        let size = [0, 1].map(|axis| (high[axis] - low[axis] + 1) as u32);
        Self { offset: low.map(|at| at as u32), size, colors, normals }
    }
}
