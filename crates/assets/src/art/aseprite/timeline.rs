//! Where the frames of an export lay in their sprite. Aseprite lists every tag and slice by the
//! sprite's frame numbers, however few frames it exports, so only the frames' names can tell.

use std::{cmp::Reverse, collections::HashSet};

use crate::art::Tag;

/// A frame's name, such as `hero #walk 2.aseprite`, taken apart.
struct Name<'a> {
    /// All before the number: `hero #walk`.
    stem: &'a str,
    /// It counts from the first frame of the tag or the range, and counts empty frames too.
    number: Option<u32>,
    /// It is written as Aseprite's default format writes it, and so counts from zero.
    is_default: bool,
}

pub(super) struct Timeline {
    /// For each exported frame, its number in the sprite.
    pub sources: Vec<u32>,
    /// The tags that were exported, by exported frames.
    pub tags: Vec<Tag>,
}

impl Timeline {
    pub fn of(names: &[&str], tags: &[Tag]) -> Self {
        let names: Vec<Name> = names.iter().map(|name| Name::parse(name)).collect();
        let lacks_frames = tags.iter().any(|tag| tag.last as usize >= names.len());
        let (mut sources, mut named) = (Vec::new(), HashSet::new());
        for run in names.chunk_by(|one, next| one.stem == next.stem && one.number < next.number) {
            let numbers: Option<Vec<u32>> = run.iter().map(|name| name.number).collect();
            if let Some(tag) = tag_of(run, tags, lacks_frames) {
                named.insert(&tag.name);
                sources.extend(within_tag(tag, numbers, run.len() as u32));
                continue;
            }
            let has_gaps = |all: &[u32]| (all[all.len() - 1] - all[0]) as usize >= all.len();
            let places = sources.len() as u32..(sources.len() + run.len()) as u32;
            let is_telling = |all: &Vec<u32>| run[0].is_default || lacks_frames || has_gaps(all);
            sources.extend(numbers.filter(is_telling).unwrap_or_else(|| places.collect()));
        }
        if named.is_empty() && lacks_frames && sources.iter().copied().eq(0..names.len() as u32) {
            let start = start_of_range(tags, names.len() as u32);
            sources.iter_mut().for_each(|source| *source = source.saturating_add(start));
        }
        let tags = tags.iter().filter_map(|tag| {
            let exported = exported(tag, &sources)?;
            // Of a tag that only overlaps the chosen ones, a stump is left.
            let is_meant = named.is_empty() || named.contains(&tag.name);
            (is_meant || span(&exported) == span(tag)).then_some(exported)
        });
        Self { tags: tags.collect(), sources }
    }
}

impl<'a> Name<'a> {
    fn parse(name: &'a str) -> Self {
        let is_extension =
            |end: &str| !end.is_empty() && end.bytes().all(|it| it.is_ascii_alphabetic());
        let title = name.rsplit_once('.').filter(|(_, end)| is_extension(end));
        let (title, has_extension) = title.map_or((name, false), |(title, _)| (title, true));
        let stem = title.trim_end_matches(|it: char| it.is_ascii_digit());
        let digits = &title[stem.len()..];
        let is_padded = digits.len() > 1 && digits.starts_with('0');
        match stem.strip_suffix(' ').filter(|_| has_extension && !is_padded) {
            Some(stem) => Self { stem, number: digits.parse().ok(), is_default: true },
            // A tag of one frame gets no number, so any digits are its own.
            None if has_extension && stem.contains(" #") => {
                Self { stem: title, number: None, is_default: true }
            }
            None => Self { stem, number: digits.parse().ok(), is_default: false },
        }
    }
}

/// The number of its frames, less one.
fn span(tag: &Tag) -> u32 {
    tag.last - tag.first
}

/// The tag that a run of frames is named after, by the default format or by the artist's own.
fn tag_of<'t>(run: &[Name], tags: &'t [Tag], lacks_frames: bool) -> Option<&'t Tag> {
    let Name { stem, number, .. } = run[0];
    let is_marked = |tag: &&Tag| stem.strip_suffix(&*tag.name).is_some_and(|it| it.ends_with('#'));
    // `#hit 2` is the third frame of `hit`, or else all of `hit 2`.
    let is_whole_name = |tag: &&Tag| {
        let title = tag.name.rsplit_once(' ').filter(|(_, end)| end.parse().ok() == number);
        let before = title.and_then(|(start, _)| stem.strip_suffix(start));
        span(tag) == 0 && number.is_some() && before.is_some_and(|it| it.ends_with('#'))
    };
    let is_mentioned = |tag: &&Tag| {
        let Some((before, after)) = stem.rsplit_once(&*tag.name) else { return false };
        !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
    };
    let long_enough = || tags.iter().filter(|tag| span(tag) as usize >= run.len() - 1);
    long_enough().find(is_marked).or_else(|| long_enough().find(is_whole_name)).or_else(|| {
        // A word may be the sprite's title as well, so it needs more evidence.
        let is_likely = |tag: &&Tag| lacks_frames || span(tag) as usize == run.len() - 1;
        let mentioned = long_enough().filter(is_likely).filter(is_mentioned);
        mentioned.max_by_key(|tag| tag.name.len()).filter(|tag| !tag.name.is_empty())
    })
}

/// The numbers, which rise, may count from the tag's start or from the sprite's.
fn within_tag(tag: &Tag, numbers: Option<Vec<u32>>, count: u32) -> Vec<u32> {
    match numbers {
        Some(all) if all.iter().all(|&number| number <= span(tag)) => {
            all.iter().map(|number| tag.first + number).collect()
        }
        Some(all) if all.iter().all(|number| (tag.first..=tag.last).contains(number)) => all,
        _ => (0..count).map(|index| tag.first + index).collect(),
    }
}

/// An export does not say where a range of frames began. This takes the first place at which it
/// is one tag, or else begins with a tag and cuts through none.
fn start_of_range(tags: &[Tag], count: u32) -> u32 {
    let fits = |start: &&Tag| {
        let range = start.first..=start.first.saturating_add(count - 1);
        let is_cut = |tag: &Tag| range.contains(&tag.first) != range.contains(&tag.last);
        let ends_a_tag = tags.iter().any(|tag| tag.last == *range.end());
        span(start) == count - 1 || ends_a_tag && !tags.iter().any(is_cut)
    };
    tags.iter().filter(fits).map(|tag| tag.first).min().unwrap_or(0)
}

/// The fullest run of a tag's frames. An export by tag or by layer may hold several.
fn exported(tag: &Tag, sources: &[u32]) -> Option<Tag> {
    let mut start = 0;
    let runs = sources.chunk_by(|one, next| one < next).map(|run| {
        let first = start + run.partition_point(|&source| source < tag.first);
        let end = start + run.partition_point(|&source| source <= tag.last);
        start += run.len();
        first..end
    });
    let fullest = runs.filter(|run| !run.is_empty()).min_by_key(|run| Reverse(run.len()))?;
    Some(Tag { first: fullest.start as u32, last: fullest.end as u32 - 1, ..tag.clone() })
}
