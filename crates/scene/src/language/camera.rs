//! The `[camera]` and `[cameras]` tables.

use framewright_source::{Diagnostic, ShortOr};
use glam::Vec3;

use super::{
    Loader,
    checks::{ANY, Allowed, POSITIVE},
    group::Group,
    keys::Form,
    syntax::{CameraTable, ProjectionKind, SceneFile, Vector},
};
use crate::{camera::CameraRig, description::Params};

const FIELD_OF_VIEW: Allowed =
    Allowed("between 0 and 180 degrees", |degrees| degrees > 0.0 && degrees < 180.0);

impl Loader<'_> {
    /// The file's cameras followed by those of its glTF scenes, and which of them is active.
    pub(super) fn cameras(
        &mut self,
        file: &SceneFile,
        scene: &Group<'_>,
        imported: Vec<CameraRig>,
    ) -> (Vec<CameraRig>, usize) {
        let mut cameras = Vec::new();
        if let Some(ShortOr::Table(table)) = &file.camera {
            cameras.push(self.camera(table, scene));
        }
        for (name, table) in &file.cameras {
            cameras.push(CameraRig { name: Some(name.clone()), ..self.camera(table, scene) });
        }
        cameras.extend(imported);
        let Some(ShortOr::Short(name)) = &file.camera else { return (cameras, 0) };
        let found = cameras.iter().position(|camera| camera.name.as_ref() == Some(name));
        let names = cameras.iter().filter_map(|camera| camera.name.as_ref());
        let active = found.or_else(|| self.unknown("camera", name, names));
        (cameras, active.unwrap_or(0))
    }

    fn camera(&mut self, table: &CameraTable, scene: &Group<'_>) -> CameraRig {
        let point = |vector: &Vector| vector.as_ref().map(|vector| Vec3::from(vector.value));
        let orthographic = table.projection == Some(ProjectionKind::Orthographic);
        if table.projection.is_none() {
            let owner = "a camera without `projection = \"orthographic\"`";
            self.ignored("height", &table.height, owner);
        }
        // An orthographic camera may see what is behind it.
        let near = if orthographic { ANY } else { POSITIVE };
        let keys = [
            ("position", Form::Numbers(3)),
            ("look_at", Form::Numbers(3)),
            ("fov", Form::Number(FIELD_OF_VIEW)),
            ("height", Form::Number(POSITIVE)),
            ("near", Form::Number(near)),
            ("far", Form::Number(POSITIVE)),
        ];
        let rig = CameraRig {
            name: None,
            parent: self.parent(&table.parent, &table.joint, scene),
            keys: self.keys(&table.keys, &keys, &Params::default()),
            position: point(&table.position),
            look_at: point(&table.look_at),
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
            && rig.keys.is_empty()
            && rig.position == Some(rig.look_at.unwrap_or_default())
        {
            let error = Diagnostic::error("the camera stands on the point that it looks at");
            self.diagnostics.push(error.at(&position.span).hint("move `position` or `look_at`"));
        }
        rig
    }
}
