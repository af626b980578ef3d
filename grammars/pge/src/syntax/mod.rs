//! From the text of a `.pg` file to [`Rules`].
//!
//! pest finds the structure. A rule gets its number when it is first mentioned, so one pass over
//! the declarations resolves every name, and the numbers left without a definition are the errors.

mod characters;
mod mistakes;
mod patterns;
mod table;

use std::collections::HashMap;

use pct_matcher::{CaptureId, RuleId, RuleKind};
use pct_source::{Diagnostics, FileId, Span, error, note_at};
use pest::Parser;

use self::generated::{Rule, Syntax};
use self::patterns::Scope;
use crate::builtins;
use crate::pattern::{Definition, Pattern, Rules, TOP};

mod generated {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/rules.pest"]
    pub struct Syntax;
}

type Pair<'t> = pest::iterators::Pair<'t, Rule>;

/// The most rules, and the most capture names, in one grammar.
const MAX_NAMES: usize = 10_000;

/// A rule that has been mentioned.
struct Slot {
    name: String,
    mention: Span,
    definition: Option<Definition>,
}

struct Reader {
    file: FileId,
    slots: Vec<Slot>,
    rule_ids: HashMap<String, RuleId>,
    capture_ids: HashMap<String, CaptureId>,
    capture_names: Vec<String>,
    /// Each candidate, after its proto.
    candidates: Vec<(RuleId, RuleId)>,
    errors: Diagnostics,
}

/// Reads the grammar in `text`.
pub fn read(file: FileId, text: &str) -> Result<Rules, Diagnostics> {
    let start = Span::new(file, 0..0);
    let parsed = Syntax::parse(Rule::file, text)
        .map_err(|cause| vec![error(start, "cannot read this grammar", cause.variant.message())])?;
    if let Some(mistake) = parsed.clone().flatten().find_map(|it| mistakes::mistake(file, &it)) {
        return Err(vec![mistake]);
    }
    let mut reader = Reader::new(start);
    let (mut name, mut name_span) = ("", start);
    for pair in parsed.flat_map(Pair::into_inner) {
        match pair.as_rule() {
            Rule::grammar_name => (name, name_span) = (pair.as_str(), reader.span(&pair)),
            Rule::definition => reader.definition(pair),
            Rule::proto => reader.proto(pair),
            Rule::table => reader.table(pair),
            _ => {}
        }
    }
    reader.finish(name, name_span)
}

/// The first child of `pair` that is a `rule`.
fn child<'t>(pair: &Pair<'t>, rule: Rule) -> Option<Pair<'t>> {
    children(pair, rule).next()
}

fn children<'t>(pair: &Pair<'t>, rule: Rule) -> impl Iterator<Item = Pair<'t>> + use<'t> {
    pair.clone().into_inner().filter(move |child| child.as_rule() == rule)
}

/// A child that `rules.pest` guarantees, in a file without mistakes.
fn required<'t>(pair: &Pair<'t>, rule: Rule) -> Pair<'t> {
    child(pair, rule).expect("the syntax requires this part")
}

impl Reader {
    fn new(start: Span) -> Self {
        let mut reader = Self {
            file: start.file,
            slots: vec![],
            rule_ids: HashMap::new(),
            capture_ids: HashMap::new(),
            capture_names: vec![],
            candidates: vec![],
            errors: vec![],
        };
        reader.anonymous(Definition::new("", start, RuleKind::Text, Pattern::EMPTY));
        reader.rule_id("ws", start);
        reader.rule_id("TOP", start);
        for name in CaptureId::RESERVED {
            reader.capture_id(name);
        }
        reader
    }

    fn span(&self, pair: &Pair<'_>) -> Span {
        Span::new(self.file, pair.as_span().start()..pair.as_span().end())
    }

    fn complain(&mut self, pair: &Pair<'_>, message: &str, expected: &str) {
        self.errors.push(error(self.span(pair), message, format!("expected {expected}")));
    }

    /// Numbers stop growing at the limit, which [`Self::finish`] reports.
    fn add_slot(&mut self, slot: Slot) -> RuleId {
        self.slots.truncate(MAX_NAMES);
        self.slots.push(slot);
        RuleId(self.slots.len() as u16 - 1)
    }

    fn rule_id(&mut self, name: &str, mention: Span) -> RuleId {
        if let Some(&id) = self.rule_ids.get(name) {
            return id;
        }
        let id = self.add_slot(Slot { name: name.into(), mention, definition: None });
        self.rule_ids.insert(name.into(), id);
        id
    }

    fn capture_id(&mut self, name: &str) -> CaptureId {
        *self.capture_ids.entry(name.into()).or_insert_with(|| {
            self.capture_names.push(name.into());
            CaptureId((self.capture_names.len() - 1) as u16)
        })
    }

