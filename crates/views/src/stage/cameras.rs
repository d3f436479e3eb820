//! Which camera is active, where each one is, and the pixel grid of the main one.

use std::collections::HashMap;

use framewright_assets::model::ModelCamera;
use framewright_model::{MAIN_VIEW, Staging, ViewKind, ViewSpec};
use framewright_world::{
    Camera, Cameras, DEFAULT_PIXELS_HIGH, Parent, Projection, SceneCamera, World,
};
use glam::{Affine3A, Mat3, UVec2, Vec2, Vec3};

use super::{objects::Objects, rigs::Rigs};
use crate::{
    staging::{PixelGrid, in_perspective},
    view_camera::{Lens, ViewCamera},
};

/// The camera that a renderer looks through.
#[derive(Clone, Debug, Default)]
pub enum CameraChoice {
    /// The one that the world makes active.
    #[default]
    Active,
    Named(String),
    Own(Camera),
}

/// What the main view asks for.
#[derive(Clone, Default)]
pub(crate) struct MainView {
    pub rules: Staging,
    camera: Option<String>,
    pixels_high: f32,
    aspect: Option<f32>,
}

/// What a change of the main view or of its camera undoes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Restaged {
    Nothing,
    Places,
    PlacesAndPoses,
}

#[derive(Clone, Default)]
pub(crate) struct StagedCameras {
    pub choice: CameraChoice,
    pub main: MainView,
    /// `None` unless a rule needs one, and the camera is orthographic.
    pub grid: Option<PixelGrid>,
    world: Cameras,
    time: f64,
    /// Of the cameras' parents. One that has been removed stays where it last was.
    spaces: HashMap<Parent, Affine3A>,
    /// Models' cameras whose lenses clips change, as they now are, by their nodes.
    lenses: HashMap<Parent, ModelCamera>,
}

fn frame_height(size: f32, border: u32) -> f32 {
    (size - 2.0 * border as f32).max(1.0)
}

impl StagedCameras {
    pub(super) fn new(choice: CameraChoice) -> Self {
        Self { choice, ..Self::default() }
    }

    /// Panning leaves the grid as it is; turning and zooming place every object again.
    pub(super) fn follow(&mut self, world: &World, specs: &[ViewSpec]) -> Restaged {
        self.world.clone_from(&world.cameras);
        self.time = world.objects.time;
        let main = match specs
            .iter()
            .find(|spec| spec.stages())
            .or(specs.get(MAIN_VIEW))
            .map(|spec| (spec.size, &spec.kind))
        {
            Some((size, ViewKind::Camera { camera, border, staging, .. })) => {
                let pixels_high = frame_height(size[1] as f32, *border);
                let aspect = Some(frame_height(size[0] as f32, *border) / pixels_high);
                MainView { rules: *staging, camera: camera.clone(), pixels_high, aspect }
            }
            _ => MainView::default(),
        };
        let old_rules = std::mem::replace(&mut self.main, main).rules;
        let MainView { rules, pixels_high, .. } = self.main;
        let grid = rules.needs_pixels().then(|| {
            let camera = self.unstaged(self.main.camera.as_deref(), pixels_high);
            let Projection::Orthographic { height } = camera.projection else { return None };
            Some(PixelGrid::new(camera.axes(), height / pixels_high, rules))
        });
        match std::mem::replace(&mut self.grid, grid.flatten()) != self.grid {
            _ if old_rules != rules => Restaged::PlacesAndPoses,
            true => Restaged::Places,
            false => Restaged::Nothing,
        }
    }

    pub(super) fn carry(&mut self, objects: &Objects, rigs: &Rigs) {
        let parents = self.world.all.iter().filter_map(|camera| camera.parent);
        let spaces = parents.filter_map(|parent| {
            let space = match objects.find(parent.object) {
                Some(slot) => slot.space(parent.joint, rigs),
                None => *self.spaces.get(&parent)?,
            };
            Some((parent, space))
        });
        self.spaces = spaces.collect();
        let lenses = self.spaces.keys().filter_map(|&parent| {
            let slot = objects.find(parent.object)?;
            let model = slot.model.as_ref().filter(|model| model.has_animated_properties)?;
            let camera = model.cameras.iter().find(|camera| Some(camera.node) == parent.joint)?;
            Some((parent, camera.posed(slot.weights(rigs)?)?))
        });
        self.lenses = lenses.collect();
    }

    /// With `pixels_per_unit`, its height is that of the smallest picture drawn through it.
    pub(super) fn active(&self, specs: &[ViewSpec]) -> Camera {
        let heights = specs.iter().filter_map(|spec| match spec.kind {
            ViewKind::Camera { camera: None, border, .. } => {
                Some(frame_height(spec.size[1] as f32, border))
            }
            _ => None,
        });
        self.unstaged(None, heights.reduce(f32::min).unwrap_or(DEFAULT_PIXELS_HIGH))
    }

    /// Whether the active camera was given as orthographic, whatever a pipeline makes of it.
    pub(super) fn is_orthographic(&self) -> bool {
        match &self.choice {
            CameraChoice::Own(camera) => {
                matches!(camera.projection, Projection::Orthographic { .. })
            }
            _ => self.chosen(None).is_some_and(|camera| camera.orthographic),
        }
    }

