use framewright_model::Format;

use super::*;

const COLORS: [Rgba; 2] = [[0x1a, 0x1c, 0x2c, 255], [0xef, 0x7d, 0x57, 255]];
const EXAMPLES: [(&str, &str); 4] = [
    (
        "a.gpl",
        "GIMP Palette\nName: Two\nColumns: 1\n#Colors: 2\n 26  28\t44 dark: blue\n239 125 87\n",
    ),
    ("a.hex", "# two colours\n1a1c2c\n\n#EF7D57 ; orange\n"),
    ("a.PAL", "JASC-PAL\n0100\n2\n26 28 44\n239 125 87 255"),
    ("a.txt", ";paint.net Palette File\n;Colors: 2\nFF1a1c2c\nffef7d57\n"),
];

#[test]
fn every_kind_is_one_row_of_its_colours_however_it_was_saved() {
    for (name, text) in EXAMPLES {
        for text in [text.to_owned(), from_windows(text), text.replace('\n', "\r")] {
            let palette = image(name, text).unwrap();
            assert_eq!((palette.size, palette.format), ([2, 1], Format::Rgba8UnormSrgb));
            assert_eq!(palette.mips, [COLORS.concat()], "{name}");
        }
    }
}

#[test]
fn alpha_stands_where_each_kind_puts_it() {
    let kinds = [
        ("a.hex", "01020304"),
        ("a.txt", "04010203"),
        ("a.gpl", "GIMP Palette\nChannels: RGBA\n1 2 3 4 name"),
        ("a.pal", "JASC-PAL\n0100\n1\n1 2 3 4"),
    ];
    for (name, text) in kinds {
        assert_eq!(texels(&image(name, text).unwrap()), [[1, 2, 3, 4]], "{name}");
    }
    assert_eq!(texels(&image("a.gpl", "GIMP Palette\n1 2 3 4").unwrap()), [[1, 2, 3, 255]]);
}

#[test]
fn a_heading_outweighs_the_extension_and_comments_may_be_latin_1() {
    assert_eq!(texels(&image("a.txt", b"GIMP Palette\n# caf\xe9\n255 0 0").unwrap()), [RED]);
}

#[test]
fn slips_are_refused_at_their_place() {
    assert_says(image("a.hex", "1a1c2c\n#ef7dzz"), &["a.hex:2:1", "RRGGBB"]);
    assert_says(image("a.hex", "+1c2c3"), &["a.hex:1:1"]);
    assert_says(image("a.gpl", "GIMP Palette\r\n1 256 3"), &["a.gpl:2:3", "0 to 255"]);
    assert_says(image("a.gpl", "GIMP Palette\n1 2"), &["a.gpl:2:1", "3 numbers"]);
    assert_says(image("a.pal", "JASC-PAL\n0100\n2\n1 2 3"), &["a.pal:3:1", "but 1 follow"]);
    assert_says(image("a.pal", b"RIFF\x10\x04\0\0PAL data"), &["a.pal:1:1", "binary palettes"]);
    assert_says(image("a.txt", ""), &["has 0 colours"]);
}

#[test]
fn a_cut_is_refused_where_the_file_gives_it_away() {
    assert_says(
        image("a.gpl", "GIMP Palette\n#Colors: 3\n1 2 3\n4 5 6"),
        &["a.gpl:2:1", "but 2 follow"],
    );
    assert_says(image("a.txt", ";Colors: 2\nFF1a1c2c"), &["a.txt:1:1", "cut short"]);
    assert_eq!(image("a.txt", ";Colors: 2\nFF1a1c2c\n").unwrap().size, [1, 1]);
    for (name, cut) in [
        ("a.txt", "FF1a1c2c\nFFef7d"),
        ("a.hex", "1a1c2c80\nef7d57"),
        ("a.gpl", "GIMP Palette\n26 28 44 night\n239 125 8"),
        ("a.pal", "JASC-PAL\n0100\n2\n26 28 44 255\n239 125 8"),
    ] {
        assert_says(image(name, cut), &["cut short"]);
        assert_eq!(image(name, format!("{cut}\n")).unwrap().size, [2, 1]);
    }
    assert_eq!(image("a.hex", "1a1c2c\nef7d57").unwrap().size, [2, 1]);
}

#[test]
fn size_is_limited() {
    assert_eq!(image("a.hex", "000000\n".repeat(4096)).unwrap().size, [4096, 1]);
    assert_says(image("a.hex", "000000\n".repeat(4097)), &["1 to 4096"]);
    assert_says(image("a.hex", " ".repeat(2 << 20)), &["larger than 1 MiB"]);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_colours_come_back_as_written(colors in prop::collection::vec(any::<Rgba>(), 1..20)) {
        let lines = |line: fn(&Rgba) -> String| colors.iter().map(line).collect::<String>();
        let decimal = lines(|[r, g, b, a]| format!("{r} {g} {b} {a}\n"));
        let files = [
            ("a.hex", lines(|[r, g, b, a]| format!("#{r:02x}{g:02x}{b:02x}{a:02x}\n"))),
            ("a.txt", lines(|[r, g, b, a]| format!("{a:02X}{r:02X}{g:02X}{b:02X}\n"))),
            ("a.gpl", format!("GIMP Palette\nChannels: RGBA\n{decimal}")),
            ("a.pal", format!("JASC-PAL\n0100\n{}\n{decimal}", colors.len())),
        ];
        for (name, text) in files {
            prop_assert_eq!(&image(name, text).unwrap().mips[0], &colors.concat());
        }
    }

    #[test]
    fn damage_gives_a_palette_or_a_located_error(
        (name, bytes) in prop::sample::select(&EXAMPLES[..])
            .prop_flat_map(|(name, text)| (Just(name), damaged(text)))
    ) {
        match image(name, bytes) {
            Ok(palette) => prop_assert_eq!(palette.size[1], 1),
            Err(error) => prop_assert!(error.render(false).contains(&format!("{name}:")), "no place"),
        }
    }
}
