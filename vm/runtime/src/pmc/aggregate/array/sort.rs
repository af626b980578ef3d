//! The `sort` method of arrays.
//!
//! It orders the places of a private copy, so a comparator that is inconsistent, throws, or
//! changes the array can do no harm.

use pct_heap::{Handle, Shape, Text, Vector, Word};

use crate::datum::Datum;
use crate::error::Result;
use crate::ops::compare;
use crate::pmc::array;
use crate::pmc::system::read_only;
use crate::pmc::vtable::optional;
use crate::vm::{Vm, vector};

/// `sort(comparator?)`: sorts in place, keeping equal elements in their order.
pub(crate) fn sort(vm: &mut Vm, this: &Handle, arguments: &[Handle]) -> Result<()> {
    read_only::check(this.get(&vm.heap), "sort")?;
    let comparator = optional(arguments)?.filter(|given| !given.get(&vm.heap).is_null());
    let items = array::items(this.get(&vm.heap), "sort")?;
    match (comparator, items.shape()) {
        (None, _) if items.sort_numbers() => return Ok(()),
        (None, Shape::Texts) => {
            let order =
                |left: &Text<'_>, right: &Text<'_>| left.chars().iter().cmp(right.chars().iter());
            return sort_words(vm, items, order);
        }
        _ => {}
    }
    let items = items.duplicate(&vm.heap)?;
    let (length, copy) = (items.len(), vm.heap.hold(items.object().into()));
    fn element<'v>(vm: &'v Vm, copy: &Handle, place: usize) -> Datum<'v> {
        array::get(vector(copy.get(&vm.heap)), place).expect("the copy keeps its length")
    }
    let order = merge_sort((0..length).collect(), |left, right| {
        let order = match comparator {
            None => compare::order(vm, element(vm, &copy, left), element(vm, &copy, right))?,
            Some(comparator) => vm.call(
                |vm| {
                    Ok((
                        comparator.get(&vm.heap),
                        [left, right].map(|at| element(vm, &copy, at)).into_iter().collect(),
                    ))
                },
                |vm, results| results.positional.first().map_or(Ok(0), |order| order.to_int(vm)),
            )?,
        };
        Ok(order > 0)
    })?;
    let items = array::items(this.get(&vm.heap), "sort")?;
    order
        .into_iter()
        .enumerate()
        .try_for_each(|(to, from)| array::put(vm, items, element(vm, &copy, from), || Ok(to)))
}

/// Sorts elements whose order is total and runs no guest code.
fn sort_words<'v, T: Word<'v>>(
    vm: &'v Vm,
    items: Vector<'v>,
    order: impl FnMut(&T, &T) -> std::cmp::Ordering,
) -> Result<()> {
    let mut words: Vec<T> = (0..items.len()).filter_map(|place| items.get(place)).collect();
    words.sort_by(order);
    for (place, word) in words.into_iter().enumerate() {
        items.set(&vm.heap, place, word);
    }
    Ok(())
}

/// The standard sorts may panic on an inconsistent order, and cannot stop at an error.
fn merge_sort(
    mut places: Vec<usize>,
    mut is_after: impl FnMut(usize, usize) -> Result<bool>,
) -> Result<Vec<usize>> {
    let mut run = 1;
    while run < places.len() {
        let mut merged = Vec::with_capacity(places.len());
        for pair in places.chunks(2 * run) {
            let (mut left, mut right) = pair.split_at(run.min(pair.len()));
            while let (Some(&first), Some(&second)) = (left.first(), right.first()) {
                let side = if is_after(first, second)? { &mut right } else { &mut left };
                merged.extend(side.split_off_first());
            }
            merged.extend(left.iter().chain(right));
        }
        (places, run) = (merged, 2 * run);
    }
    Ok(places)
}
