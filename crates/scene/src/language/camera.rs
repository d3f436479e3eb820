//! The `[camera]` table.

use framewright_source::Diagnostic;
use glam::Vec3;

use super::{
    Loader,
    checks::{Allowed, POSITIVE},
    syntax::{CameraTable, ProjectionKind, Vector},
};
use crate::camera::CameraRig;

const FIELD_OF_VIEW: Allowed =
    Allowed("between 0 and 180 degrees", |degrees| degrees > 0.0 && degrees < 180.0);
/// An orthographic camera may see what is behind it.
const ANY: Allowed = Allowed("a number", |_| true);

impl Loader<'_> {
    pub(super) fn camera(&mut self, table: &CameraTable) -> CameraRig {
        let point = |vector: &Vector| vector.as_ref().map(|vector| Vec3::from(vector.value));
        let orthographic = table.projection == Some(ProjectionKind::Orthographic);
        if table.projection.is_none() {
            let owner = "a camera without `projection = \"orthographic\"`";
            self.ignored("height", &table.height, owner);
        }
        let rig = CameraRig {
            position: point(&table.position),
            look_at: point(&table.look_at),
            orthographic,
            fov: self.number("fov", &table.fov, FIELD_OF_VIEW),
            height: self.number("height", &table.height, POSITIVE),
            near: self.number("near", &table.near, if orthographic { ANY } else { POSITIVE }),
            far: self.number("far", &table.far, POSITIVE),
            orbit: table.orbit.unwrap_or(0.0),
            ..CameraRig::default()
        };
        if let (Some(near), Some(far)) = (&table.near, &table.far)
            && near.value >= far.value
        {
            let error = Diagnostic::error("`far` must be more than `near`");
            self.diagnostics.push(error.at(&far.span).label(&near.span, "`near` is set here"));
        }
        if let Some(position) = &table.position
            && rig.position == Some(rig.look_at.unwrap_or_default())
        {
            let error = Diagnostic::error("the camera stands on the point that it looks at");
            self.diagnostics.push(error.at(&position.span).hint("move `position` or `look_at`"));
        }
        rig
    }
}
