//! Where a channel's bytes come from and go to.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, IsTerminal, Read, Seek, SeekFrom, Write};
use std::process::Child;

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;

use super::{Stream, platform};

pub(crate) enum Device {
    Input(Box<dyn Read>),
    Output(Box<dyn Write>, Stream),
    File(File),
    /// A child process, one of whose standard streams is a pipe.
    Pipe(Child),
    /// Nothing: the channel's read buffer is the whole content.
    Memory,
    Inflater(Box<MultiGzDecoder<BufReader<File>>>),
    /// A gzip file is a series of members. Flushing ends one, so that the file is then whole.
    Deflater {
        file: File,
        level: Compression,
        member: Option<Box<GzEncoder<File>>>,
    },
}

impl Device {
    pub(crate) fn inflater(file: File) -> Self {
        Self::Inflater(Box::new(MultiGzDecoder::new(BufReader::new(file))))
    }

    pub(crate) fn deflater(file: File, level: Compression) -> io::Result<Self> {
        // Even an empty file has one member.
        let member = Some(Box::new(GzEncoder::new(file.try_clone()?, level)));
        Ok(Self::Deflater { file, level, member })
    }

    pub(super) fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let source: &mut dyn Read = match self {
            Self::Input(input) => input,
            Self::File(file) => file,
            Self::Pipe(Child { stdout: Some(pipe), .. }) => pipe,
            Self::Inflater(inflater) => inflater,
            _ => return Ok(0),
        };
        loop {
            match source.read(buffer) {
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Output(output, _) => output.write_all(bytes).and_then(|()| output.flush()),
            Self::File(file) => file.write_all(bytes),
            Self::Pipe(Child { stdin: Some(pipe), .. }) => pipe.write_all(bytes),
            Self::Deflater { member: Some(member), .. } => member.write_all(bytes),
            Self::Deflater { file, level, member } => {
                member.insert(Box::new(GzEncoder::new(file.try_clone()?, *level))).write_all(bytes)
            }
            _ => Err(ErrorKind::Unsupported.into()),
        }
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Deflater { member, .. } => member.take().map_or(Ok(()), |mut it| it.try_finish()),
            _ => Ok(()),
        }
    }

    pub(super) fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        match self {
            Self::File(file) => file.seek(place),
            _ => Err(ErrorKind::NotSeekable.into()),
        }
    }

    pub(super) fn descriptor(&self) -> Option<i64> {
        match self {
            Self::Input(_) => Some(Stream::Input as i64),
            Self::Output(_, stream) => Some(*stream as i64),
            Self::File(file) => Some(platform::descriptor(file)),
            Self::Pipe(Child { stdin: Some(pipe), .. }) => Some(platform::descriptor(pipe)),
            Self::Pipe(Child { stdout: Some(pipe), .. }) => Some(platform::descriptor(pipe)),
            _ => None,
        }
    }

    pub(super) fn is_terminal(&self) -> bool {
        match self {
            Self::Input(_) => io::stdin().is_terminal(),
            Self::Output(_, Stream::Error) => io::stderr().is_terminal(),
            Self::Output(..) => io::stdout().is_terminal(),
            Self::File(file) => file.is_terminal(),
            _ => false,
        }
    }
}
