//! The ten array types: one implementation, over the heap's five kinds of vector.
//!
//! A fixed array is sized once, so it never has spare capacity. Machine code relies on that to
//! push onto any vector that has room.

use pct_heap::{Object, Shape, Text, Value, Vector};

use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::vtable::{Reply, exactly};
use crate::pmc::{Method, Type, Vtable};
use crate::strings;
use crate::vm::{Vm, vector};

pub(crate) struct Array {
    shape: Shape,
    resizable: bool,
}

impl Array {
    pub(crate) const fn fixed(shape: Shape) -> Self {
        Self { shape, resizable: false }
    }

    pub(crate) const fn resizable(shape: Shape) -> Self {
        Self { shape, resizable: true }
    }

    /// The place that `key` names. In a resizable array it may be past the end.
    #[inline]
    fn place<'v>(&self, vm: &'v Vm, items: Vector<'v>, key: Datum<'v>) -> Result<usize> {
        let place =
            from_either_end(vm, items, key)?.filter(|&place| self.resizable || place < items.len());
        place.ok_or_else(|| error!("index out of bounds"))
    }

    fn take<'v>(
        &self,
        vm: &'v Vm,
        items: Vector<'v>,
        place: usize,
        verb: &str,
    ) -> Reply<Datum<'v>> {
        if !self.resizable {
            return Ok(None);
        }
        let element =
            get(items, place).ok_or_else(|| error!("Can't {verb} from an empty array"))?;
        items.remove(&vm.heap, place);
        Ok(Some(element))
    }
}

#[inline]
fn from_either_end<'v>(vm: &'v Vm, items: Vector<'v>, key: Datum<'v>) -> Result<Option<usize>> {
    let index = key.to_int(vm)?;
    Ok(usize::try_from(if index < 0 { index + items.len() as i64 } else { index }).ok())
}

#[inline]
pub(crate) fn get(items: Vector<'_>, place: usize) -> Option<Datum<'_>> {
    match items.shape() {
        Shape::Bits => items.get::<bool>(place).map(Datum::from),
        Shape::Ints => items.get(place).map(Datum::Int),
        Shape::Nums => items.get::<f64>(place).map(Datum::from),
        Shape::Texts => items.get(place).map(Datum::Str),
        _ => items.get(place).map(Datum::Pmc),
    }
}

/// Converts `value` for the array, has `make_room` choose its place, and stores it there. An
/// array is left as it was if the conversion fails.
#[inline]
pub(crate) fn put<'v>(
    vm: &'v Vm,
    items: Vector<'v>,
    value: Datum<'v>,
    make_room: impl FnOnce() -> Result<usize>,
) -> Result<()> {
    macro_rules! store {
        ($element:expr) => {{
            let element = $element;
            items.set(&vm.heap, make_room()?, element)
        }};
    }
    match items.shape() {
        Shape::Bits => store!(value.to_int(vm)? != 0),
        Shape::Ints => store!(value.to_int(vm)?),
        Shape::Nums => store!(value.to_num(vm)?),
        Shape::Texts => store!(value.to_text(vm)?),
        _ => store!(value.to_pmc(vm)?),
    };
    Ok(())
}

#[inline]
fn put_growing<'v>(vm: &'v Vm, items: Vector<'v>, place: usize, value: Datum<'v>) -> Result<()> {
    put(vm, items, value, || {
        if place >= items.len() {
            items.resize(&vm.heap, place + 1)?;
        }
        Ok(place)
    })
}

/// Pushes `value` if `array` is resizable and holds just that type. Returns whether it did.
#[inline]
pub(crate) fn push_unconverted<'v>(vm: &'v Vm, array: Value<'v>, value: Datum<'v>) -> Result<bool> {
    let Some(items) = array.object().and_then(Object::vector) else { return Ok(false) };
    match (Type::of(items.object()), value) {
        (Type::ResizableIntegerArray, Datum::Int(int)) => items.push(&vm.heap, int)?,
        (Type::ResizableFloatArray, Datum::Num(num)) => items.push(&vm.heap, num.get())?,
        (Type::ResizableStringArray, Datum::Str(text)) => items.push(&vm.heap, text)?,
        (Type::ResizablePMCArray, Datum::Pmc(pmc)) => items.push(&vm.heap, pmc)?,
        _ => return Ok(false),
    }
    Ok(true)
}

/// The vector of `array`, which `user` needs to be an array.
pub(crate) fn items<'v>(array: Value<'v>, user: &str) -> Result<Vector<'v>> {
    crate::pmc::resolve(array)
        .and_then(Object::vector)
        .ok_or_else(|| error!("{user} needs an array"))
}

/// The elements of `array`, which `user` needs to be an array.
pub(crate) fn elements<'v>(
    array: Value<'v>,
    user: &str,
) -> Result<impl Iterator<Item = Datum<'v>> + use<'v>> {
    let items = items(array, user)?;
    Ok((0..items.len()).filter_map(move |place| get(items, place)))
}

