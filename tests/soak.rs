//! Random edits, valid and broken, to every file of a small project under `render --watch`.
//!
//! `FRAMEWRIGHT_SOAK_EDITS` sets how many, and `FRAMEWRIGHT_SEED` gives other ones.

use std::fs;

use crate::{
    random::{Random, setting},
    support::{Live, Project, wait_for},
};

const ARGUMENTS: &str = "soaked.toml --size 48x32 --time 1 --screen-passes fragment";
const CHECKPOINTS: usize = 10;
/// Caches fill, and are emptied, within this much.
const MOST_GROWTH_MEBIBYTES: u64 = 48;

/// A file's name, how its comments start, and what writes a valid version of it.
type File = (&'static str, &'static str, fn(&mut Random) -> String);

const FILES: [File; 7] = [
    ("soaked.toml", "#", pipeline),
    ("solid.wgsl", "//", solid_shader),
    ("smear.wgsl", "//", screen_shader),
    ("tone.wgsl", "//", module),
    ("room.toml", "#", scene),
    ("props.toml", "#", props),
    ("inks.hex", ";", palette),
];

fn share(random: &mut Random) -> f32 {
    (200 + random.below(800)) as f32 / 1000.0
}

fn pipeline(random: &mut Random) -> String {
    format!(
        "output = 'color'
        scene = 'room'
        options.steps = {}
        params.gain = {}
        images.inks = 'inks.hex'
        [targets]
        depth = {{ format = 'depth32float', size = 'lit' }}
        lit = {{ format = '{}', scale = {}, clear = 0.1 }}
        color = {{ format = 'rgba8unorm-srgb' }}
        [passes.solids]
        draw = 'opaque'
        shader = 'solid'
        depth = 'depth'
        write = 'lit'
        cull = '{}'
        [passes.smear]
        repeat = {{ i = '0..steps' }}
        shader = 'smear'
        read = {{ source = 'lit', inks = 'inks' }}
        write = 'lit'
        [passes.show]
        shader = 'smear'
        defines.SHIFTED = {}
        read = {{ source = 'lit', inks = 'inks' }}
        write = 'color'",
        random.below(4),
        share(random),
        random.pick(&["rgba16float", "rgba8unorm"]),
        0.5 + share(random),
        random.pick(&["back", "none"]),
        random.one_in(2),
    )
}

fn solid_shader(random: &mut Random) -> String {
    format!(
        "#import framewright::material::project
        #import framewright::mesh::{{MeshPoint, Vertex}}
        @vertex
        fn vertex_main(vertex: Vertex) -> MeshPoint {{
            return project(vertex);
        }}
        @fragment
        fn fragment_main(point: MeshPoint) -> @location(0) vec4<f32> {{
            return vec4(abs(point.normal) * {}, 1.0);
        }}",
        share(random)
    )
}

fn screen_shader(random: &mut Random) -> String {
    format!(
        "#import \"tone.wgsl\"::tone
        struct Params {{ gain: f32 }}
        var<uniform> params: Params;
        var source: texture_2d<f32>;
        var inks: texture_2d<f32>;
        var linear_clamp: sampler;
        @fragment
        fn main(@location(0) uv: vec2<f32>) -> @location(0) vec4<f32> {{
            var at = uv;
        #ifdef SHIFTED
            at += 0.1;
        #endif
            let color = tone(textureSample(source, linear_clamp, at)) * params.gain;
            return mix(color, textureSample(inks, linear_clamp, uv), {} / 4.0);
        }}",
        share(random)
    )
}

fn module(random: &mut Random) -> String {
    format!(
        "fn tone(color: vec4<f32>) -> vec4<f32> {{\n    return color + {} / 8.0;\n}}",
        share(random)
    )
}

fn scene(random: &mut Random) -> String {
    format!(
        "include = 'props'
        [camera]
        position = [{}, 2, 4]
        orbit = {}
        [materials.clay]
        color = [{}, 0.5, 0.2]
        double_sided = {}
        [[objects]]
        shape = 'sphere'
        scale = 2",
        share(random),
        random.below(90),
        share(random),
        random.one_in(2),
    )
}

