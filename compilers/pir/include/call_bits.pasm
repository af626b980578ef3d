# The bits of each number in the signature of `set_args`, `get_params` and their kin.
.macro_const PARROT_ARG_INTVAL        0x0000
.macro_const PARROT_ARG_STRING        0x0001
.macro_const PARROT_ARG_PMC           0x0002
.macro_const PARROT_ARG_FLOATVAL      0x0003
.macro_const PARROT_ARG_TYPE_MASK     0x000f
.macro_const PARROT_ARG_CONSTANT      0x0010
.macro_const PARROT_ARG_FLATTEN       0x0020
.macro_const PARROT_ARG_SLURPY_ARRAY  0x0020
.macro_const PARROT_ARG_OPTIONAL      0x0080
.macro_const PARROT_ARG_OPT_FLAG      0x0100
.macro_const PARROT_ARG_NAME          0x0200
.macro_const PARROT_ARG_LOOKAHEAD     0x0400
.macro_const PARROT_ARG_INVOCANT      0x0800
.macro_const PARROT_ARG_CALL_SIG      0x1000
