//! Ordinary instructions: lowered by hand where that pays, and otherwise a call of the op's handler.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use pct_bytecode::{Bank, Effect, Op, Outcome};
use pct_runtime::jit::{self, Boldness, Handled, Status};

use super::exits::Exit;
use super::frame::{Content, Edge, Held, SCRATCH};
use super::{Lowering, Site};

/// Whether machine code makes this call itself.
pub(super) fn is_call(op: Op) -> bool {
    matches!(op, Op::Call | Op::CallMethod | Op::TailCall | Op::TailCallMethod)
}

impl<'a> Lowering<'a> {
    /// Lowers an instruction that neither calls nor jumps. One that branches leaves its condition
    /// in [`SCRATCH`]. Returns whether the code goes on.
    pub(super) fn op(&mut self, site: Site<'a, '_>) -> bool {
        let op = site.instruction().op;
        if self.is_unreached(site) {
            self.exit(self.missed(site, false));
            return false;
        } else if op.info().effect == Effect::Control || op.info().outcome == Outcome::Leaves {
            self.exit(Exit::at(site));
            return false;
        }
        match op {
            Op::Noop => {}
            Op::SetInt | Op::SetNum | Op::SetStr | Op::SetPmc | Op::SetAddress => {
                let source = self.inputs(site)[0];
                self.give_held(site, source);
            }
            Op::NullStr | Op::NullPmc => {
                self.give_held(site, Held::new(Bank::P, Content::Constant(0)))
            }
            _ if self.arithmetic(site) || self.array_op(site) || self.string_op(site) => {}
            _ => self.call_handler(site),
        }
        true
    }

    /// Whether the instruction gathers feedback, has none, and is best left until it has.
    pub(super) fn is_unreached(&self, site: Site<'a, '_>) -> bool {
        let op = site.instruction().op;
        let learns =
            matches!(op, Op::GetKeyed | Op::Descend | Op::SetKeyed | Op::Elements | Op::Push)
                || is_call(op);
        learns && self.feedback(site).is_none() && self.request.boldness > Boldness::Cautious
    }

    /// Whether the instruction may resize a vector or change its type.
    pub(super) fn may_reshape(&self, site: Site<'a, '_>) -> bool {
        Self::handler_may_reshape(site)
            && self.steady_vector(site).is_none()
            && !self.is_unreached(site)
    }

    fn handler_may_reshape(site: Site<'a, '_>) -> bool {
        let instruction = site.instruction();
        let takes_pmc = instruction.operands.iter().any(|operand| operand.bank() == Some(Bank::P));
        matches!(instruction.op.info().effect, Effect::Changes | Effect::Walks)
            && takes_pmc
            && instruction.op != Op::SetStatic
    }

    /// What the instruction reads, in order.
    pub(super) fn inputs(&mut self, site: Site<'a, '_>) -> Vec<Held> {
        self.operands(
            site,
            usize::from(matches!(site.instruction().op.info().outcome, Outcome::Writes(_))),
        )
    }

    /// Makes `value` the instruction's result: its register's value, or its condition.
    pub(super) fn give(&mut self, site: Site<'a, '_>, value: Value) {
        let is_flag = self.cursor.func.dfg.value_type(value).bits() < 64;
        let value = if is_flag { self.cursor.ins().uextend(I64, value) } else { value };
        self.give_held(site, Held::new(Bank::I, Content::Value(value)));
    }

    fn give_held(&mut self, site: Site<'a, '_>, held: Held) {
        let register = Self::slot(site, 0)
            .filter(|_| site.instruction().op.info().outcome != Outcome::Branches);
        let (slot, bank) = register.unwrap_or((SCRATCH, Bank::I));
        self.assign(slot, Held { bank, ..held });
    }

    pub(super) fn call_handler(&mut self, site: Site<'a, '_>) {
        let (instruction, activation) = (site.instruction(), site.activation);
        let slot = |register| activation.offset + activation.plan.slot(register);
        instruction.reads().for_each(|read| self.store(slot(read)));
        let handler = jit::handler(instruction.op).expect("only control ops lack a handler");
        let handled = self.call_helper((handler as *const ()).expose_provenance(), site, &[]);
        if instruction.op.info().effect != Effect::Pure {
            let threw = self.int(Handled::Threw as i64);
            let succeeded = self.cursor.ins().icmp(IntCC::NotEqual, handled, threw);
            self.guard(succeeded, Exit { status: Status::Threw, ..Exit::at(site) });
        }
        instruction.writes().for_each(|written| _ = self.frame.remove(&slot(written)));
        if self.may_reshape(site) {
            self.forget_views();
        }
        if instruction.op.info().outcome == Outcome::Branches {
            self.give(site, handled);
        }
    }

    /// Lowers the usual case with `fast`, which goes to the block that it is given for any other.
    /// That block calls the handler.
    pub(super) fn with_slow_path(
        &mut self,
        site: Site<'a, '_>,
        fast: impl FnOnce(&mut Self, Block),
    ) {
        self.inputs(site);
        let slow = Edge { block: self.cold_block(), frame: self.frame.clone() };
        fast(self, slow.block);
        let fast = self.edge();
        self.follow(slow);
        self.call_handler(site);
        let slow = self.edge();
        self.cursor.func.layout.set_cold(slow.block);
        self.join(vec![fast, slow]);
    }
}
