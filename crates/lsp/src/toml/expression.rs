//! The names in an expression, which may be unfinished.

use std::ops::Range;

use framewright_graph::TARGET_PROPERTIES;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Plain,
    /// Between braces.
    Inserted,
    /// Between quotes, and not compared with anything.
    Quoted,
    /// Before a property such as `.width`.
    Measured,
    /// After `@`, or before a name of its sub-graph.
    Pass,
    /// That name.
    Inner,
}

pub fn is_word_part(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

pub fn names(text: &str) -> Vec<(Range<usize>, Role)> {
    let (mut found, mut end) = (Vec::new(), 0);
    while let Some(start) = text[end..].find(is_word_part).map(|gap| end + gap) {
        end =
            text[start..].find(|it| !is_word_part(it)).map_or(text.len(), |length| start + length);
        let (before, after) = (&text[..start], &text[end..]);
        let member =
            after.strip_prefix('.').and_then(|rest| rest.split(|it| !is_word_part(it)).next());
        let is_compared = before.trim_end_matches(['\'', ' ']).ends_with('=')
            || after.trim_start_matches(['\'', ' ']).starts_with(['=', '!']);
        let role = match (before.chars().next_back(), member) {
            _ if text[start..].starts_with(char::is_numeric) || after.starts_with('(') => continue,
            (Some('{'), _) => Role::Inserted,
            (Some('@'), _) => Role::Pass,
            (Some('.'), _) if TARGET_PROPERTIES.contains(&&text[start..end]) => continue,
            (Some('.'), _) => Role::Inner,
            (_, Some(member)) if TARGET_PROPERTIES.contains(&member) => Role::Measured,
            (_, Some(_)) => Role::Pass,
            (Some('\''), _) if is_compared => continue,
            (Some('\''), _) => Role::Quoted,
            _ => Role::Plain,
        };
        found.push((start..end, role));
    }
    found
}