fn collect<'v>(
    vm: &'v Vm,
    items: Vector<'v>,
    elements: impl Iterator<Item = Result<Datum<'v>>>,
) -> Result<Value<'v>> {
    elements
        .enumerate()
        .try_for_each(|(place, element)| put_growing(vm, items, place, element?))?;
    Ok(items.object().into())
}

/// A new ResizablePMCArray.
pub(crate) fn of_pmcs<'v>(
    vm: &'v Vm,
    elements: impl Iterator<Item = Datum<'v>>,
) -> Result<Value<'v>> {
    collect(
        vm,
        Vector::new(&vm.heap, Shape::Values, Type::ResizablePMCArray as u16)?,
        elements.map(Ok),
    )
}

/// A new ResizableStringArray.
pub(crate) fn of_strings<'v>(
    vm: &'v Vm,
    elements: impl Iterator<Item = Result<Text<'v>>>,
) -> Result<Value<'v>> {
    let items = Vector::new(&vm.heap, Shape::Texts, Type::ResizableStringArray as u16)?;
    collect(vm, items, elements.map(|text| text.map(Datum::Str)))
}

impl Vtable for Array {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        Ok(Some(Vector::new(&vm.heap, self.shape, class as u16)?.object()))
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        &["array"]
    }

    fn can_change(&self) -> bool {
        true
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        &[("fill", Method::Leaf(fill)), ("sort", Method::Reentrant(super::sort::sort))]
    }

    fn duplicate<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
        Ok(Some(vector(this.into()).duplicate(&vm.heap)?.object()))
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        if self.shape == Shape::Values {
            return Datum::Int(vector(this.into()).len() as i64).to_text(vm).map(Some);
        }
        let quote = if self.shape == Shape::Texts { "\"" } else { "" };
        let shown = elements(this.into(), "get_string")?
            .map(|each| Ok(format!("{quote}{}{quote}", each.to_text(vm)?)));
        let shown: Vec<String> = shown.collect::<Result<_>>()?;
        let text = if self.shape == Shape::Bits {
            shown.concat()
        } else {
            format!("[ {} ]", shown.join(", "))
        };
        strings::new(vm, &text).map(Some)
    }

    /// A number is the new size; another array gives its elements.
    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let items = vector(this.into());
        let source = if let Datum::Pmc(other) = value {
            crate::pmc::resolve(other).and_then(Object::vector)
        } else {
            None
        };
        let size = usize::try_from(value.to_int(vm)?)
            .map_err(|_| error!("Can't resize to a negative size"))?;
        if !self.resizable && !items.is_empty() && size != items.len() {
            return Err(error!("Can't resize"));
        }
        items.resize(&vm.heap, size)?;
        if let Some(source) = source {
            collect(vm, items, elements(source.object().into(), "assign")?.map(Ok))?;
        }
        Ok(Some(()))
    }

    fn elements<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
        Ok(Some(vector(this.into()).len() as i64))
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        _: pct_bytecode::Bank,
    ) -> Reply<Datum<'v>> {
        let items = vector(this.into());
        Ok(Some(get(items, self.place(vm, items, key)?).unwrap_or(Datum::Pmc(Value::NULL))))
    }

    fn set_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        value: Datum<'v>,
    ) -> Reply<()> {
        let items = vector(this.into());
        put_growing(vm, items, self.place(vm, items, key)?, value).map(Some)
    }

    fn exists_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<bool> {
        let items = vector(this.into());
        let element = from_either_end(vm, items, key)?.and_then(|place| get(items, place));
        Ok(Some(element.is_some_and(|element| !crate::ops::compare::is_null(element))))
    }

    fn delete_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<()> {
        let items = vector(this.into());
        self.resizable
            .then(|| self.place(vm, items, key).map(|place| items.remove(&vm.heap, place)))
            .transpose()
    }

    fn push<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let items = vector(this.into());
        self.resizable.then(|| put_growing(vm, items, items.len(), value)).transpose()
    }

    fn pop<'v>(&self, vm: &'v Vm, this: Object<'v>, _: pct_bytecode::Bank) -> Reply<Datum<'v>> {
        let items = vector(this.into());
        self.take(vm, items, items.len().saturating_sub(1), "pop")
    }

    fn unshift<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let items = vector(this.into());
        let make_room = || Ok(items.grow_front(&vm.heap).map(|()| 0)?);
        self.resizable.then(|| put(vm, items, value, make_room)).transpose()
    }

    fn shift<'v>(&self, vm: &'v Vm, this: Object<'v>, _: pct_bytecode::Bank) -> Reply<Datum<'v>> {
        self.take(vm, vector(this.into()), 0, "shift")
    }
}

/// `fill(value)`: sets every element.
fn fill<'v>(vm: &'v Vm, array: Value<'v>, arguments: &[Datum<'v>]) -> Result<Option<Datum<'v>>> {
    let ([value], items) = (exactly(arguments)?, items(array, "fill")?);
    (0..items.len()).try_for_each(|place| put(vm, items, value, || Ok(place)))?;
    Ok(None)
}
