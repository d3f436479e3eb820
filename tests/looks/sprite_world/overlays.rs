//! What is drawn over the base lines: translucency, selection, water and fog.

use glam::Vec3;

use super::{photo::*, studio::Studio};

const UNIT: [i32; 4] = [10, 10, 40, 40];
const WHOLE: [i32; 4] = [-8, -8, 72, 72];

fn table_entry(category: i32) -> Vec3 {
    let table = include_str!("../../../pipelines/effects/selection_colors.hex");
    let [_, red, green, blue] =
        u32::from_str_radix(table.lines().nth(category as usize - 1).unwrap(), 16)
            .unwrap()
            .to_be_bytes();
    Vec3::from_slice(&framewright_source::linear_from_srgb([red, green, blue, 255]))
}

fn colored(photo: &Photo, color: Vec3) -> Pixels {
    pixels(|at| photo.picture.rgb(at).abs_diff_eq(color, ROUNDING))
}

/// A pond with a post in it, seen from 30 degrees up. Its lines are the only pure red.
fn pond() -> Studio {
    let water = "color = [0, 0.5, 1, 0.5],
        params = { water_line_color = [1, 0, 0], ripples = 0, water_depth = 8 }";
    let studio = Studio::dark().sun(Vec3::Y, "").pitch(30.0).material("water", water);
    let studio = studio.object("shape = 'box', scale = [16, 40, 2], position = [0, 0, -1]");
    studio.object("shape = 'plane', scale = 300, material = 'water', tags = ['water']")
}

fn foam(photo: &Photo) -> Pixels {
    pixels(|at| photo.picture.at(at).x > 0.0 && photo.picture.at(at).z == 0.0)
}

#[test]
fn a_ring_of_the_categorys_colour_lies_outside_the_outline() {
    let unit =
        |category| Studio::lit().card(UNIT, 0.0, &format!("params.selection = {category}")).shoot();
    let plain = unit(0);
    assert_eq!(plain.picture.differences(&plain.shaded), plain.lines_of(Line::Object));
    for category in [1, 2, 8] {
        let photo = unit(category);
        assert_eq!(photo.picture.differences(&plain.picture), ring_around(&plain.sprite(1)));
        assert_eq!(colored(&photo, table_entry(category)), ring_around(&plain.sprite(1)));
    }
}

#[test]
fn two_selected_units_have_a_ring_between_them() {
    let studio = Studio::lit().card(UNIT, 9.0, "params.selection = 1");
    let photo = studio.card([25, 25, 55, 55], 0.0, "params.selection = 1").shoot();
    let ring = colored(&photo, table_entry(1));
    assert!(ring_around(&photo.sprite(1)).is_subset(&ring) && ring.is_disjoint(&photo.sprite(1)));
    assert!((&ring & &photo.object(2)).len() > 25);
}

#[test]
fn selecting_a_character_selects_its_parts() {
    let studio = Studio::lit().card(UNIT, 0.0, "name = 'hero', params.selection = 1");
    let hat = "parent = 'hero', part_of_parent = true, shape = 'box', position = [0.5, -0.5, 2]";
    let photo = studio.object(hat).shoot();
    assert!(photo.object(1).len() > 1500);
    assert_eq!(colored(&photo, table_entry(1)), ring_around(&photo.sprite(1)));
}

#[test]
fn an_area_has_one_ring_round_all_its_tiles_and_none_round_what_stands_on_it() {
    let mut studio = Studio::lit().pitch(90.0);
    for x in [-10, 10] {
        let tile = format!("shape = 'box', scale = 20, position = [{x}, 0, 0], params.area = 3");
        studio = studio.object(&tile);
    }
    let photo = studio.object("shape = 'box', scale = 6, position = [10, 20, 0]").shoot();
    let all = &(&photo.sprite(1) | &photo.sprite(2)) | &photo.sprite(3);
    assert_eq!(colored(&photo, table_entry(3)), ring_around(&all));
}

#[test]
fn translucency_tints_lines_but_not_selection() {
    let studio = Studio::lit().card(UNIT, 0.0, "params.selection = 2");
    let studio = studio.material("glass", "color = [0, 1, 0, 0.5], unlit = true");
    let bare = studio.shoot();
    let [front, behind] =
        [9.0, -9.0].map(|z| studio.clone().card(WHOLE, z, "material = 'glass'").shoot());
    for at in bare.lines_of(Line::Object) {
        assert_color(front.picture.rgb(at), bare.picture.rgb(at).midpoint(Vec3::Y));
        assert_color(behind.picture.rgb(at), bare.picture.rgb(at));
    }
    assert_eq!(colored(&front, table_entry(2)), ring_around(&bare.sprite(1)));
}

#[test]
fn water_tints_lines_and_rings_only_below_its_surface() {
    let studio = pond()
        .object("shape = 'box', scale = [6, 40, 2], position = [20, 0, -1], params.selection = 1");
    let (wet, dry) = (studio.shoot(), studio.clone().set("water=false").shoot());
    let drawn = &dry.lines_of(Line::Object) | &colored(&dry, table_entry(1));
    let tinted = &wet.picture.differences(&dry.picture) & &drawn;
    assert_within(&(&drawn & &rectangle([0, 33, 64, 64])), &tinted);
    assert_within(&tinted, &rectangle([0, 31, 64, 64]));
}

#[test]
fn water_leaves_alone_what_is_translucent_above_it() {
    let seen = |y: i32| {
        let studio = pond().material("glass", "color = [1, 1, 0], queue = 'blended', unlit = true");
        let pane = format!("shape = 'box', scale = 6, position = [22, {y}, 0], material = 'glass'");
        colored(&studio.object(&pane).shoot(), Vec3::new(1.0, 1.0, 0.0)).len()
    };
    assert!(seen(10) > 30 && seen(-10) == 0);
}

#[test]
fn a_line_of_foam_follows_the_shore_and_what_is_half_sunk() {
    let post = foam(&pond().shoot());
    assert_eq!(&post & &rectangle([24, 0, 40, 64]), rectangle([24, 32, 40, 33]));
    assert_within(&post, &rectangle([21, 26, 43, 34]));

    let beach = "shape = 'plane', scale = 100, position = [0, 0, 30], rotation = [10, 0, 0]";
    assert_eq!(&foam(&pond().object(beach).shoot()) & &rectangle([0, 36, 64, 64]), row(47));
    assert!(foam(&pond().set("water_lines=false").shoot()).is_empty());
}

#[test]
fn water_deepens_in_three_bands() {
    let beach = "shape = 'plane', scale = 400, position = [0, 0, -50], rotation = [4, 0, 0]";
    let photo = pond().object(beach).shoot();
    let open_water = &rectangle([5, 10, 6, 64]) - &foam(&photo);
    assert_eq!(photo.picture.colors(&open_water).len(), 3);
}

#[test]
fn mist_thickens_downward_in_steps_and_spares_the_sky() {
    let mist = "fog_color = [1, 0, 0], fog_density = 0.8, fog_heights = [20, -20]";
    let studio = Studio::lit().environment(mist).set("fog_dither=0");
    let photo = studio.card([0, 0, 40, 64], 0.0, "").shoot();
    assert_eq!(photo.picture.colors(&column(9)).len(), 5);
    for (y, amount) in [(2, 0.0), (32, 0.4), (62, 0.8)] {
        assert_color(photo.picture.rgb((9, y)), photo.shaded.rgb((9, y)).lerp(Vec3::X, amount));
    }
    assert_eq!(photo.picture.colors(&column(50)), [Vec3::ZERO]);
}
