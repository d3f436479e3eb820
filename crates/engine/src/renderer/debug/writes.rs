//! Following a frame from write to write.

use std::fmt;

use framewright_executor::Lens;
use framewright_graph::{Plan, VersionName, plan::TextureShape};
use framewright_model::Scalar;
use framewright_source::{Diagnostics, Span};

use crate::Renderer;

/// One mip and layer of a target, or a buffer, as one pass leaves it.
pub(super) struct Write {
    pub version: VersionName,
    pub shape: Option<TextureShape>,
    pass: Span,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub version: VersionName,
    /// That of its pass.
    pub place: Span,
    pub texel: [u32; 2],
    pub value: Vec<f64>,
}

/// The first write that holds a NaN or an infinity.
#[derive(Clone, Debug)]
pub struct BadValue {
    pub version: VersionName,
    pub place: Span,
    pub is_nan: bool,
    /// In a target: how many texels are bad, and the display's pixel over one, if the target covers it.
    pub count: Option<u64>,
    pub pixel: Option<[u32; 2]>,
    /// Such as `texel 3,4`, or `[7].speed`.
    pub at: String,
}

impl Step {
    /// Each channel, in the shortest digits that name it.
    pub fn numbers(&self) -> Vec<String> {
        let digits = |&it: &f64| {
            if it.fract() == 0.0 && it.abs() < 1e10 {
                it.to_string()
            } else {
                format!("{:?}", it as f32)
            }
        };
        self.value.iter().map(digits).collect()
    }
}

impl fmt::Display for BadValue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { version, is_nan, count, at, .. } = self;
        let (pass, what) = (
            version.after.as_deref().unwrap_or_default(),
            if *is_nan { "a NaN" } else { "an infinity" },
        );
        let target = VersionName { after: None, ..version.clone() };
        write!(out, "`{pass}` is the first pass to write {what}: to `{target}`, at {at}")?;
        count
            .filter(|count| *count > 1)
            .map_or(Ok(()), |count| write!(out, " and {} more", count - 1))
    }
}

/// In the order in which they happen.
pub(super) fn all(plan: &Plan) -> Vec<Write> {
    let mut found: Vec<Write> = Vec::new();
    for pass in &plan.passes {
        for access in pass.accesses.iter().filter(|access| access.state.writes()) {
            let shape = plan.allocations[access.region.allocation].texture().copied();
            for layer in if shape.is_some() { access.region.layers.clone() } else { 0..1 } {
                let (resource, after) = (access.resource.clone(), Some(pass.name.clone()));
                let version = VersionName { resource, after, mip: access.region.mips.start, layer };
                found.push(Write { version, shape, pass: pass.span.clone() });
            }
        }
    }
    found
}

fn lens(slice: u32) -> Lens {
    Lens { channel: None, range: [0.0, 1.0], slice }
}

impl Renderer {
    /// Only those that the request keeps.
    fn kept_writes(&self) -> Vec<Write> {
        all(self.plan())
            .into_iter()
            .filter(|write| self.request.keep.contains(&write.version))
            .collect()
    }

    pub(super) fn story(&mut self) -> Result<Vec<Step>, Diagnostics> {
        let mut story = Vec::new();
        for Write { version, shape, pass } in self.kept_writes() {
            let is_picture =
                |it: &TextureShape| it.layers == 1 && it.depth.is_none() && version.mip == 0;
            let Some(texel) = shape.filter(is_picture).and_then(|it| self.texel_in(it.size)) else {
                continue;
            };
            let value =
                self.executor.inspect(self.kept(&version)?).probe(lens(0), texel)?.wait()?;
            story.push(Step { version, place: pass, texel, value });
        }
        Ok(story)
    }

    pub(super) fn first_non_finite(&mut self) -> Result<Option<BadValue>, Diagnostics> {
        for write in self.kept_writes() {
            let found = match write.shape {
                Some(shape) => self.non_finite_texel(write, shape)?,
                None => {
                    self.contents(&write.version)?.first_non_finite().map(|(at, value)| BadValue {
                        version: write.version,
                        place: write.pass,
                        is_nan: value.is_nan(),
                        count: None,
                        pixel: None,
                        at,
                    })
                }
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn non_finite_texel(
        &mut self,
        write: Write,
        shape: TextureShape,
    ) -> Result<Option<BadValue>, Diagnostics> {
        let (output, info) = (self.kept(&write.version)?, shape.format.info());
        let can_hold_one =
            info.scalar == Scalar::Float && info.name.contains("float") && !shape.format.is_depth();
        for slice in (0..shape.extent(write.version.mip)[2]).filter(|_| can_hold_one) {
            let survey = self.executor.inspect(output).survey(lens(slice))?.wait()?;
            if survey.nans + survey.infinities == 0 {
                continue;
            }
            let pixels = self.executor.read_output(output)?;
            let first =
                pixels.values.iter().position(|texel| texel.iter().any(|it| !it.is_finite()));
            let texel = first
                .filter(|_| slice == 0)
                .map(|at| [at as u32 % pixels.size[0], at as u32 / pixels.size[0]]);
            return Ok(Some(BadValue {
                version: write.version,
                place: write.pass,
                is_nan: survey.nans > 0,
                count: Some(survey.nans + survey.infinities),
                pixel: texel
                    .filter(|_| shape.layers == 1)
                    .and_then(|it| self.pixel_over(it, pixels.size)),
                at: texel.map_or(format!("slice {slice}"), |[x, y]| format!("texel {x},{y}")),
            }));
        }
        Ok(None)
    }

    /// A pixel of the display that [`texel_in`](Self::texel_in) takes to this texel.
    fn pixel_over(&mut self, texel: [u32; 2], size: [u32; 2]) -> Option<[u32; 2]> {
        let (chosen, display) = (self.chosen, self.size());
        let mut pixel = display.map(|side| side / 2);
        for axis in 0..2 {
            let found = (0..display[axis]).find(|&at| {
                pixel[axis] = at;
                self.chosen.pixel = Some(pixel);
                self.texel_in(size).is_some_and(|it| it[axis] == texel[axis])
            });
            self.chosen = chosen;
            found?;
        }
        Some(pixel)
    }
}
