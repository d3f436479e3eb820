//! What window events mean.

use glam::{Vec2, vec2};
use winit::{
    event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{Key, NamedKey},
};

use crate::orbit::Motion;

pub const CONTROLS: &str = "\
Controls:
  Left drag                          Orbit
  Right, middle or Shift+left drag   Pan
  Wheel                              Zoom
  R                                  Return to the scene's camera
  Space                              Pause
  Esc                                Quit";

/// Touchpads scroll in pixels, and wheels in notches.
const PIXELS_A_NOTCH: f32 = 40.0;

pub enum Action {
    Draw,
    /// The window may have become visible, or changed its size.
    Refresh,
    Move(Motion),
    ResetCamera,
    TogglePause,
    Quit,
}

#[derive(Default)]
pub struct Controls {
    cursor: Option<Vec2>,
    held: Option<MouseButton>,
    shift: bool,
}

impl Controls {
    pub fn action(&mut self, event: &WindowEvent) -> Option<Action> {
        match event {
            WindowEvent::RedrawRequested => return Some(Action::Draw),
            WindowEvent::Resized(_) | WindowEvent::Occluded(false) => return Some(Action::Refresh),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return Some(Action::Quit),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => return key(event),
            WindowEvent::MouseWheel { delta, .. } => return Some(Action::Move(zoom(*delta))),
            WindowEvent::CursorMoved { position, .. } => {
                return self.drag(vec2(position.x as f32, position.y as f32)).map(Action::Move);
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.held = state.is_pressed().then_some(*button);
            }
            WindowEvent::ModifiersChanged(keys) => self.shift = keys.state().shift_key(),
            WindowEvent::Focused(false) => self.held = None,
            _ => {}
        }
        None
    }

    fn drag(&mut self, cursor: Vec2) -> Option<Motion> {
        let pixels = cursor - self.cursor.replace(cursor)?;
        match self.held? {
            MouseButton::Left if !self.shift => Some(Motion::Orbit(pixels)),
            MouseButton::Left | MouseButton::Right | MouseButton::Middle => {
                Some(Motion::Pan(pixels))
            }
            _ => None,
        }
    }
}

fn key(event: &KeyEvent) -> Option<Action> {
    if event.state != ElementState::Pressed || event.repeat {
        return None;
    }
    match event.logical_key.as_ref() {
        Key::Named(NamedKey::Escape) => Some(Action::Quit),
        Key::Named(NamedKey::Space) => Some(Action::TogglePause),
        Key::Character("r" | "R") => Some(Action::ResetCamera),
        _ => None,
    }
}

fn zoom(delta: MouseScrollDelta) -> Motion {
    Motion::Zoom(match delta {
        MouseScrollDelta::LineDelta(_, notches) => notches,
        MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_A_NOTCH,
    })
}
