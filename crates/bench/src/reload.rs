//! The time from saving a file of `hd2d` to the moment when the GPU has finished the new frame.

use std::{
    fs,
    sync::mpsc,
    time::{Duration, Instant, SystemTime},
};

use framewright_engine::{Files, Gpu, Renderer, Request};
use serde_json::{Map, Value, json};

use crate::{Result, Run, timing::median};

const PATIENCE: Duration = Duration::from_secs(60);

/// A name, a file, and a number in it, to which each save adds new digits.
const EDITS: [(&str, &str, &str); 5] = [
    ("a param", "pipelines/effects/vignette.toml", "tint = [0.02"),
    ("the vignette's shader", "shaders/lens/vignette.wgsl", "sqrt(2.0"),
    ("bloom's halving shader", "shaders/post/bloom_down.wgsl", "edges / 16.0"),
    ("the lighting shader", "shaders/lighting/deferred.wgsl", "sun), 1.0"),
    ("brdf.wgsl", "shaders/lib/brdf.wgsl", "MIN_ROUGHNESS: f32 = 0.089"),
];

pub fn await_reload(renderer: &mut Renderer, woken: &mpsc::Receiver<()>) -> Result<()> {
    while !renderer.poll_reload().is_some_and(|reload| reload.ok) {
        woken.recv_timeout(PATIENCE)?;
    }
    Ok(())
}

pub fn measure(gpu: &Gpu, run: Run) -> Result<Value> {
    let project = tempfile::tempdir()?;
    for (name, bytes) in framewright::built_ins().iter() {
        let path = project.path().join(name);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, bytes)?;
    }
    let request = Request { size: run.size(), ..Request::new("hd2d") };
    let mut renderer = Renderer::new(gpu, Files::new(project.path(), Default::default()), request)?;
    let (wake, woken) = mpsc::channel();
    renderer.watch(move || _ = wake.send(())).map_err(|error| error.render(false))?;
    renderer.frame(0.0)?;
    renderer.take_statistics();

    // Digits that no earlier run has used, so that the driver's cache does not help.
    let mut digits = SystemTime::UNIX_EPOCH.elapsed()?.as_millis() % 9000;
    let mut figures = Map::new();
    for (name, file, number) in EDITS {
        let path = project.path().join(file);
        let text = fs::read_to_string(&path)?;
        if !text.contains(number) {
            return Err(format!("{file} no longer holds `{number}`").into());
        }
        let (mut times, mut pipelines) = (Vec::new(), 0);
        for _ in 0..run.frames {
            digits += 1;
            let edited = text.replacen(number, &format!("{number}{digits:04}1"), 1);
            let saved = Instant::now();
            fs::write(&path, edited)?;
            await_reload(&mut renderer, &woken)?;
            renderer.frame(0.0)?;
            gpu.wait();
            times.push(saved.elapsed().as_secs_f64() * 1e3);
            pipelines = renderer.take_statistics().created.pipelines;
        }
        figures.insert(name.into(), json!({ "median_ms": median(times), "pipelines": pipelines }));
    }
    Ok(figures.into())
}
