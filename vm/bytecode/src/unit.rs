//! A compiled unit in memory: subs, their instructions, and where each came from.
//!
//! The same types serve before register allocation, when a sub may name any number of registers,
//! and after it. They are also the schema of the `.pbc` format, so a change here is a new
//! [`FORMAT_VERSION`](crate::FORMAT_VERSION).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Encoding, Op, Outcome};

/// One of the four register banks, which are also the four types of the VM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Bank {
    /// 64-bit integers.
    I,
    /// 64-bit floats.
    N,
    /// Immutable strings.
    S,
    /// PMCs, and immutable values of any type.
    P,
}

impl Bank {
    /// The banks in order.
    pub const ALL: [Bank; 4] = [Bank::I, Bank::N, Bank::S, Bank::P];

    /// The bank's type as PIR spells it.
    pub fn type_name(self) -> &'static str {
        ["int", "num", "string", "pmc"][self as usize]
    }

    /// Whether the collector must see this bank's registers.
    pub fn holds_references(self) -> bool {
        self >= Bank::S
    }
}

/// A register. Until it is written it holds zero or null.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Register {
    /// Its bank.
    pub bank: Bank,
    /// Its place in the bank.
    pub index: u32,
}

/// A string constant.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Literal {
    /// Its encoding.
    pub encoding: Encoding,
    /// Its characters. In a binary string each stands for the byte of the same number.
    pub chars: Arc<str>,
}

impl From<&str> for Literal {
    fn from(text: &str) -> Self {
        let encoding = if text.is_ascii() { Encoding::Ascii } else { Encoding::Utf8 };
        Self { encoding, chars: text.into() }
    }
}

/// What an instruction works on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Operand {
    /// A register.
    Register(Register),
    /// An I constant.
    Int(i64),
    /// An N constant.
    Num(f64),
    /// An S constant.
    Str(Literal),
    /// A P constant: the sub at this index of the unit, or what it returned if it is `:immediate`.
    Sub(u32),
    /// A P constant: the path of a namespace or a type, as in `['Foo'; 'Bar']`.
    Path(Vec<Literal>),
    /// The instruction at this index of the same sub.
    Label(u32),
    /// The static variable at this index of the unit.
    Static(u32),
}

impl Operand {
    /// The bank of a register or a constant.
    pub fn bank(&self) -> Option<Bank> {
        match self {
            Self::Register(register) => Some(register.bank),
            Self::Int(_) => Some(Bank::I),
            Self::Num(_) => Some(Bank::N),
            Self::Str(_) => Some(Bank::S),
            Self::Sub(_) | Self::Path(_) => Some(Bank::P),
            Self::Label(_) | Self::Static(_) => None,
        }
    }

    /// The register, if this is one.
    pub fn register(&self) -> Option<Register> {
        if let Self::Register(register) = self { Some(*register) } else { None }
    }
}

/// A value passed to a sub or returned from one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Argument {
    /// The value.
    pub value: Operand,
    /// How it is passed.
    pub passing: Passing,
}

/// How an [`Argument`] is passed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Passing {
    /// By position.
    Positional,
    /// An array whose elements are passed by position: `:flat`.
    Flat,
    /// Under the name in this S operand: `:named('x')`.
    Named(Operand),
    /// A hash whose entries are passed by name: `:flat :named`.
    FlatNamed,
    /// A CallContext that holds all the arguments: `:call_sig`.
    CallSig,
}

impl From<Operand> for Argument {
    fn from(value: Operand) -> Self {
        Self { value, passing: Passing::Positional }
    }
}

/// A register that receives an argument or a result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    /// The register. It is always written: with zero or null if nothing is passed for it.
    pub register: Register,
    /// What it receives.
    pub binding: Binding,
}

/// What a [`Parameter`] receives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Binding {
    /// The next positional value.
    Required,
    /// The next positional value, if there is one: `:optional`.
    Optional,
    /// Whether the parameter before this one received anything: `:opt_flag`.
    Flag,
    /// An array of the remaining positional values: `:slurpy`.
    Slurpy,
    /// The value of this name: `:named('x')`.
    Named(Literal),
    /// The value of this name, if there is one: `:named('x') :optional`.
    OptionalNamed(Literal),
    /// A hash of the remaining named values: `:slurpy :named`.
    SlurpyNamed,
    /// A CallContext that holds all the values: `:call_sig`.
    CallSig,
}

impl From<Register> for Parameter {
    fn from(register: Register) -> Self {
        Self { register, binding: Binding::Required }
    }
}

/// Where in the user's source an instruction came from. Line 0 means nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// An index into [`Unit::files`].
    pub file: u32,
    /// The line, from 1.
    pub line: u32,
    /// The column in characters, from 1; 0 if it is not known.
    pub column: u32,
    /// The annotations in effect: 0 for none, or one more than an index into [`Unit::annotations`].
    pub annotations: u32,
}

/// One op with its operands. A whole call is one instruction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Instruction<O = Op> {
    /// The op.
    pub op: O,
    /// One operand for each of [`OpInfo::operands`](crate::OpInfo::operands).
    pub operands: Vec<Operand>,
    /// What a call passes, or a return returns. A method's invocant is not among them.
    pub arguments: Vec<Argument>,
    /// Where a call's results go.
    pub results: Vec<Parameter>,
    /// Where it came from.
    pub position: Position,
}

