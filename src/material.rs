//! Materials.

use framewright_engine::{
    self as engine, Filter, SampledImage, Sampler, Wrap, world::MaterialData,
};

use crate::{MaterialId, ObjectId, Renderer, Result, messages::OrMessages};

/// How a material covers what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Queue {
    /// Wholly.
    #[default]
    Opaque,
    /// Wholly, except where its coverage is under its `cutoff`.
    Cutout,
    /// In proportion to its coverage.
    Blended,
}

/// A material to [add](Renderer::add_material). The default is white, opaque and half rough.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Material {
    data: MaterialData,
    shader: Option<String>,
    textures: Vec<(String, wgpu::Texture, wgpu::FilterMode)>,
}

impl Material {
    /// Sets a standard value such as `color` or `roughness`, or one of your own.
    pub fn value(mut self, name: &str, value: &[f32]) -> Self {
        self.data.values.insert(name.to_owned(), value.to_vec());
        self
    }

    /// Gives it your texture, repeating, as `color`, `normal` or any other name. Shaders see it as
    /// `NAME_texture`. It must be 2D and filterable, with the usage `TEXTURE_BINDING`.
    pub fn texture(
        mut self,
        name: &str,
        texture: &wgpu::Texture,
        filter: wgpu::FilterMode,
    ) -> Self {
        self.textures.push((format!("{name}_texture"), texture.clone(), filter));
        self
    }

    /// Names a WGSL file that replaces `displace`, `coverage` or `surface`.
    pub fn shader(mut self, file: &str) -> Self {
        self.shader = Some(file.to_owned());
        self
    }

    /// Says how many metres, at most, its shader's `displace` moves a vertex. Without this, what
    /// it displaces is never culled.
    pub fn reach(mut self, metres: f32) -> Self {
        self.data.reach = Some(metres);
        self
    }

    /// Sets how it covers what is behind it.
    pub fn queue(mut self, queue: Queue) -> Self {
        self.data.queue = match queue {
            Queue::Opaque => engine::Queue::Opaque,
            Queue::Cutout => engine::Queue::Cutout,
            Queue::Blended => engine::Queue::Blended,
        };
        self
    }

    /// Sets whether its back faces are drawn.
    pub fn double_sided(mut self, double_sided: bool) -> Self {
        self.data.double_sided = double_sided;
        self
    }

    fn into_engine(mut self, renderer: &Renderer) -> Result<MaterialData> {
        self.data.shader =
            self.shader.map(|name| renderer.engine.find_shader(&name)).transpose().or_messages()?;
        for (name, texture, filter) in self.textures {
            let filter =
                if filter == wgpu::FilterMode::Nearest { Filter::Nearest } else { Filter::Linear };
            let image = renderer.gpu.0.adopt(&texture).or_messages()?;
            let sampler = Sampler::new(filter, Wrap::Repeat);
            let sampler =
                if texture.mip_level_count() > 1 { sampler.anisotropic() } else { sampler };
            self.data.textures.insert(name, SampledImage { image, sampler });
        }
        Ok(self.data)
    }
}

/// Materials.
impl Renderer {
    /// Adds a material, for any number of objects to use.
    pub fn add_material(&mut self, material: Material) -> Result<MaterialId> {
        let material = material.into_engine(self)?;
        self.in_world(|world| world.materials.add(material)).map(MaterialId)
    }

    /// Removes a material. The objects that have it go back to their own.
    pub fn remove_material(&mut self, material: MaterialId) -> Result<()> {
        self.in_world(|world| world.remove_material(material.0))
    }

    /// Sets a standard value such as `color`, or one of your own, in place of any keyframes on it.
    pub fn set_material_value(
        &mut self,
        material: MaterialId,
        name: &str,
        value: &[f32],
    ) -> Result<()> {
        self.in_world(|world| world.materials.set_value(material.0, name, value))
    }

    /// The same for the material that an object's model calls `material`, on that object alone.
    /// Its textures and other values stay.
    pub fn set_model_material_value(
        &mut self,
        object: ObjectId,
        material: &str,
        name: &str,
        value: &[f32],
    ) -> Result<()> {
        self.edit_object(object, |object| object.set_material_value(material, name, value))
    }
}
