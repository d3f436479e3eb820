//! Random pipelines, as plain data and as TOML.

use std::ops::Range;

use framewright_graph::{Diagnostics, Plan};
use framewright_model::{Dimension, Format, Layout, Rows, ScreenMode, Stage, VariableKind};
use proptest::{option, prelude::*};

use crate::support::{Project, shader, texture};

const RESOURCES: usize = 4;
const MOST_PASSES: usize = 10;

#[derive(Clone, Debug)]
pub struct Resource {
    pub is_buffer: bool,
    pub mips: u32,
    pub layers: u32,
    /// For a buffer, a file.
    pub has_clear: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Nearest,
    Previous,
    After(usize),
}

#[derive(Clone, Debug)]
pub struct Part {
    pub resource: usize,
    pub mips: Range<u32>,
    pub layers: Range<u32>,
    pub moment: Moment,
}

impl Part {
    pub fn cells(&self) -> Vec<(u32, u32)> {
        self.mips
            .clone()
            .flat_map(|mip| self.layers.clone().map(move |layer| (mip, layer)))
            .collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Screen,
    Blend,
    Compute,
    PerMaterial,
    /// It draws the objects that its last read chooses.
    Chosen,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    Always,
    Every(u64),
    WhenMoved,
}

#[derive(Clone, Debug)]
pub struct Pass {
    pub is_on: bool,
    pub kind: Kind,
    pub pace: Pace,
    pub reads: Vec<Part>,
    pub write: Part,
}

impl Pass {
    /// Those that are its shader's variables.
    pub fn bound_reads(&self) -> &[Part] {
        &self.reads[..self.reads.len() - usize::from(self.kind == Kind::Chosen)]
    }

    /// A screen pass that writes two layers does so through a view of two elements.
    pub fn elements(&self) -> u32 {
        if self.kind == Kind::Compute { 1 } else { self.write.layers.len() as u32 }
    }

