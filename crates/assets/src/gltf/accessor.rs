//! Reading accessors. The gltf crate's own readers panic on some malformed files.

use gltf::{
    Accessor,
    accessor::{DataType, sparse::Sparse},
    buffer::View,
};

use super::{Outcome, fault, file::GltfFile};

/// An accessor without a buffer view could otherwise ask for any amount of memory.
const MOST_IMPLIED_ELEMENTS: usize = 1 << 24;

impl GltfFile<'_> {
    /// Each element as floats. Components that it lacks come from `blank`; extra ones are dropped.
    pub fn floats<const N: usize>(
        &self,
        accessor: &Accessor<'_>,
        blank: [f32; N],
    ) -> Outcome<Vec<[f32; N]>> {
        let (kind, normalized) = (accessor.data_type(), accessor.normalized());
        self.elements(accessor, |bytes| {
            let mut element = blank;
            for (number, bytes) in element.iter_mut().zip(bytes.chunks_exact(kind.size())) {
                *number = float(bytes, kind, normalized);
            }
            element
        })
    }

    pub fn indices(&self, accessor: &Accessor<'_>) -> Outcome<Vec<u32>> {
        let is_unsigned =
            matches!(accessor.data_type(), DataType::U8 | DataType::U16 | DataType::U32);
        if !is_unsigned || accessor.dimensions().multiplicity() != 1 {
            return Err(fault(format!("accessor {} cannot hold indices", accessor.index())));
        }
        self.elements(accessor, unsigned)
    }

    fn elements<T: Clone>(
        &self,
        accessor: &Accessor<'_>,
        read: impl Fn(&[u8]) -> T,
    ) -> Outcome<Vec<T>> {
        let (size, count) = (accessor.size(), accessor.count());
        let mut elements: Vec<T> = match accessor.view() {
            Some(view) => self.slices(&view, accessor.offset(), size, count)?.map(&read).collect(),
            None if count <= MOST_IMPLIED_ELEMENTS => vec![read(&vec![0; size]); count],
            None => return Err(fault(format!("accessor {} is too long", accessor.index()))),
        };
        if let Some(sparse) = accessor.sparse() {
            let (values, places) = (sparse.values(), self.sparse_indices(accessor, &sparse)?);
            let values = self.slices(&values.view(), values.offset(), size, sparse.count())?;
            for (place, bytes) in places.into_iter().zip(values) {
                let outside =
                    || fault(format!("accessor {} has no element {place}", accessor.index()));
                *elements.get_mut(place as usize).ok_or_else(outside)? = read(bytes);
            }
        }
        Ok(elements)
    }

    fn sparse_indices(&self, accessor: &Accessor<'_>, sparse: &Sparse<'_>) -> Outcome<Vec<u32>> {
        use gltf::json::{accessor::ComponentType, validation::Checked};
        let written = self.document.as_json().accessors[accessor.index()].sparse.as_ref();
        let size = match written.map(|sparse| sparse.indices.component_type.as_ref()) {
            Some(Checked::Valid(kind)) if kind.0 != ComponentType::F32 => kind.0.size(),
            _ => {
                return Err(fault(format!("accessor {} has bad sparse indices", accessor.index())));
            }
        };
        let indices = sparse.indices();
        let slices = self.slices(&indices.view(), indices.offset(), size, sparse.count())?;
        Ok(slices.map(unsigned).collect())
    }

    /// The bytes of each of `count` elements.
    fn slices<'s>(
        &'s self,
        view: &View<'_>,
        offset: usize,
        size: usize,
        count: usize,
    ) -> Outcome<impl Iterator<Item = &'s [u8]> + use<'s>> {
        let stride = view.stride().unwrap_or(size).max(size);
        let length =
            count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let bytes = self.view(view)?.get(offset..).and_then(|bytes| bytes.get(..length));
        let bytes = bytes.ok_or_else(|| {
            fault(format!("an accessor runs past the end of buffer view {}", view.index()))
        })?;
        Ok(bytes.chunks(stride).map(move |element| &element[..size]))
    }
}

fn unsigned(bytes: &[u8]) -> u32 {
    match *bytes {
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]),
        [low, high] => u16::from_le_bytes([low, high]).into(),
        _ => bytes[0].into(),
    }
}

/// Anything that is not finite becomes zero.
fn float(bytes: &[u8], kind: DataType, normalized: bool) -> f32 {
    let bits = unsigned(bytes);
    let (value, largest) = match kind {
        DataType::F32 => {
            return Some(f32::from_bits(bits)).filter(|x| x.is_finite()).unwrap_or(0.0);
        }
        DataType::I8 => (f32::from(bits as i8), f32::from(i8::MAX)),
        DataType::U8 => (bits as f32, f32::from(u8::MAX)),
        DataType::I16 => (f32::from(bits as i16), f32::from(i16::MAX)),
        DataType::U16 => (bits as f32, f32::from(u16::MAX)),
        DataType::U32 => (bits as f32, u32::MAX as f32),
    };
    if normalized { (value / largest).max(-1.0) } else { value }
}
