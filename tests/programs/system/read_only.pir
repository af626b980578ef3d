# A read-only PMC refuses every change, even from a loop that is already compiled.
.sub main :main
    .local pmc yes, no, numbers, count
    yes = box 1
    no = box 0
    numbers = new 'ResizableIntegerArray'
    fill(numbers, 1)
    setprop numbers, '_ro', yes
    push_eh array
    fill(numbers, 2)
  array:
    .get_results ($P0)
    pop_eh
    say $P0
    $I0 = numbers[0]
    say $I0
    setprop numbers, '_ro', no
    fill(numbers, 3)
    $I0 = numbers[0]
    say $I0

    count = box 5
    setprop count, '_ro', yes
    push_eh scalar
    inc count
  scalar:
    .get_results ($P0)
    pop_eh
    say $P0
    $P0 = clone count
    inc $P0
    say $P0
    say count
.end

.sub fill
    .param pmc numbers
    .param int value
    $I0 = 0
  more:
    numbers[$I0] = value
    inc $I0
    if $I0 < 5000 goto more
.end
