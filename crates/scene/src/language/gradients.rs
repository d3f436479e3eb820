//! Textures that are baked from a list of colours.

use framewright_assets::model::Interpolation;
use framewright_model::{Format, Image, Layers, fresh_revision};
use framewright_source::{Diagnostic, Located};
use half::f16;

use super::{
    keys::{Form, check_stops},
    syntax::ParamValue,
};
use crate::motion::{Blend, Moment, Signal};

const TEXELS: u32 = 256;

/// Each texel holds the gradient at its centre, so a sample at `u` reads the gradient at `u`.
pub(super) fn bake(
    stops: &Located<Vec<Located<ParamValue>>>,
    at: Option<&Located<Vec<f32>>>,
    interpolation: Interpolation,
) -> Result<Image, Diagnostic> {
    if stops.is_empty() {
        return Err(Diagnostic::error("a gradient needs at least one colour").at(&stops.span));
    }
    at.map_or(Ok(()), |at| check_stops("at", at, stops))?;
    let color = |stop: &Located<ParamValue>| match stop.0[..] {
        [grey] => Ok(vec![grey, grey, grey, 1.0]),
        _ => Form::Rgba.convert("gradient", stop),
    };
    // Steps are bands, so the last one needs room after its start.
    let gaps = (stops.len() - usize::from(interpolation != Interpolation::Step)).max(1);
    let even = || (0..stops.len()).map(|stop| stop as f32 / gaps as f32).collect();
    let blend = Blend {
        over: Signal::Steady(vec![0.0]),
        param: String::new(),
        at: at.map_or_else(even, |at| at.value.clone()),
        values: stops
            .iter()
            .map(|stop| color(stop).map(Signal::Steady))
            .collect::<Result<_, _>>()?,
        interpolation,
        period: None,
    };
    let texel = |index: u32| {
        let mut color = [0.0; 4];
        blend.sample_at((index as f32 + 0.5) / TEXELS as f32, Moment::at(0.0), &mut color);
        color.map(|channel| f16::from_f32(channel).clamp(f16::MIN, f16::MAX).to_ne_bytes())
    };
    let mips = vec![(0..TEXELS).flat_map(texel).flatten().collect()];
    let (size, format) = ([TEXELS, 1], Format::Rgba16Float);
    Ok(Image {
        revision: fresh_revision(),
        size,
        layers: Layers::FLAT,
        format,
        mips,
        blocks: None,
        dimmed_by: 1.0,
        resident: None,
    })
}
