//! What can be asked about an op's name: its rows, its forms, and what a misspelling meant.

use std::sync::LazyLock;

use foldhash::HashMap;
use pct_bytecode::{Kind, Op, Outcome};

/// Ops that also come without their first input, which is then the register that they write.
pub(crate) const IN_PLACE: &[&str] = &[
    "abs",
    "add",
    "band",
    "bnot",
    "bor",
    "bxor",
    "ceil",
    "chopn",
    "cmod",
    "concat",
    "div",
    "downcase",
    "fdiv",
    "floor",
    "lsr",
    "mod",
    "mul",
    "neg",
    "not",
    "pow",
    "repeat",
    "shl",
    "shr",
    "sub",
    "titlecase",
    "upcase",
];

/// The forms that selection builds from other rows, apart from the [`IN_PLACE`] ones.
const DERIVED: &[(&str, &[&str])] = &[
    ("assign", &["I, I", "N, N", "S, S"]),
    ("bounds", &["I"]),
    ("callmethod", &["P, X, P"]),
    ("clone", &["S, S"]),
    ("dec", &["I", "N", "I, I", "N, N", "P, X"]),
    ("ge", &["I, I, LABEL", "N, N, LABEL", "S, S, LABEL"]),
    ("gt", &["I, I, LABEL", "N, N, LABEL", "S, S, LABEL"]),
    ("inc", &["I", "N", "I, I", "N, N", "P, X"]),
    ("isge", &["I, I, I", "I, N, N", "I, S, S"]),
    ("isgt", &["I, I, I", "I, N, N", "I, S, S"]),
    ("local_branch", &["P, LABEL"]),
    ("local_return", &["P"]),
    ("not_ge", &["N, N, LABEL"]),
    ("not_gt", &["N, N, LABEL"]),
    ("null", &["I", "N"]),
    ("set_addr", &["P, LABEL"]),
    ("tell", &["I, I, P"]),
];

/// Parrot's ops that the VM does not have yet. They are no misspellings.
const MISSING: &str = "addhandler backtrace check_events compose debug debug_break debug_init \
    debug_load debug_print disable_preemption dlfunc dlvar enable_preemption find_codepoint \
    gc_debug get_label new_callback pass peek_exception profile receive result_info runinterp \
    schedule schedule_local set_result_info set_runcore terminate trace trap wait";

#[derive(Default)]
struct Entry {
    rows: Vec<Op>,
    derived: &'static [&'static str],
}

static ENTRIES: LazyLock<HashMap<&str, Entry>> = LazyLock::new(|| {
    let mut entries = HashMap::<_, Entry>::default();
    entries.reserve(Op::ALL.len());
    for &op in Op::ALL {
        entries.entry(op.info().name).or_default().rows.push(op);
    }
    for &(name, forms) in DERIVED {
        entries.entry(name).or_default().derived = forms;
    }
    entries
});

/// The rows of the op table that are called `name`, in the table's order.
pub fn rows(name: &str) -> &'static [Op] {
    ENTRIES.get(name).map_or(&[], |entry| &entry.rows)
}

fn derived(name: &str) -> &'static [&'static str] {
    ENTRIES.get(name).map_or(&[], |entry| entry.derived)
}

/// Whether `name` is an op of Parrot's that the VM does not have yet.
pub(crate) fn is_missing(name: &str) -> bool {
    !is_op(name) && MISSING.split(' ').any(|each| each == without_suffixes(name))
}

/// Which operand of the op `name` is a label or a static rather than a value, and which of the two.
pub(crate) fn symbolic_operand(name: &str) -> Option<(usize, Kind)> {
    let entry = ENTRIES.get(name).or_else(|| ENTRIES.get(base_name(name)?))?;
    let in_row = |op: &Op| {
        op.info().operands().enumerate().find_map(|(at, kind)| match kind {
            Kind::Label | Kind::Address => Some((at, Kind::Label)),
            _ => (kind == Kind::Static).then_some((at, kind)),
        })
    };
    let in_form = |form: &&str| form.split(", ").position(|kind| kind == "LABEL");
    let derived = || Some((entry.derived.iter().find_map(in_form)?, Kind::Label));
    entry.rows.iter().find_map(in_row).or_else(derived)
}

/// Whether [`SubBuilder::emit_named`](crate::SubBuilder::emit_named) knows `name`.
pub fn is_op(name: &str) -> bool {
    base_name(name).is_some()
}

/// The op that `name` stands for once its type suffixes are gone: `set` for `set_p_pc`.
pub(crate) fn base_name(mut name: &str) -> Option<&str> {
    while !ENTRIES.contains_key(name) {
        name = without_suffix(name)?;
    }
    Some(name)
}

/// `name` without any type suffix, whether or not it is in the table.
pub(crate) fn without_suffixes(name: &str) -> &str {
    std::iter::successors(Some(name), |name| without_suffix(name)).last().unwrap_or(name)
}

/// `name` without its last type suffix, if it has one.
fn without_suffix(name: &str) -> Option<&str> {
    const LONGEST_FULL_NAME: usize = 64;
    let (base, suffix) = name.rsplit_once('_').filter(|_| name.len() <= LONGEST_FULL_NAME)?;
    let kind = suffix.strip_suffix('c').unwrap_or(suffix);
    matches!(kind, "i" | "n" | "s" | "p" | "k" | "ki" | "x" | "l" | "a" | "v").then_some(base)
}

/// Each way of writing the op `name`, such as `add I, I, I`. `X` stands for a value of any type.
pub fn forms(name: &str) -> Vec<String> {
    let mut forms = Vec::new();
    for info in rows(name).iter().map(|op| op.info()) {
        forms.push(list(info.operands()));
        if IN_PLACE.contains(&name)
            && info.inputs.first().is_some_and(|&first| info.outcome == Outcome::Writes(first))
        {
            let shorter = list(info.inputs.iter().copied());
            forms.extend((info.inputs[0] != Kind::P).then_some(shorter));
        }
    }
    forms.extend(derived(name).iter().map(|&form| form.to_owned()));
    let mut seen = foldhash::HashSet::default();
    forms.retain(|form| seen.insert(form.clone()));
    forms.iter().map(|form| format!("{name} {form}").trim_end().to_owned()).collect()
}

fn list(kinds: impl Iterator<Item = Kind>) -> String {
    let word = |kind| match kind {
        Kind::K => "[X]".to_owned(),
        Kind::Label | Kind::Address => ", LABEL".to_owned(),
        Kind::Static => ", STATIC".to_owned(),
        _ => format!(", {kind:?}"),
    };
    kinds.map(word).collect::<String>().trim_start_matches(", ").to_owned()
}

/// The op that `name` is most likely a misspelling of.
pub(crate) fn nearest_op(name: &str) -> Option<&'static str> {
    let names = Op::ALL.iter().map(|op| op.info().name).chain(DERIVED.iter().map(|entry| entry.0));
    nearest(name, names)
}

/// The candidate closest to `name`, if one is close enough to be a slip of the hand.
pub(crate) fn nearest<'a>(
    name: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    const LONGEST_WORTH_COMPARING: usize = 64;
    let allowed = (name.len() / 3).clamp(1, 3);
    candidates
        .filter(|each| each.len().abs_diff(name.len()) <= allowed)
        .filter(|each| each.len() <= LONGEST_WORTH_COMPARING)
        .map(|each| (strsim::osa_distance(name, each), each))
        .filter(|&(distance, _)| distance <= allowed && distance < name.len())
        .min()
        .map(|(_, each)| each)
}
