//! Running a pipeline in this process, over the checkout's files and others held in memory.

use std::{
    io::Cursor,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use framewright_engine::{Camera, Files, Gpu, Renderer, Request, ScreenMode};
use image::{ImageFormat, RgbImage, Rgba, Rgba32FImage, RgbaImage, buffer::ConvertBuffer};

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::open(None).expect("an adapter"));

/// Files in memory lie in this folder of the checkout, so they name one another plainly.
const IN_MEMORY: &str = "lab";

pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().to_owned()
}

/// What to render. Clone it to vary one thing.
#[derive(Clone)]
pub struct Setup {
    pub files: Files,
    pub request: Request,
}

impl Setup {
    /// A built-in's name, or a path in the checkout. The display is 64x64.
    pub fn new(pipeline: &str) -> Self {
        let mut request = Request::new(&locate(pipeline));
        (request.size, request.screen_mode) = ([64, 64], Some(ScreenMode::Fragment));
        Self { files: Files::new(checkout(), Arc::default()), request }
    }

    /// A pipeline with this text, which may extend a built-in.
    pub fn of_text(pipeline: &str) -> Self {
        Self::new(&format!("{IN_MEMORY}/pipeline.toml")).file("pipeline.toml", pipeline)
    }

    pub fn size(mut self, width: u32, height: u32) -> Self {
        self.request.size = [width, height];
        self
    }

    /// Options and params, as in `"bloom=false exposure=2"`.
    pub fn set(mut self, settings: &str) -> Self {
        for (name, value) in settings.split_whitespace().map(|it| it.split_once('=').unwrap()) {
            self.request.settings.retain(|(earlier, _)| earlier != name);
            self.request.settings.push((name.to_owned(), value.to_owned()));
        }
        self
    }

    /// The versions that [`Lab::target`] can read, as in `"hdr hdr@lighting"`.
    pub fn keep(mut self, versions: &str) -> Self {
        self.request.keep.extend(versions.split_whitespace().map(|it| it.parse().unwrap()));
        self
    }

    /// A scene with this text.
    pub fn scene(self, text: &str) -> Self {
        self.file("scene.toml", text).scene_file(&format!("{IN_MEMORY}/scene.toml"))
    }

    /// A built-in's name, or a path in the checkout.
    pub fn scene_file(mut self, name: &str) -> Self {
        self.request.scene = Some(locate(name));
        self
    }

    /// A file beside the pipeline and the scene that were given as text.
    pub fn file(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = Path::new(IN_MEMORY).join(name);
        Self { files: self.files.with_content(path, content.as_ref()), ..self }
    }

    /// Such a file, which is a PNG.
    pub fn png(self, name: &str, size: [u32; 2], texel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let mut bytes = Cursor::new(Vec::new());
        let picture = RgbaImage::from_fn(size[0], size[1], |x, y| Rgba(texel(x, y)));
        picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
        self.file(name, bytes.into_inner())
    }

    /// Replaces one of the pipeline's images with such a file.
    pub fn image(mut self, name: &str, file: &str) -> Self {
        self.request.images.push((name.to_owned(), locate(&format!("{IN_MEMORY}/{file}"))));
        self
    }

    /// Compiles it, and renders the frame at time zero.
    #[track_caller]
    pub fn start(&self) -> Lab {
        let mut lab = match Renderer::new(&GPU, self.files.clone(), self.request.clone()) {
            Ok(renderer) => Lab { renderer, time: 0.0 },
            Err(errors) => panic!("{errors}"),
        };
        lab.frame(0.0);
        lab
    }

    /// The errors for which it does not compile.
    #[track_caller]
    pub fn refusal(&self) -> String {
        let started = Renderer::new(&GPU, self.files.clone(), self.request.clone());
        started.err().expect("it is refused").to_string()
    }
}

fn locate(name: &str) -> String {
    if name.contains('/') { checkout().join(name).display().to_string() } else { name.to_owned() }
}

/// A running pipeline. Each change renders a frame.
pub struct Lab {
    pub renderer: Renderer,
    time: f64,
}

impl Lab {
    pub fn object(&self, name: &str) -> framewright_engine::world::ObjectId {
        let scenery = self.renderer.scenery();
        scenery.player.find_object(&scenery.world, None, name).unwrap()
    }

    #[track_caller]
    pub fn frame(&mut self, time: f64) -> &mut Self {
        self.time = time;
        self.renderer.frame(time).unwrap_or_else(|errors| panic!("{errors}"));
        self
    }

    #[track_caller]
    pub fn param(&mut self, name: &str, value: &[f32]) -> &mut Self {
        self.renderer.set_param(name, value).unwrap_or_else(|errors| panic!("{errors}"));
        self.frame(self.time)
    }

    pub fn camera(&mut self, change: impl FnOnce(&mut Camera)) -> &mut Self {
        let mut camera = self.renderer.camera();
        change(&mut camera);
        self.renderer.set_camera(Some(camera));
        self.frame(self.time)
    }

    /// The linear values of a version that the setup keeps.
    #[track_caller]
    pub fn target(&mut self, version: &str) -> Rgba32FImage {
        self.read(Some(version))
    }

    /// The linear values of the output, at its own size.
    pub fn output(&mut self) -> Rgba32FImage {
        self.read(None)
    }

    /// What the display shows.
    pub fn display(&mut self) -> RgbImage {
        let [width, height] = self.renderer.size();
        RgbaImage::from_raw(width, height, self.renderer.read_display().unwrap()).unwrap().convert()
    }

    #[track_caller]
    fn read(&mut self, version: Option<&str>) -> Rgba32FImage {
        let read = self.renderer.read_target(version).unwrap_or_else(|errors| panic!("{errors}"));
        Rgba32FImage::from_raw(read.size[0], read.size[1], read.values.into_flattened()).unwrap()
    }
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}
