# Assign one of these to an iterator to choose where it starts and which way it goes.
.macro_const ITERATE_FROM_START      0
.macro_const ITERATE_FROM_START_KEYS 1
.macro_const ITERATE_GET_NEXT        2
.macro_const ITERATE_GET_PREV        3
.macro_const ITERATE_FROM_END        4
