//! A buffer's bytes as JSON.

use framewright::internal::{DataType, NumberKind};
use half::f16;
use serde_json::Value;

/// One that no shader declares is shown as words.
pub fn buffer(bytes: &[u8], data_type: Option<DataType>) -> String {
    let word = Box::new(DataType::Number { kind: NumberKind::Unsigned, bytes: 4 });
    value(bytes, &data_type.unwrap_or(DataType::List { item: word, stride: 4, count: None }))
}

/// The shortest digits that name the value; JSON has no NaN or infinity, so those are strings.
pub fn float(number: f32) -> String {
    let digits = format!("{number:?}");
    if number.is_finite() { digits } else { Value::from(digits).to_string() }
}

fn value(bytes: &[u8], data_type: &DataType) -> String {
    match data_type {
        DataType::Number { kind, bytes: width } => {
            let bits = bytes[..*width as usize]
                .iter()
                .rev()
                .fold(0, |all, &byte| all << 8 | u64::from(byte));
            match (kind, width) {
                (NumberKind::Float, 2) => float(f16::from_bits(bits as u16).into()),
                (NumberKind::Float, _) => float(f32::from_bits(bits as u32)),
                (NumberKind::Signed, 4) => (bits as i32).to_string(),
                (NumberKind::Signed, _) => bits.cast_signed().to_string(),
                (NumberKind::Unsigned, _) => bits.to_string(),
            }
        }
        DataType::List { item, stride, count } => {
            let count = count.map_or(bytes.len() / *stride as usize, |count| count as usize);
            let items = bytes.chunks(*stride as usize).take(count).map(|bytes| value(bytes, item));
            format!("[{}]", items.collect::<Vec<_>>().join(", "))
        }
        DataType::Struct(members) => {
            let members = members.iter().map(|(name, offset, own)| {
                format!(
                    "{}: {}",
                    Value::from(name.as_str()),
                    value(&bytes[*offset as usize..], own)
                )
            });
            format!("{{{}}}", members.collect::<Vec<_>>().join(", "))
        }
    }
}