fn props(random: &mut Random) -> String {
    format!(
        "[[objects]]
        shape = '{}'
        material = 'clay'
        scale = {}
        spin = {}
        scatter = {{ count = {}, size = [4, 1, 4], seed = {} }}",
        random.pick(&["box", "cone", "cylinder", "plane"]),
        share(random) * random.pick(&[0.5, -0.5]),
        random.below(90),
        1 + random.below(150),
        random.below(1000),
    )
}

fn palette(random: &mut Random) -> String {
    (0..2 + random.below(6)).map(|_| format!("{:06x}\n", random.below(1 << 24))).collect()
}

fn resident_mebibytes(live: &Live) -> u64 {
    let status = fs::read_to_string(format!("/proc/{}/status", live.id())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<u64>().unwrap() >> 10
}

struct Editor<'a> {
    project: &'a Project,
    live: Live,
    random: Random,
    edits: usize,
    refused: usize,
}

impl Editor<'_> {
    /// Spoils one file a few times or not at all, and leaves it valid.
    fn work_on_a_file(&mut self) {
        let &(name, comment, valid) = self.random.pick(&FILES);
        if self.random.one_in(20) {
            fs::remove_file(self.project.path(name)).unwrap();
            assert!(!self.is_accepted(), "{name} is gone");
        }
        loop {
            let (text, is_valid) = (valid(&mut self.random), self.random.one_in(2));
            let text = if is_valid { text } else { self.random.damaged(&text) };
            // The comment makes every save a change.
            self.project.save(name, &format!("{comment} edit {}\n{text}", self.edits));
            let is_accepted = self.is_accepted();
            if is_valid {
                return assert!(is_accepted, "{text}\n{}", self.live.stderr());
            }
        }
    }

    fn is_accepted(&mut self) -> bool {
        let is_accepted = self.live.next_line()["ok"] == true;
        self.edits += 1;
        self.refused += usize::from(!is_accepted);
        is_accepted
    }
}

#[test]
fn random_edits_leave_flat_memory_and_the_frame_of_a_fresh_start() {
    let wanted: usize = setting("FRAMEWRIGHT_SOAK_EDITS").unwrap_or(80);
    let (project, mut random) = (Project::empty(), Random::seeded());
    FILES.iter().for_each(|(name, _, valid)| project.save(name, &valid(&mut random)));
    let mut command = project.command(&format!("render {ARGUMENTS} --watch --json -o live.png"));
    // The validation layer's memory would hide ours.
    let live = Live::start(command.env("WGPU_VALIDATION", "0"));
    let mut editor = Editor { project: &project, live, random, edits: 0, refused: 0 };
    let mut memory = Vec::new();
    for checkpoint in 1..=CHECKPOINTS {
        while editor.edits < wanted * checkpoint / CHECKPOINTS {
            editor.work_on_a_file();
        }
        memory.push(resident_mebibytes(&editor.live));
    }
    let Editor { live, mut random, edits, refused, .. } = editor;
    println!("{edits} edits, {refused} refused; MiB resident after each tenth: {memory:?}");
    let fresh = project.render(ARGUMENTS);
    assert!(project.picture("live.png") == fresh);
    assert!(refused > edits / 10);
    let (early, late) = memory.split_at(CHECKPOINTS / 2);
    assert!(*late.iter().max().unwrap() <= early.iter().max().unwrap() + MOST_GROWTH_MEBIBYTES);

    // Saves that come faster than builds must end in the same way.
    for (name, _, valid) in FILES.iter().cycle().take(3 * FILES.len()) {
        let text = valid(&mut random);
        project.save(name, &random.damaged(&text));
        project.save(name, &text);
    }
    let last = project.render(ARGUMENTS);
    assert!(last != fresh);
    wait_for("the last frame", || (project.picture("live.png") == last).then_some(()));
    for sign in ["panicked", "the GPU failed", "[ERROR"] {
        assert!(!live.stderr().contains(sign), "{}", live.stderr());
    }
}
