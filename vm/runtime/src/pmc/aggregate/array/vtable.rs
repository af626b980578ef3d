//! What arrays do when ops are applied to them.

use pct_bytecode::Bank;
use pct_heap::{Object, Shape, Text, Value, Vector};

use super::{bank_of, gather, get, methods, put, put_growing, replace};
use crate::datum::Datum;
use crate::error::{Result, Throw};
use crate::ops;
use crate::pmc::aggregate::{converted, equality, hash, iterator, repr};
use crate::pmc::vtable::{Comparison, Reply};
use crate::pmc::{self, Method, Type, Vtable};
use crate::strings;
use crate::vm::{Vm, vector};

pub(crate) struct Array {
    shape: Shape,
    resizable: bool,
    /// Whether this is PMCList, which has methods and words of its own.
    list: bool,
}

#[cold]
fn out_of_bounds() -> Throw {
    error!(OutOfBounds: "index out of bounds")
}

fn count(int: i64) -> Result<usize> {
    usize::try_from(int).map_err(|_| error!(OutOfBounds: "illegal argument"))
}

#[inline]
fn from_either_end(items: Vector<'_>, index: i64) -> Option<usize> {
    usize::try_from(if index < 0 { index + items.len() as i64 } else { index }).ok()
}

impl Array {
    pub(crate) const fn fixed(shape: Shape) -> Self {
        Self { shape, resizable: false, list: false }
    }

    pub(crate) const fn resizable(shape: Shape) -> Self {
        Self { shape, resizable: true, list: false }
    }

    pub(crate) const fn list() -> Self {
        Self { shape: Shape::Values, resizable: true, list: true }
    }

    /// The place that `key` names. In a resizable array it may be past the end.
    #[inline]
    fn place<'v>(&self, vm: &'v Vm, items: Vector<'v>, key: Datum<'v>) -> Result<usize> {
        from_either_end(items, key.to_int(vm)?)
            .filter(|&place| self.resizable || place < items.len())
            .ok_or_else(out_of_bounds)
    }

    /// An element on its way to a register of `want`.
    #[inline]
    fn deliver<'v>(&self, vm: &'v Vm, element: Datum<'v>, want: Bank) -> Result<Datum<'v>> {
        match (self.shape, want, element) {
            (Shape::Bits, Bank::P, Datum::Int(bit)) => Ok(Datum::Pmc(
                vm.heap.record(Type::Boolean as u16, &[Value::small(bit as u32)])?.into(),
            )),
            _ => Ok(element),
        }
    }

    #[inline]
    fn take<'v>(
        &self,
        vm: &'v Vm,
        items: Vector<'v>,
        place: usize,
        want: Bank,
        verb: &str,
    ) -> Reply<Datum<'v>> {
        if !self.resizable {
            return Ok(None);
        }
        let element = get(items, place).ok_or_else(|| {
            let noun = if self.list { "list" } else { "array" };
            error!(OutOfBounds: "Can't {verb} from an empty {noun}")
        })?;
        let element = converted(vm, self.deliver(vm, element, want)?, want)?;
        items.remove(&vm.heap, place);
        Ok(Some(element))
    }

    fn resize<'v>(&self, vm: &'v Vm, items: Vector<'v>, size: i64) -> Result<()> {
        if !self.resizable && !items.is_empty() {
            return Err(error!(OutOfBounds: "Can't resize"));
        }
        Ok(items.resize(&vm.heap, count(size)?)?)
    }
}

