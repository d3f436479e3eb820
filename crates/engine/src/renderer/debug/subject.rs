//! The object that a pixel shows.

use std::fmt;

use framewright_source::Span;

use crate::Renderer;

#[derive(Clone, Debug)]
pub struct Subject {
    /// Its rows in the tables of objects and of materials.
    pub row: usize,
    pub material_row: usize,
    pub name: Option<String>,
    pub material: Option<String>,
    /// Its table in the scene's file.
    pub place: Option<Span>,
    pub position: [f32; 3],
}

impl fmt::Display for Subject {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named =
            |name: &Option<String>| name.as_ref().map(|it| format!(" `{it}`")).unwrap_or_default();
        let Self { row, material_row, name, material, .. } = self;
        write!(
            out,
            "object{} in row {row}, with material{} in row {material_row}",
            named(name),
            named(material)
        )
    }
}

impl Renderer {
    pub(super) fn subject(&self) -> Option<Subject> {
        let draws_scene = self.plan().passes.iter().any(|pass| pass.needs_scene());
        let hit = self
            .pick(self.chosen.pixel.filter(|_| draws_scene)?.map(|it| it as f32 + 0.5))
            .ok()??;
        let (id, part) = self.stage.part_in(hit.row)?;
        let scenery = self.scenery();
        let object = &scenery.world.objects.find(id)?.object;
        let of_model =
            object.model().filter(|model| !model.nodes.names.is_empty()).and_then(|model| {
                let variant = object.variant.as_ref().and_then(|name| model.variant(name).ok());
                Some(model.material_names[model.parts.get(part)?.material_in(variant)].clone())
            });
        let (name, place) = scenery.player.origin(id).unwrap_or_default();
        Some(Subject {
            row: hit.row,
            material_row: self.stage.data().objects.get("material", hit.row)?[0] as usize,
            name,
            material: object.material.and_then(|id| scenery.player.material_name(id)).or(of_model),
            place,
            position: hit.position,
        })
    }
}
