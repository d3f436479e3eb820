//! A sheet's animations: those of its file's tags, and those of its table.

use framewright_assets::art;
use framewright_source::{Diagnostic, Located};
use framewright_world::sprite::{FrameSequence, HEADINGS, SpriteAnimation, heading_named};
use indexmap::IndexMap;

use super::{
    Loader,
    checks::POSITIVE,
    sheets::FrameNames,
    syntax::{FrameKey, Name, SpriteAnimationTable},
};

/// The name of the animation that a file without tags gets, of all its frames.
const UNTAGGED: &str = "all";

fn sequence(art: &art::Sheet, frames: &[u32], fps: Option<f32>, degrees: f32) -> FrameSequence {
    let seconds = |frame: u32| match fps {
        Some(fps) => f64::from(fps).recip(),
        None => whole_milliseconds(art.frames[frame as usize].duration),
    };
    FrameSequence::new(frames.iter().map(|&frame| (frame, seconds(frame))), degrees)
}

/// Files count in milliseconds. A tenth of a second must be just that, or loops would drift.
pub(super) fn whole_milliseconds(seconds: f32) -> f64 {
    (f64::from(seconds) * 1000.0).round().max(1.0) / 1000.0
}

/// Splits a name such as `walk_up_left`, `Walk Down` or `walk_72deg`.
fn stem_and_heading(name: &str) -> Option<(&str, f32)> {
    const GAPS: [char; 3] = ['_', '-', ' '];
    let heading = |text: &str| match text.strip_suffix("deg") {
        Some(degrees) => degrees.parse().ok().filter(|it| (0.0..360.0).contains(it)),
        None => heading_named(&text.replace(GAPS, "_")),
    };
    name.match_indices(GAPS).find_map(|(at, _)| Some((&name[..at], heading(&name[at + 1..])?)))
}

fn from_tags(art: &art::Sheet) -> IndexMap<String, SpriteAnimation> {
    let mut animations = IndexMap::new();
    let mut families = IndexMap::<&str, (Vec<FrameSequence>, bool)>::new();
    for tag in &art.tags {
        let (frames, looped) = (tag.sequence(), tag.repeat.is_none());
        let alone = || SpriteAnimation::new(vec![sequence(art, &frames, None, 0.0)], looped);
        animations.entry(tag.name.clone()).or_insert_with(alone);
        if let Some((stem, degrees)) = stem_and_heading(&tag.name) {
            let (sequences, _) = families.entry(stem).or_insert((Vec::new(), looped));
            sequences.push(sequence(art, &frames, None, degrees));
        }
    }
    for (stem, (sequences, looped)) in families {
        animations
            .entry(stem.to_owned())
            .or_insert_with(|| SpriteAnimation::new(sequences, looped));
    }
    if art.tags.is_empty() && art.frames.len() > 1 {
        let frames: Vec<u32> = (0..art.frames.len() as u32).collect();
        animations.insert(
            UNTAGGED.into(),
            SpriteAnimation::new(vec![sequence(art, &frames, None, 0.0)], true),
        );
    }
    animations
}

impl Loader<'_> {
    pub(super) fn animations(
        &mut self,
        (art, names): (&art::Sheet, &FrameNames),
        tables: &IndexMap<Name, SpriteAnimationTable>,
    ) -> Option<IndexMap<String, SpriteAnimation>> {
        let (mut animations, mut is_sound) = (from_tags(art), true);
        for (name, table) in tables {
            let fps = self.number("fps", &table.fps, POSITIVE);
            match self.diagnostics.ok(animation((art, names), name, table, fps)) {
                Some(animation) => _ = animations.insert(name.value.clone(), animation),
                None => is_sound = false,
            }
        }
        is_sound.then_some(animations)
    }
}

fn animation(
    (art, names): (&art::Sheet, &FrameNames),
    name: &Name,
    table: &SpriteAnimationTable,
    fps: Option<f32>,
) -> Result<SpriteAnimation, Diagnostic> {
    let directed = table.directions().into_iter().zip(HEADINGS);
    let mut lists: Vec<_> =
        directed.filter_map(|(list, name)| Some((list.as_ref()?, heading_named(name)?))).collect();
    match (&table.frames, lists.is_empty()) {
        (Some(frames), true) => lists.push((frames, 0.0)),
        (None, false) => {}
        _ => {
            let message = "an animation needs `frames`, or frames for directions, but not both";
            let hint = format!("the directions are {}", HEADINGS.join(", "));
            return Err(Diagnostic::error(message).at(&name.span).hint(hint));
        }
    }
    let checked = |(frames, degrees): (&Located<Vec<FrameKey>>, f32)| {
        if frames.is_empty() {
            return Err(Diagnostic::error("an animation needs at least one frame").at(&frames.span));
        }
        let numbers = frames.iter().map(|key| key.number(names, art.frames.len()));
        let numbers: Vec<u32> =
            numbers.collect::<Result<_, _>>().map_err(|it| it.at(&frames.span))?;
        Ok(sequence(art, &numbers, fps, degrees))
    };
    let sequences = lists.into_iter().map(checked).collect::<Result<_, Diagnostic>>()?;
    Ok(SpriteAnimation::new(sequences, table.looped.unwrap_or(true)))
}
