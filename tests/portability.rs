//! Every built-in pipeline keeps to WebGPU's defaults, and translates for Metal, DirectX 12 and browsers.

use std::{
    collections::HashSet,
    error::Error,
    fs,
    path::{Path, PathBuf},
};

use framewright_engine::{
    ControlKind, Document, Files, Folder, Gpu, OptionValue, Renderer, Request, ScreenMode,
    controls, wgpu,
};
use framewright_graph::plan::Program;
use framewright_model::{ProgramForm, VariableKind};
use framewright_shader::without_invariance;
use naga::{
    EntryPoint, Module, ShaderStage,
    back::{hlsl, msl, pipeline_constants::process_overrides, wgsl},
    valid::{Capabilities, ModuleInfo, ValidationFlags, Validator},
};

use crate::{offline::Offline, support::Project};

/// Switches that take a look's stages away.
const LEFT_OFF: [&str; 1] = ["reference"];
/// Numbers that are switches too.
const COUNTS: [(&str, &str); 1] = [("impostors", "4")];

type Settings = Vec<(String, String)>;

fn built_in_pipelines() -> Vec<String> {
    let built_ins = framewright::built_ins();
    let paths = built_ins.keys().filter(|path| path.parent() == Some(Path::new("pipelines")));
    let names: Vec<String> =
        paths.map(|path| path.file_stem().unwrap().display().to_string()).collect();
    assert!(names.len() >= 7, "{names:?}");
    names
}

/// All of the pipeline's own switches on, and each value that one option can then be changed to.
fn options(files: &Files, pipeline: &str) -> (Settings, Settings) {
    let (mut all_on, mut changes) = (Settings::new(), Settings::new());
    for control in controls(files, &Request::new(pipeline)).unwrap() {
        // One that a pass computes for its sub-graph changes with those that it is computed from.
        let ControlKind::Option { default, choices, written: Some(_), .. } = control.kind else {
            continue;
        };
        let (name, is_switch) = (control.name, matches!(default, OptionValue::Bool(_)));
        let set = |value: &str| (name.clone(), value.to_owned());
        if is_switch && !name.contains('.') && !LEFT_OFF.contains(&name.as_str()) {
            all_on.push(set("true"));
        }
        all_on.extend(COUNTS.iter().filter(|(own, _)| *own == name).map(|(_, count)| set(count)));
        let switch = [false, true].map(OptionValue::Bool).into_iter().filter(|_| is_switch);
        changes.extend(choices.into_iter().chain(switch).map(|value| set(&value.to_string())));
    }
    changes.retain(|change| !all_on.contains(change));
    (all_on, changes)
}

/// A folder of WGSL for `scripts/check-tint`, and of HLSL for `scripts/check-fxc`.
struct Translations {
    folder: PathBuf,
    hlsl: HashSet<String>,
}

impl Translations {
    fn new(name: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("translated").join(name);
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        Self { folder, hlsl: HashSet::new() }
    }

    /// With the oldest Metal and shader model that wgpu uses for all of WebGPU.
    fn add(&mut self, name: &str, module: &Module) -> Result<(), Box<dyn Error>> {
        let info = Validator::new(
            ValidationFlags::all(),
            Capabilities::default() | Capabilities::SHADER_FLOAT16_IN_FLOAT32,
        )
        .validate(module)?;
        let options = msl::Options { lang_version: (2, 1), ..Default::default() };
        let (metal, in_metal) = msl::write_string(module, &info, &options, &Default::default())?;
        let text = wgsl::write_string(module, &info, wgsl::WriterFlags::empty())?;
        fs::write(self.folder.join(format!("{name}.wgsl")), text)?;
        assert!(!module.entry_points.is_empty());
        let relaxed = without_invariance(module);
        for (index, entry) in module.entry_points.iter().enumerate() {
            assert!(metal.contains(&in_metal.entry_point_names[index].clone()?));
            let is_vertex = entry.stage == ShaderStage::Vertex;
            let text = hlsl_for_fxc(if is_vertex { module } else { &relaxed }, &info, entry)?;
            assert!(is_vertex || !text.contains("precise float4"), "{name}");
            if self.hlsl.insert(text.clone()) {
                fs::write(self.folder.join(format!("{name} {}.hlsl", entry.name)), text)?;
            }
        }
        Ok(())
    }
}

/// What wgpu's DirectX 12 backend gives FXC, but for the numbers of the registers. A comment on the
/// first line names the profile and the function.
fn hlsl_for_fxc(
    module: &Module,
    info: &ModuleInfo,
    entry: &EntryPoint,
) -> Result<String, Box<dyn Error>> {
    // A vertex shader passes on only what its fragment shader reads.
    let fragment = (module.entry_points.iter())
        .filter(|_| entry.stage == ShaderStage::Vertex)
        .find_map(|other| hlsl::FragmentEntryPoint::new(module, &other.name));
    let chosen = Some((entry.stage, entry.name.as_str()));
    let (module, info) = process_overrides(module, info, chosen, &Default::default())?;
    let options = hlsl::Options {
        shader_model: hlsl::ShaderModel::V5_1,
        // In a space that no bind group has.
        special_constants_binding: Some(hlsl::BindTarget { space: 254, ..Default::default() }),
        ..Default::default()
    };
    let only = hlsl::PipelineOptions { entry_point: Some((entry.stage, entry.name.clone())) };
    let mut text = String::new();
    let written =
        hlsl::Writer::new(&mut text, &options, &only).write(&module, &info, fragment.as_ref())?;
    let function = written.entry_point_names[0].clone()?;
    let stage = hlsl::shader_stage_to_hlsl_str(entry.stage);
    Ok(format!("// {stage}_{} {function}\n{text}", options.shader_model.to_str()))
}

