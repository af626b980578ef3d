//! Emits repetitions.
//!
//! Counts are written out, so the machine needs no counters: `a ** 2..4 % s` is
//! `a s a [s a [s a]?]?`.

use pct_matcher::{Address, CharSet, Op};

use super::{Emitted, Emitter, LATER};
use crate::pattern::{Pattern, Repeat};
use crate::report::pattern_words;

impl Emitter<'_> {
    pub(super) fn repeat(&mut self, repeat: &Repeat) -> Emitted {
        if self.ratchets && repeat.is_plain_loop() {
            return self.plain_loop(repeat);
        }
        let Repeat { body, min, max, separator, .. } = repeat;
        // Skipping the first copy skips the trailing separator too.
        let (mut skips_all, mut skips_rest) = (vec![], vec![]);
        let copies = max.unwrap_or((*min).max(separator.iter().len() as u32) + 1);
        for copy in 0..copies {
            let separator = separator.as_ref().filter(|_| copy > 0);
            let parts: Vec<_> = separator.into_iter().chain([body]).collect();
            if copy < *min {
                parts.iter().try_for_each(|part| self.settled(part))?;
                continue;
            }
            let again = (max.is_none() && copy + 1 == copies).then(|| self.here());
            let skip = self.optional(&parts, repeat.is_frugal, again)?;
            if copy == 0 { &mut skips_all } else { &mut skips_rest }.push(skip);
        }
        self.land(skips_rest);
        if let Some(separator) = separator.as_ref().filter(|_| repeat.allows_trailing && copies > 0)
        {
            skips_all.push(self.optional(&[separator], false, None)?);
        }
        self.land(skips_all);
        Ok(())
    }

    /// Emits `parts`, which go on to `then` or else to the next instruction. Returns the
    /// instruction to aim at where matching goes on without them.
    fn optional(
        &mut self,
        parts: &[&Pattern],
        is_frugal: bool,
        then: Option<Address>,
    ) -> Result<Address, super::Overflow> {
        let skip = if is_frugal {
            self.push(Op::Choice(self.here() + 2));
            self.push(Op::Jump(LATER))
        } else {
            self.choice_before(parts[0])
        };
        parts.iter().try_for_each(|part| self.settled(part))?;
        let then = then.unwrap_or(self.here() + 1);
        if is_frugal {
            self.push(Op::Jump(then));
        } else {
            self.end_branch(then);
        }
        Ok(skip)
    }

    /// A ratcheting `*` or `+`, in which runs of plain characters take one instruction.
    fn plain_loop(&mut self, Repeat { body, min, .. }: &Repeat) -> Emitted {
        if let Some(set) = self.as_set(body) {
            (1..*min).try_for_each(|_| self.pattern(body))?;
            let (class, label) =
                (self.class(&set), self.label(pattern_words(self.analysis, body))?);
            self.push(if *min == 0 { Op::Span(class) } else { Op::Run(class, label) });
            return Ok(());
        }
        (0..*min).try_for_each(|_| self.settled(body))?;
        let again = self.here();
        let plain = self.analysis.plain_characters(body);
        if plain != CharSet::default() {
            let class = self.class(&plain);
            self.push(Op::Span(class));
        }
        let skip = self.optional(&[body], false, Some(again))?;
        self.land([skip]);
        Ok(())
    }
}
