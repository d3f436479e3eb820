//! Colour look-up tables in the `.cube` format, with DaVinci Resolve's additions.

use std::{ops::RangeInclusive, path::Path};

use framewright_source::{Diagnostic, Files};
use glam::{UVec3, Vec3};
use image::Rgba32FImage;

use super::text::{CUT_SHORT, Text};

const MOST_MEBIBYTES: usize = 128;
const CURVE_SIZES: RangeInclusive<usize> = 2..=65536;
const LATTICE_SIZES: RangeInclusive<usize> = 2..=129;
/// The largest size in common use whose strip fits WebGPU's default limit on width.
const BAKED_SIZE: usize = 65;

/// People write fewer, and do not keep to one number of them.
const DECIMALS_OF_A_PROGRAM: usize = 3;

const KEYWORDS: [&str; 9] = [
    "TITLE",
    "LUT_1D_SIZE",
    "LUT_3D_SIZE",
    "DOMAIN_MIN",
    "DOMAIN_MAX",
    "LUT_1D_INPUT_RANGE",
    "LUT_3D_INPUT_RANGE",
    "LUT_IN_VIDEO_RANGE",
    "LUT_OUT_VIDEO_RANGE",
];

/// The inputs that a table's first and last entries stand for.
type Domain = [Vec3; 2];
const UNIT: Domain = [Vec3::ZERO, Vec3::ONE];

struct Table {
    /// Entries along an axis; zero where the file has no such table.
    size: usize,
    domain: Domain,
    values: Vec<Vec3>,
}

/// Three curves, and then a lattice in which red changes fastest.
struct Cube {
    curves: Table,
    lattice: Table,
}

/// The table over inputs from 0 to 1, N * N wide and N tall: x is blue * N + red, and y is green.
pub(crate) fn read(files: &Files, path: &Path) -> Result<Rgba32FImage, Diagnostic> {
    let cube = parse(&Text::read(files, path, MOST_MEBIBYTES)?)?;
    let size = cube.exact_size().unwrap_or(BAKED_SIZE).min(BAKED_SIZE) as u32;
    let is_as_written = cube.curves.size == 0 && cube.exact_size() == Some(size as usize);
    Ok(Rgba32FImage::from_fn(size * size, size, |x, y| {
        let at = UVec3::new(x % size, y, x / size);
        let color = match is_as_written {
            true => cube.lattice.node(at),
            false => cube.apply(at.as_vec3() / (size - 1) as f32),
        };
        color.extend(1.0).to_array().into()
    }))
}

impl Cube {
    /// The size of a lattice over 0 to 1 that holds the file's entries themselves, if one does.
    fn exact_size(&self) -> Option<usize> {
        let only = match (self.curves.size, self.lattice.size) {
            (0, _) => &self.lattice,
            (_, 0) => &self.curves,
            _ => return None,
        };
        (only.domain == UNIT).then_some(only.size)
    }

    fn apply(&self, mut color: Vec3) -> Vec3 {
        if self.curves.size > 0 {
            let (below, share) = self.curves.locate(color);
            color = Vec3::from([0, 1, 2].map(|channel| {
                let pair = &self.curves.values[below[channel] as usize..];
                pair[0].lerp(pair[1], share[channel])[channel]
            }));
        }
        if self.lattice.size > 0 {
            let (below, share) = self.lattice.locate(color);
            let node = |x, y, z| self.lattice.node(below + UVec3::new(x, y, z));
            let row = |y, z| node(0, y, z).lerp(node(1, y, z), share.x);
            let slice = |z| row(0, z).lerp(row(1, z), share.y);
            color = slice(0).lerp(slice(1), share.z);
        }
        color
    }
}

impl Table {
    /// The entry at or below an input on each axis, and the share of the way to the next.
    fn locate(&self, input: Vec3) -> (UVec3, Vec3) {
        let ([low, high], last) = (self.domain, (self.size - 1) as f32);
        let at = ((input - low) / (high - low)).clamp(Vec3::ZERO, Vec3::ONE) * last;
        let below = at.as_uvec3().min(UVec3::splat(self.size as u32 - 2));
        (below, at - below.as_vec3())
    }

    fn node(&self, at: UVec3) -> Vec3 {
        self.values[at.x as usize + self.size * (at.y as usize + self.size * at.z as usize)]
    }
}

