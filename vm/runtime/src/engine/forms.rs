//! The forms that a decoded instruction can take, which are what the interpreter switches on.
//!
//! Any op can run in the generic form, through its handler. A hot op also has forms that inline
//! the same row, each specialised to which operands are constants. The remaining forms are
//! control flow, and the guesses that instructions make about arrays and callees.

use pct_bytecode::Op;

use super::rows::EITHER;

/// Hands the hot ops to the macro `$reader`, after `$extra`. Each form has a mask of its constant
/// operands; in its name, `R` is a register and `K` a constant. A pair runs two instructions that
/// often stand together with one dispatch.
macro_rules! hot_forms {
    ($reader:ident $($extra:tt)*) => {
        $reader! {
            $($extra)*
            pairs {
                AddIntRRThenLtIntRR = AddInt AddIntRR 0b000, LtInt LtIntRR 0b000;
                AddIntRRThenLtIntRK = AddInt AddIntRR 0b000, LtInt LtIntRK 0b010;
                AddIntRRThenLeIntRR = AddInt AddIntRR 0b000, LeInt LeIntRR 0b000;
                AddIntRRThenLeIntRK = AddInt AddIntRR 0b000, LeInt LeIntRK 0b010;
                AddIntRKThenLtIntRR = AddInt AddIntRK 0b100, LtInt LtIntRR 0b000;
                AddIntRKThenLtIntRK = AddInt AddIntRK 0b100, LtInt LtIntRK 0b010;
                AddIntRKThenLeIntRR = AddInt AddIntRK 0b100, LeInt LeIntRR 0b000;
                AddIntRKThenLeIntRK = AddInt AddIntRK 0b100, LeInt LeIntRK 0b010;
                ModIntRKThenEqIntRK = ModInt ModIntRK 0b100, EqInt EqIntRK 0b010;
                ModIntRKThenNeIntRK = ModInt ModIntRK 0b100, NeInt NeIntRK 0b010;
                MulIntRKThenAddIntRR = MulInt MulIntRK 0b100, AddInt AddIntRR 0b000;
                MulIntRKThenAddIntRK = MulInt MulIntRK 0b100, AddInt AddIntRK 0b100;
                MulNumRRThenAddNumRR = MulNum MulNumRR 0b000, AddNum AddNumRR 0b000;
                MulNumRRThenSubNumRR = MulNum MulNumRR 0b000, SubNum SubNumRR 0b000;
                MulNumRRThenMulNumRR = MulNum MulNumRR 0b000, MulNum MulNumRR 0b000;
            }
            SetInt: SetIntR = 0b000, SetIntK = 0b010;
            SetNum: SetNumR = 0b000, SetNumK = 0b010;
            SetStr: SetStrR = 0b000, SetStrK = 0b010;
            SetPmc: SetPmcR = 0b000, SetPmcK = 0b010;
            AddInt: AddIntRR = 0b000, AddIntRK = 0b100, AddIntKR = 0b010;
            SubInt: SubIntRR = 0b000, SubIntRK = 0b100, SubIntKR = 0b010;
            MulInt: MulIntRR = 0b000, MulIntRK = 0b100, MulIntKR = 0b010;
            AddNum: AddNumRR = 0b000, AddNumRK = 0b100, AddNumKR = 0b010;
            SubNum: SubNumRR = 0b000, SubNumRK = 0b100, SubNumKR = 0b010;
            MulNum: MulNumRR = 0b000, MulNumRK = 0b100, MulNumKR = 0b010;
            DivNum: DivNumRR = 0b000, DivNumRK = 0b100, DivNumKR = 0b010;
            ShiftLeft: ShiftLeftRR = 0b000, ShiftLeftRK = 0b100, ShiftLeftKR = 0b010;
            DivInt: DivIntRR = 0b000, DivIntRK = 0b100;
            ModInt: ModIntRR = 0b000, ModIntRK = 0b100;
            BitAnd: BitAndRR = 0b000, BitAndRK = 0b100;
            BitOr: BitOrRR = 0b000, BitOrRK = 0b100;
            BitXor: BitXorRR = 0b000, BitXorRK = 0b100;
            ShiftRight: ShiftRightRR = 0b000, ShiftRightRK = 0b100;
            ShiftRightLogical: ShiftRightLogicalRR = 0b000, ShiftRightLogicalRK = 0b100;
            EqInt: EqIntRR = 0b000, EqIntRK = 0b010;
            NeInt: NeIntRR = 0b000, NeIntRK = 0b010;
            LtInt: LtIntRR = 0b000, LtIntRK = 0b010, LtIntKR = 0b001;
            LeInt: LeIntRR = 0b000, LeIntRK = 0b010, LeIntKR = 0b001;
            EqNum: EqNumRR = 0b000, EqNumRK = 0b010;
            NeNum: NeNumRR = 0b000, NeNumRK = 0b010;
            LtNum: LtNumRR = 0b000, LtNumRK = 0b010, LtNumKR = 0b001;
            LeNum: LeNumRR = 0b000, LeNumRK = 0b010, LeNumKR = 0b001;
            NotLtNum: NotLtNumRR = 0b000, NotLtNumRK = 0b010, NotLtNumKR = 0b001;
            NotLeNum: NotLeNumRR = 0b000, NotLeNumRK = 0b010, NotLeNumKR = 0b001;
            IntToNum: IntToNum = 0b000;
            NumToInt: NumToInt = 0b000;
            NegInt: NegInt = 0b000;
            NegNum: NegNum = 0b000;
            AbsInt: AbsInt = 0b000;
            AbsNum: AbsNum = 0b000;
            Sqrt: Sqrt = 0b000;
            IfInt: IfInt = 0b000;
            UnlessInt: UnlessInt = 0b000;
            IfNull: IfNull = 0b000;
            UnlessNull: UnlessNull = 0b000;
            Length: Length = 0b000;
            IsEqInt: IsEqInt = EITHER;
            IsNeInt: IsNeInt = EITHER;
            IsLtInt: IsLtInt = EITHER;
            IsLeInt: IsLeInt = EITHER;
            OrdAt: OrdAt = EITHER;
            EqStr: EqStr = EITHER;
            NeStr: NeStr = EITHER;
            NullPmc: NullPmc = EITHER;
        }
    };
}
pub(super) use hot_forms;

