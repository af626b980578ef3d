# Arguments are taken when `set_args` runs, and results arrive when `get_results` does.
.pcc_sub :main main:
    .const 'Sub' P0 = "scale"
    set I0, 7
    set_args "0, 0x200, 0", I0, "by", 3
    set I0, 0
    invokecc P0
    say I0
    get_results "0, 0", I0, S0
    say I0
    say S0
    end

.pcc_sub scale:
    get_params "0, 0x200, 0", I0, "by", I1
    mul I0, I1
    set_returns "0, 0", I0, "done"
    returncc
