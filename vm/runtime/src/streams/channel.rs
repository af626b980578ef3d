//! A buffered stream of bytes, open or closed.
//!
//! Reading looks ahead into one growing buffer and consumes only when it has succeeded, so a read
//! that fails loses nothing. A file's own offset is ahead of the program's by what is unread and
//! behind it by what is unwritten, and at most one of those is ever not empty.

use std::ffi::OsString;
use std::io::{self, ErrorKind, SeekFrom};

use pct_bytecode::Encoding;
use pct_heap::OutOfMemory;

use super::{Device, Mishap, Shared, platform};
use crate::error::{Cause, Result, Throw};

const BUFFER_BYTES: usize = 64 << 10;
/// The first read is this small, and so is the first after a seek. Each later one doubles.
const FIRST_READ_BYTES: usize = 4 << 10;
/// What a shell reports for a program that wrote to a closed pipe.
const BROKEN_PIPE_STATUS: i32 = 141;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Access {
    pub(crate) read: bool,
    pub(crate) write: bool,
}

impl Access {
    pub(crate) const READ: Self = Self { read: true, write: false };
    pub(crate) const WRITE: Self = Self { read: false, write: true };
    pub(crate) const BOTH: Self = Self { read: true, write: true };
}

/// When written bytes go on to the device.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Buffering {
    None,
    Line,
    Full,
}

pub(crate) struct Channel {
    device: Option<Device>,
    access: Access,
    /// Bytes that came from the device, of which the program has had the first `consumed`.
    input: Vec<u8>,
    consumed: usize,
    read_bytes: usize,
    output: Vec<u8>,
    /// How many bytes the program has read or written, for a device that cannot say.
    transferred: u64,
    /// Whether the last read found nothing.
    pub(crate) at_end: bool,
    /// The type of its handles, for errors.
    class: &'static str,
    /// The path or command that it was last opened with, and the mode.
    pub(crate) name: OsString,
    pub(crate) mode: String,
    /// Without one, input is UTF-8 and each string is written in its own encoding.
    pub(crate) encoding: Option<Encoding>,
    pub(crate) separator: std::borrow::Cow<'static, str>,
    pub(crate) buffering: Buffering,
    pub(crate) buffer_size: usize,
    /// Standard output, if this channel's traffic must come after what is buffered there. That
    /// shows a prompt before the wait, and keeps output and errors in order.
    pub(crate) follows: Option<Shared>,
    pub(crate) exit_status: i64,
    mishap: Mishap,
}

impl Channel {
    pub(super) fn closed(class: &'static str, mishap: Mishap) -> Self {
        Self {
            device: None,
            access: Access::default(),
            input: Vec::new(),
            consumed: 0,
            read_bytes: FIRST_READ_BYTES,
            output: Vec::new(),
            transferred: 0,
            at_end: false,
            class,
            name: OsString::new(),
            mode: String::new(),
            encoding: None,
            separator: "\n".into(),
            buffering: Buffering::Full,
            buffer_size: BUFFER_BYTES,
            follows: None,
            exit_status: 0,
            mishap,
        }
    }

    /// Starts on `device`. Memory keeps its content from one opening to the next.
    pub(crate) fn open(&mut self, device: Device, access: Access) {
        (self.device, self.access) = (Some(device), access);
        (self.consumed, self.transferred, self.at_end) = (0, 0, false);
    }

    pub(crate) fn is_open(&self) -> bool {
        self.device.is_some()
    }

    pub(crate) fn access(&self) -> Access {
        self.access
    }

    pub(super) fn is_memory(&self) -> bool {
        matches!(self.device, Some(Device::Memory))
    }

    pub(crate) fn descriptor(&self) -> Option<i64> {
        self.device.as_ref()?.descriptor()
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.device.as_ref().is_some_and(Device::is_terminal)
    }

    /// The size of the read buffer, which for memory is the content.
    pub(crate) fn held_bytes(&self) -> usize {
        self.input.len()
    }

