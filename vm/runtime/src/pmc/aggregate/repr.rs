//! What `get_repr` gives for arrays and hashes.
//!
//! Nested containers are first laid out as one flat list of pieces, so depth costs no native
//! stack. A container inside itself is shown as `...`.

use foldhash::HashSet;
use pct_heap::{Object, Shape, Text, Value, Word};

use super::hash::Hash;
use super::{array, check_depth};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::{self, Type};
use crate::strings;
use crate::vm::Vm;

#[derive(Clone, Copy)]
enum Piece<'v> {
    Mark(&'static str),
    Element(Datum<'v>),
    /// The end of the container at this address.
    Leave(u64),
}

pub(super) fn of<'v>(vm: &'v Vm, this: Object<'v>) -> Result<Text<'v>> {
    check_depth()?;
    let mut pending = vec![Piece::Element(Datum::Pmc(this.into()))];
    let (mut flat, mut open) = (Vec::new(), HashSet::default());
    while let Some(piece) = pending.pop() {
        match piece {
            Piece::Leave(address) => drop(open.remove(&address)),
            Piece::Element(Datum::Pmc(value))
                if let Some(inner) = pmc::resolve(value)
                    && (inner.vector().is_some() || Hash::of(inner).is_some()) =>
            {
                let address = Value::from(inner).bits();
                if open.insert(address) {
                    pending.push(Piece::Leave(address));
                    pending.extend(pieces(inner).into_iter().rev());
                } else {
                    flat.push(Piece::Mark("..."));
                }
            }
            _ => flat.push(piece),
        }
    }
    let elements = flat.iter().filter_map(|piece| match piece {
        Piece::Element(element) => Some(*element),
        _ => None,
    });
    let mut texts = vm.each(elements, |element| of_element(vm, element))?.into_iter();
    let mut shown = String::new();
    for piece in flat {
        match piece {
            Piece::Mark(mark) => shown.push_str(mark),
            _ => shown.extend(texts.next().map(strings::as_str)),
        }
    }
    strings::new(vm, &shown)
}

fn of_element<'v>(vm: &'v Vm, element: Datum<'v>) -> Result<Text<'v>> {
    let Datum::Pmc(value) = element.plain() else { return element.to_text(vm) };
    let Some(this) = pmc::resolve(value) else { return strings::ascii(vm, "null") };
    Type::of(this).vtable().get_repr(vm, this)?.map_or_else(|| element.to_text(vm), Ok)
}

/// The punctuation and the elements of one container.
fn pieces(container: Object<'_>) -> Vec<Piece<'_>> {
    use Piece::{Element, Mark};
    let [opening, between, closing] = match Type::of(container) {
        Type::FixedPMCArray => ["(", ", ", ")"],
        Type::PMCList => ["[ ", " ", " ]"],
        _ if container.vector().is_some() => ["[ ", ", ", " ]"],
        _ => ["{", ", ", "}"],
    };
    let mut pieces = vec![Mark(opening)];
    if let Some(items) = container.vector() {
        for element in (0..items.len()).filter_map(|place| array::get(items, place)) {
            match items.shape() {
                Shape::Texts => pieces.extend([Mark("\""), Element(element), Mark("\"")]),
                _ => pieces.push(Element(element)),
            }
            pieces.push(Mark(between));
        }
    }
    for (key, value) in Hash::of(container).into_iter().flat_map(Hash::pairs) {
        pieces.extend([
            Mark("'"),
            Element(key.into()),
            Mark("':"),
            Element(value.into()),
            Mark(between),
        ]);
    }
    pieces.truncate((pieces.len() - 1).max(1));
    pieces.push(Mark(closing));
    pieces
}
