//! The flags that commands share, and what they make of them.

use framewright::internal::{
    DeviceProfile, Diagnostic, Diagnostics, Files, Gpu, Input, Key, Renderer, Request, ScreenMode,
};

use crate::output;

/// No GPU has larger textures.
const LONGEST_SIDE: u32 = 32768;

#[derive(clap::Args)]
#[command(next_help_heading = "Shared options")]
pub struct Shared {
    /// The scene to draw: a scene, .gltf or .glb file [default: the pipeline's own]
    #[arg(long, value_name = "FILE")]
    pub scene: Option<String>,
    /// The display size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<[u32; 2]>,
    /// Set an option or a param; may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Replace the file of an entry in the pipeline's `[images]`; may be repeated
    #[arg(long, value_name = "NAME=FILE")]
    pub image: Vec<String>,
    /// The scene time of the first frame
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0)]
    #[arg(value_parser = parse_finite, allow_negative_numbers = true)]
    pub time: f64,
    /// The number of frames to run [default: 1; for bench and stability, 120]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub frames: Option<u32>,
    /// Frames per second of scene time
    #[arg(long, default_value_t = 60.0, value_parser = parse_rate)]
    pub fps: f64,
    /// Freeze the scene time while frames run, so that temporal effects converge
    #[arg(long)]
    pub hold: bool,
    /// The pointer position that shaders see, in display pixels [default: no pointer]
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    pointer: Option<[f32; 2]>,
    /// Hold down a key, or a button such as `mouse_left`; may be repeated
    #[arg(long, value_name = "KEY", value_parser = Key::parse, value_delimiter = ',')]
    press: Vec<Key>,
    /// Print results as JSON
    #[arg(long)]
    pub json: bool,
    /// Use the GPU whose name contains this [default: the fastest kind present]
    #[arg(long, value_name = "NAME")]
    pub adapter: Option<String>,
    /// The limits and features to enforce [default: device; for check, plan and pack, webgpu]
    #[arg(long, value_name = "WHOSE", value_enum)]
    limits: Option<Limits>,
    /// Whether full-screen passes run as fragment or compute shaders
    #[arg(long, value_name = "MODE", value_enum, default_value_t = ScreenPasses::Auto)]
    screen_passes: ScreenPasses,
    /// Give every render target its own texture, with no aliasing
    #[arg(long)]
    no_reuse: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ScreenPasses {
    /// Whichever is faster on this GPU
    Auto,
    /// Always as fragment shaders
    Fragment,
    /// As compute shaders wherever that gives the same pixels
    Compute,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Limits {
    /// WebGPU's defaults, and the features that the pipeline requires
    Webgpu,
    /// The GPU's own
    Device,
}

impl Shared {
    pub fn settings(&self) -> Result<Vec<(String, String)>, Diagnostic> {
        self.set.iter().map(|text| assignment("--set", "NAME=VALUE", text)).collect()
    }

    pub fn request(&self, pipeline: &str) -> Result<Request, Diagnostic> {
        let defaults = Request::new(pipeline);
        let images = self.image.iter().map(|text| assignment("--image", "NAME=FILE", text));
        let mut input = Input::default();
        input.pointer = self.pointer;
        self.press.iter().for_each(|&key| input.set_pressed(key, true));
        Ok(Request {
            input,
            limits: (self.limits == Some(Limits::Webgpu)).then(DeviceProfile::default),
            scene: self.scene.clone(),
            size: self.size.unwrap_or(defaults.size),
            settings: self.settings()?,
            images: images.collect::<Result<_, _>>()?,
            screen_mode: match self.screen_passes {
                ScreenPasses::Auto => None,
                ScreenPasses::Fragment => Some(ScreenMode::Fragment),
                ScreenPasses::Compute => Some(ScreenMode::Compute),
            },
            reuse_textures: !self.no_reuse,
            progress: Some(crate::progress::of_textures()),
            ..defaults
        })
    }

    /// For a command that needs no GPU, unless it is asked to keep to one's limits.
    pub fn offline_limits(&self) -> Result<Option<DeviceProfile>, Diagnostic> {
        let open = || Ok(Gpu::open(self.adapter.as_deref())?.profile(Some(ScreenMode::Fragment)));
        (self.limits == Some(Limits::Device)).then(open).transpose()
    }

    /// Builds `pipeline`, with `target` kept readable, and prints any warnings.
    pub fn open(
        &self,
        pipeline: &str,
        target: Option<&str>,
    ) -> Result<(Gpu, Renderer), Diagnostics> {
        let keep = target.into_iter().map(str::parse).collect::<Result<_, _>>()?;
        let request = Request { keep, ..self.request(pipeline)? };
        let gpu = Gpu::open(self.adapter.as_deref())?;
        let mut renderer = Renderer::new(&gpu, project_files(), request)?;
        renderer.switches.time_passes = false;
        output::report(renderer.warnings());
        Ok((gpu, renderer))
    }

    /// The scene time of each frame in turn, without end.
    pub fn times(&self) -> impl Iterator<Item = f64> {
        (0u64..).map(|frame| self.time + if self.hold { 0.0 } else { frame as f64 / self.fps })
    }

    pub fn frame_count(&self) -> usize {
        self.frames.unwrap_or(1) as usize
    }

    /// The times of the frames that `--frames` asks for.
    pub fn frame_times(&self) -> impl Iterator<Item = f64> {
        self.times().take(self.frame_count())
    }
}

/// A target, or a part of one.
#[derive(clap::Args)]
pub struct TargetFlags {
    /// The render target to read, or its version after a pass [default: the output]
    #[arg(long, value_name = "NAME[@PASS]")]
    target: Option<String>,
    /// The target's mip level [default: 0]
    #[arg(long, value_name = "N", requires = "target")]
    mip: Option<u32>,
    /// The target's array layer or cube face [default: 0]
    #[arg(long, value_name = "N", requires = "target")]
    layer: Option<u32>,
}

impl TargetFlags {
    pub fn version(&self) -> Option<String> {
        let parts = [("mip", self.mip), ("layer", self.layer)];
        let parts: String =
            parts.iter().filter_map(|(key, at)| Some(format!(",{key}={}", (*at)?))).collect();
        self.target.as_ref().map(|target| format!("{target}{parts}"))
    }
}

/// The working folder is the project.
pub fn project_files() -> Files {
    Files::new(".", framewright::built_ins())
}

/// Splits `NAME=VALUE`. A malformed one is bad input, as an unknown name is, not a wrong call.
pub fn assignment(flag: &str, form: &str, text: &str) -> Result<(String, String), Diagnostic> {
    match text.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
        Some((name, value)) if !name.is_empty() => Ok((name.to_owned(), value.to_owned())),
        _ => Err(Diagnostic::error(format!("cannot read `{flag} {text}`"))
            .hint(format!("write `{flag} {form}`"))),
    }
}