    /// What has come from the device and not been consumed.
    pub(crate) fn unread(&self) -> &[u8] {
        &self.input[self.consumed..]
    }

    pub(crate) fn consume(&mut self, count: usize) {
        self.consumed += count;
        self.transferred += count as u64;
    }

    /// Checks that the channel is open for `access`, which is one of reading and writing.
    #[inline]
    pub(crate) fn require(&self, access: Access) -> Result<()> {
        if self.access == access || self.access == Access::BOTH {
            return Ok(());
        }
        Err(match (self.is_open(), access.read) {
            (false, _) => error!(PioError: "IO PMC {} is not open", self.class),
            (true, true) => error!(PioError: "IO PMC {} is not open for reading", self.class),
            (true, false) => error!(PioError: "IO PMC {} is not open for writing", self.class),
        })
    }

    /// Adds to what is unread, and says whether there was more.
    pub(crate) fn fill(&mut self) -> Result<bool> {
        self.drain()?;
        self.let_leader_go_first()?;
        let Some(device) = self.device.as_mut().filter(|device| !matches!(device, Device::Memory))
        else {
            return Ok(false);
        };
        self.input.drain(..std::mem::take(&mut self.consumed));
        let start = self.input.len();
        self.input.try_reserve(self.read_bytes).map_err(|_| OutOfMemory)?;
        self.input.resize(start + self.read_bytes, 0);
        let read = device.read(&mut self.input[start..]);
        let count = *read.as_ref().unwrap_or(&0);
        self.input.truncate(start + count);
        if count == self.read_bytes {
            self.read_bytes = BUFFER_BYTES.min(2 * count);
        }
        read.map(|count| count > 0).map_err(|cause| self.failure("read", &cause))
    }

