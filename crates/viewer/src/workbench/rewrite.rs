//! Changing values in a TOML text, and nothing else in it. The text is spliced, since printing a
//! parsed document regroups dotted keys and changes line endings.

use std::ops::Range;

use egui::ecolor::{gamma_u8_from_linear_f32, linear_f32_from_gamma_u8};
use framewright_engine::{Control, ControlKind, OptionValue};
use toml_edit::{Array, Document, Item, Key};

use super::values::Value;

const BYTE_ORDER_MARK: &str = "\u{feff}";
/// The table of a pass that is written inline, as the built-ins write it.
const INLINE_TABLE: &str = "set";

/// A part of the text, and what takes its place.
type Splice = (Range<usize>, String);

pub struct Edit {
    pub keys: Vec<String>,
    pub value: toml_edit::Value,
}

impl Edit {
    pub fn of(control: &Control, value: &Value) -> Self {
        Self { keys: control.keys.clone(), value: spelled(control, value) }
    }
}

pub fn rewritten(text: &str, edits: &[Edit]) -> Result<String, String> {
    let mut body = text.trim_start_matches(BYTE_ORDER_MARK).to_owned();
    let mark = &text[..text.len() - body.len()];
    for edit in edits {
        let document = Document::parse(body.as_str()).map_err(|why| why.message().to_owned())?;
        let no_place = || format!("`{}` has no place in it", edit.keys.join("."));
        let splices = splices(&body, document.as_item(), edit).ok_or_else(no_place)?;
        for (range, new) in splices.into_iter().rev() {
            body.replace_range(range, &new);
        }
        Document::parse(body.as_str()).map_err(|_| no_place())?;
    }
    Ok(format!("{mark}{body}"))
}

/// In the order of the text.
fn splices(text: &str, root: &Item, Edit { keys, value }: &Edit) -> Option<Vec<Splice>> {
    let mut keys: Vec<&str> = keys.iter().map(String::as_str).collect();
    if keys.iter().try_fold(root, |item, key| item.get(key)).is_some_and(Item::is_table_like) {
        keys.push("default");
    }
    let mut items = vec![root];
    for key in &keys {
        match items.last()?.as_table_like()?.get(key) {
            Some(inner) => items.push(inner),
            None => return Some(vec![addition(text, &items, &keys, value)?]),
        }
    }
    let old = items.last()?.as_value()?;
    match (old.as_array(), value.as_array()) {
        (Some(array), Some(new)) if (1..=new.len()).contains(&array.len()) => {
            let numbers = new.iter().map(|it| Some(it.as_float()? as f32));
            element_splices(array, &numbers.collect::<Option<Vec<_>>>()?)
        }
        _ => Some(vec![(old.span()?, value.to_string())]),
    }
}

/// Only the numbers that differ, so that the comments and lines between them stay.
fn element_splices(array: &Array, numbers: &[f32]) -> Option<Vec<Splice>> {
    let mut splices = Vec::new();
    for (old, new) in array.iter().zip(numbers) {
        let written = old.as_float().or(old.as_integer().map(|whole| whole as f64));
        if written.map(|number| number as f32) != Some(*new) {
            splices.push((old.span()?, short(new).to_string()));
        }
    }
    let end = array.iter().last()?.span()?.end;
    let more = numbers[array.len()..].iter().map(|number| format!(", {}", short(number)));
    splices.push((end..end, more.collect()));
    Some(splices)
}

