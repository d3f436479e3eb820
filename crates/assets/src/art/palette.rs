//! Palette files: GIMP's, JASC's, Paint.NET's and plain lists of hex colours.

use std::path::Path;

use framewright_source::{Diagnostic, Files};
use image::RgbaImage;

use super::{
    FileKind,
    text::{CUT_SHORT, Text},
};

const MOST_COLORS: usize = 4096;
const MOST_MEBIBYTES: usize = 1;

type Rgba = [u8; 4];

/// One row of the palette's colours, in the file's order.
pub(crate) fn read(files: &Files, path: &Path) -> Result<RgbaImage, Diagnostic> {
    let text = Text::read(files, path, MOST_MEBIBYTES)?;
    let mut lines = text.lines().filter(|line| !is_comment(line)).peekable();
    // Palettes get renamed, so a heading counts for more than the extension.
    let mut has_heading = |name| lines.next_if(|line| line.eq_ignore_ascii_case(name)).is_some();
    let colors = if has_heading("GIMP Palette") {
        gimp(&text, lines)?
    } else if has_heading("JASC-PAL") {
        jasc(&text, lines)?
    } else {
        match FileKind::of(path) {
            FileKind::HeadedPalette => return Err(no_heading(&text)),
            kind => hex_list(&text, lines, kind == FileKind::PaintNetPalette)?,
        }
    };
    if !(1..=MOST_COLORS).contains(&colors.len()) {
        let count = colors.len();
        let message = format!("this palette has {count} colours, and must have 1 to {MOST_COLORS}");
        return Err(text.error_at_end(message));
    }
    check_stated_count(&text, colors.len())?;
    check_last_line(&text)?;
    Ok(RgbaImage::from_fn(colors.len() as u32, 1, |x, _| colors[x as usize].into()))
}

/// Lospec and others state the number of colours in a comment. People take lines out and leave
/// that as it is, so it counts only if the last line is unfinished too.
fn check_stated_count(text: &Text, found: usize) -> Result<(), Diagnostic> {
    let stated = text.lines().find_map(|line| {
        let count = line.strip_prefix(['#', ';'])?.trim_start().strip_prefix("Colors:")?;
        Some((line, count.trim().parse::<usize>().ok()?))
    });
    match stated {
        Some((line, count)) if found < count && !text.all().ends_with('\n') => Err(text
            .error(line, format!("{CUT_SHORT}: this says {count} colours, but {found} follow"))
            .hint("if you took colours out, correct this line or delete it")),
        _ => Ok(()),
    }
}

/// A cut in the last line may leave a sound colour, but one that lacks what all the others have.
fn check_last_line(text: &Text) -> Result<(), Diagnostic> {
    let is_full = |line: &str| {
        let word = first_word(line.strip_prefix('#').unwrap_or(line));
        match (word.len(), line.split_whitespace().count()) {
            _ if is_comment(line) || !word.bytes().all(|digit| digit.is_ascii_hexdigit()) => None,
            (8, _) | (..=3, 4..) => Some(true),
            (6, _) | (..=3, 3) => Some(false),
            _ => None,
        }
    };
    let colors: Vec<_> = text.lines().filter_map(|line| Some((line, is_full(line)?))).collect();
    match &colors[..] {
        [earlier @ .., (last, false)]
            if text.ends_with(last)
                && !earlier.is_empty()
                && earlier.iter().all(|&(_, full)| full) =>
        {
            Err(text
                .error(last, format!("{CUT_SHORT}: its last line stops sooner than all the others"))
                .hint("if it is whole, end it with a line break"))
        }
        _ => Ok(()),
    }
}

fn no_heading(text: &Text) -> Diagnostic {
    text.error_at(0, "this palette does not start with `GIMP Palette` or `JASC-PAL`")
        .hint("binary palettes are not read: export it as .gpl, .hex or JASC .pal")
}

/// `#` starts a comment, unless what follows looks meant as a colour.
fn is_comment(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('#') else { return line.starts_with([';', '/']) };
    let word = first_word(rest).as_bytes();
    let is_hex = matches!(word.len(), 6 | 8) && word.iter().all(u8::is_ascii_hexdigit);
    let is_mistyped = word.len() >= 5
        && word.iter().all(u8::is_ascii_alphanumeric)
        && word.iter().any(u8::is_ascii_digit);
    !(is_hex || is_mistyped)
}

fn first_word(line: &str) -> &str {
    line.split([' ', '\t', ';', ',', '/']).next().unwrap_or(line)
}

fn gimp<'a>(text: &Text, lines: impl Iterator<Item = &'a str>) -> Result<Vec<Rgba>, Diagnostic> {
    let (mut colors, mut channels) = (Vec::new(), 3);
    for line in lines.filter(|line| !line.starts_with('#')) {
        match line.split_once(':').filter(|_| line.starts_with(char::is_alphabetic)) {
            // Aseprite writes this for a palette with alpha.
            Some(("Channels", value)) if value.trim() == "RGBA" => channels = 4,
            Some(_) => {}
            None => colors.push(decimal(text, line, channels)?),
        }
    }
    Ok(colors)
}

fn jasc<'a>(text: &Text, lines: impl Iterator<Item = &'a str>) -> Result<Vec<Rgba>, Diagnostic> {
    let mut lines = lines.filter(|line| !line.starts_with('#')).skip(1);
    let stated = lines.next().ok_or_else(|| {
        text.error_at_end("expected a version and the number of colours after `JASC-PAL`")
    })?;
    let count: usize =
        stated.parse().map_err(|_| text.error(stated, "expected the number of colours"))?;
    let color = |line: &str| decimal(text, line, 4).or_else(|_| decimal(text, line, 3));
    let colors = lines.map(color).collect::<Result<Vec<_>, _>>()?;
    if colors.len() != count {
        let message = format!("this says {count} colours, but {} follow", colors.len());
        return Err(text.error(stated, message));
    }
    Ok(colors)
}

/// A line that starts with `channels` numbers. The rest is the colour's name.
fn decimal(text: &Text, line: &str, channels: usize) -> Result<Rgba, Diagnostic> {
    let mut color = [u8::MAX; 4];
    let mut words = line.split_whitespace();
    for channel in &mut color[..channels] {
        let too_few = || text.error(line, format!("expected a colour: {channels} numbers"));
        let word = words.next().ok_or_else(too_few)?;
        *channel =
            word.parse().map_err(|_| text.error(word, "expected a whole number from 0 to 255"))?;
    }
    Ok(color)
}

fn hex_list<'a>(
    text: &Text,
    lines: impl Iterator<Item = &'a str>,
    alpha_first: bool,
) -> Result<Vec<Rgba>, Diagnostic> {
    let color = |line: &str| {
        let digits = first_word(line.strip_prefix('#').unwrap_or(line));
        let is_hex = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let packed = match (u32::from_str_radix(digits, 16).ok().filter(|_| is_hex), digits.len()) {
            (Some(rgb), 6) => rgb << 8 | 0xff,
            (Some(argb), 8) if alpha_first => argb.rotate_left(8),
            (Some(rgba), 8) => rgba,
            _ => {
                let long = if alpha_first { "AARRGGBB" } else { "RRGGBBAA" };
                return Err(text.error(line, format!("expected a colour: RRGGBB or {long}")));
            }
        };
        Ok(packed.to_be_bytes())
    };
    lines.map(color).collect()
}
