//! What a change to a running scene costs the frame's thread, beside a frame without one.

use std::{fs, path::Path, sync::mpsc, time::Instant};

use framewright_engine::{
    Files, Gpu, Renderer, Request,
    world::{AnimationData, MeshData, NewObject},
};
use serde_json::{Value, json};

use crate::{Result, Run, reload::await_reload, timing::median};

pub fn measure(gpu: &Gpu, scene: &Path, model: &Path, run: Run) -> Result<Value> {
    let project = tempfile::tempdir()?;
    let save = |exposure: f32| {
        let text = format!("extends = 'deferred'\nparams.exposure = {exposure}");
        fs::write(project.path().join("mine.toml"), text)
    };
    save(0.0)?;
    let scene = Some(scene.canonicalize()?.display().to_string());
    let request = Request { size: run.size(), scene, ..Request::new("mine.toml") };
    let mut renderer =
        Renderer::new(gpu, Files::new(project.path(), framewright::built_ins()), request)?;
    let (wake, woken) = mpsc::channel();
    renderer.watch(move || _ = wake.send(())).map_err(|error| error.render(false))?;
    let model = renderer.load_model(&model.canonicalize()?.display().to_string())?;
    let clip = model.clips.first().ok_or("the model has no clips")?.name.clone();
    let add = |_| renderer.scenery().world.objects.add(NewObject::of_model(model.clone()));
    let actors: Vec<_> = (0..run.frames).map(add).collect();
    renderer.frame(0.0)?;

    let mut timed = |change: &mut dyn FnMut(&mut Renderer, u32) -> Result<()>| -> Result<Value> {
        let mut times = Vec::new();
        for index in 0..run.frames {
            renderer.take_statistics();
            let start = Instant::now();
            change(&mut renderer, index)?;
            renderer.frame(0.0)?;
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
        let mesh_bytes = renderer.take_statistics().created.mesh_bytes;
        Ok(json!({ "median_ms": median(times), "mesh_bytes": mesh_bytes }))
    };
    Ok(json!({
        "no change": timed(&mut |_, _| Ok(()))?,
        "a new mesh": timed(&mut |renderer, _| {
            let positions = (0..3000).map(|at| [at % 3 / 2, at % 3 % 2, at / 3].map(|it| it as f32 / 1e3));
            let mesh = MeshData { positions: positions.collect(), ..MeshData::default() };
            let world = &mut renderer.scenery().world;
            let model = world.meshes.add(mesh).and_then(|id| world.meshes.get(id));
            world.objects.add(NewObject::of_model(model.map_err(|error| error.render(false))?));
            Ok(())
        })?,
        "a first play": timed(&mut |renderer, index| {
            let played = renderer.scenery().world.objects.animate(actors[index as usize], &AnimationData::of(Some(&clip)), index.into());
            Ok(played.map_err(|error| error.render(false))?)
        })?,
        "a saved param, with the wait for its build": timed(&mut |renderer, index| {
            save((index + 1) as f32 / 100.0)?;
            await_reload(renderer, &woken)
        })?,
    }))
}
