//! The tables of a program, each entry stored once.

use std::collections::HashMap;

use pct_matcher::{CharSet, Class, ClassId, Label, Program};

use super::{Emitter, Overflow};

pub(super) struct Pools {
    labels: HashMap<String, usize>,
    literals: HashMap<String, usize>,
    classes: HashMap<CharSet, usize>,
}

impl Pools {
    pub fn new(program: &Program) -> Self {
        let labels = program.labels.iter().cloned().zip(0..).collect();
        Self { labels, literals: HashMap::new(), classes: HashMap::new() }
    }
}

fn added<T>(table: &mut Vec<T>, entry: T) -> usize {
    table.push(entry);
    table.len() - 1
}

impl Emitter<'_> {
    /// The label with these words. No words is [`Label::NONE`].
    pub(super) fn label(&mut self, words: String) -> Result<Label, Overflow> {
        let entry = self.pools.labels.entry(words);
        let index =
            *entry.or_insert_with_key(|words| added(&mut self.program.labels, words.clone()));
        let overflow = |_| Overflow(format!("{} different literals and classes", u16::MAX));
        index.try_into().map(Label).map_err(overflow)
    }

    pub(super) fn literal(&mut self, text: &str) -> u32 {
        let entry = self.pools.literals.entry(text.into());
        *entry.or_insert_with(|| added(&mut self.program.literals, text.into())) as u32
    }

    pub(super) fn class(&mut self, set: &CharSet) -> ClassId {
        let entry = self.pools.classes.entry(set.clone());
        *entry.or_insert_with(|| added(&mut self.program.classes, Class::from(set))) as ClassId
    }
}
