//! Splicing and reversing vectors, against `Vec`.
#![allow(unsafe_code)]

use pct_heap::{Heap, Vector, Word};

fn check<'h, T: Word<'h> + Default + PartialEq + std::fmt::Debug>(
    heap: &'h Heap,
    element: impl Fn(&mut fastrand::Rng) -> T,
) {
    let mut random = fastrand::Rng::with_seed(7);
    let (vector, mut model) = (Vector::new(heap, T::VECTOR, 0).unwrap(), Vec::new());
    for _ in 0..2000 {
        let start = if random.bool() { 0 } else { random.usize(..=model.len()) };
        let (removed, added) = (random.usize(..=(model.len() - start).min(9)), random.usize(..10));
        vector.splice(heap, start, removed, added).unwrap();
        model.splice(start..start + removed, vec![T::default(); added]);
        if random.bool() {
            vector.reverse(heap);
            model.reverse();
        }
        let found: Vec<T> = (0..vector.len()).filter_map(|place| vector.get(place)).collect();
        assert_eq!(found, model);
        for (place, slot) in model.iter_mut().enumerate() {
            *slot = element(&mut random);
            vector.set(heap, place, *slot);
        }
    }
}

#[test]
fn vectors_splice_and_reverse_as_vec_does() {
    // SAFETY: this is the test's only heap.
    let heap = unsafe { Heap::new() };
    check(&heap, |random| random.i64(1..));
    check(&heap, fastrand::Rng::bool);
}
