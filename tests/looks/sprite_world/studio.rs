//! Small scenes, in which a metre is a pixel. One renderer takes them all, so shaders compile once.

use std::{
    f32::consts::PI,
    fs,
    io::Cursor,
    sync::{Mutex, PoisonError},
};

use glam::{Mat3, Vec3};
use image::{ImageFormat, Rgba, RgbaImage};

use super::photo::{Photo, SIZE};
use crate::lab::{Lab, Setup};

static LAB: Mutex<Option<Lab>> = Mutex::new(None);

/// From the camera to the world's origin.
pub const DISTANCE: f32 = 200.0;
pub const LIT_AMBIENT: Vec3 = Vec3::splat(0.125);
pub const SHADE_AMBIENT: Vec3 = Vec3::new(0.125, 0.25, 0.5);
/// Nothing moves an object from where a test puts it, and nothing is drawn but objects.
const PLAIN: &str = "border=0 sky=false particles=false shadow_size=512 occlusion_strength=0 \
    snap=false snap_zoom=false snap_pitch=false snap_objects=false order_objects=false";

/// A scene and its settings. Each piece of text is the inside of an inline table.
#[derive(Clone)]
pub struct Studio {
    /// The camera's right, up and backwards.
    axes: Mat3,
    look_at: Vec3,
    height: f32,
    ambient: [Vec3; 2],
    environment: String,
    curves: Vec<String>,
    ramps: Vec<String>,
    materials: Vec<String>,
    objects: Vec<String>,
    lights: Vec<String>,
    files: Vec<(String, Vec<u8>)>,
    settings: String,
}

impl Studio {
    /// The camera looks along -Z at an empty, unlit scene.
    pub fn dark() -> Self {
        Self {
            axes: Mat3::IDENTITY,
            look_at: Vec3::ZERO,
            height: SIZE as f32,
            ambient: [LIT_AMBIENT, SHADE_AMBIENT],
            environment: String::new(),
            curves: Vec::new(),
            ramps: Vec::new(),
            materials: Vec::new(),
            objects: Vec::new(),
            lights: Vec::new(),
            files: Vec::new(),
            settings: PLAIN.to_owned(),
        }
    }

    /// The same, with the sun behind the camera.
    pub fn lit() -> Self {
        Self::dark().sun(Vec3::Z, "")
    }

    pub fn pitch(self, degrees: f32) -> Self {
        Self { axes: self.axes * Mat3::from_rotation_x(-degrees.to_radians()), ..self }
    }

    pub fn yaw(self, degrees: f32) -> Self {
        Self { axes: Mat3::from_rotation_y(degrees.to_radians()) * self.axes, ..self }
    }

    pub fn pan(self, right: f32, up: f32) -> Self {
        Self { look_at: self.look_at + self.axes * Vec3::new(right, up, 0.0), ..self }
    }

    pub fn zoom(self, factor: f32) -> Self {
        Self { height: self.height / factor, ..self }
    }

    pub fn ambient(self, lit: Vec3, shade: Vec3) -> Self {
        Self { ambient: [lit, shade], ..self }
    }

    pub fn environment(self, params: &str) -> Self {
        Self { environment: params.to_owned(), ..self }
    }

    pub fn curve(mut self, param: &str, curve: &str) -> Self {
        self.curves.push(format!("environment.curves.{param} = {curve}"));
        self
    }

    pub fn set(self, settings: &str) -> Self {
        Self { settings: format!("{} {settings}", self.settings), ..self }
    }

    pub fn material(mut self, name: &str, keys: &str) -> Self {
        self.materials.push(format!("materials.{name} = {}", table(&[keys])));
        self
    }

    pub fn object(mut self, keys: &str) -> Self {
        self.objects.push(table(&[keys]));
        self
    }

