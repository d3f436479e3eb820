//! Moving passes to where their `before` and `after` say.

use framewright_source::{Diagnostic, Diagnostics, Located, Table, decode};

struct Placement {
    pass: String,
    anchor: Located<String>,
    after: bool,
}

/// Moves the passes that say `before` or `after`, and takes those keys away.
pub fn place_passes(passes: &mut Table) -> Result<(), Diagnostics> {
    let mut waiting = take_placements(passes)?;
    let mut placed: Vec<Placement> = Vec::new();
    while !waiting.is_empty() {
        let is_settled = |name: &str| waiting.iter().all(|other| other.pass != name);
        let Some(next) = waiting.iter().position(|placement| is_settled(&placement.anchor)) else {
            let error = Diagnostic::error("`before` and `after` go round in a circle");
            return Err(waiting
                .iter()
                .fold(error, |error, placement| error.at(&placement.anchor.span))
                .into());
        };
        let placement = waiting.remove(next);
        // Passes that follow the same one keep the order in which they are written.
        let sibling = placed.iter().rfind(|earlier| {
            earlier.after && placement.after && earlier.anchor == placement.anchor
        });
        let anchor = sibling.map_or(placement.anchor.as_str(), |sibling| &sibling.pass);
        let (Some(from), Some(to)) =
            (passes.get_index_of(placement.pass.as_str()), passes.get_index_of(anchor))
        else {
            let error = Diagnostic::error(format!("there is no pass `{anchor}`"))
                .at(&placement.anchor.span);
            return Err(error.suggest(anchor, passes.keys()).into());
        };
        passes.move_index(from, to + usize::from(placement.after) - usize::from(from < to));
        placed.push(placement);
    }
    Ok(())
}

fn take_placements(passes: &mut Table) -> Result<Vec<Placement>, Diagnostics> {
    let mut placements = Vec::new();
    for (name, pass) in passes {
        let Some(keys) = pass.as_table_mut() else { continue };
        let (anchor, after) = match (keys.shift_remove("before"), keys.shift_remove("after")) {
            (Some(before), Some(after)) => {
                return Err(Diagnostic::error("a pass takes `before` or `after`, not both")
                    .at(&before.span)
                    .at(&after.span)
                    .into());
            }
            (Some(before), None) => (before, false),
            (None, Some(after)) => (after, true),
            (None, None) => continue,
        };
        placements.push(Placement { pass: name.value.clone(), anchor: decode(&anchor)?, after });
    }
    Ok(placements)
}
