//! The `.pbc` format and the verifier.

use pct::bytecode::{Bank, FormatError, Op, Operand, Packfile, Register, Unit, verify, write_pbc};
use pct::runtime::Options;

use crate::harness::root;
use crate::tiers::{assemble, transcript};

fn sample() -> Unit {
    assemble(&std::fs::read_to_string(root().join("tests/formats/sample.pir")).unwrap())
}

fn open(bytes: &[u8]) -> Result<Unit, FormatError> {
    Packfile::read(bytes)?.unpack()
}

#[test]
fn a_file_of_each_format_version_still_runs() {
    let wanted =
        std::fs::read_to_string(root().join("tests/formats/sample.txt")).unwrap() + "Ok(0)";
    for version in 1..=pct::bytecode::FORMAT_VERSION {
        let bytes =
            std::fs::read(root().join(format!("tests/formats/version-{version}.pbc"))).unwrap();
        assert_eq!(transcript(Packfile::read(&bytes).unwrap(), Options::default()), wanted);
    }
}

#[test]
fn a_unit_comes_back_as_it_was_written() {
    assert_eq!(open(&write_pbc(&sample())), Ok(sample()));
}

#[test]
fn every_cut_and_every_changed_byte_is_noticed() {
    let bytes = write_pbc(&sample());
    for at in 0..bytes.len() {
        assert!(Packfile::read(&bytes[..at]).is_err(), "cut at {at}");
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x10;
        assert!(open(&damaged).is_err(), "changed at {at}");
    }
}

#[test]
fn newer_and_foreign_files_are_named() {
    let mut bytes = write_pbc(&sample());
    bytes[8] = 99;
    assert_eq!(open(&bytes), Err(FormatError::Newer(99)));
    assert_eq!(open(b"\xfePBC\r\n\x1a\n\x08\x00"), Err(FormatError::Foreign));
}

#[test]
fn the_verifier_refuses_what_the_engine_takes_for_granted() {
    let unit = assemble(
        ".static int n\n.sub main\n.param int a\n.param int b\nagain:\nadd a, b, 1\nset_static n, a\nmain(a, b)\nbranch again\n.end\n",
    );
    type Damage = fn(&mut pct::bytecode::Body);
    let faults: [(Damage, &str); 11] = [
        (|body| body.registers[0] = 1, "a register is outside the frame"),
        (|body| body.registers[3] = u32::MAX, "a bank has too many registers"),
        (|body| body.parameters[1] = body.parameters[0].clone(), "two parameters share a register"),
        (|body| body.code.truncate(1), "the code runs off its end"),
        (|body| body.code[0].op = Op::Concat, "the operands do not fit the op"),
        (|body| body.code[0].operands[0] = Operand::Int(1), "the operands do not fit the op"),
        (
            |body| body.code[0].results.push(Register { bank: Bank::I, index: 0 }.into()),
            "the op gives no results",
        ),
        (|body| body.code[1].operands[1] = Operand::Num(1.0), "a static is used as another type"),
        (|body| body.code[2].operands[0] = Operand::Sub(1), "a constant names no sub"),
        (|body| body.code[2].arguments[0].value = Operand::Label(0), "an argument is not a value"),
        (|body| body.code[3].operands[0] = Operand::Label(99), "a label is outside the sub"),
    ];
    assert_eq!(verify(&unit, &unit.subs[0].body), Ok(()));
    for (damage, problem) in faults {
        let mut unit = unit.clone();
        damage(&mut unit.subs[0].body);
        assert!(transcript(unit.into(), Options::default()).contains(problem), "{problem}");
    }
}
