//! A buffer's bytes, or one of the scene's tables, read by its type.

use std::borrow::Cow;

use framewright_model::{DataType, NumberKind, Table};
use half::f16;
use serde_json::Value;

pub struct Contents {
    bytes: Vec<u8>,
    data_type: DataType,
}

/// The shortest digits that name the value; JSON has no NaN or infinity, so those are strings.
pub fn float_as_json(number: f32) -> String {
    let digits = format!("{number:?}");
    if number.is_finite() { digits } else { Value::from(digits).to_string() }
}

fn number(kind: NumberKind) -> Box<DataType> {
    Box::new(DataType::Number { kind, bytes: 4 })
}

impl Contents {
    /// A buffer that no shader declares is shown as words.
    pub fn of_buffer(bytes: Vec<u8>, data_type: Option<DataType>) -> Self {
        let words = DataType::List { item: number(NumberKind::Unsigned), stride: 4, count: None };
        Self { bytes, data_type: data_type.unwrap_or(words) }
    }

    pub fn of_table(table: &Table) -> Self {
        let columns: Vec<_> =
            table.names().filter_map(|name| Some((name, table.column(name)?))).collect();
        let mut stride = 0;
        let members = columns.iter().map(|(name, column)| {
            let (item, count) = (number(NumberKind::Float), column.width as u32);
            let own = if count == 1 {
                *item
            } else {
                DataType::List { item, stride: 4, count: Some(count) }
            };
            stride += 4 * count;
            ((*name).to_owned(), stride - 4 * count, own)
        });
        let item = Box::new(DataType::Struct(members.collect()));
        let values = (0..table.rows())
            .flat_map(|row| columns.iter().flat_map(move |(_, column)| column.row(row)));
        let data_type = DataType::List { item, stride: stride.max(4), count: None };
        Self { bytes: values.flat_map(|value| value.to_le_bytes()).collect(), data_type }
    }

    fn whole(&self) -> Part<'_> {
        Part { bytes: &self.bytes, data_type: &self.data_type }
    }

    pub fn to_json(&self) -> String {
        self.whole().written(true, usize::MAX)
    }

    /// The way to it, such as `[3].speed[0]`, and its value.
    pub fn first_non_finite(&self) -> Option<(String, f32)> {
        self.whole().first_non_finite()
    }

    /// Each list of a struct is a grid of its own, and its other members make up one more.
    pub fn grids(&self) -> Vec<Grid<'_>> {
        let whole = self.whole();
        if matches!(self.data_type, DataType::List { .. }) {
            return vec![Grid { name: "".into(), rows: Rows::Items(whole) }];
        }
        let (long, short): (Vec<_>, Vec<_>) =
            whole.cells().into_iter().partition(|(_, it)| it.count() > LONGEST_CELL);
        let first = (!short.is_empty()).then(|| Grid { name: "".into(), rows: Rows::One(short) });
        first
            .into_iter()
            .chain(long.into_iter().map(|(name, it)| Grid { name, rows: Rows::Items(it) }))
            .collect()
    }
}

/// The most items that a cell shows.
const LONGEST_CELL: usize = 16;

pub struct Grid<'a> {
    pub name: Cow<'a, str>,
    rows: Rows<'a>,
}

type Cells<'a> = Vec<(Cow<'a, str>, Part<'a>)>;

enum Rows<'a> {
    One(Cells<'a>),
    Items(Part<'a>),
}

impl Grid<'_> {
    pub fn rows(&self) -> usize {
        if let Rows::Items(list) = self.rows { list.count() } else { 1 }
    }

    /// Each column's name, and its text in a row.
    pub fn row(&self, row: usize) -> Vec<(String, String)> {
        let cells = match &self.rows {
            Rows::One(cells) => cells.clone(),
            Rows::Items(list) => list.child(row).1.cells(),
        };
        cells
            .into_iter()
            .map(|(name, part)| (name.into_owned(), part.written(false, LONGEST_CELL)))
            .collect()
    }
}

#[derive(Clone, Copy)]
struct Part<'a> {
    bytes: &'a [u8],
    data_type: &'a DataType,
}

impl<'a> Part<'a> {
    fn count(self) -> usize {
        match self.data_type {
            DataType::Number { .. } => 0,
            DataType::List { stride, count, .. } => {
                count.map_or(self.bytes.len() / *stride as usize, |it| it as usize)
            }
            DataType::Struct(members) => members.len(),
        }
    }

    /// With its name, if it is a member.
    fn child(self, index: usize) -> (Option<&'a str>, Self) {
        let (name, offset, data_type) = match self.data_type {
            DataType::Number { .. } => (None, 0, self.data_type),
            DataType::List { item, stride, .. } => (None, index * *stride as usize, &**item),
            DataType::Struct(members) => {
                (Some(&members[index].0[..]), members[index].1 as usize, &members[index].2)
            }
        };
        (name, Self { bytes: self.bytes.get(offset..).unwrap_or_default(), data_type })
    }

    fn cells(self) -> Cells<'a> {
        let members = (0..self.count())
            .map_while(|index| Some((self.child(index).0?.into(), self.child(index).1)));
        Some(members.collect::<Cells<'a>>())
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| vec![("value".into(), self)])
    }

    fn bits(self, width: u32) -> u64 {
        self.bytes
            .iter()
            .take(width as usize)
            .rev()
            .fold(0, |all, &byte| all << 8 | u64::from(byte))
    }

    fn float(self) -> Option<f32> {
        match *self.data_type {
            DataType::Number { kind: NumberKind::Float, bytes: 2 } => {
                Some(f16::from_bits(self.bits(2) as u16).into())
            }
            DataType::Number { kind: NumberKind::Float, .. } => {
                Some(f32::from_bits(self.bits(4) as u32))
            }
            _ => None,
        }
    }

    fn written(self, is_json: bool, most_items: usize) -> String {
        let inside = || {
            let items = (0..self.count().min(most_items)).map(|index| match self.child(index) {
                (Some(name), it) if is_json => {
                    format!("{}: {}", Value::from(name), it.written(true, most_items))
                }
                (Some(name), it) => format!("{name}: {}", it.written(false, most_items)),
                (None, it) => it.written(is_json, most_items),
            });
            items
                .chain((self.count() > most_items).then(|| "…".into()))
                .collect::<Vec<_>>()
                .join(", ")
        };
        match (self.data_type, self.float()) {
            (_, Some(number)) if is_json => float_as_json(number),
            (_, Some(number)) => format!("{number:?}"),
            (DataType::Number { kind: NumberKind::Signed, bytes: 4 }, _) => {
                (self.bits(4) as i32).to_string()
            }
            (DataType::Number { kind: NumberKind::Signed, bytes }, _) => {
                self.bits(*bytes).cast_signed().to_string()
            }
            (DataType::Number { bytes, .. }, _) => self.bits(*bytes).to_string(),
            (DataType::List { .. }, _) => format!("[{}]", inside()),
            (DataType::Struct(_), _) => format!("{{{}}}", inside()),
        }
    }

    fn first_non_finite(self) -> Option<(String, f32)> {
        if let Some(number) = self.float() {
            return (!number.is_finite()).then(|| (String::new(), number));
        }
        (0..self.count()).find_map(|index| {
            let (name, child) = self.child(index);
            let (rest, number) = child.first_non_finite()?;
            Some((
                name.map_or_else(|| format!("[{index}]"), |name| format!(".{name}")) + &rest,
                number,
            ))
        })
    }
}
