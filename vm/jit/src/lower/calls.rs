//! Calls, tail calls and returns, inlined or native.
//!
//! An inlined callee's slots are where its real frame would be, and its link is one more constant
//! in the abstract frame. So storing everything turns any nest of inlined calls into ordinary frames.

use cranelift_codegen::cursor::Cursor;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{BlockArg, InstBuilder, MemFlagsData, Value};
use pct_bytecode::{Bank, Binding, Op, Passing};
use pct_runtime::jit::{self, Begun, Feedback, Handled, Plan, REGISTER_ARGUMENTS, Status};

use super::exits::Exit;
use super::frame::{Content, Edge, Held};
use super::{Activation, Lowering, Site, signature};

/// The instructions that may be inlined into one function.
pub(super) const INLINING_BUDGET: usize = 400;
/// The longest routine that is inlined.
const INLINED_LENGTH: usize = 60;
/// How deeply inlined calls may nest.
const INLINED_DEPTH: usize = 5;
/// How many instructions of one routine a chain of its recursive calls may hold.
const RECURSIVE_LENGTH: usize = 36;

impl<'a> Lowering<'a> {
    /// Takes the parameters of the routine being compiled.
    pub(super) fn start_routine(&mut self, root: &Activation<'a, '_>, parameters: &[Value]) {
        let restart = self.new_block();
        self.cursor
            .ins()
            .jump(restart, &parameters.iter().copied().map(BlockArg::from).collect::<Vec<_>>());
        self.cursor.goto_bottom(restart);
        self.restart = Some(restart);
        for slot in 1..=parameters.len() as u32 {
            let bits = self.cursor.func.dfg.append_block_param(restart, I64);
            let held = self.typed(root.plan.bank(slot), bits);
            self.assign(slot, held);
        }
        self.poll(Exit { offset: 0, address: root.plan.prologue(), status: Status::Left, word: 0 });
        self.zero_registers(root);
    }

    fn zero_registers(&mut self, Activation { plan, offset, .. }: &Activation<'a, '_>) {
        plan.zeroed.iter().for_each(|&slot| {
            self.assign(offset + slot, Held::new(plan.bank(slot), Content::Constant(0)))
        });
    }