impl Vtable for Array {
    fn instantiate<'v>(&self, vm: &'v Vm, class: Type) -> Reply<Object<'v>> {
        Ok(Some(Vector::new(&vm.heap, self.shape, class as u16)?.object()))
    }

    fn parent(&self, _: Type) -> Option<Type> {
        (self.resizable && !self.list).then_some(match self.shape {
            Shape::Bits => Type::FixedBooleanArray,
            Shape::Ints => Type::FixedIntegerArray,
            Shape::Nums => Type::FixedFloatArray,
            Shape::Texts => Type::FixedStringArray,
            _ => Type::FixedPMCArray,
        })
    }

    fn roles(&self, _: Type) -> &'static [&'static str] {
        if self.list { &[] } else { &["array"] }
    }

    fn can_change(&self) -> bool {
        true
    }

    fn methods(&self) -> &'static [(&'static str, Method)] {
        match (self.resizable, self.list) {
            (false, _) => methods::FIXED,
            (true, false) => methods::RESIZABLE,
            (true, true) => methods::LIST,
        }
    }

    fn init<'v>(&self, vm: &'v Vm, this: Object<'v>, argument: Datum<'v>) -> Reply<()> {
        self.set_value(vm, this, argument.plain())
    }

    fn duplicate<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Object<'v>> {
        Ok(Some(vector(this.into()).duplicate(&vm.heap)?.object()))
    }

    fn get_string<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        let items = vector(this.into());
        match self.shape {
            Shape::Values if !self.list => Datum::Int(items.len() as i64).to_text(vm).map(Some),
            Shape::Bits => {
                let bits = (0..items.len()).filter_map(|place| items.get::<bool>(place));
                strings::ascii(vm, &bits.map(|bit| if bit { '1' } else { '0' }).collect::<String>())
                    .map(Some)
            }
            _ => self.get_repr(vm, this),
        }
    }

    fn get_repr<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Text<'v>> {
        repr::of(vm, this).map(Some)
    }

    fn get_bool<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<bool> {
        Ok(Some(!vector(this.into()).is_empty()))
    }

    /// An integer is the new size; another array gives its elements.
    fn set_value<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        match value {
            Datum::Int(size) => self.resize(vm, vector(this.into()), size).map(Some),
            Datum::Num(_) => Err(pmc::lacks(this.into(), "set_number_native")),
            Datum::Str(_) => Err(pmc::lacks(this.into(), "set_string_native")),
            Datum::Pmc(source) => self.set_pmc(vm, this, source),
        }
    }

    fn set_pmc<'v>(&self, vm: &'v Vm, this: Object<'v>, source: Value<'v>) -> Reply<()> {
        if !ops::class::does(vm, source, strings::ascii(vm, "array")?.into())? {
            return Err(error!(OutOfBounds: "Can't set self from this type"));
        }
        let (items, elements) = (vector(this.into()), gather(vm, source)?);
        if !self.resizable && !items.is_empty() && elements.len() != items.len() {
            return Err(error!(OutOfBounds: "Can't resize"));
        }
        replace(vm, items, 0, items.len(), elements).map(Some)
    }

    fn is_equal<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        other: Datum<'v>,
        how: Comparison,
    ) -> Reply<bool> {
        equality::reply(vm, this, other, how)
    }

    /// Arrays of integers with equal elements are the same key.
    fn hash_value<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
        let items = vector(this.into());
        let ints = (0..items.len()).filter_map(|place| items.get::<i64>(place));
        Ok((self.shape == Shape::Ints).then(|| hash::hash_of_ints(ints).into()))
    }

    fn elements<'v>(&self, _: &'v Vm, this: Object<'v>) -> Reply<i64> {
        Ok(Some(vector(this.into()).len() as i64))
    }

    fn get_keyed<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        key: Datum<'v>,
        want: Bank,
    ) -> Reply<Datum<'v>> {
        let items = vector(this.into());
        let element = match get(items, self.place(vm, items, key)?) {
            Some(element) => element,
            None if self.shape == Shape::Texts => strings::ascii(vm, "")?.into(),
            None => Datum::zero(bank_of(self.shape)),
        };
        self.deliver(vm, element, want).map(Some)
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
        match from_either_end(items, key.to_int(vm)?).and_then(|place| get(items, place)) {
            Some(Datum::Pmc(element)) => Ok(Some(!element.is_null())),
            Some(Datum::Str(element)) => Ok(Some(!element.is_null())),
            Some(_) => Ok(Some(true)),
            None if self.resizable => Ok(Some(false)),
            None => Err(out_of_bounds()),
        }
    }

    fn delete_keyed<'v>(&self, vm: &'v Vm, this: Object<'v>, key: Datum<'v>) -> Reply<()> {
        if !self.resizable {
            return Ok(None);
        }
        let items = vector(this.into());
        let place = self.place(vm, items, key)?;
        if place >= items.len() && self.shape != Shape::Texts {
            return Err(out_of_bounds());
        }
        items.remove(&vm.heap, place);
        Ok(Some(()))
    }

    fn push<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let items = vector(this.into());
        self.resizable.then(|| put_growing(vm, items, items.len(), value)).transpose()
    }

    fn pop<'v>(&self, vm: &'v Vm, this: Object<'v>, want: Bank) -> Reply<Datum<'v>> {
        let items = vector(this.into());
        self.take(vm, items, items.len().saturating_sub(1), want, "pop")
    }

    fn unshift<'v>(&self, vm: &'v Vm, this: Object<'v>, value: Datum<'v>) -> Reply<()> {
        let items = vector(this.into());
        let make_room = || Ok(items.grow_front(&vm.heap).map(|()| 0)?);
        self.resizable.then(|| put(vm, items, value, make_room)).transpose()
    }

    fn shift<'v>(&self, vm: &'v Vm, this: Object<'v>, want: Bank) -> Reply<Datum<'v>> {
        self.take(vm, vector(this.into()), 0, want, "shift")
    }

    /// A fixed array cannot make room, so it takes `from` itself, once for each element replaced.
    fn splice<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        from: Value<'v>,
        offset: i64,
        removed: i64,
    ) -> Reply<()> {
        let (items, removed) = (vector(this.into()), count(removed)?);
        let wanted = from_either_end(items, offset).ok_or_else(out_of_bounds)?;
        if !self.resizable {
            if wanted.saturating_add(removed) > items.len() {
                return Err(out_of_bounds());
            }
            return replace(vm, items, wanted, removed, vec![from.into(); removed]).map(Some);
        }
        let source = super::items(from, "splice").ok();
        if self.shape == Shape::Texts && source.is_none_or(|source| source.shape() != self.shape) {
            return Err(error!("ResizableStringArray: illegal type for splice!"));
        }
        let (start, added) = (wanted.min(items.len()), gather(vm, from)?);
        if wanted > start {
            crate::pmc::control::checks::warn_of_undefined(vm, "splice: offset past end of array")?;
        }
        replace(vm, items, start, removed.min(items.len() - start), added).map(Some)
    }

    /// `mro` gives an empty array of this type and of each that it descends from.
    fn inspect<'v>(
        &self,
        vm: &'v Vm,
        this: Object<'v>,
        what: Option<Text<'v>>,
    ) -> Reply<Value<'v>> {
        if what.is_none_or(|what| strings::as_str(what) != "mro") {
            return Ok(None);
        }
        let samples = Type::of(this).lineage().map(|class| ops::pmc::new_builtin(vm, class, None));
        let samples: Vec<Value<'v>> = samples.collect::<Result<_>>()?;
        super::of_pmcs(vm, samples.into_iter().map(Datum::Pmc)).map(Some)
    }

    fn get_iter<'v>(&self, vm: &'v Vm, this: Object<'v>) -> Reply<Value<'v>> {
        iterator::over_array(vm, this.into()).map(Some)
    }
}
