//! The texture formats that targets may have.

use std::fmt;

/// The type of number in a texel, a struct member or a shader output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Float,
    Sint,
    Uint,
}

impl fmt::Display for Scalar {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Float => "f32",
            Self::Sint => "i32",
            Self::Uint => "u32",
        })
    }
}

/// Facts about a format under WebGPU's default features.
#[derive(Clone, Copy, Debug)]
pub struct FormatInfo {
    pub name: &'static str,
    pub scalar: Scalar,
    pub channels: u32,
    pub bytes: u32,
    /// What it counts against the limit on attachment bytes; 0 for depth.
    pub attachment_bytes: u32,
    pub storage: bool,
}

macro_rules! formats {
    ($($variant:ident $name:literal $scalar:ident $channels:literal $bytes:literal $cost:literal $storage:literal;)*) => {
        /// Named as in WebGPU and wgpu.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Format { $($variant),* }

        impl Format {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn info(self) -> FormatInfo {
                match self {
                    $(Self::$variant => FormatInfo {
                        name: $name,
                        scalar: Scalar::$scalar,
                        channels: $channels,
                        bytes: $bytes,
                        attachment_bytes: $cost,
                        storage: $storage,
                    }),*
                }
            }
        }
    };
}

formats! {
    R8Unorm "r8unorm" Float 1 1 1 false;
    R8Uint "r8uint" Uint 1 1 1 false;
    R8Sint "r8sint" Sint 1 1 1 false;
    Rg8Unorm "rg8unorm" Float 2 2 2 false;
    Rg8Uint "rg8uint" Uint 2 2 2 false;
    Rg8Sint "rg8sint" Sint 2 2 2 false;
    Rgba8Unorm "rgba8unorm" Float 4 4 8 true;
    Rgba8UnormSrgb "rgba8unorm-srgb" Float 4 4 8 false;
    Rgba8Uint "rgba8uint" Uint 4 4 4 true;
    Rgba8Sint "rgba8sint" Sint 4 4 4 true;
    Bgra8Unorm "bgra8unorm" Float 4 4 8 false;
    Bgra8UnormSrgb "bgra8unorm-srgb" Float 4 4 8 false;
    R16Float "r16float" Float 1 2 2 false;
    R16Uint "r16uint" Uint 1 2 2 false;
    R16Sint "r16sint" Sint 1 2 2 false;
    Rg16Float "rg16float" Float 2 4 4 false;
    Rg16Uint "rg16uint" Uint 2 4 4 false;
    Rg16Sint "rg16sint" Sint 2 4 4 false;
    Rgba16Float "rgba16float" Float 4 8 8 true;
    Rgba16Uint "rgba16uint" Uint 4 8 8 true;
    Rgba16Sint "rgba16sint" Sint 4 8 8 true;
    R32Float "r32float" Float 1 4 4 true;
    R32Uint "r32uint" Uint 1 4 4 true;
    R32Sint "r32sint" Sint 1 4 4 true;
    Rg32Float "rg32float" Float 2 8 8 true;
    Rg32Uint "rg32uint" Uint 2 8 8 true;
    Rg32Sint "rg32sint" Sint 2 8 8 true;
    Rgba32Float "rgba32float" Float 4 16 16 true;
    Rgba32Uint "rgba32uint" Uint 4 16 16 true;
    Rgba32Sint "rgba32sint" Sint 4 16 16 true;
    Rgb10a2Unorm "rgb10a2unorm" Float 4 4 8 false;
    Rgb10a2Uint "rgb10a2uint" Uint 4 4 8 false;
    Rg11b10Ufloat "rg11b10ufloat" Float 3 4 8 false;
    Depth16Unorm "depth16unorm" Float 1 2 0 false;
    Depth24Plus "depth24plus" Float 1 4 0 false;
    Depth24PlusStencil8 "depth24plus-stencil8" Float 1 4 0 false;
    Depth32Float "depth32float" Float 1 4 0 false;
}

impl Format {
    /// Reads a WebGPU name in any letter case, or a short one such as `RGBA16F` or `RGBA8`.
    pub fn from_name(written: &str) -> Option<Self> {
        let plain = |name: &str| name.to_lowercase().replace(['-', '_'], "");
        let written = plain(written);
        let stem = |suffix: &str, full: &str| {
            written.strip_suffix(suffix).map(|stem| format!("{stem}{full}"))
        };
        let spellings = match written.as_str() {
            "srgb8" | "srgba8" | "srgb8alpha8" => vec![Some("rgba8unormsrgb".to_owned())],
            "r11g11b10f" | "r11fg11fb10f" | "rg11b10f" => vec![Some("rg11b10ufloat".to_owned())],
            "d16" => vec![Some("depth16unorm".to_owned())],
            "d24" | "depth24" => vec![Some("depth24plus".to_owned())],
            "d24s8" | "depth24stencil8" => vec![Some("depth24plusstencil8".to_owned())],
            "d32" | "d32f" | "depth32" => vec![Some("depth32float".to_owned())],
            _ => vec![
                stem("", ""),
                stem("", "unorm"),
                stem("f", "float"),
                stem("ui", "uint"),
                stem("i", "sint"),
                stem("srgb", "unormsrgb"),
            ],
        };
        Self::ALL
            .iter()
            .copied()
            .find(|format| spellings.contains(&Some(plain(format.info().name))))
    }

    pub fn is_depth(self) -> bool {
        self.info().attachment_bytes == 0
    }

    pub fn has_stencil(self) -> bool {
        self == Self::Depth24PlusStencil8
    }

    /// Whether it holds 32-bit floats, which neither filter nor blend by default.
    pub fn is_float32(self) -> bool {
        matches!(self, Self::R32Float | Self::Rg32Float | Self::Rgba32Float)
    }

    /// The format through which a compute shader can write it: itself, or its twin without sRGB.
    pub fn storage_twin(self) -> Option<Self> {
        match self {
            Self::Rgba8UnormSrgb => Some(Self::Rgba8Unorm),
            _ => self.info().storage.then_some(self),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.info().name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats_answer_to_their_usual_names() {
        for format in Format::ALL {
            assert_eq!(Format::from_name(&format.to_string().to_uppercase()), Some(*format));
        }
        assert_eq!(Format::from_name("RGBA16F"), Some(Format::Rgba16Float));
        assert_eq!(Format::from_name("RGBA8"), Some(Format::Rgba8Unorm));
        assert_eq!(Format::from_name("R32UI"), Some(Format::R32Uint));
        assert_eq!(Format::from_name("rgba8_srgb"), Some(Format::Rgba8UnormSrgb));
        assert_eq!(Format::from_name("rgb16f"), None);
    }
}