macro_rules! define_forms {
    (
        pairs { $($pair:ident = $_op1:ident $first:ident $_mask1:tt, $_op2:ident $second:ident $_mask2:tt;)* }
        $($op:ident: $($form:ident = $constants:tt),*;)*
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub(super) enum Form {
            /// Calls the op's handler.
            Generic,
            /// Leaves the op to the run loop.
            Control,
            /// Enters machine code.
            Enter,
            /// Zeroes the registers that need it.
            Prologue,
            Branch,
            /// Calls a routine that is known to take exactly these arguments: none, one, and so on.
            Call0,
            Call1,
            Call2,
            Call3,
            CallMany,
            TailCall,
            ReturnNothing,
            ReturnOne,
            /// Notes which kind of aggregate an op meets, and picks a form to suit.
            Observe,
            GetBit,
            GetInt,
            GetNum,
            GetText,
            GetValue,
            Descend,
            SetBit,
            SetInt,
            SetNum,
            SetText,
            SetValue,
            GetStatic,
            SetRawStatic,
            $($($form,)*)*
            $($pair,)*
        }

        impl Form {
            /// The form that runs this one and then `next`, if there is one.
            pub(super) fn paired_with(self, next: Self) -> Option<Self> {
                match (self, next) {
                    $((Self::$first, Self::$second) => Some(Self::$pair),)*
                    _ => None,
                }
            }

            /// The form that an instruction starts in. Bit `n` of `constants` is set if operand
            /// `n` is one.
            pub(super) fn first(op: Op, constants: u8) -> Self {
                match op {
                    $($(Op::$op if [constants, EITHER].contains(&$constants) => Self::$form,)*)*
                    Op::Branch => Self::Branch,
                    Op::GetStatic => Self::GetStatic,
                    Op::GetKeyed | Op::Descend | Op::SetKeyed | Op::Elements | Op::Push | Op::SetStatic => Self::Observe,
                    _ if super::rows::handler(op).is_some() => Self::Generic,
                    _ => Self::Control,
                }
            }
        }
    };
}

hot_forms!(define_forms);