    fn known_callee(&self, site: Site<'a, '_>) -> Option<&'a Plan> {
        if let Feedback::Calls(plan) = self.feedback(site)? { Some(plan) } else { None }
    }

    /// Whether the tail call at `site` starts the routine being compiled over again.
    fn restarts(&self, site: Site<'a, '_>, callee: &Plan) -> bool {
        let is_outermost =
            site.instruction().op == Op::TailCall && site.activation.caller.is_none();
        is_outermost && callee.routine == self.request.plan.routine
    }

    pub(super) fn callee_to_inline(&self, site: Site<'a, '_>) -> Option<&'a Plan> {
        let callee = self
            .known_callee(site)
            .filter(|callee| self.request.profiles.contains_key(&callee.routine))?;
        let chain =
            || std::iter::successors(Some(site.activation), |activation| activation.inlined_by);
        let copies = chain().filter(|activation| activation.plan.routine == callee.routine).count();
        let length = callee.body.code.len();
        let is_small =
            length <= INLINED_LENGTH.min(self.budget) && copies * length <= RECURSIVE_LENGTH;
        // A routine's tail call to itself is a loop, which unrolling would not shorten.
        let is_loop =
            !site.instruction().op.receives_values() && (copies > 0 || self.restarts(site, callee));
        (is_small && chain().count() <= INLINED_DEPTH && !is_loop).then_some(callee)
    }

    /// Lowers a call, after which the slots in `dead` are. Returns whether it can come back.
    pub(super) fn call(&mut self, site: Site<'a, '_>, dead: &[u32]) -> bool {
        let Activation { plan, offset, .. } = *site.activation;
        let mut returns = Vec::new();
        let Some(callee) = self.known_callee(site) else {
            self.call_anything(site, Some(&site), &mut returns);
            return self.join(returns);
        };
        let inlined = self.callee_to_inline(site).is_some();
        let entry = (!inlined).then(|| self.entry_of(site, callee));
        let arguments = self.operands(site, 1);
        self.frame.retain(|slot, _| !dead.contains(slot));
        if !self.keeps_all(site.activation) {
            let results = site
                .instruction()
                .writes()
                .filter(|&result| !plan.flow.pinned.contains(&plan.body.number(result)));
            results.for_each(|result| _ = self.frame.remove(&(offset + plan.slot(result))));
        }
        let offset = offset + plan.frame_slots();
        self.assign(offset, Held::new(Bank::I, Content::Constant(site.address() as u64)));
        let activation = Activation {
            plan: callee,
            offset,
            caller: Some(&site),
            inlined_by: Some(site.activation),
        };
        self.transfer(&activation, entry, arguments, &mut returns);
        self.join(returns)
    }

    /// Lowers a tail call. In an inlined routine that is one more call from the same place.
    pub(super) fn tail_call(&mut self, site: Site<'a, '_>, returns: &mut Vec<Edge>) {
        let Some(callee) = self.known_callee(site) else {
            return self.call_anything(site, site.activation.caller, returns);
        };
        let stays_here = self.callee_to_inline(site).is_some() || self.restarts(site, callee);
        let entry = (!stays_here).then(|| self.entry_of(site, callee));
        let arguments = self.operands(site, 1);
        self.frame.retain(|&slot, _| slot <= site.activation.offset);
        if let Some(restart) = self.restart.filter(|_| self.restarts(site, callee)) {
            let arguments = self.pass(0, &arguments);
            self.cursor.ins().jump(
                restart,
                &arguments[1..].iter().copied().map(BlockArg::from).collect::<Vec<_>>(),
            );
        } else {
            let activation =
                Activation { plan: callee, inlined_by: Some(site.activation), ..*site.activation };
            self.transfer(&activation, entry, arguments, returns);
        }
    }

    /// The machine code of `callee`. While it has none, the interpreter makes the call, which is
    /// also what makes it hot.
    fn entry_of(&mut self, site: Site<'a, '_>, callee: &Plan) -> Value {
        let slot = self.address(callee.native.as_ptr().expose_provenance());
        let entry = self.cursor.ins().load(I64, MemFlagsData::trusted(), slot, 0);
        if self.request.header.is_some() || callee.routine != self.request.plan.routine {
            self.guard(entry, Exit::at(site));
        }
        entry
    }

    /// Runs `callee`, whose link is in place: natively at `entry`, or else inline.
    fn transfer(
        &mut self,
        callee: &Activation<'a, '_>,
        entry: Option<Value>,
        arguments: Vec<Held>,
        returns: &mut Vec<Edge>,
    ) {
        if let Some(entry) = entry {
            let arguments = self.pass(callee.offset, &arguments);
            return self.call_natively(entry, &arguments, callee.caller, returns);
        }
        self.budget -= callee.plan.body.code.len();
        self.extent = self.extent.max(callee.offset + callee.plan.frame_slots());
        (callee.offset + 1..)
            .zip(arguments)
            .for_each(|(slot, argument)| self.assign(slot, argument));
        self.zero_registers(callee);
        returns.extend(self.blocks(callee, None));
    }

    /// Stores everything, and gives what a callee whose frame is at `offset` takes in registers.
    fn pass(&mut self, offset: u32, arguments: &[Held]) -> Vec<Value> {
        let in_memory = (offset + 1..).zip(arguments).skip(REGISTER_ARGUMENTS);
        in_memory.for_each(|(slot, &argument)| self.assign(slot, argument));
        self.store_all();
        let mut values = vec![self.frame_base(offset)];
        values
            .extend(arguments.iter().take(REGISTER_ARGUMENTS).map(|&argument| self.bits(argument)));
        values
    }

    /// Calls machine code for the call at `caller`, or with none, in place of the whole function.
    fn call_natively(
        &mut self,
        entry: Value,
        arguments: &[Value],
        caller: Option<&Site<'a, '_>>,
        returns: &mut Vec<Edge>,
    ) {
        let signature = self.cursor.func.import_signature(signature(arguments.len() - 1));
        let Some(&caller) = caller else {
            self.cursor.ins().return_call_indirect(signature, entry, arguments);
            return;
        };
        let call = self.cursor.ins().call_indirect(signature, entry, arguments);
        let (status, word) = (
            self.cursor.func.dfg.inst_results(call)[0],
            self.cursor.func.dfg.inst_results(call)[1],
        );
        self.forget_after_call(caller);

        // One comparison tells both that the callee returned and that its result has the right type.
        let expected = Self::only_result(caller);
        if let Some((slot, bank)) = expected {
            let wanted = self.int(Status::of(bank) as i64);
            let matches = self.cursor.ins().icmp(IntCC::Equal, status, wanted);
            let [matched, other] = self.fork(matches);
            self.cursor.func.layout.set_cold(other.block);
            self.follow(matched);
            let result = self.typed(bank, word);
            self.assign(slot, result);
            returns.push(self.edge());
            self.follow(other);
        }
        let left = self.int(Status::Left as i64);
        let returned = self.cursor.ins().icmp(IntCC::UnsignedLessThan, status, left);
        let [returned, unwinding] = self.fork(returned);
        self.cursor.func.layout.set_cold(unwinding.block);
        self.follow(unwinding);
        self.cursor.ins().return_(&[status, word]);
        if expected.is_some() {
            self.cursor.func.layout.set_cold(returned.block);
        }
        self.follow(returned);
        self.bind_results(caller, status, word, returns);
    }

    /// No machine register outlives a call. Reloading is cheaper than saving them a second time.
    fn forget_after_call(&mut self, caller: Site<'a, '_>) {
        let Activation { plan, offset, .. } = *caller.activation;
        self.frame
            .retain(|&slot, held| slot < offset + plan.frame_slots() && held.constant().is_some());
        self.forget_views();
        caller
            .instruction()
            .writes()
            .for_each(|result| _ = self.frame.remove(&(offset + plan.slot(result))));
    }

    /// The slot and bank of a call's result, if it takes just one, and plainly.
    fn only_result(caller: Site<'a, '_>) -> Option<(u32, Bank)> {
        let [only] = &caller.instruction().results[..] else { return None };
        let slot = caller.activation.offset + caller.activation.plan.slot(only.register);
        (only.binding == Binding::Required).then_some((slot, only.register.bank))
    }

    /// Has the runtime bind a callee's results, if `caller` takes any. Memory must have everything.
    fn bind_results(
        &mut self,
        caller: Site<'a, '_>,
        status: Value,
        word: Value,
        returns: &mut Vec<Edge>,
    ) {
        if !caller.instruction().results.is_empty() {
            let handled = self.call_helper(
                (jit::finish_call as *const ()).expose_provenance(),
                caller,
                &[status, word],
            );
            let next = self.int(Handled::Next as i64);
            let bound = self.cursor.ins().icmp(IntCC::Equal, handled, next);
            self.guard(bound, Exit { status: Status::Threw, ..Exit::at(caller) });
        }
        returns.push(self.edge());
    }

    /// Lowers a call or tail call of which nothing is known. It returns to `caller`.
    fn call_anything(
        &mut self,
        site: Site<'a, '_>,
        caller: Option<&Site<'a, '_>>,
        returns: &mut Vec<Edge>,
    ) {
        if self.is_unreached(site) {
            return self.exit(self.missed(site, false));
        }
        self.store_all();
        let begun = self.call_helper((jit::begin_call as *const ()).expose_provenance(), site, &[]);
        self.forget_after_call(site);
        let comes_back = site.instruction().op.receives_values();
        let cases = [Begun::Finished, Begun::Left, Begun::Threw].map(|case| self.int(case as i64));
        let is_code = self.cursor.ins().icmp(IntCC::UnsignedGreaterThan, begun, cases[2]);
        let [code, other] = self.fork(is_code);

        self.follow(other);
        if comes_back {
            let is_finished = self.cursor.ins().icmp(IntCC::Equal, begun, cases[0]);
            let [finished, other] = self.fork(is_finished);
            returns.push(finished);
            self.follow(other);
        }
        let is_left = self.cursor.ins().icmp(IntCC::Equal, begun, cases[1]);
        let [left, threw, word] =
            [Status::Left as i64, Status::Threw as i64, 0].map(|bits| self.int(bits));
        let status = self.cursor.ins().select(is_left, left, threw);
        self.cursor.ins().return_(&[status, word]);

        self.follow(code);
        let offset = site.activation.offset
            + if comes_back { site.activation.plan.frame_slots() } else { 0 };
        self.frame.retain(|&slot, _| slot < offset);
        let mut arguments = vec![self.frame_base(offset)];
        arguments.extend(
            (1..=REGISTER_ARGUMENTS as u32).map(|slot| self.slot_value(offset + slot, Bank::I)),
        );
        self.call_natively(begun, &arguments, caller, returns);
    }

    pub(super) fn return_from(&mut self, site: Site<'a, '_>, returns: &mut Vec<Edge>) {
        let only = match &site.instruction().arguments[..] {
            [only] if only.passing == Passing::Positional => Some(self.operands(site, 0)[0]),
            _ => None,
        };
        let caller = site.activation.caller.copied();
        let direct = caller
            .and_then(Self::only_result)
            .zip(only)
            .filter(|((_, bank), only)| *bank == only.bank);
        if direct.is_some() || caller.is_some_and(|caller| caller.instruction().results.is_empty())
        {
            self.frame.retain(|&slot, _| slot < site.activation.offset);
            direct.into_iter().for_each(|((slot, _), only)| self.assign(slot, only));
            return returns.push(self.edge());
        }
        let (status, word) = match only {
            Some(only) => (Status::of(only.bank), self.bits(only)),
            None if site.instruction().arguments.is_empty() => (Status::Nothing, self.int(0)),
            None => (Status::Many, self.address(site.address())),
        };
        if status == Status::Many || caller.is_some() {
            self.store_all();
        }
        let Some(caller) = caller else { return self.finish(status, Some(word)) };
        self.forget_after_call(caller);
        let status = self.int(status as i64);
        self.bind_results(caller, status, word, returns);
    }
}
