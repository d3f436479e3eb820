//! Figures and the plan's terms, in words.

use framewright_engine::plan::{Command, Pass, State, Storage, TextureShape};

use crate::workbench::comparison::Cost;

pub fn bytes(bytes: u64) -> String {
    match bytes {
        ..100_000 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}

/// About three digits, without the unit.
pub fn milliseconds(time: f64) -> String {
    let decimals = [100.0, 10.0, 0.1].into_iter().filter(|least| time < *least).count();
    format!("{time:.decimals$}")
}

pub fn cost(Cost { gpu_ms, bytes: memory }: Cost) -> String {
    let time = gpu_ms.map(|time| format!("{} ms  ·  ", milliseconds(time)));
    time.unwrap_or_default() + &bytes(memory)
}

/// A texel's channel, with as many digits as tell it from every other.
pub fn exactly(number: f64) -> String {
    match number.fract() == 0.0 && number.abs() <= f64::from(u32::MAX) {
        true => number.to_string(),
        false => format!("{:?}", number as f32),
    }
}

/// Four digits or so.
pub fn roughly(number: f64) -> String {
    match number.abs() {
        0.0 => "0".to_owned(),
        1e-3..1e6 => {
            let unit = 10f64.powi((3 - number.abs().log10().floor() as i32).max(0));
            ((number * unit).round() / unit).to_string()
        }
        _ => format!("{number:.2e}"),
    }
}

pub fn count(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

pub fn shape(shape: &TextureShape) -> String {
    let mut text = format!("{} {}×{}", shape.format, shape.size[0], shape.size[1]);
    text.extend(shape.depth.map(|depth| format!("×{depth}")));
    let counts = [(shape.layers, "layers"), (shape.mips, "mips"), (shape.samples, "samples")];
    text.extend(
        counts
            .iter()
            .filter(|(count, _)| *count > 1)
            .map(|(count, what)| format!(", {count} {what}")),
    );
    text
}

pub fn storage(storage: &Storage) -> String {
    if let Storage::Texture(texture) = storage { shape(texture) } else { "buffer".to_owned() }
}

pub fn kind(pass: &Pass) -> &'static str {
    match pass.command {
        Command::Screen { .. } => "screen pass",
        Command::ScreenCompute => "screen pass, run as compute",
        Command::Dispatch(_) | Command::DispatchIndirect { .. } => "compute pass",
        Command::External { .. } => "external pass",
        _ => "draw pass",
    }
}

/// `ColorTarget` as `color target`.
pub fn state(state: State) -> String {
    let name = format!("{state:?}");
    name.chars().fold(String::new(), |mut words, letter| {
        words.extend((letter.is_uppercase() && !words.is_empty()).then_some(' '));
        words + &letter.to_lowercase().to_string()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reading_loses_nothing() {
        let numbers =
            [4_294_967_295.0, f64::from(0.1f32), f64::from(1e-30f32), f64::NAN, f64::NEG_INFINITY];
        assert_eq!(numbers.map(exactly), ["4294967295", "0.1", "1e-30", "NaN", "-inf"]);
    }

    #[test]
    fn figures_are_short() {
        assert_eq!(
            [123.4, 12.34, 1.234, 0.0123].map(milliseconds),
            ["123", "12.3", "1.23", "0.012"]
        );
        assert_eq!(
            [0.0, 0.123_456, 65504.0, 1e-9].map(roughly),
            ["0", "0.1235", "65504", "1.00e-9"]
        );
    }
}
