//! The `keys` tables.

use framewright_source::{Diagnostic, Located};

use super::{
    Loader,
    checks::{ANY, Allowed},
    syntax::{KeyTable, Name, TrackTable},
    values::ParamValue,
};
use crate::{
    description::Params,
    motion::{Curve, Interpolation, Keys, Track},
};

/// The form of a value that keyframes can move.
#[derive(Clone, Copy)]
pub(super) enum Form {
    Number(Allowed),
    Numbers(usize),
    /// One number stands for all.
    Scale(usize),
    Rgb,
    Rgba,
}

impl Form {
    fn fit(self, name: &str, value: &Located<ParamValue>) -> Result<Vec<f32>, Diagnostic> {
        let wanted = match (self, &value.0[..]) {
            (Self::Number(Allowed(_, test)), &[number]) if test(number) => return Ok(vec![number]),
            (Self::Scale(width), &[factor]) => return Ok(vec![factor; width]),
            (Self::Scale(width) | Self::Numbers(width), all) if all.len() == width => {
                return Ok(all.to_vec());
            }
            (Self::Rgb, all @ ([_, _, _] | [_, _, _, _])) => return Ok(all[..3].to_vec()),
            (Self::Rgba, &[red, green, blue]) => return Ok(vec![red, green, blue, 1.0]),
            (Self::Rgba, all @ [_, _, _, _]) => return Ok(all.to_vec()),
            (Self::Number(Allowed(words, _)), [_]) => words.to_owned(),
            (Self::Number(_), _) => "one number".to_owned(),
            (Self::Scale(width) | Self::Numbers(width), _) => format!("{width} numbers"),
            (Self::Rgb | Self::Rgba, _) => "a colour".to_owned(),
        };
        Err(Diagnostic::error(format!("`{name}` must be {wanted}")).at(&value.span))
    }

    pub fn like(value: &[f32]) -> Self {
        if value.len() == 1 { Self::Number(ANY) } else { Self::Numbers(value.len()) }
    }
}

impl Loader<'_> {
    /// Keyframes on an owner's standard keys and on its params.
    pub(super) fn keys(
        &mut self,
        table: &KeyTable,
        standard: &[(&str, Form)],
        params: &Params,
    ) -> Keys {
        let params = params.iter().map(|(name, value)| (name, Form::like(value)));
        let known: Vec<(&str, Form)> = params.chain(standard.iter().copied()).collect();
        let read = |(name, table): (&Name, &TrackTable)| {
            let form = known.iter().find(|(known, _)| *known == name.value).ok_or_else(|| {
                Diagnostic::error(format!("`{name}` cannot have keyframes here"))
                    .at(&name.span)
                    .suggest(name, known.iter().map(|(name, _)| name))
                    .hint("a value of your own must be in `params` too")
            });
            self.diagnostics.ok(form.and_then(|(_, form)| track(name, table, *form)))
        };
        table.iter().filter_map(read).collect()
    }
}

pub(super) fn track(name: &str, table: &TrackTable, form: Form) -> Result<Track, Diagnostic> {
    let TrackTable { times, values, interpolation, looped } = table;
    if times.is_empty() || !times.is_sorted_by(|one, next| one < next) {
        let message = "`times` must have at least one number, and each must be more than the last";
        return Err(Diagnostic::error(message).at(&times.span));
    }
    if values.len() != times.len() {
        let message = format!("there are {} values for {} times", values.len(), times.len());
        return Err(Diagnostic::error(message).at(&values.span).label(&times.span, "the times"));
    }
    let values = values.iter().map(|value| form.fit(name, value)).collect::<Result<Vec<_>, _>>()?;
    let (times, width, values) = (times.value.clone(), values[0].len(), values.concat());
    let curve = match *interpolation {
        Interpolation::Cubic => Curve::eased(times, &values, width),
        interpolation => Curve { times, values, width, interpolation },
    };
    Ok(Track { name: name.to_owned(), curve, looped: *looped })
}
