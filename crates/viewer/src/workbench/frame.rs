//! The workbench's part in a frame: taking in finished work before it, and rendering what changed.

use framewright_engine::{Diagnostics, Lens, Readback, Reload, Renderer, Request, Survey};
use glam::Vec3;
use web_time::Instant;

use super::{
    Workbench,
    camera::Motion,
    comparison::{Layout, Side},
    inspector::{Choice, Reading},
    picture,
    variant::{News, Variant},
};
use crate::Notice;

/// A stall does not become a leap of the camera.
const LONGEST_STRIDE: f32 = 0.25;

/// What one frame leaves for the next.
#[derive(Default)]
pub struct Progress {
    /// When the program started, until every variant has been on screen.
    starting: Option<Instant>,
    /// When each change that is loaded but not yet on screen was noticed.
    unshown: Vec<Instant>,
    last_stride: Option<Instant>,
    /// What the last survey, reading and map were made of.
    surveyed: Option<(usize, Option<u32>, u32)>,
    probed: Option<((usize, [u32; 2]), Lens)>,
    /// Those that a browser has yet to deliver. Meanwhile no more are asked for.
    survey: Option<Readback<Survey>>,
    reading: Option<Readback<Vec<f64>>>,
    mapped: Option<(Layout, Vec<Side>, u32)>,
    /// The scene that the camera was set in.
    scene: Option<String>,
    /// Whether the panels show figures that have changed since they were drawn.
    is_outdated: bool,
}

impl Progress {
    pub fn since(started: Instant) -> Self {
        Self { starting: Some(started), ..Self::default() }
    }
}

impl Workbench {
    /// Takes in what the background has finished. A pipeline that cannot be opened is an error if
    /// the window was opened for it, or has no other.
    pub fn poll(&mut self) -> Result<(), Diagnostics> {
        for index in (0..self.variants.len()).rev() {
            match self.variants[index].poll(&self.gpu) {
                // Its successor will try again.
                Some(_) if self.gpu.is_lost() => {}
                Some(News::Opened) => {
                    let warnings = self.variants[index].renderer().map(|it| it.warnings().clone());
                    self.notices.extend(warnings.map(Notice::Diagnostics));
                }
                Some(News::CannotOpen(errors)) => {
                    if self.progress.starting.is_some() || self.variants.len() == 1 {
                        return Err(errors);
                    }
                    self.remove_variant(index);
                    self.attempt::<()>(Err(errors));
                }
                Some(News::Reloaded(reload)) => self.follow_reload(index, reload),
                None => {}
            }
        }
        let scene = self.shared_scene();
        if self.variants[0].renderer().is_some() && self.progress.scene != scene {
            (self.camera, self.tool, self.progress.scene) = (None, None, scene);
        }
        self.leaving.retain(|job| job.poll().is_none());
        let mut captured = Vec::new();
        self.captures.jobs.retain(|job| job.poll().map(|outcome| captured.push(outcome)).is_none());
        for outcome in captured {
            self.attempt(outcome).into_iter().for_each(|message| self.say(message));
        }
        let measured = self.comparison.flip.poll(&self.gpu);
        self.attempt(measured);
        Ok(())
    }

    fn follow_reload(&mut self, index: usize, Reload { ok, diagnostics, noticed, edited }: Reload) {
        let errors = (!ok).then(|| diagnostics.clone());
        let known = std::mem::replace(&mut self.variants[index].build_errors, errors);
        if edited || (!ok && known.as_ref() != Some(&diagnostics)) {
            self.notices.push(Notice::Diagnostics(diagnostics));
        }
        match (edited, ok) {
            (true, true) => self.progress.unshown.push(noticed),
            (true, false) => self.notices.push(Notice::Loaded { ok, since: noticed }),
            (false, _) => {}
        }
    }

    /// Renders whatever has changed, and says whether every variant is on screen. An error is
    /// shown too, so the caller is free to go on.
    pub fn render(&mut self, now: Instant) -> Result<bool, Diagnostics> {
        self.progress.is_outdated = false;
        self.ask();
        self.walk(now);
        let is_ready = self.variants.iter().all(|variant| variant.renderer().is_some());
        let is_recording = self.captures.recording.is_some() && self.clock.is_playing;
        match (is_ready, is_recording) {
            (true, true) => self.clock.step(1),
            (true, false) => self.clock.tick(now),
            (false, _) => self.clock.seek(self.clock.seconds()),
        }
        let shown = self.arrangement().1.into_iter().filter_map(|side| match side {
            Side::Variant(index) => Some(index),
            Side::Pinned => None,
        });
        let shown: Vec<usize> = shown.collect();
        let mut has_drawn = false;
        for &index in &shown {
            let drawn = self.variants[index].draw(&self.clock, self.camera, self.input);
            has_drawn |= self.follow_frame(index, drawn);
        }
        let surveyed = self.survey(has_drawn && shown.contains(&self.active_index));
        let mut has_painted = false;
        for &index in &shown {
            let painted = self.variants[index].paint(self.inspector.lens());
            has_painted |= self.follow_frame(index, painted);
            self.progress.is_outdated |= self.variants[index].time(self.clock.is_playing);
        }
        let measured =
            surveyed.and_then(|()| self.probe(has_drawn)).and_then(|()| self.map(has_painted));
        self.attempt(measured);
        self.progress.is_outdated |= self.answer(has_drawn);
        if let Some(texture) = self.main_picture().filter(|_| is_ready && is_recording) {
            let frame = self.attempt(picture::download(&self.gpu, texture));
            frame.into_iter().for_each(|frame| self.captures.record(frame));
        }

        let error = shown.iter().find_map(|&index| self.variants[index].frame_error.clone());
        let Progress { starting, unshown, .. } = &mut self.progress;
        let loaded = starting.take_if(|_| is_ready).into_iter().chain(unshown.drain(..));
        self.notices.extend(loaded.map(|since| Notice::Loaded { ok: error.is_none(), since }));
        error.map_or(Ok(is_ready), Err)
    }

