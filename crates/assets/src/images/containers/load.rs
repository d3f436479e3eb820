//! From a container to an image: in blocks where the device can sample them, and else decoded.

use framewright_model::{
    BlockFormat, BlockSupport, Blocks, ColorSpace, Dimension, Format, Image, Layers, fresh_revision,
};
use image::DynamicImage;

use super::{Coding, Container, Swizzle, blocks::has_clear_bc1_texel, panorama};
use crate::images::{Destination, Key, MOST_BYTES_KEPT, Purpose, Recipe, mips::prepare};

pub(in crate::images) fn load(
    bytes: &[u8],
    Key { mut recipe, destination, .. }: Key,
    support: BlockSupport,
) -> Result<Image, String> {
    let file = Container::open(bytes)?;
    if file.is_never_srgb() {
        recipe.color = ColorSpace::Linear;
    }
    let (layers, is_light) = (file.shape.layers, recipe.purpose == Purpose::Light);
    if is_light && layers.dimension == Dimension::Cube {
        return Ok(prepare(panorama::from_cube(file.decode(0)?), recipe));
    }
    if layers != Layers::FLAT && destination != Destination::Pipeline {
        let wanted = if is_light { "a panorama or a cube" } else { "a flat picture" };
        return Err(format!("it is {layers}, where {wanted} is needed"));
    }
    let loader = Loader { file, recipe, destination };
    match loader.blocks(support)? {
        Some(blocks) => loader.compressed(blocks),
        None => loader.decoded(),
    }
}

impl Container<'_> {
    /// No GPU has these as sRGB.
    fn is_never_srgb(&self) -> bool {
        use BlockFormat::{Bc4, Bc5};
        match self.coding {
            Coding::Blocks(format) => matches!(format, Bc4 { .. } | Bc5 { .. }),
            Coding::Basis(basis) => basis.has_two_channels() && self.swizzle == Swizzle::NONE,
            Coding::Plain(_) => false,
        }
    }
}

struct Loader<'a> {
    file: Container<'a>,
    recipe: Recipe,
    destination: Destination,
}

impl Loader<'_> {
    fn mips(&self) -> std::ops::Range<u32> {
        0..if self.recipe.mips { self.file.shape.mips } else { 1 }
    }

    /// Materials expect a normal map to run from 0 to 1.
    fn must_lose_sign(&self) -> bool {
        use BlockFormat::{Bc4, Bc5};
        matches!(self.file.coding, Coding::Blocks(Bc4 { signed: true } | Bc5 { signed: true }))
            && self.destination != Destination::Pipeline
    }

    fn needs_texels(&self) -> bool {
        self.destination == Destination::Sheet
            || self.recipe.purpose == Purpose::Precise
            // Lighting from a map reads all of its mips.
            || self.recipe.purpose == Purpose::Light && !self.file.shape.has_all_mips()
            || self.file.swizzle != Swizzle::NONE
            || self.must_lose_sign()
    }

    /// `None` if it has to be decoded.
    fn blocks(&self, support: BlockSupport) -> Result<Option<Blocks>, String> {
        let Container { shape, coding, read, is_opaque_bc1, .. } = &self.file;
        let suits = |format: BlockFormat| {
            // WebGPU wants whole blocks in the top mip.
            let mut sides = shape.size.into_iter().zip(format.size());
            sides.all(|(side, block)| side.is_multiple_of(block))
                && support.has(format, shape.layers.is_3d())
                && !self.needs_texels()
        };
        match *coding {
            Coding::Blocks(format) if suits(format) => {
                let mips: Vec<_> = self.mips().map(read).collect::<Result<_, _>>()?;
                let would_differ = *is_opaque_bc1 && mips.iter().any(|it| has_clear_bc1_texel(it));
                Ok((!would_differ).then_some(Blocks { format, mips }))
            }
            #[cfg(feature = "basis")]
            Coding::Basis(basis) => {
                let best = basis.targets().into_iter().find(|(format, _)| suits(*format));
                let Some((format, target)) = best else { return Ok(None) };
                let mip = |mip| Ok(super::basis::transcode(&read(mip)?, target)?.concat());
                Ok(Some(Blocks {
                    format,
                    mips: self.mips().map(mip).collect::<Result<_, String>>()?,
                }))
            }
            _ => Ok(None),
        }
    }

    fn compressed(&self, blocks: Blocks) -> Result<Image, String> {
        let shape = self.file.shape;
        let format = match (blocks.format, self.recipe.color) {
            (BlockFormat::Bc6h { .. }, _) => Format::Rgba16Float,
            (_, ColorSpace::Srgb) => Format::Rgba8UnormSrgb,
            (_, ColorSpace::Linear) => Format::Rgba8Unorm,
        };
        let for_picking = |mip| {
            let [width, height] = shape.size_at(mip).map(|side| side as usize);
            match self.recipe.purpose.is_see_through() && 4 * width * height <= MOST_BYTES_KEPT {
                true => Ok(self.decoded_mip(mip)?.mips.concat()),
                false => Ok(Vec::new()),
            }
        };
        Ok(Image {
            revision: fresh_revision(),
            size: shape.size,
            layers: shape.layers,
            format,
            mips: self.mips().map(for_picking).collect::<Result<_, String>>()?,
            blocks: Some(blocks),
            dimmed_by: 1.0,
            resident: None,
        })
    }

    fn decoded(&self) -> Result<Image, String> {
        let shape = self.file.shape;
        // A map's mips must all be dimmed alike, and a volume's cannot be made slice by slice.
        if self.recipe.purpose == Purpose::Light || shape.mips == 1 && !shape.layers.is_3d() {
            return self.prepared(0, self.recipe);
        }
        let mut image = self.decoded_mip(0)?;
        for mip in self.mips().skip(1) {
            image.mips.append(&mut self.decoded_mip(mip)?.mips);
        }
        Ok(image)
    }

    fn decoded_mip(&self, mip: u32) -> Result<Image, String> {
        self.prepared(mip, Recipe { mips: false, ..self.recipe })
    }

    /// All layers of one of the file's mips, as the top of an image.
    fn prepared(&self, mip: u32, recipe: Recipe) -> Result<Image, String> {
        let pictures = self.file.decode(mip)?.into_iter();
        let pictures = pictures.map(|it| if self.must_lose_sign() { unsigned(it) } else { it });
        let stacked = pictures.map(|it| prepare(it, recipe)).reduce(|mut stack, layer| {
            stack.mips.iter_mut().zip(layer.mips).for_each(|(mip, more)| mip.extend(more));
            stack
        });
        Ok(Image { layers: self.file.shape.layers, ..stacked.expect("a mip has a layer") })
    }
}

/// Red and green from -1 to 1 become 0 to 1.
fn unsigned(picture: DynamicImage) -> DynamicImage {
    let mut texels = picture.into_rgba32f();
    let channels = texels.pixels_mut().flat_map(|texel| &mut texel.0[..2]);
    channels.for_each(|value| *value = *value * 0.5 + 0.5);
    DynamicImage::from(texels).into_rgba8().into()
}
