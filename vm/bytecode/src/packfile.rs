//! The `.pbc` format, which `docs/pbc.md` describes.
//!
//! A file is a directory followed by each sub's code. Opening one reads only the directory; a
//! sub is checksummed, decoded and verified when it is first wanted, so a large library costs
//! little to load.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Body, Instruction, Op, Sub, Unit, VerifyError, verify};

/// The version of the format that this build writes.
pub const FORMAT_VERSION: u32 = 1;

/// The high byte and the line endings show up a file that was sent as text.
const MAGIC: &[u8; 8] = b"\x89PCT\r\n\x1a\n";
const PARROT_MAGIC: &[u8; 8] = b"\xfePBC\r\n\x1a\n";

/// Why bytecode cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    /// It does not start as a `.pbc` file does.
    #[error("this is not a bytecode file")]
    NotBytecode,
    /// The original Parrot wrote it.
    #[error("this bytecode is from the original Parrot; compile its source again with `parrot -o`")]
    Foreign,
    /// A later release wrote it.
    #[error("this bytecode has format version {0}, and this release reads up to {FORMAT_VERSION}")]
    Newer(u32),
    /// It is cut short or fails a checksum.
    #[error("this bytecode is truncated or damaged")]
    Damaged,
    /// It names an op that the table lacks.
    #[error("this bytecode uses the op `{0}`, which this release does not have")]
    UnknownOp(String),
    /// The verifier refused a sub.
    #[error("the bytecode of sub `{0}` is invalid: {1}")]
    Invalid(String, VerifyError),
}

/// Where some bytes lie after the directory, and their CRC-32.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Section {
    offset: u64,
    length: u64,
    checksum: u32,
}

#[derive(Serialize, Deserialize)]
struct Directory {
    /// The full names of the ops that the code uses. Instructions refer to them by place.
    ops: Vec<String>,
    unit: Unit<Section>,
}

#[derive(Debug)]
enum Code {
    Built(Vec<Arc<Body>>),
    Stored { ops: Vec<Op>, sections: Vec<Section>, bytes: Vec<u8> },
}

/// A unit whose code can only be had verified.
#[derive(Debug)]
pub struct Packfile {
    outline: Unit<()>,
    code: Code,
}

/// Whether `bytes` start as bytecode does, ours or the original Parrot's.
pub fn is_pbc(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || bytes.starts_with(PARROT_MAGIC)
}

/// The bytes of `unit` as a `.pbc` file.
pub fn write_pbc(unit: &Unit) -> Vec<u8> {
    let (mut ops, mut places, mut code) = (Vec::new(), vec![None; Op::ALL.len()], Vec::new());
    let unit = map_bodies(unit.clone(), |body| {
        let placed = map_ops(body, |op| {
            Some(*places[op as usize].get_or_insert_with(|| {
                ops.push(op.info().full_name());
                ops.len() as u32 - 1
            }))
        });
        let bytes = encode(&placed.expect("every op is given a place"));
        let (offset, length) = (code.len() as u64, bytes.len() as u64);
        code.extend_from_slice(&bytes);
        Section { offset, length, checksum: crc32fast::hash(&bytes) }
    });
    let directory = encode(&Directory { ops, unit });
    let (checksum, length) = (crc32fast::hash(&directory), directory.len() as u64);
    [
        &MAGIC[..],
        &FORMAT_VERSION.to_le_bytes(),
        &checksum.to_le_bytes(),
        &length.to_le_bytes(),
        &directory,
        &code,
    ]
    .concat()
}

