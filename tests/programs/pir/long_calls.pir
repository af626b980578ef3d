# The directives that spell a call or a return over several lines.
.sub main :main
    .const 'Sub' divide = 'divide'
    .local int quotient, remainder
    .begin_call
    .set_arg 17
    .set_arg 5
    .call divide
    .get_result quotient
    .get_result remainder
    .end_call
    say quotient
    say remainder
.end

.sub divide
    .param int a
    .param int b
    $I0 = a / b
    $I1 = a % b
    .begin_return
    .set_return $I0
    .set_return $I1
    .end_return
.end
