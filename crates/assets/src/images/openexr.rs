//! OpenEXR files, whose channels may have any names.

use std::io::Cursor;

use exr::{math::Vec2, meta::header::Header, prelude::*};
use image::{Rgba, Rgba32FImage};
use indexmap::IndexSet;

use super::decode::check_size;

/// What renderers call the finished picture, among their other passes.
const BEAUTY_LAYERS: [&str; 3] = ["combined", "beauty", "rgba"];

/// The names of the channels that make up the picture.
struct Picture {
    /// Red, green and blue, or one grey.
    colors: Vec<String>,
    alpha: String,
}

pub(super) fn decode(bytes: &[u8]) -> std::result::Result<Rgba32FImage, String> {
    let explain = |why: Error| why.to_string();
    let reader = exr::block::read(Cursor::new(bytes), false).map_err(explain)?;
    let (header, Picture { colors, alpha }) = choose(reader.headers())?;
    let shown = header.shared_attributes.display_window;
    let offset = header.own_attributes.layer_position - shown.position;
    let Vec2(width, height) = shown.size;
    check_size(width, height)?;
    check_size(header.layer_size.0, header.layer_size.1)?;

    let is_grey = colors.len() == 1;
    let put = move |image: &mut Rgba32FImage, at: Vec2<usize>, (red, green, blue, alpha)| {
        let Vec2(x, y) = at.to_i32() + offset;
        let color = if is_grey { [red, red, red, alpha] } else { [red, green, blue, alpha] };
        // A place left of or above the picture wraps around to one far outside it.
        if let Some(texel) = image.get_pixel_mut_checked(x as u32, y as u32) {
            *texel = Rgba(color);
        }
    };
    // No channel has a space for its name, so a grey's green and blue are left out.
    let color = |at: usize| colors.get(at).cloned().unwrap_or_else(|| " ".repeat(at));
    let channels = read().no_deep_data().largest_resolution_level().specific_channels();
    let channels = channels
        .required(color(0).as_str())
        .optional(color(1).as_str(), 0.0)
        .optional(color(2).as_str(), 0.0)
        .optional(alpha.as_str(), 1.0);
    let pixels =
        channels.collect_pixels(move |_, _| Rgba32FImage::new(width as u32, height as u32), put);
    let image = pixels.first_valid_layer().all_attributes().from_chunks(reader).map_err(explain)?;
    Ok(image.layer_data.channel_data.pixels)
}

/// The layer without a name, or the only one, or the only one in colour, or the beauty pass.
fn choose(headers: &[Header]) -> std::result::Result<(&Header, Picture), String> {
    let mut found: Vec<(&Header, String, Picture)> = Vec::new();
    for header in headers.iter().filter(|header| !header.deep) {
        let names: Vec<_> = header.channels.list.iter().map(|it| it.name.to_string()).collect();
        let prefix = |name: &String| name[..name.rfind('.').map_or(0, |dot| dot + 1)].to_owned();
        for layer in names.iter().map(prefix).collect::<IndexSet<_>>() {
            let own: Vec<_> = names.iter().filter(|name| prefix(name) == layer).collect();
            found.extend(picture(&layer, &own).map(|picture| (header, layer, picture)));
        }
    }
    let rank = |(_, layer, picture): &(&Header, String, Picture)| {
        let is_beauty = |part: &str| BEAUTY_LAYERS.iter().any(|it| part.eq_ignore_ascii_case(it));
        let is_picture = picture.colors.len() == 3 || picture.colors[0] == "Y";
        (is_picture, layer.is_empty(), layer.split('.').any(is_beauty))
    };
    let best = found.iter().map(rank).max();
    found.retain(|one| Some(rank(one)) == best);
    let layers: IndexSet<_> = found.iter().map(|(_, layer, _)| layer.clone()).collect();
    if layers.len() > 1 {
        let names: Vec<_> = layers.iter().map(|layer| layer.trim_end_matches('.')).collect();
        return Err(format!("it has several layers ({}); save one alone", names.join(", ")));
    }
    let first = found.into_iter().next().map(|(header, _, picture)| (header, picture));
    first.ok_or_else(|| "it has no flat RGB or grey channels".to_owned())
}

fn picture(layer: &str, channels: &[&String]) -> Option<Picture> {
    let named = |names: &[&str]| {
        let is_it = |name: &&&String| {
            names.iter().any(|wanted| name[layer.len()..].eq_ignore_ascii_case(wanted))
        };
        channels.iter().find(is_it).map(|name| (*name).clone())
    };
    let alpha = named(&["A", "alpha"]).filter(|_| channels.len() > 1);
    let all = |names: [&[&str]; 3]| names.into_iter().map(named).collect::<Option<Vec<_>>>();
    let others: Vec<_> = channels.iter().filter(|name| Some(**name) != alpha.as_ref()).collect();
    let colors = all([&["R", "red"], &["G", "green"], &["B", "blue"]])
        .or_else(|| all([&["X"], &["Y"], &["Z"]]))
        .or_else(|| named(&["Y"]).filter(|_| named(&["RY"]).is_none()).map(|grey| vec![grey]))
        .or_else(|| (others.len() == 1).then(|| vec![(*others[0]).clone()]))?;
    Some(Picture { colors, alpha: alpha.unwrap_or_else(|| "   ".to_owned()) })
}
