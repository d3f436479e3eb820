//! Starting clips and sprites' animations, and asking about them.

use framewright_source::Diagnostic;

use super::Scene;
use crate::{
    AnimationData, ObjectId,
    description::Object,
    motion::{Fade, Playback},
};

/// Under a flurry of fades, older poses than this many are dropped.
const MOST_FADES: usize = 8;

impl Scene {
    /// Loops a clip of the object's model, or plays an animation of its sheet, from `start_time` on. `None` gives the rest pose.
    pub fn play(
        &mut self,
        id: ObjectId,
        clip: Option<&str>,
        start_time: f64,
    ) -> Result<(), Diagnostic> {
        self.animate(id, AnimationData::of(clip), start_time)
    }

    pub fn animate(
        &mut self,
        id: ObjectId,
        animation: AnimationData,
        start_time: f64,
    ) -> Result<(), Diagnostic> {
        if !start_time.is_finite() {
            return Err(Diagnostic::error(format!("a clip cannot start at {start_time}")));
        }
        animation.check()?;
        let index = self.slot_of(id)?;
        self.begin(index, &animation, start_time)?;
        let fading = self.objects.slots[index].object.fades.as_ref().map_or(0, |it| it.len());
        let played = &mut self.edits.objects.entry(id).or_default().played;
        played.drain(..played.len().saturating_sub(fading));
        played.push((animation, start_time));
        Ok(())
    }

    /// In seconds, at its own speed.
    pub fn clip_length(&self, id: ObjectId, clip: &str) -> Result<f64, Diagnostic> {
        let object = &self.objects.slots[self.slot_of(id)?].object;
        Ok(duration(object, playback(object, clip)?.clip))
    }

    /// The time at which what it plays comes to rest, if it does.
    pub fn animation_end(&self, id: ObjectId) -> Result<Option<f64>, Diagnostic> {
        let object = &self.objects.slots[self.slot_of(id)?].object;
        Ok(object.playback.and_then(|playback| playback.end(duration(object, playback.clip))))
    }

    pub(super) fn begin(
        &mut self,
        index: usize,
        animation: &AnimationData,
        start: f64,
    ) -> Result<(), Diagnostic> {
        let object = &mut self.objects.slots[index].object;
        let own = animation.clip.as_deref().map(|name| playback(object, name)).transpose()?;
        let playback = own.map(|own| Playback {
            start,
            speed: animation.speed.into(),
            looped: animation.looped.unwrap_or(own.looped),
            offset: if animation.speed < 0.0 { duration(object, own.clip) } else { 0.0 },
            ..own
        });
        let earlier = object.fades.take().unwrap_or_default();
        if animation.fade > 0.0 && object.model.is_some() {
            let finished =
                earlier.iter().rposition(|fade| fade.progress(start.min(self.time)) == 1.0);
            let first = finished
                .map_or(0, |last| last + 1)
                .max((earlier.len() + 1).saturating_sub(MOST_FADES));
            let fade = Fade { from: object.playback, start, seconds: animation.fade.into() };
            object.fades = Some(earlier[first..].iter().copied().chain([fade]).collect());
        }
        self.start(index, playback);
        Ok(())
    }

    /// Gives the object a rig in the pose that it asks for, if its model has clips.
    /// A sprite starts the animation instead.
    pub(super) fn start(&mut self, index: usize, playback: Option<Playback>) {
        let slot = self.objects.change(index);
        if slot.object.sprites.is_some() {
            slot.object.playback = playback;
            return self.players.wake(index, slot);
        }
        let model = slot.object.model.as_ref();
        let Some(model) = model.filter(|model| !model.clips.is_empty()) else { return };
        slot.object.playback = playback;
        slot.rig.into_iter().for_each(|rig| self.rigs.release(rig));
        let style = self.stage.style(index, &slot.object);
        let rig = self.rigs.acquire(model, &slot.object, style, &mut self.catalog, &mut self.data);
        slot.rig = Some(rig);
        for (&row, &deformation) in slot.rows.iter().zip(&self.rigs.all[rig].deformations) {
            self.rows.rebucket(row as usize, |bucket| bucket.deformation = deformation);
        }
    }
}

/// Plays a clip from time zero, as its file describes it.
fn playback(object: &Object, name: &str) -> Result<Playback, Diagnostic> {
    match (&object.sprites, &object.model) {
        (Some(sprites), _) if sprites.is_map => {
            Err(Diagnostic::error("a map's tiles play animations of their own"))
        }
        (Some(sprites), _) => sprites.sheet.playback(name),
        (None, Some(model)) => Ok(Playback::new(model.clip(name)?)),
        (None, None) => Err(Diagnostic::error("a group has no clips to play")),
    }
}

fn duration(object: &Object, clip: usize) -> f64 {
    match (&object.sprites, &object.model) {
        (Some(sprites), _) => sprites.sheet.animations[clip].duration(),
        (None, model) => model.as_ref().map_or(0.0, |model| model.clips[clip].duration.into()),
    }
}
