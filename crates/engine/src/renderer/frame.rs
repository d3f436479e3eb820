//! One frame: from the player to the world, to the views, and to the executor.

use framewright_executor::{ExternalPass, Frame};
use framewright_model::{DrawList, DrawRequest, Tick};
use framewright_source::{Diagnostic, Diagnostics};
use framewright_views::{Stage, draw_lists};

use super::Renderer;
use crate::{
    Clock,
    clock::tick_after,
    scenery::{Scenery, lock},
};

impl Renderer {
    /// Keeps the scene and the shaders' clock at one time, while views go on fading.
    pub fn hold_scene(&mut self, time: Option<f64>) {
        self.held_at = time;
    }

    /// Gives the next frame the index 0. History stays.
    pub fn count_frames_anew(&mut self) {
        self.last_tick = None;
    }

    /// Waits until at most two frames are unfinished.
    pub fn throttle(&mut self) {
        self.executor.throttle();
    }

    /// Submits the frame at `time` seconds, without waiting for the GPU.
    pub fn frame(&mut self, time: f64) -> Result<(), Diagnostics> {
        self.frame_with(time, &mut |_| ())
    }

    /// Submits the frame that `clock` stands at. Renderers that share a clock agree on the frame's
    /// index, however many each has drawn. While the clock stands still this draws the last frame
    /// again, from the same history.
    pub fn frame_on(&mut self, clock: &Clock) -> Result<(), Diagnostics> {
        self.next_index = Some(clock.frame());
        self.frame(clock.seconds())
    }

    /// Like [`frame`](Self::frame), with `host` filling the external passes.
    pub fn frame_with(
        &mut self,
        time: f64,
        host: &mut dyn FnMut(ExternalPass<'_>),
    ) -> Result<(), Diagnostics> {
        if !time.is_finite() {
            return Err(
                Diagnostic::error(format!("a frame's time must be finite, not {time}")).into()
            );
        }
        let next = tick_after(self.last_tick, time);
        let next = Tick { index: self.next_index.take().unwrap_or(next.index), ..next };
        let redrawn = self.last_tick.filter(|last| (last.time, last.index) == (time, next.index));
        let views_tick = *self.last_tick.insert(redrawn.unwrap_or(next));
        let tick = self.held_at.map_or(views_tick, |time| Tick { time, delta: 0.0, ..views_tick });
        if redrawn.is_some() {
            self.views.rewind();
            self.executor.rewind();
        }
        self.follow_world(tick, redrawn.is_some());
        self.needs_rebuild |=
            self.forget_unloaded() || *self.stage.profile() != *self.loaded.profile;
        if self.needs_rebuild {
            self.rebuild(self.request.clone())?;
        }
        self.library.release_if_asked(&self.builder, &mut self.releases_answered);
        if self.executor.plan().tells_movers_apart() {
            self.stage.sort_movers();
        }
        self.executor.follow(self.stage.data())?;
        self.apply_params();
        self.views.set_displacing(&self.executor.plan().displacing);
        if self.executor.plan().needs_shapes() {
            self.stage.publish_shapes(|class| self.views.is_unbounded(class));
        }
        self.views.update(self.executor.views(), &self.stage, views_tick);
        self.stage.assign_shadow_views(self.views.shadowed_lamps());
        if self.request.is_watched {
            self.begin_logs();
        }
        let Self { ledgers, stage, views, executor, .. } = self;
        ledgers.start_frame();
        let schedule = executor
            .schedule(views.frames(), tick.time, &mut |pass| ledgers.repairs(pass, stage, views));
        let lists = self.draw_lists(&schedule.requests)?;
        self.stage.animate_drawn(&lists);
        let (scene, views, switches) = (self.stage.data(), self.views.frames(), self.switches);
        Ok(self.executor.run(
            &schedule,
            &Frame { tick, input: self.input, scene, views, lists: &lists, switches },
            host,
        )?)
    }

    /// The only part of a frame that holds the world.
    fn follow_world(&mut self, tick: Tick, is_redrawn: bool) {
        let Scenery { world, player } = &mut *lock(&self.scenery);
        let (stage, specs) = (&mut self.stage, self.executor.views());
        if stage.is_outdated(world) {
            *stage = Stage::new(world, stage.choice().clone());
            (self.is_stage_new, self.needs_rebuild) = (true, true);
        }
        // Motion is measured from the step before, which these two lack.
        let lacks_last_step = std::mem::take(&mut self.is_stage_new) || is_redrawn;
        let earlier = lacks_last_step.then_some(tick.time - tick.delta);
        for time in earlier.into_iter().chain([tick.time]) {
            player.advance(world, time);
            player.meter_lights(world, |world| stage.camera(world, specs));
            stage.follow(world, specs);
        }
        if self.scene_params != *player.params() {
            let old = std::mem::replace(&mut self.scene_params, player.params().clone());
            self.lapsed_params
                .extend(old.into_keys().filter(|it| !player.params().contains_key(it)));
        }
    }

    /// Where many objects have moved, they are uploaded while other threads cull them.
    fn draw_lists(&mut self, requests: &[DrawRequest]) -> Result<Vec<DrawList>, Diagnostic> {
        let Self { stage, views, executor, .. } = self;
        if !stage.is_busy() {
            return Ok(draw_lists(stage, views, requests));
        }
        let (lists, uploaded) = framewright_threads::alongside(
            || draw_lists(stage, views, requests),
            || executor.upload_objects(stage.data()),
        );
        uploaded.map(|()| lists)
    }
}
