//! Typed arrays in a glTF's buffers: interleaved, quantized or sparse.
//!
//! Elements are decoded when asked for, so a count that a file only claims costs no memory.

use gltf::json::{
    self, Index,
    accessor::{ComponentType, GenericComponentType, IndexComponentType},
    validation::{Checked::Valid, USize64},
};

use super::document::{Buffers, Document, entry, malformed};
use crate::model::ModelError;

/// A document with its buffers.
pub(super) struct Data<'a> {
    pub document: &'a Document,
    pub buffers: Buffers<'a>,
}

/// An array whose elements are `N` numbers each.
pub(super) struct Accessor<'a, const N: usize> {
    pub count: u64,
    normalized: bool,
    /// Absent if all elements that `sparse` leaves out are zero.
    dense: Option<Strided<'a, N>>,
    /// Rising places, and the elements that stand there.
    sparse: Option<(Strided<'a, 1>, Strided<'a, N>)>,
}

/// Elements at even steps. All of them lie within `bytes`.
struct Strided<'a, const N: usize> {
    bytes: &'a [u8],
    count: u64,
    stride: usize,
    component: ComponentType,
}

impl Data<'_> {
    pub fn accessor<const N: usize>(
        &self,
        index: Index<json::Accessor>,
    ) -> Result<Accessor<'_, N>, ModelError> {
        let accessor = entry(&self.document.accessors, index, "accessor")?;
        let wrong_type = || malformed(format!("accessor {index} has the wrong type"));
        let component = match (accessor.component_type, accessor.type_) {
            (Valid(GenericComponentType(number)), Valid(shape)) if shape.multiplicity() == N => {
                number
            }
            _ => return Err(wrong_type()),
        };
        let offset = accessor.byte_offset.unwrap_or_default();
        let dense =
            accessor.buffer_view.map(|view| self.strided(view, offset, accessor.count, component));
        let sparse = accessor.sparse.as_ref().map(|sparse| {
            let json::accessor::sparse::Sparse { count, indices, values, .. } = sparse;
            let Valid(IndexComponentType(place)) = indices.component_type else {
                return Err(wrong_type());
            };
            Ok((
                self.strided(indices.buffer_view, indices.byte_offset, *count, place)?,
                self.strided(values.buffer_view, values.byte_offset, *count, component)?,
            ))
        });
        Ok(Accessor {
            count: accessor.count.0,
            normalized: accessor.normalized,
            dense: dense.transpose()?,
            sparse: sparse.transpose()?,
        })
    }

    fn strided<const N: usize>(
        &self,
        index: Index<json::buffer::View>,
        USize64(offset): USize64,
        USize64(count): USize64,
        component: ComponentType,
    ) -> Result<Strided<'_, N>, ModelError> {
        let view = entry(&self.document.buffer_views, index, "buffer view")?;
        let buffer = entry(&self.document.buffers, view.buffer, "buffer")?;
        // A compressed view can still be read if its buffer holds an uncompressed fallback.
        let mut extensions = view.extensions.iter().flat_map(|known| known.others.keys());
        if let Some(name) = extensions.find(|name| name.ends_with("_meshopt_compression"))
            && buffer.uri.is_none()
        {
            return Err(ModelError::Compressed(name.clone()));
        }

        let size = N * component.size();
        let stride = view.byte_stride.map_or(size, |stride| stride.0.max(size));
        let length = count
            .checked_sub(1)
            .map_or(0, |steps| steps.saturating_mul(stride as u64).saturating_add(size as u64));
        let view_offset = view.byte_offset.unwrap_or_default().0;
        let bytes = slice(self.buffers.bytes(buffer)?, view_offset, view.byte_length.0)
            .and_then(|view| slice(view, offset, length))
            .ok_or_else(|| malformed(format!("the data of buffer view {index} is cut short")))?;
        Ok(Strided { bytes, count, stride, component })
    }
}

fn slice(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(offset.try_into().ok()?..)?.get(..length.try_into().ok()?)
}

impl<const N: usize> Accessor<'_, N> {
    pub fn get(&self, place: u64) -> Result<[f64; N], ModelError> {
        if place >= self.count {
            return Err(malformed(format!("index {place} is past an array of {}", self.count)));
        }
        let replaced = self.sparse.as_ref().and_then(|(places, elements)| {
            Some(elements.get(places.find(place)?, self.normalized))
        });
        let dense = || self.dense.as_ref().map(|dense| dense.get(place, self.normalized));
        Ok(replaced.or_else(dense).unwrap_or([0.0; N]))
    }
}

impl<const N: usize> Strided<'_, N> {
    fn get(&self, place: u64, normalized: bool) -> [f64; N] {
        std::array::from_fn(|number| {
            let b = &self.bytes[place as usize * self.stride + number * self.component.size()..];
            // The value, and the one that stands for 1 in a normalized array.
            let (value, one): (f64, f64) = match self.component {
                ComponentType::I8 => (b[0].cast_signed().into(), i8::MAX.into()),
                ComponentType::U8 => (b[0].into(), u8::MAX.into()),
                ComponentType::I16 => (i16::from_le_bytes([b[0], b[1]]).into(), i16::MAX.into()),
                ComponentType::U16 => (u16::from_le_bytes([b[0], b[1]]).into(), u16::MAX.into()),
                ComponentType::U32 => return u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
                ComponentType::F32 => return f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            };
            if normalized { (value / one).max(-1.0) } else { value }
        })
    }
}

impl Strided<'_, 1> {
    /// Where `wanted` stands among rising values.
    fn find(&self, wanted: u64) -> Option<u64> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            match (self.get(middle, false)[0] as u64).cmp(&wanted) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}
