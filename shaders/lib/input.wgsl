// The pointer, its buttons and the keyboard.

const LEFT_BUTTON: u32 = 1u;
const RIGHT_BUTTON: u32 = 2u;
const MIDDLE_BUTTON: u32 = 4u;

// A letter or a digit has the code of its capital in ASCII: KEY_A + 1u is B.
const KEY_BACKSPACE: u32 = 8u;
const KEY_TAB: u32 = 9u;
const KEY_ENTER: u32 = 13u;
const KEY_SHIFT: u32 = 16u;
const KEY_CONTROL: u32 = 17u;
const KEY_ALT: u32 = 18u;
const KEY_ESCAPE: u32 = 27u;
const KEY_SPACE: u32 = 32u;
const KEY_LEFT: u32 = 37u;
const KEY_UP: u32 = 38u;
const KEY_RIGHT: u32 = 39u;
const KEY_DOWN: u32 = 40u;
const KEY_0: u32 = 48u;
const KEY_A: u32 = 65u;

struct Input {
    pointer: vec2<f32>,             // in the display's pixels; -1 without one
    previous_pointer: vec2<f32>,
    pointer_uv: vec2<f32>,          // from 0 to 1 across the output
    previous_pointer_uv: vec2<f32>,
    has_pointer: u32,
    buttons: u32,
    // Sixteen codes a word.
    keys: array<vec4<u32>, 2>,
    previous_keys: array<vec4<u32>, 2>,
}

var<uniform> input: Input;

fn is_down(code: u32) -> bool {
    return extractBits(input.keys[code / 64u][code / 16u % 4u], code % 16u, 1u) == 1u;
}

// Whether it went down since the last frame.
fn was_pressed(code: u32) -> bool {
    return is_down(code) && extractBits(input.previous_keys[code / 64u][code / 16u % 4u], code % 16u, 1u) == 0u;
}
