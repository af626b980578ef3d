//! Strings on a channel: where a read ends, and what its bytes mean.

use pct_bytecode::Encoding;
use pct_heap::Text;

use super::{Access, Channel};
use crate::error::{Cause, Result};
use crate::strings;
use crate::vm::Vm;

/// How much to read.
#[derive(Clone, Copy)]
pub(crate) enum Extent<'v> {
    Characters(usize),
    /// Up to the end of this separator, or else of the channel's own.
    Record(Option<Text<'v>>),
    All,
}

impl Channel {
    /// Writes a string, and gives the count of its bytes.
    #[inline]
    pub(crate) fn write_text(&mut self, text: Text<'_>) -> Result<usize> {
        let bytes = match self.encoding {
            Some(encoding) => strings::encode(text, encoding)?,
            // What memory is given comes back as the same characters.
            None if self.is_memory() => strings::encode(text, Encoding::Utf8)?,
            None => strings::bytes(text),
        };
        self.write(&bytes).map(|()| bytes.len())
    }

    /// Reads a string, which is empty at the end.
    pub(crate) fn read_text<'v>(&mut self, vm: &'v Vm, extent: Extent<'v>) -> Result<Text<'v>> {
        self.require(Access::READ)?;
        let encoding = self.encoding.unwrap_or(Encoding::Utf8);
        let length = match extent {
            Extent::Characters(0) => return strings::narrow(vm, encoding, b""),
            Extent::Characters(count) => self.reach_characters(encoding, count)?,
            Extent::Record(Some(separator)) => {
                self.reach_separator(encoding, &strings::encode(separator, encoding)?)?
            }
            Extent::Record(None) => {
                let separator = strings::new(vm, &self.separator)?;
                self.reach_separator(encoding, &strings::encode(separator, encoding)?)?
            }
            Extent::All => self.reach_characters(Encoding::Binary, usize::MAX)?,
        };
        let bytes = &self.unread()[..length];
        let decoded = if self.encoding.is_none() && bytes.is_ascii() {
            strings::narrow(vm, Encoding::Ascii, bytes)
        } else {
            strings::decode(vm, encoding, bytes)
        };
        let text = decoded.map_err(|mut throw| {
            if let Cause::Error(error) = &mut *throw.0 {
                let (offset, name, encoding) = (self.tell(), self.name.display(), encoding.name());
                error.message = format!(
                    "{name} is not {encoding} text after byte {offset}; set the handle's encoding to read it: {}",
                    error.message.trim_end()
                );
            }
            throw
        })?;
        self.consume(length);
        self.at_end = length == 0;
        Ok(text)
    }

    /// Reads up to `most` bytes as a binary string.
    pub(crate) fn read_bytes<'v>(&mut self, vm: &'v Vm, most: usize) -> Result<Text<'v>> {
        let encoding = self.encoding.replace(Encoding::Binary);
        let bytes = self.read_text(vm, Extent::Characters(most));
        self.encoding = encoding;
        bytes
    }

    /// What is unread, after waiting for the device if nothing is.
    pub(crate) fn available(&mut self) -> Result<&[u8]> {
        self.require(Access::READ)?;
        if self.unread().is_empty() {
            self.fill()?;
        }
        Ok(self.unread())
    }

    /// Buffers `count` characters, or all there are, and gives their length in bytes.
    fn reach_characters(&mut self, encoding: Encoding, count: usize) -> Result<usize> {
        let (mut length, mut missing) = (0, count);
        loop {
            let (bytes, found) = strings::measure(encoding, &self.unread()[length..], missing);
            (length, missing) = (length + bytes, missing - found);
            if missing == 0 {
                return Ok(length);
            } else if !self.fill()? {
                return Ok(self.unread().len());
            }
        }
    }

    /// Buffers one record, and gives its length in bytes.
    fn reach_separator(&mut self, encoding: Encoding, separator: &[u8]) -> Result<usize> {
        if separator.is_empty() {
            return Err(error!(PioError: "a record separator cannot be empty"));
        }
        let may_straddle = matches!(
            encoding,
            Encoding::Utf16 | Encoding::Ucs2 | Encoding::Ucs4 | Encoding::ShiftJis
        );
        // Nothing before `searched` starts a separator, and `boundary` starts a character.
        let (mut searched, mut boundary) = (0, 0);
        loop {
            let unread = self.unread();
            let found = match separator {
                &[only] => memchr::memchr(only, &unread[searched..]),
                _ => memchr::memmem::find(&unread[searched..], separator),
            };
            if let Some(start) = found.map(|offset| searched + offset) {
                if may_straddle {
                    boundary += strings::measure(encoding, &unread[boundary..start], usize::MAX).0;
                }
                if !may_straddle || boundary == start {
                    return Ok(start + separator.len());
                }
                searched = start + 1;
                continue;
            }
            searched = searched.max(unread.len().saturating_sub(separator.len() - 1));
            if !self.fill()? {
                return Ok(self.unread().len());
            }
        }
    }
}
