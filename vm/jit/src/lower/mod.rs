//! Lowers a region to Cranelift's IR.

mod arithmetic;
mod arrays;
mod blocks;
mod calls;
mod exits;
mod frame;
mod loops;
mod ops;
mod strings;

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{
    AbiParam, Block, Function, Inst, InstBuilder, InstructionData, MemFlagsData, Signature, Value,
};
use cranelift_codegen::isa::CallConv;
use pct_bytecode::Instruction;
use pct_runtime::jit::{Feedback, Plan, REGISTER_ARGUMENTS, Request};

use self::frame::Frame;

const WORD: i32 = 8;

/// The state of one lowering.
struct Lowering<'a> {
    cursor: FuncCursor<'a>,
    request: &'a Request,
    /// The convention of the runtime's helpers.
    host: CallConv,
    /// The base of the outermost frame.
    base: Value,
    /// What is known of the frames, at the end of the current block.
    frame: Frame,
    /// The block that notes where the interpreter resumes, and returns.
    leave: Block,
    /// Where the current instruction goes if a guess fails.
    miss: Option<Block>,
    /// Where a tail call to the routine being compiled goes.
    restart: Option<Block>,
    /// How many more instructions may be inlined.
    budget: usize,
    /// The most slots that the frames take together.
    extent: u32,
}

/// One routine's part of the function: the outermost, or one that is inlined.
#[derive(Clone, Copy)]
struct Activation<'a, 'p> {
    plan: &'a Plan,
    /// Where its frame starts, in slots from the outermost's. It is where the interpreter would
    /// have put it.
    offset: u32,
    /// The call that it returns to, if it is inlined.
    caller: Option<&'p Site<'a, 'p>>,
    /// The activation whose call or tail call it is inlined into.
    inlined_by: Option<&'p Activation<'a, 'p>>,
}

/// One instruction of an activation.
#[derive(Clone, Copy)]
struct Site<'a, 'p> {
    activation: &'p Activation<'a, 'p>,
    index: u32,
}

impl<'a> Site<'a, '_> {
    fn instruction(self) -> &'a Instruction {
        &self.activation.plan.body.code[self.index as usize]
    }

    fn address(self) -> usize {
        self.activation.plan.address(self.index)
    }
}

/// The signature of machine code that takes `parameters` in registers. A callee ignores any more.
fn signature(parameters: usize) -> Signature {
    words(CallConv::Tail, 1 + parameters.min(REGISTER_ARGUMENTS), 2)
}

fn words(convention: CallConv, inputs: usize, outputs: usize) -> Signature {
    let (params, returns) = (vec![AbiParam::new(I64); inputs], vec![AbiParam::new(I64); outputs]);
    Signature { params, returns, call_conv: convention }
}

/// Starts `function`, and gives its parameters.
fn begin(function: &mut Function, signature: Signature) -> (FuncCursor<'_>, Vec<Value>) {
    let entry = function.dfg.make_block();
    let parameters =
        signature.params.iter().map(|_| function.dfg.append_block_param(entry, I64)).collect();
    function.signature = signature;
    function.layout.append_block(entry);
    (FuncCursor::new(function).at_bottom(entry), parameters)
}

/// Builds [`Compiled::trampoline`](pct_runtime::jit::Compiled::trampoline).
pub(crate) fn trampoline(function: &mut Function, host: CallConv) {
    let (mut cursor, parameters) = begin(function, words(host, 3, 1));
    let (entry, base, word) = (parameters[0], parameters[1], parameters[2]);
    let mut arguments = vec![base];
    arguments.extend(
        (1..=REGISTER_ARGUMENTS as i32)
            .map(|slot| cursor.ins().load(I64, MemFlagsData::trusted(), base, slot * WORD)),
    );
    let signature = cursor.func.import_signature(signature(REGISTER_ARGUMENTS));
    let call = cursor.ins().call_indirect(signature, entry, &arguments);
    let results = cursor.func.dfg.inst_results(call).to_vec();
    cursor.ins().store(MemFlagsData::trusted(), results[1], word, 0);
    cursor.ins().return_(&results[..1]);
}

