//! Changing values in a TOML text, and nothing else in it.

use egui::ecolor::{gamma_u8_from_linear_f32, linear_f32_from_gamma_u8};
use framewright_engine::{Control, ControlKind, OptionValue};
use toml_edit::{DocumentMut, InlineTable, Item, Table};

use super::values::Value;

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn rewritten(text: &str, changes: &[(&Control, &Value)]) -> Result<String, String> {
    let body = text.trim_start_matches(BYTE_ORDER_MARK);
    let mut document: DocumentMut =
        body.parse().map_err(|why: toml_edit::TomlError| why.message().to_owned())?;
    for (control, value) in changes {
        put(document.as_item_mut(), &control.keys, spelled(control, value))
            .ok_or_else(|| format!("`{}` has no place in it", control.keys.join(".")))?;
    }
    let mut written = document.to_string();
    // toml_edit writes Unix line ends.
    if body.contains("\r\n") {
        written = written.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    Ok(text[..text.len() - body.len()].to_owned() + &written)
}

fn put(item: &mut Item, keys: &[String], mut value: toml_edit::Value) -> Option<()> {
    let Some((key, inner)) = keys.split_first() else {
        if item.is_table_like() {
            return put(item, &["default".to_owned()], value);
        }
        *value.decor_mut() = item.as_value()?.decor().clone();
        *item = Item::Value(value);
        return Some(());
    };
    if item.get(key).is_none() {
        let new = match inner {
            [] => Item::Value(value.clone()),
            _ if item.is_inline_table() || key == "set" => toml_edit::value(InlineTable::new()),
            _ => {
                let mut table = Table::new();
                table.set_implicit(true);
                Item::Table(table)
            }
        };
        append(item, key, new)?;
    }
    put(item.get_mut(key)?, inner, value)
}

fn append(item: &mut Item, key: &str, mut new: Item) -> Option<()> {
    // The space before an inline table's closing brace belongs to its last value.
    let last = item.as_inline_table_mut().and_then(|table| table.iter_mut().last());
    if let Some(((_, last), new)) = last.zip(new.as_value_mut())
        && let Some(space) = last.decor().suffix().cloned()
        && space.as_str().is_some_and(|space| space.trim().is_empty())
    {
        last.decor_mut().set_suffix("");
        new.decor_mut().set_suffix(space);
    }
    item.as_table_like_mut()?.insert(key, new);
    Some(())
}

fn spelled(control: &Control, value: &Value) -> toml_edit::Value {
    // By way of its shortest digits, or 0.1 would be written 0.10000000149011612.
    let short = |number: &f32| number.to_string().parse().unwrap_or(f64::from(*number));
    match (value, &control.kind) {
        (Value::Option(OptionValue::Bool(value)), _) => (*value).into(),
        (Value::Option(OptionValue::Text(text)), _) => text.into(),
        (
            Value::Option(OptionValue::Number(number)),
            ControlKind::Option { is_whole: true, .. },
        ) if *number == *number as i64 as f64 => (*number as i64).into(),
        (Value::Option(OptionValue::Number(number)), _) => (*number).into(),
        (Value::Param(numbers), kind) => match (&numbers[..], kind, hex_color(numbers)) {
            ([number], ControlKind::Param { is_switch: true, .. }, _) => (*number != 0.0).into(),
            ([number], ..) => short(number).into(),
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
            kind: ControlKind::Param { is_switch: false, is_hex_color: true },
            range: None,
            help: String::new(),
            file: Default::default(),
            keys: keys.split('.').map(str::to_owned).collect(),
        };
        rewritten(text, &[(&control, &Value::Param(numbers.into()))])
    }

    #[test]
    fn only_the_value_changes() {
        for text in [
            "# Top\n\n[params]   # here\n  a   =  1.0   # why\n\nb = 2\n",
            "\u{feff}[params]\r\na = { default = 1.0, range = [0,   8] }  # why\r\n",
            "[params.a]\nrange = [\n  0, # low\n  8,\n]\ndefault=1.0\n",
            "params.a.default = 1.0\n",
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
