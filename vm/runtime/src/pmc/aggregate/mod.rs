//! Arrays, hashes, keys and iterators.

pub(crate) mod array;
pub(crate) mod hash;
pub(crate) mod iterator;
pub(crate) mod sort;

macro_rules! types {
    ([$next:ident $($later:ident)*] $($types:tt)*) => {
        $next::types! {
            [$($later)*] $($types)*
            FixedIntegerArray: array::Array::fixed(pct_heap::Shape::Ints),
            FixedFloatArray: array::Array::fixed(pct_heap::Shape::Nums),
            FixedStringArray: array::Array::fixed(pct_heap::Shape::Texts),
            FixedPMCArray: array::Array::fixed(pct_heap::Shape::Values),
            FixedBooleanArray: array::Array::fixed(pct_heap::Shape::Bits),
            ResizableIntegerArray: array::Array::resizable(pct_heap::Shape::Ints),
            ResizableFloatArray: array::Array::resizable(pct_heap::Shape::Nums),
            ResizableStringArray: array::Array::resizable(pct_heap::Shape::Texts),
            ResizablePMCArray: array::Array::resizable(pct_heap::Shape::Values),
            ResizableBooleanArray: array::Array::resizable(pct_heap::Shape::Bits),
            Hash: hash::HashVtable,
            ArrayIterator: aggregate::iterator::Iterator,
            HashIterator: aggregate::iterator::Iterator,
            Key: vtable::Opaque,
        }
    };
}
pub(super) use types;
