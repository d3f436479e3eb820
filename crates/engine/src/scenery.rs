//! A world and the scenes that play in it, which several renderers may share.

use std::sync::{Mutex, MutexGuard, PoisonError};

use framewright_scene::Player;
use framewright_world::World;

#[derive(Clone, Default)]
pub struct Scenery {
    pub world: World,
    pub player: Player,
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
