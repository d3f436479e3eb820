//! The rows behind shaders' `frame` and `input`.

use std::collections::BTreeMap;

use framewright_graph::{
    Plan,
    plan::{Pass, Source, TableName},
};
use framewright_model::{Input, SceneData, Table, Tick};

use crate::Placement;

pub struct FrameTables {
    /// By the size of the display.
    pub frames: BTreeMap<[u32; 2], Table>,
    pub input: Table,
    /// That of the last frame, and of the one before.
    inputs: [Option<Input>; 2],
}

impl FrameTables {
    pub fn new(plan: &Plan, old: Option<&Self>) -> Self {
        let frames = plan.passes.iter().flat_map(Pass::bindings).filter_map(|it| match it.source {
            Source::Table(TableName::Frame(display)) => Some((display, Table::with_rows(1))),
            _ => None,
        });
        let inputs = old.map_or([None; 2], |old| old.inputs);
        Self { frames: frames.collect(), input: Table::with_rows(1), inputs }
    }

    pub fn rewind(&mut self) {
        self.inputs[0] = self.inputs[1];
    }

    pub fn set_frame(&mut self, tick: Tick, scene: &SceneData, has_history: bool) {
        for (display, table) in &mut self.frames {
            for (name, value) in [
                ("time", tick.time as f32),
                // Wraps after half a year, while a float still holds it exactly.
                ("seconds", (tick.time.floor() % f64::from(1 << 24)) as f32),
                ("fraction", tick.time.rem_euclid(1.0) as f32),
                ("delta", tick.delta as f32),
                // Wraps while a float still holds it exactly.
                ("index", (tick.index % (1 << 24)) as f32),
                ("history_valid", f32::from(has_history)),
                ("light_count", scene.lights.rows() as f32),
                ("sun_count", scene.sun_count as f32),
                ("object_count", scene.objects.rows() as f32),
            ] {
                table.set(name, 0, &[value]);
            }
            table.set("display_size", 0, &display.map(|side| side as f32));
        }
    }

    pub fn set_input(&mut self, now: Input, Placement { output, corner, scale, .. }: Placement) {
        let before = self.inputs[0].unwrap_or_default();
        self.inputs = [Some(now), Some(before)];
        // A pointer that has just come has not moved.
        let pointers = [now.pointer, now.pointer.and(before.pointer.or(now.pointer))];
        let names = [
            ["pointer", "pointer_uv", "keys"],
            ["previous_pointer", "previous_pointer_uv", "previous_keys"],
        ];
        for (([in_pixels, in_uv, keys], pointer), input) in
            names.into_iter().zip(pointers).zip([now, before])
        {
            let uv = pointer.map(|at| {
                [0, 1].map(|axis| (at[axis] - corner[axis]) / (scale * output[axis] as f32))
            });
            self.input.set(in_pixels, 0, &pointer.unwrap_or([-1.0; 2]));
            self.input.set(in_uv, 0, &uv.unwrap_or([-1.0; 2]));
            self.input.set(keys, 0, &input.key_words().map(f32::from));
        }
        self.input.set("has_pointer", 0, &[now.pointer.is_some().into()]);
        self.input.set("buttons", 0, &[now.buttons().into()]);
    }
}