    /// The two elements of that view move at different rates.
    pub fn runs(&self, element: u32, frame: u64) -> bool {
        match self.pace {
            Pace::Always => true,
            Pace::Every(frames) => frame.is_multiple_of(frames),
            Pace::WhenMoved => {
                frame.is_multiple_of(if self.elements() == 1 { 4 } else { 2 + u64::from(element) })
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Pipeline {
    pub resources: Vec<Resource>,
    pub passes: Vec<Pass>,
    /// The output, then the versions to keep.
    pub outputs: Vec<Part>,
    lowers: bool,
    reuses: bool,
}

type Choice = (usize, Option<u32>, Option<u32>, Moment);

fn choice() -> impl Strategy<Value = Choice> {
    let moment = prop_oneof![7 => Just(Moment::Nearest), 1 => Just(Moment::Previous), 2 => (0..MOST_PASSES).prop_map(Moment::After)];
    (0..RESOURCES, option::of(0..2u32), option::of(0..2u32), moment)
}

pub fn pipeline() -> impl Strategy<Value = Pipeline> {
    let shape = prop_oneof![5 => Just((false, 1, 1)), 2 => Just((false, 2, 1)), 2 => Just((false, 2, 2)), 2 => Just((true, 1, 1))];
    let resource =
        (shape, prop::bool::weighted(0.9)).prop_map(|((is_buffer, mips, layers), has_clear)| {
            Resource { is_buffer, mips, layers, has_clear }
        });
    let kind = prop_oneof![5 => Just(Kind::Screen), 1 => Just(Kind::Blend), 1 => Just(Kind::Compute), 1 => Just(Kind::PerMaterial), 2 => Just(Kind::Chosen)];
    let pace = prop_oneof![7 => Just(Pace::Always), 2 => (2..4u64).prop_map(Pace::Every), 1 => Just(Pace::WhenMoved)];
    let pass =
        (prop::bool::weighted(0.9), kind, pace, prop::collection::vec(choice(), 0..3), choice());
    let parts = (
        prop::collection::vec(resource, RESOURCES),
        prop::collection::vec(pass, 1..=MOST_PASSES),
        prop::collection::vec(choice(), 1..3),
        any::<bool>(),
        prop::bool::weighted(0.8),
    );
    parts.prop_map(|(mut resources, passes, outputs, lowers, reuses)| {
        outputs.iter().for_each(|(resource, ..)| resources[*resource].is_buffer = false);
        let count = passes.len();
        let part = |(resource, mip, layer, moment): Choice| {
            let span =
                |one: Option<u32>, all: u32| one.map_or(0..all, |one| one % all..one % all + 1);
            let moment =
                if let Moment::After(pass) = moment { Moment::After(pass % count) } else { moment };
            Part {
                resource,
                mips: span(mip, resources[resource].mips),
                layers: span(layer, resources[resource].layers),
                moment,
            }
        };
        let buffer = resources.iter().position(|resource| resource.is_buffer);
        let passes = passes.into_iter().map(
            |(is_on, kind, pace, mut reads, (resource, mip, layer, moment))| {
                let kind = match (kind, buffer) {
                    _ if resources[resource].is_buffer => Kind::Compute,
                    (Kind::Chosen, None) => Kind::Screen,
                    _ => kind,
                };
                reads.extend(
                    buffer
                        .filter(|_| kind == Kind::Chosen)
                        .map(|flags| (flags, None, None, moment)),
                );
                let write = part((resource, mip.or(Some(0)), layer, Moment::Nearest));
                Pass { is_on, kind, pace, reads: reads.into_iter().map(part).collect(), write }
            },
        );
        let output = |(resource, _, _, moment): Choice| {
            part((
                resource,
                Some(0),
                Some(0),
                if moment == Moment::Previous { Moment::Nearest } else { moment },
            ))
        };
        Pipeline {
            passes: passes.collect(),
            outputs: outputs.into_iter().map(output).collect(),
            resources: resources.clone(),
            lowers,
            reuses,
        }
    })
}

fn name(part: &Part) -> String {
    match part.moment {
        Moment::After(pass) => format!("r{}@p{pass}", part.resource),
        _ => format!("r{}", part.resource),
    }
}

fn reference(part: &Part) -> String {
    let one = |key: &str, range: &Range<u32>| {
        if range.len() == 1 { format!(", {key} = {}", range.start) } else { String::new() }
    };
    format!(
        "{{ target = '{}', previous = {}{}{} }}",
        name(part),
        part.moment == Moment::Previous,
        one("mip", &part.mips),
        one("layer", &part.layers)
    )
}

impl Pipeline {
    pub fn toml(&self) -> String {
        let mut text = format!(
            "output = '{}'\nviews.pair = {{ kind = 'cascades', count = 2 }}\n",
            name(&self.outputs[0])
        );
        for (index, Resource { is_buffer, mips, layers, has_clear }) in
            self.resources.iter().enumerate()
        {
            let clear = if *has_clear { format!(", clear = {}", index + 1) } else { String::new() };
            text += &match is_buffer {
                true if *has_clear => {
                    format!("buffers.r{index} = {{ count = 'scene.objects', file = 'data.bin' }}\n")
                }
                true => format!("buffers.r{index} = {{ count = 'scene.objects' }}\n"),
                false => format!(
                    "targets.r{index} = {{ format = 'rgba16float', mips = {mips}, layers = {layers}{clear} }}\n"
                ),
            };
        }
        for (index, pass) in self.passes.iter().enumerate() {
            text += &format!(
                "\n[passes.p{index}]\nwhen = {}\nshader = 'p{index}.wgsl'\nwrite.result = {}\n",
                pass.is_on,
                reference(&pass.write)
            );
            text.extend(
                pass.bound_reads()
                    .iter()
                    .enumerate()
                    .map(|(number, read)| format!("read.input{number} = {}\n", reference(read))),
            );
            text += match pass.kind {
                Kind::Screen => "",
                Kind::Blend => "blend = 'add'\n",
                Kind::Compute => "dispatch = [1, 1, 1]\n",
                Kind::PerMaterial => "per_material = 'opaque'\n",
                Kind::Chosen => "draw.queues = 'opaque'\n",
            };
            let flags = &pass.reads[pass.bound_reads().len()..];
            text.extend(
                flags.iter().map(|it| format!("draw.chosen_objects = {}\n", reference(it))),
            );
            text += if pass.elements() == 2 { "view = 'pair'\n" } else { "" };
            text += &match pass.pace {
                Pace::Always => String::new(),
                Pace::Every(frames) => format!("run.every = {frames}\n"),
                Pace::WhenMoved => "run.on = 'moved'\n".to_owned(),
            };
        }
        text
    }

    pub fn compile(&self) -> Result<Plan, Diagnostics> {
        let kind =
            |part: &Part, writable: bool| match (self.resources[part.resource].is_buffer, writable)
            {
                (true, _) => VariableKind::Storage {
                    layout: Layout {
                        header_bytes: 0,
                        rows: Rows::Runtime,
                        stride: 4,
                        members: Vec::new(),
                    },
                    writable,
                },
                (false, true) => VariableKind::StorageTexture {
                    dimension: Dimension::D2Array,
                    format: Format::Rgba16Float,
                    reads: false,
                    writes: true,
                },
                (false, false) => texture(Dimension::D2Array),
            };
        let shaders = self.passes.iter().enumerate().map(|(index, pass)| {
            let mut variables: Vec<_> = pass
                .bound_reads()
                .iter()
                .enumerate()
                .map(|(number, read)| (format!("input{number}"), kind(read, false)))
                .collect();
            variables.extend(
                (pass.kind == Kind::Compute)
                    .then(|| ("result".to_owned(), kind(&pass.write, true))),
            );
            let stage = if pass.kind == Kind::Compute { Stage::Compute } else { Stage::Fragment };
            let mut interface = shader(stage, variables);
            if pass.kind == Kind::Chosen {
                interface.entry_points.extend(shader(Stage::Vertex, Vec::new()).entry_points);
            }
            (format!("p{index}.wgsl"), interface)
        });
        let project = Project {
            files: vec![
                ("random.toml".to_owned(), self.toml()),
                ("data.bin".to_owned(), "data".to_owned()),
            ],
            shaders: shaders.collect(),
            keep: self.outputs[1..].iter().map(name).collect(),
            screen_mode: if self.lowers { ScreenMode::Compute } else { ScreenMode::Fragment },
            no_reuse: !self.reuses,
            ..Project::default()
        };
        project.compile()
    }
}
