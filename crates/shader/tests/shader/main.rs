//! The crate as its callers see it. In each project, the first file is the root.

mod composition;
mod errors;
mod linking;
mod reflection;
mod uniformity;

use std::{path::Path, sync::Arc};

use framewright_model::{Define, ProgramForm, ShaderRequest};
use framewright_shader::{Linkage, Linked, Shader, Shaders, Slot};
use framewright_source::Files;
use naga::{
    back::wgsl::{WriterFlags, write_string},
    valid::{Capabilities, ValidationFlags, Validator},
};

type Project<'a> = [(&'a str, &'a str)];

fn request(file: &str, defines: &[(&str, Define)]) -> ShaderRequest {
    ShaderRequest {
        file: Path::new("/in-memory").join(file),
        defines: defines.iter().map(|(name, value)| (name.to_string(), *value)).collect(),
        material: None,
    }
}

fn compose_with(project: &Project, request: &ShaderRequest) -> Arc<Shader> {
    let files = Files::in_memory(project.iter().copied());
    Shaders::default().compose(&files, request).unwrap_or_else(|errors| panic!("{errors}"))
}

fn compose(project: &Project) -> Arc<Shader> {
    compose_with(project, &request(project[0].0, &[]))
}

/// Binds the variables that `entries` use in group 1, by their index.
fn linkage(shader: &Shader, form: ProgramForm, entries: &[usize]) -> Linkage {
    let uses = entries.iter().flat_map(|entry| &shader.interface().entry_points[*entry].uses);
    let slots =
        uses.map(|&variable| Slot { variable, group: 1, binding: variable as u32, per_view: None });
    Linkage { form, slots: slots.collect() }
}

fn link(shader: &Shader, form: ProgramForm, entries: &[usize]) -> Arc<Linked> {
    shader.link(&linkage(shader, form, entries)).unwrap_or_else(|errors| panic!("{errors}"))
}

fn link_screen(shader: &Shader) -> Arc<Linked> {
    link(shader, ProgramForm::ScreenFragment { entry: 0 }, &[0])
}

fn wgsl(linked: &Linked) -> String {
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    let info = validator.validate(&linked.module).unwrap();
    write_string(&linked.module, &info, WriterFlags::empty()).unwrap()
}

/// A screen pass that starts with `head` and returns the number `value`.
fn screen(head: &str, value: &str) -> String {
    format!("{head}\n@fragment fn main() -> @location(0) f32 {{ return {value}; }}")
}

#[track_caller]
fn assert_has(text: &str, wanted: &[&str]) {
    for part in wanted {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}