pub fn parse_pixel(text: &str) -> Result<[u32; 2], &'static str> {
    parse_pair(text, &[',']).ok_or("expected a pixel such as 640,360")
}

fn parse_pair(text: &str, separators: &[char]) -> Option<[u32; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    parse_pair(text, &['x', 'X'])
        .filter(|size| size.iter().all(|side| (1..=LONGEST_SIDE).contains(side)))
        .ok_or_else(|| format!("expected a size such as 1280x720, from 1 to {LONGEST_SIDE} a side"))
}

fn parse_point(text: &str) -> Result<[f32; 2], &'static str> {
    let number = |text: &str| parse_finite(text.trim()).ok().map(|number| number as f32);
    let point = text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
    point.ok_or("expected a place such as 640,360")
}

fn parse_finite(text: &str) -> Result<f64, &'static str> {
    // Shaders take 32-bit numbers.
    let fits = |number: &f64| (*number as f32).is_finite();
    text.parse().ok().filter(fits).ok_or("expected a finite number")
}

/// FLIP never exceeds 1, so a higher limit would pass everything.
pub fn parse_most_flip(text: &str) -> Result<f64, &'static str> {
    parse_finite(text).ok().filter(|most| *most <= 1.0).ok_or("expected a number from 0 to 1")
}

/// No score is below 0, so a lower limit would pass everything.
pub fn parse_least_score(text: &str) -> Result<f64, &'static str> {
    parse_finite(text).ok().filter(|least| *least >= 0.0).ok_or("expected a number from 0 to 1")
}

pub fn parse_rate(text: &str) -> Result<f64, &'static str> {
    parse_finite(text).ok().filter(|rate| *rate >= 0.001).ok_or("expected at least 0.001")
}
