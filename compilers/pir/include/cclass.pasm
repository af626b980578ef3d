# Character classes, as bits that may be combined.
.macro_const CCLASS_NONE              0x0000
.macro_const CCLASS_UPPERCASE         0x0001
.macro_const CCLASS_LOWERCASE         0x0002
.macro_const CCLASS_ALPHABETIC        0x0004
.macro_const CCLASS_NUMERIC           0x0008
.macro_const CCLASS_HEXADECIMAL       0x0010
.macro_const CCLASS_WHITESPACE        0x0020
.macro_const CCLASS_PRINTING          0x0040
.macro_const CCLASS_GRAPHICAL         0x0080
.macro_const CCLASS_BLANK             0x0100
.macro_const CCLASS_CONTROL           0x0200
.macro_const CCLASS_PUNCTUATION       0x0400
.macro_const CCLASS_ALPHANUMERIC      0x0800
.macro_const CCLASS_NEWLINE           0x1000
.macro_const CCLASS_WORD              0x2000
.macro_const CCLASS_ANY               0xffff
