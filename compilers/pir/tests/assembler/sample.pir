# A little of all the syntax, for the mutation test to damage.
.include 'iterator.pasm'
.loadlib 'math_ops'
.HLL 'demo'
.namespace ['A'; 'B']
.static int total
.const num HALF = .5
.macro_const LIMIT 0x10
.macro repeat(count, body)
    .macro_local int left
    .left = .count
  .label $again:
    .body
    dec .left
    if .left goto .$again
.endm

=pod

=cut

.sub main :main :subid('top') :tag('init')
    .param pmc argv :slurpy
    .local string text, spare
    .const 'Sub' callee = 'helper'
    .line 40, "other.pir"
    text = <<"END"
é\x{263a}\t\101\cA
END
    .repeat(.LIMIT, { text .= binary:"\xff"
                      say text })
    ($I0, $P0 :slurpy) = helper(1, argv :flat, 'n' => -2.5e3)
    $P0[1; 'a'] = $I0
    $P1 = new ['Hash']
    $N0 = $I0 ** HALF
    unless $N0 <= 1 goto done
    if null $P1 goto done
    get_static I1, total
    .annotate 'line', 7
    .begin_call
    .set_arg $I0 :named('n')
    .invocant $P0
    .call 'method'
    .get_result $S0 :optional
    .end_call
    set_args "0, 0x200, 0", 1, 'n', $N0
    set_p_pc P2, helper
    invokecc P2
    local_branch $P0, done
    eq I1, 2, done, done
done:
    .tailcall $P0.'method'(callee)
.end

.sub helper :multi(int, ['A'; 'B'], _) :outer('top') :method
    get_params "(0, 0x80, 0x100)", $P0, $I0, $I1
    $P0()
    get_results '0', $I1
    .begin_return
    .set_return $I1
    .end_return
.end
