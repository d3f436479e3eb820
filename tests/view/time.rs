//! The frame's index and its history, as the clock is paused, stepped and restarted.

use framewright_engine::{Clock, Files, Gpu, Renderer, Request};

use crate::support::{Desktop, Project, flat_shader, wait_for};

#[test]
fn home_and_f5_start_the_frames_index_again() {
    let (project, desktop) = (Project::copy_of("live"), Desktop::new());
    let shader = flat_shader("vec3(f32(frame.index == 0u), f32(frame.index == 1u), 1.0)");
    project.save("paint.wgsl", &format!("#import framewright::frame::frame\n{shader}"));
    let _live = desktop.view(&project, "paint.toml --size 64x48");
    for (keys, color) in [
        ("period period", [0, 0, 255]),
        ("Home", [255, 0, 255]),
        ("period", [0, 255, 255]),
        ("F5", [255, 0, 255]),
    ] {
        desktop.xdotool(&format!("key {keys}"));
        wait_for(keys, || (desktop.pixel([32, 24]) == color).then_some(()));
    }
}

fn open(project: &Project, pipeline: &str) -> Renderer {
    let files = Files::new(project.path(""), framewright::built_ins());
    let request = Request { size: [32, 18], ..Request::new(pipeline) };
    Renderer::new(&Gpu::open(None).unwrap(), files, request).unwrap()
}

fn draw(renderer: &mut Renderer, clock: &Clock) -> Vec<[f32; 4]> {
    renderer.frame_on(clock).unwrap();
    renderer.read_target(None).unwrap().values
}

#[test]
fn a_paused_redraw_does_not_advance_history_even_after_a_reload() {
    let project = Project::copy_of("cases");
    let (mut renderer, mut clock) = (open(&project, "history"), Clock::new(0.0, 60.0));
    for count in [1.0, 2.0, 3.0] {
        clock.step(1);
        assert_eq!([(); 3].map(|()| draw(&mut renderer, &clock)[0][0]), [count; 3]);
    }
    renderer.watch(|| ()).unwrap();
    project.edit("history.toml", "offset = 1", "offset = 10");
    assert!(wait_for("the reload", || renderer.poll_reload()).ok);
    assert_eq!(draw(&mut renderer, &clock)[0][0], 12.0);
    clock.step(1);
    assert_eq!(draw(&mut renderer, &clock)[0][0], 22.0);
}

#[test]
fn a_redraw_repeats_the_frame_of_a_moving_scene_and_of_resting_passes() {
    let project = Project::copy_of("language");
    let scene = "camera = { position = [0, 1, 3], orbit = 90 }
        objects = [{ shape = 'box', spin = 200 }]
        lights = [{ kind = 'sun', direction = [-1, -2, -1] }]";
    project.save("turning.toml", scene);
    let options = "options = { antialiasing = 'taa', shadows = false, bloom = false }";
    project.save("smooth.toml", &format!("extends = 'deferred'\nscene = 'turning'\n{options}"));
    for pipeline in ["smooth", "resting"] {
        let [mut once, mut twice] = [(); 2].map(|()| open(&project, pipeline));
        let mut clock = Clock::new(0.0, 16.0);
        for frame in 0..6 {
            draw(&mut twice, &clock);
            assert!(draw(&mut twice, &clock) == draw(&mut once, &clock), "{pipeline}, {frame}");
            clock.step(1);
        }
    }
}