    /// Metres across a scene that has no scale of its own to go by; 0 for any other.
    pub(super) fn framed_metres(&self) -> f32 {
        let Cameras { all, active, framed, close_up } = &self.world;
        let is_unplaced = all.get(*active).is_none_or(|camera| camera.position.is_none());
        let across = framed.filter(|_| *close_up || is_unplaced).map(|it| 2.0 * it.radius());
        across.filter(|metres| metres.is_normal()).unwrap_or(0.0)
    }

    /// The one that billboards turn to: the first that objects are drawn through.
    pub(super) fn faced(&self, specs: &[ViewSpec]) -> Camera {
        let mut drawing = specs.iter().filter(|spec| spec.drawn_at.is_some());
        // What a mirror shows is what the camera before it sees.
        let first = drawing.find_map(|spec| match &spec.kind {
            ViewKind::Camera { camera, keys, .. } => Some((camera.as_deref(), keys.eye())),
            _ => None,
        });
        let (name, eye) = first.unwrap_or_default();
        let camera = self.staged(name, DEFAULT_PIXELS_HIGH).0;
        eye.map_or(camera, |(origin, axes)| Camera {
            position: origin.into(),
            look_at: (origin - axes.z_axis).into(),
            up: axes.y_axis.into(),
            ..camera
        })
    }

    /// `None` unless it is a camera view.
    pub fn of_view(&self, spec: &ViewSpec) -> Option<ViewCamera> {
        let ViewKind::Camera { camera, border, keys, .. } = &spec.kind else { return None };
        let size = UVec2::from(spec.size).max(UVec2::ONE).as_vec2();
        Some(self.framed(camera.as_deref(), size, *border).keyed(keys))
    }

    /// The camera of this name, whose frame fills `size` less `border` pixels on each side.
    pub fn framed(&self, name: Option<&str>, size: Vec2, border: u32) -> ViewCamera {
        let pixels_high = frame_height(size.y, border);
        let ((camera, axes), frames) = (self.staged(name, pixels_high), size / pixels_high);
        let Camera { near, far, .. } = camera;
        let lens = match camera.projection {
            Projection::Perspective { fov } => {
                Lens::perspective(frames * (fov.to_radians() / 2.0).tan(), near, far)
            }
            Projection::Orthographic { height } => {
                Lens::orthographic(frames * height / 2.0, near, far)
            }
        };
        let origin = Vec3::from(camera.position);
        let focus = origin.distance(camera.look_at.into());
        ViewCamera { focus, ..ViewCamera::new(origin, axes, lens) }
    }

    /// With the rules applied if it is the main view's, and with axes that do not waver as it pans.
    fn staged(&self, name: Option<&str>, pixels_high: f32) -> (Camera, Mat3) {
        let is_main = name == self.main.camera.as_deref();
        let main = || self.unstaged(name, self.main.pixels_high);
        if let Some(PixelGrid { axes, texel }) = self.grid.filter(|_| is_main) {
            let camera = main();
            let look_at = Vec3::from(camera.look_at);
            let position = look_at + axes.z_axis * look_at.distance(camera.position.into());
            let projection = Projection::Orthographic { height: texel * self.main.pixels_high };
            return (Camera { position: position.into(), projection, ..camera }, axes);
        }
        let camera = match (is_main && self.main.rules.perspective).then(main) {
            Some(flat @ Camera { projection: Projection::Orthographic { height }, .. }) => {
                in_perspective(flat, height)
            }
            _ => self.unstaged(name, pixels_high),
        };
        (camera, camera.axes())
    }

    /// The active camera stands in for one that the world lacks.
    fn chosen(&self, name: Option<&str>) -> Option<&SceneCamera> {
        let named = name.and_then(|name| self.world.find(name)).or_else(|| match &self.choice {
            CameraChoice::Named(name) => self.world.find(name),
            _ => None,
        });
        named.or(self.world.all.get(self.world.active))
    }

    fn unstaged(&self, name: Option<&str>, pixels_high: f32) -> Camera {
        if let (None, CameraChoice::Own(camera)) =
            (name.and_then(|it| self.world.find(it)), &self.choice)
        {
            return *camera;
        }
        let chosen = self.chosen(name).cloned();
        // Rules that go by the pixel grid would be lost on a lens.
        let for_sprites = self.main.rules.needs_pixels() || self.main.rules.perspective;
        let mut camera = chosen.unwrap_or_else(|| SceneCamera {
            orthographic: for_sprites,
            from_corner: for_sprites,
            fills: self.main.aspect.filter(|_| self.world.close_up && !for_sprites),
            ..SceneCamera::default()
        });
        let lens = camera.parent.and_then(|parent| self.lenses.get(&parent));
        if let Some(lens) = lens.filter(|lens| camera.name.as_ref() == Some(&lens.name)) {
            (camera.fov, camera.height) = (lens.fov, lens.height);
            (camera.near, camera.far) = (lens.near, lens.far);
        }
        let space = camera.parent.and_then(|parent| self.spaces.get(&parent).copied());
        camera.at(self.time, space, self.world.framed, pixels_high)
    }
}
