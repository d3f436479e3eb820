//! The rules. A click queues actions, which frames then play out one at a time.

use std::{
    collections::{BTreeMap, VecDeque},
    error::Error,
    ops::Range,
};

use framewright::{Object, ObjectId, Preload, Renderer, SceneId, Transform};

use super::{
    board::{Board, Square, are_neighbours, middle, square_at},
    unit::Unit,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const LEVELS: [&str; 2] = ["glade.toml", "ruins.toml"];
/// The knight's index among the units.
const KNIGHT: usize = 0;
const KNIGHT_HEALTH: u32 = 10;
const RAIDER_HEALTH: u32 = 5;
const SWORD_DAMAGE: u32 = 3;
/// Squares a turn.
const KNIGHT_RANGE: usize = 4;
const RAIDER_RANGE: usize = 1;
const STEP_SECONDS: f64 = 0.3;
const VANISH_SECONDS: f64 = 0.6;
/// The share of an attack after which its blow lands.
const IMPACT: f32 = 0.5;

#[derive(Clone, Copy)]
enum Action {
    Step {
        unit: usize,
        to: Square,
    },
    Equip,
    Attack {
        unit: usize,
        target: usize,
        has_landed: bool,
    },
    Die(usize),
    Vanish(usize),
    /// A raider decides what to do.
    Turn(usize),
    /// Nothing is on the board until a frame has shown it.
    Deploy,
}

pub struct Battle {
    pub level: usize,
    pub units: Vec<Unit>,
    scene: SceneId,
    next_level: Option<Preload>,
    board: Board,
    /// It lies on this square, until the knight takes it.
    sword: Option<(ObjectId, Square)>,
    /// The squares that the knight can reach, while he is selected.
    markers: Vec<ObjectId>,
    queue: VecDeque<Action>,
    /// With the times at which it starts and ends.
    current: Option<(Action, Range<f64>)>,
}

impl Battle {
    pub fn new(renderer: &mut Renderer) -> Result<Self> {
        Ok(Self {
            level: 0,
            units: Vec::new(),
            scene: renderer.load_scene(LEVELS[0])?,
            next_level: None,
            board: Board::default(),
            sword: None,
            markers: Vec::new(),
            queue: [Action::Deploy].into(),
            current: None,
        })
    }

    pub fn is_idle(&self) -> bool {
        self.current.is_none() && self.queue.is_empty()
    }

    fn are_raiders_left(&self) -> bool {
        self.units.iter().skip(1).any(Unit::is_alive)
    }

    pub fn advice(&self) -> &'static str {
        match (self.is_idle(), self.markers.is_empty(), self.sword) {
            (false, ..) => "",
            _ if !self.are_raiders_left() => "The island is free. Well fought!",
            (_, true, _) => "Click the knight.",
            (_, _, Some(_)) => "Fetch the sword.",
            _ => "Click a raider to attack.",
        }
    }

    pub fn frame(&mut self, renderer: &mut Renderer, now: f64) -> Result<()> {
        if let Some((mut action, times)) = self.current.take() {
            let is_over = now >= times.end;
            let share = if is_over { 1.0 } else { (now - times.start) / (times.end - times.start) };
            self.play(renderer, &mut action, share as f32)?;
            self.current = (!is_over).then_some((action, times));
        }
        if self.current.is_none() {
            self.start_next(renderer, now)?;
        }
        Ok(renderer.frame(now)?)
    }

    pub fn click(&mut self, renderer: &mut Renderer, pixel: [f32; 2]) -> Result<()> {
        let Some(hit) = renderer.pick(pixel)?.filter(|_| self.is_idle()) else { return Ok(()) };
        let clicked = self.units.iter().position(|unit| hit.object == Some(unit.body));
        if clicked == Some(KNIGHT) || self.markers.is_empty() {
            return self.select(renderer, clicked == Some(KNIGHT));
        }
        let sword = self.sword.filter(|(sword, _)| hit.object == Some(*sword));
        let square = sword.map_or(square_at(hit.position), |(_, square)| square);
        let target = clicked.or_else(|| self.standing_on(square)).filter(|&unit| unit != KNIGHT);
        let path = match target {
            Some(raider) => self.approach(KNIGHT, raider),
            None => self.paths(KNIGHT).remove(&square),
        };
        let Some(path) = path else { return Ok(()) };
        self.select(renderer, false)?;
        self.advance(KNIGHT, &path, KNIGHT_RANGE, target);
        let end = path.iter().take(KNIGHT_RANGE).next_back();
        if self.sword.is_some_and(|(_, square)| end == Some(&square)) {
            self.queue.push_back(Action::Equip);
        }
        self.queue.extend((1..self.units.len()).map(Action::Turn));
        Ok(())
    }

    fn select(&mut self, renderer: &mut Renderer, is_selected: bool) -> Result<()> {
        self.markers.drain(..).try_for_each(|marker| renderer.remove_object(marker))?;
        let glow = if is_selected { 5.0 } else { 0.0 };
        renderer.set_object_value(self.units[KNIGHT].body, "selection", &[glow])?;
        for (square, path) in self.paths(KNIGHT) {
            if is_selected && path.len() <= KNIGHT_RANGE {
                let marker = Object::prefab("marker").transform(Transform::at(middle(square)));
                self.markers.push(renderer.add_object(marker)?);
            }
        }
        Ok(())
    }

    fn standing_on(&self, square: Square) -> Option<usize> {
        self.units.iter().position(|unit| unit.is_alive() && unit.square == square)
    }

    fn paths(&self, unit: usize) -> BTreeMap<Square, Vec<Square>> {
        let taken: Vec<_> =
            self.units.iter().filter(|it| it.is_alive()).map(|it| it.square).collect();
        self.board.paths(self.units[unit].square, &taken)
    }

    /// The shortest way to a square beside the target.
    fn approach(&self, unit: usize, target: usize) -> Option<Vec<Square>> {
        let paths = self.paths(unit).into_iter();
        let beside = paths.filter(|(end, _)| are_neighbours(*end, self.units[target].square));
        beside.map(|(_, path)| path).min_by_key(Vec::len)
    }

    /// Has a unit walk as far as it may, and attack if it gets there, before all that is queued.
    fn advance(&mut self, unit: usize, path: &[Square], range: usize, target: Option<usize>) {
        let steps = path.iter().take(range).map(|&to| Action::Step { unit, to });
        let target = target.filter(|_| path.len() <= range);
        let attack = target.map(|target| Action::Attack { unit, target, has_landed: false });
        steps.chain(attack).rev().for_each(|action| self.queue.push_front(action));
    }

    fn start_next(&mut self, renderer: &mut Renderer, now: f64) -> Result<()> {
        let next = self.queue.pop_front();
        for (index, unit) in self.units.iter_mut().enumerate().filter(|(_, it)| it.is_alive()) {
            let walks = matches!(next, Some(Action::Step { unit, .. }) if unit == index);
            unit.keep_playing(renderer, if walks { "Walk" } else { "Idle" }, now)?;
        }
        let Some(action) = next else { return self.go_on(renderer) };
        let end = match action {
            Action::Step { unit, to } => {
                self.units[unit].face(to);
                now + STEP_SECONDS
            }
            Action::Attack { unit, target, .. } => {
                for (one, other) in [(unit, target), (target, unit)] {
                    let square = self.units[other].square;
                    self.units[one].face(square);
                    self.units[one].place(renderer, square, 0.0)?;
                }
                self.units[unit].play_once(renderer, "Attack", now)?
            }
            Action::Die(unit) => self.units[unit].play_once(renderer, "Death", now)?,
            Action::Vanish(_) => now + VANISH_SECONDS,
            Action::Equip | Action::Turn(_) | Action::Deploy => now,
        };
        self.current = Some((action, now..end));
        Ok(())
    }

    /// Shows an action this far along. It is called with 1 exactly once.
    fn play(&mut self, renderer: &mut Renderer, action: &mut Action, share: f32) -> Result<()> {
        match *action {
            Action::Step { unit, to } => {
                self.units[unit].place(renderer, to, share)?;
                if share == 1.0 {
                    self.units[unit].square = to;
                }
            }
            Action::Attack { unit, target, ref mut has_landed } if share >= IMPACT => {
                if !std::mem::replace(has_landed, true) {
                    self.wound(target, self.units[unit].damage);
                }
                let pale = (share - IMPACT) / (1.0 - IMPACT);
                renderer.set_tint(self.units[target].root, [1.0, pale, pale, 1.0])?;
            }
            Action::Vanish(unit) if share == 1.0 => {
                renderer.set_shown(self.units[unit].root, false)?
            }
            Action::Vanish(unit) => {
                renderer.set_shown(self.units[unit].root, (share * 4.0).fract() < 0.5)?;
            }
            Action::Equip => self.equip(renderer)?,
            Action::Turn(raider)
                if self.units[raider].is_alive() && self.units[KNIGHT].is_alive() =>
            {
                if let Some(path) = self.approach(raider, KNIGHT) {
                    self.advance(raider, &path, RAIDER_RANGE, Some(KNIGHT));
                }
            }
            Action::Deploy => self.deploy(renderer)?,
            Action::Attack { .. } | Action::Turn(_) | Action::Die(_) => {}
        }
        Ok(())
    }

    fn wound(&mut self, target: usize, damage: u32) {
        self.units[target].health = self.units[target].health.saturating_sub(damage);
        if !self.units[target].is_alive() {
            self.queue.push_front(Action::Vanish(target));
            self.queue.push_front(Action::Die(target));
        }
    }

    fn equip(&mut self, renderer: &mut Renderer) -> Result<()> {
        if let Some((lying, _)) = self.sword.take() {
            renderer.remove_object(lying)?;
        }
        let sword = renderer.add_object(Object::prefab("sword"))?;
        renderer.attach_to_joint(sword, self.units[KNIGHT].body, "hand.r")?;
        self.units[KNIGHT].damage = SWORD_DAMAGE;
        Ok(())
    }

    /// Goes to the next level after a victory, and to the same one after a defeat.
    fn go_on(&mut self, renderer: &mut Renderer) -> Result<()> {
        let is_next_ready = self.next_level.as_ref().is_some_and(Preload::is_ready);
        if is_next_ready && !self.are_raiders_left() {
            self.level += 1;
        } else if self.units[KNIGHT].is_alive() {
            return Ok(());
        }
        self.markers.drain(..).try_for_each(|marker| renderer.remove_object(marker))?;
        self.units.drain(..).try_for_each(|unit| renderer.remove_object(unit.root))?;
        let old = std::mem::replace(&mut self.scene, renderer.load_scene(LEVELS[self.level])?);
        renderer.unload_scene(old)?;
        self.queue.push_back(Action::Deploy);
        Ok(())
    }

    /// Puts the units where the level's file has groups named after them.
    fn deploy(&mut self, renderer: &mut Renderer) -> Result<()> {
        let find = |name: &str| {
            let object = renderer.find_object(name)?;
            Some((object, square_at(renderer.world_transform(object).ok()?.position)))
        };
        let (_, start) = find("knight").ok_or("the level has no `knight`")?;
        let raiders: Vec<_> = (1..).map_while(|number| find(&format!("raider{number}"))).collect();
        self.sword = find("sword");
        self.board = Board::survey(renderer)?.with(self.sword.map(|(_, square)| square));
        self.units.push(Unit::spawn(renderer, "knight", start, KNIGHT_HEALTH)?);
        for (_, square) in raiders {
            self.units.push(Unit::spawn(renderer, "raider", square, RAIDER_HEALTH)?);
        }
        if self.sword.is_none() {
            self.equip(renderer)?;
        }
        let next = LEVELS.get(self.level + 1);
        self.next_level = next.map(|file| renderer.preload_scene(file)).transpose()?;
        Ok(())
    }
}
