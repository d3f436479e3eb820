//! The pipeline and scene languages. What they accept is also played for a few frames.

use std::sync::Arc;

use crate::harness::Scene;
use framewright_graph::Plan;
use framewright_model::{DrawFilter, DrawRequest, Queue, SceneProfile, Sort, Tick};
use framewright_source::{Diagnostics, Files};
use framewright_views::{Views, draw_lists};
use serde_json::Value;

use super::{
    campaign::Campaign,
    grammar::{Grammar, to_toml},
};
use crate::{offline::Offline, random::Random, support::Project};

const CASE: &str = "case.toml";
const MOST_DESCENDANTS: usize = 200;
const ODD_WORDS: [&str; 9] =
    ["", "#ff8800", "é", "a.b", "all", "display", "camera", "../..", "position"];
const EXPRESSIONS: [&str; 10] = [
    "0..3",
    "2..1",
    "0..300",
    "i",
    "i - 1",
    "{i}",
    "1 / 3",
    "display.width",
    "scene.lights",
    "color@show",
];

#[test]
fn pipelines() {
    let project = Project::copy_of("fuzz/seeds");
    let (files, offline) =
        (Files::new(project.path(""), framewright::built_ins()), Offline::default());
    let profile = offline.scene(&files, "small").map(|scene| scene.profile().clone()).unwrap();
    let seeds = ["graph.toml", "raster.toml", "variant.toml", "views.toml"];
    let schema = framewright_graph::schema().to_value();
    let seeds = seeds.map(|name| project.read(name));
    evolve(Campaign::new("pipelines", 400), &schema, &seeds, &files, &offline, |files| {
        let plan = offline.plan(files, CASE, &[], &profile)?;
        offline.modules(files, &plan)?;
        assert!(plan.memory.bytes <= plan.memory.unshared_bytes && !plan.to_table().is_empty());
        play(&mut offline.scene(files, "small")?, &plan, Sort::Batched);
        Ok(())
    });
}

#[test]
fn scenes() {
    let project = Project::copy_of("fuzz/seeds");
    let (files, offline) =
        (Files::new(project.path(""), framewright::built_ins()), Offline::default());
    let plans = ["false", "true"].map(|staged| {
        let settings = [("staged".to_owned(), staged.to_owned())];
        offline.plan(&files, "views", &settings, &SceneProfile::default()).unwrap()
    });
    let seeds = ["small.toml", "solids.toml", "motion.toml", "sprites.toml"];
    let schema = framewright_scene::schema().to_value();
    let seeds = seeds.map(|name| project.read(name));
    evolve(Campaign::new("scenes", 400), &schema, &seeds, &files, &offline, |files| {
        for (plan, sort) in plans.iter().zip([Sort::Layers, Sort::BackToFront]) {
            play(&mut offline.scene(files, CASE)?, plan, sort);
        }
        Ok(())
    });
}

/// Cases that are accepted are changed further.
fn evolve(
    mut campaign: Campaign,
    schema: &Value,
    seeds: &[String],
    files: &Files,
    offline: &Offline,
    work: impl Fn(&Files) -> Result<(), Diagnostics>,
) {
    let mut files = files.clone();
    for seed in seeds {
        // Each case then starts from a snapshot that has read what the seeds need.
        files = files.with_content(CASE, seed.as_bytes());
        work(&files).unwrap_or_else(|errors| panic!("{errors}"));
    }
    let trees: Vec<Value> = seeds.iter().map(|seed| toml::from_str(seed).unwrap()).collect();
    let (mut random, mut descendants) = (Random::seeded(), Vec::<Value>::new());
    while campaign.goes_on() {
        let mut run =
            |text: &str| campaign.run(text, || work(&files.with_content(CASE, text.as_bytes())));
        if random.one_in(5) {
            let seed = random.pick(seeds);
            run(&random.damaged(seed));
            continue;
        }
        let is_new_line = descendants.is_empty() || random.one_in(3);
        let parent = random.pick(if is_new_line { &trees } else { &descendants });
        let words = ODD_WORDS.into_iter().chain(EXPRESSIONS).map(str::to_owned).collect();
        let child = Grammar { schema, random: &mut random, words }.mutated(parent);
        if run(&to_toml(&child)) {
            descendants.push(child);
        }
        if descendants.len() == MOST_DESCENDANTS {
            descendants.clear();
            offline.shaders.sweep();
        }
    }
    campaign.finish();
}

/// What a frame does before it reaches the GPU.
fn play(scene: &mut Scene, plan: &Plan, sort: Sort) {
    let queues = vec![Queue::Opaque, Queue::Cutout, Queue::Blended];
    let filter = Arc::new(DrawFilter::of(queues, sort));
    let requests = (0..plan.views.len()).map(|view| DrawRequest {
        view,
        element: 0,
        filter: filter.clone(),
        repair: None,
    });
    let (requests, mut views) = (requests.collect::<Vec<_>>(), Views::default());
    for (index, time) in (0..).zip([0.0, 0.7, 100_000.0]) {
        let tick = Tick { time, delta: 0.1, index };
        scene.specs.clone_from(&plan.views);
        scene.advance(tick);
        views.update(&plan.views, &scene.stage, tick);
        let lists = draw_lists(&scene.stage, &views, &requests);
        let rows = scene.data().objects.rows();
        assert!(lists.iter().flat_map(|list| &list.instances).all(|row| (*row as usize) < rows));
        scene.stage.animate_drawn(&lists);
    }
}
