//! The `[camera]` and `[cameras]` tables.

use framewright_source::{Diagnostic, ShortOr};
use framewright_world::{FLAT_DISTANCE, Params, Parent, SceneCamera};
use glam::Vec3;

use super::{
    Loader,
    checks::{ANY, Allowed, POSITIVE},
    group::Group,
    keys::Form,
    syntax::{CameraTable, ProjectionKind, SceneFile, Vector},
};
use crate::definitions::{CameraDefinition, ObjectDefinition};

const FIELD_OF_VIEW: Allowed =
    Allowed("between 0 and 180 degrees", |degrees| degrees > 0.0 && degrees < 180.0);

impl Loader<'_> {
    /// The file's cameras followed by those of its glTF scenes, and which of them is active.
    pub(super) fn cameras(
        &mut self,
        file: &SceneFile,
        scene: &Group<'_>,
        imported: Vec<CameraDefinition>,
    ) -> (Vec<CameraDefinition>, usize) {
        let mut cameras = Vec::new();
        if let Some(ShortOr::Table(table)) = &file.camera {
            cameras.push(self.camera(None, table, scene));
        }
        for (name, table) in &file.cameras {
            cameras.push(self.camera(Some(name.clone()), table, scene));
        }
        cameras.extend(imported);
        let Some(ShortOr::Short(name)) = &file.camera else { return (cameras, 0) };
        let found = cameras.iter().position(|it| it.camera.name.as_ref() == Some(name));
        let names = cameras.iter().filter_map(|it| it.camera.name.as_ref());
        let active = found.or_else(|| self.unknown("camera", name, names));
        (cameras, active.unwrap_or(0))
    }

    fn camera(
        &mut self,
        name: Option<String>,
        table: &CameraTable,
        scene: &Group<'_>,
    ) -> CameraDefinition {
        let point = |vector: &Vector, z| vector.as_ref().map(|vector| vector.or_z(z));
        let (position, look_at) =
            (point(&table.position, FLAT_DISTANCE), point(&table.look_at, 0.0));
        let pixels_per_unit = self.pixels_per_unit(table);
        let orthographic =
            table.projection == Some(ProjectionKind::Orthographic) || pixels_per_unit.is_some();
        if pixels_per_unit.is_some() {
            self.ignored("height", &table.height, "a camera with `pixels_per_unit`");
        } else if table.projection.is_none() {
            let owner = "a camera without `projection = \"orthographic\"`";
            self.ignored("height", &table.height, owner);
        }
        // An orthographic camera may see what is behind it.
        let near = if orthographic { ANY } else { POSITIVE };
        let mut keys = vec![
            ("position", Form::Point(position.map_or(FLAT_DISTANCE, |at| at.z))),
            ("look_at", Form::Point(look_at.map_or(0.0, |at| at.z))),
            ("up", Form::Point(0.0)),
            ("roll", Form::Number(ANY)),
            ("fov", Form::Number(FIELD_OF_VIEW)),
            ("height", Form::Number(POSITIVE)),
            ("near", Form::Number(near)),
            ("far", Form::Number(POSITIVE)),
        ];
        keys.extend(pixels_per_unit.map(|_| ("pixels_per_unit", Form::Number(POSITIVE))));
        let parent = self.parent(&table.parent, &table.joint, scene);
        let tracks = self.tracks((&table.keys, &table.curves), &keys, &Params::NONE);
        let camera = SceneCamera {
            name,
            parent: None,
            position,
            look_at,
            up: self.direction(&table.up),
            roll: table.roll.unwrap_or(0.0),
            pixels_per_unit,
            flat: table.is_flat(),
            from_corner: false,
            fills: None,
            orthographic,
            fov: self.number("fov", &table.fov, FIELD_OF_VIEW),
            height: self.number("height", &table.height, POSITIVE),
            near: self.number("near", &table.near, near),
            far: self.number("far", &table.far, POSITIVE),
            orbit: table.orbit.unwrap_or(0.0),
        };
        if let (Some(near), Some(far)) = (&table.near, &table.far)
            && near.value >= far.value
        {
            let error = Diagnostic::error("`far` must be more than `near`");
            self.diagnostics.push(error.at(&far.span).label(&near.span, "`near` is set here"));
        }
        if let Some(position) = &table.position
            && tracks.is_empty()
            && camera.position == Some(camera.look_at.unwrap_or_default())
        {
            let error = Diagnostic::error("the camera stands on the point that it looks at");
            self.diagnostics.push(error.at(&position.span).hint("move `position` or `look_at`"));
        }
        CameraDefinition { parent, camera, tracks }
    }

    fn pixels_per_unit(&mut self, table: &CameraTable) -> Option<f32> {
        if table.projection == Some(ProjectionKind::Perspective) {
            self.ignored("pixels_per_unit", &table.pixels_per_unit, "a perspective camera");
            return None;
        }
        self.number("pixels_per_unit", &table.pixels_per_unit, POSITIVE)
    }
}

/// The cameras of an object's model, given the object's index.
pub(super) fn of_model(object: &ObjectDefinition, index: usize) -> Vec<CameraDefinition> {
    let cameras = object.new.object.model().into_iter().flat_map(|model| &model.cameras);
    let cameras = cameras.map(|own| CameraDefinition {
        parent: Some(Parent { object: index, joint: Some(own.node) }),
        camera: SceneCamera {
            name: Some(own.name.clone()),
            position: Some(Vec3::ZERO),
            look_at: Some(Vec3::NEG_Z * own.focus),
            orthographic: own.orthographic,
            fov: own.fov,
            height: own.height,
            near: own.near,
            far: own.far,
            ..SceneCamera::default()
        },
        ..CameraDefinition::default()
    });
    cameras.collect()
}

impl CameraTable {
    /// Whether its position, or failing that the point that it looks at, has two numbers.
    fn is_flat(&self) -> bool {
        let has_two = |key: &str, written: &Vector| {
            let keyed = self.keys.get(key).and_then(|keys| Some(&keys.values.first()?.0[..]));
            let moving = keyed.or(self.curves.get(key).map(|curve| curve.first_value()));
            moving.map(|value| value.len() == 2).or(written.as_ref().map(|at| at.1.is_none()))
        };
        has_two("position", &self.position).or(has_two("look_at", &self.look_at)) == Some(true)
    }
}
