//! A plan as a table, as JSON and as a Graphviz graph.

use std::ops::Range;

use serde_json::{Value, json};

use super::{
    Access, Allocation, Barrier, Command, Edge, Life, Load, Origin, Pass, Plan, Region, State,
    Storage, Transfer,
};

impl Plan {
    pub fn to_json(&self) -> Value {
        let allocation = |allocation: &Allocation| {
            json!({
                "holds": allocation.holds,
                "shape": shape(&allocation.storage),
                "bytes": allocation.storage.bytes(),
                "life": life(&allocation.life),
            })
        };
        let memory = &self.memory;
        // `json!` would copy each list that is put into it.
        Value::from_iter([
            ("passes", self.passes.iter().map(pass_json).collect()),
            ("finish", self.finish.iter().map(transfer_json).collect()),
            ("culled", json!(self.culled)),
            ("allocations", self.allocations.iter().map(allocation).collect()),
            ("memory", json!({ "bytes": memory.bytes, "unshared_bytes": memory.unshared_bytes })),
        ])
    }

    pub fn to_table(&self) -> String {
        let passes = self.passes.iter().map(|pass| {
            let list = |writes: bool| {
                let accesses =
                    pass.accesses.iter().filter(|access| access.state.writes() == writes);
                accesses.map(|access| self.access_text(access)).collect::<Vec<_>>().join(", ")
            };
            [
                pass.name.clone(),
                kind(pass).to_owned(),
                list(false),
                list(true),
                pass.barriers.len().to_string(),
                notes(pass),
            ]
        });
        let allocations = self.allocations.iter().enumerate().map(|(index, allocation)| {
            let Allocation { holds, storage, .. } = allocation;
            [
                format!("#{index}"),
                shape(storage),
                megabytes(storage.bytes()),
                life(&allocation.life).to_owned(),
                holds.join(", "),
            ]
        });
        let mut text = columns(["pass", "kind", "reads", "writes", "barriers", "notes"], passes);
        text += "\n";
        text += &columns(["memory", "shape", "size", "life", "holds"], allocations);
        text += &format!(
            "\n{} in all; {} without reuse\n",
            megabytes(self.memory.bytes),
            megabytes(self.memory.unshared_bytes)
        );
        if !self.culled.is_empty() {
            text += &format!("culled: {}\n", self.culled.join(", "));
        }
        text
    }

    pub fn to_dot(&self) -> String {
        let quoted = |text: &str| {
            format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
        };
        let mut lines = vec!["node [shape=box];".to_owned()];
        for (index, pass) in self.passes.iter().enumerate() {
            lines.push(format!(
                "p{index} [label={}];",
                quoted(&format!("{}\n{}", pass.name, kind(pass)))
            ));
        }
        lines.extend(self.edges().into_iter().map(|Edge { from, to, resource }| {
            format!("p{from} -> p{to} [label={}];", quoted(resource))
        }));
        lines.extend(
            self.culled
                .iter()
                .enumerate()
                .map(|(index, name)| format!("c{index} [label={}, style=dashed];", quoted(name))),
        );
        format!("digraph plan {{\n  {}\n}}\n", lines.join("\n  "))
    }

    fn access_text(&self, access: &Access) -> String {
        let allocation = &self.allocations[access.region.allocation];
        let part = |what: &str, range: &Range<u32>, all: u32| match range.len() as u32 {
            length if length == all => String::new(),
            1 => format!(" {what} {}", range.start),
            _ => format!(" {what}s {range:?}"),
        };
        let mut text = format!("{}#{}", access.resource, access.region.allocation);
        if let Some(shape) = allocation.texture() {
            text += &(part("mip", &access.region.mips, shape.mips)
                + &part("layer", &access.region.layers, shape.layers));
        }
        if matches!(access.state, State::ColorTarget | State::DepthWrite) {
            text +=
                &format!(" ({}, {})", load(access), if access.store { "store" } else { "discard" });
        }
        text
    }
}

