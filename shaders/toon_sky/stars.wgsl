// Each cell of a grid may hold a star. Zooming spreads the cells, and a star stays one pixel.

#import "backdrop.wgsl"::{Backdrop, on_strip, strip_hash}
#import framewright::clock::{earlier, now, travel}

const CELL_SIZE: f32 = 0.04;
const CELLS: i32 = 128;
// Stars keep to the middle of their cells, and in cells of this many pixels never touch.
const SMALLEST_CELL: f32 = 5.0;
// Stars thin out below this elevation.
const HAZE: f32 = 0.15;
const TWINKLES_A_SECOND: f32 = 2.0;

struct Params {
    star_density: f32,
    twinkle: f32,
}

var<uniform> params: Params;

// 0 where there is no star, and up to 1 for the brightest.
fn starlight(backdrop: Backdrop) -> f32 {
    let period = round(max(CELL_SIZE * backdrop.span, SMALLEST_CELL) * f32(CELLS));
    let size = period / f32(CELLS);
    let pixel = vec2<f32>(on_strip(backdrop, i32(period), 0));
    let corner = floor((pixel + 0.5) / size);
    let cell = vec2<i32>(corner);
    let place = mix(vec2(0.2), vec2(0.8), vec2(strip_hash(cell, CELLS, 3), strip_hash(cell, CELLS, 4)));
    let chance = params.star_density * saturate(corner.y * CELL_SIZE / HAZE);
    if any(floor((corner + place) * size) != pixel) || strip_hash(cell, CELLS, 5) >= chance {
        return 0.0;
    }
    let magnitude = strip_hash(cell, CELLS, 6);
    let beat = travel(earlier(now(), -magnitude * 16.0 / TWINKLES_A_SECOND), TWINKLES_A_SECOND).whole;
    let dimmed = strip_hash(cell, CELLS, 7 + beat) < 0.3;
    return mix(0.3, 1.0, magnitude * magnitude) * select(1.0, 1.0 - 0.9 * params.twinkle, dimmed);
}
