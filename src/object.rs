//! Objects.

use framewright_engine::{
    Original, Scenery,
    shapes::Shape,
    world::{NewObject, ObjectOptions},
};

use crate::{MaterialId, MeshId, ObjectId, Renderer, Result, Transform, messages::OrMessages};

#[derive(Clone, Debug)]
enum Form {
    Mesh(MeshId),
    Shape(String),
    Model(String),
    Spawned(Original),
}

/// An object to [add](Renderer::add_object). It starts at the origin, and casts shadows.
#[derive(Clone, Debug)]
#[must_use]
pub struct Object {
    form: Form,
    material: Option<MaterialId>,
    transform: Transform,
    tags: Vec<String>,
    shadows: bool,
}

impl Object {
    fn of(form: Form) -> Self {
        Self {
            form,
            material: None,
            transform: Transform::at([0.0; 3]),
            tags: Vec::new(),
            shadows: true,
        }
    }

    /// One of your meshes.
    pub fn mesh(mesh: MeshId) -> Self {
        Self::of(Form::Mesh(mesh))
    }

    /// One of the scene language's shapes, such as `box`, `plane` or `sphere`.
    pub fn shape(name: &str) -> Self {
        Self::of(Form::Shape(name.to_owned()))
    }

    /// A `.gltf` or `.glb` file. Objects that name one file share its meshes and textures.
    pub fn model(file: &str) -> Self {
        Self::of(Form::Model(file.to_owned()))
    }

    /// A copy of the sprite, map, shape or model that the scene file calls `name`, without its
    /// place, parent or children. A reload copies it anew.
    pub fn copy_of(name: &str) -> Self {
        Self::of(Form::Spawned(Original::Object(name.to_owned())))
    }

    /// A group of all that the scene file's prefab `name` holds, with its lights and keyframes. A
    /// reload makes it anew.
    pub fn prefab(name: &str) -> Self {
        Self::of(Form::Spawned(Original::Prefab(name.to_owned())))
    }

    /// Sets its material, in place of a model's own.
    pub fn material(self, material: MaterialId) -> Self {
        Self { material: Some(material), ..self }
    }

    /// Sets its place.
    pub fn transform(self, transform: Transform) -> Self {
        Self { transform, ..self }
    }

    /// Adds a tag, by which passes choose what to draw.
    pub fn tag(mut self, tag: &str) -> Self {
        self.tags.push(tag.to_owned());
        self
    }

    /// Sets whether it casts shadows.
    pub fn shadows(self, shadows: bool) -> Self {
        Self { shadows, ..self }
    }
}

/// Objects. Changes show in the next frame.
impl Renderer {
    /// Adds an object.
    pub fn add_object(&mut self, object: Object) -> Result<ObjectId> {
        let Object { form, material, transform, tags, shadows } = object;
        let (material, transform) = (material.map(|it| it.0), transform.to_engine());
        let options = ObjectOptions { material, transform, tags, shadows };
        let model = match form {
            Form::Mesh(mesh) => self.in_world(|world| world.meshes.get(mesh.0))?,
            Form::Shape(name) => Shape::named(&name).or_messages()?.model(),
            Form::Model(file) => self.engine.load_model(&file).or_messages()?,
            Form::Spawned(original) => {
                let Scenery { world, player } = &mut *self.engine.scenery();
                return player.spawn(world, &original, &options).map(ObjectId).or_messages();
            }
        };
        self.in_world(|world| world.add_object(NewObject::of_model(model), &options)).map(ObjectId)
    }

    /// Removes an object, with its descendants and their lights.
    pub fn remove_object(&mut self, object: ObjectId) -> Result<()> {
        self.in_world(|world| world.remove_object(object.0))
    }

    /// Places an object, in place of its spin and any keyframes on its transform.
    pub fn set_transform(&mut self, object: ObjectId, transform: Transform) -> Result<()> {
        self.in_world(|world| world.objects.set_transform(object.0, transform.to_engine()))
    }

    /// Sets a value that shaders read from `objects` by name.
    pub fn set_object_value(&mut self, object: ObjectId, name: &str, value: &[f32]) -> Result<()> {
        self.in_world(|world| world.objects.set_value(object.0, name, value))
    }

    /// Multiplies an object's colour, and an alpha under 1 fades it. A group's or a prefab's tint
    /// reaches all that it holds.
    pub fn set_tint(&mut self, object: ObjectId, color: [f32; 4]) -> Result<()> {
        self.set_object_value(object, "tint", &color)
    }

    /// Attaches an object to another, or with `None` sets it free. Its transform stays as it is,
    /// within the new parent.
    pub fn set_parent(&mut self, object: ObjectId, parent: Option<ObjectId>) -> Result<()> {
        self.in_world(|world| {
            let parent = parent.map(|it| world.objects.parent(it.0, None)).transpose()?;
            world.objects.set_parent(object.0, parent)
        })
    }

    /// Attaches an object to a joint, or any other node, of another's model.
    pub fn attach_to_joint(
        &mut self,
        object: ObjectId,
        parent: ObjectId,
        joint: &str,
    ) -> Result<()> {
        self.in_world(|world| {
            let parent = world.objects.parent(parent.0, Some(joint))?;
            world.objects.set_parent(object.0, Some(parent))
        })
    }

    /// Hides an object with its descendants, their shadows and their lights, or shows them again.
    pub fn set_shown(&mut self, object: ObjectId, shown: bool) -> Result<()> {
        self.in_world(|world| world.objects.set_shown(object.0, shown))
    }

    /// Hides one node of an object's model, with the nodes below it, or shows it again.
    pub fn set_node_shown(&mut self, object: ObjectId, node: &str, shown: bool) -> Result<()> {
        self.edit_object(object, |object| object.set_node_shown(node, shown))
    }

    /// Gives an object one of its model's material variants, or with `None` the usual materials.
    pub fn set_variant(&mut self, object: ObjectId, variant: Option<&str>) -> Result<()> {
        self.edit_object(object, |object| object.set_variant(variant))
    }
}
