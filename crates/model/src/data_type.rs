//! The whole type of a buffer, for reading it back.

#[derive(Clone, Debug, PartialEq)]
pub enum DataType {
    Number {
        kind: NumberKind,
        bytes: u32,
    },
    /// An array, a vector, or a matrix's columns. Without a count, it runs to the buffer's end.
    List {
        item: Box<DataType>,
        stride: u32,
        count: Option<u32>,
    },
    /// Each member's name, offset and type.
    Struct(Vec<(String, u32, DataType)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberKind {
    Float,
    Signed,
    Unsigned,
}
