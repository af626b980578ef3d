//! Overrides: subs that take the place of an object's vtable functions.
//!
//! Each class flattens those of its ancestors into one list, indexed by [`Slot`].

use pct_heap::{Text, Value, Vector};

use super::class::{Class, Part};
use super::parts::list;
use super::{Instance, cache};
use crate::datum::Datum;
use crate::error::Result;
use crate::pmc::hash::Hash;
use crate::strings;
use crate::vm::{Vm, vector};

macro_rules! slots {
    ($($name:ident)*) => {
        /// The names of vtable functions, as `:vtable` spells them.
        #[derive(Clone, Copy, PartialEq, Eq)]
        #[allow(non_camel_case_types)]
        pub(crate) enum Slot { $($name,)* }

        const SLOTS: &[Slot] = &[$(Slot::$name,)*];
        const NAMES: &[&str] = &[$(stringify!($name),)*];
    };
}

// In alphabetical order, which is how programs number them.
slots! {
    absolute add add_attribute add_float add_int add_method add_parent add_role add_vtable_override
    assign_pmc assign_string_native clone clone_pmc cmp cmp_num cmp_pmc cmp_string concatenate
    concatenate_str decrement defined defined_keyed defined_keyed_int defined_keyed_str delete_keyed
    delete_keyed_int delete_keyed_str destroy divide divide_float divide_int does does_pmc elements
    exists_keyed exists_keyed_int exists_keyed_str find_method floor_divide floor_divide_float
    floor_divide_int freeze get_attr_keyed get_attr_str get_bool get_class get_integer
    get_integer_keyed get_integer_keyed_int get_integer_keyed_str get_iter get_namespace get_number
    get_number_keyed get_number_keyed_int get_number_keyed_str get_pmc get_pmc_keyed
    get_pmc_keyed_int get_pmc_keyed_str get_pointer get_pointer_keyed get_pointer_keyed_int
    get_pointer_keyed_str get_repr get_string get_string_keyed get_string_keyed_int
    get_string_keyed_str hashvalue i_absolute i_add i_add_float i_add_int i_concatenate
    i_concatenate_str i_divide i_divide_float i_divide_int i_floor_divide i_floor_divide_float
    i_floor_divide_int i_modulus i_modulus_float i_modulus_int i_multiply i_multiply_float
    i_multiply_int i_neg i_repeat i_repeat_int i_subtract i_subtract_float i_subtract_int increment
    init init_int init_pmc inspect inspect_str instantiate invoke is_equal is_equal_num
    is_equal_string is_same isa isa_pmc mark modulus modulus_float modulus_int morph multiply
    multiply_float multiply_int name neg pop_float pop_integer pop_pmc pop_string push_float
    push_integer push_pmc push_string remove_attribute remove_method remove_parent remove_role
    remove_vtable_override repeat repeat_int set_attr_keyed set_attr_str set_bool set_integer_keyed
    set_integer_keyed_int set_integer_keyed_str set_integer_native set_number_keyed
    set_number_keyed_int set_number_keyed_str set_number_native set_pmc set_pmc_keyed
    set_pmc_keyed_int set_pmc_keyed_str set_pointer set_pointer_keyed set_pointer_keyed_int
    set_pointer_keyed_str set_string_keyed set_string_keyed_int set_string_keyed_str
    set_string_native share shift_float shift_integer shift_pmc shift_string splice substr subtract
    subtract_float subtract_int thaw thawfinish r#type unshift_float unshift_integer unshift_pmc
    unshift_string visit
}

/// The number of the first slot.
const FIRST_NUMBER: i64 = 9;

impl Slot {
    pub(crate) fn name(self) -> &'static str {
        NAMES[self as usize].trim_start_matches("r#")
    }

    pub(crate) fn named(name: Text<'_>) -> Result<Self> {
        let spelled = strings::as_str(name);
        let place = SLOTS.binary_search_by_key(&&*spelled, |slot| slot.name());
        place
            .map(|place| SLOTS[place])
            .map_err(|_| error!(MethodNotFound: "'{name}' is not a valid vtable function name"))
    }

    pub(super) fn numbered(number: i64) -> Option<Self> {
        SLOTS.get(usize::try_from(number.checked_sub(FIRST_NUMBER)?).ok()?).copied()
    }

    /// Whether this is about being an object, so that a built-in parent does not hide the override
    /// of a later one.
    fn passes_builtins(self) -> bool {
        matches!(
            self,
            Self::init
                | Self::init_pmc
                | Self::name
                | Self::find_method
                | Self::isa
                | Self::isa_pmc
                | Self::does
                | Self::get_attr_str
                | Self::set_attr_str
                | Self::invoke
                | Self::clone
                | Self::morph
                | Self::destroy
        )
    }
}

