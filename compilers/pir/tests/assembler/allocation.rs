//! Allocation does not change what a sub does, even when a continuation re-enters a call.

use fastrand::Rng;
use pct_bytecode::{Bank, Binding, Body, Op, Operand, Sub, Unit};
use pct_pir::{Dialect, SubBuilder, allocate, disassemble};

use crate::assemble;

fn random_body(rng: &mut Rng, variables: usize, length: usize) -> Body {
    let mut sub = SubBuilder::new();
    let mut registers =
        vec![sub.parameter(Bank::I, Binding::Required), sub.parameter(Bank::I, Binding::Required)];
    registers.extend((0..variables).map(|_| sub.register(Bank::I)));
    let labels: Vec<_> = (0..length / 8).map(|_| sub.label()).collect();
    let mut unplaced = labels.iter();
    for step in 0..length {
        let [a, b, c] =
            [(); 3].map(|()| Operand::Register(registers[rng.usize(..registers.len())]));
        let label = Operand::from(labels[rng.usize(..labels.len())]);
        let temporary = Operand::Register(sub.register(Bank::I));
        if step % 8 == 1 {
            unplaced.next().into_iter().for_each(|&label| sub.place(label));
        }
        match rng.u8(..24) {
            0..3 => sub.emit(Op::SetInt, [a, b]),
            3..8 => sub.emit(Op::SetInt, [a, Operand::Int(rng.i64(..))]),
            8..10 => sub.emit(Op::AddInt, [a, b, c]),
            10..14 => {
                sub.emit(Op::AddInt, [temporary.clone(), b, c]);
                sub.emit(Op::SetInt, [a, temporary]);
            }
            14..16 => sub.emit(Op::LtInt, [a, b, label]),
            16 => {
                let results =
                    vec![rng.choice([&temporary, &c]).unwrap().register().unwrap().into()];
                sub.emit_call(Op::Call, [Operand::Sub(0)], vec![b.into()], results);
                sub.emit(Op::SetInt, [a, temporary]);
            }
            17 if rng.bool() => sub.emit(Op::SetLabel, [Operand::Sub(0), label]),
            17 => {
                sub.emit(Op::SetAddress, [temporary.clone(), label]);
                sub.emit(Op::Jump, [temporary]);
            }
            _ => sub.emit(Op::Say, [a]),
        }
    }
    sub.finish()
}

/// What the body prints. A call comes back to itself, to an earlier call or to a `set_label`.
fn run(body: &Body, seed: u64) -> Vec<i64> {
    let mut rng = Rng::with_seed(seed);
    let mut frame = vec![0_i64; body.register_count()];
    body.parameters
        .iter()
        .for_each(|parameter| frame[parameter.register.index as usize] = rng.i64(..));
    let (mut at, mut fuel, mut printed, mut resumptions) = (0, 200, Vec::new(), Vec::new());
    while fuel > 0 {
        let instruction = &body.code[at];
        let read = |operand: &Operand| match operand {
            Operand::Register(register) => frame[register.index as usize],
            Operand::Int(value) => *value,
            Operand::Label(target) => i64::from(*target),
            _ => 0,
        };
        let values: Vec<_> = instruction.operands.iter().map(read).collect();
        let mut written = instruction.writes().next().map(|register| (register, 0));
        let mut write = |value| written.as_mut().unwrap().1 = value;
        at += 1;
        fuel -= i32::from(instruction.op != Op::SetInt);
        match instruction.op {
            Op::SetInt | Op::SetAddress => write(values[1]),
            Op::AddInt => write(values[1].wrapping_add(values[2])),
            Op::LtInt if values[0] < values[1] => at = values[2] as usize,
            Op::Jump => at = values[0] as usize,
            Op::Say => printed.push(values[0]),
            Op::SetLabel => resumptions.push((values[1] as usize, None)),
            Op::Call => {
                let result = read(&instruction.arguments[0].value) ^ rng.i64(..);
                resumptions.push((at, Some(instruction.results[0].register)));
                let chosen =
                    if rng.bool() { resumptions.len() - 1 } else { rng.usize(..resumptions.len()) };
                at = resumptions[chosen].0;
                written = resumptions[chosen].1.map(|register| (register, result));
            }
            Op::Return => break,
            _ => {}
        }
        if let Some((register, value)) = written {
            frame[register.index as usize] = value;
        }
    }
    printed
}

fn check(seed: u64, variables: usize, length: usize) {
    let body = random_body(&mut Rng::with_seed(seed), variables, length);
    let mut unit = Unit::default();
    unit.subs.push(Sub { header: Default::default(), body: body.clone() });
    allocate(&mut unit);
    let text = disassemble(&unit, Dialect::Pir);
    for run_seed in 0..4 {
        assert_eq!(run(&unit.subs[0].body, run_seed), run(&body, run_seed), "seed {seed}");
    }
    allocate(&mut unit);
    assert_eq!(disassemble(&unit, Dialect::Pir), text, "seed {seed}");
}

#[test]
fn behaviour_is_kept() {
    (0..3000).for_each(|seed| check(seed, 2 + seed as usize % 12, 8 + seed as usize % 40));
}

#[test]
fn behaviour_is_kept_where_exact_liveness_would_cost_too_much() {
    (0..2).for_each(|seed| check(seed, 4000, 16_000));
}

fn frame(code: &str) -> ([u32; 4], usize) {
    let unit = assemble(&format!(".sub f\n{code}\n.end"), Dialect::Pir).unwrap();
    (unit.subs[0].body.registers, unit.subs[0].body.code.len())
}

#[test]
fn frames_are_small_and_moves_vanish() {
    let chain: String = (0..100).map(|n| format!("$I{} = $I{n} + 1\n", n + 1)).collect();
    assert_eq!(frame(&chain), ([1, 0, 0, 0], 101));
    assert_eq!(frame("$I0 = 1\n$I1 = $I0\n$I2 = $I1\nsay $I2"), ([1, 0, 0, 0], 3));
    assert_eq!(frame("L: $I1 = $I0 + 1\n$I0 = $I1\nf()\ngoto L"), ([1, 0, 0, 0], 3));
    assert_eq!(frame("$S0 = 'a'\nf()\nsay $S0\n$S1 = 'b'\nsay $S1"), ([0, 0, 2, 0], 6));
}