/// Builds the code for `request`, and gives the slots that its frames take.
pub(crate) fn region(function: &mut Function, request: &Request, host: CallConv) -> u32 {
    let plan = &*request.plan;
    let count = if request.header.is_some() { 0 } else { plan.body.parameters.len() };
    let (cursor, parameters) = begin(function, signature(count));
    let leave = cursor.func.dfg.make_block();
    let mut lowering = Lowering {
        cursor,
        request,
        host,
        base: parameters[0],
        frame: Frame::default(),
        leave,
        miss: None,
        restart: None,
        budget: calls::INLINING_BUDGET,
        extent: plan.frame_slots(),
    };
    let root = Activation { plan, offset: 0, caller: None, inlined_by: None };
    if request.header.is_none() {
        lowering.start_routine(&root, &parameters[1..]);
    }
    lowering.blocks(&root, request.header);
    lowering.finish_leaving();
    skip_empty_blocks(lowering.cursor.func);
    lowering.extent
}

/// Points each branch past a block that only jumps on. Cranelift would otherwise move work into
/// that block, and a loop would take two jumps to go round.
fn skip_empty_blocks(function: &mut Function) {
    let branches: Vec<Inst> =
        function.layout.blocks().filter_map(|block| function.layout.last_inst(block)).collect();
    for branch in branches {
        let InstructionData::Brif { mut blocks, arg, opcode } = function.dfg.insts[branch] else {
            continue;
        };
        for call in &mut blocks {
            let block = call.block(&function.dfg.value_lists);
            let only = function
                .layout
                .first_inst(block)
                .filter(|_| function.dfg.num_block_params(block) == 0);
            if let Some(InstructionData::Jump { destination, .. }) =
                only.map(|only| function.dfg.insts[only])
            {
                *call = destination.deep_clone(&mut function.dfg.value_lists);
            }
        }
        function.dfg.insts[branch] = InstructionData::Brif { blocks, arg, opcode };
    }
}

impl<'a> Lowering<'a> {
    /// What the interpreter has learnt at `site`; nothing if that has never run.
    fn feedback(&self, site: Site<'_, '_>) -> Option<&'a Feedback> {
        self.request.profiles.get(&site.activation.plan.routine)?.get(&site.index)
    }

    fn new_block(&mut self) -> Block {
        let block = self.cursor.func.dfg.make_block();
        self.cursor.func.layout.append_block(block);
        block
    }

    fn cold_block(&mut self) -> Block {
        let block = self.new_block();
        self.cursor.func.layout.set_cold(block);
        block
    }

    fn int(&mut self, bits: i64) -> Value {
        self.cursor.ins().iconst(I64, bits)
    }

    fn address(&mut self, address: usize) -> Value {
        self.int(address as i64)
    }

    /// The address of the frame that starts at slot `offset`.
    fn frame_base(&mut self, offset: u32) -> Value {
        let bytes = self.int(i64::from(offset) * i64::from(WORD));
        self.cursor.ins().iadd(self.base, bytes)
    }

    /// Goes on in a new block if `condition` holds, and otherwise to `otherwise`.
    fn require(&mut self, condition: Value, otherwise: Block) {
        let next = self.new_block();
        self.cursor.ins().brif(condition, next, &[], otherwise, &[]);
        self.cursor.goto_bottom(next);
    }

    /// Calls one of the runtime's helpers on the instruction at `site`.
    fn call_helper(&mut self, helper: usize, site: Site<'_, '_>, more: &[Value]) -> Value {
        let mut arguments = vec![
            self.address(self.request.addresses.vm),
            self.frame_base(site.activation.offset),
            self.address(site.address()),
        ];
        arguments.extend(more);
        let signature = self.cursor.func.import_signature(words(self.host, arguments.len(), 1));
        let helper = self.address(helper);
        let call = self.cursor.ins().call_indirect(signature, helper, &arguments);
        self.cursor.func.dfg.first_result(call)
    }
}
