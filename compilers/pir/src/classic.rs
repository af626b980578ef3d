//! What the classic dialect knows by name: PMC types, old names of ops, and labels that are subs.

use foldhash::HashSet;

use crate::syntax::tree::{Atom, Expression, Kind, Statement};

const PMC_TYPES: &str = "Array BigInt BigNum Boolean ByteBuffer Capture Class Closure Complex \
    Continuation Coroutine Env Exception ExceptionHandler FileHandle FixedBooleanArray \
    FixedFloatArray FixedIntegerArray FixedPMCArray FixedStringArray Float Hash Integer Iterator Key \
    LexPad MultiSub NCI NameSpace Object OrderedHash ParrotIO ParrotInterpreter PerlArray PerlHash \
    PerlInt PerlNum PerlString PerlUndef Rational ResizableBooleanArray ResizableFloatArray \
    ResizableIntegerArray ResizablePMCArray ResizableStringArray Role String StringBuilder \
    StringHandle Sub Timer Undef";

/// Whether `name` is one of Parrot's PMC types, which classic code writes without quotes.
pub(crate) fn is_pmc_type(name: &str) -> bool {
    PMC_TYPES.split(' ').any(|each| each == name)
}

/// Today's name for an op.
pub(crate) fn modern_name(op: &str) -> &str {
    match op {
        "find_global" => "get_hll_global",
        "store_global" => "set_hll_global",
        _ => op,
    }
}

/// The operand that names a sub, if the op is `set_p_pc P0, name` or `newsub P0, .Sub, name`.
pub(crate) fn sub_operand<'e, 'a>(
    op: &str,
    operands: &'e [Expression<'a>],
) -> Option<&'e Expression<'a>> {
    match (op, operands) {
        ("set_p_pc", [_, name]) if matches!(name.atom(), Some(Atom::Name(_))) => Some(name),
        ("newsub", [_, kind, name]) if kind.text() == Some("Sub") => Some(name),
        _ => None,
    }
}

/// The names that `statements` use as subs and no `.pcc_sub` declares. In PASM, a label with
/// such a name starts a sub.
pub(crate) fn entry_labels<'a>(statements: &[Statement<'a>]) -> HashSet<&'a str> {
    let used = |statement: &Statement<'a>| match &statement.kind {
        Kind::Const(constant) if constant.kind.text() == Some("Sub") => constant.value.text(),
        // A label was global if its name began with an underscore.
        Kind::Op(op, operands) if matches!(op.text, "find_global" | "get_global") => {
            operands.last()?.text().filter(|name| name.starts_with('_'))
        }
        Kind::Op(op, operands) => sub_operand(op.text, operands)?.text(),
        _ => None,
    };
    let mut names: HashSet<_> = statements.iter().filter_map(used).collect();
    for statement in statements {
        if let Kind::Sub { name, flags, .. } = &statement.kind {
            let subids = flags
                .iter()
                .filter(|flag| flag.name.text == "subid")
                .flat_map(|flag| &flag.arguments);
            for declared in subids.filter_map(Expression::text).chain([name.text]) {
                names.remove(declared);
            }
        }
    }
    names
}
