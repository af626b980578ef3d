//! Streams of bytes: the standard ones, files, pipes, strings and gzip files.
//!
//! Each is one [`Channel`], which buffers and knows its encoding, over some [`Device`]. The
//! [`Console`] has the standard three, and knows all the others so that it can flush them.

mod channel;
mod device;
pub(crate) mod platform;
mod text;

use std::cell::{Cell, RefCell};
use std::io::{self, IsTerminal, Read, Write};
use std::rc::{Rc, Weak};

pub(crate) use self::channel::{Access, Buffering, Channel};
pub(crate) use self::device::Device;
pub(crate) use self::text::Extent;
use crate::error::{Result, Throw};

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

/// One of the standard streams. Its number is its file descriptor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stream {
    Input,
    Output,
    Error,
}

impl Stream {
    pub(crate) const ALL: [Self; 3] = [Self::Input, Self::Output, Self::Error];
}

/// A channel, which several handles may have.
pub(crate) type Shared = Rc<RefCell<Channel>>;

/// What went wrong in closing a channel that the program had let go of.
type Mishap = Rc<Cell<Option<Throw>>>;

pub(crate) struct Console {
    standard: [Shared; 3],
    others: RefCell<Vec<Weak<RefCell<Channel>>>>,
    mishap: Mishap,
}

impl Console {
    pub(crate) fn new(Streams { input, output, error, interactive }: Streams) -> Self {
        let mishap = Mishap::default();
        let standard = |name: &str, device, access, buffering, follows: Option<&Shared>| {
            let mut channel = Channel::closed("FileHandle", Rc::clone(&mishap));
            channel.open(device, access);
            (channel.name, channel.buffering) = (name.into(), buffering);
            channel.follows = follows.cloned();
            Rc::new(RefCell::new(channel))
        };
        let buffering = if interactive { Buffering::Line } else { Buffering::Full };
        let output = Device::Output(output, Stream::Output);
        let output = standard("standard output", output, Access::WRITE, buffering, None);
        let input = Device::Input(input);
        let input = standard("standard input", input, Access::READ, Buffering::Full, Some(&output));
        let error = Device::Output(error, Stream::Error);
        let error =
            standard("standard error", error, Access::WRITE, Buffering::None, Some(&output));
        Self { standard: [input, output, error], others: RefCell::default(), mishap }
    }

    #[inline]
    pub(crate) fn standard(&self, stream: Stream) -> &Shared {
        &self.standard[stream as usize]
    }

    /// A new channel, closed, for a handle of type `class`.
    pub(crate) fn channel(&self, class: &'static str) -> Shared {
        let channel = Rc::new(RefCell::new(Channel::closed(class, Rc::clone(&self.mishap))));
        let mut others = self.others.borrow_mut();
        if others.len() == others.capacity() {
            others.retain(|other| other.strong_count() > 0);
            let live = others.len();
            others.reserve(live);
        }
        others.push(Rc::downgrade(&channel));
        channel
    }

    fn channels(&self) -> Vec<Shared> {
        let others = self.others.borrow();
        self.standard.iter().cloned().chain(others.iter().filter_map(Weak::upgrade)).collect()
    }

    /// The open channel that has this file descriptor.
    pub(crate) fn with_descriptor(&self, descriptor: i64) -> Option<Shared> {
        self.channels()
            .into_iter()
            .find(|channel| channel.borrow().descriptor() == Some(descriptor))
    }

    /// Writes to one of the process's own standard streams.
    pub(crate) fn write(&self, stream: Stream, bytes: &[u8]) -> Result<()> {
        self.standard(stream).borrow_mut().write(bytes)
    }

    /// Sends on all that is buffered, so that another process can see it.
    pub(crate) fn drain(&self) -> Result<()> {
        self.channels().iter().try_for_each(|channel| channel.borrow_mut().drain())
    }

    /// Leaves every file whole, as the program's end requires. One failure does not stop the rest.
    pub(crate) fn flush(&self) -> Result<()> {
        let flushed: Vec<Result<()>> =
            self.channels().iter().map(|channel| channel.borrow_mut().flush()).collect();
        self.mishap.take().map(Err).into_iter().chain(flushed).collect()
    }
}