impl Packfile {
    /// Opens the bytes of a `.pbc` file.
    pub fn read(bytes: &[u8]) -> Result<Self, FormatError> {
        let Some(mut rest) = bytes.strip_prefix(MAGIC) else {
            return Err(if is_pbc(bytes) {
                FormatError::Foreign
            } else {
                FormatError::NotBytecode
            });
        };
        match u32::from_le_bytes(take(&mut rest)?) {
            FORMAT_VERSION => {}
            0 => return Err(FormatError::Damaged),
            version => return Err(FormatError::Newer(version)),
        }
        let checksum = u32::from_le_bytes(take(&mut rest)?);
        let length = u64::from_le_bytes(take(&mut rest)?);
        let Directory { ops, unit } = decode(rest, Section { offset: 0, length, checksum })?;
        let bytes = rest[length as usize..].to_vec();
        let ops = ops.into_iter().map(find_op).collect::<Result<_, _>>()?;
        let mut sections = Vec::new();
        let outline = map_bodies(unit, |section| sections.push(section));
        let end = sections.last().map_or(0, |last| last.offset.saturating_add(last.length));
        let mut outers = outline.subs.iter().filter_map(|sub| sub.header.outer);
        if end != bytes.len() as u64 || outers.any(|outer| outer as usize >= sections.len()) {
            return Err(FormatError::Damaged);
        }
        Ok(Self { outline, code: Code::Stored { ops, sections, bytes } })
    }

    /// The unit without its code.
    pub fn outline(&self) -> &Unit<()> {
        &self.outline
    }

    /// The verified code of the sub at `index`.
    pub fn body(&self, index: usize) -> Result<Arc<Body>, FormatError> {
        let body = match &self.code {
            Code::Built(bodies) => Arc::clone(&bodies[index]),
            Code::Stored { ops, sections, bytes } => {
                let placed: Body<u32> = decode(bytes, sections[index])?;
                let body = map_ops(placed, |place| ops.get(place as usize).copied());
                Arc::new(body.ok_or(FormatError::Damaged)?)
            }
        };
        verify(&self.outline, &body).map_err(|error| {
            FormatError::Invalid(self.outline.subs[index].header.name.clone(), error)
        })?;
        Ok(body)
    }

    /// The whole unit, verified.
    pub fn unpack(&self) -> Result<Unit, FormatError> {
        let Unit { files, statics, annotations, subs } = self.outline.clone();
        let subs = subs.into_iter().enumerate().map(|(index, Sub { header, .. })| {
            Ok(Sub { header, body: Arc::unwrap_or_clone(self.body(index)?) })
        });
        Ok(Unit { files, statics, annotations, subs: subs.collect::<Result<_, _>>()? })
    }
}

impl From<Unit> for Packfile {
    fn from(unit: Unit) -> Self {
        let mut bodies = Vec::new();
        let outline = map_bodies(unit, |body| bodies.push(Arc::new(body)));
        Self { outline, code: Code::Built(bodies) }
    }
}

fn find_op(full_name: String) -> Result<Op, FormatError> {
    let mut likely = Op::ALL.iter().filter(|op| full_name.starts_with(op.info().name));
    let found = likely.find(|op| op.info().full_name() == full_name).copied();
    found.ok_or(FormatError::UnknownOp(full_name))
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], FormatError> {
    let (first, rest) = bytes.split_first_chunk().ok_or(FormatError::Damaged)?;
    *bytes = rest;
    Ok(*first)
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data can be written to memory")
}

fn decode<T: DeserializeOwned>(bytes: &[u8], section: Section) -> Result<T, FormatError> {
    let bytes =
        bytes.get(section.offset as usize..).and_then(|rest| rest.get(..section.length as usize));
    let intact = bytes.filter(|bytes| crc32fast::hash(bytes) == section.checksum);
    intact.and_then(|bytes| postcard::from_bytes(bytes).ok()).ok_or(FormatError::Damaged)
}

fn map_bodies<A, B>(unit: Unit<A>, mut change: impl FnMut(A) -> B) -> Unit<B> {
    let subs = unit.subs.into_iter().map(|sub| Sub { header: sub.header, body: change(sub.body) });
    Unit {
        subs: subs.collect(),
        files: unit.files,
        statics: unit.statics,
        annotations: unit.annotations,
    }
}

fn map_ops<A, B>(body: Body<A>, mut change: impl FnMut(A) -> Option<B>) -> Option<Body<B>> {
    let code =
        body.code.into_iter().map(|Instruction { op, operands, arguments, results, position }| {
            Some(Instruction { op: change(op)?, operands, arguments, results, position })
        });
    Some(Body {
        code: code.collect::<Option<_>>()?,
        registers: body.registers,
        parameters: body.parameters,
    })
}