impl Instruction {
    /// An instruction that passes and receives nothing.
    pub fn new(op: Op, operands: Vec<Operand>, position: Position) -> Self {
        Self { op, operands, arguments: Vec::new(), results: Vec::new(), position }
    }

    /// The registers that it reads. It reads them all before it writes any.
    pub fn reads(&self) -> impl Iterator<Item = Register> {
        let written_only = matches!(self.op.info().outcome, Outcome::Writes(_));
        let passed = self.arguments.iter().flat_map(|argument| {
            let name = if let Passing::Named(name) = &argument.passing { Some(name) } else { None };
            name.into_iter().chain([&argument.value])
        });
        self.operands[usize::from(written_only)..]
            .iter()
            .chain(passed)
            .filter_map(Operand::register)
    }

    /// The registers that it writes.
    pub fn writes(&self) -> impl Iterator<Item = Register> {
        let writes_first = matches!(self.op.info().outcome, Outcome::Writes(_) | Outcome::Updates);
        let first = self.operands.first().filter(|_| writes_first).and_then(Operand::register);
        first.into_iter().chain(self.results.iter().map(|result| result.register))
    }

    /// The instruction that its label names, whether it branches there or takes the address.
    pub fn label(&self) -> Option<u32> {
        if let Some(Operand::Label(target)) = self.operands.last() { Some(*target) } else { None }
    }
}

/// A sub's code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body<O = Op> {
    /// How many registers each bank has.
    pub registers: [u32; 4],
    /// The parameters, each in a register of its own. A method's first one is its invocant.
    /// A sub that declares none accepts any arguments.
    pub parameters: Vec<Parameter>,
    /// The instructions. The last one does not fall through.
    pub code: Vec<Instruction<O>>,
}

impl Body {
    /// How many registers the banks have together.
    pub fn register_count(&self) -> usize {
        self.registers.iter().sum::<u32>() as usize
    }

    /// A number below [`Self::register_count`] that no other register has.
    pub fn number(&self, register: Register) -> u32 {
        self.registers[..register.bank as usize].iter().sum::<u32>() + register.index
    }
}

/// When a sub runs without being called, and whether it has a name in its namespace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SubFlags {
    /// `:main`. The first such sub is the entry point; without one, the first sub is.
    pub main: bool,
    /// `:init`: runs before the entry point.
    pub init: bool,
    /// `:load`: runs when the unit is loaded as a library.
    pub load: bool,
    /// `:immediate`: runs before any other, and its result replaces it as a constant.
    pub immediate: bool,
    /// `:postcomp`: runs after the immediate subs, unless the unit is loaded as a library.
    pub postcomp: bool,
    /// `:anon`: is not stored in its namespace.
    pub anon: bool,
    /// `:lex`: has a lexical pad, even if it declares no lexicals.
    pub lex: bool,
    /// It yields, so a call resumes it where it left off.
    pub coroutine: bool,
}

/// A variable that lives in a sub's context, where inner subs find it by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lexical {
    /// Its name.
    pub name: String,
    /// Its type.
    pub bank: Bank,
    /// Its other names, where several `.lex` lines name one register.
    pub aliases: Vec<String>,
}

impl Lexical {
    /// All its names.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.aliases).map(String::as_str)
    }
}

/// All that is known of a sub without reading its code.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SubHeader {
    /// Its name.
    pub name: String,
    /// The language set by `.HLL`, if any.
    pub hll: Option<String>,
    /// Its namespace within that language.
    pub namespace: Vec<String>,
    /// Its flags.
    pub flags: SubFlags,
    /// `:nsentry`: the name to store it under.
    pub nsentry: Option<String>,
    /// `:method`: the name of the method that it defines.
    pub method: Option<String>,
    /// `:vtable`: the vtable function that it overrides.
    pub vtable: Option<String>,
    /// `:subid`.
    pub subid: Option<String>,
    /// `:outer`: the index of the sub that encloses it.
    pub outer: Option<u32>,
    /// `:multi`: the path of each parameter's type.
    pub multi: Option<Vec<Vec<String>>>,
    /// `.lex`: its lexicals, which `get_lexical` and `set_lexical` name by their places here.
    pub lexicals: Vec<Lexical>,
    /// `:tag`: its tags, other than `load` and `init`, which are [`SubFlags`].
    pub tags: Vec<String>,
    /// `:instanceof`: the class of which the sub is an instance.
    pub instance_of: Option<String>,
}

/// A subroutine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sub<B = Body> {
    /// Its name and flags.
    pub header: SubHeader,
    /// Its code.
    pub body: B,
}

/// A typed variable that all the subs of a unit share. It starts as zero or null.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Static {
    /// Its name, a PIR identifier that no other static of the unit has.
    pub name: String,
    /// Its type.
    pub bank: Bank,
}

/// A file that positions point into.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    /// Its name.
    pub name: String,
    /// Its text, which lets a backtrace show the line.
    pub text: Option<Arc<str>>,
}

/// What one source file compiles to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit<B = Body> {
    /// The files that it came from.
    pub files: Vec<SourceFile>,
    /// Its static variables.
    pub statics: Vec<Static>,
    /// Each set of `.annotate` keys, with their constant values, that is in effect somewhere.
    pub annotations: Vec<Vec<(String, Operand)>>,
    /// Its subs.
    pub subs: Vec<Sub<B>>,
}

impl<B> Default for Unit<B> {
    fn default() -> Self {
        Self { files: Vec::new(), statics: Vec::new(), annotations: Vec::new(), subs: Vec::new() }
    }
}