fn pass_json(pass: &Pass) -> Value {
    let access = |access: &Access| {
        let mut entry = region_json(&access.region);
        entry["resource"] = json!(access.resource);
        entry["state"] = json!(state(access.state));
        if access.state.writes() {
            entry["load"] = json!(load(access));
            entry["store"] = json!(access.store);
        }
        entry
    };
    let accesses = |writes: bool| {
        pass.accesses
            .iter()
            .filter(|access| access.state.writes() == writes)
            .map(access)
            .collect::<Value>()
    };
    Value::from_iter([
        ("name", json!(pass.name)),
        ("kind", json!(kind(pass))),
        ("stays_raster", json!(stays_raster(pass))),
        ("views", json!(pass.elements)),
        ("views_at_once", json!(pass.together)),
        ("rests", json!(pass.rest.is_some())),
        ("reads", accesses(false)),
        ("writes", accesses(true)),
        ("prepare", pass.prepare.iter().map(transfer_json).collect()),
        ("barriers", pass.barriers.iter().map(barrier_json).collect()),
    ])
}

fn transfer_json(transfer: &Transfer) -> Value {
    let mut entry = region_json(&transfer.to);
    match transfer.origin {
        Origin::Clear(value) => entry["clear"] = json!(value),
        Origin::Copy(from) => entry["copy_from"] = json!(from),
    }
    entry["barriers"] = transfer.barriers.iter().map(barrier_json).collect();
    entry
}

fn barrier_json(barrier: &Barrier) -> Value {
    let mut entry = region_json(&barrier.region);
    entry["from"] = json!(barrier.from.map(state));
    entry["to"] = json!(state(barrier.to));
    entry
}

fn region_json(Region { allocation, mips, layers }: &Region) -> Value {
    json!({ "allocation": allocation, "mips": [mips.start, mips.end], "layers": [layers.start, layers.end] })
}

fn kind(pass: &Pass) -> &'static str {
    match pass.command {
        Command::Screen { .. } => "screen",
        Command::ScreenCompute => "screen_compute",
        Command::Objects(_) | Command::Vertices { .. } | Command::DrawIndirect { .. } => "draw",
        Command::Dispatch(_) | Command::DispatchIndirect { .. } => "compute",
        Command::External { .. } => "external",
    }
}

fn stays_raster(pass: &Pass) -> Option<&str> {
    match &pass.command {
        Command::Screen { stays_raster } => stays_raster.as_deref(),
        _ => None,
    }
}

fn notes(pass: &Pass) -> String {
    let copies =
        pass.prepare.iter().filter(|transfer| matches!(transfer.origin, Origin::Copy(_))).count();
    let notes = [
        (pass.elements > 1).then(|| format!("{} views", pass.elements)),
        (pass.together > 1).then(|| format!("{} at once", pass.together)),
        pass.is_per_material.then(|| "for each batch of materials".to_owned()),
        pass.rest.map(|_| "rests".to_owned()),
        (copies > 0).then(|| format!("copies first: {copies}")),
        stays_raster(pass).map(|why| format!("stays raster: {why}")),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

fn load(access: &Access) -> &'static str {
    match access.loads.first() {
        Some(Load::Clear(_)) => "clear",
        Some(Load::DontCare) => "replace",
        Some(Load::Keep) | None => "load",
    }
}

fn state(state: State) -> &'static str {
    match state {
        State::Sampled => "sampled",
        State::Uniform => "uniform",
        State::Indirect => "indirect",
        State::StorageRead => "storage_read",
        State::DepthRead => "depth_read",
        State::CopySource => "copy_source",
        State::StorageWrite => "storage_write",
        State::ColorTarget => "color_target",
        State::DepthWrite => "depth_write",
        State::CopyDestination => "copy_destination",
    }
}

fn life(life: &Life) -> &'static str {
    match life {
        Life::Frame => "frame",
        Life::Resting => "resting",
        Life::Constant => "constant",
        Life::History { .. } => "history",
    }
}

fn shape(storage: &Storage) -> String {
    let Storage::Texture(shape) = storage else { return "buffer".to_owned() };
    let mut text = format!("{} {}x{}", shape.format, shape.size[0], shape.size[1]);
    text.extend(shape.depth.map(|depth| format!("x{depth}")));
    for (count, what) in
        [(shape.layers, "layers"), (shape.mips, "mips"), (shape.samples, "samples")]
    {
        text.extend((count > 1).then(|| format!(", {count} {what}")));
    }
    text
}

fn megabytes(bytes: u64) -> String {
    format!("{:.2} MB", bytes as f64 / 1e6)
}

fn columns<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<[String; N]> = [header.map(str::to_owned)].into_iter().chain(rows).collect();
    // One long cell overhangs instead of widening every row.
    let width = |column: usize| {
        rows.iter().map(|row| row[column].chars().count()).filter(|width| *width <= 48).max()
    };
    let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells: String =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        cells.trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