    /// Adds a rule that no name calls.
    fn anonymous(&mut self, definition: Definition) -> RuleId {
        let (name, mention) = (definition.name.clone(), definition.span);
        self.add_slot(Slot { name, mention, definition: Some(definition) })
    }

    fn define(&mut self, definition: Definition) -> RuleId {
        let id = self.rule_id(&definition.name, definition.span);
        match &mut self.slots[id.index()].definition {
            Some(first) => {
                let message = format!("the rule '{}' is defined twice", definition.name);
                let twice = error(definition.span, message, "expected a new name");
                self.errors.push(twice.with_label(note_at(first.span, "first defined here")));
            }
            vacant => *vacant = Some(definition),
        }
        id
    }

    fn definition(&mut self, pair: Pair<'_>) {
        let declarator = required(&pair, Rule::declarator).as_str();
        let long_name = required(&pair, Rule::long_name);
        let span = self.span(&long_name);
        let base = required(&long_name, Rule::name).as_str();
        let sym = long_name.into_inner().nth(1).map(|sym| sym.as_str().trim());
        let name = sym.map_or(base.into(), |sym| format!("{base}:sym<{sym}>"));
        let body = self.block(&required(&pair, Rule::block), Scope::new(&name, declarator, sym));
        let backtracks = declarator == "regex";
        let definition = Definition::new(name, span, RuleKind::Pattern, body);
        let id = self.define(Definition { backtracks, ..definition });
        if sym.is_some() {
            let proto = self.rule_id(base, span);
            self.candidates.push((proto, id));
        }
    }

    fn proto(&mut self, pair: Pair<'_>) {
        let name = required(&pair, Rule::name);
        let body = Pattern::Longest(vec![]);
        self.define(Definition::new(name.as_str(), self.span(&name), RuleKind::Proto, body));
    }

    /// Makes each proto's body the choice among its candidates.
    fn gather_candidates(&mut self) {
        for (proto, rule) in std::mem::take(&mut self.candidates) {
            let Some(Definition { span, backtracks, .. }) = self.slots[rule.index()].definition
            else {
                continue;
            };
            let Slot { name, definition, .. } = &mut self.slots[proto.index()];
            if let Some(proto @ Definition { kind: RuleKind::Proto, .. }) = definition
                && let Pattern::Longest(calls) = &mut proto.body
            {
                calls.push(Pattern::Call { rule, capture: None, span });
                proto.candidates.push(rule);
                proto.backtracks |= backtracks;
            } else {
                let expected = format!("expected 'proto token {name} {{*}}' in this grammar");
                self.errors.push(error(span, format!("'{name}' is not a proto"), expected));
                // It has been reported, and is not to be reported as undefined too.
                definition.get_or_insert(Definition::new("", span, RuleKind::Text, Pattern::EMPTY));
            }
        }
    }

    fn report_undefined(&mut self, slot: usize) {
        let Slot { name, mention, .. } = &self.slots[slot];
        let defined = self.slots.iter().filter(|slot| slot.definition.is_some());
        let known = defined.map(|slot| slot.name.as_str()).chain(builtins::NAMES);
        let distances = known.map(|known| (strsim::osa_distance(name, known), known));
        let label = match distances.min().filter(|&(distance, _)| distance * 3 <= name.len()) {
            Some((_, near)) => format!("did you mean '{near}'?"),
            None => "expected the name of a rule of this grammar".into(),
        };
        self.errors.push(error(*mention, format!("the rule '{name}' is not defined"), label));
    }

    fn finish(mut self, name: &str, span: Span) -> Result<Rules, Diagnostics> {
        if self.slots.len().max(self.capture_names.len()) > MAX_NAMES {
            let message = format!("this grammar has more than {MAX_NAMES} rules or capture names");
            return Err(vec![error(span, message, "expected a smaller grammar")]);
        }
        self.gather_candidates();
        for at in 0..self.slots.len() {
            let Slot { name, definition, .. } = &mut self.slots[at];
            if definition.is_none() {
                *definition = builtins::rule(name, Span::new(self.file, 0..0));
            }
            match definition {
                None if at == TOP.index() => {
                    let expected = "expected a rule named TOP, where parsing starts";
                    self.errors.push(error(span, "this grammar has no TOP rule", expected));
                }
                None => self.report_undefined(at),
                Some(Definition { kind: RuleKind::Proto, candidates, span, .. })
                    if candidates.is_empty() =>
                {
                    let expected = format!("expected rules named {name}:sym<…>");
                    self.errors.push(error(*span, "this proto has no candidates", expected));
                }
                Some(_) => {}
            }
        }
        if !self.errors.is_empty() {
            return Err(self.errors);
        }
        let definitions = self.slots.into_iter().filter_map(|slot| slot.definition).collect();
        Ok(Rules { name: name.into(), definitions, capture_names: self.capture_names })
    }
}
