use super::{aseprite::sheet, aseprite_writer::*, *};

/// A row of the indices 1 and 2, in one frame for each list of palette chunks.
fn shown(palettes: &[&[Vec<u8>]]) -> Vec<Rgba> {
    let mut frames: Vec<_> = palettes.iter().map(|chunks| chunks.to_vec()).collect();
    frames[0].extend([LAYER.chunk(), on(0).row(&[[1], [2]])]);
    frames[1..].iter_mut().for_each(|frame| frame.push(on(0).link(0)));
    let frames: Vec<_> = frames.iter().map(Vec::as_slice).collect();
    texels(&sheet(&file([2, 1], 8, &frames)).unwrap().atlas).to_vec()
}

#[test]
fn a_palette_may_change_in_part_and_holds_until_it_changes_again() {
    let frames = shown(&[&[palette(&[CLEAR, RED, GREEN])], &[palette_part(3, 2, &[BLUE])], &[]]);
    assert_eq!(frames, [RED, GREEN, RED, BLUE, RED, BLUE]);
}

#[test]
fn old_chunks_do_the_same_in_eight_or_six_bits() {
    let first = old_palette(EIGHT_BITS, 1, &[[255, 0, 0], [0, 255, 0]]);
    let frames = shown(&[&[first], &[old_palette(SIX_BITS, 1, &[[0, 0, 63]])]]);
    assert_eq!(frames, [RED, GREEN, BLUE, GREEN]);
}

#[test]
fn a_new_chunk_outweighs_an_old_one_on_either_side() {
    let (glass, old) = ([255, 0, 0, 100], || old_palette(EIGHT_BITS, 1, &[[9; 3]]));
    assert_eq!(shown(&[&[old(), palette(&[CLEAR, glass, GREEN]), old()]]), [glass, GREEN]);
}

#[test]
fn a_palette_may_have_more_than_256_colours_or_fewer_than_are_used() {
    assert_eq!(
        shown(&[&[palette(&[BLUE; 300])], &[palette_part(2, 1, &[RED])]])[..3],
        [BLUE, BLUE, RED]
    );
    assert_eq!(shown(&[&[palette(&[BLUE; 2])]])[1][3], 0);
}

#[test]
fn the_transparent_index_is_the_headers() {
    let chunks = [palette(&[RED, BLUE]), LAYER.chunk(), on(0).row(&[[0], [1]])];
    let mut bytes = file([2, 1], 8, &[&chunks]);
    bytes[TRANSPARENT_INDEX_AT] = 1;
    let image = image("a.ase", bytes).unwrap();
    assert_eq!((texels(&image)[0], texels(&image)[1][3]), (RED, 0));
}
