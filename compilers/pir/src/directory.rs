//! Which sub of a unit a name means. The assembler and the disassembler must agree on it.

use foldhash::HashMap;
use pct_bytecode::SubHeader;

/// A language and a namespace in it, by number.
type Scope = usize;

/// The subs of a unit by name. Where several have a name, the first is meant.
#[derive(Default)]
pub(crate) struct Directory<'a> {
    scopes: Vec<Scope>,
    by_subid: HashMap<&'a str, u32>,
    by_name: HashMap<&'a str, u32>,
    by_scope: HashMap<(Scope, &'a str), u32>,
    /// `None` where the name must be looked up at run time.
    callable: HashMap<(Scope, &'a str), Option<u32>>,
    /// For each sub, the first scope with its namespace's path, in whatever language.
    paths: Vec<Scope>,
    /// What a name calls from a language that has no such sub itself.
    foreign: HashMap<(Scope, &'a str), u32>,
}

impl<'a> Directory<'a> {
    pub fn new(headers: impl Iterator<Item = &'a SubHeader>) -> Self {
        let mut directory = Self::default();
        let (mut scopes, mut paths) = (HashMap::default(), HashMap::default());
        for (index, header) in (0..).zip(headers) {
            let count = scopes.len();
            let scope = *scopes.entry((&header.hll, &header.namespace)).or_insert(count);
            let key = (scope, header.name.as_str());
            let path = *paths.entry(&header.namespace).or_insert(scope);
            directory.scopes.push(scope);
            directory.paths.push(path);
            directory.by_name.entry(&header.name).or_insert(index);
            directory.by_scope.entry(key).or_insert(index);
            if let Some(subid) = &header.subid {
                directory.by_subid.entry(subid).or_insert(index);
            }
            if header.multi.is_some() || header.flags.immediate {
                directory.callable.insert(key, None);
            } else {
                directory.callable.entry(key).or_insert(Some(index));
                directory.foreign.entry((path, &header.name)).or_insert(index);
            }
        }
        directory
    }

    /// How many subs there are.
    pub fn len(&self) -> usize {
        self.scopes.len()
    }

    /// The sub that `name(…)` calls from the sub `from`, if that is settled before running.
    pub fn callee(&self, from: usize, name: &str) -> Option<u32> {
        let foreign = || self.foreign.get(&(self.paths[from], name)).copied();
        self.callable.get(&(self.scopes[from], name)).copied().unwrap_or_else(foreign)
    }

    /// The sub that `.const 'Sub'` or `:outer` means by `name` in the sub `from`.
    pub fn constant(&self, from: usize, name: &str) -> Option<u32> {
        let nearby = || self.by_scope.get(&(self.scopes[from], name));
        self.by_subid.get(name).or_else(nearby).or_else(|| self.by_name.get(name)).copied()
    }

    /// Every name and subid.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.by_name.keys().chain(self.by_subid.keys()).copied()
    }
}

/// Whether the sub's first parameter is `self`.
pub(crate) fn has_invocant(header: &SubHeader) -> bool {
    header.method.is_some() || header.vtable.is_some()
}