/// Adds `keys`, of which only the first few exist. `tables` are the root and what those name.
fn addition(
    text: &str,
    tables: &[&Item],
    keys: &[&str],
    value: &toml_edit::Value,
) -> Option<Splice> {
    let depth = tables.len() - 1;
    let is_dotted = |item: &Item| item.as_table_like().is_some_and(|table| table.is_dotted());
    let last_key = keys.len() - 1;
    let split = keys[..last_key].iter().rposition(|key| *key == INLINE_TABLE);
    let split = split.filter(|at| *at > 1).unwrap_or(last_key).max(depth);
    let nested = keys[split + 1..]
        .iter()
        .rfold(value.to_string(), |inner, key| format!("{{ {} = {inner} }}", Key::new(*key)));
    let entry = |from: usize| format!("{} = {nested}", dotted(&keys[from..=split]));

    // A dotted key is written out from the nearest table that has a header or braces.
    let owner = tables.iter().rposition(|table| !is_dotted(table))?;
    let siblings = tables[depth].as_table_like()?.get_values();
    let last_end = siblings.iter().filter_map(|(_, value)| Some(value.span()?.end)).max();
    match tables[owner] {
        Item::Table(table) if owner == depth && (depth < split || table.is_implicit()) => {
            let lines = [String::new(), format!("[{}]", dotted(&keys[..split])), entry(split)];
            Some(lines_after(text, text.trim_end_matches(['\r', '\n']).len(), &lines))
        }
        Item::Table(table) => {
            Some(lines_after(text, last_end.or(table.span().map(|it| it.end))?, &[entry(owner)]))
        }
        inline => Some(match last_end {
            Some(end) => (end..end, format!(", {}", entry(owner))),
            None => {
                let inside = inline.span()?.start + 1;
                (inside..inside, format!(" {} ", entry(owner)))
            }
        }),
    }
}

/// Puts `lines` after the line that holds the place `at`, and ends them as that one ends.
fn lines_after(text: &str, at: usize, lines: &[String]) -> Splice {
    let feed = text[at..].find('\n').map(|offset| at + offset);
    let is_windows = feed.or(text.rfind('\n')).is_some_and(|feed| text[..feed].ends_with('\r'));
    let ending = if is_windows { "\r\n" } else { "\n" };
    let end = feed.map_or(text.len(), |feed| feed + 1 - ending.len());
    (end..end, format!("{ending}{}", lines.join(ending)))
}

fn dotted(keys: &[&str]) -> String {
    Vec::from_iter(keys.iter().map(|key| Key::new(*key).to_string())).join(".")
}

/// By way of its shortest digits, or 0.1 would be written 0.10000000149011612.
pub fn short(number: &f32) -> toml_edit::Value {
    number.to_string().parse().unwrap_or(f64::from(*number)).into()
}

fn spelled(control: &Control, value: &Value) -> toml_edit::Value {
    match (value, &control.kind) {
        (Value::Option(OptionValue::Bool(value)), _) => (*value).into(),
        (Value::Option(OptionValue::Text(text)), _) => text.into(),
        (
            Value::Option(OptionValue::Number(number)),
            ControlKind::Option { is_whole: true, .. },
        ) if *number == *number as i64 as f64 => (*number as i64).into(),
        (Value::Option(OptionValue::Number(number)), _) => (*number).into(),
        (Value::Param(numbers), kind) => match (&numbers[..], kind, hex_color(numbers)) {
            (&[number], ControlKind::Param { choices, .. }, _)
                if (number as usize) < choices.len() =>
            {
                (&choices[number as usize]).into()
            }
            ([number], ControlKind::Param { is_switch: true, .. }, _) => (*number != 0.0).into(),
            ([number], ..) => short(number),
            (_, ControlKind::Param { is_hex_color: true, .. }, Some(hex)) => hex.into(),
            _ => numbers.iter().map(short).collect(),
        },
    }
}