#[test]
fn every_option_fits_the_default_limits_and_translates_to_metal_and_hlsl() {
    let project = Project::empty();
    let files = Files::new(project.path(""), framewright::built_ins());
    let (mut offline, mut translated) = (Offline::default(), HashSet::new());
    let mut translations = Translations::new("pipelines");
    for pipeline in built_in_pipelines() {
        let path = files.resolve(&pipeline, None, Folder::Pipelines).unwrap();
        let scene =
            framewright_graph::default_scene(&Document::load(&files, &path).unwrap(), &files, &[]);
        let scene = offline.scene(&files, scene.unwrap().unwrap().to_str().unwrap()).unwrap();
        let (all_on, changes) = options(&files, &pipeline);
        let changed = changes.into_iter().map(|change| [all_on.clone(), vec![change]].concat());
        for settings in [Vec::new(), all_on.clone()].into_iter().chain(changed) {
            for mode in [ScreenMode::Fragment, ScreenMode::Compute] {
                offline.device.screen_mode = mode;
                let plan = offline.plan(&files, &pipeline, &settings, scene.profile());
                let plan = plan.unwrap_or_else(|why| panic!("{pipeline} {settings:?}: {why}"));
                for (pass, linked) in offline.modules(&files, &plan).unwrap() {
                    if translated.insert(linked.fingerprint) {
                        let name = format!("{pipeline} {pass} {}", translated.len());
                        translations
                            .add(&name, &linked.module)
                            .unwrap_or_else(|why| panic!("{pipeline}, {pass}: {why}"));
                    }
                }
            }
        }
    }
    println!("{} modules", translated.len());
    assert!(translated.len() > 200);
}

#[test]
fn the_shaders_of_the_engine_and_the_viewer_translate_too() {
    // Stands for what the executor writes above a shader that reads an output.
    let reader = "@group(0) @binding(0) var source: texture_2d<f32>;
        fn bits(at: vec2<i32>, slice: i32) -> vec4<u32> { return bitcast<vec4<u32>>(texel(at)); }
        fn value(raw: vec4<u32>) -> vec4<f32> { return bitcast<vec4<f32>>(raw); }
        fn texel(at: vec2<i32>) -> vec4<f32> { return textureLoad(source, at, 0); }";
    let mut translations = Translations::new("engine");
    for (index, (above, text)) in [
        ("", include_str!("../crates/executor/src/calibrate.wgsl")),
        ("", include_str!("../crates/executor/src/geometry/deform.wgsl")),
        ("", include_str!("../crates/executor/src/geometry/rays/masks.wgsl")),
        ("", include_str!("../crates/executor/src/geometry/rays/refit.wgsl")),
        ("", include_str!("../crates/executor/src/data/patch.wgsl")),
        ("", include_str!("../crates/executor/src/draw/choose.wgsl")),
        ("", include_str!("../crates/executor/src/erase.wgsl")),
        (reader, include_str!("../crates/executor/src/output/present.wgsl")),
        (reader, include_str!("../crates/executor/src/output/inspect.wgsl")),
        ("", include_str!("../crates/viewer/src/workbench/difference.wgsl")),
    ]
    .into_iter()
    .enumerate()
    {
        let module = naga::front::wgsl::parse_str(&[above, text].concat()).unwrap();
        translations.add(&index.to_string(), &module).unwrap();
    }
}

/// A device with WebGPU's default limits and no optional feature. wgpu holds its user to them.
pub fn plainest_gpu() -> Gpu {
    let adapter = pollster::block_on(Gpu::instance().request_adapter(&Default::default())).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    assert_eq!(device.limits().max_storage_buffers_per_shader_stage, 8);
    assert_eq!(device.features(), wgpu::Features::empty());
    Gpu::from_device(device, queue)
}

#[test]
fn every_pipeline_renders_with_its_options_on_and_no_optional_feature() {
    let (project, gpu) = (Project::empty(), plainest_gpu());
    let files = Files::new(project.path(""), framewright::built_ins());
    let modes = [ScreenMode::Compute, ScreenMode::Fragment].into_iter().cycle();
    for (pipeline, mode) in built_in_pipelines().iter().zip(modes) {
        let (settings, _) = options(&files, pipeline);
        let request =
            Request { size: [96, 54], settings, screen_mode: Some(mode), ..Request::new(pipeline) };
        let picture = Renderer::new(&gpu, files.clone(), request).and_then(|mut renderer| {
            assert!(renderer.warnings().is_empty(), "{pipeline}: {}", renderer.warnings());
            for program in renderer.plan().passes.iter().flat_map(|pass| &pass.programs) {
                assert!(compute_uniforms(program) <= 7, "{pipeline} would corrupt lavapipe's heap");
            }
            renderer.frame(0.0)?;
            renderer.read_display()
        });
        let picture = picture.unwrap_or_else(|why| panic!("{pipeline}: {why}"));
        let pixels = picture.as_chunks::<4>().0;
        let edges = pixels.windows(2).filter(|pair| pair[0] != pair[1]).count();
        assert!(edges > 100, "{pipeline} shows next to nothing");
    }
}

fn compute_uniforms(program: &Program) -> usize {
    let is_uniform = |kind: &VariableKind| matches!(kind, VariableKind::Uniform(_));
    let own = program.bindings.iter().filter(|it| is_uniform(&it.kind)).count();
    match program.form {
        ProgramForm::Compute { .. } => own,
        ProgramForm::ScreenCompute { .. } => own + 1,
        _ => 0,
    }
}
