//! PAST, the tree that every language lowers to, and its compiler.
//!
//! A [`Tree`] is S-expressions with spans, and has one text form, which [`read`] and [`print()`]
//! convert. The compiler has two halves. The checker resolves names and types, and knows nothing
//! of registers; the emitter turns what it leaves into PIR. `docs/past.md` is the reference.
//!
//! ```
//! let mut sources = pct_source::Sources::default();
//! let file = sources.add("sum.past", "(unit (declare x auto 40) (print (add x 2)))");
//! let unit = pct_past::compile_text(&mut sources, file).expect("a valid program");
//! assert!(unit.subs[0].body.code.iter().any(|each| each.op == pct_bytecode::Op::AddInt));
//! ```
#![forbid(unsafe_code)]

mod check;
mod emit;
mod fold;
mod literal;
mod op;
mod policy;
mod print;
mod read;
mod stack;
mod suggest;
mod tree;
mod typed;
mod types;

use pct_bytecode::Unit;
use pct_source::{Diagnostics, FileId, Sources};

pub use literal::unescape;
pub use op::Op;
pub use print::print;
pub use read::{find_op, read, wrong_arity};
pub use stack::descend;
pub use suggest::did_you_mean;
pub use tree::{MAX_DEPTH, MAX_NODES, Name, Node, NodeId, Tree, too_deep};

/// Lowers `tree` to PIR, in which a sub has as many registers as it likes.
pub fn lower(sources: &Sources, tree: &Tree) -> Result<Unit, Diagnostics> {
    let (program, policy) = check::check(tree)?;
    emit::emit(sources, &program, &policy)
}

/// Compiles `tree` to a unit that is ready to run.
pub fn compile(sources: &Sources, tree: &Tree) -> Result<Unit, Diagnostics> {
    let mut unit = lower(sources, tree)?;
    pct_pir::allocate(&mut unit);
    Ok(unit)
}

/// Reads and compiles a `.past` file.
pub fn compile_text(sources: &mut Sources, file: FileId) -> Result<Unit, Diagnostics> {
    compile(sources, &read(sources, file)?)
}
