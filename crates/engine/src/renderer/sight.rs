//! The camera, and what the last frame shows through it.

use framewright_graph::plan::{Command, Pass, Source, TableName};
use framewright_model::{MAIN_VIEW, Sort};
use framewright_source::Diagnostic;
use framewright_views::{CameraChoice, Enlargement, Hit, Screen, cast_ray, pick};
use framewright_world::{Camera, ObjectId};

use super::Renderer;

impl Renderer {
    pub fn camera(&self) -> Camera {
        self.stage.camera(&self.scenery().world, &self.plan().views)
    }

    /// Overrides the scene's camera, through reloads too; `None` gives it back.
    pub fn set_camera(&mut self, camera: Option<Camera>) {
        self.stage.choose(camera.map_or(CameraChoice::Active, CameraChoice::Own));
    }

    pub fn use_scene_camera(&mut self, name: Option<&str>) -> Result<(), Diagnostic> {
        name.map(|name| self.scenery().world.cameras.check(name)).transpose()?;
        self.stage
            .choose(name.map_or(CameraChoice::Active, |it| CameraChoice::Named(it.to_owned())));
        Ok(())
    }

    /// The main camera of the last frame, in the display's pixels.
    pub fn screen(&self) -> Result<Screen, Diagnostic> {
        let how = match self.plan().passes.iter().any(reads_remainder) {
            true => Enlargement::WholePixels,
            false => Enlargement::Stretched,
        };
        let placement = self.executor.placement();
        let screen = self.views.screen(&self.plan().views, placement.output, how);
        let unseen =
            || Diagnostic::error("nothing is on the screen yet").hint("draw a frame first");
        Ok(screen.ok_or_else(unseen)?.placed(placement.corner, placement.scale))
    }

    pub fn cast_ray(
        &self,
        origin: [f32; 3],
        direction: [f32; 3],
    ) -> Result<Option<Hit>, Diagnostic> {
        cast_ray(&self.stage, origin, direction)
    }

    pub fn pick(&self, pixel: [f32; 2]) -> Result<Option<Hit>, Diagnostic> {
        framewright_world::finite("pixel", &pixel)?;
        let is_painted = self.plan().passes.iter().any(
            |pass| matches!(&pass.command, Command::Objects(draw) if draw.filter.sort == Sort::Layers),
        );
        Ok(pick(&self.stage, &self.screen()?, pixel, is_painted))
    }

    /// Where the last frame drew an object's origin, with its snapping.
    pub fn drawn_origin(&self, object: ObjectId) -> Result<[f32; 3], Diagnostic> {
        let objects = &self.scenery().world.objects;
        let own = objects.parent(object, None)?;
        Ok(self.stage.origin_of(object).unwrap_or_else(|| objects.world_transform(own).position))
    }
}

/// Whether it can shift the picture by what snapping took from the main camera.
fn reads_remainder(pass: &Pass) -> bool {
    pass.programs.iter().flat_map(|program| &program.bindings).any(|binding| {
        let view = match binding.source {
            Source::Table(TableName::View(view)) => view,
            Source::CurrentElement => pass.view,
            _ => return false,
        };
        let Some(layout) = binding.kind.layout() else { return false };
        view == MAIN_VIEW && layout.members.iter().any(|member| member.name == "remainder")
    })
}
