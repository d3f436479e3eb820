// Walks the lamps that may reach a point.

#import framewright::frame::frame
#import framewright::sampling::random
#import "lamp_grid.wgsl"::{Grid, cell_at, first_word}

// Of a cell with more words than this, a walk reads a random share.
const MOST_WORDS: u32 = 64u;

struct LampGrid {
    grid: Grid,
    bits: array<u32>,
}

struct NearLamps {
    row: u32,           // of the lamp that it has come to
    stride: u32,        // how many lamps that one stands for
    first_word: u32,
    word: u32,
    bits: u32,          // those of that word still to come
}

var<storage> lamp_grid: LampGrid;

fn lamp_words() -> u32 {
    return (frame.light_count + 31u) / 32u;
}

fn lamps_near(position: vec3<f32>) -> NearLamps {
    let first = first_word(lamp_grid.grid, cell_at(lamp_grid.grid, position));
    let stride = max((lamp_words() + MOST_WORDS - 1u) / MOST_WORDS, 1u);
    let word = u32(random() * f32(stride));
    return NearLamps(0u, stride, first, word, lamp_grid.bits[first + word]);
}

// Moves on to the next lamp, and returns whether there is one.
fn next_lamp(near: ptr<function, NearLamps>) -> bool {
    while (*near).bits == 0u {
        (*near).word += (*near).stride;
        if (*near).word >= lamp_words() {
            return false;
        }
        (*near).bits = lamp_grid.bits[(*near).first_word + (*near).word];
    }
    (*near).row = 32u * (*near).word + firstTrailingBit((*near).bits);
    (*near).bits &= (*near).bits - 1u;
    return true;
}