    /// Whether the next frame should come without waiting for input.
    pub fn wants_frame(&self) -> bool {
        let is_well =
            self.variants.iter().all(|it| it.renderer().is_some() && it.frame_error.is_none());
        self.progress.is_outdated
            || (is_well && (self.clock.is_playing || self.walking != Vec3::ZERO))
    }

    /// Has each variant build what the panels ask of it, if that has changed.
    pub fn ask(&mut self) {
        let (size, shared_scene) = (self.size(), self.shared_scene());
        let inspect = self.inspector.choice.as_ref().map(Choice::version);
        // The others wait to learn the first one's scene.
        let is_scene_known = self.scene.is_some() || self.variants[0].renderer().is_some();
        let count = if is_scene_known { self.variants.len() } else { 1 };
        for (index, variant) in self.variants.iter_mut().enumerate().take(count) {
            let scene = if index == 0 { &self.scene } else { &shared_scene }.clone();
            let wanted = Request { size, scene, inspect: inspect.clone(), ..variant.request() };
            let was_building = variant.is_building();
            variant.ask(wanted, &self.gpu, self.files, &self.wake);
            self.progress.is_outdated |= variant.is_building() != was_building;
        }
    }

    fn walk(&mut self, now: Instant) {
        let is_walking = self.walking != Vec3::ZERO;
        let last = std::mem::replace(&mut self.progress.last_stride, is_walking.then_some(now));
        if let Some(last) = last.filter(|_| is_walking) {
            let seconds = (now - last).as_secs_f32().min(LONGEST_STRIDE);
            self.move_camera(Motion::Walk(self.walking * seconds), 1.0);
        }
    }

    /// Reports an error once, however many frames it lasts.
    fn follow_frame(&mut self, index: usize, outcome: Result<bool, Diagnostics>) -> bool {
        let (known, error) = (&mut self.variants[index].frame_error, outcome.clone().err());
        if outcome != Ok(false) && *known != error && !self.gpu.is_lost() {
            self.notices.extend(error.clone().map(Notice::Diagnostics));
            (*known, self.progress.is_outdated) = (error, true);
        }
        outcome == Ok(true)
    }

    fn survey(&mut self, has_drawn: bool) -> Result<(), Diagnostics> {
        let (lens, mut survey) = (self.inspector.lens(), self.inspector.survey);
        let Progress { surveyed, survey: awaited, .. } = &mut self.progress;
        surveyed.take_if(|_| has_drawn);
        let subject = (self.active_index, lens.channel, lens.slice);
        if awaited.is_none() && surveyed.replace(subject) != Some(subject) {
            let target =
                self.variants[self.active_index].renderer_mut().and_then(Renderer::inspected);
            *awaited = target.map(|mut target| target.survey(lens)).transpose()?;
            survey.take_if(|_| awaited.is_none());
        }
        survey = Readback::collect(awaited)?.or(survey);
        self.progress.is_outdated |= awaited.is_some() || surveyed.is_none();
        let before = (self.inspector.survey, self.inspector.range);
        self.inspector.take_survey(survey);
        self.progress.is_outdated |= before != (self.inspector.survey, self.inspector.range);
        Ok(())
    }

    fn probe(&mut self, has_drawn: bool) -> Result<(), Diagnostics> {
        let Progress { probed, reading: awaited, is_outdated, .. } = &mut self.progress;
        let Some((index, texel)) = self.inspector.pointer else {
            (*probed, *awaited) = (None, None);
            *is_outdated |= self.inspector.reading.take().is_some();
            return Ok(());
        };
        probed.take_if(|_| has_drawn);
        let subject @ (_, lens) = ((index, texel), self.inspector.lens());
        if awaited.is_none() && probed.replace(subject) != Some(subject) {
            let renderer = self.variants.get_mut(index).and_then(Variant::renderer_mut);
            let target = renderer.and_then(Renderer::inspected);
            *awaited = target.map(|mut target| target.probe(lens, texel)).transpose()?;
            *is_outdated |= self.inspector.reading.take_if(|_| awaited.is_none()).is_some();
        }
        *is_outdated |= awaited.is_some();
        if let Some(numbers) = Readback::collect(awaited)? {
            self.inspector.reading = Some(Reading { texel, numbers });
        }
        Ok(())
    }

    fn map(&mut self, has_painted: bool) -> Result<(), Diagnostics> {
        let (layout, sides) = self.arrangement();
        let subject = Some((layout, sides, self.comparison.gain));
        let has_changed = self.progress.mapped != subject || has_painted;
        self.progress.mapped = subject;
        let Some([reference, test]) = self.pair().map(|pair| pair.map(Clone::clone)) else {
            return Ok(());
        };
        let (comparison, pair) = (&mut self.comparison, [&reference, &test]);
        match layout {
            Layout::Difference if has_changed => {
                comparison.subtractor.subtract(&self.gpu, pair, comparison.gain);
                self.progress.is_outdated = true;
            }
            Layout::Flip => comparison.flip.measure(&self.gpu, &self.wake, pair, has_changed)?,
            _ => {}
        }
        Ok(())
    }
}
