//! Works out the [`Schema`]: what each rule captures, and how many times.

use std::collections::BTreeMap;

use pct_matcher::{Capture, CaptureId, Count, Fixity, Rule, RuleId, RuleKind, Schema};
use pct_source::{Diagnostics, error};

use crate::pattern::{Pattern, Rules, TOP};

type Captures = BTreeMap<CaptureId, Capture>;

fn single(id: CaptureId, rule: RuleId) -> Captures {
    [(id, Capture { id, count: Count::One, rules: vec![rule] })].into()
}

/// Adds `more` to `all`. A name in both holds at least `if_shared` matches.
fn merge(all: &mut Captures, more: Captures, if_shared: Count) {
    for (id, capture) in more {
        let Some(known) = all.get_mut(&id) else {
            all.insert(id, capture);
            continue;
        };
        known.count = known.count.max(capture.count).max(if_shared);
        known.rules.extend(capture.rules);
        known.rules.sort_unstable();
        known.rules.dedup();
    }
}

fn widen(mut captures: Captures, count: Count) -> Captures {
    captures.values_mut().for_each(|capture| capture.count = capture.count.max(count));
    captures
}

/// What `pattern` captures. The captures of the groups in it go to `by_rule`.
fn captures(pattern: &Pattern, by_rule: &mut [Captures]) -> Captures {
    let mut all = Captures::new();
    match pattern {
        Pattern::Call { rule, capture: Some(id), .. } => all = single(*id, *rule),
        Pattern::Capture { rule, capture, body } => {
            all = single(*capture, *rule);
            match (*rule, captures(body, by_rule)) {
                (RuleId::TEXT, inner) => merge(&mut all, inner, Count::List),
                (group, inner) => by_rule[group.index()] = inner,
            }
        }
        Pattern::Sequence(parts) => {
            parts.iter().for_each(|part| merge(&mut all, captures(part, by_rule), Count::List));
        }
        Pattern::Goal(parts) => {
            parts.iter().for_each(|part| merge(&mut all, captures(part, by_rule), Count::List));
        }
        Pattern::Longest(parts) | Pattern::First(parts) => {
            let mut occurrences = BTreeMap::<CaptureId, usize>::new();
            for more in parts.iter().map(|part| captures(part, by_rule)) {
                more.keys().for_each(|&id| *occurrences.entry(id).or_default() += 1);
                merge(&mut all, more, Count::One);
            }
            for capture in all.values_mut().filter(|it| occurrences[&it.id] < parts.len()) {
                capture.count = capture.count.max(Count::Optional);
            }
        }
        Pattern::Repeat(repeat) => {
            let count = match (repeat.min, repeat.max) {
                (0, Some(0 | 1)) => Count::Optional,
                (1, Some(1)) => Count::One,
                _ => Count::List,
            };
            all = widen(captures(&repeat.body, by_rule), count);
            if let Some(separator) = &repeat.separator {
                merge(&mut all, widen(captures(separator, by_rule), Count::List), Count::List);
            }
        }
        _ => {}
    }
    all
}

/// Gives the operators of each table their operands, whose names they may not use themselves.
fn add_operands(rules: &Rules, by_rule: &mut [Captures]) -> Diagnostics {
    let mut errors = vec![];
    for table in rules.ids().filter(|&id| rules[id].kind == RuleKind::Table) {
        for &operator in rules[table].candidates.iter().skip(1) {
            let operands: &[CaptureId] = match rules[operator].kind {
                RuleKind::Operator { fixity: Fixity::Prefix | Fixity::Postfix, .. } => {
                    &[CaptureId::OPERAND]
                }
                _ => &[CaptureId::LEFT, CaptureId::RIGHT],
            };
            let all = &mut by_rule[operator.index()];
            operands.iter().for_each(|&id| merge(all, single(id, table), Count::List));
            for id in operands.iter().chain([&CaptureId::SYM]) {
                if all[id].count != Count::One {
                    let name = &rules.capture_names[usize::from(id.0)];
                    let message = format!("this operator already has a capture named '{name}'");
                    let expected = "expected its pattern to use another name";
                    errors.push(error(rules[operator].span, message, expected));
                }
            }
        }
    }
    errors
}

pub fn schema(rules: &Rules) -> Result<Schema, Diagnostics> {
    let mut by_rule = vec![Captures::new(); rules.definitions.len()];
    for id in rules.ids() {
        if matches!(rules[id].kind, RuleKind::Pattern | RuleKind::Operator { .. }) {
            by_rule[id.index()] = captures(&rules[id].body, &mut by_rule);
        }
    }
    let errors = add_operands(rules, &mut by_rule);
    if !errors.is_empty() {
        return Err(errors);
    }
    let shapes = rules.definitions.iter().zip(by_rule).map(|(definition, captures)| Rule {
        name: definition.name.clone(),
        kind: definition.kind,
        captures: captures.into_values().collect(),
        candidates: definition.candidates.clone(),
        reachable: false,
        declared: definition.span.start..definition.span.end,
    });
    let mut shapes: Vec<_> = shapes.collect();
    let mut pending = vec![TOP];
    while let Some(rule) = pending.pop().map(|id| &mut shapes[id.index()]) {
        if !std::mem::replace(&mut rule.reachable, true) {
            pending.extend(rule.captures.iter().flat_map(|it| &it.rules).chain(&rule.candidates));
        }
    }
    Ok(Schema { rules: shapes, capture_names: rules.capture_names.clone() })
}
