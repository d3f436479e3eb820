//! Palettes, and the `#` lines and declarations of shaders.

use framewright_model::{ColorSpace, ShaderRequest};
use framewright_source::{Files, Folder};

use super::campaign::Campaign;
use crate::{offline::Offline, random::Random};

const PALETTES: [(&str, &str); 5] = [
    ("a.gpl", "GIMP Palette\nName: Dusk\nColumns: 2\n#\n 26  28\t44 dark: blue\n239 125 87\n"),
    ("b.gpl", "GIMP Palette\r\nChannels: RGBA\r\n1 2 3 4 Untitled\r\n255 255 255 255\r\n"),
    ("a.hex", "# dusk\n1a1c2c\n\n#EF7D57 ; orange\n01020304\n"),
    ("a.pal", "JASC-PAL\n0100\n3\n26 28 44\n239 125 87 255\n0 0 0"),
    ("a.txt", ";paint.net Palette File\n;Colors: 2\nFF1a1c2c\nffef7d57\n"),
];

#[test]
fn palettes() {
    let (mut campaign, mut random) = (Campaign::new("palettes", 3000), Random::seeded());
    while campaign.goes_on() {
        let &(mut name, text) = random.pick(&PALETTES);
        if random.one_in(8) {
            name = random.pick(&PALETTES).0;
        }
        let mut bytes = (0..random.below(5))
            .fold(text.to_owned(), |text, _| random.damaged(&text))
            .into_bytes();
        if random.one_in(3) {
            bytes.insert(random.below(bytes.len() + 1), random.below(256) as u8);
        }
        campaign.run(&format!("{name}: {}", bytes.escape_ascii()), || {
            let files = Files::in_memory([]).with_content(name, &bytes);
            let path = files.resolve(name, None, Folder::Pipelines)?;
            let palette = Offline::default().scenes.assets.load_image(
                &files,
                &path,
                ColorSpace::Srgb,
                false,
            )?;
            let lines = bytes.split(|byte| matches!(byte, b'\n' | b'\r')).count() as u32;
            assert!((1..=lines).contains(&palette.size[0]) && palette.size[1] == 1);
            Ok(())
        });
    }
    campaign.finish();
}

#[test]
fn shaders() {
    let (mut campaign, mut random) = (Campaign::new("shaders", 150), Random::seeded());
    let (files, offline) = (Files::new("/in-memory", framewright::built_ins()), Offline::default());
    while campaign.goes_on() {
        let seed = include_str!("seeds/directives.wgsl").to_owned();
        let text = (0..=random.below(2)).fold(seed, |text, _| random.damaged(&text));
        campaign.run(&text, || {
            let files = files.with_content("case.wgsl", text.as_bytes());
            let file = files.resolve("case", None, Folder::Shaders)?;
            let request = ShaderRequest { file, defines: Default::default(), material: None };
            offline.shaders.compose(&files, &request).map(drop)
        });
        offline.shaders.sweep();
    }
    campaign.finish();
}
