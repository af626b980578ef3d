# Coming back through a call must find `count` as it was left, whatever registers follow it.
.sub main :main
    .local pmc again
    .local int count
    again = new ['Continuation']
    set_label again, resume
  resume:
    inc count
    say count
    if count >= 3 goto done
    $I0 = 100
    $I1 = $I0 * 2
    say $I1
    call(again)
  done:
.end

.sub call
    .param pmc target
    target()
.end
