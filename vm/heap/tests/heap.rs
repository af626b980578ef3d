//! The heap against plain Rust models, with collections in between.
#![allow(unsafe_code)]

use std::collections::VecDeque;

use pct_heap::{Chars, Collection, Heap, Shape, Text, Unpacked, Value, Vector};

fn heap() -> Heap {
    // SAFETY: each test has one heap.
    unsafe { Heap::new() }
}

fn collect_sometimes(heap: &mut Heap, random: &mut fastrand::Rng) {
    match random.u32(..200) {
        0 => heap.collect(Collection::Full, |_| {}),
        1..10 => heap.collect(Collection::Minor, |_| {}),
        _ => {}
    }
}

fn text(value: Value<'_>) -> Text<'_> {
    let Unpacked::Text(text) = value.unpack() else { panic!("not a text") };
    text
}

#[test]
fn every_number_comes_back_exactly() {
    let (heap, mut random) = (heap(), fastrand::Rng::with_seed(1));
    let edges = [
        0,
        1,
        u64::MAX,
        1 << 62,
        (1 << 62) - 1,
        1 << 63,
        3 << 62,
        f64::NAN.to_bits(),
        f64::INFINITY.to_bits(),
    ];
    for bits in edges.into_iter().chain((0..20_000).map(|_| random.u64(..))) {
        let int = Value::int(&heap, bits as i64).unwrap().unpack();
        assert!(matches!(int, Unpacked::Int(back) if back == bits as i64));
        let num = Value::num(&heap, f64::from_bits(bits)).unwrap().unpack();
        assert!(matches!(num, Unpacked::Num(back) if back.to_bits() == bits));
    }
}

#[test]
fn everyday_floats_need_no_box() {
    let heap = heap();
    for num in [0.0, -0.0, 1.0, -2.5e-30, 6.02e23, f64::INFINITY, f64::NAN] {
        assert!(Value::num(&heap, num).unwrap().object().is_none(), "{num}");
    }
}

#[test]
fn vectors_act_as_deques_through_collections() {
    let (mut heap, mut random) = (heap(), fastrand::Rng::with_seed(2));
    let handles = [Shape::Values, Shape::Bits]
        .map(|shape| heap.hold(Vector::new(&heap, shape, 0).unwrap().object().into()));
    let mut model = VecDeque::new();
    for step in 0..30_000 {
        let [boxes, bits] =
            handles.each_ref().map(|handle| handle.get(&heap).object().unwrap().vector().unwrap());
        let index = random.usize(..=model.len());
        let written = match random.u32(..6) {
            0 | 1 => {
                [boxes, bits]
                    .iter()
                    .for_each(|vector| vector.resize(&heap, model.len() + 1).unwrap());
                model.push_back(0);
                model.len() - 1
            }
            2 => {
                [boxes, bits].iter().for_each(|vector| vector.grow_front(&heap).unwrap());
                model.push_front(0);
                0
            }
            3 | 4 => {
                let index = if random.bool() { 0 } else { index };
                [boxes, bits].iter().for_each(|vector| vector.remove(&heap, index));
                model.remove(index);
                usize::MAX
            }
            _ => index,
        };
        let fresh = Value::from(heap.record(0, &[Value::small(step)]).unwrap());
        assert_eq!(boxes.set(&heap, written, fresh), written < model.len());
        bits.set(&heap, written, step % 3 == 0);
        model.get_mut(written).into_iter().for_each(|slot| *slot = step);
        for index in (0..model.len()).filter(|_| step % 100 == 0) {
            assert_eq!(
                boxes.get::<Value>(index).unwrap().object().unwrap().field(0).as_small(),
                Some(model[index])
            );
            assert_eq!(bits.get(index), Some(model[index] % 3 == 0));
        }
        collect_sometimes(&mut heap, &mut random);
    }
}

#[test]
fn texts_that_share_a_buffer_never_change() {
    let (mut heap, mut random) = (heap(), fastrand::Rng::with_seed(3));
    let mut pool: Vec<_> = ["", "a", "bc", "λx", "a longer piece of narrow text, shared"]
        .map(|model| {
            let wide: Vec<char> = model.chars().collect();
            let chars =
                if model.is_ascii() { Chars::Narrow(model.as_bytes()) } else { Chars::Wide(&wide) };
            (heap.hold(Text::new(&heap, 0, chars).unwrap().into()), wide)
        })
        .into();
    for _ in 0..5_000 {
        let (left, left_model) =
            &pool[if random.bool() { pool.len() - 1 } else { random.usize(..pool.len()) }];
        let (right, right_model) = &pool[random.usize(..5)];
        let left = text(left.get(&heap));
        let (made, model) = if random.u32(..8) == 0 {
            let start = random.usize(..=left.len());
            (left.slice(&heap, start, left.len()), left_model[start..].to_vec())
        } else {
            (
                left.concat(&heap, 0, text(right.get(&heap)).chars()),
                [&left_model[..], right_model].concat(),
            )
        };
        pool.push((heap.hold(made.unwrap().into()), model));
        if pool.len() > 300 {
            pool.remove(random.usize(5..300));
        }
        collect_sometimes(&mut heap, &mut random);
    }
    for (handle, model) in pool {
        assert_eq!(text(handle.get(&heap)).chars().iter().collect::<Vec<_>>(), model);
    }
}

#[test]
fn a_list_a_million_deep_is_kept_and_then_freed() {
    let mut heap = heap();
    let list = (0..1_000_000).fold(Value::NULL, |rest, _| heap.record(0, &[rest]).unwrap().into());
    let handle = heap.hold(list);
    assert_eq!(heap.due(), Some(Collection::Minor));
    heap.collect(Collection::Minor, |_| {});
    assert_eq!(heap.old_bytes(), 16_000_000);
    drop(handle);
    heap.collect(Collection::Full, |_| {});
    assert_eq!(heap.old_bytes(), 0);
}

#[test]
fn an_impossible_size_is_refused() {
    let heap = heap();
    for shape in [Shape::Bits, Shape::Ints, Shape::Values] {
        assert!(Vector::new(&heap, shape, 0).unwrap().resize(&heap, usize::MAX / 2).is_err());
    }
}

#[test]
fn attachments_and_resources_last_as_long_as_their_objects() {
    let (mut heap, mut random) = (heap(), fastrand::Rng::with_seed(9));
    let mut owners = Vec::new();
    let mut released = Vec::new();
    for round in 0..5_000 {
        if owners.is_empty() || random.bool() {
            let owner = heap.record(0, &[Value::NULL]).unwrap();
            owners.push((heap.hold(owner.into()), None));
        }
        // The attachment refers to its owner, which must not keep either alive.
        let place = random.usize(..owners.len());
        let owner = owners[place].0.get(&heap);
        let attachment = heap.record(0, &[owner, Value::small(round)]).unwrap();
        let resource = std::rc::Rc::new(round);
        heap.tie(attachment, resource.clone(), 100);
        heap.attach(owner.object().unwrap(), attachment.into());
        released.extend(owners[place].1.replace(resource));
        if random.u32(..3) == 0 {
            released.extend(owners.swap_remove(random.usize(..owners.len())).1);
        }
        collect_sometimes(&mut heap, &mut random);
    }
    heap.collect(Collection::Full, |_| {});
    assert!(released.iter().all(|resource| std::rc::Rc::strong_count(resource) == 1));
    for (owner, resource) in owners {
        let attachment = heap.attachment(owner.get(&heap).object().unwrap()).object();
        assert_eq!(attachment.and_then(|it| it.field(1).as_small()), resource.as_deref().copied());
        assert_eq!(attachment.and_then(|it| heap.tied::<u32>(it)), resource);
    }
}
