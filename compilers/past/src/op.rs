//! The abstract ops: every head that a PAST list may have.
//!
//! A row gives an op's name and its shape, in which `[X]` may be left out and `X...` stands for
//! any number. Arity checks read the shape, and a test holds `docs/past.md` to the same rows.

use serde::{Deserialize, Serialize};

macro_rules! ops {
    ($(#[doc = $doc:literal] $op:ident: $name:literal $shape:literal;)*) => {
        /// What a list does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Op {
            $(#[doc = $doc] $op,)*
        }

        impl Op {
            /// Every op, in the table's order.
            pub const ALL: &[Op] = &[$(Op::$op,)*];

            /// The op that the text form calls `name`.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$op),)*
                    _ => None,
                }
            }

            /// Its name in the text form.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            /// What it is for.
            pub fn doc(self) -> &'static str {
                [$($doc,)*][self as usize].trim_ascii()
            }

            fn shape(self) -> &'static str {
                [$($shape,)*][self as usize]
            }

            /// The fewest and the most children that it takes.
            pub fn arity(self) -> (usize, usize) {
                const ARITIES: &[(usize, usize)] = &[$(arity($shape),)*];
                ARITIES[self as usize]
            }
        }
    };
}

ops! {
    /// The root. Its statements are the program, and its scope is the top scope.
    Unit: "unit" "STATEMENT...";
    /// The language's rules. It stands first in the unit.
    Policy: "policy" "SETTING...";
    /// Runs statements in order, and gives the last one's value.
    Do: "do" "STATEMENT...";
    /// The same, in a scope of its own.
    Block: "block" "STATEMENT...";
    /// Declares each `x` within it as `NAME::x`. Inside, `x` is enough.
    Module: "module" "NAME STATEMENT...";

    /// Declares a variable. Without a value it is zero, empty or nil.
    Declare: "declare" "NAME TYPE [VALUE]";
    /// Declares a name that cannot be assigned to.
    Const: "const" "NAME TYPE VALUE";
    /// A block that starts by declaring an `auto` variable.
    Let: "let" "NAME VALUE STATEMENT...";
    /// Assigns to a variable or an `index`, and gives the value.
    Assign: "assign" "TARGET VALUE";
    /// Assigns `(OP TARGET VALUE)`, evaluating the target's parts once.
    Update: "update" "OP TARGET VALUE";
    /// The same, but gives the old value.
    PostUpdate: "post_update" "OP TARGET VALUE";

    /// Defines a function, visible in the whole of its scope.
    Function: "function" "NAME TYPE PARAMS STATEMENT...";
    /// A function's parameters.
    Params: "params" "PARAM...";
    /// One parameter.
    Param: "param" "NAME TYPE";
    /// Defines a function whose calls are each `(vm TEXT TYPE ARGUMENT...)`.
    Primitive: "primitive" "NAME TYPE PARAMS TEXT";
    /// Calls the function of this name that fits the arguments best.
    Call: "call" "NAME VALUE...";
    /// Leaves the function.
    Return: "return" "[VALUE]";

    /// Runs one branch, and gives its value.
    If: "if" "TEST THEN [ELSE]";
    /// Runs the body and then the step, while the test is true.
    While: "while" "TEST BODY [STEP]";
    /// Marks a place for `goto`. If the statement is a loop, this also names it.
    Label: "label" "NAME [STATEMENT]";
    /// Goes to a label of the same function.
    Goto: "goto" "NAME";
    /// Goes to the step of the innermost or the named loop.
    Next: "next" "[NAME]";
    /// Leaves the innermost or the named loop.
    Last: "last" "[NAME]";
    /// Starts that loop's body again, without the test.
    Redo: "redo" "[NAME]";
    /// Stops with a run-time error.
    Fail: "fail" "VALUE";

    /// Gives 1 if both are true, otherwise 0. It stops at a false one.
    And: "and" "TEST TEST";
    /// Gives 1 if either is true, otherwise 0. It stops at a true one.
    Or: "or" "TEST TEST";
    /// Gives 1 if the test is false, otherwise 0.
    Not: "not" "TEST";
    /// Tests for equal values.
    Eq: "eq" "VALUE VALUE";
    /// Tests for unequal values.
    Ne: "ne" "VALUE VALUE";
    /// Tests whether the first is less.
    Lt: "lt" "VALUE VALUE";
    /// Tests whether the first is less or equal.
    Le: "le" "VALUE VALUE";
    /// Tests whether the first is greater.
    Gt: "gt" "VALUE VALUE";
    /// Tests whether the first is greater or equal.
    Ge: "ge" "VALUE VALUE";
    /// Gives the absent value.
    Nil: "nil" "";
    /// Tests for the absent value.
    IsNil: "is_nil" "VALUE";

    /// Adds. On two `int`s, arithmetic wraps around at 64 bits.
    Add: "add" "VALUE VALUE";
    /// Subtracts.
    Sub: "sub" "VALUE VALUE";
    /// Multiplies.
    Mul: "mul" "VALUE VALUE";
    /// Divides; on two `int`s, toward zero. Dividing by zero is an error.
    Div: "div" "VALUE VALUE";
    /// Divides and rounds down.
    FloorDiv: "floor_div" "VALUE VALUE";
    /// Gives the remainder with the divisor's sign; by zero, the dividend.
    Mod: "mod" "VALUE VALUE";
    /// Raises to a power; on `int`s, as `num`s.
    Pow: "pow" "VALUE VALUE";
    /// Negates.
    Neg: "neg" "VALUE";
    /// Gives the bits set in both.
    BitAnd: "bit_and" "INT INT";
    /// Gives the bits set in either.
    BitOr: "bit_or" "INT INT";
    /// Gives the bits set in just one.
    BitXor: "bit_xor" "INT INT";
    /// Inverts every bit.
    BitNot: "bit_not" "INT";
    /// Shifts left.
    ShiftLeft: "shift_left" "INT INT";
    /// Shifts right, keeping the sign.
    ShiftRight: "shift_right" "INT INT";
    /// Joins values as strings.
    Concat: "concat" "VALUE...";
    /// Converts, whatever the policy.
    Cast: "cast" "TYPE VALUE";

    /// The type of arrays of a type.
    Array: "array" "TYPE";
    /// Makes an array, fixed in size if one is given, or an object of the class that a string names.
    New: "new" "TYPE [VALUE]";
    /// Reads an element.
    Index: "index" "VALUE KEY";
    /// Counts characters or elements.
    Length: "length" "VALUE";
    /// Writes values to standard output.
    Print: "print" "VALUE...";
    /// Gives the program's name and arguments, as an array of `str`.
    Arguments: "arguments" "";
    /// Runs the VM's op of this name, for a result of this type.
    Vm: "vm" "TEXT TYPE VALUE...";

    /// A setting: mismatched types are errors at compile time.
    Strict: "strict" "";
    /// A setting: under `strict`, the first type converts to the second unasked.
    Implicit: "implicit" "TYPE TYPE";
    /// A setting: the same, but only for arguments and returned values.
    ImplicitInCalls: "implicit_in_calls" "TYPE TYPE";
    /// A setting: the `printf` format in which a `num` becomes a `str`.
    NumberFormat: "number_format" "TEXT";
    /// A setting: what messages call a type, or a `function`.
    Word: "word" "NAME TEXT";
}

const fn arity(shape: &str) -> (usize, usize) {
    let bytes = shape.as_bytes();
    let (mut words, mut optional, mut at) = (!bytes.is_empty() as usize, 0, 0);
    while at < bytes.len() {
        words += (bytes[at] == b' ') as usize;
        optional += (bytes[at] == b'[') as usize;
        at += 1;
    }
    if let [.., b'.'] = bytes { (words - 1, usize::MAX) } else { (words - optional, words) }
}

impl Op {
    /// How it is written, such as `(if TEST THEN [ELSE])`.
    pub fn usage(self) -> String {
        format!("({})", [self.name(), self.shape()].join(" ").trim_end())
    }

    /// Whether it takes `count` children.
    pub fn takes(self, count: usize) -> bool {
        let (fewest, most) = self.arity();
        (fewest..=most).contains(&count)
    }
}