fn parse(text: &Text) -> Result<Cube, Diagnostic> {
    let absent = || Table { size: 0, domain: UNIT, values: Vec::new() };
    let mut cube = Cube { curves: absent(), lattice: absent() };
    let (mut rows, mut domain_line) = (Vec::new(), text.all());
    for line in text.lines() {
        let line = line.split('#').next().unwrap_or(line).trim_end();
        let (word, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
        if line.is_empty() {
            continue;
        }
        if !word.starts_with(char::is_alphabetic) || word.parse::<f32>().is_ok() {
            rows.push(Vec3::from(numbers(text, line)?));
            continue;
        }
        let keyword = word.to_ascii_uppercase();
        let range = || numbers(text, rest).map(|ends: [f32; 2]| ends.map(Vec3::splat));
        match keyword.as_str() {
            "LUT_1D_SIZE" => cube.curves.size = size(text, rest, CURVE_SIZES)?,
            "LUT_3D_SIZE" => cube.lattice.size = size(text, rest, LATTICE_SIZES)?,
            "LUT_1D_INPUT_RANGE" => (cube.curves.domain, domain_line) = (range()?, line),
            "LUT_3D_INPUT_RANGE" => (cube.lattice.domain, domain_line) = (range()?, line),
            "DOMAIN_MIN" | "DOMAIN_MAX" => {
                let (end, value) = (usize::from(keyword == "DOMAIN_MAX"), numbers(text, rest)?);
                cube.curves.domain[end] = value.into();
                cube.lattice.domain[end] = value.into();
                domain_line = line;
            }
            known if KEYWORDS.contains(&known) => {}
            _ => return Err(text.error(word, "unknown keyword").suggest(word, KEYWORDS)),
        }
    }
    if [cube.curves.domain, cube.lattice.domain].iter().any(|[low, high]| low.cmpge(*high).any()) {
        return Err(text.error(domain_line, "the domain's maximum must be above its minimum"));
    }
    match cube.curves.size + cube.lattice.size.pow(3) {
        0 => Err(text.error_at(0, "this LUT has no `LUT_3D_SIZE` or `LUT_1D_SIZE`")),
        wanted if wanted != rows.len() => Err(text.error_at_end(format!(
            "this LUT's size calls for {wanted} rows, but it has {}",
            rows.len()
        ))),
        _ => {
            check_last_number(text)?;
            cube.lattice.values = rows.split_off(cube.curves.size);
            cube.curves.values = rows;
            Ok(cube)
        }
    }
}

/// A cut in the last number leaves a number, but one with fewer decimals than all the others.
fn check_last_number(text: &Text) -> Result<(), Diagnostic> {
    let is_row =
        |line: &&str| !line.starts_with(|first: char| first == '#' || first.is_alphabetic());
    let Some(last) = text.all().rsplit(char::is_whitespace).next() else { return Ok(()) };
    if last.is_empty() || !text.all().rsplit(['\n', '\r']).next().is_some_and(|it| is_row(&it)) {
        return Ok(());
    }
    let decimals = |number: &str| number.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let numbers = text.lines().filter(is_row).flat_map(str::split_whitespace);
    let mut earlier = numbers.filter(|number| !text.ends_with(number)).map(decimals);
    let usual = earlier.next().unwrap_or(0);
    if usual >= DECIMALS_OF_A_PROGRAM && decimals(last) < usual && earlier.all(|it| it == usual) {
        let message = format!("{CUT_SHORT}: every other number has {usual} decimals");
        return Err(text.error(last, message).hint("if it is whole, end it with a line break"));
    }
    Ok(())
}

fn size(text: &Text, rest: &str, allowed: RangeInclusive<usize>) -> Result<usize, Diagnostic> {
    let (least, most) = (allowed.start(), allowed.end());
    let size = rest.trim().parse().ok().filter(|size| allowed.contains(size));
    size.ok_or_else(|| text.error(rest.trim(), format!("expected a size from {least} to {most}")))
}

fn numbers<const COUNT: usize>(text: &Text, line: &str) -> Result<[f32; COUNT], Diagnostic> {
    let miscounted = || text.error(line.trim(), format!("expected {COUNT} numbers"));
    let mut words = line.split_whitespace();
    let mut numbers = [0.0; COUNT];
    for number in &mut numbers {
        let word = words.next().ok_or_else(miscounted)?;
        let finite = word.parse().ok().filter(|number: &f32| number.is_finite());
        *number = finite.ok_or_else(|| text.error(word, "expected a finite number"))?;
    }
    words.next().map_or(Ok(numbers), |_| Err(miscounted()))
}
