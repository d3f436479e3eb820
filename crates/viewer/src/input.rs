//! Input on its way to egui: split into batches, and without the viewer's own keys.

use std::collections::HashSet;

use egui::{Event, Key, Modifiers};
use framewright_engine::{Input, Key as PipelineKey};
use glam::Vec3;

use crate::keys::{Command, command};

/// How many times faster Shift walks.
const HURRY: f32 = 4.0;

/// Splits events so that each click or key stands alone, in at least one batch. egui looks at the
/// pointer and the modifiers once a pass, so a whole drag within one slow frame would be lost.
pub fn batches(events: Vec<Event>) -> Vec<Vec<Event>> {
    let is_step = |event: &Event| {
        use Event::*;
        matches!(event, PointerButton { .. } | Key { pressed: true, .. } | ModifiersChanged(_))
    };
    let mut batches: Vec<_> =
        events.chunk_by(|a, b| !is_step(a) && !is_step(b)).map(<[_]>::to_vec).collect();
    // What a click has changed is drawn by the pass after it.
    if events.last().is_none_or(is_step) {
        batches.push(Vec::new());
    }
    batches
}

#[derive(Default)]
pub struct Keyboard {
    /// By their place on the keyboard, so that Shift and the layout change nothing.
    held: HashSet<Key>,
    walking: HashSet<Key>,
    modifiers: Modifiers,
    /// Plain keys are left to the pipeline, but for Esc and the function keys.
    pub is_lent: bool,
}

impl Keyboard {
    /// Takes out the keys that are commands, unless a text field or a menu `is_busy` with them.
    pub fn commands(&mut self, events: &mut Vec<Event>, is_busy: bool) -> Vec<Command> {
        let mut commands = Vec::new();
        events.retain(|event| match *event {
            Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
                let place = physical_key.unwrap_or(key);
                let is_new = self.held.insert(place);
                let is_kept = key == Key::Escape || (Key::F1..=Key::F12).contains(&key);
                let is_busy = is_busy || (self.is_lent && !is_kept && !modifiers.command);
                let command = command(key, modifiers).filter(|_| !is_busy);
                commands.extend(command.filter(|command| is_new || command.repeats()));
                if command.is_none() && !is_busy && !modifiers.command {
                    self.walking.insert(place);
                }
                command.is_none()
            }
            _ => {
                self.follow(event);
                true
            }
        });
        commands
    }

    fn follow(&mut self, event: &Event) {
        match *event {
            Event::Key { key, physical_key, .. } => {
                self.held.remove(&physical_key.unwrap_or(key));
                self.walking.remove(&physical_key.unwrap_or(key));
            }
            Event::ModifiersChanged(modifiers) => self.modifiers = modifiers,
            Event::WindowFocused(false) => *self = Self::default(),
            _ => {}
        }
    }

    /// The keys that are down, with no pointer.
    pub fn input(&self) -> Input {
        let Modifiers { shift, ctrl, alt, .. } = self.modifiers;
        let modifiers =
            [("shift", shift), ("control", ctrl), ("alt", alt)].into_iter().filter(|it| it.1);
        let names = self.held.iter().map(|key| key.name()).chain(modifiers.map(|it| it.0));
        let mut input = Input::default();
        names.filter_map(PipelineKey::named).for_each(|key| input.set_pressed(key, true));
        input
    }

    /// Rightwards, upwards and forwards, in walking paces.
    pub fn walking(&self) -> Vec3 {
        let is_down = |key| f32::from(self.walking.contains(&key));
        let axes = [(Key::D, Key::A), (Key::E, Key::Q), (Key::W, Key::S)];
        let direction = Vec3::from(axes.map(|(more, less)| is_down(more) - is_down(less)));
        direction.normalize_or_zero() * if self.modifiers.shift { HURRY } else { 1.0 }
    }
}

#[cfg(test)]
mod tests {
    use egui::{PointerButton, Pos2};

    use super::*;

    fn key(key: Key, pressed: bool, modifiers: Modifiers) -> Event {
        Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
    }

    #[test]
    fn a_drag_within_one_frame_takes_several_passes() {
        let moved = || Event::PointerMoved(Pos2::ZERO);
        let button = |pressed| Event::PointerButton {
            pos: Pos2::ZERO,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let drag = batches(vec![moved(), button(true), moved(), moved(), button(false)]);
        assert_eq!(drag.iter().map(Vec::len).collect::<Vec<_>>(), [1, 1, 2, 1, 0]);
        assert_eq!(batches(Vec::new()), [[]]);
    }

    #[test]
    fn a_held_key_toggles_once_and_typing_is_left_alone() {
        let (mut keyboard, space) = (Keyboard::default(), key(Key::Space, true, Modifiers::NONE));
        let mut events = vec![space.clone(), space.clone()];
        assert_eq!(keyboard.commands(&mut events, false), [Command::Pause]);
        assert!(events.is_empty());
        let mut events = vec![key(Key::Space, false, Modifiers::NONE), space];
        assert!(keyboard.commands(&mut events, true).is_empty());
        assert_eq!(events.len(), 2);
    }

    #[test]
    fn saving_does_not_walk_backwards() {
        let mut keyboard = Keyboard::default();
        let mut events =
            vec![key(Key::S, true, Modifiers::COMMAND), key(Key::D, true, Modifiers::NONE)];
        assert_eq!(keyboard.commands(&mut events, false), [Command::Save]);
        assert_eq!(keyboard.walking(), Vec3::X);
        keyboard.commands(&mut vec![Event::WindowFocused(false)], false);
        assert_eq!(keyboard.walking(), Vec3::ZERO);
    }
}