    #[inline]
    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.require(Access::WRITE)?;
        if self.is_memory() {
            self.input.try_reserve(bytes.len()).map_err(|_| OutOfMemory)?;
            self.input.extend_from_slice(bytes);
            return Ok(());
        }
        if !self.input.is_empty() {
            // A terminal or a FIFO has no offset to put back, and keeps what is unread.
            self.drain()?;
            let _ = self.seek(SeekFrom::Current(0));
        }
        self.transferred += bytes.len() as u64;
        let is_due = match self.buffering {
            Buffering::None => true,
            Buffering::Line => bytes.contains(&b'\n'),
            Buffering::Full => false,
        };
        if bytes.len() >= BUFFER_BYTES {
            self.drain()?;
            return self.send(bytes);
        }
        self.output.extend_from_slice(bytes);
        if is_due || self.output.len() >= self.buffer_size.min(BUFFER_BYTES) {
            self.drain()?;
        }
        Ok(())
    }

    fn send(&mut self, bytes: &[u8]) -> Result<()> {
        self.let_leader_go_first()?;
        let sent = self.device.as_mut().map_or(Ok(()), |device| device.write(bytes));
        sent.map_err(|cause| match (&self.device, cause.kind()) {
            (Some(Device::Output(..)), ErrorKind::BrokenPipe) => {
                Cause::Exit(BROKEN_PIPE_STATUS).into()
            }
            _ => self.failure("write", &cause),
        })
    }

    fn let_leader_go_first(&self) -> Result<()> {
        self.follows.as_ref().map_or(Ok(()), |leader| leader.borrow_mut().drain())
    }

    /// Hands the device what is unwritten.
    pub(crate) fn drain(&mut self) -> Result<()> {
        if self.output.is_empty() {
            return Ok(());
        }
        let mut output = std::mem::take(&mut self.output);
        let sent = self.send(&output);
        output.clear();
        self.output = output;
        sent
    }

    /// Makes all that was written reach the system.
    pub(crate) fn flush(&mut self) -> Result<()> {
        self.drain()?;
        let flushed = self.device.as_mut().map_or(Ok(()), Device::flush);
        flushed.map_err(|cause| self.failure("write", &cause))
    }

    /// The offset of the next byte.
    pub(crate) fn tell(&mut self) -> u64 {
        let (unread, unwritten) = (self.unread().len() as u64, self.output.len() as u64);
        match self.device.as_mut().map(|device| device.seek(SeekFrom::Current(0))) {
            Some(Ok(offset)) => offset.saturating_sub(unread) + unwritten,
            _ => self.transferred,
        }
    }

    pub(crate) fn seek(&mut self, place: SeekFrom) -> Result<()> {
        self.drain()?;
        let unread = self.unread().len() as i64;
        let sought = match (&mut self.device, place) {
            (None, _) => return self.require(Access::READ),
            (Some(Device::Memory), _) => self.seek_in_memory(place),
            (Some(device), SeekFrom::Current(offset)) => {
                device.seek(SeekFrom::Current(offset.saturating_sub(unread)))
            }
            (Some(device), _) => device.seek(place),
        };
        self.transferred = sought
            .map_err(|cause| error!(PioError: "seek failed: {}", platform::reason(&cause)))?;
        self.at_end = false;
        if !self.is_memory() {
            self.input.clear();
            (self.consumed, self.read_bytes) = (0, FIRST_READ_BYTES);
        }
        Ok(())
    }

    fn seek_in_memory(&mut self, place: SeekFrom) -> io::Result<u64> {
        let mut cursor = io::Cursor::new(&self.input);
        cursor.set_position(self.consumed as u64);
        self.consumed = io::Seek::seek(&mut cursor, place)?.min(self.input.len() as u64) as usize;
        Ok(self.consumed as u64)
    }

    /// Flushes and lets go of the device, and waits for a child process to end.
    pub(crate) fn close(&mut self) -> Result<()> {
        let flushed = self.flush().and(self.let_leader_go_first());
        self.access = Access::default();
        let device = self.device.take();
        if !matches!(device, None | Some(Device::Memory)) {
            self.forget_content();
        }
        if let Some(Device::Pipe(mut child)) = device {
            child.stdout = None;
            let status = child.wait().map_err(|cause| self.failure("wait for", &cause))?;
            self.exit_status = platform::exit_code(status);
        }
        flushed
    }

    pub(crate) fn forget_content(&mut self) {
        (self.input, self.output, self.consumed) = (Vec::new(), Vec::new(), 0);
    }

    /// Makes `copy` another opening of the same file or content. Says false if there can be none.
    pub(crate) fn copy_to(&mut self, copy: &mut Self) -> Result<bool> {
        copy.device = match &self.device {
            None => None,
            Some(Device::Memory) => Some(Device::Memory),
            Some(Device::File(file)) => {
                let file = file.try_clone().map_err(|cause| self.failure("clone", &cause))?;
                if self.seek(SeekFrom::Current(0)).is_err() {
                    return Ok(false);
                }
                Some(Device::File(file))
            }
            Some(_) => return Ok(false),
        };
        (copy.input, copy.consumed) = (self.input.clone(), self.consumed);
        (copy.access, copy.transferred, copy.at_end) = (self.access, self.transferred, self.at_end);
        (copy.name, copy.mode) = (self.name.clone(), self.mode.clone());
        (copy.encoding, copy.separator) = (self.encoding, self.separator.clone());
        (copy.buffering, copy.buffer_size) = (self.buffering, self.buffer_size);
        Ok(true)
    }

    #[cold]
    fn failure(&self, verb: &str, cause: &io::Error) -> Throw {
        error!(PioError: "cannot {verb} {}: {}", self.name.display(), platform::reason(cause))
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        if let (Some(Device::Pipe(child)), true) = (&mut self.device, self.access.read) {
            // Nobody wants this child's output, so it is not waited for; only reaped if it is done.
            child.stdout = None;
            let _ = child.try_wait();
        } else if let Err(throw) = self.close() {
            self.mishap.set(Some(throw));
        }
    }
}
