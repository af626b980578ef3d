//! `freeze` and `thaw`: PMCs as bytes.
//!
//! An image is a flat list of nodes that refer to one another by number, so sharing and cycles
//! survive, and depth costs no native stack. Nodes say what a PMC means rather than how the heap
//! lays it out, and name types by text, so an image outlives the build that wrote it.

mod freezing;
mod io;
mod named;
mod thawing;

use pct_bytecode::Encoding;
use pct_heap::{Text, Value};
use serde::{Deserialize, Serialize};

pub(crate) use self::io::ImageIo;
use crate::error::{Result, Throw};
use crate::strings;
use crate::vm::Vm;

/// An image is these bytes, the version, the CRC-32 of the rest, and an [`Image`] in postcard.
const MAGIC: &[u8; 4] = b"\xfePMC";
const VERSION: u8 = 1;

#[derive(Default, Serialize, Deserialize)]
struct Image {
    /// The names of the types and the encodings that are used.
    names: Vec<String>,
    /// Each string's encoding, as a place in `names`, and its characters.
    strings: Vec<(u32, String)>,
    nodes: Vec<Node>,
    root: Atom,
}

/// A value word.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
enum Atom {
    #[default]
    Null,
    Int(i64),
    Num(f64),
    /// A place in [`Image::strings`].
    Str(u32),
    /// A place in [`Image::nodes`].
    Node(u32),
}

/// One PMC.
#[derive(Serialize, Deserialize)]
struct Node {
    /// Its built-in type, as a place in [`Image::names`].
    class: u32,
    properties: Atom,
    body: Body,
}

#[derive(Serialize, Deserialize)]
enum Body {
    /// A scalar's immutable value.
    Cell(Atom),
    /// The two parts of a ratio or of a complex number.
    Pair([Atom; 2]),
    /// The contents of a StringBuilder or a ByteBuffer.
    Spelled(Atom),
    /// A count of bits, and the bits from the lowest of the first byte on.
    Bits(u32, Vec<u8>),
    /// The elements of an array, or the parts of a Key or a Capture.
    Items(Vec<Atom>),
    /// A hash's types of key and value, and its entries.
    Table(u8, Vec<[Atom; 2]>),
    /// A sub's number in the program that froze it, and its name.
    Sub(u32, Box<named::SubName>),
    /// The names that lead to a namespace from the root.
    Namespace(Vec<Atom>),
    /// The PMCProxy of a built-in type, as a place in [`Image::names`].
    Proxy(u32),
    Class(Box<named::Description>),
    /// An object's class, and the declaring class, the name and the value of each attribute.
    Instance(Atom, Vec<[Atom; 3]>),
}

#[cold]
fn damaged() -> Throw {
    error!(MalformedPackfile: "thaw: the image is damaged")
}

impl Image {
    fn to_bytes(&self) -> Result<Vec<u8>> {
        let body = postcard::to_stdvec(self).map_err(|cause| error!("freeze: {cause}"))?;
        Ok([&MAGIC[..], &[VERSION], &crc32fast::hash(&body).to_le_bytes(), &body].concat())
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let rest = bytes.strip_prefix(MAGIC).ok_or_else(
            || error!(InvalidStringRepresentation: "thaw: the string is not an image from `freeze`"),
        )?;
        let (&[version, ref checksum @ ..], body) =
            rest.split_first_chunk::<5>().ok_or_else(damaged)?;
        if version != VERSION {
            return Err(error!(MalformedPackfile:
                "thaw: the image has version {version}, but only version {VERSION} can be read"));
        }
        let is_intact = crc32fast::hash(body) == u32::from_le_bytes(*checksum);
        is_intact.then(|| postcard::from_bytes(body).ok()).flatten().ok_or_else(damaged)
    }
}

pub(crate) fn freeze<'v>(vm: &'v Vm, root: Value<'v>) -> Result<Text<'v>> {
    strings::narrow(vm, Encoding::Binary, &freezing::image_of(vm, root)?.to_bytes()?)
}

/// Each character of `image` is a byte, whatever encoding it has come to have.
pub(crate) fn thaw<'v>(vm: &'v Vm, image: Text<'v>) -> Result<Value<'v>> {
    let bytes: Vec<u8> = image.chars().iter().map_while(|each| u8::try_from(each).ok()).collect();
    thawing::value_of(vm, &Image::from_bytes(&bytes)?)
}
