//! Keeps compiled languages on the disk, so that a run need not compile its grammar again.
//!
//! Each language has one entry, which is replaced when the language changes, so edits leave
//! nothing behind. An entry starts with a hash of three things: the language's key, the running
//! executable's stamp, and the rest of the entry. One comparison therefore refuses an entry that is
//! stale, from another build, or damaged, and any such failure only costs the time to compile.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;
use std::{env, fs};

use etcetera::BaseStrategy;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64_with_seed as hash;

/// A folder of compiled languages.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: Option<PathBuf>,
}

impl Cache {
    /// The user's cache: `$PCT_CACHE`, or else `pct` in the XDG cache folder.
    pub fn of_user() -> Self {
        let chosen = env::var_os("PCT_CACHE").filter(|path| !path.is_empty()).map(PathBuf::from);
        let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("pct"));
        Self { folder: chosen.or_else(usual) }
    }

    /// A cache in `folder`, which is made when it is first written to.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()) }
    }

    /// A cache that keeps nothing.
    pub fn none() -> Self {
        Self { folder: None }
    }

    /// The entry of the language that `identity` names, for the content that has `key`.
    pub(crate) fn entry(&self, identity: &[u8], key: u64) -> io::Result<Entry> {
        let folder = self.folder.as_ref().ok_or_else(|| io::Error::other("it has no folder"))?;
        let executable = env::current_exe()?;
        let built = fs::metadata(&executable)?;
        let time = built.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
        let key = hash(&time.as_nanos().to_le_bytes(), key ^ built.len());
        let place = hash(executable.as_os_str().as_encoded_bytes(), hash(identity, 0));
        Ok(Entry { path: folder.join(format!("{place:016x}.language")), key })
    }
}

pub(crate) struct Entry {
    path: PathBuf,
    key: u64,
}

impl Entry {
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        let bytes = fs::read(&self.path).ok()?;
        let (seal, payload) = bytes.split_first_chunk()?;
        let intact = u64::from_le_bytes(*seal) == hash(payload, self.key);
        intact.then(|| postcard::from_bytes(payload).ok())?
    }

    /// Writes the entry whole or not at all, whatever other processes are doing.
    pub fn write(&self, value: &impl Serialize) -> io::Result<()> {
        let payload = postcard::to_stdvec(value).map_err(io::Error::other)?;
        let folder = self.path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(&[&hash(&payload, self.key).to_le_bytes()[..], &payload].concat())?;
        draft.persist(&self.path)?;
        Ok(())
    }
}
