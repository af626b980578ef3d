# A plain label that is used as a sub has a frame of its own. Ops may carry type suffixes.
main:
    set_i_ic I0, 20
    set_args "(0)", I0
    set_p_pc P0, double
    get_results "(0)", I1
    invokecc P0
    say I0
    say I1
@pcc_sub_call_0:
    set_args
    find_global P0, "_greet"
    get_results
    invokecc P0
    branch finish

double:
    get_params "(0)", I0
    add_i_i_i I0, I0, I0
    set_returns "(0)", I0
    returncc

_greet:
    print_sc "hello\n"
    set_returns
    returncc

finish:
    say "finished"
