//! The `keys` tables, and the `curves` beside them.

use framewright_assets::model::{Curve, Interpolation};
use framewright_source::{Diagnostic, Located};
use framewright_world::Params;

use super::{
    Loader,
    checks::{ANY, Allowed},
    syntax::ParamValue,
    syntax::{Curves, KeyTable, Name, TrackTable},
};
use crate::motion::{Signal, Track, Tracks};

/// The form of a value that keyframes can move.
#[derive(Clone, Copy)]
pub(super) enum Form {
    Number(Allowed),
    Numbers(usize),
    /// Two numbers get this Z.
    Point(f32),
    /// One number stands for all.
    Scale(usize),
    Rgb,
    Rgba,
    /// A param of three or four numbers, which may be a colour with or without its alpha.
    Either(usize),
}

impl Form {
    pub fn convert(self, name: &str, value: &Located<ParamValue>) -> Result<Vec<f32>, Diagnostic> {
        let wanted = match (self, &value.0[..]) {
            (Self::Number(Allowed(_, test)), &[number]) if test(number) => return Ok(vec![number]),
            (Self::Scale(width), &[factor]) => return Ok(vec![factor; width]),
            (Self::Scale(width) | Self::Numbers(width), all) if all.len() == width => {
                return Ok(all.to_vec());
            }
            (Self::Point(z), &[x, y]) | (Self::Point(_), &[x, y, z]) => return Ok(vec![x, y, z]),
            (Self::Rgb | Self::Either(3), all @ ([_, _, _] | [_, _, _, _])) => {
                return Ok(all[..3].to_vec());
            }
            (Self::Rgba | Self::Either(_), &[red, green, blue]) => {
                return Ok(vec![red, green, blue, 1.0]);
            }
            (Self::Rgba | Self::Either(_), all @ [_, _, _, _]) => return Ok(all.to_vec()),
            (Self::Number(Allowed(words, _)), [_]) => words.to_owned(),
            (Self::Number(_), _) => "one number".to_owned(),
            (Self::Scale(width) | Self::Numbers(width) | Self::Either(width), _) => {
                format!("{width} numbers")
            }
            (Self::Point(_), _) => "3 numbers, or 2 for X and Y".to_owned(),
            (Self::Rgb | Self::Rgba, _) => "a colour".to_owned(),
        };
        Err(Diagnostic::error(format!("`{name}` must be {wanted}")).at(&value.span))
    }

    pub fn like(value: &[f32]) -> Self {
        match value.len() {
            1 => Self::Number(ANY),
            width @ (3 | 4) => Self::Either(width),
            width => Self::Numbers(width),
        }
    }
}

impl Loader<'_> {
    /// Keyframes and curves on an owner's standard keys and on its params.
    pub(super) fn tracks(
        &mut self,
        (keys, curves): (&KeyTable, &Curves),
        standard: &[(&str, Form)],
        params: &Params,
    ) -> Tracks {
        let params = params.iter().map(|(name, value)| (name, Form::like(value)));
        let known: Vec<(&str, Form)> = params.chain(standard.iter().copied()).collect();
        let form = |name: &Name, what: &str| {
            let found = known.iter().find(|(known, _)| *known == name.value);
            found.map(|(_, form)| *form).ok_or_else(|| {
                Diagnostic::error(format!("`{name}` cannot have {what} here"))
                    .at(&name.span)
                    .suggest(name, known.iter().map(|(name, _)| name))
                    .hint("a value of your own must be in `params` too")
            })
        };
        let keyed = keys.iter().map(|(name, table)| {
            (name, form(name, "keyframes").and_then(|form| keyframes(name, table, form)))
        });
        let curved = curves.iter().map(|(name, table)| {
            let Some((keyed, _)) = keys.get_key_value(name) else {
                let curve = |form| self.drivers.curve(name, table, form);
                return (name, form(name, "a curve").and_then(curve));
            };
            let error = Diagnostic::error(format!("`{name}` has keyframes or a curve, not both"));
            (name, Err(error.at(&name.span).label(&keyed.span, "its keyframes")))
        });
        let tracks = keyed.chain(curved).filter_map(|(name, signal)| {
            Some(Track { name: name.value.clone(), signal: self.diagnostics.ok(signal)? })
        });
        tracks.collect()
    }
}

/// Checks the places, written under `key`, at which values lie.
pub(super) fn check_stops<T>(
    key: &str,
    places: &Located<Vec<f32>>,
    values: &Located<Vec<T>>,
) -> Result<(), Diagnostic> {
    if places.is_empty() || !places.is_sorted_by(|one, next| one < next) {
        let rule = "must have at least one number, and each must be more than the last";
        return Err(Diagnostic::error(format!("`{key}` {rule}")).at(&places.span));
    }
    if values.len() != places.len() {
        let what = if key == "at" { "places" } else { key };
        let message = format!("there are {} values for {} {what}", values.len(), places.len());
        let error = Diagnostic::error(message).at(&values.span);
        return Err(error.label(&places.span, format!("the {what}")));
    }
    Ok(())
}

pub(super) fn keyframes(name: &str, table: &TrackTable, form: Form) -> Result<Signal, Diagnostic> {
    let TrackTable { times, values, interpolation, looped } = table;
    check_stops("times", times, values)?;
    let values =
        values.iter().map(|value| form.convert(name, value)).collect::<Result<Vec<_>, _>>()?;
    let (times, width, values) = (times.value.clone(), values[0].len(), values.concat());
    let curve = match *interpolation {
        Interpolation::Cubic => Curve::eased(times, &values, width),
        interpolation => Curve { times, values, width, interpolation },
    };
    Ok(Signal::Timed { curve, looped: *looped })
}