/// `#rrggbb`, if that says the same.
fn hex_color(numbers: &[f32]) -> Option<String> {
    let (&[red, green, blue] | &[red, green, blue, 1.0]) = numbers else { return None };
    let digits = [red, green, blue].into_iter().map(|linear| {
        let byte = gamma_u8_from_linear_f32(linear);
        ((linear_f32_from_gamma_u8(byte) - linear).abs() < 1e-5).then(|| format!("{byte:02x}"))
    });
    Some(format!("#{}", digits.collect::<Option<String>>()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(text: &str, keys: &str, numbers: &[f32]) -> Result<String, String> {
        let control = Control {
            name: String::new(),
            kind: ControlKind::Param { is_switch: false, is_hex_color: true, choices: Vec::new() },
            range: None,
            help: String::new(),
            file: Default::default(),
            keys: keys.split('.').map(str::to_owned).collect(),
        };
        rewritten(text, &[Edit::of(&control, &Value::Param(numbers.into()))])
    }

    #[test]
    fn only_the_value_changes() {
        for text in [
            "# Top\n\n[params]   # here\n  a   =  1.0   # why\n\nb = 2\n",
            "\u{feff}[params]\r\na = { default = 1.0, range = [0,   8] }  # why\r\n",
            "[params.a]\nrange = [\n  0, # low\n  8,\n]\ndefault=1.0\n",
            "params.a.default = 1.0\n",
            "params.a = 1.0\r\noptions.b = 2\nparams.c = 3\r\n[passes.x]\n[let]\n[passes.y]",
        ] {
            assert_eq!(with(text, "params.a", &[0.1]).unwrap(), text.replace("1.0", "0.1"));
        }
    }

    #[test]
    fn missing_keys_and_tables_are_added() {
        let added = |text| with(text, "passes.glow.set.a", &[2.0]).unwrap();
        assert_eq!(added("extends = 'x'\n"), "extends = 'x'\n\n[passes.glow]\nset = { a = 2.0 }\n");
        assert_eq!(
            added("[passes.glow]\nset = { b = 1 } # why\n\n[passes.next]\n"),
            "[passes.glow]\nset = { b = 1, a = 2.0 } # why\n\n[passes.next]\n"
        );
    }

    #[test]
    fn an_array_keeps_its_comments_and_the_numbers_that_stay() {
        let text = "a = [ # tint\r\n  1,  # red\n  0.50, # green\r\n  0.25 # blue\n]\n";
        assert_eq!(with(text, "a", &[1.0, 0.5, 0.0]).unwrap(), text.replace("0.25", "0.0"));
        let longer = with(text, "a", &[1.0, 0.5, 0.25, 0.5]).unwrap();
        assert_eq!(longer, text.replace("0.25", "0.25, 0.5"));
    }

    #[test]
    fn a_new_key_joins_its_table_however_that_is_written() {
        for (text, wanted) in [
            ("[p.g]\r\nb = 1 # why\r\n[q]\n", "[p.g]\r\nb = 1 # why\r\na = 2.0\r\n[q]\n"),
            ("[p.g] # why\n\n[q]", "[p.g] # why\na = 2.0\n\n[q]"),
            ("x = 1\r\n[p.g.h]", "x = 1\r\n[p.g.h]\r\n\r\n[p.g]\r\na = 2.0"),
            ("p.g.b = 1\nq = 1\n", "p.g.b = 1\np.g.a = 2.0\nq = 1\n"),
            ("[p]\nh.b = 1\n", "[p]\nh.b = 1\n\n[p.g]\na = 2.0\n"),
            ("p.h.b = 1\n", "p.h.b = 1\np.g.a = 2.0\n"),
            ("p = { g.b = 1, c = 1 }", "p = { g.b = 1, g.a = 2.0, c = 1 }"),
            ("p = {}", "p = { g.a = 2.0 }"),
        ] {
            assert_eq!(with(text, "p.g.a", &[2.0]).unwrap(), wanted);
        }
    }

    #[test]
    fn a_colour_stays_hexadecimal_while_that_is_exact() {
        let color = |numbers| with("a = '#000000'\n", "a", numbers).unwrap();
        assert_eq!(color(&[1.0, 0.0, 1.0, 1.0]), "a = \"#ff00ff\"\n");
        assert_eq!(color(&[2.0, 0.0, 1.0]), "a = [2.0, 0.0, 1.0]\n");
    }

    #[test]
    fn a_text_that_has_no_place_for_it_is_refused() {
        assert!(with("params = 3", "params.a", &[1.0]).is_err());
        assert!(with("[params", "params.a", &[1.0]).is_err());
    }
}