impl<'v> Class<'v> {
    #[inline]
    fn dispatch(self, vm: &'v Vm) -> Result<Vector<'v>> {
        if self.get(Part::DispatchStamp) != cache::epoch(vm) {
            self.flatten_overrides(vm)?;
        }
        Ok(vector(self.get(Part::Dispatch)))
    }

    /// The override for `slot`, its own or inherited.
    #[inline]
    pub(crate) fn find_override(self, vm: &'v Vm, slot: Slot) -> Result<Option<Value<'v>>> {
        Ok(self.dispatch(vm)?.get::<Value<'v>>(slot as usize).filter(|sub| !sub.is_null()))
    }

    /// The subs that set up a new instance, in order.
    #[inline]
    pub(super) fn initializers(self, vm: &'v Vm, has_argument: bool) -> Result<Value<'v>> {
        self.dispatch(vm)?;
        Ok(self.get(if has_argument { Part::InitsWithArgument } else { Part::Inits }))
    }

    pub(super) fn has_overrides(self, vm: &'v Vm) -> Result<bool> {
        Ok(!self.dispatch(vm)?.is_empty())
    }

    /// What an override of `find_method` has given since any class last changed.
    pub(super) fn supplied_methods(self, vm: &'v Vm) -> Result<Hash<'v>> {
        self.dispatch(vm)?;
        if self.get(Part::Supplied).is_null() {
            self.set(vm, Part::Supplied, Hash::new(vm)?.into());
        }
        Ok(self.table(Part::Supplied))
    }

    #[cold]
    fn flatten_overrides(self, vm: &'v Vm) -> Result<()> {
        let dispatch = vector(list(vm, [])?);
        let mut is_behind_builtin = false;
        for class in self.order(vm)? {
            for (name, sub) in class.table(Part::Overrides).entries() {
                let slot = Slot::named(name)?;
                dispatch.resize(&vm.heap, dispatch.len().max(slot as usize + 1))?;
                let is_free = dispatch.get(slot as usize) == Some(Value::NULL);
                if is_free && (!is_behind_builtin || slot.passes_builtins()) {
                    dispatch.set(&vm.heap, slot as usize, sub);
                }
            }
            is_behind_builtin |= class.is_extensible_builtin();
        }
        self.set(vm, Part::Dispatch, dispatch.object().into());
        for (part, slot) in [(Part::Inits, Slot::init), (Part::InitsWithArgument, Slot::init_pmc)] {
            let name = strings::ascii(vm, slot.name())?;
            let subs =
                self.order(vm)?.rev().filter_map(|class| class.table(Part::Overrides).get(name));
            self.set(vm, part, list(vm, subs)?);
        }
        self.set(vm, Part::Supplied, Value::NULL);
        self.set(vm, Part::DispatchStamp, cache::epoch(vm));
        Ok(())
    }
}

/// The first result of calling `sub` as a method of `invocant`, or null if it has none.
pub(super) fn ask<'v>(
    vm: &'v Vm,
    sub: Value<'v>,
    invocant: Value<'v>,
    arguments: &[Datum<'v>],
) -> Result<Datum<'v>> {
    let arguments = std::iter::once(invocant.into()).chain(arguments.iter().copied());
    let results = vm.ask(sub, arguments.collect())?;
    Ok(results.positional.first().copied().unwrap_or(Value::NULL.into()))
}

/// The result of the override of `slot`, if `value` is an object that has one.
#[inline]
pub(crate) fn call<'v>(
    vm: &'v Vm,
    value: Value<'v>,
    slot: Slot,
    arguments: &[Datum<'v>],
) -> Result<Option<Datum<'v>>> {
    let Some(instance) = Instance::of(value) else { return Ok(None) };
    let sub = instance.class().find_override(vm, slot)?;
    sub.map(|sub| ask(vm, sub, value, arguments)).transpose()
}