    /// A thin sheet that faces +Z, and covers the pixels from left and top to right and bottom.
    pub fn card(self, [left, top, right, bottom]: [i32; 4], z: f32, keys: &str) -> Self {
        let [x, y] = [left + right - SIZE, SIZE - top - bottom].map(|twice| twice as f32 / 2.0);
        let scale = format!("[{}, {}, 0.001]", right - left, bottom - top);
        self.object(&format!("shape = 'box', position = [{x}, {y}, {z}], scale = {scale}, {keys}"))
    }

    /// A sphere of radius 28 in the middle of the picture, in the material `ball` with these keys.
    pub fn ball(self, keys: &str) -> Self {
        self.material("ball", keys).object("shape = 'sphere', scale = 56, material = 'ball'")
    }

    pub fn light(mut self, keys: &str) -> Self {
        self.lights.push(table(&[keys]));
        self
    }

    /// At full strength it shows a surface's colour as it is.
    pub fn sun(self, toward: Vec3, keys: &str) -> Self {
        self.light(&format!("kind = 'sun', direction = {}, intensity = {PI}, {keys}", -toward))
    }

    pub fn file(mut self, name: &str, content: Vec<u8>) -> Self {
        self.files.push((name.to_owned(), content));
        self
    }

    pub fn png(self, name: &str, size: [u32; 2], texel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let mut bytes = Cursor::new(Vec::new());
        let picture = RgbaImage::from_fn(size[0], size[1], |x, y| Rgba(texel(x, y)));
        picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
        self.file(name, bytes.into_inner())
    }

    /// One of the environment's strips, as bands of equal width.
    pub fn ramp(mut self, strip: &str, bands: &[[u8; 4]]) -> Self {
        self.ramps.push(format!("{strip}_ramp = {{ file = '{strip}.png', color = 'linear' }}"));
        self.png(&format!("{strip}.png"), [bands.len() as u32, 1], |x, _| bands[x as usize])
    }

    fn scene(&self) -> String {
        let (position, look_at) = (self.look_at + self.axes.z_axis * DISTANCE, self.look_at);
        let [lit, shade] = self.ambient;
        let params = table(&[&format!("shade_ambient = {shade}"), &self.environment]);
        let textures = table(&[&self.ramps.join(", ")]);
        [
            format!("camera.position = {position}\ncamera.look_at = {look_at}"),
            format!("camera.projection = 'orthographic'\ncamera.height = {}", self.height),
            format!("camera.near = 1\ncamera.far = {}", 3.0 * DISTANCE),
            format!("environment.ambient = {lit}\nenvironment.params = {params}"),
            format!("environment.textures = {textures}"),
            self.curves.join("\n"),
            self.materials.join("\n"),
            format!("objects = [{}]", self.objects.join(",\n")),
            format!("lights = [{}]", self.lights.join(",\n")),
        ]
        .join("\n")
    }

    #[track_caller]
    pub fn shoot(&self) -> Photo {
        let read = |lab: &mut Lab| Photo::read(lab, self.axes, self.look_at);
        self.render(&Photo::VERSIONS.join(" "), read)
    }

    /// Renders a frame that keeps some versions, and hands it to `read`.
    #[track_caller]
    pub fn render<T>(&self, keep: &str, read: impl FnOnce(&mut Lab) -> T) -> T {
        let folder = tempfile::tempdir().unwrap();
        let scene = folder.path().join("scene.toml");
        fs::write(&scene, self.scene()).unwrap();
        for (name, content) in &self.files {
            fs::write(folder.path().join(name), content).unwrap();
        }
        let setup = Setup::new("sprite_world").set(&self.settings).keep(keep);
        let setup = setup.scene_file(scene.to_str().unwrap());

        let mut lab = LAB.lock().unwrap_or_else(PoisonError::into_inner);
        let lab = lab.get_or_insert_with(|| setup.start());
        if let Err(errors) = lab.renderer.reconfigure(|request| *request = setup.request) {
            panic!("{errors}");
        }
        read(lab.frame(0.0))
    }
}

fn table(parts: &[&str]) -> String {
    format!("{{ {} }}", parts.join(", ").replace('\n', " ").trim_end_matches([',', ' ']))
}
