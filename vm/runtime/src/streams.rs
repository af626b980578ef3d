//! Buffered standard input, output and error.

use std::cell::{Cell, RefCell};
use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Read, Write};

use pct_bytecode::Encoding;
use pct_heap::Text;

use crate::error::{Cause, Result, Throw};
use crate::strings;
use crate::vm::Vm;

const BUFFER_BYTES: usize = 64 << 10;
/// What a shell reports for a program that wrote to a closed pipe.
const BROKEN_PIPE_STATUS: i32 = 141;

/// Where a program's standard streams lead. The default is the process's own.
pub struct Streams {
    /// Standard input.
    pub input: Box<dyn Read>,
    /// Standard output.
    pub output: Box<dyn Write>,
    /// Standard error.
    pub error: Box<dyn Write>,
    /// Whether someone is watching the output, which is then flushed at each line.
    pub interactive: bool,
}

impl Default for Streams {
    fn default() -> Self {
        let interactive = io::stdout().is_terminal();
        Self {
            input: Box::new(io::stdin()),
            output: Box::new(io::stdout()),
            error: Box::new(io::stderr()),
            interactive,
        }
    }
}

/// One of the standard streams.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stream {
    Input,
    Output,
    Error,
}

pub(crate) struct Console {
    input: RefCell<BufReader<Box<dyn Read>>>,
    output: RefCell<BufWriter<Box<dyn Write>>>,
    error: RefCell<Box<dyn Write>>,
    interactive: bool,
    /// What each stream's bytes mean. Without one, input is UTF-8 and each string is written in
    /// its own encoding.
    pub(crate) encodings: [Cell<Option<Encoding>>; 3],
    pub(crate) at_end: Cell<bool>,
}

impl Console {
    pub(crate) fn new(Streams { input, output, error, interactive }: Streams) -> Self {
        Self {
            input: RefCell::new(BufReader::new(input)),
            output: RefCell::new(BufWriter::with_capacity(BUFFER_BYTES, output)),
            error: RefCell::new(error),
            interactive,
            encodings: Default::default(),
            at_end: Cell::new(false),
        }
    }

    pub(crate) fn write_text(&self, stream: Stream, text: Text<'_>) -> Result<()> {
        match self.encodings[stream as usize].get() {
            None | Some(Encoding::Binary) => self.write(stream, &strings::bytes(text)),
            Some(Encoding::Utf8) => self.write(stream, strings::as_str(text).as_bytes()),
            Some(narrow) => match text.chars().iter().find(|&each| each > narrow.max_char()) {
                Some(unfit) => Err(error!("cannot write '{unfit}' in {}", narrow.name())),
                None => self
                    .write(stream, &text.chars().iter().map(|each| each as u8).collect::<Vec<_>>()),
            },
        }
    }

    pub(crate) fn write(&self, stream: Stream, bytes: &[u8]) -> Result<()> {
        match stream {
            Stream::Input => Err(error!("FileHandle is not opened for writing")),
            Stream::Output => {
                self.output.borrow_mut().write_all(bytes).map_err(write_failed)?;
                if self.interactive && bytes.contains(&b'\n') { self.flush() } else { Ok(()) }
            }
            Stream::Error => {
                self.flush()?;
                self.error.borrow_mut().write_all(bytes).map_err(write_failed)
            }
        }
    }

    pub(crate) fn flush(&self) -> Result<()> {
        self.output.borrow_mut().flush().map_err(write_failed)
    }

    pub(crate) fn buffer_size(&self, stream: Stream) -> usize {
        match stream {
            Stream::Input => self.input.borrow().capacity(),
            Stream::Output => self.output.borrow().capacity(),
            Stream::Error => 0,
        }
    }

    /// Reads up to `most` characters, and with `one_line` no further than the end of a line.
    pub(crate) fn read<'v>(
        &self,
        vm: &'v Vm,
        stream: Stream,
        most: usize,
        one_line: bool,
    ) -> Result<Text<'v>> {
        if stream != Stream::Input {
            return Err(error!("FileHandle is not opened for reading"));
        }
        let encoding = self.encodings[Stream::Input as usize].get().unwrap_or(Encoding::Utf8);
        let continues = |byte: u8| encoding == Encoding::Utf8 && byte & 0xc0 == 0x80;
        let mut input = self.input.borrow_mut();
        let (mut bytes, mut count) = (Vec::new(), 0);
        // A character is whole once its lead byte's count of bytes has come.
        let is_whole = |bytes: &[u8]| {
            let trailing = bytes.iter().rev().take(4).take_while(|&&byte| continues(byte)).count();
            let lead = bytes.len().checked_sub(trailing + 1).filter(|_| encoding == Encoding::Utf8);
            lead.is_none_or(|lead| bytes[lead].leading_ones() as usize <= trailing + 1)
        };
        while (count < most || !is_whole(&bytes)) && !(one_line && bytes.ends_with(b"\n")) {
            if input.buffer().is_empty() {
                // A prompt must show before the wait.
                self.flush()?;
            }
            let ready =
                input.fill_buf().map_err(|cause| error!("cannot read standard input: {cause}"))?;
            self.at_end.set(ready.is_empty());
            let line_end =
                if one_line { memchr::memchr(b'\n', ready).map(|at| at + 1) } else { None };
            let taken =
                &ready[..line_end.unwrap_or(ready.len()).min((most - count.min(most)).max(1))];
            if taken.is_empty() {
                break;
            }
            count += taken.iter().filter(|&&byte| !continues(byte)).count();
            bytes.extend_from_slice(taken);
            let length = taken.len();
            input.consume(length);
        }
        match encoding {
            Encoding::Latin1 | Encoding::Binary => strings::narrow(vm, encoding, &bytes),
            _ => match str::from_utf8(&bytes)
                .ok()
                .filter(|text| encoding == Encoding::Utf8 || text.is_ascii())
            {
                Some(text) => strings::encoded(vm, encoding, text),
                None => Err(error!(
                    "standard input is not {} text; set the handle's encoding to read it",
                    encoding.name()
                )),
            },
        }
    }
}

fn write_failed(cause: io::Error) -> Throw {
    match cause.kind() {
        io::ErrorKind::BrokenPipe => Cause::Exit(BROKEN_PIPE_STATUS).into(),
        _ => error!("cannot write output: {cause}"),
    }
}
